"""A hand as its player weighs it: the tiles, what is left of each kind, and what earns a grade."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, count_bits, record_type
from mjstats.players.settings import MOST_DRAWS
from mjstats.scoring.dora import dora_after
from mjstats.scoring.flowers import ANIMAL_BITS, OWN_FLOWERS
from mjstats.shapes.tables import PLACE
from mjstats.shapes.vectors import kinds_with
from mjstats.table.basics import kind_of
from mjstats.table.dead_wall import indicator_place
from mjstats.tiles.faces import (
    BAMBOO,
    CHARACTERS,
    CHOW,
    CONCEALED_KONG,
    COPIES,
    DOTS,
    DRAGONS,
    EAST,
    KINDS,
    RANKS,
    SIMPLES,
    SUITS,
    WHITE,
)

HOLDING = record_type(
    ("counts", np.int8, KINDS),
    ("unseen", np.uint8, KINDS),
    ("keys", np.int64, SUITS + 1),
    ("held", np.int64, COPIES),  # the kinds held at least once, twice and so on
    ("live", np.int64, COPIES),  # the same for the unseen tiles
    ("sets", np.int64),  # still to make
    ("closed", np.bool_),
    ("has_chow", np.bool_),
    ("laid", np.int64),  # the kinds in declared sets
    ("laid_pungs", np.int64),
    ("laid_chows", np.int64, 2),  # the lowest kinds of those declared at least once, and at least twice
    ("seat_wind", np.int64),
    ("prevailing_wind", np.int64),
    ("valued", np.int64),  # the honours whose pung earns a grade
    ("dora", np.int64),
    ("grade", np.int64),  # of the flowers and the declared sets
    ("fragile", np.int64),  # the part of `grade` that a flower would take away
    ("bare_chows", np.int64),  # more grades for four chows, while it has no bonus tile
    ("bonus", np.int64),  # grades outside the concealed kinds that don't count towards the minimum
    ("draws", np.uint64),
    ("long_suit", np.int64),
    ("void", np.int64),  # the kinds that no plan may use
)


@kernel
def read_holding(deal: Record, settings: Record, holding: Record) -> None:
    """Fill an empty `HOLDING` with the actor's hand."""
    own, play, rules = deal.seats[deal.play.actor], deal.play, deal.rules
    gone = play.seen[:] if settings.count_discards else own.melded[:]
    counts = own.hand.counts[:]
    for kind in range(KINDS):
        holding.counts[kind] = counts[kind]
        holding.unseen[kind] = rules.copies[kind] - gone[kind] - counts[kind]
    for layer in range(COPIES):
        holding.live[layer] = kinds_with(holding.unseen[:], layer + 1)
        holding.held[layer] = kinds_with(counts, layer + 1)
        holding.keys[layer] = own.keys[layer]
    holding.sets, holding.closed, holding.void = rules.hand_size // 3, True, own.void
    in_play = rules.players - count_bits(play.retired)
    holding.draws = min((play.left + in_play - 1) // in_play, MOST_DRAWS)
    read_table(deal, settings, own.hand, holding)
    holding.long_suit = longest_suit(holding)


@kernel
def longest_suit(holding: Record) -> int:
    """The suit for a flush: that of a declared set, or else the one with most tiles, then most pairs."""
    best, most = 0, -1
    for kinds in (CHARACTERS, DOTS, BAMBOO):
        length = 8 * tiles_in(holding.held, kinds) + count_bits(holding.held[1] & kinds)
        length = (length + 256 * (holding.laid & kinds != 0)) * (
            (holding.live[0] | holding.held[0]) & kinds & SIMPLES & ~holding.void != 0
        )
        best, most = (kinds if length > most else best), max(length, most)
    return best


@kernel
def read_table(deal: Record, settings: Record, hand: Record, holding: Record) -> None:
    """Add what everyone can see of a hand: its winds, flowers and declared sets, and the dora."""
    holding.seat_wind, holding.prevailing_wind = EAST + hand.seat + hand.wind_shift, EAST + hand.prevailing
    holding.valued = (
        DRAGONS * (settings.dragon_pung > 0)
        | (settings.seat_wind > 0) << holding.seat_wind
        | (settings.prevailing_wind > 0) << holding.prevailing_wind
    )
    if settings.dora:
        for index in range(deal.play.indicator_count):
            holding.dora |= 1 << dora_after(
                kind_of(deal.wall[indicator_place(deal, index)]), deal.rules.players
            )
        holding.bonus = settings.dora * hand.nuki
    no_flowers = settings.no_flowers * (hand.flowers == 0)
    own_flowers = hand.flowers & OWN_FLOWERS << hand.seat + hand.wind_shift
    flowers = no_flowers + settings.own_flower * count_bits(own_flowers)
    flowers += settings.animal * count_bits(hand.flowers & ANIMAL_BITS)
    holding.bare_chows = settings.bare_chows * (hand.flowers == 0)
    if settings.flowers_count:
        holding.grade, holding.fragile = flowers, no_flowers
    else:
        holding.bonus += flowers
    for index in range(hand.meld_count):
        meld = hand.melds[index]
        add_set(settings, holding, meld.sort, meld.tile)
        holding.bonus += settings.dora * meld.reds


@kernel
def add_set(settings: Record, holding: Record, sort: int, lowest: int) -> None:
    """Note a declared set. Its tiles are taken out of the hand separately."""
    kinds = (0b111 if sort == CHOW else 1) << lowest
    holding.sets -= 1
    holding.closed &= sort == CONCEALED_KONG and not settings.kong_opens
    holding.laid |= kinds
    holding.bonus += settings.dora * count_bits(kinds & holding.dora) * (1 if sort == CHOW else 3)
    if sort == CHOW:
        holding.has_chow = True
        holding.laid_chows[1] |= holding.laid_chows[0] & 1 << lowest
        holding.laid_chows[0] |= 1 << lowest
    else:
        holding.grade += pung_grade(settings, holding, lowest, holding.laid_pungs)
        holding.laid_pungs |= kinds


@kernel
def pung_grade(settings: Record, holding: Record, kind: int, others: int) -> int:
    """What a pung adds to a hand that has pungs of the kinds in `others`."""
    if kind >= WHITE:
        return settings.dragon_pung + settings.great_dragons * (count_bits(others & DRAGONS) == 2)
    return settings.seat_wind * (kind == holding.seat_wind) + settings.prevailing_wind * (
        kind == holding.prevailing_wind
    )


@kernel
def take_out(holding: Record, kind: int) -> None:
    holding.counts[kind] -= 1
    holding.keys[kind // RANKS] -= PLACE[kind]
    holding.held[holding.counts[kind]] &= ~(1 << kind)


@kernel
def put_back(holding: Record, kind: int) -> None:
    holding.held[holding.counts[kind]] |= 1 << kind
    holding.keys[kind // RANKS] += PLACE[kind]
    holding.counts[kind] += 1


@kernel
def pung_possible(holding: Record) -> int:
    held, live = holding.held, holding.live
    return held[2] | held[1] & live[0] | held[0] & live[1] | live[2]


@kernel
def tiles_in(layers: Record, kinds: int) -> int:
    """How many tiles of these kinds are in `held` or `live`."""
    return (
        count_bits(layers[0] & kinds)
        + count_bits(layers[1] & kinds)
        + count_bits(layers[2] & kinds)
        + count_bits(layers[3] & kinds)
    )
