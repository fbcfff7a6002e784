"""Judging one player's side of a match, their luck, and their whole report."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import mjstats as mj
from benchmarks.measure import Row, median_seconds, rows_a_second
from mjstats.styles import style_names

MATCHES = 3


def run() -> Iterator[Row]:
    for style in style_names():
        yield from _rows(style)
    few, many = (mj.simulate("riichi", deals, seed=deals, progress=False) for deals in (10, 100))
    tenth, whole = (
        rows_a_second(partial(games.decisions, 0, judged=True, effort=0, workers=1, progress=False))
        for games in (few, many)
    )
    yield Row("ten times the judged decisions", 10 * tenth / whole, "times the time", target="11 or less")


def _rows(preset: str) -> Iterator[Row]:
    """Verdicts are kept with their results, so each match is timed only once."""
    warm, *matches = (
        mj.simulate(preset, matches=1, seed=seed, progress=False) for seed in range(MATCHES + 1)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "review.html")
        warm.filter([0]).report(0, path, progress=False)
        judging = median_seconds(lambda match: match.decisions(0, judged=True, progress=False), matches)
        decisions = sorted(len(match.decisions(0)) for match in matches)[MATCHES // 2]
        yield Row(
            f"one side of a {preset} match judged, {decisions} decisions", judging, "s", target="under 5 s"
        )
        yield Row(
            "then the report, with luck",
            median_seconds(lambda match: match.report(0, path, progress=False), matches),
            "s",
        )
