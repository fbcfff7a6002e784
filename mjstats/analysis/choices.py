"""The kernel of `best_discards`: the first row of `discards`, with only the figures that decide it.

It narrows a set of tied faces by one figure after another, in the order of `Discard.speed` and then
`Discard.tie_break`. Most hands are settled before the costly ones.
"""

import numpy as np

from mjstats.analysis.discard_counts import (
    ACCEPTED,
    NEXT_TOTAL,
    SHANTEN,
    UKEIRE,
    UPGRADES,
    copies_left,
    look_ahead,
    measure_discards,
)
from mjstats.analysis.legal.reach import nearest
from mjstats.analysis.near_wins import points_after_a_draw, points_when_ready
from mjstats.analysis.tile_loss import LOSS_PARTS, tile_loss
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, record_type, scratch
from mjstats.scoring.records import NOBODY, WIN
from mjstats.shapes.classes import fill_keys
from mjstats.shapes.distance import shanten_and_accepted
from mjstats.shapes.goal_distance import LACKING_SHIFT, TILE_BITS, UNREACHABLE, WORKSPACE
from mjstats.shapes.tables import KEYS, NO_WAY, TABLES
from mjstats.table.basics import kinds_of
from mjstats.tiles.faces import (
    ALL_KINDS,
    EAST,
    FACES,
    FIRST_RED_FIVE,
    FIVE,
    KIND_OF_FACE,
    KINDS,
    RANKS,
    SUITS,
)

CHOICE = record_type(
    ("allowed", np.int64),  # the set of faces that may be thrown
    ("pile", np.int64),  # the set of kinds that the hand has thrown before
    ("hand", WIN),  # as `win_array` gives it
    ("reds", np.int8, SUITS),  # concealed
    ("copies", np.int8, KINDS),  # as in `SituatedHand`
    ("left", np.int8, KINDS),
    ("thrown", np.int8),  # a face whose figures are wanted too, or NOBODY
)
"""A whole hand that must discard."""

LEAVING = record_type(
    ("face", np.int64),
    ("shanten", np.int64),
    ("accepted", np.int64),
    ("ukeire", np.int64),
    ("legal_distance", np.int64),  # or NO_DISTANCE
    ("legal_accepted", np.int64),
    ("legal_ukeire", np.int64),
)
"""What one discard leaves."""
NO_DISTANCE = (UNREACHABLE >> LACKING_SHIFT) - 1

COMMON = record_type(
    ("tables", np.int64),  # addresses
    ("work", np.int64),
    ("scorer", np.int64),
    ("sets", np.int64),
    ("shapes", np.int64),
    ("has_furiten", np.int64),
    ("will_declare", np.int64),
    ("has_won", np.int64),  # on its flowers, whatever it throws
    ("any_shape", np.int64),  # as in `Plan`
    ("pung_values", np.int64, KINDS),
)
"""What the hands of one `Setting` share."""

KINDS_OF_FACES = np.array(KIND_OF_FACE)
STEP = 1024
"""More than any ukeire, so that one number can order by a distance and then by that."""


@kernel
def choose_discards(
    choices: Array,
    bonuses: Array,
    goals: Array,
    judges: Array,
    commons: Array,
    rules: Array,
    figures: Array,
    found: Array,
) -> None:
    """Write two `LEAVING`s for each choice: of its best discard, and of `thrown`.

    `bonuses` is by choice and face, `figures` is room for `discard_counts`, and the rest are arrays of one.
    """
    common, reaches = commons[0], scratch(KINDS, np.int64)
    tables = record_at(common.tables, TABLES)
    for index in range(len(choices)):
        choice = choices[index]
        counts, copies, left = choice.hand.counts[:], choice.copies[:], choice.left[:]
        measure_discards(tables, counts, copies, left, common.sets, common.shapes, figures)
        tied = nearest_to_legal(choice, goals, judges[0], common, figures, reaches)
        tied = widest(choice, tied, common.has_furiten, figures)
        for column in (NEXT_TOTAL, UPGRADES):
            tied = best_ahead(choice, tied, common, figures, column)
        if tied & tied - 1:
            tied = worth_most(choice, tied, common, rules, reaches)
        best = least_missed(choice, tied, bonuses[index], common.pung_values[:])
        write_leaving(found[index, 0], choice, best, figures, reaches)
        if choice.thrown != NOBODY:
            write_leaving(found[index, 1], choice, choice.thrown, figures, reaches)


@kernel
def lowest(faces: int, keys: Array) -> int:
    """Those of a set whose key is the lowest."""
    kept, least = 0, 0
    while faces:
        face = lowest_bit(faces)
        faces &= faces - 1
        if kept == 0 or keys[face] < least:
            kept, least = 0, keys[face]
        kept |= (keys[face] == least) << face
    return kept


@kernel
def nearest_to_legal(
    choice: Record, goals: Array, judge: Record, common: Record, figures: Array, reaches: Array
) -> int:
    """The allowed faces with the best route. It writes their `reaches`, by kind, and that of `thrown`.

    No route is better than its discard's shanten and ukeire, so most discards need none.
    """
    work, hopes, ranks = record_at(common.work, WORKSPACE), scratch(KINDS, np.int64), scratch(FACES, np.int64)
    for kind in range(KINDS):
        work.counts[kind], work.left[kind], reaches[kind] = choice.hand.counts[kind], choice.left[kind], 0
        hopes[kind] = (figures[kind, SHANTEN] + 1) * STEP - figures[kind, UKEIRE]
    if common.has_won:
        return choice.allowed
    allowed, bound, measured = kinds_of(choice.allowed), UNREACHABLE, 0
    best = (NO_DISTANCE + 1) * STEP
    kind = lowest_bit(lowest(allowed, hopes)) if choice.thrown == NOBODY else KINDS_OF_FACES[choice.thrown]
    while True:
        work.counts[kind] -= 1
        reach = reach_of_any_shape(common, work) if common.any_shape else nearest(goals, judge, work, bound)
        reaches[kind] = reach
        work.counts[kind] += 1
        ranks[kind] = (reach >> LACKING_SHIFT) * STEP - copies_left(reach & TILE_BITS, choice.left[:])
        measured |= 1 << kind
        if allowed >> kind & 1 and ranks[kind] < best:
            best, bound = ranks[kind], reach
        kind = lowest_bit(lowest(allowed & ~measured, hopes))
        if kind >= KINDS or (hopes[kind] > best and bound != UNREACHABLE):
            break
    tied = 0
    for face in range(FACES):
        kind = KINDS_OF_FACES[face]
        if choice.allowed >> face & 1 and measured >> kind & 1 and ranks[kind] == best:
            tied |= 1 << face
    return tied


@kernel
def reach_of_any_shape(common: Record, work: Record) -> int:
    """As `nearest`, where every complete hand counts: the shanten in a set of only the tiles held or left."""
    copies, keys = scratch(ALL_KINDS, np.int8), scratch(KEYS, np.int64)
    for kind in range(KINDS):
        copies[kind] = work.counts[kind] + work.left[kind]
    fill_keys(work.counts[:], keys)
    tables = record_at(common.tables, TABLES)
    shanten, accepted = shanten_and_accepted(tables, work.counts[:], keys, copies, common.sets, common.shapes)
    return UNREACHABLE if shanten == NO_WAY else shanten + 1 << LACKING_SHIFT | accepted


@kernel
def widest(choice: Record, faces: int, has_furiten: int, figures: Array) -> int:
    """By furiten, shanten and ukeire."""
    keys = scratch(FACES, np.int64)
    for face in range(FACES):
        if faces >> face & 1:
            kind = KINDS_OF_FACES[face]
            shanten, thrown_before = figures[kind, SHANTEN], choice.pile | 1 << kind
            is_furiten = has_furiten and shanten == 0 and figures[kind, ACCEPTED] & thrown_before != 0
            keys[face] = ((STEP if is_furiten else 0) + shanten) * STEP - figures[kind, UKEIRE]
    return lowest(faces, keys)


@kernel
def best_ahead(choice: Record, faces: int, common: Record, figures: Array, column: int) -> int:
    """By one of the columns of `look_ahead`. A ready hand has no `next_ukeire`."""
    kinds = 0
    for face in range(FACES):
        if faces >> face & 1:
            kinds |= 1 << first_alike(choice, KINDS_OF_FACES[face])
    if not kinds & kinds - 1 or (column == NEXT_TOTAL and figures[lowest_bit(kinds), SHANTEN] == 0):
        return faces
    tables, keys = record_at(common.tables, TABLES), scratch(FACES, np.int64)
    counts, copies, left = choice.hand.counts[:], choice.copies[:], choice.left[:]
    look_ahead(tables, counts, copies, left, common.sets, common.shapes, kinds, 1 << column, figures)
    for face in range(FACES):
        if faces >> face & 1:
            keys[face] = -figures[first_alike(choice, KINDS_OF_FACES[face]), column]
    return lowest(faces, keys)


@kernel
def first_alike(choice: Record, kind: int) -> int:
    """To a shape, two honours are alike if as many of each are held, declared and left."""
    for other in range(EAST, kind):
        is_alike = choice.left[other] == choice.left[kind] and choice.copies[other] == choice.copies[kind]
        if is_alike and choice.hand.counts[other] == choice.hand.counts[kind]:
            return other
    return kind


@kernel
def worth_most(choice: Record, faces: int, common: Record, rules: Array, reaches: Array) -> int:
    """By `points_within_reach`, which tells apart only hands that are ready or one from it."""
    keys, wins, reds = scratch(FACES, np.int64), scratch(1, WIN), scratch(KINDS, np.int64)
    tables, left = record_at(common.tables, TABLES), choice.left[:]
    for face in range(FACES):
        if not faces >> face & 1:
            continue
        kind = KINDS_OF_FACES[face]
        distance, accepted = (reaches[kind] >> LACKING_SHIFT) - 1, reaches[kind] & TILE_BITS
        wins[0] = choice.hand
        wins[0].counts[kind] -= 1
        wins[0].reds -= face != kind
        wins[0].riichi |= common.will_declare != 0
        for suit in range(SUITS):
            reds[suit * RANKS + FIVE] = choice.reds[suit] - (face == FIRST_RED_FIVE + suit)
        if distance == 0:
            keys[face] = -points_when_ready(common.scorer, wins, rules, left, accepted)
        elif distance == 1:
            copies, sets, shapes = choice.copies[:], common.sets, common.shapes
            keys[face] = -points_after_a_draw(
                tables, common.scorer, wins, rules, copies, left, reds, sets, shapes, accepted
            )
    return lowest(faces, keys)


@kernel
def least_missed(choice: Record, faces: int, bonus: Array, pung_values: Array) -> int:
    """The one face with the lowest `TileLoss`, then kind, then face."""
    keys, counts, left = scratch(FACES, np.int64), choice.hand.counts[:], choice.left[:]
    for part in range(LOSS_PARTS + 1):
        if not faces & faces - 1:
            break
        for face in range(FACES):
            if faces >> face & 1:
                kind = KINDS_OF_FACES[face]
                loss = tile_loss(counts, left, bonus, pung_values, face, kind)
                keys[face] = loss[part] if part < LOSS_PARTS else kind
        faces = lowest(faces, keys)
    return lowest_bit(faces)


@kernel
def write_leaving(leaving: Record, choice: Record, face: int, figures: Array, reaches: Array) -> None:
    kind = KINDS_OF_FACES[face]
    leaving.face, leaving.shanten = face, figures[kind, SHANTEN]
    leaving.accepted, leaving.ukeire = figures[kind, ACCEPTED], figures[kind, UKEIRE]
    leaving.legal_distance = (reaches[kind] >> LACKING_SHIFT) - 1
    leaving.legal_accepted = reaches[kind] & TILE_BITS
    leaving.legal_ukeire = copies_left(leaving.legal_accepted, choice.left[:])
