"""Simulated odds of an American hand: one player draws, and discards as the built-in players do."""

import numpy as np

from mjstats.analysis.discard_counts import copies_left
from mjstats.analysis.odds.records import POINTS, READY, WON
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, scratch
from mjstats.base.randomness import shuffle, stream
from mjstats.styles.american.card.match import RACK, SHORTLIST, list_nearest, nearest_listed, take
from mjstats.styles.american.card.outlook import MIDDLE, TASTE, cheapest_tile, set_taste, weigh_targets
from mjstats.styles.american.card.record import HAND_TILES, MOST_TILES
from mjstats.styles.american.scorer import self_drawn_points
from mjstats.tiles.faces import ALL_KINDS

NEVER = 1000


@kernel
def play_draws(
    card: Record, root: Record, draws: int, greedy: bool, changes: int, seed: int, trials: Array
) -> None:
    """For each trial: after how many draws the rack was first ready and won, or NEVER, and its points."""
    racks, near, wall = scratch(1, RACK), scratch(1, SHORTLIST)[0], scratch(MOST_TILES, np.int8)
    taste = scratch(1, TASTE)[0]
    set_taste(card, True, 1.0 * greedy, taste)
    for number in range(len(trials)):
        racks[0], unseen = root, 0
        for tile in range(ALL_KINDS):
            wall[unseen : unseen + root.left[tile]] = tile
            unseen += root.left[tile]
        shuffle(wall, unseen, stream(seed, number))
        play_wall(card, racks[0], near, taste, wall[:draws], changes, trials[number])


@kernel
def play_wall(
    card: Record, rack: Record, near: Record, taste: Record, wall: Array, changes: int, trial: Array
) -> None:
    """Keep each draw that brings the rack nearer, and the first `changes` others that widen it."""
    list_nearest(card, rack, 0, HAND_TILES, near)
    missing, wanted = nearest_listed(card, rack, near)
    trial[READY], trial[WON], trial[POINTS] = 0 if missing == 1 else NEVER, NEVER, 0
    for made in range(len(wall)):
        drawn = wall[made]
        take(rack, drawn, 1)
        helps = (wanted >> drawn) & 1
        if helps and missing == 1:
            trial[WON], trial[POINTS] = made + 1, self_drawn_points(card, rack)
            return
        discard = drawn + 0
        if helps or changes:
            choice, then = choose_discard(card, rack, near, taste)
            if helps or copies_left(then, rack.left[:]) > copies_left(wanted, rack.left[:]):
                discard, wanted, missing, changes = choice, then, missing - helps, changes - 1 + helps
        rack.counts[discard] -= 1
        if missing == 1:
            trial[READY] = min(trial[READY], made + 1)


@kernel
def choose_discard(card: Record, rack: Record, near: Record, taste: Record) -> tuple[int, int]:
    """The cheapest discard that keeps the distance, and the set of tiles that the rack then wants."""
    losses, tiles = scratch(ALL_KINDS, np.float64), 0
    missing = list_nearest(card, rack, 0, HAND_TILES, near)
    weigh_targets(card, rack, near, taste, MIDDLE, losses)
    for tile in range(ALL_KINDS):
        tiles |= (rack.counts[tile] > 0) << tile
    while True:
        tile = cheapest_tile(rack, losses, tiles)
        tiles &= ~(1 << tile)
        rack.counts[tile] -= 1
        then, wanted = nearest_listed(card, rack, near)
        rack.counts[tile] += 1
        if then == missing or tiles == 0:
            return tile, wanted
