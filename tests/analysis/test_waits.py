import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import pytest

import mjstats as mj
from mjstats.analysis.hand_tables import accepted_tiles
from mjstats.rules.situation import situate
from tests.analysis.positions import SHAPES, random_position
from tests.sizes import FULL


@cache
def splits(ranks):
    """Each way to make sorted ranks into sets and a pair."""
    if not ranks:
        return [()]
    low, held = ranks[0], Counter(ranks)
    groups = [(low,) * 3, (low, low + 1, low + 2), *[(low,) * 2] * (len(ranks) % 3 == 2)]
    return [
        (group, *rest)
        for group in groups
        if Counter(group) <= held
        for rest in splits(tuple(sorted((held - Counter(group)).elements())))
    ]


def form_of(group, rank):
    if len(set(group)) == 1:
        return "single" if len(group) == 2 else "double pair"
    others = tuple(other for other in group if other != rank)
    return "closed" if rank == group[1] else "edge" if others in ((1, 2), (8, 9)) else "two-sided"


def one_suit(size):
    return [h for h in combinations_with_replacement(range(1, 10), size) if max(map(h.count, h)) <= 4]


@pytest.mark.parametrize("size", [1, 4, 7, 10])
def test_waits_and_forms_in_one_suit(size):
    hands = one_suit(size)
    for ranks in hands if FULL or size < 7 else random.Random(size).sample(hands, 400):
        expected = {}
        for rank in (rank for rank in range(1, 10) if ranks.count(rank) < 4):
            groups = {group for split in splits(tuple(sorted((*ranks, rank)))) for group in split}
            if groups:
                expected[f"{rank}s"] = 4 - ranks.count(rank), {form_of(g, rank) for g in groups if rank in g}
        table = mj.waits("".join(map(str, ranks)) + "s")
        assert {t: (left, set(form.split(", "))) for t, left, form in table.values} == expected, ranks


def test_the_published_counts_of_waits_in_one_suit():
    def count_waits(text):
        if FULL:
            return len(mj.waits(text))
        shanten, accepted = accepted_tiles(situate(text, None, {}))
        return accepted.bit_count() * (shanten == 0)

    found = Counter(count_waits("".join(map(str, ranks)) + "p") for ranks in one_suit(13))
    assert [found[waits] for waits in range(1, 10)] == [14_193, 14_493, 6_739, 2_948, 1_335, 392, 79, 16, 1]


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("1113456666788s", {"2s": 4, "5s": 3, "7s": 3, "8s": 2}),
        ("234678p3455577s", {"2s": 4, "5s": 1, "7s": 2}),
        ("123456789m1111p", {}),
        ("1112223334444z", {}),
        ("13m456p789s11z(2222m)", {}),
    ],
)
def test_hands_that_other_programs_got_wrong(hand, expected):
    assert dict(mj.waits(hand)[["tile", "left"]].values) == expected


@pytest.mark.parametrize(
    ("hand", "rules", "tiles", "form"),
    [
        ("1133m5577p99s113z", None, "3z", "single"),
        ("19m19p19s1123456z", None, "7z", "thirteen orphans"),
        ("1122334455679m", "classical", "8m", "sequence"),
        ("123456789m1357z", "classical", "2z 4z 6z", "sequence"),
        ("1133m5577p99s11333z4z", mj.load_rules("taiwanese", eight_pairs=True), "4z", "eight pairs"),
    ],
)
def test_the_forms_of_special_shapes(hand, rules, tiles, form):
    assert mj.waits(hand, rules)[["tile", "form"]].values.tolist() == [[tile, form] for tile in tiles.split()]


@pytest.mark.parametrize("preset", ["hong_kong", "classical", "taiwanese", "riichi", "riichi_3p"])
def test_values_are_those_of_score(preset):
    rng, compared = random.Random(preset), 0
    rules = mj.load_rules(preset, **({"red_fives": False} if "riichi" in preset else {}))
    for number in range(len(SHAPES) * 3):
        hand, situation = random_position(rng, rules, number, must_discard=False, few_left=False)
        situation["discarded"] = situation.pop("visible")
        for row in mj.waits(hand, rules, **situation).itertuples():
            for self_draw, found in ((False, row[4:7]), (True, row[7:10])) if row.left else ():
                score = mj.score(hand, rules, winning_tile=row.tile, self_draw=self_draw, **situation)
                assert found == (score.legal, score.value, score.points), (hand, situation, row)
                compared += 1
    assert compared > 20


def test_one_wait_in_the_pile_makes_all_of_them_furiten():
    table = mj.waits("23m456p234789s99p", "riichi", discarded="1m")
    assert table[["furiten", "legal", "legal_self_draw"]].values.tolist() == [[True, False, True]] * 2
    assert mj.waits("23m456p234789s99p", "hong_kong", discarded="1m")["legal"].all()


def test_a_hand_that_is_not_ready_has_the_columns_and_no_rows():
    empty, ready = mj.waits("147m258p369s1234z", "riichi"), mj.waits("23m456p234789s99p", "riichi")
    assert empty.empty and empty.dtypes.equals(ready.dtypes)
