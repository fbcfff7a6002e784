"""Notes: the numbers that a style keeps for itself, such as a void suit, and that the core only carries.

A style lists them in `Rules.hand_notes`, `seat_notes` and `deal_notes`. Each is then a field for its kernels,
a keyword of `Position` and a word of a position's text. A note that is 0 says nothing, and is left out.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.rules.checks import plain_word, true_or_false
from mjstats.tiles.canonical import write_tiles
from mjstats.tiles.faces import ALL_KINDS, KIND_OF_FACE
from mjstats.tiles.notation import read_tiles

Values = tuple[int, ...]
"""The numbers of some notes, in their order. It is empty when all are 0."""


class Note(NamedTuple):
    name: str
    read: Callable[[Any], int]  # from what a user types; it raises `MahjongError`
    write: Callable[[int], Any]  # back again: a bool, an int, or a text without spaces
    secret: bool = False  # of a seat's note: only that seat knows it


def flag_note(name: str, secret: bool = False) -> Note:
    return Note(name, lambda value: int(true_or_false(name, value, MahjongError)), bool, secret)


def word_note(name: str, words: Sequence[str], secret: bool = False) -> Note:
    """One of a few words, numbered from 1."""
    return Note(name, partial(_read_word, name, words), lambda number: words[number - 1], secret)


def kinds_note(name: str, secret: bool = False) -> Note:
    """A set of kinds."""
    return Note(name, read_kinds, kinds_text, secret)


def _read_word(name: str, words: Sequence[str], value: object) -> int:
    plain = [word.lower() for word in words]
    if plain_word(value) not in plain:
        raise MahjongError(f"{name} can't be {quote(value)}. {suggest(value, words)}")
    return plain.index(plain_word(value)) + 1


def read_kinds(tiles: Any) -> int:
    return sum({1 << KIND_OF_FACE[face] for face in read_tiles(tiles)}) if tiles else 0


def kinds_text(kinds: int) -> str:
    """A set of kinds in canonical notation."""
    return write_tiles(kind for kind in range(ALL_KINDS) if kinds >> kind & 1)


def notes_type(notes: Sequence[Note], width: type = np.int64) -> np.dtype[Any]:
    """The record as which a kernel sees them: `record_in(seat.notes, TYPE)`. A hand's notes are `np.int8`."""
    return np.dtype([(note.name, width) for note in notes], align=True)


def as_values(numbers: Iterable[int]) -> Values:
    values = tuple(map(int, numbers))
    return values if any(values) else ()


def written(notes: Sequence[Note], values: Values) -> dict[str, Any]:
    """The keywords that say these values."""
    return {note.name: note.write(value) for note, value in zip(notes, values, strict=False) if value}
