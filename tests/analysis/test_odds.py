from collections import Counter
from functools import cache
from math import comb

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import mjstats as mj
from mjstats.analysis.odds import answers as odds_answers
from mjstats.analysis.odds import search as odds_search
from mjstats.analysis.odds.records import WON
from mjstats.analysis.style import Analysis
from mjstats.rules.situation import situate
from mjstats.tiles.faces import FACE_NAMES
from mjstats.tiles.hand import read_tiles
from tests.analysis.naive_odds import Game, without
from tests.sizes import FULL

THREE_AWAY = "234578m1689p357s1z"


def names(text):
    return [FACE_NAMES[face] for face in read_tiles(text)] if text else []


def within(winning, unseen, draws):
    return 1 - comb(unseen - winning, draws) / comb(unseen, draws)


@pytest.mark.parametrize(
    ("hand", "visible", "winning", "unseen"),
    [
        ("12356789m456p99s", "", 7, 123),
        ("1113456666788s", "22s9m", 10, 120),
        ("19m19p19s1234567z", "", 39, 123),
        ("123456789m23p11z[555s]", "1p", 7, 119),
    ],
)
def test_a_ready_hand_has_the_closed_form(hand, visible, winning, unseen):
    table = mj.odds(hand, visible=visible, draws=unseen, by_draw=True)
    assert table.draws.tolist() == list(range(1, unseen + 1))
    assert table.win.tolist() == pytest.approx([within(winning, unseen, n) for n in table.draws], abs=1e-12)
    assert (table.ready == 1).all() and table.exact.all() and table.discard.isna().all()


def test_a_ready_hand_is_ready_and_no_chance_passes_one():
    table = mj.odds("12356789m45699s", draws=123)
    assert (table.ready[0], table.win[0]) == (1, 1)


def test_the_published_figures():
    """From tomohxx's mahjong-win-prob, and mahjong-cpp."""
    win = mj.odds(THREE_AWAY).set_index("discard").win
    published = {"1p 1z": 0.1511, "6p 9p": 0.1432, "2m 5m": 0.1387, "3s 7s": 0.1114, "8m": 0.0879}
    for tiles, chance in published.items():
        assert win[tiles.split()].tolist() == pytest.approx([chance] * len(tiles.split()), abs=5e-5)
    assert win.index[:2].tolist() == ["1p", "1z"] and len(win) == 14
    for changes in (False, True):
        best = mj.odds("222567m34p33667s4z", hand_changes=changes).iloc[0]
        assert (best.discard, best.exact) == ("4z", True)
        assert (best.win, best.ready) == pytest.approx((0.542308, 0.962626), abs=5e-7)


def test_one_change_gains_less_than_the_published_approximation():
    """That one lets thrown tiles come again, and lets a loose tile be swapped any number of times."""
    best = mj.odds(THREE_AWAY, hand_changes=True, nearest_only=True).iloc[0]
    assert 0.19 < best.win_low < best.win < best.win_high < 0.220265
    assert not best.exact and not best.limited


def test_the_values_that_guide_changes_are_never_below_what_they_yield():
    """A row is called exact when these values show no gain, so they must be an upper bound."""
    search = odds_search.Search(situate("23478m2468p3557s", None, {}), "win", [17], Analysis().set_up_prices)
    firsts = search.restart(1, [-1], at_first=False)
    node = odds_answers._approach(search, firsts, odds_answers._walls(search, 1), 31, 1)[0, 1, 0, 0]
    row = search.grow(int(node))
    hopeful = next(search.values())[row, WON, -1]
    assert hopeful > mj.odds("23478m2468p3557s", hand_changes=True).win_high[0]


def test_changes_that_are_too_many_to_search_fall_back_to_fewer(monkeypatch):
    hand = "23478m2468p3557s"
    one = mj.odds(hand, hand_changes=1).iloc[0]
    monkeypatch.setattr(odds_search, "MOST_WORK", 100_000)
    three = mj.odds(hand, hand_changes=3).iloc[0]
    assert three.limited and three.win == one.win > mj.odds(hand).win[0]


def small_cases(rules, declared, kinds, size, cases, pool_size=10):
    """Hands with all but a few tiles seen: the hand, the pool, and the text of what is seen."""
    random, wall = np.random.default_rng(size), Counter(FACE_NAMES[:34] * 4)
    if rules == "riichi":
        wall = wall - Counter(["5m", "5p", "5s"]) + Counter(["0m", "0p", "0s"])
    wall -= Counter(names(declared))
    near = [tile for tile in wall.elements() if tile.replace("0", "5") in names(kinds)]
    for _ in range(cases * (10 if FULL else 1)):
        tiles = tuple(random.permutation(near)[: size + pool_size].tolist())
        yield tiles[:size], tiles[size:], "".join((wall - Counter(tiles)).elements())


@pytest.mark.parametrize(
    ("rules", "declared", "kinds", "size", "aim"),
    [
        (None, "", "123456m", 5, "win"),
        (None, "", "2345678p1z", 8, "win"),
        ("hong_kong", "[123m][789m]", "456m123p15z", 8, "win"),
        ("hong_kong", "[111p][999s][777z]3f", "23456m2z", 5, "points"),
        ("classical", "[111p][999s][777z]", "123456m", 5, "points"),
        ("taiwanese", "[123p][789s][777z][111s]", "23456m6z", 5, "points"),
        ("riichi", "[234p][678s]", "123456m5z", 8, "win"),
        ("riichi", "[234p][678s][222s]", "134567m", 5, "points"),
        ("riichi", "(2222p)(8888s)", "345678m", 8, "points"),
    ],
)
def test_every_discard_against_brute_force(rules, declared, kinds, size, aim):
    checked = 0
    for hand, pool, seen in small_cases(rules, declared, kinds, size, 2 if size > 5 else 4, 8):
        game = Game(hand, pool, declared, rules, aim, declares="(" in declared)
        table = mj.odds("".join(hand) + declared, rules, draws=3 + FULL, aim=aim, by_draw=True, visible=seen)
        assert set(table.discard) == set(hand) and table.exact.all()
        for row in table.itertuples():
            kept = without(hand, row.discard)
            expected = game.settle(kept, pool, row.draws, 0)
            assert getattr(row, aim) == pytest.approx(expected, rel=1e-9, abs=1e-9), (hand, pool, row)
            assert (np.inf if row.distance is pd.NA else row.distance + 1) == game.lacking(kept, pool)
            checked += expected > 0
    assert checked > 3


def test_a_hand_too_far_for_one_discard_still_counts_for_another():
    """After 2m the second 4m is never thrown: all pungs needs it. Thrown first, it leads to those hands."""
    declared, hand, pool = "[111p][999s][777z]3f", tuple(names("23445m")), tuple(names("245666m22z"))
    seen = "".join((Counter(FACE_NAMES[:34] * 4) - Counter([*names(declared), *hand, *pool])).elements())
    table = mj.odds("23445m" + declared, "hong_kong", draws=4, visible=seen).set_index("discard")
    assert table.win["4m"] == pytest.approx(
        Game(hand, pool, declared, "hong_kong").settle(without(hand, "4m"), pool, 4, 0)
    )


@pytest.mark.parametrize(
    ("rules", "tiles"),
    [(None, ""), ("riichi", "[789s]"), ("hong_kong", "3f"), ("hong_kong", "[789s]"), ("classical", "")],
)
def test_a_row_does_not_depend_on_the_other_discards(rules, tiles):
    random, size = np.random.default_rng(4), 11 if "[" in tiles else 14
    wall = names("123456789m123456p156z") * 3
    for _ in range(25 if FULL else 1):
        drawn = random.permutation(wall).tolist()
        hand, seen = tuple(drawn[:size]), drawn[size : size + 20]
        for row in mj.odds("".join(hand) + tiles, rules, draws=8, visible=seen).query("exact").itertuples():
            kept = "".join(without(hand, row.discard)) + tiles
            alone = mj.odds(kept, rules, draws=8, visible=[*seen, row.discard]).iloc[0]
            assert not alone.exact or row.win == pytest.approx(alone.win, abs=1e-9), (kept, seen, row.discard)


@pytest.mark.parametrize(
    ("rules", "declared", "aim", "changes"),
    [(None, "", "win", 1), (None, "", "win", 2), ("riichi", "(2222p)(8888s)(9999s)", "points", 1)],
)
def test_hand_changes_against_brute_force(rules, declared, aim, changes):
    """With two draws the choices are the best. With more they ignore the tiles thrown, and may fall short."""
    gains = np.zeros(2)
    for hand, pool, seen in small_cases(rules, declared, "12345678m", 4, 5, 9):
        game, text = Game(hand, pool, declared, rules, aim, declares=bool(declared)), "".join(hand) + declared
        table = mj.odds(text, rules, draws=4, aim=aim, hand_changes=changes, by_draw=True, visible=seen)
        two, four = table.iloc[1], table.iloc[3]
        assert two[aim] == pytest.approx(game.settle(hand, pool, 2, changes)), (hand, pool)
        best, plain = game.settle(hand, pool, 4, changes), game.settle(hand, pool, 4, 0)
        assert four[aim] - 2 * (four[aim] - four[f"{aim}_low"]) <= best + 1e-9, (hand, pool)
        gains += four[aim] - plain, best - plain
    assert 0.8 * gains[1] < gains[0] < 1.05 * gains[1]


def test_playing_by_its_own_advice_wins_as_often_as_it_says():
    start, draws, random = "23478m2468p3557s", 12, np.random.default_rng(1)
    wall = list((Counter(FACE_NAMES[:34] * 4) - Counter(names(start))).elements())

    @cache
    def accepted(hand):
        return set(mj.ukeire(hand).tile)

    wins, ready, trials = 0, 0, 20_000 if FULL else 400
    for _ in range(trials):
        hand, thrown = mj.Hand(start), []
        for drawn, tile in enumerate(random.permutation(wall)[:draws].tolist(), 1):
            if tile in accepted(hand):
                hand += tile
                if mj.shanten(hand) == -1:
                    break
                tile = mj.odds(hand, draws=draws - drawn, discarded=thrown, nearest_only=True).discard[0]
                hand -= tile
            thrown.append(tile)
        wins, ready = wins + (mj.shanten(hand) == -1), ready + (mj.shanten(hand) <= 0)
    said = mj.odds(start, draws=draws).iloc[0]
    assert binomtest(wins, trials, said.win).pvalue > 0.01
    assert binomtest(ready, trials, said.ready).pvalue > 0.01


@pytest.mark.parametrize(
    ("rules", "tiles"), [(None, 14), ("riichi_3p", 14), ("classical", 13), ("taiwanese", 17)]
)
def test_chances_stay_in_bounds_and_never_fall_with_more_draws(rules, tiles):
    counts = mj.batch.deal(400, tiles, seed=2, rules=rules)
    near = counts[(mj.batch.shanten(counts, rules) <= 2) & (counts.max(axis=1) < 4)]
    for row in near[: 40 if FULL else 3]:
        hand = mj.Hand.from_counts(row)
        table = mj.odds(hand, rules, by_draw=True)
        assert ((table.win >= 0) & (table.win <= table.ready + 1e-12) & (table.ready <= 1)).all(), hand
        assert (table.groupby("discard", dropna=False)[["ready", "win"]].diff().dropna() >= -1e-12).all(
            axis=None
        )
        fifth = mj.odds(hand, rules, draws=5)
        assert sorted(table.win[table.draws == 5]) == pytest.approx(sorted(fifth.win))


def test_a_hand_whose_nearest_shapes_are_too_cheap_still_has_its_chance():
    cheap = mj.odds("123m23p55z[789s][111s]3f", "hong_kong").iloc[0]
    assert cheap.shanten == 0 and cheap.distance > 0 and 0 < cheap.win < cheap.ready < 1
    assert cheap.points / cheap.win > 23.99  # three fan is 8 from each
    anything = mj.odds("123m23p55z[789s][111s]3f", mj.load_rules("hong_kong", min_fan=0)).iloc[0]
    assert anything.win == pytest.approx(within(8, 123, 21))


def test_a_wait_that_is_all_seen_is_not_counted_on():
    row = mj.odds("13m456p789s11122z", visible="2222m").iloc[0]
    assert (row.shanten, row.distance) == (0, 1) and 0 < row.win < row.ready < 1


@pytest.mark.parametrize("declared", [False, True])
def test_riichi_points_count_dora_ura_and_ippatsu(declared):
    hand, table = "12m067p234678s99p", {"dora_indicators": "8p", "honba": 1, "seat": "E"}
    pool = Counter(FACE_NAMES[:34] * 4) - Counter(names("12m567p234678s99p8p3m"))
    score = cache(
        lambda **more: mj.score(hand, "riichi", winning_tile="3m", self_draw=True, riichi=True, **more)
    )
    mean = [
        sum(n * score(ura_indicators=ura, ippatsu=at_once, **table).points for ura, n in pool.items())
        / pool.total()
        for at_once in (False, not declared)
    ]
    row = mj.odds(hand, "riichi", draws=6, riichi=declared, **table).iloc[0]
    assert row.points == pytest.approx(mean[1] * 4 / 122 + mean[0] * (within(4, 122, 6) - 4 / 122))


def test_a_declared_hand_has_only_its_ready_discards():
    assert mj.odds("12m067p234678s99p1z", "riichi", riichi=True).discard.tolist() == ["1z"]


@pytest.mark.parametrize(
    ("rules", "draws"), [(None, 17), ("riichi", 17), ("hong_kong", 21), ("taiwanese", 14)]
)
def test_the_default_is_a_whole_deal(rules, draws):
    hand = "123456789m1122z" + "[111p]" * (rules == "taiwanese")
    assert mj.odds(hand, rules, by_draw=True).draws.max() == draws


def test_no_draws_and_too_few():
    assert mj.odds("123456789m1122z", draws=0)[["ready", "win"]].to_numpy().tolist() == [[1, 0]]
    far = mj.odds("147m258p369s12345z", draws=3)
    assert far.exact.all() and not far.ready.any()


def test_a_search_that_is_too_large_is_estimated_from_below(monkeypatch):
    exact = mj.odds(THREE_AWAY, "riichi", nearest_only=True).set_index("discard")
    monkeypatch.setattr(odds_search.Search, "grow", lambda search, number: None)
    monkeypatch.setattr(odds_answers, "MOST_TRIALS", 2000)
    sampled = mj.odds(THREE_AWAY, "riichi", nearest_only=True).set_index("discard").loc[exact.index]
    assert not sampled.exact.any() and sampled.limited.all() and not exact.limited.any()
    assert ((sampled.win_low < sampled.win) & (sampled.win < sampled.win_high)).all()
    assert (sampled.win_low < exact.win).all() and (sampled.win_high > 0.95 * exact.win).all()
    changing = mj.odds(THREE_AWAY[:-2], "riichi", hand_changes=True).iloc[0]
    assert changing.win_low > mj.odds(THREE_AWAY[:-2], "riichi").win[0]


def test_the_limit_on_work_turns_the_farthest_rows_into_estimates(monkeypatch):
    exact = mj.odds(THREE_AWAY).set_index("discard")
    monkeypatch.setattr(odds_search, "MOST_WORK", 40_000)
    table = mj.odds(THREE_AWAY).set_index("discard").loc[exact.index]
    assert table.exact[table.shanten == 3].all() and not table.exact.all()
    assert table.win[table.exact].equals(exact.win[table.exact])
    assert ((table.win - exact.win).abs() <= 2 * (table.win_high - table.win)).all()


@pytest.mark.parametrize(
    ("hand", "keywords", "message"),
    [
        (THREE_AWAY, {"draws": -1}, "draws must be"),
        (THREE_AWAY, {"draws": 123}, "only 122 tiles"),
        (THREE_AWAY, {"aim": "point"}, "Did you mean 'points'"),
        (THREE_AWAY, {"aim": "points"}, "needs rules"),
        (THREE_AWAY, {"hand_changes": 9}, "hand_changes"),
        (THREE_AWAY, {"by_draw": "yes"}, "by_draw"),
        (THREE_AWAY, {"rules": "riichi", "riichi": True}, "needs a ready hand"),
        (THREE_AWAY, {"visibel": "1m"}, "Did you mean 'visible'"),
        ("23m11z", {"rules": "riichi"}, "declared sets"),
    ],
)
def test_bad_input_is_named(hand, keywords, message):
    with pytest.raises(mj.MahjongError, match=message):
        mj.odds(hand, **keywords)


def test_riichi_points_follow_the_options_for_ura_and_kong_dora():
    hand, situation = "234m23p55s678s(9999p)", {"riichi": True, "dora_indicators": "1z"}

    def points(**options):
        return mj.odds(hand, mj.load_rules("riichi", **options), draws=1, **situation)["points"][0]

    waits = mj.waits(hand, "riichi", **situation)
    without_ura = waits["left"] @ waits["points_self_draw"] / (136 - 14 - 1)
    assert points(ura_dora=False) == pytest.approx(without_ura)
    assert points(kong_dora=False) == points() > 1.1 * without_ura
