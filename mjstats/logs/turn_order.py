"""Rebuild the order of play from each player's own lists of what they take and what they give.

A claim names a tile and its source, but the source may have discarded that tile twice. So each claim is
tried at the first discard that fits, and at a later one if the rest of the deal then does not add up.
"""

import struct
from itertools import accumulate, chain

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, record_type, scratch
from mjstats.logs.deal_array import MOST_EVENTS, PLACES
from mjstats.logs.events import (
    ACTOR_SHIFT,
    CHOW,
    DECLARE_RIICHI,
    DECLARE_WIN,
    DISCARD,
    DRAW,
    END_IN_DRAW,
    NO_TILE,
    OPEN_KONG,
    PAY_STICK,
    POSITION_MASK,
    SORT_MASK,
    SOURCE_SHIFT,
    TILE_MASK,
    TILE_SHIFT,
    Unreadable,
    event,
)
from mjstats.table.history import THREE_WINNERS

DRAWN_TILE = TILE_MASK - 1
"""In place of a discard's face: the tile just drawn."""
WITH_RIICHI = 1 << 30
AFTER_KONG = -1
"""What a player gives after claiming a kong: nothing, but it keeps the two lists in step."""

TILE_BITS = TILE_MASK << TILE_SHIFT
JUST_DRAWN = DRAWN_TILE << TILE_SHIFT
NOTHING_LEFT = 0
"""What a list has after its last move."""
OFFER_BITS = TILE_BITS | POSITION_MASK << SOURCE_SHIFT
MOST_TRIES = 200

MOST_BRANCHES = PLACES * MOST_EVENTS + 1
MOST_MOVES = 2 * MOST_EVENTS

BRANCH = record_type(
    ("length", np.int16),  # of the events so far
    ("actor", np.int16),  # who is next
    ("turns", np.int16, PLACES),  # how many each player has had
)
"""A point in the play. The events before it are the same for all the later ones."""


def merge_turns(takes: list[list[int]], gives: list[list[int]], dealer: int, ending: list[int]) -> list[int]:
    """The deal's events in order."""
    count = sum(map(len, takes))
    if count > MOST_EVENTS:
        raise Unreadable(f"no deal has more than {MOST_EVENTS:,} events")
    lists = [*takes, *gives]
    numbers = [*accumulate(map(len, lists), initial=len(lists) + 1), *chain(*lists)]
    moves, events = (
        np.frombuffer(struct.pack(f"{len(numbers)}q", *numbers), np.int64),
        np.empty(4 * count, np.int64),
    )
    won = ending[0] & SORT_MASK == DECLARE_WIN or ending[0] == event(END_IN_DRAW, tile=THREE_WINNERS)
    fits, length = find_order(moves, len(takes), dealer, won, events)
    if not fits:
        raise Unreadable("the players' draws, claims and discards fit no order of play", length + 1)
    return events[:length].tolist() + ending


@kernel
def find_order(moves: Array, players: int, dealer: int, won: bool, events: Array) -> tuple[bool, int]:
    """Whether an order fits, and how many `events` it has, or else the most moves that any came to.

    `moves` holds each player's takes and then each one's gives, after the places at which these lists
    begin, and at which the last one ends.
    """
    branches, played = scratch(MOST_BRANCHES, BRANCH), scratch(MOST_MOVES, np.int32)
    now, waiting, furthest, total = scratch(1, BRANCH), 1, 0, 0
    for place in range(moves[0], len(moves)):
        total += moves[place] != AFTER_KONG
    branches[0].actor = dealer
    for _ in range(MOST_TRIES):
        now[0] = branches[waiting - 1]
        waiting = follow(moves, players, now, played, branches, waiting - 1)
        if now[0].length == total:
            return True, with_riichi(played, total, won, events)
        furthest = max(furthest, now[0].length)
        if not waiting:
            break
    return False, furthest


@kernel
def move_at(moves: Array, which: int, turn: int) -> int:
    """A move of one of the lists, or NOTHING_LEFT."""
    return moves[moves[which] + turn] if moves[which] + turn < moves[which + 1] else NOTHING_LEFT


@kernel
def follow(moves: Array, players: int, now: Array, played: Array, branches: Array, waiting: int) -> int:
    """Play on from `now[0]` as far as the lists go. Each choice not taken joins the waiting `branches`.

    Returns how many then wait.
    """
    at = now[0]
    while True:
        take = move_at(moves, at.actor, at.turns[at.actor])
        if take == NOTHING_LEFT:
            break
        give = move_at(moves, players + at.actor, at.turns[at.actor])
        played[at.length] = take
        at.length += 1
        at.turns[at.actor] += 1
        if give == NOTHING_LEFT or (give == AFTER_KONG) != (take & SORT_MASK == OPEN_KONG):
            break
        if give != AFTER_KONG:
            played[at.length] = give ^ (JUST_DRAWN ^ take & TILE_BITS) * (give & TILE_BITS == JUST_DRAWN)
            at.length += 1
        if give & SORT_MASK == DISCARD:
            offer, before = played[at.length - 1] & TILE_BITS | at.actor << SOURCE_SHIFT, waiting
            waiting = add_takers(moves, players, now, offer, branches, waiting)
            if waiting == before:
                break
            waiting -= 1
            at.actor = branches[waiting].actor
        elif move_at(moves, at.actor, at.turns[at.actor]) & SORT_MASK != DRAW:
            break
    return waiting


@kernel
def add_takers(moves: Array, players: int, now: Array, offer: int, branches: Array, waiting: int) -> int:
    """A branch for each who may act after a discard, the likeliest last: a draw, a chow, a pung or kong."""
    for rank in range(3):
        for actor in range(players - 1, -1, -1):
            take = move_at(moves, actor, now[0].turns[actor])
            sort = take & SORT_MASK
            if sort == DRAW:
                is_due = rank == 0 and actor == (now[0].actor + 1) % players
            else:
                is_due = take != NOTHING_LEFT and take & OFFER_BITS == offer and rank == 1 + (sort != CHOW)
            if is_due:
                branches[waiting] = now[0]
                branches[waiting].actor = actor
                waiting += 1
    return waiting


@kernel
def with_riichi(played: Array, count: int, won: bool, events: Array) -> int:
    """Put a declaration before each riichi discard, and the stick after it unless the tile is won on."""
    length = 0
    for place in range(count):
        move, declares = played[place], played[place] & WITH_RIICHI != 0
        by_actor = move & POSITION_MASK << ACTOR_SHIFT | NO_TILE << TILE_SHIFT
        if declares:
            events[length], length = DECLARE_RIICHI | by_actor, length + 1
        events[length], length = move & ~WITH_RIICHI, length + 1
        if declares and (place < count - 1 or not won):
            events[length], length = PAY_STICK | by_actor, length + 1
    return length
