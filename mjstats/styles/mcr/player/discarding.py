"""What each discard leaves of a hand's plans. The scorer says what a ready hand is worth."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, scratch
from mjstats.players.holding import put_back, take_out
from mjstats.players.neighbours import beside, next_but_one, open_ended
from mjstats.players.settings import OPEN, TOP_GRADE
from mjstats.players.steps import SUIT_OF
from mjstats.rules.shapes import STANDARD
from mjstats.scoring.records import NOBODY, SCORE, call_scorer
from mjstats.shapes.classes import combine, lacking, suit_class
from mjstats.shapes.distance import shanten_and_accepted
from mjstats.shapes.tables import KEYS, PLACE, PUNGS_ONLY, TABLES
from mjstats.styles.mcr.player.book import DRAWN, FOR_CHOW, MOST_RATE
from mjstats.styles.mcr.player.plans import rest_lacks, special_lacks
from mjstats.tiles.faces import EVERY_KIND, KINDS, SUITS

# The share of a plan's weight that goes with a tile that its rest can spare
TWO_SIDED, ONE_SIDED, PAIRED, PER_LIVE_COPY = 0.2, 0.1, 0.18, 0.01
LONE = np.array([0.03, 0.05, 0.06, 0.06, 0.06, 0.06, 0.06, 0.05, 0.03] * SUITS + [0.0] * 7)
WHILE_READY = 0.1
"""What is left of the weight of a plan that is ready. The scorer's word takes its place."""


@kernel
def rate_discards(
    deal: Record, book: Record, holding: Record, win: Record, plans: Record, values: Array
) -> None:
    """Write into `values`, which start at 0, what the hand is worth after it throws each kind held."""
    tables, total, kinds = record_at(deal.tables, TABLES), 0.0, 0
    for index in range(plans.count):
        plan = plans.all[index]
        if plan.weight >= plans.best * book.least_share or plan.target == 0:
            kept = WHILE_READY if plan.lacks <= 1 else 1.0
            total += plan.weight * kept
            if book.targets[plan.target].shape == STANDARD:
                needed = _charge_sets(tables, book, holding, plan, kept, values)
            else:
                needed = _charge_special(book, holding, plan, kept, values)
            kinds |= holding.held[0] & ~(needed * plan.lacks) if plan.lacks <= 1 else 0
    for kind in range(KINDS):
        values[kind] += total
    while kinds:  # the discards that leave it ready
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        take_out(holding, kind)
        values[kind] += ready_value(deal, book, holding, win)
        put_back(holding, kind)


@kernel
def _charge_sets(
    tables: Record, book: Record, holding: Record, plan: Record, kept: float, values: Array
) -> int:
    """A tile that the plan needs sets it back a step, and one that it can spare might have eased a step.

    Returns the kinds that it needs.
    """
    target, step, named = book.targets[plan.target], book.step[holding.draws], plan.named
    rate = book.tile_rates[FOR_CHOW if plan.side == OPEN else DRAWN]
    while named:
        kind = np.uint64(lowest_bit(named))
        named &= named - 1
        values[kind] -= plan.weight * (kept - step[np.uint64(holding.unseen[kind] * rate)])
    needed = _needed_by_rest(tables, holding, target, plan)
    spare = plan.rest[0] & ~needed if plan.rest_lacks else 0
    partners = plan.rest[0] * (plan.sets > 0 and target.family != PUNGS_ONLY)
    wide = open_ended(partners)
    narrow, kinds = (beside(partners) | next_but_one(partners)) & ~wide, needed | spare
    back = kept - step[target.rest_rate[plan.side]]
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        share = TWO_SIDED * (wide >> kind & 1) + ONE_SIDED * (narrow >> kind & 1)
        share += PAIRED * (plan.rest[1] >> kind & 1) + PER_LIVE_COPY * holding.unseen[np.uint64(kind)]
        share += LONE[np.uint64(kind)] * (partners >> kind & 1)
        values[np.uint64(kind)] -= plan.weight * (back if needed >> kind & 1 else kept * share)
    return needed | plan.named


@kernel
def _needed_by_rest(tables: Record, holding: Record, target: Record, plan: Record) -> int:
    """The kinds without a tile of which the rest lacks more."""
    keys, kinds, needed = plan.keys[:], plan.rest[0], 0
    classes, others = scratch(KEYS, np.int64), scratch(KEYS, np.int64)
    for suit in range(KEYS):
        classes[suit] = suit_class(tables, target.family, suit, keys[suit], EVERY_KIND)
    for suit in range(KEYS):
        others[suit] = combine(
            tables, classes[suit ^ 1], combine(tables, classes[suit ^ 2], classes[suit ^ 3])
        )
    while kinds:
        kind = np.uint64(lowest_bit(kinds))
        suit = SUIT_OF[kind]
        keys[suit] -= PLACE[kind]
        if target.one_in_each_suit:
            lacks = rest_lacks(tables, holding, target, keys, plan.sets)
        else:
            less = suit_class(tables, target.family, suit, keys[suit], EVERY_KIND)
            lacks = lacking(tables, combine(tables, others[suit], less), plan.sets, target.needs_pair)
        keys[suit] += PLACE[kind]
        needed |= (kinds & -kinds) * (lacks > plan.rest_lacks)
        kinds &= kinds - 1
    return needed


@kernel
def _charge_special(book: Record, holding: Record, plan: Record, kept: float, values: Array) -> int:
    """The same for a shape without sets."""
    target, kinds, needed = book.targets[plan.target], holding.held[0], 0
    back = book.step[holding.draws, target.rest_rate[plan.side]]
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        take_out(holding, kind)
        is_needed = special_lacks(holding, target.shape) > plan.lacks
        put_back(holding, kind)
        needed |= is_needed << kind
        share = kept - back if is_needed else kept * PER_LIVE_COPY * holding.unseen[kind]
        values[kind] -= plan.weight * share
    return needed


@kernel
def ready_value(deal: Record, book: Record, holding: Record, win: Record) -> float:
    """For a hand about to draw: the chance of a legal win, times its worth. 0 unless it is ready.

    `win` has the hand's declared sets and its situation.
    """
    rules, score = deal.rules, scratch(1, SCORE)[0]
    shanten, waits = shanten_and_accepted(
        record_at(deal.tables, TABLES),
        holding.counts[:],
        holding.keys[:],
        rules.copies[:],
        holding.sets,
        rules.shapes,
    )
    if shanten:
        return 0.0
    for kind in range(KINDS):
        win.counts[kind] = holding.counts[kind]
    rate, worth, waits = 0, 0.0, waits & holding.live[0]
    while waits:
        win.winning_tile = tile = lowest_bit(waits)
        waits &= waits - 1
        win.counts[tile] += 1
        for way, discarder in enumerate((NOBODY, (win.seat + 1) % rules.players)):
            win.discarder = discarder
            if call_scorer(deal.scorer, (win, rules, score)):
                more = holding.unseen[tile] * book.win_rates[way]
                rate += more
                worth += more * book.settings.worth[OPEN, min(score.value, TOP_GRADE)]
        win.counts[tile] -= 1
    return book.ready_gain * book.step[holding.draws, min(rate, MOST_RATE)] * worth / max(rate, 1)
