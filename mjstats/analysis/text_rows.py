"""Reading a column of hands into rows of counts, in compiled code."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, scratch
from mjstats.scoring.records import WIN
from mjstats.scoring.text_hands import TEXT, UNREAD, Column, fits, point_at_cell, read_hand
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
