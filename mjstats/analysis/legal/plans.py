"""Plans: the goals that hold a hand's legal wins, or its wins with one pattern, and the routes to them."""

import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from mjstats.analysis.legal.goals import any_hand, every_hand_checked, pattern_goals
from mjstats.analysis.legal.minimum import has_too_many_kongs, legal_goals
from mjstats.analysis.legal.reach import (
    ANY_LEGAL_WIN,
    JUDGE,
    PATTERN_TEST,
    SEARCH,
    nearest,
    reach_after_discards,
)
from mjstats.analysis.legal.setting import Setting, kinds_to_keep_within, setting_of
from mjstats.base.errors import RulesError
from mjstats.base.native import Array, Record, Slot, new_record
from mjstats.rules.options import Rules
from mjstats.rules.situation import SituatedHand
from mjstats.scoring.last_copies import last_copies
from mjstats.scoring.scorers import scorer_address
from mjstats.shapes.goal_distance import LACKING_SHIFT, MOST_GOALS, TILE_BITS, UNREACHABLE, WORKSPACE
from mjstats.shapes.goals import Goal, goal_records
from mjstats.styles import style_part
from mjstats.tiles.faces import CHOW_STARTS, COPIES, EVERY_KIND, KINDS

_thread = threading.local()
_address = cache(Slot.address)

LAYER_BITS, EACH_COPY = 40, np.arange(COPIES)[:, None]
EACH_LAYER = sum(1 << LAYER_BITS * copy for copy in range(COPIES))


class Plan(NamedTuple):
    """What `nearest` needs besides the hand. `any_shape` says that every complete hand counts."""

    goals: Array
    judge: Record
    any_shape: bool = False
    rules: Rules | None = None  # kept alive, since the judge has the address of their catalogue


class Route(NamedTuple):
    """A distance, None when there is no way, with the kinds that lower it and their copies left."""

    distance: int | None
    accepted: int = 0
    ukeire: int = 0

    def rank(self) -> tuple[int, int]:
        """Lower is better."""
        return UNREACHABLE if self.distance is None else self.distance, -self.ukeire


NO_ROUTE = Route(None)
ARRIVED = Route(-1)


def workspace() -> Record:
    """This thread's `WORKSPACE`."""
    if not hasattr(_thread, "work"):
        _thread.work = new_record(WORKSPACE)
    return _thread.work


def route_of(situated: SituatedHand, plan: Plan) -> Route:
    """The route of a hand about to draw."""
    return _route(nearest(plan.goals, plan.judge, _loaded(situated), UNREACHABLE), _copies_left(situated))


def routes_after_discards(situated: SituatedHand, plan: Plan, best_only: bool = False) -> dict[int, Route]:
    """The route after each discard that has one. `best_only` may leave out all but the nearest."""
    reaches = np.empty(KINDS, np.int64)
    reach_after_discards(plan.goals, plan.judge, _loaded(situated), reaches, best_only)
    left = _copies_left(situated)
    return {kind: _route(reach, left) for kind, reach in enumerate(reaches.tolist()) if reach < UNREACHABLE}


def _loaded(situated: SituatedHand) -> Record:
    work = workspace()
    work["counts"], work["left"] = situated.counts, situated.left
    return work


def _copies_left(situated: SituatedHand) -> int:
    """Four sets of kinds side by side, `LAYER_BITS` apart: those with a copy left, with two, and so on."""
    layers = np.packbits(situated.left > EACH_COPY, axis=1, bitorder="little")
    return int.from_bytes(layers.tobytes(), "little")


def _route(reach: int, left: int) -> Route:
    if reach >= UNREACHABLE:
        return NO_ROUTE
    accepted = reach & TILE_BITS
    return Route((reach >> LACKING_SHIFT) - 1, accepted, (accepted * EACH_LAYER & left).bit_count())


def legal_plan(situated: SituatedHand, self_draw: bool = False) -> Plan:
    """The plan for any win that may be declared."""
    assert situated.rules is not None
    if not situated.whole and not situated.rules.record["minimum"]:
        return _plan_for_sets(situated.sets, kinds_to_keep_within(situated))
    situated.require_whole("its distance to a legal win")
    return plan_for_setting(setting_of(situated, self_draw)._replace(last_copies=last_copies(situated)))


@lru_cache
def _plan_for_sets(sets: int, within: tuple[int, ...]) -> Plan:
    goals = _narrowed([Goal(sets, EVERY_KIND, CHOW_STARTS, EVERY_KIND)], within)
    return Plan(goal_records(list(goals)), new_record(JUDGE), any_shape=not within)


def _narrowed(goals: Iterable[Goal], within: tuple[int, ...]) -> Iterable[Goal]:
    return filter(None, (goal.within(kinds) for goal in goals for kinds in within)) if within else goals


@lru_cache(maxsize=1024)
def plan_for_setting(at: Setting) -> Plan:
    """As `legal_plan`, for any whole hand in this setting."""
    at = at._replace(riichi=at.may_declare_riichi and at.rules.declaration_pays)
    if at.rules.record["minimum"] and (
        style_part(at.rules.style, "presence", None) or has_too_many_kongs(at)
    ):
        return _plan(at, every_hand_checked(at))  # the catalogue alone doesn't say what a hand is worth
    goals = legal_goals(at)
    return _plan(at, any_hand(at))._replace(any_shape=not at.within) if goals is None else _plan(at, goals)


@lru_cache(maxsize=64)
def pattern_plans(at: Setting) -> dict[str, Plan]:
    """A plan for each pattern that is on, and that tiles can make. Riichi is assumed where it is needed."""
    declaring = at._replace(riichi=at.may_declare_riichi)
    forms, with_riichi, plans = at.possible_forms(), declaring.possible_forms(), {}
    for name, pattern in at.rules.catalogue.items():
        if pattern.is_made_by_tiles and at.rules.patterns[name]:
            setting, possible = (at, forms[name]) if name in forms else (declaring, with_riichi.get(name, ()))
            plans[name] = _plan(setting, pattern_goals(setting, possible, checked=True), name)
    return plans


def _plan(at: Setting, goals: Iterable[Goal], pattern: str | None = None) -> Plan:
    listed = dict.fromkeys(_narrowed(goals, at.within))
    if len(listed) > MOST_GOALS:
        raise RulesError(
            f"There are too many ways to {pattern or 'a legal win'} to measure: over {MOST_GOALS:,}. "
            "Give the patterns of your own fewer choices of kongs."
        )
    records = goal_records(listed)
    judge = judge_for(at, pattern) if records["checked"].any() else new_record(JUDGE)
    return Plan(records, judge, rules=at.rules)


def judge_for(at: Setting, pattern: str | None = None) -> Record:
    """A `JUDGE` of legal wins, or of one pattern."""
    from mjstats.analysis.legal.presence import has_pattern
    from mjstats.analysis.legal.search import search_goal

    judge = new_record(JUDGE)
    judge["win"], judge["rules"], judge["search"] = (
        at.win_record(),
        at.rules.record,
        _address(SEARCH, search_goal),
    )
    if pattern:
        judge["pattern"], judge["test"] = (
            at.rules.pattern_ids.index(pattern),
            _address(PATTERN_TEST, style_part(at.rules.style, "presence", has_pattern)),
        )
    else:
        judge["pattern"], judge["test"] = ANY_LEGAL_WIN, scorer_address(at.rules)
    return judge
