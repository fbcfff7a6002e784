"""The user's cache folder: compiled kernels and look-up tables, keyed by the source that made them.

Each version of a module has a folder, whose modification time is that of its last use. Several installations
may share the cache, so another version's folder is removed only when nobody has used it for a long time.
"""

import os
import re
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

from mjstats.base.notice import while_compiling
from mjstats.base.sources import source_stamp

CHECKSUM_BYTES = 4
FOLDER_NAME = re.compile(r"(?P<module>mjstats(\.\w+)+)-(?P<stamp>[0-9a-f]{16})")
DAYS_KEPT_UNUSED = 30
SECONDS_A_DAY = 24 * 60 * 60
MOST_SECONDS_TO_WAIT = 60
"""For another process's entry. That process may be suspended."""
SECONDS_BETWEEN_TRIES = 0.02


def cache_folder(module: str, stamp: str) -> Path:
    """Where the things made by one version of a module are kept. `stamp` is its `source_stamp`."""
    root = os.environ.get("MJSTATS_CACHE") or platformdirs.user_cache_dir("mjstats")
    return Path(root) / f"{module}-{stamp}"


@cache
def mark_in_use(module: str, stamp: str) -> None:
    """Note that this version of a module is still imported, so that no installation removes its folder."""
    folder = cache_folder(module, stamp)
    with suppress(OSError):
        os.utime(folder)
    _remove_old_versions(folder.parent)


@cache
def _remove_old_versions(root: Path) -> None:
    """Once in a process, delete the folders of other versions that have long gone unused."""
    too_old = time.time() - DAYS_KEPT_UNUSED * SECONDS_A_DAY
    with suppress(OSError):
        for folder in root.iterdir():
            name = FOLDER_NAME.fullmatch(folder.name)
            if name and folder.lstat().st_mtime < too_old and name["stamp"] != source_stamp(name["module"]):
                shutil.rmtree(folder, ignore_errors=True)


def read_cached(path: Path) -> memoryview | None:
    """The bytes that `write_cached` stored, or None when they are missing or damaged."""
    try:
        stored = memoryview(path.read_bytes())
    except OSError:
        return None
    content = stored[:-CHECKSUM_BYTES]
    return content if content and _checksum(content) == stored[-CHECKSUM_BYTES:] else None


def write_cached(path: Path, content: bytes) -> None:
    """Store bytes so that another process sees all of them or none. An unwritable cache only costs time."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as part:
            part.write(content)
            part.write(_checksum(content))
        os.replace(part.name, path)


@contextmanager
def making(path: Path, before: Callable[[], None] = lambda: None) -> Iterator[None]:
    """A block that reads an entry, or else makes it. If another process is making it, wait for that first.

    `before` is called if the entry is missing and can be written.
    """
    with ExitStack() as held:
        if not os.path.exists(path):
            from filelock import FileLock

            held.enter_context(while_compiling())
            with suppress(OSError, NotImplementedError):  # the time is up, or this disk takes no locks
                path.parent.mkdir(parents=True, exist_ok=True)
                before()
                lock = FileLock(path.with_suffix(".lock"))
                held.enter_context(lock.acquire(MOST_SECONDS_TO_WAIT, SECONDS_BETWEEN_TRIES))
        yield


def cached_bytes(build: Callable[[], bytes]) -> memoryview:
    """What `build` returns, built once for each version of its module's source."""
    module, stamp = build.__module__, source_stamp(build.__module__)
    mark_in_use(module, stamp)
    path = cache_folder(module, stamp) / f"{build.__name__}.bin"
    with making(path):
        content = read_cached(path)
        if content is None:
            built = build()
            write_cached(path, built)
            content = memoryview(built)
    return content


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(CHECKSUM_BYTES, "little")
