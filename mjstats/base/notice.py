"""The line that says why a first use takes long."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

SECONDS_BEFORE_NOTICE = 2.0
NOTICE = "mjstats is compiling this for your machine. That happens once; later runs start at once."


class _Notice:
    """It is said when compiling has gone on for a while: once in a process, or in a notebook once a cell."""

    def __init__(self) -> None:
        self._depth = 0
        self._timer: threading.Timer | None = None
        self._said_in: set[int | None] = set()
        self._is_quiet = bool(os.environ.get("MJSTATS_QUIET"))

    @contextmanager
    def while_compiling(self) -> Iterator[None]:
        """A block that compiles, or that waits for another process to."""
        self._depth += 1
        if not self._is_quiet and self._timer is None and _cell_number() not in self._said_in:
            self._timer = threading.Timer(SECONDS_BEFORE_NOTICE, self._say)
            self._timer.daemon = True
            self._timer.start()
        try:
            yield
        finally:
            self._depth -= 1

    def _say(self) -> None:
        if self._depth:
            self._said_in.add(_cell_number())
            print(NOTICE, file=sys.stderr, flush=True)
        self._timer = None


def _cell_number() -> int | None:
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)
    return getattr(get_ipython(), "execution_count", None)


while_compiling = _Notice().while_compiling
