"""The mjai format of mahjong programs: a JSON object for each event, usually one a line."""

import re
from collections.abc import Iterator
from typing import Any

from mjstats.base.errors import quote, suggest
from mjstats.logs import events as ev
from mjstats.logs.deal_array import HAND_SIZE
from mjstats.logs.events import Unreadable, event, set_event
from mjstats.logs.game import (
    CUT_OFF,
    HIDDEN_TILES,
    Fault,
    Game,
    LoggedDeal,
    StatedRules,
    check_fault_count,
    checked_number,
    faces_by_name,
    faces_of,
    names_of,
)
from mjstats.logs.json_values import Damage, blocks_of_lines, json_values, parse_line
from mjstats.results.mjai import EAST_ONLY
from mjstats.table import history
from mjstats.table.hidden import PLACEHOLDER
from mjstats.tiles.faces import MJAI_NAMES, NORTH, SEAT_NAMES

FACES = faces_by_name(MJAI_NAMES)
UNSEEN = "?"
HIDDEN_HAND = [UNSEEN] * HAND_SIZE
HIDDEN_DRAWS = {event(ev.DRAW, position, PLACEHOLDER): position for position in ev.POSITIONS}
SPELLING = "tiles are 1m-9m, 1p-9p, 1s-9s, E S W N P F C and the red fives 5mr 5pr 5sr"
ONE_A_LINE = re.compile(r'\s*\{\s*"[^\n]*\}[ \t\r]*\n')
TWO_IN_A_LINE = re.compile(r'\}[\s,]*\{\s*"')
LONGEST_REMEMBERED, MOST_REMEMBERED = 120, 50_000

CLAIMS = {"chi": ev.CHOW, "pon": ev.PUNG, "daiminkan": ev.OPEN_KONG}
MOVES = (*CLAIMS, "tsumo", "dahai", "reach", "kakan", "ankan", "kita", "nukidora")
OTHER_EVENTS = (
    "start_game",
    "start_kyoku",
    "reach_accepted",
    "dora",
    "hora",
    "ryukyoku",
    "end_kyoku",
    "end_game",
)
HANDSHAKES = ("none", "hello", "join")
ENDINGS = {
    name: ending
    for ending, names in {
        history.WALL_EMPTY: ("fanpai", "exhaustive_draw", "nagashimangan"),
        history.NINE_KINDS: ("kyushukyuhai", "kyushu_kyuhai"),
        history.THREE_WINNERS: ("sanchaho",),
        history.FOUR_WINDS: ("sufonrenta", "sufuurenta"),
        history.FOUR_RIICHI: ("suchareach", "suucha_riichi"),
        history.FOUR_KONGS: ("sukaikan", "suukansansen"),
    }.items()
    for name in names
}

_known_lines: dict[str, int] = {}
"""The event of each line that is a move. A few thousand lines make up nearly all of any log."""


def read_mjai(text: str) -> Iterator[Game]:
    reader = MessageReader()
    first_line = ONE_A_LINE.match(text)
    if first_line and not TWO_IN_A_LINE.search(first_line[0][:LONGEST_REMEMBERED]):
        for lines in blocks_of_lines(text):
            yield from _read_lines(reader, lines)
    else:
        for message in json_values(text):
            reader.take(message)
            yield from reader.pop_games()
    if reader.deal:
        reader.fail(CUT_OFF)
    yield reader.game


def _read_lines(reader: "MessageReader", lines: list[str]) -> Iterator[Game]:
    """Each run of known lines goes into its deal at once."""
    moves, place = [*map(_known_lines.get, lines), None], 0
    while True:
        if reader.deal:
            unknown = moves.index(None, place)
            reader.deal.events += moves[place:unknown]  # type: ignore[arg-type]
            place = unknown
        if place == len(lines):
            return
        line, place = lines[place], place + 1
        if reader.deal and (move := _known_lines.get(line)):  # it has become known within these lines
            reader.deal.events.append(move)
        elif line.strip():
            move = reader.take(parse_line(line))
            if move and len(line) <= LONGEST_REMEMBERED and len(_known_lines) < MOST_REMEMBERED:
                _known_lines[line] = move
            if reader.games or reader.game.faults:
                yield from reader.pop_games()


class MessageReader:
    """Takes a file's messages in order. After a fault it passes over the rest of that deal."""

    def __init__(self) -> None:
        self.game = Game()
        self.games: list[Game] = []
        self.deal: LoggedDeal | None = None
        self.number = 0
        self.skipping = False
        self.unopened = False  # the fault lay before a deal had begun, so that deal is not yet counted
        self.scores: list[int] | None = None
        self.ended = False
        self.players: int | None = None  # as of the game's first deal

    def pop_games(self) -> list[Game]:
        check_fault_count(self.game)
        games, self.games = self.games, []
        return games

    def fail(self, reason: str) -> None:
        if not self.skipping:
            self.unopened = self.deal is None
            place = len(self.deal.events) + 1 if self.deal else None
            self.game.faults.append(Fault(self.number + self.unopened, place, reason))
        self.deal, self.skipping = None, True

    def take(self, message: Any) -> int | None:
        """Read one message. If it is a move, which means the same in any deal, give its event."""
        try:
            if not isinstance(message, dict):
                damaged = isinstance(message, Damage)
                raise Unreadable(message.reason if damaged else f"{quote(message)} is not an event")
            kind = message["type"]
            if kind in ("start_game", "start_kyoku", "end_kyoku", "end_game"):
                self._pass_boundary(kind, message)
            elif kind in HANDSHAKES:
                pass
            elif kind not in MOVES and kind not in OTHER_EVENTS:
                raise Unreadable(f"unknown event {quote(kind)}. {suggest(kind, MOVES + OTHER_EVENTS)}")
            elif self.deal is None:
                raise Unreadable(f"the event {kind!r} comes before its deal's 'start_kyoku'")
            elif kind in MOVES:
                self.deal.events.append(move := _read_move(kind, message))
                return move
            else:
                self.deal.events.append(self._read_outcome(self.deal, kind, message))
        except KeyError as missing:
            self.fail(f"the event lacks {missing}: {quote(message)}")
        except Unreadable as problem:
            self.fail(str(problem))
        return None

    def _pass_boundary(self, kind: str, message: dict[str, Any]) -> None:
        self._close_deal()
        self.number += self.unopened and kind == "end_kyoku"
        self.skipping = self.unopened = False
        if kind == "start_kyoku":
            self._start_deal(message)
        elif kind != "end_kyoku":
            self.game.finished = kind == "end_game"
            self.games.append(self.game)
            self.game, self.scores = Game(names_of(message.get("names")), _read_rules(message)), None
            self.players = None

    def _start_deal(self, message: dict[str, Any]) -> None:
        wind, hands = message["bakaze"], message["tehais"]
        if wind not in SEAT_NAMES or not isinstance(hands, list):
            raise Unreadable("'start_kyoku' needs E, S, W or N in 'bakaze', and the hands in 'tehais'")
        self.players = self.players or _count_players(message, self.game.names)
        if self.players == 3 and hands[3:] == [HIDDEN_HAND]:
            hands = hands[:3]
        self.deal = LoggedDeal(
            number=self.number + 1,
            prevailing=SEAT_NAMES.index(wind),
            dealer=_position(message, "oya"),
            honba=message.get("honba", 0),
            sticks=message.get("kyotaku", 0),
            scores=message.get("scores", self.scores),
            hands=[
                [PLACEHOLDER] * HAND_SIZE if hand == HIDDEN_HAND else faces_of(hand, FACES, SPELLING)
                for hand in hands
            ],
            indicators=[_tile(message, "dora_marker")],
        )
        self.number += 1
        self.scores, self.ended = self.deal.scores, False

    def _close_deal(self) -> None:
        if self.deal is None:
            return
        try:
            if not self.ended:
                raise Unreadable("the deal has no 'hora' or 'ryukyoku'; lines may be missing")
            self.deal.check_lengths()
            hide_draws(self.deal)
        except Unreadable as problem:
            self.fail(str(problem))
        else:
            self.game.deals.append(self.deal)
            self.deal = None

    def _read_outcome(self, deal: LoggedDeal, kind: str, message: dict[str, Any]) -> int:
        if kind == "dora":
            deal.indicators.append(_tile(message, "dora_marker"))
            return ev.NO_MOVE
        if "scores" in message:
            self.scores = deal.by_player(message["scores"])
        if kind == "reach_accepted":
            return event(ev.PAY_STICK, _position(message, "actor"))
        self.ended = True
        if message.get("deltas") is not None:
            deal.record(message["deltas"])
        if kind == "ryukyoku":
            if isinstance(ready := message.get("tenpais"), list) and len(ready) >= len(deal.hands):
                deal.ready = [bool(flag) for flag in ready[: len(deal.hands)]]
            return event(ev.END_IN_DRAW, tile=ENDINGS.get(str(message.get("reason")), ev.UNSTATED))
        ura = message.get("ura_markers") or message.get("uradora_markers") or []
        deal.ura_indicators = faces_of(ura, FACES, SPELLING) or deal.ura_indicators
        if message.get("deltas") is not None:
            deal.wins[_position(message, "actor")] = deal.by_player(message["deltas"])
        tile = _tile(message, "pai") if message.get("pai") and message["pai"] != UNSEEN else ev.NO_TILE
        return event(ev.DECLARE_WIN, _position(message, "actor"), tile, _position(message, "target"))


def _count_players(start: dict[str, Any], names: list[str]) -> int:
    """Some programs write three players with a fourth place, with hidden tiles, no points and no name."""
    hands, scores = start["tehais"], start.get("scores")
    if hands[3:] != [HIDDEN_HAND]:
        return len(hands)
    is_empty = isinstance(scores, list) and not any(scores[3:]) and not any(names[3:]) and start["oya"] != 3
    return 3 if is_empty or HIDDEN_HAND not in hands[:3] else 4


def hide_draws(deal: LoggedDeal) -> None:
    """A hand is shown with all its draws, or is hidden with all of them, even one that a log gives away."""
    hidden = {position for position, hand in enumerate(deal.hands) if PLACEHOLDER in hand}
    if any(HIDDEN_DRAWS[draw] not in hidden for draw in HIDDEN_DRAWS.keys() & deal.events):
        raise Unreadable(HIDDEN_TILES)
    for place, packed in enumerate(deal.events if hidden else ()):
        position = packed >> ev.ACTOR_SHIFT & ev.POSITION_MASK
        if packed & ev.SORT_MASK == ev.DRAW and position in hidden:
            deal.events[place] = event(ev.DRAW, position, PLACEHOLDER)


def _read_rules(start: dict[str, Any]) -> StatedRules:
    """`write_mjai` gives a whole rule file, and mjai-reviewer the length and whether there are red fives."""
    if isinstance(start.get("rules"), str):
        return StatedRules(toml=start["rules"])
    stated = StatedRules()
    if start.get("kyoku_first") == EAST_ONLY:
        stated.options["rounds"] = 1
    if start.get("aka_flag") is False:
        stated.options["red_fives"] = False
    return stated


def _read_move(kind: str, message: dict[str, Any]) -> int:
    actor = _position(message, "actor")
    if kind == "tsumo":
        return event(ev.DRAW, actor, PLACEHOLDER if message.get("pai") == UNSEEN else _tile(message, "pai"))
    if kind == "dahai":
        from_hand = ev.FROM_HAND if message.get("tsumogiri") is False else 0
        return event(ev.DISCARD, actor, _tile(message, "pai")) | from_hand
    if kind == "reach":
        return event(ev.DECLARE_RIICHI, actor)
    if kind in ("kita", "nukidora"):
        return event(ev.SET_NORTH_ASIDE, actor, NORTH)
    own = faces_of(message["consumed"], FACES, SPELLING)
    if kind in CLAIMS:
        return set_event(CLAIMS[kind], actor, _tile(message, "pai"), _position(message, "target"), own)
    if kind == "kakan":
        return set_event(ev.ADDED_KONG, actor, _tile(message, "pai"), actor, own)
    if not own:
        raise Unreadable("a concealed kong needs its four tiles in 'consumed'")
    return set_event(ev.CLOSED_KONG, actor, own[0], actor, own[1:])


def _tile(message: dict[str, Any], name: str) -> int:
    return faces_of([message[name]], FACES, SPELLING)[0]


def _position(message: dict[str, Any], name: str) -> int:
    return checked_number(message[name], repr(name), 3)
