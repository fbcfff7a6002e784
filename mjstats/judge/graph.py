"""The graph of the hands that a seat can reach in a few more exchanges, by draws and by claims.

A *waiting* hand has an edge for each tile that it might take, which leads to a *choosing* hand with an edge
for each discard. A hand's `steps` are the tiles that it may still take, the winning one included. Steps to
spare let it take a tile that brings it no nearer, for a better wait or a pattern.
"""

import numpy as np

from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, record_type, scratch
from mjstats.players.learned.spare import spare_kinds
from mjstats.players.neighbours import within_reach
from mjstats.rules.shapes import STANDARD
from mjstats.scoring.records import MOST_MELDS
from mjstats.shapes.classes import quick_shanten
from mjstats.shapes.distance import shanten_and_accepted
from mjstats.shapes.special import special_need
from mjstats.shapes.tables import ANY_SETS, KEYS, TABLES
from mjstats.shapes.vectors import keys_of, kinds_with
from mjstats.table.state import DEAL
from mjstats.tiles.faces import CHOW_STARTS, COPIES, KINDS

NO_HAND = -1
DRAWN, PUNG_CLAIMED, CHOW_CLAIMED = range(3)
CHOW_SET = KINDS
"""A new set is its lowest kind, plus this for a chow."""
MOST_EDGES = 96
"""Of one hand: 34 draws, and the claims."""
EDGES_A_HAND = 8

# A hand's code is a sum of random numbers, so that each change adds or takes away one term.
_RANDOM = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, 3 * KINDS + 2)
TILE_CODES, SET_CODES = _RANDOM[:KINDS].copy(), _RANDOM[KINDS:-2].copy()
STEP_CODE, CHOOSING_CODE = int(_RANDOM[-2]), int(_RANDOM[-1])

HAND = record_type(
    ("code", np.int64),
    ("accepted", np.int64),  # of a waiting hand, once it has its edges
    ("first_edge", np.int32),
    ("counts", np.int8, KINDS),
    ("sets", np.int8, MOST_MELDS),  # claimed since the position
    ("set_count", np.int8),
    ("steps", np.int8),
    ("lacks", np.int8),
    ("choosing", np.bool_),
    ("edges", np.int8),
)

EDGE = record_type(("to", np.int32), ("kind", np.int8), ("copies", np.int8), ("sort", np.int8))

GRAPH = record_type(
    ("deal", DEAL),  # as the seat sees it
    ("unseen", np.int8, KINDS),
    ("sets", np.int64),  # still to make, at the position
    ("may_claim", np.bool_),
    ("has_riichi", np.bool_),
    ("slot_mask", np.int64),
    ("hand_count", np.int64),
    ("edge_count", np.int64),
    ("grown", np.int64),  # so many hands have their edges
)


@kernel
def find(graph: Record, hands: Array, slots: Array, wanted: Array) -> int:
    """The number of the hand `wanted[0]`, which is added if it is new."""
    code = wanted[0].code
    slot = code >> 32 & graph.slot_mask
    while slots[slot] != NO_HAND:
        if hands[slots[slot]].code == code:
            return slots[slot] + 0
        slot = slot + 1 & graph.slot_mask
    slots[slot], hands[graph.hand_count] = graph.hand_count, wanted[0]
    graph.hand_count += 1
    return graph.hand_count - 1


@kernel
def change(hand: Record, kind: int, copies: int) -> None:
    hand.counts[kind] += copies
    hand.code += copies * TILE_CODES[kind]


@kernel
def lay_set(hand: Record, new_set: int) -> None:
    """Move three tiles into a set."""
    for place in range(3):
        change(hand, tile_of_set(new_set, place), -1)
    hand.sets[hand.set_count] = new_set
    hand.set_count += 1
    hand.code += SET_CODES[new_set]


@kernel
def tile_of_set(new_set: int, place: int) -> int:
    return new_set - CHOW_SET + place if new_set >= CHOW_SET else new_set


@kernel
def count_gained(graph: Record, hand: Record, gained: Array) -> None:
    """How many more of each kind the hand and its new sets have than the seat had at the position."""
    before = graph.deal.seats[graph.deal.play.actor].hand.counts[:]
    for kind in range(KINDS):
        gained[kind] = hand.counts[kind] - before[kind]
    for index in range(hand.set_count):
        for place in range(3):
            gained[tile_of_set(hand.sets[index], place)] += 1


@kernel
def count_live(graph: Record, gained: Array, live: Array) -> None:
    for kind in range(KINDS):
        live[kind] = max(graph.unseen[kind] - max(gained[kind], 0), 0)


@kernel
def measure_hand(graph: Record, hand: Record) -> None:
    keys, rules = scratch(KEYS, np.int64), graph.deal.rules
    keys[0], keys[1], keys[2], keys[3] = keys_of(hand.counts[:])
    tables, sets = record_at(graph.deal.tables, TABLES), graph.sets - hand.set_count
    shanten, hand.accepted = shanten_and_accepted(
        tables, hand.counts[:], keys, rules.copies[:], sets, rules.shapes
    )
    hand.lacks = shanten + 1


@kernel
def grow(graph: Record, hands: Array, slots: Array, edges: Array, steps: int) -> bool:
    """Give the hands their edges, up to the first that waits with so few steps. False if out of room.

    It goes breadth first, so every edge leads to a later hand.
    """
    while graph.grown < graph.hand_count:
        if graph.hand_count + MOST_EDGES > len(hands) or graph.edge_count + MOST_EDGES > len(edges):
            return False
        hand = hands[graph.grown]
        if hand.steps <= steps and not hand.choosing:
            break
        hand.first_edge = graph.edge_count
        if hand.choosing:
            link_discards(graph, hands, slots, edges, graph.grown)
        else:
            link_takings(graph, hands, slots, edges, graph.grown)
        hand.edges = graph.edge_count - hand.first_edge
        graph.grown += 1
    return True


@kernel
def link_takings(graph: Record, hands: Array, slots: Array, edges: Array, number: int) -> None:
    """A ready hand's winning tiles get no edges. A chow is claimed only if it brings the hand nearer."""
    hand = hands[number]
    gained = scratch(KINDS, np.int8)
    live = scratch(KINDS, np.int8)
    wanted = scratch(1, HAND)
    measure_hand(graph, hand)
    if hand.steps <= 1 or hand.lacks > hand.steps:
        return
    count_gained(graph, hand, gained)
    count_live(graph, gained, live)
    held, pairs = kinds_with(hand.counts[:], 1), kinds_with(hand.counts[:], 2)
    kinds = hand.accepted | within_reach(held) * (hand.steps > hand.lacks)
    kinds &= kinds_with(live, 1) & ~kinds_with(hand.counts[:], COPIES)
    may_claim = graph.may_claim and hand.set_count < graph.sets
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        with_it, nearer = held | 1 << kind, hand.accepted >> kind & 1
        sets = (pairs & 1 << kind) * may_claim
        chows = with_it & with_it >> 1 & with_it >> 2 & CHOW_STARTS & 0b111 << kind >> 2
        chows *= may_claim and nearer and graph.deal.rules.chow_claims
        new_set = NO_HAND
        while True:
            copy_record(wanted[0], hand)
            taken = wanted[0]
            change(taken, kind, 1)
            taken.code += CHOOSING_CODE - STEP_CODE
            taken.steps, taken.choosing = hand.steps - 1, True
            if new_set != NO_HAND:
                lay_set(taken, new_set)
            if new_set == NO_HAND or lacks_sets(graph, taken) <= min(
                taken.steps, hand.lacks - (new_set >= CHOW_SET)
            ):
                edge = edges[graph.edge_count]
                edge.to, edge.kind, edge.copies = find(graph, hands, slots, wanted), kind, live[kind]
                edge.sort = (
                    DRAWN if new_set == NO_HAND else CHOW_CLAIMED if new_set >= CHOW_SET else PUNG_CLAIMED
                )
                graph.edge_count += 1
            if sets:
                new_set, sets = kind, 0
            elif chows:
                new_set, chows = CHOW_SET + lowest_bit(chows), chows & chows - 1
            else:
                break


@kernel
def lacks_sets(graph: Record, hand: Record) -> int:
    """The tiles lacking for sets and a pair."""
    keys = scratch(KEYS, np.int64)
    keys[0], keys[1], keys[2], keys[3] = keys_of(hand.counts[:])
    tables = record_at(graph.deal.tables, TABLES)
    return quick_shanten(tables, keys, graph.sets - hand.set_count, graph.deal.rules.in_play) + 1


@kernel
def link_discards(graph: Record, hands: Array, slots: Array, edges: Array, number: int) -> None:
    kinds, wanted = affordable_discards(graph, hands[number]), scratch(1, HAND)
    while kinds:
        copy_record(wanted[0], hands[number])
        change(wanted[0], lowest_bit(kinds), -1)
        kinds &= kinds - 1
        wanted[0].code -= CHOOSING_CODE
        wanted[0].choosing = False
        edges[graph.edge_count].to = find(graph, hands, slots, wanted)
        graph.edge_count += 1


@kernel
def affordable_discards(graph: Record, hand: Record) -> int:
    """The kinds whose discard leaves a win within the hand's steps. A step back would waste the draw."""
    rules, counts, keys = graph.deal.rules, hand.counts[:], scratch(KEYS, np.int64)
    held, sets, lacks, kinds = kinds_with(counts, 1), graph.sets - hand.set_count, lacks_sets(graph, hand), 0
    if lacks == 0:
        return held
    if lacks <= hand.steps:
        keys[0], keys[1], keys[2], keys[3] = keys_of(counts)
        kinds = spare_kinds(graph.deal, record_at(graph.deal.tables, TABLES), ANY_SETS, keys, sets, held)
    if rules.shapes == STANDARD or special_need(counts, rules.copies[:], sets, rules.shapes)[0] > hand.steps:
        return kinds
    rest = held & ~kinds
    while rest:
        kind = lowest_bit(rest)
        rest &= rest - 1
        counts[kind] -= 1
        kinds |= (special_need(counts, rules.copies[:], sets, rules.shapes)[0] <= hand.steps) << kind
        counts[kind] += 1
    return kinds
