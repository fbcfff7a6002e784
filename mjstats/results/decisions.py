"""`Results.decisions` and `Results.riichis`: what the players chose, found by replaying the deals."""

import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from mjstats.analysis.wait_forms import FORM_NAMES
from mjstats.base.errors import RulesError
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import Progress, reporting
from mjstats.results.decision_rows import (
    DECISION,
    EVERY_DECISION,
    EVERY_SEAT,
    MISSING,
    MOST_ROWS_OF_A_DEAL,
    RIICHIS,
    list_decisions,
)
from mjstats.results.positions import unplayable
from mjstats.results.safety import SAFETY_NAMES
from mjstats.results.tables import missing_where, words
from mjstats.results.win_text import hand_texts
from mjstats.rules.notes import kinds_text
from mjstats.rules.options import Rules
from mjstats.table.actions import Action, action_of
from mjstats.table.setup import new_table
from mjstats.tiles.canonical import write_in_order
from mjstats.tiles.faces import FACE_BY_NAME, SEAT_NAMES

if TYPE_CHECKING:
    from mjstats.results.results import Results

FIRST_ROWS, ROWS_AT_ONCE, SECONDS_AT_ONCE = 500, 32_000, 0.5
"""Batches grow while they are quick. So progress keeps moving, however long their user takes for a row."""
MANY_SIDED, KINDS_OF_MANY_SIDED = "many-sided", 3


def decision_table(results: "Results", deals: Array, player: int | None, progress: Progress) -> TileFrame:
    seats = np.full(len(deals), EVERY_SEAT)
    if player is not None:
        deals, seats = results.starts.seats_of(player, deals)
    batches = replayed_rows(results, deals, seats, EVERY_DECISION, progress)
    return joined([_decision_columns(results, rows) for rows in batches])


def riichi_table(results: "Results") -> TileFrame:
    if not results.rules.has_riichi:
        raise RulesError(
            f"Nobody declares riichi under {results.rules.preset} rules, so there are no riichis."
        )
    deals, seats = np.arange(len(results)), np.full(len(results), EVERY_SEAT)
    batches = replayed_rows(results, deals, seats, RIICHIS, results.shows_progress)
    return joined([_riichi_columns(results, rows) for rows in batches])


def batches_by_rules(results: "Results", deals: Array) -> Iterator[tuple[Rules, Array, Array, Array]]:
    """Rising deals in runs of the same rules: those, the deals, some events, and each deal's span of them."""
    for within, events, spans in results.event_store.batches(deals):
        rule_sets = results.starts.rule_sets[within]
        for run in np.split(np.arange(len(within)), np.flatnonzero(np.diff(rule_sets)) + 1):
            yield results.rule_sets[rule_sets[run[0]]], within[run], events, spans[run]


def replayed_rows(
    results: "Results", deals: Array, seats: Array, sort: int, progress: Progress
) -> Iterator[Array]:
    """At least one array of `DECISION`s, each of whole deals. Each is written over by the next."""
    rows, count, done = np.empty(ROWS_AT_ONCE + MOST_ROWS_OF_A_DEAL, DECISION), 0, 0
    table_for, size, began = cache(new_table), FIRST_ROWS, time.monotonic()
    with reporting(progress, len(deals), "deals") as report:
        for rules, batch, events, spans in batches_by_rules(results, deals):
            starts, wanted = results.starts.for_engine(batch), seats[np.searchsorted(deals, batch)]
            while len(batch):
                free = rows[count : size + MOST_ROWS_OF_A_DEAL]
                played, written, is_sound = list_decisions(
                    table_for(rules), starts, events, spans, wanted, sort, free
                )
                if not is_sound:
                    raise unplayable(batch[played])
                free["deal"][:written] = batch[free["deal"][:written]]
                count, done = count + written, done + played
                batch, starts, spans, wanted = (column[played:] for column in (batch, starts, spans, wanted))
                if len(batch):
                    yield rows[:count]
                    report(done)
                    is_quick = time.monotonic() - began < SECONDS_AT_ONCE
                    count, size, began = 0, min(size * (4 if is_quick else 1), ROWS_AT_ONCE), time.monotonic()
        yield rows[:count]
        report(done)


def joined(parts: list[dict[str, Any]]) -> TileFrame:
    return TileFrame(pd.concat([pd.DataFrame(part) for part in parts], ignore_index=True))


def _decision_columns(results: "Results", rows: Array) -> dict[str, Any]:
    codes, actions = _actions(rows, results.rules)
    from_hand = rows["from_hand"]
    columns = {
        "deal": rows["deal"].astype(np.int64),
        "step": rows["step"].astype(np.int32),
        **_who_and_when(results, rows),
        "hand": hand_texts(rows["choice"]).to_pandas().array,
        "action": words([action.kind for action in actions], codes),
        "tiles": words([tiles_text(action) for action in actions], codes),
        "from_hand": pd.arrays.BooleanArray(from_hand == 1, from_hand == MISSING),
        "shanten": missing_where(rows["shanten"].astype(np.int32), MISSING),
        "ukeire": missing_where(rows["ukeire"].astype(np.int32), MISSING),
        "dealt_in": rows["dealt_in"].copy(),
    }
    if results.rules.has_riichi:
        columns["against_riichi"] = rows["against_riichi"].copy()
        columns["safety"] = words(
            [*SAFETY_NAMES, None], np.where(rows["safety"] < 0, len(SAFETY_NAMES), rows["safety"])
        )
    if results.rules.uses_card:
        columns["owner"] = words([action.owner for action in actions], codes)
    return columns | {"outranked": rows["outranked"].copy()}


def _who_and_when(results: "Results", rows: Array) -> dict[str, Any]:
    return {
        "seat": words(SEAT_NAMES, rows["seat"]),
        "player": results.starts.players_at(rows["deal"], rows["seat"]),
        "turn": rows["turn"].astype(np.int32),
    }


def _actions(rows: Array, rules: Rules) -> tuple[Array, list[Action]]:
    """A code for each row, and the action that each code stands for."""
    fields = [rows["move"], rows["offered"], *rows["choice"]["reds"].T]
    keys = np.zeros(len(rows), np.int64)
    for field in fields:
        keys = keys << 8 | field
    codes, distinct = pd.factorize(keys)
    example = np.zeros(len(distinct), np.int64)
    example[codes] = np.arange(len(codes))
    described = zip(*(field[example].tolist() for field in fields), strict=True)
    return codes, [
        action_of(move, offered, tuple(reds), rules.own_moves) for move, offered, *reds in described
    ]


def tiles_text(action: Action) -> str:
    """An action's tiles in canonical notation."""
    return write_in_order(FACE_BY_NAME[tile] for tile in action.tiles)


def _riichi_columns(results: "Results", rows: Array) -> dict[str, Any]:
    is_many_sided = np.bitwise_count(rows["accepted"]) >= KINDS_OF_MANY_SIDED
    return {
        "deal": rows["deal"].astype(np.int64),
        **_who_and_when(results, rows),
        "waits": _described(rows["accepted"], kinds_text),
        "form": _described(np.where(is_many_sided, -1, rows["forms"]), _form),
        "left": rows["ukeire"].astype(np.int32),
        "first": ~rows["against_riichi"],
        "won": rows["wins_deal"].copy(),
        "dealt_in": rows["loses_deal"].copy(),
        "delta": results.starts.deltas_at(rows["deal"], rows["seat"]),
    }


def _described(values: Array, describe: Callable[[int], str]) -> Any:
    codes, distinct = pd.factorize(values)
    return words([describe(value) for value in distinct.tolist()], codes)


def _form(forms: int) -> str:
    """The first of the forms that a wait has. Seven pairs and thirteen orphans wait on a single tile."""
    if forms < 0:
        return MANY_SIDED
    return next((name for bit, name in enumerate(FORM_NAMES) if forms >> bit & 1), FORM_NAMES[-1])
