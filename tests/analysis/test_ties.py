"""Discards and claims that agree in every column go by what the hand is worth, then by the tile's use."""

import random
from itertools import pairwise

import pytest

import mjstats as mj
from tests.analysis.positions import SHAPES, random_position
from tests.sizes import FULL

SPEED = ["legal_distance", "legal_ukeire", "furiten", "shanten", "ukeire", "next_ukeire", "upgrades"]
FAR = "2468m2468p1189s"  # two lone honours complete it


def speeds(table):
    return [tuple(map(str, row)) for row in table.filter(SPEED).itertuples(index=False)]


@pytest.mark.parametrize(
    ("hand", "rules", "situation", "better", "worse", "words"),
    [
        ("3456m23456p67888s", "riichi", {"dora_indicators": "2m"}, "6m", "3m", "6m keeps the dora 3m"),
        ("234567m6789p3455s", "riichi", {}, "9p", "6p", "9p leaves the hand worth more"),
        ("3456m456p456s2278s", "riichi", {}, "3m", "6m", "worth more"),  # three colours
        ("4567m456p45699s78p", "riichi", {}, "7m", "4m", "worth more"),
        (FAR + "34z", "riichi", {"dora_indicators": "2z", "visible": "1z"}, "4z", "3z", "keeps the dora"),
        (FAR + "13z", "riichi", {}, "3z", "1z", "3z keeps 1z, whose sets would be worth more"),
        (FAR + "23z555m", "taiwanese", {}, "3z", "2z", "worth more"),
        (FAR + "13z", mj.load_rules("hong_kong", min_fan=0), {}, "3z", "1z", "worth more"),
        ("234567m6789p3455s", "classical", {}, "9p", "6p", "9p is the less useful tile"),
    ],
)
def test_a_tie_goes_to_worth_and_then_to_use(hand, rules, situation, better, worse, words):
    table = mj.discards(hand, rules, **situation)
    order = table["discard"].tolist()
    assert speeds(table)[order.index(better)] == speeds(table)[order.index(worse)]
    assert order.index(better) < order.index(worse)
    assert words in str(mj.explain(hand, worse, better, rules, **situation))


def slow_worth(hand, rules, seen, situation, distance):
    """The points of every soonest win, on a discard plus self-drawn, from `mj.waits` and `mj.ukeire`."""
    closed = all(meld.kind == "concealed_kong" for meld in hand.melds)
    declares = {"riichi": True} if closed and rules == "riichi" else {}
    if distance == 0:
        waits = mj.waits(hand, rules, visible=seen, **situation, **declares)
        return int(waits["left"] @ (waits["points"] + waits["points_self_draw"]))
    total = 0
    for drawn, left in mj.ukeire(hand, rules, visible=seen, **situation).query("left > 0").values:
        full = hand + drawn
        ready = mj.discards(full, rules, visible=seen, **situation).query("shanten == 0")["discard"]
        total += left * max(slow_worth(full - tile, rules, seen + tile, situation, 0) for tile in ready)
    return total


@pytest.mark.parametrize("rules", ["riichi", "classical", "taiwanese", "hong_kong"])
def test_tied_discards_near_ready_are_in_the_order_of_their_points(rules):
    rng, differing = random.Random(rules), 0
    for number in range(100 * len(SHAPES)):
        text, situation = random_position(rng, rules, number, must_discard=True, few_left=False)
        hand, seen = mj.Hand(text), situation.pop("visible")
        table = mj.discards(hand, rules, visible=seen, **situation)
        near = table[(table.shanten <= 1) & (table.legal_distance.fillna(-1) == table.shanten)]
        if rules == "hong_kong":  # one from ready, its legal tiles are fewer than those of `ukeire`
            near = near[near.shanten == 0]
        for (one, speed), (other, next_speed) in pairwise(zip(near.itertuples(), speeds(near), strict=True)):
            if speed == next_speed:
                first, second = (
                    slow_worth(hand - row.discard, rules, seen + row.discard, situation, row.shanten)
                    for row in (one, other)
                )
                assert first >= second, (text, situation, seen)
                differing += first > second
        if differing >= (10 if FULL else 2):
            return
    pytest.fail("too few ties differed in worth")


def test_odds_and_routes_keep_the_dora_in_a_tie():
    hand, situation = "234m23p2367s99s345z", {"dora_indicators": "2z"}
    table = mj.odds(hand, "riichi", draws=5, nearest_only=True, **situation)
    assert table["points"].round(6).nunique() == 1
    assert table["discard"].tolist() == ["4z", "5z", "3z"]
    assert mj.routes("3456m23456p67888s", "riichi", dora_indicators="2m").discard[0] == "6m"


def test_tied_claims_go_by_worth():
    for indicator, first in (("9m", "[456m]"), ("6m", "[234m]")):  # they leave waits on 14m and on 47m
        table = mj.calls("2356m456p229s[555z]", "4m", "riichi", dora_indicators=indicator)
        assert table["legal_ukeire"][0] == table["legal_ukeire"][1] and table["meld"][0] == first


def test_an_american_tie_goes_by_the_card_and_not_by_tile_order():
    rng, ties = random.Random(1), 0
    tiles = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)] * 4 + [*"NEWS"] * 4
    for _ in range(20):
        hand = " ".join(rng.sample(tiles, 14))
        table = mj.discards(hand, "american")
        order = table["discard"].tolist()
        for (a, speed), (b, next_speed) in pairwise(zip(order, speeds(table), strict=True)):
            if speed == next_speed and (a[1], a[0]) > (b[1], b[0]):
                sentence = str(mj.explain(hand, b, a, "american"))
                assert f"{a} is the less useful" in sentence or f"{a} leaves the hand worth more" in sentence
                ties += 1
    assert ties >= 5
