"""Running a job in pieces, on threads or on the user's executor, with progress and Ctrl-C."""

import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, Protocol, TypeVar

import cloudpickle

from mjstats.base.errors import MahjongError, quote
from mjstats.base.progress import Progress, check_progress, reporting
from mjstats.base.threads import SECONDS_BETWEEN_LOOKS, thread_count
from mjstats.players.python_player import StrategyError
from mjstats.simulation.outside.program import closing_programs

Piece = TypeVar("Piece", covariant=True)

PIECES_AHEAD_PER_THREAD = 3
PIECES_AHEAD_ON_EXECUTOR = 256
TASKS_AHEAD_ON_EXECUTOR = 64
"""Fewer, since a task may hold megabytes."""

_this_thread = threading.local()


class Job(Protocol[Piece]):
    """Numbered units of work. What a unit gives depends on its number alone.

    A job that holds much data may have a method `for_piece(start, stop)`. It returns a smaller job that can
    run that span, under the same numbers, and an executor is sent only that.
    """

    @property
    def unit(self) -> str: ...

    @property
    def piece_size(self) -> int: ...

    @property
    def in_python(self) -> bool: ...

    def run(self, start: int, stop: int) -> Piece: ...


class Task(Protocol[Piece]):
    """A piece of work that holds all that it needs. Their number need not be known beforehand."""

    @property
    def done(self) -> int:
        """How many units are done once this task and those before it are."""

    def run(self) -> Piece: ...


class Steering(NamedTuple):
    """Lets a job learn from its first pieces: after each of these numbers of units, it is made anew."""

    looks: Sequence[int]  # multiples of the piece size
    next_job: Callable[[list[Any]], Job[Any]]  # from the pieces so far


def run_job(
    job: Job[Piece],
    total: int,
    workers: int | None,
    executor: Any,
    progress: Progress,
    salvage: Callable[[list[Piece]], object] | None = None,
    steering: Steering | None = None,
    stacklevel: int = 3,
) -> list[Piece]:
    """The pieces in order. After Ctrl-C or a worker's death, the first ones that are done, with a warning.

    When a player fails, `salvage` makes the error's `results` of the pieces that are done.
    """
    threads = thread_count(workers)
    pool = _as_executor(executor)
    check_progress(progress)
    size, pieces, is_local = job.piece_size, list[Piece](), pool is None

    def run_stage(stage: Job[Piece], first: int, last: int) -> Iterator[Piece]:
        spans = ((start, min(start + size, last)) for start in range(first, last, size))
        if pool is None:
            return (stage.run(*span) for span in spans)
        if is_local:
            return _submitted(pool, stage.run, spans, PIECES_AHEAD_PER_THREAD * threads)
        return _submitted(pool, _run_packed, _packed_tasks(stage, spans), PIECES_AHEAD_ON_EXECUTOR)

    def run_stages() -> Generator[Piece, None, None]:
        for first, last in pairwise([0, *(steering.looks if steering else ()), total]):
            yield from run_stage(steering.next_job(pieces) if steering and first else job, first, last)

    with closing_programs(), ExitStack() as stack:
        if is_local:
            job.run(0, 0)  # compiles, where Ctrl-C can reach it
            if threads > 1 and not job.in_python and total > size:
                pool = stack.enter_context(_own_threads(threads))
        results = run_stages()
        stack.enter_context(closing(results))
        report = stack.enter_context(reporting(progress, total, job.unit))
        try:
            for piece in results:
                pieces.append(piece)
                report(min(len(pieces) * size, total))
        except StrategyError as error:
            _keep_finished(error, pieces, salvage)
            raise
        except _reasons_to_stop() as stop:
            if not pieces:
                raise
            message = _stopped_early(stop, min(len(pieces) * size, total), total, job.unit)
            warnings.warn(message, stacklevel=stacklevel)
    return pieces


def run_tasks(
    tasks: Iterator[Task[Piece]],
    keep: Callable[[Piece], object],
    total: int,
    unit: str,
    workers: int | None,
    executor: Any,
    progress: Progress,
    stacklevel: int = 3,
) -> bool:
    """Give `keep` each task's piece, in order. Returns False if it stopped early, as `run_job` may."""
    threads, pool, done = thread_count(workers), _as_executor(executor), None
    check_progress(progress)
    with ExitStack() as stack:
        first_two = list(islice(tasks, 2))
        waiting = ((task,) for task in chain(first_two, tasks))
        if pool is not None:
            results = _submitted(pool, _run_task_elsewhere, waiting, TASKS_AHEAD_ON_EXECUTOR)
        elif threads > 1 and len(first_two) > 1:
            pool = stack.enter_context(_own_threads(threads))
            results = _submitted(pool, _run_task, waiting, PIECES_AHEAD_PER_THREAD * threads)
        else:
            results = (_run_task(*task) for task in waiting)
        stack.enter_context(closing(results))
        report = stack.enter_context(reporting(progress, total, unit))
        try:
            for piece, units, warned in results:
                for warning in warned:
                    warnings.warn(warning, stacklevel=stacklevel)
                keep(piece)
                report(done := units)
        except _reasons_to_stop() as stop:
            if done is None:
                raise
            warnings.warn(_stopped_early(stop, done, total, unit), stacklevel=stacklevel)
            return False
        if done is not None and done < total:
            report(total)
    return True


def check_arguments(workers: object, executor: object, progress: object) -> None:
    thread_count(workers)
    _as_executor(executor)
    check_progress(progress)


def _run_task(task: Task[Piece]) -> tuple[Piece, int, list[Any]]:
    return task.run(), task.done, []


def _run_task_elsewhere(task: Task[Piece]) -> tuple[Piece, int, list[Any]]:
    """Another process sends its warnings back. A thread can't catch them without disturbing the others."""
    if threading.current_thread() is not threading.main_thread():
        return _run_task(task)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnicodeWarning)
        return task.run(), task.done, [warning.message for warning in caught]


def _stopped_early(stop: BaseException, done: int, total: int, unit: str) -> str:
    cause = "" if isinstance(stop, KeyboardInterrupt) else " A worker died, perhaps for lack of memory."
    return f"Stopped early: the result holds {done:,} of {total:,} {unit}.{cause}"


@contextmanager
def _own_threads(threads: int) -> Iterator[Executor]:
    ended = threading.Event()
    with ThreadPoolExecutor(threads, "mjstats", setattr, (_this_thread, "run_ended", ended)) as pool:
        try:
            yield pool
        finally:
            ended.set()


def give_up_if_stopped() -> None:
    """A long piece calls this now and then, so that Ctrl-C need not wait for its thread to finish."""
    if hasattr(_this_thread, "run_ended") and _this_thread.run_ended.is_set():
        raise CancelledError


def _keep_finished(
    error: StrategyError, pieces: list[Any], salvage: Callable[[list[Any]], object] | None
) -> None:
    finished = [*pieces, error.piece] if error.piece else pieces
    if finished and salvage is not None:
        error.results, error.piece = salvage(finished), None
        error.args = (f"{error.args[0]} What was finished by then is in this error's .results.",)


def _reasons_to_stop() -> tuple[type[BaseException], ...]:
    """Ctrl-C, and what is raised when a worker has died: by a process pool, and by Dask if it is in use."""
    dask = sys.modules.get("distributed")
    return (KeyboardInterrupt, BrokenExecutor, *([dask.KilledWorker] if dask else []))


def _as_executor(executor: Any) -> Executor | None:
    if hasattr(executor, "get_executor"):
        return executor.get_executor(pure=False)
    if executor is None or isinstance(executor, Executor):
        return executor
    raise MahjongError(
        f"executor must be a concurrent.futures.Executor or a Dask Client, not {quote(executor)}."
    )


def _packed_tasks(job: Job[Piece], spans: Iterator[tuple[int, int]]) -> Iterator[tuple[bytes, int, int]]:
    if hasattr(job, "for_piece"):
        return ((_packed(job.for_piece(*span)), *span) for span in spans)
    whole = _packed(job)
    return ((whole, *span) for span in spans)


def _packed(job: Job[Piece]) -> bytes:
    """Plain pickle can't send a class that was defined in a notebook."""
    try:
        return cloudpickle.dumps(job)
    except (TypeError, cloudpickle.pickle.PicklingError) as error:
        raise MahjongError(f"The players can't be sent to the executor: {error}.") from error


def _run_packed(job: bytes, start: int, stop: int) -> Any:
    with closing_programs():
        return cloudpickle.loads(job).run(start, stop)


def _submitted(pool: Executor, work: Callable[..., Any], tasks: Iterator[tuple[Any, ...]], ahead: int) -> Any:
    """The results in order, with only a few pieces waiting, so that stopping is prompt."""
    waiting: deque[Future[Any]] = deque()
    try:
        while True:
            waiting += (_submit(pool, work, *task) for task in islice(tasks, ahead - len(waiting)))
            if not waiting:
                return
            while not wait([waiting[0]], SECONDS_BETWEEN_LOOKS).done and not waiting[0].cancelled():
                pass  # on Windows, Ctrl-C can't end an endless wait
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _submit(pool: Executor, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
    """A broken pool's refusal waits its turn, behind the pieces that were finished before it broke."""
    try:
        return pool.submit(work, *arguments)
    except BrokenExecutor as error:
        refused: Future[Any] = Future()
        refused.set_exception(error)
        return refused
