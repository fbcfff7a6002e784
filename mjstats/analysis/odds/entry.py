"""The ways from Python into the `odds` graph. They take its address, since numba is slow to take a record."""

from mjstats.analysis.odds.growth import grow
from mjstats.analysis.odds.nodes import CHOOSING_CODE, after_discard
from mjstats.analysis.odds.records import FIRST_SLOTS, GRAPH, NONE, STORE, node_at
from mjstats.analysis.odds.values import evaluate
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, record_at
from mjstats.shapes.tables import NO_WAY
from mjstats.tiles.faces import KINDS, SUITS

BySuit = tuple[int, ...]


@kernel
def set_start(
    address: int, counts: Array, left: Array, reds: BySuit, reds_left: BySuit, must_discard: bool
) -> int:
    """Put in the first hand, whose `reds` then leave the graph's `win`. Gives how many tiles are unseen."""
    graph, unseen = record_at(address, GRAPH), 0
    start = graph.start
    for kind in range(KINDS):
        start.counts[kind], graph.left[kind] = counts[kind], left[kind]
        unseen += left[kind]
    for suit in range(SUITS):
        start.reds[suit], graph.reds_left[suit] = reds[suit], reds_left[suit]
        graph.win.reds -= reds[suit]
    start.code, start.returned, start.lacking = CHOOSING_CODE, NONE, NO_WAY
    start.junk = not must_discard  # then "discarding" leaves the hand as it is
    return unseen


@kernel
def restart(address: int, work: int, faces: Array, junk_at_first: bool, junk_later: bool) -> None:
    """Empty the graph, and replace each face by the node after it is thrown from the first hand.

    The last two say when junk is dropped.
    """
    graph = record_at(address, GRAPH)
    graph.node_count = graph.edge_count = graph.payout_count = graph.queued = graph.batch_count = 0
    graph.work, graph.slot_count, graph.drops_junk = work, FIRST_SLOTS, junk_at_first
    slots = record_at(graph.store, STORE).slots
    for slot in range(FIRST_SLOTS):
        slots[slot] = NONE
    for place in range(len(faces)):
        faces[place] = after_discard(graph, graph.start, faces[place])
    graph.drops_junk = junk_later


@kernel
def grow_from(address: int, number: int) -> int:
    """Search on from a node. Gives its row among the values, or `NONE` when the work allowed runs out."""
    graph = record_at(address, GRAPH)
    return node_at(graph, number).row if grow(graph, number) else NONE


@kernel
def fill_values(address: int, undrawn: int, values: Array) -> None:
    evaluate(record_at(address, GRAPH), undrawn, values)
