"""The results in a folder, which read a part only when it is needed."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd

from mjstats.base.errors import LogError, MahjongError, whole_number
from mjstats.base.files import PathLike
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import progress_bar
from mjstats.results.arrow_tables import as_frame
from mjstats.results.event_store import EventBlock, EventStore
from mjstats.results.folder import Folder
from mjstats.results.part_records import NULLABLE, PartRecord, Plan
from mjstats.results.results import Results, skipped_table
from mjstats.results.slices import TablesOnDemand
from mjstats.results.starts import DealStarts
from mjstats.results.tables import START_COLUMNS
from mjstats.rules.options import Rules
from mjstats.table.mjai import DealFacts

PARTS_KEPT = 4


def load_folder(path: PathLike, progress: bool) -> "FolderResults":
    folder = Folder.open(path)
    records, is_finished = folder.records()
    go_on = "To go on with it, repeat the call that began it."
    if not records:
        raise LogError(f"The run in {folder.path} has not finished its first part. {go_on}")
    results = FolderResults(folder, records, progress)
    if not is_finished:
        message = f"The run in {folder.path} isn't finished: these are its first {len(results):,} deals."
        warnings.warn(f"{message} {go_on}", stacklevel=3)
    return results


class PartReader:
    """Reads the parts that a `Plan` covers."""

    def __init__(self, folder: Folder, plan: Plan, shows_progress: bool) -> None:
        self.folder, self.plan, self.shows_progress = folder, plan, shows_progress

    def part(self, number: int) -> Results:
        """A part's own results. Its deals count from 0, but its matches and players are the run's."""
        tables = TablesOnDemand(partial(self._part_table, number))
        events = PartEvents(self.folder, self.plan.records[number])
        return Results(tables, events, self.plan.rule_sets, self.plan.players, self.folder.run.get("seed"))

    def _part_table(self, number: int, name: str) -> TileFrame:
        table = self._read(
            [number], name, [one for one in self.plan.columns[name] if one not in START_COLUMNS]
        )
        table["deal"] -= self.plan.places[number].first_deal
        return table

    def whole_table(self, name: str, columns: Sequence[str] | None = None) -> TileFrame:
        return self._read(self.walk(), name, columns or list(self.plan.columns[name]))

    def _read(self, numbers: Iterable[int], name: str, columns: Sequence[str]) -> TileFrame:
        records, places = self.plan.records, self.plan.places
        pieces = [
            self.folder.read_table(records[number], places[number], name, columns) for number in numbers
        ]
        return as_frame(
            pieces, {one: kind for one, kind in self.plan.columns[name].items() if kind in NULLABLE}
        )

    def walk(self, deals: Array | None = None, shown: bool | None = None) -> Iterator[int]:
        """With progress, the numbers of the parts that hold these deals, or any deals: one at least."""
        sizes = np.diff(self.plan.first_deals)
        numbers = np.flatnonzero(sizes) if deals is None else np.unique(self.parts_of(deals))
        shown = self.shows_progress if shown is None else shown
        with progress_bar(int(sizes[numbers].sum()), "deals", shown) as bar:
            for number in numbers.tolist() or [0]:
                yield number
                bar.update(int(sizes[number]))

    def parts_of(self, deals: Any) -> Array:
        return np.searchsorted(self.plan.first_deals, deals, "right") - 1

    def with_deal(self, deal: int) -> tuple[Results, int]:
        """The part that holds a deal, and the deal's number within it."""
        number = int(self.parts_of(deal))
        return _kept_part(self, number), deal - self.plan.places[number].first_deal


@lru_cache(maxsize=PARTS_KEPT)
def _kept_part(reader: PartReader, number: int) -> Results:
    """Positions and decisions come back to the same part again and again."""
    return reader.part(number)


class PartEvents(EventStore):
    """The events of one part, which are read when they are first needed. A summary never needs them."""

    def __init__(self, folder: Folder, record: PartRecord) -> None:
        self._folder, self._record, self._latest = folder, record, None

    def __len__(self) -> int:
        return self._record.deals

    @cached_property
    def blocks(self) -> list[EventBlock]:  # type: ignore[override]
        return self._folder.read_events(self._record)


class FolderEvents(EventStore):
    def __init__(self, reader: PartReader) -> None:
        self._reader = reader

    def __len__(self) -> int:
        return int(self._reader.plan.first_deals[-1])

    @property
    def blocks(self) -> list[EventBlock]:  # type: ignore[override]
        parts = map(self._reader.part, self._reader.walk())
        return [block for part in parts for block in part.event_store.blocks]

    def array(self, deal: int) -> Array:
        part, within = self._reader.with_deal(deal)
        return part.event_store.array(within)

    def batches(self, deals: Array) -> Iterator[tuple[Array, Array, Array]]:
        firsts = self._reader.plan.first_deals
        cuts = np.searchsorted(deals, firsts)
        for number in np.flatnonzero(np.diff(cuts)).tolist():
            own, store = deals[cuts[number] : cuts[number + 1]], _kept_part(self._reader, number).event_store
            for within, events, spans in store.batches(own - firsts[number]):
                yield within + firsts[number], events, spans


class FolderStarts(DealStarts):
    """Passes each question on to the parts that it is about."""

    def __init__(self, reader: PartReader) -> None:
        self._reader, self._plan = reader, reader.plan

    @cached_property
    def rule_sets(self) -> Array:  # type: ignore[override]
        if len(self._plan.rule_sets) == 1:
            return np.broadcast_to(np.int32(0), self._plan.first_deals[-1])
        return self._reader.whole_table("settings", ["rule_set"])["rule_set"].to_numpy()

    @cached_property
    def hidden(self) -> Array:  # type: ignore[override]
        if "hidden" not in self._plan.columns["seats"]:
            return np.broadcast_to(False, self._plan.first_seats[-1])
        return self._reader.whole_table("seats", ["hidden"])["hidden"].to_numpy(bool)

    def for_mjai(self, deal: int) -> DealFacts:
        part, within = self._reader.with_deal(deal)
        return part.starts.for_mjai(within)

    def for_engine(self, deals: Array) -> Array:
        return self._ask(DealStarts.for_engine, deals)

    def seat_rows(self, deals: Array, seats: Array) -> Array:
        return self._plan.first_seats[self._reader.parts_of(deals)] + self._ask(
            DealStarts.seat_rows, deals, seats
        )

    def players_at(self, deals: Array, seats: Array) -> Array:
        return self._ask(DealStarts.players_at, deals, seats)

    def hidden_at(self, deals: Array, seats: Array) -> Array:
        return self._ask(DealStarts.hidden_at, deals, seats)

    def deltas_at(self, deals: Array, seats: Array) -> Array:
        return self._ask(DealStarts.deltas_at, deals, seats)

    def seats_of(self, player: int, deals: Array | None = None) -> tuple[Array, Array]:
        found = [np.zeros((2, 0), np.int64)]
        for number in self._reader.walk(deals):
            place = self._plan.places[number]
            if player in place.players:
                own, seats = _kept_part(self._reader, number).starts.seats_of(player)
                found.append(np.array([own + place.first_deal, seats]))
        own, seats = np.concatenate(found, axis=1)
        chosen = slice(None) if deals is None else np.isin(own, deals)
        return own[chosen], seats[chosen]

    def _ask(self, question: Callable[..., Array], deals: Array, *others: Array) -> Array:
        """The answers in the shape of the arguments, which are broadcast as `DealStarts` would."""
        arguments = np.broadcast_arrays(deals, *others)
        flat = [argument.ravel() for argument in arguments]
        numbers, answers = self._reader.parts_of(flat[0]), None
        for number in pd.unique(numbers).tolist() or [0]:
            own, starts = numbers == number, _kept_part(self._reader, number).starts
            within = flat[0][own].astype(np.int64) - self._plan.first_deals[number]
            found = question(starts, within, *(other[own] for other in flat[1:]))
            answers = np.empty(len(numbers), found.dtype) if answers is None else answers
            answers[own] = found
        return np.reshape(answers, arguments[0].shape)[()]  # type: ignore[arg-type]


class FolderResults(Results):
    """Its tables are read whole when they are asked for. Everything else reads the parts that it needs."""

    def __init__(self, folder: Folder, records: Sequence[PartRecord], shows_progress: bool) -> None:
        self._plan = plan = Plan(records)
        self._reader = reader = PartReader(folder, plan, shows_progress)
        tables = TablesOnDemand(reader.whole_table)
        if skipped := [row for record in records for row in record.skipped]:
            tables["skipped"] = skipped_table(skipped)
        super().__init__(
            tables, FolderEvents(reader), plan.rule_sets, plan.players, folder.run.get("seed"), shows_progress
        )
        self._has_start_hands = True

    @property
    def rules(self) -> Rules:
        """The rules. For logs that were played under several, those of the most deals."""
        return self.rule_sets[self._plan.deals_by_rules.argmax()]

    @cached_property
    def matches(self) -> TileFrame:
        """A row per match and player."""
        return self._reader.whole_table("matches") if self._has_matches else self._reader.part(0).matches

    @cached_property
    def starts(self) -> DealStarts:
        return FolderStarts(self._reader)

    def parts(self, deals: Array | None = None, shown: bool | None = None) -> Iterator[tuple[int, Results]]:
        for number in self._reader.walk(deals, shown):
            yield self._plan.places[number].first_deal, self._reader.part(number)

    def part_with(self, deal: object = None, match: object = None) -> tuple[int, Results]:
        firsts = self._plan.first_matches
        if deal is not None:
            number = int(self._reader.parts_of(whole_number("deal", deal, 0, len(self) - 1)))
        elif self._has_matches:
            wanted = 0 if match is None else whole_number("match", match)
            if not 0 <= wanted < firsts[-1]:
                raise MahjongError(f"There is no match {wanted}: they go from 0 to {firsts[-1] - 1}.")
            number = int(np.searchsorted(firsts, wanted, "right")) - 1
        else:
            number = 0
        return self._plan.places[number].first_deal, _kept_part(self._reader, number)

    @property
    def from_logs(self) -> bool:
        return self.seed is None and "file" in self._plan.columns["deals"]

    @property
    def _has_matches(self) -> bool:
        return bool(self._plan.first_matches[-1])

    @cached_property
    def _match_of_deal(self) -> Array | None:
        if not self._has_matches:
            return None
        return self._reader.whole_table("deals", ["match"])["match"].to_numpy(np.int64, na_value=-1)
