"""What a hand gives up with one tile, by the sets that it could make with unseen tiles."""

from mjstats.base.kernel import kernel
from mjstats.base.native import Array
from mjstats.tiles.faces import CHOW_STARTS, KINDS, RANKS

LOSS_PARTS = 4
"""Those of `TileLoss`."""


@kernel
def tile_loss(
    counts: Array, left: Array, bonus: Array, pung_values: Array, face: int, kind: int
) -> tuple[int, int, int, int]:
    """The fields of `TileLoss`. `bonus` is by face, and `pung_values` by kind."""
    ways = left[kind] * (left[kind] - 1) // 2
    value, company = ways * (2 * bonus[kind] + pung_values[kind]), 0
    for low in range(kind - 2, kind + 1):
        if low >= 0 and CHOW_STARTS >> low & 1:
            one, other = low + (low == kind), low + 2 - (low + 2 == kind)
            ways += left[one] * left[other]
            value += left[one] * left[other] * (bonus[one] + bonus[other])
    for other in range(kind - kind % RANKS, kind - kind % RANKS + RANKS):
        company += counts[other] if other < KINDS else 0
    return bonus[face], value, ways, company
