"""A declared set."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from mjstats.base.errors import HandError
from mjstats.tiles.canonical import sort_faces, write_tiles
from mjstats.tiles.faces import (
    CHOW,
    CONCEALED_KONG,
    COPIES,
    EAST,
    FACE_NAMES,
    FIRST_FLOWER,
    FIRST_RED_FIVE,
    GROUP,
    JOKER,
    KIND_OF_FACE,
    KINDS,
    KONG,
    PUNG,
    RANKS,
)

SORT_NAMES = ("chow", "pung", "kong", "concealed_kong", "group")
SET_SIZE = 3
_ORDER = attrgetter("lowest_kind", "sort", "text")


class Meld:
    """One declared set of a `Hand`. Its `str()` is canonical, such as `[456p]` or `(7777s)`."""

    __slots__ = ("faces", "lowest_kind", "reds", "sort", "text")

    def __init__(self, sort: int, faces: tuple[int, ...]) -> None:
        self.sort = sort
        self.faces = faces
        self.lowest_kind = min(KIND_OF_FACE[face] for face in faces)
        self.reds = sum(face >= FIRST_RED_FIVE for face in faces)
        tiles = write_tiles(faces)
        self.text = f"({tiles})" if sort == CONCEALED_KONG else f"[{tiles}]"

    @property
    def kind(self) -> str:
        """`chow`, `pung`, `kong`, `concealed_kong`, or `group` for an exposure with jokers or flowers."""
        return SORT_NAMES[self.sort]

    @property
    def tiles(self) -> tuple[str, ...]:
        """The name of each tile."""
        return tuple(FACE_NAMES[face] for face in self.faces)

    def __dir__(self) -> list[str]:
        """Completion offers what is promised. The other attributes are for the package itself."""
        return ["kind", "tiles"]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.kind} {self}>"

    def __eq__(self, other: object) -> bool:
        return self.text == other.text if isinstance(other, Meld) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Meld, (self.sort, self.faces)


def sort_melds(melds: Iterable[Meld]) -> tuple[Meld, ...]:
    """Sets in canonical order: by their lowest tile, a chow before a pung."""
    return tuple(sorted(melds, key=_ORDER))


def make_meld(faces: Iterable[int], concealed: bool = False) -> Meld:
    """The set that these faces make, in any order."""
    ordered = sort_faces(faces)
    meld = find_meld(ordered, concealed)
    if meld is None:
        raise HandError(f"{write_tiles(ordered)!r} {why_no_set(ordered, concealed)}")
    return meld


@lru_cache(maxsize=1024)
def find_meld(faces: tuple[int, ...], concealed: bool) -> Meld | None:
    """The set that faces in canonical order make, if they make one."""
    kinds = [KIND_OF_FACE[face] for face in faces]
    naturals = [kind for kind in kinds if kind != JOKER]
    if len(kinds) < SET_SIZE or not naturals or max(kinds) > JOKER:  # no blank or animal is in a set
        return None
    lowest = naturals[0]
    alike = len(set(naturals)) == 1 and len(naturals) <= COPIES
    if concealed:
        return Meld(CONCEALED_KONG, faces) if kinds == [lowest] * COPIES and lowest < KINDS else None
    if lowest >= FIRST_FLOWER:
        return Meld(GROUP, tuple(JOKER if kind == JOKER else FIRST_FLOWER for kind in kinds))
    if alike:
        return Meld(GROUP if JOKER in kinds else PUNG if len(kinds) == SET_SIZE else KONG, faces)
    is_run = kinds == [lowest, lowest + 1, lowest + 2] and lowest < EAST and lowest % RANKS < RANKS - 2
    return Meld(CHOW, faces) if is_run else None


def why_no_set(faces: tuple[int, ...], concealed: bool) -> str:
    """The end of a sentence about faces that `find_meld` refused."""
    if not concealed:
        if set(faces) == {JOKER}:
            return "is no set: an exposure needs a natural tile beside its jokers, as in [55m11j]."
        return "is no set. A set is a run such as [456p], or three or four alike such as [555m]."
    exposed = find_meld(faces, False)
    hint = f"An exposed set is written {exposed}." if exposed else "One is written like (1111p)."
    return f"is no concealed kong, which round brackets stand for. {hint}"
