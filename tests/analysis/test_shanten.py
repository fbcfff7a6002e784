import gzip
import subprocess
import sys

import numpy as np
import pytest

import mjstats as mj
from tests.shapes import naive
from tests.sizes import FULL

USUAL = ["standard", "seven_pairs", "thirteen_orphans"]


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("123456789m1111p", 1),
        ("1112223334444z", 1),
        ("13m456p789s11z(2222m)", 1),
        ("245568m245568p77s", 2),
        ("36m12579p145s256z", 5),
        ("1m[111m][234p][567p][789s]", 1),
        ("11112222m333344p", 0),
    ],
)
def test_hands_that_other_programs_get_wrong(hand, expected):
    assert mj.shanten(hand) == mj.shanten(mj.Hand(hand), "riichi" if "5" not in hand else None) == expected


def test_one_hand_agrees_with_xiangting():
    xiangting = pytest.importorskip("xiangting")
    random = np.random.default_rng(1)
    for trial in range(3000):
        counts = naive.draw(random, [4] * 34, [13, 14, 1, 5, 7, 11][trial % 6], [34, 34, 9, 12, 5][trial % 5])
        expected = xiangting.calculate_replacement_number(counts.tolist(), xiangting.PlayerCount.FOUR) - 1
        assert mj.shanten(naive.text(counts)) == expected, naive.text(counts)


@pytest.mark.parametrize("name", ["normal", "hon", "tin", "koku"])
def test_the_published_problem_sets(shared_data, name):
    with gzip.open(shared_data / "shanten" / f"p_{name}_10000.txt.gz") as file:
        rows = np.loadtxt(file, int)
    counts = (rows[:, :14, None] == np.arange(34)).sum(axis=1)
    for shape, expected in zip(["standard", "thirteen_orphans", "seven_pairs"], rows[:, 14:].T, strict=True):
        found = mj.batch.shanten(counts, shape=shape)
        # These sets let a standard hand wait on a fifth copy; nothing else may differ.
        differing = np.flatnonzero(found != expected)
        assert all(found[row] == naive.shanten(counts[row], [4] * 34, [shape]) for row in differing)
        assert len(differing) == 0 or (shape == "standard" and (counts[differing].max(axis=1) >= 3).all())
    assert (mj.batch.shanten(counts) == rows[:, 14:].min(axis=1)).all()
    assert [mj.shanten(naive.text(row)) for row in counts[:500]] == rows[:500, 14:].min(axis=1).tolist()


def test_declared_sets_use_up_copies():
    random, mattered = np.random.default_rng(2), 0
    for trial in range(6000 if FULL else 300):
        size = [13, 14, 16, 17][trial % 4]
        text, counts, copies = naive.hand_with_sets(random, size, int(random.integers(1, size // 3 + 1)), 5)
        expected = naive.shanten(counts, copies, ["standard"])
        assert mj.shanten(text) == mj.shanten(text, shape="standard") == expected, text
        mattered += expected != mj.shanten(naive.text(counts), shape="standard")
    assert mattered >= 3


@pytest.mark.parametrize(
    ("rules", "options", "shapes"),
    [
        ("hong_kong", {}, ["standard", "thirteen_orphans"]),
        ("hong_kong_3p", {}, ["standard", "thirteen_orphans"]),
        ("hong_kong_3p", {"removed": "suit"}, ["standard"]),
        ("riichi_3p", {"red_fives": False}, USUAL),
        ("classical", {}, ["standard", "twins", "pure_sequence", "honour_sequence"]),
        ("taiwanese", {}, ["standard"]),
        ("taiwanese", {"eight_pairs": True}, ["standard", "eight_pairs"]),
    ],
)
def test_rules_bring_their_shapes_and_tiles(rules, options, shapes):
    loaded, random = mj.load_rules(rules, **options), np.random.default_rng(3)
    characters = [0] * 9 if options.get("removed") else [4, *[0] * 7, 4] if "3p" in rules else [4] * 9
    copies, size = characters + [4] * 25, 16 if rules == "taiwanese" else 13
    hands = [naive.draw(random, copies, size + trial % 2, [34, 14, 7][trial % 3]) for trial in range(30)]
    expected = [naive.shanten(counts, copies, shapes) for counts in hands]
    assert [mj.shanten(naive.text(counts), loaded) for counts in hands] == expected
    assert mj.batch.shanten(hands, loaded).tolist() == expected


def test_four_alike_are_two_pairs_only_where_the_rules_say_so():
    assert mj.shanten("1111m99p99s112233z", shape="seven_pairs") == 1
    assert mj.shanten("1111m99p99s112233z", "classical", shape="seven_pairs") == -1


@pytest.mark.parametrize(
    ("hand", "keywords", "message"),
    [
        ("123m456p789s1122z", {"shape": "seven pairs"}, "Did you mean 'seven_pairs'"),
        ("123m456p789s1122z", {"shape": ["standard"]}, "no shape"),
        ("123m456p789s1122z", {"shape": "seven_pairs", "rules": "hong_kong"}, "no winning shape"),
        ("123m456p1122z[789s]", {"shape": "seven_pairs"}, "no declared set"),
        ("1122z", {"shape": "thirteen_orphans"}, "13 or 14 tiles"),
        ("123m456p789s1122z", {"rules": "riichi_3p"}, "2m"),
        ("123m456p789s112z", {}, "12 tiles"),
        ("123m456p789s11z11j", {}, "rules with a card"),
        (None, {}, "A hand is text"),
    ],
)
def test_bad_input_is_named(hand, keywords, message):
    with pytest.raises(mj.MahjongError, match=message):
        mj.shanten(hand, **keywords)


def test_one_hand_and_the_series_accessor_need_no_numba():
    code = (
        "import sys, pandas, mjstats; mjstats.shanten('23m11z[456p][789s][555z]'); pandas.Series([]).mj;"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
