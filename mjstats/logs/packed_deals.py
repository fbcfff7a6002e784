"""A game's deals in the form that kernels read, and the way there from `LoggedDeal`s and back."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from mjstats.base.native import Array
from mjstats.logs.deal_array import EVENT, HAND_SIZE, LOGGED_DEAL, PLACES
from mjstats.logs.game import LoggedDeal
from mjstats.rules.constants import MOST_INDICATORS

ZEROS = [0] * PLACES * HAND_SIZE


@dataclass(frozen=True, slots=True)
class PackedDeals(Sequence[LoggedDeal]):
    """The bytes of a `LOGGED_DEAL` for each deal, and of all their events. Bytes are quick to join."""

    record_bytes: bytes
    event_bytes: bytes

    @property
    def records(self) -> Array:
        return np.frombuffer(self.record_bytes, LOGGED_DEAL)

    @property
    def events(self) -> Array:
        return np.frombuffer(self.event_bytes, EVENT)

    def __len__(self) -> int:
        return len(self.record_bytes) // LOGGED_DEAL.itemsize

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        deal, first = self.records[index], self.records["event_count"][:index].sum()
        players = deal["players"]
        return LoggedDeal(
            *(int(deal[name]) for name in ("number", "prevailing", "dealer", "honba", "sticks")),  # type: ignore[arg-type,misc]
            scores=deal["scores"][:players].tolist() if deal["has_scores"] else None,
            hands=deal["hands"].reshape(PLACES, HAND_SIZE)[:players].tolist(),
            indicators=deal["indicators"][: deal["indicator_count"]].tolist(),
            ura_indicators=deal["ura_indicators"][: deal["ura_count"]].tolist(),
            events=self.events[first : first + deal["event_count"]].tolist(),
            recorded=deal["recorded"][:players].tolist() if deal["has_recorded"] else None,
        )


def pack_deals(deals: Sequence[LoggedDeal]) -> PackedDeals:
    """The deals have passed `check_lengths`."""
    if isinstance(deals, PackedDeals):
        return deals
    fields: list[int] = []
    events = []
    for deal in deals:
        fields += deal.number, len(deal.hands), deal.prevailing, deal.dealer, deal.honba, deal.sticks
        fields += len(deal.events), len(deal.indicators), len(deal.ura_indicators)
        fields += deal.scores is not None, deal.recorded is not None
        for values, length in (
            (deal.scores or ZEROS[:PLACES], PLACES),
            (deal.recorded or ZEROS[:PLACES], PLACES),
            (deal.indicators, MOST_INDICATORS),
            (deal.ura_indicators, MOST_INDICATORS),
            ([*chain(*deal.hands)], PLACES * HAND_SIZE),
        ):
            fields += values + ZEROS[len(values) : length]
        events.append(struct.pack(f"{len(deal.events)}i", *deal.events))
    return PackedDeals(struct.pack(f"{len(fields)}q", *fields), b"".join(events))


def join_deals(games: Sequence[PackedDeals]) -> PackedDeals:
    return PackedDeals(
        b"".join([game.record_bytes for game in games]), b"".join([game.event_bytes for game in games])
    )
