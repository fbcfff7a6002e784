"""The course of a deal or a match as SVG. It needs no style sheet, and takes its ink from the page."""

from collections.abc import Mapping
from math import ceil, floor, log10
from xml.etree.ElementTree import Element

import numpy as np

from mjstats.base.native import Array
from mjstats.results.results import Results
from mjstats.ui.course import CHANCES, MEASURES, Course, Line
from mjstats.ui.html.tree import element

WIDTH, HEIGHT = 340, 170
LEFT, RIGHT, TOP, BOTTOM = 46, 8, 22, 30
LETTER_WIDTH, LABEL_GAP = 7, 5
"""Long labels of the levels widen the left margin."""
OWN_COLOUR, MISTAKE_COLOUR = "#1a8ad0", "#e0552b"
OTHERS = (("#e69f00", None), ("#cc79a7", "5 2"), ("#2fae82", "2 2"))
"""Each has a colour and dashes."""
MOST_LEVELS, MOST_TICKS = 5, 9
ROUND_STEPS = (1, 2, 2.5, 5, 10)


def deal_chart(results: Results, deal: int, player: int, marks: Mapping[int, str] | None = None) -> Element:
    """`marks` has a label for each of the player's steps that gets a ring."""
    return course_chart(Course(results, results.evaluation(deal)), player, marks or {})


def course_chart(course: Course, player: int, marks: Mapping[int, str]) -> Element:
    """Both measures, side by side where there is room. The player's line is bold. `marks` are by place."""
    lines = sorted(course.lines, key=lambda line: line.player == player)
    strokes = [
        *(_stroke(colour, dashes, 1.2) for colour, dashes in OTHERS[: len(lines) - 1]),
        _stroke(OWN_COLOUR, None, 2.2),
    ]
    panels = (_Panel(course, measure).drawn(lines, strokes, marks) for measure in course.measures)
    keys = [
        element("span", _sample(stroke), f" {line.label}", style="overflow-wrap:anywhere")
        for line, stroke in zip(lines, strokes, strict=True)
    ]
    flowing = "display:flex;flex-wrap:wrap;gap:2px 16px"
    return element(
        "div",
        element("div", *panels, style=flowing),
        element("div", keys[-1], *keys[:-1], style=f"{flowing};font-size:12px"),
        class_="mj-course",
    )


def _stroke(colour: str, dashes: str | None, width: float) -> dict[str, str | float | None]:
    return {"fill": "none", "stroke": colour, "stroke_dasharray": dashes, "stroke_width": width}


def _sample(stroke: Mapping[str, str | float | None]) -> Element:
    return element("svg", element("path", d="M0 4H20", **stroke), width=20, height=8, aria_hidden="true")


class _Panel:
    def __init__(self, course: Course, measure: str) -> None:
        self._course, self._measure = course, measure
        values = np.concatenate([line.rows[measure] for line in course.lines])
        self._levels = round_levels(
            *((0, 1) if measure in CHANCES else (np.nanmin(values), np.nanmax(values)))
        )
        self._labels = [
            f"{level:.0%}" if measure in CHANCES else f"{level:z,.10g}".replace("-", "−")
            for level in self._levels
        ]
        self._left = max(LEFT, LABEL_GAP + LETTER_WIDTH * max(map(len, self._labels)))

    def drawn(
        self, lines: list[Line], strokes: list[dict[str, str | float | None]], marks: Mapping[int, str]
    ) -> Element:
        title = MEASURES[self._measure].capitalize()
        drawn = [_text(title, 0, 11, "start"), *self._grid(), *self._ticks(lines[-1])]
        for line, stroke in zip(lines, strokes, strict=True):
            points = " ".join(f"{x:g},{y:g}" for x, y in self._points(line))
            drawn.append(element("polyline", points=points, stroke_linejoin="round", **stroke))
        own = self._points(lines[-1])
        for place, label in marks.items():
            ring = _stroke(MISTAKE_COLOUR, None, 2)
            drawn.append(
                element("circle", element("title", label), cx=own[place, 0], cy=own[place, 1], r=4, **ring)
            )
        style = "flex:1 1 280px;min-width:0;max-width:480px;font-size:11px"
        return element(
            "svg", *drawn, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title, style=style
        )

    def _x(self, places: Array | int) -> Array:
        return np.round(self._left + places / max(len(self._course) - 1, 1) * (WIDTH - self._left - RIGHT), 1)

    def _y(self, values: Array | float) -> Array:
        share = (values - self._levels[0]) / (self._levels[-1] - self._levels[0])
        return np.round(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM), 1)

    def _points(self, line: Line) -> Array:
        return np.column_stack(
            [self._x(np.arange(len(line.rows))), self._y(line.rows[self._measure].to_numpy())]
        )

    def _grid(self) -> list[Element]:
        drawn = []
        for level, text in zip(self._levels, self._labels, strict=True):
            y = float(self._y(level))
            drawn += [
                _rule(f"M{self._left} {y:g}H{WIDTH - RIGHT}", level == 0),
                _text(text, self._left - LABEL_GAP, y + 4, "end"),
            ]
        return drawn

    def _ticks(self, own: Line) -> list[Element]:
        """A match is marked by its deals, and a deal by the player's turns."""
        if self._course.is_match:
            ticks, unit = self._course.deal_starts(2 * MOST_TICKS), "deal"
        else:
            turns = list(enumerate(np.flatnonzero(own.rows["action"].isin(["discard", "riichi"])), 1))
            shown = turns[:: max(ceil(len(turns) / MOST_TICKS), 1)]
            ticks, unit = {int(place): str(turn) for turn, place in shown}, "turn"
        drawn = [_text(unit, (self._left + WIDTH - RIGHT) / 2, HEIGHT - 3, "middle")]
        for place, label in ticks.items():
            x = float(self._x(place))
            drawn += [
                _rule(f"M{x:g} {TOP}V{HEIGHT - BOTTOM}", False),
                _text(label, x, HEIGHT - BOTTOM + 13, "middle"),
            ]
        return drawn


def round_levels(least: float, most: float) -> list[float]:
    """A few round numbers, evenly apart, that take in the range.

    >>> round_levels(-3900, 8000), round_levels(0, 1)
    ([-5000, 0, 5000, 10000], [0.0, 0.25, 0.5, 0.75, 1.0])
    """
    rough = ((most - least) or 1) / (MOST_LEVELS - 1)
    step = next(s for s in (size * 10 ** floor(log10(rough)) for size in ROUND_STEPS) if s >= rough)
    first = floor(least / step)
    return [number * step for number in range(first, max(ceil(most / step), first + 1) + 1)]


def _rule(path: str, is_strong: bool) -> Element:
    return element("path", d=path, stroke="currentColor", opacity=0.4 if is_strong else 0.12)


def _text(text: str, x: float, y: float, anchor: str) -> Element:
    return element("text", text, x=x, y=y, text_anchor=anchor, fill="currentColor", opacity=0.75)
