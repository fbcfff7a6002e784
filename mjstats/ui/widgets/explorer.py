"""`HandExplorer`."""

import random
from typing import Any, ClassVar, NamedTuple, Unpack
from xml.etree.ElementTree import Element

from mjstats.analysis.odds.odds import odds
from mjstats.base.errors import HandError
from mjstats.base.randomness import read_seed
from mjstats.judge.advise import advise
from mjstats.rules.options import RulesLike
from mjstats.rules.situation import SITUATION_KEYS, Situation
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.position.position import Position
from mjstats.tiles.canonical import write_in_order, write_tiles
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES, KIND_OF_FACE
from mjstats.tiles.hand import Hand, HandLike
from mjstats.ui.html.cells import percent
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.advice_view import MEANING, advice_table, advice_verdict, thrown_face
from mjstats.ui.widgets.background import Reply
from mjstats.ui.widgets.chart import Curve, chart
from mjstats.ui.widgets.discards_view import discard_table
from mjstats.ui.widgets.draft import hand_size, is_drawable, whole_set
from mjstats.ui.widgets.findings import (
    AskedHand,
    Findings,
    fastest_discard,
    find,
    route_rows,
    routes_table,
    waiting_hand,
    win_verdict,
)
from mjstats.ui.widgets.hand_panel import HandPanel
from mjstats.ui.widgets.keywords import COUNTERS, LABELS, PILES
from mjstats.ui.widgets.parts import answer, box, button, note, section, tile, tile_button
from mjstats.ui.widgets.position_entry import in_the_pages_words
from mjstats.ui.widgets.rows import Row, rows_of

FIRST_ACTIONS, FIRST_DISCARDS, FIRST_ROUTES, CURVES = 3, 4, 6, 3


class Advice(NamedTuple):
    position: Position
    rows: list[Row]


class HandExplorer(HandPanel):
    """Click or type a hand, and see the advice, its waits, its routes and its chance to win.

    `rules=None` looks at shape alone. `seed` fixes the tiles that Draw and Deal give.

    >>> explorer = HandExplorer("234678p3455577s", "riichi", seat="E")
    >>> explorer.hand, explorer.situation
    (Hand('234678p3455577s'), {'seat': 'E'})
    """

    __module__ = "mjstats.widgets"
    _title = "Hand explorer"
    _optional_rules = True
    _labels: ClassVar = LABELS | {"turn": "Turn"}
    _keywords = SITUATION_KEYS
    _click = ("throw", "Throw", "throws it")
    _kept_by_clear = ("seat", "prevailing")
    _wants_a_win = False

    def __init__(
        self,
        hand: HandLike | None = None,
        rules: RulesLike | None = DEFAULT_PRESET,
        *,
        seed: int | None = None,
        indices: bool = False,
        **situation: Unpack[Situation],
    ) -> None:
        self._chance = random.Random(read_seed(seed))
        super().__init__(hand, rules, situation, indices)
        self._findings, self._advice = self._in_background(find), self._in_background(_advice)
        self._routes, self._odds = self._in_background(route_rows, 0), self._in_background(_odds, 0)
        self._unfolded: set[str] = set()
        self._show()

    @property
    def hand(self) -> Hand:
        """The hand on the page; a `HandError` while it is none. Setting it changes the page."""
        return Hand(self._entry["hand"], self._rules)

    @hand.setter
    def hand(self, hand: HandLike) -> None:
        with self._changing():
            self._enter(hand=str(Hand(hand, self._rules)), apart=None)

    @property
    def situation(self) -> dict[str, Any]:
        """What is set on the page, as keywords for `mj.discards` and the like."""
        return self._situation()

    def _do_throw(self, face: int) -> None:
        draft = self._draft()
        if face in draft.loose and self._is_full(draft):
            self._rewrite(draft.minus(face), None, discarded=write_in_order([*self._pile("discarded"), face]))

    def _do_draw(self, kind: int | None = None) -> None:
        """Any unseen tile, or one of a kind."""
        left = [face for face in self._left().elements() if is_drawable(face, self._rules)]
        wall = [face for face in left if kind in (None, KIND_OF_FACE[face])]
        if not wall:
            raise HandError("No such tile is left to draw.")
        self._do_add(self._chance.choice(wall) if kind is None else min(wall))

    def _do_deal(self) -> None:
        wall = [face for face in whole_set(self._rules).elements() if is_drawable(face, self._rules)]
        faces = self._chance.sample(wall, hand_size(self._rules) + 1)
        self._replace_entry(self._cleared() | {"hand": write_tiles(faces), "apart": faces[-1]})

    def _do_unfold(self, name: str) -> None:
        self._unfolded ^= {name}

    def _body(self) -> list[Child]:
        latest = self._findings.ask(self._entry["hand"], self._rules, self._situation(), self._apart())
        reply = self._faded_by_bad_options(latest)
        found = reply.value
        throwing = found is not None and reply.fresh and found.must_discard
        advice = self._ask_advice(found) if found else None
        table = parts.folder(
            "Seat and seen tiles",
            box(
                "row",
                *self._controls("seat", "prevailing"),
                self._turn_field() if self._rules else None,
                *self._controls("riichi", *COUNTERS),
            ),
            box("row fields", *self._controls(*PILES)),
        )
        return [
            self._felt(_starred(found, advice) if found and throwing else None),
            self._hand_line(
                button("Draw", "draw", enabled=not throwing, title="Draw one of the unseen tiles at random"),
                button("Deal", "deal", title="Start again with a random hand"),
            ),
            self._message(reply.error, hand_size(self._rules)),
            box("folders", self._palette(), table, self._house_options()),
            note(
                f"Below is the last hand that could be read, {found.asked.hand}."
                if found and latest.error
                else ""
            ),
            answer(reply, *(self._results(found, advice) if found else ())),
        ]

    def _ask_advice(self, found: Findings) -> Reply[Advice] | None:
        if not (found.plays_on and found.asked.rules):
            return None
        return self._advice.ask(found.asked, self._apart(), self._entry.get("turn", ""))

    def _results(self, found: Findings, advice: Reply[Advice] | None) -> list[Child]:
        return [
            *(self._discards(found, advice) if found.must_discard else waiting_hand(found)),
            box("columns", self._routes_section(found.asked), self._curve(found.asked)),
        ]

    def _more(self, name: str, first: int, total: int) -> tuple[int, Element | None]:
        """How many rows to show, and the button that changes it."""
        everything = name in self._unfolded
        label = f"Show fewer {name}" if everything else f"Show all {total} {name}"
        toggle = button(label, "unfold", name, kinds="link") if total > first else None
        return total if everything else first, toggle

    def _advised(self, reply: Reply[Advice]) -> Element:
        if reply.error:
            return note(f"There is no advice in points. {self._labelled(in_the_pages_words(reply.error))}")
        if reply.value is None:
            return answer(reply)
        position, rows = reply.value
        rules, turn = position.rules, position.turn
        most, more = self._more("actions", FIRST_ACTIONS, len(rows))
        table = advice_table(
            rules,
            rows,
            most,
            press=lambda row: ("throw", thrown_face(row)) if row["action"] == "discard" else None,
        )
        assumed = (
            f" Judged at turn {turn}, with nothing known of the others: the Adviser takes a whole table. "
        )
        return answer(reply, advice_verdict(rules, rows), table, note(MEANING, assumed, more))

    def _discards(self, found: Findings, advice: Reply[Advice] | None) -> list[Child]:
        """The advice leads, and the count of useful tiles follows it."""
        won = win_verdict(found, self._labelled) if found.has_won else []
        most, more = self._more("discards", FIRST_DISCARDS, len(found.rows))
        table = discard_table(
            found.rows, most, draw=lambda t: tile_button(t, "Throw", "throw", FACE_BY_NAME[t])
        )
        meaning = "Shanten counts the tiles to a ready shape"
        meaning += "; legal distance, to one that is allowed to win. " if found.asked.rules else ". "
        if advice is None:
            return [*(won or [parts.verdict(*fastest_discard(found))]), table, note(meaning, more)]
        speed = section("By speed alone", box("prompt", *fastest_discard(found)), table, note(meaning, more))
        return [*won, self._advised(advice), speed]

    def _routes_section(self, asked: AskedHand) -> Element | None:
        rules = asked.rules
        if rules is None:
            return None
        reply = self._routes.ask(asked)
        rows = reply.value or []
        most, more = self._more("routes", FIRST_ROUTES, len(rows))
        table = routes_table(rows, rules, most)
        return section(
            "Routes to a win",
            note(self._labelled(reply.error)) if reply.error else answer(reply, table, more),
        )

    def _curve(self, asked: AskedHand) -> Element:
        reply = self._odds.ask(asked)
        curves = [
            Curve([tile(name) if name else None, _chance_text(rows[-1])], *_columns(rows, "win"))
            for name, rows in (reply.value or {}).items()
        ]
        drawn = chart(curves, "draws left", "chance to win") if curves else None
        model = note("One player drawing alone, with no claims.")
        return section(
            "Chance to win by self-draw",
            note(self._labelled(reply.error)) if reply.error else answer(reply, drawn, model),
        )


def _starred(found: Findings, advice: Reply[Advice] | None) -> int | None:
    """The face to throw: the advised one, or where there is no advice, the fastest."""
    if advice is None or advice.error:
        return FACE_BY_NAME[found.rows[0]["discard"]] if found.plays_on else None
    return thrown_face(advice.value.rows[0]) if advice.fresh and advice.value else None


def _advice(asked: AskedHand, drawn: int | None, turn: str) -> Advice:
    hand, rules, situation = asked
    assert rules is not None
    keywords: dict[str, Any] = {"turn": parts.typed_number(turn) if turn.strip() else None}
    keywords["drawn"] = FACE_NAMES[drawn] if drawn in hand.faces else None
    position = Position(hand, rules, **keywords, **situation)
    return Advice(position, rows_of(advise(position)))


def _odds(asked: AskedHand) -> dict[str | None, list[Row]]:
    """The rows of the best few discards."""
    table = odds(asked.hand, asked.rules, by_draw=True, nearest_only=True, progress=False, **asked.situation)
    by_discard: dict[str | None, list[Row]] = {}
    for row in rows_of(table):
        by_discard.setdefault(row["discard"], []).append(row)
    return dict(list(by_discard.items())[:CURVES])


def _columns(rows: list[Row], name: str) -> list[list[float]]:
    return [[row[name + end] for row in rows] for end in ("", "_low", "_high")]


def _chance_text(row: Row) -> str:
    return percent(row["win"]) if row["exact"] else f"about {percent(row['win'])}"
