"""The American player. Every built-in strategy but `random` is this kernel with its own dials.

It commits to no line. At each decision it weighs all the targets near its hand, and gives up the tile whose
loss costs the least weight.
"""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.lanes import load, minus, store, unset_record
from mjstats.base.native import Array, Record, record_at, record_type, scratch
from mjstats.players.player import can_win
from mjstats.scoring.records import NOBODY
from mjstats.styles.american.card.match import (
    NO_WAY,
    RACK,
    SHORTLIST,
    add_exposure,
    drop_exposure,
    list_nearest,
    take,
)
from mjstats.styles.american.card.outlook import (
    CHARLESTON,
    STEP_WEIGHT,
    TASTE,
    cheapest_tile,
    stage_of,
    weigh_targets,
)
from mjstats.styles.american.card.record import CARD, HAND_TILES
from mjstats.styles.american.player.danger import add_danger
from mjstats.styles.american.scorer import fill_rack
from mjstats.table.moves import GIVE, JOKER_STEP, OWN_MOVE, STOP, SWAP, detail_of, make_move, sort_of, tile_of
from mjstats.table.state import CLAIM, EXCHANGE
from mjstats.tiles.faces import ALL_KINDS, BLANK, JOKER

AMERICAN_DIALS = record_type(
    ("taste", TASTE),
    ("breadth", np.int64),  # targets this much further than the nearest still count
    ("counts_seen", np.bool_),  # tiles on the table are gone
    ("eagerness", np.float64),  # multiplies the weight of a hand after an exposure
    ("caution", np.float64),  # what dealing in costs, in wins of the usual value
)

FARTHEST_EXPOSURE = 7  # tiles still missing after it
NEAR_ENOUGH_TO_STOP = 3  # tiles missing: such a hand hasn't three tiles to spare
DEAREST_GIFT = 0.25  # of the hand's weight, for a tile that need not be passed
SWAP_TOLERANCE = 0.9  # a joker is worth a little more than the weights say: it serves lines not yet near
BLANK_LOSS = 0.5  # of the hand's weight: a blank goes after any spare tile, and before one that is needed
NEAR_ENOUGH_FOR_BLANKS = 2  # tiles that would still be missing, were every blank used
WEIGHT_NOTE, STEP_NOTE = ALL_KINDS, ALL_KINDS + 1  # in the seat's memory, after the loss for each kind


@kernel
def choose_american(deal: Record, address: int) -> int:
    play, dials = deal.play, record_at(address, AMERICAN_DIALS)
    if can_win(deal):
        return play.moves[0] + 0
    rack, near = scratch(1, RACK)[0], unset_record(SHORTLIST)
    read_rack(deal, dials.counts_seen, rack)
    if play.phase == CLAIM:
        return choose_claim(deal, dials, rack, near)
    costs = scratch(ALL_KINDS, np.float64)
    if play.phase == EXCHANGE:
        return choose_in_charleston(deal, dials, rack, near, costs)
    weight = weigh(deal, dials, rack, near, HAND_TILES, costs)
    fewest = min(near.fewest, HAND_TILES)
    scale, costs[BLANK] = STEP_WEIGHT[fewest], BLANK_LOSS * weight
    for move in play.moves[: play.move_count]:
        if sort_of(move) == SWAP:
            if weigh_trade(deal, dials, rack, near, tile_of(move), JOKER) >= SWAP_TOLERANCE * weight:
                return move + 0
    if rack.counts[BLANK] and (fewest - rack.counts[BLANK] <= NEAR_ENOUGH_FOR_BLANKS or weight == 0):
        use = best_use_of_blank(deal, dials, rack, near, fewest)
        if use != NOBODY:
            return use
    if dials.caution:
        add_danger(deal, rack, dials.caution * scale, costs)
    return cheapest_tile(rack, costs, play.discardable)


@kernel
def read_rack(deal: Record, counts_seen: bool, rack: Record) -> None:
    hand = deal.seats[deal.play.actor].hand
    fill_rack(hand, rack)
    left = minus(load(deal.rules.copies), load(hand.counts))
    store(rack.left, minus(left, load(deal.play.seen)) if counts_seen else left)


@kernel
def weigh(deal: Record, dials: Record, rack: Record, near: Record, most: int, losses: Array) -> float:
    """The weight of the targets that miss at most so many tiles."""
    card = record_at(deal.rules.card, CARD)
    stage = CHARLESTON if deal.play.phase == EXCHANGE else stage_of(deal.play.left // deal.rules.players)
    list_nearest(card, rack, dials.breadth, most, near)
    return weigh_targets(card, rack, near, dials.taste, stage, losses)


@kernel
def choose_in_charleston(deal: Record, dials: Record, rack: Record, near: Record, fresh: Array) -> int:
    play, tiles = deal.play, 0
    first, last = play.moves[0] + 0, play.moves[play.move_count - 1] + 0
    if sort_of(first) != GIVE:
        is_near = list_nearest(record_at(deal.rules.card, CARD), rack, 0, NEAR_ENOUGH_TO_STOP, near) != NO_WAY
        return last if is_near else first
    for index in range(play.move_count - (sort_of(last) == STOP)):
        tiles |= 1 << tile_of(play.moves[index])
    losses = deal.seats[play.actor].memory[:].view(np.float64)
    laid = weigh_whole_hand(deal, dials, rack, near, losses)
    tile = cheapest_tile(rack, losses, tiles)
    if (laid >> tile) & 1:  # a second copy may cost more than the first
        weigh(deal, dials, rack, near, HAND_TILES, fresh)
        tile = cheapest_tile(rack, fresh, tiles)
    too_dear = max(losses[tile], fresh[tile]) > DEAREST_GIFT * losses[WEIGHT_NOTE]
    return last if too_dear and sort_of(last) == STOP else make_move(GIVE, tile, 0)


@kernel
def weigh_whole_hand(deal: Record, dials: Record, rack: Record, near: Record, notes: Array) -> int:
    """Weigh the hand as it was when this pass began, once for all its tiles. Returns the kinds laid down."""
    play, kinds = deal.play, 0
    laid = deal.seats[play.actor].given[: deal.seats[play.actor].given_count]
    for tile in laid:
        kinds |= 1 << tile
        take(rack, tile, 1)
    if notes[STEP_NOTE] != play.pass_step + 1:
        notes[:] = 0
        notes[WEIGHT_NOTE] = weigh(deal, dials, rack, near, HAND_TILES, notes)
        notes[STEP_NOTE] = play.pass_step + 1
    for tile in laid:
        take(rack, tile, -1)
    return kinds


@kernel
def best_use_of_blank(deal: Record, dials: Record, rack: Record, near: Record, fewest: int) -> int:
    """The move that leaves most weight, of those after which fewer tiles are missing. Or NOBODY."""
    best, most = NOBODY, 0.0
    for move in deal.play.moves[: deal.play.move_count]:
        if sort_of(move) == OWN_MOVE:
            weight = weigh_trade(deal, dials, rack, near, BLANK, tile_of(move))
            if near.fewest < fewest and weight > most:
                best, most = move + 0, weight
    return best


@kernel
def weigh_trade(deal: Record, dials: Record, rack: Record, near: Record, given: int, taken: int) -> float:
    rack.counts[given] -= 1
    rack.counts[taken] += 1
    weight = weigh(deal, dials, rack, near, HAND_TILES, scratch(0, np.float64))
    rack.counts[given] += 1
    rack.counts[taken] -= 1
    return weight


@kernel
def choose_claim(deal: Record, dials: Record, rack: Record, near: Record) -> int:
    """Expose when the lines that stay open then outweigh all that are open now. Jokers are used last."""
    play, no_losses = deal.play, scratch(0, np.float64)
    passing = best = play.moves[play.move_count - 1] + 0
    most, tried, tile = 0.0, 0, play.offered
    for index in range(play.move_count - 1):
        jokers, length = divmod(detail_of(play.moves[index]), JOKER_STEP)
        if length == tried:
            continue
        tried, naturals = length, length - 1 - jokers
        add_exposure(rack, tile, length, jokers)
        rack.counts[tile] -= naturals
        rack.counts[JOKER] -= jokers
        weight = weigh(deal, dials, rack, near, FARTHEST_EXPOSURE, no_losses)
        rack.counts[tile] += naturals
        rack.counts[JOKER] += jokers
        drop_exposure(rack, jokers)
        if weight > most:
            best, most = play.moves[index] + 0, weight
    if best != passing and dials.eagerness * most > weigh(deal, dials, rack, near, HAND_TILES, no_losses):
        return best
    return passing
