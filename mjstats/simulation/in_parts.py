"""`simulate(out=...)`: a run that its workers write to a folder, and that can go on after it was stopped."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mjstats.base.errors import LogError
from mjstats.base.files import PathLike
from mjstats.players.catalogue import BuiltIn
from mjstats.players.python_player import StrategyError
from mjstats.results.event_store import EventStore
from mjstats.results.folder import Folder
from mjstats.results.part_records import PartRecord
from mjstats.results.results import Results
from mjstats.simulation.outside.program import closing_programs
from mjstats.simulation.simulate import Simulation, collect
from mjstats.simulation.to_folder import finish
from mjstats.simulation.workers import Progress, give_up_if_stopped, run_job

USUAL_PARTS = 32
FEWEST_PIECES, MOST_PIECES = 4, 50
"""In a part. With compiled players that is 2,000 to 25,000 deals."""
DEALS_TO_CHECK = 40


def simulate_in_parts(
    out: PathLike,
    job: Simulation,
    total: int,
    names: Sequence[str],
    has_seed: bool,
    workers: int | None,
    executor: Any,
    progress: Progress,
) -> Results:
    """Without `has_seed`, the job's seed is a fresh one, and gives way to that of a run that was begun."""
    run_job(job, 0, workers, executor, progress)  # so that bad arguments leave no folder behind
    pieces = min(max(total // (USUAL_PARTS * job.piece_size), FEWEST_PIECES), MOST_PIECES)
    asked = _identity(job, total, names) | ({"seed": job.seed} if has_seed else {})
    folder = Folder.claim(out, asked, {"seed": job.seed, "part_size": pieces * job.piece_size})
    writing = Writing(replace(job, seed=folder.run["seed"]), tuple(names), folder)
    _check_same_play(writing, total)

    def results_of(records: list[PartRecord]) -> Results:
        is_whole = len(records) * writing.piece_size >= total
        return finish(folder, records, is_whole, workers, executor, progress)

    return results_of(run_job(writing, total, workers, executor, progress, results_of, stacklevel=4))


def _identity(job: Simulation, total: int, names: Sequence[str]) -> dict[str, Any]:
    """What must be the same for a run to go on."""
    strategies = [one.name if type(one) is BuiltIn else type(one).__name__ for one in job.players]
    return {
        "kind": "simulation",
        "preset": job.rules.preset,
        "rules": job.rules.to_toml(),
        "size": f"{total} {job.unit}",
        "players": names,
        "strategies": strategies,
        "starting hand": [job.dealer, sorted(job.fixed.items())] if job.fixed else None,
    }


@dataclass(frozen=True)
class Writing:
    """The job of playing and writing each part that the folder doesn't have yet."""

    job: Simulation
    names: tuple[str, ...]
    folder: Folder

    @property
    def unit(self) -> str:
        return self.job.unit

    @property
    def in_python(self) -> bool:
        return self.job.in_python

    @property
    def piece_size(self) -> int:
        return self.folder.run["part_size"]

    def run(self, start: int, stop: int) -> Any:
        if start == stop:
            return self.job.run(start, stop)
        number = start // self.piece_size
        return self.folder.sound_part(number) or self._make(number, start, stop)

    def _make(self, number: int, start: int, stop: int) -> PartRecord:
        """Where a match's first deal stands is known only when all the matches before it are played."""
        chunks, size = [], self.job.piece_size
        try:
            for first in range(start, stop, size):
                give_up_if_stopped()
                chunks += self.job.run(first, min(first + size, stop))
        except StrategyError as error:
            error.piece = None  # only whole parts are kept
            raise
        results = collect(chunks, self.names, self.job.seed)
        return self.folder.write_part(number, results, first_deal=None if self.job.matches else start)


def _check_same_play(writing: Writing, total: int) -> None:
    """Play a few of the stored deals again, since a name doesn't show that a player has been changed."""
    job, folder, size = writing.job, writing.folder, writing.piece_size
    record = next(filter(None, map(folder.sound_part, folder.begun_parts())), None)
    if record is None:
        return
    start = record.number * size
    with closing_programs():
        chunks = job.run(start, min(start + (1 if job.matches else DEALS_TO_CHECK), start + size, total))
    again, stored = EventStore([chunk.events for chunk in chunks]), EventStore(folder.read_events(record))
    if len(again) > len(stored) or not all(
        np.array_equal(again.array(deal), stored.array(deal)) for deal in range(len(again))
    ):
        raise LogError(
            f"{folder.path} holds another run: the players don't play its deals again as they did. They have "
            "been changed, or take random numbers from elsewhere than view.rng. Nothing was changed. Give "
            "another folder, or open this one with mj.load_results."
        )
    if job.in_python:
        warnings.warn(
            f"The deals that are in {folder.path} already are kept. If you have changed a player since they "
            "were played, give another folder.",
            stacklevel=4,
        )
