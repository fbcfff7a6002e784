"""Print every benchmark beside its peer: `python -m benchmarks [TOPIC ...]`."""

import importlib
import os
import pkgutil
import platform
import subprocess
import sys
from importlib.metadata import version

import benchmarks
from benchmarks.measure import Row

TOPICS = [
    module.name
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if module.name not in ("__main__", "mahjong_cpp", "measure")
]
PACKAGES = ("numba", "numpy", "pandas", "xiangting", "riichienv", "mahjong", "PyMahjongGB")


def figure(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def line(row: Row) -> str:
    peer = row.peer
    if row.peer_figure is not None:
        ratio = max(row.figure, row.peer_figure) / min(row.figure, row.peer_figure)
        side = "higher" if row.figure > row.peer_figure else "lower"
        peer = f"{row.peer}: {figure(row.peer_figure, row.unit)} (the first is {ratio:.3g} times {side})"
    return f"| {row.work} | {figure(row.figure, row.unit)} | {peer} | {row.target} |"


def main(topics: list[str]) -> None:
    if unknown := set(topics) - set(TOPICS):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(TOPICS)}.")
    if len(topics) == 1:
        print(f"\n### {topics[0]}\n\n| work | mjstats | beside | target |\n|---|---|---|---|")
        for row in importlib.import_module(f"benchmarks.{topics[0]}").run():
            print(line(row), flush=True)
        return
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES), flush=True)
    for topic in topics or TOPICS:  # a process each, so that one's memory and caches don't touch the next
        subprocess.run([sys.executable, "-m", "benchmarks", topic], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
