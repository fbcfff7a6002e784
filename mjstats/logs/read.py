"""`read_logs`: real games as `Results`."""

from collections.abc import Iterable
from typing import Any, Literal

from mjstats.base.errors import LogError, RulesError, quote, suggest
from mjstats.base.files import MEGABYTE, PathLike
from mjstats.base.progress import Progress
from mjstats.logs import in_parts
from mjstats.logs.findings import warn_of
from mjstats.logs.formats import FORMAT_NAMES
from mjstats.logs.joining import Joined
from mjstats.logs.paths import list_files
from mjstats.logs.pieces import kilobytes_of, processes_worth, readings
from mjstats.results.results import Results
from mjstats.rules.loading import load_rules
from mjstats.rules.options import RulesLike
from mjstats.simulation.processes import executor_for
from mjstats.simulation.workers import run_tasks

PIECE_BYTES = MEGABYTE
ERROR_MODES = ("raise", "skip")


def read_logs(
    path_or_paths: PathLike | Iterable[PathLike],
    *,
    errors: Literal["raise", "skip"] = "raise",
    rules: RulesLike | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = True,
    out: PathLike | None = None,
) -> Results:
    """Read riichi or Chinese Official games from files, folders, archives and databases.

    The formats are Tenhou's XML and JSON, mjai, the JSON of Mahjong Soul, Majiang and Riichi City, and
    Botzone's text and JSON.

    Each deal is played through the table engine, which checks every move and computes `delta`; the file's own
    figure is `recorded_delta`. The rules are the file's, unless `rules` is given. With `errors="skip"`, a
    deal or file that can't be read is listed in `Results.skipped`, and the rest is kept. A file that is no
    log, or a game under rules that no option expresses, is always listed there, with a warning.

    With `out`, the workers write the results to that folder as Parquet, a part at a time, so the logs may be
    larger than memory. The same call goes on with a run that was stopped or killed.
    """
    if not isinstance(errors, str) or errors not in ERROR_MODES:
        raise LogError(f"errors can't be {quote(errors)}. {suggest(errors, ERROR_MODES)}")
    chosen = None if rules is None else load_rules(rules)
    if chosen is not None and chosen.style not in ("riichi", "mcr"):
        raise RulesError(
            f"Logs are riichi or Botzone's games, so rules must start from 'riichi', 'riichi_3p' or 'mcr', "
            f"not {chosen!r}."
        )
    files, raises = list_files(path_or_paths), errors == "raise"
    if out is not None:
        files = in_parts.outside(out, files)
    with executor_for(executor, workers, processes_worth(files), in_parts.__name__) as pool:
        if out is not None and files:
            results, findings = in_parts.read_in_parts(out, files, chosen, raises, workers, pool, progress)
        else:
            joined, tasks = Joined(), readings(files, PIECE_BYTES, chosen, raises)
            run_tasks(tasks, joined.add, kilobytes_of(files), "kB", workers, pool, progress)
            results, found = joined.finish(chosen, None, progress is True)
            findings = [found]
    first_fault = next((part["first_fault"] for part in findings if part["first_fault"]), None)
    if not len(results) and not first_fault:
        raise LogError(f"There is no game log in {quote(path_or_paths)}. Logs are {FORMAT_NAMES}.")
    if not len(results) and raises:
        raise LogError(f"There is no game log in {quote(path_or_paths)} that can be read. {first_fault}")
    warn_of(findings, results)
    return results
