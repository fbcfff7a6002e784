"""Riichi City's game records: the server's answer for one game, whole or only its `data`.

A deal is a list of events, each with its details as JSON in a string. Players are named by their user ids.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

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
from mjstats.logs.game import Game, LoggedDeal, PassedOver, StatedRules, faces_of, names_of
from mjstats.logs.json_values import Damage, json_values, parse_line
from mjstats.table import history
from mjstats.tiles.faces import EAST, FIRST_RED_FIVE, KIND_OF_FACE, KINDS, NORTH, RANKS

# In hex, a tile's code is its suit and its rank. Each honour is a suit of its own, and a red five has 0x100.
SUIT_CODES = (0x20, 0x00, 0x10)
FACES = {
    suit + rank + 1: number * RANKS + rank for number, suit in enumerate(SUIT_CODES) for rank in range(RANKS)
}
FACES |= {0x31 + 0x10 * (kind - EAST): kind for kind in range(EAST, KINDS)}
FACES |= {0x105 + suit: FIRST_RED_FIVE + number for number, suit in enumerate(SUIT_CODES)}
SPELLING = "tiles are 1-9, 17-25, 33-41, every 16th from 49 to 145, and the red fives 261, 277 and 293"

# `eventType`
DEALING, DRAWING, ACTING, DEAL_OVER, GAME_OVER, NEW_INDICATOR = 1, 2, 4, 5, 6, 7
PROMPTS = (3, 8, 9, 11)
"""Events that only tell one player's screen something, such as the claims on offer."""
# `action`
CLAIMS = {2: ev.CHOW, 3: ev.CHOW, 4: ev.CHOW, 5: ev.PUNG, 6: ev.OPEN_KONG}
OWN_KONGS = {8: ev.CLOSED_KONG, 9: ev.ADDED_KONG}
DISCARDING, SETTING_NORTH_ASIDE = 11, 13
ENDING_ACTIONS = (7, 10, 12)
"""Two kinds of win, and nine terminals. The event that ends the deal says the same."""
# `end_type`
ON_DISCARD, SELF_DRAW, ABANDONED = 0, 1, 8
DRAWS = {
    2: history.FOUR_WINDS,
    3: history.FOUR_KONGS,
    4: history.FOUR_RIICHI,
    5: history.THREE_WINNERS,
    6: history.NINE_KINDS,
    7: history.WALL_EMPTY,
}

TWO_ROUNDS = 2
USUAL_OPTIONS = {"double_yakuman": True, "kong_dora_at_once": True}
UNPLAYED = {
    "isGeMu": "double payments at the wall's break (wareme)",
    "northOperateType": "another use of Norths",
}


def read_riichi_city(text: str) -> Iterator[Game]:
    return read_documents(json_values(text), _Game)


class _Game(GameDocument):
    def __init__(self, document: Fields) -> None:
        record = document if "handRecord" in document else required(document, "data", dict)
        self.deals = required(record, "handRecord", list)
        self.game = Game(rules=_rules(record))
        self.positions: dict[int, int] = {}  # by user id, from 0 for the first dealer

    def start(self, number: int, entry: Any) -> tuple[LoggedDeal, Iterable[Any]]:
        """Each player's hand comes in an event of its own. The dealer's has 14 tiles, the drawn one last."""
        records = required(entry, "handEventRecord", list)
        dealing = list(takewhile(lambda record: required(record, "eventType", int) == DEALING, records))
        if not dealing:
            raise Unreadable("the deal doesn't start with the players' hands")
        table = _details(dealing[0])
        dealer, users = required(table, "chang_ci", int) - 1, required(table, "user_info_list", list)
        if len(users) not in (3, 4):
            raise Unreadable(f"a deal has 3 or 4 players, but this has {len(users)}")
        turn = dealer - required(table, "dealer_pos", int)
        self.positions = {
            required(user, "user_id", int): (place + turn) % len(users) for place, user in enumerate(users)
        }
        names = self._by_position(optional(entry, "players", list), "userId")
        self.game.names = names_of([player.get("nickname") for player in names])
        hands = [_tiles(_details(own), "hand_cards") for own in self._by_position(dealing, "userId")]
        if not 0 <= dealer < len(hands) or len(hands[dealer]) != HAND_SIZE + 1:
            raise Unreadable("the dealer is not the player who is dealt 14 tiles")
        drawn = hands[dealer].pop()
        deal = LoggedDeal(
            number=number,
            prevailing=_tile(table, "quan_feng") - EAST,
            dealer=dealer,
            honba=required(table, "ben_chang_num", int),
            sticks=required(table, "li_zhi_bang_num", int),
            scores=[required(user, "hand_points", int) for user in self._by_position(users, "user_id")],
            hands=hands,
            indicators=[_tile(table, "bao_pai_card")],
            events=[event(ev.DRAW, dealer, drawn)],
        )
        return deal, records[len(dealing) :]

    def take(self, deal: LoggedDeal, record: Any) -> None:
        kind = required(record, "eventType", int)
        if kind == DRAWING:
            details = _details(record)
            if required(details, "in_card", int):  # 0 asks for a discard without a draw
                deal.events.append(
                    event(ev.DRAW, self._position(record, "userId"), _tile(details, "in_card"))
                )
        elif kind == ACTING:
            _add_move(deal, self._position(record, "userId"), _details(record))
        elif kind == NEW_INDICATOR:
            deal.indicators += _tiles(_details(record), "cards")[-1:]
        elif kind == DEAL_OVER:
            self._end(deal, _details(record))
        elif kind == GAME_OVER:
            self.game.finished = True
        elif kind not in PROMPTS:
            raise Unreadable(f"unknown eventType {kind}")

    def _end(self, deal: LoggedDeal, details: Fields) -> None:
        ending = required(details, "end_type", int)
        if ending == ABANDONED:
            raise PassedOver("the players gave up the game in the middle of this deal")
        if ending in DRAWS:
            deal.events.append(event(ev.END_IN_DRAW, tile=DRAWS[ending]))
        elif ending in (ON_DISCARD, SELF_DRAW):
            for win in required(details, "win_info", list):
                winner = self._position(win, "user_id")
                source = winner if ending == SELF_DRAW else last_giver(deal)
                deal.ura_indicators = _tiles(win, "li_bao_card") or deal.ura_indicators
                deal.events.append(event(ev.DECLARE_WIN, winner, source=source))
        else:
            raise Unreadable(f"unknown end_type {ending}")
        profits = self._by_position(optional(details, "user_profit", list), "user_id")
        deal.record([profit.get("point_profit", 0) for profit in profits])

    def _position(self, record: Any, name: str) -> int:
        if (user := required(record, name, int)) not in self.positions:
            raise Unreadable(f"the user {user} is not at the table")
        return self.positions[user]

    def _by_position(self, records: list[Any], name: str) -> list[Fields]:
        """Each player's own of these records, or an empty one."""
        found = {self._position(record, name): record for record in records}
        return [found.get(position, {}) for position in range(len(self.positions))]


def _rules(record: Fields) -> StatedRules:
    stated = StatedRules(dict(USUAL_OPTIONS))
    if length := optional(record, "round", int):
        stated.options["rounds"] = 2 if length == TWO_ROUNDS else 1
    if start := optional(record, "initPoints", int):
        stated.options["start_score"] = start
    stated.unplayed += [rule for field, rule in UNPLAYED.items() if record.get(field)]
    if optional(record, "fangFu", int) > 1:
        stated.unplayed.append("a minimum of more than one han")
    return stated


def _add_move(deal: LoggedDeal, actor: int, details: Fields) -> None:
    action = required(details, "action", int)
    if action == DISCARDING:
        if optional(details, "li_zhi_operate", int):
            raise PassedOver("the deal has an open riichi, which mjstats doesn't play")
        places = optional(details, "move_cards_pos", list)
        from_hand = bool(places) and places[0] != _concealed_tiles(deal, actor)
        add_discard(deal, actor, _tile(details, "card"), optional(details, "is_li_zhi", bool), from_hand)
    elif action in CLAIMS:
        face, own = _tile(details, "card"), _tiles(details, "group_cards")
        deal.events.append(set_event(CLAIMS[action], actor, face, last_giver(deal), own))
    elif action in OWN_KONGS:
        face = _tile(details, "card")
        deal.events.append(set_event(OWN_KONGS[action], actor, face, actor, [KIND_OF_FACE[face]] * 3))
    elif action == SETTING_NORTH_ASIDE:
        deal.events.append(event(ev.SET_NORTH_ASIDE, actor, NORTH))
    elif action not in ENDING_ACTIONS:
        raise Unreadable(f"unknown action {action}")


def _concealed_tiles(deal: LoggedDeal, actor: int) -> int:
    """How many a player holds before discarding. `move_cards_pos` counts from 1, with the drawn tile last."""
    sets = sum(deal.actors(sort).count(actor) for sort in (ev.CHOW, ev.PUNG, ev.OPEN_KONG, ev.CLOSED_KONG))
    return HAND_SIZE + 1 - 3 * sets


def _details(record: Fields) -> Fields:
    details = record.get("data")
    if isinstance(details, str):
        details = parse_line(details)
    if isinstance(details, Damage):
        raise Unreadable(details.reason)
    return typed(details, dict, "an event's 'data'")


def _tile(details: Any, name: str) -> int:
    return faces_of([required(details, name, int)], FACES, SPELLING)[0]


def _tiles(details: Any, name: str) -> list[int]:
    return faces_of(optional(details, name, list), FACES, SPELLING)
