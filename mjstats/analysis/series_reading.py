"""The work of `series.mj`: a kernel reads the canonical text, and `Hand` reads the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from mjstats.analysis.shanten import shanten
from mjstats.analysis.shape_choice import ShapeChoice, choose_shapes
from mjstats.analysis.text_column import TextColumn
from mjstats.analysis.text_rows import measure_rows, read_rows
from mjstats.base.errors import HandError, quote
from mjstats.base.native import Array
from mjstats.base.progress import Progress, reporting
from mjstats.rules.loading import load_rules
from mjstats.rules.options import RulesLike
from mjstats.rules.record import STANDARD
from mjstats.rules.situation import COPIES_WITHOUT_RULES
from mjstats.scoring.text_hands import UNREAD
from mjstats.shapes.tables import load_tables
from mjstats.tiles.faces import COPIES, FACE_NAMES, KIND_OF_FACE, KINDS, RED_FIVES
from mjstats.tiles.hand import Hand, as_hand

CHUNK = 1 << 16


def series_shanten(
    series: pd.Series[Any], rules: RulesLike | None, shape: str | None, progress: Progress
) -> pd.Series[int]:
    if rules is not None and (loaded := load_rules(rules)).uses_card:
        values = np.zeros(len(series), np.int64)
        rows = np.flatnonzero(series.notna())
        with reporting(progress, len(series), "hands") as report:
            for row, value in _each(series, rows, lambda hand: shanten(hand, loaded, shape=shape)):
                values[row] = value
                report(row + 1)
        return _column(series, values, "shanten")
    return _measure(series, choose_shapes(rules, shape), progress, ukeire=False)


def series_ukeire(series: pd.Series[Any], rules: RulesLike | None, progress: Progress) -> pd.Series[int]:
    return _measure(series, choose_shapes(rules), progress, ukeire=True)


def series_counts(series: pd.Series[Any], progress: Progress) -> pd.DataFrame:
    counts = np.zeros((len(series), KINDS), np.int8)
    for rows, concealed, _ in _read(series, choose_shapes(None), progress, about_to_draw=False):
        counts[rows] = concealed
    frame = pd.DataFrame(counts, series.index, list(FACE_NAMES[:KINDS]), copy=False)
    missing = series.isna().to_numpy()
    return frame.astype("Int8").mask(missing[:, None].repeat(KINDS, axis=1)) if missing.any() else frame


def _measure(series: pd.Series[Any], choice: ShapeChoice, progress: Progress, ukeire: bool) -> pd.Series[int]:
    values = np.zeros(len(series), np.int64)
    for rows, counts, declared in _read(series, choice, progress, about_to_draw=ukeire):
        measure_rows(load_tables(), counts, declared, choice.copies, choice.shapes, ukeire, values[rows])
    return _column(series, values, "ukeire" if ukeire else "shanten")


def _column(series: pd.Series[Any], values: Array, name: str) -> pd.Series[int]:
    missing = series.isna().to_numpy()
    data = pd.arrays.IntegerArray(values, missing.copy()) if missing.any() else values
    return pd.Series(data, series.index, name=name)


def _read(
    series: pd.Series[Any], choice: ShapeChoice, progress: Progress, about_to_draw: bool
) -> Iterator[tuple[slice, Array, Array]]:
    """Chunks of rows, with their concealed and declared counts. A missing hand has no tiles."""
    sizes = [size for size in choice.sizes if size % 3 == 1 or not about_to_draw]
    most = np.array(COPIES_WITHOUT_RULES, np.int8)
    most[RED_FIVES] = COPIES
    if choice.rules is not None:
        most[:] = choice.rules.face_limits
        sizes = [size for size in sizes if size >= choice.rules.hand_size]
    any_sets = choice.shapes & STANDARD and (choice.rules is None or choice.rules.record.chow_claims)

    def read_one(value: Any) -> Hand:
        hand = as_hand(value, choice.rules)
        choice.check_shape(hand)
        if about_to_draw and hand.size % 3 != 1:
            raise HandError(
                f"{hand} has {hand.size} tiles, so it must discard before it draws. Take one out."
            )
        return hand

    with reporting(progress, len(series), "hands") as report:
        for start in range(0, len(series), CHUNK):
            rows = slice(start, start + CHUNK)
            part = series.iloc[rows]
            counts, declared = np.zeros((2, len(part), KINDS), np.int8)
            melds, text = np.empty(len(part), np.int8), TextColumn(part)
            read_rows(text.from_row(0), most, sum(1 << size for size in sizes), counts, declared, melds)
            unread = melds == UNREAD if any_sets else melds != 0
            counts[unread] = declared[unread] = 0
            for row, hand in _each(part, np.flatnonzero(unread & part.notna().to_numpy()), read_one):
                counts[row] = hand.counts
                for face in (face for meld in hand.melds for face in meld.faces):
                    declared[row, KIND_OF_FACE[face]] += 1
                report(start + row + 1)
            yield rows, counts, declared
            report(start + len(part))


def _each(series: pd.Series[Any], rows: Array, work: Callable[[Any], Any]) -> Iterator[tuple[int, Any]]:
    """`work` on the value in each of the rows, with the row's label in any error."""
    for row, value in zip(rows.tolist(), series.iloc[rows].tolist(), strict=True):
        try:
            yield row, work(value)
        except HandError as error:
            raise HandError(f"Row {quote(series.index[row : row + 1].tolist()[0])}: {error}") from None
