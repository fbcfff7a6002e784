"""What a reader makes of a file, whatever its format: games, their deals, and what it could not read."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mjstats.base.errors import quote
from mjstats.logs import events as ev
from mjstats.logs.deal_array import HAND_SIZE, MOST_EVENTS
from mjstats.logs.events import Unreadable
from mjstats.rules.constants import MOST_COUNTERS, MOST_INDICATORS
from mjstats.tiles.faces import KINDS, RED_FIVES

MOST_FAULTS = 10_000
MOST_POINTS = 10**8
HIDDEN_TILES = "the log hides tiles. One player's view is read only in mjai, and with whole hands hidden"
CUT_OFF = "the log stops before the end of the deal; the file may be cut off"


@dataclass(slots=True)
class LoggedDeal:
    """A deal as the file has it. Lists by player are in the order of positions, and tiles are faces."""

    number: int  # within its file, from 1
    prevailing: int
    dealer: int
    honba: int
    sticks: int
    scores: list[int] | None  # None: the rules' start score
    hands: list[list[int]]
    indicators: list[int]
    ura_indicators: list[int] = field(default_factory=list)
    events: list[int] = field(default_factory=list)
    recorded: list[int] | None = None  # the sum of the file's payments, which leave out riichi sticks paid
    has_dora: bool = True
    # Needed only where hands are hidden
    wins: dict[int, list[int]] = field(default_factory=dict)  # the payments of each win, by its winner
    ready: list[bool] | None = None  # at an exhausted wall

    def __post_init__(self) -> None:
        if len(self.hands) == 4 and not self.hands[3]:
            del self.hands[3]
        players = len(self.hands)
        if players not in (3, 4) or any(len(hand) != HAND_SIZE for hand in self.hands):
            sizes = quote([len(hand) for hand in self.hands])
            raise Unreadable(f"a deal starts with 3 or 4 hands of 13 tiles, but these have {sizes}")
        checked_number(self.prevailing, "the round's wind", 3)
        self.dealer = checked_number(self.dealer, "the dealer", players - 1)
        self.honba = checked_number(self.honba, "honba", MOST_COUNTERS)
        self.sticks = checked_number(self.sticks, "the number of sticks", MOST_COUNTERS)
        if self.scores is not None:
            self.scores = self.by_player(self.scores)

    def by_player(self, points: Any) -> list[int]:
        """Scores or payments, checked, and without the empty fourth place of a three-player game."""
        players = len(self.hands)
        if not isinstance(points, list) or not players <= len(points) <= 4:
            raise Unreadable(f"{quote(points)} is not a score for each of {players} players")
        return [checked_number(amount, "a score", MOST_POINTS, -MOST_POINTS) for amount in points[:players]]

    def record(self, changes: Any) -> None:
        """Add one of the file's payments."""
        changes = self.by_player(changes)
        self.recorded = [a + b for a, b in zip(self.recorded or [0] * 4, changes, strict=False)]

    def check_lengths(self) -> None:
        if len(self.events) > MOST_EVENTS:
            raise Unreadable(f"no deal has more than {MOST_EVENTS:,} events")
        if (
            not self.has_dora <= len(self.indicators) <= MOST_INDICATORS
            or len(self.ura_indicators) > MOST_INDICATORS
        ):
            raise Unreadable(f"a deal has 1 to {MOST_INDICATORS} dora indicators, and as many ura indicators")

    def actors(self, sort: int) -> list[int]:
        """The position of the player in each event of this sort."""
        return [e >> ev.ACTOR_SHIFT & ev.POSITION_MASK for e in self.events if e & ev.SORT_MASK == sort]


class Fault(NamedTuple):
    """Why a deal, or the rest of a file, can't be used. Deals and events count from 1."""

    deal: int | None
    event: int | None
    reason: str
    passed_over: bool = False  # nothing is broken: it is no log, or a game that we don't play


def located(file: str, fault: Fault) -> str:
    """A fault as a sentence that begins with its place."""
    places = [f"{name} {number}" for name, number in (("deal", fault.deal), ("event", fault.event)) if number]
    reason = fault.reason if fault.reason.endswith((".", "?")) else fault.reason + "."
    return f"{', '.join([file, *places])}: {reason}"


class PassedOver(Unreadable):
    """A file that only lies among the logs. It is listed and warned of, but is no error."""


@dataclass(slots=True)
class StatedRules:
    """What a file says of a game's rules. The rest is as in the preset."""

    options: dict[str, Any] = field(default_factory=dict)
    patterns: dict[str, int] = field(default_factory=dict)
    unplayed: list[str] = field(default_factory=list)  # rules that change the payments and have no option
    toml: str | None = None  # a whole rule file, in place of all the above
    preset: str | None = None  # of a game that is not riichi


@dataclass(slots=True)
class Game:
    names: list[str] = field(default_factory=list)
    rules: StatedRules = field(default_factory=StatedRules)
    deals: Any = field(default_factory=list)  # a list of `LoggedDeal`s, or `PackedDeals`
    faults: list[Fault] = field(default_factory=list)
    finished: bool = False  # the file says that the game ended


def check_fault_count(game: Game) -> None:
    """Give up on a file that is little but faults, before their list fills the memory."""
    if len(game.faults) > MOST_FAULTS:
        raise Unreadable(f"reading stopped after {MOST_FAULTS:,} faults. The first: {game.faults[0].reason}")


def checked_number(value: Any, name: str, most: int, least: int = 0) -> int:
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise Unreadable(f"{name} must be a whole number from {least:,} to {most:,}, not {quote(value)}")
    return value


def without_chips(amounts: Any) -> Any:
    """In a game for chips, Tenhou writes the four players' chips after their points."""
    return amounts[:4] if isinstance(amounts, list) and len(amounts) == 8 else amounts


def faces_by_name(names: Iterable[str]) -> dict[str, int]:
    """From a format's name for each face, in order. Logs have no flowers and no jokers."""
    return {name: face for face, name in enumerate(names) if face < KINDS or face in RED_FIVES}


def faces_of(tiles: Any, faces: dict[Any, int], spelling: str) -> list[int]:
    """Look up a list of tiles. `spelling` tells the user how the format writes them."""
    if not isinstance(tiles, list):
        raise Unreadable(f"{quote(tiles)} is not a list of tiles")
    try:
        return list(map(faces.__getitem__, tiles))
    except (KeyError, TypeError):
        unknown = next(tile for tile in tiles if isinstance(tile, list | dict) or tile not in faces)
    if unknown == "?":
        raise Unreadable(HIDDEN_TILES)
    raise Unreadable(f"unknown tile {quote(unknown)}; {spelling}")


def names_of(names: Any) -> list[str]:
    """Players' names as text that can be printed and saved, in one spelling."""
    if not isinstance(names, list):
        return []
    texts = (("" if name is None else str(name)).encode(errors="replace").decode() for name in names[:4])
    return [unicodedata.normalize("NFC", text).strip() for text in texts]
