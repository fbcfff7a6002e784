"""Rebuild the order of play from each player's own lists of what they take and what they give.

A claim names a tile and its source, but the source may have discarded that tile twice. So each claim is
tried at the first discard that fits, and at a later one if the rest of the deal then does not add up.
"""

from mjstats.logs.deal_array import MOST_EVENTS
from mjstats.logs.events import (
    ACTOR_SHIFT,
    CHOW,
    DECLARE_RIICHI,
    DECLARE_WIN,
    DISCARD,
    DRAW,
    END_IN_DRAW,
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
OFFER_BITS = TILE_BITS | POSITION_MASK << SOURCE_SHIFT
MOST_TRIES = 200

Branch = tuple[list[int], list[int], int]
"""The events so far, how many turns each player has had, and who is next."""


def merge_turns(takes: list[list[int]], gives: list[list[int]], dealer: int, ending: list[int]) -> list[int]:
    """The deal's events in order."""
    if sum(map(len, takes)) > MOST_EVENTS:
        raise Unreadable(f"no deal has more than {MOST_EVENTS:,} events")
    branches: list[Branch] = [([], [0] * len(takes), dealer)]
    furthest = 0
    for _ in range(MOST_TRIES):
        events, turns, actor = branches.pop()
        _follow(takes, gives, events, turns, actor, branches)
        unplayed = sum(map(len, takes)) + sum(map(len, gives)) - len(events)
        if turns == list(map(len, takes)) and unplayed == sum(give.count(AFTER_KONG) for give in gives):
            return _with_riichi(events, ending)
        furthest = max(furthest, len(events))
        if not branches:
            break
    raise Unreadable("the players' draws, claims and discards fit no order of play", furthest + 1)


def _follow(
    takes: list[list[int]],
    gives: list[list[int]],
    events: list[int],
    turns: list[int],
    actor: int,
    branches: list[Branch],
) -> None:
    """Play on from the turn of `actor` as far as the lists go, and note each choice that is not taken."""
    players = len(takes)
    offers = {take & OFFER_BITS for own in takes for take in own if take & SORT_MASK != DRAW}
    while (turn := turns[actor]) < len(takes[actor]):
        take = takes[actor][turn]
        events.append(take)
        turns[actor] += 1
        if turn >= len(gives[actor]):
            return
        give = gives[actor][turn]
        if (give == AFTER_KONG) != (take & SORT_MASK == OPEN_KONG):
            return
        if give & TILE_BITS == DRAWN_TILE << TILE_SHIFT:
            give = give & ~TILE_BITS | take & TILE_BITS
        if give != AFTER_KONG:
            events.append(give)
        if give & SORT_MASK == DISCARD:
            offer = give & TILE_BITS | actor << SOURCE_SHIFT
            actor = (actor + 1) % players
            if offer in offers and (takers := _takers(takes, turns, offer, actor)):
                branches += [(events.copy(), turns.copy(), other) for other in reversed(takers[1:])]
                actor = takers[0]
                continue
        if not _draws_next(takes[actor], turns[actor]):
            return


def _draws_next(takes: list[int], turn: int) -> bool:
    return turn < len(takes) and takes[turn] & SORT_MASK == DRAW


def _takers(takes: list[list[int]], turns: list[int], offer: int, following: int) -> list[int]:
    """Who may act after a discard, likeliest first: a pung or kong, a chow, the next player's draw."""
    upcoming = [own[turn] for own, turn in zip(takes, turns, strict=True) if turn < len(own)]
    claims = [take for take in upcoming if take & OFFER_BITS == offer and take & SORT_MASK != DRAW]
    claims.sort(key=lambda claim: claim & SORT_MASK == CHOW)
    takers = [claim >> ACTOR_SHIFT & POSITION_MASK for claim in claims]
    return [*takers, following] if _draws_next(takes[following], turns[following]) else takers


def _with_riichi(events: list[int], ending: list[int]) -> list[int]:
    """Put a declaration before each riichi discard, and the stick after it unless the tile is won on."""
    won = ending[0] & SORT_MASK == DECLARE_WIN or ending[0] == event(END_IN_DRAW, tile=THREE_WINNERS)
    last = len(events) - 1
    for place in reversed([place for place, packed in enumerate(events) if packed & WITH_RIICHI]):
        actor = events[place] >> ACTOR_SHIFT & POSITION_MASK
        declaration = [event(DECLARE_RIICHI, actor), events[place] ^ WITH_RIICHI]
        if place < last or not won:
            declaration.append(event(PAY_STICK, actor))
        events[place : place + 1] = declaration
    return events + ending
