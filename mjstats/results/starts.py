"""How each deal began and was paid: what its events don't say."""

from functools import cached_property

import numpy as np
import pandas as pd

from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.rules.record import MOST_PLAYERS
from mjstats.table.mjai import DealFacts
from mjstats.table.state import MATCH
from mjstats.tiles.faces import SEAT_NAMES


class DealStarts:
    """Columns of the tables as arrays in deal order, whatever order a user has since given them."""

    def __init__(self, tables: dict[str, TileFrame]) -> None:
        deals, seats, settings = (
            tables["deals"].sort_index(),
            tables["seats"].sort_index(),
            tables["settings"],
        )
        zeros = pd.Series(0, deals.index, np.int8)
        self.rule_sets, self._place = settings["rule_set"].to_numpy(), settings["place"].to_numpy()
        self._in_match = deals["match"].notna().to_numpy()
        self._prevailing = pd.Index(SEAT_NAMES).get_indexer(pd.Index(deals["prevailing"])).astype(np.int8)
        self._counters = {name: deals.get(name, zeros).to_numpy() for name in ("honba", "sticks", "streak")}
        self._first_seat = np.concatenate([[0], np.cumsum(settings["players"].to_numpy(), dtype=np.int64)])
        self._names, self._players = seats["name"].array, seats["player"].to_numpy()
        self._scores, self._deltas = seats["start_score"].to_numpy(), seats["delta"].to_numpy()
        self.hidden = seats.get("hidden", pd.Series(False, seats.index)).to_numpy(bool)
        """By row of `seats`: the log doesn't show that hand."""
        self._tables = tables

    @cached_property
    def _payments(self) -> tuple[Array, Array]:
        """Each win's deal, and what it paid each seat."""
        table = self._tables["payments"]
        return table["deal"].to_numpy(), table[list(SEAT_NAMES)].to_numpy()

    def for_mjai(self, deal: int) -> DealFacts:
        seats = slice(self._first_seat[deal], self._first_seat[deal + 1])
        deal_of_win, payments = self._payments
        wins = slice(*np.searchsorted(deal_of_win, [deal, deal + 1]))
        return DealFacts(
            place=int(self._place[deal]),
            prevailing=SEAT_NAMES[self._prevailing[deal]],
            honba=int(self._counters["honba"][deal] + self._counters["streak"][deal]),
            sticks=int(self._counters["sticks"][deal]),
            names=list(self._names[seats]),
            scores=self._scores[seats].tolist(),
            deltas=self._deltas[seats].tolist(),
            payments=payments[wins].tolist(),
        )

    def for_engine(self, deals: Array) -> Array:
        """A `MATCH` record for each of these deals. In it, a player's number is their place at the table."""
        matches, place = np.zeros(len(deals), MATCH), self._place[deals].astype(np.int64)
        players = self._first_seat[deals + 1] - self._first_seat[deals]
        matches["dealer"], matches["prevailing"] = place, self._prevailing[deals]
        matches["passes"], matches["is_match"] = (
            matches["prevailing"] * players + place,
            self._in_match[deals],
        )
        for name, values in self._counters.items():
            matches[name] = values[deals]
        earlier = matches["passes"] + matches["honba"] + matches["streak"]  # at least so many deals
        matches["played"] = earlier * matches["is_match"]
        seats = (np.arange(MOST_PLAYERS) - place[:, None]) % players[:, None]
        matches["scores"] = self._scores[self.seat_rows(deals[:, None], seats)]
        return matches

    def seat_rows(self, deals: Array, seats: Array) -> Array:
        """Where these seats of these deals stand in `seats`."""
        return self._first_seat[deals] + seats

    def players_at(self, deals: Array, seats: Array) -> Array:
        return self._players[self.seat_rows(deals, seats)]

    def hidden_at(self, deals: Array, seats: Array) -> Array:
        return self.hidden[self.seat_rows(deals, seats)]

    def deltas_at(self, deals: Array, seats: Array) -> Array:
        return self._deltas[self.seat_rows(deals, seats)]

    def seats_of(self, player: int, deals: Array | None = None) -> tuple[Array, Array]:
        """The deals in which a player took part, of all or of these, and their seat in each."""
        rows = np.flatnonzero(self._players == player)
        own = np.searchsorted(self._first_seat, rows, "right") - 1
        chosen = slice(None) if deals is None else np.isin(own, deals)
        return own[chosen], (rows - self._first_seat[own])[chosen]
