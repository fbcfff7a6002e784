"""Reading exposures: which discards may complete another player's hand."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.lanes import LANES, add_to, each, lesser, load, plus, store, unset_record
from mjstats.base.native import Array, Record, lowest_bit, record_at, scratch
from mjstats.styles.american.card.match import (
    NATURALS,
    RACK,
    SHORTLIST,
    add_exposure,
    drop_short_of_singles,
    targets_exposing,
)
from mjstats.styles.american.card.record import ALL_WEIGHTS, CARD, NATURAL_KINDS

# Rough figures: they order the discards, and the `caution` dial scales them all.
READY_CHANCE = (0.04, 0.12, 0.30, 0.60, 0.90)  # in mid-deal, by the number of exposures
MID_DEAL = 50  # tiles drawn
UNREAD_SHARE = 0.02  # that a hand without exposures waits for a tile, for each unseen copy of it
OWN_DISCARD_SHARE = 0.15
WAITS = 1.6  # kinds that a ready hand waits for
DEALT = 53  # with East's first draw


@kernel
def wall_at_start(deal: Record) -> int:
    return deal.wall_size - DEALT


@kernel
def add_danger(deal: Record, own: Record, caution: float, costs: Array) -> None:
    """Add to each kind that the actor's rack holds `caution` times its rough chance to deal in."""
    lateness = (wall_at_start(deal) - deal.play.left) / MID_DEAL
    shares = scratch(NATURAL_KINDS, np.float64)
    for seat in range(deal.rules.players):
        other = deal.seats[seat]
        if seat == deal.play.actor or deal.absent >> seat & 1:
            continue
        tiles = deal.play.discardable & ~other.let_pass & NATURALS
        if other.hand.meld_count:
            read_exposures(record_at(deal.rules.card, CARD), other.hand, own, tiles, shares)
        threat = caution * min(1.0, READY_CHANCE[other.hand.meld_count] * lateness)
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            share = shares[tile] if other.hand.meld_count else UNREAD_SHARE * own.left[tile]
            costs[tile] += threat * share * (OWN_DISCARD_SHARE if (other.discarded >> tile) & 1 else 1.0)


@kernel
def read_exposures(card: Record, hand: Record, own: Record, tiles: int, shares: Array) -> None:
    """For each kind in a set, the chance that a ready hand with these exposures waits for it.

    Each target that fits the exposures counts, unless the tiles in sight rule out a pair or single of it.
    It counts with the weights of its tiles that are not on show.
    """
    rack, on_show = scratch(1, RACK)[0], 0
    for index in range(hand.meld_count):
        add_exposure(rack, hand.melds[index].tile, hand.melds[index].length, 0)
        on_show += hand.melds[index].length
    fitting, available = unset_record(SHORTLIST).open[:], scratch(LANES, np.int8)
    store(available, plus(load(own.left), lesser(load(own.counts), each(1))))
    targets_exposing(card, rack, fitting)
    drop_short_of_singles(card, available, fitting)
    weights, targets = scratch(LANES, np.int32), 0
    for block in range(card.block_count):
        lanes = fitting[block]
        while lanes:
            add_to(weights, load(card.weights[LANES * block + lowest_bit(lanes)]))
            lanes &= lanes - 1
            targets += 1
    total = weights[ALL_WEIGHTS] - on_show * targets
    while tiles:
        tile = lowest_bit(tiles)
        tiles &= tiles - 1
        hidden = weights[tile] - rack.exposed[tile] * targets
        shares[tile] = min(1.0, hidden * WAITS / total) if total else 0.0
