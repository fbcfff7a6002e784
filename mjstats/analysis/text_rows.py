"""Reading a column of hands into rows of counts, and measuring them, in compiled code."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, scratch
from mjstats.rules.shapes import OPEN_SHAPES
from mjstats.scoring.records import WIN
from mjstats.scoring.text_hands import TEXT, UNREAD, Column, fits, point_at_cell, read_hand
from mjstats.shapes.distance import shanten_and_accepted, shanten_of
from mjstats.shapes.tables import KEYS
from mjstats.shapes.vectors import keys_of
from mjstats.tiles.faces import FACES, KINDS


@kernel
def read_rows(column: Column, most: Array, sizes: int, counts: Array, declared: Array, melds: Array) -> None:
    """Fill each hand's concealed and declared counts. `melds` gets the number of its sets, or `UNREAD`.

    `most` is how many of each face a hand may hold, and bit n of `sizes` allows a hand of n tiles.
    """
    for row in range(len(melds)):
        text, hand, seen = scratch(1, TEXT)[0], scratch(1, WIN)[0], scratch(FACES, np.int8)
        point_at_cell(text, column, row)
        size = read_hand(text, hand, seen)
        is_read = 0 < size < KINDS and sizes >> size & 1 and fits(seen, most)
        melds[row] = hand.meld_count if is_read else UNREAD
        for kind in range(KINDS):
            counts[row, kind], declared[row, kind] = hand.counts[kind], seen[kind] - hand.counts[kind]


@kernel
def measure_rows(
    tables: Record, hands: Array, declared: Array, in_set: Array, shapes: int, ukeire: bool, out: Array
) -> None:
    """Write each hand's shanten, or the copies left of the tiles it accepts."""
    keys, copies = scratch(KEYS, np.int64), scratch(KINDS, np.int8)
    for row in range(len(hands)):
        counts = hands[row]
        size = in_sets = 0
        for tile in range(KINDS):
            copies[tile] = in_set[tile] - declared[row, tile]
            size += counts[tile]
            in_sets |= declared[row, tile]
        keys[0], keys[1], keys[2], keys[3] = keys_of(counts)
        open_shapes = shapes & OPEN_SHAPES if in_sets else shapes
        if not ukeire:
            out[row] = shanten_of(tables, counts, keys, copies, size // 3, open_shapes)
            continue
        accepted = shanten_and_accepted(tables, counts, keys, copies, size // 3, open_shapes)[1]
        out[row] = 0
        while accepted:
            out[row] += copies[lowest_bit(accepted)] - counts[lowest_bit(accepted)]
            accepted &= accepted - 1
