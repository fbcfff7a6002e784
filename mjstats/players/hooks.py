"""Telling Python players that a deal begins and how it ended: `Strategy.begin` and `Strategy.end`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mjstats.base.native import Array
from mjstats.players.python_player import Strategy, blame
from mjstats.rules.options import Rules
from mjstats.scoring.records import NOBODY
from mjstats.table.history import WON, unpack_event
from mjstats.table.mjai import DealFacts, Event, mjai_events
from mjstats.table.position.position import Position, position_at
from mjstats.table.position.snapshot import History, history_of
from mjstats.table.state import DEAL, DRAW
from mjstats.tiles.faces import SEAT_NAMES


def has_hooks(player: Strategy) -> bool:
    return any(
        getattr(getattr(player, name), "__func__", None) is not getattr(Strategy, name)
        for name in ("begin", "end")
    )


def _history(view: Position) -> History:
    history = history_of(view.memory.view(DEAL)[0], view.rules)
    assert history is not None
    return history


class Beginning(NamedTuple):
    """How a deal began."""

    place: str  # its name, for an error
    views: dict[int, Position]  # by player


class Hooks:
    """Calls the hooks of the players at one table. `deals` is its array of one `DEAL` record."""

    def __init__(self, players: Sequence[Strategy], deals: Array, rules: Rules) -> None:
        self._listeners = {number: player for number, player in enumerate(players) if has_hooks(player)}
        self._deals, self._rules = deals, rules
        self._beginning = Beginning("", {})

    def __bool__(self) -> bool:
        return bool(self._listeners)

    def begin(self, place: str) -> Beginning:
        """The tiles have just been dealt."""
        dealer, players = int(self._deals["match"]["dealer"][0]), self._rules.players
        views = {number: self._onlooker((number - dealer) % players) for number in self._listeners}
        self.begin_with(Beginning(place, views))
        return self._beginning

    def begin_with(self, beginning: Beginning) -> None:
        """Also for a deal that began earlier, when moves have been taken back."""
        self._beginning = beginning
        for number, player in self._listeners.items():
            self._call(player, "start", player.begin, beginning.views[number])

    def end(self) -> None:
        """The deal is over and paid."""
        for number, player in self._listeners.items():
            view = self._beginning.views[number]
            events = self._whole_deal(SEAT_NAMES.index(view.seat), _history(view).start)
            self._call(player, "end", player.end, events)

    def _onlooker(self, seat: int) -> Position:
        """The position of a seat that has nothing to decide."""
        deals = self._deals.view(np.uint8).copy().view(DEAL)
        play = deals["play"]
        play["actor"], play["phase"], play["drawn"] = seat, DRAW, NOBODY
        play["move_count"] = play["discardable"] = 0
        return position_at(deals.ctypes.data, self._rules)

    def _whole_deal(self, seat: int, start: DealFacts) -> list[Event]:
        history, players = _history(self._onlooker(seat)), self._rules.players
        seats = self._deals["seats"][0][:players]
        winners = [winner for sort, winner, _, _ in map(unpack_event, history.events) if sort == WON]
        paid = replace(
            start,
            names=[""] * players,
            deltas=seats["delta"].tolist(),
            payments=seats["score"]["payments"][winners, :players].tolist(),
        )
        events = mjai_events(history.events, paid, self._rules)
        del events[0]["names"]
        return events

    def _call(self, player: Strategy, moment: str, hook: Callable[..., object], argument: object) -> None:
        try:
            hook(argument)
        except Exception as error:
            who = f"The strategy {player.name}, at the {moment} of {self._beginning.place},"
            raise blame(who, error) from error
