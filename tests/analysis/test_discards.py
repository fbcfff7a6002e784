import math
import random
from collections import Counter

import pandas as pd
import pytest

import mjstats as mj
from mjstats.rules.situation import situate
from mjstats.tiles.faces import FACE_NAMES
from mjstats.tiles.hand import Hand, write_tiles
from tests.analysis.positions import SHAPES, names, random_position
from tests.sizes import FULL


def slow_row(hand, rules, left):
    """The columns for a hand about to draw, by their definitions, from `mj.shanten` alone."""
    copies = situate(hand, rules, {}).copies
    known = {}

    def shanten(faces):
        if faces not in known:
            known[faces] = mj.shanten(Hand.from_parts(faces, hand.melds), rules)
        return known[faces]

    def drawing(faces, tile):
        return tuple(sorted((*faces, tile)))

    def accepted(faces):
        possible = [tile for tile in range(34) if faces.count(tile) < copies[tile]]
        return [tile for tile in possible if shanten(drawing(faces, tile)) < shanten(faces)]

    def widest_after(tile):
        full = drawing(hand.faces, tile)
        kept = {full[:place] + full[place + 1 :] for place in range(len(full))}
        nearest = min(map(shanten, kept))
        return max(sum(left[t] - (t == tile) for t in accepted(k)) for k in kept if shanten(k) == nearest)

    tiles, live = accepted(hand.faces), [tile for tile in range(34) if left[tile]]
    ukeire, now = sum(left[tile] for tile in tiles), shanten(hand.faces)
    later = (
        sum(left[t] * widest_after(t) for t in live if t in tiles) / ukeire if now and ukeire else math.nan
    )
    upgrades = sum(left[tile] for tile in live if tile not in tiles and widest_after(tile) > ukeire)
    return now, ukeire, write_tiles(tiles), pytest.approx(later, nan_ok=True), upgrades


@pytest.mark.parametrize("preset", [None, "hong_kong_3p", "classical", "taiwanese"])
def test_columns_agree_with_trying_every_draw_and_discard(preset):
    rng = random.Random(str(preset))
    for number in rng.sample(range(len(SHAPES)), len(SHAPES) if FULL else 3):
        text, situation = random_position(
            rng, preset or "hong_kong", number, must_discard=True, few_left=False
        )
        hand, left = Hand(text), situate(text, preset, situation).left.tolist()
        table = mj.discards(hand, preset, **situation)
        assert sorted(table["discard"]) == sorted(names(set(hand.faces)))
        for row in rng.sample(list(table.itertuples()), min(len(table), 5 if FULL else 2)):
            found = row.shanten, row.ukeire, row.tiles, row.next_ukeire, row.upgrades
            assert found == slow_row(hand - row.discard, preset, left), (text, situation, row.discard)


def test_hands_that_other_programs_got_wrong():
    table = mj.discards("445679m455799s33z").set_index("discard")
    assert (table.loc["9m", "ukeire"], table.loc["5s", "ukeire"]) == (35, 22)
    assert mj.ukeire("123m1239p57s1122z").values.tolist() == [["6s", 4], ["1z", 2], ["2z", 2]]
    upgraded = mj.discards("123m1239p457s1122z").iloc[:2]
    assert (set(upgraded["discard"]), set(upgraded["shanten"]), set(upgraded["ukeire"])) == (
        {"7s", "9p"},
        {1},
        {12},
    )
    assert mj.discards("13m456p789s115z(2222m)").set_index("discard")["shanten"]["5z"] == 1


def test_ukeire_keeps_a_tile_that_is_gone_and_distance_does_not():
    assert mj.ukeire("13m456p789s11z555z", visible="2222m").values.tolist() == [["2m", 0]]
    row = mj.discards("13m456p789s117z555z", "hong_kong", visible="2222m").set_index("discard").loc["7z"]
    assert (row.shanten, row.ukeire, row.legal_distance) == (0, 0, 1)


def test_the_order_is_best_first_and_ties_without_rules_keep_tile_order():
    rng = random.Random(3)
    for rules in [None, "hong_kong"] * 10:
        tiles = rng.sample([*FACE_NAMES[:34]] * 4, 14)
        table = mj.discards(" ".join(tiles), rules)
        table["place"] = table["discard"].map(FACE_NAMES.index)
        keys = {"legal_distance": True, "legal_ukeire": False} if rules else {}
        keys |= {"shanten": True, "ukeire": False, "next_ukeire": False, "upgrades": False} | (
            {} if rules else {"place": True}
        )
        assert table.sort_values(list(keys), ascending=list(keys.values())).index.is_monotonic_increasing
        assert table.set_index("discard").index.is_unique and set(table["discard"]) == set(Counter(tiles))


def test_a_red_five_is_its_own_discard_and_goes_after_the_plain_one():
    order = mj.discards("123m4056p789s1122z", "riichi")["discard"].tolist()
    assert order[:2] == ["5p", "0p"]


def test_furiten_counts_the_pile_and_the_discard_itself():
    table = mj.discards("123m456p789s11z234s", "riichi").set_index("discard")
    assert table["furiten"].all()
    for pile, furiten in (("", False), ("4s", True), ("5s", False)):
        table = mj.discards("123m456p789s117z23s", "riichi", discarded=pile).set_index("discard")
        assert table["furiten"].tolist() == [furiten] + [False] * (len(table) - 1)


def test_a_shorter_hand_has_called_its_other_sets():
    assert mj.discards("13s").iloc[:, :3].values.tolist() == [["1s", 0, 3], ["3s", 0, 3]]
    assert mj.discards("23m115z", "classical").loc[0, ["discard", "legal_ukeire"]].tolist() == ["5z", 8]
    with pytest.raises(mj.HandError, match="Write the declared sets too"):
        mj.discards("23m115z", "hong_kong")


def test_no_legal_win_is_missing():
    table = mj.discards("56z[123m][456p][789s][222s]1f", "hong_kong")
    assert table["legal_distance"].tolist() == [pd.NA, pd.NA]


@pytest.mark.parametrize(
    ("function", "hand", "message"),
    [
        (mj.discards, "123456789m1122z", "must draw before it discards"),
        (mj.ukeire, "123456789m11223z", "must discard before it draws"),
        (mj.waits, "123456789m11223z", "must discard before it draws"),
    ],
)
def test_a_hand_at_the_wrong_moment_is_refused(function, hand, message):
    with pytest.raises(mj.HandError, match=message):
        function(hand)


def test_a_table_is_an_ordinary_frame_that_shares_nothing_with_the_next():
    first = mj.discards("445679m455799s33z", "riichi")
    untouched = first.copy()
    first.columns.name = "changed"
    first.loc[0, ["discard", "ukeire", "legal_distance"]] = ["7z", 99, 9]
    first["more"] = 1
    pd.testing.assert_frame_equal(mj.discards("445679m455799s33z", "riichi"), untouched)
