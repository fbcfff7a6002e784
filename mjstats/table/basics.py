"""The small acts that the engine and every style are made of: moving tiles, noting events, trying a win."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, lowest_bit
from mjstats.base.randomness import below, mix
from mjstats.scoring.records import NOBODY, call_scorer
from mjstats.shapes.tables import PLACE
from mjstats.table.event_fields import event_face, event_sort, recorded_event
from mjstats.table.history import (
    AMOUNT,
    DETAIL_SHIFT,
    DICE,
    DIGIT_MASK,
    DRAWN,
    FLOWER,
    NO_WINNER,
    PAID,
    SEAT_SHIFT,
    SHOWN,
    SORT_SHIFT,
    WON,
)
from mjstats.table.moves import ADD_KONG
from mjstats.table.state import (
    AFTER_WIN,
    ASKING,
    BEFORE_SCORING,
    MEASURE,
    NEVER,
    ON_DISCARD,
    OVER,
    SELF_DRAW,
    call_style,
    call_watcher,
)
from mjstats.tiles.faces import (
    BONUS_TILES,
    EAST,
    EVERY_KIND,
    FIRST_ANIMAL,
    FIRST_FLOWER,
    FIRST_RED_FIVE,
    FIVE,
    KINDS,
    RANKS,
    SUITS,
)

DICE_STREAM = 50
"""The position of a deal's key that rolls the dice."""


@kernel
def ask_style(deal: Record, moment: int, argument: int) -> int:
    return call_style(deal.style, (deal, moment, argument))


@kernel
def add_event(deal: Record, sort: int, seat: int, face: int, detail: int) -> None:
    event = sort << SORT_SHIFT | seat << SEAT_SHIFT | detail << DETAIL_SHIFT | face
    deal.events[deal.play.event_count] = event
    deal.play.event_count += 1


@kernel
def allow(deal: Record, move: int) -> None:
    deal.play.moves[deal.play.move_count] = move
    deal.play.move_count += 1


@kernel
def seat_after(deal: Record, seat: int, places: int) -> int:
    later = seat + places
    return later - deal.rules.players if later >= deal.rules.players else later


@kernel
def player_at(deal: Record, seat: int) -> int:
    return seat_after(deal, deal.match.dealer, seat)


@kernel
def next_in_play(deal: Record, seat: int) -> int:
    """The next seat that has not retired."""
    seat = seat_after(deal, seat, 1)
    while deal.play.retired >> seat & 1:
        seat = seat_after(deal, seat, 1)
    return seat


@kernel
def is_red(face: int) -> bool:
    return FIRST_RED_FIVE <= face < FIRST_ANIMAL


@kernel
def kind_of(face: int) -> int:
    return (face - FIRST_RED_FIVE) * RANKS + FIVE if is_red(face) else face


@kernel
def kinds_of(faces: int) -> int:
    """The set of kinds in a set of faces."""
    kinds = faces & EVERY_KIND
    for suit in range(SUITS):
        kinds |= (faces >> FIRST_RED_FIVE + suit & 1) << suit * RANKS + FIVE
    return kinds


@kernel
def is_set_aside(deal: Record, face: int) -> bool:
    return deal.rules.flowers and BONUS_TILES >> face & 1 == 1


@kernel
def reds_of(seat: Record, kind: int) -> int:
    """How many of the seat's concealed tiles of this kind are red."""
    return seat.reds[kind // RANKS] if kind < EAST and kind % RANKS == FIVE else 0


@kernel
def add_tile(seat: Record, face: int) -> None:
    kind = kind_of(face)
    seat.hand.counts[kind] += 1
    seat.held |= 1 << kind
    seat.faces |= 1 << face
    seat.shanten_floor -= 1
    if kind < KINDS:
        seat.keys[kind // RANKS] += PLACE[kind]
    if face != kind:
        seat.reds[kind // RANKS] += 1
        seat.hand.reds += 1


@kernel
def remove_tile(seat: Record, face: int) -> None:
    kind = kind_of(face)
    seat.hand.counts[kind] -= 1
    if kind < KINDS:
        seat.keys[kind // RANKS] -= PLACE[kind]
    if face != kind:
        seat.reds[kind // RANKS] -= 1
        seat.hand.reds -= 1
    count, reds = seat.hand.counts[kind], reds_of(seat, kind)
    seat.faces &= ~((count == reds if face == kind else reds == 0) << face)
    seat.held &= ~((count == 0) << kind)


@kernel
def show_tile(deal: Record, seat: int, face: int) -> None:
    """Move a tile from a hand into the set that it is making."""
    remove_tile(deal.seats[seat], face)
    deal.seats[seat].melded[kind_of(face)] += 1
    deal.play.seen[kind_of(face)] += 1
    add_event(deal, SHOWN, seat, face, 0)


@kernel
def draw_tile(deal: Record, seat: int, far_end: bool) -> int:
    play = deal.play
    if deal.watcher:
        call_watcher(deal.watcher, (deal, seat, far_end))
    play.left -= 1
    if far_end:
        play.tail -= 1
        face = deal.wall[play.tail]
    else:
        face = deal.wall[play.head]
        play.head += 1
    add_tile(deal.seats[seat], face)
    add_event(deal, DRAWN, seat, face, 0)
    return np.int64(face)  # type: ignore[return-value]


@kernel
def set_flower_aside(deal: Record, seat: int, flower: int) -> None:
    remove_tile(deal.seats[seat], flower)
    deal.seats[seat].hand.flowers |= 1 << (flower - FIRST_FLOWER)
    deal.play.seen[flower] += 1
    add_event(deal, FLOWER, seat, flower, 0)


@kernel
def offer_tile(deal: Record, face: int, sort: int) -> None:
    """The actor gives up a tile, and the others are asked about it."""
    play = deal.play
    remove_tile(deal.seats[play.actor], face)
    play.seen[kind_of(face)] += 1
    play.offered, play.offer, play.offerer, play.asked = face, sort, play.actor, 0
    play.phase = ASKING


@kernel
def measure(deal: Record, seat: int) -> None:
    """Bring the waits of a hand that is about to draw up to date, unless it is too far away to have any."""
    if deal.seats[seat].shanten_floor <= 0:
        deal.seats[seat].shanten_floor = ask_style(deal, MEASURE, seat)


@kernel
def note_ready(deal: Record, seat: int) -> None:
    """A wait on a tile whose last copies lie in the hand's own sets is not ready in the sense of shanten."""
    own = deal.seats[seat]
    waits = own.waits
    while waits and own.ready_turn == NEVER:
        kind = lowest_bit(waits)
        waits &= waits - 1
        if own.hand.counts[kind] + own.melded[kind] < deal.rules.copies[kind]:
            own.ready_turn = own.turns


@kernel
def score_hand(deal: Record, seat: int, kind: int, discarder: int) -> int:
    """Score the seat's tiles, which hold the winning one, into its `score`. Returns 0 unless it may win."""
    hand, play = deal.seats[seat].hand, deal.play
    hand.winning_tile, hand.discarder, hand.retired = kind, discarder, play.retired
    hand.last_tile = play.left == 0
    hand.after_kong = discarder == NOBODY and play.after_kong
    hand.after_flower = discarder == NOBODY and play.after_flower
    hand.kong_on_kong = hand.after_kong and play.kong_chain > 1
    hand.kong_discard = discarder != NOBODY and play.after_kong
    hand.robbing = discarder != NOBODY and play.offer == ADD_KONG
    hand.first_turn = deal.seats[seat].turns == 0 and not play.interrupted
    ask_style(deal, BEFORE_SCORING, seat)
    call_scorer(deal.scorer, (hand, deal.rules, deal.seats[seat].score))
    return deal.seats[seat].score.legal


@kernel
def win_by_self_draw(deal: Record, seat: int, face: int) -> None:
    note_win(deal, seat, face, seat)
    ask_style(deal, AFTER_WIN, 1 << seat)


@kernel
def note_win(deal: Record, seat: int, face: int, giver: int) -> None:
    """A seat wins with its `score`, which ends the deal. On a self-draw it is its own `giver`."""
    deal.seats[seat].won = True
    deal.seats[giver].dealt_in |= giver != seat
    add_event(deal, WON, seat, face, giver)
    deal.play.outcome, deal.play.phase = SELF_DRAW if giver == seat else ON_DISCARD, OVER


@kernel
def end_without_winner(deal: Record, outcome: int, reason: int) -> None:
    add_event(deal, NO_WINNER, deal.play.actor, reason, 0)
    deal.play.outcome, deal.play.phase = outcome, OVER


@kernel
def pay(deal: Record, score: Record) -> None:
    for seat in range(deal.rules.players):
        deal.seats[seat].delta += score.payments[seat]


@kernel
def pay_now(deal: Record, payer: int, receiver: int, amount: int, reason: int) -> None:
    """A payment that is not a win's. `reason` is an index into the style's `payment_reasons`."""
    if amount > 0:
        deal.seats[payer].delta -= amount
        deal.seats[receiver].delta += amount
        add_event(deal, PAID, payer, reason, receiver)
    while amount > 0:
        add_event(deal, AMOUNT, 0, amount & DIGIT_MASK, 0)
        amount >>= SORT_SHIFT


@kernel
def roll_dice(deal: Record, sides: int) -> int:
    """From 0 to `sides` - 1, each as likely as the next. A replay gets what was rolled at the time."""
    recorded, rolled = (
        recorded_event(deal, 0),
        below(mix(deal.key, DICE_STREAM), deal.play.event_count, sides),
    )
    if event_sort(recorded) == DICE:
        rolled = event_face(recorded) % sides
    add_event(deal, DICE, 0, rolled, 0)
    return rolled


@kernel
def pass_the_deal(deal: Record) -> None:
    """South becomes East. When all have dealt, the prevailing wind moves on."""
    match = deal.match
    match.dealer = seat_after(deal, match.dealer, 1)
    match.passes += 1
    match.prevailing = match.passes // deal.rules.players % 4
    match.streak = 0
