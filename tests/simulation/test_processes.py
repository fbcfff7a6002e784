"""The caller and its helper processes share tasks."""

import multiprocessing
import os
import threading
from concurrent.futures import BrokenExecutor

import pytest

from mjstats.simulation.processes import executor_for

PATIENCE = 120


def keep_the_caller_busy(crew):
    """Returns the event that frees it. The first task is the caller's, for a helper has yet to start."""
    begun, freed = threading.Event(), threading.Event()
    crew.submit(lambda: begun.set() or freed.wait(PATIENCE))
    assert begun.wait(PATIENCE)
    return freed


def test_a_helper_takes_what_the_busy_caller_leaves_and_its_death_is_told():
    with executor_for(None, 2, 2, "json") as crew:
        freed = keep_the_caller_busy(crew)
        try:
            assert crew.submit(os.getpid).result(PATIENCE) != os.getpid()
            assert isinstance(crew.submit(os._exit, 1).exception(PATIENCE), BrokenExecutor)
        finally:
            freed.set()
    assert not multiprocessing.active_children()


def test_the_caller_does_all_if_no_helper_starts():
    with executor_for(None, 2, 2, "no_such_module") as crew:
        freed = keep_the_caller_busy(crew)
        try:
            assert crew.submit(os.getpid).result(PATIENCE) == os.getpid()
        finally:
            freed.set()


@pytest.mark.parametrize(("workers", "processes_worth"), [(1, 100), (8, 1)])
def test_one_worker_or_little_work_starts_nothing(workers, processes_worth):
    with executor_for(None, workers, processes_worth, "json") as crew:
        assert crew is None
