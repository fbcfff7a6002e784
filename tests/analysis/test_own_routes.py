"""The routes to random patterns of one's own, and to legal wins with them, against the slow search."""

import random
import re

import pytest

import mjstats as mj
from mjstats.analysis.legal import minimum
from mjstats.tiles.hand import read_tiles
from tests.analysis.positions import SHAPES, names, random_position
from tests.analysis.slow_routes import SlowRoutes
from tests.analysis.test_routes import EVERY_PATTERN, NO_REDS, assert_same, house_rules
from tests.scoring.random_patterns import load_if_possible, random_conditions, with_random_patterns
from tests.sizes import FULL

ASKS_FOR_KONGS = re.compile(r"kongs|(\d)\1{3}[a-z]")


def groups_of(number):
    return [sorted(names(read_tiles(group))) for group in SHAPES[number % len(SHAPES)]]


def compare(rng, rules, number, pattern):
    """Check one row for a hand near the win `number`. Returns whether the slow search saw a way."""
    hand, situation = random_position(rng, rules, number, must_discard=False, few_left=True)
    self_draw = rng.random() < 0.3
    slow = SlowRoutes(
        hand, rules, self_draw, situation, 4, any_kongs=bool(ASKS_FOR_KONGS.search(repr(rules)))
    )
    row = mj.routes(hand, rules, self_draw=self_draw, **situation).set_index("pattern").loc[pattern]
    expected = slow.route(
        slow.ready_hands(pattern) if pattern == "legal_win" else slow.ready_hands_with_own(pattern)
    )
    assert_same((row.distance, row.ukeire, row.tiles), expected, slow, (hand, rules, situation, self_draw))
    return expected is not None


@pytest.mark.parametrize("preset", EVERY_PATTERN)
def test_the_row_of_a_pattern(preset):
    rng, usual, seen = random.Random(preset), mj.load_rules(preset, **EVERY_PATTERN[preset]), 0
    off = {
        name: 0
        for name in usual.patterns
        if not any(
            word in name for word in ("pairs", "twins", "chiitoi", "kokushi_musou", "orphans", "sequence")
        )
    }
    usual, cases = mj.load_rules(usual, patterns=off), 400 if FULL else 16
    for number in range(cases):
        table = {"value": 1} | random_conditions(rng, usual, groups_of(number))
        rules = load_if_possible(usual, "own", table)
        if rules and rules.catalogue["own"].is_made_by_tiles:
            seen += compare(rng, rules, number, "own")
    assert seen > cases / 5


@pytest.mark.parametrize("room", [minimum.MOST_GOALS_OF_COMBINATIONS, 0])
def test_the_legal_distance(room, monkeypatch):
    monkeypatch.setattr(minimum, "MOST_GOALS_OF_COMBINATIONS", room)
    rng, seen, cases = random.Random(room), 0, 600 if FULL else 15
    for number in range(cases):
        usual = rng.choice(
            [house_rules(rng), mj.load_rules(min_fan=rng.choice([3, 5])), mj.load_rules("riichi", **NO_REDS)]
        )
        hands = [groups_of(number)] * rng.choice([1, 2, 4])
        seen += compare(rng, with_random_patterns(rng, usual, hands), number, "legal_win")
    assert seen > cases / 3
