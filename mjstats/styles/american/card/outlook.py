"""How promising each target of a card is, and so which tiles an American hand can best spare.

Distance treats all missing tiles alike, but a tile for a kong may be drawn, claimed or replaced by a joker,
and a tile for a pair must be drawn. The *outlook* is a rough chance to finish, good for ranking only: every
unseen copy comes to the player with one fixed chance, or is discarded for them to claim with another.
"""

from math import comb

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.lanes import CHANCES, make_convolve
from mjstats.base.native import Array, Record, lowest_bit, record_type, scratch
from mjstats.styles.american.card.match import group_lacks, groups_lacking
from mjstats.styles.american.card.record import HAND_TILES, MOST_JOKERS, MOST_LINES
from mjstats.tiles.faces import JOKER

MOST_COPIES = 8
SPAN = MOST_COPIES + 1
CHARLESTON, EARLY, MIDDLE, LATE = range(4)
# The chances and weights below are round estimates that no script fits. They serve only to rank targets.
DRAW_CHANCE = (0.22, 0.16, 0.12, 0.06)  # by stage: that one unseen copy comes to this player in time
CLAIM_CHANCE = (0.30, 0.30, 0.25, 0.14)  # that it is discarded when they can claim it
LAST_TILE_SHARE = 0.3  # of that chance, for tiles that can be claimed only to win

# The share of a target's outlook that is lost with one of its tiles.
SINGLE_LOSS, GROUP_LOSS, SPARE_LOSS = 0.85, 0.65, 0.05
STEP_WEIGHT = 0.3 ** np.arange(HAND_TILES + 1)
"""By tiles missing, a target's weight. Far targets count for less, since a hand can't keep tiles for all."""
TIE_BREAK = 1e-15

TASTE = record_type(
    ("weighs_ease", np.bool_),  # a target's weight follows from its outlook as well as from its distance
    ("appeal", np.float64, MOST_LINES),  # and is multiplied by this, for its line
)
add_shortfall = make_convolve(SPAN)


def _shortfalls(draw: float, claim: float) -> Array:
    """By copies left and copies lacking, the chance to end 0, 1, 2... short. The last copy may be claimed."""
    table = np.zeros((MOST_JOKERS + 1, SPAN, SPAN))
    for left, lacking, drawn in np.ndindex(MOST_JOKERS + 1, SPAN, MOST_JOKERS + 1):
        chance = comb(left, drawn) * draw**drawn * (1 - draw) ** (left - drawn)
        claimed = 1 - (1 - claim) ** (left - drawn)
        table[left, lacking, max(0, lacking - drawn)] += chance * (1 - claimed)
        table[left, lacking, max(0, lacking - drawn - 1)] += chance * claimed
    return table


FOR_EXPOSING, FOR_WINNING, NEVER_CLAIMED = range(3)
SHORTFALL = np.array(
    [
        [_shortfalls(draw, claim * share) for share in (1, LAST_TILE_SHARE, 0)]
        for draw, claim in zip(DRAW_CHANCE, CLAIM_CHANCE, strict=True)
    ],
    np.float32,
)
COMPLETED = SHORTFALL[..., 0].copy()
"""The chances to end with none short, close together since they are read most."""


@kernel
def outlook(target: Record, rack: Record, stage: int) -> float:
    """A rough chance that the rack becomes a target that it can reach."""
    claim = FOR_WINNING if target.concealed else FOR_EXPOSING
    singles = 1.0
    short = scratch(CHANCES, np.float32)  # the chance that the groups end 0, 1, 2... tiles short
    short[0] = 1
    for index in range(target.part_count):
        part = target.parts[index]
        left, unpaired = rack.left[part.tile], max(0, part.singles - rack.counts[part.tile])
        singles *= COMPLETED[stage, FOR_WINNING, left, unpaired]
        lacking = min(group_lacks(part, rack), MOST_COPIES)
        if lacking > 0:
            add_shortfall(short, SHORTFALL[stage, claim, left - unpaired, lacking])
    filled, with_jokers = 0.0, COMPLETED[stage, NEVER_CLAIMED, rack.left[JOKER]]
    for tiles in range(SPAN):
        filled += short[tiles] * with_jokers[max(0, tiles - rack.counts[JOKER])]
    return singles * filled


@kernel
def add_losses(target: Record, rack: Record, weight: float, losses: Array) -> None:
    """Add to each kind how much of a target's weight would go with one copy of it."""
    jokers_to_spare = groups_lacking(target, rack) < rack.counts[JOKER]
    in_a_group = SPARE_LOSS if jokers_to_spare else GROUP_LOSS
    for index in range(target.part_count):
        part = target.parts[index]
        is_single = rack.counts[part.tile] <= part.singles
        is_grouped = (group_lacks(part, rack) >= 0) & (not is_single)
        losses[part.tile] += weight * (SINGLE_LOSS * is_single + in_a_group * is_grouped)
    losses[JOKER] += weight * (not jokers_to_spare)


@kernel
def set_taste(card: Record, weighs_ease: bool, greed: float, taste: Record) -> None:
    """A line's appeal grows with the power `greed` of its value."""
    taste.weighs_ease, line = weighs_ease, -1
    for target in card.targets[: card.target_count]:
        if target.line != line:
            line = target.line + 0
            taste.appeal[line] = (target.value / card.usual_value) ** greed


@kernel
def weigh_targets(
    card: Record, rack: Record, near: Record, taste: Record, stage: int, losses: Array
) -> float:
    """The total weight of the listed targets.

    `losses` gets what each kind's discard would cost of it, unless it is an empty array.
    """
    total = 0.0
    for entry in range(near.length):
        target = card.targets[near.target[entry]]
        weight = STEP_WEIGHT[near.missing[entry]]
        if taste.weighs_ease:
            weight *= outlook(target, rack, stage)
        weight *= taste.appeal[target.line]
        if len(losses):
            add_losses(target, rack, weight, losses)
        total += weight
    return total


@kernel
def stage_of(draws: int) -> int:
    """The stage of a deal in which a player has so many draws to come."""
    return EARLY if draws > 16 else MIDDLE if draws > 7 else LATE


@kernel
def cheapest_tile(rack: Record, costs: Array, tiles: int) -> int:
    """The tile of a set that costs least. Of equals, the one with the fewest copies to go with it."""
    best, least = lowest_bit(tiles), np.inf
    while tiles:
        tile = lowest_bit(tiles)
        tiles &= tiles - 1
        company = 100 if tile == JOKER else 2 * rack.counts[tile] + rack.left[tile]
        cost = costs[tile] + TIE_BREAK * company
        if cost < least:
            best, least = tile, cost
    return best
