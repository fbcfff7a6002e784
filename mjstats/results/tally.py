"""Shares and means with their intervals, for many keys at once, from rows that come a part at a time.

An interval needs only how many independent units had each size and total. So a tally keeps those counts, and
its result doesn't depend on how the rows were cut into parts, as long as no unit was.
"""

import numpy as np
import pandas as pd

from mjstats.base import intervals
from mjstats.base.intervals import Estimate, Groups
from mjstats.base.native import Array

FEWEST_TO_MERGE = 200_000


class Cells:
    """Rows, grouped by their key, such as a player, and their unit, such as a match. Keys count from 0."""

    def __init__(self, keys: Array, units: Array) -> None:
        self.keys_of_rows = keys.astype(np.int64)
        low, high = units.min(initial=0), units.max(initial=0)
        self.of_rows, pairs = pd.factorize(self.keys_of_rows * (high - low + 1) + (units - low))
        self.keys = pairs // (high - low + 1)
        self.sizes = np.bincount(self.of_rows, minlength=len(pairs))


class Tally:
    def __init__(self, is_share: bool) -> None:
        self._is_share = is_share
        self._units, self._rows = _Counts(), _Counts()
        self._units_by_key = np.zeros(0, np.int64)

    def add(self, cells: Cells, values: Array) -> None:
        """Count a value for each row. A NaN is left out."""
        keys, of_rows, sizes = cells.keys_of_rows, cells.of_rows, cells.sizes
        if values.dtype.kind == "f" and not (known := ~np.isnan(values)).all():
            keys, of_rows, values = keys[known], of_rows[known], values[known]
            sizes = np.bincount(of_rows, minlength=len(sizes))
        totals, used = np.bincount(of_rows, values, len(sizes)), sizes > 0
        self.add_units(cells.keys[used], totals[used], sizes[used])
        if not self._is_share:  # with few units, a mean's interval also needs the rows themselves
            few = self._units_by_key[keys] < intervals.FEW_GROUPS
            self._rows.add(keys[few], values[few].astype(float), np.ones(few.sum(), np.int64))

    def add_units(self, keys: Array, totals: Array, sizes: Array) -> None:
        self._units.add(keys, totals, sizes)
        by_key = np.bincount(keys, minlength=len(self._units_by_key))
        by_key[: len(self._units_by_key)] += self._units_by_key
        self._units_by_key = by_key

    def rows(self, keys: int) -> Array:
        """How many rows each of so many keys has."""
        units = self._units.merged()
        return np.bincount(units.keys, units.sizes * units.copies, keys).astype(np.int64)

    def estimate(self, keys: int) -> Estimate:
        """An array for each of the value and the two ends. A key without rows has none of them."""
        units = self._units.merged()
        if self._is_share:
            return intervals.shares_by_key(units, keys)
        usual = intervals.means_by_key(units, keys)
        wide = intervals.at_least(usual, intervals.means_by_key(self._rows.merged(), keys))
        are_few = np.bincount(units.keys, units.copies, keys) < intervals.FEW_GROUPS
        return usual[0], np.where(are_few, wide[1], usual[1]), np.where(are_few, wide[2], usual[2])


class _Counts:
    """How often each key, total and size occur together."""

    def __init__(self) -> None:
        self._pieces = [Groups(*(np.zeros(0, kind) for kind in (np.int64, float, np.int64, float)))]
        self._waiting = 0

    def add(self, keys: Array, totals: Array, sizes: Array) -> None:
        self._pieces.append(_distinct(Groups(keys, totals, sizes, np.ones(len(keys)))))
        self._waiting += len(self._pieces[-1].keys)
        if self._waiting > max(FEWEST_TO_MERGE, len(self._pieces[0].keys)):  # doubling keeps the time linear
            self.merged()

    def merged(self) -> Groups:
        pieces = [piece for piece in self._pieces if len(piece.keys)] or self._pieces[:1]
        if len(pieces) > 1:
            pieces = [_distinct(Groups(*map(np.concatenate, zip(*pieces, strict=True))))]
        self._pieces, self._waiting = pieces, 0
        return pieces[0]


def _distinct(groups: Groups) -> Groups:
    """Alike groups as one, in a fixed order, so that sums over them are rounded alike."""
    if not len(groups.keys):
        return groups
    room = groups.sizes.max() + 1
    pair_codes, pairs = pd.factorize(groups.keys * room + groups.sizes, sort=True)
    total_codes, totals = pd.factorize(groups.totals, sort=True, use_na_sentinel=False)
    codes, found = pd.factorize(pair_codes * len(totals) + total_codes, sort=True)
    keys, sizes = np.divmod(pairs[found // len(totals)], room)
    return Groups(keys, totals[found % len(totals)], sizes, np.bincount(codes, groups.copies))
