"""The files that a user's paths, patterns and folders stand for."""

import glob
import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from mjstats.base.errors import LogError
from mjstats.base.files import as_path, read_bytes

DIGITS = re.compile(r"(\d+)")
NUMBER_WIDTH = 20


class LogFile(NamedTuple):
    """What may be a log or an archive of them, as it was when it was listed."""

    name: str  # as the user would write it
    path: str  # absolute, for a worker in another folder
    named_by_user: bool  # and not only the folder that holds it
    size: int | None = None  # None for a pipe, a broken link and whatever else is no plain file
    modified: int = 0  # in nanoseconds


def list_files(given: object) -> list[LogFile]:
    """One path or several, each of which exists. Folders and patterns such as `*.mjlog` are filled in."""
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes | os.PathLike | io.IOBase)
    paths = [as_path(path, LogError) for path in (given if several else [given])]  # type: ignore[attr-defined]
    files: list[LogFile] = []
    for path in paths:
        for found in _matching(path):
            file = _described(found, found if os.path.isabs(found) else str(Path(found).absolute()), True)
            if file.size is None and os.path.isdir(found):
                files += _files_below(found)
            else:
                files.append(file)
    return files


def _matching(path: Path) -> list[str]:
    if os.path.exists(path):
        return [str(path)]
    found = sorted(glob.glob(str(path), recursive=True), key=natural_order) if "*" in str(path) else []
    if not found:
        read_bytes(path, error=LogError)  # its error suggests the nearest name
    return [str(Path(name)) for name in found if "**" not in str(path) or not os.path.isdir(name)]


def _described(name: str, path: str, named_by_user: bool) -> LogFile:
    printable = name.encode(errors="replace").decode()
    try:
        status = os.stat(path)
    except OSError:
        return LogFile(printable, path, named_by_user)
    size = status.st_size if stat.S_ISREG(status.st_mode) else None
    return LogFile(printable, path, named_by_user, size, status.st_mtime_ns)


def _files_below(folder: str) -> Iterator[LogFile]:
    """Every file below a folder, and what can't be walked into: links to folders, and unreadable folders."""
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = sorted((name for name in folders if not is_hidden(name)), key=natural_order)
        links = [name for name in folders if os.path.islink(os.path.join(parent, name))]
        shown, absolute = _prefix(Path(parent)), _prefix(Path(parent).absolute())
        for name in sorted(files + links, key=natural_order):
            if not is_hidden(name):
                yield _described(shown + name, absolute + name, False)
    for place in (Path(failure.filename) for failure in closed):
        yield _described(str(place), str(place.absolute()), False)


def _prefix(folder: Path) -> str:
    """What stands before a name in this folder. A `Path` for each of many files would be slow."""
    return str(folder / "_")[:-1]


def is_hidden(name: str) -> bool:
    """The system's own files, such as `.DS_Store`, and copies such as `.ipynb_checkpoints`."""
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def natural_order(name: str) -> list[str]:
    """`game2` comes before `game10`."""
    return [part.zfill(NUMBER_WIDTH) if part.isdigit() else part for part in DIGITS.split(name)]
