"""Worker processes of our own, for long work that threads can't share because it is in Python."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mjstats.base.threads import thread_count

IDLE_SECONDS = 30
"""A process without work ends after this long, so none outlives a caller that was killed."""


@contextmanager
def executor_for(executor: Any, workers: int | None, processes_worth: int) -> Iterator[Any]:
    """The user's executor; else a pool of processes, if the work repays starting two or more; else None.

    Unlike the standard library's, loky's processes don't run the user's script again when they start.
    """
    count = min(thread_count(workers), processes_worth)
    may_start = not multiprocessing.current_process().daemon and not getattr(sys, "frozen", False)
    if executor is not None or count < 2 or not may_start:
        yield executor
        return
    from loky import ProcessPoolExecutor

    ctrl_c_is_ours = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    with ProcessPoolExecutor(count, timeout=IDLE_SECONDS, **ctrl_c_is_ours) as pool:
        yield pool
