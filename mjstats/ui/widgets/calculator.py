"""`ScoreCalculator`."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from mjstats.base.errors import HandError
from mjstats.rules.options import Rules, RulesLike
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.scoring.score import Score, score
from mjstats.styles import DEFAULT_PRESET, required_part
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE
from mjstats.tiles.hand import HandLike
from mjstats.tiles.notation import read_tile
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.draft import Draft, hand_size, uses_card, wins_on_flowers
from mjstats.ui.widgets.hand_panel import Entry, HandPanel
from mjstats.ui.widgets.keywords import COUNTERS, FLAGS, PILES, SEATS
from mjstats.ui.widgets.parts import box, note, typed_number
from mjstats.ui.widgets.rows import Row, rows_of
from mjstats.ui.widgets.score_card import score_card

SELF_DRAW = "self_draw"
SWITCHED_BY = {"liable": "liability", "ura_indicators": "ura_dora"}
"""The keywords that a house option can turn off, with its field in the rules' record."""


class Win(NamedTuple):
    """What is on the page, as `score` and `settle` take it. `problem` is why it can't be scored yet."""

    hand: str
    rules: Rules
    how: dict[str, Any]
    losers: dict[str, str]  # by seat: all of them, or none
    problem: str = ""
    penalty: Any = None  # for a dead hand, as typed


class ScoreCalculator(HandPanel):
    """Click or type a winning hand, and see what it is worth and who pays. It takes `mj.score`'s keywords.

    >>> ScoreCalculator("123p678s555m777z11z", winning_tile="1z").score.value
    3
    """

    __module__ = "mjstats.widgets"
    _title = "Score calculator"
    _keywords = (*SEATS, SELF_DRAW, *FLAGS, *COUNTERS, *(key for key in PILES if key != "visible"))
    _click = ("win_on", "Win on", "makes it the winning tile")
    _kept_by_clear = ("prevailing",)
    _wants_a_win = True

    def __init__(
        self,
        hand: HandLike | None = None,
        rules: RulesLike = DEFAULT_PRESET,
        *,
        winning_tile: str | None = None,
        indices: bool = False,
        **how: Any,
    ) -> None:
        super().__init__(hand, rules, how, indices)
        if winning_tile is not None:
            self._take_winning_tile(read_tile(winning_tile, for_card=uses_card(self._rules)))
        self._scores = self._in_background(_score_and_settle)
        self._show()

    @property
    def score(self) -> Score:
        """The `Score` of what is on the page, or the error that the page shows."""
        self._require_good_options()
        return _score_and_settle(self._win())[0]

    # The winning tile is the last concealed one in the text, so it outlasts any typing that leaves it there.
    # While a whole hand is being corrected, the entry's `apart` names it too, so that no new tile wins.

    def _take_winning_tile(self, face: int) -> None:
        """As in `score`, a hand that is one tile short gets it."""
        draft = self._draft()
        if draft.size == hand_size(self._rules):
            draft = draft.plus(face)
        alike = [held for held in draft.concealed if face in (held, KIND_OF_FACE[held])]
        if alike:
            self._entry |= self._hand_changes(draft, min(alike))  # a plain five before a red one
        elif face in draft.aside and wins_on_flowers(draft, self._rules):
            self._entry |= self._hand_changes(draft, None)
        else:
            raise HandError(
                f"winning_tile is {FACE_NAMES[face]}, but {draft.text} has no such concealed tile."
            )

    def _apart(self) -> int | None:
        return next(reversed(self._draft().concealed), None)

    def _hand_changes(self, draft: Draft, apart: int | None) -> Entry:
        return {"hand": draft.text if apart is None else draft.text_ending_in(apart)}

    def _add(self, draft: Draft, added: int | None) -> None:
        super()._add(draft, added if self._entry.get("apart") is None else None)

    def _take_out(self, draft: Draft) -> None:
        kept = self._apart() if self._is_full(self._draft()) else self._entry.get("apart")
        self._rewrite(draft, self._apart(), apart=kept)

    def _do_pick(self, face: int) -> None:
        winning, whole = None, False
        with suppress(HandError):  # a pile can be added to while the hand's text is wrong
            winning, whole = self._apart(), self._is_full(self._draft())
        super()._do_pick(face)
        if winning is not None and winning not in self._draft().concealed:
            self._entry = self._entry | {"apart": None}
            self._refusal = "The winning tile went into that set. Click the tile that won." * whole

    def _do_win_on(self, face: int) -> None:
        if face in (draft := self._draft()).concealed:
            self._rewrite(draft, face, apart=None)

    def _win(self) -> Win:
        losers = self._losers()
        losers = losers if all(text.strip() for text in losers.values()) else {}
        try:
            how = self._situation() | {"winning_tile": self._winning_tile()}
        except HandError as error:
            return Win(self._entry["hand"], self._chosen, {}, losers, str(error))
        penalty = self._entry.get("penalty", "").strip()
        return Win(
            self._entry["hand"], self._chosen, how, losers, "", typed_number(penalty) if penalty else None
        )

    def _winning_tile(self) -> str | None:
        draft, face = self._draft(), self._apart()
        if draft.size > hand_size(self._rules):
            return None if face is None else FACE_NAMES[face]
        if wins_on_flowers(draft, self._rules):
            return None
        raise HandError(self._shortfall(hand_size(self._rules) + 1))

    def _has(self, key: str) -> bool:
        if key == "discarded":  # it matters only for furiten
            return self._chosen.has_furiten
        return super()._has(key) and (key not in SWITCHED_BY or bool(self._chosen.record[SWITCHED_BY[key]]))

    def _do_source(self, source: str) -> None:
        self._enter(self_draw=source == SELF_DRAW, discarder="" if source == SELF_DRAW else source)

    def _labelled(self, message: str) -> str:
        """`settle` begins what it says of a loser's hand with the seat's letter."""
        message = re.sub(r"^Seat (\w): ", lambda seat: f"In {WIND_NAMES[seat[1]]}'s hand: ", message)
        return super()._labelled(message)

    def _source(self) -> Child:
        seats = list(self._winds("seat"))
        seat = self._wind("seat")
        playing = [
            other for other in seats if other == seat or other not in (self._entry.get("retired") or "")
        ]
        left = playing[playing.index(seat) - 1] if seat in seats else ""
        chosen = SELF_DRAW if self._entry.get(SELF_DRAW) else self._entry.get("discarder") or left
        options = {SELF_DRAW: "Self-draw"} | {
            key: f"{name}'s discard" for key, name in self._wind_options("discarder").items()
        }
        return parts.select("Won on", options, chosen, "source")

    def _losers(self) -> dict[str, str]:
        """The text of each other seat's hand, under rules in which it counts."""
        seats = self._winds("discarder") if self._chosen.pays_losers else ()
        return {seat: self._entry.get(f"hand_{seat}", "") for seat in seats}

    def _body(self) -> list[Child]:
        win, losers = self._win(), self._losers()
        reply = self._faded_by_bad_options(self._scores.ask(win))
        hands = [
            parts.field(f"{WIND_NAMES[seat]}'s hand", text, "type", f"hand_{seat}", kinds="wide")
            for seat, text in losers.items()
        ]
        if losers:
            hands.append(
                parts.field(
                    "Dead hand's penalty", self._entry.get("penalty", ""), "type", "penalty", kinds="short"
                )
            )
        assumed = "Until every loser's hand is given, the payments take them all to be worth 0."
        return [
            self._felt(),
            self._hand_line(),
            self._message(reply.error, hand_size(self._rules) + 1),
            box("folders", self._palette(), self._house_options()),
            box("row", *self._controls("seat", "prevailing"), self._source(), *self._controls("liable")),
            box("row", *self._controls(*FLAGS, *COUNTERS)),
            box("row fields", *self._controls(*PILES), *hands),
            note(assumed if losers and not win.losers else ""),
            parts.answer(reply, *(score_card(*reply.value, labelled=self._labelled) if reply.value else ())),
        ]


def _score_and_settle(win: Win) -> tuple[Score, list[Row]]:
    """The score, and the rows of `settle` if the losers' hands are given. Its payments are then theirs."""
    if win.problem:
        raise HandError(win.problem)
    scored = score(win.hand, win.rules, **win.how)
    if not (win.losers and scored.legal):
        return scored, []
    seat, how = scored.assumed["seat"], {key: value for key, value in win.how.items() if key != "seat"}
    settle = required_part(win.rules.style, "losers")
    rows = rows_of(settle(win.losers | {seat: win.hand}, win.rules, winner=seat, penalty=win.penalty, **how))
    payments = {row["seat"]: row["delta"] for row in rows}
    return replace(scored, payments=payments, points=payments[seat]), rows
