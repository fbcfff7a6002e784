"""Threads take turns at parsing logs, so that one parses while another's kernel plays.

Two that parse at once hand the interpreter's lock back and forth at every file, which costs more than the
second thread gains. The turn guards no data: it is only for speed.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from mjstats.logs.sources import FoundGame
from mjstats.results.sheet import SHEET_DEALS
from mjstats.simulation.workers import give_up_if_stopped

LONGEST_WAIT_SECONDS = 0.25
"""Whoever keeps the turn for longer may be waiting for a slow disk, and others need not wait too."""

_turn = threading.Lock()


def parsed_in_turns(games: Iterator[FoundGame]) -> Iterator[FoundGame]:
    """The same games, each batch of them parsed in one turn."""
    while batch := _next_batch(games):
        yield from batch


def _next_batch(games: Iterator[FoundGame]) -> list[FoundGame]:
    """Enough for one call of the kernel. It ends at a fault, after which the caller may want no more."""
    batch, deals = [], 0
    with _own_turn():
        for found in games:
            give_up_if_stopped()
            batch.append(found)
            deals += len(found.game.deals)
            if deals >= SHEET_DEALS or found.game.faults:
                break
    return batch


@contextmanager
def _own_turn() -> Iterator[None]:
    has_it = _turn.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if has_it:
            _turn.release()
