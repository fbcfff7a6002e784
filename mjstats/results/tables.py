"""The tables of a result, each built from the workers' rows when it is first asked for."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import accumulate, islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import progress_bar
from mjstats.results.chunk import Chunk, PackedRows, join_rows
from mjstats.results.sheet import NO_MATCH
from mjstats.results.win_text import hand_texts, indicator_texts
from mjstats.rules.options import Rules
from mjstats.rules.situation import seats_text
from mjstats.scoring.records import NOBODY
from mjstats.table.state import NEVER, OUTCOMES
from mjstats.tiles.faces import FACE_NAMES, SEAT_NAMES

TABLE_NAMES = ("deals", "settings", "seats", "wins", "payments", "patterns")
"""`settings` has a row per deal and `payments` a row per win. Both are private: `events` needs them."""
START_COLUMNS = ("start_hand", "start_dora")
"""The columns of `seats` that are read from the events."""

WIN_FLAGS = ("last_tile", "after_kong", "robbing", "first_turn", "riichi", "double_riichi", "ippatsu")
LATER_FLAGS = ("after_flower", "kong_on_kong", "kong_discard")
"""Their columns come after all those of the first release."""
WIN_COUNTS = ("honba", "sticks", "nuki", "streak")
WINS_AT_ONCE = 10_000
ROWS_IN_A_STRETCH = 512 * 9 * 16
"""Seats and players come round again after 4, 9 or 16 rows."""
SEAT_FIELDS = {
    "player": np.int32,
    "start_shanten": np.int32,
    "ready_turn": np.int32,
    "claims": np.int32,
    "won": np.bool_,
    "dealt_in": np.bool_,
    "delta": np.int64,
    "turns": np.int32,
    "start_score": np.int64,
}
NO_TURN = {"ready_turn": NEVER, "riichi_turn": 0}


class LazyTables(dict[str, TileFrame]):
    """`tables["seats"]` is that table. `names` has each player's name, by number."""

    def __init__(self, chunks: Sequence[Chunk], names: Sequence[str], shows_progress: bool = False) -> None:
        self._shows_progress = shows_progress
        self.rule_sets: list[Rules] = list(dict.fromkeys(chunk.rules for chunk in chunks))
        self._names = list(names)
        self._keys = frozenset().union(*(rules.situation_keys for rules in self.rule_sets))
        self._rule_numbers = [self.rule_sets.index(chunk.rules) for chunk in chunks]
        self._sizes = [len(chunk.deals) for chunk in chunks]
        self._rows = {
            name: [getattr(chunk, name) for chunk in chunks]
            for name in ("deals", "seats", "wins", "patterns")
        }

    def __missing__(self, name: str) -> TileFrame:
        if name not in TABLE_NAMES:
            raise KeyError(name)
        self[name] = TileFrame(getattr(self, f"_{name}")(), copy=False)
        if name in ("seats", "patterns"):
            del self._rows[name]
        return self[name]

    def around(self, name: str, first: int, stop: int) -> tuple[int, TileFrame]:
        """For a table that isn't built yet: its rows of these deals and of a few beside them.

        Its deals count from 0. The number of its first deal comes with it.
        """
        firsts = np.cumsum([0, *self._sizes])
        chunks = slice(np.searchsorted(firsts, first, "right") - 1, np.searchsorted(firsts, stop))
        few = copy(self)
        few._sizes, few._rule_numbers = self._sizes[chunks], self._rule_numbers[chunks]
        few._rows = {table: pieces[chunks] for table, pieces in self._rows.items()}
        few._shows_progress = False
        return int(firsts[chunks.start]), few[name]

    def _columns(self, table: str, **types: type) -> dict[str, Array]:
        """Some fields of a table's rows, or of a win's `hand`, as arrays of the given types.

        Zeros that are never written take no memory, and many columns have nothing else.
        """
        pieces = self._rows[table]
        total, start, columns = sum(map(len, pieces)), 0, {}
        for first_deal, piece in zip(accumulate(self._sizes[:-1], initial=0), self._walk(table), strict=True):
            rows = piece.unpack()
            for name, dtype in types.items():
                values = rows[name] if name in (rows.dtype.names or ()) else rows["hand"][name]
                if name not in columns:
                    columns[name] = np.zeros((total, *values.shape[1:]), dtype)
                if name == "deal":
                    values = values + np.int64(first_deal)
                if values.any():
                    columns[name][start : start + len(rows)] = values
            start += len(rows)
        return columns

    def _walk(self, table: str) -> Iterator[PackedRows]:
        pieces = self._rows[table]
        if not self._shows_progress:
            yield from pieces
            return
        with progress_bar(sum(map(len, pieces)), table) as bar:
            for piece in pieces:
                yield piece
                bar.update(len(piece))

    def _deals(self) -> dict[str, Any]:
        counters = [name for name in ("honba", "sticks", "streak") if name in self._keys]
        counts = dict.fromkeys(["turns", *counters], np.int32)
        columns = self._columns("deals", match=np.int64, prevailing=np.int8, outcome=np.int8, **counts)
        match = columns["match"]
        return {"deal": np.arange(len(match)), **columns} | {
            "match": missing_where(match, NO_MATCH),
            "prevailing": words(SEAT_NAMES, columns["prevailing"]),
            "outcome": words(OUTCOMES, columns["outcome"]),
        }

    def _settings(self) -> dict[str, Any]:
        columns = self._columns("deals", place=np.int8, players=np.int8, ends_match=np.bool_)
        rule_set = np.repeat(np.array(self._rule_numbers, np.int32), self._sizes)
        return {"deal": np.arange(len(rule_set), dtype=np.int32), "rule_set": rule_set} | columns

    def _seats(self) -> dict[str, Any]:
        players, rules = self._columns("deals", players=np.int8)["players"], self.rule_sets[0]
        by_rules: dict[str, type] = {"riichi_turn": np.int32} if rules.has_riichi else {}
        by_rules |= {"value": np.int64} if rules.pays_losers else {}
        fields = self._columns("seats", **SEAT_FIELDS, **by_rules)
        player = fields.pop("player")
        columns = {
            "deal": np.repeat(np.arange(len(players)), players),
            "seat": words(SEAT_NAMES, _seat_numbers(players)),
            "player": player,
            "name": words(self._names, player),
        }
        for name, values in fields.items():
            columns[name] = missing_where(values, NO_TURN[name]) if name in NO_TURN else values
        return columns

    def _wins(self) -> dict[str, Any]:
        flags = {name: np.bool_ for name in WIN_FLAGS if name in self._keys}
        counts = {name: np.int32 for name in WIN_COUNTS if name in self._keys}
        codes = dict.fromkeys(("seat", "discarder", "face", "prevailing", "liable"), np.int8)
        fields = self._columns(
            "wins", deal=np.int64, value=np.int64, fu=np.int32, payments=np.int64, **flags, **counts, **codes
        )
        seat, fu = fields["seat"], fields["fu"]
        points = fields.pop("payments")[np.arange(len(seat)), seat]
        columns = {
            "deal": fields["deal"],
            "seat": words(SEAT_NAMES, seat),
            "hand": self._win_texts(hand_texts),
            "value": fields["value"],
            "fu": pd.arrays.IntegerArray(fu, np.full(len(fu), not self.rule_sets[0].has_fu)),
            "points": points,
            "winning_tile": words(FACE_NAMES, fields["face"]),
            "self_draw": fields["discarder"] == NOBODY,
            "discarder": _seats_or_none(fields["discarder"]),
        }
        if "prevailing" in self._keys:
            columns["prevailing"] = words(SEAT_NAMES, fields["prevailing"])
        columns |= {name: fields[name] for name in flags}
        for sort in ("dora", "ura"):
            if f"{sort}_indicators" in self._keys:
                columns[f"{sort}_indicators"] = self._win_texts(partial(indicator_texts, sort=sort))
        columns |= {name: fields[name] for name in counts}
        if "liable" in self._keys:
            columns["liable"] = _seats_or_none(fields["liable"])
        columns |= self._columns("wins", **{name: np.bool_ for name in LATER_FLAGS if name in self._keys})
        if "last_of_kind" in self._keys:
            last_copies = self._columns("wins", last_copies=np.int64)["last_copies"]
            columns["last_of_kind"] = (last_copies >> fields["face"] & 1).astype(bool)
        if "retired" in self._keys:
            texts = [seats_text(seats) for seats in range(1 << len(SEAT_NAMES))]
            columns["retired"] = words(texts, self._columns("wins", retired=np.int8)["retired"])
        return columns | self._hand_notes()

    def _hand_notes(self) -> dict[str, Any]:
        notes, columns = self.rule_sets[0].hand_notes, {}
        by_note: Any = self._columns("wins", notes=np.int8)["notes"].T if notes else []
        for note, values in zip(notes, by_note, strict=False):
            written = [note.write(value) for value in range(values.max(initial=1) + 1)]
            is_text = isinstance(written[1], str)
            columns[note.name] = words([None, *written[1:]], values) if is_text else np.array(written)[values]
        return columns

    def _win_texts(self, write: Callable[[Array], pa.Array]) -> Any:
        step = max(1, WINS_AT_ONCE // max(1, *map(len, self._rows["wins"])))
        pieces, texts = self._walk("wins"), []
        while batch := list(islice(pieces, step)):
            texts.append(write(join_rows([piece.unpack() for piece in batch])).cast(pa.large_string()))
        return pa.chunked_array(texts).to_pandas().array

    def _payments(self) -> dict[str, Any]:
        fields = self._columns("wins", deal=np.int64, payments=np.int64)
        return {"deal": fields["deal"]} | dict(zip(SEAT_NAMES, fields["payments"].T, strict=True))

    def _patterns(self) -> dict[str, Any]:
        columns = self._columns("patterns", deal=np.int64, seat=np.int8, pattern=np.int16, value=np.int64)
        return columns | {
            "seat": words(SEAT_NAMES, columns["seat"]),
            "pattern": words(self.rule_sets[0].pattern_ids, columns["pattern"]),
        }


def _seat_numbers(players: Array) -> Array:
    """0, 1, 2, 3, 0, 1, ... for deals with so many players each."""
    seats = np.arange(len(SEAT_NAMES), dtype=np.int8)
    return np.tile(seats, (len(players), 1))[seats < players[:, None]]


def words(names: Sequence[str | None], codes: Array) -> Any:
    """A column of text from each row's index into `names`.

    Arrow's text can't be changed in place, so a long stretch of rows that repeats the last shares its memory.
    """
    texts = pa.array(list(names) or [""], pa.large_string())
    if len(codes) <= ROWS_IN_A_STRETCH:
        return texts.take(codes).to_pandas().array
    stretches, last = list[pa.Array](), codes[:0]
    for own in np.split(codes, range(ROWS_IN_A_STRETCH, len(codes), ROWS_IN_A_STRETCH)):
        stretches.append(stretches[-1] if np.array_equal(own, last) else texts.take(own))
        last = own
    return pa.chunked_array(stretches).to_pandas().array


def missing_where(values: Array, marker: int) -> Any:
    missing = values == marker
    return pd.arrays.IntegerArray(np.zeros(len(values), values.dtype) if missing.all() else values, missing)


def _seats_or_none(seats: Array) -> pd.Series:
    """None for nobody, which is what `score` takes."""
    return pd.Series(np.array([*SEAT_NAMES, None], object)[seats], dtype=object)
