"""Rounds of self-play on threads. The next round is played while the networks learn from the last."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

import mjstats as mj
from mjstats.base.native import address_of, new_record
from mjstats.players.learned.judgement import KEPT_INPUTS
from mjstats.players.learned.preparation import untrained_model
from mjstats.players.learned.pricing import set_weights
from mjstats.simulation.practice.moves import LONGEST_DEAL, MOVE_LESSON, practise
from mjstats.simulation.practice.opponents import OPPONENT_LESSON, TILE_LESSON
from mjstats.simulation.practice.settings import PRACTICE
from mjstats.simulation.seating import Seating
from mjstats.tiles.hand_checks import LARGEST_HAND

LESSONS_A_ROUND = 16_384
FIRST_INDEX = 1 << 40
"""Each table plays its own deals from a multiple of this number on, which no simulation reaches."""

Shares = list[tuple[int, mj.Rules]]


class Tables:
    """A table for each set of rules on each thread. The rules get lessons in proportion to their shares."""

    def __init__(self, shares: Shares, seed: int, threads: int) -> None:
        self._models = [untrained_model(rules) for _, rules in shares]
        self._rooms = [_Room(shares, seed, number, LESSONS_A_ROUND // threads) for number in range(threads)]
        self._pool, self._round = ThreadPoolExecutor(threads), list[Future[list[np.ndarray]]]()

    def begin_round(self, arrays: dict[str, np.ndarray] | None, settings: dict[str, float]) -> None:
        """Without weights, all moves are rated alike. The last round must have ended."""
        for model in self._models if arrays else ():
            set_weights(model, arrays)
        self._round = [self._pool.submit(room.play, self._models, settings) for room in self._rooms]

    def lessons(self) -> list[np.ndarray]:
        """Wait for the round's lessons about moves, opponents and tiles."""
        parts = [future.result() for future in self._round]
        moves, opponents, tiles = (np.concatenate(lessons) for lessons in zip(*parts, strict=True))
        firsts = np.cumsum([0, *(len(part[1]) for part in parts)], dtype=np.int32)[:-1]
        tiles["opponent"] += np.repeat(firsts, [len(part[2]) for part in parts])
        return [moves, opponents, tiles]

    def total(self, field: str) -> float:
        return sum(room.practices[field].item() for room in self._rooms)


class _Room:
    """One thread's tables and lessons."""

    def __init__(self, shares: Shares, seed: int, number: int, lessons: int) -> None:
        weights = [share for share, _ in shares]
        self._ends = np.cumsum(weights) * lessons // sum(weights)
        self._seatings = [
            Seating(rules, [mj.strategy("balanced")] * rules.players, seed) for _, rules in shares
        ]
        for table, seating in enumerate(self._seatings, 1 + number * len(shares)):
            seating.run.index = table * FIRST_INDEX
        room = lessons + LONGEST_DEAL
        self._lessons = (
            np.zeros(room, MOVE_LESSON),
            np.zeros(room, OPPONENT_LESSON),
            np.zeros(LARGEST_HAND * room, TILE_LESSON),
        )
        self._stakes = np.ones(len(shares))
        self._kept, self.practices = new_record(KEPT_INPUTS), np.zeros(1, PRACTICE)

    def play(self, models: list[np.record], settings: dict[str, float]) -> list[np.ndarray]:
        practice, counts = self.practices[0], ("moves", "opponents", "tiles")
        for name, value in (settings | dict.fromkeys(counts, 0) | {"kept": address_of(self._kept)}).items():
            practice[name] = value
        for table, (seating, model) in enumerate(zip(self._seatings, models, strict=True)):
            first, practice["model"] = practice["moves"], address_of(model)
            # Where others' limit hands make up most of the stakes, moves differ by a smaller share.
            for name in ("temperature", "wandering_temperature"):
                practice[name] = settings[name] / self._stakes[table]
            practise(seating.runs, self.practices, *self._lessons, self._ends[table])
            if practice["moves"] > first:
                self._stakes[table] = max(self._lessons[0]["stakes"][first : practice["moves"]].mean(), 1)
        return [lessons[: practice[name]] for lessons, name in zip(self._lessons, counts, strict=True)]
