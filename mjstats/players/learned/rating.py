"""Rating the actor's moves. All of it works on a copy of its view.

A move is rated by the hand that it leaves. A claim is rated together with each discard that may follow.
"""

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, scratch
from mjstats.players.learned.judgement import (
    ALL_MOVES,
    LIKELY_IF_A_CHOICE,
    call_hand_rater,
    call_table_reader,
    reread_holding,
)
from mjstats.players.learned.likely import likely_discards
from mjstats.players.plans import PLAN, make_plans
from mjstats.players.player import can_win
from mjstats.players.settings import MOST_AIMS
from mjstats.scoring.records import NOBODY
from mjstats.shapes.tables import TABLES
from mjstats.table.basics import add_tile, kind_of, kinds_of, reds_of, remove_tile
from mjstats.table.engine import begin_turn
from mjstats.table.moves import (
    ADD_KONG,
    CLAIM_CHOW,
    CLAIM_KONG,
    CLAIM_PUNG,
    DECLARE_KONG,
    DECLARE_RIICHI,
    DISCARD,
    NINE_TERMINALS,
    PASS,
    SET_ASIDE_NORTH,
    detail_of,
    sort_of,
    tile_of,
)
from mjstats.table.sets import lay_down, pung_of, red_five
from mjstats.table.state import CLAIM
from mjstats.table.view import hide_hand
from mjstats.tiles.faces import CHOW, CONCEALED_KONG, COPIES, FIVE, KONG, PUNG, RANKS, SUITS

LIKELY_CLAIM_SHARE = 0.4
"""A claim is likely if it keeps this share of the best plan's worth. It was set for speed, and not tuned."""


@kernel
def rate_moves(deal: Record, model: Record, extent: int, judgement: Record) -> int:
    """Rate every legal move but a win, or only the likely ones. Returns how many ratings that makes."""
    view, play = judgement.deal, deal.play
    take_view(deal, judgement)
    rates_all = extent == ALL_MOVES
    if play.phase != CLAIM:
        rate_discards(model, NOBODY, rates_all, judgement)
    for index in range(play.move_count):
        move = play.moves[index] + 0
        sort = sort_of(move)
        if sort == PASS and extent == LIKELY_IF_A_CHOICE and not judgement.count:
            add_unrated(move, judgement)
        elif sort == PASS:
            wait = (play.actor - play.offerer - 1) % deal.rules.players
            view.seats[play.actor].passed_win |= can_win(deal)
            rate_view(model, move, NOBODY, wait, judgement)
        elif sort == DECLARE_RIICHI:
            view.seats[play.actor].hand.riichi = True
            view.seats[play.actor].furiten = view.seats[play.actor].passed_win = False
            rate_discard(model, move, tile_of(move), judgement)
        elif sort == CLAIM_CHOW or sort == CLAIM_PUNG:
            rate_claim(model, move, rates_all, judgement)
        elif sort == NINE_TERMINALS:
            add_unrated(move, judgement)
        elif sort == CLAIM_KONG or sort == DECLARE_KONG or sort == ADD_KONG or sort == SET_ASIDE_NORTH:
            rate_view(model, move, set_aside(view, move), 0, judgement)
        view.seats[play.actor], view.play = judgement.seat_before, judgement.play_before
    return judgement.count


@kernel
def take_view(deal: Record, judgement: Record) -> None:
    """Copy the deal without the other hands, and without what would add only to a win at this moment."""
    judgement.deal = deal
    view = judgement.deal
    for seat in range(deal.rules.players):
        if seat != deal.play.actor:
            hide_hand(view.seats[seat])
    own, play = view.seats[deal.play.actor], view.play
    play.after_kong, play.interrupted, play.offer, own.hand.ippatsu = False, True, DISCARD, False
    judgement.seat_before, judgement.play_before = own, play


@kernel
def add_unrated(move: int, judgement: Record) -> None:
    """With figures of 0, which are right for an abortive draw."""
    judgement.ratings[judgement.count].move, judgement.ratings[judgement.count].thrown = move, NOBODY
    judgement.count += 1


@kernel
def read_table_once(model: Record, judgement: Record) -> None:
    if not judgement.has_read_table:
        call_table_reader(model.table_reader, (model, judgement))


@kernel
def rate_view(model: Record, move: int, thrown: int, wait: int, judgement: Record) -> None:
    read_table_once(model, judgement)
    call_hand_rater(model.hand_rater, (model, move, thrown, wait, judgement))


@kernel
def rate_claim(model: Record, move: int, rates_all: bool, judgement: Record) -> None:
    view, plans = judgement.deal, scratch(MOST_AIMS, PLAN)
    before = 0.0 if rates_all else best_worth(model, judgement, plans)
    lay_down(
        view, CHOW if sort_of(move) == CLAIM_CHOW else PUNG, tile_of(move), view.play.offered, detail_of(move)
    )
    view.seats[view.play.actor].claim, view.play.drawn = move, NOBODY
    begin_turn(view)
    if rates_all or best_worth(model, judgement, plans) >= LIKELY_CLAIM_SHARE * before:
        rate_discards(model, move, rates_all, judgement)


@kernel
def best_worth(model: Record, judgement: Record, plans: Array) -> float:
    view = judgement.deal
    reread_holding(model, judgement)
    tables = record_at(view.tables, TABLES)
    return plans[
        make_plans(view, tables, model.settings, judgement.holding, plans, -1.0, 1.0)[1]
    ].expected_worth


@kernel
def set_aside(view: Record, move: int) -> int:
    """Make a kong or set a North aside, up to the replacement. Returns a face that can be robbed."""
    own, sort, face = view.seats[view.play.actor], sort_of(move), tile_of(move)
    if sort == CLAIM_KONG:
        lay_down(view, KONG, face, view.play.offered, detail_of(move))
        return NOBODY
    if sort == DECLARE_KONG:
        lay_down(view, CONCEALED_KONG, face, NOBODY, reds_of(own, face))
        return NOBODY
    remove_tile(own, face)
    view.play.seen[kind_of(face)] += 1
    if sort == SET_ASIDE_NORTH:
        own.hand.nuki += 1
        return face
    meld, is_red = pung_of(own.hand, kind_of(face)), face != kind_of(face)
    meld.sort = KONG
    meld.length = COPIES
    meld.reds += is_red
    own.hand.reds += is_red
    return face if view.rules.robbing else NOBODY


@kernel
def rate_discards(model: Record, claim: int, rates_all: bool, judgement: Record) -> None:
    """Rate the discards of the view: as moves of their own, or as what follows a `claim`."""
    faces = judgement.deal.play.discardable
    read_table_once(model, judgement)
    if not rates_all:
        reread_holding(model, judgement)
        kinds = likely_discards(model, judgement, kinds_of(faces))
        faces = faces & kinds | faces & red_faces(kinds & ~faces)
    while faces:
        face = lowest_bit(faces)
        faces &= faces - 1
        rate_discard(model, face if claim == NOBODY else claim, face, judgement)


@kernel
def red_faces(kinds: int) -> int:
    faces = 0
    for five in range(FIVE, SUITS * RANKS, RANKS):
        faces |= (kinds >> five & 1) << red_five(five)
    return faces


@kernel
def rate_discard(model: Record, move: int, face: int, judgement: Record) -> None:
    view = judgement.deal
    own = view.seats[view.play.actor]
    remove_tile(own, face)
    view.play.seen[kind_of(face)] += 1
    rate_view(model, move, face, view.rules.players - 1, judgement)
    view.play.seen[kind_of(face)] -= 1
    add_tile(own, face)
