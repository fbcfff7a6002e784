"""The rows of `advise` as the widgets show them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from mjstats.coaching.verdicts import THROWING
from mjstats.judge.advice import TOO_CLOSE
from mjstats.judge.advise import advise
from mjstats.results.decisions import tiles_text
from mjstats.rules.options import Rules
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.table.actions import Action
from mjstats.table.position.position import Position
from mjstats.tiles.faces import FACE_BY_NAME
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets.parts import box, button, table, tiles, with_tiles
from mjstats.ui.widgets.rows import Row, rows_of
from mjstats.ui.widgets.words import spoken

VERBS = {"discard": "Throw", "nuki": "Set aside", "abort": "Abort the deal", "blank": "Trade a blank for"}
"""An action of any other kind is called by its kind."""
MEANING = (
    "Points are what the deal is expected to bring from now on. Deals in is the chance to throw someone's "
    "winning tile before it ends, and Risk that this very tile is one."
)


def advice_rows(position: Position) -> list[Row]:
    return rows_of(advise(position))


def verb_of(rules: Rules, kind: str) -> str:
    if kind == "riichi" and not rules.has_sticks:
        return "Declare ready with"
    return VERBS.get(kind, spoken(kind))


def action_words(rules: Rules, kind: str, tiles_played: str, owner: str | None = None) -> list[Child]:
    """An action as a player says it, with its tiles drawn."""
    return [
        f"{verb_of(rules, kind)} ",
        tiles(tiles_played) if tiles_played else None,
        f" for {WIND_NAMES[owner]}'s joker" if owner else None,
    ]


def is_row_of(row: Row, action: Action) -> bool:
    return (row["action"], row["tiles"], row.get("owner")) == (action.kind, tiles_text(action), action.owner)


def thrown_face(row: Row) -> int | None:
    """The tile that a row's action throws, if it throws one."""
    return FACE_BY_NAME[row["tiles"]] if row["action"] in THROWING else None


def points_writer(values: Sequence[float]) -> Callable[[float], str]:
    """Signed figures with the decimals that the largest of them needs.

    >>> points_writer([1234.5, -20])(-20.4), points_writer([3.14159])(3.14159)
    ('−20', '+3.14')
    """
    largest = max(map(abs, values))
    decimals = 0 if largest >= 100 else 1 if largest >= 10 else 2
    return lambda points: f"{points:+z,.{decimals}f}".replace("-", "−")


def reason_words(reason: str) -> list[Child]:
    return with_tiles(reason.removeprefix(f"{TOO_CLOSE}: "))


def advice_verdict(rules: Rules, rows: Sequence[Row]) -> Element:
    """The best action and why, in a line."""
    best, close = rows[0], sum(row["too_close"] for row in rows[1:])
    others = "One other is" if close == 1 else f"{close} others are"
    return box(
        "verdict",
        element("b", *row_words(rules, best)),
        " – ",
        *reason_words(best["reason"]),
        f". {others} about as good." if close else ".",
        role="status",
    )


def advice_table(
    rules: Rules,
    rows: Sequence[Row],
    most: int,
    chosen: Action | None = None,
    press: Callable[[Row], Sequence[Any] | None] = lambda row: None,
) -> Element:
    """The first rows, and that of the `chosen` action wherever it ranks. `press` gives a row's click."""
    is_chosen = [chosen is not None and is_row_of(row, chosen) for row in rows]
    write = points_writer([row["points"] for row in rows])
    columns: dict[str, Callable[[Row], str]] = {
        "Points": lambda row: write(row["points"]),
        "Wins": lambda row: f"{row['win']:.0%}",
        "Deals in": lambda row: f"{row['deal_in']:.0%}",
    }
    if any(row["risk"] for row in rows):
        columns["Risk"] = lambda row: f"{row['risk']:.1%}"
    if "final_rank" in rows[0]:
        columns["Place"] = lambda row: f"{row['final_rank']:.2f}"
    lines: list[list[Child]] = []
    marks = []
    for place, row in enumerate(rows):
        if place < most or is_chosen[place]:
            tags = {"best": place == 0, "as good": place > 0 and row["too_close"], "chosen": is_chosen[place]}
            choice = _choice(rules, row, press(row))
            first = box("row tight", choice, *(_tag(tag) for tag in tags if tags[tag]))
            lines.append(
                [
                    first,
                    *(cell(row) for cell in columns.values()),
                    element("span", *reason_words(row["reason"])),
                ]
            )
            marks.append("top" * (place == 0 or row["too_close"]))
    return table("Advice", ["Action", *columns, "Why"], lines, marks)


def row_words(rules: Rules, row: Mapping[str, Any]) -> list[Child]:
    return action_words(rules, row["action"], row["tiles"], row.get("owner"))


def _choice(rules: Rules, row: Row, click: Sequence[Any] | None) -> Element:
    words = box("choice", *row_words(rules, row), tag="span")
    return words if click is None else button(words, *click, kinds="choice")


def _tag(text: str) -> Element:
    return box("tag best" if text == "best" else "tag", text)
