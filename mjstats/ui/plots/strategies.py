"""Plots of strategies side by side."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mjstats.ui.plots import theme

LABELS = {
    "gain": "gain in points a deal",
    "points": "points a deal",
    "win": "share of deals won",
    "deal_in": "share of deals dealt in",
    "self_draw": "share of deals won by self-draw",
    "claim": "share of deals with a claim",
    "riichi": "share of deals with riichi",
    "mean_rank": "mean place in a match",
    "rank_gain": "gain in places a match",
    "drawn": "share of deals without a winner",
    "self_drawn": "share of deals that end in a self-draw",
    "turns": "turns a deal",
    "value": "value of a winning hand",
    "spread": "spread of a player's points in a deal",
}
SHARES = ("win", "deal_in", "self_draw", "claim", "riichi", "drawn", "self_drawn")
WHAT_A_RULE_CHANGES = 'To see what the rule changes, plot "drawn", "turns", "value" or "spread".'


def _label(table: pd.DataFrame, measure: str, joint: str) -> str:
    return LABELS.get(measure, measure) + (
        f",{joint}with the 95% interval" if f"{measure}_low" in table else ""
    )


def forest(table: pd.DataFrame, measure: str = "gain", *, ax: Axes | None = None) -> Axes:
    """Each strategy's estimate with its 95% interval, from `mj.compare`.

    `measure` is any column of estimates. Rows are labelled by `strategy`, `name` or the first column.
    """
    table = theme.checked(table, (measure,), "mj.compare")
    names = next(table[name] for name in ("strategy", "name", table.columns[0]) if name in table)
    ylabel = str(names.name)
    if names.duplicated().any() and "player" in table:
        names, ylabel = names.astype(str) + " (" + table["player"].astype(str) + ")", f"{ylabel} (player)"
    lines = 1 + max(len(str(name)) for name in names) // theme.LABEL_CHARACTERS
    size = (theme.FIGURE_SIZE[0], 0.9 + max(0.36, 0.18 * lines) * len(table))
    ax = theme.axes(ax, xlabel=_label(table, measure, " "), ylabel=ylabel, size=size, grid="x")
    places = theme.text_ticks(ax, names)
    if measure in ("gain", "rank_gain", "points"):
        ax.axvline(0, color=theme.GREY, linewidth=1)
    theme.whiskers(ax, places, *theme.interval(table, measure), "x", color=theme.BLUE, linewidth=2)
    ax.plot(
        theme.numbers(table[measure]), places, "o", color=theme.BLUE, markersize=7, markeredgecolor="white"
    )
    if measure in SHARES:
        theme.percent_axis(ax, "x")
    return ax


def _is_among_equals(table: pd.DataFrame) -> bool:
    """Whether it is a sweep of a rule in which the strategy is the field's own."""
    ends = ["points_low", "points_high"]
    return {"drawn", *ends} <= set(table.columns) and bool(np.allclose(table[ends].astype(float), 0))


def sweep(table: pd.DataFrame, measure: str = "gain", *, ax: Axes | None = None) -> Axes:
    """An estimate with its 95% interval against a dial or a rule, whose values are the first column."""
    table = theme.checked(table, (measure,), "mj.compare, with the dial's values as its first column")
    dial = table.columns[0]
    ax = theme.axes(ax, xlabel=str(dial), ylabel=_label(table, measure, "\n"))
    if measure in ("gain", "points") and _is_among_equals(table):
        theme.headings(ax, "Among like players this is 0 under any rules", WHAT_A_RULE_CHANGES)
    if measure in ("gain", "rank_gain"):
        ax.axhline(0, color=theme.GREY, linewidth=1)
    if table[dial].dtype.kind in "iuf" and table[dial].notna().all():
        table = table.sort_values(dial)
        theme.band(
            ax, table[dial], table[measure], *theme.interval(table, measure), color=theme.BLUE, marker="o"
        )
        if table[dial].dtype.kind != "f":
            theme.whole_axis(ax)
    else:
        places = theme.text_ticks(ax, table[dial], "x")
        theme.whiskers(ax, places, *theme.interval(table, measure), color=theme.BLUE, linewidth=2)
        ax.plot(places, theme.numbers(table[measure]), "o", color=theme.BLUE)
    if measure in SHARES:
        theme.percent_axis(ax)
    return ax
