"""Whole processes: the first answer on an empty cache and on a warm one."""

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


def process(code: str, cache: str) -> float:
    """Seconds from starting Python to its end."""
    environment = os.environ | {"MJSTATS_CACHE": cache, "MJSTATS_QUIET": "1"}
    command = [sys.executable, "-c", f"import mjstats as mj; {code}"]
    start = time.perf_counter()
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def run() -> Iterator[Row]:
    for work, code, target in (
        ("`discards`", DISCARDS, ""),
        ("`discards` with Hong Kong rules", WITH_RULES, ""),
        ("simulation", SIMULATION, "15 s"),
        ("`advise`", ADVICE, "25 s"),
    ):
        with tempfile.TemporaryDirectory() as cache:
            yield Row(f"empty cache to first {work}", process(code, cache), "s", target=target)
            later = statistics.median(process(code, cache) for _ in range(5))
            yield Row(f"later process to first {work}", later, "s")
