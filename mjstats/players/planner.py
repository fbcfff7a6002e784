"""The player of every style with sets and a pair. It takes any win, or else the move that is worth most."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, lowest_bit, record_at, scratch
from mjstats.players.declaring import best_declaration, wants_riichi
from mjstats.players.discarding import rate_discards
from mjstats.players.holding import HOLDING, read_holding
from mjstats.players.lone_tiles import lone_discard
from mjstats.players.plans import PLAN, make_plans
from mjstats.players.player import can_win
from mjstats.players.settings import MOST_AIMS, SETTINGS
from mjstats.players.standings import need_for_points
from mjstats.players.threats import NEGLIGIBLE, charge_risks, pressure
from mjstats.scoring.records import NOBODY
from mjstats.shapes.tables import TABLES
from mjstats.table.basics import kinds_of
from mjstats.table.moves import (
    DECLARE_RIICHI,
    make_move,
    sort_of,
    tile_of,
)
from mjstats.table.state import CLAIM
from mjstats.tiles.faces import (
    FIRST_RED_FIVE,
    KINDS,
    RANKS,
)

UNTROUBLED = 0.3
"""The pressure under which safety only breaks ties."""


@kernel
def choose_by_plan(deal: Record, address: int) -> int:
    play, settings, tables = deal.play, record_at(address, SETTINGS), record_at(deal.tables, TABLES)
    if can_win(deal):
        return play.moves[0]
    if play.move_count == 0 and count_bits(play.discardable) == 1:
        return lowest_bit(play.discardable)
    need = need_for_points(deal, settings)
    caution = settings.caution / need
    holding, threat, faces = scratch(1, HOLDING)[0], pressure(deal, settings, caution), play.discardable
    read_holding(deal, settings, holding)
    if play.move_count == 0 and threat < UNTROUBLED:
        lone = lone_discard(deal, settings, holding)
        if lone != NOBODY:
            return lone
    plans = scratch(MOST_AIMS, PLAN)
    share = 1.0 if play.phase == CLAIM else settings.least_plan_share
    count, best = make_plans(deal, tables, settings, holding, plans, -1.0, share)
    if play.move_count:
        move, gain = best_declaration(deal, tables, settings, holding, plans[best], threat)
        for index in range(play.move_count):
            faces |= (sort_of(play.moves[index]) == DECLARE_RIICHI) << tile_of(play.moves[index])
        if gain > 0 or not faces:
            return move
    kinds, expected_worth = kinds_of(faces), scratch(KINDS, np.float32)
    kinds = rate_discards(
        deal, tables, settings, holding, plans[:count], best, kinds, threat < UNTROUBLED, expected_worth
    )
    if threat >= NEGLIGIBLE:
        charge_risks(deal, settings, holding, kinds, caution, expected_worth)
    face = best_face(faces, kinds, expected_worth)
    declaration = make_move(DECLARE_RIICHI, face, 0)
    for index in range(play.move_count):
        if play.moves[index] == declaration:
            if not play.discardable >> face & 1 or wants_riichi(deal, settings, holding, face, threat, need):
                return declaration
    return face


@kernel
def best_face(faces: int, kinds: int, expected_worth: Array) -> int:
    """The discard that leaves most. Of its kind, the plain tile goes before the red one."""
    best = lowest_bit(kinds)
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        best = kind if expected_worth[kind] > expected_worth[best] else best
    return best if faces >> best & 1 else FIRST_RED_FIVE + best // RANKS
