"""The logs cut into pieces of work. A piece needs nothing from those before it but their style."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from mjstats.base.errors import LogError
from mjstats.base.files import MEGABYTE
from mjstats.logs.game import located
from mjstats.logs.packed_deals import PackedDeals
from mjstats.logs.paths import LogFile
from mjstats.logs.referee import Referee, Refereed
from mjstats.logs.sources import Entry, entries_in, games_in
from mjstats.logs.taking_turns import parsed_in_turns
from mjstats.rules.options import Rules

KILOBYTE = 1000
LEAST_WEIGHT = KILOBYTE
"""What a file counts for at least, in a piece and in the progress."""
USUAL_GAME = 16 * KILOBYTE
BYTES_FOR_A_PROCESS = 50_000 * KILOBYTE
"""Reading this much takes about as long as a process needs to start."""
SCANNING_IS_QUICKER = 4
"""Kernels read so many times as much of Tenhou's XML, and threads share that work well."""
LARGEST_SAMPLE = MEGABYTE


@dataclass(frozen=True)
class Reading:
    """The task of reading some consecutive files, logs or games."""

    entries: list[Entry]
    done: int  # the kilobytes of all the files that are read with this piece
    files: int  # how many are begun by then. For the last piece it is one more than there are.
    rules: Rules | None
    style: str | None  # of the games before these
    raises: bool

    def run(self) -> Refereed:
        referee = Referee(self.rules, self.style)
        for file, game in parsed_in_turns(chain.from_iterable(map(games_in, self.entries))):
            referee.take(file, game)
            if self.raises and referee.has_failed:
                break
        found = referee.finish()
        if self.raises and referee.has_failed:
            raise LogError(located(*next(one for one in found.skipped() if not one[1].passed_over)))
        return found


def kilobytes_of(files: Iterable[LogFile]) -> int:
    return sum(map(_weight, files)) // KILOBYTE


def processes_worth(files: list[LogFile]) -> int:
    """How many processes these files keep busy long enough. A small file may be a packed game."""
    count = sum(max(file.size or 0, USUAL_GAME) for file in files) // BYTES_FOR_A_PROCESS
    return count // SCANNING_IS_QUICKER if count > 1 and _is_scanned(files[len(files) // 2]) else count


def _is_scanned(sample: LogFile) -> bool:
    """Whether a kernel reads this file's first game. A large file and a pipe are not tried."""
    if sample.size is None or sample.size > LARGEST_SAMPLE:
        return False
    return any(isinstance(found.game.deals, PackedDeals) for found in islice(games_in(sample), 1))


def readings(files: list[LogFile], size: int, rules: Rules | None, raises: bool) -> Iterator[Reading]:
    """Pieces of about `size` bytes. They depend on the files and on that alone."""
    style = None
    for piece, following in pairwise(chain(_pieces(files, size), [None])):
        assert piece is not None
        entries, done, begun = piece
        reading = Reading(entries, done, begun if following else len(files) + 1, rules, style, raises)
        if following is not None and style is None:
            style = _play_first_game(reading)
        yield reading


def _pieces(files: list[LogFile], size: int) -> Iterator[tuple[list[Entry], int, int]]:
    """A file that is larger than a piece is opened here, and cut up. The workers open all others."""
    entries: list[Entry] = []
    before = filled = 0
    for begun, file in enumerate(files, 1):
        is_small = file.size is not None and file.size <= size
        for entry, weight, read in (
            [(file, _weight(file), _weight(file))] if is_small else entries_in(file, size)
        ):
            entries.append(entry)
            filled += max(weight, LEAST_WEIGHT)
            if filled >= size:
                yield entries, (before + min(read, _weight(file))) // KILOBYTE, begun
                entries, filled = [], 0
        before += _weight(file)
    if entries:
        yield entries, before // KILOBYTE, len(files)


def _weight(file: LogFile) -> int:
    return max(file.size or 0, LEAST_WEIGHT)


def _play_first_game(reading: Reading) -> str | None:
    """The style of the piece's first game, if it has one. This compiles, where Ctrl-C can reach it."""
    referee = Referee(reading.rules)
    for file, game in chain.from_iterable(map(games_in, reading.entries)):
        referee.take(file, game)
        if game.deals and referee.style:
            referee.finish()
            return referee.style
        if reading.raises and referee.has_failed:
            break
    return None
