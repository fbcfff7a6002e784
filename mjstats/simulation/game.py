"""`Game`: a table to step through, one decision at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mjstats.base.errors import MahjongError, quote
from mjstats.base.native import Array
from mjstats.base.randomness import read_seed
from mjstats.players.python_player import Strategy
from mjstats.results.chunk import Chunk, take_chunk
from mjstats.results.positions import Replayed
from mjstats.results.results import Results
from mjstats.results.sheet import SHEET
from mjstats.rules.checks import true_or_false
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules, RulesLike
from mjstats.scoring.records import NOBODY
from mjstats.simulation.runner import FINISHED, play_deals
from mjstats.simulation.seating import Seating, counts_without
from mjstats.simulation.simulate import collect
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.actions import Action
from mjstats.table.position.position import Position, position_at
from mjstats.table.replay import recorded_move_at
from mjstats.tiles.faces import FACES


class _Before(NamedTuple):
    """The game before an action."""

    action: Action
    run: Array
    finished: int  # deals


class Game:
    """One deal, or one match, in which the caller decides for every seat.

    Its wall is that of deal 0, or match 0, of `simulate` with the same seed. `names` label the players in
    its results.

    >>> import mjstats as mj
    >>> game, player = Game("riichi", seed=1), mj.strategy("balanced")
    >>> while not game.over:
    ...     game.push(player.choose(game.position, game.position.actions))
    >>> game.results.seats.delta.tolist() == mj.simulate("riichi", 1, seed=1).seats.delta.tolist()
    True
    """

    __module__ = "mjstats"

    def __init__(
        self,
        rules: RulesLike = DEFAULT_PRESET,
        *,
        seed: int | None = None,
        match: bool = False,
        names: Sequence[str] | None = None,
    ) -> None:
        self._set_table(load_rules(rules), read_seed(seed))
        if names is not None:
            self._names = _read_names(names, self.rules)
        self._seating.run.matches = true_or_false("match", match, MahjongError)
        self._play_on()

    @classmethod
    def from_results(cls, results: Results, deal: int, *, step: int = 0, seed: int | None = None) -> "Game":
        """A simulated or logged deal at its decision `step`, to play on as it went or in another way.

        The tiles that were never drawn are not recorded, so `seed` shuffles them.
        """
        if not isinstance(results, Results):
            raise MahjongError(f"from_results takes the Results of a run or of logs, not {quote(results)}.")
        results.position(deal, step=step)  # refuses a deal or a step that is not there
        replayed, game = Replayed(results, deal), object.__new__(cls)
        if replayed.table["seats"]["is_hidden"].any():
            raise MahjongError(
                f"The log of deal {deal} hides some hands, so it can't be played on. Try mj.rollout."
            )
        game._set_table(replayed.rules, read_seed(seed))
        start = results.starts.for_mjai(replayed.number)
        game._names = [
            start.names[(player - start.place) % len(start.names)] for player in range(len(start.names))
        ]
        _fill_wall(replayed.table["wall"][: replayed.table["wall_size"]], game.rules, game.seed)
        game._seating.runs["deal"], game._seating.run.playing = replayed.deals, True
        game._play_on()
        for _ in range(int(step)):
            recorded = recorded_move_at(game._seating.deal_address)
            game.push(next(action for action in game._current().actions if action.move == recorded))
        return game

    def _set_table(self, rules: Rules, seed: int) -> None:
        self._seating = Seating(rules, [Strategy()] * rules.players, seed)
        self._seating.run.stop = 1
        self._names = [f"player {number}" for number in range(rules.players)]
        self._sheet = np.zeros(1, SHEET)
        self._finished: list[Chunk] = []
        self._earlier: list[_Before] = []
        self._position: Position | None = None

    @property
    def rules(self) -> Rules:
        return self._seating.rules

    @property
    def seed(self) -> int:
        """The seed that repeats its walls, also when none was given."""
        return int(self._seating.run.seed)

    @property
    def position(self) -> Position | None:
        """That of the seat that must decide, or None when the game is over."""
        return self._position

    @property
    def player(self) -> int | None:
        """The number of the player who must decide. In a match, their seat changes from deal to deal."""
        return None if self._position is None else self._position.player

    @property
    def over(self) -> bool:
        return self._position is None

    @property
    def deals_played(self) -> int:
        """How many deals are finished. A match goes straight on to its next."""
        return len(self._finished)

    @property
    def results(self) -> Results:
        """The deals that are finished."""
        results = collect(self._finished or [take_chunk(self._sheet[0], self.rules)], self._names, self.seed)
        if self._seating.run.deal.match.is_match:  # also one deal that was taken from a match
            results.deals["match"] = results.deals["match"].fillna(0)
        return results

    def push(self, action: Action) -> None:
        """Take one of the position's `actions`, and play on to the next decision."""
        legal = self._legal(action)
        run = self._seating.run
        self._earlier.append(_Before(legal, self._seating.runs.view(np.uint8).copy(), len(self._finished)))
        if run.deal.recorded_count and legal.move != recorded_move_at(self._seating.deal_address):
            run.deal.recorded_count = 0  # the record says nothing of what follows now
        run.answer = legal.move
        try:
            self._play_on()
        except BaseException:
            self.pop()
            raise

    def pop(self) -> Action:
        """Take the last action back, and return it."""
        if not self._earlier:
            raise MahjongError("No action has been taken, so there is none to take back.")
        before = self._earlier.pop()
        self._seating.runs.view(np.uint8)[:] = before.run
        del self._finished[before.finished :]
        self._position = position_at(self._seating.deal_address, self.rules)
        return before.action

    def _current(self) -> Position:
        if self._position is None:
            raise MahjongError("The game is over. See its .results, or take an action back with pop().")
        return self._position

    def _legal(self, action: object) -> Action:
        """A swap needs its `owner` only when there are several."""
        position = self._current()
        if isinstance(action, Action):
            alike = [one for one in position.actions if (one.kind, one.tiles) == (action.kind, action.tiles)]
            found = [one for one in alike if action.owner in (None, one.owner)]
            if len(found) == 1:
                return found[0]
        given = str(action) if isinstance(action, Action) else f"{quote(action)}, which is no mj.Action"
        legal = ", ".join(map(str, position.actions))
        raise MahjongError(f"Seat {position.seat} can't {given}. The legal actions are: {legal}.")

    def _play_on(self) -> None:
        status = self._run()
        self._position = None if status == FINISHED else position_at(self._seating.deal_address, self.rules)

    def _run(self) -> int:
        """Play until the runner stops, and return why it did."""
        status = play_deals(self._seating.runs, self._sheet)
        if self._sheet["deal_count"][0]:
            self._finished.append(take_chunk(self._sheet[0], self.rules))
        return status

    def __reduce__(self) -> str:
        raise TypeError("A Game can't be copied or pickled. Keep its seed and its actions, or its .results.")

    def __repr__(self) -> str:
        state = "over" if self._position is None else f"seat {self._position.seat} to decide"
        return f"<Game: {self.rules.preset}, seed {self.seed}, after {len(self._earlier)} actions, {state}>"


def _read_names(names: object, rules: Rules) -> list[str]:
    listed = list(names) if isinstance(names, list | tuple) else []
    if len(listed) != rules.players or not all(isinstance(name, str) for name in listed):
        raise MahjongError(f"names is a list of {rules.players} texts, one a player, not {quote(names)}.")
    return listed


def _fill_wall(wall: Array, rules: Rules, seed: int) -> None:
    """Put the tiles that a record doesn't have into the empty places of its wall."""
    empty = wall == NOBODY
    unseen = counts_without(rules, wall[~empty].tolist())
    wall[empty] = np.random.default_rng(seed).permutation(np.repeat(np.arange(FACES), unseen))
