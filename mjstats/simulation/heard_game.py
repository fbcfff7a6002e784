"""A `Game` at which Python players hear of each deal's start and end, as they do in `simulate`."""

from collections.abc import Sequence

from mjstats.players.hooks import Beginning, Hooks
from mjstats.players.python_player import Strategy
from mjstats.rules.options import Rules
from mjstats.simulation.game import Game
from mjstats.simulation.runner import DEAL_OVER, DEALT
from mjstats.table.replay import advance_at


class HeardGame(Game):
    """The caller still asks the `players` for their moves. They are by player number."""

    def __init__(
        self, rules: Rules, players: Sequence[Strategy], seed: int, match: bool, names: Sequence[str]
    ) -> None:
        self._players = players
        self._beginnings: dict[int, Beginning] = {}  # by deal
        super().__init__(rules, seed=seed, match=match, names=names)

    def begin_again(self) -> None:
        """After moves were taken back: call `begin` once more for the deal under way."""
        if self._hooks:
            self._hooks.begin_with(self._beginnings[self.deals_played])

    def _set_table(self, rules: Rules, seed: int) -> None:
        super()._set_table(rules, seed)
        self._hooks = Hooks(self._players, self._seating.runs["deal"], rules)
        self._seating.run.announces = bool(self._hooks)

    def _run(self) -> int:
        while (status := super()._run()) in (DEALT, DEAL_OVER):
            if status == DEALT:
                self._beginnings[self.deals_played] = self._hooks.begin(self._seating.place())
                advance_at(self._seating.deal_address)
            else:
                self._hooks.end()
        return status
