"""The progress bar of a long run. It is plain text everywhere, and leaves nothing behind."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from tqdm import tqdm

from mjstats.base.errors import MahjongError, quote
from mjstats.base.threads import SECONDS_BEFORE_BAR

COLUMNS_IN_A_NOTEBOOK = 72  # fits a cell in a window 800 pixels wide


Report: TypeAlias = Callable[[int, int], object]
Progress: TypeAlias = bool | Report
"""Whether to show a bar, or a function of (done, total), which may raise KeyboardInterrupt to stop."""


def check_progress(progress: object) -> None:
    if not (isinstance(progress, bool) or callable(progress)):
        raise MahjongError(
            f"progress must be True, False or a function of (done, total), not {quote(progress)}."
        )


@contextmanager
def reporting(progress: Progress, total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """A function that takes how many units are done, and passes that on as the user asked."""
    check_progress(progress)
    if callable(progress):
        yield lambda done: progress(done, total)
    elif progress:
        with progress_bar(total, unit) as bar:
            yield lambda done: done == total or bar.update(done - bar.n)  # a full bar is not worth drawing
    else:
        yield lambda done: None


def progress_bar(total: int, unit: str, shown: bool = True) -> "tqdm[Any]":
    """A bar for a `with` block, which appears only if the run is slow. `unit` is plural, such as "deals".

    tqdm's own notebook bar is a widget. A saved notebook keeps the reference to it, and shows
    "model not found" in its place when it is opened again.
    """
    place: dict[str, Any] = {}
    if _in_notebook():
        place = {"file": _NotebookLine(), "ncols": COLUMNS_IN_A_NOTEBOOK, "ascii": False, "position": 0}
    return tqdm(
        total=total, unit=f" {unit}", disable=not shown, delay=SECONDS_BEFORE_BAR, leave=False, **place
    )


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine(io.TextIOBase):
    """One output of the running cell, which each write replaces. tqdm writes blanks when it closes."""

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        line = {"text/plain": text.strip()}
        if self._output is not None:
            self._output.update(line, raw=True)
        elif text.strip():
            self._output = display(line, raw=True, display_id=True)
        return len(text)
