"""What the tables about one hand ask of an American card, in place of sets and a pair."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mjstats.analysis.claims import Claim
from mjstats.analysis.discard_counts import FIGURES, copies_left
from mjstats.analysis.legal.plans import ARRIVED, NO_ROUTE, Route
from mjstats.analysis.style import Analysis
from mjstats.analysis.worth import TileLoss, points_within_reach
from mjstats.base.native import Record
from mjstats.rules.situation import SituatedHand
from mjstats.styles.american.analysis.counts import (
    LINE_FIGURES,
    NO_DISCARD,
    count_card_discards,
    measure_lines,
    wait_roles,
)
from mjstats.styles.american.analysis.worth import value_of_draws, weigh_tiles
from mjstats.styles.american.card.match import NO_WAY, fits_the_card, nearest, take
from mjstats.styles.american.card.rack import card_of, rack_of
from mjstats.styles.american.card.record import FLOWER, HAND_TILES, LONGEST_GROUP, SHORTEST_GROUP
from mjstats.tiles.faces import ALL_KINDS, BLANK, JOKER
from mjstats.tiles.hand import Hand, Meld, make_meld

if TYPE_CHECKING:
    from mjstats.analysis.odds.answers import Answer, Question

WAIT_FORMS = ("single or pair", "group")
TIED_DIGITS = 9
"""Weights that agree this far differ only by the order in which they were added."""


class CardAnalysis(Analysis):
    ranks_in_bulk = False

    def shanten_and_accepted(self, situated: SituatedHand) -> tuple[int | None, int]:
        missing, wanted = nearest(card_of(situated), rack_of(situated, counts_seen=False))
        return _distance(missing), wanted

    def discardable_faces(self, situated: SituatedHand) -> list[int]:
        return list(dict.fromkeys(situated.hand.faces + situated.hand.flower_faces))

    def shanten_after(self, situated: SituatedHand, faces: Sequence[int]) -> list[int | None]:
        card, rack, found = card_of(situated), rack_of(situated, counts_seen=False), []
        for face in faces:
            take(rack, face, -1)
            found.append(_distance(nearest(card, rack)[0]))
            take(rack, face, 1)
        return found

    def discard_figures(self, situated: SituatedHand) -> list[list[Any]]:
        figures = np.zeros((ALL_KINDS, FIGURES), np.int64)
        rack = rack_of(situated, counts_seen=False)
        count_card_discards(card_of(situated), rack, situated.all_left.copy(), figures)
        return [[_distance(shanten + 1), *rest] for shanten, *rest in figures.tolist()]

    def wait_forms(self, situated: SituatedHand, waits: Sequence[int]) -> list[str]:
        """Whether each wait completes a group, which a joker could do too, or a single or pair."""
        roles = wait_roles(card_of(situated), rack_of(situated, counts_seen=False))
        return [
            ", ".join(form for form, tiles in zip(WAIT_FORMS, roles, strict=True) if tiles >> kind & 1)
            for kind in waits
        ]

    def route(self, situated: SituatedHand) -> Route:
        return _route(card_of(situated), rack_of(situated))

    def routes_after_discards(self, situated: SituatedHand, self_draw: bool = False) -> dict[int, Route]:
        card, rack, found = card_of(situated), rack_of(situated), {}
        counts = rack["counts"]
        for kind in np.flatnonzero(counts).tolist():
            counts[kind] -= 1
            found[kind] = _route(card, rack)
            counts[kind] += 1
        return found

    def line_routes(self, situated: SituatedHand) -> list[tuple[Route, int | None]]:
        assert situated.rules is not None
        whole, order = self.route(situated), []
        if situated.must_discard:
            after = self.routes_after_discards(situated)
            losses = dict(zip(after, self.tile_losses(situated, list(after)), strict=True))
            free = [kind for kind in after if kind != BLANK or after[kind].distance == 0] or [BLANK]
            order = sorted(free, key=lambda kind: (after[kind].rank(), losses[kind]))
        first = (after[order[0]], order[0]) if order and whole not in (ARRIVED, NO_ROUTE) else (whole, None)
        figures = np.empty((len(situated.rules.card.lines), LINE_FIGURES), np.int64)
        measure_lines(card_of(situated), rack_of(situated), np.array(order, np.int64), figures)
        return [first] + [
            (Route(_distance(missing), wanted, copies), None if discard == NO_DISCARD else discard)
            for missing, wanted, copies, discard in figures.tolist()
        ]

    def claims(self, situated: SituatedHand, face: int, discarder: int) -> Iterator[Claim]:
        return (Claim("expose", meld, after) for meld, after in exposures(situated, face))

    def worth(self, situated: SituatedHand, thrown: int | None, route: Route) -> float:
        if route.distance == 0:
            return points_within_reach(situated, thrown, route)
        rack = rack_of(situated)
        if thrown is not None:
            rack["counts"][thrown] -= 1
        return value_of_draws(card_of(situated), rack)

    def tile_losses(self, situated: SituatedHand, faces: Sequence[int]) -> list[TileLoss]:
        """A joker is the last to go, since it may stand in any group. A blank is the last but one."""
        rack, weights = rack_of(situated), np.zeros(ALL_KINDS)
        weigh_tiles(card_of(situated), rack, weights)
        weights[BLANK], weights[JOKER] = weights.max() + 1, np.inf
        uses, held = weights.tolist(), rack["counts"].tolist()
        return [TileLoss(use=float(f"{uses[face]:.{TIED_DIGITS}g}"), company=held[face]) for face in faces]

    def odds(self, situated: SituatedHand, question: Question) -> list[Answer]:
        from mjstats.styles.american.analysis.odds import card_answers

        return card_answers(situated, question)


def exposures(situated: SituatedHand, tile: int) -> Iterator[tuple[Meld, SituatedHand]]:
    """Each exposure that a discard makes and some line allows, with the hand after it."""
    hand = situated.hand
    tiles = [*hand.faces, *hand.flower_faces]
    longest = (
        0 if tile in (JOKER, BLANK) else min(LONGEST_GROUP, len(tiles))
    )  # a tile must be left to discard
    for length in range(SHORTEST_GROUP, longest + 1):
        for jokers in range(max(0, length - 1 - tiles.count(tile)), min(hand.jokers, length - 1) + 1):
            used, rest = [tile] * (length - 1 - jokers) + [JOKER] * jokers, tiles.copy()
            for face in used:
                rest.remove(face)
            meld, flowers = make_meld([tile, *used]), [FLOWER] * rest.count(FLOWER)
            exposed = Hand.from_parts([face for face in rest if face != FLOWER], (*hand.melds, meld), flowers)
            after = replace(situated, hand=exposed, size=HAND_TILES, must_discard=True)
            if fits_the_card(card_of(after), rack_of(after)):
                yield meld, after


def _distance(missing: int) -> int | None:
    return None if missing == NO_WAY else missing - 1


def _route(card: Record, rack: Record) -> Route:
    missing, wanted = nearest(card, rack)
    return Route(_distance(missing), wanted, copies_left(wanted, rack["left"]))
