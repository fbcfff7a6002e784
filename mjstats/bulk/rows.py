"""Reading a table of questions: in each row a hand or a position, and the keywords that go with it."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from mjstats.base.errors import OTHER_NAMES, HandError, MahjongError, quote
from mjstats.base.native import Array
from mjstats.rules.options import Rules
from mjstats.rules.situation import SeatView, unknown_keyword
from mjstats.tiles.faces import KINDS

Table: TypeAlias = pd.DataFrame | Iterable[Any]


@dataclass(frozen=True)
class Rows:
    """`columns` are the keywords that differ from row to row, and `constants` those that hold for all."""

    hands: pd.Series[Any]
    columns: dict[str, pd.Series[Any]]
    constants: dict[str, Any]

    def __len__(self) -> int:
        return len(self.hands)

    def take(self, rows: slice | Array) -> Rows:
        columns = {key: column.iloc[rows] for key, column in self.columns.items()}
        return Rows(self.hands.iloc[rows], columns, self.constants)

    def questions(self) -> Iterator[tuple[Any, dict[str, Any]] | None]:
        """Each row's hand and keywords, or None without a hand. A missing or empty cell says nothing."""
        cells = {key: _cells(column) for key, column in self.columns.items()}
        for row, (hand, is_missing) in enumerate(zip(self.hands.tolist(), self.hands.isna(), strict=True)):
            own = {key: column[row] for key, column in cells.items() if column[row] is not None}
            yield None if is_missing else (hand, self.constants | own)

    def naming_row(self, row: int, error: MahjongError) -> MahjongError:
        label = self.hands.index[row : row + 1].tolist()[0]
        return type(error)(f"Row {quote(label)}: {error} To go on past such rows, give errors='coerce'.")


def _cells(column: pd.Series[Any]) -> list[Any]:
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [
        None if is_missing or (isinstance(cell, str) and not cell) else cell for cell, is_missing in cells
    ]


def read_rows(table: Table, rules: Rules | None, keys: Collection[str], keywords: Mapping[str, Any]) -> Rows:
    """`keys` are the keywords that the call takes. A DataFrame's other columns are ignored."""
    for key in (key for key in keywords if key not in keys):
        raise unknown_keyword(key, keys, rules)
    hands, columns = _read_frame(table, keys) if isinstance(table, pd.DataFrame) else (_read_hands(table), {})
    for key, value in keywords.items():
        if key in columns:
            raise MahjongError(f"{key} is both a keyword and a column. Give it once.")
        if isinstance(value, pd.Series):
            if not value.index.equals(hands.index):
                raise MahjongError(f"{key} is a Series, so it must have the same index as the hands.")
            columns[key] = value
    return Rows(hands, columns, {key: value for key, value in keywords.items() if key not in columns})


def _read_hands(hands: Any) -> pd.Series[Any]:
    if isinstance(hands, pd.Series):
        return hands
    if isinstance(hands, str | bytes | Mapping | Set) or not isinstance(hands, Iterable):
        raise MahjongError(
            f"The hands must be a DataFrame, a Series or a list, not {quote(hands)}. For one, use [hand], "
            "and for a file, mj.read_hands(path)."
        )
    if isinstance(hands, np.ndarray) and hands.ndim != 1:
        if hands.shape[1:] != (KINDS,):
            raise HandError(
                f"An array needs a row of {KINDS} counts for each hand, not the shape {hands.shape}."
            )
    return pd.Series(list(hands), dtype=object)


def _read_frame(
    frame: pd.DataFrame, keys: Collection[str]
) -> tuple[pd.Series[Any], dict[str, pd.Series[Any]]]:
    """Positions have their own situation, so beside them no other column is read."""
    names = list(frame.columns)
    for name in ("position", "hand", *keys):
        if names.count(name) > 1:
            raise MahjongError(f"The table has {names.count(name)} columns called {name}. Keep one.")
    for name in ("position", "hand"):
        if name in names and _has_positions(frame[name]):
            return frame[name], {}
    if "hand" not in names:
        if "position" in names and frame["position"].isna().all():
            return frame["position"], {}
        raise MahjongError(f"The table needs a column called hand, or position, and has {quote(names)}.")
    _warn_of_near_names(names, keys)
    return frame["hand"], {name: frame[name] for name in names if name in keys}


def _has_positions(column: pd.Series[Any]) -> bool:
    if column.dtype != object or pd.api.types.infer_dtype(column) == "string":
        return False
    values = column.dropna()
    return len(values) > 0 and all(isinstance(value, SeatView) for value in values)


def _warn_of_near_names(names: list[Any], keys: Collection[str]) -> None:
    """A column `tsumo` or `Seat` that went unread would give wrong figures that look right."""
    for name in (name for name in names if isinstance(name, str) and name not in keys):
        plain = "_".join(name.lower().replace("-", " ").split())
        for key in (plain, *OTHER_NAMES.get(plain, ())):
            if key in keys and key not in names:
                warnings.warn(f"The column {quote(name)} is not read. Did you mean {key!r}?", stacklevel=6)
