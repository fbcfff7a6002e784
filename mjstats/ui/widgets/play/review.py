"""The person's own decisions, judged as they were made: a replay would lose a claim that was outranked."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mjstats.base.errors import counted
from mjstats.coaching.verdicts import Option, Verdict, judge_action
from mjstats.results.decisions import tiles_text
from mjstats.results.results import Results
from mjstats.rules.options import Rules
from mjstats.ui.course import Course
from mjstats.ui.html.tree import Child, element
from mjstats.ui.report.charts import course_chart, deal_chart
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.advice_view import action_words, points_writer, reason_words
from mjstats.ui.widgets.parts import box, button, note
from mjstats.ui.widgets.play.sitting import Move

WORST_SHOWN = 5
MOST_REMEMBERED = 2048
"""More than the decisions of a match, so that none is judged twice."""

_judge = lru_cache(maxsize=MOST_REMEMBERED)(judge_action)


class Judged(NamedTuple):
    number: int  # among the person's moves
    move: Move
    verdict: Verdict

    @property
    def lost(self) -> float:
        return self.verdict.made.points_lost


def judge_moves(moves: Sequence[Move], first: int) -> list[Judged]:
    """From the move numbered `first` on, and only those that had an alternative."""
    return [
        Judged(number, move, _judge(move.position, move.action))
        for number, move in enumerate(moves[first:], first)
        if len(move.position.actions) > 1
    ]


def worst_of(judged: Sequence[Judged]) -> list[Judged]:
    return sorted((one for one in judged if one.verdict.is_mistake), key=lambda one: -one.lost)


def chart_of(results: Results, deal: int | None, player: int, judged: Sequence[Judged]) -> Element:
    """How a deal went, with a ring on each of the worst decisions. Without a `deal`, how the match went."""
    if deal is None:
        return course_chart(Course(results, results.evaluation(match=0)), player, {})
    marks = {one.move.step: _when(one.move, False) for one in worst_of(judged)[:WORST_SHOWN]}
    return deal_chart(results, deal, player, marks)


def review_words(judged: Sequence[Judged], shown: int | None) -> list[Child]:
    """`shown` is the number of the move that is on the table."""
    mistakes = worst_of(judged)
    sound = f"{len(judged) - len(mistakes)} of {counted(len(judged), 'decision')}"
    if not mistakes:
        return [parts.verdict("Nothing to correct.", f" In {sound} you chose the best, or one as good.")]
    write = points_writer([one.lost for one in mistakes])
    has_deals = len({one.move.deal for one in judged}) > 1
    lines: list[list[Child]] = [
        [
            button(_when(one.move, has_deals), "look_at", one.number, kinds="link"),
            _choice(one.move.position.rules, one.verdict.made),
            _choice(one.move.position.rules, one.verdict.best),
            write(-one.lost),
            element("span", f"{one.verdict.habit}: ".capitalize(), *reason_words(one.verdict.made.reason)),
        ]
        for one in mistakes[:WORST_SHOWN]
    ]
    by_kind = ", ".join(f"{write(lost).lstrip('+')} in {kind}" for kind, lost in _by_kind(mistakes))
    head = ("When", "You chose", "Better", "Points", "Why")
    marks = ["top" * (one.number == shown) for one in mistakes]
    return [
        parts.verdict(
            f"In {sound} you chose the best, or one as good.", f" The rest cost you points: {by_kind}."
        ),
        parts.table("Costliest decisions", head, lines, marks),
        note("Each is judged on what you could see, not on how it turned out. Click one to see that table."),
    ]


def _by_kind(mistakes: Sequence[Judged]) -> list[tuple[str | None, float]]:
    """The points lost to each kind of mistake, the costliest first."""
    lost: defaultdict[str | None, float] = defaultdict(float)
    for one in mistakes:
        lost[one.verdict.kind] += one.lost
    return sorted(lost.items(), key=lambda item: -item[1])


def _choice(rules: Rules, option: Option) -> Element:
    action = option.action
    return box("choice", *action_words(rules, action.kind, tiles_text(action), action.owner))


def _when(move: Move, has_deals: bool) -> str:
    turn = "before play" if move.position.passing else f"turn {move.position.turn}"
    return f"Deal {move.deal + 1}, {turn}" if has_deals else turn.capitalize()
