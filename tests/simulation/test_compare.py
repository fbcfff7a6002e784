import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from tests.simulation.test_simulate import assert_about_95, covered
from tests.sizes import FULL


def compare(strategies, *arguments, **keywords):
    return mj.compare(strategies, *arguments, **{"field": "fast", "seed": 1, "progress": False} | keywords)


@pytest.mark.parametrize("name", ["random", "fast", "balanced"])
def test_a_strategy_differs_from_itself_by_exactly_0(name):
    table = compare([name, name], deals=200)
    assert (table[["gain", "gain_low", "gain_high"]] == 0).all(axis=None)
    assert table.win[0] == table.win[1]


@pytest.mark.parametrize("preset", ["hong_kong", "riichi_3p"])
def test_each_wall_is_played_from_every_seat(preset):
    """`simulate` has the same walls, and turning its list of players gives each seat in turn."""
    count = mj.load_rules(preset).players
    by_wall = {}
    for name in ("fast", "naive"):
        rows = []
        for place in range(count):
            players = [name if player == place else "fast" for player in range(count)]
            seats = mj.simulate(preset, 300, players=players, seed=1, progress=False).seats
            rows.append(seats[seats.player == place])
        by_wall[name] = pd.concat(rows).groupby("deal")[["won", "dealt_in", "delta"]].mean()
    table = compare(["fast", "naive"], preset, 300, workers=2, sharpen=False)
    np.testing.assert_allclose(
        table[["win", "deal_in", "points"]], [walls.mean() for walls in by_wall.values()]
    )
    gains = by_wall["naive"].delta - by_wall["fast"].delta
    assert table.gain[1] == pytest.approx(gains.mean())
    shorter_side = min(table.gain_high[1] - table.gain[1], table.gain[1] - table.gain_low[1])
    assert shorter_side == pytest.approx(1.968 * gains.sem(), rel=0.001)


def test_intervals_cover_the_long_run_value():
    seeds = range(400 if FULL else 50)
    rows = pd.concat(compare(["fast", "naive"], deals=300, seed=seed).tail(1) for seed in seeds)
    for name in ("win", "deal_in", "points", "gain"):
        assert_about_95(covered(rows[f"{name}_low"], rows[name].mean(), rows[f"{name}_high"]), len(rows))


def test_a_dict_names_the_strategies():
    assert list(compare({"mine": "naive", "yours": "fast"}, deals=2).strategy) == ["mine", "yours"]


def test_a_sweep_is_a_comparison_of_one_dial():
    dial, usual = next(iter(mj.strategy("balanced").dials.items()))
    table = mj.sweep("balanced", dial, [usual, 0], deals=100, field="fast", seed=1, progress=False)
    assert list(table.iloc[:, 0]) == [usual, 0] and table.columns[0] == dial
    assert table.points[0] == compare(["balanced"], deals=100).points[0]


@pytest.mark.parametrize(
    ("strategies", "keywords", "words"),
    [([], {}, "empty"), (["fast"], {"deals": 0}, "deals must"), (["fast"], {"field": "best"}, "no strategy")],
)
def test_bad_input(strategies, keywords, words):
    with pytest.raises(mj.MahjongError, match=words):
        compare(strategies, **keywords)


def test_strategies_that_hardly_differ_get_a_warning_and_namesakes_a_number():
    class Plain(mj.Strategy):
        pass

    with pytest.warns(UserWarning, match="on only 0 of 30 walls"):
        table = compare([Plain(), Plain()], deals=30)
    assert table.strategy.tolist() == ["Plain (1)", "Plain (2)"]


def test_a_mean_win_is_never_below_0():
    assert compare(["fast", "balanced"], deals=100, field="balanced").win_points_low.min() >= 0


def test_a_sweep_starts_from_turned_dials():
    table = mj.sweep(mj.strategy("fast", greed=1), "caution", [0, 1], deals=5, seed=1, progress=False)
    assert table.strategy.tolist() == ["fast(greed=1, caution=0)", "fast(greed=1, caution=1)"]
    with pytest.raises(mj.MahjongError, match="has no dials"):
        mj.sweep(mj.Strategy(), "caution", [0, 1])


def matches_from_every_seat(name, rules, matches):
    """The seats and final places of `name` in `simulate`'s matches, seated at each place in turn."""
    seats, places = [], []
    for place in range(rules.players):
        players = [name if player == place else "fast" for player in range(rules.players)]
        results = mj.simulate(rules, matches=matches, players=players, seed=1, progress=False)
        seats.append(results.seats[results.seats.player == place].merge(results.deals[["deal", "match"]]))
        places.append(results.matches[results.matches.player == place])
    return pd.concat(seats), pd.concat(places).groupby("match").final_rank.mean()


@pytest.mark.parametrize("rules", [mj.load_rules("riichi_3p"), mj.load_rules("riichi", shared_places=True)])
def test_each_match_is_played_from_every_starting_seat(rules):
    table = compare(["fast", "balanced"], rules, matches=40, workers=2, sharpen=False)
    played = [matches_from_every_seat(name, rules, 40) for name in table.strategy]
    for row, (seats, places) in zip(table.itertuples(), played, strict=True):
        rates = [seats.won, seats.dealt_in, seats.delta, seats.claims > 0, seats.riichi_turn.notna(), places]
        ours = [row.win, row.deal_in, row.points, row.claim, row.riichi, row.mean_rank]
        assert ours == pytest.approx([column.mean() for column in rates]) and row.matches == 40
    gains = played[0][1] - played[1][1]
    assert table.rank_gain[1] == pytest.approx(gains.mean())
    assert table.gain[1] == pytest.approx(table.points[1] - table.points[0])
    shorter = min(table.rank_gain_high[1] - gains.mean(), gains.mean() - table.rank_gain_low[1])
    assert shorter == pytest.approx(2.023 * gains.sem(), rel=0.001)


@pytest.mark.parametrize("shared", [False, True])
def test_ties_are_ranked_as_in_the_results(shared):
    """Random players seldom win, so many of their matches end level."""
    rules = mj.load_rules("riichi", shared_places=shared, rounds=1)
    places = mj.simulate(rules, matches=20, players="random", seed=1, progress=False).matches
    assert places.duplicated(["match", "score"]).any()
    table = compare(["random"], rules, matches=20, field="random", sharpen=False)
    assert table.mean_rank[0] == pytest.approx(places.final_rank.mean())


def test_intervals_of_matches_cover_the_long_run_value():
    rules = mj.load_rules("riichi_3p", rounds=1)
    rows = pd.concat(compare(["fast", "naive"], rules, matches=25, seed=seed).tail(1) for seed in range(40))
    for name in ("gain", "mean_rank", "rank_gain", "riichi"):
        assert_about_95(covered(rows[f"{name}_low"], rows[name].mean(), rows[f"{name}_high"]), len(rows))


def test_deals_and_matches_together_are_refused():
    with pytest.raises(mj.MahjongError, match="not both"):
        compare(["fast"], deals=5, matches=5)
