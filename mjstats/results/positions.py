"""A deal of some results on the engine again, and the positions in it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from mjstats.base.errors import LogError, MahjongError, whole_number
from mjstats.base.native import Array, Record
from mjstats.rules.options import Rules
from mjstats.rules.situation import read_seat
from mjstats.table import replay
from mjstats.table.actions import Action
from mjstats.table.position.position import Position, position_at
from mjstats.table.setup import new_table
from mjstats.table.state import LONGEST_PILE, MOST_EVENTS, OVER
from mjstats.tiles.faces import SEAT_NAMES

if TYPE_CHECKING:
    from mjstats.results.results import Results

MOST_STEPS = 4 * MOST_EVENTS


def unplayable(deal: int) -> LogError:
    return LogError(
        f"Deal {deal} can't be played again: its events don't fit its rules or its rows. "
        "Were the tables of these results changed in place?"
    )


class StoredDeal(NamedTuple):
    """All that it takes to play a deal again. It is small enough to send to a worker."""

    rules: Rules
    start: Array  # one `MATCH` record
    events: Array


Deals: TypeAlias = "Results | Mapping[int, StoredDeal]"


def stored_deal(deals: Deals, number: int) -> StoredDeal:
    if isinstance(deals, Mapping):
        return deals[number]._replace(rules=_first_copy(deals[number].rules))
    start = deals.starts.for_engine(np.array([number]))
    return StoredDeal(deals.rule_sets[deals.starts.rule_sets[number]], start, deals.event_store.array(number))


@lru_cache(maxsize=16)
def _first_copy(rules: Rules) -> Rules:
    """Each piece of work brings a copy, and the first has its records made already."""
    return rules


class Replayed:
    """One deal, at its first decision to begin with. `step` counts the decisions made.

    With `as_dealt` it stops short of that, before East's first draw, until `go_on`.
    """

    def __init__(self, results: Deals, deal: int, *, as_dealt: bool = False) -> None:
        is_sent = isinstance(results, Mapping)
        self.number = deal if is_sent else whole_number("deal", deal, 0, len(results) - 1)
        self.rules, start, self.events = stored_deal(results, self.number)
        self.deals, self.step = new_table(self.rules), 0
        self.table: Record = self.deals[0]
        self._address = self.deals.ctypes.data
        if not replay.load_deal_at(self._address, start, self.events):
            raise unplayable(self.number)
        if not as_dealt:
            self.go_on()

    @property
    def over(self) -> bool:
        return self.table["play"]["phase"] == OVER

    @property
    def position(self) -> Position:
        actor = self.table["play"]["actor"]
        if self.table["seats"][actor]["is_hidden"]:
            raise MahjongError(f"The log of deal {self.number} hides the hand of seat {SEAT_NAMES[actor]}.")
        return position_at(self._address, self.rules)

    def skip(self, decisions: int, seat: int = replay.ANY) -> int | None:
        """Go on by so many decisions, and then to a discard of `seat`, if one is given.

        Returns the move that was made there, or None at the end of the deal.
        """
        made, move = replay.play_until(self._address, decisions, seat)
        self.step += made
        if move == replay.NO_MOVE and not self.over:
            raise unplayable(self.number)
        return None if self.over else move

    def make(self, move: int) -> None:
        """Make the recorded move, and stop before anything follows from it. `go_on` then does the rest."""
        replay.make_at(self._address, move)
        self.step += 1

    def go_on(self) -> None:
        replay.advance_at(self._address)

    def discards(self, seat: int) -> Iterator[tuple[Position, int]]:
        """The position before each of a seat's discards, and the move."""
        move = self.skip(0, seat)
        while move is not None:
            yield self.position, move
            move = self.skip(1, seat)


def action_for(position: Position, move: int | None) -> Action:
    """A recorded move, as one of the position's actions."""
    return next(action for action in position.actions if action.move == move)


def find_decision(results: "Results", deal: int, seat: object, turn: object, step: object) -> Replayed:
    """The deal, played up to a step, or to a seat's discard of some turn."""
    replayed = Replayed(results, deal)
    if step is not None and seat is None and turn is None:
        if replayed.skip(whole_number("step", step, 0, MOST_STEPS)) is None:
            raise MahjongError(f"Deal {deal} has the steps 0 to {replayed.step - 1}, and no step {step}.")
        return replayed
    if step is not None or seat is None or turn is None:
        raise MahjongError("Name a position by its deal and either a seat and a turn, or step=.")
    place = read_seat("seat", seat, replayed.rules)
    for made in range(whole_number("turn", turn, 1, LONGEST_PILE)):
        if replayed.skip(min(made, 1), place) is None:
            discards = f"only {made} discard{'s' * (made > 1)}" if made else "no discard"
            raise MahjongError(f"Seat {SEAT_NAMES[place]} made {discards} in deal {deal}, so no turn {turn}.")
    return replayed
