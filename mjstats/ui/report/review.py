"""All that a report says of one player, worked out before anything is drawn."""

from collections.abc import Callable
from functools import cached_property
from pathlib import PureWindowsPath

import pandas as pd

from mjstats.coaching.habits import habit_table
from mjstats.coaching.judging import Work, judged_deals
from mjstats.coaching.profile import luck_and_profile
from mjstats.results.results import Results
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.ui.widgets.advice_view import points_writer
from mjstats.ui.widgets.rows import Row


class Review:
    """After Ctrl-C it has the deals that were finished."""

    def __init__(self, results: Results, player: int, worst: int, work: Work) -> None:
        self.results, self.player, self.effort = results, player, work.effort
        self.progress = work.progress
        self.name = results.players[player]
        seats, decisions = judged_deals(results, player, work)
        self.seats, profile = luck_and_profile(results, player, seats, decisions, work)
        self.profile: Row = profile.to_dict("records")[0]  # type: ignore[assignment]
        self.decisions = decisions[decisions["deal"].isin(self.seats["deal"])]
        self.kinds, self.habits = (habit_table(self.seats, self.decisions, by) for by in ("kind", "habit"))
        self.mistakes = self.decisions[self.decisions["mistake"]]
        self.worst = self.mistakes.nlargest(worst, "points_lost")

    @cached_property
    def signed(self) -> Callable[[float], str]:
        """Writes points with their sign, and the decimals that suit the stakes."""
        return points_writer([self.seats["delta"].abs().mean(), self.profile["points_lost"]])

    def amount(self, points: float) -> str:
        return self.signed(points).removeprefix("+")

    def rank_of(self, deal: int, step: int) -> int | None:
        """The place of a decision among the worst, from 1."""
        places = pd.MultiIndex.from_frame(self.worst[["deal", "step"]])
        return list(places).index((deal, step)) + 1 if (deal, step) in places else None

    def deal_name(self, deal: int) -> str:
        """Its number, and where it stands in its match."""
        first, part = self.results.part_with(deal)
        match, start = part.deals["match"].loc[deal - first], self.results.starts.for_mjai(deal)
        if pd.isna(match) or "prevailing" not in self.results.rules.situation_keys:
            return f"Deal {deal}"
        has_honba = "honba" in self.results.rules.situation_keys and start.honba > 0
        repeats = f", {start.honba} honba" if has_honba else ""
        return f"Deal {deal} ({WIND_NAMES[start.prevailing]} {start.place + 1}{repeats})"

    def file_of(self, deal: int) -> str | None:
        """The log that a deal came from, without the folders that it lay in."""
        if not self.results.from_logs:
            return None
        first, part = self.results.part_with(deal)
        file = part.deals["file"].loc[deal - first]
        return None if pd.isna(file) else PureWindowsPath(file).name  # which splits at either slash
