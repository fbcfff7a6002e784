"""`score` for each row of a table. A kernel reads and scores the plain rows, and `score` itself the rest."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from mjstats.analysis.hand_tables import arrow_text_column
from mjstats.analysis.text_column import TextColumn
from mjstats.base.errors import MahjongError, RulesError
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import Progress
from mjstats.bulk.answers import Answer, ask_each, with_index
from mjstats.bulk.rows import Rows, Table, read_rows
from mjstats.rules.constants import MOST_COUNTERS
from mjstats.rules.options import Rules
from mjstats.scoring.circumstances import KEYWORDS
from mjstats.scoring.explanation import explanation_of
from mjstats.scoring.plain_wins import BIT_OF_FLAG, PLACE_OF_COUNT, SAYS_NOTHING, limits_address
from mjstats.scoring.score import score
from mjstats.scoring.text_hands import UNREAD
from mjstats.scoring.text_wins import (
    COUNTS,
    FIGURES,
    FU,
    LEGAL,
    LONGEST_NAME,
    NAME,
    PAYMENTS,
    TEXTS,
    VALUE,
    score_rows,
)
from mjstats.simulation.workers import run_job
from mjstats.styles import DEFAULT_PRESET
from mjstats.tiles.faces import SEAT_NAMES

ROWS_A_PIECE = 8192
BYTES_A_ROW = 256
"""The room for a piece's patterns in words. Rows that find it full are left for `score`."""
FU_BITS = 16
USUAL_WORTHS = 1024
"""Told of no size, pandas would make a hash table with room for every row."""


def score_table(
    table: Table, rules: Rules | None, keywords: dict[str, Any], coerce: bool, progress: Progress
) -> TileFrame:
    if rules is None:
        raise RulesError(f"A score needs rules, such as {DEFAULT_PRESET!r}.")
    rows = read_rows(table, rules, (*KEYWORDS, *(note.name for note in rules.hand_notes)), keywords)
    if "winning_tile" not in rows.columns | rows.constants:
        raise MahjongError(
            "A score needs the tile that completed each hand: a column or a keyword winning_tile."
        )
    job = Scoring(rows, rules, coerce)
    return job.table(run_job(job, len(rows), 1, None, progress, stacklevel=4))


class Scoring:
    """The job of scoring rows. A piece fills in its `figures`, and gives its patterns in words."""

    unit, piece_size, in_python = "rows", ROWS_A_PIECE, True

    def __init__(self, rows: Rows, rules: Rules, coerce: bool) -> None:
        self._rows, self._rules, self._coerce = rows, rules, coerce
        self._figures = np.zeros((len(FIGURES), len(rows)), np.int64)
        self._missing = np.ones(len(rows), bool)
        self._errors: dict[int, str] = {}
        self._plain = PlainRows(rows, rules) if limits_address(rules) else None

    def run(self, start: int, stop: int) -> pa.Array:
        if self._plain:
            unread, words = self._plain.score(start, stop, self._figures)
        else:
            unread, words = np.ones(stop - start, bool), pa.nulls(stop - start, pa.large_string())
        self._missing[start:stop] = False
        if not unread.any():
            return words
        rest = start + np.flatnonzero(unread)
        answers = ask_each(self._rows.take(rest), self._score_one, self._coerce)
        for row, answer in zip(rest.tolist(), answers, strict=True):
            self._figures[:, row], self._missing[row] = answer.get("figures", 0), "figures" not in answer
            if "error" in answer:
                self._errors[row] = answer["error"]
        others = pa.array([answer.get("patterns") for answer in answers], pa.large_string())
        places = np.where(unread, len(words) + unread.cumsum() - 1, np.arange(len(words)))
        return pa.concat_arrays([words, others]).take(places)

    def _score_one(self, hand: Any, keywords: dict[str, Any]) -> Answer:
        keywords.setdefault("winning_tile", None)  # as it is for a win on flowers
        one = score(hand, self._rules, **keywords)
        payments = [one.payments.get(seat, 0) for seat in SEAT_NAMES]
        return {
            "figures": [
                one.legal,
                one.legal or one._record["complete"],
                one.value,
                one.fu or 0,
                one.points,
                *payments,
            ],
            "patterns": ", ".join(f"{name} {value}" for name, value in one.patterns.items()),
        }

    def table(self, pieces: list[pa.Array]) -> TileFrame:
        """After Ctrl-C, the rows of the pieces that are not there are missing."""
        rules, figures, missing, done = self._rules, self._figures, self._missing, sum(map(len, pieces))
        missing[done:] = True

        def column(values: Array) -> Any:
            masked = pd.arrays.BooleanArray if values.dtype == bool else pd.arrays.IntegerArray
            return masked(values, missing.copy()) if has_missing else values

        has_missing, named = missing.any(), dict(zip(FIGURES, figures, strict=True))
        columns = {
            **{name: column(named[name] != 0) for name in ("legal", "complete")},
            "value": column(named["value"]),
            "fu": pd.arrays.IntegerArray(figures[FU], missing | (not rules.has_fu)),
            "limit": arrow_text_column(_limit_names(figures, (figures[LEGAL] != 0) & ~missing, rules)),
            "points": column(named["points"]),
            "patterns": arrow_text_column(
                pa.chunked_array([*pieces, pa.nulls(len(missing) - done, pa.large_string())])
            ),
            **{name: column(named[name]) for name in FIGURES[PAYMENTS : PAYMENTS + rules.players]},
        }
        if self._coerce:
            errors = pa.array([self._errors.get(row) for row in range(len(missing))], pa.large_string())
            columns["error"] = arrow_text_column(errors)
        return with_index(columns, self._rows)


def _limit_names(figures: Array, is_legal: Array, rules: Rules) -> pa.Array:
    """Each different value and fu is asked about once. A worth of 0 stands for a hand that is not legal."""
    worths = (figures[VALUE] << FU_BITS) + figures[FU] + 1
    worths *= is_legal
    codes, distinct = pd.factorize(worths, size_hint=USUAL_WORTHS)
    names = [_limit_name(rules, worth) if worth else None for worth in distinct.tolist()]
    return pa.array(names, pa.large_string()).take(codes)


@lru_cache(maxsize=USUAL_WORTHS)
def _limit_name(rules: Rules, worth: int) -> str | None:
    value, fu = divmod(worth - 1, 1 << FU_BITS)
    return explanation_of(rules).limit_name(rules, value, fu if rules.has_fu else None)


class PlainRows:
    """The keywords of some rows as `score_rows` takes them. `_unusual` marks the rows that say more."""

    def __init__(self, rows: Rows, rules: Rules) -> None:
        self._limits, self._names = limits_address(rules), _name_records(rules.pattern_ids)
        self._numbers = np.zeros((1 + len(COUNTS), len(rows)), np.int16)
        self._unusual = np.zeros(len(rows), bool)
        self._no_ends = np.zeros(ROWS_A_PIECE + 1, np.int64)  # of a column without any text
        self._texts = {"hand": TextColumn(rows.hands)}
        self._words = np.empty(min(len(rows), ROWS_A_PIECE) * BYTES_A_ROW, np.uint8)
        for key, column in rows.columns.items():
            self._read(key, column)
        for key, value in rows.constants.items():
            self._read_constant(key, value)

    def _read_constant(self, key: str, value: Any) -> None:
        """Unlike an empty cell, a keyword such as `seat=None` is for `score` to refuse."""
        if any(value is nothing for nothing in SAYS_NOTHING.get(key, ())):
            return
        if isinstance(value, str) and value and value.isascii():
            self._read(key, pd.Series([value], dtype="category").repeat(len(self._unusual)))
        elif isinstance(value, int | np.integer | np.bool_):
            self._read(key, pd.Series([value]).repeat(len(self._unusual)))
        else:
            self._unusual[:] = True

    def _read(self, key: str, column: pd.Series[Any]) -> None:
        if key in TEXTS:
            self._texts[key] = TextColumn(column)
        elif key in PLACE_OF_COUNT:
            self._numbers[1 + PLACE_OF_COUNT[key]] = _as_counts(column)
        elif SAYS_NOTHING.get(key) == (False,):
            is_true, is_other = _as_flags(column)
            self._unusual |= is_other if key in BIT_OF_FLAG else is_other | is_true
            self._numbers[0] |= is_true * np.int16(BIT_OF_FLAG.get(key, 0))
        elif column.notna().any():
            self._unusual |= TextColumn(column).has_text()

    def score(self, start: int, stop: int, figures: Array) -> tuple[Array, pa.Array]:
        """Fill in some rows' figures. Gives which are left unread, and the others' patterns in words."""
        unread, ends = self._unusual[start:stop].copy(), np.zeros(stop - start + 1, np.int64)
        texts = tuple(
            self._texts[key].from_row(start) if key in self._texts else (0, self._no_ends.ctypes.data)
            for key in TEXTS
        )
        score_rows(
            self._limits, texts, self._numbers, self._names, start, unread, figures, (self._words, ends)
        )
        buffers = [None, pa.py_buffer(ends), pa.py_buffer(self._words[: ends[-1]].copy())]
        return unread, pa.Array.from_buffers(pa.large_string(), len(unread), buffers)


@lru_cache
def _name_records(pattern_ids: tuple[str, ...]) -> Array:
    names = [f"{name} ".encode() for name in pattern_ids]
    records = [
        name[:LONGEST_NAME].ljust(LONGEST_NAME) + bytes([min(len(name), LONGEST_NAME + 1)]) for name in names
    ]
    return np.frombuffer(bytearray().join(records), NAME)


def _as_flags(column: pd.Series[Any]) -> tuple[Array, Array]:
    """Which cells are true, and which are neither true, false nor missing."""
    if column.dtype.kind == "b" or pd.api.types.infer_dtype(column) == "boolean":
        return column.to_numpy(bool, na_value=False), np.zeros(len(column), bool)
    return np.zeros(len(column), bool), column.notna().to_numpy()


def _as_counts(column: pd.Series[Any]) -> Array:
    """0 for a missing cell, and `UNREAD` for what is no count."""
    if column.dtype.kind not in "iuf":
        return np.where(column.isna(), 0, UNREAD)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind == "i" and column.dtype.itemsize > 1:
        return column.to_numpy().clip(UNREAD, MOST_COUNTERS + 1)  # the kernel refuses both ends
    values = column.to_numpy(np.float64, na_value=0)
    return np.where((values >= 0) & (values <= MOST_COUNTERS) & (values == np.floor(values)), values, UNREAD)
