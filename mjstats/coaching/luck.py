"""`Results.luck`: what the wall gave each seat of each deal, in points."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from mjstats.base.frames import TileFrame
from mjstats.base.native import Array, address_of
from mjstats.coaching.appraisers import appraiser_of
from mjstats.coaching.judging import Work
from mjstats.coaching.other_walls import COMPARISON, SOURCES, find_luck
from mjstats.players.catalogue import strategy
from mjstats.results.positions import Deals, Replayed, stored_deal, unplayable
from mjstats.results.results import Results
from mjstats.simulation.workers import run_job
from mjstats.table.setup import face_counts
from mjstats.tiles.faces import SEAT_NAMES

PARTS = ("luck_dealt", "luck_draws", "luck_discards")
"""A column for each of the `SOURCES`."""

_found: WeakKeyDictionary[Results, dict[tuple[int, int], Array]] = WeakKeyDictionary()


def luck_of(deals: Deals, deal: int, seats: list[int]) -> Array:
    """By seat and source. The other walls follow from the deal's events, so a deal's luck never changes."""
    replayed, work = Replayed(deals, deal, as_dealt=True), np.zeros(1, COMPARISON)
    appraiser, player = appraiser_of(replayed.rules), strategy("balanced").compiled(replayed.rules)
    work["faces"], work["appraiser"] = face_counts(replayed.rules), appraiser.addresses
    work["player"], work["dials"] = player.address, address_of(player.dials)
    work["seats"] = sum(1 << seat for seat in seats)
    work["key"] = zlib.crc32(replayed.events.tobytes())
    if not find_luck(replayed.deals.ctypes.data, work.ctypes.data):
        raise unplayable(deal)
    return work["luck"][0].T[seats]


@dataclass(frozen=True)
class Weighing:
    """The job of finding the luck of some seats in each of some numbered deals."""

    deals: Deals
    wanted: Mapping[int, tuple[int, list[int]]]
    unit = "deals"
    piece_size = 1
    in_python = False

    def for_piece(self, start: int, stop: int) -> "Weighing":
        wanted = {number: self.wanted[number] for number in range(start, stop)}
        return Weighing({deal: stored_deal(self.deals, deal) for deal, _ in wanted.values()}, wanted)

    def run(self, start: int, stop: int) -> list[Array]:
        """An empty span does the first deal, so that the kernels are compiled before threads start."""
        numbers = range(start, stop or min(len(self.wanted), 1))
        return [luck_of(self.deals, *self.wanted[number]) for number in numbers][: stop - start]


def luck_table(results: Results, seats: TileFrame, work: Work) -> TileFrame:
    """The luck of some of `seat_rows`. After Ctrl-C, of the first deals only."""
    known, missing = _found.setdefault(results, {}), dict[int, list[int]]()
    keys = list(zip(seats["deal"].tolist(), map(SEAT_NAMES.index, seats["seat"]), strict=True))
    for deal, seat in keys:
        if (deal, seat) not in known:
            missing.setdefault(deal, []).append(seat)
    job = Weighing(results, dict(enumerate(missing.items())))
    found = list(chain(*run_job(job, len(missing), work.workers, work.executor, work.progress, stacklevel=4)))
    for (deal, own), luck in zip(missing.items(), found, strict=False):
        known.update(zip([(deal, seat) for seat in own], luck, strict=True))
    if len(found) < len(missing):
        unfinished = list(missing)[len(found)]
        keys = [key for key in keys if key[0] < unfinished]
    parts = np.array([known[key] for key in keys]).reshape(-1, len(SOURCES))
    table = seats.iloc[: len(parts)][["deal", "seat", "player", "name", "delta"]]
    table = table.assign(luck=parts.sum(axis=1), **dict(zip(PARTS, parts.T, strict=True)))
    return table.assign(without_luck=table["delta"] - table["luck"])
