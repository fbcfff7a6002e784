"""The events of many deals, compressed to under a byte each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike

from mjstats.base.native import Array

CODEC = "zstd"


def compress(values: Array) -> bytes:
    """Copied out at its final size: `asbytes=True` shrinks a large block, and the gaps are not used again."""
    return bytes(pa.compress(values.view(np.uint8), CODEC))


def decompress(packed: bytes, count: int, dtype: DTypeLike) -> Array:
    return np.frombuffer(pa.decompress(packed, count * np.dtype(dtype).itemsize, CODEC), dtype)


@dataclass(frozen=True)
class EventBlock:
    """Consecutive deals. High and low bytes are kept apart, for the high ones are nearly predictable."""

    offsets: Array
    packed: tuple[bytes, ...]

    @classmethod
    def pack(cls, events: Array, lengths: Array) -> "EventBlock":
        offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
        halves = (events >> 8).astype(np.uint8), events.astype(np.uint8)
        return cls(offsets, tuple(map(compress, halves)))

    def unpack(self) -> Array:
        size = int(self.offsets[-1])
        high, low = (decompress(half, size, np.uint8) for half in self.packed)
        return high.astype(np.uint16) << 8 | low

    def __len__(self) -> int:
        return len(self.offsets) - 1


class EventStore:
    """`store[deal]` is that deal's packed events: see `table.history`."""

    def __init__(self, blocks: Sequence[EventBlock]) -> None:
        self.blocks = list(blocks)
        self._latest: tuple[int, Array] | None = None

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.blocks))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, deal: int) -> list[int]:
        return self.array(deal).tolist()

    def array(self, deal: int) -> Array:
        number = bisect_right(self._starts, deal) - 1
        place, offsets = deal - self._starts[number], self.blocks[number].offsets
        return self._unpacked(number)[offsets[place] : offsets[place + 1]]

    def _unpacked(self, number: int) -> Array:
        latest = self._latest
        if latest is None or latest[0] != number:
            latest = self._latest = number, self.blocks[number].unpack()
        return latest[1]

    def batches(self, deals: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Rising numbers of deals, a block at a time: those deals, the block's events, and their spans."""
        cuts = np.searchsorted(deals, self._starts)
        for number in np.flatnonzero(np.diff(cuts)).tolist():
            within = deals[cuts[number] : cuts[number + 1]]
            places, offsets = within - self._starts[number], self.blocks[number].offsets
            yield within, self._unpacked(number), np.column_stack([offsets[places], offsets[places + 1]])

    def take(self, deals: Array) -> "EventStore":
        """Only these deals, whose numbers rise."""
        return EventStore(
            [
                EventBlock.pack(np.concatenate([events[a:b] for a, b in spans]), np.diff(spans)[:, 0])
                for _, events, spans in self.batches(deals)
            ]
            or [EventBlock.pack(np.zeros(0, np.uint16), np.zeros(0, np.int32))]
        )

    def between(self, first: int, stop: int) -> "EventStore":
        """The deals from `first` to before `stop`. Only the blocks at either end are packed anew."""
        whole = bisect_left(self._starts, first), bisect_right(self._starts, stop) - 1
        if whole[0] >= whole[1]:
            return self.take(np.arange(first, stop))
        edges = np.arange(first, self._starts[whole[0]]), np.arange(self._starts[whole[1]], stop)
        head, tail = (self.take(deals).blocks if len(deals) else [] for deals in edges)
        return EventStore([*head, *self.blocks[whole[0] : whole[1]], *tail])

    def __iter__(self) -> Iterator[list[int]]:
        return (self[deal] for deal in range(len(self)))
