"""Each tile's chance to deal in, against one ready opponent or against a whole table."""

from collections.abc import Iterable
from types import EllipsisType
from typing import Any, Unpack

import numpy as np

from mjstats.base.errors import MahjongError, RulesError
from mjstats.base.frames import TileFrame
from mjstats.judge.danger.keywords import read_keywords
from mjstats.judge.danger.reading import Reading, lone_opponent, read_all_opponents, read_one_opponent
from mjstats.judge.danger.reasons import reason
from mjstats.players.prices import prices_of
from mjstats.rules.checks import true_or_false
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.situation import SITUATION_KEYS, SituatedHand, Situation, refuse_beside_position, situate
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.position.facts import SeatFacts
from mjstats.table.position.position import Position
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE, SEAT_NAMES
from mjstats.tiles.hand import HandLike, Meld

Tiles = str | Iterable[str]
KEYWORDS = (*SITUATION_KEYS, "pile", "melds", "passed", "claimed", "already_seen", "every_tile")
TABLE_COLUMNS = ("tile", "seat", "ready", "deal_in", "risk", "cost", "reason")


def danger(
    hand: HandLike | Position,
    rules: RulesLike | None = None,
    *,
    pile: Tiles | EllipsisType = ...,
    melds: str | Iterable[str | Meld] = "",
    passed: Tiles = "",
    claimed: Tiles = "",
    already_seen: bool = False,
    every_tile: bool = False,
    **situation: Unpack[Situation],
) -> TileFrame:
    """For each tile of the hand, safest first: the chance that a ready opponent can win on it, and why.

    `pile` is all that the opponent has discarded, in any order, and `melds` their sets. Both count as seen,
    so leave them out of `visible`, or say `already_seen=True`. `claimed` names the discards that are given
    twice, in a pile and in a set. `passed` is what others have discarded since the opponent's latest discard
    or riichi. `every_tile` adds the tiles that the hand may yet draw.

    A position gets a row for each tile and opponent. It adds their `seat`, the chance that they are `ready`,
    the `risk` that is `ready` times `deal_in`, and the `cost`: the points that dealing in would lose. It also
    reads the order of each pile, which tiles came from the hand, and the riichi tile.

    >>> table = danger("147m2588p3469s157z", "riichi", pile="19p4m1s57z", visible="11z")
    >>> table.loc[table.deal_in == 0, ["tile", "reason"]]
      tile                      reason
    0   4m  their own discard: furiten
    1   5z  their own discard: furiten
    2   7z  their own discard: furiten
    """
    if rules is None and not isinstance(hand, Position):
        raise RulesError(f"danger needs rules, such as {DEFAULT_PRESET!r}, or a mj.Position.")
    _require_sets(hand.rules if isinstance(hand, Position) else load_rules(rules))  # type: ignore[arg-type]
    situated = situate(hand, rules, situation, KEYWORDS)
    already_seen = true_or_false("already_seen", already_seen, MahjongError)
    every_tile = true_or_false("every_tile", every_tile, MahjongError)
    if isinstance(hand, Position):
        said = {"pile": pile is not ..., "already_seen": already_seen}
        lists = {"melds": melds, "passed": passed, "claimed": claimed}
        said |= {key: not isinstance(tiles, str) or tiles != "" for key, tiles in lists.items()}
        refuse_beside_position(hand, None, [key for key, is_given in said.items() if is_given])
        return _against_the_table(hand, situated, every_tile)
    if pile is ...:
        raise MahjongError("danger needs the opponent's discards as pile=, or a mj.Position.")
    opponent = read_keywords(situated, pile, melds, passed, claimed, already_seen)
    faces = _faces(situated, every_tile)
    readings = read_one_opponent(opponent, situated, _kinds(faces))
    table = TileFrame(_against_one(lone_opponent(situated), opponent, readings, faces, situated.rules))
    return TileFrame(table.sort_values("deal_in", kind="stable", ignore_index=True))


def _require_sets(rules: Rules) -> None:
    if rules.uses_card:
        raise RulesError(
            f"danger counts the waits of sets and a pair, which {rules.preset} rules don't have. "
            "mj.rollout gives each discard's chance to deal in at such a table."
        )


def _faces(situated: SituatedHand, every_tile: bool) -> list[int]:
    faces = list(dict.fromkeys(situated.hand.faces))
    if every_tile:
        faces += np.flatnonzero((situated.counts == 0) & (situated.left > 0)).tolist()
        faces.sort(key=KIND_OF_FACE.__getitem__)
    return faces


def _kinds(faces: list[int]) -> list[int]:
    return [KIND_OF_FACE[face] for face in faces]


def _against_one(
    seat: int, opponent: SeatFacts, readings: dict[int, Reading], faces: list[int], rules: Any
) -> dict[str, Any]:
    kinds = _kinds(faces)
    return {
        "tile": [FACE_NAMES[face] for face in faces],
        "deal_in": np.array([readings[kind].danger["waited_on"][seat, kind] for kind in kinds], float),
        "reason": [reason(kind, seat, opponent, readings[kind], rules) for kind in kinds],
    }


def _against_the_table(position: Position, situated: SituatedHand, every_tile: bool) -> TileFrame:
    """The tiles go by the sum of their risks, and each has its opponents in the order of the seats."""
    facts = position.facts
    if facts.offer:
        situated.see([facts.offer.face], "offered")
    faces, parts = _faces(situated, every_tile), []
    readings = read_all_opponents(facts, _kinds(faces))
    as_it_stands = readings[KIND_OF_FACE[situated.hand.faces[0]]].danger
    for seat, opponent in enumerate(facts.seats):
        if seat != facts.seat:
            part = _against_one(seat, opponent, readings, faces, facts.rules)
            ready = np.full(len(faces), float(as_it_stands["ready"][seat]))
            part |= {"seat": [SEAT_NAMES[seat]] * len(faces), "ready": ready, "risk": ready * part["deal_in"]}
            parts.append(part | {"cost": [_cost(seat, face, readings, facts.rules) for face in faces]})
    order = np.argsort(np.sum([part["risk"] for part in parts], axis=0), kind="stable").tolist()
    return TileFrame({name: [part[name][row] for row in order for part in parts] for name in TABLE_COLUMNS})


def _cost(seat: int, face: int, readings: dict[int, Reading], rules: Rules) -> float:
    """A tile that can't deal in gets the opponent's usual cost. A red five makes the hand a grade dearer."""
    kind = KIND_OF_FACE[face]
    danger, unit = readings[kind].danger, readings[kind].unit
    cost = unit * float(danger["tile_cost"][seat, kind] or danger["cost"][seat])
    if face == kind:
        return cost
    payments = prices_of(rules).on_discard
    return cost + float(np.interp(cost, payments[:-1], np.diff(payments)))
