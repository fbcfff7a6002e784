"""`Position`."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NoReturn, TypeVar

import numpy as np

from mjstats.base.errors import HandError
from mjstats.base.native import Array, Record
from mjstats.rules.notes import kinds_text, written
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.situation import SeatView, SituatedHand, seats_text, write_situation
from mjstats.table.actions import Action, legal_actions
from mjstats.table.hands import hand_of
from mjstats.table.mjai import Event, events_so_far
from mjstats.table.position import snapshot
from mjstats.table.position.facts import Facts, SeatFacts
from mjstats.table.position.keywords import read_facts
from mjstats.table.position.layout import lay_table
from mjstats.table.position.situating import situate_snapshot
from mjstats.table.position.snapshot import History, facts_of, history_of, take_snapshot
from mjstats.table.position.text import read_text, write_text
from mjstats.table.setup import set_table
from mjstats.table.state import DEAL
from mjstats.tiles.canonical import write_in_order, write_tiles
from mjstats.tiles.faces import FACE_NAMES, SEAT_NAMES
from mjstats.tiles.hand import Hand, HandLike, Meld

Value = TypeVar("Value")


class Position(SeatView):
    """What one seat knows when it must decide. It never changes, and a notebook draws it as a table.

    `piles` (in the order thrown), `melds`, `flowers` and `scores` are dicts by seat. What is not given is
    unknown, not empty. `riichi` may be a dict of each seat's turn of declaration, and `round="S4"` is the
    fourth deal of the South round. A hand about to draw needs `offered`, a discard that it might claim.

    >>> position = Position("3456m23456p67888s", "riichi", turn=7, piles={"W": "1z9p2m7s4p"}, riichi={"W": 5})
    >>> position.piles, position.riichi["W"], str(position.actions[0])
    ({'W': '1z9p2m7s4p'}, True, 'riichi 3m')
    >>> Position.from_text(position.to_text()) == position
    True
    """

    __module__ = "mjstats"

    # A position from the engine starts with `memory`, and any other with `facts`. Each yields the other.
    rules: Rules
    _seat: int
    player: int  # the number of the player who must decide, at the table that it came from
    _is_played = False  # it came from the engine, so `memory` has its history and its random numbers

    def __init__(
        self,
        hand: HandLike,
        rules: RulesLike,
        *,
        turn: int | None = None,
        round: str | None = None,
        drawn: str | None = None,
        offered: str | None = None,
        discarder: str | None = None,
        piles: Mapping[str, str | Iterable[str]] | None = None,
        melds: Mapping[str, str | Iterable[str | Meld]] | None = None,
        flowers: Mapping[str, str] | None = None,
        scores: Mapping[str, int] | None = None,
        **situation: Any,
    ) -> None:
        table = {"piles": piles, "melds": melds, "flowers": flowers, "scores": scores}
        decision = {"turn": turn, "round": round, "drawn": drawn, "offered": offered, "discarder": discarder}
        self._take(read_facts(hand, rules, table | decision | situation))
        self._check_riichi()

    @classmethod
    def from_text(cls, text: str) -> "Position":
        """The position that `to_text` wrote, without its history."""
        position = _restore(read_text(text), None, None)
        position._check_riichi()
        return position

    def to_text(self) -> str:
        """One line to paste into a message."""
        return write_text(self.facts)

    def _take(self, facts: Facts) -> None:
        vars(self).update(facts=facts, rules=facts.rules, _seat=facts.seat, hand=facts.hand)

    def _check_riichi(self) -> None:
        if self.facts.own.riichi_turn and not self._record["seats"][self._seat]["waits"]:
            without = f" without {self.drawn}" if self.drawn else ""
            raise HandError(f"Riichi needs a ready hand, but {self.hand}{without} is not one.")

    # The decision

    @property
    def seat(self) -> str:
        return SEAT_NAMES[self._seat]

    @cached_property
    def hand(self) -> Hand:
        """With the tile just drawn, and without a tile that is on offer. In a pass, with those in `given`."""
        own = self._record["seats"][self._seat]
        return hand_of(own, own["given"][: own["given_count"]].tolist())

    @property
    def actions(self) -> list[Action]:
        """All that may be done: a win first, if there is one, and plain discards last."""
        return list(self._actions)

    @property
    def turn(self) -> int:
        """The number of this seat's next discard, from 1."""
        return int(self._record["seats"][self._seat]["turns"]) + 1

    @property
    def drawn(self) -> str | None:
        """The tile that began this turn; None after a claim, on another player's turn, and if not known."""
        if self._is_played:  # strategies ask at every turn, and this is quicker than making the facts
            face = self._record["play"]["drawn"]
            return FACE_NAMES[face] if face >= 0 else None
        return _name(self.facts.drawn)

    @property
    def discardable(self) -> tuple[str, ...]:
        """The tiles that may be thrown now. Riichi, and in riichi play a claim, bar some that are held."""
        return tuple(action.tiles[0] for action in self._actions if action.kind == "discard")

    @property
    def offered(self) -> str | None:
        """The tile that may be claimed now."""
        return _name(self.facts.offer and self.facts.offer.face)

    @property
    def discarder(self) -> str | None:
        """The seat that gave up `offered`."""
        return SEAT_NAMES[self.facts.offer.seat] if self.facts.offer else None

    @property
    def passing(self) -> str | None:
        """The step before the first discard, such as the Charleston's `first_right`, or `void`; else None."""
        return None if self.facts.pass_step is None else self.rules.opening_steps[self.facts.pass_step]

    @property
    def given(self) -> tuple[str, ...]:
        """The tiles already chosen for this pass."""
        return tuple(FACE_NAMES[face] for face in self.facts.given)

    # The table. A dict leaves out the seats for which it is not known.

    @property
    def round(self) -> str | None:
        """In a match, the prevailing wind and the number of the deal in its round, such as `S4`."""
        facts = self.facts
        return None if facts.place is None else f"{SEAT_NAMES[facts.prevailing]}{facts.place + 1}"

    @property
    def tiles_left(self) -> int:
        """How many tiles can still be drawn. Where piles are not known, it is estimated from the turn."""
        return self.facts.tiles_left

    @property
    def piles(self) -> dict[str, str]:
        """Each seat's discards in order, without those that were claimed."""
        return self._by_seat("pile", lambda other: write_in_order(other.lying))

    @property
    def discarded(self) -> dict[str, str]:
        """Each seat's discards in order, with those that were claimed: all that decides its furiten."""
        return self._by_seat("pile", lambda other: write_in_order(one.face for one in other.pile or ()))

    @property
    def passed(self) -> dict[str, str]:
        """The kinds that each seat has not won on since its last discard, or since its riichi."""
        return self._by_seat("passed", lambda other: kinds_text(other.passed))

    @property
    def melds(self) -> dict[str, tuple[Meld, ...]]:
        return self._by_seat("melds", lambda other: other.melds or ())

    @property
    def flowers(self) -> dict[str, str]:
        return self._by_seat("flowers", lambda other: write_tiles(other.flowers or ()))

    @property
    def riichi(self) -> dict[str, bool]:
        turns = self._record["seats"]["riichi_turn"][: self.rules.players].tolist()
        return {seat: turn > 0 for seat, turn in zip(SEAT_NAMES, turns, strict=False)}

    @property
    def riichi_turns(self) -> dict[str, int]:
        """For each seat in riichi, the turn of its declaration."""
        turns = self._by_seat("riichi_turn", lambda other: other.riichi_turn)
        return {seat: turn for seat, turn in turns.items() if turn}

    @property
    def scores(self) -> dict[str, int]:
        """Each seat's score now, less a riichi stick that it has paid."""
        return self._by_seat("score", lambda other: other.score or 0)

    @property
    def retired(self) -> tuple[str, ...]:
        """The seats that have won and left a deal that goes on."""
        return tuple(seats_text(self.facts.retired))

    @property
    def notes(self) -> dict[str, Any]:
        """What only this style knows of the table, as keywords. A seat's note is a dict by seat."""
        rules, notes = self.rules, written(self.rules.deal_notes, self.facts.notes)
        for seat, other in zip(SEAT_NAMES, self.facts.seats, strict=False):
            own = written(rules.hand_notes, other.hand_notes) | written(rules.seat_notes, other.notes)
            for name, value in own.items():
                notes.setdefault(name, {})[seat] = value
        return notes

    def _by_seat(self, field: str, read: Callable[[SeatFacts], Value]) -> dict[str, Value]:
        seats = zip(SEAT_NAMES, self.facts.seats, strict=False)
        return {name: read(other) for name, other in seats if getattr(other, field) is not None}

    @property
    def situation(self) -> dict[str, Any]:
        """The keywords for `mj.discards`, `mj.calls` and the like. `offered` is not yet among `visible`."""
        situated = self.situated()
        return write_situation(
            self.rules,
            self.seat,
            discarded=write_in_order(situated.discarded),
            visible=write_in_order(situated.visible),
            prevailing=SEAT_NAMES[situated.prevailing],
            dora_indicators=write_in_order(situated.indicators),
            riichi=situated.riichi,
            honba=situated.honba,
            sticks=situated.sticks,
            nuki=situated.nuki,
            streak=situated.streak,
            retired=seats_text(situated.retired),
        ) | written(self.rules.hand_notes, situated.notes)

    @property
    def events(self) -> list[Event]:
        """The deal so far in mjai, with `?` for each tile that this seat has not seen. Empty if typed."""
        return events_so_far(self._history.events, self._history.start, self.rules) if self._history else []

    @cached_property
    def rng(self) -> np.random.Generator:
        """Random numbers for this decision. They follow from the run's seed, so the run can be repeated."""
        key, decisions = self._random_state
        return np.random.default_rng([key % 2**64, decisions])

    # For the rest of the package

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self._record, self.rules, self._seat, self.hand)

    def situated(self) -> SituatedHand:
        """The same as `situate` makes of `hand`, `rules` and `situation`, without going through text."""
        visible = None if self._is_played else self.facts.visible_to_hand()
        return situate_snapshot(self.memory, self.hand, self.rules, visible)

    def table(self) -> Array:
        """A new array of one `DEAL` record at this decision, which holds only what this seat can see.

        It has this process's addresses, which hold for as long as the position is kept.
        """
        deals = self.memory.copy().view(DEAL)
        set_table(deals[0], self.rules)
        return deals

    @cached_property
    def memory(self) -> Array:
        """The bytes of a `DEAL` record without its rules and addresses."""
        return self._laid[0]

    @cached_property
    def _actions(self) -> list[Action]:
        return self._laid[1]

    @cached_property
    def _laid(self) -> tuple[Array, list[Action]]:
        """The memory and the actions of a position that has only its facts."""
        deals = lay_table(self.facts)
        own = deals[0]["seats"][self._seat]
        own["random_key"], own["decisions"] = self._random_state
        memory, _, actions = _look(deals.ctypes.data, self.rules)
        return memory, actions

    @cached_property
    def _record(self) -> Record:
        return np.frombuffer(self.memory, DEAL)[0]

    @cached_property
    def _history(self) -> History | None:
        return history_of(self._record, self.rules) if self._is_played else None

    @cached_property
    def _random_state(self) -> tuple[int, int]:
        if not self._is_played:
            return zlib.crc32(repr((self.hand, self.facts.seats)).encode()), 0
        own = self._record["seats"][self._seat]
        return int(own["random_key"]), int(own["decisions"])

    # As a value

    def __eq__(self, other: object) -> bool:
        return self.facts == other.facts if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.facts)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.facts, self._history, self._random_state)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A position never changes, so {name} can't be set. Make another.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"A position never changes, so {name} can't be deleted.")

    def __dir__(self) -> list[str]:
        """Completion offers what is promised. The other attributes are for the package itself."""
        inner = ("facts", "memory", "situated", "table")
        return ["rules", *(name for name in vars(Position) if name[0] != "_" and name not in inner)]

    def __repr__(self) -> str:
        offer = f", offered {self.offered} by {self.discarder}" if self.offered else ""
        return f"<Position: seat {self.seat}, turn {self.turn}, hand {self.hand}{offer}>"

    def _repr_html_(self) -> str:
        from mjstats.ui.html.position import position_html

        return position_html(self)


def position_at(deal_address: int, rules: Rules) -> Position:
    """The position of the seat that must decide at a table of the engine's."""
    position = object.__new__(Position)
    memory, summary, actions = _look(deal_address, rules)
    vars(position).update(
        rules=rules,
        memory=memory,
        _actions=actions,
        _is_played=True,
        _seat=summary[snapshot.SEAT],
        player=summary[snapshot.PLAYER],
    )
    return position


def _look(deal_address: int, rules: Rules) -> tuple[Array, list[int], list[Action]]:
    """A copy of what the actor sees, the summary of its decision, and its legal actions."""
    memory, written = np.zeros(DEAL.itemsize, np.uint8), np.empty(snapshot.LONGEST_SUMMARY, np.int64)
    summary = written[: take_snapshot(deal_address, memory, written)].tolist()
    reds = tuple(summary[snapshot.REDS : snapshot.MOVES])
    moves, discardable = summary[snapshot.MOVES :], summary[snapshot.DISCARDABLE]
    return (
        memory,
        summary,
        legal_actions(moves, discardable, summary[snapshot.OFFERED], reds, rules.own_moves),
    )


def _restore(facts: Facts, history: History | None, random_state: tuple[int, int] | None) -> Position:
    position = object.__new__(Position)
    position._take(facts._replace(rules=_shared(facts.rules)))
    vars(position)["_history"] = history
    if random_state is not None:
        vars(position)["_random_state"] = random_state
    return position


@lru_cache(maxsize=16)
def _shared(rules: Rules) -> Rules:
    """One object for equal rules, so that many restored positions prepare them, and a card, only once."""
    return rules


def _name(face: int | None) -> str | None:
    return None if face is None else FACE_NAMES[face]
