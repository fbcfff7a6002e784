"""Shanten by its definition: list the complete hands, and see how many tiles the nearest one lacks."""

from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import inf

import numpy as np

SUITS = [range(0, 9), range(9, 18), range(18, 27), range(27, 34)]
ORPHANS = [0, 8, 9, 17, 18, 26, *range(27, 34)]


@cache
def suit_targets(ranks, sets, pair, sorts):
    """The counts of every way to make that many sets and pairs in one suit, a column each."""
    groups = [[r] * 3 for r in range(ranks) if "pung" in sorts]
    groups += [[r, r + 1, r + 2] for r in range(7) if ranks == 9 and "chow" in sorts]
    pairs = [[r, r] for r in range(ranks)] if pair else [[]]
    hands = {
        tuple(sorted(sum(some, two))) for some in combinations_with_replacement(groups, sets) for two in pairs
    }
    counts = [[hand.count(r) for r in range(ranks)] for hand in hands]
    return np.array([c for c in counts if max(c) <= 4], np.int8).reshape(-1, ranks).T.copy()


def nearest(targets, counts, copies):
    lacking = np.maximum(targets - np.array(counts, np.int8)[:, None], 0).sum(axis=0, dtype=np.int8)
    possible = (targets <= np.array(copies, np.int8)[:, None]).all(axis=0)
    return int(lacking[possible].min()) if possible.any() else inf


@cache
def suit_lacking(counts, copies, sets, pair, sorts=("chow", "pung")):
    return nearest(suit_targets(len(counts), sets, pair, sorts), counts, copies)


def standard(counts, copies, sets, sorts=("chow", "pung")):
    parts = [(tuple(counts[s.start : s.stop]), tuple(copies[s.start : s.stop])) for s in SUITS]
    rows = [
        [[suit_lacking(*part, n, pair, sorts) for pair in (0, 1)] for n in range(sets + 1)] for part in parts
    ]
    shares = (share for share in product(range(sets + 1), repeat=4) if sum(share) == sets)
    return min(
        sum(rows[suit][n][suit == paired] for suit, n in enumerate(share))
        for share in shares
        for paired in range(4)
    )


def pairs(counts, copies, most, without=None):
    """Seven pairs, with at most `most` tiles of a kind: take the cheapest pairs there are."""
    costs = [
        min(max(upto - counts[t], 0), 2)
        for t in range(34)
        for upto in (2, 4)
        if upto <= min(most, copies[t]) and t != without
    ]
    return sum(sorted(costs)[:7]) if len(costs) >= 7 else inf


def eight_pairs(counts, copies):
    return min(
        (max(3 - counts[t], 0) + pairs(counts, copies, 4, t) for t in range(34) if copies[t] >= 3),
        default=inf,
    )


@cache
def listed(shape):
    hands = {
        "thirteen_orphans": [[*ORPHANS, t] for t in ORPHANS],
        "pure_sequence": [[*s, *run] for s in SUITS[:3] for run in (s[:5], s[4:])],
        "honour_sequence": [[*s, *five] for s in SUITS[:3] for five in combinations(SUITS[3], 5)],
    }[shape]
    return np.array([np.bincount(hand, minlength=34) for hand in hands], np.int8).T


def shanten(counts, copies, shapes, sets=None):
    """`inf` when there is no way. The caller leaves out the shapes that the hand's size rules out."""
    counts, copies = list(map(int, counts)), list(map(int, copies))
    ways = {
        "standard": lambda: standard(counts, copies, sum(counts) // 3 if sets is None else sets),
        "seven_pairs": lambda: pairs(counts, copies, 2),
        "twins": lambda: pairs(counts, copies, 4),
        "eight_pairs": lambda: eight_pairs(counts, copies),
    }
    return min(ways[s]() if s in ways else nearest(listed(s), counts, copies) for s in shapes) - 1


def accepted(counts, copies, shapes):
    sets, now = sum(map(int, counts)) // 3, shanten(counts, copies, shapes)
    drawn = np.asarray(counts) + np.eye(34, dtype=int)
    return [t for t in range(34) if counts[t] < copies[t] and shanten(drawn[t], copies, shapes, sets) < now]


def draw(random, copies, size, kinds=34):
    """Counts of a random hand. Few `kinds` next to one another make a dense hand with many copies."""
    start = random.integers(34)
    chosen = sorted(np.flatnonzero(copies), key=lambda t: (t - start) % 34)
    while sum(copies[t] for t in chosen[:kinds]) < size:
        kinds += 1
    wall = np.repeat(chosen[:kinds], np.asarray(copies)[chosen[:kinds]])
    return np.bincount(random.permutation(wall)[:size], minlength=34).astype(np.int8)


def text(counts):
    return "".join(f"{t % 9 + 1}{'mpsz'[t // 9]}" * int(counts[t]) for t in range(34))


def hand_with_sets(random, size, melds, kinds):
    """The text, concealed counts and spare copies of a hand whose sets lie among its concealed tiles."""
    copies, written = np.full(34, 4), ""
    start = int(random.integers(34))
    while written.count("[") + written.count("(") < melds:
        low = (start + int(random.integers(kinds))) % 34
        tiles = [[low] * 3, [low] * 4, [low, low + 1, low + 2]][
            random.integers(3 if low < 27 and low % 9 < 7 else 2)
        ]
        used = np.bincount(tiles, minlength=34)
        if (used <= copies).all():
            copies -= used
            digits = "".join(str(t % 9 + 1) for t in tiles) + "mpsz"[low // 9]
            written += f"({digits})" if len(tiles) == 4 and random.integers(2) else f"[{digits}]"
    near = [(start + step) % 34 for step in range(34)]
    wall = np.repeat(near, copies[near])[: max(2 * kinds, size)]
    counts = np.bincount(random.permutation(wall)[: size - 3 * melds], minlength=34).astype(np.int8)
    return text(counts) + written, counts, copies
