"""`odds` for all discards of a hand. It is timed beside mahjong-cpp if that one's server is running."""

import resource
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import mjstats as mj
from benchmarks import mahjong_cpp
from benchmarks.measure import Row, median_seconds
from mjstats.tiles.faces import FACE_BY_NAME

TARGETS = {False: ("0.25 ms", "level", "twice the peer"), True: ("", "", "3 times the peer")}
HANDS, PASSES = 21, 25
RIICHI: dict[str, Any] = {"aim": "points", "dora_indicators": "2p"}
INDICATOR_KIND = FACE_BY_NAME[RIICHI["dora_indicators"]]
FARTHEST = "147m258p369s12345z"


Timer = Callable[[mj.Hand], float]


def timer(rules: str | None = None, **keywords: Any) -> Timer:
    ask = partial(mj.odds, rules=rules, progress=False, **keywords)
    return lambda hand: median_seconds(ask, [hand])


def milliseconds(hands: list[mj.Hand], *timers: Timer, passes: int = 1) -> list[float]:
    """For each timer, the median over the hands of each hand's quickest pass. The timers take turns."""
    for time in timers:
        time(hands[0])
    times = [[[time(hand) for hand in hands] for time in timers] for _ in range(passes)]
    return (np.median(np.min(times, axis=0), axis=1) * 1e3).tolist()


def beside_the_peer(hands: list[mj.Hand], away: int, changes: bool) -> Row:
    work = f"riichi points, {away} from ready, nearest discards" + ", with a hand change" * changes
    ours = timer("riichi", nearest_only=True, hand_changes=changes, **RIICHI)
    passes, target = 1 if changes else PASSES, TARGETS[changes][away - 1]
    if not mahjong_cpp.has_port():
        (figure,) = milliseconds(hands, ours, passes=passes)
        return Row(work, figure, "ms", f"mahjong-cpp needs {mahjong_cpp.PORT_VARIABLE}", target=target)
    theirs = partial(mahjong_cpp.search_seconds, dora_indicator=INDICATOR_KIND, hand_changes=changes)
    figure, peer = milliseconds(hands, ours, theirs, passes=passes)
    return Row(work, figure, "ms", "mahjong-cpp", peer, target)


def run() -> Iterator[Row]:
    counts = mj.batch.deal(20_000, 14, seed=1)
    has_room = (counts[:, 4:27:9] < 4).all(axis=1) & (counts[:, INDICATOR_KIND] < 4)  # for red fives and 2p
    counts = counts[has_room]
    shanten = mj.batch.shanten(counts)
    for away in (1, 2, 3):
        hands = [mj.Hand.from_counts(row) for row in counts[shanten == away][:HANDS]]
        if away == 3:
            timers = timer(nearest_only=True), timer(), timer("riichi", **RIICHI)
            nearest, every, with_points = milliseconds(hands, *timers)
            yield Row("odds, 3 from ready, nearest discards", nearest, "ms", target="under 3 ms")
            yield Row("odds, 3 from ready, backward discards too", every, "ms")
            yield Row("the same with riichi points", with_points, "ms")
        for changes in (False, True):
            yield beside_the_peer(hands, away, changes)
    for rules in ("riichi", "hong_kong"):
        hand = FARTHEST + "3f" * (rules == "hong_kong")
        mj.odds("123456789m1125z" + hand[len(FARTHEST) :], rules, hand_changes=True)
        slowest = median_seconds(
            lambda given: mj.odds(*given, hand_changes=True, progress=False), [(hand, rules)]
        )
        yield Row(f"odds, {rules}, 6 from ready, with a hand change", slowest, "s", target="under 10 s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    yield Row("peak memory of this process so far", peak, "GB", target="under 2 GB")
