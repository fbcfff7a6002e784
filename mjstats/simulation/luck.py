"""Taking luck out of an experiment, in two ways that leave every mean as it is.

**Each seat has its own tiles to draw.** At a real table one claim shifts the order of the wall, and two ways
to play the same deal have nothing more in common. Here a seat's fifth draw is the same tile in both. The wall
is shuffled, so it makes no difference to the play which unseen tile comes next.

**A draw's luck is counted.** When a seat is ready, the wall says exactly how likely the next tile is to end
the deal, and the scorer says what that pays. Luck is what the tile drawn is worth, less the mean over all the
tiles that it might have been. So it averages 0 however roughly the worth is guessed, and whoever plays.
"""

import numpy as np

from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, address_of, lowest_bit, record_at, record_type, scratch
from mjstats.players.neighbours import within_reach
from mjstats.rules.record import MOST_PLAYERS
from mjstats.scoring.records import NOBODY
from mjstats.simulation.runner import RUN
from mjstats.table.basics import kind_of, player_at, score_hand
from mjstats.table.moves import DISCARD
from mjstats.table.state import LONGEST_WALL, SEAT, WATCHER
from mjstats.tiles.faces import ALL_KINDS

MOST_UNITS = 400
"""The walls, matches or trials of one piece of work."""
# Rounded from a regression on 5,000 pairs of deals among built-in players, in riichi and in Hong Kong play
THROWN_IF_USELESS, THROWN_IF_CONNECTED, THROWN_IF_FOLDING = 0.9, 0.2, 0.05
"""How often a seat throws a tile that it has just drawn."""
THROWN_TO_QUIET, THROWN_TO_DECLARED = 0.7, 0.35
"""How often a ready seat's winning tile is thrown in the end, when another seat draws it."""
OTHER_ENDINGS = 0.008
"""The chance, at each draw, that a seat which is not ready now ends the deal."""

WAITING = record_type(
    ("code", np.int64),  # of the hand that was priced
    ("kinds", np.int64, MOST_PLAYERS),  # by the seat that gives the tile, its own for a self-draw
    ("payments", np.float64, (MOST_PLAYERS, ALL_KINDS, MOST_PLAYERS)),  # by that seat, kind and seat paid
)
"""The legal wins of one seat."""

LUCK = record_type(
    ("run", np.int64),  # an address
    ("first", np.int64),  # the run's first index
    ("points", np.float64, (MOST_UNITS, MOST_PLAYERS)),  # the luck so far, by index less `first`, and player
    # Of the deal in play
    ("left", np.int64),  # at its last draw. Set it to 0 to say that another deal begins.
    ("next_own", np.int64, MOST_PLAYERS),  # where each seat's next tile lay at first
    ("place_now", np.int16, LONGEST_WALL),  # by first place
    ("first_place", np.int16, LONGEST_WALL),  # by place now
    ("waiting", WAITING, MOST_PLAYERS),
)


def watch_luck(run: Record, first: int, is_on: bool = True) -> Array:
    """An array of one `LUCK`, which the run's deals fill from index `first` on. The caller keeps it alive.

    Unless it `is_on`, the deals are plain ones, their luck stays 0 and nothing is compiled.
    """
    lucks = np.zeros(1, LUCK)
    lucks["run"], lucks["first"] = address_of(run), first
    run["deal"]["watcher"] = WATCHER.address(before_draw) if is_on else 0
    run["deal"]["watched"] = lucks.ctypes.data
    return lucks


@kernel
def before_draw(deal: Record, seat: int, far_end: int) -> int:
    play, luck = deal.play, record_at(deal.watched, LUCK)
    if play.left >= luck.left:
        begin_watching(deal, luck)
    luck.left = play.left
    if far_end and deal.rules.dora:
        return 0  # the dead wall stays as it is, since the scorer reads its ura indicators
    end, place = (
        play.head + play.left if deal.rules.dora else play.tail,
        play.tail - 1 if far_end else play.head,
    )
    bring_own_tile(deal, luck, seat, place, end)
    if price_waits(deal, luck):
        count_luck(deal, luck, seat, kind_of(deal.wall[place]), end)
    return 0


@kernel
def begin_watching(deal: Record, luck: Record) -> None:
    for place in range(LONGEST_WALL):
        luck.place_now[place] = luck.first_place[place] = place
    for seat in range(deal.rules.players):
        luck.next_own[seat], luck.waiting[seat].code = deal.play.head + seat, 0
        luck.waiting[seat].kinds[:] = 0


@kernel
def bring_own_tile(deal: Record, luck: Record, seat: int, place: int, end: int) -> None:
    """Swap the seat's next tile into the place that is about to be drawn. With none left, take the last."""
    source = end - 1
    while luck.next_own[seat] < deal.wall_size:
        now = luck.place_now[luck.next_own[seat]]
        luck.next_own[seat] += deal.rules.players
        if deal.play.head <= now < end:
            source = now
            break
    one, other = luck.first_place[source], luck.first_place[place]
    deal.wall[source], deal.wall[place] = deal.wall[place], deal.wall[source]
    luck.first_place[source], luck.first_place[place] = other, one
    luck.place_now[one], luck.place_now[other] = place, source


@kernel
def price_waits(deal: Record, luck: Record) -> bool:
    """Bring each seat's `WAITING` up to date. False if nobody can win."""
    anyone = False
    for seat in range(deal.rules.players):
        own, waiting = deal.seats[seat], luck.waiting[seat]
        code = code_of(deal, own) if own.waits and not own.won else 0
        if code != waiting.code:
            waiting.code = code
            waiting.kinds[:] = 0
            if code:
                price_hand(deal, seat, waiting)
        anyone |= waiting.kinds[seat] != 0
    return anyone


@kernel
def code_of(deal: Record, own: Record) -> int:
    """It changes when the hand's wins do. If it ever failed to, less luck would be counted, and no more."""
    code = (
        own.waits * 31 + own.hand.flowers * 7 + own.hand.riichi + 2 * own.hand.ippatsu + 4 * deal.play.retired
    )
    for key in own.keys:
        code = code * 1_000_003 + key
    return code | 1


@kernel
def price_hand(deal: Record, seat: int, waiting: Record) -> None:
    """Ask the scorer about every wait from every seat, and leave the deal as it was."""
    own, kept, offer, waits = deal.seats[seat], scratch(1, SEAT)[0], deal.play.offer, deal.seats[seat].waits
    copy_record(kept, own)
    deal.play.offer = DISCARD
    while waits:
        kind = lowest_bit(waits)
        waits &= waits - 1
        own.hand.counts[kind] += 1
        for giver in range(deal.rules.players):
            if score_hand(deal, seat, kind, NOBODY if giver == seat else giver):
                waiting.kinds[giver] |= 1 << kind
                for paid in range(deal.rules.players):
                    waiting.payments[giver, kind, paid] = own.score.payments[paid]
        own.hand.counts[kind] -= 1
    deal.play.offer = offer
    copy_record(own, kept)


@kernel
def count_luck(deal: Record, luck: Record, drawer: int, drawn: int, end: int) -> None:
    """A tile that ends the deal is worth its payments, less what the deal would be worth if it went on."""
    chances, outlook = scratch(ALL_KINDS, np.float64), scratch(MOST_PLAYERS, np.float64)
    for place in range(deal.play.head, end):
        chances[kind_of(deal.wall[place])] += 1 / (end - deal.play.head)
    guess_outlook(deal, luck, chances, outlook)
    points = luck.points[record_at(luck.run, RUN).index - luck.first]
    for winner in range(deal.rules.players):
        kinds = winning_kinds(deal, luck, winner, drawer)
        kinds &= ~luck.waiting[drawer].kinds[drawer] if winner != drawer else kinds
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            surprise = (kind == drawn) - chances[kind]
            surprise *= 1.0 if winner == drawer else chance_to_throw(deal, drawer, kind)
            for seat in range(deal.rules.players):
                worth = luck.waiting[winner].payments[drawer, kind, seat] - outlook[seat]
                points[player_at(deal, seat)] += surprise * worth


@kernel
def winning_kinds(deal: Record, luck: Record, winner: int, giver: int) -> int:
    own = deal.seats[winner]
    is_barred = (giver != winner and (own.furiten or own.passed_win)) or deal.play.retired >> giver & 1
    return 0 if is_barred else luck.waiting[winner].kinds[giver]


@kernel
def guess_outlook(deal: Record, luck: Record, chances: Array, outlook: Array) -> None:
    """By seat, what the hands that are ready now will bring, if they race to the end of the wall."""
    players, ending = deal.rules.players, OTHER_ENDINGS
    for winner in range(players):
        thrown = THROWN_TO_DECLARED if deal.seats[winner].hand.riichi else THROWN_TO_QUIET
        for giver in range(players):
            kinds = winning_kinds(deal, luck, winner, giver)
            while kinds:
                kind = lowest_bit(kinds)
                kinds &= kinds - 1
                chance = chances[kind] * (1 if giver == winner else thrown) / players
                ending += chance
                for seat in range(players):
                    outlook[seat] += chance * luck.waiting[winner].payments[giver, kind, seat]
    share = (1 - np.exp(-ending * deal.play.left)) / ending
    for seat in range(players):
        outlook[seat] *= share


@kernel
def chance_to_throw(deal: Record, seat: int, kind: int) -> float:
    own = deal.seats[seat]
    if own.waits:
        return THROWN_IF_USELESS
    for other in range(deal.rules.players):
        if deal.seats[other].hand.riichi:
            return THROWN_IF_FOLDING
    return THROWN_IF_CONNECTED if within_reach(own.held) >> kind & 1 else THROWN_IF_USELESS
