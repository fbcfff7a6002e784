"""`read_logs`: real games as `Results`."""

import warnings
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
import pandas as pd

from mjstats.base.errors import LogError, RulesError, quote, suggest
from mjstats.base.files import MEGABYTE, PathLike
from mjstats.base.native import Array
from mjstats.base.progress import Progress
from mjstats.logs.formats import FORMAT_NAMES
from mjstats.logs.game import Fault, located
from mjstats.logs.joining import Joined
from mjstats.logs.paths import list_files
from mjstats.logs.pieces import kilobytes_of, readings
from mjstats.logs.referee import Refereed
from mjstats.results.results import Results
from mjstats.rules.loading import load_rules
from mjstats.rules.options import RulesLike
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
) -> Results:
    """Read riichi or Chinese Official games from files, folders, archives and databases.

    The formats are Tenhou's XML and JSON, mjai, the JSON of Mahjong Soul, Majiang and Riichi City, and
    Botzone's text and JSON.

    Each deal is played through the table engine, which checks every move and computes `delta`; the file's own
    figure is `recorded_delta`. The rules are the file's, unless `rules` is given. With `errors="skip"`, a
    deal or file that can't be read is listed in `Results.skipped`, and the rest is kept. A file that is no
    log, or a game under rules that no option expresses, is always listed there, with a warning.
    """
    if not isinstance(errors, str) or errors not in ERROR_MODES:
        raise LogError(f"errors can't be {quote(errors)}. {suggest(errors, ERROR_MODES)}")
    chosen = None if rules is None else load_rules(rules)
    if chosen is not None and chosen.style not in ("riichi", "mcr"):
        raise RulesError(
            f"Logs are riichi or Botzone's games, so rules must start from 'riichi', 'riichi_3p' or 'mcr', "
            f"not {chosen!r}."
        )
    files, joined = list_files(path_or_paths), Joined()
    tasks = readings(files, PIECE_BYTES, chosen, errors == "raise")
    pieces: list[Refereed] = []
    run_tasks(tasks, pieces.append, kilobytes_of(files), "kB", workers, executor, progress)
    for piece in pieces:
        joined.add(piece)
    if not len(joined) and (errors == "raise" or not joined.skipped):
        raise LogError(_nothing_to_read(path_or_paths, joined.skipped))
    results = joined.results(chosen or load_rules("riichi"))
    _warn_of_passed_over(joined.skipped)
    _warn_of_differences(results)
    _warn_of_repeats(results, joined.fingerprints())
    return results


def _nothing_to_read(paths: object, skipped: list[tuple[str, Fault]]) -> str:
    if not skipped:
        return f"There is no game log in {quote(paths)}. Logs are {FORMAT_NAMES}."
    return f"There is no game log in {quote(paths)} that can be read. {located(*skipped[0])}"


def _warn_of_passed_over(skipped: list[tuple[str, Fault]]) -> None:
    passed_over = [(file, fault) for file, fault in skipped if fault.passed_over]
    if passed_over:
        count = len({file for file, _ in passed_over})
        files = "1 file was" if count == 1 else f"{count:,} files were"
        warnings.warn(
            f"{files} passed over, in whole or in part: see .skipped. {located(*passed_over[0])}",
            stacklevel=3,
        )


def _warn_of_repeats(results: Results, fingerprints: Array) -> None:
    repeats = np.flatnonzero(pd.Index(fingerprints).duplicated())
    if len(repeats):
        again, first = results.deals["file"].iloc[
            [repeats[0], np.argmax(fingerprints == fingerprints[repeats[0]])]
        ]
        warnings.warn(
            f"{len(repeats):,} of {len(results):,} deals have the tiles of an earlier one, and count "
            f"twice. The first is in {again}, and before that in {first}. Leave out any copies.",
            stacklevel=3,
        )


def _warn_of_differences(results: Results) -> None:
    seats = results.tables["seats"]
    differing = seats[(seats["delta"] != seats["recorded_delta"]).fillna(False)]
    if len(differing):
        first = differing.iloc[0]
        file, number = results.deals.loc[first["deal"], ["file", "file_deal"]]
        warnings.warn(
            f"The recorded payment differs from the computed one in {differing['deal'].nunique():,} of "
            f"{len(results):,} deals. The first is {file}, deal {number}: seat {first['seat']} has "
            f"{first['recorded_delta']:+,} in the log and {first['delta']:+,} by the rules. "
            "See seats.query('delta != recorded_delta'); if the game had other rules, give them as rules=.",
            stacklevel=3,
        )
