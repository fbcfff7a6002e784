from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare, hypergeom

import mjstats as mj
from tests.shapes import naive
from tests.sizes import FULL


def assert_as_xiangting(hands, rules=None):
    xiangting = pytest.importorskip("xiangting")
    players = xiangting.PlayerCount.THREE if rules else xiangting.PlayerCount.FOUR
    lacking, tiles = np.array(
        [xiangting.calculate_necessary_tiles(hand, players) for hand in hands.tolist()]
    ).T
    wrong = mj.batch.shanten(hands, rules) != lacking - 1
    wrong |= mj.batch.accepted(hands, rules) @ (1 << np.arange(34)) != tiles
    assert [naive.text(hand) for hand in hands[wrong][:5]] == []


@pytest.mark.parametrize("tiles", [13, 14])
def test_random_hands_agree_with_xiangting(tiles):
    assert_as_xiangting(mj.batch.deal(500_000 if FULL else 15_000, tiles, seed=tiles))


def test_short_and_three_player_hands_agree_with_xiangting():
    assert_as_xiangting(
        np.vstack([mj.batch.deal(1000, tiles, seed=1) for tiles in (1, 2, 4, 5, 7, 8, 10, 11)])
    )
    assert_as_xiangting(mj.batch.deal(10_000, seed=1, rules="riichi_3p"), "riichi_3p")


@pytest.fixture(scope="module")
def one_suit():
    patterns = np.indices((5,) * 9, np.int8).reshape(9, -1)
    sizes = patterns.sum(axis=0)
    return {
        size: np.pad(patterns[:, sizes == size].T, ((0, 0), (9, 16))) for size in range(1, 15) if size % 3
    }


def test_one_suit_hands_agree_with_xiangting(one_suit):
    assert_as_xiangting(np.vstack(list(one_suit.values()))[:: 1 if FULL else 11])


def test_every_hand_of_honours_agrees_with_xiangting():
    hands = [
        np.bincount(h, minlength=34)
        for n in (4, 7, 13)
        for h in combinations_with_replacement(range(27, 34), n)
    ]
    assert_as_xiangting(np.array([hand for hand in hands if hand.max() <= 4]))


def test_one_suit_hands_give_the_published_counts(one_suit):
    shanten = mj.batch.shanten(one_suit[13])
    assert np.bincount(shanten).tolist() == [40_196, 52_791, 613]
    assert np.bincount(mj.batch.shanten(one_suit[14]) + 1).tolist() == [13_277, 91_437, 14_086]
    waits = mj.batch.accepted(one_suit[13][shanten == 0]).sum(axis=1)
    assert np.bincount(waits).tolist() == [0, 14_193, 14_493, 6_739, 2_948, 1_335, 392, 79, 16, 1]


def test_sixteen_and_seventeen_tiles_follow_the_definition():
    random = np.random.default_rng(1)
    hands = [naive.draw(random, [4] * 34, 16 + n % 2, [34, 12, 6][n % 3]) for n in range(600 if FULL else 12)]
    for hand, shanten, accepted in zip(hands, mj.batch.shanten(hands), mj.batch.accepted(hands), strict=True):
        assert shanten == mj.shanten(naive.text(hand)) == naive.shanten(hand, [4] * 34, ["standard"])
        assert np.flatnonzero(accepted).tolist() == naive.accepted(hand, [4] * 34, ["standard"])


def test_any_integer_type_and_layout_gives_the_same():
    hands = mj.batch.deal(200, 14, seed=1)
    frozen = hands.astype(np.int64)
    frozen.flags.writeable = False
    forms = [hands.astype(kind) for kind in ("u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i8", ">u2", object)]
    forms += [np.asfortranarray(hands), np.repeat(hands, 2, axis=1)[:, ::2], frozen, hands.tolist()]
    forms += [pd.DataFrame(hands), pd.DataFrame(hands).astype("Int8")]
    for form in forms:
        assert (mj.batch.shanten(form) == mj.batch.shanten(hands)).all()
        assert (mj.batch.accepted(form) == mj.batch.accepted(hands)).all()
    assert mj.batch.shanten([]).shape == (0,)
    assert mj.batch.accepted(hands[:0]).shape == (0, 34)


def test_threads_and_length_change_nothing():
    hands = mj.batch.deal(150_000, seed=5, workers=3)
    assert (hands[:70_000] == mj.batch.deal(70_000, seed=5, workers=1)).all()
    assert (mj.batch.shanten(hands, workers=3) == mj.batch.shanten(hands, workers=1)).all()
    hands[[70_001, 140_000], 3] = 5
    with pytest.raises(mj.HandError, match="Row 70001 has 5 of 4m"):
        mj.batch.shanten(hands, workers=3)


def test_deals_are_fair():
    hands = mj.batch.deal(50_000, 14, seed=7)
    assert chisquare(hands.sum(axis=0)).pvalue > 0.001
    expected = hypergeom(136, 4, 14).pmf(range(5)) * hands.size
    assert chisquare(np.bincount(hands.ravel()), expected).pvalue > 0.001
    assert (mj.batch.deal(20) != mj.batch.deal(20)).any()


@pytest.mark.parametrize("function", ["shanten", "accepted"])
@pytest.mark.parametrize(
    ("kind", "value"),
    [("i1", -1), ("i1", 5), ("u1", 255), ("i2", 257), ("i4", -256), ("i8", 2**32), ("u8", 2**63)],
)
@pytest.mark.parametrize("column", [0, 33])
def test_a_count_out_of_range_never_wraps_round(function, kind, value, column):
    hands = mj.batch.deal(3, seed=1).astype(kind)
    hands[2, column] = value
    with pytest.raises(mj.HandError, match=rf"Row 2 has {value} of .. \(column {column}\)"):
        getattr(mj.batch, function)(hands)


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        (np.ones(34, int), r"use \[counts\]"),
        (np.ones((34, 5), int), r"counts\.T"),
        (np.ones((2, 33), int), r"shape \(2, 33\)"),
        (np.ones((2, 2, 34), int), "shape"),
        (np.ones((2, 34)), "float64"),
        (np.ones((2, 34), bool), "bool"),
        ([[1] * 34, [1] * 33], "not all alike"),
        ([[None] * 34], "missing"),
        (["123m11z"], "as text"),
        (None, "None"),
        (np.ma.masked_equal(np.eye(34, dtype=int), 1), "masked"),
        (np.zeros((1, 34), int), "Row 0 has 0 tiles"),
        ([[1] * 12 + [0] * 22], "Row 0 has 12 tiles"),
        (np.full((1, 34), 4), "Row 0 has 136 tiles"),
    ],
)
def test_a_bad_array_is_named(counts, message):
    with pytest.raises(mj.HandError, match=message):
        mj.batch.shanten(counts)


def test_a_tile_out_of_play_is_named():
    with pytest.raises(mj.HandError, match="Row 0 has 2m"):
        mj.batch.shanten([mj.Hand("123m456p789s1122z").counts], "riichi_3p")


@pytest.mark.parametrize(
    "keywords", [{"n": -1}, {"n": 10**12}, {"tiles": 12}, {"tiles": 19}, {"seed": -1}, {"workers": 0}]
)
def test_a_bad_deal_is_named(keywords):
    with pytest.raises(mj.MahjongError, match=next(iter(keywords))):
        mj.batch.deal(**{"n": 1} | keywords)
