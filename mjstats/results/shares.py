"""The share of rows that are of each sort, such as wins by their value, added up a part at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mjstats.base.native import Array
from mjstats.results.results import Results
from mjstats.results.summary import units
from mjstats.results.tally import Tally


class Sorted(NamedTuple):
    """What one part has: the deal and the sort of each hit, and the deal of each row that could be one."""

    hits: pd.Series
    sorts: pd.Series | Array
    among: pd.Series


def outcomes_of(part: Results) -> Sorted:
    return Sorted(part.deals["deal"], part.deals["outcome"], part.deals["deal"])


def count_sorts(results: Results, find: Callable[[Results], Sorted]) -> tuple[Counter[Any], int]:
    """The hits of each sort, in the order in which the sorts first occur, and the number of rows."""
    counts, rows = Counter[Any](), 0
    for _, part in results.parts():
        found = find(part)
        codes, sorts = pd.factorize(found.sorts)
        counts.update(dict(zip(sorts.tolist(), np.bincount(codes[codes >= 0]).tolist(), strict=True)))
        rows += len(found.among)
    return counts, rows


def shares_of_sorts(
    results: Results, find: Callable[[Results], Sorted], sorts: Sequence[Any], cumulative: bool = False
) -> Array:
    """For each sort, a row of its share and the ends of the interval. `cumulative` adds the earlier sorts."""
    tally = Tally(is_share=True)
    for _, part in results.parts():
        found, unit_of_deal = find(part), units(part.deals)
        sizes = np.bincount(unit_of_deal[found.among], minlength=len(unit_of_deal))
        codes, occurring = pd.factorize(found.sorts, use_na_sentinel=False)
        places, hit_units = pd.Index(sorts).get_indexer(occurring)[codes], unit_of_deal[found.hits]
        used, hits = np.flatnonzero(sizes), np.zeros(len(sizes))
        for place in range(len(sorts)):
            hits = hits * cumulative + np.bincount(hit_units[places == place], minlength=len(sizes))
            tally.add_units(np.full(len(used), place), hits[used], sizes[used])
    return np.column_stack(tally.estimate(len(sorts)))
