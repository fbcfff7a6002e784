"""`compare`: strategies on the same walls, from every seat."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mjstats.base import intervals
from mjstats.base.errors import MahjongError
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.randomness import read_seed
from mjstats.players.catalogue import StrategyLike, all_compiled, read_strategies, read_strategy
from mjstats.players.python_player import Strategy
from mjstats.results.places import final_ranks, shares_places
from mjstats.rules.checks import true_or_false
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules, RulesLike
from mjstats.simulation.luck import MOST_UNITS, watch_luck
from mjstats.simulation.seating import Seating
from mjstats.simulation.simulate import DEALS_IN_A_MATCH, DEFAULT_DEALS, read_total
from mjstats.simulation.workers import Progress, run_job
from mjstats.styles import DEFAULT_PRESET

WON, DEALT_IN, POINTS, POINTS_WON, CLAIMED, DECLARED, DEALS, RANK, LUCK = range(9)
"""What is added up over the seatings of one wall or match."""
DECIMALS = 6
"""Luck is rounded, so that a sum which should be 0 is."""


def compare(
    strategies: Iterable[StrategyLike] | Mapping[str, StrategyLike],
    rules: RulesLike = DEFAULT_PRESET,
    deals: int = DEFAULT_DEALS,
    *,
    matches: int | None = None,
    field: StrategyLike = "balanced",
    seed: int | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = True,
    sharpen: bool = True,
) -> TileFrame:
    """A row per strategy, each of which plays `deals` walls from every seat against `field` players.

    `win`, `deal_in`, `claim`, `riichi` and `points` are per deal, and `win_points` per win. `gain` is
    `points` less the first strategy's, with an interval from the differences on each wall. Both have much of
    the tiles' luck taken out; with `sharpen=False` they are plain means over the very deals of `simulate`.
    With `matches`, each plays so many whole matches from every starting seat, and
    `rank_gain` is how much better its `mean_rank` is than the first strategy's.
    A dict gives the strategies names of your own. The seed is in the table's `attrs`.

    >>> table = compare(["fast", "fast"], deals=50, seed=1)
    >>> table[["strategy", "gain", "gain_low", "gain_high"]]
      strategy  gain  gain_low  gain_high
    0     fast   0.0       0.0        0.0
    1     fast   0.0       0.0        0.0
    """
    rivals = read_strategies(strategies.values() if isinstance(strategies, Mapping) else strategies)
    if not rivals:
        raise MahjongError("strategies is empty. Name some, as in ['fast', 'balanced'].")
    names = [*map(str, strategies)] if isinstance(strategies, Mapping) else _distinct_names(rivals)
    job, total = plan_comparison(load_rules(rules), rivals, deals, matches, field, seed, sharpen)
    pieces = run_job(job, total, workers, executor, progress, partial(comparison_table, job, names))
    _warn_of_near_twins(job, names, np.concatenate([piece[:, POINTS] for piece in pieces], axis=1))
    return comparison_table(job, names, pieces)


def plan_comparison(
    rules: Rules,
    rivals: tuple[Strategy, ...],
    deals: int,
    matches: int | None,
    field: StrategyLike,
    seed: int | None,
    sharpen: bool,
) -> tuple["Comparison", int]:
    """From the arguments of `compare`: the job, and its number of walls or matches."""
    total = read_total(None if deals is DEFAULT_DEALS else deals, matches)
    sharpen = true_or_false("sharpen", sharpen, MahjongError)
    job = Comparison(rules, rivals, read_strategy(field), read_seed(seed), matches is not None, sharpen)
    return job, total


def comparison_table(job: "Comparison", names: Sequence[str], pieces: list[Array]) -> TileFrame:
    """A row for each name. The pieces are what the job's `run` gave, and gains are over the first rival."""
    totals = np.concatenate(pieces, axis=2)
    table = TileFrame(
        {"strategy": name} | _row(job, own, totals[0]) for name, own in zip(names, totals, strict=True)
    )
    table["win_points_low"] = table["win_points_low"].clip(lower=0)
    table.attrs["seed"] = job.seed
    return table


def _row(job: "Comparison", own: Array, first: Array) -> dict[str, Any]:
    """The columns of one strategy. Its totals and the first strategy's are by measure and wall, or match."""
    row = (
        intervals.columns("win", intervals.grouped_share(own[WON], own[DEALS]))
        | intervals.columns("deal_in", intervals.grouped_share(own[DEALT_IN], own[DEALS]))
        | intervals.columns("points", intervals.grouped_mean(own[POINTS] - own[LUCK], own[DEALS]))
        | intervals.columns("gain", intervals.mean(_points_a_deal(own) - _points_a_deal(first)))
        | intervals.columns("win_points", intervals.grouped_mean(own[POINTS_WON], own[WON]))
        | {job.unit: own.shape[1]}
        | intervals.columns("claim", intervals.grouped_share(own[CLAIMED], own[DEALS]))
    )
    if job.rules.has_riichi:
        row |= intervals.columns("riichi", intervals.grouped_share(own[DECLARED], own[DEALS]))
    if job.matches:
        seats = job.rules.players
        row |= intervals.columns("mean_rank", tuple(np.clip(intervals.mean(own[RANK] / seats), 1, seats)))
        row |= intervals.columns("rank_gain", intervals.mean((first[RANK] - own[RANK]) / seats))
    return row


def _points_a_deal(totals: Array) -> Array:
    """A value for each wall or match, whose mean and spread are those of all the points over all the deals.

    Matches differ in length, so this is the delta method. For walls it is the mean over the seats.
    """
    points = totals[POINTS] - totals[LUCK]
    overall = points.sum() / totals[DEALS].sum()
    return overall + (points - overall * totals[DEALS]) / totals[DEALS].mean()


def _distinct_names(rivals: Sequence[Strategy]) -> list[str]:
    """Different strategies of one name are numbered in the order given."""
    names = []
    for rival in rivals:
        namesakes: list[Strategy] = []
        for other in rivals:
            if other.name == rival.name and other not in namesakes:
                namesakes.append(other)
        names.append(f"{rival.name} ({namesakes.index(rival) + 1})" if len(namesakes) > 1 else rival.name)
    return names


def _warn_of_near_twins(job: "Comparison", names: Sequence[str], points: Array) -> None:
    """An interval from a handful of differences is too narrow, and from none it is empty."""
    for name, rival, own in zip(names, job.rivals, points, strict=True):
        differing = np.count_nonzero(own != points[0])
        if differing < intervals.FEW_GROUPS <= len(own) and rival != job.rivals[0]:
            warnings.warn(
                f"{name} and {names[0]} scored differently on only {differing} of {len(own):,} {job.unit}, "
                f"too few for the interval of gain. Play more, unless the two are alike"
                f"{'' if job.matches else ' in separate deals'}.",
                stacklevel=3,
            )
            return


@dataclass(frozen=True)
class Comparison:
    """The job of playing numbered walls, or matches, with each rival in each seat."""

    rules: Rules
    rivals: tuple[Strategy, ...]
    field: Strategy
    seed: int
    matches: bool = False
    counts_luck: bool = True

    @property
    def unit(self) -> str:
        return "matches" if self.matches else "walls"

    @property
    def in_python(self) -> bool:
        return not all_compiled([*self.rivals, self.field])

    @property
    def piece_size(self) -> int:
        deals = 1 if self.in_python else MOST_UNITS // len(self.rivals)
        return max(1, deals // DEALS_IN_A_MATCH if self.matches else deals)

    def run(self, start: int, stop: int) -> Array:
        """Totals over the seatings, by rival, measure and wall or match."""
        return np.array([self._totals(rival, start, stop) for rival in self.rivals]).round(DECIMALS)

    def _totals(self, rival: Strategy, start: int, stop: int) -> Array:
        players = self.rules.players
        seating = Seating(self.rules, [rival] + [self.field] * (players - 1), self.seed)
        seating.run.matches = self.matches

        def play(seat: int) -> Array:
            seating.run.dealer = -seat % players
            lucks = watch_luck(seating.run, start, self.counts_luck)
            measures = self._measures(*seating.play_for_rows(start, stop))
            return np.concatenate([measures, lucks["points"][:, : stop - start, :players]])

        if all_compiled([rival]) and rival == self.field:
            return play(0).sum(axis=2)  # every seating is the same game
        return np.sum([play(seat)[:, :, 0] for seat in range(players)], axis=0)

    def _measures(self, deals: Array, seats: Array) -> Array:
        """By measure but for the luck, wall or match, and player."""
        delta, won = seats["delta"], seats["won"]
        by_measure = [
            won,
            seats["dealt_in"],
            delta,
            delta * won,
            seats["claims"] > 0,
            seats["riichi_turn"] > 0,
        ]
        ranks = _final_ranks(deals, seats, self.rules) if self.matches else np.zeros_like(delta)
        by_seat = np.array([*by_measure, np.ones_like(delta), ranks], np.int64)
        by_player = np.take_along_axis(by_seat, np.argsort(seats["player"], axis=1)[None], axis=2)
        if not self.matches:
            return by_player
        first_deals = np.unique(deals["match"], return_index=True)[1]
        return np.add.reduceat(by_player, first_deals, axis=1)


def _final_ranks(deals: Array, seats: Array, rules: Rules) -> Array:
    """By deal and seat: the place after a match's last deal, and otherwise 0."""
    last, ranks = np.diff(deals["match"], append=-1) != 0, np.zeros(seats.shape, np.int64)
    scores = (seats["start_score"] + seats["delta"])[last]
    order = (np.arange(rules.players) + deals["place"][last, None]) % rules.players
    matches = deals["match"][last].repeat(rules.players)
    found = final_ranks(matches, scores.ravel(), order.ravel(), shares_places(rules))
    ranks[last] = found.reshape(scores.shape)
    return ranks
