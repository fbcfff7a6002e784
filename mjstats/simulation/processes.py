"""Worker processes of our own, for long work that threads can't share because it is in Python."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from mjstats.base.threads import thread_count

IDLE_SECONDS = 30
"""A process without work ends after this long, so none outlives a caller that was killed."""
TASKS_AT_A_HELPER = 3
"""So that it has the next one at hand, however busy the caller is."""
MOST_WORKERS_WITH_THE_CALLER = 4
"""With more, the caller has enough to do with handing out the tasks and joining their results."""


@contextmanager
def executor_for(executor: Any, workers: int | None, processes_worth: int, module: str) -> Iterator[Any]:
    """The user's executor; else a `Crew`, if the work is worth two processes or more; else None.

    `module` is what the tasks need imported. Unlike the standard library's, loky's processes don't run the
    user's script again when they start.
    """
    count = min(thread_count(workers), processes_worth)
    may_start = not multiprocessing.current_process().daemon and not getattr(sys, "frozen", False)
    if executor is not None or count < 2 or not may_start:
        yield executor
        return
    from loky import ProcessPoolExecutor

    caller_works = count <= MOST_WORKERS_WITH_THE_CALLER
    helpers = count - caller_works
    ctrl_c_is_ours = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    with ProcessPoolExecutor(helpers, timeout=IDLE_SECONDS, **ctrl_c_is_ours) as pool:
        with Crew([None] * caller_works + [pool] * helpers * TASKS_AT_A_HELPER, module) as crew:
            yield crew


class Crew(ThreadPoolExecutor):
    """A thread for each of `places`: it runs its tasks in that pool, or for None in this process.

    A pool's thread takes no task until a process has started there, so no task waits for that.
    """

    def __init__(self, places: list[Executor | None], module: str) -> None:
        super().__init__(len(places), "mjstats", self._take_a_place)
        self._places, self._module, self._own = iter(places), module, threading.local()

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        return super().submit(self._run, work, *arguments, **keywords)

    def _take_a_place(self) -> None:
        """If no process can be started, the thread does the work itself."""
        pool, self._own.pool = next(self._places), None
        if pool is not None:
            with suppress(OSError, RuntimeError, ImportError):
                pool.submit(_load, self._module).result()
                self._own.pool = pool

    def _run(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        if self._own.pool is None:
            return work(*arguments, **keywords)
        return self._own.pool.submit(work, *arguments, **keywords).result()


def _load(module: str) -> None:
    import_module(module)
