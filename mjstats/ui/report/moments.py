"""The parts of a report that show play itself: the worst decisions, and the course of each game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from mjstats.base.errors import counted
from mjstats.base.progress import progress_bar
from mjstats.base.text import printable
from mjstats.coaching.judging import verdict_at
from mjstats.judge.advise import advise
from mjstats.ui.course import Course
from mjstats.ui.html.tree import Child, element
from mjstats.ui.report.charts import course_chart, deal_chart
from mjstats.ui.report.review import Review
from mjstats.ui.widgets.advice_view import MEANING, advice_table, row_words
from mjstats.ui.widgets.parts import box, folder, note, score_text, signed, tiles
from mjstats.ui.widgets.rows import rows_of
from mjstats.ui.widgets.seat_view import seat_board
from mjstats.ui.widgets.words import wind_of

ALTERNATIVES = 3
MOST_MATCHES, MOST_DEALS = 4, 40
"""Only the latest get a chart."""
MOST_RINGS = 3


def worst_decisions(review: Review) -> list[Child]:
    if review.worst.empty:
        return [note("There is none to show.")]
    ranked = enumerate(rows_of(review.worst), 1)
    return [note(MEANING), *_drawn(review, [partial(_decision, review, *one) for one in ranked], "tables")]


def _drawn(review: Review, drawings: Sequence[Callable[[], Element]], unit: str) -> list[Element]:
    """Each takes a moment, so they get a bar."""
    drawn = []
    with progress_bar(len(drawings), unit, shown=review.progress is True) as bar:
        for draw in drawings:
            drawn.append(draw())
            bar.update()
    return drawn


def _decision(review: Review, rank: int, row: Mapping[str, Any]) -> Element:
    results, deal, step = review.results, row["deal"], row["step"]
    position, made = results.position(deal, step=step), verdict_at(results, deal, step, review.effort).made
    advice, offer = rows_of(advise(position, effort=review.effort)), position.facts.offer
    offered = (
        element("span", f"{wind_of(offer.seat)} gave up ", tiles(position.offered or "")) if offer else None
    )
    return box(
        "decision",
        element(
            "h3",
            f"{rank}. {row['habit'].capitalize()}",
            box("cost", review.signed(-row["points_lost"]), tag="span"),
        ),
        note(
            f"{review.deal_name(deal)}, turn {row['turn']} · {row['kind']}"
            + " · it dealt in" * row["dealt_in"]
        ),
        _source(review, deal),
        seat_board(position.facts),
        box(
            "verdict",
            offered,
            element("span", "Played: ", *row_words(position.rules, row)),
            element("b", "Better: ", *row_words(position.rules, advice[0])),
        ),
        advice_table(position.rules, advice, ALTERNATIVES, made.action),
        folder("The course of this deal", deal_chart(results, deal, review.player, {step: "This decision"})),
        folder("The position as text, for mj.Position.from_text", box("code", position.to_text())),
        tag="article",
        id=f"decision-{rank}",
    )


def _source(review: Review, deal: int) -> Element | None:
    """Which log to open, to see the deal in another viewer."""
    file = review.file_of(deal)
    return box("note source", f"From {printable(file)}") if file else None


def games(review: Review) -> list[Child]:
    matches, deals = review.seats["match"].dropna().unique(), rows_of(review.seats)
    shown: list[Child] = [
        note(
            "Each line is what that player could expect from the tiles in their own sight, so the chances "
            "need not add up to 100%. Rings mark the costliest mistakes."
        )
    ]
    if len(matches) > MOST_MATCHES:
        shown.append(note(f"These are the last {MOST_MATCHES} of {len(matches):,} matches."))
    of_matches = [partial(_match, review, int(match)) for match in matches[-MOST_MATCHES:]]
    of_deals = [partial(_deal, review, row, len(deals) == 1) for row in deals[-MOST_DEALS:]]
    charts, split = _drawn(review, [*of_matches, *of_deals], "charts"), len(of_matches)
    title = "Deal by deal" if len(deals) <= MOST_DEALS else f"The last {MOST_DEALS} deals"
    return [*shown, *charts[:split], element("h3", title), element("div", *charts[split:])]


def _match(review: Review, match: int) -> Element:
    results = review.results
    course = Course(results, results.evaluation(match=match))
    _, part = results.part_with(match=match)
    (own,) = rows_of(part.matches.query(f"match == {match} and player == {review.player}"))
    ending = f"place {own['final_rank']}" if own["finished"] else "unfinished"
    mistakes = review.worst[review.worst["deal"].isin(course.lines[0].rows["deal"])]
    marks = {course.place_of(row["deal"], row["step"]): _label(review, row) for row in rows_of(mistakes)}
    source = _source(review, int(course.lines[0].rows["deal"].iloc[0]))
    title = f"Match {match}: {ending}, with {score_text(own['score'])}"
    return element("div", element("h3", title), source, course_chart(course, review.player, marks))


def _deal(review: Review, seat: Mapping[str, Any], is_open: bool) -> Element:
    mistakes = review.mistakes[review.mistakes["deal"] == seat["deal"]]
    marks = {
        row["step"]: _label(review, row) for row in rows_of(mistakes.nlargest(MOST_RINGS, "points_lost"))
    }
    fate = "won, " if seat["won"] else "dealt in, " if seat["dealt_in"] else ""
    title = f"{review.deal_name(seat['deal'])}: {fate}{signed(seat['delta'])}"
    remark = note(f"{counted(len(mistakes), 'mistake')}, {review.amount(seat['points_lost'])} lost")
    chart = deal_chart(review.results, seat["deal"], review.player, marks)
    return box("deal", element("summary", title, remark), chart, tag="details", open="" if is_open else None)


def _label(review: Review, row: Mapping[str, Any]) -> str:
    return f"Deal {row['deal']}, turn {row['turn']}: {row['habit']}, {review.amount(row['points_lost'])} lost"
