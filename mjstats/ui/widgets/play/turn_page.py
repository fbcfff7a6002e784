"""The page while a deal is under way. It is drawn from the person's position alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from mjstats.table.actions import Action
from mjstats.table.position.position import Position
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.advice_view import MEANING, advice_rows, advice_table, advice_verdict, is_row_of
from mjstats.ui.widgets.background import BackgroundTask, Reply
from mjstats.ui.widgets.findings import MOST_LAID_OUT, AskedHand, route_rows, routes_table
from mjstats.ui.widgets.parts import box, button, checkbox, note
from mjstats.ui.widgets.play.choices import Choices, offers
from mjstats.ui.widgets.play.news import News
from mjstats.ui.widgets.play.opening import Opening
from mjstats.ui.widgets.play.sitting import Sitting
from mjstats.ui.widgets.play.standing import standing
from mjstats.ui.widgets.rows import Row
from mjstats.ui.widgets.seat_view import NO_ORDER, seat_board

HINT_ROWS = 3
InBackground = Callable[..., BackgroundTask[Any]]


@dataclass
class Moment:
    """What has been clicked since the game last moved.

    A click names the `beat` of its page, so one that was meant for an earlier page does nothing.
    """

    beat: int
    is_animated: bool = False
    begun: str = ""  # the kind of an action that takes a second click
    wants_hint: bool = False
    is_reviewing: bool = False
    looked_at: int | None = None  # the number of a move in the review


class TurnPage:
    """The attributes are the person's preferences."""

    def __init__(self, in_background: InBackground, labelled: Callable[[str], str], hints: bool) -> None:
        self._labelled, self._standings = labelled, in_background(standing)
        self._hints, self._aims = in_background(advice_rows, 0), in_background(route_rows, 0)
        self.always_hints, self.is_quick = hints, False
        self.shows_aims: bool | None = None  # until its box is clicked, only a card is shown

    def draw(self, sitting: Sitting, position: Position, moment: Moment) -> Element:
        last, seat, rules = sitting.last_move, position.facts.seat, position.rules
        news = News(position.events, len(last.position.events) if last else 0, seat, rules)
        order = news.order() if moment.is_animated and not self.is_quick else NO_ORDER
        hint = self._hints.ask(position) if moment.wants_hint or self.always_hints else None
        advised = _action_of(hint.value[0], position) if hint and hint.fresh and hint.value else None
        choices, names = Choices(position, moment.beat, moment.begun, advised), sitting.names_by_seat(seat)
        shows_aims = rules.uses_card if self.shows_aims is None else self.shows_aims
        buttons = box(
            "row",
            button("Hint", "hint", enabled=hint is None, data_key="h"),
            undo_button(sitting),
            checkbox("Hint at every move", self.always_hints, "always_hints"),
            checkbox("Show the card" if rules.uses_card else "Show patterns", shows_aims, "aims"),
            None if last else button("How a real table begins", "opening", 0, kinds="link"),
        )
        return box(
            f"column turn beat{moment.beat % 2}",
            seat_board(
                position.facts, *choices.under_the_hand(), draw=choices.hand_tile, names=names, order=order
            ),
            self._remarks(sitting, position),
            buttons,
            news.line(),
            box("hint", *self._hint_words(hint, position, choices) if hint else ()),
            box("aims", self._aims_words(position) if shows_aims else None),
            style=f"--moves:{len(order)}",
        )

    def _remarks(self, sitting: Sitting, position: Position) -> Element:
        reply = self._standings.ask(position, sitting.last_move)
        said = [
            box("remark" + " warning" * remark.warning, *parts.with_tiles(self._labelled(remark.text)))
            for remark in (reply.value or () if reply.fresh else ())
        ]
        return box("remarks", *said, note(reply.error), role="status", aria_busy=str(reply.waiting).lower())

    def _hint_words(self, reply: Reply[list[Row]], position: Position, choices: Choices) -> list[Child]:
        if not (reply.fresh and reply.value):
            return [note(self._labelled(reply.error)) if reply.error else box("working", "Thinking…")]
        table = advice_table(
            position.rules, reply.value, HINT_ROWS, press=lambda row: choices.click(_action_of(row, position))
        )
        return [advice_verdict(position.rules, reply.value), table, note(MEANING)]

    def _aims_words(self, position: Position) -> Element:
        reply = self._aims.ask(AskedHand(position.hand, position.rules, position.situation))
        if reply.error:
            return note(self._labelled(reply.error))
        rows = [row for row in (reply.value or [])[1:] if row["distance"] is not None]
        shown = (
            "The faded tiles are those that you lack."
            if position.rules.uses_card
            else "These bring it nearer."
        )
        meaning = f"Distance counts the tiles to ready. {shown}"
        table = routes_table(rows, position.rules, MOST_LAID_OUT - 1, with_tiles=True)
        return parts.answer(reply, table, note(meaning))


def opening_page(sitting: Sitting, position: Position, step: int) -> Element:
    opening = Opening(position, sitting.names_by_seat(position.facts.seat), f"{sitting.seed} {sitting.deal}")
    if step >= (last := len(opening.steps) - 1):
        return opening.board(last, offers(button("Play", "opening", None, kinds="offer winning")))
    onward = button("Next", "opening", step + 1, kinds="offer winning")
    return opening.board(step, offers(button("Skip", "opening", None, kinds="offer"), onward))


def undo_button(sitting: Sitting) -> Element:
    return button("Undo", "undo", enabled=bool(sitting.moves), repeats=True, data_key="u")


def _action_of(row: Row, position: Position) -> Action:
    return next(action for action in position.actions if is_row_of(row, action))
