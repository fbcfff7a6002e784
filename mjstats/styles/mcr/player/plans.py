"""Plans: the targets that a hand is near, each with a *weight*, its chance times what the win is worth.

The chance is that of every step together. A named tile is a step that only its own live copies can make.
"""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, lowest_bit, record_type, scratch
from mjstats.players.holding import pung_grade, pung_possible
from mjstats.players.settings import CLOSED, OPEN, TOP_GRADE
from mjstats.rules.shapes import STANDARD
from mjstats.shapes.classes import hand_class, lacking, suit_class
from mjstats.shapes.knitted import without
from mjstats.shapes.needs import Layers
from mjstats.shapes.special import special_need
from mjstats.shapes.tables import ANY_SETS, KEYS, NO_WAY, PLACE, PUNGS_ONLY
from mjstats.styles.mcr.player.book import DRAWN, FOR_CHOW, FOR_PUNG, MOST_TARGETS
from mjstats.tiles.faces import CHARACTERS, COPIES, EVERY_KIND, HONOURS, KINDS, RANKS, SUITS

MOST_PLANS = 64
KEY_OF_RANKS = (np.arange(1 << RANKS)[:, None] >> np.arange(RANKS) & 1) @ PLACE[:RANKS]
"""The key of a suit with one tile of each of some ranks."""

PLAN = record_type(
    ("weight", np.float64),
    ("target", np.int64),
    ("side", np.int64),
    ("lacks", np.int64),
    ("rest_lacks", np.int64),
    ("sets", np.int64),  # in the rest
    ("named", np.int64),  # the kinds of which it needs every copy held, as named tiles
    ("rest", np.int64, 2),  # the kinds that are left for the rest once, and twice
    ("keys", np.int64, KEYS),  # of the rest
)

PLANS = record_type(
    ("all", PLAN, MOST_PLANS + 1),
    ("count", np.int64),
    ("best", np.float64),  # the highest weight
    ("best_lacks", np.int64),  # what that plan lacks, if it has named tiles; no target may miss more
    ("total", np.float64),  # of the plans that lack two tiles or more
    ("may_be_ready", np.bool_),
)


@kernel
def make_plans(tables: Record, book: Record, holding: Record, floor: float, plans: Record) -> None:
    """A plan is dropped if it weighs little beside the best one, or beside `floor`."""
    plans.count, plans.best, plans.total, plans.may_be_ready = 0, floor, 0.0, False
    plans.best_lacks = NO_WAY
    valued = holding.valued & holding.held[1] & pung_possible(holding)
    valued = valued & holding.held[2] if valued & holding.held[2] else valued
    near, missing = scratch(MOST_TARGETS, np.uint16), scratch(MOST_TARGETS, np.int8)
    for index in near[: _list_near(book, holding, missing, near)]:
        target = book.targets[index]
        if missing[index] > plans.best_lacks:
            continue
        if target.shape != STANDARD:
            _add_special(book, holding, index, plans)
            continue
        chows, pungs = target.chows & holding.laid_chows[0], target.pungs & holding.laid_pungs
        sets = holding.sets - target.sets + count_bits(chows) + count_bits(pungs)
        if sets < 0 or holding.laid_chows[0] & ~chows & ~target.free_chows:
            continue
        if holding.laid_pungs & ~pungs & ~target.free_pungs:
            continue
        named = _still_named(book, index, chows, pungs)
        _add_plan(tables, book, holding, index, named, sets, plans)
        pung = valued & -valued & target.free_pungs & ~named[0]
        if sets and pung and target.grade[OPEN] + holding.grade <= book.settings.minimum:
            with_pung = named[0] | pung, named[1] | pung, named[2] | pung, 0
            _add_plan(tables, book, holding, index, with_pung, sets - 1, plans)


@kernel
def _list_near(book: Record, holding: Record, missing: Array, near: Array) -> int:
    """Write how many named tiles each target misses, and list those that miss few. Returns how many."""
    held, named, count = holding.held, book.named, 0
    once = ~(held[0] | holding.laid)
    twice = ~(held[1] | holding.laid)
    thrice = ~(held[2] | holding.laid_pungs)
    for index in range(np.uint64(book.target_count)):
        short = count_bits(named[0, index] & once) + count_bits(named[1, index] & twice)
        missing[index] = short + count_bits(named[2, index] & thrice)
    for index in range(np.uint64(book.target_count)):
        near[np.uint64(count)] = index
        count += missing[index] <= book.most_missing[index]
    return count


@kernel
def _still_named(book: Record, index: int, chows: int, pungs: int) -> Layers:
    """A target's named tiles, less those of the sets that are declared."""
    named = book.named[0, index] & ~pungs, book.named[1, index] & ~pungs, book.named[2, index] & ~pungs, 0
    while chows:
        named, chows = without(named, (chows & -chows) * 0b111), chows & chows - 1
    return named


@kernel
def _add_plan(
    tables: Record, book: Record, holding: Record, index: int, named: Layers, sets: int, plans: Record
) -> None:
    target, held, plan = book.targets[index], holding.held, plans.all[plans.count]
    grade, honours = holding.grade, named[2] & HONOURS
    while honours:
        grade += pung_grade(book.settings, holding, lowest_bit(honours), 0)
        honours &= honours - 1
    opened, closed = _named_chances(book, holding, target, named)
    opened *= target.appetite[OPEN] * book.payoff[OPEN, min(max(grade + target.grade[OPEN], 0), TOP_GRADE)]
    closed *= (
        target.appetite[CLOSED] * book.payoff[CLOSED, min(max(grade + target.grade[CLOSED], 0), TOP_GRADE)]
    )
    closed *= holding.closed
    missing = (
        count_bits(named[0] & ~held[0]) + count_bits(named[1] & ~held[1]) + count_bits(named[2] & ~held[2])
    )
    if index:  # a target of named sets lacks at least as many tiles as the first, which is any complete hand
        steps = max(plans.all[0].lacks - missing, 0) * (target.chows != 0 or not named[0])
        rest_step = book.step[holding.draws, target.rest_rate[OPEN]]
        if max(opened, closed) * _power(rest_step, steps) <= plans.best * book.least_share:
            return
    rest = without(without(without((held[0], held[1], held[2], held[3]), named[0]), named[1]), named[2])
    kinds = target.kinds & (
        pung_possible(holding) if target.family == PUNGS_ONLY and sets > 1 else EVERY_KIND
    )
    for suit in range(KEYS):
        plan.keys[suit] = 0
        for layer in rest:
            plan.keys[suit] += KEY_OF_RANKS[(layer & kinds) >> suit * RANKS & CHARACTERS]
    plan.rest_lacks = rest_lacks(tables, holding, target, plan.keys[:], sets)
    if plan.rest_lacks >= NO_WAY:
        return
    plan.lacks = plan.rest_lacks + missing
    plan.target, plan.sets, plan.named = index, sets, named[0] & held[0] & ~rest[0]
    plan.rest[0], plan.rest[1] = rest[0] & kinds, rest[1] & kinds
    _keep(book, holding, opened, closed, plans)


@kernel
def _power(chance: float, steps: int) -> float:
    """For fewer than 16 steps. A loop's end would be mispredicted, which costs more than this."""
    power = 1.0
    for bit in range(4):
        power, chance = power * (chance if steps >> bit & 1 else 1.0), chance * chance
    return power


@kernel
def _named_chances(book: Record, holding: Record, target: Record, named: Layers) -> tuple[float, float]:
    """The chance of getting every named tile that is missing, with claims and without."""
    step, opened, closed = book.step[holding.draws], 1.0, 1.0
    for layer in range(COPIES - 1):
        missing = named[layer] & ~holding.held[layer]
        while missing:
            kind = lowest_bit(missing)
            missing &= missing - 1
            live = max(holding.unseen[kind] - layer + holding.counts[kind], 0)
            way = FOR_PUNG if layer == 2 else FOR_CHOW if target.chows else DRAWN
            opened *= step[live * book.tile_rates[way]]
            closed *= step[live * book.tile_rates[DRAWN]]
    return opened, closed


@kernel
def rest_lacks(tables: Record, holding: Record, target: Record, keys: Array, sets: int) -> int:
    """The tiles that the rest lacks for its sets and its pair."""
    if not target.one_in_each_suit:
        return lacking(tables, hand_class(tables, target.family, keys, EVERY_KIND), sets, target.needs_pair)
    total, groups, as_pair = 0, 0, NO_WAY
    for suit in range(SUITS):
        if not holding.laid >> suit * RANKS & CHARACTERS:
            own = suit_class(tables, ANY_SETS, suit, keys[suit], EVERY_KIND)
            total, groups = total + lacking(tables, own, 1, 0), groups + 1
            as_pair = min(as_pair, lacking(tables, own, 0, 1) - lacking(tables, own, 1, 0))
    return total + as_pair * target.needs_pair if groups == sets + target.needs_pair else NO_WAY


@kernel
def _add_special(book: Record, holding: Record, index: int, plans: Record) -> None:
    """A plan for a shape without sets. All of its tiles are the rest."""
    target, plan = book.targets[index], plans.all[plans.count]
    if holding.laid:
        return
    plan.lacks = plan.rest_lacks = special_lacks(holding, target.shape)
    plan.target, plan.named = index, 0
    if plan.lacks < NO_WAY:
        payoff = book.payoff[CLOSED, min(max(target.grade[CLOSED], 0), TOP_GRADE)]
        _keep(book, holding, 0.0, target.appetite[CLOSED] * payoff, plans)


@kernel
def special_lacks(holding: Record, shape: int) -> int:
    copies = scratch(KINDS, np.int8)
    for kind in range(KINDS):
        copies[kind] = holding.counts[kind] + holding.unseen[kind]
    return special_need(holding.counts[:], copies, holding.sets, shape)[0]


@kernel
def _keep(book: Record, holding: Record, opened: float, closed: float, plans: Record) -> None:
    """Finish the next plan with the steps of its rest, and keep it if it weighs enough."""
    plan = plans.all[plans.count]
    step, rates = book.step[holding.draws], book.targets[plan.target].rest_rate
    steps = plan.rest_lacks + (plan.lacks == 0)
    opened, closed = opened * _power(step[rates[OPEN]], steps), closed * _power(step[rates[CLOSED]], steps)
    plan.weight, plan.side = max(opened, closed), CLOSED if closed > opened else OPEN
    plans.may_be_ready |= plan.lacks <= 1
    if plan.weight > plans.best * book.least_share or plan.target == 0:
        if plan.weight > plans.best:
            plans.best, plans.best_lacks = plan.weight, max(plan.lacks, 2) if plan.named else NO_WAY
        plans.total += plan.weight * (plan.lacks > 1)
        plans.count += plans.count < MOST_PLANS
