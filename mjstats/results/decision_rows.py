"""The kernel behind `decisions`, `riichis` and `review`. It replays deals, and writes their choices."""

import numpy as np

from mjstats.analysis.choices import CHOICE
from mjstats.analysis.wait_forms import standard_forms
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, record_type, scratch
from mjstats.results.safety import safety_against
from mjstats.scoring.records import NOBODY
from mjstats.shapes.classes import fill_keys
from mjstats.shapes.distance import shanten_and_accepted
from mjstats.shapes.tables import KEYS, TABLES
from mjstats.shapes.vectors import kinds_with
from mjstats.table import history as h
from mjstats.table.basics import add_tile, ask_style, kind_of, remove_tile
from mjstats.table.dead_wall import indicator_place
from mjstats.table.engine import advance, make
from mjstats.table.event_fields import event_detail, event_seat, event_sort, recorded_event
from mjstats.table.moves import CLAIM_CHOW, DECLARE_RIICHI, DECLARE_WIN, PASS, sort_of, tile_of
from mjstats.table.replay import NO_MOVE, is_claim, is_discard, load_deal, next_act, recorded_move
from mjstats.table.sets import sets_to_make
from mjstats.table.state import CLAIM, MEASURE, MOST_EVENTS, OVER, TURN
from mjstats.tiles.faces import ALL_KINDS, COPIES, KINDS, SUITS

MISSING = -9
EVERY_SEAT = -1
EVERY_DECISION, RIICHIS, DISCARDS = range(3)
"""Which decisions get a row."""
MOST_ROWS_OF_A_DEAL = 4 * MOST_EVENTS
"""Each decision but a pass leaves an event, and at most three passes follow one."""

DECISION = record_type(
    ("accepted", np.int64),
    ("deal", np.int32),  # its place among those that were asked for
    ("move", np.int32),
    ("step", np.int16),
    ("ukeire", np.int16),
    ("seat", np.int8),
    ("turn", np.int8),
    ("offered", np.int8),
    ("shanten", np.int8),
    ("forms", np.int8),  # of a riichi's waits: see `wait_forms`
    ("safety", np.int8),
    ("from_hand", np.int8),
    ("against_riichi", np.bool_),
    ("outranked", np.bool_),
    ("dealt_in", np.bool_),  # on this very move
    ("wins_deal", np.bool_),
    ("loses_deal", np.bool_),  # deals in, now or later
    ("choice", CHOICE),  # whole for DISCARDS, and otherwise only `hand` and `reds`
)


@kernel
def list_decisions(
    deals: Array, starts: Array, events: Array, spans: Array, seats: Array, sort: int, rows: Array
) -> tuple[int, int, bool]:
    """Write the rows of as many deals as surely fit. `seats` has each deal's seat of interest.

    Returns how many deals and rows are written, and False if the next deal can't be replayed.
    """
    deal, count = deals[0], 0
    for place in range(len(starts)):
        if count + MOST_ROWS_OF_A_DEAL > len(rows):
            return place, count, True
        if not load_deal(deal, starts[place], events[spans[place, 0] : spans[place, 1]]):
            return place, count, False
        written = write_deal(deal, seats[place], sort, rows[count:])
        if written < 0:
            return place, count, False
        for row in rows[count : count + written]:
            own = deal.seats[row.seat]
            row.deal, row.wins_deal, row.loses_deal = place, own.won, own.dealt_in
        count += written
    return len(starts), count, True


@kernel
def write_deal(deal: Record, seat: int, sort: int, rows: Array) -> int:
    """Play a loaded deal to its end. Returns the number of rows, or -1 if its record fails."""
    play, count, step, last_turn = deal.play, 0, 0, NOBODY
    advance(deal)
    while play.phase != OVER:
        move = recorded_move(deal)
        if move == NO_MOVE:
            return -1
        is_wanted = (seat == EVERY_SEAT or seat == play.actor) and not deal.seats[play.actor].is_hidden
        is_wanted &= sort != RIICHIS or sort_of(move) == DECLARE_RIICHI
        is_wanted &= sort != DISCARDS or (play.phase == TURN and is_discard(move))
        if play.phase == TURN:
            last_turn = count if is_wanted else NOBODY
        if is_wanted:
            write_row(deal, move, step, rows[count])
            if sort == DISCARDS:
                write_choice(deal, tile_of(move), rows[count].choice)
            count += 1
        first_event = play.event_count
        make(deal, move)
        advance(deal)
        step += 1
        if last_turn != NOBODY:
            rows[last_turn].dealt_in |= has_dealt_in(deal, first_event, rows[last_turn].seat)
    return count


@kernel
def has_dealt_in(deal: Record, first_event: int, seat: int) -> bool:
    """Whether another seat has won on this one's tile since that event."""
    for event in deal.events[first_event : deal.play.event_count]:
        if event_sort(event) == h.WON and event_detail(event) == seat != event_seat(event):
            return True
    return False


@kernel
def write_row(deal: Record, move: int, step: int, row: Record) -> None:
    play, own = deal.play, deal.seats[deal.play.actor]
    row.step, row.seat, row.turn, row.move = step, play.actor, own.turns + 1, move
    row.choice.hand = own.hand
    row.offered, row.dealt_in = play.offered if play.phase == CLAIM else 0, False
    for suit in range(SUITS):
        row.choice.reds[suit] = own.reds[suit]
    for face in own.given[: own.given_count]:
        row.choice.hand.counts[face] += 1
    row.outranked = sort_of(move) == PASS and is_outranked(deal)
    row.shanten = row.ukeire = row.from_hand = MISSING
    thrown = tile_of(move) if is_discard(move) else NOBODY
    if thrown != NOBODY:
        event = recorded_event(deal, next_act(deal, sort_of(move) == DECLARE_RIICHI))
        row.from_hand = event_detail(event) == 0
    if thrown != NOBODY or play.phase == CLAIM:
        measure_without(deal, thrown, sort_of(move) == DECLARE_RIICHI, row)
    row.against_riichi, row.safety = False, MISSING
    for seat in range(deal.rules.players):
        if seat != play.actor and deal.seats[seat].hand.riichi:
            row.against_riichi = True
            if thrown != NOBODY:
                row.safety = max(row.safety, safety_against(deal.seats[seat], kind_of(thrown)))


@kernel
def write_choice(deal: Record, thrown: int, choice: Record) -> None:
    """The actor's hand and what it has seen, as a position gives them to `mj.discards`."""
    play, match, own, hand = deal.play, deal.match, deal.seats[deal.play.actor], choice.hand
    choice.allowed, choice.pile, choice.thrown = play.discardable, own.discarded, thrown
    for kind in range(KINDS):
        choice.copies[kind] = deal.rules.copies[kind] - own.melded[kind]
        choice.left[kind] = deal.rules.copies[kind] - play.seen[kind] - own.hand.counts[kind]
    # Of the fields that the table keeps for its scorer, some are stale and some tell of this very turn.
    hand.last_tile = hand.after_kong = hand.after_flower = hand.kong_on_kong = hand.kong_discard = False
    hand.robbing = hand.first_turn = hand.double_riichi = hand.ippatsu = False
    hand.winning_tile, hand.liable, hand.ura_count = NOBODY, NOBODY, 0
    hand.prevailing, hand.honba, hand.streak = match.prevailing, match.honba, match.streak
    hand.sticks, hand.dora_count = match.sticks, play.indicator_count
    for seat in range(deal.rules.players):
        hand.sticks += deal.seats[seat].delta != 0 and deal.seats[seat].riichi_turn != 0
    for index in range(play.indicator_count):
        hand.dora_indicators[index] = kind_of(deal.wall[indicator_place(deal, index)])
    hand.last_copies = kinds_with(play.seen[:], COPIES - 1) & ~kinds_with(play.seen[:], COPIES)
    hand.retired, hand.discarder = play.retired, (play.actor - 1) % deal.rules.players
    while play.retired >> hand.discarder & 1:
        hand.discarder = (hand.discarder - 1) % deal.rules.players


@kernel
def measure_without(deal: Record, face: int, with_forms: bool, row: Record) -> None:
    """Write the shanten and the accepted tiles of the actor's hand, less one face unless that is NOBODY."""
    own, left = deal.seats[deal.play.actor], scratch(ALL_KINDS, np.int8)
    for kind in range(ALL_KINDS):
        left[kind] = deal.rules.copies[kind] - deal.play.seen[kind] - own.hand.counts[kind]
    floor, waits = own.shanten_floor, own.waits
    if face != NOBODY:
        remove_tile(own, face)
    shanten, accepted = measure_hand(deal, own)
    tables, sets, kinds = record_at(deal.tables, TABLES), sets_to_make(deal, own), accepted
    row.accepted, row.ukeire, row.forms = accepted, 0, 0
    row.shanten = shanten if shanten <= deal.rules.hand_size else MISSING
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        row.ukeire += left[kind]
        if with_forms:
            row.forms |= standard_forms(tables, own.hand.counts[:], sets, kind)
    if face != NOBODY:
        add_tile(own, face)
    own.shanten_floor, own.waits = floor, waits


@kernel
def measure_hand(deal: Record, own: Record) -> tuple[int, int]:
    """Shanten and the accepted kinds as in `mj.discards`: own sets use up copies, and a void has none."""
    if not deal.rules.shapes:  # the style knows what a complete hand is
        return ask_style(deal, MEASURE, deal.play.actor), own.accepted
    counts, copies, keys = scratch(ALL_KINDS, np.int8), scratch(ALL_KINDS, np.int8), scratch(KEYS, np.int64)
    for kind in range(KINDS):
        if not own.void >> kind & 1:
            counts[kind], copies[kind] = own.hand.counts[kind], deal.rules.copies[kind] - own.melded[kind]
    fill_keys(counts, keys)
    tables, sets = record_at(deal.tables, TABLES), sets_to_make(deal, own)
    return shanten_and_accepted(tables, counts, keys, copies, sets, deal.rules.shapes)


@kernel
def is_outranked(deal: Record) -> bool:
    """Whether another seat took the tile with a claim that beats one which the actor could have made."""
    play, taken = deal.play, recorded_event(deal, next_act(deal, 0))
    is_win = event_sort(taken) == h.WON
    if not is_win and not is_claim(taken):
        return False
    is_nearer = (event_seat(taken) - play.offerer) % deal.rules.players < play.asked
    for move in play.moves[: play.move_count - 1]:
        if sort_of(move) == DECLARE_WIN:
            if is_win and is_nearer and not deal.rules.multiple_winners:
                return True
        elif is_win or sort_of(move) == CLAIM_CHOW or (is_nearer and event_sort(taken) != h.CHOW_CLAIMED):
            return True
    return False
