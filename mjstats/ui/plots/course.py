"""The course of a deal or a match, drawn with matplotlib."""

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.rules.words import declaration_name
from mjstats.ui.course import CHANCES, MEASURES, Course
from mjstats.ui.plots import scales, theme

MOST_TICKS = 16
PANEL_HEIGHT = 2.5
DASHES = ("-", (0, (5, 1.2)), (0, (2, 1)), (0, (5, 1, 1, 1)))


def plot_course(course: Course, measure: str | None, ax: Axes | None) -> list[Axes]:
    """A panel for each of the course's measures, or only one if a measure or axes are given."""
    if measure is not None and measure not in course.measures:
        raise MahjongError(f"There is no measure {quote(measure)} here. {suggest(measure, course.measures)}")
    if measure is None and ax is None:
        measures, panels = course.measures, theme.stacked_axes(len(course.measures), PANEL_HEIGHT)
    else:
        measures, panels = (measure or course.measures[-1],), [theme.axes(ax)]  # type: ignore[assignment]
    for name, panel in zip(measures, panels, strict=True):
        _draw(course, name, theme.axes(panel, ylabel=MEASURES[name]))
    star = f", and a star is {declaration_name(course.rules)}" * course.rules.has_riichi
    marks = f"; a dot is a claim or a kong{star}"
    theme.axes(panels[-1], xlabel="deal" if course.is_match else f"step{marks}")
    theme.legend(panels[0], loc="upper left", bbox_to_anchor=(1, 1))
    return panels


def _draw(course: Course, measure: str, ax: Axes) -> None:
    for line, dashes in zip(course.lines, DASHES, strict=False):
        values = line.rows[measure].to_numpy()
        style = "-" if course.is_match else dashes
        (drawn,) = ax.plot(values, linestyle=style, linewidth=1.5, label=theme.plain(line.label))
        if not course.is_match:
            for action, marker, size in ((None, "o", 4), ("riichi", "*", 11)):
                places = course.marked_places(line, action)
                ax.plot(places, values[places], marker, color=drawn.get_color(), markersize=size)
    if measure in CHANCES:
        scales.reach(ax, "y", -0.02, 1.02)
        theme.percent_axis(ax)
    else:
        ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:z,g}".replace("-", "−")))
    if course.is_match:
        starts = course.deal_starts(MOST_TICKS)
        ax.set_xticks(list(starts), list(starts.values()))
        ax.grid(axis="x", color=theme.FAINT, linewidth=0.8)
    else:
        theme.whole_axis(ax)
