"""A pandas column as compiled readers take it: the bytes of its text, in Arrow's layout."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from mjstats.base.native import Array
from mjstats.scoring.text_hands import Column
from mjstats.tiles.hand import Hand

NO_TEXT = "?"
"""It stands for a value that is not text. No reader takes it, so its row is left for Python."""


class TextColumn:
    """A missing value is the empty text, and a `Hand` its canonical text."""

    def __init__(self, values: pd.Series[Any]) -> None:
        text = _as_arrow(values).cast(pa.large_string())
        text = text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text
        if text.null_count and values.dtype != object:  # Arrow lets a null keep the bytes of an earlier value
            text = text.fill_null("")
        _, ends, data = text.buffers()
        self._ends = np.frombuffer(ends or bytes(8), np.int64)[text.offset : text.offset + len(text) + 1]
        self._text, self._address = text, data.address if data else 0

    def has_text(self) -> Array:
        return self._ends[1:] != self._ends[:-1]

    def from_row(self, row: int) -> Column:
        """The addresses hold for as long as this column is kept."""
        return self._address, self._ends[row:].ctypes.data


def _as_arrow(values: pd.Series[Any]) -> Any:
    try:
        text = pa.array(values, from_pandas=True)
        kind = text.type.value_type if pa.types.is_dictionary(text.type) else text.type
        if kind in (pa.string(), pa.large_string(), pa.null()):
            return text
    except (pa.ArrowException, UnicodeError, OverflowError):
        pass
    cells = zip(values.tolist(), values.isna().tolist(), strict=True)
    return pa.array(["" if is_missing else _plain(value) for value, is_missing in cells], pa.large_string())


def _plain(value: object) -> str:
    if isinstance(value, Hand) and not value.for_card:
        return value.text
    return value if isinstance(value, str) and value.isascii() else NO_TEXT
