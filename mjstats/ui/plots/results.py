"""The plots of `Results.plot`. Whiskers and bands are 95% intervals over matches, or over separate deals."""

from collections.abc import Sequence
from typing import NoReturn, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from mjstats.base import intervals
from mjstats.base.errors import MahjongError, counted, whole_number
from mjstats.base.native import Array
from mjstats.results.results import Results
from mjstats.results.shares import Sorted, count_sorts, outcomes_of, shares_of_sorts
from mjstats.table.state import OUTCOMES
from mjstats.ui.course import Course, player_label
from mjstats.ui.plots import scales, theme
from mjstats.ui.plots.course import plot_course

OUTCOME_LABELS = ("self-draw", "win on a discard", "wall exhausted", "aborted")
MOST_PLAYERS_SHOWN = MOST_TICKS = 20
BARS = "_shares"
"""The label of our bars. Matplotlib leaves such a one out of legends."""
FEWEST_PLACES = 5
"""An axis has room for so many bars, so that a lone one does not fill it."""
DOUBLINGS = 2 ** np.arange(4, 40)
Shares: TypeAlias = Array | Sequence[intervals.Estimate]


class ResultPlots:
    """Each plot takes `ax=` and returns the axes."""

    def __init__(self, results: Results) -> None:
        self._results = results

    def __call__(self, *arguments: object, **keywords: object) -> NoReturn:
        names = ", ".join(f".plot.{name}()" for name in vars(ResultPlots) if not name.startswith("_"))
        raise MahjongError(f"Name a plot: {names}.")

    def values(self, ax: Axes | None = None) -> Axes:
        """How much wins are worth, in fan, han, tai or points."""
        rules = self._results.rules
        doubles = rules.pays_losers  # such hands are worth their points, doubled again and again

        def worth(part: Results) -> Sorted:
            wins = _valued_wins(part)
            values = wins["value"].to_numpy(np.int64)
            sorts = np.searchsorted(DOUBLINGS, values, side="right") if doubles else values
            return Sorted(wins["deal"], sorts, wins["deal"])

        ax = theme.axes(ax, xlabel=f"value of the hand ({rules.unit})", ylabel="share of wins")
        _require_no_bars(ax)
        counts, wins = count_sorts(self._results, worth)
        self._title(ax, f"What {counted(wins, 'win was', 'wins were')} worth")
        values = np.array(sorted(counts), np.int64)
        places = values if rules.uses_card else _span(values)
        self._bars(ax, places, shares_of_sorts(self._results, worth, places.tolist()))
        if doubles:
            ax.xaxis.set_major_formatter(FuncFormatter(_doubling_label))
        if doubles or len(places) <= MOST_TICKS:
            scales.add_ticks(ax, places)
        else:
            theme.whole_axis(ax)
        return ax

    def patterns(self, ax: Axes | None = None, *, top: int = 20) -> Axes:
        """The share of wins that have each of the `top` commonest patterns."""
        most, (counts, wins) = whole_number("top", top, 1), count_sorts(self._results, _patterns)
        names = [name for name, _ in counts.most_common(most)]
        ax = theme.axes(ax, xlabel="share of wins", size=_tall(len(names)), grid="x")
        _require_no_bars(ax)
        self._title(ax, f"Patterns in {counted(wins, 'win')}")
        self._lying_bars(ax, names, shares_of_sorts(self._results, _patterns, names))
        return ax

    def turns(self, ax: Axes | None = None) -> Axes:
        """A player's chance to have been ready, and to have won, with at most so many discards made."""
        ax = theme.axes(ax, xlabel="turn (own discards made)", ylabel="chance for one player")
        self._title(ax, "Ready and won, by turn")
        parts = self._results.parts()
        turns = np.arange(max(_shown_seats(part)["turns"].to_numpy().max(initial=0) for _, part in parts) + 1)
        whose = f" ({', '.join(dict.fromkeys(self._results.players))})" * bool(ax.lines)
        for label, when, line in (
            ("has had a ready shape", _ready_turns, "--"),
            ("has won", _won_turns, "-"),
        ):
            shares = shares_of_sorts(self._results, when, turns.tolist(), cumulative=True)
            theme.band(ax, turns, *shares.T, label=label + whose, linestyle=line)
        scales.reach(ax, "x", 0, max(1, turns[-1]))
        scales.from_zero(ax)
        theme.percent_axis(ax)
        theme.whole_axis(ax)
        theme.legend(ax, loc="upper left")
        return ax

    def outcomes(self, ax: Axes | None = None) -> Axes:
        """How the deals ended."""
        shown = OUTCOMES if self._results.rules.has_aborts else OUTCOMES[:-1]
        ax = theme.axes(ax, xlabel="share of deals", size=_tall(len(shown)), grid="x")
        _require_no_bars(ax)
        self._title(ax, f"How {counted(len(self._results), 'deal')} ended")
        shares = shares_of_sorts(self._results, outcomes_of, shown)
        self._lying_bars(ax, OUTCOME_LABELS[: len(shown)], shares)
        return ax

    def points(self, ax: Axes | None = None) -> Axes:
        """Each player's mean points a deal; of many players, those with the most deals.

        A player with too few games for an interval has a hollow dot.
        """
        everyone = self._results.summary().sort_values("deals", ascending=False, kind="stable")
        table = everyone.head(MOST_PLAYERS_SHOWN).sort_values("player")
        unsure = table["points_low"].isna().to_numpy()
        ax = theme.axes(
            ax,
            xlabel="points a deal" + " (hollow: too few games for an interval)" * int(unsure.any()),
            size=_tall(len(table)),
            grid="x",
        )
        few = f", for the {len(table)} of {len(everyone):,} with most deals" * (len(table) < len(everyone))
        self._title(ax, "Mean result by player" + few)
        places = theme.text_ticks(ax, map(self._label, table["player"]))
        ax.axvline(0, color=theme.GREY, linewidth=1)
        theme.whiskers(ax, places, table["points_low"], table["points_high"], "x")
        ax.plot(table["points"], places, "o", color=theme.BLUE)
        if unsure.any():
            ax.plot(table["points"][unsure], places[unsure], "o", color=theme.BLUE, markerfacecolor="white")
        return ax

    def scores(self, match: int | None = None, ax: Axes | None = None) -> Axes:
        """Each player's running score through one match, by default the first."""
        part = self._part_with_matches("scores", match)
        matches, deals = part.matches, part.deals
        number = matches["match"].iloc[0] if match is None else whole_number("match", match)
        if number not in matches["match"].to_numpy():
            raise MahjongError(f"There is no match {number}: the last is {matches['match'].max()}.")
        ax = theme.axes(ax, xlabel="deals played", ylabel="score (points)")
        seats, played = part.tables["seats"], deals["deal"][deals["match"].eq(number).fillna(False)]
        seats = seats[seats["deal"].isin(played)]
        self._title(ax, f"Scores through match {number}", part.rules_of(played.iloc[0]).preset)
        for marker, (player, rows) in zip("osD^", seats.sort_values("deal").groupby("player"), strict=False):
            scores = [rows["start_score"].iloc[0], *(rows["start_score"] + rows["delta"])]
            ax.plot(scores, marker=marker, markersize=3.5, label=theme.plain(self._label(player)))
        theme.whole_axis(ax)
        theme.legend(ax, loc="upper left", bbox_to_anchor=(1, 1))
        return ax

    def deal(self, deal: int = 0, ax: Axes | None = None, *, measure: str | None = None) -> Axes:
        """Each player's chance to `win` and expected `points` at each step of a deal, as that player saw it.

        With `measure` or `ax` only one of the two is drawn, by default the points.
        """
        course = Course(self._results, self._results.evaluation(deal))
        panels = plot_course(course, measure, ax)
        self._title(panels[0], f"The course of deal {deal}", self._results.rules_of(deal).preset)
        return panels[0]

    def match(self, match: int | None = None, ax: Axes | None = None, *, measure: str | None = None) -> Axes:
        """The same through a match, by default the first: the chance of `first_place`, and the `score`."""
        number = int(self._part_with_matches("match").matches["match"].iloc[0]) if match is None else match
        course = Course(self._results, self._results.evaluation(match=number))
        panels = plot_course(course, measure, ax)
        self._title(panels[0], f"The course of match {number}", course.rules.preset)
        return panels[0]

    def match_lengths(self, ax: Axes | None = None) -> Axes:
        """How many deals a match takes. Those without their first or their last deal are left out."""
        self._part_with_matches("match_lengths")
        lengths = np.concatenate([_whole_match_lengths(part) for _, part in self._results.parts()])
        ax = theme.axes(ax, xlabel="length of the match (deals)", ylabel="share of matches")
        _require_no_bars(ax)
        self._title(ax, f"The length of {counted(len(lengths), 'match', 'matches')}")
        places = _span(lengths)
        self._bars(ax, places, [intervals.share((lengths == place).sum(), len(lengths)) for place in places])
        theme.whole_axis(ax)
        return ax

    def _part_with_matches(self, plot: str, match: int | None = None) -> Results:
        """It has that match, if there is one, or else the first."""
        _, part = self._results.part_with(match=match)
        if part.matches.empty:
            raise MahjongError(
                f"plot.{plot} needs matches, and these are separate deals. Use simulate(matches=n)."
            )
        return part

    def _title(self, ax: Axes, text: str, presets: str = "") -> None:
        """Under the title stands what decides the figures: a simulation's rules and players."""
        results = self._results
        if results.from_logs:
            theme.headings(ax, text, f"{presets or results.presets}, from logs")
        else:
            rules = ", ".join(filter(None, [results.rules.preset, results.rules.changes_text()]))
            theme.headings(ax, text, f"players: {', '.join(dict.fromkeys(results.players))}; rules: {rules}")

    def _label(self, player: object) -> str:
        return player_label(self._results, int(str(player)))

    def _bars(self, ax: Axes, places: Array, shares: Shares) -> None:
        share, low, high = np.array(shares, float).reshape(-1, 3).T
        step = np.diff(places).min() if len(places) > 1 else 1
        ax.bar(places, share, 0.8 * step, color=theme.SKY, label=BARS)
        drawn = share > 0
        theme.whiskers(
            ax, places[drawn], low[drawn], high[drawn], linewidth=1.3 if len(places) <= MOST_TICKS else 0.6
        )
        if len(places):
            middle, room = places.mean(), FEWEST_PLACES * step / 2
            scales.reach(ax, "x", min(middle - room, places[0] - step), max(middle + room, places[-1] + step))
        theme.percent_axis(ax)

    def _lying_bars(self, ax: Axes, labels: Sequence[str], shares: Shares) -> None:
        share, low, high = np.array(shares, float).reshape(-1, 3).T
        places = theme.text_ticks(ax, labels)
        ax.barh(places, share, color=theme.SKY, label=BARS)
        theme.whiskers(ax, places, low, high, "x")
        for place, value, end in zip(places, share, np.fmax(share, high), strict=True):
            text = f"{100 * value:.1f}%" if value >= 0.001 or value == 0 else f"{100 * value:.1g}%"
            ax.annotate(text, (end, place), (4, 0), textcoords="offset points", va="center", fontsize=8)
        theme.percent_axis(ax, "x")
        scales.reach(ax, "x", 0, 1.12 * np.nanmax([*share, *high, 0.01]))


def _valued_wins(part: Results) -> pd.DataFrame:
    """A log that hides a hand doesn't say what it was worth."""
    return part.wins[["deal", "value"]].dropna()


def _patterns(part: Results) -> Sorted:
    return Sorted(part.patterns["deal"], part.patterns["pattern"], _valued_wins(part)["deal"])


def _shown_seats(part: Results) -> pd.DataFrame:
    seats = part.tables["seats"]
    return seats[~seats["hidden"]] if "hidden" in seats else seats


def _ready_turns(part: Results) -> Sorted:
    seats = _shown_seats(part)
    ready = seats[["deal", "ready_turn"]].dropna()
    return Sorted(ready["deal"], ready["ready_turn"].to_numpy(np.int64), seats["deal"])


def _won_turns(part: Results) -> Sorted:
    seats = _shown_seats(part)
    return Sorted(seats["deal"][seats["won"]], seats["turns"][seats["won"]], seats["deal"])


def _whole_match_lengths(part: Results) -> Array:
    matches = part.matches.drop_duplicates("match")
    deals = part.deals.merge(part.tables["settings"][["deal", "place"]], on="deal")
    opening = (deals["place"] == 0) & (deals["prevailing"] == "E") & (deals.get("honba", 0) == 0)
    whole = matches["finished"] & matches["match"].isin(deals["match"][opening].dropna())
    return matches["deals"][whole].to_numpy()


def _require_no_bars(ax: Axes) -> None:
    if any(bars.get_label() == BARS for bars in ax.containers):
        raise MahjongError(
            "These axes already have the bars of a run, and more would hide them. Give each run its own, "
            "as from plt.subplots(1, 2, sharex=True, sharey=True)."
        )


def _doubling_label(place: float, _position: int) -> str:
    ends = [0, *DOUBLINGS]
    return f"{ends[int(place)]}-\n{ends[int(place) + 1] - 1}"


def _span(values: Array) -> Array:
    return np.arange(values.min(), values.max() + 1) if len(values) else values


def _tall(rows: int) -> tuple[float, float]:
    return theme.FIGURE_SIZE[0], 1.1 + 0.22 * max(rows, 3)
