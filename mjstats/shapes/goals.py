"""Goals as people describe them, and their records for the kernels."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mjstats.base.native import Array
from mjstats.rules.shapes import (
    HONOUR_SEQUENCE,
    KNITTED,
    KNITTED_RUNS,
    KNITTED_STRAIGHT,
    PURE_SEQUENCE,
    THIRTEEN_ORPHANS,
)
from mjstats.shapes.goal_distance import GOAL, HONOUR_SETS
from mjstats.tiles.faces import COPIES, EVERY_KIND, HONOURS, KINDS, NUMBER_SUITS, ORPHANS, RANKS
from mjstats.tiles.groups import as_set, chows_within, kinds_in


class Goal(NamedTuple):
    """A family of complete hands, by their concealed tiles. `GOAL` explains the fields."""

    sets: int = 0
    heads: int = 0
    chows: int = 0
    alike: int = 0
    required: tuple[int, ...] = ()
    set_length: int = 3
    head_length: int = 2
    most_alike: int = 1
    kongs: int = 0
    checked: bool = False
    honours: bytes = b""
    has_head: bool = True
    winning: int = EVERY_KIND
    capped: int = 0
    cap: int = 0
    any_kongs: bool = False

    def within(self, kinds: int) -> "Goal | None":
        """Its hands of only these kinds, or None if it has none."""
        if as_set(self.required) & ~kinds:
            return None
        return self._replace(
            heads=self.heads & kinds, chows=self.chows & chows_within(kinds), alike=self.alike & kinds
        )


def special_goals(shapes: int, tiles: int, sets: int) -> Iterator[Goal]:
    """The goals of thirteen orphans, the sequences and the knitted shapes, made of these tiles only.

    `sets` are those that a knitted straight has still to make: one or none.
    """
    for knitted in KNITTED_RUNS:
        if shapes & KNITTED_STRAIGHT and not knitted & ~tiles:
            yield Goal(sets, tiles, chows_within(tiles), tiles, tuple(kinds_in(knitted)))
        if shapes & KNITTED:
            yield from _fourteen_of(kinds_in(knitted | HONOURS), tiles)
    if shapes & THIRTEEN_ORPHANS and tiles & ORPHANS == ORPHANS:
        yield Goal(heads=ORPHANS, head_length=1, required=tuple(kinds_in(ORPHANS)))
    for suit in NUMBER_SUITS:
        run = tuple(kinds_in(suit & tiles))
        if len(run) == RANKS and shapes & PURE_SEQUENCE:
            yield Goal(required=run + run[:5], has_head=False)
            yield Goal(required=run + run[4:], has_head=False)
        if len(run) == RANKS and shapes & HONOUR_SEQUENCE:
            yield Goal(5, alike=HONOURS & tiles, set_length=1, required=run, has_head=False)


def _fourteen_of(sixteen: list[int], tiles: int) -> Iterator[Goal]:
    """A goal has no room for 14 single tiles. But two quarters of the 16 are whole, and six tiles remain."""
    quarters = [as_set(sixteen[start::4]) for start in range(4)]
    for one, other in combinations(quarters, 2):
        if not (whole := one | other) & ~tiles:
            others = as_set(sixteen) & ~whole & tiles
            yield Goal(6, alike=others, set_length=1, required=tuple(kinds_in(whole)), has_head=False)


def goal_records(goals: Iterable[Goal]) -> Array:
    """The array that the kernels read."""
    distinct = list(dict.fromkeys(goals))
    return np.frombuffer(bytearray().join(map(_packed, distinct)), GOAL)


@lru_cache(maxsize=4096)
def _packed(goal: Goal) -> bytes:
    chows = goal.chows if goal.sets else 0
    alike = goal.alike if goal.sets else 0
    # Three like chows are the same tiles as three pungs, so they need no search where pungs are allowed.
    most_chows = 2 if chows & ~chows_within(alike) == 0 else COPIES
    required = bytearray(KINDS)
    for tile in goal.required:
        required[tile] += 1
    numbers = (
        *(2 * goal.sets + goal.has_head, chows, alike, goal.heads * goal.has_head, most_chows),
        *(goal.most_alike, goal.set_length, goal.head_length, goal.kongs, goal.checked, goal.winning),
        *(goal.capped, goal.cap, goal.any_kongs),
        (hash(goal.honours) & (1 << 62) - 1 | 1) if goal.honours else 0,
    )
    packed = np.array(numbers, np.int64).tobytes() + goal.honours.ljust(HONOUR_SETS, b"\0") + required
    return packed.ljust(GOAL.itemsize, b"\0")
