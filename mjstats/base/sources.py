"""Hashes of the package's source as this process imported it, which are the keys of the cache.

A file may change after it was imported, as when the package is upgraded under an open notebook. Hashing it
later would store the old code under the new file's hash. So each module is read at the moment of its import.
"""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parents[1]
TOP_LEVEL_IMPORT = re.compile(rb"^from (mjstats[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
NEVER_COMPILED = frozenset(
    f"mjstats.base.{name}" for name in ("cache", "errors", "notice", "second_core", "sources")
)
"""Nearly every module imports these, but nothing in them goes into a kernel, so they are in no stamp."""


class Source(NamedTuple):
    """A module's hash and its imports. Kernels can use only what is imported at the top level."""

    digest: bytes
    imports: frozenset[str]


_sources: dict[str, Source] = {}


@cache
def source_stamp(module: str) -> str:
    """A hash of a module and of every module of the package that it imports, directly or not."""
    found, waiting = {module}, [module]
    while waiting:
        new = _source_of(waiting.pop()).imports - found - NEVER_COMPILED
        found |= new
        waiting += new
    return hashlib.sha256(b"".join(_source_of(name).digest for name in sorted(found))).hexdigest()[:16]


def _source_of(module: str) -> Source:
    if module not in _sources:
        _sources[module] = _read_source(module)
    return _sources[module]


def _read_source(module: str) -> Source:
    stem = PACKAGE.parent / module.replace(".", "/")
    path = next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)
    text = path.read_bytes() if path else b""
    imports = set()
    for parent, names in TOP_LEVEL_IMPORT.findall(text):
        imports.add(parent.decode())
        if (PACKAGE.parent / parent.decode().replace(".", "/")).is_dir():
            imports.update(f"{parent.decode()}.{name}" for name in re.findall(r"\w+", names.decode()))
    return Source(hashlib.sha256(text).digest(), frozenset(imports))


class _ImportWatcher:
    """Python asks this finder first about each import. It reads our modules, and lets others find them."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.startswith("mjstats."):
            _sources[name] = _read_source(name)
            source_stamp.cache_clear()


def watch_imports() -> None:
    """From now on, hash each of the package's modules when it is imported or reloaded."""
    sys.meta_path.insert(0, _ImportWatcher())
