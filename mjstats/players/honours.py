"""The honours that a hand might set aside to become pungs, for the grades that they earn."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_type
from mjstats.players.holding import pung_grade, pung_possible
from mjstats.shapes.tables import ANY_SETS, HONOUR_SUIT, PLACE
from mjstats.tiles.faces import DRAGONS

MOST_HONOUR_PLANS = 4

PUNG_CHANCE = np.array([[0, 0, 0, 0], [0, 0, 0.12, 0.3], [0, 0.5, 0.85, 0.85], [1, 1, 1, 1]])
"""By copies held and unseen: the chance of one named pung, beside that of as many ordinary steps."""
UNCLAIMED_PUNG_CHANCE = 0.4

HONOUR_PLAN = record_type(
    ("pungs", np.int64),  # the honours counted on
    ("short", np.int64),  # the tiles that they lack
    ("grade", np.int64),  # with the holding's own
    ("sets", np.int64),  # left to make from other tiles
    ("key", np.int64),  # of the other honours
    ("others", np.int64),  # their class
    ("open_chance", np.float64),
    ("closed_chance", np.float64),
)


@kernel
def list_honour_plans(tables: Record, settings: Record, holding: Record, honour_plans: Array) -> int:
    """First the pungs already held, then each time one more, the nearest first. Returns how many."""
    candidates, made = pung_candidates(settings, holding), holding.held[2]
    pungs, short, grade, sets, key = 0, 0, holding.grade, holding.sets, holding.keys[HONOUR_SUIT]
    count, open_chance, closed_chance = 0, 1.0, 1.0 * holding.closed
    while True:
        if not (candidates & made and sets):
            honour_plan = honour_plans[count]
            honour_plan.pungs = pungs
            honour_plan.short = short
            honour_plan.grade = grade
            honour_plan.sets = sets
            honour_plan.key = key
            honour_plan.others = tables.honour_class[ANY_SETS, key]
            honour_plan.open_chance, honour_plan.closed_chance = open_chance, closed_chance
            count += 1
            if grade - holding.fragile >= settings.minimum:
                candidates &= holding.held[1] * settings.greedy
            elif open_chance < 0.5:
                candidates &= holding.held[1]
            if not candidates or not sets or count == MOST_HONOUR_PLANS:
                return count
        kind = nearest_pung(holding, candidates)
        held = min(holding.counts[kind], 3)
        chance = PUNG_CHANCE[held, min(holding.unseen[kind], 3)]
        open_chance *= chance
        closed_chance *= chance if held == 3 else chance * UNCLAIMED_PUNG_CHANCE
        grade += pung_grade(settings, holding, kind, pungs | holding.laid_pungs)
        key, sets, short = key - holding.counts[kind] * PLACE[kind], sets - 1, short + 3 - held
        pungs |= 1 << kind
        candidates &= ~pungs


@kernel
def pung_candidates(settings: Record, holding: Record) -> int:
    """The honours in the hand that would earn a grade, and can still become pungs."""
    overlooked = 0 if settings.keep_dragon_pairs else DRAGONS & ~holding.held[2]
    return holding.valued & holding.held[0] & pung_possible(holding) & ~overlooked


@kernel
def nearest_pung(holding: Record, candidates: int) -> int:
    held, live = holding.held, holding.live
    for preferred in (held[2], held[1], live[1], live[2]):
        candidates = candidates & preferred if candidates & preferred else candidates
    return lowest_bit(candidates)
