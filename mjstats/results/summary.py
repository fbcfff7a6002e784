"""Tables that sum a result up: by player, and by match."""

import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from mjstats.base import intervals
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.results.places import final_ranks, place_bonuses, shares_places
from mjstats.results.tally import Cells, Tally
from mjstats.rules.constants import STICK
from mjstats.rules.options import Rules

if TYPE_CHECKING:
    from mjstats.results.results import Results

POOLED_TABLES = (
    "These figures pool games of three and of four players, whose rates are not alike. In Python, "
    'results.filter(results.seats.groupby("deal").size() == 4) keeps those of four.'
)


def units(deals: pd.DataFrame) -> Array:
    """For each deal, the number of the independent unit that it is part of: its match, or itself."""
    match = deals[["deal", "match"]].sort_values("deal")["match"]
    if match.isna().all():
        return np.arange(len(match))
    return pd.factorize(match.fillna(-1 - pd.Series(np.arange(len(match)), match.index)))[0]


class PlayerFigures:
    """Figures for each player, which are added up a part at a time."""

    def __init__(self, results: "Results") -> None:
        if len({rules.players for rules in results.rule_sets}) > 1:
            warnings.warn(POOLED_TABLES, stacklevel=3)
        self._plays_on = "retired" in results.rules.situation_keys
        self._names: list[pd.DataFrame] = []
        self._is_named = np.zeros(len(results.players), bool)
        self._tallies: dict[str, Tally] = {}

    def add(self, cells: Cells, figures: Mapping[str, Array]) -> None:
        """Each figure has a value for each of the cells' rows. One of true and false is a share."""
        for name, values in figures.items():
            self._tallies.setdefault(name, Tally(values.dtype == bool)).add(cells, values)

    def add_summary(self, part: "Results") -> Cells:
        """Add the figures of `summary`. Returns the cells of the part's `seats`."""
        seats, wins = part.tables["seats"], part.tables["wins"] if self._plays_on else None
        players, won = seats["player"].to_numpy(), seats["won"].to_numpy(bool)
        figures = {
            "win": won,
            "deal_in": seats["dealt_in"].to_numpy(bool),
            "self_draw": won & _self_drawn(part.deals, seats, wins),
            "claim": seats["claims"].to_numpy() > 0,
        }
        if "riichi_turn" in seats:
            figures["riichi"] = seats["riichi_turn"].notna().to_numpy()
        cells = Cells(players, units(part.deals)[seats["deal"].to_numpy()])
        self.add(cells, figures | {"points": seats["delta"].to_numpy()})
        self._add_names(seats, players)
        return cells

    def _add_names(self, seats: pd.DataFrame, players: Array) -> None:
        """They are read from `seats`, where a user may have changed them, and the players' numbers too."""
        self._is_named = np.pad(self._is_named, (0, max(0, players.max(initial=0) + 1 - len(self._is_named))))
        first_rows = np.flatnonzero(~self._is_named[players] & ~seats["player"].duplicated().to_numpy())
        self._names.append(seats[["player", "name"]].iloc[first_rows])
        self._is_named[players] = True

    def rows(self, name: str) -> Array:
        """By player's number, how many values of a figure there were."""
        return self._tallies[name].rows(len(self._is_named))

    def table(self) -> TileFrame:
        """A row for each player who has played, with every figure that was added."""
        named = pd.concat(self._names).sort_values("player")
        players, count = named["player"].to_numpy(np.int64), len(self._is_named)
        columns = {"deals": self.rows("win")}
        for name, tally in self._tallies.items():
            columns |= intervals.columns(name, tally.estimate(count))
        own = {name: values[players] for name, values in columns.items()}
        return TileFrame({"player": players, "name": named["name"].array, **own})


def _self_drawn(deals: pd.DataFrame, seats: pd.DataFrame, wins: pd.DataFrame | None) -> Array:
    """For each row of `seats`, whether a win of it would be a self-draw.

    `wins` are needed where a deal goes on after a win, since its outcome is then only how it ended.
    """
    if wins is None:
        by_deal = (deals["outcome"] == "self_draw").to_numpy()[np.argsort(deals["deal"].to_numpy())]
        return by_deal[seats["deal"].to_numpy()]
    drawn = pd.MultiIndex.from_frame(wins.loc[wins["self_draw"], ["deal", "seat"]])
    return pd.MultiIndex.from_frame(seats[["deal", "seat"]]).isin(drawn)


def match_table(
    deals: pd.DataFrame, seats: pd.DataFrame, settings: pd.DataFrame, rule_sets: Sequence[Rules]
) -> TileFrame:
    """A row per match and player. A tie goes to the player who dealt earlier, unless the rules share places.

    Riichi sticks that are still on the table when a match ends go to its leader, unless the rules lose them.
    """
    played = deals[deals["match"].notna()].merge(
        settings[["deal", "ends_match", "place", "players", "rule_set"]], on="deal"
    )
    last = played.sort_values("deal").groupby("match").tail(1)
    last = last.assign(deals=last["match"].map(played["match"].value_counts()).astype(np.int64))
    final = seats.merge(last.drop(columns="turns"), on="deal")
    final["score"] = final["start_score"] + final["delta"]
    final["order"] = (final["seat"].map("ESWN".index).astype(np.int64) + final["place"]) % final["players"]
    final = final.sort_values(["match", "score", "order"], ascending=[True, False, True])
    is_shared = np.array([shares_places(rules) for rules in rule_sets])[final["rule_set"]]
    matches, scores, order = (final[name].to_numpy(np.int64) for name in ("match", "score", "order"))
    final["final_rank"] = final_ranks(matches, scores, order, is_shared)
    if "sticks" in final:
        losing = [number for number, rules in enumerate(rule_sets) if not rules.record["sticks_to_leader"]]
        final["score"] += _leftover_sticks(final).mask(final["rule_set"].isin(losing), 0)
    final["bonus"] = place_bonuses(final, rule_sets)
    in_play = final.groupby("match")["start_score"].transform("sum") + STICK * final.get("sticks", 0)
    final["result"] = final["score"] - in_play // final["players"] + final["bonus"]
    final = final.rename(columns={"ends_match": "finished"}).astype({"match": np.int64})
    table = final.sort_values(["match", "player"])[
        ["match", "player", "name", "score", "final_rank", "deals", "finished", "bonus", "result"]
    ]
    return TileFrame(table.reset_index(drop=True))


def _leftover_sticks(final: pd.DataFrame) -> pd.Series:
    """What each player gets of the sticks on the table. Tied leaders split them, rounded down to a point."""
    on_table = STICK * final["sticks"] - final.groupby("match")["delta"].transform("sum")
    leads = final["final_rank"] == 1
    share = on_table // leads.groupby(final["match"]).transform("sum")
    return share.where(leads & final["ends_match"], 0)
