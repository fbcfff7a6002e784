"""The discards that are worth rating when time is short."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, lowest_bit, record_at, scratch
from mjstats.players.holding import tiles_in
from mjstats.players.learned.spare import spare_kinds
from mjstats.players.neighbours import MIDDLES, lone_kinds
from mjstats.players.plans import PLAN, make_plans
from mjstats.players.settings import MOST_AIMS
from mjstats.rules.record import STANDARD
from mjstats.scoring.records import NOBODY
from mjstats.shapes.classes import class_and_rests, helpful_kinds, lacking
from mjstats.shapes.tables import ANY_SETS, KEYS, PLACE, TABLES
from mjstats.shapes.vectors import kinds_with
from mjstats.tiles.faces import KINDS, RANKS

# These were set for speed, and not tuned.
PLAN_SHARE = 0.3
"""A plan names discards if it has this share of the best one's worth."""
FAR = 4
"""A plan that lacks so many tiles throws its lone tiles first, if one of them is a poor one."""
WIDTH_SHARE = 0.75
"""A plan's discard must leave this share of the most tiles that any leaves it to accept."""
SAFER_KINDS, SAFER_BY = 3, 0.006
"""So many of the safest kinds are added, if they save so much of an ordinary win."""


@kernel
def likely_discards(model: Record, judgement: Record, allowed: int) -> int:
    view, holding, plans = judgement.deal, judgement.holding, scratch(MOST_AIMS, PLAN)
    tables = record_at(view.tables, TABLES)
    count, best = make_plans(view, tables, model.settings, holding, plans, -1.0, PLAN_SHARE)
    kinds = discards_for(view, holding, model.settings.aims[plans[best].aim], plans[best])
    for index in range(count):
        if index == best or plans[index].expected_worth < PLAN_SHARE * plans[best].expected_worth:
            continue
        aim = model.settings.aims[plans[index].aim]
        more = discards_for(view, holding, aim, plans[index])
        if aim.plain or not more & kinds:  # else a discard that serves both plans is there already
            kinds |= more
    return with_safer(judgement.danger.loss[:], kinds & allowed or allowed, allowed)


@kernel
def discards_for(view: Record, holding: Record, aim: Record, plan: Record) -> int:
    """The kinds that one plan can best do without."""
    held = holding.held
    lone = lone_kinds(held[0], held[1])
    kinds = held[0] & ~plan.kinds & ~plan.pungs
    if aim.outlines:
        return held[0]
    if not kinds and not aim.looked_up:
        return held[0] & ~held[1] | held[3] | held[2] * (aim.shape != STANDARD) or held[0]
    if kinds:
        return kinds & lone if plan.lacks >= FAR and kinds & lone & ~holding.dora else kinds
    tables, keys = record_at(view.tables, TABLES), scratch(KEYS, np.int64)
    for suit in range(KEYS):
        keys[suit] = plan.keys[suit]
    kinds = spare_kinds(view, tables, aim.family, keys, plan.sets, held[0] & plan.kinds)
    if plan.lacks >= FAR and kinds & lone & ~holding.dora & ~MIDDLES:
        return kinds & lone
    if aim.family != ANY_SETS or plan.lacks == 1 or count_bits(kinds) <= 2:
        return kinds
    return widest(view, holding, plan, keys, kinds)


@kernel
def widest(view: Record, holding: Record, plan: Record, keys: Array, kinds: int) -> int:
    tables, widths, in_play = record_at(view.tables, TABLES), scratch(KINDS, np.int8), view.rules.in_play
    rest, most, asked = kinds, 0, plan.kinds & holding.live[0]
    while rest:
        kind = lowest_bit(rest)
        rest &= rest - 1
        keys[kind // RANKS] -= PLACE[kind]
        whole, rests = class_and_rests(tables, keys, in_play)
        least = lacking(tables, whole, plan.sets, 1)
        widths[kind] = tiles_in(
            holding.live, helpful_kinds(tables, keys, rests, plan.sets, least, asked, in_play)
        )
        keys[kind // RANKS] += PLACE[kind]
        most = max(most, widths[kind])
    wide = kinds & kinds_with(widths, int(WIDTH_SHARE * most))
    return wide if wide & ~holding.dora else kinds


@kernel
def with_safer(loss: Array, kinds: int, allowed: int) -> int:
    least_loss = loss[safest_of(loss, kinds)]
    for _ in range(SAFER_KINDS):
        safest = safest_of(loss, allowed & ~kinds)
        if safest == NOBODY or loss[safest] + SAFER_BY > least_loss:
            break
        kinds |= 1 << safest
    return kinds


@kernel
def safest_of(loss: Array, kinds: int) -> int:
    safest = NOBODY
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        if safest == NOBODY or loss[kind] < loss[safest]:
            safest = kind
    return safest
