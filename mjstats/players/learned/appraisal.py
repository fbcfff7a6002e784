"""What a deal is worth to one seat, from what that seat can see: for charts, and to take luck out of trials.

From a kernel: `call_appraiser(address, (deal, record_at(model, MODEL), seat, appraisal))`, where `address` is
`APPRAISER.address(appraise)` and `model` is `address_of(load_model(rules))`. It takes a few microseconds.
"""

import numpy as np

from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Record, Slot, clear, record_type, scratch
from mjstats.players.learned.judgement import (
    JUDGEMENT,
    LIKELY_MOVES,
    banked,
    best_rating,
    call_rater,
    points_of,
)
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.network import DEAL_IN_CHANCE, WIN_CHANCE
from mjstats.players.learned.opening import imagine_opening
from mjstats.players.player import can_win
from mjstats.scoring.records import NOBODY
from mjstats.table.basics import seat_after
from mjstats.table.dead_wall import indicator_place
from mjstats.table.engine import advance, make
from mjstats.table.moves import PASS, make_move
from mjstats.table.state import CLAIM, DEAL, EXCHANGE, LONGEST_WALL, OVER
from mjstats.table.view import hide_hand
from mjstats.tiles.faces import KINDS

APPRAISAL = record_type(("points", np.float64), ("win", np.float64), ("deal_in", np.float64))
"""The seat's expected change of score over the whole deal, and its chances by the deal's end."""

APPRAISER = Slot(DEAL, MODEL, int, APPRAISAL)
call_appraiser = APPRAISER.caller()

URA_STRIDE = 29
"""How far apart, among the unseen tiles, the ura indicators of one try lie."""
OPENING_TABLES = 4
"""Before the first turn, the appraisal is a mean over so many ways in which the opening may go."""


@kernel
def appraise(deal: Record, model: Record, seat: int, appraisal: Record) -> int:
    """For any seat, at any decision of any seat or at the deal's end. The actor is taken to play its best."""
    own = deal.seats[seat]
    if deal.play.phase == OVER:
        appraisal.points, appraisal.win, appraisal.deal_in = own.delta, own.won, own.dealt_in
        return 0
    if deal.play.phase != EXCHANGE:
        appraise_in_play(deal, model, seat, appraisal)
        return 0
    imagined, one = scratch(1, DEAL)[0], scratch(1, APPRAISAL)[0]
    clear(appraisal)
    for table in range(OPENING_TABLES):
        imagine_opening(deal, model.opener, seat, NOBODY, table, imagined)
        appraise_in_play(imagined, model, seat, one)
        appraisal.points += one.points / OPENING_TABLES
        appraisal.win += one.win / OPENING_TABLES
        appraisal.deal_in += one.deal_in / OPENING_TABLES
    return 0


@kernel
def appraise_in_play(deal: Record, model: Record, seat: int, appraisal: Record) -> None:
    own = deal.seats[seat]
    if seat == deal.play.actor and can_win(deal):
        appraisal.points, appraisal.win, appraisal.deal_in = points_for_winning(deal), 1, own.dealt_in
        return
    deals, judgement = scratch(1, DEAL), scratch(1, JUDGEMENT)[0]
    copy_record(deals[0], deal)
    if seat != deal.play.actor:
        wait_for_turn(deals[0], seat)
    call_rater(model.rater, (deals[0], model, LIKELY_MOVES, judgement))
    best = judgement.ratings[best_rating(judgement)]
    appraisal.points = points_of(best) * model.unit + banked(own)
    appraisal.win = best.figures[WIN_CHANCE]
    appraisal.deal_in = 1.0 if own.dealt_in else best.figures[DEAL_IN_CHANCE]


@kernel
def wait_for_turn(deal: Record, seat: int) -> None:
    """Make `seat` the actor, with nothing to do but pass."""
    play = deal.play
    if play.phase != CLAIM:
        play.offerer = seat_after(deal, play.actor, deal.rules.players - 1)
        play.offerer = play.actor if play.offerer == seat else play.offerer
    play.actor, play.phase, play.discardable = seat, CLAIM, 0
    play.moves[0], play.move_count = make_move(PASS, 0, 0), 1


@kernel
def points_for_winning(deal: Record) -> float:
    """What the engine pays the actor for the win on offer, on average over the unseen ura indicators."""
    deals, unseen, count = scratch(1, DEAL), scratch(LONGEST_WALL, np.int8), 0
    seat, total = deal.play.actor, 0.0
    hand = deal.seats[seat].hand
    for kind in range(KINDS):
        for _ in range(deal.rules.copies[kind] - deal.play.seen[kind] - hand.counts[kind]):
            unseen[count] = kind
            count += 1
    tries = max(count, 1) if hand.riichi and deal.rules.ura_dora else 1
    for attempt in range(tries):
        copy_record(deals[0], deal)
        ended = deals[0]
        ended.play.event_count = ended.recorded_count = 0
        for other in range(deal.rules.players):
            if other != seat:
                hide_hand(ended.seats[other])
        for index in range(deal.play.indicator_count):
            ended.wall[indicator_place(deal, index) - 1] = unseen[(attempt + index * URA_STRIDE) % tries]
        make(ended, deal.play.moves[0])
        advance(ended)
        total += ended.seats[seat].delta
    return total / tries
