from collections import Counter
from itertools import product

import pandas as pd
import pytest

import mjstats as mj
from tests.analysis.slow_card import AWKWARD_CARD, NAMES, Rack, passes, random_racks, tiles_of
from tests.sizes import FULL

SCALE = 50 if FULL else 1
PRACTICE = mj.load_rules("american")
AWKWARD = mj.load_rules("american", card=AWKWARD_CARD)
FIXED = mj.load_rules("american", card=[AWKWARD_CARD[0], *AWKWARD_CARD[5:]])


def number(value):
    return None if value is pd.NA else value


def ask(function, rack, *arguments):
    return function(str(rack), *arguments, rack.rules, visible=" ".join(rack.seen))


@pytest.mark.parametrize(("rules", "hands"), [(PRACTICE, 20), (AWKWARD, 150)])
def test_every_line_of_routes_agrees_with_brute_force(rules, hands):
    names = {line.name: place for place, line in enumerate(rules.card.lines)} | {"legal_win": None}
    for rack in random_racks(rules, hands * SCALE, 13, seed=1):
        table, expected = ask(mj.routes, rack), rack.routes()
        assert table.pattern[0] == "legal_win" and sorted(table.pattern) == sorted(names)
        for row in table.itertuples():
            distance, tiles = expected[names[row.pattern]]
            found = number(row.distance), set(tiles_of(row.tiles)), row.ukeire
            assert found == (distance, tiles, rack.copies(tiles)), (rack, rack.seen, row.pattern)


@pytest.mark.parametrize(("rules", "hands"), [(PRACTICE, 12), (AWKWARD, 100)])
def test_shanten_ukeire_and_waits_ignore_what_is_seen(rules, hands):
    for rack in random_racks(rules, hands * SCALE, 13, seed=2, most_swapped=3):
        shanten, tiles = rack.shanten()
        if shanten is None:
            with pytest.raises(mj.HandError, match="dead hand"):
                mj.shanten(str(rack), rules)
        else:
            assert mj.shanten(str(rack), rules) == shanten, rack
        accepted, waits = ask(mj.ukeire, rack), ask(mj.waits, rack)
        assert dict(accepted.values) == {tile: rack.copies([tile]) for tile in tiles}, rack
        assert set(waits.tile) == (tiles if shanten == 0 else set()), rack
        for row in waits.itertuples():
            worth = rack.changed(draw=row.tile, seen=[]).worth()
            assert (row.points, row.points_self_draw) == (4 * worth * (row.tile != "1j"), 6 * worth), rack


def test_routes_of_14_tiles_take_each_lines_best_discard():
    for rack in random_racks(AWKWARD, 40 * SCALE, 14, seed=3, most_swapped=5):
        now, after = rack.routes(), {tile: rack.changed(discard=tile).routes() for tile in set(rack.tiles)}
        table = ask(mj.routes, rack).set_index("pattern")
        for place, name in [(None, "legal_win"), *enumerate(line.name for line in AWKWARD.card.lines)]:
            row = table.loc[name]
            assert number(row.distance) == now[place][0], (rack, name)
            if now[place][0] in (None, -1):
                assert pd.isna(row.discard) and row.ukeire == 0
                continue
            widths = [rack.copies(r[place][1]) for r in after.values() if r[place][0] == row.distance]
            assert (row.distance, set(tiles_of(row.tiles))) == after[row.discard][place]
            assert row.ukeire == max(widths)


def test_discards_agree_with_brute_force():
    for rack in random_racks(AWKWARD, 25 * SCALE, 14, seed=4):
        table = ask(mj.discards, rack)
        assert sorted(table.discard) == sorted(set(rack.tiles))
        for row in table.itertuples():
            after = rack.changed(discard=row.discard)
            assert (number(row.shanten), set(tiles_of(row.tiles))) == after.shanten(), rack
            assert (number(row.legal_distance), set(tiles_of(row.legal_tiles))) == after.route(), rack
            assert row.ukeire == after.copies(tiles_of(row.tiles))
        ranks = list(zip(table.legal_distance.fillna(99), -table.legal_ukeire, strict=True))
        assert ranks == sorted(ranks)


def test_next_ukeire_and_upgrades_follow_their_definitions():
    for rack in random_racks(FIXED, 3 * SCALE, 14, seed=5, most_swapped=6):
        row = ask(mj.discards, rack).iloc[-1]
        after = rack.changed(discard=row.discard)
        shanten, accepted = after.shanten()
        total = upgrades = 0
        for tile in (tile for tile in NAMES if after.copies([tile]) and shanten is not None):
            drawn, goal = after.changed(draw=tile), shanten - (tile in accepted)
            options = [drawn.changed(discard=other).shanten() for other in set(drawn.tiles)]
            width = max((drawn.copies(tiles) for then, tiles in options if then == goal), default=0)
            total += after.copies([tile]) * width * (tile in accepted)
            upgrades += after.copies([tile]) * (tile not in accepted and width > row.ukeire)
        assert row.upgrades == upgrades, rack
        if shanten and row.ukeire:
            assert row.next_ukeire == pytest.approx(total / row.ukeire), rack


def test_calls_offer_every_exposure_that_a_line_allows():
    claims = Counter()
    for rack in random_racks(AWKWARD, 60 * SCALE, 13, seed=6, most_swapped=3):
        tile = max(NAMES[:-1], key=lambda name: (rack.copies([name]) > 0, rack.tiles.count(name)))
        table, expected = ask(mj.calls, rack, tile), {}
        for naturals, jokers in product(range(rack.tiles.count(tile) + 1), range(rack.tiles.count("1j") + 1)):
            used = [tile] * naturals + ["1j"] * jokers
            rest = list((Counter(rack.tiles) - Counter(used)).elements())
            after = Rack(AWKWARD, rest, [*rack.exposures, [tile, *used]], rack.seen)
            if len(used) >= 2 and rest and len(after.hands):
                distance = after.route()[0]
                expected[tuple(sorted([tile, *used]))] = distance and max(distance, 0)
        exposed = table[table.claim == "expose"]
        found = {tuple(sorted(tiles_of(r.meld))): number(r.legal_distance) for r in exposed.itertuples()}
        assert found == expected, (rack, tile)
        assert ("win" in set(table.claim)) == (rack.changed(draw=tile).worth() > 0)
        passing = number(table.set_index("claim").legal_distance["pass"])
        assert passing == rack.changed(seen=[*rack.seen, tile]).route()[0]
        claims.update(table.claim)
    assert claims["expose"] > 20 and claims["win"]


def test_a_joker_never_stands_in_a_pair_or_for_a_single_tile():
    rules = mj.load_rules("american", card=[{"pattern": "FF 2026a 2222b 6666b", "value": 25}])
    assert mj.shanten("F J 226m soap 2222p 6666p", rules) == 0
    assert mj.shanten("FF 22m J soap 2222p 6666p", rules) == 0
    assert mj.shanten("FF 226m soap JJJJ 666p J", rules) == -1
    waits = mj.waits("F 226m soap 2222p 666p J", rules)
    assert (list(waits.tile), list(waits.form)) == (["1f"], ["single or pair"])
    assert set(mj.waits("FF 226m soap 2222p 66p J", rules).form) == {"group"}


def test_thirteen_tiles_may_be_exposed_but_not_all_fourteen():
    hand = "[111m11j][222p][333m11j]"
    assert list(mj.waits(hand, "american").tile) == ["5z"]
    assert list(mj.calls(hand, "5z", "american").claim) == ["win", "pass"]
    assert mj.score(hand, "american", winning_tile="5z").patterns == {"Quints 1": 40}
    with pytest.raises(mj.HandError, match="no concealed tile"):
        mj.discards("[222m][4444p][6666p][888m]", "american")


def test_a_discarded_joker_cannot_be_claimed():
    assert list(mj.calls("222m 4444p 666p 88m J", "J", "american").claim) == ["pass"]


def test_explain_names_flowers_and_jokers():
    explanation = mj.explain("222m 4444p 666p 88m J F", "F", "J", "american")
    assert (explanation.a, explanation.distance_a, explanation.distance_b) == ("1f", 0, 1)
    assert explanation.shared["1j"] == 7


@pytest.mark.parametrize("size", [13, 14])
def test_charleston_ranks_every_pass(size):
    racks = [rack for rack in random_racks(FIXED, 8 * SCALE, size, seed=size) if not rack.exposures]
    assert racks
    for rack in racks:
        table = ask(mj.charleston, rack)
        assert sorted(tuple(sorted(tiles_of(text))) for text in table.tiles) == sorted(passes(rack))
        for row in table.itertuples():
            given = tiles_of(row.tiles)
            kept = Rack(FIXED, list((Counter(rack.tiles) - Counter(given)).elements()), [], rack.seen)
            distances = [distance for distance, _ in kept.routes().values()]
            near = sum(d is not None and d <= distances[0] + 1 for d in distances[1:])
            assert (number(row.distance), row.lines) == (distances[0], near), (rack, row.tiles)
        assert table.distance.dropna().is_monotonic_increasing and table.outlook.between(0, 1 + 1e-6).all()


def test_charleston_passes_the_tiles_that_fit_nothing():
    best = mj.charleston("222m 444p 66p 88m N G 1s", "american").iloc[0]
    assert (best.tiles, best.distance, best.line) == ("1s46z", 3, "Evens 1")


@pytest.mark.parametrize(
    ("hand", "rules", "words"),
    [("123m456p789s1122z", "hong_kong", "no Charleston"), ("[222m]4444p666p88m1j", "american", "exposure")],
)
def test_charleston_refuses_what_has_none(hand, rules, words):
    with pytest.raises(mj.MahjongError, match=words):
        mj.charleston(hand, rules)
