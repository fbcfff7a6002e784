"""`needs`: the least hand that takes a player to each higher place."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mjstats.base.errors import MahjongError, quote, whole_number
from mjstats.base.frames import TileFrame
from mjstats.evening.payment import check_keywords, read_by_seat, read_counters
from mjstats.evening.payments import StatedWin, Worth, payments_of
from mjstats.results.places import shares_places
from mjstats.rules.loading import RulesLike, load_rules
from mjstats.rules.options import Rules
from mjstats.rules.situation import SITUATION_KEYS, read_seat
from mjstats.scoring.records import NOBODY
from mjstats.table.position.keywords import MOST_SCORE, read_round
from mjstats.tiles.faces import SEAT_NAMES

SELF_DRAW = "self_draw"


class Need(NamedTuple):
    """`worth` and `points` are None when no hand is enough."""

    place: int
    discarder: int
    worth: Worth | None
    points: int | None


def needs(
    scores: Mapping[str, int] | Sequence[int], rules: RulesLike, *, seat: str, **situation: Any
) -> TileFrame:
    """The least hand that gets to each place above, by each way of winning: `place, way, value, fu, points`.

    `scores` are by seat, as they stand. `way` is `self_draw` or the discarder's seat, and `points` is the
    winner's gain. A row without a value is out of reach. `round="S4"` says who dealt first, which breaks
    ties; without it a tie is not enough.

    >>> needs({"E": 31000, "S": 18000, "W": 27000, "N": 24000}, "riichi", seat="W", round="S4")
       place        way  value  fu  points
    0      1  self_draw      2  40    2700
    1      1          E      2  30    2000
    2      1          S      2  70    4500
    3      1          N      2  70    4500
    """
    loaded = load_rules(rules)
    check_keywords(loaded, situation, (*SITUATION_KEYS, "round"))
    first_dealer = _read_first_dealer(loaded, situation.get("round"))
    own = read_seat("seat", seat, loaded)
    counters = read_counters(situation, loaded, [own])
    found = find_needs(loaded, _read_scores(loaded, scores), own, counters, first_dealer)
    return needs_table(found, SEAT_NAMES)


def find_needs(
    rules: Rules, scores: Sequence[int], seat: int, counters: Mapping[str, int], first_dealer: int | None
) -> list[Need]:
    """A better hand never gives a worse place, so each need is found by halving."""
    payments = payments_of(rules)

    def least(place: int, discarder: int) -> Need:
        def gains(worth: Worth) -> list[int]:
            return payments.score(rules, StatedWin(seat, worth, discarder), counters)["payments"][0].tolist()

        def is_enough(worth: Worth) -> bool:
            after = [score + gain for score, gain in zip(scores, gains(worth), strict=False)]
            return place_of(rules, after, seat, first_dealer) <= place

        worths = payments.worths(rules, discarder == NOBODY)
        index = bisect_left(worths, True, key=is_enough)
        if index == len(worths):
            return Need(place, discarder, None, None)
        return Need(place, discarder, worths[index], gains(worths[index])[seat])

    out = counters["retired"] | 1 << seat
    ways = [NOBODY, *(other for other in range(rules.players) if not out >> other & 1)]
    return [
        least(place, way) for place in range(1, place_of(rules, scores, seat, first_dealer)) for way in ways
    ]


def place_of(rules: Rules, scores: Sequence[int], seat: int, first_dealer: int | None) -> int:
    """A tie goes to the earlier dealer, unless places are shared. Without `first_dealer` it is lost."""

    def wins_tie(other: int) -> bool:
        if other == seat or shares_places(rules):
            return False
        if first_dealer is None:
            return True
        return (other - first_dealer) % rules.players < (seat - first_dealer) % rules.players

    own = scores[seat]
    return 1 + sum(score > own or (score == own and wins_tie(other)) for other, score in enumerate(scores))


def needs_table(found: Sequence[Need], names: Sequence[str]) -> TileFrame:
    """`names` are what to call the discarders, by seat."""
    ways = [SELF_DRAW if need.discarder == NOBODY else names[need.discarder] for need in found]
    return TileFrame(
        {
            "place": np.array([need.place for need in found], np.int64),
            "way": pd.Series(ways, dtype=str),
            "value": pd.array([need.worth.value if need.worth else None for need in found], "Int64"),
            "fu": pd.array([need.worth.fu if need.worth else None for need in found], "Int64"),
            "points": pd.array([need.points for need in found], "Int64"),
        }
    )


def _read_scores(rules: Rules, scores: Any) -> list[int]:
    if isinstance(scores, list | tuple) or (isinstance(scores, np.ndarray) and scores.ndim == 1):
        by_seat = dict(enumerate(scores))
    else:
        by_seat = read_by_seat("scores", scores, lambda key, wind: read_seat(key, wind, rules))
    if len(by_seat) != rules.players:
        seats = ", ".join(SEAT_NAMES[: rules.players])
        raise MahjongError(f"scores needs a score for each of {seats}, but is {quote(scores)}.")
    return [whole_number("A score", by_seat[seat], -MOST_SCORE, MOST_SCORE) for seat in range(rules.players)]


def _read_first_dealer(rules: Rules, text: Any) -> int | None:
    """The seat, in this deal, of the player who dealt first."""
    if text is None:
        return None
    _, place = read_round(text, rules)
    return -place % rules.players
