"""The built-in strategies by name, and how `players=` is read."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.base.files import as_path
from mjstats.base.native import Array, Record, address_of, new_record, record_type
from mjstats.players.dials import CHANGES, DIALS, read_dials
from mjstats.players.handing_over import choose_compiled
from mjstats.players.player import PLAYER, choose_randomly
from mjstats.players.python_player import Strategy
from mjstats.players.style import players_of
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules, RulesLike
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.actions import Action
from mjstats.table.position.position import Position
from mjstats.table.setup import new_table

NAMES = ("random", *CHANGES, "expert")
WITHOUT_DIALS = ("random", "expert")
NO_DIALS = new_record(record_type(("unused", np.int64)))

StrategyLike: TypeAlias = Strategy | type[Strategy] | str


class BuiltIn(Strategy):
    """A compiled player. A Python strategy can hand it any decision through `choose` or `discard`."""

    def __init__(self, kind: str, dials: Mapping[str, Any]) -> None:
        self._kind, self._dials = kind, dict(dials)
        changes = ", ".join(
            f"{dial}={value:g}" if type(value) is float else f"{dial}={value}"
            for dial, value in dials.items()
        )
        self.name = f"{kind}({changes})" if changes else kind

    def __setattr__(self, name: str, value: object) -> None:
        if name in DIALS:
            raise MahjongError(
                f"A strategy's dials are fixed. Make another: mj.strategy({self._kind!r}, {name}=...)."
            )
        super().__setattr__(name, value)

    def compiled(self, rules: Rules) -> "Compiled":
        """For the rest of the package: its kernel and dials under these rules."""
        weights = self._dials.get("weights")
        return _compile(self, rules, os.path.getmtime(weights) if weights and os.path.isfile(weights) else 0)

    def with_dials(self, /, **dials: Any) -> "BuiltIn":
        """For the rest of the package: the same strategy with more of its dials turned."""
        return strategy(self._kind, **self._dials | dials)

    def as_code(self) -> str:
        """For the rest of the package: the Python that seats it."""
        dials = "".join(f", {dial}={value!r}" for dial, value in self._dials.items())
        return f"mj.strategy({self._kind!r}{dials})" if dials else repr(self._kind)

    @property
    def dials(self) -> Mapping[str, Any]:
        """Its dials: those that were turned, and the others as they stand under the default rules."""
        if self._kind in WITHOUT_DIALS:
            return MappingProxyType({})
        rules = load_rules(DEFAULT_PRESET)
        return MappingProxyType(players_of(rules).dials(self._kind, rules) | self._dials)

    def dials_for(self, rules: RulesLike) -> dict[str, Any]:
        """Where it has every dial under these rules: `balanced` is tuned for each style."""
        if self._kind in WITHOUT_DIALS:
            return {}
        loaded = load_rules(rules)
        style, usual = loaded.style, players_of(loaded).dials(self._kind, loaded)
        for dial in self._dials.keys() - usual.keys():
            raise MahjongError(
                f"The dial {dial} means nothing in {style} play. Its dials are {', '.join(usual)}."
            )
        return usual | self._dials

    def choose(self, view: Position, actions: Iterable[Action]) -> Action:
        """Its choice among `actions`, which may be only some of the legal ones."""
        compiled = self.compiled(_checked(view).rules)
        table = compiled.table.ctypes.data
        return choose_compiled(compiled.address, address_of(compiled.dials), table, view, list(actions))

    def discard(self, view: Position) -> str:
        """Its choice among the tiles that may be thrown."""
        discards = [action for action in _checked(view).actions if action.kind == "discard"]
        if not discards:
            raise MahjongError(
                "It is not this seat's turn to discard. Ask choose(position, position.actions)."
            )
        return self.choose(view, discards).tiles[0]

    def __dir__(self) -> list[str]:
        """Completion offers what is promised. The other attributes are for the package itself."""
        return [name for name in super().__dir__() if name not in ("compiled", "with_dials", "as_code")]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BuiltIn) and (self._kind, self._dials) == (other._kind, other._dials)

    def __hash__(self) -> int:
        return hash(self._kind)


def _checked(view: object) -> Position:
    if not isinstance(view, Position):
        raise MahjongError(
            f"A strategy decides in a position, not on {quote(view)}. Give it mj.Position(hand, rules)."
        )
    return view


class Compiled(NamedTuple):
    """A built-in player under some rules. Whoever holds its addresses keeps it alive."""

    address: int  # of its kernel, for the `PLAYER` slot
    dials: Record
    table: Array  # an empty one, set for `rules`
    rules: Rules


@lru_cache(maxsize=64)
def _compile(player: BuiltIn, rules: Rules, weights_changed: float) -> Compiled:
    """Players only read their dials, so all tables share them until a weights file is written anew."""
    function: Any
    if player._kind == "random":
        function, dials = choose_randomly, NO_DIALS
    elif player._kind == "expert":
        from mjstats.players.learned.player import choose_expertly
        from mjstats.players.learned.preparation import load_model

        function, dials = choose_expertly, load_model(rules, player._dials.get("weights"))
    else:
        function, dials = players_of(rules).compiled(rules, player.dials_for(rules))
    return Compiled(PLAYER.address(function), dials, new_table(rules), rules)


def strategy(name: str, /, **dials: Any) -> BuiltIn:
    """A built-in strategy with some of its dials turned. `expert` has none, but takes a file of `weights`.

    >>> timid = strategy("balanced", caution=4)
    >>> timid.name, timid.dials["caution"]
    ('balanced(caution=4)', 4.0)
    """
    if not isinstance(name, str) or name not in NAMES:
        raise MahjongError(f"There is no strategy {quote(name)}. {suggest(name, NAMES)}")
    if name == "expert" and dials.keys() == {"weights"}:
        return BuiltIn(name, {} if dials["weights"] is None else {"weights": str(as_path(dials["weights"]))})
    if name in WITHOUT_DIALS and dials:
        dials.pop("weights" if name == "expert" else "", None)
        raise MahjongError(f"{name} has no dials, so {quote(next(iter(dials)))} can't be set.")
    return BuiltIn(name, read_dials(dials))


def read_strategy(player: StrategyLike) -> Strategy:
    if isinstance(player, str):
        return strategy(player)
    if isinstance(player, type) and issubclass(player, Strategy):
        return player()
    if isinstance(player, Strategy):
        return player
    hint = f" The size of the table is in the rules, as in '{DEFAULT_PRESET}_3p'." * isinstance(player, int)
    raise MahjongError(
        f"A player is a strategy's name, mj.strategy(...) or an mj.Strategy, not {quote(player)}.{hint}"
    )


def read_strategies(players: StrategyLike | Iterable[StrategyLike]) -> tuple[Strategy, ...]:
    several = isinstance(players, Iterable) and not isinstance(players, str | Strategy)
    return tuple(map(read_strategy, players if several else [players]))  # type: ignore[arg-type]


def read_players(players: StrategyLike | Iterable[StrategyLike], rules: Rules) -> tuple[Strategy, ...]:
    """One strategy for each player."""
    seated = read_strategies(players)
    if len(seated) not in (1, rules.players):
        raise MahjongError(
            f"players has {len(seated)} strategies, but {rules.preset} rules seat {rules.players}. "
            "Give one for each player, or one for all."
        )
    return seated * (rules.players // len(seated))


def all_compiled(players: Iterable[Strategy]) -> bool:
    return all(type(player) is BuiltIn for player in players)
