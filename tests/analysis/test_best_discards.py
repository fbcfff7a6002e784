"""The bulk kernel against `discards`, on hands that play seldom brings: crowded, and with few tiles left."""

import random

import pytest

import mjstats as mj
from mjstats.analysis.best_discards import as_leaving, best_discards, choices_of
from mjstats.analysis.discards import ranked_discards
from mjstats.rules.situation import situate
from mjstats.table.setup import face_counts
from mjstats.tiles.canonical import write_tiles
from mjstats.tiles.faces import KIND_OF_FACE, KINDS
from tests.sizes import FULL


def assert_best_as_in_discards(hands):
    best, _ = best_discards(hands[0].rules, choices_of(hands, [()] * len(hands)))
    for hand, found in zip(hands, best.tolist(), strict=True):
        assert found == as_leaving(ranked_discards(hand)[0]), (str(hand.hand), write_tiles(hand.visible))


@pytest.mark.parametrize("preset", ["riichi", "riichi_3p", "hong_kong", "taiwanese", "classical"])
def test_hands_of_few_kinds_with_most_tiles_seen(preset):
    rules, chance, hands = mj.load_rules(preset), random.Random(1), []
    wall = [
        face
        for face, count in enumerate(face_counts(rules))
        if KIND_OF_FACE[face] < KINDS
        for _ in range(count)
    ]
    for _ in range(1500 if FULL else 60):
        centre, spread = chance.randrange(KINDS), chance.choice([8, 15, 60])
        wall.sort(key=lambda face: abs(KIND_OF_FACE[face] - centre) + spread * chance.random())
        hand, rest = wall[: rules.hand_size + 1], wall[rules.hand_size + 1 :]
        seen = chance.sample(rest, chance.choice([3, len(rest) // 2, len(rest) - 12, len(rest)]))
        situation = {"discarded": write_tiles(seen[:3]), "visible": write_tiles(seen[3:])}
        hands.append(situate(write_tiles(hand), rules, situation))
    assert_best_as_in_discards(hands)


def test_a_hand_that_has_won_on_its_flowers():
    rules = mj.load_rules("hong_kong_club")
    hand = situate("1239m1456p2789s15z12345678f", rules, {})
    assert rules.has_won_on_flowers(hand.hand)
    assert_best_as_in_discards([hand])
