"""A sweep over the rules gives what `compare` and `simulate` give for each value alone."""

import pytest

import mjstats as mj

RUN = {"seed": 4, "field": "fast"}


@pytest.mark.parametrize(
    ("preset", "dial", "values", "changes"),
    [
        ("hong_kong", "min_fan", [0, 3], lambda value: {"min_fan": value}),
        ("hong_kong", "players", [4, 3], lambda value: {"players": value}),
        ("hong_kong", "patterns.all_pungs", [3, 6], lambda value: {"patterns": {"all_pungs": value}}),
        ("riichi", "red_fives", [True, [2, 2, 2]], lambda value: {"red_fives": value}),
    ],
)
def test_each_row_is_a_comparison_and_a_simulation(preset, dial, values, changes):
    table = mj.sweep("balanced", dial, values, preset, 230, **RUN)
    assert table.columns[0] == dial and list(table[dial]) == values and table.attrs["seed"] == 4
    assert list(table.gain) == pytest.approx(list(table.points - table.points[0]))
    for value, (_, row) in zip(values, table.iterrows(), strict=True):
        rules = mj.load_rules(preset, **changes(value))
        alone = mj.compare(["balanced"], rules, 230, **RUN).iloc[0]
        for column in ("win", "deal_in", "points", "points_low", "win_points", "claim"):
            assert row[column] == pytest.approx(alone[column]), column
        results = mj.simulate(rules, 230, players=["balanced", *["fast"] * (rules.players - 1)], seed=4)
        deals, own = results.deals, results.seats.query("player == 0")
        assert row.drawn == pytest.approx(deals.outcome.isin(["exhausted", "aborted"]).mean())
        assert row.self_drawn == pytest.approx((deals.outcome == "self_draw").mean())
        assert (row.turns, row.value) == pytest.approx((deals.turns.mean(), results.wins.value.mean()))
        assert row.spread == pytest.approx(own.delta.std(ddof=0))


def test_the_gain_is_paired_by_wall():
    table = mj.sweep("balanced", "rounds", [4, 1], deals=50, **RUN)  # separate deals don't depend on it
    assert table.points_high[1] > table.points_low[1]
    assert (table.gain_low[1], table.gain_high[1]) == (0, 0)


def test_matches():
    table = mj.sweep("balanced", "rounds", [1, 2], "riichi", matches=5, **RUN)
    for rounds, row in zip((1, 2), table.itertuples(), strict=True):
        rules = mj.load_rules("riichi", rounds=rounds)
        assert row.mean_rank == mj.compare(["balanced"], rules, matches=5, **RUN).mean_rank[0]
        results = mj.simulate(rules, matches=5, players=["balanced", "fast", "fast", "fast"], seed=4)
        assert row.turns == pytest.approx(results.deals.turns.mean())


def test_a_strategy_of_ones_own_and_the_plot():
    table = mj.sweep(mj.Strategy(), "discard_payment", ["full", "shared"], deals=2, **RUN)
    assert mj.plot.sweep(table, "drawn").get_ylabel().startswith("share of deals without a winner")
    assert not mj.plot.sweep(table).get_title("left")


def test_the_plot_says_why_a_rule_gains_nothing_among_like_players():
    table = mj.sweep("fast", "min_fan", [0, 3], deals=5, **RUN)
    assert "0 under any rules" in mj.plot.sweep(table).get_title("left")
    assert not mj.plot.sweep(table, "drawn").get_title("left")


@pytest.mark.parametrize(
    ("dial", "values", "words"),
    [
        ("min_fans", [1], "no dial, and no option of hong_kong. Did you mean 'min_fan'"),
        ("all_pungs", [1], "Did you mean 'patterns.all_pungs'"),
        ("patterns.all_pung", [1], "no pattern 'all_pung'"),
        ("min_fan", [1, -1], "min_fan"),
    ],
)
def test_bad_settings_are_refused_before_any_play(dial, values, words):
    with pytest.raises(mj.MahjongError, match=words):
        mj.sweep("fast", dial, values, deals=10**8)
