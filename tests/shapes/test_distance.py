"""The kernels against the definition, with every sort of limit on copies."""

from math import inf

import numpy as np
import pytest

from mjstats.rules.record import SHAPE_BITS
from mjstats.shapes.classes import fill_keys, hand_class, lacking
from mjstats.shapes.distance import shanten_and_accepted, shanten_of
from mjstats.shapes.tables import ANY_SETS, CHOWS_ONLY, NO_WAY, PUNGS_ONLY, load_tables
from tests.shapes import naive
from tests.sizes import FULL

TILE_SETS = [np.array(characters + [4] * 25) for characters in ([4] * 9, [4, *[0] * 7, 4], [0] * 9)]


def keys_of(counts):
    keys = np.zeros(4, np.int64)
    fill_keys(counts, keys)
    return keys


@pytest.mark.parametrize(
    ("shapes", "sizes", "hands"),
    [
        (["standard"], [1, 2, 4, 5, 7, 8, 10, 11], 60),
        (["standard"], [13, 14, 16, 17], 24),
        (["standard", "seven_pairs", "thirteen_orphans"], [13, 14], 15),
        (["seven_pairs"], [13, 14], 60),
        (["thirteen_orphans"], [13, 14], 60),
        (["twins"], [13, 14], 60),
        (["pure_sequence"], [13, 14], 60),
        (["honour_sequence"], [13, 14], 60),
        (["eight_pairs"], [16, 17], 15),
    ],
)
def test_shanten_and_accepted_tiles_follow_the_definition(shapes, sizes, hands):
    random, bits = np.random.default_rng(len(shapes[0]) + sizes[0]), sum(SHAPE_BITS[s] for s in shapes)
    for trial in range(hands * (30 if FULL else 1)):
        in_set, size = TILE_SETS[trial % 3], int(random.choice(sizes))
        counts = naive.draw(random, in_set, size, int(random.choice([5, 9, 16, 34])))
        gone = random.integers(5, size=34) * (random.random(34) < random.choice([0, 0.1, 0.4, 1]))
        copies = np.maximum(in_set - gone * random.choice([1, 1, 1, 4]), counts).astype(np.int8)
        arguments = (load_tables(), counts, keys_of(counts), copies, size // 3, bits)
        found, tiles = shanten_and_accepted(*arguments)
        case = f"{naive.text(counts)} with copies {copies}"
        assert shanten_of(*arguments) == found, case
        assert (inf if found == NO_WAY else found) == naive.shanten(counts, copies, shapes), case
        assert [t for t in range(64) if tiles >> t & 1] == naive.accepted(counts, copies, shapes), case


@pytest.mark.parametrize(
    ("family", "sorts"), [(ANY_SETS, ("chow", "pung")), (CHOWS_ONLY, ("chow",)), (PUNGS_ONLY, ("pung",))]
)
def test_each_family_counts_on_its_own_sorts_of_set(family, sorts):
    random, tables = np.random.default_rng(family), load_tables()
    for trial in range(60):
        copies, sets = TILE_SETS[trial % 3], trial % 5 + 1
        counts = naive.draw(random, copies, int(random.integers(1, 18)), int(random.choice([5, 12, 34])))
        in_play = sum(1 << int(t) for t in np.flatnonzero(copies))
        found = lacking(tables, int(hand_class(tables, family, keys_of(counts), in_play)), sets, 1)
        assert found == naive.standard(counts.tolist(), copies.tolist(), sets, sorts), naive.text(counts)
