"""Reading the keywords of `Position` into its facts. `checks` then asks whether they can all be true."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from mjstats.base.errors import HandError, MahjongError, RulesError, quote, suggest, whole_number
from mjstats.rules.checks import true_or_false
from mjstats.rules.constants import MOST_COUNTERS
from mjstats.rules.loading import load_rules
from mjstats.rules.notes import Note, Values, as_values
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.situation import (
    SITUATION_KEYS,
    read_retired,
    read_seat,
    require_meaning,
    seat_before,
    situate,
    unknown_keyword,
)
from mjstats.styles import style_part
from mjstats.table.moves import ADD_KONG, DECLARE_KONG, DISCARD, SET_ASIDE_NORTH
from mjstats.table.position import turns
from mjstats.table.position.checks import check_riichi, check_tiles, check_turns, check_wall
from mjstats.table.position.facts import Facts, Offer, SeatFacts, Thrown
from mjstats.table.position.piles import read_pile
from mjstats.table.state import LONGEST_PILE, LONGEST_WALL
from mjstats.tiles.canonical import sort_faces
from mjstats.tiles.faces import CONCEALED_KONG, COPIES, FACE_NAMES, KIND_OF_FACE, SEAT_NAMES
from mjstats.tiles.groups import kinds_in
from mjstats.tiles.hand import Hand, HandLike, Meld, hand_under
from mjstats.tiles.meld import sort_melds
from mjstats.tiles.notation import read_melds, read_tile, read_tiles

Value = TypeVar("Value")

TABLE_KEYS = ("turn", "round", "drawn", "offered", "discarder", "piles", "melds", "flowers", "scores")
FINER_KEYS = (
    *("claimed", "after_kong", "offer", "tiles_left", "passed"),
    *("ippatsu", "double_riichi", "liable", "passing", "given", "after_flower", "kong_on_kong"),
)
KEYS = (*TABLE_KEYS, *SITUATION_KEYS, *FINER_KEYS)
HAND_KEYS = ("seat", "prevailing", "visible", "dora_indicators", "honba", "sticks", "streak")
"""These mean the same as for a hand alone."""
OFFERS = {"discard": DISCARD, "kong": ADD_KONG, "nuki": SET_ASIDE_NORTH}
ROUND = re.compile(r"\s*(\D+?)[\s-]*(\d)\s*")
MOST_SCORE = 10**15
SOME_TURN = -1
"""A riichi whose turn was not given."""


def read_round(text: Any, rules: Rules) -> tuple[int, int]:
    """The prevailing wind and the deal's place in its round, both from 0, of a text such as `S4`."""
    found = ROUND.fullmatch(text) if isinstance(text, str) else None
    if not found or not 1 <= int(found[2]) <= rules.players:
        raise MahjongError(
            f"round is a wind and the number of a deal from 1 to {rules.players}, such as 'S2', "
            f"not {quote(text)}."
        )
    return read_seat("The wind of round", found[1], None), int(found[2]) - 1


def read_facts(
    hand: HandLike, rules: RulesLike, keywords: Mapping[str, Any], may_draw: bool = False
) -> Facts:
    """The checked facts of a typed position. A keyword that is None is not given.

    With `may_draw`, the hand may be about to draw, and so have nothing to decide.
    """
    if rules is None:
        raise RulesError("A position needs rules, such as 'riichi': they decide what may be done in it.")
    reader = _Reader(load_rules(rules), {key: value for key, value in keywords.items() if value is not None})
    facts = reader.decision(reader.table(hand))
    check_tiles(facts, may_draw)
    facts = style_part(facts.rules.style, "position", lambda checked: checked)(facts)
    facts = reader.with_turns(facts)
    facts = reader.with_riichi_details(facts)
    return reader.with_wall(facts)


class _Reader:
    def __init__(self, rules: Rules, given: dict[str, Any]) -> None:
        self.rules, self.given = rules, given
        keys = (*KEYS, *(note.name for note in (*rules.hand_notes, *rules.seat_notes, *rules.deal_notes)))
        for key in given.keys() - keys:
            raise unknown_keyword(key, keys, rules)
        self.seat = read_seat("seat", given.get("seat", "S"), rules)
        self._untimed: set[int] = set()  # the seats in riichi since some turn

    # What lies on the table

    def table(self, hand: HandLike) -> Facts:
        rules, for_card = self.rules, self.rules.uses_card
        piles = self._by_seat("piles", lambda pile: read_pile(pile, for_card))
        if "discarded" in self.given:
            if self.seat in piles:
                raise MahjongError("discarded is this seat's pile, which piles has too. Give it once.")
            piles[self.seat] = self._one("discarded", lambda pile: read_pile(pile, for_card))
        melds = self._by_seat("melds", lambda sets: read_melds(sets, for_card=for_card) if sets else ())
        flowers = self._by_seat("flowers", lambda tiles: sort_faces(self._tiles(tiles)))
        whole = self._whole_hand(hand_under(hand, rules), melds, flowers)
        situated = situate(whole, rules, {key: self.given[key] for key in HAND_KEYS if key in self.given})
        situated.require_whole("its position")
        scores = self._by_seat("scores", lambda score: whole_number("it", score, -MOST_SCORE, MOST_SCORE))
        nuki = self._own_or_by_seat("nuki", lambda count: whole_number("it", count, 0, COPIES))
        riichi = self._own_or_by_seat("riichi", self._riichi_turn)
        liable = self._by_seat("liable", lambda seat: read_seat("it", seat, rules))
        for key, values in (("riichi", riichi), ("nuki", nuki)):
            if any(values.values()):
                require_meaning(key, self.given[key], rules)
        self._untimed = {seat for seat, turn in riichi.items() if turn == SOME_TURN}
        for seat, turn in riichi.items():
            if seat in piles and turn > len(piles[seat]) + ("offered" in self.given):
                raise HandError(
                    f"{SEAT_NAMES[seat]} declared riichi on turn {turn}, but its pile has only "
                    f"{len(piles[seat])} tiles. Give the pile at least up to the tile of the declaration."
                )
        hand_notes, seat_notes = self._notes(rules.hand_notes), self._notes(rules.seat_notes)
        retired = self._retired()
        no_flowers = None if rules.record["flowers"] else ()
        seats = tuple(
            SeatFacts(
                pile=piles.get(seat),
                melds=melds.get(seat),
                flowers=flowers.get(seat, no_flowers),
                score=scores.get(seat),
                nuki=nuki.get(seat, 0),
                riichi_turn=abs(riichi.get(seat, 0)),
                liable=liable.get(seat, SeatFacts().liable),
                hand_notes=hand_notes[seat],
                notes=seat_notes[seat],
                retired=seat in retired,
                shown_win=retired.get(seat),
            )
            for seat in range(rules.players)
        )
        others = [seat for seat in range(rules.players) if seat != self.seat]
        is_told = any(seat in riichi or not seats[seat].is_unknown for seat in others)
        prevailing, place = self._round(situated.prevailing)
        return Facts(
            rules=rules,
            seat=self.seat,
            hand=whole,
            seats=seats,
            prevailing=prevailing,
            place=place,
            honba=situated.honba,
            streak=situated.streak,
            indicators=situated.indicators,
            visible=sort_faces(situated.visible),
            notes=as_values(
                self._one(note.name, note.read) if note.name in self.given else 0 for note in rules.deal_notes
            ),
            is_wall_estimated="tiles_left" not in self.given and any(other.is_unknown for other in seats),
            may_have_declared=rules.has_riichi and not is_told,
        )

    def _notes(self, notes: Sequence[Note]) -> list[Values]:
        """By seat. A note is given for this seat, or as a dict by seat."""
        given = [self._own_or_by_seat(note.name, note.read) for note in notes]
        for note, by_seat in zip(notes, given, strict=True):
            if note.secret and by_seat.keys() - {self.seat}:
                raise MahjongError(f"A seat knows only its own {note.name}. Leave the others' out.")
        return [as_values(by_seat.get(seat, 0) for by_seat in given) for seat in range(self.rules.players)]

    def _retired(self) -> dict[int, int | None]:
        """The seats that have left the deal. A dict may give a winning tile that lies in no pile."""
        given, shown = self.given.get("retired"), {}
        if isinstance(given, Mapping):
            shown = self._by_seat("retired", lambda won: won if isinstance(won, bool) else read_tile(won))
            given = [SEAT_NAMES[seat] for seat, won in shown.items() if won is not False]
        if retired := read_retired(given, self.rules):
            require_meaning("retired", given, self.rules)
        if retired >> self.seat & 1:
            raise MahjongError(f"retired has {SEAT_NAMES[self.seat]}, the seat that must decide.")
        return {seat: None if shown.get(seat) is True else shown.get(seat) for seat in kinds_in(retired)}

    def _whole_hand(
        self, hand: Hand, melds: dict[int, tuple[Meld, ...]], flowers: dict[int, tuple[int, ...]]
    ) -> Hand:
        """This seat's sets and flowers may be in the hand, in the dicts, or the same in both."""
        sets = melds.setdefault(self.seat, hand.melds)
        in_hand = () if self.rules.uses_card else hand.flower_faces
        aside = flowers.setdefault(self.seat, in_hand)
        if hand.melds not in ((), sort_melds(sets)) or in_hand not in ((), aside):
            raise HandError(f"{hand} has other sets or flowers than melds and flowers give for its seat.")
        if len(hand.melds) == len(sets) and in_hand == aside:
            return hand
        return hand_under(Hand.from_parts(hand.faces, sets, hand.flower_faces or aside), self.rules)

    def _riichi_turn(self, value: object) -> int:
        if isinstance(value, int) and not isinstance(value, bool):
            return whole_number("its turn", value, 0, LONGEST_PILE)
        if hasattr(value, "dtype") and value.dtype.kind in "iu":
            return self._riichi_turn(int(value))  # type: ignore[call-overload]
        return SOME_TURN * true_or_false("it, unless a turn,", value, MahjongError)

    def _round(self, prevailing: int) -> tuple[int, int | None]:
        if "round" not in self.given:
            return prevailing, None
        rules, text = self.rules, self.given["round"]
        wind, place = read_round(text, rules)
        if wind and rules.record["match_deals"]:  # such a match has no rounds
            raise RulesError(f"round can't be {quote(text)}: no wind but East prevails in {rules.preset}.")
        if rules.has_last_round and wind >= max(rules.rounds, rules.players):
            raise RulesError(f"round can't be {quote(text)}: a {rules.preset} match ends before that round.")
        if "prevailing" in self.given and wind != prevailing:
            raise MahjongError(f"round is {quote(text)}, but prevailing is {SEAT_NAMES[prevailing]!r}.")
        return wind, place

    # What is to be decided

    def decision(self, facts: Facts) -> Facts:
        for key in ("discarder", "offer"):
            if key in self.given and "offered" not in self.given:
                raise MahjongError(f"{key} says where the offered tile comes from, so it needs offered=.")
        facts = facts._replace(
            drawn=self._tile("drawn"),
            claimed=self._tile("claimed"),
            after_kong=true_or_false("after_kong", self.given.get("after_kong", False), MahjongError),
            after_flower=self._style_flag("after_flower"),
            kong_on_kong=self._style_flag("kong_on_kong"),
            given=tuple(self._one("given", self._tiles)) if "given" in self.given else (),
            pass_step=self._pass_step(),
        )
        if facts.claimed is not None:
            facts = _with_claim_last(facts, facts.claimed)
        face = self._tile("offered")
        return facts if face is None else self._with_offer(facts, face)

    def _style_flag(self, key: str) -> bool:
        if is_set := true_or_false(key, self.given.get(key, False), MahjongError):
            require_meaning(key, True, self.rules)
        return is_set

    def _pass_step(self) -> int | None:
        step = self.given.get("passing")
        steps = self.rules.opening_steps
        if step is not None and not steps:
            raise RulesError(f"passing={quote(step)} means nothing under {self.rules.preset} rules.")
        if step is not None and step not in steps:
            raise MahjongError(f"There is no pass {quote(step)}. {suggest(step, steps)}")
        return None if step is None else steps.index(step)

    def _with_offer(self, facts: Facts, face: int) -> Facts:
        to_the_left = SEAT_NAMES[seat_before(self.seat, facts.retired, self.rules)]
        seat = read_seat("discarder", self.given.get("discarder", to_the_left), self.rules)
        name, other = self.given.get("offer", "discard"), facts.seats[seat]
        if not isinstance(name, str) or name not in OFFERS:
            raise MahjongError(f"There is no offer {quote(name)}. {suggest(name, OFFERS)}")
        sort = OFFERS[name]
        concealed = [meld.lowest_kind for meld in other.melds or () if meld.sort == CONCEALED_KONG]
        if sort == ADD_KONG and KIND_OF_FACE[face] in concealed:
            sort = DECLARE_KONG
        if sort == DISCARD and other.pile is not None:
            if not other.pile or other.pile[-1].face != face or other.pile[-1].claimed:
                facts = _with_seat(facts, seat, pile=(*other.pile, Thrown(face)))
        return facts._replace(offer=Offer(face, seat, sort))

    # What follows from the rest, unless it is given

    def with_turns(self, facts: Facts) -> Facts:
        fewest = turns.fewest_turns(facts)
        if "turn" in self.given:
            turn = whole_number("turn", self.given["turn"], 1, LONGEST_PILE)
        else:
            turn = turns.first_turn_that_fits(facts, fewest)
            if "tiles_left" in self.given and facts.own.pile is None:
                drawn_since = turns.tiles_left(_at_turn(facts, turn, fewest)) - self._tiles_left()
                turn += max(drawn_since, 0) // self.rules.players
        check_turns(facts, turn, fewest, turns.turns_without_claims(facts, turn))
        return _at_turn(facts, turn, fewest)

    def with_riichi_details(self, facts: Facts) -> Facts:
        ippatsu, double = (self._own_or_by_seat(key, self._flag) for key in ("ippatsu", "double_riichi"))
        for seat in self._untimed:
            is_offering = facts.offer is not None and facts.offer.seat == seat
            latest = max(facts.seats[seat].turns - is_offering, 1)
            facts = _with_seat(facts, seat, riichi_turn=1 if double.get(seat) else latest)
        passed = self._by_seat(
            "passed", lambda tiles: sum({1 << KIND_OF_FACE[f] for f in self._tiles(tiles)})
        )
        undisturbed = not any(other.melds or other.nuki for other in facts.seats)
        has_ippatsu = "ippatsu" in self.rules.situation_keys
        if any(ippatsu.values()):
            require_meaning("ippatsu", self.given["ippatsu"], self.rules)
        for seat, other in enumerate(facts.seats):
            is_sure = other.riichi_turn > 0 and undisturbed and seat not in self._untimed
            facts = _with_seat(
                facts,
                seat,
                ippatsu=ippatsu.get(seat, has_ippatsu and is_sure and other.riichi_turn == other.turns),
                double_riichi=double.get(seat, is_sure and other.riichi_turn == 1),
                passed=passed[seat] if seat in passed else turns.passed_kinds(facts, seat),
            )
        check_riichi(facts)
        paid = sum(map(facts.has_paid_stick, range(self.rules.players)))
        sticks = whole_number("sticks", self.given.get("sticks", paid), 0, MOST_COUNTERS)
        return facts._replace(sticks=max(sticks, paid))

    def with_wall(self, facts: Facts) -> Facts:
        given = self._tiles_left() if "tiles_left" in self.given else None
        return facts._replace(tiles_left=check_wall(facts, turns.tiles_left(facts), given))

    def _tiles_left(self) -> int:
        return whole_number("tiles_left", self.given["tiles_left"], 0, LONGEST_WALL)

    # One value, or one for each seat

    def _by_seat(self, key: str, read: Callable[[Any], Value]) -> dict[int, Value]:
        values, found = self.given.get(key, {}), {}
        if not isinstance(values, Mapping):
            raise MahjongError(f"{key} is a dict by seat, such as {{'W': ...}}, not {quote(values)}.")
        for name, value in values.items():
            seat = read_seat(f"A seat in {key}", name, self.rules)
            if seat in found:
                raise MahjongError(f"{key} names the seat {SEAT_NAMES[seat]} twice.")
            if value is not None:
                found[seat] = _labelled(f"{key}[{name!r}]", read, value)
        return found

    def _own_or_by_seat(self, key: str, read: Callable[[Any], Value]) -> dict[int, Value]:
        if key in self.given and not isinstance(self.given[key], Mapping):
            return {self.seat: self._one(key, read)}
        return self._by_seat(key, read)

    def _one(self, key: str, read: Callable[[Any], Value]) -> Value:
        return _labelled(key, read, self.given[key])

    def _tile(self, key: str) -> int | None:
        if key not in self.given:
            return None
        return self._one(key, lambda tile: read_tile(tile, for_card=self.rules.uses_card))

    def _tiles(self, tiles: str | Iterable[str]) -> list[int]:
        return (
            [] if isinstance(tiles, str) and not tiles else read_tiles(tiles, for_card=self.rules.uses_card)
        )

    @staticmethod
    def _flag(value: object) -> bool:
        return true_or_false("it", value, MahjongError)


def _labelled(label: str, read: Callable[[Any], Value], value: object) -> Value:
    try:
        return read(value)
    except MahjongError as error:
        raise type(error)(f"In {label}: {error}") from None


def _with_seat(facts: Facts, seat: int, **changes: Any) -> Facts:
    seats = list(facts.seats)
    seats[seat] = seats[seat]._replace(**changes)
    return facts._replace(seats=tuple(seats))


def _at_turn(facts: Facts, turn: int, fewest: list[int]) -> Facts:
    """Each seat has made its share of discards, or as few as its pile and the known claims allow."""
    skips, shares = turns.known_skips(facts.seats), turns.turns_without_claims(facts, turn)
    for seat, other in enumerate(facts.seats):
        likely = shares[seat] - (skips if other.pile is not None else 0)
        if other.retired:
            likely = min(likely, turns.USUAL_TURNS_OF_A_WINNER if other.pile is None else 0)
        made = turn - 1 if seat == facts.seat else max(fewest[seat], likely)
        facts = _with_seat(facts, seat, turns=made)
    return facts


def _with_claim_last(facts: Facts, face: int) -> Facts:
    """The set just claimed is the last that its seat has made."""
    melds = list(facts.own.melds or ())
    places = [place for place, meld in enumerate(melds) if face in meld.faces and meld.sort != CONCEALED_KONG]
    if not places:
        raise HandError(f"claimed is {FACE_NAMES[face]}, but no claimed set of {facts.hand} has that tile.")
    melds.append(melds.pop(places[-1]))
    return _with_seat(facts, facts.seat, melds=tuple(melds))
