"""The plot of `mj.rate`."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mjstats.base.errors import MahjongError
from mjstats.ui.plots import theme

ESTIMATE = ("n", "rate", "rate_low", "rate_high")
USUAL_LABELS = {
    "won": "share that won",
    "dealt_in": "share that dealt in",
    "delta": "mean change of score",
}
MOST_GROUPS = 60
SERIES_SPREAD = 0.6
"""The share of a row's height over which its series are set apart."""
Series = list[tuple[Any, pd.DataFrame]]
"""The rows of each colour, with its name."""


def rate(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each group's rate with its 95% interval, from `mj.rate`.

    Groups that are numbers, such as turns, make a curve, and others a row each. With two columns of groups,
    the second gives a colour to each of its values, unless it alone holds numbers.
    """
    table = theme.checked(table, ("rate",), "mj.rate")
    keys: list[str] = [name for name in table.columns if name not in ESTIMATE]
    if len(keys) > 2:
        raise MahjongError(f"A plot has room for two columns of groups, and this table has {len(keys)}.")
    if not keys:
        table, keys = table.assign(rows="all"), ["rows"]
    keys.sort(key=lambda name: not _is_number(table, name))
    series: Series = (
        [(None, table)]
        if len(keys) == 1
        else list(pd.DataFrame(table).groupby(keys[1], observed=True, sort=_is_ordered(table, keys[1])))
    )
    if len(series) > len(theme.PALETTE):
        raise MahjongError(
            f"{keys[1]} has {len(series)} values, and a plot has {len(theme.PALETTE)} colours."
        )
    is_share = table.attrs.get("is_share", False)
    label = _measure_label(table.attrs.get("column"), is_share)
    draw = _curves if _is_number(table, keys[0]) else _rows
    ax = draw(table, series, keys[0], label, ax)
    if is_share:
        theme.percent_axis(ax, "y" if draw is _curves else "x")
    if len(keys) > 1:
        theme.legend(ax, title=theme.plain(_in_words(keys[1])), loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def _measure_label(column: str | None, is_share: bool) -> str:
    if column in USUAL_LABELS:
        return USUAL_LABELS[column]
    if column is None:
        return "share" if is_share else "mean"
    return f"{'share with' if is_share else 'mean'} {_in_words(column)}"


def _in_words(name: object) -> str:
    return str(name).replace("_", " ")


def _is_ordered(table: pd.DataFrame, name: str) -> bool:
    """Such values get their colours in their own order, so that a value has one colour in every plot."""
    return table[name].dtype.kind in "biuf" or isinstance(table[name].dtype, pd.CategoricalDtype)


def _is_number(table: pd.DataFrame, name: str) -> bool:
    return table[name].dtype.kind in "iuf"


def _curves(table: pd.DataFrame, series: Series, key: str, label: str, ax: Axes | None) -> Axes:
    ax = theme.axes(ax, xlabel=_in_words(key), ylabel=f"{label},\nwith the 95% interval")
    for (name, rows), colour in zip(series, theme.PALETTE, strict=False):
        rows = rows.sort_values(key)
        style: dict[str, Any] = {"color": colour, "marker": "o", "markersize": 4, "label": theme.plain(name)}
        theme.band(ax, rows[key], rows["rate"], *theme.interval(rows, "rate"), **style)
    if table[key].dtype.kind != "f":
        theme.whole_axis(ax)
    return ax


def _rows(table: pd.DataFrame, series: Series, key: str, label: str, ax: Axes | None) -> Axes:
    groups = list(dict.fromkeys(table[key]))
    if len(groups) > MOST_GROUPS:
        raise MahjongError(f"{key} has {len(groups):,} groups, and a plot has room for {MOST_GROUPS}.")
    size = (theme.FIGURE_SIZE[0], 0.9 + max(0.36, 0.16 * len(series)) * len(groups))
    ax = theme.axes(ax, xlabel=f"{label}, with the 95% interval", ylabel=_in_words(key), size=size, grid="x")
    place_of = dict(zip(groups, theme.text_ticks(ax, groups), strict=True))
    shifts = SERIES_SPREAD * (np.arange(len(series)) - (len(series) - 1) / 2) / len(series)
    for (name, rows), colour, shift in zip(series, theme.PALETTE, shifts, strict=False):
        places = np.array([place_of[group] for group in rows[key]]) + shift
        theme.whiskers(ax, places, *theme.interval(rows, "rate"), "x", color=colour, linewidth=2)
        ax.plot(theme.numbers(rows["rate"]), places, "o", color=colour, label=theme.plain(name))
    if len(series) == 1 and "n" in table:
        theme.side_notes(ax, [place_of[group] for group in table[key]], [f"n = {n:,}" for n in table["n"]])
    return ax
