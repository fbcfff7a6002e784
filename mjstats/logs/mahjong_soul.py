"""Mahjong Soul's records, as downloaders save them once they have decoded the protobuf to JSON.

The downloaders differ in how they wrap the records, in `is_liqi` or `isLiqi`, and in whether they write a
field that is zero. The names of records and fields are those of the game's `liqi.proto`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from typing import Any, NamedTuple

from mjstats.base.errors import quote
from mjstats.logs import events as ev
from mjstats.logs.deal_array import HAND_SIZE
from mjstats.logs.documents import (
    Fields,
    GameDocument,
    add_discard,
    last_giver,
    optional,
    read_documents,
    required,
    typed,
)
from mjstats.logs.events import Unreadable, event, set_event
from mjstats.logs.game import (
    Game,
    LoggedDeal,
    PassedOver,
    checked_number,
    faces_by_name,
    faces_of,
    names_of,
)
from mjstats.logs.json_values import json_values
from mjstats.logs.mahjong_soul_rules import room_rules
from mjstats.table import history
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE, NORTH

FACES = faces_by_name(FACE_NAMES)
SPELLING = "tiles are 1m-9m, 1p-9p, 1s-9s, 1z-7z and the red fives 0m 0p 0s"
CLAIMS = {0: ev.CHOW, 1: ev.PUNG, 2: ev.OPEN_KONG}
OWN_KONGS = {2: ev.ADDED_KONG, 3: ev.CLOSED_KONG}
ABORTS = {
    1: history.NINE_KINDS,
    2: history.FOUR_WINDS,
    3: history.FOUR_KONGS,
    4: history.FOUR_RIICHI,
    5: history.THREE_WINNERS,
}

WRAPPERS = ("details", "mjslog", "records", "record", "actions", "rounds", "result", "data")
"""The keys under which the downloaders nest the records. Old games have `records`, and new ones `actions`."""
DEEPEST_WRAPPING, MOST_BARE_RECORDS = 10, 100_000
RECORD_NAME = re.compile(
    r"(?:.*[./])?Record(\w+)|(NewRound|DealTile|DiscardTile|ChiPengGang|AnGangAddGang|BaBei|Hule|NoTile|LiuJu)"
)
TELLTALE_FIELDS = {
    "tiles0": "NewRound",
    "hules": "Hule",
    "players": "NoTile",
    "froms": "ChiPengGang",
    "is_liqi": "DiscardTile",
    "tile": "DealTile",
}


class Record(NamedTuple):
    name: str  # without `Record` before it
    fields: Fields


def read_mahjong_soul(text: str) -> Iterator[Game]:
    return read_documents(_documents(text), _Game)


def _documents(text: str) -> Iterator[Any]:
    """A file may also be the bare list of one game's records."""
    for bare, values in groupby(json_values(text), lambda value: _name_of(value) is not None):
        if not bare:
            yield from values
            continue
        records = list(islice(values, MOST_BARE_RECORDS + 1))
        if len(records) > MOST_BARE_RECORDS:
            raise Unreadable(f"no game has more than {MOST_BARE_RECORDS:,} records")
        yield {"records": records}


class _Game(GameDocument):
    def __init__(self, document: Fields) -> None:
        self.deals = []
        for record in _records_of(document):
            if record.name == "NewRound" or not self.deals:
                self.deals.append([])
            self.deals[-1].append(record)
        if not self.deals:
            raise PassedOver(
                "this Mahjong Soul game has no decoded records; save it with a tool that decodes them"
            )
        head = _in_snake_case(document.get("head") or document.get("mjshead") or document.get("header") or {})
        accounts = optional(head, "accounts", list)
        names = {optional(account, "seat", int): account.get("nickname") for account in accounts}
        players = len(optional(self.deals[0][0].fields, "scores", list))
        self.game = Game(
            names_of([names.get(position) for position in ev.POSITIONS]),
            room_rules(head, players),
            finished=bool(head.get("result")),
        )

    def start(self, number: int, entry: list[Record]) -> tuple[LoggedDeal, Iterable[Record]]:
        """The dealer is dealt 14 tiles. The last counts as drawn, or the one that it wins on at once."""
        (name, fields), *records = entry
        if name != "NewRound":
            raise Unreadable(f"the record {quote(name)} comes before its deal's 'NewRound'")
        dealer = checked_number(optional(fields, "ju", int), "the dealer", 3)
        hands = [_tiles(fields, f"tiles{position}") for position in ev.POSITIONS]
        if len(hands[dealer]) != HAND_SIZE + 1:
            raise Unreadable(f"the dealer is dealt 14 tiles, but here {len(hands[dealer])}")
        drawn = hands[dealer][-1]
        if records and records[0].name == "Hule":
            won_on = [_tile(win, "hu_tile") for win in required(records[0].fields, "hules", list)]
            drawn = next((face for face in won_on if face in hands[dealer]), drawn)
        hands[dealer].remove(drawn)
        deal = LoggedDeal(
            number=number,
            prevailing=optional(fields, "chang", int),
            dealer=dealer,
            honba=optional(fields, "ben", int),
            sticks=optional(fields, "liqibang", int),
            scores=required(fields, "scores", list),
            hands=hands,
            indicators=_tiles(fields, "doras") or [_tile(fields, "dora")],
            events=[event(ev.DRAW, dealer, drawn)],
        )
        return deal, records

    def take(self, deal: LoggedDeal, record: Record) -> None:
        name, fields = record
        actor = _seat(fields)
        if name != "Hule":
            _note_indicators(deal, fields)
        match name:
            case "DealTile":
                deal.events.append(event(ev.DRAW, actor, _tile(fields, "tile")))
            case "DiscardTile":
                with_riichi = optional(fields, "is_liqi", bool) or optional(fields, "is_wliqi", bool)
                from_hand = not optional(fields, "moqie", bool) and len(deal.events) > 1
                add_discard(deal, actor, _tile(fields, "tile"), with_riichi, from_hand)
            case "ChiPengGang":
                deal.events.append(_claim(actor, fields))
            case "AnGangAddGang":
                face, sort = _tile(fields, "tiles"), _sort_of(fields, OWN_KONGS)
                deal.events.append(set_event(sort, actor, face, actor, [KIND_OF_FACE[face]] * 3))
            case "BaBei":
                deal.events.append(event(ev.SET_NORTH_ASIDE, actor, NORTH))
            case "Hule":
                _add_wins(deal, fields)
            case "NoTile":
                _add_exhausted_wall(deal, fields)
            case "LiuJu":
                deal.record([0] * len(deal.hands))
                deal.events.append(
                    event(ev.END_IN_DRAW, tile=ABORTS.get(optional(fields, "type", int), ev.UNSTATED))
                )
            case _:
                raise Unreadable(f"unknown record {quote(name)}")


def _claim(actor: int, fields: Fields) -> int:
    """`froms` has the seat that each of the tiles came from."""
    faces, sources = _tiles(fields, "tiles"), required(fields, "froms", list)
    others = [place for place, source in enumerate(sources) if source != actor]
    if len(others) != 1 or len(sources) != len(faces):
        raise Unreadable(f"a claim takes one tile from another seat, but 'froms' is {quote(sources)}")
    source = checked_number(sources[others[0]], "a seat", 3)
    return set_event(_sort_of(fields, CLAIMS), actor, faces.pop(others[0]), source, faces)


def _add_wins(deal: LoggedDeal, fields: Fields) -> None:
    for win in required(fields, "hules", list):
        winner = _seat(win)
        source = winner if optional(win, "zimo", bool) else last_giver(deal)
        _note_indicators(deal, win)
        deal.ura_indicators = _tiles(win, "li_doras") or deal.ura_indicators
        deal.events.append(event(ev.DECLARE_WIN, winner, _tile(win, "hu_tile"), source))
    if "delta_scores" in fields:
        deal.record(fields["delta_scores"])


def _add_exhausted_wall(deal: LoggedDeal, fields: Fields) -> None:
    """There is an entry in `scores` for each nagashi mangan, or else one at most."""
    deal.record([0] * len(deal.hands))
    for payment in optional(fields, "scores", list):
        if changes := optional(payment, "delta_scores", list):
            deal.record(changes)
    deal.events.append(event(ev.END_IN_DRAW, tile=history.WALL_EMPTY))


def _note_indicators(deal: LoggedDeal, fields: Fields) -> None:
    """A record that follows a new indicator lists all of them."""
    deal.indicators = max(deal.indicators, _tiles(fields, "doras"), key=len)


def _sort_of(fields: Fields, sorts: dict[int, int]) -> int:
    if (code := optional(fields, "type", int)) not in sorts:
        raise Unreadable(f"unknown type of set {code}")
    return sorts[code]


def _seat(fields: Any) -> int:
    return checked_number(optional(fields, "seat", int), "a seat", 3)


def _tile(fields: Any, name: str) -> int:
    return faces_of([required(fields, name, str)], FACES, SPELLING)[0]


def _tiles(fields: Any, name: str) -> list[int]:
    return faces_of(optional(fields, name, list), FACES, SPELLING)


# Unwrapping


def _records_of(document: Fields) -> Iterator[Record]:
    if not isinstance(document.get("mjslog"), list):
        return _records_in(document, 0)
    records = [_in_snake_case(record) for record in document["mjslog"]]
    names = optional(document, "mjsrecordtypes", list) or list(map(_name_by_fields, records))
    if len(names) != len(records):
        raise Unreadable(f"there are {len(names):,} 'mjsrecordtypes' for {len(records):,} records")
    return _records_in([{"name": name, "data": data} for name, data in zip(names, records, strict=True)], 0)


def _records_in(value: Any, depth: int) -> Iterator[Record]:
    """The records at any depth. What lies between them, such as a player's clicks, is no part of the play."""
    if name := _name_of(value):
        yield Record(name, _in_snake_case(value.get("data", value) or {}))
    elif isinstance(value, list | dict) and depth < DEEPEST_WRAPPING:
        key = next((key for key in WRAPPERS if isinstance(value, dict) and _holds_more(value.get(key))), None)
        for inner in value if isinstance(value, list) else [value[key]] if key else []:
            yield from _records_in(inner, depth + 1)


def _holds_more(value: Any) -> bool:
    return isinstance(value, list | dict) and len(value) > 0


def _name_of(value: Any) -> str | None:
    name = value.get("name") or value.get("@type") if isinstance(value, dict) else None
    found = RECORD_NAME.fullmatch(name[:100]) if isinstance(name, str) else None
    return found and (found[1] or found[2])


def _name_by_fields(fields: Fields) -> str:
    """One downloader leaves the names out, but writes every field."""
    name = next((name for field, name in TELLTALE_FIELDS.items() if field in fields), None)
    if name is None and isinstance(fields.get("tiles"), str):
        return "AnGangAddGang"
    return name or ("LiuJu" if "type" in fields else "BaBei")


def _in_snake_case(fields: Any, depth: int = 0) -> Fields:
    """With `isLiqi` as `is_liqi`, down to the depth of a room's rules and of a win."""

    def convert(value: Any) -> Any:
        if isinstance(value, list):
            return [convert(item) if isinstance(item, dict) else item for item in value]
        return _in_snake_case(value, depth + 1) if isinstance(value, dict) and depth < 3 else value

    return {_snake_case(name): convert(value) for name, value in typed(fields, dict, "a record").items()}


@lru_cache(maxsize=1024)
def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)
