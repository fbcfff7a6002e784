"""What `Replay` says of decisions: the advice at one, and a player's mistakes along the slider."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from mjstats.analysis.discards import discards
from mjstats.base.errors import counted
from mjstats.coaching.verdicts import THROWING
from mjstats.judge.advise import advise
from mjstats.results.results import Results
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.advice_view import MEANING, advice_table, points_writer
from mjstats.ui.widgets.background import Reply
from mjstats.ui.widgets.discards_view import discard_table
from mjstats.ui.widgets.parts import box, button, note
from mjstats.ui.widgets.rows import Row, rows_of
from mjstats.ui.widgets.scenes import Choice, Place, Scene, scene_of

SHOWN_ROWS = 3
SMALLEST_MARK = 0.45
"""The costliest mistake's mark has the size 1."""


class Comment(NamedTuple):
    advice: list[Row]
    by_speed: list[Row]  # the rows of `discards` that the rules allow
    is_outranked: bool


def comment_on(results: Results, deal: int, choice: Choice) -> Comment:
    position, is_outranked = choice.position, False
    if choice.action.kind == "pass":
        is_outranked = bool(results.decisions(deals=[deal]).set_index("step")["outranked"].loc[choice.step])
    rows = rows_of(discards(position)) if choice.action.kind in THROWING else []
    allowed = [row for row in rows if row["discard"] in position.discardable]
    return Comment(rows_of(advise(position)), allowed, is_outranked)


def comment_view(reply: Reply[Comment], choice: Choice) -> list[Child]:
    if reply.error:
        return [note(reply.error)]
    if not (reply.fresh and reply.value):
        return [box("working", parts.WORKING)]
    advice, by_speed, is_outranked = reply.value
    wind = WIND_NAMES[choice.position.seat]
    unknown = f" Another claim came first, so it is not known what {wind} chose." * is_outranked
    shown: list[Child] = [
        advice_table(choice.position.rules, advice, SHOWN_ROWS, None if is_outranked else choice.action),
        note(f"From what {wind} could see. {MEANING}{unknown}"),
    ]
    if by_speed:
        shown.append(
            parts.folder("By speed alone", discard_table(by_speed, SHOWN_ROWS, choice.action.tiles[0]))
        )
    return shown


def choice_switches(choices: Sequence[Choice], chosen: Choice) -> Element | None:
    """Where a scene has several decisions, a button for each."""
    names = {str(one.step): f"{WIND_NAMES[one.position.seat]}'s {_subject(one)}" for one in choices}
    return parts.switches("Decision", names, str(chosen.step), "choice") if len(choices) > 1 else None


def _subject(choice: Choice) -> str:
    position = choice.position
    if position.offered:
        return "answer"
    return f"tile {len(position.given) + 1}" if choice.action.kind == "give" else "move"


def mistakes_of(results: Results, deal: int, seat: int) -> list[Row]:
    player = int(results.starts.players_at(deal, seat))  # type: ignore[arg-type]
    judged = results.decisions(player, deals=[deal], judged=True, workers=1, progress=False)
    return rows_of(judged[judged["mistake"]])


def marks(mistakes: Reply[list[Row]], scenes: Sequence[Scene], shown: Choice | None) -> Element:
    rows = mistakes.value if mistakes.fresh and mistakes.value else []
    losses, buttons = [row["points_lost"] for row in rows], []
    for row in rows:
        scene, lost = scene_of(scenes, row["step"]), points_writer(losses)(-row["points_lost"])
        size = SMALLEST_MARK + (1 - SMALLEST_MARK) * row["points_lost"] / max(losses)
        label = f"Turn {row['turn']}: {row['habit']}, {lost}"
        looks: dict[str, Any] = {
            "style": f"left:{scene / (len(scenes) - 1):.2%};--size:{size:.2f}",
            "aria_pressed": str(shown is not None and shown.step == row["step"]).lower(),
        }
        buttons.append(
            button(None, "jump", scene, row["step"], kinds="mark", aria_label=label, title=label, **looks)
        )
    return box("marks", *buttons, role="group", aria_label="Mistakes")


def mistakes_note(mistakes: Reply[list[Row]], place: Place) -> Element | None:
    wind = WIND_NAMES[place.seat]
    if place.hand is None:
        return note(f"The log hides {wind}'s hand.")
    if mistakes.waiting:
        return box("note", f"Judging {wind}'s decisions…", aria_busy="true")
    if mistakes.error:
        return None
    if not mistakes.value:
        return note(f"{wind} makes no clear mistake.")
    return note(f"▼ marks {wind}'s {counted(len(mistakes.value), 'mistake')}.")
