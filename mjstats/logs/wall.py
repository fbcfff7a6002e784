"""A logged deal's wall: its tiles where the engine takes them from, and unseen ones elsewhere."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, scratch
from mjstats.logs import events as ev
from mjstats.logs.deal_array import sort_in, tile_in
from mjstats.scoring.records import NOBODY
from mjstats.table.basics import kind_of
from mjstats.table.dead_wall import MOST_REPLACEMENTS, indicator_place
from mjstats.table.hidden import PLACEHOLDER
from mjstats.tiles.faces import ALL_KINDS, FACES, FIRST_RED_FIVE, SUITS

BEFORE_EVENTS = -1


@kernel
def build_wall(deal: Record, logged: Record, events: Array) -> tuple[int, int]:
    """Returns the place and face of a tile that the set has too few of, or NOBODY for a face."""
    rules, unseen = deal.rules, scratch(FACES, np.int8)
    for kind in range(ALL_KINDS):
        unseen[kind] = rules.copies[kind]
    for suit in range(SUITS):
        unseen[FIRST_RED_FIVE + suit] = rules.red_fives[suit]
        unseen[kind_of(FIRST_RED_FIVE + suit)] -= rules.red_fives[suit]
    deal.wall[:] = NOBODY
    dealt = rules.players * rules.hand_size
    for index in range(dealt + logged.indicator_count + logged.ura_count):
        if index < dealt:
            place, face = (index - deal.match.dealer * rules.hand_size + dealt) % dealt, logged.hands[index]
        elif index < dealt + logged.indicator_count:
            place, face = indicator_place(deal, index - dealt), logged.indicators[index - dealt]
        else:
            ura = index - dealt - logged.indicator_count
            place, face = indicator_place(deal, ura) - 1, logged.ura_indicators[ura]
        if not lay_tile(deal, unseen, place, face):
            return BEFORE_EVENTS, face
    head, tail, replacing = dealt, deal.wall_size, False
    for index in range(len(events)):
        sort, face = sort_in(events[index]), tile_in(events[index], ev.TILE_SHIFT)
        if sort == ev.DRAW:
            drawn = head + deal.wall_size - tail
            if drawn == deal.wall_size - rules.dead_wall or (
                rules.dora and tail < deal.wall_size - MOST_REPLACEMENTS + replacing
            ):
                break  # the engine will object to this draw
            place = tail - 1 if replacing else head
            head, tail, replacing = head + (not replacing), tail - replacing, False
            if not lay_tile(deal, unseen, place, face):
                return index, face
        elif ev.OPEN_KONG <= sort <= ev.SET_NORTH_ASIDE:
            replacing = True
    fill_wall(deal, unseen)
    return 0, NOBODY


@kernel
def lay_tile(deal: Record, unseen: Array, place: int, face: int) -> bool:
    """An indicator that no kong has earned can lie where a draw does. Then the draw takes its place."""
    if deal.wall[place] != NOBODY:
        unseen[deal.wall[place]] += deal.wall[place] != PLACEHOLDER
    deal.wall[place] = face
    unseen[face] -= face != PLACEHOLDER
    return unseen[face] >= 0


@kernel
def fill_wall(deal: Record, unseen: Array) -> None:
    face = 0
    for place in range(deal.wall_size):
        if deal.wall[place] == NOBODY:
            while unseen[face] == 0:
                face += 1
            deal.wall[place] = face
            unseen[face] -= 1
