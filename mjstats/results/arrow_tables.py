"""Tables and rules as saved files and folders hold them, and back again."""

import tomllib
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import pandas as pd
import pyarrow as pa

from mjstats.base.frames import TileFrame
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules

OBJECT_COLUMNS = ("discarder", "liable")
"""They hold None where a string column would hold NaN."""
MASKED_ARRAYS = (pd.arrays.IntegerArray, pd.arrays.BooleanArray, pd.arrays.FloatingArray)


def as_arrow(frame: pd.DataFrame, types: Mapping[str, pa.DataType] = {}) -> pa.Table:
    """`types` has those of some columns. A column with nothing in it counts as text."""
    table = pa.Table.from_pandas(frame, preserve_index=False, nthreads=1).replace_schema_metadata()
    kinds = ((field.name, types.get(field.name, field.type)) for field in table.schema)
    return table.cast(pa.schema((name, pa.string() if kind == pa.null() else kind) for name, kind in kinds))


def nullable_columns(frame: pd.DataFrame) -> dict[str, str]:
    """The columns of types such as `Int32`, which Arrow doesn't tell from `int32`."""
    return {
        str(name): str(column.dtype)
        for name, column in frame.items()
        if isinstance(column.array, MASKED_ARRAYS)
    }


def as_frame(pieces: Collection[pa.Table], nullable: Mapping[str, str]) -> TileFrame:
    """The rows of one or more tables with the same columns."""
    rows = pa.concat_tables(pieces)

    def convert(name: str) -> Any:
        if name in nullable:
            return pd.api.types.pandas_dtype(nullable[name]).__from_arrow__(rows[name])  # type: ignore[union-attr]
        if name in OBJECT_COLUMNS:
            return pd.Series(rows[name].to_numpy(), dtype=object)
        return rows[name].to_pandas().copy()

    return TileFrame({name: convert(name) for name in rows.column_names}, copy=False)


@lru_cache(maxsize=64)
def read_rules(text: str) -> Rules:
    """The rules whose `to_toml` this is."""
    settings = tomllib.loads(text)
    return load_rules(settings.pop("preset"), **settings)
