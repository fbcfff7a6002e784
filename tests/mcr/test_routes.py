"""`routes` against the slow search, which lists every complete hand and asks the scorer about each."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from mjstats.base.native import new_record
from mjstats.scoring.records import SCORE, WIN
from mjstats.scoring.scorers import scorer_address
from mjstats.tiles.canonical import write_tiles
from tests.analysis.slow_routes import CHOWS, ORPHANS, PUNGS, SlowRoutes, _ask
from tests.mcr.generated import HONOURS, NAMES, RUNS, generate_wins, text_of
from tests.sizes import FULL

RULES = mj.load_rules("mcr")
MOST_LACKING = 3


class SlowMcr(SlowRoutes):
    def _targets(self):
        yield from super()._targets()
        melds = self.position.hand.melds
        exposed = [meld.lowest_kind for meld in melds if meld.kind == "pung"]
        pairs, runs = [(tile, tile) for tile in range(34)], list(map(tuple, RUNS))
        for groups in self._choose([runs, pairs, *[CHOWS + PUNGS] * (not melds)]) if len(melds) < 2 else ():
            tiles = sum(groups, ())
            yield tuple(sorted(tiles)), ()
            for pung in exposed + [group[0] for group in groups if group in PUNGS]:
                yield tuple(sorted((*tiles, pung))), (pung,)

    def _special(self, pairs):
        yield from self._choose([pairs] * 7)
        yield from self._choose([[ORPHANS], [(tile,) for tile in ORPHANS]])
        yield from self._choose([[tiles for run in RUNS for tiles in combinations(run + HONOURS, 14)]])

    def ready_hands_with(self, pattern):
        if pattern == "legal_win":
            return self.ready_hands(pattern)
        record, win = alone(pattern).record_array.copy(), self.win.copy()
        record["shapes"], win["last_copies"] = RULES.shape_bits, 0
        counted, scratch = np.zeros(self.hands.shape, bool), (np.zeros(1, WIN), new_record(SCORE))
        index = RULES.pattern_ids.index(pattern)
        _ask(scorer_address(RULES), win, record[0], index, self.hands, self.kongs, counted, *scratch)
        return self._ready(self.hands, counted)


@cache
def alone(pattern):
    """Rules under which no other pattern includes this one, or makes another reading pay more."""
    others = [name for name in RULES.patterns if name != pattern]
    return RULES if pattern == "chicken_hand" else mj.load_rules(RULES, patterns=dict.fromkeys(others, 0))


def near_wins(count, seed, size=13):
    """Wins with up to two tiles changed, and some tiles seen."""
    rng = random.Random(seed)
    for win in generate_wins(count, seed):
        declared = mj.Hand(win.text).melds
        wall = [tile for tile in range(34) for _ in range(4)]
        for tile in win.tiles + [face for meld in declared for face in meld.faces]:
            wall.remove(tile)
        rng.shuffle(wall)
        changed = min(rng.randrange(3), len(win.tiles) - 1)
        tiles = rng.sample(win.tiles, len(win.tiles) - 1 - changed) + wall[: changed + size - 13]
        situation = {"seat": "ESWN"[win.seat], "prevailing": "ESWN"[win.prevailing]}
        situation["visible"] = text_of(wall[5 : 5 + rng.choice((0, 30, 60))])
        yield win._replace(tiles=tiles).text, win.self_draw, situation


def assert_agrees(distance, tiles, expected, note):
    if expected is None:
        assert pd.isna(distance) or distance >= MOST_LACKING, note
    else:
        assert (distance, tiles) == (expected[0], write_tiles(expected[1])), note


@pytest.mark.parametrize("options", [{}, {"min_points": 12}])
def test_the_distance_to_eight_points(options):
    rules = mj.load_rules("mcr", **options)
    for hand, _, situation in near_wins(600 if FULL else 25, seed=1, size=14):
        slow = SlowMcr(hand, rules, False, situation, MOST_LACKING, any_kongs=True)
        ready = slow.ready_hands("legal_win")
        for row in mj.discards(hand, rules, **situation).itertuples():
            expected = slow.route(ready, NAMES.index(row.discard))
            assert_agrees(row.legal_distance, row.legal_tiles, expected, (hand, situation, row.discard))


def test_the_distance_to_each_pattern():
    for hand, self_draw, situation in near_wins(150 if FULL else 5, seed=2):
        slow = SlowMcr(hand, RULES, self_draw, situation, MOST_LACKING, any_kongs=True)
        for row in mj.routes(hand, RULES, self_draw=self_draw, **situation).itertuples():
            expected = slow.route(slow.ready_hands_with(row.pattern))
            assert_agrees(row.distance, row.tiles, expected, (hand, self_draw, situation, row.pattern))


@pytest.mark.parametrize("hand", ["234m345p4788s[678m]", "147m25p136s11z[555z]", "12399m46p78s1555z"])
def test_the_odds_of_two_draws(hand):
    """One step from ready, the first draw must make it ready, and the second win eight points."""
    concealed, bracket, declared = hand.partition("[")
    tiles, seen = list(mj.Hand(concealed).faces), [*mj.Hand(hand).faces]
    seen += [face for meld in mj.Hand(hand).melds for face in meld.faces]
    unseen, ways = 136 - len(seen), 0

    def winning_copies(ready, drawn):
        text = text_of(ready) + bracket + declared
        waits = map(NAMES.index, mj.ukeire(text, RULES).tile) if mj.shanten(text, RULES) == 0 else ()
        legal = [
            tile for tile in waits if mj.score(text, RULES, winning_tile=NAMES[tile], self_draw=True).legal
        ]
        return sum(4 - [*seen, drawn].count(tile) for tile in legal)

    for drawn in range(34):
        hands = ([*tiles[:place], *tiles[place + 1 :], drawn] for place in range(len(tiles)))
        ways += (4 - seen.count(drawn)) * max(winning_copies(ready, drawn) for ready in hands)
    assert ways > 0
    assert mj.odds(hand, RULES, draws=2).win.item() == pytest.approx(ways / unseen / (unseen - 1))
