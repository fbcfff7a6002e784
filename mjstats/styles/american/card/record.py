"""An American card as kernels see it: every *target*, which is a line with its suits and numbers chosen."""

import numpy as np

from mjstats.base.lanes import LANES
from mjstats.base.native import record_type
from mjstats.tiles.faces import BLANK, COPIES, FIRST_FLOWER, JOKER

FLOWER = FIRST_FLOWER  # the eight flowers are all alike
NATURAL_KINDS = FLOWER + 1  # every kind but the joker and the blank
FLOWERS = JOKERS = 8  # in the usual set
NATURAL_TILES = FLOWER * COPIES + FLOWERS
MOST_JOKERS, MOST_BLANKS = 16, 8
MOST_TILES = NATURAL_TILES + MOST_JOKERS + MOST_BLANKS
JOKER_AND_BLANK = 1 << JOKER | 1 << BLANK
"""The kinds that are never passed, and that are dead once they are thrown."""
HAND_TILES = 14
SHORTEST_GROUP, LONGEST_GROUP = 3, 8
MOST_EXPOSURES = HAND_TILES // SHORTEST_GROUP

MOST_LINES = 500
MOST_TARGETS = 8192
MOST_BLOCKS = MOST_TARGETS // LANES
"""A *block* is as many targets as there are lanes. A hand is compared with all of them at once."""

PART = record_type(
    ("tile", np.uint8),
    ("singles", np.int8),  # copies that must be natural: singles and pairs
    ("grouped", np.int8),  # copies in groups of three or more, which jokers may stand for
)

TARGET = record_type(
    ("value", np.int32),
    ("line", np.int16),
    ("concealed", np.bool_),
    ("part_count", np.int8),
    ("parts", PART, HAND_TILES),  # one for each kind
    ("group_count", np.int8),
    ("group_tile", np.int8, MOST_EXPOSURES),
    ("group_length", np.int8, MOST_EXPOSURES),
)

INDEX_ROWS = (HAND_TILES + 1) * NATURAL_KINDS
ALL_WEIGHTS = NATURAL_KINDS
SINGLE_WEIGHT = 2
"""A tile that no joker can stand for is so much more often the last that a hand waits for."""

CARD = record_type(
    # [n, kind, block], packed close. A target's lane says how many of n copies of the kind it can use, and
    # in its high half, how many of them as singles and pairs.
    ("uses", np.int8, (INDEX_ROWS * MOST_BLOCKS, LANES)),
    ("single_count", np.int8, (MOST_BLOCKS, LANES)),  # by target, the tiles that must be natural
    ("weights", np.int8, (MOST_TARGETS, LANES)),  # by target and kind, its tiles; at ALL_WEIGHTS, their sum
    ("most_singles", np.int8, LANES),  # by kind, in any one target
    ("target_count", np.int64),
    ("block_count", np.int64),
    ("usual_value", np.float64),  # the median of the lines
    ("targets", TARGET, MOST_TARGETS),  # in the order of the lines
    # Sets of targets, with a word for each block:
    ("every_target", np.int64, MOST_BLOCKS),
    ("more_singles", np.int64, INDEX_ROWS * MOST_BLOCKS),  # as `uses`: those with more than n singles
    # [kind, length, n]: those that may expose more than n such groups
    ("exposes", np.int64, (NATURAL_KINDS, HAND_TILES + 1, MOST_EXPOSURES, MOST_BLOCKS)),
)
