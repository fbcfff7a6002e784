"""A hand's prospects: over all its plans, the smooth chance of each (see `suit_table`) and what it pays."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, lowest_bit, record_at, record_type, scratch
from mjstats.players.holding import pung_grade, tiles_in
from mjstats.players.learned.inputs import MOMENTS, PLAN_SORTS, STRAIGHT, THREE_SUITS
from mjstats.players.learned.stages import (
    add_difference,
    copy_stages,
    fill_alike,
    fill_suit,
    finish,
    join,
    key_of,
    raise_stages,
    row_of,
)
from mjstats.players.learned.suit_table import DRAW_CHANCE, STAGES, SUIT_TABLE, WITH_PAIR
from mjstats.players.plans import reds_in
from mjstats.players.settings import CLOSED, OPEN, TOP_GRADE
from mjstats.rules.record import STANDARD
from mjstats.shapes.special import special_need
from mjstats.shapes.tables import CHOWS_ONLY, HONOUR_SUIT, PLACE, PUNGS_ONLY
from mjstats.tiles.faces import (
    CHARACTERS,
    COPIES,
    EACH_SUIT,
    EVERY_KIND,
    FIVE,
    HONOURS,
    KINDS,
    NUMBERS,
    RANKS,
    SIMPLES,
    SUITS,
)

PLAIN, ONLY_SIMPLES, ONLY_PUNGS, WITH_DORA = range(4)
"""The ways in which a suit is read. `WITH_DORA` is `PLAIN` times one more than the dora that it uses."""
READINGS = 4
VALUED_PUNGS = 4
"""Plans with none, one, two or three more pungs of valued honours are kept apart."""
TINY = 1e-9
READY_CHANCE = 0.3
"""The smooth chance of a usual ready hand."""
CHANCE_A_TILE = 0.15
"""What each further tile leaves of the chance of a plan that has no table."""
KEEPS_NO_FLOWERS = 0.65
MOST_MISSING = 3
USUAL_UNSEEN = 100

THREE_CHOWS = np.array(
    [(0b1001001 << suit * RANKS, STRAIGHT) for suit in range(SUITS)]
    + [(EACH_SUIT << rank, THREE_SUITS) for rank in range(RANKS - 2)]
)
"""Where the chows of each straight and of each three like chows start, and the sort of plan."""

PARTS = record_type(
    ("codes", np.int64, (READINGS, SUITS)),  # one more than the key for which each of `suits` holds
    ("suits", np.float32, (READINGS, SUITS, STAGES)),
    ("honour_code", np.int64),
    ("honours", np.float32, (2, VALUED_PUNGS, STAGES)),  # by `OPEN` or `CLOSED`, and valued pungs
    ("any_honours", np.float32, STAGES),  # the sum of the `CLOSED` ones
    ("pung_grades", np.int64, VALUED_PUNGS),
)
"""Kept through one decision, whose moves each change only a suit or two. It starts as zeros."""

TOTALS = record_type(
    ("by_side", np.float32, (2, MOMENTS)),
    ("worth", np.float32, PLAN_SORTS),
    ("chance", np.float32, PLAN_SORTS),
)


@kernel
def describe_prospects(
    deal: Record, model: Record, holding: Record, plans: Array, parts: Record, least: int, x: Record
) -> None:
    """Fill the inputs about plans. The hand lacks `least` tiles for its nearest shape."""
    totals, numbers = scratch(1, TOTALS)[0], scratch(STAGES, np.float32)
    update_honours(model.settings, holding, parts)
    join_suits(deal, model, holding, parts, PLAIN, EVERY_KIND, numbers)
    chance = finish(numbers, parts.any_honours[:], holding.sets) + TINY
    x.valued_share = 1 - finish(numbers, parts.honours[CLOSED, 0], holding.sets) / chance
    for index in range(len(plans)):
        add_plan(deal, model, holding, plans[index], parts, numbers, least, totals)
    add_three_chows(deal, model, holding, parts, totals)
    if model.settings.dora and (holding.dora & NUMBERS or reds_in(deal, NUMBERS)):
        join_suits(deal, model, holding, parts, WITH_DORA, EVERY_KIND, numbers)
        x.dora_use = 2 * np.log(finish(numbers, parts.any_honours[:], holding.sets) / chance + TINY)
    scale = (USUAL_UNSEEN / max(tiles_in(holding.live, EVERY_KIND), 1)) ** least
    x.log_chance, x.chance = np.log(chance * scale) / 2 + 2, 2 * np.sqrt(chance * scale)
    for moment in range(MOMENTS):
        total = totals.by_side[OPEN, moment] + totals.by_side[CLOSED, moment] + TINY
        x.log_prospect[moment] = np.log(np.float32(total * scale)) / 2 + 2
        x.root_prospect[moment] = 2 * np.sqrt(np.sqrt(total * scale))
        x.open_share[moment] = totals.by_side[OPEN, moment] / total
    worth = totals.by_side[OPEN, 1] + totals.by_side[CLOSED, 1] + TINY
    for sort in range(PLAN_SORTS):
        x.plan_share[sort] = 2 * totals.worth[sort] / worth
        x.plan_chance[sort] = 2 * np.sqrt(np.sqrt(totals.chance[sort] * scale))


@kernel
def add_plan(
    deal: Record,
    model: Record,
    holding: Record,
    plan: Record,
    parts: Record,
    plain: Array,
    least: int,
    totals: Record,
) -> None:
    """`plain` has the stages of the three suits as they are."""
    settings = model.settings
    aim = settings.aims[plan.aim]
    kinds, sort = aim.kinds & (holding.long_suit | HONOURS) if aim.one_suit else aim.kinds, aim.width_class
    bonus = bonus_in(deal, settings, holding, kinds) + holding.bare_chows * (aim.family == CHOWS_ONLY)
    if aim.shape != STANDARD and not aim.outlines:
        add_win(
            settings,
            holding,
            CLOSED,
            aim.grade[CLOSED],
            bonus,
            special_chance(holding, aim, kinds),
            sort,
            totals,
        )
        return
    if aim.outlines or aim.family == CHOWS_ONLY:
        chance = finish(plain, parts.any_honours[:], holding.sets) * CHANCE_A_TILE ** (
            max(plan.lacks - least, 0)
        )
        grade = plan.grade - bonus - holding.grade
        add_win(settings, holding, plan.closed, grade, bonus, chance / 2, sort, totals)
        return
    numbers = plain
    if not aim.plain:
        numbers = scratch(STAGES, np.float32)
        reading = ONLY_PUNGS if aim.family == PUNGS_ONLY else ONLY_SIMPLES if kinds == SIMPLES else PLAIN
        join_suits(deal, model, holding, parts, reading, kinds, numbers)
    for side in range(CLOSED + 1 if holding.closed and aim.family != PUNGS_ONLY else OPEN + 1):
        for pungs in range(min(VALUED_PUNGS, holding.sets + 1) if kinds & HONOURS else 1):
            chance = numbers[WITH_PAIR + holding.sets]
            if kinds & HONOURS:
                chance = finish(numbers, parts.honours[side, pungs], holding.sets)
            if side == OPEN and aim.family != PUNGS_ONLY:
                chance = with_claims(chance)
            add_win(
                settings,
                holding,
                side,
                aim.grade[side] + parts.pung_grades[pungs],
                bonus,
                chance,
                sort,
                totals,
            )


@kernel
def with_claims(chance: float) -> float:
    """Claims speed a hand the more, the further it is from ready."""
    return np.sqrt(chance * np.sqrt(chance * READY_CHANCE))


@kernel
def bonus_in(deal: Record, settings: Record, holding: Record, kinds: int) -> int:
    return holding.bonus + settings.dora * (
        tiles_in(holding.held, holding.dora & kinds) + reds_in(deal, kinds)
    )


@kernel
def add_win(
    settings: Record,
    holding: Record,
    side: int,
    earned: int,
    bonus: int,
    chance: float,
    sort: int,
    totals: Record,
) -> None:
    """Count one way to win, which adds `earned` to the grade of the flowers and declared sets."""
    grade = min(max(holding.grade + earned, 0), TOP_GRADE)
    kept = settings.legal_share[side, grade]
    lost = settings.legal_share[side, max(grade - holding.fragile, 0)]
    chance *= KEEPS_NO_FLOWERS * kept + (1 - KEEPS_NO_FLOWERS) * lost
    worth = settings.worth[side, min(grade + bonus, TOP_GRADE)]
    totals.by_side[side, 0] += chance
    totals.by_side[side, 1] += chance * worth
    totals.by_side[side, 2] += chance * worth * worth
    totals.chance[sort] += chance
    totals.worth[sort] += chance * worth


@kernel
def special_chance(holding: Record, aim: Record, kinds: int) -> float:
    """Each useful tile that is drawn leaves fewer that are useful."""
    copies = scratch(KINDS, np.int8)
    for kind in range(KINDS):
        copies[kind] = (holding.counts[kind] + holding.unseen[kind]) * (kinds >> kind & 1)
    lacks, useful = special_need(holding.counts[:], copies, holding.sets, aim.shape)
    if not useful:
        return 0.0
    useful = useful & holding.held[0] if count_bits(useful) > 13 else useful  # any lone tile would do
    count = max(count_bits(useful), lacks)
    each, chance = DRAW_CHANCE * tiles_in(holding.live, useful) / count, 1.0
    for drawn in range(lacks):
        chance *= each * (count - drawn) / (drawn + 1)
    return chance


@kernel
def add_three_chows(deal: Record, model: Record, holding: Record, parts: Record, totals: Record) -> None:
    """The straights and the three like chows for which few tiles are missing."""
    for index in range(len(THREE_CHOWS)):
        starts, sort = THREE_CHOWS[index, 0] & ~holding.laid_chows[0], THREE_CHOWS[index, 1]
        needed = starts * 0b111
        sets = holding.sets - count_bits(starts)
        grades = model.chow_patterns[sort - STRAIGHT]
        missing = needed & ~holding.held[0]
        if not grades[CLOSED] or sets < 0 or count_bits(missing) > MOST_MISSING or missing & ~holding.live[0]:
            continue
        chance = chance_beside(model, holding, parts, needed, sets)
        while missing:
            chance *= DRAW_CHANCE * holding.unseen[lowest_bit(missing)]
            missing &= missing - 1
        plain, bonus = model.settings.aims[0].grade, bonus_in(deal, model.settings, holding, EVERY_KIND)
        add_win(
            model.settings,
            holding,
            OPEN,
            plain[OPEN] + grades[OPEN],
            bonus,
            with_claims(chance),
            sort,
            totals,
        )
        if holding.closed:
            add_win(
                model.settings, holding, CLOSED, plain[CLOSED] + grades[CLOSED], bonus, chance, sort, totals
            )


@kernel
def chance_beside(model: Record, holding: Record, parts: Record, needed: int, sets: int) -> float:
    """The chance of the other sets and the pair, from what is left when one of each `needed` is set aside."""
    table, keys = record_at(model.suit_table, SUIT_TABLE), scratch(SUITS, np.int64)
    two, three = scratch(STAGES, np.float32), scratch(STAGES, np.float32)
    keys[0] = holding.keys[0]
    keys[1] = holding.keys[1]
    keys[2] = holding.keys[2]
    needed &= holding.held[0]
    while needed:
        keys[lowest_bit(needed) // RANKS] -= PLACE[lowest_bit(needed)]
        needed &= needed - 1
    join(table.chances[row_of(table, keys[0])], table.chances[row_of(table, keys[1])], two)
    join(two, table.chances[row_of(table, keys[2])], three)
    return finish(three, parts.any_honours[:], sets)


@kernel
def join_suits(
    deal: Record, model: Record, holding: Record, parts: Record, reading: int, kinds: int, numbers: Array
) -> None:
    """The stages of the suits that have any of `kinds`, which are all three or one."""
    suits = parts.suits[reading]
    for suit in range(SUITS):
        if kinds >> suit * RANKS + FIVE & 1:
            update_suit(deal, model, holding, parts, reading, suit)
            copy_stages(numbers, (suits[suit],))
    if kinds & SIMPLES == SIMPLES:
        two = scratch(STAGES, np.float32)
        join(suits[0], suits[1], two)
        join(two, suits[2], numbers)


@kernel
def update_suit(deal: Record, model: Record, holding: Record, parts: Record, reading: int, suit: int) -> None:
    reds, kinds = deal.seats[deal.play.actor].reds[suit], CHARACTERS << suit * RANKS
    code = 1 + holding.keys[suit] * (COPIES + 1) + reds
    if parts.codes[reading, suit] == code:
        return
    parts.codes[reading, suit] = code
    table, stages = record_at(model.suit_table, SUIT_TABLE), parts.suits[reading, suit]
    usable = kinds & (SIMPLES if reading == ONLY_SIMPLES else EVERY_KIND)
    if reading == WITH_DORA:
        copy_stages(stages, (parts.suits[PLAIN, suit],))
        if (holding.dora & kinds or reds) and deal.rules.in_play & kinds & SIMPLES:
            weigh_dora(table, holding, suit, reds, stages)
    elif reading == ONLY_PUNGS or not deal.rules.in_play & kinds & SIMPLES:
        fill_alike(holding, usable, OPEN if reading == ONLY_PUNGS else CLOSED, stages)
    else:
        fill_suit(table, holding, suit, usable, stages)


@kernel
def weigh_dora(table: Record, holding: Record, suit: int, reds: int, stages: Array) -> None:
    """Multiply each stage by one more than the dora that it is expected to need, held or drawn."""
    key, used = key_of(holding, suit, EVERY_KIND), scratch(STAGES, np.float32)
    plain = table.chances[row_of(table, key)]
    for rank in range(RANKS):
        kind = suit * RANKS + rank
        is_dora, is_red = holding.dora >> kind & 1, reds > 0 and rank == FIVE
        if not is_dora and not is_red:
            continue
        held = key // PLACE[rank] % (COPIES + 1)
        for fewer in range(1, held + 1):
            without = table.chances[row_of(table, key - fewer * PLACE[rank])]
            times = is_dora + (is_red and fewer > held - reds)
            add_difference(used, (used, plain, without, times))
        if is_dora and holding.unseen[kind]:
            drawn = table.chances[row_of(table, key + PLACE[rank])]
            add_difference(used, (used, drawn, plain, DRAW_CHANCE * holding.unseen[kind]))
    raise_stages(stages, (stages, used, plain))


@kernel
def update_honours(settings: Record, holding: Record, parts: Record) -> None:
    if parts.honour_code == 1 + holding.keys[HONOUR_SUIT]:
        return
    parts.honour_code = 1 + holding.keys[HONOUR_SUIT]
    valued, others = scratch(STAGES, np.float32), scratch(STAGES, np.float32)
    parts.any_honours[:] = 0
    for side in (OPEN, CLOSED):
        fill_alike(holding, holding.valued, side, valued)
        fill_alike(holding, HONOURS & ~holding.valued, side, others)
        for pungs in range(VALUED_PUNGS):
            stages, alone, paired = parts.honours[side, pungs], valued[pungs], valued[WITH_PAIR + pungs]
            for sets in range(pungs, WITH_PAIR):
                rest = np.uint64(sets - pungs)
                stages[sets] = alone * others[rest]
                stages[WITH_PAIR + sets] = alone * others[np.uint64(WITH_PAIR) + rest] + paired * others[rest]
            for stage in range(STAGES * (side == CLOSED)):
                parts.any_honours[stage] += stages[stage]
    grade_pungs(settings, holding, parts.pung_grades[:])


@kernel
def grade_pungs(settings: Record, holding: Record, grades: Array) -> None:
    """What one, two and three more valued pungs earn, taking the likeliest first."""
    taken, count = holding.laid_pungs, 1
    for held in range(COPIES - 1, -1, -1):
        kinds = holding.valued & ~taken & (holding.held[held - 1] if held else HONOURS)
        while kinds and count < VALUED_PUNGS:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            grades[count] = grades[count - 1] + pung_grade(settings, holding, kind, taken)
            taken, count = taken | 1 << kind, count + 1
