"""Memory and time as a run grows. `MJSTATS_FULL=1` plays the ten million deals, which takes minutes."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, seconds
from tests.sizes import FULL

IN_A_FOLDER = 10_000_000 if FULL else 400_000
IN_MEMORY = 1_000_000
PLAYERS, MATCHES = 30_000, 10_000
PEAK_UNIT = 1e-6 if sys.platform == "darwin" else 1024e-6
PROGRAM = """
import resource, time, mjstats as mj
def stage():
    global start
    print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    start = time.perf_counter()
def play(deals, **how):
    return mj.simulate(deals=deals, players="fast", seed=1, progress=False, **how)
warm = play(10); warm.summary(); warm.seats
start = time.perf_counter()
"""


def stages(*steps: str) -> list[tuple[float, float]]:
    """In a new process, the seconds of each step and the peak memory in MB by its end."""
    code = PROGRAM + "".join(f"{step}; stage()\n" for step in steps)
    done = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)
    return [(float(time), int(peak) * PEAK_UNIT) for time, peak in map(str.split, done.stdout.splitlines())]


def run() -> Iterator[Row]:
    stages("pass")  # compiles, which would count towards a peak
    yield from _in_a_folder()
    yield from _in_memory()
    yield from _many_players()


def _in_a_folder() -> Iterator[Row]:
    runs = []
    for deals in (IN_A_FOLDER // 10, IN_A_FOLDER):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(stages(f"r = play({deals}, out={folder!r})", "r.summary()"))
            on_disk = sum(file.stat().st_size for file in Path(folder).rglob("*.parquet"))
    (few_played, few_summed), (played, summed) = runs
    work, tenth = f"{IN_A_FOLDER:,} `fast` deals with `out=`", "a tenth of the deals"
    yield Row(f"{work}, all cores", played[0], "s", tenth, few_played[0], "11 times")
    yield Row("their `summary()`", summed[0], "s", tenth, few_summed[0], "11 times")
    yield Row("peak memory of both", summed[1], "MB", tenth, few_summed[1], "1,500 MB for ten million")
    yield Row("their folder", on_disk / 1e6, "MB")


def _in_memory() -> Iterator[Row]:
    steps = "r.summary()", "r.deals, r.wins, r.patterns", "r.seats"
    few, many = (stages(f"r = play({deals})", *steps) for deals in (IN_MEMORY // 10, IN_MEMORY))
    work, tenth = f"{IN_MEMORY:,} `fast` deals in memory and every table, all cores", "a tenth of the deals"
    yield Row(work, sum(time for time, _ in many), "s", tenth, sum(time for time, _ in few), "11 times")
    names = ("played", "with `summary()`", "with `deals`, `wins` and `patterns`", "with every table")
    for name, (_, peak), (_, few_peak) in zip(names, many, few, strict=True):
        yield Row(f"peak memory, {name}", peak, "MB", tenth, few_peak, "600 MB" * (name == names[-1]))


def _many_players() -> Iterator[Row]:
    """Simulated matches, with players drawn as for a site's logs: everyone plays, and a few play often."""
    import numpy as np

    import mjstats as mj

    played = mj.simulate("riichi", matches=MATCHES, players="fast", seed=1, progress=False)
    regulars = np.random.default_rng(1).integers(0, 100, (MATCHES, 1))
    tables = np.hstack([regulars, 100 + np.arange(3 * MATCHES).reshape(-1, 3) % (PLAYERS - 100)])
    seats, names = played.tables["seats"], np.array([f"player {number}" for number in range(PLAYERS)])
    players = tables[played.deals["match"].to_numpy(np.int64)[seats["deal"]], seats["player"]]
    seats["player"], seats["name"] = players.astype(np.int32), names[players]
    assert len(played.summary()) == PLAYERS
    plain = seconds(lambda: seats.groupby(["player", "name"])[["won", "dealt_in", "delta"]].mean(), 3)
    work, peer = f"with {PLAYERS:,} players in {len(played):,} deals", "pandas' means alone"
    yield Row(f"`summary()` {work}", seconds(played.summary, 3), "s", peer, plain, "1 s")
    yield Row(f"`profile()` {work}", seconds(lambda: played.profile(progress=False), 1), "s")
