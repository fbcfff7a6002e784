"""`odds` for all discards of a hand. mahjong-cpp's recorded figures are scaled by xiangting's speed here."""

import resource
import statistics
from collections.abc import Iterator
from functools import partial
from typing import Any

import xiangting

import mjstats as mj
from benchmarks.measure import Row, median_seconds
from benchmarks.shapes import each

RECORDED_XIANGTING_NS = 850
RECORDED_MS = {False: (0.05, 0.24, 2.6), True: (2.5, 20, 510)}
"""mahjong-cpp at 1, 2 and 3 from ready, without and with hand changes, where xiangting takes that long.

The first three are of version 0.9.8 on the hands used here, timed from C++ in the same way as ours. The
others are medians of other hands on another machine, scaled.
"""
TARGETS = {False: ("0.25 ms", "level", "twice the peer"), True: ("", "", "3 times the peer")}

PEER = "mahjong-cpp, scaled"
HANDS, PASSES = 21, 25
FARTHEST = "147m258p369s12345z"


def milliseconds(hands: list[mj.Hand], rules: str | None = None, passes: int = 1, **keywords: Any) -> float:
    """The median over the hands of each one's quickest pass."""
    ask = partial(mj.odds, rules=rules, progress=False, **keywords)
    ask(hands[0])
    times = [[median_seconds(ask, [hand]) for hand in hands] for _ in range(passes)]
    return statistics.median(map(min, zip(*times, strict=True))) * 1e3


def slowness(counts: list[list[int]]) -> float:
    """How long xiangting takes just now, at its quickest, over the recorded figure."""
    shanten = partial(each, xiangting.calculate_replacement_number, counts, xiangting.PlayerCount.FOUR)
    return min(shanten() for _ in range(PASSES)) / RECORDED_XIANGTING_NS


def run() -> Iterator[Row]:
    counts = mj.batch.deal(20_000, 14, seed=1)
    yardstick = counts[:2000].tolist()
    counts = counts[(counts[:, 4:27:9] < 4).all(axis=1) & (counts[:, 10] < 4)]  # room for red fives and 2p
    shanten = mj.batch.shanten(counts)
    riichi: dict[str, Any] = {"aim": "points", "dora_indicators": "2p"}
    for away in (1, 2, 3):
        hands = [mj.Hand.from_counts(row) for row in counts[shanten == away][:HANDS]]
        if away == 3:
            yield Row(
                "odds, 3 from ready, nearest discards",
                milliseconds(hands, nearest_only=True),
                "ms",
                target="under 3 ms",
            )
            yield Row("odds, 3 from ready, backward discards too", milliseconds(hands), "ms")
            yield Row("the same with riichi points", milliseconds(hands, "riichi", **riichi), "ms")
        for changes in (False, True):
            work = f"riichi points, {away} from ready, nearest discards" + ", with a hand change" * changes
            asked = riichi | {"hand_changes": changes, "passes": 1 if changes else PASSES}
            figure = milliseconds(hands, "riichi", nearest_only=True, **asked)
            peer = RECORDED_MS[changes][away - 1] * slowness(yardstick)
            yield Row(work, figure, "ms", PEER, peer, TARGETS[changes][away - 1])
    for rules in ("riichi", "hong_kong"):
        hand = FARTHEST + "3f" * (rules == "hong_kong")
        mj.odds("123456789m1125z" + hand[len(FARTHEST) :], rules, hand_changes=True)
        slowest = median_seconds(
            lambda given: mj.odds(*given, hand_changes=True, progress=False), [(hand, rules)]
        )
        yield Row(f"odds, {rules}, 6 from ready, with a hand change", slowest, "s", target="under 10 s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    yield Row("peak memory of this process so far", peak, "GB", target="under 2 GB")
