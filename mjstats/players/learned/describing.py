"""Filling `MOVE_INPUTS` from a seat's view of the deal, in which its move has been made."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, lowest_bit, record_at, scratch
from mjstats.players.holding import pung_grade, tiles_in
from mjstats.players.learned.inputs import DISTANCES, FIRST_OF_HAND, MOVE_SIZE
from mjstats.players.learned.prospects import USUAL_UNSEEN, bonus_in, describe_prospects
from mjstats.players.learned.signs import open_lines
from mjstats.players.learned.spare import spare_kinds
from mjstats.players.neighbours import (
    MIDDLES,
    ONE_TO_SIX,
    TWO_OR_EIGHT,
    lone_kinds,
    low_ends,
    two_sided_waits,
    within_reach,
)
from mjstats.players.plans import PLAN, counted_need, make_plans, reds_in
from mjstats.players.settings import MOST_AIMS, OPEN, TOP_GRADE
from mjstats.rules.record import MOST_PLAYERS, STANDARD
from mjstats.scoring.records import NOBODY
from mjstats.shapes.classes import class_and_rests, helpful_kinds, lacking
from mjstats.shapes.distance import shanten_and_accepted
from mjstats.shapes.tables import ANY_SETS, KEYS, PUNGS_ONLY, TABLES
from mjstats.table.basics import score_hand, seat_after
from mjstats.tiles.faces import (
    CHOW,
    CHOW_STARTS,
    CONCEALED_KONG,
    DRAGONS,
    EACH_SUIT,
    EVERY_KIND,
    FIVE,
    HONOURS,
    NUMBERS,
    ORPHANS,
    PUNG,
    TERMINALS,
    WINDS,
)
from mjstats.tiles.hand_checks import LARGEST_HAND

LEAST_PLAN_SHARE = 0.04
"""A plan that promises less than this share of a better one is not described."""
SAFE_EXPOSURE = 0.012
BY_DISCARD, SELF_DRAWN = range(2)


@kernel
def describe_table(deal: Record, model: Record, holding: Record, danger: Record, x: Record) -> None:
    """Fill the inputs that no move changes. The opponents come in the order of their threat."""
    play, rules, minimum = deal.play, deal.rules, model.settings.minimum
    x.tiles_left, x.root_tiles_left, x.dealer = play.left / 40, np.sqrt(play.left / 20), play.actor == 0
    in_play = rules.players - count_bits(play.retired)
    x.three_players, x.two_players = in_play == 3, in_play == 2
    x.honba, x.sticks = min(deal.match.honba + deal.match.streak, 8) / 3, min(deal.match.sticks, 4) / 2
    x.no_minimum, x.minimum, x.steepness = minimum == 0, min(minimum, 6) / 3, model.steepness
    x.self_draw_gain, x.discarders_share = model.self_draw_gain, model.discarders_share
    x.indicators, x.dora_unseen = play.indicator_count / 2, tiles_in(holding.live, holding.dora) / 3
    stakes = scratch(MOST_PLAYERS, np.float32)
    for seat in range(rules.players):
        stakes[seat] = danger.ready[seat] * danger.cost[seat] if seat != play.actor else -1
    x.next_stake = np.sqrt(stakes[seat_after(deal, play.actor, 1)])
    x.previous_stake = np.sqrt(stakes[seat_after(deal, play.actor, rules.players - 1)])
    for place in range(rules.players - 1):
        seat = int(np.argmax(stakes[: rules.players]))
        other = deal.seats[seat]
        x.ready[place], x.cost[place] = danger.ready[seat], np.log(danger.cost[seat])
        x.stake[place], x.declared[place] = np.sqrt(stakes[seat]), other.hand.riichi
        x.their_sets[place], x.their_deal[place] = other.hand.meld_count / 2, seat == 0
        x.all_ready += danger.ready[seat]
        x.all_stakes += stakes[seat]
        if place == 0:
            x.open_lines = danger.ready[seat] * open_lines(other.discarded | other.let_pass) / 10
        stakes[seat] = -1
    x.all_stakes = np.sqrt(x.all_stakes)


@kernel
def describe_hand(
    deal: Record,
    model: Record,
    holding: Record,
    danger: Record,
    parts: Record,
    wait: int,
    thrown: int,
    x: Record,
) -> None:
    """Fill the other inputs, for a hand that draws after `wait` other seats and has given up `thrown`."""
    tables, rules, own = record_at(deal.tables, TABLES), deal.rules, deal.seats[deal.play.actor]
    x.vector[FIRST_OF_HAND:MOVE_SIZE] = 0
    in_play = rules.players - count_bits(deal.play.retired)
    wait = min(wait, in_play - 1)
    draws = max(deal.play.left - wait + in_play - 1, 0) // in_play
    x.wait, x.draws, x.last_draw, x.no_draw = wait / 3, min(draws, 8) / 4, draws <= 1, draws == 0
    shanten, accepted = shanten_and_accepted(
        tables, holding.counts[:], holding.keys[:], rules.copies[:], holding.sets, rules.shapes
    )
    accepted &= ~own.void
    per_tile = USUAL_UNSEEN / max(tiles_in(holding.live, EVERY_KIND), 1)
    spare = spare_kinds(deal, tables, ANY_SETS, holding.keys[:], holding.sets, holding.held[0])
    plans = scratch(MOST_AIMS, PLAN)
    count, best = make_plans(deal, tables, model.settings, holding, plans, -1.0, LEAST_PLAN_SHARE)
    describe_prospects(deal, model, holding, plans[:count], parts, shanten + 1, x)
    describe_best_plan(deal, model, holding, plans[best], shanten, accepted, per_tile, x)
    describe_shape(holding, shanten, accepted, spare, per_tile, x)
    if own.held & own.void:  # such tiles are as useless as lone honours, and a set with a void has no honours
        x.lone_honours = rules.hand_size - 3 * own.hand.meld_count - tiles_in(holding.held, EVERY_KIND)
    describe_value(deal, model.settings, holding, spare, x)
    describe_defence(holding, danger, spare, thrown, x)
    pile = own.discarded | (1 << thrown if thrown != NOBODY else 0)
    x.furiten_width = rules.furiten * tiles_in(holding.live, accepted & pile) / 4
    if shanten == 0:
        describe_waits(deal, model, holding, accepted, pile, per_tile, x)
    if thrown != NOBODY:
        describe_thrown(deal, holding, danger, thrown, x)


@kernel
def describe_best_plan(
    deal: Record,
    model: Record,
    holding: Record,
    plan: Record,
    shanten: int,
    accepted: int,
    per_tile: float,
    x: Record,
) -> None:
    aim, tables = model.settings.aims[plan.aim], record_at(deal.tables, TABLES)
    x.log_best_plan = np.log(np.float32(plan.expected_worth + 1e-4)) / 2
    x.best_plan = np.sqrt(plan.expected_worth)
    x.best_plan_closed, x.best_plan_worth = plan.closed, np.log(model.settings.worth[plan.closed, plan.grade])
    x.best_plan_detour, x.best_plan_lacks = min(plan.lacks - shanten - 1, 4) / 2, min(plan.lacks, 9) / 3
    if plan.lacks <= len(x.best_plan_near):
        x.best_plan_near[plan.lacks - 1] = 1
    if aim.outlines or aim.family == PUNGS_ONLY:
        accepted = counted_need(holding, aim, plan.kinds, plan.sets, True)[1]
    elif aim.looked_up and aim.shape == STANDARD and (plan.pungs or not aim.plain):
        keys = scratch(KEYS, np.int64)
        for suit in range(KEYS):
            keys[suit] = plan.keys[suit]
        whole, rests = class_and_rests(tables, keys, deal.rules.in_play)
        least, asked = lacking(tables, whole, plan.sets, 1), plan.kinds & holding.live[0]
        accepted = helpful_kinds(tables, keys, rests, plan.sets, least, asked, deal.rules.in_play)
    accepted |= plan.pungs & ~holding.held[2]
    x.best_plan_width = np.sqrt(tiles_in(holding.live, accepted) * per_tile / 8)
    x.best_plan_claims = tiles_in(holding.live, accepted & holding.held[1]) * per_tile / 5


@kernel
def describe_shape(
    holding: Record, shanten: int, accepted: int, spare: int, per_tile: float, x: Record
) -> None:
    held, live = holding.held, holding.live
    width = tiles_in(live, accepted) * per_tile
    x.distance[min(shanten, DISTANCES - 1)] = 1
    x.root_width[min(shanten, len(x.root_width) - 1)], x.width = np.sqrt(width) / 3, width / 30
    x.two_sided_width = tiles_in(live, two_sided_waits(held[0], accepted)) * per_tile / 10
    x.pung_width = tiles_in(live, accepted & held[1]) * per_tile / 5
    x.outer_width = tiles_in(live, accepted & ~MIDDLES) * per_tile / 10
    x.dora_width = tiles_in(live, accepted & holding.dora) / 3
    pairs = count_bits(held[1] & ~held[2])
    x.pairs, x.no_pair, x.three_pairs, x.triplets = pairs / 2, held[1] == 0, pairs == 3, count_bits(held[2])
    x.two_sided = count_bits(low_ends(held[0])) / 2
    one, two = held[0], held[1]
    twins = two & two >> 1 & one >> 2 | two & one >> 1 & two >> 2 | one & two >> 1 & two >> 2
    x.twin_chows = (twins & CHOW_STARTS != 0) + (two & two >> 1 & two >> 2 & CHOW_STARTS != 0)
    x.orphans, x.outer_tiles = tiles_in(held, ORPHANS) / 3, tiles_in(held, ~(0b111000 * EACH_SUIT)) / 4
    lone = lone_kinds(one, two)
    x.lone_honours, x.lone_terminals = count_bits(lone & HONOURS), count_bits(lone & TERMINALS)
    x.lone_outer, x.lone_middles = count_bits(lone & TWO_OR_EIGHT), count_bits(lone & MIDDLES)
    x.spare, x.spare_reach = count_bits(spare) / 3, tiles_in(live, within_reach(spare)) * per_tile / 30


@kernel
def describe_value(deal: Record, settings: Record, holding: Record, spare: int, x: Record) -> None:
    hand, held, live = deal.seats[deal.play.actor].hand, holding.held, holding.live
    x.closed, x.sets_laid, x.riichi = holding.closed, hand.meld_count / 2, hand.riichi
    x.pung_points = (count_bits(held[2]) + count_bits(held[2] & ORPHANS)) / 2
    for index in range(hand.meld_count):
        meld = hand.melds[index]
        x.kongs += meld.length > 3
        if meld.sort != CHOW:
            factor = 1 if meld.sort == PUNG else 8 if meld.sort == CONCEALED_KONG else 4
            x.pung_points += factor * (1 + (ORPHANS >> meld.tile & 1)) / 4
    bonus = bonus_in(deal, settings, holding, EVERY_KIND)
    x.grade, x.fragile = min(holding.grade, 8) / 2, holding.fragile
    x.shown_worth = np.log(settings.worth[OPEN, min(holding.grade + bonus + 1, TOP_GRADE)])
    x.bonus, x.any_bonus, x.much_bonus = min(bonus, 8) / 2, bonus > 0, bonus > 2
    x.spare_bonus = count_bits(spare & holding.dora) + reds_in(deal, spare & ~held[1])
    x.dora_honours = tiles_in(held, holding.dora & HONOURS)
    reds = (EACH_SUIT << FIVE) & live[0] if deal.rules.red_fives[1] else 0
    x.near_dora = count_bits(within_reach(held[0] & NUMBERS) & (holding.dora & live[0] | reds)) / 2
    valued = holding.valued & held[0]
    while valued:
        kind = lowest_bit(valued)
        valued &= valued - 1
        count, unseen = holding.counts[kind], holding.unseen[kind]
        times = pung_grade(settings, holding, kind, 0) / max(settings.dragon_pung, 1)
        x.valued_triplets += times * (count >= 3)
        x.valued_pairs += times * (count == 2)
        x.valued_pairs_live += times * (count == 2) * unseen / 2
        x.valued_singles += times * (count == 1 and unseen >= 2)
        x.valued_singles_live += times * (count == 1 and unseen == 3)
        x.double_wind_single += times > 1 and count == 1 and unseen >= 2
    x.dragons = max(tiles_in(held, DRAGONS) + 3 * count_bits(holding.laid & DRAGONS) - 3, 0) / 2
    x.winds = max(tiles_in(held, WINDS) + 3 * count_bits(holding.laid & WINDS) - 5, 0) / 2


@kernel
def describe_defence(holding: Record, danger: Record, spare: int, thrown: int, x: Record) -> None:
    """What the tiles that stay would cost to throw. Once a tile has passed, its like is safe."""
    losses, count, kinds = scratch(LARGEST_HAND, np.float32), 0, holding.held[0]
    spare_loss, least_exposure = 0.0, 0.1
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        loss, exposure = danger.loss[kind] * (kind != thrown), danger.exposure[kind]
        x.safe_tiles += holding.counts[kind] * max(1 - exposure / SAFE_EXPOSURE, 0) / 2
        if spare >> kind & 1:
            spare_loss, least_exposure = spare_loss + loss, min(least_exposure, exposure)
            x.worst_spare_loss = max(x.worst_spare_loss, loss)
            x.spare_exposure += 4 * exposure
        for copy in range(holding.counts[kind]):
            insert_sorted(losses, count, loss * (copy == 0))
            count += 1
    total = 0.0
    for place in range(count):
        total += losses[place]
        if place < len(x.safest):
            x.safest[place] = 5 * np.sqrt(total / (place + 1))
        if place <= count // 2:
            x.safer_half = total / (place + 1)
    x.safer_half, x.mean_loss = 5 * np.sqrt(x.safer_half), 5 * np.sqrt(total / max(count, 1))
    x.spare_loss, x.worst_spare_loss = 3 * np.sqrt(spare_loss), 3 * np.sqrt(x.worst_spare_loss)
    x.safest_spare = 4 * np.sqrt(least_exposure)


@kernel
def insert_sorted(values: Array, count: int, value: float) -> None:
    """Add a value to the first `count`, which are in rising order."""
    carried = np.float32(value)
    for place in range(count):
        values[place], carried = min(values[place], carried), max(values[place], carried)
    values[count] = carried


@kernel
def describe_waits(
    deal: Record, model: Record, holding: Record, waits: int, pile: int, per_tile: float, x: Record
) -> None:
    """Ask the scorer what each wait pays."""
    seat, live, takings = deal.play.actor, holding.live, scratch(2, np.float64)
    own, claimable, rest = deal.seats[seat], 0, waits & live[0]
    x.furiten = deal.rules.furiten and (
        waits & pile != 0 or (own.hand.riichi and (own.furiten or own.passed_win))
    )
    while rest:
        kind = lowest_bit(rest)
        rest &= rest - 1
        own.hand.counts[kind] += 1
        for way in range(SELF_DRAWN if x.furiten else BY_DISCARD, SELF_DRAWN + 1):
            if score_hand(deal, seat, kind, NOBODY if way == SELF_DRAWN else seat_after(deal, seat, 1)):
                x.live_waits[way] += holding.unseen[kind] * per_tile / 5
                takings[way] += holding.unseen[kind] * per_tile / 5 * own.score.payments[seat] / model.unit
                claimable |= (way == BY_DISCARD) << kind
        own.hand.counts[kind] -= 1
    for way in (BY_DISCARD, SELF_DRAWN):
        if takings[way] > 0:
            x.root_live_waits[way] = np.sqrt(x.live_waits[way])
            x.log_takings[way] = np.log1p(2 * takings[way])
            x.log_payment[way] = np.log(takings[way] / x.live_waits[way])
    x.honour_waits = tiles_in(live, claimable & HONOURS) / 2
    x.terminal_waits = tiles_in(live, claimable & TERMINALS) / 3
    x.outer_waits = tiles_in(live, claimable & TWO_OR_EIGHT) / 3
    x.suji_waits = tiles_in(live, claimable & suji_of(pile)) / 3
    x.safe_looking_waits = tiles_in(live, claimable & thrown_by_declared(deal)) / 3
    if own.hand.riichi:
        x.riichi_waits = x.root_live_waits[SELF_DRAWN]
        x.riichi_payment = x.log_payment[SELF_DRAWN]
        x.riichi_stakes = x.all_stakes


@kernel
def suji_of(pile: int) -> int:
    """The numbers whose every two-sided wait has its other end in the pile."""
    open_lows = ONE_TO_SIX & ~pile & ~pile >> 3
    return NUMBERS & ~(open_lows | open_lows << 3)


@kernel
def thrown_by_declared(deal: Record) -> int:
    kinds = 0
    for seat in range(deal.rules.players):
        other = deal.seats[seat]
        if seat != deal.play.actor and other.hand.riichi:
            kinds |= other.discarded | other.let_pass
    return kinds


@kernel
def describe_thrown(deal: Record, holding: Record, danger: Record, kind: int, x: Record) -> None:
    """What a tile may cost short of a win: an opponent's claim."""
    pungable = max(holding.unseen[kind] - 1, 0) / 2
    x.threw, x.threw_live_honour = 1, (HONOURS >> kind & 1) * pungable
    x.threw_dora = (holding.dora >> kind & 1) * pungable
    x.threw_exposure, x.threw_loss = 4 * np.sqrt(danger.exposure[kind]), 3 * np.sqrt(danger.loss[kind])
    if danger.risk[kind] > 0:
        x.threw_cost = np.log(danger.loss[kind] / danger.risk[kind] + 1e-3)
    for places in range(1, deal.rules.players):
        seat = seat_after(deal, deal.play.actor, places)
        sets = deal.seats[seat].hand.meld_count
        if (danger.flush[seat] | HONOURS * (danger.flush[seat] != 0)) >> kind & 1:
            x.fed_flush += sets * pungable / 2
        if places == 1 and deal.rules.chow_claims:
            x.fed_next = 10 * min(sets, 2) * danger.waited_on[seat, kind]
