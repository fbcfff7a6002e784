"""The odds of every node in the graph, for each number of draws left.

A node's values are `values[node.row, figure, draws]`. With `draws` to go, `undrawn + draws` tiles are unseen.
Without changes this is exact: a tile that brings a hand nearer later also does now, so no draw that was
thrown away is ever missed.
"""

import numpy as np

from mjstats.analysis.odds.records import (
    CHANGE,
    DECLARED,
    DRAWN_FACES,
    FIGURES,
    ON_FIRST_DRAW,
    POINTS,
    READY,
    STORE,
    UNDECLARED,
    WINNING,
    WON,
    edge_of,
    may_change,
    node_at,
)
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, record_at, scratch

MOST_DRAWS = 136
LONGEST_ROW = FIGURES * MOST_DRAWS

Figures = tuple[float, float, float]


@kernel
def rating(graph: Record, figures: Figures) -> float:
    """The one number that a choice maximises: the figures, weighted by the aim."""
    return float(
        graph.aim[READY] * figures[READY]
        + graph.aim[WON] * figures[WON]
        + graph.aim[POINTS] * figures[POINTS]
    )


@kernel
def figures_at(values: Array, row: int, draws: int) -> Figures:
    at, left = np.uint64(row), np.uint64(draws)
    return values[at, READY, left], values[at, WON, left], values[at, POINTS, left]


@kernel
def evaluate(graph: Record, undrawn: int, values: Array) -> None:
    """Fill the values of every finished batch, children before parents."""
    store, start = record_at(graph.store, STORE), 0
    flat = values.reshape(len(values), FIGURES * values.shape[2])
    gains, ratings = scratch(LONGEST_ROW, np.float64), scratch(MOST_DRAWS, np.float64)
    shares, best = scratch(MOST_DRAWS, np.float64), scratch(MOST_DRAWS, np.int64)
    for draws in range(1, values.shape[2]):
        shares[draws] = 1 / (undrawn + draws)
    for end in store.batch_ends[: graph.batch_count]:
        for row in range(end - 1, start - 1, -1):
            node = node_at(graph, store.queue[row])
            if node.choosing:
                _choose(graph, node, row, flat, ratings, best)
            elif may_change(graph, node):
                _wait_or_change(graph, node, undrawn, values)
            else:
                _wait(graph, node, flat, shares, gains)
        start = end


@kernel
def _choose(graph: Record, node: Record, row: int, flat: Array, ratings: Array, best: Array) -> None:
    """For each number of draws, take the figures of the best discard."""
    own, width = flat[row], np.uint64(flat.shape[1] // FIGURES)
    if node.edges == 1:
        node.row = node_at(graph, edge_of(graph, node, 0).to).row
        return
    if node.edges == 0:
        own[:] = 0
        return
    for at in range(width):
        ratings[at] = -1
    ready_aim, won_aim, points_aim = graph.aim[READY], graph.aim[WON], graph.aim[POINTS]
    for place in range(node.edges):
        child = node_at(graph, edge_of(graph, node, place).to).row
        other = flat[np.uint64(child)]
        for at in range(width):
            worth = (
                ready_aim * other[at] + won_aim * other[width + at] + points_aim * other[width + width + at]
            )
            best[at] = child if worth > ratings[at] else best[at]
            ratings[at] = max(worth, ratings[at])
    for at in range(width):
        other = flat[np.uint64(best[at])]
        own[at], own[width + at], own[width + width + at] = (
            other[at],
            other[width + at],
            other[width + width + at],
        )


@kernel
def _wait(graph: Record, node: Record, flat: Array, shares: Array, gains: Array) -> None:
    """A hand that keeps the draws that bring it nearer, and no others."""
    own, width = flat[node.row], np.uint64(flat.shape[1] // FIGURES)
    payouts = record_at(graph.store, STORE).payouts
    hits = declared = first_draw = 0.0
    if node.lacking == 1:
        for place in range(node.edges):
            edge = edge_of(graph, node, place)
            hits += edge.copies
            declared += edge.copies * payouts[edge.to, DECLARED]
            first_draw += edge.copies * payouts[edge.to, ON_FIRST_DRAW]
        own[0], own[width], own[width + width] = 1, 0, 0
        won, mean = 0.0, declared / max(hits, 1)
        for at in range(np.uint64(1), width):
            chance = min(hits * shares[at], 1)
            won = chance + (1 - chance) * won
            own[at], own[width + at] = 1, won
            own[width + width + at] = won * mean + (first_draw - declared) * shares[at]
        return
    for at in range(np.uint64(len(own))):
        gains[at] = 0
    for place in range(node.edges):
        edge = edge_of(graph, node, place)
        other, copies = flat[np.uint64(node_at(graph, edge.to).row)], np.float64(edge.copies)
        hits += copies
        for at in range(np.uint64(len(own))):
            gains[at] += copies * other[at]
    ready = won = points = 0.0
    for at in range(width):
        own[at], own[width + at], own[width + width + at] = ready, won, points
        share = shares[np.uint64(at + np.uint64(1))]
        miss = max(1 - hits * share, 0)
        ready = gains[at] * share + miss * ready
        won = gains[width + at] * share + miss * won
        points = gains[width + width + at] * share + miss * points


@kernel
def _wait_or_change(graph: Record, node: Record, undrawn: int, values: Array) -> None:
    """A hand with a change in store. It is valued as though no draw it threw had been a useful one."""
    pool, own = scratch(DRAWN_FACES, np.int8), values[node.row]
    for place in range(node.edges):
        edge = edge_of(graph, node, place)
        pool[edge.face] = edge.copies
    own[READY, 0], own[WON, 0], own[POINTS, 0] = node.lacking == 1, 0, 0
    for draws in range(1, values.shape[2]):
        best = after_one_draw(graph, node, pool, undrawn + draws, draws, values)
        if node.lacking == 1:
            waiting = only_waiting(graph, node, pool, undrawn + draws, draws)
            if rating(graph, waiting) > rating(graph, best):
                best = waiting
        own[READY, draws], own[WON, draws], own[POINTS, draws] = best


@kernel
def after_one_draw(
    graph: Record, node: Record, pool: Array, unseen: int, draws: int, values: Array
) -> Figures:
    """The mean of the values after a waiting node draws from `pool`, which counts each face."""
    stay = figures_at(values, node.row, draws - 1)
    ready = won = points = kept = 0.0
    for place in range(node.edges):
        edge = edge_of(graph, node, place)
        if edge.sort == WINNING:
            then = 1.0, 1.0, record_at(graph.store, STORE).payouts[edge.to, UNDECLARED]
        else:
            then = figures_at(values, node_at(graph, edge.to).row, draws - 1)
        if edge.sort != CHANGE or rating(graph, then) > rating(graph, stay):
            kept += pool[edge.face]
            ready += pool[edge.face] * (then[READY] - stay[READY])
            won += pool[edge.face] * (then[WON] - stay[WON])
            points += pool[edge.face] * (then[POINTS] - stay[POINTS])
    tiles = max(kept, unseen)  # thrown tiles stay in `pool`, so it can have more than are unseen
    return stay[READY] + ready / tiles, stay[WON] + won / tiles, stay[POINTS] + points / tiles


@kernel
def only_waiting(graph: Record, node: Record, pool: Array, unseen: int, draws: int) -> Figures:
    """The figures of a ready hand that from now on only waits."""
    payouts = record_at(graph.store, STORE).payouts
    hits = declared = first_draw = 0.0
    for place in range(node.edges):
        edge = edge_of(graph, node, place)
        if edge.sort == WINNING:
            hits += pool[edge.face]
            declared += pool[edge.face] * payouts[edge.to, DECLARED]
            first_draw += pool[edge.face] * payouts[edge.to, ON_FIRST_DRAW]
    missed = 1.0
    for draw in range(draws):
        missed *= max(1 - hits / (unseen - draw), 0)
    return 1.0, 1 - missed, (1 - missed) * declared / max(hits, 1) + (first_draw - declared) / unseen
