"""Answering rows piece by piece, and making one table of the answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from mjstats.analysis.hand_tables import optional_column, text_column
from mjstats.base.errors import MahjongError
from mjstats.base.frames import TileFrame
from mjstats.bulk.rows import Rows
from mjstats.tiles.hand import Hand

Answer: TypeAlias = dict[str, Any]
"""A row's values by column. It is empty for a missing hand, and has only `error` for a bad one."""


def ask_each(rows: Rows, ask: Callable[[Any, dict[str, Any]], Any], coerce: bool) -> list[Any]:
    """What `ask` says of each row, or the `Answer` of a missing or a bad one."""
    answers: list[Any] = []
    for row, question in enumerate(rows.questions()):
        try:
            answers.append({} if question is None else ask(_as_hand(question[0]), question[1]))
        except MahjongError as error:
            if not coerce:
                raise rows.naming_row(row, error) from None
            answers.append({"error": str(error)})
    return answers


def _as_hand(cell: Any) -> Any:
    return Hand.from_counts(cell) if isinstance(cell, np.ndarray) else cell


@dataclass(frozen=True)
class Asking:
    """The job of answering rows. `first` is the number of the first of them in the whole table."""

    rows: Rows
    answer: Callable[[Rows], list[Answer]]
    piece_size: int
    in_python: bool
    first: int = 0
    unit = "rows"

    def run(self, start: int, stop: int) -> list[Answer]:
        """An empty span answers the first row, so that the kernels are compiled before threads start."""
        if start == stop and not self.in_python:
            with suppress(MahjongError):
                self.answer(self.rows.take(slice(1)))
        return self.answer(self.for_piece(start, stop).rows)

    def for_piece(self, start: int, stop: int) -> Asking:
        return replace(self, rows=self.rows.take(slice(start - self.first, stop - self.first)), first=start)


def answer_table(rows: Rows, pieces: list[list[Answer]], kinds: Mapping[str, Any], coerce: bool) -> TileFrame:
    """`kinds` has each column's type. After Ctrl-C, the rows that were not reached are missing."""
    answers = [answer for piece in pieces for answer in piece]
    answers += [{}] * (len(rows) - len(answers))
    wanted = {**kinds, "error": str} if coerce else kinds
    columns = {name: _column([one.get(name) for one in answers], kind) for name, kind in wanted.items()}
    return with_index(columns, rows)


def with_index(columns: dict[str, Any], rows: Rows) -> TileFrame:
    table = TileFrame(columns, copy=False)
    table.index = rows.hands.index
    return table


def _column(values: Sequence[Any], kind: Any) -> Any:
    """Whole numbers and booleans are of numpy's types unless one is missing."""
    if kind is str:
        return text_column(values)
    if kind == int | None or (kind is int and None in values):
        return optional_column(values)
    return pd.array(values, "boolean") if kind is bool and None in values else np.array(values, kind)
