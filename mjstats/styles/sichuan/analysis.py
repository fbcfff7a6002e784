"""What a void suit does to the calls about one hand: its tiles are of no use, and they go first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from mjstats.analysis.claims import Claim
from mjstats.analysis.style import Analysis
from mjstats.rules.situation import SituatedHand
from mjstats.tiles.faces import EAST, KINDS, RANKS
from mjstats.tiles.hand import Hand

STAND_INS = 2
"""No figure looks further ahead than two discards."""


class SichuanAnalysis(Analysis):
    ranks_in_bulk = False

    def shanten_and_accepted(self, situated: SituatedHand) -> tuple[int | None, int]:
        return super().shanten_and_accepted(_without_void(situated))

    def discardable_faces(self, situated: SituatedHand) -> list[int]:
        faces = super().discardable_faces(situated)
        return [face for face in faces if face in _void_of(situated)] or faces

    def shanten_after(self, situated: SituatedHand, faces: Sequence[int]) -> list[int | None]:
        void = _void_of(situated)
        return super().shanten_after(_without_void(situated), [EAST if f in void else f for f in faces])

    def discard_figures(self, situated: SituatedHand) -> list[list[Any]]:
        figures, void = super().discard_figures(_without_void(situated)), _void_of(situated)
        return [figures[EAST if kind in void else kind] for kind in range(KINDS)]

    def claims(self, situated: SituatedHand, face: int, discarder: int) -> Iterator[Claim]:
        """Without a void suit, any claim that leaves one to choose."""
        suits = {meld.lowest_kind // RANKS for meld in situated.hand.melds} - {face // RANKS}
        if face not in _void_of(situated) and len(suits) < 2:
            yield from super().claims(situated, face, discarder)


def _void_of(situated: SituatedHand) -> range:
    """The kinds of the void suit, if it is given."""
    return range((situated.notes[0] - 1) * RANKS, situated.notes[0] * RANKS) if situated.notes else range(0)


def _without_void(situated: SituatedHand) -> SituatedHand:
    """The same hand in a set without that suit. Honours with a single copy stand in for its void tiles."""
    if not (void := _void_of(situated)):
        return situated
    counts, copies, left = situated.counts.copy(), situated.copies.copy(), situated.left.copy()
    stand_ins = range(EAST, EAST + min(counts[void].sum(), STAND_INS))
    counts[void] = copies[void] = left[void] = 0
    counts[stand_ins] = copies[stand_ins] = 1
    faces = [*(face for face in situated.hand.faces if face not in void), *stand_ins]
    hand = Hand.from_parts(faces, situated.hand.melds, ())
    return replace(situated, hand=hand, counts=counts, copies=copies, left=left)


STYLE_PART = SichuanAnalysis()
