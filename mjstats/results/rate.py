"""`rate`: the mean of a column by group, with an interval that knows which rows belong together."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from mjstats.base import intervals
from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.results.safety import SAFETY_NAMES
from mjstats.results.tally import Cells, Tally
from mjstats.tiles.faces import SEAT_NAMES

COLUMNS = ("n", "rate", "rate_low", "rate_high")
By = Hashable | pd.Series | Sequence[Hashable | pd.Series] | None


def rate(table: pd.DataFrame, column: Hashable, by: By = None) -> TileFrame:
    """The share or the mean of a column for each group: `n, rate, rate_low, rate_high`.

    `by` is a column, a Series such as `pd.cut` gives, or a list of these. Rows with a missing value or group
    are left out. Rows of one deal, or of one match, are not independent, and the 95% interval allows for it.

    >>> import mjstats as mj
    >>> seats = mj.simulate("riichi", 200, seed=1).seats
    >>> rate(seats, "won", by="seat")[["seat", "n"]].to_numpy().tolist()
    [['E', 200], ['S', 200], ['W', 200], ['N', 200]]
    """
    if not isinstance(table, pd.DataFrame):
        raise MahjongError(f"rate takes a table such as results.seats, not {quote(table)}.")
    values, is_share = _read_values(table, column)
    keys = pd.DataFrame(dict(_read_keys(table, by)), index=pd.RangeIndex(len(table)))
    if keys.columns.empty:
        result = TileFrame(_estimates(values, np.zeros(len(values), np.int64), 1, _units(table), is_share))
    else:
        known = np.flatnonzero(~np.isnan(values) & keys.notna().all(axis=1).to_numpy())
        groups = keys.iloc[known].groupby(list(keys.columns), observed=True, sort=False).ngroup().to_numpy()
        labels = keys.iloc[known[np.unique(groups, return_index=True)[1]]].reset_index(drop=True)
        estimates = _estimates(values[known], groups, len(labels), _units(table)[known], is_share)
        result = TileFrame(labels.join(pd.DataFrame(estimates)))
        result = result.sort_values(list(keys.columns), key=_in_usual_order, ignore_index=True)
    result.attrs = {"column": str(column), "is_share": is_share}
    return result


def _column(table: pd.DataFrame, name: object) -> pd.Series:
    if not isinstance(name, Hashable) or name not in table.columns:
        raise MahjongError(f"The table has no column {quote(name)}. {suggest(name, map(str, table.columns))}")
    if not isinstance(table[name], pd.Series):
        raise MahjongError(f"The table has several columns called {quote(name)}.")
    return table[name]


def _read_values(table: pd.DataFrame, name: Hashable) -> tuple[Array, bool]:
    column = _column(table, name).infer_objects()
    if column.dtype == object:
        column = column.convert_dtypes()
    if not pd.api.types.is_numeric_dtype(column):
        raise MahjongError(
            f"{quote(name)} holds no numbers, so it has no mean. For the share of one value, compare with it "
            f"first: table.assign(hit=table[{quote(name)}] == ...)."
        )
    return column.to_numpy(float, na_value=np.nan), pd.api.types.is_bool_dtype(column)


def _read_keys(table: pd.DataFrame, by: By) -> list[tuple[Hashable, Any]]:
    keys: list[tuple[Hashable, Any]] = []
    for key in [] if by is None else by if isinstance(by, list | tuple) else [by]:
        if not isinstance(key, pd.Series):
            key = _column(table, key)
        elif not key.index.equals(table.index):
            if not key.index.is_unique or not table.index.isin(key.index).all():
                raise MahjongError("A Series in by needs one value for each row of the table, by its index.")
            key = key.reindex(table.index)
        name = "group" if key.name is None else key.name
        if name in COLUMNS or name in dict(keys):
            raise MahjongError(f"The result would have two columns called {quote(name)}. Rename one in by.")
        keys.append((name, key.array))
    return keys


def _units(table: pd.DataFrame) -> Array:
    """For each row, a number for what is independent of the rest: its match, its deal, or the row itself."""
    own = pd.factorize(table["deal"])[0] if "deal" in table else np.arange(len(table))
    by_deal = getattr(table, "_match_of_deal", None)
    if "match" in table:
        matches = pd.factorize(table["match"])[0]
    elif by_deal is not None and "deal" in table and table["deal"].isin(range(len(by_deal))).all():
        matches = by_deal[table["deal"].to_numpy(np.int64)]
    else:
        return own
    return np.where(matches >= 0, matches, -1 - own)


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
