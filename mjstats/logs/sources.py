"""Finding the logs among files, folders, archives and databases, by their content and within limits."""

import io
import lzma
import os
import shutil
import sqlite3
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from mjstats.base.errors import LogError
from mjstats.base.files import MEGABYTE, ZIP_START, decode_text
from mjstats.logs.archives import Member, is_hidden_member, is_tar, tar_members, zip_members
from mjstats.logs.database import SQLITE_START, database_members
from mjstats.logs.events import Unreadable
from mjstats.logs.formats import HEAD_BYTES, Reader, choose_reader
from mjstats.logs.game import Fault, Game, PassedOver
from mjstats.logs.paths import LogFile
from mjstats.logs.streams import PIECE, Stream, decompressor_for, from_the_start, stream_of

LARGEST_LOG = 250 * MEGABYTE
LARGEST_ARCHIVE = 5000 * MEGABYTE
MOST_FILES = 500_000
DEEPEST_NESTING = 3
READ_FAILURES = (
    *(OSError, EOFError, RuntimeError, ValueError, OverflowError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, sqlite3.Error),
)

BYTES_OF_A_DEAL = 1500
"""About, in the shorter formats. It only sizes the pieces of work, and moves the progress bar."""

Found = TypeVar("Found")


class Log(NamedTuple):
    """One log, unpacked."""

    name: str
    reader: Reader
    data: bytes


class FoundGame(NamedTuple):
    """What can't be read is a game with a fault and no deals."""

    file: str
    game: Game


Entry = LogFile | Log | FoundGame
"""Games at one of the stages of reading."""
Logs = Iterator[Log | FoundGame]


class Source(NamedTuple):
    """A file, which may lie in an archive."""

    name: str
    named_by_user: bool = False  # and not only the folder or the archive that holds it
    path: str | None = None  # where these very bytes are on disk
    size: int = 0  # if it is known before reading
    depth: int = 0  # how often it is packed
    was_compressed: bool = False


class ArchiveTooLarge(Exception):
    """Ends the reading of the outermost file, and not only of the one in hand."""


def games_in(entry: Entry) -> Iterator[FoundGame]:
    if isinstance(entry, FoundGame):
        yield entry
    elif isinstance(entry, Log):
        yield from _or_its_fault(entry.name, _read_log(entry))
    else:
        for log in _Unpacker().logs_of(entry):
            yield from games_in(log)


def entries_in(file: LogFile, largest: int) -> Iterator[tuple[Entry, int, int]]:
    """A file's logs, or the games of any that is larger than `largest`.

    Each comes with its size, and with about how many of the file's bytes are read by then.
    """
    unpacker, before = _Unpacker(), 0
    for log in unpacker.logs_of(file):
        if not isinstance(log, Log) or len(log.data) <= largest:
            yield log, len(log.data) if isinstance(log, Log) else 0, unpacker.read
        else:
            deals, expected = 0, log.data.count(b"start_kyoku") or len(log.data) // BYTES_OF_A_DEAL + 1
            for found in games_in(log):
                deals += len(found.game.deals)
                read = before + (unpacker.read - before) * min(deals, expected) // expected
                yield found, BYTES_OF_A_DEAL * len(found.game.deals), read
        before = unpacker.read


def _or_its_fault(name: str, reading: Iterator[Found]) -> Iterator[Found | FoundGame]:
    """What is read of a file, and then the fault that stopped it, if one did."""
    try:
        yield from reading
    except (Unreadable, LogError) as problem:
        yield FoundGame(name, Game(faults=[Fault(None, None, str(problem), isinstance(problem, PassedOver))]))
    except READ_FAILURES as failure:
        cause = getattr(failure, "strerror", None) or failure
        yield FoundGame(name, Game(faults=[Fault(None, None, f"the file can't be read ({cause})")]))


def _open_file(file: LogFile) -> Stream:
    if not file.named_by_user and file.size is None:
        if not os.path.isdir(file.path):
            raise PassedOver("this is a broken link, a pipe or a device")
        if os.path.islink(file.path):  # an unreadable folder fails below, with its cause
            raise PassedOver("this is a link to a folder; give its own path to have it read")
    return open(file.path, "rb", buffering=PIECE)


class _Unpacker:
    """Reads one file, and all that is packed in it. `read` is about how far in the file it is."""

    def __init__(self) -> None:
        self.unpacked = self.files = self.read = 0

    def logs_of(self, file: LogFile) -> Logs:
        source = Source(
            file.name, file.named_by_user, None if file.size is None else file.path, file.size or 0
        )
        try:
            yield from _or_its_fault(file.name, self._opened(source, partial(_open_file, file)))
        except ArchiveTooLarge as problem:
            yield FoundGame(file.name, Game(faults=[Fault(None, None, str(problem))]))

    def _opened(self, source: Source, opener: Callable[[], Stream]) -> Logs:
        with opener() as stream:
            for log in self._read(source, stream):
                if source.path is not None and source.size > HEAD_BYTES:
                    self.read = max(self.read, stream.tell())
                yield log

    def _read(self, source: Source, rest: Stream) -> Logs:
        head = rest.read(HEAD_BYTES)
        if is_tar(head):  # with its compression, as in .tar.gz, it is one level
            depth = source.depth if source.was_compressed else _deeper(source)
            members = tar_members(from_the_start(head, rest))
            yield from self._read_members(source, depth, self._sizes_checked(members))
        elif decompress := decompressor_for(head):
            inner = Source(source.name, source.named_by_user, depth=_deeper(source), was_compressed=True)
            yield from self._read(inner, self._counted(decompress(from_the_start(head, rest)).read))
        elif head.startswith(ZIP_START):
            depth = _deeper(source)
            with self._on_disk(source, from_the_start(head, rest)) as path:
                yield from self._read_members(source, depth, zip_members(path, self._check_room))
        elif head.startswith(SQLITE_START):
            depth = _deeper(source)
            with self._on_disk(source, from_the_start(head, rest)) as path:
                yield from self._read_members(source, depth, database_members(path, LARGEST_LOG))
        else:
            reader = choose_reader(head, source.name, source.named_by_user)
            yield Log(source.name, reader, _whole(source, head, rest))

    def _read_members(self, archive: Source, depth: int, members: Iterable[Member]) -> Logs:
        for member in members:
            self.files += 1
            self.read += member.stored if archive.path else 0
            if self.files > MOST_FILES:
                raise ArchiveTooLarge(
                    f"the archive has more than the limit of {MOST_FILES:,} files; split it"
                )
            if not is_hidden_member(member):
                source = Source(f"{archive.name}/{member.name}", size=member.size, depth=depth)
                yield from _or_its_fault(
                    source.name, self._opened(source, partial(self._open_member, member))
                )

    def _open_member(self, member: Member) -> Stream:
        return self._counted(member.open().read)

    def _counted(self, read: Callable[[int], bytes]) -> Stream:
        """A stream whose bytes count towards the limit for one archive."""

        def read_and_count(size: int) -> bytes:
            piece = read(size)
            self._check_room(len(piece))
            self.unpacked += len(piece)
            return piece

        return stream_of(read_and_count)

    def _sizes_checked(self, members: Iterable[Member]) -> Iterator[Member]:
        """A tar archive has no list of its files, so each is checked as it comes."""
        for member in members:
            self._check_room(member.size)
            yield member

    def _check_room(self, size: int) -> None:
        if self.unpacked + size > LARGEST_ARCHIVE:
            raise ArchiveTooLarge(_too_large("the archive", LARGEST_ARCHIVE))

    @contextmanager
    def _on_disk(self, source: Source, stream: Stream) -> Iterator[Path]:
        """Zip archives and databases are not read in order, so a packed one goes to a temporary file."""
        if source.path is not None:
            yield Path(source.path)
            return
        with TemporaryDirectory(prefix="mjstats-") as folder:
            with open(Path(folder, "unpacked"), "wb") as file:
                shutil.copyfileobj(stream, file, PIECE)
            yield Path(file.name)


def _deeper(source: Source) -> int:
    if source.depth >= DEEPEST_NESTING:
        raise Unreadable(f"the file is packed more than {DEEPEST_NESTING} times over")
    return source.depth + 1


def _read_log(log: Log) -> Iterator[FoundGame]:
    found = False
    for game in log.reader(decode_text(log.data, LogError, os.path.basename(log.name))):
        if game.deals or game.faults:
            found = True
            yield FoundGame(log.name, game)
    if not found:
        raise Unreadable("the log stops before its first deal")


def _whole(source: Source, head: bytes, rest: Stream) -> bytes:
    if len(head) < HEAD_BYTES:
        return head
    data = io.BytesIO()
    data.write(head)
    while max(source.size, data.tell()) <= LARGEST_LOG:
        if not data.write(rest.read(PIECE)):
            return data.getvalue()
    raise Unreadable(_too_large("the file", LARGEST_LOG))


def _too_large(what: str, limit: int) -> str:
    return f"{what} is larger than the limit of {limit // MEGABYTE:,} MB, unpacked; split it"
