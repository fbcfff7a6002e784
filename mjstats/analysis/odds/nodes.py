"""Finding and making the nodes of the `odds` graph."""

import numpy as np

from mjstats.analysis.odds.records import (
    DRAWN_FACES,
    KIND_OF,
    NODE,
    NONE,
    RED,
    STORE,
    call_measure,
    node_at,
)
from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, scratch
from mjstats.rules.record import HONOUR_SEQUENCE, PURE_SEQUENCE, THIRTEEN_ORPHANS
from mjstats.shapes.needs import layers
from mjstats.shapes.special import orphans_need
from mjstats.shapes.tables import NO_WAY
from mjstats.tiles.faces import CHOW_STARTS, FIVE, KINDS, NUMBERS, RANKS

# A node's code is a sum of random numbers, so that a draw or a discard changes one term.
_RANDOM = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, (2, DRAWN_FACES + 1))
FACE_CODE, CHOOSING_CODE = _RANDOM[0, :-1].copy(), int(_RANDOM[0, -1])
RETURNED_CODE, CHANGE_CODE = np.append(_RANDOM[1, :-1], 0), int(_RANDOM[1, -1])

SEQUENCES = PURE_SEQUENCE | HONOUR_SEQUENCE


@kernel
def fill_left(graph: Record, node: Record, left: Array) -> None:
    """The copies unseen of each kind, not less those drawn and thrown, which are never wanted again."""
    for tile in range(KINDS):
        left[tile] = graph.left[tile] - max(node.counts[tile] - graph.start.counts[tile], 0)
    if node.returned != NONE:
        tile = KIND_OF[node.returned]
        left[tile] = max(left[tile] - 1, 0)


@kernel
def face_to_throw(node: Record, tile: int) -> int:
    """The face to throw of a kind that is held."""
    suit = tile // RANKS
    only_reds = tile < 3 * RANKS and tile % RANKS == FIVE and node.reds[suit] == node.counts[tile]
    return RED + suit if only_reds else tile


@kernel
def _take_out(node: Record, face: int) -> None:
    node.counts[np.uint64(KIND_OF[np.uint64(face)])] -= 1
    if face >= RED:
        node.reds[face - RED] -= 1


@kernel
def _slot_of(graph: Record, code: int) -> int:
    """The slot of the node with this code, or the empty one where it belongs."""
    slots = record_at(graph.store, STORE).slots
    slot = code >> 32 & graph.slot_count - 1
    while slots[np.uint64(slot)] != NONE and node_at(graph, slots[np.uint64(slot)]).code != code:
        slot = slot + 1 & graph.slot_count - 1
    return slot


@kernel
def _known(graph: Record, code: int) -> int:
    """The number of the node with this code, or `NONE`. Most are known, and then no hand need be made."""
    return np.int64(record_at(graph.store, STORE).slots[np.uint64(_slot_of(graph, code))])  # type: ignore[return-value]


@kernel
def _add(graph: Record, like: Record, code: int) -> int:
    """Store a copy of a node under a new code, which the caller makes it fit. `reduced` is still `NONE`."""
    slots, slot = record_at(graph.store, STORE).slots, _slot_of(graph, code)
    number = slots[np.uint64(slot)] = graph.node_count
    node = node_at(graph, number)
    copy_record(node, like)
    node.code, node.row, node.reduced = code, NONE, NONE
    graph.node_count += 1
    graph.work -= 1
    if 2 * graph.node_count > graph.slot_count:
        _double_slots(graph)
    return number


@kernel
def _double_slots(graph: Record) -> None:
    slots = record_at(graph.store, STORE).slots
    graph.slot_count *= 2
    for slot in range(graph.slot_count):
        slots[slot] = NONE
    for number in range(graph.node_count):
        slots[_slot_of(graph, node_at(graph, number).code)] = number


@kernel
def after_draw(graph: Record, parent: Record, face: int, spent: int) -> int:
    """The choosing node after a draw. It has `spent` one change, or none if it brings the hand nearer."""
    tile, returned = KIND_OF[np.uint64(face)], parent.returned
    was_thrown = parent.counts[np.uint64(tile)] < graph.start.counts[np.uint64(tile)]
    if face >= RED and parent.reds[face - RED] < graph.start.reds[face - RED]:
        returned = face if was_thrown or returned == tile else returned
    elif was_thrown and returned == NONE:
        returned = tile
    code = parent.code + RETURNED_CODE[returned] - RETURNED_CODE[parent.returned]
    code += FACE_CODE[np.uint64(face)] + CHOOSING_CODE - spent * CHANGE_CODE
    number = _known(graph, code)
    if number == NONE:
        number = _add(graph, parent, code)
        node = node_at(graph, number)
        node.counts[np.uint64(tile)] += 1
        if face >= RED:
            node.reds[face - RED] += 1
        node.returned, node.choosing = returned, True
        node.changes -= spent
        node.lacking -= 1 - spent
    return number


@kernel
def after_discard(graph: Record, parent: Record, face: int) -> int:
    """The waiting node after a discard, measured and reduced. `NONE` for a face throws a tile of junk."""
    code = parent.code - CHOOSING_CODE - (0 if face == NONE else FACE_CODE[np.uint64(face)])
    number = _known(graph, code)
    if number == NONE:
        number = _add(graph, parent, code)
        new = node_at(graph, number)
        new.choosing = False
        if face == NONE:
            new.junk -= 1
        else:
            _take_out(new, face)
    node = node_at(graph, number)
    if node.reduced == NONE or (node.lacking == NO_WAY and node.searched_to < parent.lacking):
        _measure(graph, number, parent.lacking)
    return np.int64(node.reduced)  # type: ignore[return-value]


@kernel
def _measure(graph: Record, number: int, most: int) -> None:
    """Find a waiting node's distance, if it lacks at `most` so many tiles, and its node without junk."""
    node = node_at(graph, number)
    graph.work -= graph.measure_cost
    call_measure(graph.measure, (graph, node, most))
    node.reduced, node.searched_to = number, most
    junk = _junk(graph, node) if graph.drops_junk and not node.changes and node.lacking != NO_WAY else 0
    if junk:
        hand = scratch(1, NODE)[0]
        copy_record(hand, node)
        while junk:
            face = face_to_throw(hand, lowest_bit(junk))
            _take_out(hand, face)
            hand.code -= FACE_CODE[face]
            hand.junk += 1
            junk &= junk - 1
        node.reduced = _find_measured(graph, hand)


@kernel
def with_changes(graph: Record, number: int, changes: int) -> int:
    """The waiting node of the same hand, with so many changes more in store."""
    hand = scratch(1, NODE)[0]
    copy_record(hand, node_at(graph, number))
    hand.changes += changes
    hand.code += changes * CHANGE_CODE
    return _find_measured(graph, hand)


@kernel
def _find_measured(graph: Record, hand: Record) -> int:
    """The number of a waiting hand whose distance is known, and that is to be searched as it stands."""
    number = _known(graph, hand.code)
    if number == NONE:
        number = _add(graph, hand, hand.code)
    node = node_at(graph, number)
    node.reduced, node.lacking, node.accepted = number, hand.lacking, hand.accepted
    return number


@kernel
def _junk(graph: Record, node: Record) -> int:
    """Lone tiles that no nearest complete hand holds. Hands that differ only in these have the same odds."""
    held = layers(node.counts)
    if graph.shapes & THIRTEEN_ORPHANS and orphans_need(held, (-1, -1, -1, -1))[0] <= node.lacking:
        return 0
    within_reach = held[0] | node.accepted
    chows = within_reach & within_reach >> 1 & within_reach >> 2 & CHOW_STARTS
    lone = held[0] & ~held[1] & ~node.accepted & ~(chows | chows << 1 | chows << 2)
    return lone & NUMBERS if graph.shapes & SEQUENCES else lone
