"""Luck, against a closed form and by what it must average."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from mjstats.base.kernel import kernel
from mjstats.coaching import luck
from mjstats.coaching.appraisers import Appraiser
from mjstats.players.learned.appraisal import APPRAISER
from mjstats.styles import style_names
from mjstats.table.history import DEALT, DRAWN, SEAT_MASK, SEAT_SHIFT, SORT_SHIFT
from mjstats.tiles.faces import WHITE
from tests.sizes import FULL

DRAGONS = ("P", "F", "C")


@kernel
def count_dragons(deal, model, seat, appraisal):
    """A very biased appraisal: 1,000 points, and one for each dragon that the seat has been given."""
    appraisal.points = 1000
    for event in deal.events[: deal.play.event_count]:
        is_own = event >> SEAT_SHIFT & SEAT_MASK == seat and event >> SORT_SHIFT in (DEALT, DRAWN)
        appraisal.points += is_own and event & 63 >= WHITE
    return 0


def dragons_beyond_expectation(events):
    """By actor, from the dealt hand and from the draws. The last draw ends the deal, whatever it is."""
    dealt = [sum(tile in DRAGONS for tile in hand) for hand in events[0]["tehais"]]
    dragons, wall, drawn = 12 - sum(dealt), 136 - 52, Counter()
    for event in [event for event in events if event["type"] == "tsumo"][:-1]:
        drawn[event["actor"]] += (event["pai"] in DRAGONS) - dragons / wall
        dragons, wall = dragons - (event["pai"] in DRAGONS), wall - 1
    return [(count - 13 * 12 / 136, drawn[actor]) for actor, count in enumerate(dealt)]


def test_luck_is_what_came_less_what_could_be_expected(monkeypatch):
    monkeypatch.setattr(
        luck, "appraiser_of", lambda rules: Appraiser((APPRAISER.address(count_dragons), 0), None)
    )
    rules = mj.load_rules("hong_kong", flowers=False, min_fan=10)
    results = mj.simulate(rules, 4, players="random", seed=1, progress=False)
    for deal, table in results.luck(progress=False).groupby("deal"):
        dealt, drawn = np.array(dragons_beyond_expectation(results.events(deal))).T
        table = table.sort_values("player")
        assert np.allclose(table.luck_draws, drawn) and np.allclose(table.luck_discards, 0)
        assert np.allclose(table.luck_dealt, dealt, atol=0.35)  # its mean is sampled


@pytest.mark.parametrize("player", ["random", "expert"])
def test_luck_averages_zero_whoever_plays(player):
    results = mj.simulate(
        "riichi", 500 if FULL else 40, players=[player, *["fast"] * 3], seed=2, progress=False
    )
    table = results.luck(0, progress=False)
    for column in ("luck", *luck.PARTS):
        assert abs(table[column].mean()) < 3 * table[column].sem()
    assert player == "random" or table.luck.corr(table.delta) > 0.4


@pytest.mark.parametrize("rules", style_names())
def test_a_self_draw_is_lucky_for_the_winner(rules):
    results = mj.simulate(rules, 60, seed=3, progress=False)
    only_self_draws = results.wins.groupby("deal").self_draw.all()
    drawn = results.filter(only_self_draws.index[only_self_draws][:2])
    table, won = drawn.luck(progress=False), drawn.seats.won
    assert table.luck_draws[won].sum() > 0 and table.luck[won].mean() > table.luck[~won].mean()
    assert np.allclose(table[list(luck.PARTS)].sum(axis=1) + table.without_luck, drawn.seats.delta)


def test_a_good_hand_is_a_lucky_deal():
    good, bad = (
        mj.simulate("riichi", 3, hand=hand, seed=1, progress=False).luck(0, progress=False).luck_dealt
        for hand in ("234067m234067p8s", "258m258p258s1234z")
    )
    assert (good > 2000).all() and bad.mean() < 0


def test_a_deal_has_the_same_luck_however_it_is_asked_for():
    results = mj.simulate("riichi", 3, seed=4, progress=False)
    alone = results.filter([2]).luck(1, workers=1, progress=False)
    among_all = results.luck(workers=2, progress=False).query("deal == 2 and player == 1")
    pd.testing.assert_frame_equal(alone.iloc[:, 1:], among_all.iloc[:, 1:].reset_index(drop=True))


def test_real_games_with_kongs_and_several_winners(shared_data):
    files = [
        "tenhou-xml/4p-robbed-kong.xml",
        "tenhou-xml/4p-double-ron.xml",
        "tenhou-json/3p-majsoul-robbed-closed-kong.json",
    ]
    results = mj.read_logs(shared_data / "logs" if FULL else [shared_data / "logs" / name for name in files])
    if not FULL:
        results = results.filter(results.wins.deal[results.wins.robbing | results.wins.deal.duplicated()])
    table = results.luck(progress=False)
    assert np.isfinite(table.luck).all() and table.luck.corr(table.delta) > 0
