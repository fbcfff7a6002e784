"""A compiled reader of hands in canonical text, such as `123m406p11z[789s](5555z)1f`.

It reads only what is plainly a hand. Everything else is left for `Hand`, which reads it or says why not.
"""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, record_type
from mjstats.scoring.records import MOST_MELDS
from mjstats.tiles.faces import (
    BLANK,
    CHOW,
    CONCEALED_KONG,
    COPIES,
    EAST,
    FACE_BY_NAME,
    FACES,
    FIRST_FLOWER,
    JOKER,
    KIND_OF_FACE,
    KINDS,
    KONG,
    PUNG,
)

UNREAD = -1
LONGEST_TEXT = 100
SPACE, ZERO, NINE, OPEN, CLOSE, OPEN_KONG, CLOSE_KONG = b" 09[]()"

TEXT = record_type(("address", np.int64), ("length", np.int64))
"""Some bytes, wherever they lie."""
_BYTE = record_type(("value", np.uint8))
_ENDS = record_type(("pair", np.int64, 2))
Column = tuple[int, int]
"""The addresses of an Arrow column's bytes, and of its 64-bit offsets."""

KIND = np.array(KIND_OF_FACE, np.int8)
FACE = np.full((256, 10), UNREAD, np.int8)
"""The face that a suit's letter and a digit stand for."""
for _name, _face in FACE_BY_NAME.items():
    FACE[ord(_name[1]), int(_name[0])] = UNREAD if _face in (JOKER, BLANK) else _face


@kernel
def read_hand(text: Record, win: Record, seen: Array) -> int:
    """Put a hand into an empty `WIN`, and give its size, or `UNREAD`.

    `seen` counts the tiles by face, and a red five also as a five. `fits` says whether so many exist.
    The text is read backwards, since a suit's letter follows its digits.
    """
    if text.length > LONGEST_TEXT:
        return UNREAD
    place, size = text.length, 0
    while place > 0:
        place -= 1
        letter, end = byte_at(text, place), place
        if letter in (CLOSE, CLOSE_KONG):
            place, size = _read_set(text, place, win, seen), size + 3
            if place == UNREAD:
                return UNREAD
        elif letter != SPACE:
            face = face_before(text, place, letter)
            while face != UNREAD:
                kind, place = see(seen, face), place - 1
                if kind < KINDS:
                    win.counts[np.uint64(kind)] += 1
                    win.reds, size = win.reds + (face != kind), size + 1
                else:
                    win.flowers |= 1 << kind - FIRST_FLOWER
                face = face_before(text, place, letter)
            if place == end:
                return UNREAD
    return size


@kernel
def byte_at(text: Record, place: int) -> int:
    return np.int64(record_at(text.address + place, _BYTE).value)  # type: ignore[return-value]


@kernel
def point_at_cell(text: Record, column: Column, row: int) -> None:
    ends = record_at(column[1] + 8 * row, _ENDS).pair
    text.address, text.length = column[0] + ends[0], ends[1] - ends[0]


@kernel
def face_before(text: Record, place: int, letter: int) -> int:
    """The face that the character before `place` is in the suit of `letter`, or `UNREAD`."""
    if place == 0 or not ZERO <= byte_at(text, place - 1) <= NINE:
        return UNREAD
    return np.int64(FACE[np.uint64(letter), np.uint64(byte_at(text, place - 1) - ZERO)])  # type: ignore[return-value]


@kernel
def see(seen: Array, face: int) -> int:
    """Count a face, and give its kind."""
    kind = np.int64(KIND[np.uint64(face)])
    seen[np.uint64(kind)] += 1
    if face != kind:
        seen[np.uint64(face)] += 1
    return kind  # type: ignore[return-value]


@kernel
def fits(seen: Array, most: Array) -> bool:
    """Whether no face is seen more often than `most` allows."""
    too_many = False
    for face in range(FACES):
        too_many |= seen[face] > most[face]
    return not too_many


@kernel
def _read_set(text: Record, closing: int, win: Record, seen: Array) -> int:
    """Add the set whose bracket closes at `closing`, and give the place where it opens, or `UNREAD`."""
    if closing == 0 or win.meld_count == MOST_MELDS:
        return UNREAD
    place, letter, concealed = closing - 1, byte_at(text, closing - 1), byte_at(text, closing) == CLOSE_KONG
    kinds = length = reds = 0
    face = face_before(text, place, letter)
    while face != UNREAD:
        kind = see(seen, face)
        kinds |= 1 << kind
        reds += face != kind
        length += 1
        place -= 1
        face = face_before(text, place, letter)
    lowest = lowest_bit(kinds)
    if place == 0 or byte_at(text, place - 1) != (OPEN_KONG if concealed else OPEN) or lowest >= KINDS:
        return UNREAD
    if kinds == 1 << lowest and length == COPIES:
        sort = CONCEALED_KONG if concealed else KONG
    elif concealed or length != 3:
        return UNREAD
    elif kinds == 1 << lowest:
        sort = PUNG
    elif kinds == 0b111 << lowest and lowest < EAST:  # they share a letter, and so a suit
        sort = CHOW
    else:
        return UNREAD
    _insert_set(win, sort, lowest, length, reds)
    return place - 1


@kernel
def _insert_set(win: Record, sort: int, tile: int, length: int, reds: int) -> None:
    """Keep the sets in canonical order: by their lowest tile, a chow before a pung."""
    melds, place = win.melds, np.int64(win.meld_count)
    while place > 0 and (melds[place - 1].tile, melds[place - 1].sort) > (tile, sort):
        melds[place] = melds[place - 1]
        place -= 1
    meld = melds[place]
    meld.sort, meld.tile, meld.length, meld.reds = sort, tile, length, reds
    win.meld_count += 1
    win.reds += reds
