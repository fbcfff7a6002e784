"""What American play adds to the engine: the Charleston, exposures, and swaps with jokers and blanks."""

from mjstats.base.kernel import kernel
from mjstats.base.lanes import load, minus, store
from mjstats.base.native import Record, lowest_bit, record_at, scratch
from mjstats.scoring.records import NOBODY
from mjstats.styles.american.blanks import leave_blank, offer_discards
from mjstats.styles.american.card.match import (
    NO_WAY,
    RACK,
    add_exposure,
    drop_exposure,
    fits_the_card,
    nearest,
)
from mjstats.styles.american.card.record import (
    CARD,
    HAND_TILES,
    JOKER_AND_BLANK,
    LONGEST_GROUP,
    SHORTEST_GROUP,
)
from mjstats.styles.american.passes import answer, ask_from
from mjstats.styles.american.scorer import fill_rack
from mjstats.table.basics import (
    add_event,
    add_tile,
    allow,
    draw_tile,
    pass_the_deal,
    pay,
    remove_tile,
    show_tile,
)
from mjstats.table.event_fields import event_sort, recorded_event
from mjstats.table.history import EXPOSED, LAID, SWAPPED
from mjstats.table.moves import EXPOSE, JOKER_STEP, OWN_MOVE, SWAP, detail_of, make_move, sort_of, tile_of
from mjstats.table.state import (
    BEGIN_TURN,
    MAKE,
    MEASURE,
    NEXT_DEAL,
    OFFER_CLAIMS,
    OFFER_PASS,
    OFFER_TURN,
    OPENING,
    SETTLE,
)
from mjstats.tiles.faces import BLANK, GROUP, JOKER


@kernel
def american_style(deal: Record, moment: int, argument: int) -> int:
    if moment == OFFER_CLAIMS:
        offer_exposures(deal, argument)
    elif moment == OFFER_TURN:
        offer_swaps(deal, argument)
        if deal.seats[argument].hand.counts[BLANK]:
            offer_discards(deal)
    elif moment == MEASURE:
        return measure_on_card(deal, argument)
    elif moment == MAKE and sort_of(argument) == EXPOSE:
        expose(deal, tile_of(argument), detail_of(argument) % JOKER_STEP, detail_of(argument) // JOKER_STEP)
    elif moment == MAKE and sort_of(argument) == SWAP:
        swap(deal, tile_of(argument), detail_of(argument))
    elif moment == MAKE and sort_of(argument) == OWN_MOVE:
        leave_blank(deal, tile_of(argument))
        trade(deal, BLANK, tile_of(argument))
    elif moment == MAKE:
        if not answer(deal, argument):
            begin_play(deal)
    elif moment == OPENING:
        begin_charleston(deal)
    elif moment == OFFER_PASS:
        ask_from(deal, argument)
    elif moment == SETTLE:
        for seat in range(deal.rules.players):
            if deal.seats[seat].won:
                pay(deal, deal.seats[seat].score)
    elif moment == NEXT_DEAL:
        pass_the_deal(deal)
        deal.match.over = deal.match.passes == deal.rules.rounds * deal.rules.players
    return 0


@kernel
def begin_charleston(deal: Record) -> None:
    """East holds 14 tiles while the passes go round. Its starting shanten is that of the first 13.

    If the 14 would be a complete hand, East draws as on any turn and there are no passes. A deal that was
    saved before that rule has them all the same.
    """
    east, dealt = deal.seats[0], measure_on_card(deal, 0)
    if east.waits >> deal.wall[deal.play.head] & 1 and event_sort(recorded_event(deal, 1)) != LAID:
        return
    deal.play.drawn = draw_tile(deal, 0, False)
    east.shanten_floor = dealt
    ask_from(deal, 0)


@kernel
def begin_play(deal: Record) -> None:
    play, east = deal.play, deal.seats[0]
    for seat in range(deal.rules.players):
        deal.seats[seat].shanten_floor = measure_on_card(deal, seat)
        if deal.seats[seat].shanten_floor <= 0 and seat > 0:
            deal.seats[seat].ready_turn = 0
    play.actor, play.drawn, play.phase = 0, NOBODY, BEGIN_TURN
    if east.shanten_floor < 0:  # the passes have completed East's hand, which wins as if on any of its tiles
        play.drawn, east.waits = lowest_bit(east.held), east.held


@kernel
def measure_on_card(deal: Record, seat: int) -> int:
    own, card = deal.seats[seat], record_at(deal.rules.card, CARD)
    rack = scratch(1, RACK)[0]
    fill_rack(own.hand, rack)
    store(rack.left, minus(load(deal.rules.copies), load(own.hand.counts)))
    for index in range(own.hand.meld_count):
        meld = own.hand.melds[index]
        rack.left[meld.tile] -= meld.length - meld.jokers
        rack.left[JOKER] -= meld.jokers
    missing, wanted = nearest(card, rack)
    own.accepted, own.waits = wanted, wanted if missing == 1 else 0
    return NO_WAY if missing == NO_WAY else missing - 1


@kernel
def offer_exposures(deal: Record, seat: int) -> None:
    """Every group that the discard can complete, but for those that fit no line and so kill the hand."""
    hand, tile = deal.seats[seat].hand, deal.play.offered
    naturals, jokers = hand.counts[tile], hand.counts[JOKER]
    if JOKER_AND_BLANK >> tile & 1 or deal.play.left == 0 or 1 + naturals + jokers < SHORTEST_GROUP:
        return
    card, rack = record_at(deal.rules.card, CARD), scratch(1, RACK)[0]
    concealed = HAND_TILES - fill_rack(hand, rack)
    longest = min(1 + naturals + jokers, LONGEST_GROUP, concealed - 1)  # a tile must be left to discard
    for length in range(SHORTEST_GROUP, longest + 1):
        add_exposure(rack, tile, length, 0)
        if fits_the_card(card, rack):
            for used in range(max(0, length - 1 - naturals), min(jokers, length - 1) + 1):
                allow(deal, make_move(EXPOSE, tile, length + JOKER_STEP * used))
        drop_exposure(rack, 0)


@kernel
def expose(deal: Record, tile: int, length: int, jokers: int) -> None:
    play = deal.play
    own = deal.seats[play.actor]
    meld = own.hand.melds[own.hand.meld_count]
    meld.sort, meld.tile, meld.length, meld.jokers = GROUP, tile, length, jokers
    own.hand.meld_count += 1
    own.shanten_floor -= 1
    add_event(deal, EXPOSED, play.actor, tile, play.offerer)
    for place in range(1, length):
        show_tile(deal, play.actor, tile if place < length - jokers else JOKER)


@kernel
def exposure_with_joker(hand: Record, tile: int) -> int:
    for index in range(hand.meld_count):
        if hand.melds[index].tile == tile and hand.melds[index].jokers:
            return index
    return NOBODY


@kernel
def offer_swaps(deal: Record, seat: int) -> None:
    for owner in range(deal.rules.players):
        hand = deal.seats[owner].hand
        for index in range(0 if deal.absent >> owner & 1 else hand.meld_count):
            tile = hand.melds[index].tile
            if deal.seats[seat].hand.counts[tile] and exposure_with_joker(hand, tile) == index:
                allow(deal, make_move(SWAP, tile, owner))


@kernel
def swap(deal: Record, tile: int, owner: int) -> None:
    hand = deal.seats[owner].hand
    hand.melds[exposure_with_joker(hand, tile)].jokers -= 1
    add_event(deal, SWAPPED, deal.play.actor, tile, owner)
    trade(deal, tile, JOKER)


@kernel
def trade(deal: Record, given: int, taken: int) -> None:
    """The turn goes on as if the tile from the table had been drawn, so a win on it is self-drawn."""
    play, own = deal.play, deal.seats[deal.play.actor]
    remove_tile(own, given)
    add_tile(own, taken)
    play.seen[given] += 1
    play.seen[taken] -= 1
    own.shanten_floor = min(own.shanten_floor, 0)  # the waits are measured again at the discard
    own.waits |= 1 << taken
    play.drawn, play.phase = taken, BEGIN_TURN


STYLE_PART = american_style
