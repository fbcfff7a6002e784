"""Tenhou's own format (`.mjlog`): one game, a tag for each event. Tiles are numbered 0-135."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, XMLPullParser, fromstring

import numpy as np

from mjstats.base.errors import quote
from mjstats.base.files import MEGABYTE
from mjstats.base.native import Array
from mjstats.logs import events as ev
from mjstats.logs.deal_array import EVENT, LOGGED_DEAL
from mjstats.logs.events import Unreadable, event, set_event
from mjstats.logs.game import (
    CUT_OFF,
    Fault,
    Game,
    LoggedDeal,
    checked_number,
    faces_of,
    names_of,
    without_chips,
)
from mjstats.logs.packed_deals import PackedDeals
from mjstats.logs.tenhou_rules import NO_RED_FIVES, TWO_ROUNDS, lobby_rules
from mjstats.logs.xml_scan import ENDINGS, LAST_MELD_CODE, MOVES, TAGS_NEAR_THE_END, TILES, scan_deals
from mjstats.logs.xml_tags import TEXT_END, UNUSUAL
from mjstats.tiles.faces import FIRST_RED_FIVE, NORTH

USUAL_GAME = TWO_ROUNDS
LARGEST_GAME = 5 * MEGABYTE
RED_FIVES = (16, 52, 88)
SPELLING = "tiles are numbered 0 to 135"
ROOT_START, ROOT_END = "<mjloggm", "</mjloggm>"
SHORTEST_DEAL, SHORTEST_TAG = 128, len("<T0/>")
"""In characters. They say how much room the deals of a text can need."""


def read_tenhou_xml(text: str) -> Iterator[Game]:
    if len(text) > LARGEST_GAME:
        raise Unreadable(f"the XML is larger than the limit of {LARGEST_GAME // MEGABYTE} MB for one game")
    if "<!ENTITY" in text:
        raise Unreadable("the XML declares entities, which no Tenhou log does; they are not expanded")
    yield scanned_game(text.lstrip()) or parsed_game(text.lstrip())


def scanned_game(text: str) -> Game | None:
    """The game, if it has no fault and is written as Tenhou writes it. Only the header is parsed as XML."""
    start = text.find("<INIT")
    if start < 0 or not text.startswith(ROOT_START) or not text.endswith(ROOT_END):
        return None
    try:
        header = fromstring(text[:start] + ROOT_END)
        body = text[start : -len(ROOT_END)].encode("ascii") + bytes(TEXT_END)
    except (ParseError, ValueError):
        return None
    if header.tag != ROOT_START[1:]:  # it has a namespace
        return None
    game, red_fives = _read_header(list(header))
    deals = np.empty(len(body) // SHORTEST_DEAL + 1, LOGGED_DEAL)
    events = np.empty(len(body) // SHORTEST_TAG + 1, EVENT)
    count, written, game.finished = scan_deals(
        np.frombuffer(body, np.uint8), _faces(red_fives), deals, events
    )
    if count == UNUSUAL:
        return None
    game.deals = PackedDeals(deals[:count].tobytes(), events[:written].tobytes())
    return game


def parsed_game(text: str) -> Game:
    """The game in any XML, with a fault for each deal that can't be read."""
    tags, damage = _parse(text)
    names = [tag.tag for tag in tags]
    starts = [place for place, name in enumerate(names) if name == "INIT"]
    game, red_fives = _read_header(tags[: starts[0]] if starts else tags)
    reader = _DealReader(red_fives)
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(tags)], strict=False), 1):
        if damage and end == len(tags) and "owari" not in tags[-1].attrib:
            game.faults.append(Fault(number, end - start, damage))
            break
        try:
            game.deals.append(reader.read(number, tags[start], tags[start + 1 : end]))
        except Unreadable as problem:
            game.faults.append(Fault(number, reader.place, str(problem)))
    else:
        if damage:
            game.faults.append(Fault(len(starts) + 1, None, damage))
    game.finished = any("owari" in tag.attrib for tag in tags[-TAGS_NEAR_THE_END:])
    return game


def _parse(text: str) -> tuple[list[Element], str]:
    """The tags up to the first damage, and what the damage is."""
    try:
        return list(fromstring(text)), ""
    except (ParseError, ValueError) as problem:
        damage = f"the XML is cut off or damaged ({problem})"
    parser: Any = XMLPullParser(["start"])
    tags = []
    with suppress(ParseError, ValueError):
        parser.feed(text)
        for _, tag in parser.read_events():
            tags.append(tag)
    return tags[1:], damage


def _read_header(tags: list[Element]) -> tuple[Game, bool]:
    lobby = next((tag for tag in tags if tag.tag == "GO"), Element("GO", type=str(USUAL_GAME)))
    game_type = _number(lobby, "type")
    players = next((tag.attrib for tag in tags if tag.tag == "UN"), {})
    names = [_name(players.get(f"n{position}", "")) for position in ev.POSITIONS]
    return Game(names, _lobby_rules(game_type, lobby.get("csrule"))), not game_type & NO_RED_FIVES


_lobby_rules = lru_cache(maxsize=256)(lobby_rules)


@lru_cache(maxsize=4096)
def _name(quoted: str) -> str:
    """The same players come back in game after game."""
    return names_of([unquote(quoted)])[0]


@cache
def _faces(red_fives: bool) -> Array:
    """The face of each tile number."""
    faces = np.arange(TILES) // 4
    if red_fives:
        faces[list(RED_FIVES)] = FIRST_RED_FIVE + np.arange(len(RED_FIVES))
    return faces


@cache
def _spellings(red_fives: bool) -> tuple[list[int], dict[str, int], dict[str, int]]:
    """The face of each tile number, the same by its digits, and the event of each draw and discard tag."""
    faces = _faces(red_fives).tolist()
    by_digits = {str(number): face for number, face in enumerate(faces)}
    plain = {
        f"{letter}{number}": move | face << ev.TILE_SHIFT | number % 4 << ev.COPY_SHIFT
        for letter, move in MOVES.items()
        for number, face in enumerate(faces)
    }
    return faces, by_digits, plain


class _DealReader:
    def __init__(self, red_fives: bool) -> None:
        self.faces, self.by_digits, self.plain = _spellings(red_fives)
        self.place: int | None = None

    def read(self, number: int, start: Element, tags: list[Element]) -> LoggedDeal:
        self.place = None
        self.deal = deal = self._start(number, start)
        plain = self.plain.get
        deal.events = [plain(tag.tag) or self._other(tag, place) for place, tag in enumerate(tags, 1)]
        self.place = len(tags) + 1
        if deal.recorded is None:
            raise Unreadable(CUT_OFF)
        deal.check_lengths()
        return deal

    def _start(self, number: int, tag: Element) -> LoggedDeal:
        round_number, honba, sticks, _, _, indicator = _numbers(tag, "seed", 6)[:6]
        scores = [100 * score for score in _numbers(tag, "ten", 3)]
        hands = [self._tiles(tag, f"hai{position}") for position in ev.POSITIONS]
        indicators = faces_of([str(indicator)], self.by_digits, SPELLING)
        return LoggedDeal(
            number, round_number // 4 % 4, _number(tag, "oya"), honba, sticks, scores, hands, indicators
        )

    def _other(self, tag: Element, place: int) -> int:
        self.place = place
        match tag.tag:
            case "N":
                return self._meld(
                    _position(tag, "who"), checked_number(_number(tag, "m"), "a meld's code", LAST_MELD_CODE)
                )
            case "REACH" if _number(tag, "step") == 1:
                return event(ev.DECLARE_RIICHI, _position(tag, "who"))
            case "REACH":
                return event(ev.PAY_STICK, _position(tag, "who"))
            case "DORA":
                self.deal.indicators += self._tiles(tag, "hai")
            case "AGARI":
                self._record(tag)
                self.deal.ura_indicators = self._tiles(tag, "doraHaiUra") or self.deal.ura_indicators
                tile = [*self._tiles(tag, "machi"), ev.NO_TILE][0]
                return event(ev.DECLARE_WIN, _position(tag, "who"), tile, _position(tag, "fromWho"))
            case "RYUUKYOKU":
                if tag.get("type") not in ENDINGS:
                    raise Unreadable(f"unknown kind of draw {quote(tag.get('type'))}")
                self._record(tag)
                return event(ev.END_IN_DRAW, tile=ENDINGS[tag.get("type")])
            case "BYE" | "UN" | "CHAT":
                pass
            case name if name[0] in "TUVWDEFG" and name[1:].isdigit():
                raise Unreadable(f"unknown tile in the tag {quote(name)}; {SPELLING}")
            case name if len(name) == 1:
                raise Unreadable(f"the tag {name} hides its tile; use the log of the whole table")
            case name:
                raise Unreadable(f"unknown tag {quote(name)}")
        return ev.NO_MOVE

    def _record(self, tag: Element) -> None:
        """`sc` has each player's score and its change in hundreds, and then the same for any chips."""
        changes = _numbers(tag, "sc", 6)[1::2]
        self.deal.record([100 * change for change in without_chips(changes)])

    def _tiles(self, tag: Element, name: str) -> list[int]:
        text = tag.get(name)
        return faces_of(text.replace(" ", "").split(","), self.by_digits, SPELLING) if text else []

    def _meld(self, actor: int, code: int) -> int:
        sort, numbers, taken = _meld_tiles(code)
        if max(numbers) >= len(self.faces) or (sort == ev.SET_NORTH_ASIDE and numbers[0] // 4 != NORTH):
            raise Unreadable(f"{code} is not the code of a meld")
        faces = [self.faces[number] for number in numbers]
        if sort == ev.SET_NORTH_ASIDE:
            return event(sort, actor, NORTH)
        return set_event(sort, actor, faces.pop(taken), (actor + code) % 4, faces)


def _meld_tiles(code: int) -> tuple[int, list[int], int]:
    """A meld's sort, its tile numbers, and which of them was claimed or added."""
    if code & 4:
        run, taken = divmod(code >> 10, 3)
        low = run // 7 * 9 + run % 7
        return ev.CHOW, [4 * (low + step) + (code >> 3 + 2 * step & 3) for step in range(3)], taken
    if code & 24:
        kind, taken = divmod(code >> 9, 3)
        fourth = code >> 5 & 3
        if code & 8:
            return ev.PUNG, [4 * kind + copy for copy in range(4) if copy != fourth], taken
        return ev.ADDED_KONG, [4 * kind + copy for copy in range(4)], fourth
    kind, taken = divmod(code >> 8, 4)
    sort = ev.SET_NORTH_ASIDE if code & 32 else ev.OPEN_KONG if code & 3 else ev.CLOSED_KONG
    return sort, [4 * kind + copy for copy in range(4)], taken


def _numbers(tag: Element, name: str, least: int) -> list[int]:
    with suppress(ValueError):
        numbers = list(map(int, tag.get(name, "").split(",")))
        if len(numbers) >= least:
            return numbers
    wanted = "a number" if least == 1 else f"{least} numbers or more"
    raise Unreadable(f"{tag.tag} needs {wanted} in {name}, not {quote(tag.get(name, ''))}")


def _number(tag: Element, name: str) -> int:
    return _numbers(tag, name, 1)[0]


def _position(tag: Element, name: str) -> int:
    return checked_number(_number(tag, name), name, 3)
