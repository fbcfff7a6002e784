"""The first row of `discards`, for each row of a table."""

from collections import defaultdict
from functools import partial
from typing import Any, NamedTuple

from mjstats.analysis.best_discards import as_leaving, best_discards, can_rank_in_bulk, choices_of
from mjstats.analysis.choices import NO_DISTANCE
from mjstats.analysis.discards import allowed_discards
from mjstats.analysis.hand_tables import barred_faces, is_position, require_discard, tiles_text
from mjstats.base.frames import TileFrame
from mjstats.base.progress import Progress
from mjstats.bulk.answers import Answer, Asking, answer_table, ask_each
from mjstats.bulk.rows import Rows, Table, read_rows
from mjstats.rules.options import Rules
from mjstats.rules.situation import SITUATION_KEYS, SituatedHand, situate
from mjstats.simulation.workers import run_job
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE
from mjstats.tiles.groups import as_set

ROWS_A_PIECE = 1024
BY_SHAPE = {"discard": str, "shanten": int, "ukeire": int, "tiles": str}
BY_RULES = {"legal_distance": int | None, "legal_ukeire": int, "legal_tiles": str}


class Checked(NamedTuple):
    """A row that waits to be ranked together with the others under its rules."""

    hand: Any
    situated: SituatedHand


def discard_table(
    table: Table, rules: Rules | None, situation: dict[str, Any], coerce: bool, progress: Progress
) -> TileFrame:
    notes = [note.name for note in rules.hand_notes] if rules else []
    rows = read_rows(table, rules, (*SITUATION_KEYS, *notes), situation)
    job = Asking(rows, partial(_answer_rows, rules, coerce), ROWS_A_PIECE, in_python=True)
    pieces = run_job(job, len(rows), 1, None, progress, stacklevel=4)
    in_use = [rules] if rules else [hand.rules for hand in rows.hands if is_position(hand)]
    kinds: dict[str, Any] = BY_SHAPE | (BY_RULES if in_use else {})
    if any(one.has_furiten for one in in_use):
        kinds["furiten"] = bool
    return answer_table(rows, pieces, kinds, coerce)


def _answer_rows(rules: Rules | None, coerce: bool, rows: Rows) -> list[Answer]:
    answers, waiting = ask_each(rows, partial(_check_or_answer, rules), coerce), defaultdict(list)
    for row, one in enumerate(answers):
        if isinstance(one, Checked) and one.situated.rules:
            waiting[one.situated.rules].append(row)
    for alike, numbers in waiting.items():
        hands, situated = zip(*(answers[row] for row in numbers), strict=True)
        best, _ = best_discards(alike, choices_of(situated, list(map(barred_faces, hands))))
        for row, leaving in zip(numbers, best.tolist(), strict=True):
            answers[row] = _as_answer(answers[row], leaving)
    return answers


def _check_or_answer(rules: Rules | None, hand: Any, situation: dict[str, Any]) -> Checked | Answer:
    row = Checked(hand, situate(hand, rules, situation))
    require_discard(row.situated)
    return row if can_rank_in_bulk(row.situated) else _as_answer(row, as_leaving(allowed_discards(*row)[0]))


def _as_answer(row: Checked, leaving: tuple[int, ...]) -> Answer:
    face, shanten, accepted, ukeire, legal_distance, legal_accepted, legal_ukeire = leaving
    answer = {
        "discard": FACE_NAMES[face],
        "shanten": None if shanten == NO_DISTANCE else shanten,
        "ukeire": ukeire,
        "tiles": tiles_text(accepted),
    }
    if (rules := row.situated.rules) is None:
        return answer
    return answer | {
        "legal_distance": None if legal_distance == NO_DISTANCE else legal_distance,
        "legal_ukeire": legal_ukeire,
        "legal_tiles": tiles_text(legal_accepted),
        "furiten": rules.has_furiten and accepted & _barring_kinds(row, face, shanten) != 0,
    }


def _barring_kinds(row: Checked, thrown: int, shanten: int) -> int:
    """The kinds that a hand is furiten for accepting: its discards, and those passed since its riichi."""
    passed = row.hand.facts.own.passed if is_position(row.hand) and row.situated.riichi else 0
    pile = (*row.situated.discarded, thrown) if shanten == 0 else ()
    return passed | as_set(KIND_OF_FACE[face] for face in pile)
