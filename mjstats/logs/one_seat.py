"""Deals that hide some hands, as one seat sees a game. The engine plays them as `table/hidden.py` says.

What only a hidden hand could tell is taken from the log, or is left missing.
"""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from mjstats.base.native import Array, Record
from mjstats.logs.events import Unreadable
from mjstats.logs.game import LoggedDeal
from mjstats.results.results import Results
from mjstats.rules.options import Rules
from mjstats.table import history as h
from mjstats.table.hidden import PLACEHOLDER
from mjstats.table.setup import face_counts
from mjstats.table.state import EXHAUSTED
from mjstats.tiles.faces import FACE_NAMES

TAKEN_FROM_THE_WALL = (h.DEALT, h.DRAWN, h.INDICATOR, h.URA_INDICATOR)
LAID_OPEN = (h.DISCARDED, h.SHOWN, h.KONG_ADDED, h.NORTH_SET_ASIDE)
UNKNOWN_OF_A_SEAT = ("start_shanten", "ready_turn")
UNKNOWN_OF_A_WIN = ("hand", "value", "fu")


def _hidden_seats(deal: LoggedDeal) -> list[bool]:
    """By seat, whether the log hides its hand."""
    hidden = [PLACEHOLDER in hand for hand in deal.hands]
    return hidden[deal.dealer :] + hidden[: deal.dealer]


def settle_from_log(table: Record, deal: LoggedDeal, rules: Rules, recorded: Array) -> None:
    """Finish a deal that the engine has played: pay what it could not. `recorded` is the log's, by seat."""
    seats, hidden = table["seats"], _hidden_seats(deal)
    _check_copies(_events(table), hidden, rules)
    winners = [seat for seat, is_hidden in enumerate(hidden) if is_hidden and seats[seat]["won"]]
    is_exhausted = table["play"]["outcome"] == EXHAUSTED
    if (is_exhausted and deal.recorded is None) or any(
        _position(deal, seat) not in deal.wins for seat in winners
    ):
        raise Unreadable("the payment depends on a hand that the log hides, so its ending needs 'deltas'")
    for seat in winners:
        payments = _by_seat(deal, deal.wins[_position(deal, seat)])
        seats["score"]["payments"][seat, : len(hidden)] = payments
        seats["delta"][: len(hidden)] += payments
    if is_exhausted:
        seats["delta"][: len(hidden)] = recorded
        _show_ready(table, _ready_seats(table, deal, hidden))


def _events(table: Record) -> list[tuple[int, int, int, int]]:
    return [*map(h.unpack_event, table["events"][: table["play"]["event_count"]].tolist())]


def _position(deal: LoggedDeal, seat: int) -> int:
    return (seat + deal.dealer) % len(deal.hands)


def _by_seat(deal: LoggedDeal, by_position: list[Any]) -> list[Any]:
    return by_position[deal.dealer :] + by_position[: deal.dealer]


def _check_copies(events: list[tuple[int, int, int, int]], hidden: list[bool], rules: Rules) -> None:
    """A tile comes to light when it is dealt or drawn in the open, or when a hidden hand gives it up."""
    known: Counter[int] = Counter()
    is_adding = False  # the tiles shown with an added kong lay there already
    for sort, seat, face, _ in events:
        is_adding = sort == h.KONG_ADDED or (is_adding and sort == h.SHOWN)
        is_new = sort in LAID_OPEN and hidden[seat] and not (is_adding and sort == h.SHOWN)
        if face != PLACEHOLDER and (sort in TAKEN_FROM_THE_WALL or is_new):
            known[face] += 1
    copies = face_counts(rules)
    for face, count in known.items():
        if count > copies[face]:
            raise Unreadable(f"the deal shows {count} of {FACE_NAMES[face]}, but the set has {copies[face]}")


def _ready_seats(table: Record, deal: LoggedDeal, hidden: list[bool]) -> list[bool]:
    """Without `tenpais`, those who gain are ready. If nobody pays, all are like a hand that is shown."""
    if deal.ready is not None:
        return _by_seat(deal, deal.ready)
    seats = table["seats"][: len(hidden)]
    known = [bool(own["waits"] or own["riichi_turn"]) for own in seats]
    if any(sort == h.NO_WINNER and face == h.NAGASHI for sort, _, face, _ in _events(table)):
        return known
    changes = _by_seat(deal, deal.recorded or [])
    return [change > 0 for change in changes] if any(changes) else [any(known)] * len(hidden)


def _show_ready(table: Record, ready: list[bool]) -> None:
    """Write the deal's last events anew: the engine knew only of the hands that are shown."""
    play = table["play"]
    play["event_count"] -= sum(sort == h.READY for sort, *_ in _events(table))
    for seat in np.flatnonzero(ready):
        table["events"][play["event_count"]] = h.READY << h.SORT_SHIFT | seat << h.SEAT_SHIFT
        play["event_count"] += 1
    play["dealer_stays"] = ready[0]


def hide_placeholders(events: Array) -> None:
    """Change a deal's packed events for keeping."""
    has_a_tile = np.isin(events >> h.SORT_SHIFT, (h.DEALT, h.DRAWN, h.WON))
    events[has_a_tile & (events & h.FACE_MASK == PLACEHOLDER)] |= h.HIDDEN


def blank_unknowns(results: Results, hidden: Array) -> None:
    """Add the column `hidden` to `seats`, and take out what the engine made of the placeholders."""
    seats, wins = results.tables["seats"], results.tables["wins"]
    seats["hidden"] = hidden
    unseen = pd.MultiIndex.from_frame(seats.loc[seats["hidden"], ["deal", "seat"]])
    is_unseen_win = pd.MultiIndex.from_frame(wins[["deal", "seat"]]).isin(unseen)
    seats["start_shanten"], wins["value"] = (
        seats["start_shanten"].astype("Int32"),
        wins["value"].astype("Int64"),
    )
    for name in UNKNOWN_OF_A_SEAT:
        seats[name] = seats[name].mask(seats["hidden"])
    for name in UNKNOWN_OF_A_WIN:
        wins[name] = wins[name].mask(is_unseen_win)
    wins["winning_tile"] = wins["winning_tile"].mask(wins["winning_tile"] == FACE_NAMES[PLACEHOLDER])
