"""What one seat sees, as a row of numbers: some planes with an entry for each tile, and then single figures.

Other seats come in the order of play, starting with the seat itself.
"""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_type
from mjstats.rules.options import Rules
from mjstats.scoring.records import NOBODY
from mjstats.simulation.environments.action_numbers import faces_in_the_set
from mjstats.table.basics import kind_of, player_at, seat_after
from mjstats.table.dead_wall import indicator_place
from mjstats.table.sets import red_five
from mjstats.table.state import CLAIM, CLAIMED, EXCHANGE, TURN
from mjstats.tiles.faces import CHOW, FACES, FIRST_FLOWER, FIVE, JOKER, RANKS, SUITS

PLANES = ("hand", "drawn", "offered", "given", "indicators", "unseen")
HAND, DRAWN, OFFERED, GIVEN, INDICATORS, UNSEEN = range(len(PLANES))
SEAT_PLANES = ("discarded", "from_hand", "last_thrown", "passed", "melded", "void")
DISCARDED, FROM_HAND, LAST_THROWN, PASSED, MELDED, VOID = range(len(SEAT_PLANES))
SEAT_FIGURES = ("is_dealer", "offers", "score", "turns", "sets", "claims", "nuki", "riichi_turn", "retired")
IS_DEALER, OFFERS, SCORE, TURNS, SETS, CLAIMS, NUKI, RIICHI_TURN, RETIRED = range(len(SEAT_FIGURES))
FIGURES = (
    *("is_turn", "is_claim", "is_exchange", "pass_step", "seat", "prevailing", "deals_passed"),
    *("tiles_left", "honba", "sticks", "furiten"),
)
IS_TURN, IS_CLAIM, IS_EXCHANGE, PASS_STEP, SEAT, PREVAILING, DEALS_PASSED = range(7)
TILES_LEFT, HONBA, STICKS, FURITEN = range(7, len(FIGURES))
THOUSAND = 1000

LAYOUT = record_type(
    ("width", np.int64),  # of a plane
    ("score_unit", np.float64),
    ("columns", np.int8, FACES),  # by face, its place in a plane
    ("faces", np.int8, FACES),  # by place in a plane
)


def lay_out(rules: Rules) -> tuple[Array, dict[str, tuple[int, ...]]]:
    """An array of one `LAYOUT`, and the shape of each part of an observation, in their order."""
    faces, layouts = faces_in_the_set(rules), np.zeros(1, LAYOUT)
    layouts["width"], layouts["score_unit"] = len(faces), THOUSAND if rules.has_sticks else 1
    layouts["columns"][0, faces], layouts["faces"][0, : len(faces)] = np.arange(len(faces)), faces
    shapes: dict[str, tuple[int, ...]] = dict.fromkeys(PLANES, (len(faces),))
    shapes |= dict.fromkeys(SEAT_PLANES, (rules.players, len(faces)))
    shapes |= dict.fromkeys(SEAT_FIGURES, (rules.players,))
    return layouts, shapes | dict.fromkeys(FIGURES, ())


@kernel
def observe(deal: Record, seat: int, layout: Record, row: Array) -> None:
    """Fill a row of zeros. Of the other seats, it reads only what lies face up."""
    players, width = deal.rules.players, layout.width
    write_own_planes(deal, seat, layout, row)
    figures = row[(len(PLANES) + len(SEAT_PLANES) * players) * width :]
    for places in range(players):
        other = seat_after(deal, seat, places)
        write_seat_planes(deal.seats[other], layout, row[(len(PLANES) + places) * width :], players * width)
        write_seat_figures(deal, seat, other, layout, figures[places:])
    write_figures(deal, seat, figures[len(SEAT_FIGURES) * players :])


@kernel
def count_tile(layout: Record, row: Array, start: int, face: int) -> None:
    """Add a tile to the plane that begins at `start`. A red five counts as itself, and as a five too."""
    row[start + layout.columns[face]] += 1
    if kind_of(face) != face:
        row[start + layout.columns[kind_of(face)]] += 1


@kernel
def count_set(layout: Record, row: Array, start: int, meld: Record) -> None:
    for place in range(meld.length - meld.jokers):
        count_tile(layout, row, start, meld.tile + place if meld.sort == CHOW else meld.tile)
    if meld.reds:
        row[start + layout.columns[red_five(meld.tile)]] += meld.reds
    if meld.jokers:
        row[start + layout.columns[JOKER]] += meld.jokers


@kernel
def mark_kinds(layout: Record, row: Array, start: int, kinds: int) -> None:
    while kinds:
        row[start + layout.columns[lowest_bit(kinds)]] = 1
        kinds &= kinds - 1


@kernel
def is_deciding(deal: Record, seat: int, phase: int) -> bool:
    """That another seat is asked would give away that it can claim, so only the actor learns the phase."""
    return deal.play.actor == seat and deal.play.phase == phase


@kernel
def holds_a_seen_tile(deal: Record, seat: int) -> bool:
    """A winner's last tile is both in its hand and among those seen, if it was offered or shown to retire."""
    own = deal.seats[seat]
    is_shown = own.hand.discarder != NOBODY or deal.play.retired >> seat & 1 == 1
    return own.won and own.hand.winning_tile != NOBODY and is_shown


@kernel
def write_own_planes(deal: Record, seat: int, layout: Record, row: Array) -> None:
    play, own, width = deal.play, deal.seats[seat], layout.width
    for column in range(width):
        face = layout.faces[column]
        if kind_of(face) == face:
            row[HAND * width + column] = own.hand.counts[face]
            row[UNSEEN * width + column] = deal.rules.copies[face] - play.seen[face] - own.hand.counts[face]
    if holds_a_seen_tile(deal, seat):
        row[UNSEEN * width + layout.columns[own.hand.winning_tile]] += 1
    for suit in range(SUITS):
        if own.reds[suit]:
            row[HAND * width + layout.columns[red_five(suit * RANKS + FIVE)]] = own.reds[suit]
    if is_deciding(deal, seat, TURN) and play.drawn != NOBODY:
        count_tile(layout, row, DRAWN * width, play.drawn)
    if is_deciding(deal, seat, CLAIM):
        count_tile(layout, row, OFFERED * width, play.offered)
    for index in range(own.given_count):
        count_tile(layout, row, GIVEN * width, own.given[index])
        row[UNSEEN * width + layout.columns[kind_of(own.given[index])]] -= 1
    for index in range(play.indicator_count):
        count_tile(layout, row, INDICATORS * width, deal.wall[indicator_place(deal, index)])


@kernel
def write_seat_planes(other: Record, layout: Record, row: Array, step: int) -> None:
    """`row` begins at this seat's first plane, and its others follow at every `step`."""
    for place in range(other.pile_count):
        face = other.pile[place] % CLAIMED
        count_tile(layout, row, DISCARDED * step, face)
        if not other.thrown_at_once[place]:
            count_tile(layout, row, FROM_HAND * step, face)
        row[LAST_THROWN * step + layout.columns[kind_of(face)]] = place + 1
    mark_kinds(layout, row, PASSED * step, other.let_pass)
    mark_kinds(layout, row, VOID * step, other.void)
    for index in range(other.hand.meld_count):
        count_set(layout, row, MELDED * step, other.hand.melds[index])
    mark_kinds(layout, row, MELDED * step, other.hand.flowers << FIRST_FLOWER)


@kernel
def write_seat_figures(deal: Record, seat: int, number: int, layout: Record, row: Array) -> None:
    """`row` begins at the first figure of the seat `number`. Each figure has an entry for every seat."""
    other, players = deal.seats[number], deal.rules.players
    row[IS_DEALER * players] = number == 0
    row[OFFERS * players] = is_deciding(deal, seat, CLAIM) and deal.play.offerer == number
    row[SCORE * players] = (deal.match.scores[player_at(deal, number)] + other.delta) / layout.score_unit
    row[TURNS * players] = other.turns
    row[SETS * players] = other.hand.meld_count
    row[CLAIMS * players] = other.claims
    row[NUKI * players] = other.hand.nuki
    row[RIICHI_TURN * players] = other.riichi_turn
    row[RETIRED * players] = deal.play.retired >> number & 1


@kernel
def write_figures(deal: Record, seat: int, row: Array) -> None:
    play, match, own = deal.play, deal.match, deal.seats[seat]
    row[IS_TURN] = is_deciding(deal, seat, TURN)
    row[IS_CLAIM] = is_deciding(deal, seat, CLAIM)
    row[IS_EXCHANGE] = is_deciding(deal, seat, EXCHANGE)
    row[PASS_STEP] = play.pass_step if play.phase == EXCHANGE else 0
    row[SEAT], row[PREVAILING] = seat, match.prevailing
    row[DEALS_PASSED] = match.passes if match.is_match else 0
    row[TILES_LEFT], row[HONBA], row[STICKS] = play.left, match.honba + match.streak, match.sticks
    row[FURITEN] = own.furiten or own.passed_win
