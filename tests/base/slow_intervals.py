"""The intervals of one sample, written out plainly, as a reference for those of many at once."""

import math

import numpy as np
from scipy import stats


def ratio(totals, sizes):
    value, groups = sum(totals) / sum(sizes), len(sizes)
    deviations = np.array(totals) - value * np.array(sizes)
    return value, deviations, (deviations**2).sum() * groups / (groups - 1) / sum(sizes) ** 2


def mean(totals, sizes):
    if len(sizes) < 2:
        return sum(totals) / sum(sizes), math.nan, math.nan
    value, deviations, variance = ratio(totals, sizes)
    reach = stats.t.ppf(0.975, len(sizes) - 1) * math.sqrt(variance)
    top = min(10, int(math.sqrt(len(sizes)) / 2) + 2, len(sizes) - 1)
    threshold, *largest = sorted(abs(deviations))[-top - 1 :]
    heaviness = min(np.mean([math.log(one / threshold) for one in largest]), 0.7) if threshold else 0.7
    extreme = max(deviations) if sum(deviations**3) > 1e-9 * sum(abs(deviations) ** 3) else min(deviations)
    beyond = 1.5 * extreme * heaviness / (1 - heaviness) / sum(sizes)
    return value, value - reach + min(beyond, 0), value + reach + max(beyond, 0)


def wilson(p, trials, z):
    """The shares from which `p` is `z` standard errors away."""
    return sorted(np.roots([1 + z * z / trials, -2 * p - z * z / trials, p * p]).real)


def share(hits, sizes):
    p = sum(hits) / sum(sizes)
    plain = wilson(p, sum(sizes), stats.norm.ppf(0.975))
    if max(sizes) == 1:
        return p, *plain
    if len(sizes) < 2:
        return p, math.nan, math.nan
    variance = ratio(hits, sizes)[2]
    worth = p * (1 - p) / variance if variance else sum(sizes)
    low, high = wilson(p, worth, stats.t.ppf(0.975, len(sizes) - 1))
    return (p, low, high) if len(sizes) >= 30 else (p, min(low, plain[0]), max(high, plain[1]))
