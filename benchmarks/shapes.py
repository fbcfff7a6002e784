"""Shanten and accepted tiles, one hand and many, beside xiangting and riichienv called from Python."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import riichienv
import xiangting

import mjstats as mj
from benchmarks.measure import Row, median_seconds, seconds
from mjstats.analysis.census import _count

MANY, FEW = 1_000_000, 50_000


def each(function: Callable[..., object], items: list[Any], *more: object) -> float:
    """Nanoseconds for each item in a plain loop."""

    def alone() -> None:
        for item in items:
            function(item)

    def with_one_more(other: object = more[0] if more else None) -> None:
        for item in items:
            function(item, other)

    return seconds(with_one_more if more else alone, 3) / len(items) * 1e9


def texts_of(counts: np.ndarray) -> list[str]:
    """Canonical text, written a suit at a time."""
    texts = np.full(len(counts), "", object)
    for start, letter in zip(range(0, 34, 9), "mpsz", strict=True):
        suit = counts[:, start : start + 9]
        _, first, which = np.unique(suit @ 5 ** np.arange(suit.shape[1]), True, True)
        digits = ["".join(str(rank) * n for rank, n in enumerate(row, 1)) for row in suit[first].tolist()]
        texts += np.array([part and part + letter for part in digits], object)[which]
    return texts.tolist()


def run() -> Iterator[Row]:
    hands = mj.batch.deal(MANY, 14, seed=1)
    lists, four = hands[:FEW].tolist(), xiangting.PlayerCount.FOUR
    peer = each(xiangting.calculate_replacement_number, lists, four)

    def batch(function: Callable[..., object], counts: np.ndarray, workers: int = 1) -> float:
        return seconds(lambda: function(counts, workers=workers)) / len(counts) * 1e9

    unit, cores = "ns a hand", os.cpu_count() or 1
    yield Row("batch shanten, 14 tiles", batch(mj.batch.shanten, hands), unit, "xiangting", peer, "60 times")
    yield Row(f"the same on {cores} threads", batch(mj.batch.shanten, hands, cores), unit, "xiangting", peer)
    yield Row("the same from int64", batch(mj.batch.shanten, hands.astype(np.int64)), unit, "xiangting", peer)
    yield Row("the same, a tenth as many hands", batch(mj.batch.shanten, hands[: MANY // 10]), unit)

    drawing = mj.batch.deal(MANY, 13, seed=2)
    necessary = each(xiangting.calculate_necessary_tiles, drawing[:FEW].tolist(), four)
    yield Row(
        "batch accepted tiles", batch(mj.batch.accepted, drawing), unit, "xiangting", necessary, "20 times"
    )

    texts = texts_of(hands)
    one = each(mj.shanten, [mj.Hand(text) for text in texts[:FEW]])  # nothing is remembered between calls
    yield Row("mj.shanten on a Hand", one, unit, "xiangting", peer, "ahead")
    ids = [[4 * kind + copy for kind, count in enumerate(row) for copy in range(count)] for row in lists]
    yield Row("mj.shanten on a Hand", one, unit, "riichienv", each(riichienv.calculate_shanten, ids))

    for dtype in ("string[pyarrow]", "object"):
        series = pd.Series(texts, dtype=dtype)
        yield Row(
            f"series.mj.shanten, a million, {dtype}",
            seconds(partial(series.mj.shanten, progress=False), 3),
            "s",
            target="under 1 s",
        )

    def fresh_census(tiles: int) -> None:
        _count.cache_clear()
        mj.census(tiles)

    yield Row("census of 14 tiles", median_seconds(fresh_census, [14] * 3), "s")
