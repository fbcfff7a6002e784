"""The way from Python into `text_wins`, which scores a plainly written win without making a `Hand`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from mjstats.base.native import address_of, new_record
from mjstats.rules.constants import MOST_COUNTERS, MOST_INDICATORS
from mjstats.rules.options import Rules
from mjstats.rules.record import MOST_PLAYERS
from mjstats.scoring.circumstances import EXCLUSIVE
from mjstats.scoring.scorers import scorer_address
from mjstats.scoring.text_hands import UNREAD
from mjstats.scoring.text_wins import (
    COUNTS,
    FIRST_PATTERN,
    FLAGS,
    LIMITS,
    LONGEST_ANSWER,
    PAYMENTS,
    TEXTS,
    score_line,
)
from mjstats.tiles.faces import COPIES, SEAT_NAMES

PLACE_OF_TEXT = {key: place for place, key in enumerate(TEXTS) if key != "hand"}
BIT_OF_FLAG = {key: 1 << place for place, key in enumerate(FLAGS)}
PLACE_OF_COUNT = {key: place for place, key in enumerate(COUNTS)}
NEEDS = (("ippatsu", "riichi"), ("after_kong", "self_draw"))
"""Flags that hold only with another."""
LEFT_UNREAD = ({"after_kong", "last_tile"}, {"double_riichi", "ippatsu", "last_tile"})
"""Flags that, under some rules at least, can't all hold."""

SAYS_NOTHING: dict[str, Any] = {
    **dict.fromkeys((*FLAGS, "after_flower", "kong_on_kong", "kong_discard", "last_of_kind"), (False,)),
    **dict.fromkeys(("discarder", "liable", "retired"), (None, "")),
    **dict.fromkeys(("dora_indicators", "ura_indicators", "discarded", "visible"), ("", None)),
}
"""By keyword, the values that are as good as leaving it out."""


def limits_address(rules: Rules) -> int:
    """Where the `LIMITS` of some rules are, for as long as these live. 0 if no win under them is plain."""
    if "_plain_limits" not in vars(rules):
        has_own_checks = type(rules).check_hand is not Rules.check_hand or rules.uses_card
        limits = None if has_own_checks else _limits(rules)
        vars(rules).setdefault("_plain_limits", (0 if limits is None else address_of(limits), limits))
    return vars(rules)["_plain_limits"][0]


def _limits(rules: Rules) -> Any:
    limits, keys, record = new_record(LIMITS), rules.situation_keys, rules.record
    limits["rules"], limits["scorer"] = address_of(record), scorer_address(rules)
    limits["faces"], limits["flags"] = rules.face_limits, _possible_flags(frozenset({"self_draw", *keys}))
    winds = max(rules.rounds, rules.players) if rules.has_last_round else MOST_PLAYERS
    limits["winds"] = min(winds, MOST_PLAYERS) if "prevailing" in keys else 1
    limits["dora"] = rules.has_dora * (MOST_INDICATORS if record["kong_dora"] else 1)
    limits["ura"] = limits["dora"] * ("ura_indicators" in keys and record["ura_dora"])
    most = dict.fromkeys(COUNTS, MOST_COUNTERS) | {"nuki": COPIES * int(record["nuki"])}
    limits["counts"] = [most[key] * (key in keys) for key in COUNTS]
    limits["asks_last_copies"], limits["claims_chows"] = "last_of_kind" in keys, rules.claims_chows
    return limits


@cache
def _possible_flags(meaningful: frozenset[str]) -> list[bool]:
    """By set of flags, whether they can hold together, whatever the hand is."""
    barred = [*LEFT_UNREAD, *({one, other} for one, other, _ in EXCLUSIVE)]

    def is_possible(bits: int) -> bool:
        given = {key for key, bit in BIT_OF_FLAG.items() if bits & bit}
        facts = given | {"riichi"} if "double_riichi" in given else given
        has_needs = all(needed in facts for key, needed in NEEDS if key in facts)
        return given <= meaningful and has_needs and not any(flags <= facts for flags in barred)

    return [is_possible(bits) for bits in range(1 << len(FLAGS))]


def plain_figures(hand: str, rules: Rules, keywords: Mapping[str, Any]) -> dict[str, Any] | None:
    """The fields of a `Score` that hold its figures, or None if the win is not plainly written."""
    texts, flags, counts = [hand, "", "", "", "", "", "", ""], 0, [0, 0, 0, 0]
    for key, value in keywords.items():
        if key in SAYS_NOTHING and (value is SAYS_NOTHING[key][0] or value is SAYS_NOTHING[key][-1]):
            continue
        if type(value) is str and value and key in PLACE_OF_TEXT:
            texts[PLACE_OF_TEXT[key]] = value
        elif value is True and key in BIT_OF_FLAG:
            flags |= BIT_OF_FLAG[key]
        elif type(value) is int and 0 <= value <= MOST_COUNTERS and key in PLACE_OF_COUNT:
            counts[PLACE_OF_COUNT[key]] = value
        else:
            return None
    line, limits = "\n".join(texts), limits_address(rules)
    if not (limits and line.isascii()):
        return None
    text, answer = np.frombuffer(line.encode(), np.uint8), np.empty(LONGEST_ANSWER, np.int64)
    honba, sticks, nuki, streak = counts
    length = score_line(limits, text, flags, honba, sticks, nuki, streak, answer)
    return None if length == UNREAD else _fields(answer[:length].tolist(), rules)


def _fields(answer: list[int], rules: Rules) -> dict[str, Any]:
    legal, _, value, fu, points = answer[:PAYMENTS]
    names = rules.pattern_ids
    return {
        "legal": legal == 1,
        "patterns": {names[answer[at]]: answer[at + 1] for at in range(FIRST_PATTERN, len(answer), 2)},
        "value": value,
        "fu": fu if rules.has_fu else None,
        "payments": dict(zip(SEAT_NAMES, answer[PAYMENTS : PAYMENTS + rules.players], strict=False)),
        "points": points,
    }
