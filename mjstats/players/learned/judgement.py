"""The ratings of one decision."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, Slot, clear, lowest_bit, record_type
from mjstats.players.holding import HOLDING, read_holding, take_out
from mjstats.players.learned.inputs import MOVE_INPUTS, MOVE_SIZE
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.network import FIGURES, GAIN, LOSS, WORK
from mjstats.players.learned.opponents import DANGER
from mjstats.players.learned.prospects import PARTS
from mjstats.table.state import DEAL, PLAY, SEAT

MOST_RATINGS = 128
"""Five chows and two pungs with 14 discards each, and a few more."""

LIKELY_IF_A_CHOICE, LIKELY_MOVES, ALL_MOVES = range(3)
"""How much to rate: the likely moves if there is a choice among them, the likely moves, or all."""

RATING = record_type(
    ("move", np.int32),
    ("thrown", np.int32),  # the face that the move gives up, or that follows a claim; else NOBODY
    ("risk", np.float32),  # the chance that someone wins on it
    ("figures", np.float32, FIGURES),  # `GAIN` and `LOSS` in ordinary wins, and the two chances
    ("if_passed", np.float32, FIGURES),  # the same if nobody does
)

JUDGEMENT = record_type(
    ("deal", DEAL),  # as the actor sees it
    ("seat_before", SEAT),
    ("play_before", PLAY),
    ("holding", HOLDING),
    ("danger", DANGER),
    ("parts", PARTS),
    ("work", WORK),
    ("inputs", MOVE_INPUTS),
    ("ratings", RATING, MOST_RATINGS),
    ("has_read_table", np.bool_),
    ("count", np.int64),
    ("kept", np.int64),  # the address of a `KEPT_INPUTS` to fill, or 0
)
"""The ratings of one decision, and the room to make them. It starts as zeros."""

KEPT_INPUTS = record_type(("rows", np.float32, (MOST_RATINGS, MOVE_SIZE)))

# Numba optimises a kernel anew with all that it calls, so these large ones are called by address.
TABLE_READER = Slot(MODEL, JUDGEMENT)
HAND_RATER = Slot(MODEL, int, int, int, JUDGEMENT)
RATER = Slot(DEAL, MODEL, int, JUDGEMENT)
call_table_reader, call_hand_rater, call_rater = TABLE_READER.caller(), HAND_RATER.caller(), RATER.caller()


@kernel
def points_of(rating: Record) -> float:
    return rating.figures[GAIN] - rating.figures[LOSS]


@kernel
def banked(own: Record) -> int:
    """What a seat has gained during play, as by kongs. Ratings leave that out, but not a riichi's stick."""
    return 0 if own.riichi_turn else own.delta


@kernel
def best_rating(judgement: Record) -> int:
    best = 0
    for index in range(1, judgement.count):
        if points_of(judgement.ratings[index]) > points_of(judgement.ratings[best]):
            best = index
    return best


@kernel
def reread_holding(model: Record, judgement: Record) -> None:
    """Void tiles are left out, since they are no part of any shape."""
    holding = judgement.holding
    clear(holding)
    read_holding(judgement.deal, model.settings, holding)
    while holding.held[0] & holding.void:
        take_out(holding, lowest_bit(holding.held[0] & holding.void))
