"""Botzone's records of Chinese Official deals between programs: a text of events, or the judge's JSON.

A record is one deal, and its player 0 is East. `W`, `B` and `T` are the characters, dots and bamboo, `F` the
winds and `J` the dragons, from the red one. A claim doesn't name the tile claimed: it is the last discard.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from mjstats.base.errors import quote
from mjstats.logs import events as ev
from mjstats.logs.deal_array import MOST_EVENTS
from mjstats.logs.documents import Fields, GameDocument, optional, read_documents, required, typed
from mjstats.logs.events import Unreadable, event, set_event
from mjstats.logs.game import Game, LoggedDeal, PassedOver, StatedRules, checked_number, faces_of
from mjstats.logs.json_values import Damage, json_values, lines_of
from mjstats.table.history import WALL_EMPTY
from mjstats.tiles.faces import EAST, GREEN, RANKS, RED, WHITE

PLAYERS = 4
FACES = {
    f"{letter}{rank + 1}": suit * RANKS + rank for suit, letter in enumerate("WBT") for rank in range(RANKS)
}
FACES |= {f"F{wind + 1}": EAST + wind for wind in range(PLAYERS)} | {"J1": RED, "J2": GREEN, "J3": WHITE}
SPELLING = "tiles are W1-W9, B1-B9, T1-T9, F1-F4 and J1-J3"
TEXT_SIGN = re.compile(r"Player\s{1,9}[0-3]\s{1,9}Deal\s{1,9}[WBTFJ][1-9]\s", re.IGNORECASE)
JSON_SIGN = r'"quan"\s*:|"tileCnt"\s*:'
NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
LONGEST_LINE = 1000
MOST_RECORDS = 2 * MOST_EVENTS
"""A deal with more is refused, so no more of it need be kept."""
FOULS = {
    "WH": "a false win",
    "WA": "an illegal move",
    "TLE": "too long a wait",
    "MLE": "too much memory",
    "OLE": "too much output",
    "RE": "a crash",
    "NJ": "an answer that is no JSON",
}
"""The judge ends the deal at once for these, with a penalty that is no rule of the game."""


class _Deal(GameDocument):
    """What both formats share: a game of one deal, and its moves by the words of the text."""

    def __init__(self, document: Fields) -> None:
        self.deals = [document["records"]]
        rules = StatedRules({"flowers": False, "own_walls": True}, preset="mcr")
        self.game = Game(document.get("names", []), rules, finished=True)

    def dealt(self, number: int, prevailing: int, hands: list[Any]) -> LoggedDeal:
        if len(hands) != PLAYERS or not all(hands):
            raise Unreadable(f"a deal starts with a hand for each of the players 0 to {PLAYERS - 1}")
        faces = [faces_of(hand, FACES, SPELLING) for hand in hands]
        return LoggedDeal(number, prevailing, 0, 0, 0, None, faces, [], has_dora=False)

    def move(self, deal: LoggedDeal, player: int, verb: str, tile: Any) -> None:
        """`tile` is the one drawn or thrown, the middle of a chow, or that of a kong from the hand."""
        actor = checked_number(player, "a player", PLAYERS - 1)
        last = deal.events[-1] if deal.events else event(ev.NO_MOVE)
        giver, offered = last >> ev.ACTOR_SHIFT & ev.POSITION_MASK, last >> ev.TILE_SHIFT & ev.TILE_MASK
        if verb in ("chi", "peng", "gang") and last & ev.SORT_MASK != ev.DISCARD:
            raise Unreadable("a set is claimed, but no tile has just been discarded")
        face = offered if tile is None and verb in ("peng", "hu") else faces_of([tile], FACES, SPELLING)[0]
        match verb:
            case "draw" | "play":
                made = event(ev.DRAW if verb == "draw" else ev.DISCARD, actor, face)
            case "chi":
                others = [kind for kind in range(max(face - 1, 0), face + 2) if kind != offered]
                made = set_event(ev.CHOW, actor, offered, giver, others)
            case "peng":
                made = set_event(ev.PUNG, actor, offered, giver, [face] * 2)
            case "gang":
                made = set_event(ev.OPEN_KONG, actor, offered, giver, [face] * 3)
            case "angang" | "bugang":
                made = set_event(
                    ev.CLOSED_KONG if verb == "angang" else ev.ADDED_KONG, actor, face, actor, [face] * 3
                )
            case "hu":  # after a draw, the text names the last discard and not the winning tile
                made = event(
                    ev.DECLARE_WIN, actor, ev.NO_TILE if last & ev.SORT_MASK == ev.DRAW else face, giver
                )
            case _:
                raise Unreadable(f"unknown move {quote(verb)}")
        deal.events.append(made)


# The text


def read_botzone_text(text: str) -> Iterator[Game]:
    return read_documents(({"records": lines} for lines in _deals_of_text(text)), _TextDeal)


def _deals_of_text(text: str) -> Iterator[list[list[str]]]:
    """The words of each line, from each `Wind` on. What stands between the deals is left out."""
    lines: list[list[str]] = []
    for line in lines_of(text):
        words = line[:LONGEST_LINE].lstrip("\ufeff").split()
        first = words[0].lower() if words else "#"
        if lines and first in ("match", "wind"):
            yield lines
            lines = []
        is_kept = first == "player" or (first == "wind" and len(words) == 2) or bool(lines)
        if is_kept and not first.startswith(("#", "//", "```")) and len(lines) < MOST_RECORDS:
            lines.append(words)
        if lines and first == "score":
            yield lines
            lines = []
    if lines:
        yield lines


class _TextDeal(_Deal):
    def start(self, number: int, entry: Any) -> tuple[LoggedDeal, Iterable[Any]]:
        wind, *lines = entry
        if wind[0].lower() != "wind":
            raise Unreadable(f"a deal starts with a line such as 'Wind 0', not {quote(' '.join(wind))}")
        hands = {words[1]: words[3:] for words in lines[:PLAYERS] if " ".join(words[2:3]).lower() == "deal"}
        in_order = [[tile.upper() for tile in hands.get(str(player), [])] for player in range(PLAYERS)]
        return self.dealt(number, _number(wind[1]), in_order), lines[PLAYERS:]

    def take(self, deal: LoggedDeal, record: Any) -> None:
        match [record[0].lower(), *record[1:]]:
            case ["player", player, verb, tile, *lost] if not lost or lost[0].lower() == "ignore":
                self.move(deal, _number(player), verb.lower(), tile.upper())
            case ["huang"]:
                deal.events.append(event(ev.END_IN_DRAW, tile=WALL_EMPTY))
            case ["score", *amounts]:
                deal.record([_number(amount) for amount in amounts])
            case ["fan", *_]:
                pass
            case _:
                raise Unreadable(f"unknown line {quote(' '.join(record))}")


def _number(word: str) -> int:
    if not NUMBER.fullmatch(word):
        raise Unreadable(f"{quote(word)} is not a whole number")
    return int(word)


# The JSON


def read_botzone_json(text: str) -> Iterator[Game]:
    return read_documents(_deals_of_json(json_values(text)), _JsonDeal)


def _deals_of_json(values: Iterable[Any]) -> Iterator[Any]:
    """A deal is a list of what the judge and the players said, bare or as the `log` of a match."""
    shown: list[Any] = []
    for value in values:
        display = _display(value)
        is_match = isinstance(value, dict) and isinstance(value.get("log"), list)
        if shown and (is_match or isinstance(value, Damage) or display.get("action") == "INIT"):
            if not isinstance(value, Damage) or shown[-1].get("action") in ("HU", "HUANG"):
                yield {"records": shown}
            shown = []
        if is_match:
            yield {"records": list(filter(None, map(_display, value["log"])))}
        elif isinstance(value, Damage):
            yield value
        elif display and len(shown) < MOST_RECORDS:
            shown.append(display)
    if shown:
        yield {"records": shown}


def _display(entry: Any) -> Fields:
    """What the judge shows of an event. It is empty for the players' answers."""
    output = entry.get("output") if isinstance(entry, dict) else None
    display = output.get("display") if isinstance(output, dict) else None
    return display if isinstance(display, dict) else {}


class _JsonDeal(_Deal):
    def start(self, number: int, entry: Any) -> tuple[LoggedDeal, Iterable[Any]]:
        for display in entry[-1:]:
            if foul := FOULS.get(optional(display, "action", str)):
                raise PassedOver(f"the judge stopped the deal for {foul} by one of the programs")
        if [display.get("action") for display in entry[:2]] != ["INIT", "DEAL"]:
            raise Unreadable("a deal starts with the judge's actions INIT and DEAL")
        return self.dealt(number, required(entry[0], "quan", int), required(entry[1], "hand", list)), entry[
            2:
        ]

    def take(self, deal: LoggedDeal, record: Any) -> None:
        verb = required(record, "action", str).lower()
        if verb == "huang":
            deal.events.append(event(ev.END_IN_DRAW, tile=WALL_EMPTY))
            deal.record(record.get("score") or [0] * PLAYERS)
            return
        player = required(record, "player", int)
        if verb == "hu":
            self.move(deal, player, verb, None)
            deal.record(typed(record.get("score"), list, "the 'score' of a win"))
            return
        if verb in ("chi", "peng"):  # the record's `tile` is the discard that follows
            self.move(deal, player, verb, required(record, "tileCHI", str) if verb == "chi" else None)
            verb = "play"
        elif verb == "gang" and deal.events and deal.events[-1] & ev.SORT_MASK == ev.DRAW:
            verb = "angang"
        self.move(deal, player, verb, required(record, "tile", str))
