"""Whole processes: the first answer on an empty cache and on a warm one, and a million deals."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from benchmarks.measure import Row

DISCARDS = "mj.discards('445679m455799s33z')"
WITH_RULES = "mj.discards('445679m455799s33z', 'hong_kong')"
SIMULATION = "mj.simulate(deals=100, seed=1, progress=False).summary()"
ADVICE = "mj.advise('123456m23p67888s1z', 'riichi', turn=5)"
PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
MANY = f"r = mj.simulate(deals={{}}, seed=1, progress=False); {PEAK}; r.summary(); {PEAK}; r.wins; r.patterns"
STAGES = ("played", "with `deals`, `seats` and `summary()`", "with every table")
PEAK_UNIT = 1e-6 if sys.platform == "darwin" else 1024e-6


def process(code: str, cache: str) -> tuple[float, list[float]]:
    """Seconds from starting Python to its end, and its peak memory in MB at each `PEAK` and at the end."""
    environment = os.environ | {"MJSTATS_CACHE": cache, "MJSTATS_QUIET": "1"}
    command = [sys.executable, "-c", f"import mjstats as mj; {code}; {PEAK}"]
    start = time.perf_counter()
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    return time.perf_counter() - start, [int(peak) * PEAK_UNIT for peak in done.stdout.split()]


def run() -> Iterator[Row]:
    for work, code, target in (
        ("`discards`", DISCARDS, ""),
        ("`discards` with Hong Kong rules", WITH_RULES, ""),
        ("simulation", SIMULATION, "15 s"),
        ("`advise`", ADVICE, "25 s"),
    ):
        with tempfile.TemporaryDirectory() as cache:
            yield Row(f"empty cache to first {work}", process(code, cache)[0], "s", target=target)
            later = statistics.median(process(code, cache)[0] for _ in range(5))
            yield Row(f"later process to first {work}", later, "s")
            if code == SIMULATION:
                yield from _many_deals(cache)


def _many_deals(cache: str) -> Iterator[Row]:
    (few_seconds, few_memory), (seconds, memory) = (
        process(MANY.format(n), cache) for n in (100_000, 1_000_000)
    )
    work, tenth = "a million `balanced` deals", "a tenth of the deals"
    yield Row(f"{work} and every table, all cores", seconds, "s", tenth, few_seconds, "about 60 s; ratio 11")
    for stage, peak, few_peak in zip(STAGES, memory, few_memory, strict=True):
        yield Row(f"peak memory, {stage}", peak, "MB", tenth, few_peak, "1,000 MB; ratio 11")
