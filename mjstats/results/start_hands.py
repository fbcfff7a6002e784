"""The columns of `Results.seats` that say what each seat was dealt."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, record_type
from mjstats.base.progress import progress_bar
from mjstats.results.chunk import join_rows
from mjstats.results.decisions import batches_by_rules
from mjstats.results.positions import unplayable
from mjstats.results.win_text import hand_texts
from mjstats.scoring.dora import dora_after
from mjstats.scoring.records import WIN
from mjstats.table.basics import kind_of, remove_tile
from mjstats.table.dead_wall import indicator_place
from mjstats.table.replay import load_deal
from mjstats.table.setup import new_table
from mjstats.table.state import DRAW, OVER
from mjstats.tiles.faces import SUITS

if TYPE_CHECKING:
    from mjstats.results.results import Results

START = record_type(("hand", WIN), ("reds", np.int8, SUITS), ("dora", np.int8))
ROWS_AT_ONCE = 20_000


def start_columns(results: "Results") -> dict[str, pd.Series]:
    """`start_hand`, and `start_dora` where there are dora, indexed as `seats` was when it was made."""
    texts, dora = [], [np.zeros(0, np.int8)]
    for rows in _start_rows(results):
        texts.append(hand_texts(rows).cast(pa.large_string()))
        dora.append(rows["dora"].copy())
    columns = {"start_hand": pa.chunked_array(texts, pa.large_string()).to_pandas()}
    if results.rules.has_dora:
        columns["start_dora"] = pd.Series(np.concatenate(dora, dtype=np.int32), copy=False)
    return _without_hidden(columns, results.starts.hidden)


def _start_rows(results: "Results") -> Iterator[Array]:
    """Arrays of `START`, with a row for each seat of each deal."""
    waiting = []
    with progress_bar(len(results), "deals", results.shows_progress) as bar:
        for rules, deals, events, spans in batches_by_rules(results, np.arange(len(results))):
            rows = np.empty(len(deals) * rules.players, START)
            dealt = list_start_hands(new_table(rules), results.starts.for_engine(deals), events, spans, rows)
            if dealt < len(deals):
                raise unplayable(deals[dealt])
            waiting.append(rows)
            if sum(map(len, waiting)) >= ROWS_AT_ONCE or deals[-1] == len(results) - 1:
                yield join_rows(waiting)
                waiting = []
            bar.update(len(deals))


def _without_hidden(columns: dict[str, pd.Series], hidden: Array) -> dict[str, pd.Series]:
    if not hidden.any():
        return columns
    nullable = {
        name: column.astype("Int32") if column.dtype.kind == "i" else column
        for name, column in columns.items()
    }
    return {name: column.mask(hidden) for name, column in nullable.items()}


@kernel
def list_start_hands(deals: Array, starts: Array, events: Array, spans: Array, rows: Array) -> int:
    """Write a row for each seat of each deal. Returns how many deals could be dealt again."""
    deal, players = deals[0], deals[0].rules.players
    for place in range(len(starts)):
        if not load_deal(deal, starts[place], events[spans[place, 0] : spans[place, 1]]):
            return place
        if deal.play.phase != DRAW and deal.play.phase != OVER:  # East has drawn already
            remove_tile(deal.seats[0], deal.play.drawn)
        for seat in range(players):
            write_start(deal, deal.seats[seat], rows[place * players + seat])
    return len(starts)


@kernel
def write_start(deal: Record, own: Record, row: Record) -> None:
    row.hand, row.dora = own.hand, own.hand.reds
    for suit in range(SUITS):
        row.reds[suit] = own.reds[suit]
    if deal.play.indicator_count:
        indicator = kind_of(deal.wall[indicator_place(deal, 0)])
        row.dora += own.hand.counts[dora_after(indicator, deal.rules.players)]
