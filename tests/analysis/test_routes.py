import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import mjstats as mj
from mjstats.rules.situation import situate
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES
from mjstats.tiles.hand import write_tiles
from tests.analysis.positions import SHAPES, names, random_position
from tests.analysis.slow_routes import SlowRoutes
from tests.sizes import FULL

NO_REDS = {"red_fives": False}
EVERY_PATTERN = {
    "hong_kong": {"seven_pairs": True, "extra_limit_hands": True},
    "hong_kong_club": {},
    "singapore": {},
    "classical": {},
    "taiwanese": {"eight_pairs": True},
    "riichi": NO_REDS,
}
NOT_MADE_BY_TILES = """
self_draw concealed no_flowers own_flower last_tile robbing_kong after_kong flower_set heavenly earthly
concealed_self_draw eight_flowers own_flower_and_fruit bouquet semi_concealed flower
riichi double_riichi ippatsu menzen_tsumo haitei houtei rinshan_kaihou chankan tenhou chiihou
dora ura_dora aka_dora exposed_minor_pung concealed_minor_pung exposed_major_pung concealed_major_pung
exposed_minor_kong concealed_minor_kong exposed_major_kong concealed_major_kong suit_pair honour_pair
animal animal_set after_flower kong_on_kong seven_flowers
winning_suit_pair winning_honour_pair win_with_chow win_without_chow win_without_claim
""".split()


def assert_same(found, expected, slow, context):
    distance, ukeire, tiles = found
    if expected is None:
        assert distance is pd.NA or distance >= slow.most_lacking, context
    else:
        assert distance is not pd.NA, context
        assert (distance, tiles) == (expected[0], write_tiles(expected[1])), context
        assert ukeire == slow.left[expected[1]].sum(), context


def slow_case(rng, rules, number, must_discard, self_draw):
    few_left = rng.random() < 0.7
    hand, situation = random_position(rng, rules, number, must_discard=must_discard, few_left=few_left)
    most_lacking = (5 if FULL else 4) if few_left else 3
    return hand, situation, SlowRoutes(hand, rules, self_draw, situation, most_lacking)


def house_rules(rng):
    """Hong Kong or riichi rules, with values that no table would choose."""
    if rng.random() < 0.3:
        yaku = [
            "riichi",
            "toitoi",
            "honitsu",
            "chanta",
            "tanyao",
            "chun",
            "menzen_tsumo",
            "chinitsu",
            "sanankou",
        ]
        off = dict.fromkeys(rng.sample(yaku, rng.choice([0, 0, 1, 4])), 0)
        preset = rng.choice(["riichi", "riichi", "riichi_3p"])
        return mj.load_rules(preset, open_tanyao=rng.random() < 0.7, patterns=off, **NO_REDS)
    switches = ["flowers", "flowers_count_for_minimum", "seven_pairs", "extra_limit_hands"]
    rules = mj.load_rules(
        rng.choice(["hong_kong", "hong_kong", "hong_kong_2p", "hong_kong_3p"]),
        min_fan=rng.choice([0, 1, 2, 3, 3, 3, 4, 5, 6, 8, 10, 13]),
        removed=rng.choice(["none", "none", "none", "2-8", "suit"]),
        **{name: rng.random() < 0.6 for name in switches},
    )
    changed = rng.sample([name for name, fan in rules.patterns.items() if fan], rng.choice([0, 0, 3, 8]))
    return mj.load_rules(rules, patterns={name: rng.choice([0, 1, 2, 4, 9]) for name in changed})


@pytest.mark.parametrize("preset", EVERY_PATTERN)
def test_every_row_agrees_with_a_search_that_asks_the_scorer(preset):
    rng, rules = random.Random(preset), mj.load_rules(preset, **EVERY_PATTERN[preset])
    compared = Counter()
    for number in range(len(SHAPES) * (8 if FULL else 1)):
        self_draw = rng.random() < 0.3
        hand, situation, slow = slow_case(rng, rules, number, False, self_draw)
        table = mj.routes(hand, rules, self_draw=self_draw, **situation)
        for row in table.itertuples():
            expected = slow.route(slow.ready_hands(row.pattern))
            assert_same(
                (row.distance, row.ukeire, row.tiles), expected, slow, (hand, situation, self_draw, row)
            )
            compared[row.pattern] += expected is not None
    on = {name for name, value in rules.patterns.items() if value}
    assert set(compared) == on - set(NOT_MADE_BY_TILES) | {"legal_win"}
    assert len(+compared) >= len(compared) * (1 if FULL else 0.85), compared


def club_or_singapore_rules(rng):
    if rng.random() < 0.3:
        return mj.load_rules("hong_kong_club", min_fan=rng.choice([1, 3, 4, 5]))
    return mj.load_rules("singapore", min_tai=rng.choice([1, 1, 2, 2, 3, 4, 5]), animals=rng.random() < 0.7)


@pytest.mark.parametrize("some_rules", [house_rules, club_or_singapore_rules])
def test_legal_distance_under_house_rules_agrees_with_the_search(some_rules):
    rng, compared = random.Random(5), 0
    for number in range(1500 if FULL else 50 if some_rules is house_rules else 15):
        rules, self_draw = some_rules(rng), rng.random() < 0.3
        hand, situation, slow = slow_case(rng, rules, number, False, self_draw)
        row = mj.routes(hand, rules, self_draw=self_draw, **situation).iloc[0]
        expected = slow.route(slow.ready_hands("legal_win"))
        assert row.pattern == "legal_win"
        assert_same(
            (row.distance, row.ukeire, row.tiles), expected, slow, (hand, rules, situation, self_draw)
        )
        compared += expected is not None
    assert compared > number / 3


def test_each_discards_legal_distance_agrees_with_the_search():
    rng = random.Random(6)
    for number in range(200 if FULL else 25):
        rules = rng.choice([house_rules(rng), house_rules(rng), "hong_kong", "classical_2p", "taiwanese"])
        hand, situation, slow = slow_case(rng, rules, number, True, False)
        ready_hands = slow.ready_hands("legal_win")
        for row in mj.discards(hand, rules, **situation).itertuples():
            expected = slow.route(ready_hands, FACE_BY_NAME[row.discard])
            found = row.legal_distance, row.legal_ukeire, row.legal_tiles
            assert_same(found, expected, slow, (hand, rules, situation, row))


def ready_hands_within_one(hand, left):
    """The hand, and each hand one exchange away, with the tiles then left."""
    yield 0, None, hand, left
    for drawn in left:
        for thrown in set(hand.faces):
            changed = hand + drawn - FACE_NAMES[thrown]
            yield 1, drawn, changed, left - Counter([drawn])


@pytest.mark.parametrize(
    ("hand", "rules", "situation"),
    [
        ("123p678s55m77z11z9s", "hong_kong", {}),
        ("12378p11z55p9s[222z]", "hong_kong", {"visible": "11z"}),
        ("23479m456p22s[678s]", "riichi", {}),
        ("1235m13p88s22z[123s]", "riichi", {"prevailing": "S", "seat": "E"}),
    ],
)
def test_near_hands_agree_with_trying_exchanges_on_score(hand, rules, situation):
    hand = mj.Hand(hand)
    left = Counter(dict(zip(FACE_NAMES, situate(hand, rules, situation).left.tolist(), strict=False)))
    rules, found = mj.load_rules(rules, **(NO_REDS if rules == "riichi" else {})), {}
    for exchanges, drawn, ready, live in ready_hands_within_one(hand, +left):
        for tile in +live if mj.shanten(ready, rules) == 0 else ():
            if mj.score(ready, rules, winning_tile=tile, **situation).legal:
                found.setdefault(exchanges, set()).add(FACE_BY_NAME[drawn or tile])
    row = mj.routes(hand, rules, **situation).iloc[0]
    assert (row.distance, row.tiles) == (min(found), write_tiles(found[min(found)]))


@pytest.mark.parametrize("rules", ["hong_kong", "riichi_3p", "classical", "taiwanese"])
def test_a_hand_about_to_discard_takes_the_best_discard_for_each_row(rules):
    rng, rules = random.Random(rules), mj.load_rules(rules, **(NO_REDS if "riichi" in rules else {}))
    for number in rng.sample(range(len(SHAPES)), len(SHAPES) if FULL else 3):
        text, situation = random_position(rng, rules, number, must_discard=True, few_left=False)
        hand = mj.Hand(text)
        after = {
            tile: mj.routes(hand - tile, rules, discarded=tile, **situation).set_index("pattern")
            for tile in names(set(hand.faces))
        }
        for row in mj.routes(hand, rules, **situation).itertuples():
            routes = {tile: table.loc[row.pattern] for tile, table in after.items()}
            ranks = {tile: (r.distance, -r.ukeire) for tile, r in routes.items() if r.distance is not pd.NA}
            if row.distance is pd.NA:
                assert not ranks and pd.isna(row.discard)
            elif row.distance >= 0 and "kong" not in row.pattern:  # a classical kong needs the drawn tile
                assert (row.distance, -row.ukeire) == ranks[row.discard] == min(ranks.values()), (text, row)
                assert row.tiles == routes[row.discard].tiles


def distances(hand, rules, **keywords):
    return mj.routes(hand, rules, **keywords).set_index("pattern")["distance"]


def test_a_complete_hand_is_at_minus_one_only_for_what_it_has():
    found = distances("123p678s555m777z11z", "hong_kong")
    assert (found["legal_win"], found["dragon_pung"], found["prevailing_wind"]) == (-1, -1, 0)
    assert distances("123p678s555m777z11z3f", "hong_kong")["legal_win"] == 0
    assert distances("123p678s555m777z11z3f", "hong_kong", self_draw=True)["legal_win"] == -1
    # It has no yaku now, and must discard to declare riichi.
    assert distances("123m456p789s999s11z", "riichi")["legal_win"] == 0


def test_a_pattern_counts_inside_a_greater_one():
    found = distances("123m45p55577z[666z]", "hong_kong")
    assert (found["small_dragons"], found["dragon_pung"], found["great_dragons"]) == (0, 0, 1)


def test_the_winning_tile_must_fall_in_the_right_place():
    assert distances("123m456p789s13s99p", "riichi")["pinfu"] == 1
    assert distances("123m456p789s23s99p", "riichi")["pinfu"] == 0
    assert distances("111m333p555s77s99s", "riichi")["suuankou"] == 1
    assert distances("111m333p555s77s99s", "riichi", self_draw=True)["suuankou"] == 0


def test_no_way_is_missing():
    table = mj.routes("19m19p19s1234567z", "hong_kong", visible="555z").set_index("pattern")
    assert table.loc["thirteen_orphans", "tiles"] == "19m19p19s123467z"
    assert table.loc["great_dragons", "distance"] is pd.NA
    assert table.loc["great_dragons", ["ukeire", "tiles"]].tolist() == [0, ""]
    assert distances("5z[123m][456p][789s][222s]1f", "hong_kong")["legal_win"] is pd.NA


def test_values_follow_the_rules_and_the_claims():
    closed, opened = (mj.routes(hand, "riichi") for hand in ("123456789m1122z", "456789m1122z[123m]"))
    assert [table.set_index("pattern")["value"]["ittsu"] for table in (closed, opened)] == [2, 1]
    house = mj.routes("123456789m1122z", mj.load_rules(min_fan=5, patterns={"all_pungs": 0}))
    assert house["value"][0] == 5
    assert "all_pungs" not in house["pattern"].tolist()


def test_threads_get_the_same_tables():
    rng = random.Random(2)
    hands = [random_position(rng, "hong_kong", n, must_discard=True, few_left=False)[0] for n in range(12)]
    with ThreadPoolExecutor(3) as pool:
        tables = list(pool.map(mj.routes, hands, ["hong_kong"] * len(hands)))
    for hand, table in zip(hands, tables, strict=True):
        pd.testing.assert_frame_equal(table, mj.routes(hand, "hong_kong"))


@pytest.mark.parametrize(
    ("hand", "rules", "keywords", "message"),
    [
        ("123m4p", "hong_kong", {}, "Write the declared sets too"),
        ("123456789m1122z", None, {}, "routes needs rules"),
        ("123456789m1122z", "hong_kong", {"self_draw": "yes"}, "self_draw"),
        ("123456789m1122z", "hong_kong", {"visibel": "1m"}, "Did you mean 'visible'"),
        ("123456789m1122z", "riichi_3p", {}, "2m"),
    ],
)
def test_bad_input_is_named(hand, rules, keywords, message):
    with pytest.raises(mj.MahjongError, match=message):
        mj.routes(hand, rules, **keywords)


def test_dealt_hands_far_from_every_win_agree_with_the_search():
    """The search sees any distance when few tiles are left, so here a missing distance is proven too."""
    rng, farthest = random.Random(8), 0
    for preset in ["hong_kong", "riichi", "classical"] * (20 if FULL else 1):
        rules = mj.load_rules(preset, **EVERY_PATTERN[preset])
        live = [tile for tile in rng.sample(range(9, 34), 9) for _ in range(rng.choice([2, 3, 3]))]
        rest = list((Counter([*range(34)] * 4) - Counter(live)).elements())
        rng.shuffle(rest)
        hand, situation = write_tiles(rest[:13]), {"visible": write_tiles(rest[13:])}
        slow = SlowRoutes(hand, rules, False, situation, most_lacking=22)
        for row in mj.routes(hand, rules, **situation).itertuples():
            expected = slow.route(slow.ready_hands(row.pattern))
            assert_same((row.distance, row.ukeire, row.tiles), expected, slow, (hand, situation, row))
            farthest = max(farthest, expected[0] if expected else 0)
    assert farthest >= 7
