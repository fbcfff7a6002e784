"""`Strategy`: a player in plain Python, at the same table as the compiled ones."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Any

from mjstats.base.errors import HandError, MahjongError, quote
from mjstats.players.handing_over import choose_compiled
from mjstats.players.player import PLAYER
from mjstats.players.style import players_of
from mjstats.rules.options import Rules
from mjstats.table.actions import Action
from mjstats.table.mjai import Event
from mjstats.table.position.position import Position, position_at
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES
from mjstats.tiles.hand import read_tile, read_tiles

SWAP_CALL = (
    " Right after a claim, no tile that would make the same set may go (kuikae): see view.discardable."
)


class StrategyError(MahjongError):
    """A player of one's own has stopped a run. `results` has what was finished by then, or is None."""

    __module__ = "mjstats"

    results: Any = None
    piece: Any = None  # for the rest of the package: the finished part of the piece of work that failed

    def __dir__(self) -> list[str]:
        """Completion offers what is promised. The other attributes are for the package itself."""
        return [name for name in super().__dir__() if name != "piece"]


class PlayerFailed(MahjongError):
    """An outside player has failed. The message is the rest of a sentence about it: "gave no answer"."""


def blame(who: str, error: Exception) -> StrategyError:
    """The error for one that a player raised. A `PlayerFailed` has the words to follow its name."""
    what = str(error) if isinstance(error, PlayerFailed) else f"raised {type(error).__name__}: {error}"
    return StrategyError(f"{who} {what}")


class _ClassName:
    """The default name. Having no `__set__`, it gives way to a name set on a class or on an instance."""

    def __get__(self, player: object, owner: type) -> str:
        return owner.__name__


class Strategy:
    """Subclass it and write `discard`, or `choose` for every decision. `name` labels it in the results.

    >>> import mjstats as mj
    >>> class Honest(mj.Strategy):
    ...     def discard(self, view):
    ...         return mj.discards(view).discard[0]
    >>> mj.simulate(deals=2, players=[Honest(), "fast", "fast", "fast"], seed=1).players
    ('Honest', 'fast', 'fast', 'fast')
    """

    __module__ = "mjstats"

    name: str = _ClassName()  # type: ignore[assignment]

    def __init_subclass__(cls, **options: Any) -> None:
        """With its one method misspelt, a player would throw whatever it draws and be judged on that."""
        super().__init_subclass__(**options)
        if cls.discard is Strategy.discard and cls.choose is Strategy.choose:
            for method in (name for name in vars(cls) if not name.startswith("_")):
                for meant in get_close_matches(method.lower(), ("discard", "choose"), n=1):
                    message = f"{cls.__name__}.{method} is never called. Did you mean {meant!r}?"
                    warnings.warn(message, stacklevel=2)

    def discard(self, view: Position) -> str:
        """The tile to throw. By default the one just drawn if it may go, or else the last that may."""
        drawn = view.drawn
        return drawn if drawn and drawn in view.discardable else view.actions[-1].tiles[0]

    def choose(self, view: Position, actions: Sequence[Action]) -> Action:
        """One of `actions`. By default: take a win, ask `discard` on one's turn, and pass otherwise.

        Where the Charleston demands three tiles, it gives those that `mj.charleston` ranks first. It chooses
        a void suit, and the tiles to exchange before that, as the built-in players do.
        """
        if view.rules.opening_steps and view.passing and (opening := players_of(view.rules).opening()):
            table = view.table()
            return choose_compiled(PLAYER.address(opening), 0, table.ctypes.data, view, actions)
        if actions[0].kind == "give" and all(action.kind == "give" for action in actions):
            return _next_gift(view, actions)
        for action in actions:
            if action.kind == "win":
                return action
        discards = [action for action in actions if action.kind == "discard"]
        if len(discards) == 1:
            return discards[0]
        if discards:
            return Action("discard", (_tile_name(self.discard(view), view),))
        return next((action for action in actions if action.kind == "pass"), actions[-1])

    def begin(self, view: Position) -> None:
        """Called when a deal's tiles are dealt, with this seat's view of them. It has no actions."""

    def end(self, events: list[Event]) -> None:
        """Called when a deal is over, with all its events as this seat saw them, payments included."""

    def __repr__(self) -> str:
        return f"<Strategy {self.name}>"


def _next_gift(view: Position, actions: Sequence[Action]) -> Action:
    """The next tile of the best pass that holds those already given."""
    given = Counter(view.given)
    for text in players_of(view.rules).best_passes(view.hand, view.rules):
        tiles = Counter(FACE_NAMES[face] for face in read_tiles(text, for_card=True))
        for action in actions if given <= tiles else ():
            if action.tiles[0] in tiles - given:
                return action
    return actions[0]


def _tile_name(tile: object, view: Position) -> str:
    if isinstance(tile, str) and tile in FACE_BY_NAME:
        return tile
    if not isinstance(tile, str):
        raise HandError(f"discard must return a tile such as '5m', not {quote(tile)}.")
    return FACE_NAMES[read_tile(tile, for_card=view.rules.uses_card)]


def ask(players: Sequence[Strategy], deal_address: int, rules: Rules, place: Callable[[], str]) -> int:
    """The legal move of the player who must decide. `place` names the deal, for an error."""
    view = position_at(deal_address, rules)
    player, actions = players[view.player], view.actions
    try:
        choice = player.choose(view, list(actions))
    except Exception as error:
        raise blame(_who(player, view, place()), error) from error
    for action in actions:
        if action is choice:
            return action.move
    if isinstance(choice, Action) and choice in actions:
        return actions[actions.index(choice)].move
    chosen = str(choice) if isinstance(choice, Action) else f"{quote(choice)}, which is no mj.Action"
    legal = ", ".join(map(str, actions))
    why = SWAP_CALL * _is_swap_call(choice, view)
    raise StrategyError(f"{_who(player, view, place())} chose {chosen}.{why} The legal actions are: {legal}.")


def _is_swap_call(choice: object, view: Position) -> bool:
    after_claim = bool(view.discardable) and view.drawn is None
    held = [Action("discard", (tile,)) for tile in view.hand.tiles]
    return after_claim and view.rules.bars_swap_calls and isinstance(choice, Action) and choice in held


def _who(player: Strategy, view: Position, place: str) -> str:
    offer = f" and offered {view.offered}" if view.offered else ""
    position = f"at seat {view.seat} on turn {view.turn}, holding {view.hand}{offer}"
    return f"The strategy {player.name}, in {place} {position},"
