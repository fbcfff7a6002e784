"""A hand with what its player knows of the table, checked and in the form that kernels take."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from mjstats.base.errors import HandError, MahjongError, RulesError, quote, suggest, whole_number
from mjstats.rules.checks import true_or_false
from mjstats.rules.constants import MOST_COUNTERS, MOST_INDICATORS
from mjstats.rules.loading import PRESETS, load_rules
from mjstats.rules.notes import Values, as_values
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.record import STANDARD, USUAL_SHAPES
from mjstats.tiles.faces import (
    ALL_KINDS,
    BONUS_TILES,
    CONCEALED_KONG,
    COPIES,
    EVERY_KIND,
    FACE_NAMES,
    FIRST_RED_FIVE,
    KIND_OF_FACE,
    KINDS,
    NORTH,
    RED_FIVES,
    SEAT_NAMES,
    SUITS,
)
from mjstats.tiles.hand import Hand, HandLike, as_hand, hand_under, read_tiles

COPIES_WITHOUT_RULES = tuple(COPIES if kind < KINDS else BONUS_TILES >> kind & 1 for kind in range(ALL_KINDS))
KEYS_WITHOUT_RULES = frozenset({"prevailing", "dora_indicators", "nuki"})
NO_PLAYING_TILES = frozenset(face for face, kind in enumerate(KIND_OF_FACE) if kind >= KINDS)
WIND_BY_NAME = {
    name: wind
    for wind, names in enumerate(("E EAST 1Z 東 东", "S SOUTH 2Z 南", "W WEST 3Z 西", "N NORTH 4Z 北"))
    for name in names.split()
}


class Situation(TypedDict, total=False):
    """What a player knows of the table. `visible` is all seen but the hand, its pile and the indicators."""

    seat: str
    prevailing: str
    discarded: str
    visible: str
    dora_indicators: str
    riichi: bool
    honba: int
    sticks: int
    nuki: int
    streak: int
    retired: str


SITUATION_KEYS = tuple(Situation.__annotations__)


@dataclass(slots=True, eq=False)
class SituatedHand:
    """A checked hand and situation. Arrays are by kind; lists of tiles are faces in written order."""

    hand: Hand
    rules: Rules | None
    counts: NDArray[np.int8]  # 34, concealed
    copies: NDArray[np.int8]  # 34, in the set less the hand's own declared sets
    left: NDArray[np.int8]  # 34, not seen anywhere
    all_left: NDArray[np.int8]  # the same for all kinds, with bonus tiles and jokers
    size: int  # concealed, and three for each declared set; under American rules, every tile
    sets: int  # still to be made from the concealed tiles
    must_discard: bool
    shapes: int  # the bits of `record.py`
    in_play: int  # the set of kinds with a copy
    seat: int = 1
    prevailing: int = 0
    discarded: tuple[int, ...] = ()
    visible: tuple[int, ...] = ()
    indicators: tuple[int, ...] = ()
    riichi: bool = False
    honba: int = 0
    sticks: int = 0
    nuki: int = 0
    streak: int = 0
    retired: int = 0  # the set of seats that have won and left the deal
    notes: Values = ()  # the style's `hand_notes`
    reds_seen: tuple[int, ...] = ()  # the faces of the red fives in the hand and among the tiles seen

    @property
    def uses_card(self) -> bool:
        """Whether the hand aims at the lines of a card, not at sets and a pair."""
        return self.rules is not None and self.rules.uses_card

    @property
    def wind(self) -> int:
        """The seat's own wind: the seat itself, unless the dealer need not be East."""
        return self.rules.wind_of(self.seat, self.notes) if self.rules and self.notes else self.seat

    @property
    def left_player(self) -> int:
        """The seat before this one, of those that are still in the deal."""
        assert self.rules is not None
        return seat_before(self.seat, self.retired, self.rules)

    @property
    def reds_left(self) -> tuple[int, ...]:
        """By suit, how many of the fives left are red."""
        in_set = enumerate(self.rules.red_five_counts if self.rules else (0,) * SUITS, FIRST_RED_FIVE)
        return tuple(
            min(n - self.reds_seen.count(red), self.all_left.data[KIND_OF_FACE[red]]) for red, n in in_set
        )

    @property
    def whole(self) -> bool:
        """Whether every set is written out. A shorter hand has called sets that we don't know."""
        return self.size >= (self.rules.hand_size if self.rules else Rules.hand_size)

    def require_whole(self, what: str) -> None:
        """Refuse a shorter hand, for `what` ("its score", "its routes") depends on every set."""
        if not self.whole:
            size = self.rules.hand_size if self.rules else Rules.hand_size
            raise HandError(
                f"{self.hand} has {self.size} tiles, but {what} can't be known without all {size} or "
                f"{size + 1}. Write the declared sets too, as in [123m] or [555p]."
            )

    def see(self, faces: Sequence[int], where: str) -> None:
        """Take tiles out of those left, or refuse them if the set has too few. `where` names them."""
        if self.rules:
            self.rules.check_faces(faces, where)
        left = self.all_left.data
        for face in faces:
            kind = KIND_OF_FACE[face]
            if not left[kind]:
                copies = (self.rules.copies if self.rules else COPIES_WITHOUT_RULES)[kind]
                raise HandError(
                    f"{where} has one {FACE_NAMES[kind]} too many: the set has {copies}, all already "
                    f"in {self.hand} or among the tiles seen. Give each tile once."
                )
            left[kind] -= 1
            if face != kind:
                self._see_red(face, where)

    def _see_red(self, face: int, where: str) -> None:
        self.reds_seen += (face,)
        if self.rules and self.reds_seen.count(face) > self.rules.face_limits[face]:
            raise HandError(f"{where} has {FACE_NAMES[face]}, but the set has no other red five left.")


class SeatView:
    """What `mj.Position` is to the calls about one hand: a hand, its rules and its situation in one."""

    rules: Rules

    def situated(self) -> SituatedHand:
        raise NotImplementedError


def refuse_beside_position(view: SeatView, rules: RulesLike | None, keywords: Iterable[str]) -> None:
    """A position has its own rules and situation, so others would be ignored."""
    if rules is not None and load_rules(rules) != view.rules:
        raise RulesError(f"This position has its own rules, {view.rules!r}. Leave rules out.")
    for key in keywords:
        raise MahjongError(f"A position has its own situation, so {key} can't be given beside it.")


def situate(
    hand: HandLike | SeatView,
    rules: RulesLike | None,
    situation: Mapping[str, Any],
    keywords: Sequence[str] = SITUATION_KEYS,
) -> SituatedHand:
    """Check a hand, its rules and its situation. An unknown key's error suggests one of `keywords`."""
    if isinstance(hand, SeatView):
        refuse_beside_position(hand, rules, situation)
        return hand.situated()
    loaded = None if rules is None else load_rules(rules)
    situated = _hand_alone(as_hand(hand) if loaded is None else hand_under(hand, loaded), loaded)
    for key, value in situation.items():
        if key not in SITUATION_KEYS:
            if _read_note(situated, key, value):
                continue
            raise unknown_keyword(key, keywords, loaded)
        if _read_keyword(situated, key, value):
            require_meaning(key, value, loaded)
    if situated.retired >> situated.seat & 1:
        raise MahjongError(f"retired has {SEAT_NAMES[situated.seat]}, this hand's own seat. Give seat= too.")
    return situated


def unknown_keyword(key: str, keywords: Iterable[str], rules: Rules | None = None) -> MahjongError:
    """The error for a key that is none of a call's `keywords`. It may be an option of the rules."""
    hint = suggest(key, keywords)
    if rules and key in rules.option_checks():
        hint = f"It is a house rule: give rules=mj.load_rules({rules.preset!r}, {key}=...)."
    return MahjongError(f"There is no keyword {quote(key)}. {hint}")


def seat_before(seat: int, retired: int, rules: Rules) -> int:
    """The nearest seat to the left that has not retired."""
    seat = (seat - 1) % rules.players
    return seat_before(seat, retired, rules) if retired >> seat & 1 else seat


def read_retired(value: Any, rules: Rules | None) -> int:
    """The set of seats in a text such as `SN`, or in a list. Two must be left to play on."""
    if not isinstance(value, Iterable) and not is_missing(value):
        raise MahjongError(f"retired names the seats that have won, as in 'SN', not {quote(value)}.")
    is_one = isinstance(value, str) and value.strip().upper() in WIND_BY_NAME
    names = () if is_missing(value) else [value] if is_one else value
    retired = sum({1 << read_seat("A seat in retired", name, rules) for name in names})
    if rules and "retired" in rules.situation_keys and retired.bit_count() > rules.players - 2:
        raise MahjongError(f"retired is {quote(value)}, but the deal is over once one player is left.")
    return retired


def seats_text(seats: int) -> str:
    """A set of seats, as `read_retired` reads it."""
    return "".join(name for seat, name in enumerate(SEAT_NAMES) if seats >> seat & 1)


def write_situation(rules: Rules, seat: str, discarded: str, visible: str, **by_style: Any) -> dict[str, Any]:
    """The keywords that `situate` takes, without those that mean nothing under these rules."""
    always = {"seat": seat, "discarded": discarded, "visible": visible}
    return always | {key: value for key, value in by_style.items() if key in rules.situation_keys}


def _hand_alone(hand: Hand, rules: Rules | None) -> SituatedHand:
    copies = bytearray(rules.copies if rules else COPIES_WITHOUT_RULES)
    faces = hand.faces + hand.flower_faces
    counts, left = bytearray(len(copies)), copies[:]
    for face in faces:
        kind = KIND_OF_FACE[face]
        counts[kind] += 1
        left[kind] -= 1
    for meld in hand.melds:
        faces += meld.faces
        for face in meld.faces:
            copies[KIND_OF_FACE[face]] -= 1
            left[KIND_OF_FACE[face]] -= 1
    size = len(faces) if rules and rules.uses_card else hand.size
    if rules:
        shapes, in_play = rules.shapes_and_kinds
    else:
        shapes, in_play = USUAL_SHAPES if size <= Rules.hand_size + 1 else STANDARD, EVERY_KIND
    all_left = np.frombuffer(left, np.int8)
    situated = SituatedHand(
        hand=hand,
        rules=rules,
        counts=np.frombuffer(counts, np.int8, KINDS),
        copies=np.frombuffer(copies, np.int8, KINDS),
        left=all_left[:KINDS],
        all_left=all_left,
        size=size,
        sets=len(hand.faces) // 3,
        must_discard=size % 3 == 2,
        shapes=shapes,
        in_play=in_play,
    )
    if "0" in hand.text:
        situated.reds_seen = tuple(face for face in faces if face in RED_FIVES)
    return situated


def _read_note(situated: SituatedHand, key: str, value: Any) -> bool:
    """Put one of the style's own keywords into the situated hand. False if it has no such keyword."""
    if situated.rules is None:
        return False
    notes, declared = situated.rules.hand_notes, [meld.lowest_kind for meld in situated.hand.melds]
    values = list(situated.notes or [0] * len(notes))
    for place, note in enumerate(notes):
        if note.name == key:
            values[place] = 0 if is_missing(value) else note.read(value)
            situated.notes = as_values(values)
            situated.rules.check_notes(situated.notes, declared, situated.hand.text)
            return True
    return False


def is_missing(value: object) -> bool:
    """Whether a keyword is absent, also in the ways that a table's empty cell can be."""
    return value is None or str(value) in ("", "nan", "<NA>")


def _read_keyword(situated: SituatedHand, key: str, value: Any) -> bool:
    """Put one keyword into the situated hand. True if it says something that only some rules have."""
    rules = situated.rules
    if key == "seat":
        situated.seat = read_seat(key, value, rules)
        return False
    if key == "prevailing":
        situated.prevailing = _read_prevailing(value, rules)
        return situated.prevailing != 0
    if key in ("discarded", "visible"):
        setattr(situated, key, read_seen(situated, key, value))
        return False
    if key == "dora_indicators":
        situated.indicators = read_indicators(situated, key, value)
        return bool(situated.indicators)
    if key == "retired":
        situated.retired = read_retired(value, rules)
        return situated.retired != 0
    if key == "riichi":
        situated.riichi = true_or_false(key, value, MahjongError)
        if situated.riichi:
            require_meaning(key, value, rules)
            require_closed(situated, key)
        return False
    most = COPIES if key == "nuki" else MOST_COUNTERS
    count = value if type(value) is int and 0 <= value <= most else whole_number(key, value, 0, most)
    setattr(situated, key, count)
    if key == "nuki" and count:
        if rules and "nuki" in rules.situation_keys and not rules.record["nuki"]:
            presets = " and ".join(repr(name) for name in PRESETS if load_rules(name).record["nuki"])
            raise RulesError(f"nuki counts the Norths set aside, which only {presets} does.")
        situated.see([NORTH] * count, key)
    return count > 0


def require_meaning(key: str, value: object, rules: Rules | None) -> None:
    """Refuse a keyword, set to other than its default, that these rules don't have."""
    if rules is None and key not in KEYS_WITHOUT_RULES:
        example = next(name for name in PRESETS if key in load_rules(name).situation_keys)
        raise RulesError(f"{key}={quote(value)} means nothing without rules. Give rules={example!r}.")
    if rules and key not in rules.situation_keys:
        raise RulesError(f"{key}={quote(value)} means nothing under {rules.preset} rules. Leave it out.")


def require_closed(situated: SituatedHand, key: str) -> None:
    """Refuse a hand with a claimed set, unless it may declare all the same."""
    hand, rules = situated.hand, situated.rules
    for meld in () if key == "riichi" and rules and rules.declares_open_hands else hand.melds:
        if meld.sort != CONCEALED_KONG:
            raise HandError(f"{key} needs a closed hand, but {hand} has claimed {meld}.")


def read_seat(key: str, value: object, rules: Rules | None) -> int:
    """A seat at this table, from its wind's name."""
    seat = _read_wind(key, value)
    if rules and seat >= rules.players:
        seats = ", ".join(SEAT_NAMES[: rules.players])
        raise RulesError(f"{key} can't be {quote(value)}: the seats under {rules.preset} rules are {seats}.")
    return seat


def _read_prevailing(value: object, rules: Rules | None) -> int:
    wind = _read_wind("prevailing", value)
    if rules and rules.has_last_round and wind >= max(rules.rounds, rules.players):
        raise RulesError(
            f"prevailing can't be {quote(value)}: a {rules.preset} match ends before that round."
        )
    return wind


def _read_wind(key: str, value: object) -> int:
    if type(value) is str and value in WIND_BY_NAME:
        return WIND_BY_NAME[value]
    wind = WIND_BY_NAME.get(value.strip().upper()) if isinstance(value, str) else None
    if wind is None:
        raise MahjongError(f"{key} must be 'E', 'S', 'W' or 'N', not {quote(value)}.")
    return wind


def read_seen(situated: SituatedHand, key: str, tiles: Any) -> tuple[int, ...]:
    """The faces of a keyword that names tiles, which are then no longer left."""
    if tiles is None or (isinstance(tiles, str) and not tiles):
        return ()
    try:
        faces = read_tiles(tiles, for_card=situated.uses_card)
    except HandError as error:
        raise HandError(f"In {key}: {error}") from None
    situated.see(faces, key)
    return tuple(faces)


def read_indicators(situated: SituatedHand, key: str, tiles: Any) -> tuple[int, ...]:
    """As `read_seen`, for dora or ura indicators."""
    faces = read_seen(situated, key, tiles)
    if len(faces) > MOST_INDICATORS:
        raise HandError(f"{key} has {len(faces)} tiles, but at most {MOST_INDICATORS} are ever turned.")
    if (
        len(faces) > 1
        and situated.rules
        and situated.rules.has_dora
        and not situated.rules.record["kong_dora"]
    ):
        raise HandError(f"{key} has {len(faces)} tiles, but with kong_dora=False only one is ever turned.")
    if not NO_PLAYING_TILES.isdisjoint(faces):
        raise HandError(f"{key} has a flower, which points at no tile.")
    return faces
