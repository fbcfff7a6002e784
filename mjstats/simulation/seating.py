"""Players seated at a table with a wall to shuffle: the Python side of the runner."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from mjstats.base.native import Array, Record, address_of
from mjstats.base.second_core import second_core
from mjstats.players.catalogue import BuiltIn
from mjstats.players.hooks import Hooks
from mjstats.players.python_player import Strategy, StrategyError, ask
from mjstats.results.chunk import Chunk, join_rows, take_chunk, take_rows
from mjstats.results.sheet import SHEET
from mjstats.rules.options import Rules
from mjstats.simulation.runner import (
    ANY_TILE,
    DEAL_OVER,
    DEALT,
    FINISHED,
    IN_PYTHON,
    NEEDS_ANSWER,
    NO_ANSWER,
    ROTATING,
    RUN,
    play_deals,
)
from mjstats.table.replay import advance_at
from mjstats.table.setup import face_counts, set_table


class Seating:
    """One thread's table. `players` is by player number."""

    def __init__(self, rules: Rules, players: Sequence[Strategy], seed: int) -> None:
        self.rules, self.players = rules, players
        self.runs = np.zeros(1, RUN)  # numba accepts an array ten times faster than a record
        self.run: Record = self.runs.view(np.recarray)[0]
        self._answer, self.deal_address = self.runs["answer"], self.runs["deal"].ctypes.data
        self.run.seed, self.run.dealer, self.run.answer = seed, ROTATING, NO_ANSWER
        built_in = {number: player for number, player in enumerate(players) if type(player) is BuiltIn}
        with second_core(_compile_runner, *(partial(player.compiled, rules) for player in built_in.values())):
            set_table(self.run.deal, rules)
            self._compiled = {number: player.compiled(rules) for number, player in built_in.items()}
        self.run.players[: len(players)] = IN_PYTHON
        for number, compiled in self._compiled.items():
            self.run.players[number], self.run.dials[number] = compiled.address, address_of(compiled.dials)
        self.fix_tiles({}, ())

    def fix_tiles(self, fixed: Mapping[int, int], removed: Sequence[int]) -> None:
        """Put faces at places of the wall, from the far end if negative, and leave others out of it."""
        counts = counts_without(self.rules, [*fixed.values(), *removed])
        pool = np.repeat(np.arange(len(counts)), counts)
        size = len(pool) + len(fixed)
        self.run.pool[: len(pool)], self.run.pool_size, self.run.deal.wall_size = pool, len(pool), size
        self.run.template[:] = ANY_TILE
        for place, face in fixed.items():
            self.run.template[place % size] = face

    def play(self, start: int, stop: int) -> list[Chunk]:
        """Play the deals or matches with these numbers."""
        chunks = []
        try:
            for sheet in self._fill_sheets(start, stop):
                chunks.append(take_chunk(sheet, self.rules))
        except StrategyError as error:
            error.piece = [chunk for chunk in chunks if len(chunk.deals)]
            raise
        return chunks

    def play_for_rows(self, start: int, stop: int) -> tuple[Array, Array]:
        """As `play`, but keep only the `DEAL_ROW`s, and the `SEAT_ROW`s by deal and seat."""
        rows = [take_rows(sheet) for sheet in self._fill_sheets(start, stop)]
        deals, seats = (join_rows([part[name] for part in rows]) for name in ("deal", "seat"))
        return deals, seats.reshape(-1, len(self.players))

    def _fill_sheets(self, start: int, stop: int) -> Iterator[Record]:
        """When a Python player fails, the last sheet has the deals that were finished."""
        sheet, status = np.zeros(1, SHEET), None
        hooks = Hooks(self.players, self.runs["deal"], self.rules)
        self.run.index, self.run.stop, self.run.announces = start, stop, bool(hooks)
        try:
            while status != FINISHED:
                status = play_deals(self.runs, sheet)
                if status == NEEDS_ANSWER:
                    self.answer(self.place)
                elif status == DEALT:
                    hooks.begin(self.place())
                    advance_at(self.deal_address)
                elif status == DEAL_OVER:
                    hooks.end()
                else:
                    yield sheet[0]
        except StrategyError:
            yield sheet[0]
            raise

    def answer(self, place: Callable[[], str]) -> None:
        """Ask the Python player whose move it is. `place` names the deal, for an error."""
        self._answer[0] = ask(self.players, self.deal_address, self.rules, place)

    def place(self) -> str:
        """The name of the deal under way."""
        run = self.run
        if run.matches:
            return f"deal {run.deal.match.played} of match {run.index} (seed {run.seed})"
        return f"deal {run.index} (seed {run.seed})"


def _compile_runner() -> None:
    play_deals(np.zeros(1, RUN), np.zeros(1, SHEET))  # no deals


def counts_without(rules: Rules, faces: Sequence[int]) -> Array:
    """By face, the tiles of the set that are left when these are taken out."""
    counts = face_counts(rules)
    return counts - np.bincount(np.array(faces, np.int64), minlength=len(counts))
