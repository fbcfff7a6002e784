"""An American card: the lines that a player may win with."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mjstats.base.errors import counted
from mjstats.base.lanes import HALF_BITS, LANES
from mjstats.base.native import Array, Record
from mjstats.base.text import NO_MATHS
from mjstats.styles.american.card.patterns import Target, read_pattern, targets_of, tile_counts
from mjstats.styles.american.card.record import (
    ALL_WEIGHTS,
    CARD,
    HAND_TILES,
    INDEX_ROWS,
    NATURAL_KINDS,
    SINGLE_WEIGHT,
)

if TYPE_CHECKING:
    from mjstats.base.frames import TileFrame


class Line(NamedTuple):
    """One line of a card. `slide` is the step by which its numbers move together; 0 is fixed."""

    name: str
    section: str
    pattern: str
    value: int
    concealed: bool
    slide: int


@dataclass(frozen=True, repr=False)
class Card:
    """The checked lines of a card. `mj.load_rules("american", card=path).card` is one.

    >>> import mjstats as mj
    >>> card = mj.load_rules("american").card
    >>> card.lines[0]
    Line(name='Year 1', section='Year', pattern='FFF 1920a 999b 2222c', value=25, concealed=False, slide=0)
    """

    lines: tuple[Line, ...]

    def to_frame(self) -> "TileFrame":
        """A row for each line, with `ways`: how many different hands its forms, suits and slides make."""
        from mjstats.base.frames import TileFrame

        ways = [len(targets) for targets in self.targets]
        return TileFrame(self.lines, columns=Line._fields).assign(ways=ways)

    def __dir__(self) -> list[str]:
        """Completion offers what is promised. The other attributes are for the package itself."""
        return ["lines", "to_frame"]

    def __repr__(self) -> str:
        return f"<card of {counted(len(self.lines), 'line')}>"

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(index=False, classes=NO_MATHS)

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.lines,)

    @cached_property
    def targets(self) -> list[list[Target]]:
        return [targets_of(read_pattern(line.pattern), line.slide) for line in self.lines]

    @cached_property
    def record(self) -> Record:
        """This card as a `CARD` record. It is shared: don't change it.

        Rules hold its address. So when two threads each make one, both must get the one that is kept.
        """
        return vars(self).setdefault("_kept_record", self._new_record())

    def _new_record(self) -> Record:
        record = _aligned_record()
        listed = [(number, target) for number, targets in enumerate(self.targets) for target in targets]
        record.target_count, record.block_count = len(listed), -(-len(listed) // LANES)
        record.usual_value = np.median([line.value for line in self.lines])
        targets = np.asarray(record["targets"])
        for index, (number, target) in enumerate(listed):
            _write_target(targets[index], target, self.lines[number], number)
        _write_index(record, [(target, self.lines[number]) for number, target in listed])
        return record


def _write_index(record: Record, listed: list[tuple[Target, Line]]) -> None:
    """Fill the sets of targets, and the counts that go with them."""
    blocks = int(record["block_count"])
    copies, singles = np.zeros((2, NATURAL_KINDS, blocks * LANES), np.int8)
    exposes = np.asarray(record["exposes"]).view(np.uint64)
    for index, (target, line) in enumerate(listed):
        for kind, count in tile_counts(target).items():
            copies[kind, index], singles[kind, index] = count, target.singles.count(kind)
        for (kind, length), alike in () if line.concealed else Counter(target.groups).items():
            exposes[kind, length, :alike, index // LANES] |= 1 << index % LANES
    record["every_target"][:blocks] = _as_sets(copies.sum(axis=0) > 0)
    record["single_count"][:blocks] = singles.sum(axis=0).reshape(blocks, LANES)
    record["most_singles"][:NATURAL_KINDS] = singles.max(axis=1)
    held = np.arange(HAND_TILES + 1, dtype=np.int8).reshape(-1, 1, 1)
    uses = np.minimum(copies, held) | np.minimum(singles, held) << HALF_BITS
    record["uses"][: INDEX_ROWS * blocks] = uses.reshape(-1, LANES)
    record["more_singles"][: INDEX_ROWS * blocks] = _as_sets(singles > held)
    weights = (copies + (SINGLE_WEIGHT - 1) * singles).T
    record["weights"][: len(weights), :NATURAL_KINDS] = weights
    record["weights"][: len(weights), ALL_WEIGHTS] = weights.sum(axis=1)


def _aligned_record() -> Record:
    """An empty `CARD` in which no row of lanes straddles two cache lines, which would halve the speed."""
    room = np.zeros(CARD.itemsize + LANES, np.uint8)
    return room[-room.ctypes.data % LANES :][: CARD.itemsize].view(CARD).view(np.recarray)[0]


def _as_sets(flags: Array) -> Array:
    return np.packbits(flags, bitorder="little").view(np.int64)


def _write_target(record: Record, target: Target, line: Line, number: int) -> None:
    record["value"], record["line"], record["concealed"] = line.value, number, line.concealed
    counts = tile_counts(target)
    record["part_count"], record["group_count"] = len(counts), len(target.groups)
    for place, (kind, count) in enumerate(counts.items()):
        singles = target.singles.count(kind)
        record["parts"][place] = kind, singles, count - singles
    for place, (kind, length) in enumerate(target.groups):
        record["group_tile"][place], record["group_length"][place] = kind, length
