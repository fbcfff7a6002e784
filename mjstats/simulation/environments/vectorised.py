"""The Gymnasium environment of many tables, at each of which one learner sits among compiled players."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from mjstats.base.errors import MahjongError, whole_number
from mjstats.base.native import Array
from mjstats.base.randomness import read_seed
from mjstats.players.python_player import Strategy
from mjstats.rules.options import Rules
from mjstats.simulation.environments.encoding import Encoding, Observation
from mjstats.simulation.environments.stepping import ALL_LEGAL, LEARNER, answer_all, play_all
from mjstats.simulation.runner import RUN
from mjstats.simulation.seating import Seating
from mjstats.table.position.position import Position, position_at

Step = tuple[Observation, Array, Array, Array, dict[str, Any]]


class TablesEnv(Encoding, VectorEnv):
    """A table whose episode ends starts another within the same step, so every observation is a decision."""

    def __init__(self, rules: Rules, tables: int, opponents: Sequence[Strategy], match: bool) -> None:
        Encoding.__init__(self, rules)
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.num_envs, self._opponents, self._match = tables, opponents, match
        self.single_observation_space, self.single_action_space = self._new_spaces()
        self.observation_space = batch_space(self.single_observation_space, tables)
        self.action_space = batch_space(self.single_action_space, tables)
        self._seating = Seating(rules, [Strategy(), *opponents], read_seed(None))  # each table is a copy
        self._seating.run.matches = match
        self._runs = np.zeros(0, RUN)
        self._fresh = 0  # the number of the next deal or match

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start every table anew. With a seed, they play the deals or matches of `simulate` from 0 on."""
        if seed is not None:
            self._seating.run.seed, self._fresh = read_seed(seed), 0
        self._runs = np.tile(self._seating.runs.view(np.uint8), self.num_envs).view(RUN)
        observation, *_, info = self._play_on()
        return observation, info

    def step(self, actions: Any) -> Step:
        """An action for each table. An illegal one raises `MahjongError`, and changes no table."""
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise MahjongError(
                f"actions must be {self.num_envs} whole numbers, one for each table, "
                f"not {given.dtype} of the shape {given.shape}."
            )
        table = answer_all(self._tables(), self._numbers, np.array(given, np.int64))
        if table != ALL_LEGAL:
            mask = self._observe(self._address(table), LEARNER)["action_mask"]
            raise MahjongError(f"Table {table}: {self._refusal(int(given[table]), mask)}")
        return self._play_on()

    def position(self, table: int) -> Position:
        """The learner's `Position` at one table."""
        return position_at(self._address(table), self.rules)

    def _play_on(self) -> Step:
        tables = self.num_envs
        rows = np.zeros((tables, self._size), np.float32)
        masks = np.zeros((tables, len(self.action_names)), np.int8)
        rewards, ended, episodes = np.zeros(tables), np.zeros(tables, bool), np.zeros(tables, np.int64)
        outputs = rows, masks, rewards, ended, episodes
        self._fresh = play_all(self._runs, self._fresh, self._layouts, self._numbers, outputs)
        info = {"number": episodes, "_number": np.ones(tables, bool)}
        return {"observation": rows, "action_mask": masks}, rewards, ended, np.zeros(tables, bool), info

    def _tables(self) -> Array:
        if not len(self._runs):
            raise MahjongError("No deal has begun. Call reset() first.")
        return self._runs

    def _address(self, table: int) -> int:
        number = whole_number("table", table, 0, self.num_envs - 1)
        return int(self._tables()["deal"][number:].ctypes.data)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a new one that needs `reset`: the tables hold addresses in this process."""
        return TablesEnv, (self.rules, self.num_envs, self._opponents, self._match)
