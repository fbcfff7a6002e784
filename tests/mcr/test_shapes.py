"""The knitted shapes against a list of every complete hand that has one."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from tests.mcr.generated import HONOURS, NAMES, RUNS, text_of
from tests.sizes import FULL

SETS = [[tile] * 3 for tile in range(34)] + [[t, t + 1, t + 2] for t in range(27) if t % 9 < 7]
HANDS = 3000 if FULL else 150


@cache
def targets(shape, with_set=True):
    if shape == "knitted":
        hands = [list(tiles) for run in RUNS for tiles in combinations(run + HONOURS, 14)]
    else:
        hands = [
            run + one + [pair] * 2
            for run in RUNS
            for one in (SETS if with_set else [[]])
            for pair in range(34)
        ]
    return np.array([np.bincount(tiles, minlength=34) for tiles in hands], np.int8)


def nearest(shape, tiles, declared):
    """Shanten, and the kinds that one of the nearest hands lacks."""
    hands = targets(shape, not declared)
    hands = hands[(hands + np.bincount(np.array(declared, int), minlength=34) <= 4).all(axis=1)]
    lacking = np.maximum(hands - np.bincount(tiles, minlength=34), 0)
    least = lacking.sum(axis=1).min()
    return least - 1, np.flatnonzero(lacking[lacking.sum(axis=1) == least].any(axis=0)).tolist()


def near_hand(rng, shape, size):
    """A complete hand with some tiles changed, often for more of the same."""
    declared = rng.choice(SETS) if shape == "knitted_straight" and rng.random() < 0.3 else []
    while True:
        whole = np.repeat(np.arange(34), rng.choice(targets(shape, not declared))).tolist()
        tiles = rng.sample(whole, len(whole) - rng.randrange(1, 9))
        while len(tiles) + len(declared) < size:
            tiles.append(rng.choice(rng.choice((tiles, declared or tiles, range(34), range(34)))))
        if np.bincount(tiles + declared).max() <= 4:
            return tiles, declared, text_of(tiles) + f"[{text_of(declared)}]" * bool(declared)


@pytest.mark.parametrize("shape", ["knitted", "knitted_straight"])
def test_shanten_and_accepted_tiles(shape):
    rng = random.Random(1)
    for _ in range(HANDS):
        tiles, declared, text = near_hand(rng, shape, rng.choice((13, 13, 14)))
        shanten, accepted = nearest(shape, tiles, declared)
        assert mj.shanten(text, "mcr", shape=shape) == shanten, text
        if not declared:
            found = mj.batch.accepted([np.bincount(tiles, minlength=34)], "mcr", shape=shape, workers=1)
            assert np.flatnonzero(found).tolist() == accepted, text


def test_every_call_knows_a_knitted_straight_with_a_declared_set():
    rng, checked = random.Random(2), 0
    while checked < HANDS // 10:
        tiles, declared, text = near_hand(rng, "knitted_straight", 13)
        shanten, accepted = nearest("knitted_straight", tiles, declared)
        if declared and shanten < mj.shanten(text):
            checked += 1
            assert mj.shanten(text, "mcr") == shanten, text
            assert mj.ukeire(text, "mcr").tile.tolist() == [NAMES[kind] for kind in accepted], text
            assert pd.Series([text]).mj.shanten("mcr").tolist() == [shanten], text


def test_waits_and_discards():
    waits = mj.waits("147m258p36s12356z", "mcr")
    assert waits[["tile", "form", "value"]].to_numpy().tolist() == [
        ["9s", "knitted", 24],
        ["4z", "knitted", 12],
        ["7z", "knitted", 12],
    ]
    best = mj.discards("1478m258p36s11z[555z]", "mcr").iloc[0]
    assert (best.discard, best.shanten, best.legal_distance, best.legal_tiles) == ("8m", 0, 0, "9s")


def test_other_rules_have_no_knitted_shapes():
    assert mj.shanten("147m258p369s12356z") > 0
    with pytest.raises(mj.RulesError, match="no winning shape"):
        mj.shanten("147m258p369s12356z", "hong_kong", shape="knitted")
