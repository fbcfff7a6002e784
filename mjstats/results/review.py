"""`Results.review`: each of a player's discards beside the one that `discards` prefers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from mjstats.analysis.best_discards import as_leaving, best_discards
from mjstats.analysis.choices import LEAVING, NO_DISTANCE
from mjstats.analysis.discards import thrown_and_best
from mjstats.analysis.style import analysis_of
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import Progress
from mjstats.results.decision_rows import DISCARDS
from mjstats.results.decisions import joined, replayed_rows
from mjstats.results.positions import Replayed
from mjstats.results.tables import missing_where, words
from mjstats.results.win_text import hand_texts
from mjstats.rules.options import Rules
from mjstats.table.moves import unpack_move
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES, SEAT_NAMES

if TYPE_CHECKING:
    from mjstats.results.results import Results


def review(results: "Results", player: int, progress: Progress) -> TileFrame:
    deals, seats = results.starts.seats_of(player)
    batches = replayed_rows(results, deals, seats, DISCARDS, progress)
    return joined([_columns(results, rows) for rows in batches])


def _columns(results: "Results", rows: Array) -> dict[str, Any]:
    best, thrown = _best_and_thrown(results, rows)
    shanten_lost, distance_lost = _lost(thrown, best, "shanten"), _lost(thrown, best, "legal_distance")
    columns = {
        "deal": rows["deal"].astype(np.int64),
        "seat": words(SEAT_NAMES, rows["seat"]),
        "turn": rows["turn"].astype(np.int64),
        "hand": hand_texts(rows["choice"]).to_pandas().array,
        "discard": words(FACE_NAMES, thrown["face"]),
        "best": words(FACE_NAMES, best["face"]),
        "shanten": missing_where(thrown["shanten"].copy(), NO_DISTANCE),
        "ukeire": thrown["ukeire"].copy(),
        "shanten_lost": shanten_lost,
        "ukeire_lost": _where_none_lost(best["ukeire"] - thrown["ukeire"], shanten_lost),
        "legal_distance_lost": distance_lost,
        "legal_ukeire_lost": _where_none_lost(best["legal_ukeire"] - thrown["legal_ukeire"], distance_lost),
    }
    if results.rules.has_riichi:
        columns["forced"] = rows["choice"]["hand"]["riichi"].copy()
        columns["against_riichi"] = rows["against_riichi"].copy()
    return columns


def _lost(thrown: Array, best: Array, distance: str) -> Any:
    has_none = (thrown[distance] == NO_DISTANCE) | (best[distance] == NO_DISTANCE)
    return pd.arrays.IntegerArray(thrown[distance] - best[distance], has_none)


def _where_none_lost(tiles: Array, distance_lost: Any) -> Any:
    """Accepted tiles compare only at the same distance."""
    return pd.arrays.IntegerArray(tiles, distance_lost.to_numpy(np.int64, na_value=1) != 0)


def _best_and_thrown(results: "Results", rows: Array) -> tuple[Array, Array]:
    """The `LEAVING` of the first row of `discards` that the rules allowed, and that of the tile thrown."""
    if not analysis_of(results.rules).ranks_in_bulk:
        found = np.array([*_one_by_one(results, rows)], LEAVING).reshape(-1, 2)
        return found[:, 1], found[:, 0]
    best, thrown = np.zeros((2, len(rows)), LEAVING)
    rule_sets = results.starts.rule_sets[rows["deal"].astype(np.int64)]
    for number in np.unique(rule_sets):
        rules, under = results.rule_sets[number], rule_sets == number
        best[under], thrown[under] = best_discards(rules, _as_situated(rows["choice"][under], rules))
    return best, thrown


def _as_situated(choices: Array, rules: Rules) -> Array:
    """Leave out what a table keeps although these rules have no use for it."""
    for name in {"prevailing", "streak"} - rules.situation_keys:
        choices["hand"][name] = 0
    if "last_of_kind" not in rules.situation_keys:
        choices["hand"]["last_copies"] = 0
    return choices


def _one_by_one(results: "Results", rows: Array) -> Iterator[tuple[int, ...]]:
    """For each row, the fields of what was thrown and then of the best."""
    for deal, seat in dict.fromkeys(zip(rows["deal"].tolist(), rows["seat"].tolist(), strict=True)):
        for position, move in Replayed(results, deal).discards(seat):
            allowed = {FACE_BY_NAME[tile] for tile in position.discardable}
            yield from map(as_leaving, thrown_and_best(position.situated(), unpack_move(move)[1], allowed))
