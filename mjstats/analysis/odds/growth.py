"""Growing the `odds` graph: every hand that can be reached from a first one, breadth first."""

import numpy as np

from mjstats.analysis.odds.nodes import after_discard, after_draw, face_to_throw, fill_left
from mjstats.analysis.odds.records import (
    CHANGE,
    KIND_OF,
    MOST_EDGES,
    NEARER,
    NONE,
    RED,
    STORE,
    WINNING,
    call_price,
    may_change,
    node_at,
)
from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Record, lowest_bit, record_at, scratch
from mjstats.rules.record import STANDARD
from mjstats.scoring.records import WIN
from mjstats.shapes.classes import class_and_rests, combine, lacking, suit_class
from mjstats.shapes.special import special_need
from mjstats.shapes.tables import ANY_SETS, KEYS, PLACE, TABLES
from mjstats.shapes.vectors import keys_of, kinds_with
from mjstats.tiles.faces import CHARACTERS, COPIES, EACH_SUIT, EVERY_KIND, FIVE, KINDS, RANKS

PRICE_COST = 2
"""The work that scoring a win counts for, where storing a node counts for 1."""
ROOM_FOR_A_NODE = 4096
"""Work and edges kept back for what one more node, or one more trial, can add."""

RED_KINDS = EACH_SUIT << FIVE


@kernel
def grow(graph: Record, first: int) -> bool:
    """Queue a node and all that follow from it. False when the work allowed runs out.

    Each edge from a waiting node spends one of `lacking + changes`, so a node's children either come later
    in the queue, or were there before `first`.
    """
    store, done = record_at(graph.store, STORE), graph.queued
    _enqueue(graph, first)
    while done < graph.queued:
        if exhausted(graph):
            return False
        node = node_at(graph, store.queue[done])
        node.first_edge = graph.edge_count
        if node.choosing:
            _link_discards(graph, node)
        else:
            _link_draws(graph, node)
        node.edges = graph.edge_count - node.first_edge
        done += 1
    store.batch_ends[graph.batch_count] = done
    graph.batch_count += 1
    return True


@kernel
def exhausted(graph: Record) -> bool:
    return (
        graph.work < ROOM_FOR_A_NODE
        or graph.queued > graph.most_queued
        or graph.edge_count > MOST_EDGES - ROOM_FOR_A_NODE
    )


@kernel
def _enqueue(graph: Record, number: int) -> None:
    node = node_at(graph, number)
    if node.row == NONE:
        node.row = graph.queued
        record_at(graph.store, STORE).queue[graph.queued] = number
        graph.queued += 1


@kernel
def _link(graph: Record, to: int, face: int, copies: int, sort: int) -> None:
    edge = record_at(graph.store, STORE).links[graph.edge_count]
    edge.to, edge.face, edge.copies, edge.sort = to, face, copies, sort
    graph.edge_count += 1
    if sort != WINNING:
        _enqueue(graph, to)


@kernel
def _link_draws(graph: Record, node: Record) -> None:
    left = scratch(KINDS, np.int8)
    fill_left(graph, node, left)
    tiles = (
        (EVERY_KIND if may_change(graph, node) else node.accepted)
        & kinds_with(left, 1)
        & ~kinds_with(node.counts, COPIES)
    )
    while tiles:
        tile = lowest_bit(tiles)
        tiles &= tiles - 1
        sort = CHANGE if not node.accepted >> tile & 1 else NEARER if node.lacking > 1 else WINNING
        suit, reds = tile // RANKS, 0
        if RED_KINDS >> tile & 1:
            drawn = max(node.reds[suit] - graph.start.reds[suit], 0) + (node.returned == RED + suit)
            reds = min(max(graph.reds_left[suit] - drawn, 0), left[tile])
        for face, copies in ((tile, left[tile] - reds), (RED + suit, reds)):
            if copies:
                to = (
                    _new_payout_row(graph, node, face)
                    if sort == WINNING
                    else after_draw(graph, node, face, int(sort == CHANGE))
                )
                _link(graph, to, face, copies, sort)


@kernel
def _new_payout_row(graph: Record, node: Record, face: int) -> int:
    """A new row of payouts for winning on a face. Without rules all share one row of zeros."""
    if not graph.price:
        return 0
    win = scratch(1, WIN)[0]
    copy_record(win, graph.win)
    for tile in range(KINDS):
        win.counts[tile] = node.counts[tile]
    win.winning_tile = KIND_OF[face]
    win.counts[win.winning_tile] += 1
    win.reds += node.reds[0] + node.reds[1] + node.reds[2] + (face >= RED)
    graph.work -= PRICE_COST
    graph.payout_count += 1
    call_price(graph.price, (graph, node, win, graph.payout_count))
    return graph.payout_count


@kernel
def _link_discards(graph: Record, node: Record) -> None:
    tiles = possible_discards(graph, node)
    while tiles:
        tile = lowest_bit(tiles)
        tiles &= tiles - 1
        to = after_discard(graph, node, NONE if tile == KINDS else face_to_throw(node, tile))
        if node_at(graph, to).lacking == node.lacking:
            _link(graph, to, tile, 0, NEARER)


@kernel
def possible_discards(graph: Record, node: Record) -> int:
    """The kinds whose discard may keep a choosing node's distance, by a quick bound. Bit 34 is its junk."""
    tables, keys = record_at(graph.tables, TABLES), scratch(KEYS, np.int64)
    keys[0], keys[1], keys[2], keys[3] = keys_of(node.counts)
    rests, held = class_and_rests(tables, keys, EVERY_KIND)[1], kinds_with(node.counts, 1)
    possible = (node.junk > 0) << KINDS
    for suit in range(KEYS):
        tiles = held & CHARACTERS << suit * RANKS
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            thrown = suit_class(tables, ANY_SETS, suit, keys[suit] - PLACE[np.uint64(tile)], EVERY_KIND)
            possible |= (
                lacking(tables, combine(tables, rests[suit], thrown), graph.sets, 1) <= node.lacking
            ) << tile
    return possible | _special_discards(graph, node, held & ~possible)


@kernel
def _special_discards(graph: Record, node: Record, tiles: int) -> int:
    """Those of these kinds whose discard keeps the distance to a special shape."""
    counts, copies, special = node.counts[:], graph.rules.copies[:], graph.shapes & ~STANDARD
    if special_need(counts, copies, graph.sets, special)[0] > node.lacking:
        return 0
    possible = 0
    while tiles:
        tile = lowest_bit(tiles)
        tiles &= tiles - 1
        counts[tile] -= 1
        possible |= (special_need(counts, copies, graph.sets, special)[0] <= node.lacking) << tile
        counts[tile] += 1
    return possible
