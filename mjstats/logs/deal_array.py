"""A logged deal as kernels read it: a `LOGGED_DEAL` record, and an array of its events."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, record_type
from mjstats.logs import events as ev
from mjstats.rules.constants import MOST_INDICATORS

HAND_SIZE = 13
MOST_EVENTS = 1000
PLACES = len(ev.POSITIONS)
EVENT = np.dtype(np.int32)

LOGGED_DEAL = record_type(  # the fields of `LoggedDeal`, all of one type, so that a flat list fills them
    ("number", np.int64),
    ("players", np.int64),
    ("prevailing", np.int64),
    ("dealer", np.int64),
    ("honba", np.int64),
    ("sticks", np.int64),
    ("event_count", np.int64),
    ("indicator_count", np.int64),
    ("ura_count", np.int64),
    ("has_scores", np.int64),
    ("has_recorded", np.int64),
    ("scores", np.int64, PLACES),
    ("recorded", np.int64, PLACES),
    ("indicators", np.int64, MOST_INDICATORS),
    ("ura_indicators", np.int64, MOST_INDICATORS),
    ("hands", np.int64, PLACES * HAND_SIZE),
)


@kernel
def sort_in(event: int) -> int:
    return event & ev.SORT_MASK


@kernel
def tile_in(event: int, shift: int) -> int:
    return (event >> shift) & ev.TILE_MASK


@kernel
def seat_in(deal: Record, event: int, shift: int) -> int:
    """The seat of an event's actor or source. The empty place of a three-player table matches no seat."""
    position, players = (event >> shift) & ev.POSITION_MASK, deal.rules.players
    return (position - deal.match.dealer + players) % players if position < players else position
