"""The profile and the evaluation, against the tables that they sum up."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from mjstats.styles import style_names

TABLE = ["fast", "balanced", "cautious", "value"]


@pytest.fixture(scope="module")
def matches():
    return mj.simulate("riichi", matches=12, players=TABLE, seed=1, progress=False)


def test_a_profile_is_the_summary_and_more(matches):
    profile, summary = matches.profile(), matches.summary()
    pd.testing.assert_frame_equal(profile[summary.columns], summary)
    pd.testing.assert_frame_equal(matches.profile("cautious"), profile.iloc[[2]].reset_index(drop=True))
    for row in profile.itertuples():
        seats, ranks = (
            matches.seats.query(f"player == {row.player}"),
            matches.matches.query(f"player == {row.player}").final_rank,
        )
        fed = seats[seats.dealt_in]
        sticks = fed.riichi_turn.notna() & (fed.riichi_turn < fed.turns)
        assert row.win_points == pytest.approx(matches.wins.merge(seats[["deal", "seat"]]).points.mean())
        assert row.deal_in_points == pytest.approx(-(fed.delta + 1000 * sticks.fillna(False)).mean())
        assert (row.matches, row.mean_rank, row.fourth_share) == pytest.approx(
            (12, ranks.mean(), (ranks == 4).mean())
        )
        assert row.first_riichi == pytest.approx(
            matches.riichis.query(f"player == {row.player}")["first"].mean()
        )
    for name in profile.filter(like="_low").columns.str.removesuffix("_low"):
        assert profile[name].between(profile[f"{name}_low"], profile[f"{name}_high"]).all()


def test_the_unit_of_a_profiles_intervals_is_the_match(matches):
    wins = matches.wins.merge(matches.seats[["deal", "seat", "player"]]).merge(
        matches.deals[["deal", "match"]]
    )
    for name, table, column in (("win_points", wins, "points"), ("first_riichi", matches.riichis, "first")):
        ours, expected = (
            matches.profile().filter(like=name),
            mj.rate(table, column, "player").filter(like="rate"),
        )
        np.testing.assert_allclose(ours, expected)


def test_an_unfinished_match_has_no_place_and_a_player_without_wins_no_size(matches):
    profile = matches.filter([0]).profile()
    assert (profile.matches == 0).all() and profile.mean_rank.isna().all()
    assert (profile.win_points.isna() == (profile.win == 0)).all()
    assert not {"mean_rank", "first_riichi"} & set(mj.simulate("hong_kong", 5, seed=1).profile())


def test_a_judged_profile_sums_up_the_decisions_and_the_luck(matches):
    results, quick = matches.filter(range(3)), {"effort": 0, "progress": False}
    row = results.profile("fast", judged=True, **quick).iloc[0]
    table, luck = results.decisions("fast", judged=True, **quick), results.luck("fast")
    choices = table.query("not forced and not outranked")
    assert row.agreement == pytest.approx((choices.points_lost == 0).mean())
    assert (row.points_lost, row.luck) == pytest.approx((table.points_lost.sum() / 3, luck.luck.mean()))
    assert row.luck_dealt + row.luck_draws + row.luck_discards + row.without_luck == pytest.approx(row.points)
    assert row.luck_low < row.luck < row.luck_high


@pytest.mark.parametrize("rules", style_names())
def test_an_evaluation_foretells_the_result_and_ends_in_it(rules):
    results = mj.simulate(rules, 12, seed=2, progress=False)
    table = pd.concat(map(results.evaluation, range(len(results))))
    assert (
        table.win.between(0, 1).all()
        and table.deal_in.between(0, 1).all()
        and np.isfinite(table.points).all()
    )
    last = table.groupby(["deal", "seat"], sort=False).tail(1)
    assert (
        last.points.tolist() == results.seats.delta.tolist()
        and last.win.tolist() == results.seats.won.tolist()
    )
    assert table.action.dropna().tolist() == results.decisions().action.tolist()
    late = table.groupby(["deal", "seat"], sort=False).nth(-8).merge(results.seats[["deal", "seat", "won"]])
    assert late.win[late.won].mean() > late.win[~late.won].mean() + 0.05


def test_the_chance_of_a_match_follows_the_scores(matches):
    table = matches.evaluation(match=1)
    assert np.allclose(table.groupby(["deal", "step"]).first_place.sum(), 1)
    ranks = matches.matches.query("match == 1").set_index("player").final_rank
    assert table.tail(4).set_index("player").first_place.sort_index().tolist() == (ranks == 1).tolist()
    assert table.head(4).first_place.between(0.15, 0.35).all() and table.first_place.corr(table.score) > 0.6


def test_the_plots_draw_the_evaluation(matches):
    top = matches.plot.deal(2)
    own = matches.evaluation(2).query("seat == 'E'")
    for ax, measure in zip(top.figure.axes, ("win", "points"), strict=True):
        assert ax.lines[0].get_ydata().tolist() == own[measure].tolist()
    ax = plt.subplots()[1]
    assert matches.plot.match(1, ax, measure="first_place") is ax and len(ax.lines) == 4
    plt.close("all")
    for call, words in [
        (lambda: matches.plot.deal(0, measure="score"), "no measure"),
        (lambda: matches.plot.match(99), "no match 99"),
        (matches.evaluation, "either a deal or a match"),
        (lambda: mj.simulate(deals=1).evaluation(match=0), "separate deals"),
    ]:
        with pytest.raises(mj.MahjongError, match=words):
            call()
