"""What a folder knows of each of its parts, and how the parts fit together as one run.

A part is made with its own numbers for deals, matches, players and rule sets, and its own columns. `Plan`
works out the run's from the records alone, and `fitted` changes a part's table to agree with them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mjstats.base.errors import RulesError
from mjstats.base.native import Array
from mjstats.results.arrow_tables import nullable_columns, read_rules
from mjstats.results.selection import identities

Layout: TypeAlias = dict[str, dict[str, str]]
"""By table and column, the name of its type in pandas. Text is `str`."""
TEXT = "str"
NULLABLE = {"boolean": "bool", **{f"Int{bits}": f"int{bits}" for bits in (8, 16, 32, 64)}}


@dataclass(frozen=True)
class PartRecord:
    """A part's file of JSON. It is written last, so a part that has one is whole."""

    number: int
    deals: int
    seats: int  # rows of that table
    matches: int
    players: list[str]  # in the part's own order
    rules: list[str]  # as TOML, in the part's own order
    deals_by_rules: list[int]
    skipped: list[list[Any]]
    is_draft: bool  # its players and rule sets still have their own numbers
    first_deal: int  # as the files have it
    first_match: int
    columns: Layout
    files: dict[str, list[int]]  # by table, the size and the CRC-32


class Place(NamedTuple):
    """Where a part stands in its run. `players` and `rule_sets` have the run's number for each of its own."""

    first_deal: int
    first_match: int
    players: Array
    rule_sets: Array
    columns: Layout

    def is_taken_by(self, record: PartRecord) -> bool:
        """Whether the part's files are as the run needs them."""
        stored = (record.first_deal, record.first_match, record.columns)
        return not record.is_draft and stored == (self.first_deal, self.first_match, self.columns)


class Plan:
    """The first parts of a run, as one. A player is known by name, as in `concat`."""

    def __init__(self, records: Sequence[PartRecord]) -> None:
        self.records = list(records)
        played = [record for record in records if record.deals] or self.records[:1]
        texts = list(dict.fromkeys(text for record in played for text in record.rules))
        self.rule_sets = [read_rules(text) for text in texts]
        if len(styles := sorted({rules.style for rules in self.rule_sets})) > 1:
            raise RulesError(
                f"These are {' and '.join(styles)} games, which have other columns. Give each style a folder."
            )
        self.columns = _joint_layout([record.columns for record in played])
        self.first_deals, self.first_matches, self.first_seats = (
            np.cumsum([0, *(getattr(record, name) for record in records)])
            for name in ("deals", "matches", "seats")
        )
        self.deals_by_rules = np.zeros(len(texts), np.int64)
        self.places: list[Place] = []
        numbers: dict[tuple[str, int], int] = {}
        for index, record in enumerate(records):
            players = [numbers.setdefault(player, len(numbers)) for player in identities(record.players)]
            rule_sets = [texts.index(text) if text in texts else 0 for text in record.rules]
            np.add.at(self.deals_by_rules, rule_sets, record.deals_by_rules)
            first = int(self.first_deals[index]), int(self.first_matches[index])
            self.places.append(Place(*first, np.array(players, np.int32), np.array(rule_sets), self.columns))
        self.players = tuple(name for name, _ in numbers)


def column_types(frame: pd.DataFrame) -> dict[str, str]:
    plain = {str(name): TEXT if kind.kind in "OU" else str(kind) for name, kind in frame.dtypes.items()}
    return plain | nullable_columns(frame)


def _joint_layout(layouts: Iterable[Layout]) -> Layout:
    """Every column that any part has, after its neighbour there. It may be missing if it may be in any."""
    joint: Layout = {}
    for layout in layouts:
        for table, columns in layout.items():
            known = joint.setdefault(table, columns)
            if known == columns:
                continue
            order, place = list(known), 0
            for name in columns:
                if name not in order:
                    order.insert(place, name)
                place = order.index(name) + 1
            types = columns | known | {name: kind for name, kind in columns.items() if kind in NULLABLE}
            joint[table] = {name: types[name] for name in order}
    return joint


def arrow_type(kind: str) -> pa.DataType:
    return pa.string() if kind == TEXT else pa.from_numpy_dtype(np.dtype(NULLABLE.get(kind, kind)))


def fitted(rows: pa.Table, table: str, record: PartRecord, place: Place, names: Iterable[str]) -> pa.Table:
    """These columns of a part's table, with the run's numbers and types.

    A column that the part lacks is one that its rules have no use for: it is false, 0 or missing.
    """
    shifts = {"deal": place.first_deal - record.first_deal, "match": place.first_match - record.first_match}
    numbers = {"player": place.players, "rule_set": place.rule_sets} if record.is_draft else {}

    def column(name: str) -> Any:
        kind = place.columns[table][name]
        if name not in rows.column_names:
            return pa.nulls(len(rows)) if kind == TEXT else pa.array(np.zeros(len(rows), np.int8))
        if name in numbers:
            return pa.array(numbers[name]).take(rows[name])
        return pc.add(rows[name], shifts[name]) if shifts.get(name) else rows[name]

    found = pa.table({name: column(name).cast(arrow_type(place.columns[table][name])) for name in names})
    if table == "matches" and record.is_draft:  # a match's rows are in the order of its players' numbers
        return found.sort_by([("match", "ascending"), ("player", "ascending")])
    return found
