"""What every benchmark shares: a timer, and the row it reports."""

import statistics
import time
from collections.abc import Callable, Iterable, Sized
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Row:
    """One figure. `peer` names what `peer_figure` measures, in the same unit and the same run."""

    work: str
    figure: float
    unit: str
    peer: str = ""
    peer_figure: float | None = None
    target: str = ""


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time of `work`, after one run that compiles and warms it."""
    work()
    return median_seconds(lambda _: work(), range(repeats))


def median_seconds(work: Callable[[Item], object], items: Iterable[Item]) -> float:
    """The median time of `work` on each item. The caller warms it first."""
    times = []
    for item in items:
        start = time.perf_counter()
        work(item)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def rows_a_second(table: Callable[[], Sized]) -> float:
    """For work that is timed once, since a second call would be quicker. The caller warms it first."""
    start = time.perf_counter()
    return len(table()) / (time.perf_counter() - start)
