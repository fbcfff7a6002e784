"""The part `analysis` of a style: what the calls about one hand ask of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np

from mjstats.analysis.claims import Claim, claims_of_sets
from mjstats.analysis.discard_counts import FIGURES, count_discards
from mjstats.analysis.legal.plans import Route, legal_plan, route_of, routes_after_discards
from mjstats.analysis.shanten_after import shanten_after
from mjstats.analysis.wait_names import describe_waits
from mjstats.analysis.worth import TileLoss, points_within_reach, tile_losses
from mjstats.base.native import Record
from mjstats.rules.options import Rules
from mjstats.rules.shapes import OPEN_SHAPES
from mjstats.rules.situation import SituatedHand
from mjstats.shapes.distance import shanten_and_accepted
from mjstats.shapes.tables import load_tables
from mjstats.styles import style_part
from mjstats.tiles.faces import KINDS

if TYPE_CHECKING:
    from mjstats.analysis.odds.answers import Answer, Question


class Analysis:
    """The answers for hands of sets and a pair, valued by the style's scorer.

    A style that needs others has a module `analysis` whose `STYLE_PART` is an instance of a subclass.
    """

    ranks_in_bulk = True
    """Whether `best_discards` serves. It knows these answers, `bonus_tiles` and declaring, but no others."""

    # Shape. A shanten is None for a dead hand, which no draws can complete.

    def shanten_and_accepted(self, situated: SituatedHand) -> tuple[int | None, int]:
        """Shanten, and the set of kinds that lower it."""
        keys = np.array(situated.hand.suit_keys, np.int64)
        return shanten_and_accepted(
            load_tables(), situated.counts, keys, situated.copies, situated.sets, situated.shapes
        )

    def discardable_faces(self, situated: SituatedHand) -> list[int]:
        """Each different tile that the hand could throw."""
        return list(dict.fromkeys(situated.hand.faces))

    def shanten_after(self, situated: SituatedHand, faces: Sequence[int]) -> list[int | None]:
        """The shanten after each of these discards."""
        shapes = situated.shapes & OPEN_SHAPES if situated.hand.melds else situated.shapes
        return shanten_after(situated.counts, situated.copies, shapes, faces)

    def discard_figures(self, situated: SituatedHand) -> list[list[Any]]:
        """By kind thrown, the columns of `discard_counts`."""
        figures, counts = np.zeros((KINDS, FIGURES), np.int64), situated.counts.copy()
        count_discards(
            load_tables(), counts, situated.copies, situated.left, situated.sets, situated.shapes, figures
        )
        return figures.tolist()

    def wait_forms(self, situated: SituatedHand, waits: Sequence[int]) -> list[str]:
        """For each winning kind, the ways in which it fits, such as "two-sided, single"."""
        return describe_waits(situated, waits)

    # Legal wins and claims

    def route(self, situated: SituatedHand) -> Route:
        """The way to the nearest legal win of a hand about to draw."""
        return route_of(situated, legal_plan(situated))

    def routes_after_discards(self, situated: SituatedHand, self_draw: bool) -> dict[int, Route]:
        """The same by kind thrown. A kind that leaves no way may be left out."""
        return routes_after_discards(situated, legal_plan(situated, self_draw))

    def line_routes(self, situated: SituatedHand) -> list[tuple[Route, int | None]]:
        """With a card: the route to any line and then to each, with the best discard if one must be made."""
        return []

    def claims(self, situated: SituatedHand, face: int, discarder: int) -> Iterator[Claim]:
        """Every way to take a discard without winning on it."""
        return claims_of_sets(situated, face, discarder)

    # Ties

    def worth(self, situated: SituatedHand, thrown: int | None, route: Route) -> float:
        """What the hand is worth after a discard, to compare with others at the same distance."""
        return points_within_reach(situated, thrown, route)

    def bonus_tiles(self, rules: Rules, indicators: Sequence[int]) -> dict[int, int]:
        """By face, what a tile adds to any hand that holds it."""
        return {}

    def tile_losses(self, situated: SituatedHand, faces: Sequence[int]) -> list[TileLoss]:
        """What the hand gives up with each of these tiles."""
        assert situated.rules is not None
        return tile_losses(situated, faces, self.bonus_tiles(situated.rules, situated.indicators))

    # Odds

    def odds(self, situated: SituatedHand, question: Question) -> list[Answer]:
        """An answer for each first discard."""
        from mjstats.analysis.odds.answers import answer
        from mjstats.analysis.odds.search import Search

        with closing(Search(situated, question.aim, question.draw_counts, self.set_up_prices)) as search:
            return answer(search, question)

    def set_up_prices(self, situated: SituatedHand, graph: Record) -> Any:
        """The `PRICE_KERNEL` for a win in the graph of `odds`. It may set fields that the kernel reads."""
        from mjstats.analysis.odds.prices import price_win

        return price_win


SETS_AND_A_PAIR = Analysis()


def analysis_of(rules: Rules | None) -> Analysis:
    return SETS_AND_A_PAIR if rules is None else style_part(rules.style, "analysis", SETS_AND_A_PAIR)
