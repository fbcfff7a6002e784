"""Where each built-in player has its dials under American rules."""

from collections.abc import Mapping
from typing import Any

from mjstats.base.native import Record, new_record
from mjstats.players.style import Players
from mjstats.rules.options import Rules
from mjstats.styles.american.card.outlook import set_taste
from mjstats.styles.american.player.choices import AMERICAN_DIALS, choose_american
from mjstats.tiles.hand import Hand

FAST = {
    "breadth": 1,
    "counts_seen": True,
    "weighs_ease": False,
    "greed": 0.0,
    "eagerness": 1.3,
    "caution": 0.0,
}
AMERICAN_PLAYERS: dict[str, dict[str, Any]] = {
    "naive": FAST | {"breadth": 0, "counts_seen": False},
    "fast": FAST,
    "value": FAST | {"weighs_ease": True, "greed": 4.0},
    "cautious": FAST | {"weighs_ease": True, "caution": 4.0},
    "balanced": FAST | {"weighs_ease": True, "greed": 0.5, "caution": 0.5},
}


class AmericanPlayers(Players):
    def dials(self, player: str, rules: Rules) -> dict[str, Any]:
        return dict(AMERICAN_PLAYERS[player])

    def compiled(self, rules: Rules, dials: Mapping[str, Any]) -> tuple[Any, Record]:
        record = new_record(AMERICAN_DIALS)
        set_taste(rules.card.record, bool(dials["weighs_ease"]), float(dials["greed"]), record["taste"])
        for dial in dials.keys() - {"weighs_ease", "greed"}:
            record[dial] = dials[dial]
        return choose_american, record

    def best_passes(self, hand: Hand, rules: Rules) -> list[str]:
        from mjstats.styles.american.analysis.charleston import charleston

        return list(charleston(hand, rules)["tiles"])
