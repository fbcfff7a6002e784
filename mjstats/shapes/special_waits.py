"""Which tiles can complete a special shape without joining their like or their neighbours."""

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, lowest_bit
from mjstats.rules.shapes import (
    EIGHT_PAIRS,
    HONOUR_SEQUENCE,
    PURE_SEQUENCE,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    TWINS,
)
from mjstats.shapes.special import special_need
from mjstats.tiles.faces import EVERY_KIND, HONOURS, ORPHANS

WITH_USUAL_WAITS = STANDARD | SEVEN_PAIRS | TWINS | EIGHT_PAIRS | PURE_SEQUENCE
"""In these shapes a winning tile always joins its like or its neighbours."""


@kernel
def can_stand_alone(counts: Array, copies: Array, sets: int, shapes: int, kind: int) -> bool:
    """Whether some of these tiles make one of the shapes, in which the kind may be a lone tile."""
    shapes &= ~WITH_USUAL_WAITS
    while shapes:
        shape = 1 << lowest_bit(shapes)
        shapes &= shapes - 1
        lone = ORPHANS if shape == THIRTEEN_ORPHANS else HONOURS if shape == HONOUR_SEQUENCE else EVERY_KIND
        if lone >> kind & 1 and special_need(counts, copies, sets, shape)[0] == 0:
            return True
    return False
