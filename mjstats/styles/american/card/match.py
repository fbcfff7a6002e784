"""How far an American hand is from the targets of a card."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.lanes import (
    EVERY_LANE,
    LANES,
    at_most,
    each,
    greater,
    halves,
    least_of,
    lesser,
    load,
    minus,
    plus,
    store,
    unset_record,
    where,
)
from mjstats.base.native import Array, Record, count_bits, lowest_bit, record_type, scratch
from mjstats.shapes.tables import NO_WAY
from mjstats.styles.american.card.record import (
    HAND_TILES,
    MOST_BLOCKS,
    MOST_EXPOSURES,
    MOST_TARGETS,
    NATURAL_KINDS,
)
from mjstats.tiles.faces import ALL_KINDS, JOKER

OUT_OF_REACH = HAND_TILES + 1
NATURALS = (1 << NATURAL_KINDS) - 1

RACK = record_type(
    ("counts", np.int8, ALL_KINDS),  # concealed
    ("left", np.int8, ALL_KINDS),  # copies that may still come
    ("exposed", np.int8, ALL_KINDS),  # tiles in exposures; a joker counts as the kind it stands for
    ("exposed_jokers", np.int8),
    ("exposure_count", np.int8),
    ("exposure_tile", np.int8, MOST_EXPOSURES),
    ("exposure_length", np.int8, MOST_EXPOSURES),
)
"""One player's tiles."""

SHORTLIST = record_type(
    ("length", np.int64),
    ("fewest", np.int64),  # what the nearest target misses, or NO_WAY
    ("target", np.uint16, MOST_TARGETS),
    ("missing", np.int8, MOST_TARGETS),
    # By block, what `measure_blocks` finds:
    ("open", np.int64, MOST_BLOCKS),  # the targets that the exposures and the singles left allow
    ("sure", np.int64, MOST_BLOCKS),  # those whose distance is certain, and not just a lower bound
    ("distances", np.int8, (MOST_BLOCKS, LANES)),
)
"""`list_nearest` fills all that is read of it, so it can be an `unset_record`."""


@kernel
def take(rack: Record, tile: int, copies: int) -> None:
    """Move copies of a tile from those left onto the rack, or back when the number is negative."""
    rack.counts[tile] += copies
    rack.left[tile] -= copies


@kernel
def add_exposure(rack: Record, tile: int, length: int, jokers: int) -> None:
    rack.exposure_tile[rack.exposure_count] = tile
    rack.exposure_length[rack.exposure_count] = length
    rack.exposure_count += 1
    rack.exposed[tile] += length
    rack.exposed_jokers += jokers


@kernel
def drop_exposure(rack: Record, jokers: int) -> None:
    """Undo the latest `add_exposure`."""
    rack.exposure_count -= 1
    rack.exposed[rack.exposure_tile[rack.exposure_count]] -= rack.exposure_length[rack.exposure_count]
    rack.exposed_jokers -= jokers


@kernel
def allows_exposures(target: Record, rack: Record) -> bool:
    """Whether each exposure is a whole group of the target: an exposed pung never grows into a kong."""
    taken = 0
    for exposure in range(rack.exposure_count):
        before = taken
        for group in range(target.group_count):
            alike = target.group_tile[group] == rack.exposure_tile[exposure]
            if alike and target.group_length[group] == rack.exposure_length[exposure] and taken == before:
                taken |= 1 << group
        if taken == before or target.concealed:
            return False
    return True


@kernel
def row_start(card: Record, kind: int, copies: int) -> int:
    """Where the blocks for so many copies of a kind begin, in `uses` and `more_singles`."""
    return (copies * NATURAL_KINDS + kind) * card.block_count


@kernel
def targets_exposing(card: Record, rack: Record, chosen: Array) -> int:
    """Write each block's set of targets that allow the rack's exposures. Returns 0 if all are empty."""
    blocks, found = card.block_count, 0
    for block in range(blocks):
        chosen[block] = card.every_target[block]
    for exposure in range(rack.exposure_count):
        tile, length, alike = rack.exposure_tile[exposure], rack.exposure_length[exposure], 0
        for earlier in range(exposure):
            alike += rack.exposure_tile[earlier] == tile and rack.exposure_length[earlier] == length
        exposes = card.exposes[tile, length, alike]
        for block in range(blocks):
            chosen[block] &= exposes[block]
    for block in range(blocks):
        found |= chosen[block]
    return found


@kernel
def drop_short_of_singles(card: Record, available: Array, chosen: Array) -> None:
    """Take out of each block's set the targets whose singles and pairs need more copies than these."""
    scarce = ~at_most(load(card.most_singles), load(available)) & NATURALS
    while scarce:
        kind = lowest_bit(scarce)
        scarce &= scarce - 1
        too_many = card.more_singles[row_start(card, kind, available[kind]) :]
        for block in range(card.block_count):
            chosen[block] &= ~too_many[block]


@kernel
def fits_the_card(card: Record, rack: Record) -> bool:
    """Whether some line has all of the rack's exposures."""
    return targets_exposing(card, rack, unset_record(SHORTLIST).open[:]) != 0


@kernel
def missing_tiles(target: Record, rack: Record) -> int:
    """The fewest tiles that the rack must gain to be the target, or NO_WAY."""
    if rack.exposure_count and not allows_exposures(target, rack):
        return NO_WAY
    singles = grouped = jokers_needed = 0
    for index in range(target.part_count):
        part = target.parts[index]
        held, left = rack.counts[part.tile], rack.left[part.tile]
        short = max(0, part.singles - held)  # natural tiles go to singles and pairs first
        if short > left:
            return NO_WAY
        lacking = max(0, part.singles + part.grouped - rack.exposed[part.tile] - held)
        singles += short
        grouped += lacking - short
        jokers_needed += max(0, lacking - left)
    if jokers_needed > rack.counts[JOKER] + rack.left[JOKER]:
        return NO_WAY
    return singles + max(0, grouped - rack.counts[JOKER])


@kernel
def group_lacks(part: Record, rack: Record) -> int:
    """How many natural tiles the groups of one kind lack; negative when the rack has some to spare."""
    return part.grouped - rack.exposed[part.tile] - max(0, rack.counts[part.tile] - part.singles)


@kernel
def groups_lacking(target: Record, rack: Record) -> int:
    """How many jokers the rack could use."""
    lacking = 0
    for index in range(target.part_count):
        lacking += max(0, group_lacks(target.parts[index], rack))
    return lacking


@kernel
def wanted_tiles(target: Record, rack: Record) -> int:
    """The set of tiles with a copy left that bring the rack nearer to a target it can reach."""
    groups_open = groups_lacking(target, rack) > rack.counts[JOKER]
    wanted = 1 << JOKER if groups_open and rack.left[JOKER] else 0
    for index in range(target.part_count):
        part = target.parts[index]
        helps = rack.counts[part.tile] < part.singles or (groups_open and group_lacks(part, rack) > 0)
        if helps and rack.left[part.tile]:
            wanted |= 1 << part.tile
    return wanted


@kernel
def find_rows(card: Record, rack: Record, rows: Array) -> None:
    """Write the `row_start` for the rack's copies of each natural kind. The rest stay 0: a row of zeros."""
    kinds = ~at_most(plus(load(rack.counts), load(rack.exposed)), each(0)) & NATURALS
    for place in range(count_bits(kinds)):
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        rows[place] = row_start(card, kind, rack.counts[kind] + rack.exposed[kind])


@kernel
def measure_blocks(card: Record, rack: Record, near: Record) -> int:
    """Do as `missing_tiles` for a block of targets at a time. Returns the least of the distances.

    A target misses the singles that the rack lacks, or all that it lacks less the jokers, whichever is more.
    That is too few if the jokers run out, or if it takes an exposed tile for a single.
    """
    if not targets_exposing(card, rack, near.open[:]):
        return OUT_OF_REACH
    available, rows = scratch(LANES, np.int8), scratch(HAND_TILES, np.uint32)
    store(available, plus(load(rack.counts), load(rack.left)))
    drop_short_of_singles(card, available, near.open[:])
    find_rows(card, rack, rows)
    jokers, least = each(rack.counts[JOKER]), each(OUT_OF_REACH)
    all_jokers, unexposed = each(available[JOKER]), 0 if rack.exposure_count else EVERY_LANE
    for block in range(card.block_count):
        if near.open[block] == 0:
            store(near.distances[block], each(OUT_OF_REACH))
            continue
        used, uses = each(0), card.uses[block:]
        for place in range(HAND_TILES):
            used = plus(used, load(uses[rows[place]]))
        in_all, as_singles = halves(used)
        lacking, singles = minus(each(HAND_TILES), in_all), minus(load(card.single_count[block]), as_singles)
        distances = greater(singles, minus(lacking, jokers))
        store(near.distances[block], distances)
        near.sure[block] = at_most(minus(lacking, singles), all_jokers) & unexposed
        least = where(near.open[block], lesser(least, distances), least)
    return least_of(least)


@kernel
def list_within(card: Record, rack: Record, most: int, near: Record) -> None:
    """List the measured targets that miss at most so many tiles, in the order of the card."""
    length, fewest = 0, NO_WAY
    for block in range(card.block_count):
        lanes = near.open[block] & at_most(load(near.distances[block]), each(most))
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            target, missing = LANES * block + lane, near.distances[block, lane] + 0
            if not near.sure[block] >> lane & 1:
                missing = missing_tiles(card.targets[target], rack)
            if missing <= most:
                near.target[length], near.missing[length] = target, missing
                length, fewest = length + 1, min(fewest, missing)
    near.length, near.fewest = length, fewest


@kernel
def list_nearest(card: Record, rack: Record, slack: int, most: int, near: Record) -> int:
    """List the targets that miss at most `slack` tiles more than the nearest, and `most` in all.

    Returns what the nearest misses, or NO_WAY.
    """
    near.length, near.fewest = 0, NO_WAY
    for least in range(measure_blocks(card, rack, near), min(most, HAND_TILES) + 1):
        list_within(card, rack, min(most, least + slack), near)
        if near.fewest == least:  # else that bound was too low
            break
    return near.fewest


@kernel
def nearest_listed(card: Record, rack: Record, near: Record) -> tuple[int, int]:
    """Among listed targets: the fewest tiles missing, and the set of tiles that lower that number."""
    fewest, wanted = NO_WAY, 0
    for entry in range(near.length):
        target = card.targets[near.target[entry]]
        missing = missing_tiles(target, rack)
        if missing < fewest:
            fewest, wanted = missing, 0
        if missing == fewest and missing != NO_WAY:
            wanted |= wanted_tiles(target, rack)
    return fewest, wanted


@kernel
def nearest(card: Record, rack: Record) -> tuple[int, int]:
    """On the whole card: the fewest tiles missing, and the set of tiles that lower that number."""
    near = unset_record(SHORTLIST)
    fewest, wanted = list_nearest(card, rack, 0, HAND_TILES, near), 0
    for index in near.target[: near.length]:
        wanted |= wanted_tiles(card.targets[index], rack)
    return fewest, wanted
