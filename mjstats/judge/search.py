"""Searching from the hands that a decision's moves leave, with as many spare steps as the effort allows."""

from typing import NamedTuple

import numpy as np

from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, record_at, scratch
from mjstats.judge import graph as g
from mjstats.judge.graph import (
    CHOW_SET,
    GRAPH,
    HAND,
    NO_HAND,
    STEP_CODE,
    change,
    find,
    grow,
    lay_set,
    measure_hand,
)
from mjstats.judge.takings import HORIZON, MISSES_A_ROUND, OUTLOOK, TAKINGS, WINS, evaluate
from mjstats.players.learned.judgement import JUDGEMENT
from mjstats.players.learned.model import MODEL
from mjstats.rules.options import Rules
from mjstats.scoring.records import NOBODY
from mjstats.table.basics import ask_style, kind_of
from mjstats.table.moves import CLAIM_CHOW, CLAIM_PUNG, sort_of, tile_of
from mjstats.table.state import BEFORE_SCORING
from mjstats.tiles.faces import CONCEALED_KONG, FIRST_RED_FIVE, FIVE, KINDS, RANKS, SUITS

HANDS = 70_000
"""The room of a search at an effort of 1."""
MOST_SPARE_STEPS = 3
GROWTH = 9
"""One more spare step makes the graph at least about so many times as large."""
WINS_A_ROUND = 0.13
"""The chance that a ready opponent wins during one go-round, as a round estimate."""
MOST_ENDING = 0.4


class Found(NamedTuple):
    """By rating asked about. Both are NaN for a hand too far from a win."""

    takings: Array  # in ordinary wins, with `LOSS_AVOIDED` for a win
    wins: Array
    spare_steps: int


def search(
    judgements: Array, model: int, asked: Array, rules: Rules, may_claim: bool, effort: float
) -> Found | None:
    """None if there is no room even for the nearest wins. `model` is an address."""
    room = int(HANDS * effort) + 4 * g.MOST_EDGES
    hands, edges = np.empty(room, HAND), np.empty(room * g.EDGES_A_HAND, g.EDGE)
    slots, values = np.empty(2 << room.bit_length(), np.int32), np.empty((room + 1, 2, HORIZON), np.float32)
    graphs, starts, found = np.zeros(1, GRAPH), np.empty(len(asked), np.int64), None
    graphs["may_claim"], graphs["has_riichi"] = may_claim, rules.has_riichi
    for spare_steps in range(MOST_SPARE_STEPS + 1):
        address = judgements.ctypes.data
        draws = search_with(
            graphs.ctypes.data, address, model, asked, spare_steps, hands, slots, edges, values, starts
        )
        if draws == NO_HAND:
            break
        figures = np.where(starts[:, None] == NO_HAND, np.nan, values[starts, :, draws].astype(float))
        found = Found(figures[:, TAKINGS], figures[:, WINS], spare_steps)
        if graphs["hand_count"][0] * GROWTH > room:
            break
    return found


@kernel
def search_with(
    graph_address: int,
    judgement_address: int,
    model_address: int,
    asked: Array,
    spare_steps: int,
    hands: Array,
    slots: Array,
    edges: Array,
    values: Array,
    starts: Array,
) -> int:
    """Fill `values`, and `starts` with each rating's hand. Returns the draws left, or else `NO_HAND`."""
    graph = record_at(graph_address, GRAPH)
    judgement = record_at(judgement_address, JUDGEMENT)
    model = record_at(model_address, MODEL)
    begin_graph(judgement.deal, graph, slots)
    wanted, steps = scratch(1, HAND), KINDS
    for index in asked:
        steps = min(steps, set_hand(graph, judgement.ratings[index], wanted[0]) + spare_steps)
    for claimed in range(2):  # a claim has used one step, so its hand belongs one level down
        for place in range(len(asked)):
            lacks = set_hand(graph, judgement.ratings[asked[place]], wanted[0])
            if wanted[0].set_count == claimed:
                wanted[0].steps = steps - claimed
                wanted[0].code += wanted[0].steps * STEP_CODE
                starts[place] = find(graph, hands, slots, wanted) if lacks <= steps else NO_HAND
        if not grow(graph, hands, slots, edges, 0 if claimed else steps - 1):
            return NO_HAND
    outlook = scratch(1, OUTLOOK)[0]
    set_outlook(graph, model, judgement.danger.ready[:].sum(), outlook)
    evaluate(graph, model, outlook, hands, edges, values)
    return outlook.draws


@kernel
def begin_graph(deal: Record, graph: Record, slots: Array) -> None:
    own = deal.seats[deal.play.actor]
    graph.deal = deal
    graph.sets, graph.slot_mask = deal.rules.hand_size // 3 - own.hand.meld_count, len(slots) - 1
    graph.hand_count = graph.edge_count = graph.grown = 0
    slots[:] = NO_HAND
    for kind in range(KINDS):
        graph.unseen[kind] = deal.rules.copies[kind] - deal.play.seen[kind] - own.hand.counts[kind]


@kernel
def set_hand(graph: Record, rating: Record, hand: Record) -> int:
    """Write the hand that a rated move leaves. Returns the tiles that it lacks, and one more for a claim."""
    play, sort = graph.deal.play, sort_of(rating.move)
    hand.code = hand.set_count = 0
    hand.counts[:] = 0
    for kind in range(KINDS):
        change(hand, kind, graph.deal.seats[play.actor].hand.counts[kind])
    if sort == CLAIM_CHOW or sort == CLAIM_PUNG:
        change(hand, kind_of(play.offered), 1)
        lay_set(hand, tile_of(rating.move) + CHOW_SET * (sort == CLAIM_CHOW))
    if rating.thrown != NOBODY:
        change(hand, kind_of(rating.thrown), -1)
    measure_hand(graph, hand)
    return hand.lacks + hand.set_count


@kernel
def set_outlook(graph: Record, model: Record, ready_opponents: float, outlook: Record) -> None:
    """The deal ends as often as the opponents' readiness says now, and more often as the turns go by."""
    deal, unseen = graph.deal, graph.unseen[:].sum()
    own, players = deal.seats[deal.play.actor], deal.rules.players
    all_draws = (deal.play.left + 1) // (players - count_bits(deal.play.retired))
    outlook.draws = min(all_draws, HORIZON - 1)
    outlook.ready_payment = model.ready_payment
    ends = not model.goes_on or count_bits(deal.play.retired) == players - 2  # with another seat's win
    for draws in range(1, outlook.draws + 1):
        rounds = outlook.draws - draws
        usual = model.hazard * (players - 1) / 3 * min(max((own.turns + rounds - 2) / 8, 0), 1)
        outlook.ending[draws] = min(max(usual, WINS_A_ROUND * ready_opponents * ends), MOST_ENDING)
        outlook.per_copy[draws] = 1 / max(unseen - MISSES_A_ROUND * rounds, unseen / 2, 1)
    ask_style(deal, BEFORE_SCORING, deal.play.actor)
    copy_record(outlook.win, own.hand)
    win, outlook.may_declare = outlook.win, graph.has_riichi and all_draws > 0
    win.last_tile = win.after_kong = win.robbing = win.first_turn = False
    win.after_flower = win.kong_on_kong = win.kong_discard = False
    win.honba, win.sticks, win.retired = deal.match.honba, deal.match.sticks, deal.play.retired
    for index in range(win.meld_count):
        outlook.may_declare &= win.melds[index].sort == CONCEALED_KONG
    for seat in range(players):
        win.sticks += deal.seats[seat].delta < 0
    for suit in range(SUITS):
        outlook.red_chances[suit] = unseen_reds(deal, suit) / max(graph.unseen[suit * RANKS + FIVE], 1)


@kernel
def unseen_reds(deal: Record, suit: int) -> int:
    count = deal.rules.red_fives[suit] - deal.seats[deal.play.actor].reds[suit]
    for seat in range(deal.rules.players):
        other = deal.seats[seat]
        for place in range(other.pile_count):
            count -= other.pile[place] == FIRST_RED_FIVE + suit
        for index in range(other.hand.meld_count):
            count -= other.hand.melds[index].reds * (other.hand.melds[index].tile // RANKS == suit)
    return max(count, 0)
