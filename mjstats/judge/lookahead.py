"""Looking one go-round ahead with the networks, for hands that are not ready.

The networks hardly tell one lone tile from another, but they know a pair or a two-sided shape when they see
one. So a discard is also rated by every draw and claim that may come next. On most draws two discards lead
to the same hand, and the networks' errors cancel. What is left is the draws on which the kept tile matters.
"""

import numpy as np

from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, address_of, clear, record_at, scratch
from mjstats.judge.options import Options
from mjstats.judge.takings import THROWN
from mjstats.players.learned.judgement import ALL_MOVES, JUDGEMENT, LIKELY_MOVES, best_rating, call_rater
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.network import FIGURES
from mjstats.scoring.records import NOBODY
from mjstats.table.basics import add_tile, allow, kind_of, seat_after
from mjstats.table.engine import begin_turn, discard, list_claims
from mjstats.table.moves import CLAIM_CHOW, DISCARD, PASS, make_move, sort_of, unpack_move
from mjstats.table.state import CLAIM, DEAL
from mjstats.tiles.faces import KINDS

LOOKED_AT_HANDS, LOOKED_AT_WITHIN = 8, 0.06
"""At an effort of 1: so many discards, within so much of the best as a share of `Options.scale`."""
FEWEST_ROUNDS = 2
"""The wall must last so many go-rounds."""


def look_ahead(options: Options, effort: float) -> None:
    """Correct the leading discards' figures. Their mean level stays, since the table stood still."""
    asked = _leading_discards(options, effort)
    if len(asked) < 2:
        return
    changes = np.zeros((len(asked), FIGURES))
    find_changes(options.judgements.ctypes.data, address_of(options.model), options.thrown[asked], changes)
    changes -= np.average(changes, 0, options.leading_weights[asked])
    changes *= options.calm * (1 - options.risk[asked, None])
    gain, loss, win, deal_in = changes.T
    shortfall = np.maximum(-gain - options.gain[asked], 0)
    options.gain[asked] += gain + shortfall
    options.loss[asked] = np.maximum(options.loss[asked] + loss + shortfall, 0)
    options.deal_in[asked] = np.clip(options.deal_in[asked] + deal_in, options.risk[asked], 1)
    options.win[asked] = np.clip(options.win[asked] + win, 0, 1)


def _leading_discards(options: Options, effort: float) -> Array:
    rules, breadth = options.position.rules, max(effort, 1) ** 0.25
    is_discard = np.array([unpack_move(int(move))[0] == DISCARD for move in options.moves])
    is_asked = is_discard & (options.inputs["distance"][:, 0] == 0)
    is_asked &= options.behind <= LOOKED_AT_WITHIN * breadth
    is_asked &= options.position.facts.tiles_left >= FEWEST_ROUNDS * rules.players
    order = np.argsort(options.behind, kind="stable")
    return order[is_asked[order]][: int(LOOKED_AT_HANDS * breadth)]


@kernel
def find_changes(judgement_address: int, model_address: int, faces: Array, changes: Array) -> None:
    """For each discard, how much higher the figures are a go-round later than the networks have them now."""
    first, model = record_at(judgement_address, JUDGEMENT), record_at(model_address, MODEL)
    waiting, trial, judgement = scratch(1, DEAL)[0], scratch(1, DEAL)[0], scratch(1, JUDGEMENT)[0]
    for place in range(len(faces)):
        copy_record(waiting, first.deal)
        throw(waiting, faces[place])
        own, change = waiting.seats[waiting.play.actor], changes[place]
        unseen = scratch(KINDS, np.float64)
        for kind in range(KINDS):
            unseen[kind] = waiting.rules.copies[kind] - waiting.play.seen[kind] - own.hand.counts[kind]
        total = max(unseen.sum(), 1.0)
        copy_record(trial, waiting)
        ask_to_pass(trial, 1)
        add_figures(change, rate(trial, model, LIKELY_MOVES, first, judgement), -1.0)
        for kind in range(KINDS):
            if unseen[kind] > 0:
                copy_record(trial, waiting)
                draw_next(trial, kind)
                add_figures(change, rate(trial, model, ALL_MOVES, first, judgement), unseen[kind] / total)
                copy_record(trial, waiting)
                add_claim(trial, model, kind, unseen[kind] / total, first, judgement, change)


@kernel
def throw(deal: Record, face: int) -> None:
    """Discard, and let everyone pass."""
    deal.play.indicators_due = 0
    discard(deal, face)
    for seat in range(deal.rules.players):
        deal.seats[seat].let_pass |= (seat != deal.play.actor) << kind_of(face)
    deal.play.discardable = deal.play.move_count = 0


@kernel
def ask_to_pass(deal: Record, places: int) -> None:
    """Add a pass to the moves, on a tile from the seat so many places on."""
    deal.play.phase, deal.play.offerer = CLAIM, seat_after(deal, deal.play.actor, places)
    allow(deal, make_move(PASS, 0, 0))


@kernel
def draw_next(deal: Record, kind: int) -> None:
    deal.play.left -= deal.rules.players
    deal.play.drawn = kind
    add_tile(deal.seats[deal.play.actor], kind)
    begin_turn(deal)


@kernel
def add_claim(
    deal: Record, model: Record, kind: int, chance: float, first: Record, judgement: Record, change: Array
) -> None:
    """Add what the seat gains by claiming a kind, as often as that is thrown. `chance` is that of a draw."""
    play, others = deal.play, deal.rules.players - 1
    play.offered, play.offer, play.offerer = kind, DISCARD, seat_after(deal, play.actor, others)
    play.seen[kind] += 1
    play.drawn = NOBODY
    list_claims(deal, play.actor)
    if play.move_count:
        ask_to_pass(deal, others)
        best = rate(deal, model, LIKELY_MOVES, first, judgement)
        thrown = chance * THROWN[kind] * (1 if sort_of(best.move) == CLAIM_CHOW else others)
        add_figures(change, best, thrown)
        add_figures(change, judgement.ratings[judgement.count - 1], -thrown)


@kernel
def rate(deal: Record, model: Record, extent: int, first: Record, judgement: Record) -> Record:
    """The best rating, with as little known of the opponents as in the `first` judgement."""
    clear(judgement)
    for seat in range(deal.rules.players):
        judgement.danger.gaps[seat] = first.danger.gaps[seat]
    call_rater(model.rater, (deal, model, extent, judgement))
    return judgement.ratings[best_rating(judgement)]


@kernel
def add_figures(totals: Array, rating: Record, times: float) -> None:
    for figure in range(FIGURES):
        totals[figure] += times * rating.figures[figure]
