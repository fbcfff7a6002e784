"""Reading and writing users' files. Every failure is the caller's error class, with the file and the line."""

import os
import re
import shutil
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from mjstats.base.decoding import decode_text
from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.base.part_files import part_file
from mjstats.base.sheets import Row, Sheet, SheetProblem, grid_sheet, has_header, text_sheet
from mjstats.base.workbooks import workbook_rows

__all__ = [
    "MEGABYTE",
    "PathLike",
    "as_path",
    "decode_text",
    "read_bytes",
    "read_rows",
    "read_text",
    "read_toml",
    "write_atomically",
]

PathLike: TypeAlias = str | os.PathLike[str]
ErrorClass: TypeAlias = type[Exception]

MEGABYTE = 1_000_000
ZIP_START, OLD_EXCEL_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
NEIGHBOURS_TO_SUGGEST = 2000
SHEETS_TO_QUOTE = 3
CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""The lines that chat puts around pasted text."""
TOML_TRAPS = {
    "[“”„‘’«»＂]": 'It has curly quotes; TOML needs straight ones (").',
    "[\xa0\u3000\u200b]": "It has a non-breaking or full-width space; type a plain one.",
    r"=\s*(True|False|TRUE|FALSE|(?i:yes|no))\b": "TOML writes true and false, in lower case.",
    r'"[^"]*\\': "Write a Windows path between single quotes, or with / for \\.",
    r"=\s*\d+,\d": "Write numbers without commas, and decimals with a point.",
    r"=\s*(?!true|false)[^\W\d]": 'Text needs quotes, as in name = "text".',
    r"^\[[\w.]+ +\w": 'A name with a space needs quotes, as in [patterns."my name"].',
    r"^[^=\[]*$": "A line is 'name = value', and a comment starts with #.",
}


def as_path(path: object, error: ErrorClass = MahjongError) -> Path:
    """A user's path, with `~` for their home folder."""
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str) or not text or "\x00" in text:
        raise error(f"A file's path is needed, not {quote(path)}.")
    return Path(os.path.expanduser(text))


def read_bytes(path: PathLike, limit: int = MEGABYTE, error: ErrorClass = MahjongError) -> bytes:
    """A whole file of at most `limit` bytes."""
    place = as_path(path, error)
    try:
        with place.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, so it is read up to the limit.
            data = b"" if size > limit else file.read((size or limit) + 1)
    except FileNotFoundError:
        raise error(f"There is no file {str(place)!r}.{_nearest_file(place)}") from None
    except (OSError, UnicodeError) as failure:
        raise error(f"Can't read {place}: {_cause(place, failure)}.") from None
    if max(size, len(data)) > limit:
        raise error(f"{place} is larger than the limit of {limit / MEGABYTE:,g} MB.")
    return data


def read_text(path: PathLike, limit: int = MEGABYTE, error: ErrorClass = MahjongError) -> str:
    """A text file in any usual encoding, with `\\n` for every line end."""
    return decode_text(read_bytes(path, limit, error), error, str(path))


def read_toml(path: PathLike, limit: int = MEGABYTE, error: ErrorClass = MahjongError) -> dict[str, Any]:
    """A TOML file. An error quotes the line, and names the slips that word processors and habit make."""
    text = CODE_FENCE.sub("", read_text(path, limit, error))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as failure:
        cause, _, where = str(failure).rpartition(" (at ")
        lines = text.rstrip("\n").split("\n")
        stated = re.search(r"line (\d+)", where)
        number = min(int(stated[1]), len(lines)) if stated else len(lines)
        line = lines[number - 1].strip(" \t")
        hint = next((hint for trap, hint in TOML_TRAPS.items() if re.search(trap, line[:200])), f"{cause}.")
        raise error(f"{path}, line {number}: {quote(line)} is not valid TOML. {hint}") from None
    except (RecursionError, ValueError):
        raise error(f"{path} has a value that is too long or too deeply nested.") from None


def read_rows(
    path: PathLike,
    required: Sequence[str],
    optional: Sequence[str] = (),
    limit: int = MEGABYTE,
    error: ErrorClass = MahjongError,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    without_header: Callable[[list[Row]], Sheet] | None = None,
    how_to_choose: Callable[[str], str] = repr,
) -> Sheet:
    """The table in a CSV, TSV, semicolon or xlsx file, under the first row that names the `required` columns.

    Those and the `optional` columns get the spelling given here. Blank rows, `#` lines and repeats of the
    header are passed over. If there is none, `without_header` gets the rows; a line of text is one cell.
    `how_to_choose` says what the user must write to get one worksheet, given its title.
    """
    data = read_bytes(path, limit, error)
    try:
        if data.startswith(OLD_EXCEL_START):
            raise SheetProblem("is an old .xls file, or has a password. Save it as .xlsx or CSV.")
        if data.startswith(ZIP_START):
            worksheets = workbook_rows(data, limit, str(path))
            if sheet is None:
                sheet = _only_worksheet(worksheets, required, without_header is None, how_to_choose)
            rows = _worksheet(worksheets, sheet) if worksheets or sheet else []
            found = grid_sheet(rows, required, optional)
        elif sheet is not None:
            raise SheetProblem(f"is no workbook, so it has no sheet {quote(sheet)}.")
        else:
            text = CODE_FENCE.sub("", decode_text(data, error, str(path), encoding))
            found = text_sheet(text, required, optional)
            rows = [] if found else [Row(line, [cell]) for line, cell in enumerate(text.split("\n"), 1)]
        if found is not None:
            return found
        if without_header is None:
            raise _no_header(required, {"": rows})
        return without_header(rows)
    except SheetProblem as problem:
        raise error(f"{path}{problem}") from None


def _only_worksheet(
    worksheets: dict[str, list[Row]],
    required: Sequence[str],
    needs_header: bool,
    how_to_choose: Callable[[str], str],
) -> str:
    """The title of the one worksheet that has the header or, where none is needed, that has anything."""
    titles = [title for title, rows in worksheets.items() if has_header(rows, required)]
    if not titles and needs_header:
        raise _no_header(required, worksheets)
    titles = titles or list(worksheets) or [""]
    if len(titles) > 1:
        raise SheetProblem(
            f"has several sheets that could be meant: {', '.join(map(repr, titles))}. "
            f"Choose one, as with {how_to_choose(titles[0])}."
        )
    return titles[0]


def _worksheet(worksheets: dict[str, list[Row]], title: object) -> list[Row]:
    if not isinstance(title, str) or title not in worksheets:
        raise SheetProblem(f"has no sheet {quote(title)} with anything on it. {suggest(title, worksheets)}")
    return worksheets[title]


def _no_header(required: Sequence[str], worksheets: dict[str, list[Row]]) -> SheetProblem:
    """The refusal, with the row that each worksheet does start with."""
    problem = f"has no header row that names {', '.join(map(repr, required))}."
    for title, rows in islice(worksheets.items(), SHEETS_TO_QUOTE):
        if first := next((row for row in rows if any(row.cells)), None):
            where = f"The sheet {quote(title)}" if title else "It"
            problem += f" {where} starts with {quote(', '.join(filter(None, first.cells)))}."
    return SheetProblem(f"{problem} Rename the columns, or add such a row above them.")


@contextmanager
def write_atomically(path: PathLike, error: ErrorClass = MahjongError) -> Iterator[BinaryIO]:
    """A binary file that replaces `path` when the block ends. After a failure, `path` is as it was."""
    place = as_path(path, error)
    target = Path(os.path.realpath(place))
    try:
        if place.exists() and not place.is_file():
            # A pipe or a device can't be replaced, and a folder fails here with its own cause.
            with place.open("wb") as file:
                yield file
            return
        with part_file(target.parent) as part:
            with part.open("wb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, part)
            os.replace(part, target)
    except OSError as failure:
        raise error(f"Can't write {place}: {_cause(place, failure)}.") from None


def _cause(place: Path, failure: Exception) -> str:
    if os.path.isdir(place):
        return "it is a folder, and a file is needed"
    if isinstance(failure, FileNotFoundError):
        return f"there is no folder {str(place.parent)!r}"
    return str(getattr(failure, "strerror", None) or failure).lower()


def _nearest_file(place: Path) -> str:
    with suppress(OSError), os.scandir(place.parent) as entries:
        names = [entry.name for entry in islice(entries, NEIGHBOURS_TO_SUGGEST)]
        for name in get_close_matches(place.name, names, n=1, cutoff=0.75):
            return f" Did you mean {str(place.with_name(name))!r}?"
    return ""
