"""Advice before the first discard, as on a void suit: the networks rate the hands that follow from it."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, address_of, record_at, scratch
from mjstats.judge.advice import Advice
from mjstats.players.learned.appraisal import APPRAISAL, APPRAISER, appraise, call_appraiser
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.opening import imagine_opening
from mjstats.table.position.position import Position
from mjstats.table.state import DEAL

TABLES = 48
"""The tables imagined for each action, at an effort of 1. Every action meets the same ones."""
CLOSE_POINTS = 0.01
"""In ordinary wins. The doubt of the tables' mean comes on top."""


def advise_on_opening(position: Position, model: Record, effort: float) -> Advice:
    actions, deals = position.actions, position.table()
    found = np.zeros((len(actions), int(TABLES * max(effort, 1))), APPRAISAL)
    moves = np.array([action.move for action in actions])
    rate_openings(deals.ctypes.data, address_of(model), APPRAISER.address(appraise), moves, found)
    order = np.argsort(-found["points"].mean(axis=1), kind="stable")
    figures = {name: found[name][order].mean(axis=1) for name in ("points", "win", "deal_in")}
    figures["risk"], behind = np.zeros(len(order)), found["points"][order[0]] - found["points"][order]
    doubt = 2 * behind.std(axis=1) / np.sqrt(behind.shape[1])
    too_close = behind.mean(axis=1) <= CLOSE_POINTS * model["unit"] + doubt
    reasons = [_reason(figures["win"][0] - win, row) for row, win in enumerate(figures["win"])]
    return Advice([actions[index] for index in order], figures, too_close, reasons)


def _reason(fewer_wins: float, row: int) -> str:
    return (
        "leaves the best hand" if row == 0 else f"leaves a {'slower' if fewer_wins > 0 else 'cheaper'} hand"
    )


@kernel
def rate_openings(deal_address: int, model_address: int, appraiser: int, moves: Array, found: Array) -> None:
    """Fill `found`, by move and imagined table."""
    deal = record_at(deal_address, DEAL)
    model = record_at(model_address, MODEL)
    imagined = scratch(1, DEAL)[0]
    for index in range(len(moves)):
        for table in range(found.shape[1]):
            imagine_opening(deal, model.opener, deal.play.actor, moves[index], table, imagined)
            call_appraiser(appraiser, (imagined, model, deal.play.actor, found[index, table]))
