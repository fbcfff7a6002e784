"""The tiles on which a hidden hand could win at all, by the rules and the tiles in sight."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, lowest_bit, scratch
from mjstats.players.neighbours import ONE_TO_SIX, TWO_TO_EIGHT
from mjstats.shapes.special_waits import can_stand_alone
from mjstats.tiles.faces import EACH_SUIT, EVERY_KIND, KINDS, NUMBERS

THREES, SEVENS = EACH_SUIT << 2, EACH_SUIT << 6


@kernel
def barred_kinds(deal: Record, other: Record) -> int:
    """The kinds on which the rules forbid this seat to win just now."""
    if deal.play.retired >> other.hand.seat & 1:
        return EVERY_KIND
    return other.void | other.discarded * deal.rules.furiten | other.let_pass * deal.rules.passed_win_blocks


@kernel
def possible_waits(deal: Record, holding: Record, other: Record, kinds: int) -> int:
    """Those of `kinds` that complete a pair, a pung, a chow or a special shape of unseen tiles."""
    barred, live = barred_kinds(deal, other), holding.live[0]
    sets = deal.rules.hand_size // 3 - other.hand.meld_count
    possible = live | (chow_waits(live & NUMBERS, barred) if sets else 0)
    rest = kinds & ~barred & ~possible
    while rest:
        kind = lowest_bit(rest)
        rest &= rest - 1
        possible |= completes_a_special_shape(deal, holding, sets, kind) << kind
    return kinds & ~barred & possible


@kernel
def chow_waits(live: int, barred: int) -> int:
    """A two-sided wait with one end barred can't win on the other end either."""
    below_two, above_two = live >> 1 & live >> 2, live << 1 & live << 2
    two_sided = below_two & ONE_TO_SIX & ~barred & ~barred >> 3
    closed = live >> 1 & live << 1 & TWO_TO_EIGHT
    return two_sided | two_sided << 3 | closed | above_two & THREES | below_two & SEVENS


@kernel
def completes_a_special_shape(deal: Record, holding: Record, sets: int, kind: int) -> bool:
    counts = scratch(KINDS, np.int8)
    for other in range(KINDS):
        counts[other] = holding.unseen[other] + (other == kind)
    return can_stand_alone(counts, deal.rules.copies[:], sets, deal.rules.shapes, kind)
