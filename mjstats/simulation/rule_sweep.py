"""One strategy on the same walls under several rules: how it fares, and what the deals are like."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from mjstats.base import intervals
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.players.catalogue import StrategyLike
from mjstats.players.python_player import Strategy
from mjstats.rules.options import Rules
from mjstats.simulation.compare import Comparison, comparison_table, plan_comparison
from mjstats.simulation.seating import Seating
from mjstats.simulation.workers import Progress, run_job
from mjstats.table.state import SELF_DRAW

DEALS, DRAWN, SELF_DRAWN, TURNS, WINS, VALUE, POINTS, SQUARES = range(8)
"""What is added up over the deals of one wall or match."""

Piece = list[tuple[Array, Array]]
"""For each rule set: what `Comparison.run` gives, and its deals' totals by measure and wall or match."""


def compare_rules(
    player: Strategy,
    rule_sets: Sequence[Rules],
    deals: int,
    *,
    matches: int | None = None,
    field: StrategyLike = "balanced",
    seed: int | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = True,
    sharpen: bool = True,
) -> TileFrame:
    """A row for each rule set, with the columns of `compare` and then those that describe the deals."""
    first, total = plan_comparison(rule_sets[0], (player,), deals, matches, field, seed, sharpen)
    job = RuleSweep(tuple(replace(first, rules=rules) for rules in rule_sets))
    return _table(job, run_job(job, total, workers, executor, progress, partial(_table, job)))


@dataclass(frozen=True)
class RuleSweep:
    """The job of playing numbered walls, or matches, under each rule set."""

    comparisons: tuple[Comparison, ...]

    @property
    def unit(self) -> str:
        return self.comparisons[0].unit

    @property
    def in_python(self) -> bool:
        return self.comparisons[0].in_python

    @property
    def piece_size(self) -> int:
        return max(1, self.comparisons[0].piece_size // len(self.comparisons))

    def run(self, start: int, stop: int) -> Piece:
        return [(one.run(start, stop), _deal_totals(one, start, stop)) for one in self.comparisons]


def _deal_totals(job: Comparison, start: int, stop: int) -> Array:
    """Each wall is played once more, as in `simulate` with the strategy as player 0.

    Those of the comparison would not do: they share their walls, and each seat draws its own tiles.
    """
    seating = Seating(job.rules, [*job.rivals, *[job.field] * (job.rules.players - 1)], job.seed)
    seating.run.matches = job.matches
    deals, seats = seating.play_for_rows(start, stop)
    wins, points = seats["won"].sum(axis=1), seats["delta"][seats["player"] == 0].astype(float)
    by_deal = [
        np.ones(len(deals)),
        wins == 0,
        (wins > 0) & (deals["outcome"] == SELF_DRAW),
        deals["turns"],
        wins,
        (seats["value"] * seats["won"]).sum(axis=1),
        points,
        points**2,
    ]
    units = deals["match"] - start if job.matches else np.arange(len(deals))
    return np.array([np.bincount(units, measure, stop - start) for measure in by_deal])


def _table(job: RuleSweep, pieces: list[Piece]) -> TileFrame:
    rows = []
    for number, one in enumerate(job.comparisons):
        beside_first = [np.concatenate([piece[0][0], piece[number][0]]) for piece in pieces]
        compared = comparison_table(one, [one.rivals[0].name] * 2, beside_first).to_dict("records")[1]
        rows.append(compared | _deal_columns(np.concatenate([piece[number][1] for piece in pieces], axis=1)))
    table = TileFrame(rows)
    table.attrs["seed"] = job.comparisons[0].seed
    return table


def _deal_columns(totals: Array) -> dict[str, float]:
    deals = totals[DEALS].sum()
    variance = totals[SQUARES].sum() / deals - (totals[POINTS].sum() / deals) ** 2
    return (
        intervals.columns("drawn", intervals.grouped_share(totals[DRAWN], totals[DEALS]))
        | intervals.columns("self_drawn", intervals.grouped_share(totals[SELF_DRAWN], totals[DEALS]))
        | intervals.columns("turns", intervals.grouped_mean(totals[TURNS], totals[DEALS]))
        | intervals.columns("value", intervals.grouped_mean(totals[VALUE], totals[WINS]))
        | {"spread": float(np.sqrt(max(variance, 0)))}
    )
