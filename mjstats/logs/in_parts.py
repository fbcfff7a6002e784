"""`read_logs(out=...)`: each piece of the logs is a part, which its worker writes to a folder.

A part's note has a hash of the name, size and time of every file up to its own last one. So a run goes on
only from parts that the same files would give again, and the files after those are free to change.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from mjstats.base.errors import LogError
from mjstats.base.files import MEGABYTE, PathLike, as_path
from mjstats.base.progress import Progress
from mjstats.logs.findings import Findings
from mjstats.logs.joining import Joined
from mjstats.logs.paths import LogFile
from mjstats.logs.pieces import Reading, kilobytes_of, readings
from mjstats.results.folder import Folder
from mjstats.results.part_records import PartRecord
from mjstats.results.results import Results
from mjstats.rules.options import Rules
from mjstats.simulation.to_folder import finish
from mjstats.simulation.workers import check_arguments, run_tasks

PART_BYTES = 8 * MEGABYTE
"""About 5,000 deals of XML, or four times as many if each file is gzipped."""
CUTTING = 1
"""It goes up when logs are cut into pieces in another way, so that no run goes on from other cuts."""


def outside(out: PathLike, files: Sequence[LogFile]) -> list[LogFile]:
    """The files that are not the run's own, if its folder lies among the logs."""
    folder = as_path(out, LogError).resolve()
    return [
        file
        for file in files
        if folder.name not in file.path or folder not in Path(file.path).resolve().parents
    ]


def read_in_parts(
    out: PathLike,
    files: list[LogFile],
    rules: Rules | None,
    raises: bool,
    workers: int | None,
    executor: Any,
    progress: Progress,
) -> tuple[Results, list[Findings]]:
    check_arguments(workers, executor, progress)  # so that bad arguments leave no folder
    asked = {"kind": "logs", "rules": rules and rules.to_toml(), "cutting into parts": [CUTTING, PART_BYTES]}
    folder, hashes = Folder.claim(out, asked), _running_hashes(files)
    made = _parts_to_keep(folder, hashes)

    def writings() -> Iterator[Writing]:
        first = 0
        for number, reading in enumerate(readings(files, PART_BYTES, rules, raises)):
            names = [files[index].name for index in (first, min(reading.files, len(files)) - 1)]
            source = {"files": reading.files, "hash": hashes[reading.files], "names": names}
            is_made = number in made
            yield Writing(
                replace(reading, entries=[]) if is_made else reading, folder, number, source, is_made
            )
            first = reading.files - 1

    parts: list[tuple[PartRecord, Findings]] = []
    is_whole = run_tasks(writings(), parts.append, kilobytes_of(files), "kB", workers, executor, progress, 4)
    records, findings = zip(*parts, strict=True)
    return finish(folder, records, is_whole, workers, executor, progress), list(findings)


@dataclass(frozen=True)
class Writing:
    """The task of reading and writing one part, unless the folder has it."""

    reading: Reading
    folder: Folder
    number: int
    source: dict[str, Any]
    is_made: bool

    @property
    def done(self) -> int:
        return self.reading.done

    def run(self) -> tuple[PartRecord, Findings]:
        if not self.is_made:
            joined = Joined()
            joined.add(self.reading.run())
            results, findings = joined.finish(self.reading.rules, self.reading.style, shows_progress=False)
            note = {"source": self.source, "findings": findings}
            return self.folder.write_part(self.number, results, note), findings
        findings = self.folder.note(self.number)["findings"]
        if self.reading.raises and findings["first_error"]:
            raise LogError(findings["first_error"])
        return self.folder.record(self.number), findings


def _running_hashes(files: Sequence[LogFile]) -> list[str]:
    """The hash of each number of first files, and then one that also says that no more follow."""

    def with_next(before: str, line: str) -> str:
        return hashlib.blake2b(f"{before} {line}".encode(), digest_size=16).hexdigest()

    lines = [f"{file.size} {file.modified} {file.name}" for file in files]
    return list(accumulate([*lines, "the end"], with_next, initial=""))


def _parts_to_keep(folder: Folder, hashes: list[str]) -> set[int]:
    """The sound parts that these files would give again. A sound part of other files is refused.

    But parts that follow a missing one were never part of a result, so they may be made anew.
    """
    kept = set()
    for place, number in enumerate(folder.begun_parts()):
        if folder.sound_part(number) is None:
            continue
        source = folder.note(number)["source"]
        if hashes[source["files"] : source["files"] + 1] == [source["hash"]]:
            kept.add(number)
            continue
        if number > place and not folder.is_finished:
            folder.forget_part(number)
            continue
        first, last = source["names"]
        where = f"at or after {first}" if first == last else f"from {first} to {last}"
        raise LogError(
            f"{folder.path} holds another run: among its logs {where}, a file has since been changed, moved, "
            "added or removed. Nothing was changed. Give another folder, or open this one with "
            "mj.load_results."
        )
    return kept
