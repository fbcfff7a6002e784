"""`Adviser`."""

from collections import Counter
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple
from xml.etree.ElementTree import Element

from mjstats.base.errors import HandError, MahjongError
from mjstats.base.frames import TileFrame
from mjstats.judge.advise import advise
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.situation import refuse_beside_position
from mjstats.rules.words import declaration_name
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.position.facts import Facts, SeatFacts, Thrown
from mjstats.table.position.keywords import HAND_KEYS
from mjstats.table.position.piles import read_pile, write_pile
from mjstats.table.position.position import Position
from mjstats.tiles.canonical import write_tiles
from mjstats.tiles.faces import FACE_NAMES, SEAT_NAMES
from mjstats.tiles.hand import Hand, HandLike
from mjstats.tiles.notation import read_tile
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.advice_view import MEANING, advice_table, advice_verdict, thrown_face
from mjstats.ui.widgets.draft import SET_LENGTHS, Draft, hand_size, is_drawable
from mjstats.ui.widgets.hand_panel import TAKE_OUT, Entry, HandPanel, shelf
from mjstats.ui.widgets.keywords import LABELS, PILES, RETIRED
from mjstats.ui.widgets.parts import answer, box, button, field, note, tile_button
from mjstats.ui.widgets.position_entry import (
    SEAT_LABELS,
    entry_of,
    in_the_pages_words,
    position_of,
    seat_facts,
    seat_label,
    seat_text,
)
from mjstats.ui.widgets.rows import Row, rows_of
from mjstats.ui.widgets.seat_view import centre_of, seats_round, side_of
from mjstats.ui.widgets.table_view import Side, board, pile_marks
from mjstats.ui.widgets.words import winds

FIRST_ACTIONS, DEEP_EFFORT = 5, 10
AIMS = {"points": "points", "rank": "place"}
WITH_A_BOX = {"hand", "apart", "turn", "round", "offered", "discarder", *HAND_KEYS}
# Of the words that only a pasted text gives, those that a change of a pile, and of the hand, makes untrue
AFTER_A_PILE, AFTER_THE_HAND = ("tiles_left", "passed"), ("claimed", "after_kong", "given")


class Advice(NamedTuple):
    position: Position
    text: str
    rows: list[Row]


class Adviser(HandPanel):
    """Click a whole position together, or paste its text, and see the advice.

    It starts from a `Position`, a position's text, or a hand with its `rules` and the keywords of one.

    >>> adviser = Adviser("3456m23456p67888s", "riichi", piles={"W": "1z9p2m7s4p"}, riichi={"W": 5})
    >>> adviser.position.riichi_turns, len(adviser.advice) == len(adviser.position.actions)
    ({'W': 5}, True)
    """

    __module__ = "mjstats.widgets"
    _title = "Adviser"
    _labels: ClassVar = LABELS | {"turn": "Turn", "round": "Deal", "offered": "Offered"}
    _keywords = HAND_KEYS
    _click = ("drawn", "Mark as just drawn:", "marks it as just drawn")
    _kept_by_clear = ("seat", "prevailing")
    _wants_a_win = False

    def __init__(
        self,
        position: Position | HandLike | None = None,
        rules: RulesLike | None = None,
        *,
        indices: bool = False,
        **keywords: Any,
    ) -> None:
        given = _read_position(position, rules, keywords)
        super().__init__(None, given.rules if given else rules or DEFAULT_PRESET, {}, indices)
        if given:
            self._entry = entry_of(given)
        self._mode, self._whose, self._unfolds_palette = TAKE_OUT, "", given is None
        self._aim, self._is_deep, self._shows_all = "points", False, False
        self._pasted: tuple[str, Entry, str] = "", {}, ""  # the text, the entry that it left, and its fault
        self._advice = self._in_background(_advice)
        self._show()

    @property
    def position(self) -> Position:
        """The position on the page; an error while it is none. Setting it changes the page."""
        return position_of(self._meant(), self._chosen)

    @position.setter
    def position(self, position: Position | str) -> None:
        with self._changing():
            self._take(position if isinstance(position, Position) else Position.from_text(position))

    @property
    def advice(self) -> TileFrame:
        """`mj.advise` of that position, as the page asks it."""
        return advise(self.position, **self._asked())

    def _asked(self) -> dict[str, Any]:
        return {
            "aim": self._aim if self._has_places() else "points",
            "effort": DEEP_EFFORT if self._is_deep else 1,
        }

    def _has_places(self) -> bool:
        return bool(self._entry.get("round")) and not self._chosen.uses_card

    def _meant(self) -> Entry:
        """Without what means nothing under these rules. It is kept for when they change back."""
        idle = {word: word not in self._seat_words() for word in SEAT_LABELS}
        idle |= {key: not self._has(key) for key in HAND_KEYS}
        return {key: value for key, value in self._entry.items() if not idle.get(key.rpartition(" ")[2])}

    def _take(self, position: Position) -> None:
        if position.rules != self._rules:
            self._take_rules(position.rules)
        self._replace_entry(entry_of(position))
        self._whose, self._target = "", "hand"

    # Changing the entry

    @property
    def _own_seat(self) -> str:
        return self._wind("seat")

    @property
    def _owner(self) -> str:
        """The seat that a click on the palette adds to."""
        return self._whose if self._whose in winds(self._chosen.players) else self._own_seat

    def _seat(self, seat: str) -> SeatFacts:
        return seat_facts(self._meant(), seat, self._chosen)

    def _hand_changes(self, draft: Draft, apart: int | None) -> Entry:
        untrue = {key: "" for key in (*AFTER_THE_HAND, f"{self._own_seat} melds") if key in self._entry}
        return super()._hand_changes(draft, apart) | untrue

    def _left(self) -> Counter[int]:
        seats = {name: self._seat(name) for name in winds(self._chosen.players)}
        lying = [face for other in seats.values() for face in other.lying]
        others = (other for name, other in seats.items() if name != self._own_seat)
        laid = [face for other in others for face in (*other.laid_down, *(other.flowers or ()))]
        return super()._left() - Counter(lying + laid)

    def _targets(self) -> dict[str, str]:
        usual = super()._targets()
        sets = {name: text for name, text in usual.items() if name in SET_LENGTHS}
        if self._owner != self._own_seat:
            declared = declaration_name(self._chosen).capitalize()
            riichi = {"riichi": f"{declared} discard"} if self._chosen.has_riichi else {}
            return {"pile": "Discards"} | riichi | {"offered": "Offered"} | sets
        return {"hand": "Hand", "pile": "Discards"} | sets | {k: v for k, v in usual.items() if k in PILES}

    def _do_whose(self, seat: str) -> None:
        self._whose = seat
        self._target = next(iter(self._targets()))

    def _drop_impossible_seats(self) -> None:
        super()._drop_impossible_seats()
        if self._target not in self._targets():
            self._target = next(iter(self._targets()))

    def _style_keywords(self) -> tuple[str, ...]:
        """Here each seat has its own."""
        return ()

    def _rules_changed(self, before: Rules | None) -> None:
        """What only the earlier style knew is dropped."""
        super()._rules_changed(before)
        if before and before.style != self._chosen.style:
            kept = {
                key for key in self._entry if self._has_a_box(key) or key.partition(" ")[2] in SEAT_LABELS
            }
            self._entry = {key: self._entry[key] for key in self._entry if key in kept}

    def _do_clear(self) -> None:
        super()._do_clear()
        self._whose = ""

    def _do_pick(self, face: int) -> None:
        seat, target = self._owner, self._target
        if not is_drawable(face, self._rules):
            self._add_flower(seat, face)
        elif target in ("pile", "riichi"):
            pile = [*self._pile_of(seat), Thrown(face)]
            self._set_pile(seat, pile, len(pile) if target == "riichi" else None)
            self._target = "pile"
        elif target == "offered":
            self._enter(offered=FACE_NAMES[face], discarder=seat)
        elif seat == self._own_seat:
            super()._do_pick(face)
        else:
            sets = Draft.read(seat_text(self._entry, seat, "melds"), self._rules)
            self._enter(**{f"{seat} melds": sets.with_set(target, face, self._left(), False).text})

    def _add_flower(self, seat: str, face: int) -> None:
        if seat == self._own_seat:
            self._do_add(face)
        else:
            self._enter(**{f"{seat} flowers": write_tiles([*(self._seat(seat).flowers or ()), face])})

    def _pile_of(self, seat: str) -> tuple[Thrown, ...]:
        return read_pile(seat_text(self._entry, seat, "pile"), self._chosen.uses_card)

    def _set_pile(self, seat: str, pile: list[Thrown], riichi_turn: int | None) -> None:
        """A `riichi_turn` of None leaves it as it is."""
        changes = {key: "" for key in self._entry if key.rpartition(" ")[2] in AFTER_A_PILE}
        if riichi_turn is not None:
            changes[f"{seat} riichi"] = str(riichi_turn or "")
        self._enter(**changes, **{f"{seat} pile": write_pile(pile)})

    def _do_take_thrown(self, seat: str, place: int) -> None:
        """A riichi stays with its tile."""
        pile, turn = list(self._pile_of(seat)), self._seat(seat).riichi_turn
        del pile[place : place + 1]
        self._set_pile(seat, pile, None if turn <= place else 0 if turn == place + 1 else turn - 1)

    def _do_take_their_set(self, seat: str, text: str) -> None:
        sets = Draft.read(seat_text(self._entry, seat, "melds"), self._rules)
        self._enter(**{f"{seat} melds": sets.without_set(text).text})

    def _do_take_their_flower(self, seat: str, face: int) -> None:
        self._enter(
            **{f"{seat} flowers": write_tiles(f for f in self._seat(seat).flowers or () if f != face)}
        )

    def _do_drawn(self, face: int) -> None:
        self._enter(apart=face)

    def _do_forget(self) -> None:
        self._replace_entry({key: value for key, value in self._entry.items() if self._has_a_box(key)})

    def _do_paste(self, text: str) -> None:
        fault = ""
        try:
            if text.strip():
                self._take(Position.from_text(text))
        except MahjongError as error:
            fault = str(error)
        self._pasted = text, self._entry, fault

    def _do_aim(self, aim: str) -> None:
        self._aim = aim

    def _do_deep(self, deep: bool) -> None:
        self._is_deep = deep

    def _do_show_all(self) -> None:
        self._shows_all ^= True

    # The page

    def _labelled(self, message: str) -> str:
        return super()._labelled(in_the_pages_words(message))

    def _body(self) -> list[Child]:
        reply = self._faded_by_bad_options(self._advice.ask(self._meant(), self._chosen, self._asked()))
        text, entry, fault = self._pasted
        if entry is not self._entry:
            text, fault = reply.value.text if reply.value and not reply.error else "", ""
        if fault:
            reply = reply._replace(error=fault)
        advice = reply.value if reply.fresh else None
        hint = "Paste the text of a position, or copy this one's"
        return [
            box("row", field("Position", text, "paste", kinds="wide", placeholder=hint)),
            self._table(advice),
            self._hand_line(),
            box(
                "folders",
                self._palette(self._unfolds_palette),
                self._round_and_seats(),
                self._house_options(),
            ),
            parts.message(fault) if fault else self._message(reply.error, hand_size(self._rules)),
            answer(reply, *self._results(reply.value) if reply.value else ()),
            self._finer_words(),
        ]

    def _results(self, advice: Advice) -> list[Child]:
        rows, rules = advice.rows, advice.position.rules
        label = "Show fewer" if self._shows_all else f"Show all {len(rows)} actions"
        return [
            advice_verdict(rules, rows),
            advice_table(rules, rows, len(rows) if self._shows_all else FIRST_ACTIONS),
            note(
                MEANING, " ", button(label, "show_all", kinds="link") if len(rows) > FIRST_ACTIONS else None
            ),
            box(
                "row",
                parts.checkbox("Search deeper", self._is_deep, "deep"),
                box("row", "Play for", parts.switches("Play for", AIMS, self._aim, "aim"))
                if self._has_places()
                else None,
            ),
        ]

    def _table(self, advice: Advice | None) -> Element:
        rules = self._chosen
        seats = tuple(self._seat(name) for name in winds(rules.players))
        facts = Facts(rules, SEAT_NAMES.index(self._own_seat), Hand.from_parts([], [], []), seats)
        sides = [self._side(facts, seat) for seat in seats_round(facts)]
        centre = centre_of(advice.position.facts._replace(indicators=())) if advice else []
        return board(sides, centre, self._felt(thrown_face(advice.rows[0]) if advice else None))

    def _side(self, facts: Facts, seat: int) -> Side:
        """A click takes a tile or a set out, and one on the plate chooses the seat. Tab passes them by."""
        side, other, name = side_of(facts, seat), facts.seats[seat], SEAT_NAMES[seat]
        marks = pile_marks(other.pile or (), other.riichi_turn)
        pile = [
            tile_button(
                thrown.face, "Take out", "take_thrown", name, place, kinds=marks[place], tabindex="-1"
            )
            for place, thrown in enumerate(other.pile or ())
        ]
        sets = [
            button(
                drawn,
                "take_their_set",
                name,
                str(meld),
                kinds="set",
                aria_label=f"Take out {meld}",
                tabindex="-1",
            )
            for drawn, meld in zip(side.rack[1:], other.melds or (), strict=True)
        ]
        flowers = [
            tile_button(face, "Take out", "take_their_flower", name, face, tabindex="-1")
            for face in other.flowers or ()
        ]
        plate = button(box("plate-words", *side.plate, tag="span"), "whose", name, kinds="set", tabindex="-1")
        return side._replace(
            rack=[side.rack[0], *sets],
            pile=pile,
            aside=flowers + list(side.aside[len(flowers) :]),
            plate=[plate],
            acting=name == self._owner,
        )

    def _shelves(self) -> list[Child]:
        offered = []
        with suppress(HandError):
            face = read_tile(self._entry.get("offered") or "", for_card=self._chosen.uses_card)
            offered = [tile_button(face, "Take out", "set", "offered", "")]
        by = WIND_NAMES.get(self._entry.get("discarder", ""))
        return [shelf(f"Offered by {by}" if by else "Offered", offered), *super()._shelves()]

    def _target_rows(self) -> list[Child]:
        seats = winds(self._chosen.players) | {self._own_seat: "You"}
        whose = box("row", "Whose", parts.switches("Whose", seats, self._owner, "whose"))
        return [box("row", whose, *super()._target_rows())]

    def _round_and_seats(self) -> Element:
        rules = self._chosen
        rounds = 1 if rules.record["match_deals"] else max(getattr(rules, "rounds", 1), rules.players)
        deals = {"": "Not in a match"} | {
            f"{wind}{number}": f"{name} {number}"
            for wind, name in winds(rounds).items()
            for number in range(1, rules.players + 1)
        }
        deal = str(self._entry.get("round", ""))
        words = [word for word in self._seat_words() if word != "flowers"]
        return parts.folder(
            "Round, scores and discards as text",
            box(
                "row",
                *self._controls("seat", *["prevailing"] * (not deal)),
                parts.select("Deal", deals | {deal: deals.get(deal, deal)}, deal, "set", "round"),
                self._turn_field(),
                *self._controls("honba", "sticks", "streak"),
            ),
            box("row fields", *self._controls(*PILES)),
            *(
                box("row fields seat-fields", *(self._seat_box(seat, word) for word in words))
                for seat in winds(rules.players)
            ),
            note("An empty box is not known, and - is none. In discards, ^ marks a tile that was claimed."),
        )

    def _seat_box(self, seat: str, word: str) -> Element | None:
        key = f"{seat} {word}"
        if word == "melds" and seat == self._own_seat:
            return box("field", note("Your sets are in Hand."))
        label = seat_label(seat, word).replace("riichi", declaration_name(self._chosen))
        value = self._entry.get(key, "")
        if word in self._notes():
            return parts.select(label, {"": "Not known", **self._notes()[word]}, value, "set", key)
        return field(label, value, "type", key, placeholder="yes, or its tile" if word == RETIRED else None)

    def _seat_words(self) -> list[str]:
        """What can be set for each seat under these rules."""
        rules = self._chosen
        by_rules = {
            "flowers": rules.record["flowers"],
            "riichi": rules.has_riichi,
            RETIRED: RETIRED in rules.situation_keys,
        }
        return [*(word for word in SEAT_LABELS if by_rules.get(word, True)), *self._notes()]

    def _has_a_box(self, key: str) -> bool:
        return key.partition(" ")[2] in self._seat_words() if " " in key else key in WITH_A_BOX

    def _finer_words(self) -> Element:
        finer = [
            f"{seat_label(*key.split()) if ' ' in key else key.replace('_', ' ')} {value}"
            for key, value in self._meant().items()
            if value and not self._has_a_box(key)
        ]
        forget = button("Forget these", "forget", kinds="link")
        return note(f"Also known: {', '.join(finer)}. ", forget) if finer else note()


def _read_position(
    given: Position | HandLike | None, rules: RulesLike | None, keywords: dict[str, Any]
) -> Position | None:
    if isinstance(given, str) and "|" in given:
        given = Position.from_text(given)
    if isinstance(given, Position):
        refuse_beside_position(given, rules, keywords)
        return given
    if given is None and keywords:
        raise MahjongError(f"{next(iter(keywords))} is part of a position, so give its hand too.")
    return None if given is None else Position(given, rules or DEFAULT_PRESET, **keywords)


def _advice(entry: Entry, rules: Rules, asked: dict[str, Any]) -> Advice:
    position = position_of(entry, rules)
    return Advice(position, position.to_text(), rows_of(advise(position, **asked)))
