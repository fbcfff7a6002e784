"""Sichuan scores: the worked examples, each pattern with a near miss, and a naive twin on generated wins."""

import random
from collections import Counter

import pytest

import mjstats as mj
from tests.scoring import naive_sichuan as naive
from tests.sizes import FULL

PLAIN, WITH_KONG = "123456m45699p[777m]", "123m45699p[777m][2222p]"


def score(hand, winning_tile, rules="sichuan", **how):
    return mj.score(hand, rules, winning_tile=winning_tile, **how)


def test_the_worked_examples():
    first = score(WITH_KONG, "6p", self_draw=True)
    assert (first.patterns, first.payments) == ({"kong": 1}, {"E": -3, "S": 9, "W": -3, "N": -3})
    west = score("11223355557799s", "9s", seat="W", void="p", self_draw=True, retired="S")
    assert west.patterns == {"root": 1, "full_flush": 2, "seven_pairs": 2}
    assert (west.value, west.limit, west.payments) == (3, "limit", {"E": -9, "S": 0, "W": 18, "N": -9})
    north = score("234567m11789p[444p]", "2m", seat="N", void="s", retired="SW")
    assert (north.value, north.payments) == (0, {"E": -1, "S": 0, "W": 0, "N": 1})
    waits = mj.waits("6777m[222m][333p][555p]", "sichuan")
    assert dict(zip(waits["tile"], waits["points"], strict=True)) == {"5m": 1, "6m": 2, "8m": 1}


@pytest.mark.parametrize(
    ("pattern", "fan", "hand", "tile", "how", "near_miss"),
    [
        ("kong", 2, "123m45699p(7777m)[2222p]", "6p", {}, "123m45699p[777m][222p]"),
        ("root", 1, "123567m45699p[777m]", "6p", {}, "123m45699p[111p][7777m]"),
        ("root", 1, "111123m45699p[777m]", "1m", {}, "111234m45699p[777m]"),
        ("root", 3, "111133335555m66p", "6p", {}, "113355m22446688p"),
        ("all_pungs", 1, "111m44466p[777m][999p]", "6p", {}, "123m44466p[777m][999p]"),
        ("golden_wait", 1, "66p[111m][444p][777m](9999p)", "6p", {}, "44466p[111m][777m](9999p)"),
        ("full_flush", 2, "12345645699p[777p]", "6p", {}, PLAIN),
        ("seven_pairs", 2, "112233m44556699p", "6p", {}, "112233m45699p[777p]"),
        ("after_kong", 1, WITH_KONG, "6p", {"self_draw": True, "after_kong": True}, None),
        ("kong_discard", 1, PLAIN, "6p", {"kong_discard": True}, None),
        ("robbing_kong", 1, PLAIN, "6p", {"robbing": True}, None),
        ("last_tile", 1, PLAIN, "6p", {"last_tile": True}, None),
    ],
)
def test_each_pattern_and_a_near_miss(pattern, fan, hand, tile, how, near_miss):
    assert score(hand, tile, **how).patterns[pattern] == fan
    missed = score(near_miss or hand, tile)
    assert missed.legal and pattern not in missed.patterns


def test_a_self_draw_adds_a_point_or_a_fan_within_the_limit():
    by_fan = mj.load_rules("sichuan", self_draw_payment="plus_fan")
    assert [score(PLAIN, "6p", rules, self_draw=True).points for rules in ("sichuan", by_fan)] == [6, 6]
    assert [score(WITH_KONG, "6p", rules, self_draw=True).points for rules in ("sichuan", by_fan)] == [9, 12]
    assert score("11223355557799s", "9s", by_fan, self_draw=True).points == 24
    assert "self_draw" not in score(PLAIN, "6p", by_fan).patterns


def test_a_win_needs_a_void_suit():
    three_suits, void_held = score("123456m45699p[777s]", "6p"), score(PLAIN, "6p", void="dots")
    assert not three_suits.legal and "all three suits" in three_suits.reason
    assert not void_held.legal and "void suit, p" in void_held.reason
    assert three_suits.points == void_held.points == 0 and score(PLAIN, "6p", void="s").legal


@pytest.mark.parametrize(
    ("hand", "how", "message"),
    [
        (PLAIN, {"void": "z"}, "void is a suit"),
        (PLAIN, {"void": "m"}, "declared a set of its void suit"),
        ("45699p[111p][777m][999s]", {}, "sets of all three suits"),
        ("123m45699p[456m][777m]", {}, "claim no chows"),
        ("123456m456p11z[777m]", {}, "play without it"),
        (PLAIN, {"retired": "S"}, "own seat"),
        (PLAIN, {"retired": "EWN"}, "the deal is over"),
        (PLAIN, {"retired": "W", "discarder": "W"}, "has retired"),
        (PLAIN, {"retired": 3}, "names the seats"),
        (PLAIN, {"kong_discard": True, "self_draw": True}, "can't go together"),
        (PLAIN, {"prevailing": "S"}, "means nothing"),
    ],
)
def test_what_cannot_occur_is_refused(hand, how, message):
    with pytest.raises(mj.MahjongError, match=message):
        score(hand, "6p", **how)


def test_other_styles_refuse_its_keywords():
    for how in ({"void": "s"}, {"retired": "W"}, {"kong_discard": True}):
        with pytest.raises(mj.MahjongError, match=next(iter(how))):
            score(PLAIN, "6p", "hong_kong", **how)


def random_win(rng):
    """Concealed tiles and declared sets from few kinds, so that roots and second readings are common."""
    suits, low = rng.sample("mps", rng.choice([1, 2, 2, 2, 3])), rng.randint(1, 5)
    tiles = [f"{rank}{suit}" for suit in suits for rank in range(low, min(low + rng.choice([5, 9]), 10))]
    while True:
        concealed, sets = [rng.choice(tiles)] * 2, []
        if rng.random() < 0.15:
            concealed += rng.choices(tiles, k=6) * 2
        while len(concealed) + 3 * len(sets) < 14:
            tile, sort = rng.choice(tiles), rng.choice(["chow", "chow", "pung", 3, 4])
            if sort == "chow":
                concealed += [f"{min(int(tile[0]), 7) + step}{tile[1]}" for step in range(3)]
            else:
                concealed += [tile] * 3 * (sort == "pung")
                sets += [(tile, sort)] * (sort != "pung")
        copies = Counter([*concealed, *(tile for tile, length in sets for _ in range(length))])
        if max(copies.values()) <= 4 and len({tile[1] for tile, _ in sets}) < 3:
            return concealed, sets


def test_generated_wins_agree_with_the_naive_twin():
    rng, seen = random.Random(16), Counter()
    tables = [
        mj.load_rules("sichuan", limit_fan=limit, self_draw_payment=payment)
        for limit in (3, 4, 13)
        for payment in ("plus_one", "plus_fan")
    ]
    for _ in range(100_000 if FULL else 2000):
        rules, (concealed, sets), self_draw = rng.choice(tables), random_win(rng), rng.random() < 0.4
        if rng.random() < 0.05:
            concealed[0] = next(tile for tile in naive.TILES if tile not in [*concealed, *dict(sets)])
        winner, discarder, *others = rng.sample(range(4), 4)
        retired, void = (
            others[: rng.randint(0, 2)],
            rng.choice([None, *sorted({*"mps"} - {t[1] for t, _ in sets})]),
        )
        ways = ["after_kong"] * (4 in dict(sets).values()) if self_draw else ["kong_discard"]
        how = [way for way in (*ways, "last_tile") if rng.random() < 0.2]
        brackets = [rng.choice(["[]", "()"][: length - 2]) for _, length in sets]
        text = "".join(concealed) + "".join(
            a + t * n + b for (t, n), (a, b) in zip(sets, brackets, strict=True)
        )
        found = score(
            text,
            rng.choice(concealed),
            rules,
            seat="ESWN"[winner],
            void=void,
            retired=["ESWN"[seat] for seat in retired],
            **({"self_draw": True} if self_draw else {"discarder": "ESWN"[discarder]}),
            **dict.fromkeys(how, True),
        )
        fan = naive.fan(rules, concealed, sets, void, how, self_draw)
        assert found.legal == (fan is not None), text
        if found.legal:
            still_in = [seat for seat in range(4) if seat not in retired]
            paid = naive.payments(rules, fan, winner, None if self_draw else discarder, still_in)
            assert (found.value, list(found.payments.values())) == (fan, paid), text
            listed = {name: value for name, value in found.patterns.items() if name != "self_draw"}
            assert listed == naive.patterns(concealed, sets, void, how) or fan == rules.limit_fan, text
            seen.update(list(found.patterns))
    assert seen.keys() == tables[0].patterns.keys() - {"robbing_kong"} and min(seen.values()) >= 10
