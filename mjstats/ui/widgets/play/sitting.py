"""A game in which one player is a person, and the others answer at once."""

from collections.abc import Sequence
from typing import NamedTuple

from mjstats.players.python_player import Strategy
from mjstats.results.results import Results
from mjstats.rules.options import Rules
from mjstats.simulation.heard_game import HeardGame
from mjstats.table.actions import Action
from mjstats.table.position.position import Position


class Move(NamedTuple):
    """One decision of the person's."""

    position: Position
    action: Action
    deal: int
    step: int  # the decisions of all players before it in its deal


class Sitting:
    """It waits at each decision of the person's, and at the end of each deal. Only then does it show more
    than that person's `position`.
    """

    def __init__(
        self, rules: Rules, name: str, opponents: Sequence[Strategy], seat: int, seed: int, match: bool
    ) -> None:
        self.rules, self.player, self._is_match = rules, seat, match
        others = iter(opponents)
        self._others = {number: next(others) for number in range(rules.players) if number != seat}
        self.names = [self._others[n].name if n != seat else name for n in range(rules.players)]
        players = [self._others.get(number, Strategy()) for number in range(rules.players)]
        self._game = HeardGame(rules, players, seed, match, self.names)
        self.seed, self.deal = seed, 0
        self._pushes: list[tuple[int, int]] = []  # the deal and the step of each action taken
        self.moves: list[Move] = []
        self._results: Results | None = None
        self._let_others_play()

    @property
    def position(self) -> Position | None:
        """The person's, or None at the end of a deal."""
        return None if self._game.deals_played > self.deal else self._game.position

    @property
    def over(self) -> bool:
        return self._game.over and self._game.deals_played == self.deal + 1

    @property
    def ends_match(self) -> bool:
        return self._is_match and self.over

    @property
    def results(self) -> Results:
        """The deals that are finished."""
        if self._results is None or len(self._results) != self._game.deals_played:
            self._results = self._game.results
        return self._results

    @property
    def last_move(self) -> Move | None:
        """In this deal."""
        return self.moves[-1] if self.moves and self.moves[-1].deal == self.deal else None

    def names_by_seat(self, own_seat: int) -> list[str]:
        players = len(self.names)
        return [self.names[(self.player + seat - own_seat) % players] for seat in range(players)]

    def act(self, action: Action) -> None:
        """If an opponent fails, the action is taken back: its position must never be the one that waits."""
        assert self.position is not None
        self.moves.append(Move(self.position, action, *self._next_push()))
        try:
            self._push(action)
            self._let_others_play()
        except BaseException:
            self.go_back_to(len(self.moves) - 1)
            raise

    def next_deal(self) -> None:
        if self.position is None and not self.over:
            self.deal += 1

    def go_back_to(self, number: int) -> None:
        """Take back the person's move of this number, and all that followed it."""
        move = self.moves[number]
        while self._pushes and self._pushes[-1] >= (move.deal, move.step):
            self._game.pop()
            self._pushes.pop()
        del self.moves[number:]
        self.deal, self._results = move.deal, None
        self._game.begin_again()

    def _next_push(self) -> tuple[int, int]:
        deal, step = self._pushes[-1] if self._pushes else (-1, 0)
        return self._game.deals_played, step + 1 if deal == self._game.deals_played else 0

    def _push(self, action: Action) -> None:
        place = self._next_push()
        self._game.push(action)
        self._pushes.append(place)

    def _let_others_play(self) -> None:
        while (position := self._game.position) is not None and position.player != self.player:
            self._push(self._others[position.player].choose(position, position.actions))
