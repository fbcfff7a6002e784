"""A file of hands as a table."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from mjstats.base.columns import typed_column
from mjstats.base.errors import HandError, quote
from mjstats.base.files import MEGABYTE, PathLike, read_rows
from mjstats.base.frames import TileFrame
from mjstats.base.progress import Progress, reporting
from mjstats.base.sheets import PADDING, Row, Sheet, SheetProblem
from mjstats.base.watching import watching
from mjstats.tiles.hand import Hand, hand_reader

LARGEST_FILE = 100 * MEGABYTE
FULL_HAND = 13
BETWEEN_CELLS = re.compile("[\t;]")
NO_HEADER = "A file with titles or other columns needs a header row that names the column 'hand'."


def read_hands(
    path: PathLike,
    rules: Any = None,
    *,
    column: str = "hand",
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = True,
) -> TileFrame:
    """A text, CSV or xlsx file of hands, as a table whose `hand` column is in canonical notation.

    A file with a header keeps its other columns; `column` names the one with the hands. Without a header
    each line is a hand, and what follows a `#` becomes its `note`. With `rules`, each hand is read under
    them. `sheet` chooses a worksheet, and `encoding` states an old code page such as `"cp932"`.
    """
    if not isinstance(column, str) or not column.strip():
        raise HandError(f"column must be the name of the column with the hands, not {quote(column)}.")
    read_hand, hint = hand_reader(rules), ""

    def without_header(rows: list[Row]) -> Sheet:
        nonlocal hint
        hint = f" {NO_HEADER}"
        return _listed_hands(rows, Path(path).suffix.lower() == ".csv")

    with watching("reading", shown=progress is True):
        found = read_rows(
            path,
            [column],
            limit=LARGEST_FILE,
            error=HandError,
            sheet=sheet,
            encoding=encoding,
            how_to_choose="sheet={!r}".format,
            without_header=without_header if column == "hand" else None,
        )
    if column != "hand" and "hand" in found.columns:
        raise HandError(f"{path} has a column 'hand' besides {column!r}. Rename it, or read that one.")
    place = found.columns.index(column)
    hands = []
    with reporting(progress, len(found.rows), "hands") as report:
        for line, cells in found.rows:
            try:
                hands.append(str(read_hand(_hand_cell(cells, place))))
            except HandError as problem:
                raise HandError(f"{path}, line {line}: {problem}{'' if hands else hint}") from None
            report(len(hands))
    columns = {}
    for index, name in enumerate(found.columns):
        if index == place:
            columns["hand"] = pd.Series(hands, dtype=str)
        else:
            columns[name] = typed_column(name, [row.cells[index] for row in found.rows])
    return TileFrame(columns)


def _listed_hands(rows: list[Row], is_csv: bool) -> Sheet:
    """A hand on each line, with an optional note after `#`."""
    listed = []
    for line, cells in rows:
        text, note = _hand_and_note("\t".join(cells))
        text = text.strip(PADDING + ",;")
        if text[:1] == text[-1:] == '"':
            text = text[1:-1]
        elif is_csv:
            text = text.replace(",", "\t")
        if text:
            listed.append(Row(line, [text, note.strip(PADDING)]))
    if not listed:
        raise SheetProblem("is empty.")
    if any(row.cells[1] for row in listed):
        return Sheet(["hand", "note"], listed)
    return Sheet(["hand"], listed)


def _hand_and_note(line: str) -> tuple[str, str]:
    """A line split at its `#`. Sets after a `#` are no note, when it takes them to make a full hand."""
    text, _, note = line.partition("#")
    sets, _, last = note.partition("#")
    whole = f"{text}#{sets}".strip(PADDING + ',;"')
    if sets and _is_full_hand(whole) and not _is_full_hand(text.strip(PADDING + ',;"')):
        return whole, last
    return text, note


def _hand_cell(cells: list[str], place: int) -> str:
    """Refuses a hand with more cells after it, such as its seat, which would pass for one more tile."""
    if not (text := cells[place]):
        raise HandError(
            f"the row {quote(', '.join(filter(None, cells)))} has no hand. Give it one or remove it."
        )
    parts = BETWEEN_CELLS.split(text)
    if len(parts) > 1 and any(map(_is_full_hand, parts)):
        raise HandError(
            f"{quote(text)} can be one hand, or a hand and other cells that the header must name."
        )
    return text


def _is_full_hand(text: str) -> bool:
    try:
        return Hand(text).size >= FULL_HAND
    except HandError:
        return False
