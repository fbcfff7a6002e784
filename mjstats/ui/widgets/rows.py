"""The package's answers in the plain forms that pages are built from."""

from typing import Any

import pandas as pd

from mjstats.analysis.shanten import shanten
from mjstats.base.errors import HandError
from mjstats.rules.options import Rules
from mjstats.tiles.hand import Hand

Row = dict[str, Any]


def rows_of(frame: pd.DataFrame) -> list[Row]:
    """A table's rows, with None for what is missing. Pages are built from these, which is much quicker."""
    names = list(frame.columns)
    values = ([None if pd.isna(value) else value for value in row] for row in frame.to_numpy(object).tolist())
    return [dict(zip(names, row, strict=True)) for row in values]


def shanten_if_alive(hand: Hand, rules: Rules | None) -> int | None:
    """None for a checked hand that `shanten` refuses, such as one whose exposures fit no line of a card."""
    try:
        return shanten(hand, rules)
    except HandError:
        return None
