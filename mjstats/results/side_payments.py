"""The payments during play, read from the events."""

from typing import TYPE_CHECKING

import numpy as np

from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import progress_bar
from mjstats.results.tables import words
from mjstats.table import history as h
from mjstats.tiles.faces import SEAT_NAMES

if TYPE_CHECKING:
    from mjstats.results.results import Results


def side_payment_table(results: "Results") -> TileFrame:
    pieces = []
    with progress_bar(len(results), "deals", results.shows_progress) as bar:
        for deals, events, spans in results.event_store.batches(np.arange(len(results))):
            pieces.append(_payments(deals, events, spans))
            bar.update(len(deals))
    deal, event, amount = np.concatenate([np.zeros((3, 0), np.int64), *pieces], axis=1)
    return TileFrame(
        {
            "deal": deal,
            "payer": words(SEAT_NAMES, event >> h.SEAT_SHIFT & h.SEAT_MASK),
            "receiver": words(SEAT_NAMES, event >> h.DETAIL_SHIFT & h.DETAIL_MASK),
            "reason": words(results.rules.payment_reasons, event & h.FACE_MASK),
            "amount": amount,
        }
    )


def _payments(deals: Array, events: Array, spans: Array) -> Array:
    """The deal, the event and the amount of each payment in a whole block of events."""
    paid, digits = (np.flatnonzero(events >> h.SORT_SHIFT == sort) for sort in (h.PAID, h.AMOUNT))
    owner, amounts = np.searchsorted(paid, digits) - 1, np.zeros(len(paid), np.int64)
    powers = digits - paid[owner] - 1
    np.add.at(amounts, owner, (events[digits].astype(np.int64) & h.DIGIT_MASK) << h.SORT_SHIFT * powers)
    return np.array([deals[np.searchsorted(spans[:, 1], paid, "right")], events[paid], amounts], np.int64)
