"""The tiles of many winning hands as canonical text. Each distinct part is written once."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mjstats.base.native import Array
from mjstats.scoring.records import MOST_MELDS
from mjstats.table.hands import flower_faces, meld_from
from mjstats.tiles.canonical import write_in_order, write_tiles
from mjstats.tiles.faces import (
    ALL_KINDS,
    FIRST_ANIMAL,
    FIRST_FLOWER,
    FIRST_SEASON,
    FIVE,
    JOKER,
    KINDS,
    RANKS,
    SUITS,
)
from mjstats.tiles.meld import sort_melds

DIGIT_BITS = 4
SYMBOLS = np.frombuffer(b"1234056789m1234056789p1234056789s1234567z", np.uint8)
"""The characters of concealed tiles, in canonical order."""
FOURS = [0, FIRST_SEASON - FIRST_FLOWER, FIRST_ANIMAL - FIRST_FLOWER]
"""Where the flowers, the seasons and the animals begin in `WIN.flowers`."""


def hand_texts(wins: Array) -> pa.Array:
    """The `hand` column of an array of `WIN_ROW`s."""
    hands = wins["hand"]
    counts = hands["counts"]
    parts = [_concealed_texts(counts, wins["reds"]), _kind_texts(counts, JOKER, ALL_KINDS)]
    parts += _meld_texts(hands)
    parts.append(_kind_texts(counts, FIRST_FLOWER, FIRST_FLOWER + 1))
    parts.append(_texts(hands["flowers"][:, None] >> FOURS & 15, lambda row: _write_flowers(*row)))
    return pc.binary_join_element_wise(*parts, "")


def indicator_texts(wins: Array, sort: str) -> pa.Array:
    """The turned `dora` or `ura` indicators of each win."""
    kinds, counts = wins["hand"][f"{sort}_indicators"], wins["hand"][f"{sort}_count"]
    turned = np.where(np.arange(kinds.shape[1]) < counts[:, None], kinds + 1, 0)
    return _texts(turned, lambda row: write_in_order(kind - 1 for kind in row if kind), digit_bits=6)


def _distinct(rows: Array, digit_bits: int) -> tuple[Array, list[list[int]]]:
    """A code for each row of small numbers, and the row that each code stands for."""
    shifts = digit_bits * np.arange(rows.shape[1])
    codes, keys = pd.factorize(rows.astype(np.int64) @ (1 << shifts))
    return codes, (keys[:, None] >> shifts & (1 << digit_bits) - 1).tolist()


def _texts(rows: Array, write: Callable[[list[int]], str], digit_bits: int = DIGIT_BITS) -> pa.Array:
    codes, distinct = _distinct(rows, digit_bits)
    return pa.array([write(row) for row in distinct], pa.string()).take(codes)


@cache
def _write_flowers(*fours: int) -> str:
    return write_tiles(flower_faces(sum(bits << first for bits, first in zip(fours, FOURS, strict=True))))


def _kind_texts(counts: Array, first: int, stop: int) -> pa.Array:
    def write(row: list[int]) -> str:
        return write_tiles(kind for kind, count in enumerate(row, first) for _ in range(count))

    return _texts(counts[:, first:stop], write)


def _concealed_texts(counts: Array, reds: Array) -> pa.Array:
    """The suits and the honours. A row has each of `SYMBOLS` so many times: a suit's letter once or never."""
    times = np.zeros((len(SYMBOLS), len(counts)), np.int8)
    by_kind, place = np.ascontiguousarray(counts[:, :KINDS].T), 0
    for suit in range(SUITS + 1):
        ranks = list(by_kind[RANKS * suit : RANKS * (suit + 1)])
        if suit < SUITS:
            ranks[FIVE : FIVE + 1] = reds[:, suit], ranks[FIVE] - reds[:, suit]
        times[place : place + len(ranks)] = ranks
        times[place + len(ranks)] = np.any(ranks, axis=0)
        place += len(ranks) + 1
    text = np.repeat(np.tile(SYMBOLS, len(counts)), times.T.ravel())
    offsets = np.concatenate([[0], np.cumsum(times.sum(axis=0, dtype=np.int8), dtype=np.int32)]).astype(
        np.int32
    )
    return pa.StringArray.from_buffers(len(counts), pa.py_buffer(offsets), pa.py_buffer(text))


def _meld_texts(hands: Array) -> list[pa.Array]:
    """One array for each place, with a hand's sets in canonical order."""
    melds = hands["melds"]
    made = np.arange(MOST_MELDS) < hands["meld_count"][:, None]
    codes, distinct = _distinct(np.column_stack([melds[field][made] for field in melds.dtype.names or ()]), 6)
    sets = [_meld(*fields) for fields in distinct]
    in_order = [meld.text for meld in sort_melds(sets)]
    rank_of = {text: rank for rank, text in enumerate(in_order)}
    ranks = np.full(made.shape, len(in_order))
    ranks[made] = np.array([rank_of[meld.text] for meld in sets], np.int64)[codes]
    ranks.sort(axis=1)
    return [
        pa.array([*in_order, ""], pa.string()).take(column)
        for column in ranks.T[: hands["meld_count"].max(initial=0)]
    ]


_meld = cache(meld_from)
