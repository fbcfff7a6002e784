"""What sets apart American discards that leave a hand equally near and equally wide."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, scratch
from mjstats.styles.american.card.match import SHORTLIST, list_nearest, wanted_tiles
from mjstats.styles.american.card.outlook import MIDDLE, TASTE, set_taste, weigh_targets
from mjstats.styles.american.card.record import HAND_TILES
from mjstats.tiles.faces import ALL_KINDS

FARTHER_LINES = 2
"""A tile is of use to the lines that miss at most this many tiles more than the nearest."""


@kernel
def value_of_draws(card: Record, rack: Record) -> int:
    """Over the copies that bring a rack nearer, the sum of the value of the dearest line that each serves."""
    near, dearest, total = scratch(1, SHORTLIST)[0], scratch(ALL_KINDS, np.int64), 0
    list_nearest(card, rack, 0, HAND_TILES, near)
    for entry in range(near.length):
        target = card.targets[near.target[entry]]
        wanted = wanted_tiles(target, rack)
        for tile in range(ALL_KINDS):
            if wanted >> tile & 1:
                dearest[tile] = max(dearest[tile], target.value)
    for tile in range(ALL_KINDS):
        total += rack.left[tile] * dearest[tile]
    return total


@kernel
def weigh_tiles(card: Record, rack: Record, losses: Array) -> None:
    """Add to each kind how much of the rack's prospects, by chance and value, would go with one copy."""
    near, taste = scratch(1, SHORTLIST)[0], scratch(1, TASTE)[0]
    set_taste(card, True, 1.0, taste)
    list_nearest(card, rack, FARTHER_LINES, HAND_TILES, near)
    weigh_targets(card, rack, near, taste, MIDDLE, losses)
