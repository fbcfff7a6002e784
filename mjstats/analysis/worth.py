"""What sets apart discards that leave a hand equally near and equally wide."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mjstats.analysis.legal.plans import Route
from mjstats.analysis.near_wins import points_after_a_draw, points_when_ready
from mjstats.analysis.tile_loss import tile_loss
from mjstats.base.native import Array
from mjstats.rules.options import Rules
from mjstats.rules.situation import SituatedHand
from mjstats.scoring.records import NOBODY, WIN
from mjstats.scoring.scorers import score_wins, scorer_address
from mjstats.scoring.wins import win_array
from mjstats.shapes.tables import load_tables
from mjstats.tiles.faces import EAST, FACES, KIND_OF_FACE, KINDS, RED_FIVES
from mjstats.tiles.hand import read_tiles

PLAIN_PAIR, PLAIN_CHOWS = read_tiles("99s"), read_tiles("234p678p345s567s")
"""They complete a hand around a pung of honours, and make no pattern of their own."""


class TileLoss(NamedTuple):
    """What a hand gives up with one tile. Of two tiles, the one that compares lower is thrown first."""

    bonus: int = 0  # what the tile adds to any win, as a dora does
    value: float = 0  # what the sets that it could make would add
    use: float = 0  # how easily those sets come
    company: int = 0  # the tiles of its suit in the hand, for a flush


def points_within_reach(situated: SituatedHand, thrown: int | None, route: Route, **fields: int) -> int:
    """A measure of what the hand pays after a discard, if it is ready or one from ready; else 0.

    It adds up the points of every way to win soonest, so it compares only hands at the same distance.
    `fields` are those of `WIN` that the win is assumed to have.
    """
    rules = situated.rules
    if rules is None or route.distance not in (0, 1) or not situated.whole:
        return 0
    wins, faces = win_array(situated, NOBODY, (), fields), list(situated.hand.faces)
    if thrown is not None:
        wins["counts"][0, KIND_OF_FACE[thrown]] -= 1
    if thrown is not None and thrown in RED_FIVES:
        wins["reds"] -= 1
        faces.remove(thrown)
    scoring, left = (scorer_address(rules), wins, rules.record_array), situated.all_left.copy()
    if route.distance == 0:
        return points_when_ready(*scoring, left, route.accepted)
    reds = np.bincount([KIND_OF_FACE[face] for face in faces if face in RED_FIVES], minlength=KINDS)
    shape = situated.sets, situated.shapes
    return points_after_a_draw(load_tables(), *scoring, situated.copies, left, reds, *shape, route.accepted)


def tile_losses(situated: SituatedHand, faces: Sequence[int], bonus: Mapping[int, int]) -> list[TileLoss]:
    """The loss of each face, by the sets that it could make with unseen tiles. `bonus` is by face."""
    rules, by_face = situated.rules, bonus_by_face(bonus)
    values = honour_pung_values(rules, situated.wind, situated.prevailing)
    return [
        TileLoss(*tile_loss(situated.counts, situated.left, by_face, values, face, KIND_OF_FACE[face]))
        for face in faces
    ]


def bonus_by_face(bonus: Mapping[int, int]) -> Array:
    by_face = np.zeros(FACES, np.int64)
    for face, value in bonus.items():
        by_face[face] = value
    return by_face


@lru_cache(maxsize=256)
def honour_pung_values(rules: Rules, seat: int, prevailing: int) -> Array:
    """By kind, how much more the scorer gives for an honour's pung than for that of the cheapest honour."""
    honours, others = range(EAST, KINDS), [*PLAIN_PAIR, *PLAIN_CHOWS][: rules.hand_size - 2]
    wins = np.zeros(len(honours), WIN)
    wins["counts"][:, :KINDS] = np.bincount(others, minlength=KINDS)
    wins["counts"][range(len(honours)), honours] = 3
    wins["winning_tile"], wins["seat"], wins["prevailing"] = PLAIN_PAIR[0], seat, prevailing
    wins["discarder"] = wins["liable"] = NOBODY
    values = score_wins(wins, rules)["value"]
    return np.concatenate([np.zeros(EAST, np.int64), values - values.min()])
