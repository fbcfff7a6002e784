"""The first row of `advise`, for each row of a table."""

from functools import partial
from typing import Any

from mjstats.base.errors import RulesError
from mjstats.base.files import PathLike
from mjstats.base.frames import TileFrame
from mjstats.base.progress import Progress
from mjstats.bulk.answers import Answer, Asking, answer_table, ask_each
from mjstats.bulk.rows import Rows, Table, read_rows
from mjstats.judge.advise import advice_for, read_aim, read_effort, read_position
from mjstats.results.decisions import tiles_text
from mjstats.rules.options import Rules
from mjstats.rules.situation import SeatView
from mjstats.simulation.workers import run_job
from mjstats.table.position.keywords import KEYS

ROWS_A_PIECE = 4
COLUMNS = {
    "action": str,
    "tiles": str,
    **dict.fromkeys(("points", "win", "deal_in", "risk", "final_rank"), float),
    "reason": str,
    "too_close": bool,
    "owner": str,
}
NOT_ALWAYS = ("final_rank", "owner")
"""As in `advise`, these are there only for positions in a match, and under a card."""


def advice_table(
    table: Table,
    rules: Rules | None,
    keywords: dict[str, Any],
    coerce: bool,
    *,
    aim: str,
    effort: float,
    weights: PathLike | None,
    workers: int | None,
    executor: Any,
    progress: Progress,
) -> TileFrame:
    notes = (*rules.hand_notes, *rules.seat_notes, *rules.deal_notes) if rules else ()
    rows = read_rows(table, rules, (*KEYS, *(note.name for note in notes)), keywords)
    _check_beforehand(rows, rules, weights)
    ask = partial(_best_action, rules, read_aim(aim), read_effort(effort), weights)
    job = Asking(rows, partial(ask_each, ask=ask, coerce=coerce), ROWS_A_PIECE, in_python=False)
    pieces = run_job(job, len(rows), workers, executor, progress, stacklevel=4)
    found = {name for piece in pieces for answer in piece for name in answer}
    kinds = {name: kind for name, kind in COLUMNS.items() if name in found or name not in NOT_ALWAYS}
    return answer_table(rows, pieces, kinds, coerce)


def _check_beforehand(rows: Rows, rules: Rules | None, weights: PathLike | None) -> None:
    """What is wrong with the call is no fault of a row, so `errors` doesn't hide it."""
    hands = rows.hands.dropna()
    position = next((hand for hand in hands if isinstance(hand, SeatView)), None)
    if rules is None and position is None and len(hands):
        raise RulesError(
            "Advice on hands needs rules, as in mj.batch.advise(hands, rules). A Position has its own."
        )
    if weights is not None and (rules := position.rules if position else rules):
        from mjstats.players.learned.preparation import load_model

        load_model(rules, weights)


def _best_action(
    rules: Rules | None,
    aim: str,
    effort: float,
    weights: PathLike | None,
    hand: Any,
    keywords: dict[str, Any],
) -> Answer:
    advice = advice_for(read_position(hand, rules, keywords), aim, effort, weights)
    first = {name: values[0] for name, values in advice.columns.items()}
    return first | {"action": advice.actions[0].kind, "tiles": tiles_text(advice.actions[0])}
