"""The calls for a table of hands, beside a loop over the call about one. `scoring` has `batch.score`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import mjstats as mj
from benchmarks.advice import sampled_positions
from benchmarks.measure import Row, seconds

HANDS, LOOPED, POSITIONS = 10_000, 1000, 40


def each(work: Callable[[Sequence[Any]], object], rows: Sequence[Any]) -> float:
    work(rows[:2])
    return seconds(lambda: work(rows), 1) / len(rows)


def run() -> Iterator[Row]:
    counts = mj.batch.deal(HANDS, 14, seed=1)
    hands = [str(mj.Hand.from_counts(row)) for row in counts]
    for rules in ("riichi", "hong_kong"):
        ours = each(partial(mj.batch.best_discard, rules=rules, progress=False), hands)
        loop = each(lambda some, rules=rules: [mj.discards(hand, rules) for hand in some], hands[:LOOPED])  # type: ignore[misc]
        yield Row(f"`batch.best_discard`, a {rules} hand", 1e6 * ours, "µs", "`discards`", 1e6 * loop)
    positions = sampled_positions("riichi", POSITIONS)
    loop = each(lambda some: [mj.advise(position) for position in some], positions)
    for workers in (1, 2):
        ours = each(partial(mj.batch.advise, workers=workers, progress=False), positions)
        yield Row(
            f"`batch.advise`, a riichi position, workers={workers}", 1e3 * ours, "ms", "`advise`", 1e3 * loop
        )
