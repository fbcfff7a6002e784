"""What `read_logs` warns of. It is gathered part by part, as JSON, so that a folder can keep it."""

import warnings
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import TypedDict

import numpy as np
import pandas as pd

from mjstats.base.native import Array
from mjstats.logs.game import Fault, located
from mjstats.results.results import Results

FINGERPRINT = "<i8"
CALLERS_LEVEL = 4


class Findings(TypedDict):
    """Each `first_` is in words, and empty if there is none."""

    first_fault: str
    first_error: str
    first_passed_over: str
    files_passed_over: list[str]
    first_difference: str
    differing_deals: int
    fingerprints: str  # by deal, in base 64


def findings_of(results: Results, skipped: Sequence[tuple[str, Fault]], fingerprints: Array) -> Findings:
    passed_over = [one for one in skipped if one[1].passed_over]
    seats, difference = results.tables["seats"], ""
    differing = seats[(seats["delta"] != seats["recorded_delta"]).fillna(False)]
    if len(differing):
        first = differing.iloc[0]
        file, number = results.deals.loc[first["deal"], ["file", "file_deal"]]
        difference = (
            f"{file}, deal {number}: seat {first['seat']} has {first['recorded_delta']:+,} in the log and "
            f"{first['delta']:+,} by the rules"
        )
    return Findings(
        first_fault=_first(skipped),
        first_error=_first([one for one in skipped if not one[1].passed_over]),
        first_passed_over=_first(passed_over),
        files_passed_over=list(dict.fromkeys(file for file, _ in passed_over)),
        first_difference=difference,
        differing_deals=differing["deal"].nunique(),
        fingerprints=b64encode(fingerprints.astype(FINGERPRINT).tobytes()).decode(),
    )


def _first(faults: Sequence[tuple[str, Fault]]) -> str:
    return located(*faults[0]) if faults else ""


def warn_of(findings: Sequence[Findings], results: Results) -> None:
    _warn_of_passed_over([part for part in findings if part["first_passed_over"]])
    _warn_of_differences([part for part in findings if part["differing_deals"]], len(results))
    _warn_of_repeats(b"".join(b64decode(part["fingerprints"]) for part in findings), results)


def _warn_of_passed_over(findings: list[Findings]) -> None:
    if findings:
        count = len({file for part in findings for file in part["files_passed_over"]})
        files = "1 file was" if count == 1 else f"{count:,} files were"
        warnings.warn(
            f"{files} passed over, in whole or in part: see .skipped. {findings[0]['first_passed_over']}",
            stacklevel=CALLERS_LEVEL,
        )


def _warn_of_differences(findings: list[Findings], deals: int) -> None:
    if findings:
        count = sum(part["differing_deals"] for part in findings)
        warnings.warn(
            f"The recorded payment differs from the computed one in {count:,} of {deals:,} deals. The first "
            f"is {findings[0]['first_difference']}. See seats.query('delta != recorded_delta'); if the game "
            "had other rules, give them as rules=.",
            stacklevel=CALLERS_LEVEL,
        )


def _warn_of_repeats(packed: bytes, results: Results) -> None:
    fingerprints = np.frombuffer(packed, FINGERPRINT)[: len(results)]
    repeats = np.flatnonzero(pd.Index(fingerprints).duplicated())
    if len(repeats):
        original = np.argmax(fingerprints == fingerprints[repeats[0]])
        warnings.warn(
            f"{len(repeats):,} of {len(results):,} deals have the tiles of an earlier one, and count twice. "
            f"The first is in {_file_of(results, repeats[0])}, and before that in "
            f"{_file_of(results, original)}. Leave out any copies.",
            stacklevel=CALLERS_LEVEL,
        )


def _file_of(results: Results, deal: np.integer) -> str:
    first, part = results.part_with(int(deal))
    return str(part.deals["file"].iloc[deal - first])
