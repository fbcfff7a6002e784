"""The keywords of the public functions as the widgets label them."""

from collections.abc import Mapping
from typing import Any

from mjstats.rules.options import Rules
from mjstats.scoring.circumstances import KEYWORDS
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.scoring.score import Score, score
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets.parts import box
from mjstats.ui.widgets.words import note_text

PILES = {
    "discarded": "Own discards",
    "visible": "Seen",
    "dora_indicators": "Dora indicators",
    "ura_indicators": "Ura indicators",
}
SEATS = {"seat": "Seat", "prevailing": "Round", "discarder": "Discarder", "liable": "Liable"}
COUNTERS = {
    "honba": "Honba",
    "sticks": "Riichi sticks",
    "nuki": "Norths set aside",
    "streak": "Dealer's streak",
}
FLAGS = {
    "riichi": "Riichi",
    "double_riichi": "Double riichi",
    "ippatsu": "Ippatsu",
    "last_tile": "Last tile",
    "after_kong": "After a kong",
    "robbing": "Robbing a kong",
    "first_turn": "First turn",
    "after_flower": "After a flower",
    "kong_on_kong": "Kong on kong",
    "kong_discard": "Thrown after a kong",
    "last_of_kind": "Last of its kind",
}
FLAGS_WITHOUT_STICKS = {"riichi": "Declared ready", "double_riichi": "Declared at once"}
RETIRED = "retired"
LABELS = PILES | SEATS | COUNTERS | FLAGS
LABELS |= {"self_draw": "Self-draw", "winning_tile": "The winning tile", RETIRED: "Already won"}
AFTER_A_WIND = {"seat": " seat", "prevailing": " round", "discarder": "'s discard"}


def own_labels(rules: Rules | None) -> dict[str, str]:
    """The `LABELS` that read differently under these rules."""
    return FLAGS_WITHOUT_STICKS if rules and rules.has_riichi and not rules.has_sticks else {}


def score_of(win: Mapping[str, Any], rules: Rules) -> Score:
    """The score of a row of `Results.wins`, whose columns are the keywords."""
    keys = (*KEYWORDS, *(note.name for note in rules.hand_notes))
    return score(win["hand"], rules, **{key: win[key] for key in keys if key in win})


def facts(situation: Mapping[str, Any], rules: Rules | None) -> list[Child]:
    """A label for each keyword that holds no tiles."""
    said = []
    for key, value in situation.items():
        if key in AFTER_A_WIND:
            said.append(WIND_NAMES[value] + AFTER_A_WIND[key])
        elif key in FLAGS or key == "self_draw":
            said.append((LABELS | own_labels(rules))[key])
        elif key in COUNTERS or key == RETIRED:
            said.append(f"{LABELS[key]}: {value}")
        elif rules:
            said.append(note_text(rules, key, value))
    return [box("fact", text) for text in said if text]
