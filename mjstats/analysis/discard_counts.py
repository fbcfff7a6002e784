"""What each discard leaves: shanten, accepted tiles, and the same again one draw later."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, scratch
from mjstats.shapes.classes import fill_keys
from mjstats.shapes.distance import shanten_and_accepted
from mjstats.shapes.tables import PLACE
from mjstats.shapes.vectors import kinds_with
from mjstats.tiles.faces import EVERY_KIND, KINDS, RANKS

FIGURES = 5
SHANTEN, ACCEPTED, UKEIRE, NEXT_TOTAL, UPGRADES = range(FIGURES)
"""The result's columns. `NEXT_TOTAL` sums the ukeire after the best discard over the accepted copies."""

PAIRS_OF_KINDS = KINDS * KINDS


@kernel
def copies_left(tiles: int, left: Array) -> int:
    total = 0
    while tiles:
        total += left[lowest_bit(tiles)]
        tiles &= tiles - 1
    return total


@kernel
def _add(counts: Array, keys: Array, tile: int, number: int) -> None:
    counts[tile] += number
    keys[tile // RANKS] += number * PLACE[tile]


@kernel
def count_discards(
    tables: Record, counts: Array, copies: Array, left: Array, sets: int, shapes: int, figures: Array
) -> None:
    """Fill the row of `figures` for each kind in the hand."""
    measure_discards(tables, counts, copies, left, sets, shapes, figures)
    both = 1 << NEXT_TOTAL | 1 << UPGRADES
    look_ahead(tables, counts, copies, left, sets, shapes, EVERY_KIND, both, figures)


@kernel
def measure_discards(
    tables: Record, counts: Array, copies: Array, left: Array, sets: int, shapes: int, figures: Array
) -> None:
    """As `count_discards`, but the columns that look ahead are 0."""
    keys = scratch(4, np.int64)
    fill_keys(counts, keys)
    for tile in range(KINDS):
        figures[tile, NEXT_TOTAL] = figures[tile, UPGRADES] = 0
        if counts[tile]:
            _add(counts, keys, tile, -1)
            shanten, accepted = shanten_and_accepted(tables, counts, keys, copies, sets, shapes)
            figures[tile, SHANTEN], figures[tile, ACCEPTED] = shanten, accepted
            figures[tile, UKEIRE] = copies_left(accepted, left)
            _add(counts, keys, tile, 1)


@kernel
def look_ahead(
    tables: Record,
    counts: Array,
    copies: Array,
    left: Array,
    sets: int,
    shapes: int,
    kinds: int,
    columns: int,
    figures: Array,
) -> None:
    """After `measure_discards`, fill `NEXT_TOTAL`, `UPGRADES` or both, for a set of kinds thrown.

    `columns` has a bit for each of the two that is wanted.
    """
    keys, wanted = scratch(4, np.int64), scratch(KINDS, np.int64)  # by discard, the draws to look at
    fill_keys(counts, keys)
    live = kinds_with(left, 1)
    for tile in range(KINDS):
        if kinds >> tile & 1 and counts[tile]:
            accepted = figures[tile, ACCEPTED]
            wanted[tile] = live & (
                accepted * (columns >> NEXT_TOTAL & 1) | ~accepted * (columns >> UPGRADES & 1)
            )
    widest = scratch(PAIRS_OF_KINDS, np.int16)  # by discard and draw: the ukeire after the best next discard
    # Two discards leave the same hand in either order, so each pair is worked out once.
    for first in range(KINDS):
        for second in range(first, KINDS):
            if counts[first] <= (first == second) or not counts[second] or not wanted[first] | wanted[second]:
                continue
            _add(counts, keys, first, -1)
            _add(counts, keys, second, -1)
            shanten, accepted = shanten_and_accepted(tables, counts, keys, copies, sets, shapes)
            after_first = wanted[first] & _no_worse(figures, first, shanten, accepted)
            after_second = wanted[second] & _no_worse(figures, second, shanten, accepted)
            draws = after_first | after_second
            while draws:
                drawn = lowest_bit(draws)
                draws &= draws - 1
                _add(counts, keys, drawn, 1)
                then = shanten_and_accepted(tables, counts, keys, copies, sets, shapes)[1]
                _add(counts, keys, drawn, -1)
                width = copies_left(then, left) - (then >> drawn & 1)
                for tile, after in ((first, after_first), (second, after_second)):
                    if not after >> drawn & 1:
                        continue
                    if figures[tile, ACCEPTED] >> drawn & 1:
                        widest[tile * KINDS + drawn] = max(widest[tile * KINDS + drawn], width)
                    elif width > figures[tile, UKEIRE] and wanted[tile] >> drawn & 1:
                        figures[tile, UPGRADES] += left[drawn]
                        wanted[tile] &= ~(1 << drawn)  # one way to widen the hand is enough
            _add(counts, keys, first, 1)
            _add(counts, keys, second, 1)

    for tile in range(KINDS):
        draws = wanted[tile] & figures[tile, ACCEPTED]
        while draws:
            drawn = lowest_bit(draws)
            draws &= draws - 1
            figures[tile, NEXT_TOTAL] += left[drawn] * widest[tile * KINDS + drawn]


@kernel
def _no_worse(figures: Array, discard: int, shanten: int, accepted: int) -> int:
    """The draws after `discard` for which a second one, leaving this shanten and accepted, is no loss."""
    if shanten == figures[discard, SHANTEN]:
        return accepted | ~figures[discard, ACCEPTED]
    return accepted & ~figures[discard, ACCEPTED]
