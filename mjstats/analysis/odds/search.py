"""Setting up the `odds` graph for a position, and reading figures from it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from mjstats.analysis.legal.plans import legal_plan, workspace
from mjstats.analysis.odds import entry
from mjstats.analysis.odds.growth import ROOM_FOR_A_NODE
from mjstats.analysis.odds.measure import measure_shape
from mjstats.analysis.odds.records import FIGURES, GRAPH, NODE_KERNEL, NONE, PRICE_KERNEL, RED, STORE
from mjstats.base.native import Array, Record, Slot, address_of, new_record
from mjstats.rules.options import Rules
from mjstats.rules.shapes import KNITTED_SHAPES, OPEN_SHAPES
from mjstats.rules.situation import SituatedHand
from mjstats.scoring.records import NOBODY, WIN
from mjstats.scoring.scorers import scorer_address
from mjstats.scoring.wins import win_array
from mjstats.shapes.tables import load_tables
from mjstats.tiles.faces import COPIES, FIVE, RANKS, RED_FIVES, SUITS

# The limits are counts, not seconds, so that a question has one answer on every machine.
MOST_WORK = 2_000_000
"""Storing a node is one unit of work, so this stays under `MOST_NODES`."""
MOST_VALUES = 100_000_000
"""Numbers held at once."""
MOST_VALUES_IN_ALL = 400_000_000
"""Numbers worked out for one graph, over all the numbers of draws asked for."""
KEPT_NODES = 200_000
"""A store that has held more is not kept for the next call."""
KEPT_VALUES = 1 << 20
"""So many numbers have room in the store, which saves a small search fresh pages."""

WEIGHTS = {"win": (1e-13, 1, 1e-13), "points": (1e-10, 1e-10, 1)}
"""By aim, the weights of ready, won and points. The small ones only break ties."""

PriceSetUp = Callable[[SituatedHand, Record], Any]
"""As `Analysis.set_up_prices`."""

WIN_START = next(field[1] for name, field in (GRAPH.fields or {}).items() if name == "win")
WIN_BYTES = slice(WIN_START, WIN_START + WIN.itemsize)

_thread = threading.local()
_address = cache(Slot.address)


class Search:
    """The graph of one position. A first hand is named by the face thrown, or `NONE` if none has to be."""

    def __init__(
        self, situated: SituatedHand, aim: str, draw_counts: Sequence[int], set_up_prices: PriceSetUp
    ) -> None:
        self.draw_counts, self._situated, rules = draw_counts, situated, situated.rules
        self._store = store = vars(_thread).pop("store", None) or _Store()
        self._most_nodes, self._has_junk = 0, not situated.shapes & KNITTED_SHAPES  # made of lone tiles
        self._allowed, self.has_minimum = 0, False
        self.graph = graph = store.graph
        self._address = store.graph_address
        store.graph_bytes[:], self._rules = _empty_graph(rules, aim)  # the graph has addresses of theirs
        graph["store"], graph["sets"] = store.address, situated.sets
        graph["shapes"] = situated.shapes & OPEN_SHAPES if situated.hand.melds else situated.shapes
        longest, in_all = FIGURES * (max(draw_counts) + 1), FIGURES * (sum(draw_counts) + len(draw_counts))
        graph["most_queued"] = min(MOST_VALUES // longest, MOST_VALUES_IN_ALL // in_all)
        if rules is not None:
            store.graph_bytes[WIN_BYTES] = win_array(situated, NOBODY, (), {"discarder": NOBODY}).tobytes()
            graph["price"] = _address(PRICE_KERNEL, set_up_prices(situated, graph))
            self._set_legal_wins(situated)
        reds = tuple(map(situated.hand.faces.count, RED_FIVES))
        self.unseen = entry.set_start(
            self._address, situated.counts, situated.left, reds, situated.reds_left, situated.must_discard
        )

    @cached_property
    def faces(self) -> Array:
        """How many of each face are unseen."""
        faces = np.concatenate([self._situated.left, self._situated.reds_left]).astype(np.int8)
        faces[FIVE : SUITS * RANKS : RANKS] -= faces[RED:]
        return faces

    def _set_legal_wins(self, situated: SituatedHand) -> None:
        plan = legal_plan(situated, self_draw=True)
        if plan.any_shape:
            return
        from mjstats.analysis.odds.legal import LEGAL, measure_legal

        needs_kongs = (plan.goals["kongs"] != 0) | (plan.goals["set_length"] == COPIES)
        goals = plan.goals[~needs_kongs]
        goals["any_kongs"] = False
        legal, self.has_minimum = new_record(LEGAL), True
        self._legal = legal, goals, plan  # the graph has their addresses
        legal["goals"], legal["goal_count"] = goals.ctypes.data, len(goals)
        legal["judge"], legal["work"] = plan.judge, address_of(workspace())
        self.graph["legal"], self.graph["measure"] = address_of(legal), _address(NODE_KERNEL, measure_legal)
        self.graph["measure_cost"] = 2 + len(goals) // 2 + 2 * int(goals["checked"].sum())

    def restart(
        self, share: float, faces: list[int], drops_junk: bool = True, at_first: bool = True
    ) -> Array:
        """Empty the graph, allow it a share of the most work, and give the node after each first discard.

        Junk is left out of those nodes if `at_first`, and out of all later ones if `drops_junk`.
        """
        firsts, self._allowed = np.array(faces), int(2 * ROOM_FOR_A_NODE + share * MOST_WORK)
        self._most_nodes = max(self._most_nodes, self.nodes)
        entry.restart(
            self._address, self._allowed, firsts, at_first and self._has_junk, drops_junk and self._has_junk
        )
        return firsts

    def close(self) -> None:
        """Leave the store to this thread's next search, which saves it fresh pages."""
        if max(self._most_nodes, self.nodes) <= KEPT_NODES:
            _thread.store = self._store

    @property
    def nodes(self) -> int:
        return int(self.graph["node_count"])

    def work_done(self) -> tuple[int, int]:
        """The work spent since the last `restart`, and the most that is allowed. Any thread may ask."""
        return max(self._allowed - int(self.graph["work"]), 0), self._allowed

    def lacking(self, numbers: Array) -> list[int]:
        return list(self._store.lacking[numbers].tolist())

    def grow(self, number: int) -> int | None:
        """Search on from a node. Gives its place among the values, or None when the search is too large."""
        row = entry.grow_from(self._address, number)
        return None if row == NONE else row

    def same_values(self, one: int, other: int, values: Array) -> bool:
        """Whether two nodes differ by rounding at most."""
        first, second = values[self._store.row[[one, other]], :, -1]
        return np.allclose(first, second, rtol=1e-11, atol=0)

    def values(self) -> Iterator[Array]:
        """For each of `draw_counts`, the values by row, figure and draws left. Each replaces the last."""
        batches = int(self.graph["batch_count"])
        rows = int(self._store.batch_ends[batches - 1]) if batches else 0
        numbers = rows * FIGURES * (max(self.draw_counts) + 1)
        memory = self._store.values if numbers <= KEPT_VALUES else np.empty(numbers)
        for draws in self.draw_counts:
            values = memory[: rows * FIGURES * (draws + 1)].reshape(rows, FIGURES, draws + 1)
            entry.fill_values(self._address, self.unseen - draws, values)
            yield values


@lru_cache(maxsize=64)
def _empty_graph(rules: Rules | None, aim: str) -> tuple[bytes, Rules | None]:
    """A `GRAPH` with what follows from these two, and the rules that must live as long as it does."""
    graph = np.zeros(1, GRAPH)[0]
    graph["tables"], graph["aim"] = address_of(load_tables()), WEIGHTS[aim]
    graph["measure"], graph["measure_cost"] = _address(NODE_KERNEL, measure_shape), 1
    if rules is None:
        graph["rules"]["copies"] = COPIES
    else:
        graph["rules"], graph["scorer"] = rules.record, scorer_address(rules)
    return graph.tobytes(), rules


class _Store:
    """A `STORE`, a `GRAPH` and room for values. The system gives them memory only as it is used."""

    def __init__(self) -> None:
        self._array = array = np.zeros(1, STORE)
        self.address = array.ctypes.data
        self.batch_ends = array["batch_ends"][0]
        self.lacking, self.row = array["nodes"][0]["lacking"], array["nodes"][0]["row"]
        graphs = np.zeros(1, GRAPH)
        self.graph, self.graph_address, self.graph_bytes = (
            graphs[0],
            graphs.ctypes.data,
            graphs.view(np.uint8).data,
        )
        self.values = np.empty(KEPT_VALUES)
