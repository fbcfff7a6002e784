"""`rate`: the mean of a column by group, with an interval that knows which rows belong together."""

import warnings
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from mjstats.base import intervals
from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.watching import watching
from mjstats.results.safety import SAFETY_NAMES
from mjstats.results.summary import POOLED_TABLES
from mjstats.results.tally import Cells, Tally
from mjstats.tiles.faces import SEAT_NAMES

COLUMNS = ("n", "rate", "rate_low", "rate_high")
QUICK_ROWS = 200_000
"""So few need no sign of progress."""
By = Hashable | pd.Series | Sequence[Hashable | pd.Series] | None


def rate(
    table: pd.DataFrame, column: Hashable | pd.Series, by: By = None, *, progress: bool = True
) -> TileFrame:
    """The share or the mean of a column for each group: `n, rate, rate_low, rate_high`.

    `column` is a name, or a Series such as `table.turn > 9`. `by` is one of these or a list of them. Rows
    with a missing value or group are left out. Rows of one deal, or of one match, are not independent, and
    the 95% interval allows for it.

    >>> import mjstats as mj
    >>> seats = mj.simulate("riichi", 200, seed=1).seats
    >>> rate(seats, "won", by="seat")[["seat", "n"]].to_numpy().tolist()
    [['E', 200], ['S', 200], ['W', 200], ['N', 200]]
    """
    if not isinstance(table, pd.DataFrame):
        raise MahjongError(f"rate takes a table such as results.seats, not {quote(table)}.")
    with watching("rates", shown=progress and len(table) > QUICK_ROWS):
        return _rates(table, _column(table, column), by)


def _rates(table: pd.DataFrame, measured: pd.Series, by: By) -> TileFrame:
    values, is_share = _read_values(measured)
    keys = pd.DataFrame(dict(_read_keys(table, by)), index=pd.RangeIndex(len(table)))
    known = np.flatnonzero(~np.isnan(values) & keys.notna().all(axis=1).to_numpy(bool))
    if keys.columns.empty:
        groups: Array = np.zeros(len(known), np.int64)
        result = TileFrame(_estimates(values[known], groups, 1, _units(table)[known], is_share))
    else:
        groups = keys.iloc[known].groupby(list(keys.columns), observed=True, sort=False).ngroup().to_numpy()
        labels = keys.iloc[known[np.unique(groups, return_index=True)[1]]].reset_index(drop=True)
        estimates = _estimates(values[known], groups, len(labels), _units(table)[known], is_share)
        result = TileFrame(labels.join(pd.DataFrame(estimates)))
        result = result.sort_values(list(keys.columns), key=_in_usual_order, ignore_index=True)
    if _pools_table_sizes(table, known, groups):
        warnings.warn(POOLED_TABLES, stacklevel=3)
    result.attrs = {"is_share": is_share} | ({} if measured.name is None else {"column": str(measured.name)})
    return result


def _column(table: pd.DataFrame, name: object) -> pd.Series:
    """A column by its name, or a Series in the order of the table's rows."""
    if isinstance(name, pd.Series):
        if name.index.equals(table.index):
            return name
        if not name.index.is_unique or not table.index.isin(name.index).all():
            raise MahjongError("A Series needs one value for each row of the table, by its index.")
        return name.reindex(table.index)
    if not isinstance(name, Hashable) or name not in table.columns:
        raise MahjongError(f"The table has no column {quote(name)}. {suggest(name, map(str, table.columns))}")
    if not isinstance(table[name], pd.Series):
        raise MahjongError(f"The table has several columns called {quote(name)}.")
    return table[name]


def _read_values(given: pd.Series) -> tuple[Array, bool]:
    column, name = given.infer_objects(), given.name
    if column.dtype == object:
        column = column.convert_dtypes()
    if not pd.api.types.is_numeric_dtype(column):
        raise MahjongError(
            f"{quote(name)} holds no numbers, so it has no mean. For the share of one value, compare with it "
            f"first: mj.rate(table, table[{quote(name)}] == ...)."
        )
    return column.to_numpy(float, na_value=np.nan), pd.api.types.is_bool_dtype(column)


def _read_keys(table: pd.DataFrame, by: By) -> list[tuple[Hashable, Any]]:
    keys: list[tuple[Hashable, Any]] = []
    for given in [] if by is None else by if isinstance(by, list | tuple) else [by]:
        key = _column(table, given)
        name = "group" if key.name is None else key.name
        if name in COLUMNS or name in dict(keys):
            raise MahjongError(f"The result would have two columns called {quote(name)}. Rename one in by.")
        keys.append((name, key.array))
    return keys


def _units(table: pd.DataFrame) -> Array:
    """For each row, a number for what is independent of the rest: its match, its deal, or the row itself."""
    own = pd.factorize(table["deal"])[0] if "deal" in table else np.arange(len(table))
    matches = pd.factorize(table["match"])[0] if "match" in table else _of_rows(table, "_match_of_deal")
    return own if matches is None else np.where(matches >= 0, matches, -1 - own)


def _of_rows(table: pd.DataFrame, fact: str) -> Array | None:
    """For each row, a fact of its deal, if the table came from `Results` and still knows it."""
    by_deal: Array | None = getattr(table, fact, None)
    if by_deal is None or "deal" not in table or not table["deal"].isin(range(len(by_deal))).all():
        return None
    return by_deal[table["deal"].to_numpy(np.int64)]


def _pools_table_sizes(table: pd.DataFrame, rows: Array, groups: Array) -> bool:
    """Whether one of the groups of these rows has deals of three players and deals of four."""
    sizes = _of_rows(table, "_players_of_deal")
    return sizes is not None and bool((pd.Series(sizes[rows]).groupby(groups).nunique() > 1).any())


def _estimates(values: Array, groups: Array, count: int, units: Array, is_share: bool) -> dict[str, Array]:
    tally = Tally(is_share)
    tally.add(Cells(groups, units), values)
    return {"n": tally.rows(count)} | intervals.columns("rate", tally.estimate(count))


def _in_usual_order(labels: pd.Series) -> pd.Series:
    """Seats go in the order of play, and classes of safety from the safest."""
    for order in (SEAT_NAMES, SAFETY_NAMES):
        if pd.api.types.infer_dtype(labels) == "string" and labels.isin(order).all():
            return labels.map(order.index)
    return labels
