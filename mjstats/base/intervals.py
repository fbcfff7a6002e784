"""95% intervals. Each takes the units that are independent: deals, matches or walls."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mjstats.base.native import Array

Z = 1.959963984540054
TAIL_VALUES, HEAVIEST, TAIL_MARGIN = 10, 0.7, 1.5
"""Chosen so that resampled Hong Kong results are covered about 95 times in 100."""
FEW_GROUPS = 30
"""Fewer groups than this can agree by chance, which would leave next to no interval."""
ROUNDING = 1e-9
"""A sample that leans by a smaller share than this is symmetric, and counts as leaning down."""
Estimate = tuple[Any, Any, Any]
"""A value, and the low and high ends of its interval."""


class Groups(NamedTuple):
    """Independent groups of observations. Each belongs to a key, such as a player's number."""

    keys: Array
    totals: Array
    sizes: Array
    copies: Array  # how many such groups there are


def columns(name: str, estimate: Estimate) -> dict[str, Any]:
    """The table columns `name`, `name_low` and `name_high`."""
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def share(hits: ArrayLike, trials: ArrayLike) -> Estimate:
    """Wilson's interval for independent trials. It stays within 0 and 1, and is not empty at either."""
    n = np.asarray(trials, float)
    with np.errstate(divide="ignore", invalid="ignore"):
        p = np.asarray(hits, float) / n
        return p, *_wilson(p, n, Z)


def mean(values: ArrayLike) -> Estimate:
    """The mean of independent values. With fewer than two, its interval is missing."""
    totals = np.asarray(values, float)
    return grouped_mean(totals, np.ones(len(totals)))


def mean_and_reach(values: ArrayLike) -> tuple[float, float]:
    """The mean of independent values, and how far its interval reaches on the longer side."""
    value, low, high = mean(values)
    return value, max(high - value, value - low)


def grouped_mean(totals: Array, sizes: Array) -> Estimate:
    """The mean of observations that come in independent groups, from each group's total and size.

    An empty group says nothing.
    """
    return _of_one_key(means_by_key, totals[sizes > 0], sizes[sizes > 0])


def grouped_share(hits: Array, sizes: Array) -> Estimate:
    return _of_one_key(shares_by_key, hits, sizes)


def _of_one_key(estimate: Callable[[Groups, int], Estimate], totals: Array, sizes: Array) -> Estimate:
    value, low, high = estimate(Groups(np.zeros(len(sizes), np.int64), totals, sizes, np.ones(len(sizes))), 1)
    return float(value[0]), float(low[0]), float(high[0])


@np.errstate(divide="ignore", invalid="ignore")
def means_by_key(groups: Groups, keys: int) -> Estimate:
    """Student's interval for each of so many keys, longer on one side when the tail there is heavy."""
    ratio = _Ratio(groups, keys)
    reach = _student(ratio.groups) * np.sqrt(ratio.variance)
    beyond = np.where(reach > 0, _unseen_tail(ratio, groups) / ratio.size, 0.0)
    return (
        ratio.value,
        ratio.value - reach + np.minimum(beyond, 0),
        ratio.value + reach + np.maximum(beyond, 0),
    )


@np.errstate(divide="ignore", invalid="ignore")
def shares_by_key(groups: Groups, keys: int) -> Estimate:
    """For each of so many keys, Wilson's interval at the number of trials that its groups are worth."""
    ratio = _Ratio(groups, keys)
    p, plain = ratio.value, share(ratio.total, ratio.size)
    worth = np.where(ratio.variance > 0, p * (1 - p) / ratio.variance, ratio.size)
    usual = p, *_wilson(p, worth, _student(ratio.groups))
    cases = [ratio.sum(groups.sizes > 1) == 0, ratio.groups < FEW_GROUPS]
    wide = at_least(usual, plain)
    low, high = (np.select(cases, [plain[end], wide[end]], usual[end]) for end in (1, 2))
    return p, low, high


class _Ratio:
    """By key, the overall mean and its variance by the delta method. `deviations` are by group."""

    def __init__(self, groups: Groups, keys: int) -> None:
        self._groups, self._keys = groups, keys
        self.groups, self.total, self.size = self.sum(1), self.sum(groups.totals), self.sum(groups.sizes)
        self.value = self.total / self.size
        self.deviations = groups.totals - self.value[groups.keys] * groups.sizes
        spread = self.sum(self.deviations**2) * self.groups / (self.groups - 1)
        self.variance = np.where(self.groups > 1, spread / self.size**2, np.nan)

    def sum(self, values: Any) -> Array:
        return np.bincount(self._groups.keys, values * self._groups.copies, self._keys).astype(float)


def _unseen_tail(ratio: _Ratio, groups: Groups) -> Array:
    """What deviations larger than any in the sample may add to its total, on the side to which it leans.

    With payments that double, a short run often lacks the rare large ones that carry the mean, and Student's
    interval alone covers it only 80 to 90 times in 100. If the tail is Pareto's with exponent 1 / heaviness
    (Hill's estimate), the part beyond the largest value adds about that value x heaviness / (1 - heaviness).
    For a light tail this is next to nothing.
    """
    deviations, cubes = ratio.deviations, ratio.deviations * ratio.deviations**2
    largest, least = np.zeros((2, len(ratio.groups)))
    np.maximum.at(largest, groups.keys, deviations)
    np.minimum.at(least, groups.keys, deviations)
    leans_up = ratio.sum(cubes) > ROUNDING * ratio.sum(np.abs(cubes))
    heaviness = _heaviness(np.abs(deviations), groups, ratio.groups)
    return TAIL_MARGIN * np.where(leans_up, largest, least) * heaviness / (1 - heaviness)


def _heaviness(distances: Array, groups: Groups, counts: Array) -> Array:
    """By key, Hill's estimate: the mean logarithm of the `top` largest distances over the next one."""
    top = np.minimum(np.minimum(np.sqrt(counts) // 2 + 2, TAIL_VALUES), counts - 1)
    order = np.argsort(-distances)
    order = order[np.argsort(groups.keys[order], kind="stable")]
    keys, distances, copies = groups.keys[order], distances[order], groups.copies[order]
    larger = np.cumsum(copies) - copies - (np.cumsum(counts) - counts)[keys]
    places_left = top[keys] - larger
    is_next, in_top = (places_left >= 0) & (places_left < copies), places_left > 0
    threshold = np.bincount(keys[is_next], distances[is_next], len(counts))
    logs = np.log(distances[in_top] / threshold[keys[in_top]]) * np.minimum(places_left, copies)[in_top]
    mean_log = np.bincount(keys[in_top], logs, len(counts)) / top
    return np.where(threshold > 0, np.minimum(mean_log, HEAVIEST), HEAVIEST)


def at_least(estimate: Estimate, other: Estimate) -> Estimate:
    """An estimate whose interval takes in the other's. A missing one stays missing."""
    return estimate[0], np.minimum(estimate[1], other[1]), np.maximum(estimate[2], other[2])


def _wilson(p: Any, n: Any, z: Any) -> tuple[Any, Any]:
    centre = (p + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * np.sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return np.clip(centre - reach, 0, p), np.clip(centre + reach, p, 1)


def _student(groups: Array) -> Array:
    """It is missing for fewer than two groups."""
    from scipy.special import stdtrit

    distinct, places = np.unique(groups, return_inverse=True)
    return np.where(distinct > 1, stdtrit(np.maximum(distinct - 1, 1), 0.975), np.nan)[places]
