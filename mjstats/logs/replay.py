"""Play a logged deal on the table engine, which checks each move and computes the payments.

A log leaves out the claims that were not made, so every offer that it does not take is passed.
"""

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record
from mjstats.logs import events as ev
from mjstats.logs.deal_array import seat_in, sort_in, tile_in
from mjstats.logs.wall import build_wall
from mjstats.scoring.records import NOBODY
from mjstats.styles.riichi.play import turn_indicators
from mjstats.table import moves
from mjstats.table.basics import kind_of
from mjstats.table.engine import advance, make, start_deal
from mjstats.table.event_fields import event_face, event_seat, event_sort
from mjstats.table.hidden import admit, mark_hidden_seats
from mjstats.table.history import (
    DETAIL_SHIFT,
    DISCARDED,
    NAGASHI,
    NINE_KINDS,
    NO_WINNER,
    THREE_WINNERS,
    WALL_EMPTY,
)
from mjstats.table.moves import make_move
from mjstats.table.state import CLAIM, OVER, TURN
from mjstats.tiles.faces import FIRST_RED_FIVE, NORTH

(
    ACCEPTED,
    EXTRA_TILE,  # the verdict's detail is the face
    OUT_OF_TURN,
    ILLEGAL,
    WRONG_TILE,
    WRONG_ENDING,
    WRONG_INDICATORS,
    NO_URA,
) = range(8)


@kernel
def replay_deal(deal: Record, logged: Record, events: Array) -> tuple[int, int, int]:
    """The verdict, the index of the event that it is about, and a detail."""
    players, match = deal.rules.players, deal.match
    match.prevailing, match.dealer = logged.prevailing, logged.dealer
    match.honba, match.sticks = logged.honba, logged.sticks
    match.passes = match.prevailing * players + match.dealer
    for player in range(players):
        match.scores[player] = logged.scores[player] if logged.has_scores else deal.rules.start_score
    place, face = build_wall(deal, logged, events)
    if face != NOBODY:
        return EXTRA_TILE, place, face
    start_deal(deal)
    mark_hidden_seats(deal)
    advance(deal)
    verdict, place = follow_events(deal, events, logged.indicator_count)
    if verdict == ACCEPTED:
        verdict = check_indicators(deal, logged.indicator_count, logged.ura_count)
    return verdict, place, 0


@kernel
def follow_events(deal: Record, events: Array, indicators: int) -> tuple[int, int]:
    play = deal.play
    has_drawn, declaring, owes_stick = False, NOBODY, NOBODY
    drawn_copy = 0
    for index in range(len(events)):
        event = events[index]
        sort, seat = sort_in(event), seat_in(deal, event, ev.ACTOR_SHIFT)
        if sort == ev.NO_MOVE:
            continue
        if declaring != NOBODY and sort != ev.DISCARD:
            return OUT_OF_TURN, index
        if sort == ev.DECLARE_WIN or sort == ev.END_IN_DRAW:
            return end_deal(deal, events, index, has_drawn)
        if sort == ev.SET_NORTH_ASIDE and play.indicator_count == indicators and is_won_on(events, index):
            play.indicators_due = 0  # some tables turn an open kong's indicator only once the North stands
        if sort == ev.ADDED_KONG and play.indicator_count < indicators and is_won_on(events, index):
            turn_indicators(deal)  # and some as soon as the next kong is declared, even if it is robbed
        if sort == ev.PAY_STICK:
            if seat != owes_stick:
                return OUT_OF_TURN, index
            owes_stick = NOBODY
        elif sort == ev.DRAW:
            answer_offer(deal, 0, 0)
            if not is_turn_of(deal, seat) or has_drawn or play.drawn == NOBODY:
                return OUT_OF_TURN, index
            if play.drawn != tile_in(event, ev.TILE_SHIFT):
                return WRONG_TILE, index
            has_drawn, drawn_copy = True, tile_in(event, ev.COPY_SHIFT)
        elif sort <= ev.OPEN_KONG and sort >= ev.CHOW:
            if has_drawn or not is_on_offer(deal, event):
                return WRONG_TILE, index
            if not answer_offer(deal, 1 << seat, claim_of(event)) or not is_turn_of(deal, seat):
                return ILLEGAL, index
        elif not is_turn_of(deal, seat) or not (has_drawn or play.drawn == NOBODY):
            return OUT_OF_TURN, index
        elif sort == ev.DECLARE_RIICHI:
            declaring = owes_stick = seat
        elif try_move(deal, turn_move_of(event, declaring != NOBODY)):
            has_drawn, declaring = False, NOBODY
            if sort == ev.DISCARD and tile_in(event, ev.COPY_SHIFT) != drawn_copy:
                mark_as_from_hand(deal)
        else:
            return ILLEGAL, index
    return WRONG_ENDING, len(events) - 1


@kernel
def mark_as_from_hand(deal: Record) -> None:
    """The engine takes the last discard for the tile just drawn if the two are alike. A log knows better."""
    index = deal.play.event_count - 1
    while event_sort(deal.events[index]) != DISCARDED:
        index -= 1
    deal.events[index] &= ~(1 << DETAIL_SHIFT)
    own = deal.seats[event_seat(deal.events[index])]
    own.thrown_at_once[own.pile_count - 1] = False


@kernel
def is_won_on(events: Array, index: int) -> bool:
    return index + 1 < len(events) and sort_in(events[index + 1]) == ev.DECLARE_WIN


@kernel
def is_turn_of(deal: Record, seat: int) -> bool:
    return deal.play.phase == TURN and deal.play.actor == seat


@kernel
def is_on_offer(deal: Record, event: int) -> bool:
    """Whether the event takes the tile that was last given up, from the seat that gave it."""
    face = tile_in(event, ev.TILE_SHIFT)
    from_offerer = seat_in(deal, event, ev.SOURCE_SHIFT) == deal.play.offerer
    return from_offerer and (face == deal.play.offered or face == ev.NO_TILE)


@kernel
def try_move(deal: Record, move: int) -> bool:
    if not admit(deal, move):
        return False
    make(deal, move)
    advance(deal)
    return True


@kernel
def answer_offer(deal: Record, claimers: int, claim: int) -> bool:
    """The seats in the set `claimers` make the claim, and the others pass. Returns whether they all could."""
    while deal.play.phase == CLAIM:
        asked = 1 << deal.play.actor
        if not try_move(deal, claim if claimers & asked else make_move(moves.PASS, 0, 0)):
            return False
        claimers &= ~asked
    return claimers == 0


@kernel
def claim_of(event: int) -> int:
    face = tile_in(event, ev.TILE_SHIFT)
    first, second = tile_in(event, ev.FIRST_SHIFT), tile_in(event, ev.SECOND_SHIFT)
    reds = (first >= FIRST_RED_FIVE) + (second >= FIRST_RED_FIVE)
    lowest = min(kind_of(face), kind_of(first), kind_of(second))
    if sort_in(event) == ev.OPEN_KONG:
        return make_move(moves.CLAIM_KONG, lowest, reds + ((event & ev.THIRD_IS_RED) != 0))
    return make_move(moves.CLAIM_CHOW if sort_in(event) == ev.CHOW else moves.CLAIM_PUNG, lowest, reds)


@kernel
def turn_move_of(event: int, with_riichi: bool) -> int:
    sort, face = sort_in(event), tile_in(event, ev.TILE_SHIFT)
    if sort == ev.DISCARD:
        return make_move(moves.DECLARE_RIICHI if with_riichi else moves.DISCARD, face, 0)
    if sort == ev.ADDED_KONG:
        return make_move(moves.ADD_KONG, face, 0)
    if sort == ev.CLOSED_KONG:
        return make_move(moves.DECLARE_KONG, kind_of(face), 0)
    return make_move(moves.SET_ASIDE_NORTH, NORTH, 0)


@kernel
def end_deal(deal: Record, events: Array, first: int, has_drawn: bool) -> tuple[int, int]:
    """Play the last events: one ending without a winner, one self-draw, or wins on one tile."""
    play, event, winners = deal.play, events[first], 0
    is_win = sort_in(event) == ev.DECLARE_WIN
    on_offer = is_win and seat_in(deal, event, ev.ACTOR_SHIFT) != seat_in(deal, event, ev.SOURCE_SHIFT)
    for index in range(first, len(events)):
        sort, seat = sort_in(events[index]), seat_in(deal, events[index], ev.ACTOR_SHIFT)
        if sort == ev.NO_MOVE:
            continue
        if index > first and (sort != ev.DECLARE_WIN or not on_offer or (winners >> seat) & 1):
            return OUT_OF_TURN, index
        if on_offer and (has_drawn or not is_on_offer(deal, events[index])):
            return WRONG_TILE, index
        winners |= 1 << seat
    if not is_win:
        return end_without_win(deal, tile_in(event, ev.TILE_SHIFT), has_drawn), first
    if on_offer:
        legal = answer_offer(deal, winners, make_move(moves.DECLARE_WIN, play.offered, 0))
    elif not has_drawn or winners != 1 << play.actor:
        return OUT_OF_TURN, first
    else:
        face = play.drawn if tile_in(event, ev.TILE_SHIFT) == ev.NO_TILE else tile_in(event, ev.TILE_SHIFT)
        if face != play.drawn and not deal.seats[play.actor].is_hidden:
            return WRONG_TILE, first
        legal = try_move(deal, make_move(moves.DECLARE_WIN, face, 0))
    for seat in range(deal.rules.players):
        if legal and deal.seats[seat].won != (winners >> seat) & 1:
            return WRONG_ENDING, first
    return ACCEPTED if legal else ILLEGAL, first


@kernel
def end_without_win(deal: Record, stated: int, has_drawn: bool) -> int:
    play = deal.play
    if has_drawn and (stated == NINE_KINDS or stated == ev.UNSTATED):
        try_move(deal, make_move(moves.NINE_TERMINALS, 0, 0))
    elif stated == THREE_WINNERS or (stated == ev.UNSTATED and three_can_win(deal)):
        answer_offer(deal, 0b1111 & ~(1 << play.offerer), make_move(moves.DECLARE_WIN, play.offered, 0))
    else:
        answer_offer(deal, 0, 0)
    reason = reason_of(deal)
    agreed = stated == reason or stated == ev.UNSTATED or (stated == WALL_EMPTY and reason == NAGASHI)
    return ACCEPTED if agreed and reason != NOBODY else WRONG_ENDING


@kernel
def three_can_win(deal: Record) -> bool:
    waiting = 0
    for seat in range(deal.rules.players):
        own = deal.seats[seat]
        if seat != deal.play.offerer and not own.furiten and not own.passed_win:
            waiting += (own.waits >> kind_of(deal.play.offered)) & 1
    return waiting == 3 and deal.play.phase == CLAIM


@kernel
def reason_of(deal: Record) -> int:
    """Why the deal has ended without a winner, or NOBODY if it has not."""
    if deal.play.phase == OVER:
        for index in range(deal.play.event_count - 1, 0, -1):
            if event_sort(deal.events[index]) == NO_WINNER:
                return event_face(deal.events[index])
    return NOBODY


@kernel
def check_indicators(deal: Record, shown: int, ura_shown: int) -> int:
    if shown != deal.play.indicator_count:
        return WRONG_INDICATORS
    for seat in range(deal.rules.players):
        if deal.seats[seat].won and deal.seats[seat].hand.ura_count > ura_shown:
            return NO_URA
    return ACCEPTED
