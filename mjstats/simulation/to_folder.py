"""The end of a run whose workers wrote its parts to a folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mjstats.base.errors import LogError
from mjstats.results.folder import Folder
from mjstats.results.folder_results import FolderResults
from mjstats.results.part_records import PartRecord, Place, Plan
from mjstats.simulation.workers import Progress, run_job

CALLERS_LEVEL = 5
"""From `run_job` up to the user's own line, for a warning."""


def finish(
    folder: Folder,
    records: Sequence[PartRecord],
    is_whole: bool,
    workers: int | None,
    executor: Any,
    progress: Progress,
) -> FolderResults:
    """Give the drafts their place in the run, and open the folder. `records` are those of its first parts.

    A run that isn't whole was stopped, perhaps by the executor's death, so threads finish it.
    """
    records, places = list(records), Plan(records).places
    if folder.sound_part(records[-1].number) is None:
        raise LogError(f"What the workers wrote is not in {folder.path}. They must share this folder.")
    unfit = [
        (record, place)
        for record, place in zip(records, places, strict=True)
        if not place.is_taken_by(record)
    ]
    job, pool = Fitting(folder, dict(enumerate(unfit))), executor if is_whole else None
    finished = run_job(job, len(unfit), workers, pool, progress is True, stacklevel=CALLERS_LEVEL)
    for record in finished:
        records[record.number] = record
    if len(finished) < len(unfit):
        del records[unfit[len(finished)][0].number :]
    elif is_whole:
        folder.mark_finished(len(records))
    return FolderResults(folder, records, progress is True)


@dataclass(frozen=True)
class Fitting:
    """The job of writing some parts again, with the numbers and the columns of the whole run."""

    folder: Folder
    parts: dict[int, tuple[PartRecord, Place]]
    unit = "parts"
    piece_size = 1
    in_python = False

    def for_piece(self, start: int, stop: int) -> "Fitting":
        return Fitting(self.folder, {start: self.parts[start]})

    def run(self, start: int, stop: int) -> Any:
        return self.folder.fit_part(*self.parts[start]) if stop > start else None
