"""A folder of results: where its files are, and how each is written and checked.

The manual's page on large runs describes the format. Every file appears whole or not at all, a part's record
comes after its tables, and the record has their checksums.
"""

import json
import os
import re
import sys
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from mjstats.base.errors import LogError, quote
from mjstats.base.files import PathLike, as_path, write_atomically
from mjstats.results.arrow_tables import as_arrow
from mjstats.results.event_store import EventBlock, EventStore
from mjstats.results.part_records import TEXT, PartRecord, Place, arrow_type, column_types, fitted
from mjstats.results.results import Results
from mjstats.results.tables import TABLE_NAMES

FOLDER_VERSION = 1
OWN = "_mjstats"
"""The subfolder of all that is private. Readers of Parquet pass over a name that starts like this."""
PUBLIC_TABLES = ("deals", "seats", "wins", "patterns", "matches")
EVENTS, RUN_FILE, END_FILE = "events", "run.json", "finished.json"
PART_NAME = re.compile(r"part-\d{6}\.parquet")
URL = re.compile(r"\w{2,}://")
LONGEST_QUOTED = 80
REPAIR = "To make what is missing, repeat the call that wrote the folder."


class DamagedFolder(LogError):
    """A file of a folder is missing, or is not as it was written."""


@dataclass(frozen=True)
class Folder:
    """`run` says what was asked for. Workers get a copy of this, and write their parts through it."""

    path: Path
    run: dict[str, Any]

    @classmethod
    def open(cls, path: PathLike) -> "Folder":
        place = _local_path(path)
        if not holds_a_run(place):
            raise LogError(
                f"Can't read {place}: it is a folder, but not one that out= wrote. "
                "For game logs, use mj.read_logs."
            )
        return cls(place, _read_json(_run_file(place), "Without it, the folder can't be used.")["run"])

    @classmethod
    def claim(cls, out: PathLike, asked: Mapping[str, Any], chosen: Mapping[str, Any] = {}) -> "Folder":
        """A new folder for a run, or the one in which the same run was begun.

        `chosen` is what the user left open, such as a seed. A run that was begun keeps its own.
        """
        place, asked = _local_path(out), json.loads(json.dumps(asked))
        try:
            if holds_a_run(place):
                folder = cls.open(place)
                folder._check_same(asked)
                folder._check_only_parts()
                return folder
            _check_unused(place)
            (place / OWN).mkdir(parents=True, exist_ok=True)
        except OSError as failure:
            raise LogError(f"Can't write in the folder {place}: {_cause(failure)}.") from None
        folder = cls(place, {**chosen, **asked})
        _write_json(_run_file(place), {"run": folder.run})
        return folder

    def _check_same(self, asked: Mapping[str, Any]) -> None:
        for name, value in asked.items():
            if self.run.get(name) != value:
                raise LogError(
                    f"{self.path} holds another run: {_difference(name, self.run.get(name), value)}. Nothing "
                    "was changed. Give another folder, or open this one with mj.load_results."
                )

    def _check_only_parts(self) -> None:
        """Other programs would take any file beside the parts for rows of the run."""
        for table in PUBLIC_TABLES:
            for name in _visible_names(self.path / table):
                if not PART_NAME.fullmatch(name):
                    raise LogError(f"{self.path / table / name} is no part of the run. Move it elsewhere.")

    # Records

    def record(self, number: int) -> PartRecord:
        content = self._read_own(self._record_file(number))
        if content["number"] != number:
            raise DamagedFolder(f"{self._record_file(number)} belongs to another part. {REPAIR}")
        content["players"] = [sys.intern(name) for name in content["players"]]
        return PartRecord(**{field.name: content[field.name] for field in fields(PartRecord)})

    def note(self, number: int) -> Any:
        """What the maker of a part gave `write_part` to keep."""
        return self._read_own(self._record_file(number))["note"]

    def records(self) -> tuple[list[PartRecord], bool]:
        """The records up to the first part that isn't made yet, and whether the run is finished."""
        ending = self.path / OWN / END_FILE
        numbers: Iterable[int] = takewhile(lambda number: self._record_file(number).exists(), count())
        if is_finished := ending.exists():
            numbers = range(self._read_own(ending)["parts"])
        records = [self.record(number) for number in numbers]
        for record in records:
            for table, (size, _) in record.files.items():
                file = self._file(table, record.number, record.is_draft)
                if not file.is_file() or file.stat().st_size != size:
                    raise _damaged(file)
        return records, is_finished

    def begun_parts(self) -> list[int]:
        """The numbers of the parts that have a record, sound or not."""
        files = (self.path / OWN / "parts").glob(f"part-{'[0-9]' * 6}.json")
        return sorted(int(file.stem.removeprefix("part-")) for file in files)

    def sound_part(self, number: int) -> PartRecord | None:
        """The record of a part that is made already, if all its files are as they were written."""
        try:
            record = self.record(number)
            for table in record.files:
                self._checked_bytes(record, table)
        except DamagedFolder:
            return None
        return record

    @property
    def is_finished(self) -> bool:
        return (self.path / OWN / END_FILE).exists()

    def forget_part(self, number: int) -> None:
        """Remove a draft that the run would no longer make as it is."""
        self._record_file(number).unlink()
        self._file(EVENTS, number).unlink()
        self._remove_draft(number)

    def mark_finished(self, parts: int) -> None:
        """Also remove the drafts that a run left when it was killed."""
        ending, drafts = self.path / OWN / END_FILE, self.path / OWN / "drafts"
        with suppress(DamagedFolder):
            if self._read_own(ending)["parts"] == parts and not drafts.exists():
                return
        self._write_own(ending, {"parts": parts})
        for number in range(parts):
            self._remove_draft(number)
        for emptied in (*drafts.glob("*"), drafts):
            with suppress(OSError):
                for abandoned in emptied.glob(".*.part"):
                    abandoned.unlink()
                emptied.rmdir()

    # Writing parts

    def write_part(
        self, number: int, results: Results, note: Any = None, first_deal: int | None = None
    ) -> PartRecord:
        """Write some whole matches, or separate deals, as a draft that `fit_part` must renumber.

        With `first_deal` they are final at once: that needs the same players and rules in every part.
        """
        if not holds_a_run(self.path):
            raise LogError(f"A worker can't see {self.path}. All workers need the folder under that path.")
        frames = {name: results.seats if name == "seats" else results.tables[name] for name in TABLE_NAMES}
        if first_deal is None:
            frames["matches"] = results.matches
        else:
            frames = {name: frame.assign(deal=frame["deal"] + first_deal) for name, frame in frames.items()}
        columns = {name: column_types(frame) for name, frame in frames.items()}
        files = {
            name: self._write_table(name, number, first_deal is None, as_arrow(frame), columns[name])
            for name, frame in frames.items()
        }
        files[EVENTS] = self._write_file(self._file(EVENTS, number), _event_rows(results.event_store), "none")
        matches, rule_sets = results.deals["match"].dropna(), results.tables["settings"]["rule_set"]
        record = PartRecord(
            number=number,
            deals=len(results),
            seats=len(frames["seats"]),
            matches=int(matches.max() - matches.min() + 1) if len(matches) else 0,
            players=list(results.players),
            rules=[rules.to_toml() for rules in results.rule_sets],
            deals_by_rules=np.bincount(rule_sets, minlength=len(results.rule_sets)).tolist(),
            skipped=json.loads(results.skipped.to_json(orient="values")),
            is_draft=first_deal is None,
            first_deal=first_deal or 0,
            first_match=int(matches.min()) if len(matches) else 0,
            columns=columns,
            files=files,
        )
        self._write_own(self._record_file(number), vars(record) | {"note": note})
        return record

    def fit_part(self, record: PartRecord, place: Place) -> PartRecord:
        """Write a part's tables again, with the numbers and the columns of the whole run."""
        files = dict(record.files)
        for name, columns in place.columns.items():
            rows = self.read_table(record, place, name, columns)
            files[name] = self._write_table(name, record.number, False, rows, columns)
        first = {"first_deal": place.first_deal, "first_match": place.first_match}
        final = replace(record, is_draft=False, columns=place.columns, files=files, **first)  # type: ignore[arg-type]
        self._write_own(self._record_file(record.number), vars(final) | {"note": self.note(record.number)})
        self._remove_draft(record.number)
        return final

    def _remove_draft(self, number: int) -> None:
        for name in {*TABLE_NAMES, *PUBLIC_TABLES}:
            with suppress(OSError):
                self._file(name, number, is_draft=True).unlink()

    def _write_table(
        self, name: str, number: int, is_draft: bool, rows: pa.Table, columns: Mapping[str, str]
    ) -> list[int]:
        file = self._file(name, number, is_draft)
        return self._write_file(file, rows.cast(_schema(columns)), "snappy" if is_draft else "zstd")

    def _write_file(self, file: Path, rows: pa.Table, compression: str) -> list[int]:
        """Returns the size and the checksum."""
        sink = pa.BufferOutputStream()
        plain = {"deal", "hand", "start_hand", "high", "low"}  # too varied for a dictionary to pay
        repeating = [name for name in rows.column_names if name not in plain]
        pq.write_table(rows, sink, compression=compression, use_dictionary=repeating)
        content = sink.getvalue()
        _write_bytes(file, content)
        return [len(content), zlib.crc32(content)]

    # Reading parts

    def read_table(self, record: PartRecord, place: Place, name: str, columns: Iterable[str]) -> pa.Table:
        """Some columns of one table of a part, with the run's numbers."""
        stored = [column for column in columns if column in record.columns[name]]
        return fitted(self._read_rows(record, name, stored), name, record, place, columns)

    def read_events(self, record: PartRecord) -> list[EventBlock]:
        rows = self._read_rows(record, EVENTS, None)
        blocks = zip(
            rows["offsets"].to_numpy(), rows["high"].to_pylist(), rows["low"].to_pylist(), strict=True
        )
        return [EventBlock(offsets, (high, low)) for offsets, high, low in blocks]

    def _read_rows(self, record: PartRecord, table: str, columns: list[str] | None) -> pa.Table:
        return pq.ParquetFile(pa.BufferReader(self._checked_bytes(record, table))).read(columns)

    def _checked_bytes(self, record: PartRecord, table: str) -> bytes:
        file = self._file(table, record.number, record.is_draft)
        content = _read_bytes(file, REPAIR)
        if [len(content), zlib.crc32(content)] != record.files[table]:
            raise _damaged(file)
        return content

    # Files

    def _file(self, table: str, number: int, is_draft: bool = False) -> Path:
        """Events have no numbers in them, so they need no draft."""
        if is_draft and table != EVENTS:
            within = self.path / OWN / "drafts"
        else:
            within = self.path if table in PUBLIC_TABLES else self.path / OWN
        return within / table / f"part-{number:06}.parquet"

    def _record_file(self, number: int) -> Path:
        return self.path / OWN / "parts" / f"part-{number:06}.json"

    def _write_own(self, file: Path, content: Mapping[str, Any]) -> None:
        _write_json(file, {"of_run": _checksum(self.run), **content})

    def _read_own(self, file: Path) -> dict[str, Any]:
        content = _read_json(file, REPAIR)
        if content["of_run"] != _checksum(self.run):
            raise DamagedFolder(f"{file} belongs to another run. {REPAIR}")
        return content


def _local_path(path: PathLike) -> Path:
    """It is absolute, since a worker may have another working folder."""
    if isinstance(path, str) and URL.match(path):
        raise LogError(f"{quote(path)} is a URL. Results need a folder on a disk, or one that is mounted.")
    return as_path(path, LogError).absolute()


def holds_a_run(place: Path) -> bool:
    return os.path.isfile(_run_file(place))


def _run_file(place: Path) -> Path:
    return place / OWN / RUN_FILE


def _check_unused(place: Path) -> None:
    """A run that was killed at its very start may have left our subfolder, with nothing in it."""
    if place.exists() and not place.is_dir():
        raise LogError(f"out names a folder, and {place} is a file. For one file, use Results.save.")
    names = [name for name in _visible_names(place) if name != OWN or _visible_names(place / OWN)]
    if names:
        raise LogError(
            f"{place} holds other files, such as {quote(names[0])}. Nothing was changed. "
            "Give a new or an empty folder."
        )


def _visible_names(place: Path) -> list[str]:
    return sorted(name for name in os.listdir(place) if not name.startswith(".")) if place.is_dir() else []


def _difference(name: str, stored: object, asked: object) -> str:
    texts = repr(stored), repr(asked)
    is_short = stored is not None and asked is not None and max(map(len, texts)) <= LONGEST_QUOTED
    return f"it differs in its {name}" + f" ({texts[0]} there, {texts[1]} here)" * is_short


def _damaged(file: Path) -> DamagedFolder:
    problem = "has changed since it was written" if file.exists() else "is missing"
    return DamagedFolder(f"{file} {problem}. {REPAIR}")


def _cause(failure: OSError) -> str:
    return str(failure.strerror or failure).lower()


def _schema(columns: Mapping[str, str]) -> pa.Schema:
    """With the notes by which pandas and Dask keep whole numbers whole where some are missing."""
    empty = pd.DataFrame(
        {name: pd.Series(dtype=object if kind == TEXT else kind) for name, kind in columns.items()}
    )
    schema = pa.schema({name: arrow_type(kind) for name, kind in columns.items()})
    return pa.Table.from_pandas(empty, schema, preserve_index=False, nthreads=1).schema


def _event_rows(events: EventStore) -> pa.Table:
    """A row for each block, which is compressed already."""
    halves = {
        name: pa.array([block.packed[half] for block in events.blocks], pa.binary())
        for half, name in enumerate(("high", "low"))
    }
    offsets = pa.array([block.offsets for block in events.blocks], pa.list_(pa.int32()))
    return pa.table({"offsets": offsets, **halves})


def _read_bytes(file: Path, way_out: str) -> bytes:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        raise DamagedFolder(f"{file} is missing. {way_out}") from None
    except OSError as failure:
        raise LogError(f"Can't read {file}: {_cause(failure)}.") from None


def _write_bytes(file: Path, content: Any) -> None:
    with suppress(OSError):  # writing then says what is wrong
        file.parent.mkdir(parents=True, exist_ok=True)
    with write_atomically(file, LogError) as opened:
        opened.write(content)


def _checksum(content: object) -> int:
    return zlib.crc32(json.dumps(content, sort_keys=True).encode())


def _write_json(file: Path, content: Mapping[str, Any]) -> None:
    """The first line has the version, and the checksum of all that follows it."""
    rest = json.dumps(content).encode().removeprefix(b"{")
    _write_bytes(file, b'{"format_version": %d, "crc32": %d,\n%s' % (FOLDER_VERSION, zlib.crc32(rest), rest))


def _read_json(file: Path, way_out: str) -> dict[str, Any]:
    text, version = _read_bytes(file, way_out), 0
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        content = json.loads(text)
        version = int(content["format_version"])
        if version == FOLDER_VERSION and content["crc32"] == zlib.crc32(text.partition(b"\n")[2]):
            return content
    if version > FOLDER_VERSION and file.name == RUN_FILE:
        raise LogError(
            f"{file.parent.parent} has format version {version}, and this mjstats reads up to "
            f"{FOLDER_VERSION}. Install a newer mjstats."
        )
    raise DamagedFolder(f"{file} has changed since it was written. {way_out}")
