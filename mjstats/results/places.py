"""The places after a match, and what it pays for each, such as riichi's uma and oka."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mjstats.base.native import Array
from mjstats.rules.options import Rules
from mjstats.rules.record import MOST_PLAYERS


def shares_places(rules: Rules) -> bool:
    """Whether players with equal scores have the same place."""
    return getattr(rules, "shared_places", False)


def final_ranks(matches: Array, scores: Array, order: Array, is_shared: Array | bool) -> Array:
    """Each player's place in their match. The arguments have an entry for each match and player.

    A tie goes to the lower `order`, or where places are shared, both get the higher one.

    >>> scores, order = np.array([5, 9, 5, 1]), np.array([3, 0, 1, 2])
    >>> [final_ranks(np.zeros(4), scores, order, is_shared).tolist() for is_shared in (False, True)]
    [[3, 1, 2, 4], [2, 1, 2, 4]]
    """
    keys = scores.astype(np.int64) * MOST_PLAYERS - np.where(is_shared, 0, order)
    return pd.Series(keys).groupby(matches).rank(method="min", ascending=False).to_numpy(np.int64)


def bonuses_of(rules: Rules) -> tuple[int, ...]:
    """By place, what is added to a player's result when a match ends."""
    return getattr(rules, "place_bonuses", (0,) * rules.players)


def place_bonuses(final: pd.DataFrame, rule_sets: Sequence[Rules]) -> pd.Series:
    """Each player's bonus. The rows are in the order of places, with `final_rank` and `rule_set`.

    Players who share places split the bonuses of those places, rounded down to a point.
    """
    by_place = np.zeros((len(rule_sets), MOST_PLAYERS), np.int64)
    for number, rules in enumerate(rule_sets):
        by_place[number, : rules.players] = bonuses_of(rules)
    places = final.groupby("match").cumcount()
    earned = pd.Series(by_place[final["rule_set"], places], final.index).where(final["ends_match"], 0)
    tied = earned.groupby([final["match"], final["final_rank"]])
    return tied.transform("sum") // tied.transform("size")
