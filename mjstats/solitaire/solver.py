"""`solve`: a way to clear a board, or proof that there is none."""

from threading import Event

from mjstats.base.errors import MahjongError, quote, whole_number
from mjstats.base.native import Record, new_record
from mjstats.base.watching import watching
from mjstats.solitaire.board import Board
from mjstats.solitaire.search import IMPOSSIBLE, OPEN, SEARCH, advance_search, begin_search
from mjstats.solitaire.stack import build_stack

BUDGET = 1_000_000
STEPS_AT_A_TIME = 2000
"""A kernel can't be interrupted, so a long search comes back to Python this often."""


class Undecided(RuntimeError):
    """The search used up its budget. The board may or may not have a solution."""

    __module__ = "mjstats.solitaire"


def solve(board: Board, *, budget: int = BUDGET, progress: bool = True) -> list[tuple[int, int]] | None:
    """The moves `(i, j)` that clear a board, or None when it is proved that none do. It sees every tile.

    `budget` counts steps of the search, each one pass over the board. Past it, `Undecided` is raised.

    >>> from mjstats.solitaire import deal
    >>> len(solve(deal(seed=1)))
    72
    >>> solve(deal(seed=1), budget=10)
    Traceback (most recent call last):
    mjstats.solitaire.Undecided: No solution and no proof after 10 steps. Try a larger budget.
    """
    if not isinstance(board, Board):
        raise MahjongError(f"solve needs a Board, not {quote(board)}. mj.solitaire.deal makes one.")
    budget = read_budget(budget)
    search, stack = new_record(SEARCH), build_stack(board.places)
    begin_search(search, stack, board.match_groups())
    verdict = finish_search(search, stack, min(budget, STEPS_AT_A_TIME))
    with watching("steps", lambda: (int(search.steps), budget), shown=progress and verdict == OPEN):
        verdict = finish_search(search, stack, budget)
    if verdict == OPEN:
        raise Undecided(f"No solution and no proof after {budget:,} steps. Try a larger budget.")
    if verdict == IMPOSSIBLE:
        return None
    order = [board.labels[tile] for tile in search.order[: len(board)].tolist()]
    return [(min(pair), max(pair)) for pair in zip(order[::2], order[1::2], strict=True)]


def read_budget(budget: object) -> int:
    return whole_number("budget", budget, 1)


def finish_search(search: Record, stack: Record, budget: int, stop: Event | None = None) -> int:
    """The verdict of a search that has begun. It stays open when the budget runs out or `stop` is set."""
    while search.verdict == OPEN and search.steps < budget and not (stop and stop.is_set()):
        advance_search(search, stack, min(int(search.steps) + STEPS_AT_A_TIME, budget))
    return int(search.verdict)
