"""For every holding of one suit, the chance that a few random draws complete so many sets and a pair.

Each missing copy of each kind is drawn with the chance `DRAW_CHANCE`, and nothing need be thrown. That is no
real deal, but unlike shanten it sees every way to improve: 3456 is better than 345 and a lone 9.
"""

import threading
from functools import cache
from math import comb
from typing import Any

import numpy as np

from mjstats.base.cache import cached_bytes
from mjstats.shapes.tables import ANY_SETS, BASE, MOST_SETS, load_tables
from mjstats.tiles.faces import COPIES, RANKS

DRAW_CHANCE = 0.05
WITH_PAIR = MOST_SETS + 1
STAGES = 2 * WITH_PAIR
"""Stage `sets` is that many sets, and stage `WITH_PAIR + sets` has the pair too."""
LEAST_CHANCE = 1e-8
MOST_TILES = 14
HOLDINGS = 405_350
"""The holdings of one suit with up to `MOST_TILES` tiles."""
LOW_RANKS = 4
LOW_KEYS = BASE**LOW_RANKS

SUIT_TABLE = np.dtype(
    [
        ("chances", np.float32, (HOLDINGS, STAGES)),  # a key's row is `first[high] + place[low]`
        ("first", np.int32, BASE ** (RANKS - LOW_RANKS)),  # by `key // LOW_KEYS`
        ("place", np.int32, LOW_KEYS),  # by `key % LOW_KEYS`
    ],
    align=True,
)

_loading = threading.Lock()


def load_suit_table() -> Any:
    """The one `SUIT_TABLE` record of this process. Its address holds as long as the process lives."""
    with _loading:
        return _load()


@cache
def _load() -> Any:
    return np.frombuffer(cached_bytes(_build), np.uint8).copy().view(SUIT_TABLE).view(np.recarray)[0]


def _build() -> bytes:
    table, shapes = np.zeros(1, SUIT_TABLE).view(np.recarray)[0], load_tables()
    low_sizes, high_sizes = _sizes(LOW_RANKS), _sizes(RANKS - LOW_RANKS)
    lows = np.argsort(low_sizes, kind="stable")
    fits = high_sizes[:, None] + low_sizes[lows] <= MOST_TILES
    table.place[lows] = np.arange(LOW_KEYS)
    table.first[:] = np.cumsum(fits.sum(axis=1)) - fits.sum(axis=1)
    keys = (np.arange(len(high_sizes))[:, None] * LOW_KEYS + lows)[fits]
    for stage in range(STAGES):
        pair, sets = divmod(stage, WITH_PAIR)
        complete = (shapes.lacking[:, pair, sets] == 0)[shapes.number_class[ANY_SETS]]
        table.chances[:, stage] = np.maximum(_after_draws(complete)[keys], LEAST_CHANCE)
    return bytes(table.tobytes())


def _sizes(ranks: int) -> Any:
    return np.indices((BASE,) * ranks).sum(axis=0).ravel()


def _after_draws(complete: Any) -> Any:
    """For every key, the mean of `complete` over the keys that the draws make of it."""
    chances = complete.astype(np.float32)
    for ranks in (LOW_RANKS, RANKS - LOW_RANKS):  # NumPy is quick only along outer axes
        for rank in range(ranks):
            line = chances.reshape(BASE**rank, BASE, -1)
            for held in range(COPIES):
                line[:, held] = sum(
                    np.float32(chance_to_draw(more, COPIES - held)) * line[:, held + more]
                    for more in range(COPIES - held + 1)
                )
        chances = chances.reshape(BASE**ranks, -1).T.ravel()
    return chances


def chance_to_draw(count: int, copies: int) -> float:
    """The chance of drawing exactly `count` of so many copies."""
    return comb(copies, count) * DRAW_CHANCE**count * (1 - DRAW_CHANCE) ** (copies - count)
