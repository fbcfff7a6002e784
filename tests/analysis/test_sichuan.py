"""The calls about a Sichuan hand, with a void suit and without, against searches that ask the scorer."""

import random
from collections import Counter

import numpy as np
import pytest

import mjstats as mj
from mjstats.base.native import new_record
from mjstats.scoring.records import SCORE, WIN
from mjstats.scoring.scorers import scorer_address
from mjstats.tiles.canonical import write_tiles
from tests.analysis.naive_odds import Game
from tests.analysis.slow_routes import SlowRoutes, _ask
from tests.analysis.test_routes import assert_same
from tests.scoring.naive_sichuan import TILES
from tests.scoring.test_sichuan import random_win
from tests.sizes import FULL

RULES = mj.load_rules("sichuan")
MOST_LACKING = 4 if FULL else 3


class SlowSichuan(SlowRoutes):
    """It asks for a pattern among the legal wins, since a hand of three suits has none."""

    def ready_hands(self, pattern):
        kept = (self.kongs == 0) | (pattern == "kong")
        legal, wanted = (self.counted(name, kept) for name in ("legal_win", pattern))
        return self._ready(self.hands[kept], legal & wanted)

    def counted(self, pattern, kept):
        hands, index = self.hands[kept], -1 if pattern == "legal_win" else RULES.pattern_ids.index(pattern)
        counted, scratch = np.zeros(hands.shape, bool), (np.zeros(1, WIN), new_record(SCORE))
        _ask(scorer_address(RULES), self.win, RULES.record, index, hands, self.kongs[kept], counted, *scratch)
        return counted


def near_win(rng, size):
    """A hand that is a few tiles from some complete shape, and its situation."""
    concealed, sets = random_win(rng)
    wall = Counter(TILES * 4) - Counter([*concealed, *(tile for tile, length in sets for _ in range(length))])
    wall, changed = rng.sample(list(wall.elements()), 40), min(rng.randint(0, 3), len(concealed))
    concealed = (rng.sample(concealed, len(concealed) - changed) + wall[:changed])[14 - size :]
    free = sorted({*"mps"} - {tile[1] for tile, _ in sets})
    void = min(free, key=lambda suit: sum(tile[1] == suit for tile in concealed))
    situation = {"visible": "".join(wall[10:])} | ({"void": void} if rng.random() < 0.6 else {})
    return "".join(concealed) + "".join(f"[{tile * length}]" for tile, length in sets), situation


def test_routes_agree_with_the_slow_search():
    rng, compared = random.Random(1), Counter()
    for _ in range(300 if FULL else 30):
        hand, situation = near_win(rng, 13)
        slow = SlowSichuan(hand, RULES, False, situation, MOST_LACKING, any_kongs=True)
        for row in mj.routes(hand, RULES, **situation).itertuples():
            expected = slow.route(slow.ready_hands(row.pattern))
            assert_same((row.distance, row.ukeire, row.tiles), expected, slow, (hand, situation, row))
            compared[row.pattern] += expected is not None
    assert {*+compared} == {"legal_win", "kong", "root", "all_pungs", "full_flush", "seven_pairs"}


def test_discards_agree_with_the_slow_search():
    rng, forced = random.Random(2), 0
    for _ in range(300 if FULL else 25):
        hand, situation = near_win(rng, 14)
        slow, table = (
            SlowSichuan(hand, RULES, False, situation, MOST_LACKING),
            mj.discards(hand, RULES, **situation),
        )
        held, ready = set(mj.Hand(hand).tiles), slow.ready_hands("legal_win")
        void = {tile for tile in held if tile[1] == situation.get("void")}
        assert set(table["discard"]) == (void or held)
        forced += bool(void)
        for row in table.itertuples():
            expected = slow.route(ready, TILES.index(row.discard))
            assert_same((row.legal_distance, row.legal_ukeire, row.legal_tiles), expected, slow, (hand, row))
    assert forced >= 3


def test_void_tiles_count_as_tiles_that_fit_nothing():
    """Without rules, lone honours that can't be drawn again play their part, and its other tiles are gone."""
    for kept, void_tiles, honours in [("2344568m13577p9p", "4s", "1z"), ("1134568m2467p", "555s", "123z")]:
        with_void = mj.discards(kept + void_tiles, RULES, void="s").iloc[0]
        others = write_tiles(
            [kind for kind in range(18, 34) for _ in range(4 - (f"{kind - 26}" in honours[:-1]))]
        )
        plain = mj.discards(kept + honours, visible=others).set_index("discard").loc["1z"]
        assert (with_void["shanten"], with_void["ukeire"]) == (plain["shanten"], plain["ukeire"])
        assert with_void["next_ukeire"] == pytest.approx(plain["next_ukeire"])


def test_a_set_of_the_void_suit_is_no_set():
    hand = "123456m4569p789s"
    assert mj.waits(hand, RULES)["legal"].tolist() == [False] and mj.waits(hand, RULES, void="s").empty
    position = mj.Position(hand + "9p", RULES, void="s")
    assert (mj.shanten(position), mj.shanten(position.hand, RULES)) == (2, -1)
    routes = mj.routes(hand + "9p", RULES).set_index("pattern")["distance"]
    assert routes["legal_win"] == 2
    assert mj.routes("111m222p33399s[555s]", RULES).set_index("pattern")["distance"]["all_pungs"] == 2


def test_no_claim_of_the_void_suit_and_no_chow():
    hand = "1145678m2255p77s"
    claims = {tile: set(mj.calls(hand, tile, RULES, void="s")["claim"]) for tile in ("7s", "3m", "1m")}
    assert claims == {"7s": {"pass"}, "3m": {"pass"}, "1m": {"pass", "pung"}}
    assert mj.calls(hand, "1m", RULES, void="s").set_index("claim")["discard"]["pung"] == "7s"
    assert set(mj.calls("4567m277s[111m][222p]", "7s", RULES)["claim"]) == {"pass"}


@pytest.mark.parametrize("situation", [{"void": "s"}, {}, {"void": "s", "retired": "EW"}])
def test_odds_agree_with_trying_every_draw(situation):
    hand, pool = ("2m", "3m", "5p", "5p", "7p", "7s", "8s"), ("1m", "4m", "5p", "6p", "8p", "6s", "9s", "2m")
    seen = Counter(TILES * 4) - Counter([*hand, *pool, *["9m", "9p"] * 3])
    declared = "[999m][999p]"
    for aim in ("win", "points"):
        visible = "".join(seen.elements())
        found = mj.odds("".join(hand) + declared, RULES, draws=4, aim=aim, visible=visible, **situation)
        expected = Game(hand, pool, declared, RULES, aim, **situation).settle(hand, pool, 4, 0)
        assert found[aim][0] == pytest.approx(expected) and expected > 0
