"""What the tables about one hand share: checks, and columns."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeGuard, cast

import numpy as np
import pandas as pd
import pyarrow as pa

from mjstats.analysis.style import analysis_of
from mjstats.base.errors import HandError
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array, Record
from mjstats.rules.situation import SeatView, SituatedHand
from mjstats.scoring.records import NOBODY
from mjstats.scoring.scorers import score_wins
from mjstats.scoring.wins import win_array
from mjstats.tiles.canonical import write_tiles
from mjstats.tiles.faces import (
    BAMBOO,
    BLANK,
    CHARACTERS,
    DOTS,
    FACE_BY_NAME,
    FACE_NAMES,
    FIRST_FLOWER,
    HONOURS,
    JOKER,
)
from mjstats.tiles.groups import kinds_in
from mjstats.tiles.hand import HandLike

try:
    from pandas.api.internals import create_dataframe_from_blocks as _from_blocks
except ImportError:  # before pandas 3
    _from_blocks = None

if TYPE_CHECKING:
    from mjstats.table.position.position import Position

WRITTEN_ORDER = (CHARACTERS, DOTS, BAMBOO, HONOURS, 1 << JOKER | 1 << BLANK, 1 << FIRST_FLOWER)
TEXT: Any = pd.Series([""]).dtype
"""What pandas keeps text in: `object` if the user has switched `future.infer_string` off."""
LARGE_STRING = pa.large_string()


def require_draw(situated: SituatedHand) -> None:
    if situated.must_discard:
        raise HandError(
            f"{situated.hand} has {situated.size} tiles, so it must discard before it draws. "
            "Take one tile out, or compare them all with mj.discards."
        )


def require_discard(situated: SituatedHand) -> None:
    if not situated.must_discard:
        raise HandError(
            f"{situated.hand} has {situated.size} tiles, so it must draw before it discards. "
            "Add the drawn tile, or see what it needs with mj.ukeire."
        )


def is_position(hand: object) -> "TypeGuard[Position]":
    """Asked without importing the table, which a first `discards` of a plain hand would wait for."""
    return isinstance(hand, SeatView)


def barred_faces(hand: "HandLike | Position") -> set[int]:
    """The tiles that a position holds but may not throw, after riichi or a claim. Keywords bar none."""
    if not is_position(hand) or not hand.discardable:
        return set()
    return set(hand.hand.faces) - {FACE_BY_NAME[tile] for tile in hand.discardable}


def accepted_tiles(situated: SituatedHand) -> tuple[int | None, int]:
    """Shanten, None for a dead hand, and the set of kinds that lower it."""
    return analysis_of(situated.rules).shanten_and_accepted(situated)


def has_won_on_flowers(situated: SituatedHand) -> bool:
    """Whether the hand holds all eight flowers, under rules where that wins at once."""
    return situated.rules is not None and situated.rules.has_won_on_flowers(situated.hand)


def score_on_flowers(situated: SituatedHand) -> Record:
    """The `SCORE` of such a hand. It is paid as a self-draw, whatever its other tiles are."""
    assert situated.rules is not None
    return score_wins(win_array(situated, NOBODY, (), {"discarder": NOBODY}), situated.rules)[0]


@lru_cache(maxsize=4096)
def tiles_text(tiles: int) -> str:
    """A set of kinds in canonical notation."""
    return "".join([_suit_text(tiles & suit) for suit in WRITTEN_ORDER if tiles & suit])


@cache
def _suit_text(tiles: int) -> str:
    return write_tiles(kinds_in(tiles))


def text_column(texts: Sequence[str | None]) -> Any:
    """Text of the same dtype whether there are rows or not."""
    if isinstance(TEXT, np.dtype):
        return np.array(texts, object)
    return arrow_text_column(pa.array(texts, LARGE_STRING))  # three times as quick as `pd.array`


def arrow_text_column(texts: pa.Array | pa.ChunkedArray) -> Any:
    """The same from Arrow's large strings."""
    if getattr(TEXT, "storage", None) == "pyarrow":
        return pd.arrays.ArrowStringArray(texts, dtype=TEXT)  # type: ignore[call-arg]
    objects = texts.to_numpy(zero_copy_only=False)
    return objects if isinstance(TEXT, np.dtype) else pd.array(objects, TEXT)


def optional_column(numbers: Sequence[int | None]) -> Any:
    """Whole numbers, with `pd.NA` for None."""
    values = np.array([number or 0 for number in numbers], np.int64)
    return pd.arrays.IntegerArray(values, np.array([number is None for number in numbers], bool))


def shanten_column(numbers: Sequence[int | None]) -> Any:
    """Plain whole numbers, unless the hand is dead."""
    return optional_column(numbers) if None in numbers else np.array(numbers)


def tile_columns(situated: SituatedHand, kinds: list[int]) -> dict[str, Any]:
    names = text_column([FACE_NAMES[kind] for kind in kinds])
    return {"tile": names, "left": situated.all_left[kinds].astype(np.int64)}


def build_table(columns: Mapping[Any, Any]) -> TileFrame:
    """A table that owns these arrays. A tuple of names has a 2-D array, with a row for each of its columns.

    The usual constructor would take longer than most answers do.
    """
    header, places = _layout(tuple(columns))
    blocks = [
        values[None] if type(values) is np.ndarray and values.ndim == 1 else values
        for values in columns.values()
    ]
    index = pd.RangeIndex.from_range(range(blocks[0].shape[-1]))
    if _from_blocks is None:
        arrays = [column for block in blocks for column in (block if block.ndim == 2 else [block])]
        return TileFrame(dict(zip(header, arrays, strict=True)), index=index, copy=False)
    table = _from_blocks(list(zip(blocks, places, strict=True)), index, header.view())
    table.__class__ = TileFrame
    return cast(TileFrame, table)


@lru_cache
def _layout(keys: tuple[Any, ...]) -> tuple[Any, list[Array]]:
    """The names of the columns, and the places of each key's among them."""
    groups = [key if isinstance(key, tuple) else (key,) for key in keys]
    names = [name for group in groups for name in group]
    return pd.Index(names), [np.array([names.index(name) for name in group], np.intp) for group in groups]
