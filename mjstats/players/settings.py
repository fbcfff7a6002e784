"""All that the player of sets and a pair knows before the deal: its dials, and the rules as prices.

It is data, so one compiled player serves every style, house rule and dial. A *grade* is the style's own
measure of a hand: a fan, a han, a tai, or a quarter of a classical doubling. *Worth* is counted in ordinary
wins. A table with an axis of 2 is for an `OPEN` and a `CLOSED` hand.
"""

import numpy as np

from mjstats.base.native import record_type
from mjstats.shapes.tables import MOST_SETS

OPEN, CLOSED = range(2)
MOST_AIMS = 20
TOP_GRADE = 47
MOST_DRAWS = 39
FARTHEST = 19
THOROUGH = 3
"""From this `lookahead`, a player keeps more plans, and counts tiles for its claims and its final wait."""

# Width classes: sorts of hand that accept about as many tiles at the same distance
WIDTH_CLASSES = 10
ANY_WIDTH, CHOWS_WIDTH, PUNGS_WIDTH, SIMPLES_WIDTH, FLUSH_WIDTH = range(5)
PURE_WIDTH, PAIRS_WIDTH, RARE_WIDTH, FLUSH_PUNGS_WIDTH, NAMED_SETS_WIDTH = range(5, WIDTH_CLASSES)

MOST_OUTLINES = 2048
MOST_GROUPS = 8

OUTLINE = record_type(
    ("kinds", np.int64),  # that the other sets and pairs may use
    ("chows", np.int64),  # where another chow may start
    ("pungs", np.int64),
    ("winds", np.uint16),  # bit `4 * seat + prevailing` is set where the outline applies
    ("family", np.int8),  # of the class tables, for the other sets
    ("free_sets", np.int8),
    ("free_pairs", np.int8),
    ("winning_tile", np.int8),  # the one kind that must come last, or NOBODY
    ("group_count", np.int8),
    ("sorts", np.int8, MOST_GROUPS),  # of the groups that the hand must hold
    ("tiles", np.int8, MOST_GROUPS),
)
"""One way to a pattern that has no tuned plan: some named groups, and any others."""

OUTLINES = record_type(
    ("measure", np.int64),  # addresses: of the kernel that reads them, and of the class tables
    ("tables", np.int64),
    ("in_play", np.int64),
    ("all", OUTLINE, MOST_OUTLINES),
)

AIM = record_type(
    ("shape", np.int64),  # bits of `rules.shapes`
    ("family", np.int64),  # of the class tables
    ("kinds", np.int64),  # the set of kinds that the hand may use
    ("one_suit", np.bool_),  # of its numbers, only those of the hand's longest suit
    ("looked_up", np.bool_),  # in the class tables; pungs and special shapes are counted
    ("plain", np.bool_),  # any sets and a pair
    ("most_kinds", np.int64),  # how many different kinds it has, when four sets are still to make
    ("width_class", np.uint64),
    ("grade", np.int64, 2),
    ("bonus", np.int64),  # grades that don't count towards the minimum
    ("appetite", np.float64, 2),  # the share of its expected worth that the player counts on
    ("outlines", np.int64),  # the address of `OUTLINES` for an aim at the nearest of some of them, or 0
    ("first_outline", np.int64),
    ("end_outline", np.int64),
)
"""A sort of hand to play for, such as a half flush."""

SETTINGS = record_type(
    # Dials, copied by name
    ("caution", np.float64),
    ("foresight", np.float64),
    ("patience", np.float64),
    ("flexibility", np.float64),
    ("lookahead", np.int64),
    ("riichi", np.bool_),
    ("riichi_waits", np.int64),
    ("quiet_points", np.float64),
    ("standings", np.float64),
    ("keep_two_sided", np.bool_),
    ("throw_lone_winds", np.bool_),
    ("keep_dragon_pairs", np.bool_),
    ("count_discards", np.bool_),
    ("follow_discards", np.bool_),
    # What follows from them
    ("greedy", np.bool_),  # a higher grade is worth more
    ("least_plan_share", np.float64),  # of the best plan's expected worth; a plan with less is dropped
    # Grades
    ("aims", AIM, MOST_AIMS),
    ("aim_count", np.int64),
    ("has_outlines", np.bool_),  # so a tile with no neighbour may be needed
    ("may_flush", np.bool_),  # a flush is among the aims
    ("simples", np.bool_),
    ("minimum", np.int64),
    ("dragon_pung", np.int64),
    ("seat_wind", np.int64),
    ("prevailing_wind", np.int64),
    ("great_dragons", np.int64),  # on top of the three pungs
    ("no_flowers", np.int64),
    ("own_flower", np.int64),
    ("animal", np.int64),
    ("bare_chows", np.int64),  # what four chows gain in a hand without a bonus tile
    ("kong_opens", np.bool_),  # a concealed kong costs a hand its concealment
    ("flowers_count", np.bool_),  # towards the minimum
    ("dora", np.int64),
    ("half_flush", np.int64),
    ("all_pungs", np.int64),
    # By grade
    ("legal_share", np.float64, (2, TOP_GRADE + 1)),  # the share of its chances to win that a hand may take
    ("worth", np.float64, (2, TOP_GRADE + 1)),
    ("loss", np.float64, TOP_GRADE + 1),  # to the discarder
    # By draws left, width class, concealment and tiles lacking
    ("chance", np.float32, (MOST_DRAWS + 1, WIDTH_CLASSES, 2, FARTHEST + 1)),
    ("ready_worth", np.float32, (MOST_DRAWS + 1, 2, FARTHEST + 1)),  # the payment at an exhausted wall
    ("usual_width", np.float64, (WIDTH_CLASSES, FARTHEST + 1)),
    ("flush_belief", np.float64),
    ("exposure", np.float64),
    ("terminal_wait", np.float64),
    ("honour_wait", np.float64),
    # By an opponent's sets still to make, and its turns
    ("readiness", np.float64, (MOST_SETS + 1, MOST_DRAWS + 1)),
    ("outlines", OUTLINES),
)
