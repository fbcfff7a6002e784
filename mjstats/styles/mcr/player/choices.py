"""The player's kernel. It takes any win, or else the move that leaves its hand worth most."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, clear, lowest_bit, record_at, scratch
from mjstats.players.declaring import KONG_GAIN, lay_down
from mjstats.players.holding import HOLDING, read_holding, take_out
from mjstats.players.planner import best_face
from mjstats.players.player import can_win
from mjstats.players.threats import NEGLIGIBLE, charge_risks, pressure
from mjstats.scoring.records import WIN
from mjstats.shapes.tables import TABLES
from mjstats.shapes.vectors import kinds_with
from mjstats.styles.mcr.player.book import BOOK
from mjstats.styles.mcr.player.discarding import rate_discards, ready_value
from mjstats.styles.mcr.player.plans import PLANS, make_plans
from mjstats.table.moves import ADD_KONG, CLAIM_CHOW, CLAIM_KONG, CLAIM_PUNG, PASS, sort_of, tile_of
from mjstats.table.state import CLAIM
from mjstats.tiles.faces import CHOW, CONCEALED_KONG, COPIES, KINDS, KONG, PUNG

CHANCE_OF_VALUE = 0.4
"""The chance to win of a hand whose plans weigh 1, for comparing that with the risk of a discard.

Weights fall off faster than chances do, so the chance goes with their fourth root.
"""


@kernel
def choose_for_eight_points(deal: Record, address: int) -> int:
    play, book = deal.play, record_at(address, BOOK)
    if can_win(deal):
        return play.moves[0] + 0
    holding, plans, values = scratch(1, HOLDING)[0], scratch(1, PLANS)[0], scratch(KINDS, np.float32)
    wins = scratch(1, WIN)
    _imagine(deal, book, holding, wins)
    make_plans(record_at(deal.tables, TABLES), book, holding, 0.0, plans)
    if play.phase == CLAIM:
        choice = play.moves[play.move_count - 1] + 0
        most = _waiting_value(deal, book, holding, wins[0], plans)
        most *= 1 + book.settings.patience
    else:
        rate_discards(deal, book, holding, wins[0], plans, values)
        most = _highest(values, holding.held[0])
        choice = _safest_best(deal, book, holding, values) if play.discardable else play.moves[0] + 0
    floor = plans.best
    for index in range(play.move_count):
        move = play.moves[index] + 0
        value = 0.0 if sort_of(move) == PASS else _value_after(deal, book, move, most, floor, plans)
        if value > most:
            choice, most = move, value
    return choice


@kernel
def _imagine(deal: Record, book: Record, holding: Record, wins: Array) -> None:
    """Set a holding to the actor's hand, and `wins[0]` to an ordinary win with its declared sets."""
    own, win = deal.seats[deal.play.actor].hand, wins[0]
    clear(holding)
    read_holding(deal, book.settings, holding)
    win.seat = own.seat
    win.prevailing = own.prevailing
    win.flowers = own.flowers
    win.meld_count = own.meld_count
    for index in range(own.meld_count):
        win.melds[index] = own.melds[index]
    win.last_copies = kinds_with(deal.play.seen[:], COPIES - 1) * book.settings.count_discards


@kernel
def _waiting_value(deal: Record, book: Record, holding: Record, win: Record, plans: Record) -> float:
    return plans.total + (ready_value(deal, book, holding, win) if plans.may_be_ready else 0.0)


@kernel
def _highest(values: Array, kinds: int) -> float:
    most = 0.0
    while kinds:
        most = max(most, values[lowest_bit(kinds)])
        kinds &= kinds - 1
    return most


@kernel
def _safest_best(deal: Record, book: Record, holding: Record, values: Array) -> int:
    kinds, caution = deal.play.discardable, book.settings.caution
    if pressure(deal, book.settings, caution) >= NEGLIGIBLE:
        for kind in range(KINDS):
            values[kind] = CHANCE_OF_VALUE * np.sqrt(np.sqrt(max(values[kind], 0)))
        charge_risks(deal, book.settings, holding, kinds, caution, values)
    return best_face(kinds, kinds, values)


@kernel
def _value_after(deal: Record, book: Record, move: int, needed: float, floor: float, plans: Record) -> float:
    """The hand's worth after a claim and its best discard, or after a kong. Under `needed` it may be 0."""
    holding, wins, sort = scratch(1, HOLDING)[0], scratch(1, WIN), sort_of(move)
    _imagine(deal, book, holding, wins)
    if sort == ADD_KONG:
        take_out(holding, tile_of(move))
    else:
        lay_down(deal, book.settings, holding, move)
    _add_meld(wins[0], sort, tile_of(move))
    make_plans(record_at(deal.tables, TABLES), book, holding, floor, plans)
    if sort != CLAIM_CHOW and sort != CLAIM_PUNG:
        return KONG_GAIN * _waiting_value(deal, book, holding, wins[0], plans)
    if plans.total <= needed and not plans.may_be_ready:
        return 0.0
    values = scratch(KINDS, np.float32)
    rate_discards(deal, book, holding, wins[0], plans, values)
    return _highest(values, holding.held[0])


@kernel
def _add_meld(win: Record, sort: int, tile: int) -> None:
    place = 0
    while place < win.meld_count and not (
        sort == ADD_KONG and win.melds[place].sort == PUNG and win.melds[place].tile == tile
    ):
        place += 1
    meld, is_open_kong = win.melds[place], sort == CLAIM_KONG or sort == ADD_KONG
    meld.sort = (
        CHOW
        if sort == CLAIM_CHOW
        else PUNG
        if sort == CLAIM_PUNG
        else KONG
        if is_open_kong
        else CONCEALED_KONG
    )
    meld.tile = tile
    win.meld_count += place == win.meld_count
