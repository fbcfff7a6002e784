"""The moves that are no plain discard: claims, kongs, Norths, the nine terminals and riichi."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, count_bits, lowest_bit, scratch
from mjstats.players.discarding import width_share
from mjstats.players.holding import HOLDING, add_set, longest_suit, read_holding, take_out, tiles_in
from mjstats.players.neighbours import within_reach
from mjstats.players.plans import PLAN, make_plans
from mjstats.players.settings import MOST_AIMS, THOROUGH
from mjstats.players.steps import accepted_kinds, spare_kinds
from mjstats.rules.record import THIRTEEN_ORPHANS
from mjstats.scoring.records import NOBODY, SCORE, WIN, call_scorer
from mjstats.shapes.splits import complete_shapes
from mjstats.table.basics import kind_of
from mjstats.table.dead_wall import indicator_place
from mjstats.table.moves import (
    ADD_KONG,
    CLAIM_CHOW,
    CLAIM_KONG,
    CLAIM_PUNG,
    DECLARE_KONG,
    DECLARE_RIICHI,
    NINE_TERMINALS,
    PASS,
    SET_ASIDE_NORTH,
    sort_of,
    tile_of,
)
from mjstats.table.state import CLAIM
from mjstats.tiles.faces import (
    CHOW,
    CONCEALED_KONG,
    FIRST_RED_FIVE,
    NORTH,
    ORPHANS,
    PUNG,
)

KONG_GAIN = 1.1
"""A kong brings an extra draw."""
CALM = 0.6
"""The most pressure under which a kong is worth the unknown tile that it draws."""
MOST_WIDENING = 1.25
"""A claim that is worth less than the hand by more than this isn't worth counting."""
ORPHANS_TO_PLAY_ON = 11
WIDE_WAIT, CHASING_WAITS, LEADING_WAITS = 6, 1, 1.5
"""Live tiles. A riichi takes more into another ready hand, and for each halving of the need for points."""


@kernel
def best_declaration(
    deal: Record, tables: Record, settings: Record, holding: Record, plan: Record, threat: float
) -> tuple[int, float]:
    """The best of the moves that are no discard, and its gain: above 0 if it is better than doing nothing."""
    play = deal.play
    best, best_gain = play.moves[0], -np.inf
    for index in range(play.move_count):
        move = play.moves[index]
        sort, gain = sort_of(move), 0.0
        if sort == NINE_TERMINALS:
            gain = 1.0 * (count_bits(holding.held[0] & ORPHANS) < ORPHANS_TO_PLAY_ON)
        elif sort == SET_ASIDE_NORTH:
            gain = 1.0 * (settings.aims[plan.aim].shape != THIRTEEN_ORPHANS or holding.counts[NORTH] > 1)
        elif sort == ADD_KONG:
            tile = 1 << kind_of(tile_of(move))
            gain = 1.0 * (threat < CALM and not within_reach(tile) & ~tile & holding.held[0] & plan.kinds)
        elif sort != PASS and sort != DECLARE_RIICHI:
            gain = gain_from_set(deal, tables, settings, holding, plan, move, threat)
        if gain > best_gain or (gain == best_gain and sort == PASS):
            best, best_gain = move, gain
    return best, best_gain


@kernel
def gain_from_set(
    deal: Record, tables: Record, settings: Record, before: Record, plan: Record, move: int, threat: float
) -> float:
    """What a claim or a concealed kong adds to the hand's expected worth, beyond the player's patience."""
    sort, needed = sort_of(move), plan.expected_worth * (1 + settings.patience)
    counting = settings.lookahead >= THOROUGH and plan.lacks <= settings.lookahead
    if sort == CLAIM_KONG or sort == DECLARE_KONG:
        if threat >= CALM and (plan.lacks > 1 or sort == CLAIM_KONG):
            return -1.0
        needed, counting = plan.expected_worth / KONG_GAIN, False
    after, plans = scratch(1, HOLDING)[0], scratch(MOST_AIMS, PLAN)
    read_holding(deal, settings, after)
    lay_down(deal, settings, after, move)
    floor = needed / MOST_WIDENING if counting else needed
    count, best = make_plans(deal, tables, settings, after, plans, floor, 1.0)
    if not count:
        return -1.0
    expected_worth = plans[best].expected_worth
    if counting:
        needed *= best_width(deal, tables, settings, before, plan, False)
        expected_worth *= best_width(deal, tables, settings, after, plans[best], True)
    return expected_worth - needed - settings.exposure * threat * min(plans[best].lacks - 1.0, 2)


@kernel
def best_width(
    deal: Record, tables: Record, settings: Record, holding: Record, plan: Record, discards: bool
) -> float:
    """`width_share` as the hand is, or after its best discard. The kind just claimed may not be the one."""
    aim = settings.aims[plan.aim]
    wanted = accepted_kinds(deal, tables, aim, holding, plan, 0, within_reach(holding.held[0] & plan.kinds))
    if not discards:
        return width_share(deal, settings, holding, plan, wanted, 0)
    best, choices = 0.0, holding.held[0] & ~(1 << kind_of(deal.play.offered))
    spare = spare_kinds(deal, tables, aim, holding, plan, choices)
    while spare:
        tile = spare & -spare
        spare &= spare - 1
        accepted = accepted_kinds(deal, tables, aim, holding, plan, tile & plan.kinds, wanted)
        best = max(best, width_share(deal, settings, holding, plan, accepted, tile))
    return best


@kernel
def lay_down(deal: Record, settings: Record, holding: Record, move: int) -> None:
    """Make a claim or a concealed kong in the mind."""
    sort, tile = sort_of(move), tile_of(move)
    add_set(
        settings,
        holding,
        CHOW if sort == CLAIM_CHOW else CONCEALED_KONG if sort == DECLARE_KONG else PUNG,
        tile,
    )
    claimed = kind_of(deal.play.offered) if deal.play.phase == CLAIM else NOBODY
    holding.bonus += settings.dora * (claimed != NOBODY and claimed != deal.play.offered)
    for place in range(3 if sort == CLAIM_CHOW or sort == CLAIM_PUNG else 4):
        kind = tile + place * (sort == CLAIM_CHOW)
        if kind == claimed:
            claimed = NOBODY
        else:
            take_out(holding, kind)
    holding.long_suit = longest_suit(holding)


@kernel
def wants_riichi(
    deal: Record, settings: Record, holding: Record, face: int, threat: float, need: float
) -> bool:
    """Declare, unless the wait is too narrow, or the hand pays enough for its wait as it is."""
    if not settings.riichi:
        return False
    hands, score = scratch(1, WIN), scratch(1, SCORE)[0]
    hands[0] = deal.seats[deal.play.actor].hand
    hand = hands[0]
    hand.counts[kind_of(face)] -= 1
    hand.reds -= face >= FIRST_RED_FIVE
    hand.discarder, hand.dora_count = (hand.seat + 1) % deal.rules.players, deal.play.indicator_count
    hand.last_tile = hand.after_kong = hand.robbing = hand.first_turn = False
    for index in range(hand.dora_count):
        hand.dora_indicators[index] = kind_of(deal.wall[indicator_place(deal, index)])
    live, points, rest = 0, 0, holding.live[0]
    while rest:
        kind = lowest_bit(rest)
        rest &= rest - 1
        hand.counts[kind] += 1
        if complete_shapes(hand.counts[:], deal.rules.shapes):
            hand.winning_tile, copies = kind, tiles_in(holding.live, 1 << kind)
            live += copies
            points += copies * call_scorer(deal.scorer, (hand, deal.rules, score))
        hand.counts[kind] -= 1
    for_the_lead = np.floor(LEADING_WAITS * np.log2(1 / min(need, 1)))
    if live < settings.riichi_waits + CHASING_WAITS * (threat > 1) + for_the_lead:
        return False
    return points * WIDE_WAIT < settings.quiet_points * need * live * min(live, WIDE_WAIT)
