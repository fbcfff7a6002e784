"""A position's rated moves as arrays, with what the networks saw in each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, address_of, record_at
from mjstats.judge.gaps import gaps_of
from mjstats.players.learned.appraisal import points_for_winning
from mjstats.players.learned.inputs import MOVE_INPUTS
from mjstats.players.learned.judgement import ALL_MOVES, JUDGEMENT, MOST_RATINGS, banked, call_rater
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.network import DEAL_IN_CHANCE, GAIN, LOSS, WIN_CHANCE
from mjstats.players.player import can_win
from mjstats.scoring.records import NOBODY
from mjstats.table.position.position import Position
from mjstats.table.state import DEAL

LEADING_WITHIN = 0.02
"""As a share of `Options.scale`."""
THREAT_TO_HALVE = 0.6
"""The root of the opponents' readiness times their cost, at which a table is half calm."""


@dataclass
class Options:
    """An entry for each move, and for each discard after a claim. Amounts are in ordinary wins."""

    position: Position
    model: Record
    judgements: Array  # one `JUDGEMENT`, whose ratings are the first entries. A win comes last.
    inputs: Array  # `MOVE_INPUTS`; zeros for a win or an abortive draw
    moves: Array
    thrown: Array  # faces, or NOBODY
    risk: Array
    gain: Array
    loss: Array
    win: Array
    deal_in: Array

    @property
    def points(self) -> Array:
        return self.gain - self.loss

    @property
    def unit(self) -> float:
        return float(self.model["unit"])

    @property
    def scale(self) -> float:
        """How much rides on the position: 1 for a usual hand at a quiet table."""
        best = self.points.argmax()
        return 0.5 + float(self.gain[best] + self.loss[best])

    @property
    def behind(self) -> Array:
        """How far each is below the best, as a share of `scale`."""
        return (self.points.max() - self.points) / self.scale

    @property
    def leading_weights(self) -> Array:
        """The weights of a mean over the options that are about as good as the best."""
        return np.exp(-self.behind / LEADING_WITHIN)

    @property
    def calm(self) -> float:
        """From 1 at a quiet table down to 0 when opponents threaten."""
        return 1 / (1 + float(self.inputs["all_stakes"].max() / THREAT_TO_HALVE) ** 4)

    @cached_property
    def danger(self) -> Record:
        return self.judgements[0]["danger"]

    @cached_property
    def is_rated(self) -> Array:
        """Whether the deal goes on after the move, so that its `inputs` mean something."""
        return self.inputs["distance"].sum(axis=1) > 0


def rate_position(position: Position, model: Record) -> Options:
    deals, judgements, inputs = position.table(), np.zeros(1, JUDGEMENT), np.zeros(MOST_RATINGS, MOVE_INPUTS)
    judgements["kept"], judgements["danger"]["gaps"] = inputs.ctypes.data, gaps_of(position.facts)
    winnings = rate_all(deals.ctypes.data, address_of(model), judgements.ctypes.data) / model["unit"]
    count, ratings = judgements["count"][0], judgements["ratings"][0]
    if not np.isnan(winnings):
        won = ratings[count]
        won["move"], won["thrown"] = position.actions[0].move, NOBODY
        won["figures"][[GAIN, LOSS, WIN_CHANCE]] = max(winnings, 0), max(-winnings, 0), 1
        count += 1
    ratings = ratings[:count]
    figures = ratings["figures"].T.astype(float)
    amounts = (figures[figure] for figure in (GAIN, LOSS, WIN_CHANCE, DEAL_IN_CHANCE))
    moves = (ratings["move"], ratings["thrown"], ratings["risk"].astype(float))
    return Options(position, model, judgements, inputs[:count], *moves, *amounts)


@kernel
def rate_all(deal_address: int, model_address: int, judgement_address: int) -> float:
    """Rate every move but a win. Returns the points for that, or NaN if there is none."""
    deal, model = record_at(deal_address, DEAL), record_at(model_address, MODEL)
    call_rater(model.rater, (deal, model, ALL_MOVES, record_at(judgement_address, JUDGEMENT)))
    return points_for_winning(deal) - banked(deal.seats[deal.play.actor]) if can_win(deal) else np.nan
