"""The referee's kernel: it replays one logged deal after another, and writes the rows of those that stand."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, record_type
from mjstats.base.randomness import mix
from mjstats.logs import events as ev
from mjstats.logs.deal_array import HAND_SIZE, PLACES, seat_in, sort_in
from mjstats.logs.replay import ACCEPTED, replay_deal
from mjstats.results.sheet import has_room, write_deal
from mjstats.rules.constants import STICK
from mjstats.table.engine import next_deal
from mjstats.table.event_fields import event_seat, event_sort
from mjstats.table.history import RIICHI_ACCEPTED

RULING = record_type(
    # Given
    ("game", np.int64),
    ("first_event", np.int64),
    ("is_last", np.bool_),  # of its game
    ("finished", np.bool_),  # the file says that its game ended
    # Found
    ("stands", np.bool_),
    ("hidden", np.int8, PLACES),  # by seat
    ("recorded", np.int64, PLACES),  # by seat
    ("fingerprint", np.int64),  # alike for two copies of a deal
)

# Why `play_deals` stops, besides the verdicts of `replay_deal`
DONE, SHEET_IS_FULL, HIDES_HANDS, OTHER_PLAYERS = range(-4, 0)


@kernel
def play_deals(
    sheet: Record, table: Record, deals: Array, events: Array, rulings: Array, first: int, is_settled: bool
) -> tuple[int, int, int, int]:
    """Play on from deal `first`. Returns the deal at which it stops, why, and the details of a refusal.

    A deal that hides hands stops it before its rows are written. Once the caller has paid that deal, it
    calls again with `is_settled`.
    """
    for index in range(first, len(deals)):
        logged, ruling = deals[index], rulings[index]
        if index > first or not is_settled:
            if not has_room(sheet):
                return index, SHEET_IS_FULL, 0, 0
            if logged.players != table.rules.players:
                return index, OTHER_PLAYERS, 0, 0
            own_events = events[ruling.first_event : ruling.first_event + logged.event_count]
            verdict, place, face = replay_deal(table, logged, own_events)
            if verdict != ACCEPTED:
                return index, verdict, place, face
            ruling.fingerprint = fingerprint_of(logged, own_events)
            if write_seats(table, logged, own_events, ruling):
                return index, HIDES_HANDS, 0, 0
        write_deal(sheet, table, ruling.game)
        next_deal(table)
        # A match is over if its file or the rules say so.
        sheet.deals[sheet.deal_count - 1].ends_match = ruling.is_last and (
            ruling.finished or table.match.over
        )
        ruling.stands = True
    return len(deals), DONE, 0, 0


@kernel
def write_seats(table: Record, logged: Record, events: Array, ruling: Record) -> bool:
    """Note the file's payments and the hidden hands. Returns whether there are any of those.

    No format counts the riichi sticks paid among its payments, so they are taken off.
    """
    payers, any_hidden = stick_payers(table, events), False
    for seat in range(logged.players):
        paid = STICK * (payers >> seat & 1)
        ruling.recorded[seat] = logged.recorded[(seat + logged.dealer) % logged.players] - paid
        ruling.hidden[seat] = table.seats[seat].is_hidden
        any_hidden |= table.seats[seat].is_hidden
    return any_hidden


@kernel
def stick_payers(table: Record, events: Array) -> int:
    """The seats that the log says paid. Some logs leave that out, above all when the deal ends on it.

    Then the table, which has just played the deal, knows whether the discard passed.
    """
    payers = declarers = 0
    for event in events:
        if sort_in(event) == ev.PAY_STICK:
            payers |= 1 << seat_in(table, event, ev.ACTOR_SHIFT)
        elif sort_in(event) == ev.DECLARE_RIICHI:
            declarers |= 1 << seat_in(table, event, ev.ACTOR_SHIFT)
    if count_bits(payers) < count_bits(declarers):
        for index in range(table.play.event_count):
            payers |= (event_sort(table.events[index]) == RIICHI_ACCEPTED) << event_seat(table.events[index])
    return payers


@kernel
def fingerprint_of(logged: Record, events: Array) -> int:
    """A hash of the tiles dealt, in any order within a hand, and of the round and the first indicator."""
    key = 0
    for index in range(logged.players * HAND_SIZE):
        key += mix(mix(0, index // HAND_SIZE), logged.hands[index])
    key = mix(mix(key, logged.prevailing), logged.honba)
    if logged.indicator_count:
        return mix(key, logged.indicators[0])
    for event in events:  # Botzone has no indicators, and plays each wall again with other programs
        key = mix(key, event)
    return key
