"""What the formats share in which a game is one JSON document, and a deal a list of records in order."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from mjstats.base.errors import quote
from mjstats.logs import events as ev
from mjstats.logs.deal_array import MOST_EVENTS
from mjstats.logs.events import Unreadable
from mjstats.logs.game import CUT_OFF, Fault, Game, LoggedDeal, PassedOver, check_fault_count
from mjstats.logs.json_values import Damage

Fields = dict[str, Any]
Value = TypeVar("Value")

TYPE_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


class GameDocument(ABC):
    """One game. A subclass fills `game` with its names and rules, and `deals` with each deal's records."""

    game: Game
    deals: list[Any]

    @abstractmethod
    def __init__(self, document: Fields) -> None: ...

    @abstractmethod
    def start(self, number: int, entry: Any) -> tuple[LoggedDeal, Iterable[Any]]:
        """Open one of `deals`, and give the records that follow the dealing."""

    @abstractmethod
    def take(self, deal: LoggedDeal, record: Any) -> None:
        """Add a record's events, indicators and payments to the deal."""


def read_documents(documents: Iterable[Any], open_game: type[GameDocument]) -> Iterator[Game]:
    """Deals are numbered through the file. A document that is no game counts as one deal."""
    number, no_games = 0, Game()
    for document in documents:
        try:
            if isinstance(document, Damage):
                raise Unreadable(document.reason)
            reader = open_game(typed(document, dict, "a game"))
        except Unreadable as problem:
            number += 1
            no_games.faults.append(Fault(number, None, str(problem), isinstance(problem, PassedOver)))
            check_fault_count(no_games)
            continue
        for entry in reader.deals:
            number += 1
            _add_deal(reader, number, entry)
            check_fault_count(reader.game)
        yield reader.game
    yield no_games


def _add_deal(reader: GameDocument, number: int, entry: Any) -> None:
    deal = None
    try:
        deal, records = reader.start(number, entry)
        for record in records:
            reader.take(deal, record)
            if len(deal.events) > MOST_EVENTS:
                break
        deal.check_lengths()
        if not deal.actors(ev.DECLARE_WIN) and not deal.actors(ev.END_IN_DRAW):
            raise Unreadable(CUT_OFF)
    except Unreadable as problem:
        place = len(deal.events) + 1 if deal else None
        reader.game.faults.append(Fault(number, place, str(problem), isinstance(problem, PassedOver)))
    else:
        reader.game.deals.append(deal)


def typed(value: Any, kind: type[Value], name: str) -> Value:
    """`value`, which must be of this JSON type. 2.0 serves as 2, and 0 and 1 as false and true."""
    if (kind is int and type(value) is float and value.is_integer()) or (kind is bool and value in (0, 1)):
        return kind(value)  # type: ignore[call-arg]
    if type(value) is not kind:
        raise Unreadable(f"{name} must be {TYPE_NAMES[kind]}, not {quote(value)}")
    return value


def required(record: Any, name: str, kind: type[Value]) -> Value:
    if name not in typed(record, dict, "a record"):
        raise Unreadable(f"a record lacks {name!r}: {quote(record)}")
    return typed(record[name], kind, repr(name))


def optional(record: Any, name: str, kind: type[Value]) -> Value:
    """A field that is left out, or null, where it is zero, false or empty."""
    value = typed(record, dict, "a record").get(name)
    return kind() if value is None else typed(value, kind, repr(name))


def add_discard(deal: LoggedDeal, actor: int, face: int, with_riichi: bool, from_hand: bool) -> None:
    if with_riichi:
        deal.events.append(ev.event(ev.DECLARE_RIICHI, actor))
    deal.events.append(ev.event(ev.DISCARD, actor, face) | (ev.FROM_HAND if from_hand else 0))


def last_giver(deal: LoggedDeal) -> int:
    """Who gave up the tile that is now claimed or won on, for the formats that don't say."""
    for packed in reversed(deal.events):
        if packed & ev.SORT_MASK != ev.DECLARE_WIN:
            return packed >> ev.ACTOR_SHIFT & ev.POSITION_MASK
    raise Unreadable("a tile is claimed before any was discarded")
