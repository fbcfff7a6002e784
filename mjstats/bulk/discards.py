"""The first row of `discards`, for each row of a table."""

from functools import partial
from typing import Any

from mjstats.analysis.discards import allowed_discards
from mjstats.analysis.hand_tables import require_discard, tiles_text
from mjstats.base.frames import TileFrame
from mjstats.base.progress import Progress
from mjstats.bulk.answers import Answer, Asking, answer_table, ask_each
from mjstats.bulk.rows import Table, read_rows
from mjstats.rules.options import Rules
from mjstats.rules.situation import SITUATION_KEYS, SeatView, situate
from mjstats.simulation.workers import run_job
from mjstats.tiles.faces import FACE_NAMES

ROWS_A_PIECE = 256
BY_SHAPE = {"discard": str, "shanten": int, "ukeire": int, "tiles": str}
BY_RULES = {"legal_distance": int | None, "legal_ukeire": int, "legal_tiles": str}


def discard_table(
    table: Table, rules: Rules | None, situation: dict[str, Any], coerce: bool, progress: Progress
) -> TileFrame:
    notes = [note.name for note in rules.hand_notes] if rules else []
    rows = read_rows(table, rules, (*SITUATION_KEYS, *notes), situation)
    answer = partial(ask_each, ask=partial(_best_discard, rules), coerce=coerce)
    pieces = run_job(
        Asking(rows, answer, ROWS_A_PIECE, in_python=True), len(rows), 1, None, progress, stacklevel=4
    )
    in_use = [rules] if rules else [hand.rules for hand in rows.hands if isinstance(hand, SeatView)]
    kinds: dict[str, Any] = BY_SHAPE | (BY_RULES if in_use else {})
    if any(one.has_furiten for one in in_use):
        kinds["furiten"] = bool
    return answer_table(rows, pieces, kinds, coerce)


def _best_discard(rules: Rules | None, hand: Any, situation: dict[str, Any]) -> Answer:
    situated = situate(hand, rules, situation)
    require_discard(situated)
    best = allowed_discards(hand, situated)[0]
    answer = {
        "discard": FACE_NAMES[best.face],
        "shanten": best.shanten,
        "ukeire": best.ukeire,
        "tiles": tiles_text(best.accepted),
    }
    if situated.rules is None:
        return answer
    legal = best.legal
    return answer | {
        "legal_distance": legal.distance,
        "legal_ukeire": legal.ukeire,
        "legal_tiles": tiles_text(legal.accepted),
        "furiten": best.furiten,
    }
