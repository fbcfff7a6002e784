"""The shanten that each discard leaves."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, address_of, record_at, scratch
from mjstats.shapes.distance import shanten_of
from mjstats.shapes.tables import KEYS, TABLES, load_tables
from mjstats.shapes.vectors import keys_of
from mjstats.tiles.faces import KIND_OF_FACE, KINDS


def shanten_after(counts: Array, copies: Array, shapes: int, faces: Sequence[int]) -> list[int | None]:
    """`counts` and `copies` are as `shanten_of` takes them, for a hand about to discard."""
    kinds = np.array([KIND_OF_FACE[face] for face in faces], np.int64)
    _replace_by_shanten(_tables_address(), counts, copies, shapes, kinds)
    return kinds.tolist()


@cache
def _tables_address() -> int:
    return address_of(load_tables())


@kernel
def _replace_by_shanten(tables_at: int, counts: Array, copies: Array, shapes: int, kinds: Array) -> None:
    hand, keys, size = scratch(KINDS, np.int8), scratch(KEYS, np.int64), 0
    for kind in range(KINDS):
        hand[kind] = counts[kind]
        size += counts[kind]
    for place in range(len(kinds)):
        thrown = kinds[place]
        hand[thrown] -= 1
        keys[0], keys[1], keys[2], keys[3] = keys_of(hand)
        kinds[place] = shanten_of(record_at(tables_at, TABLES), hand, keys, copies, (size - 1) // 3, shapes)
        hand[thrown] += 1
