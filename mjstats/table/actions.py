"""The engine's moves as a Python player sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from mjstats.table import moves as m
from mjstats.table.hands import RED_FACE_OF_FIVE, meld_from
from mjstats.table.history import NO_TILE
from mjstats.tiles.canonical import sort_faces
from mjstats.tiles.faces import (
    CHOW,
    COPIES,
    FACE_NAMES,
    FACES,
    GROUP,
    KIND_OF_FACE,
    KONG,
    PUNG,
    RANKS,
    SEAT_NAMES,
)
from mjstats.tiles.notation import read_tiles

KINDS_OF_ACTION = {
    m.DISCARD: "discard",
    m.DECLARE_RIICHI: "riichi",
    m.DECLARE_WIN: "win",
    m.PASS: "pass",
    m.CLAIM_CHOW: "chow",
    m.CLAIM_PUNG: "pung",
    m.CLAIM_KONG: "kong",
    m.DECLARE_KONG: "kong",
    m.ADD_KONG: "kong",
    m.SET_ASIDE_NORTH: "nuki",
    m.NINE_TERMINALS: "abort",
    m.GIVE: "give",
    m.STOP: "pass",
    m.GO_ON: "go_on",
    m.EXPOSE: "expose",
    m.SWAP: "swap",
}
FACES_AT_ONCE = 12
CLAIMED_SETS = {m.CLAIM_CHOW: (CHOW, 3), m.CLAIM_PUNG: (PUNG, 3), m.CLAIM_KONG: (KONG, 4)}
WITHOUT_TILES = (m.PASS, m.NINE_TERMINALS, m.STOP, m.GO_ON)


@dataclass(frozen=True)
class Action:
    """One thing that a player may do. `tiles` names the tile that it plays, or the whole set that it makes.

    A tile that is added to a pung makes a `kong` of that one tile. In the Charleston a player can `give` one
    tile, `go_on` to the second round, or `pass` to give no more and to refuse that round. A `swap` trades its
    tile for a joker in an exposure of the seat `owner`.
    """

    __module__ = "mjstats"

    kind: str
    tiles: tuple[str, ...] = ()
    owner: str | None = None
    _move: int = field(default=-1, repr=False, compare=False)  # the engine's, if it came from there

    def __post_init__(self) -> None:
        """Text such as `"345m"`, or a list of names, makes the same action as the tuple."""
        tiles = self.tiles
        if isinstance(tiles, str):
            tiles = [FACE_NAMES[face] for face in sort_faces(read_tiles(tiles))] if tiles else []
        object.__setattr__(self, "tiles", tuple(tiles))

    @property
    def move(self) -> int:
        """For the rest of the package: the engine's move, if this action came from a position."""
        return self._move

    def __dir__(self) -> list[str]:
        """Completion offers what is promised. The other attributes are for the package itself."""
        return ["kind", "owner", "tiles"]

    def __str__(self) -> str:
        return " ".join((self.kind, *self.tiles, *([f"with {self.owner}"] if self.owner else [])))


def legal_actions(
    moves: Sequence[int], discardable: int, offered: int, reds: tuple[int, ...], own_moves: tuple[str, ...]
) -> list[Action]:
    """A win first, if there is one, and plain discards last. `reds` counts the hand's red fives by suit."""
    actions = [action_of(move, offered, reds, own_moves) for move in moves]
    for first in range(0, FACES, FACES_AT_ONCE):
        actions += _discards(discardable & ((1 << FACES_AT_ONCE) - 1) << first)
    return actions


@cache
def _discards(faces: int) -> tuple[Action, ...]:
    return tuple(action for face, action in enumerate(DISCARDS) if faces >> face & 1)


@lru_cache(maxsize=1 << 14)
def action_of(move: int, offered: int, reds_held: tuple[int, ...], own_moves: tuple[str, ...]) -> Action:
    """`offered` is the face that a claim takes, and `reds_held` counts the hand's red fives by suit."""
    sort, tile, detail = m.unpack_move(move)
    if sort == m.OWN_MOVE:
        return Action(own_moves[detail], () if tile == NO_TILE else (FACE_NAMES[tile],), None, move)
    faces: tuple[int, ...] = () if sort in WITHOUT_TILES else (tile,)
    if sort in CLAIMED_SETS:
        made, length = CLAIMED_SETS[sort]
        faces = meld_from(made, tile, length, 0, detail + (KIND_OF_FACE[offered] != offered)).faces
    elif sort == m.DECLARE_KONG:
        reds = reds_held[tile // RANKS] if tile in RED_FACE_OF_FIVE else 0
        faces = meld_from(KONG, tile, COPIES, 0, reds).faces
    elif sort == m.EXPOSE:
        jokers, length = divmod(detail, m.JOKER_STEP)
        faces = meld_from(GROUP, tile, length, jokers, 0).faces
    owner = SEAT_NAMES[detail] if sort == m.SWAP else None
    return Action(KINDS_OF_ACTION[sort], tuple(FACE_NAMES[face] for face in faces), owner, move)


DISCARDS = tuple(Action("discard", (FACE_NAMES[face],), _move=face) for face in range(FACES))
