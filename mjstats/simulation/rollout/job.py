"""The job of playing a rollout's numbered trials, on any worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mjstats.base.errors import HandError, MahjongError
from mjstats.base.native import Array, address_of
from mjstats.players.catalogue import BuiltIn, Compiled, all_compiled, strategy
from mjstats.players.python_player import Strategy
from mjstats.simulation.luck import watch_luck
from mjstats.simulation.rollout import trials as t
from mjstats.simulation.rollout.unseen import IDLE_SCALE
from mjstats.simulation.seating import Seating, counts_without
from mjstats.simulation.simulate import as_in_the_set
from mjstats.table.history import PASS_NAMES
from mjstats.table.position.checks import concealed_count
from mjstats.table.position.facts import Facts, SeatFacts
from mjstats.table.position.layout import lay_table
from mjstats.tiles.faces import BONUS_TILES
from mjstats.tiles.groups import kinds_in

COMPILED_PIECE, PYTHON_PIECE = 100, 1
# Both figures make hidden hands ready as often as the real ones, in 700 simulated deals of each style with
# seed 7. `scripts/rollout_check.py` checks the outcome on other deals.
IDLE_SHARE = 0.65
"""The unseen tiles are better than a player's draws were, since the worst lie in the piles. So a hidden hand
loses some draws: this much of the piles' share of the tiles. Under riichi rules it needs to lose none,
nor with a void suit to choose, where it already loses the turns that threw a void tile."""
DRAWS_FOR_PASSES = 12
"""Under a card, so many draws stand for the passes that open a deal."""


@dataclass(frozen=True)
class Rollout:
    """`players` begins with the seat that decides. Without `moves`, its player is left to choose."""

    facts: Facts
    moves: tuple[int, ...]
    may_declare: bool
    players: tuple[Strategy, ...]
    seed: int
    counts_luck: bool = True
    behind: tuple[int, ...] = ()  # the places in `moves` of those that are out of the race
    unit: str = "trials"

    @property
    def in_python(self) -> bool:
        return not all_compiled(self.players)

    @property
    def piece_size(self) -> int:
        return PYTHON_PIECE if self.in_python else COMPILED_PIECE

    def run(self, start: int, stop: int) -> Array:
        """Outcomes by trial, choice and field."""
        by_seat = self.players[-self.facts.seat :] + self.players[: -self.facts.seat]
        seating, models = Seating(self.facts.rules, by_seat, self.seed), self.models(by_seat)
        trials = self.trials(models)
        outcomes = np.zeros((stop - start, max(1, len(self.moves)), len(t.OUTCOME_FIELDS)))
        lucks = watch_luck(seating.run, start, self.counts_luck)
        trials["watcher"], trials["seen"]["watched"] = seating.run.deal.watcher, lucks.ctypes.data
        seating.run.index, seating.run.stop = start, stop
        while (status := t.play_trials(seating.runs, trials, outcomes, start)) == t.NEEDS_PLAYER:
            seating.answer(lambda: f"trial {seating.run.index} (seed {self.seed})")
        if status == t.NO_TABLE and trials["without_hands"][0] == t.MOST_WITHOUT_HANDS:
            raise HandError(
                "The unseen tiles make no hands that fit what the others have thrown and declared."
            )
        if status == t.NO_TABLE:
            raise MahjongError(
                f"None of {t.MOST_TABLES:,} tables lasted until turn {self.facts.own.turns + 1}: somebody "
                "won, or too few unseen tiles were left. Give an earlier turn, or fewer visible tiles."
            )
        return outcomes

    def models(self, by_seat: Sequence[Strategy]) -> list[Compiled]:
        """Who builds each seat's hidden hand: its own player, if that is compiled and plays to win."""
        models = []
        for player, other in zip(by_seat, self.facts.seats, strict=True):
            own = player if type(player) is BuiltIn and player.dials and not other.riichi_turn else None
            models.append((own or strategy("balanced")).compiled(self.facts.rules))
        return models

    def trials(self, models: list[Compiled]) -> Array:
        """An array of one `TRIAL`. The caller keeps `models` alive."""
        facts, trials = self.facts, np.zeros(1, t.TRIAL)
        trial, choices = trials[0], self.moves or (t.FREE_CHOICE,)
        trial["seen"][:] = lay_table(facts)
        unseen = trial["unseen"][0]
        unseen["free"], trial["pooled"]["visible"] = self._unseen(), self._visible()
        thrown = len(facts.visible) + sum(len(other.lying) for other in facts.seats)
        if not facts.rules.has_sticks and len(facts.rules.winning_kinds(())) == 1:
            unseen["idle_draws"] = IDLE_SCALE * IDLE_SHARE * thrown / (thrown + unseen["free"].sum())
        unseen["open_flowers"] = self._seats_where(lambda other: other.flowers is None)
        unseen["all_sets"] = self._seats_where(lambda other: other.melds is not None)
        trial["pooled"]["seats"] = self._seats_where(lambda other: other.is_unknown)
        trial["is_wall_estimated"], trial["may_have_declared"] = (
            facts.is_wall_estimated,
            facts.may_have_declared,
        )
        passes = 1 if facts.pass_step is None else facts.pass_step / len(PASS_NAMES)
        trial["draws"] = round(DRAWS_FOR_PASSES * passes) * facts.rules.uses_card
        trial["models"][: len(models)] = [model.address for model in models]
        trial["model_dials"][: len(models)] = [address_of(model.dials) for model in models]
        trial["choices"][: len(choices)], trial["choice_count"] = choices, len(choices)
        trial["may_declare"], trial["is_behind"][list(self.behind)] = self.may_declare, True
        return trials

    def _seats_where(self, test: Callable[[SeatFacts], bool]) -> int:
        return sum(test(other) << seat for seat, other in enumerate(self.facts.seats))

    def _visible(self) -> Array:
        """A five that is written plain is red, if the set has no other."""
        return self._not_among(self.facts._replace(visible=())) - self._not_among(self.facts)

    @staticmethod
    def _not_among(facts: Facts) -> Array:
        return counts_without(facts.rules, as_in_the_set([*facts.concealed(), *facts.face_up()], facts.rules))

    def _unseen(self) -> Array:
        facts, rules = self.facts, self.facts.rules
        unseen = self._not_among(facts)
        flowers = int(unseen[kinds_in(BONUS_TILES)].sum()) if rules.record["flowers"] else 0
        in_hands = sum(concealed_count(facts, seat) for seat in range(rules.players) if seat != facts.seat)
        in_wall = max(flowers, rules.record["dead_wall"] - len(facts.indicators))
        if unseen.sum() < in_hands + in_wall:
            raise HandError(
                "So many tiles are visible that too few are left for the other hands and a wall. A rollout "
                "deals whole hands to the others, so give their sets in a Position, and not among visible."
            )
        return unseen
