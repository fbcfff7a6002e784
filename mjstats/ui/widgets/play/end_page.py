"""The page after a deal: its score, or the review of the person's play."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.advice_view import advice_rows, advice_table
from mjstats.ui.widgets.parts import box, button, note
from mjstats.ui.widgets.play.choices import offers
from mjstats.ui.widgets.play.ending import ending_board, ending_of, ending_words
from mjstats.ui.widgets.play.news import News
from mjstats.ui.widgets.play.review import Judged, chart_of, judge_moves, review_words
from mjstats.ui.widgets.play.sitting import Sitting
from mjstats.ui.widgets.play.turn_page import HINT_ROWS, InBackground, Moment, undo_button
from mjstats.ui.widgets.seat_view import seat_board

PATIENCE = 0.5
"""Seconds that a click waits for the end of a deal, so that the table doesn't blink."""


class EndPage:
    def __init__(self, in_background: InBackground, labelled: Callable[[str], str]) -> None:
        self._labelled, self._endings = labelled, in_background(ending_of, PATIENCE)
        self._reviews, self._advice = in_background(judge_moves), in_background(advice_rows, PATIENCE)
        self._charts = in_background(chart_of, 0)

    def draw(self, sitting: Sitting, moment: Moment) -> list[Child]:
        reply = self._endings.ask(sitting.results, sitting.deal, sitting.player, sitting.ends_match)
        if not (reply.fresh and reply.value):
            return [note(reply.error) if reply.error else box("working", parts.WORKING)]
        ending, last = reply.value, sitting.last_move
        label, action = ("Play again", "new_game") if sitting.over else ("Next deal", "next_deal")
        table = ending_board(ending, offers(button(label, action, moment.beat, kinds="offer winning")))
        views = {
            "score": "The score",
            "review": "Review my match" if sitting.ends_match else "Review my play",
        }
        chosen = "review" if moment.is_reviewing else "score"
        buttons = box("row", parts.switches("Show", views, chosen, "view"), undo_button(sitting))
        if moment.is_reviewing:
            return self._review(sitting, moment, table, buttons)
        news = News(ending.events, len(last.position.events) if last else 0, ending.seat, sitting.rules)
        return [table, buttons, news.line(), *ending_words(ending, self._labelled)]

    def _review(self, sitting: Sitting, moment: Moment, table: Element, buttons: Element) -> list[Child]:
        """Of this deal, or at the end of a match, of all."""
        deal = None if sitting.ends_match else sitting.deal
        first = sum(move.deal < (deal or 0) for move in sitting.moves)
        reply = self._reviews.ask(tuple(sitting.moves), first)
        if not (reply.fresh and reply.value is not None):
            return [
                table,
                buttons,
                note(reply.error) if reply.error else box("working", "Judging your play…"),
            ]
        shown = next((one for one in reply.value if one.number == moment.looked_at), None)
        chart = self._charts.ask(sitting.results, deal, sitting.player, reply.value)
        return [
            _table_then(sitting, shown, moment.beat) if shown else table,
            buttons,
            box("hint", self._advice_then(shown) if shown else None),
            *review_words(reply.value, moment.looked_at),
            note(chart.error) if chart.error else parts.answer(chart, chart.value),
        ]

    def _advice_then(self, judged: Judged) -> Element | None:
        position, action = judged.move.position, judged.move.action
        reply = self._advice.ask(position)
        if not (reply.fresh and reply.value):
            return None
        return advice_table(position.rules, reply.value, HINT_ROWS, action)


def _table_then(sitting: Sitting, judged: Judged, beat: int) -> Element:
    position = judged.move.position
    keys = offers(
        button("Play on from here", "try_again", beat, judged.number, kinds="offer"),
        button("Back to the end", "look_at", None, kinds="offer"),
    )
    asked = box("ask", f"Turn {position.turn}, as you saw it.")
    return seat_board(position.facts, asked, keys, names=sitting.names_by_seat(position.facts.seat))
