"""The files in zip and tar archives. Nothing is unpacked under its own name, and links are not followed."""

import bz2
import copy
import io
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, NoReturn

from mjstats.base.files import MEGABYTE
from mjstats.logs.events import Unreadable
from mjstats.logs.game import PassedOver
from mjstats.logs.paths import is_hidden, natural_order
from mjstats.logs.streams import PIECE, Stream, stream_of

LARGEST_ZIP_INDEX = 50 * MEGABYTE
LARGEST_TAR_HEADER = MEGABYTE
LZMA_PIECE = 4096
"""`zipfile` expands all the LZMA data that one read takes in, so reads are kept this small."""


class Member(NamedTuple):
    """A file in an archive, or a game in a database."""

    name: str
    size: int  # unpacked, as the archive states it
    open: Callable[[], Stream]
    stored: int = 0  # its bytes in a zip archive or a database, which are not read in order


def pass_over(reason: str) -> NoReturn:
    raise PassedOver(reason)


def is_hidden_member(member: Member) -> bool:
    return any(map(is_hidden, PurePosixPath(member.name).parts))


def zip_members(path: Path, check_total: Callable[[int], None]) -> Iterator[Member]:
    """`check_total` gets the size of all the files before any is read."""
    with _ZipOnDisk(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: natural_order(entry.filename))
        check_total(sum(entry.file_size for entry in entries))
        for entry in entries:
            if not entry.filename.endswith("/"):
                opener = partial(_open_zipped, archive, entry)
                yield Member(entry.filename, entry.file_size, opener, entry.compress_size)


class _ZipOnDisk(io.BufferedReader):
    """`zipfile` takes the list of files in one read, and makes an object of each entry."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > LARGEST_ZIP_INDEX:
            limit = f"{LARGEST_ZIP_INDEX // MEGABYTE} MB"
            raise Unreadable(f"the archive's list of files is larger than the limit of {limit}; split it")
        return super().read(size)


def _open_zipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Stream:
    if entry.flag_bits & 1:
        raise Unreadable("the file has a password; unpack the archive first")
    if entry.compress_type == zipfile.ZIP_BZIP2:
        # `zipfile` would expand it without a limit, so take the packed bytes. They have their own checksums.
        packed = copy.copy(entry)
        packed.compress_type, packed.file_size = zipfile.ZIP_STORED, entry.compress_size
        del packed.CRC
        return stream_of(bz2.open(archive.open(packed)).read)
    stream = archive.open(entry)
    if entry.compress_type == zipfile.ZIP_LZMA:
        return stream_of(lambda size: stream.read(min(size, LZMA_PIECE)))
    return stream


def is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ")


def tar_members(stream: Stream) -> Iterator[Member]:
    """In the archive's own order. Each must be read before the next is asked for."""
    source = _TarSource(stream)
    with tarfile.open(fileobj=source, mode="r|", tarinfo=_CheckedHeader, errors="replace") as archive:  # type: ignore[call-overload]
        while (entry := archive.next()) is not None:
            archive.members.clear()
            source.left = LARGEST_TAR_HEADER + entry.size * entry.isfile()
            if entry.isfile():
                yield Member(entry.name, entry.size, partial(archive.extractfile, entry))
            elif not entry.isdir():
                yield Member(entry.name, 0, partial(pass_over, "this is a link or a device, and not a file"))
    while rest := stream.read(PIECE):  # a compressed stream has its checksum at its very end
        if rest.strip(b"\0"):
            raise Unreadable("more follows the archive's end, as when two are joined; keep them apart")


class _TarSource:
    """Stops at the limit for one entry, since `tarfile` reads a header of any length into memory."""

    def __init__(self, stream: Stream) -> None:
        self._stream, self.left = stream, LARGEST_TAR_HEADER

    def read(self, size: int) -> bytes:
        self.left -= size
        if self.left < 0:
            raise Unreadable("the archive is damaged: a file's header is larger than any can be")
        return self._stream.read(size)


class _CheckedHeader(tarfile.TarInfo):
    """`tarfile` takes a damaged or missing header for the archive's end, and would drop the rest unsaid."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as problem:
            raise Unreadable(f"the archive is cut off or damaged ({problem})") from None
