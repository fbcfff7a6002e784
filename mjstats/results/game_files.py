"""Results as whole games in text files: all in one, or a folder with a file for each."""

import gzip
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mjstats.base.errors import MahjongError
from mjstats.base.files import PathLike, as_path, write_atomically
from mjstats.base.progress import Progress, reporting

if TYPE_CHECKING:
    from mjstats.results.results import Results

NAME_DIGITS = 6
GZIP_LEVEL = 6


class GameSpan(NamedTuple):
    """The deals of one match, or one deal that was played outside a match."""

    deals: range
    finished: bool


def games_of(results: "Results") -> list[GameSpan]:
    return [game for first, part in results.parts() for game in _games_in(part, first)]


def _games_in(results: "Results", first: int) -> list[GameSpan]:
    """`first` is the number of the part's first deal."""
    matches = results.deals.sort_index()["match"].to_numpy(np.int64, na_value=-1)
    finished = set(results.matches.query("finished")["match"])
    starts = np.flatnonzero((matches < 0) | (np.diff(matches, prepend=-1) != 0)).tolist()
    return [
        GameSpan(range(first + start, first + end), bool(matches[start] < 0 or matches[start] in finished))
        for start, end in pairwise([*starts, len(matches)])
    ]


def is_folder(path: PathLike) -> bool:
    """A folder is one that exists, or a name that ends in a slash."""
    return os.path.isdir(as_path(path)) or os.fspath(path).endswith(("/", os.sep))


def warn_of_one_file(path: PathLike, games: Sequence[GameSpan], reader: str) -> None:
    if len(games) > 1 and not is_folder(path):
        warnings.warn(
            f"These {len(games):,} games go into one file, but {reader} takes a file for one game. "
            "Give a folder, such as 'games/', to get a file for each.",
            stacklevel=4,
        )


def write_games(
    path: PathLike,
    games: Sequence[GameSpan],
    lines: Callable[[GameSpan], Iterable[str]],
    suffix: str,
    progress: Progress,
) -> None:
    """Write the `lines` of each game. In a folder, the files are `game-000000` and on, with this suffix."""
    with reporting(progress, games[-1].deals.stop if games else 0, "deals") as report:

        def reported(game: GameSpan) -> Iterator[str]:
            yield from lines(game)
            report(game.deals.stop)

        if is_folder(path):
            for file, game in zip(_files_in(as_path(path), len(games), suffix), games, strict=True):
                _write_lines(file, reported(game))
        else:
            _write_lines(as_path(path), chain.from_iterable(map(reported, games)))


def _files_in(place: Path, count: int, suffix: str) -> list[Path]:
    files = [place / f"game-{number:0{NAME_DIGITS}}{suffix}" for number in range(count)]
    try:
        place.mkdir(parents=True, exist_ok=True)
        left_over = set(place.glob(f"game-{'[0-9]' * NAME_DIGITS}*{suffix}")).difference(files)
    except OSError as failure:
        raise MahjongError(f"Can't write in the folder {place}: {failure.strerror}.") from None
    if left_over:
        raise MahjongError(
            f"{place} holds games of a longer run, such as {min(left_over).name}, which would be mixed with "
            "these. Empty it, or give another folder."
        )
    return files


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    """A name that ends in `.gz` gives a gzipped file."""
    gzipped = path.suffix.lower() == ".gz"
    with (
        write_atomically(path) as plain,
        gzip.GzipFile("", "wb", GZIP_LEVEL, plain, mtime=0) if gzipped else nullcontext(plain) as file,
    ):
        for line in lines:
            file.write(line.encode() + b"\n")
