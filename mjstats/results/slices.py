"""Results in memory, cut into parts, so that what sums them up needs little room beside them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import progress_bar
from mjstats.results.tables import TABLE_NAMES, LazyTables

if TYPE_CHECKING:
    from mjstats.results.results import Results

DEALS_IN_A_SLICE = 25_000


class TablesOnDemand(dict[str, TileFrame]):
    """Each table is made by `make(name)` when it is first asked for."""

    def __init__(self, make: Callable[[str], TileFrame]) -> None:
        self._make = make

    def __missing__(self, name: str) -> TileFrame:
        if name not in TABLE_NAMES:
            raise KeyError(name)
        self[name] = self._make(name)
        return self[name]


def slices(results: "Results", deals: Array | None, shown: bool) -> Iterator[tuple[int, "Results"]]:
    """See `Results.parts`."""
    cuts = _cuts(results)
    if len(cuts) <= 2:
        yield 0, results
        return
    spans = list(pairwise(cuts))
    if deals is not None:
        spans = [spans[number] for number in np.unique(np.searchsorted(cuts, deals, "right") - 1)] or spans[
            :1
        ]
    with progress_bar(sum(stop - first for first, stop in spans), "deals", shown) as bar:
        for first, stop in spans:
            tables = TablesOnDemand(partial(_slice, results, first, stop))
            events = results.event_store.between(first, stop)
            yield first, type(results)(tables, events, results.rule_sets, results.players, results.seed)
            bar.update(stop - first)


def _cuts(results: "Results") -> list[int]:
    """Where the parts begin and end. Tables whose rows a user has sorted or dropped are not cut."""
    size = len(results)
    if size <= DEALS_IN_A_SLICE or len(results.deals) != size:
        return [0, size]
    if not all(_is_in_order(results.tables[name]) for name in TABLE_NAMES if name in results.tables):
        return [0, size]
    matches = results.deals["match"]
    in_matches = np.flatnonzero(matches.notna())
    numbers = matches.iloc[in_matches].to_numpy(np.int64)
    if (np.diff(numbers) < 0).any():
        return [0, size]
    cuts = np.arange(0, size, DEALS_IN_A_SLICE)
    within = matches.iloc[cuts].notna().to_numpy()
    cuts[within] = in_matches[np.searchsorted(numbers, matches.iloc[cuts[within]].to_numpy(np.int64))]
    return [*np.unique(cuts).tolist(), size]


def _is_in_order(table: TileFrame) -> bool:
    deals = table["deal"].to_numpy()
    return table.index.equals(pd.RangeIndex(len(table))) and bool((deals[1:] >= deals[:-1]).all())


def _slice(results: "Results", first: int, stop: int, name: str) -> TileFrame:
    """A table that nobody has asked for is not built whole."""
    if isinstance(results.tables, LazyTables) and name not in results.tables:
        before, table = results.tables.around(name, first, stop)
        first, stop = first - before, stop - before
    else:
        table = results.tables[name]
    start, end = np.searchsorted(table["deal"].to_numpy(), [first, stop])
    rows = table.iloc[start:end].reset_index(drop=True)
    return rows.assign(deal=rows["deal"] - first)
