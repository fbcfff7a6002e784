"""Compiling on two cores. Numba compiles one thing at a time, so a helper process takes the other half.

The two meet only in the cache: each kernel is compiled by whichever process needs it first, and the other
waits for it. If the helper fails, this process compiles everything itself.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, cast

from mjstats.base.threads import thread_count

HELPER = """
import os, pickle, sys, threading
sys.path[:], tasks = pickle.load(sys.stdin.buffer)
threading.Thread(target=lambda: (os.read(0, 1), os._exit(0)), daemon=True).start()
for task in tasks:
    pickle.loads(task)()
"""
"""Its input stays open, so that it ends with this process, however that ends."""
ALONE = "MJSTATS_ONE_COMPILER"
"""The environment variable that forbids a helper."""


class _Offer(threading.local):
    tasks: tuple[Callable[[], object], ...] = ()
    helper: subprocess.Popen[bytes] | None = None


_offer = _Offer()


@contextmanager
def second_core(*tasks: Callable[[], object]) -> Iterator[None]:
    """If the block has to compile, a helper calls these meanwhile. They compile what the block needs last."""
    if _offer.tasks or _offer.helper:
        yield
        return
    _offer.tasks = tasks
    try:
        yield
    finally:
        helper, _offer.tasks, _offer.helper = _offer.helper, (), None
        if helper:
            helper.kill()
            helper.communicate()


def start_helper() -> None:
    """A kernel is missing from the cache: start on the tasks of the block around it, if there is one."""
    tasks, _offer.tasks = _offer.tasks, ()
    if not tasks or os.environ.get(ALONE) or thread_count(None) < 2 or getattr(sys, "frozen", False):
        return
    with suppress(OSError, pickle.PicklingError, AttributeError):
        work = pickle.dumps((sys.path, [pickle.dumps(task) for task in tasks]))
        _offer.helper = subprocess.Popen(
            [sys.executable, "-P", "-c", HELPER],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {ALONE: "1"},
        )
        pipe = cast(BinaryIO, _offer.helper.stdin)
        pipe.write(work)
        pipe.flush()
