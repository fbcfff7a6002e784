"""Sets of kinds shifted along their suits. Honours have no neighbours."""

from mjstats.base.kernel import kernel
from mjstats.tiles.faces import EACH_SUIT

# Ranks in all three suits. The lowest bit is rank 1.
ONE_TO_SIX = 0b000111111 * EACH_SUIT
ONE_TO_SEVEN = 0b001111111 * EACH_SUIT
ONE_TO_EIGHT = 0b011111111 * EACH_SUIT
TWO_TO_SEVEN = 0b001111110 * EACH_SUIT
TWO_TO_EIGHT = 0b011111110 * EACH_SUIT
TWO_OR_EIGHT = 0b010000010 * EACH_SUIT
THREE_OR_SEVEN = 0b001000100 * EACH_SUIT
MIDDLES = 0b001111100 * EACH_SUIT


@kernel
def beside(kinds: int) -> int:
    return kinds >> 1 & ONE_TO_EIGHT | (kinds & ONE_TO_EIGHT) << 1


@kernel
def next_but_one(kinds: int) -> int:
    return kinds >> 2 & ONE_TO_SEVEN | (kinds & ONE_TO_SEVEN) << 2


@kernel
def open_ended(kinds: int) -> int:
    """The kinds that make a two-sided shape, from 23 to 78, with one of these."""
    return kinds >> 1 & TWO_TO_SEVEN | (kinds & TWO_TO_SEVEN) << 1


@kernel
def within_reach(kinds: int) -> int:
    """The kinds that could share a set with one of these."""
    return kinds | beside(kinds) | next_but_one(kinds)


@kernel
def lone_kinds(held: int, paired: int) -> int:
    """The kinds that are held once, with no other tile near enough to share a set."""
    return held & ~paired & ~beside(held) & ~next_but_one(held)


@kernel
def low_ends(held: int) -> int:
    """The lower of the two kinds that complete each two-sided shape in `held`. The other is 3 higher."""
    return held >> 1 & held >> 2 & ONE_TO_SIX


@kernel
def two_sided_waits(held: int, waits: int) -> int:
    """Those of `waits` that are the two ends of one shape."""
    low = low_ends(held) & waits & waits >> 3
    return low | low << 3
