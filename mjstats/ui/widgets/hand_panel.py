"""A panel in which a hand and its situation are entered, by clicking or typing."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar
from xml.etree.ElementTree import Element

from mjstats.base.errors import HandError, RulesError, quote
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.situation import read_seat, unknown_keyword
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.tiles.canonical import sort_faces, write_in_order
from mjstats.tiles.faces import COPIES, NORTH, SEAT_NAMES
from mjstats.tiles.hand import Hand, HandLike
from mjstats.tiles.meld import SET_SIZE
from mjstats.tiles.notation import read_tiles
from mjstats.ui.art.svg import set_faces
from mjstats.ui.html.cells import is_missing
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.draft import (
    SET_LENGTHS,
    Draft,
    hand_size,
    is_drawable,
    unseen,
    uses_card,
    whole_set,
)
from mjstats.ui.widgets.keywords import COUNTERS, FLAGS, LABELS, PILES, RETIRED, SEATS, facts, own_labels
from mjstats.ui.widgets.parts import box, button, field, group, tile, tile_button, tile_keys, typed_number
from mjstats.ui.widgets.rules_panel import RulesPanel
from mjstats.ui.widgets.words import example_hand, spoken, winds, words_of

IN_EVERY_STYLE = frozenset({"seat", "discarded", "visible", "discarder", "self_draw"})
TAKE_OUT = "take_out"
USUAL_WINDS = {"seat": "S", "prevailing": "E"}
SHORT_NAMES = {"discarded": "Discards", "dora_indicators": "Dora", "ura_indicators": "Ura"}
HINT = "Type or paste a hand in any notation, or pick its tiles below."

Entry = dict[str, Any]
"""All that Undo takes back: the text of the `hand`, and what is in the other boxes, by keyword."""


class HandPanel(RulesPanel):
    """One tile may stand apart from the others: the last to be drawn, unless a subclass says otherwise."""

    _labels = LABELS
    _keywords: ClassVar[tuple[str, ...]]
    _kept_by_clear: ClassVar[tuple[str, ...]]
    _wants_a_win: ClassVar[bool]
    _click: ClassVar[tuple[str, str, str]]  # a click in a full hand: its action, its verb and its description

    def __init__(
        self, hand: HandLike | None, rules: RulesLike | None, given: Mapping[str, Any], indices: bool
    ) -> None:
        super().__init__(rules, indices)
        self._entry: Entry = {"hand": self._example(self._rules)}
        if hand is not None:
            self._entry["hand"] = hand if isinstance(hand, str) else str(Hand(hand))
        for key, value in given.items():
            self._entry[key] = self._read_keyword(key, value)
        self._history: list[Entry] = []
        self._typing: tuple[str, Entry] | None = None  # the box last typed in, and the entry that it left
        self._target, self._mode = "hand", self._click[0]
        self._last_read: tuple[Draft, int | None] = Draft((), (), False), None

    def _read_keyword(self, key: str, value: Any) -> Any:
        if key not in (known := (*self._keywords, *self._style_keywords())):
            raise unknown_keyword(key, known)
        if is_missing(value):
            return None
        if key in PILES and not isinstance(value, str):
            value = write_in_order(read_tiles(value))
        if value and not self._has(key):
            under = f"under {self._rules.preset} rules" if self._rules else "without rules"
            raise RulesError(f"{key}={quote(value)} means nothing to this widget {under}. Leave it out.")
        if key in SEATS and value:
            return SEAT_NAMES[read_seat(key, value, None)]
        return value

    def _example(self, rules: Rules | None) -> str:
        return example_hand(rules, self._wants_a_win)

    def _notes(self) -> Mapping[str, Mapping[str, str]]:
        """What the style keeps of a hand beside its tiles, such as a void suit, with each value in words."""
        return words_of(self._rules).notes if self._rules else {}

    def _style_keywords(self) -> tuple[str, ...]:
        """Those that only some styles have at all. Their controls follow that of the seat."""
        goes_on = self._rules is not None and RETIRED in self._rules.situation_keys
        return (*self._notes(), *[RETIRED] * goes_on)

    def _has(self, key: str) -> bool:
        """Whether the rules give this keyword a meaning."""
        rules = self._rules
        if key in self._style_keywords():
            return True
        if key not in self._keywords or rules is None:
            return key in self._keywords and key in ("discarded", "visible")
        if key == "nuki":
            return bool(rules.record["nuki"])
        return key in IN_EVERY_STYLE or key in rules.situation_keys

    def _situation(self) -> dict[str, Any]:
        given = {
            key: self._entry.get(key) for key in (*self._keywords, *self._style_keywords()) if self._has(key)
        }
        given |= {key: typed_number(text) for key in COUNTERS if isinstance(text := given.get(key), str)}
        return {key: value for key, value in given.items() if value and str(value).strip()}

    # Changing the entry

    def _draft(self) -> Draft:
        return Draft.read(self._entry["hand"], self._rules)

    def _pile(self, key: str) -> list[int]:
        try:
            return read_tiles(self._situation().get(key, ()), for_card=uses_card(self._rules))
        except HandError as error:
            raise HandError(f"In {key}: {error}") from None

    def _apart(self) -> int | None:
        """The face of the tile that stands apart."""
        return self._entry.get("apart")

    def _hand_changes(self, draft: Draft, apart: int | None) -> Entry:
        """What changes in the entry when a click has made this hand."""
        return {"hand": draft.text, "apart": apart if self._is_full(draft) else None}

    def _is_full(self, draft: Draft) -> bool:
        """Whether the hand has drawn. Without rules, a hand of any number of sets will do."""
        return draft.size % SET_SIZE == 2 and (draft.size > hand_size(self._rules) or not self._rules)

    def _left(self) -> Counter[int]:
        norths = self._situation().get("nuki")
        seen = [face for key in PILES for face in self._pile(key)]
        seen += [NORTH] * (min(norths, COPIES) if isinstance(norths, int) else 0)
        return unseen(self._rules, [*self._draft().faces, *seen])

    def _enter(self, **changes: Any) -> None:
        self._replace_entry(self._entry | changes)

    def _replace_entry(self, entry: Entry) -> None:
        if entry != self._entry:
            self._history.append(self._entry)
            self._entry = entry

    def _rewrite(self, draft: Draft, last: int | None, **changes: Any) -> None:
        """Enter a hand that a click has made, with `last` apart if it is still there."""
        self._enter(**self._hand_changes(draft, last if last in draft.concealed else None) | changes)

    def _cleared(self) -> Entry:
        return {"hand": ""} | {key: self._entry[key] for key in self._kept_by_clear if key in self._entry}

    def _do_undo(self) -> None:
        if self._history:
            self._entry, self._typing = self._history.pop(), None
            self._drop_impossible_seats()

    def _do_clear(self) -> None:
        self._replace_entry(self._cleared())
        self._target = "hand"

    def _do_type(self, key: str, text: str) -> None:
        """A run of keys in one box is one step for Undo."""
        if self._typing and self._typing[0] == key and self._typing[1] is self._entry:
            self._entry = self._history.pop()
        before = self._entry
        self._enter(**{key: text}, **{"apart": None} if key == "hand" and "apart" in before else {})
        self._typing = None if self._entry is before else (key, self._entry)

    def _do_set(self, key: str, value: bool | str) -> None:
        self._enter(**{key: value})
        self._drop_impossible_seats()

    def _do_target(self, target: str) -> None:
        self._target = target

    def _do_mode(self, mode: str) -> None:
        self._mode = mode

    def _do_pick(self, face: int) -> None:
        if self._target in PILES:
            self._enter(**{self._target: write_in_order([*self._pile(self._target), face])})
        elif self._target in SET_LENGTHS:
            draft = self._draft()
            whole = draft.size >= hand_size(self._rules)
            self._rewrite(draft.with_set(self._target, face, self._left(), whole), self._apart())
        else:
            self._do_add(face)

    def _do_add(self, face: int) -> None:
        draft, counts = self._draft(), is_drawable(face, self._rules)
        if counts and self._rules and draft.size > hand_size(self._rules):
            raise HandError(f"The hand is full, with {draft.size} tiles. Take one out first.")
        self._add(draft.plus(face), face if counts else None)

    def _add(self, draft: Draft, added: int | None) -> None:
        """`added` is None for a flower that is set aside."""
        self._rewrite(draft, self._apart() if added is None else added)

    def _take_out(self, draft: Draft) -> None:
        self._rewrite(draft, self._apart())

    def _do_take_out(self, face: int) -> None:
        self._take_out(self._draft().minus(face))

    def _do_take_set(self, text: str) -> None:
        self._take_out(self._draft().without_set(text))

    def _do_take_apart(self, face: int) -> None:
        self._rewrite(self._draft().minus(face), None, apart=None)

    def _do_take_seen(self, key: str, place: int) -> None:
        faces = self._pile(key)
        self._enter(**{key: write_in_order(faces[:place] + faces[place + 1 :])})

    def _rules_changed(self, before: Rules | None) -> None:
        if self._entry["hand"] == self._example(before) != self._example(self._rules):
            self._entry = self._entry | {"hand": self._example(self._rules), "apart": None}
        self._drop_impossible_seats()
        if self._target not in self._targets():
            self._target = "hand"

    def _drop_impossible_seats(self) -> None:
        """Forget a seat that this table lacks, and a discarder or a liable player who is the winner."""
        for key in SEATS:
            if self._entry.get(key) and self._entry[key] not in self._winds(key):
                self._entry = self._entry | {key: ""}

    # Drawing it

    def _shortfall(self, wanted: int) -> str:
        """What to say of a hand that is still being entered."""
        with suppress(HandError):
            if (size := self._draft().size) < wanted:
                return f"The hand has {size} of {wanted} tiles. Add {wanted - size} more."
        return ""

    def _felt(self, starred: int | None = None) -> Element:
        """The hand and the piles. Text that can't be read leaves the tiles as they last were."""
        with suppress(HandError):
            self._last_read = self._draft(), self._apart()
        draft, apart = self._last_read
        full = self._is_full(draft)
        last = [apart] if apart in draft.concealed and (full or self._entry.get("apart") is not None) else []
        rest = sort_faces((draft.minus(last[0]) if last else draft).concealed)

        def hand_tile(face: int, take_out: str) -> Element:
            action, verb = self._click[:2] if full and self._mode != TAKE_OUT else (take_out, "Take out")
            return tile_button(face, verb, action, face, kinds="star" * (face == starred))

        groups = [
            group(hand_tile(face, take_out) for face in faces)
            for faces, take_out in ((rest, TAKE_OUT), (last, "take_apart"))
            if faces
        ]
        for meld in draft.melds:
            shown = group(map(tile, set_faces(meld.faces, meld.sort)))
            label = f"Take out the {meld.kind.replace('_', ' ')} {meld}"
            groups.append(button(shown, "take_set", str(meld), kinds="set", aria_label=label, title=label))
        flowers = [tile_button(face, "Take out", TAKE_OUT, face) for face in sort_faces(draft.aside)]
        seats = {key: self._wind(key) for key in USUAL_WINDS if self._has(key)}
        seats |= {key: self._entry[key] for key in self._style_keywords() if self._entry.get(key)}
        under = [*facts(seats, self._rules), shelf("Flowers", flowers), *self._shelves()]
        return parts.felt(groups, len(draft.faces) - len(draft.aside), *under)

    def _wind(self, key: str) -> str:
        return self._entry.get(key) or USUAL_WINDS.get(key, "")

    def _message(self, error: str, wanted: int) -> Element:
        """There is always a line here, so that the palette doesn't move under the pointer."""
        short = error and not self._house_error and self._shortfall(wanted)
        problem = self._refusal or (not short and self._labelled(error))
        return parts.message(problem or short or HINT, gentle=not problem)

    def _shelves(self) -> list[Child]:
        return [self._shelf_of(key) for key in PILES]

    def _shelf_of(self, key: str) -> Element | None:
        with suppress(HandError):
            faces = enumerate(self._pile(key))
            return shelf(PILES[key], [tile_button(f, "Take out", "take_seen", key, i) for i, f in faces])
        return None

    def _hand_line(self, *buttons: Child) -> Element:
        example = self._example(self._rules)
        return box(
            "row",
            field("Hand", self._entry["hand"], "type", "hand", kinds="wide", placeholder=example),
            *buttons,
            button("Undo", "undo", enabled=bool(self._history), repeats=True),
            button("Clear", "clear"),
        )

    def _targets(self) -> dict[str, str]:
        sets = ["pung", "kong", "quint" if uses_card(self._rules) else "concealed_kong"]
        if self._rules is None or self._rules.claims_chows:
            sets.insert(0, "chow")
        piles = {key: SHORT_NAMES.get(key, label) for key, label in PILES.items() if self._has(key)}
        return {name: spoken(name) for name in ("hand", *sets)} | piles

    def _target_rows(self) -> list[Child]:
        return [box("row", "Add to", parts.switches("Add to", self._targets(), self._target, "target"))]

    def _palette(self, unfolded: bool = True) -> Element:
        left = in_set = whole_set(self._rules)
        if one_tile := self._target not in SET_LENGTHS:
            with suppress(HandError):
                left = self._left()
        keys = parts.palette_groups(
            in_set,
            lambda face: tile_button(face, "Add", "pick", face, enabled=face in left, repeats=one_tile),
        )
        modes = {self._click[0]: self._click[2], TAKE_OUT: "takes it out"}
        return parts.folder(
            "Pick tiles",
            *self._target_rows(),
            tile_keys("Tiles to add", *keys, kinds="tiles palette"),
            box("row", "A click on a tile in the hand", parts.switches("A click", modes, self._mode, "mode")),
            unfolded=unfolded,
        )

    def _winds(self, key: str) -> dict[str, str]:
        """The winds that a keyword may name, by their letters."""
        rules = self._rules
        if rules is None or (key == "prevailing" and not rules.has_last_round):
            return dict(WIND_NAMES)
        seats = winds(max(rules.players, rules.rounds if key == "prevailing" else 0))
        return (
            seats if key in USUAL_WINDS else {s: name for s, name in seats.items() if s != self._wind("seat")}
        )

    def _wind_options(self, key: str) -> dict[str, str]:
        """With the wind that an argument gave, even if it is impossible: the message says why."""
        given = self._wind(key)
        return self._winds(key) | ({given: WIND_NAMES[given]} if given else {})

    def _controls(self, *keys: str) -> list[Child]:
        """A control for each of these keywords that the rules have."""
        followed = (one for key in keys for one in (key, *(self._style_keywords() if key == "seat" else ())))
        return [self._control(key) for key in followed if self._has(key)]

    def _turn_field(self) -> Element:
        return field("Turn", self._entry.get("turn", ""), "type", "turn", kinds="short", inputmode="numeric")

    def _control(self, key: str) -> Element:
        value = self._entry.get(key)
        if key in PILES:
            return field(PILES[key], value or "", "type", key, kinds="wide")
        if key in COUNTERS:
            text = value or ""
            return field(
                COUNTERS[key], text, "type", key, kinds="short", placeholder="0", inputmode="numeric"
            )
        if key == RETIRED:
            return field(LABELS[key], value or "", "type", key, kinds="short", placeholder="as in WN")
        if key in self._notes():
            return parts.select(spoken(key), {"": "Not given", **self._notes()[key]}, value or "", "set", key)
        if key in FLAGS:
            return parts.checkbox((FLAGS | own_labels(self._rules))[key], bool(value), "set", key)
        options = ({"": "Nobody"} if key == "liable" else {}) | self._wind_options(key)
        return parts.select(SEATS[key], options, self._wind(key), "set", key)


def shelf(label: str, buttons: list[Element]) -> Element | None:
    return box("shelf", label, tile_keys(label, group(buttons))) if buttons else None
