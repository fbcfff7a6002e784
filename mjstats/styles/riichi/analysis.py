"""What riichi adds to the calls about one hand: the declaration, and dora."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from mjstats.analysis.legal.plans import Route
from mjstats.analysis.style import Analysis
from mjstats.analysis.worth import points_within_reach
from mjstats.base.native import Record
from mjstats.rules.options import Rules
from mjstats.rules.situation import SituatedHand
from mjstats.scoring.dora import dora_after
from mjstats.tiles.faces import CONCEALED_KONG, KIND_OF_FACE, KINDS, NORTH, RED_FIVES

_dora_after = cache(dora_after)


class RiichiAnalysis(Analysis):
    def worth(self, situated: SituatedHand, thrown: int | None, route: Route) -> float:
        if route.distance not in (0, 1):
            return 0
        return points_within_reach(situated, thrown, route, riichi=_will_declare(situated))

    def bonus_tiles(self, rules: Rules, indicators: Sequence[int]) -> dict[int, int]:
        han: dict[int, int] = Counter()
        for indicator in indicators:
            han[_dora_after(KIND_OF_FACE[indicator], rules.players)] += rules.patterns["dora"]
        han[NORTH] += rules.patterns["nuki_dora"]
        for red in RED_FIVES:
            han[red] = han.get(KIND_OF_FACE[red], 0) + rules.patterns["aka_dora"]
        return han

    def set_up_prices(self, situated: SituatedHand, graph: Record) -> Any:
        if not _will_declare(situated):
            return super().set_up_prices(situated, graph)
        from mjstats.styles.riichi.odds import price_riichi

        rules = situated.rules
        assert rules is not None
        graph["may_declare"] = not situated.riichi
        graph["ready_is_final"] = not rules.patterns["menzen_tsumo"]
        if situated.hand.melds or situated.nuki:
            graph["outside"] = rules.record["copies"][:KINDS] - situated.copies
            graph["outside"][NORTH] += situated.nuki
        return price_riichi


def _will_declare(situated: SituatedHand) -> bool:
    """Whether the hand has declared riichi, or may on becoming ready."""
    assert situated.rules is not None
    closed = all(meld.sort == CONCEALED_KONG for meld in situated.hand.melds)
    return situated.riichi or (closed and situated.rules.patterns["riichi"] > 0)


STYLE_PART = RiichiAnalysis()
