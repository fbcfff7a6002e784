"""The index of a card, which measures a block of targets at once, against each target by itself."""

import numpy as np
import pytest

import mjstats as mj
from mjstats.base.kernel import kernel
from mjstats.styles.american.card.card import Card, Line
from mjstats.styles.american.card.match import NO_WAY, RACK, SHORTLIST, list_nearest, missing_tiles
from mjstats.styles.american.card.record import FLOWER, HAND_TILES
from mjstats.tiles.faces import ALL_KINDS, JOKER

ODD_LINES = (
    "FFF FFF 11a 111a 222b",
    "FF FFFF 11111a 111b",
    "1111a 1111a NEWS 22b",
    "11a 22a 33a 44a 55a 66a 77a",
)
ODD_CARD = Card(tuple(Line(line, "", line, 25, False, 1) for line in ODD_LINES))


@kernel
def measure_both_ways(card, rack, slack, most, near, each):
    list_nearest(card, rack, slack, most, near)
    for index in range(len(each)):
        each[index] = missing_tiles(card.targets[index], rack)


def random_rack(rng, card, copies):
    """Some groups of a target on show, some of its other tiles held, and any share of the rest gone."""
    targets = card.targets[rng.integers(len(card.targets))]
    target, rack = targets[rng.integers(len(targets))], np.zeros(1, RACK)[0]
    left, hidden = np.array(copies), list(target.singles)
    for kind, length in target.groups:
        if rng.random() < 0.3 and left[kind] and rack["exposed"].sum() + length < HAND_TILES:
            place = rack["exposure_count"]
            rack["exposure_tile"][place], rack["exposure_length"][place] = kind, length
            rack["exposure_count"] += 1
            rack["exposed"][kind] += length
            left[kind] -= 1
        else:
            hidden += [kind] * length
    for kind in hidden:
        kind = rng.choice([kind, kind, JOKER, rng.integers(FLOWER + 1), rng.integers(FLOWER + 1)])
        rack["counts"][kind] += left[kind] > 0
        left[kind] -= left[kind] > 0
    rack["left"] = rng.binomial(left, rng.random(), ALL_KINDS)
    return rack


@pytest.mark.parametrize("name", ["practice", "odd"])
def test_the_shortlist_is_what_each_target_gives(name):
    rules, rng = mj.load_rules("american"), np.random.default_rng(1)
    card = rules.card if name == "practice" else ODD_CARD
    near, each = np.zeros(1, SHORTLIST)[0], np.zeros(card.record["target_count"], np.int64)
    found = set()
    for _ in range(1000):
        rack, slack, most = (
            random_rack(rng, card, rules.copies),
            rng.integers(4),
            rng.choice([0, 3, 7, 14, 14]),
        )
        measure_both_ways(card.record, rack, slack, most, near, each)
        expected = np.flatnonzero(each <= min(most, each.min() + slack))
        assert near["target"][: near["length"]].tolist() == expected.tolist(), rack
        assert near["missing"][: near["length"]].tolist() == each[expected].tolist(), rack
        assert near["fewest"] == (each.min() if len(expected) else NO_WAY), rack
        found.add(int(near["fewest"]))
    assert found >= {*range(1, 8), NO_WAY}
