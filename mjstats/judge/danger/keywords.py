"""One opponent from the keywords of `danger`, with their tiles counted as seen just once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from mjstats.base.errors import HandError
from mjstats.base.native import Array
from mjstats.rules.options import Rules
from mjstats.rules.situation import SituatedHand
from mjstats.table.position.facts import SeatFacts, Thrown
from mjstats.tiles.faces import CHOW, CONCEALED_KONG, FACE_NAMES, KIND_OF_FACE, KINDS
from mjstats.tiles.hand import Meld, read_melds, read_tiles


def read_keywords(
    situated: SituatedHand, pile: Any, melds: Any, passed: Any, claimed: Any, already_seen: bool
) -> SeatFacts:
    rules = situated.rules
    assert rules is not None
    sets = _read_sets(melds, rules)
    thrown, let_pass, twice = (
        _read_discards(key, tiles, rules)
        for key, tiles in (("pile", pile), ("passed", passed), ("claimed", claimed))
    )
    if len(thrown) > (wall := sum(rules.copies) - rules.players * rules.hand_size):
        raise HandError(
            f"pile has {len(thrown)} tiles, but a whole {rules.preset} wall has only {wall} after the deal. "
            "Give one opponent's discards as pile, and the others' as visible."
        )
    if already_seen:
        _require_seen(situated, thrown, sets)
    else:
        _see_once(situated, thrown, sets, twice)
    situated.see([kind for kind in _by_kind(let_pass) if not _on_table(situated)[kind]], "passed")
    return SeatFacts(
        pile=tuple(map(Thrown, sorted(thrown))),
        melds=sets,
        turns=len(thrown),
        passed=sum(1 << kind for kind in _by_kind(let_pass)),
    )


def _read_discards(key: str, tiles: Any, rules: Rules) -> list[int]:
    try:
        faces = [] if tiles is None else list(read_tiles(tiles))
    except HandError as error:
        raise HandError(f"In {key}: {error}") from None
    for face in faces:
        if KIND_OF_FACE[face] >= KINDS:
            raise HandError(
                f"{key} has {FACE_NAMES[face]}, but a flower is never discarded. Put it in visible."
            )
    rules.check_faces(faces, key)
    return faces


def _read_sets(melds: Any, rules: Rules) -> tuple[Meld, ...]:
    try:
        sets = () if melds is None else read_melds(melds)
    except HandError as error:
        raise HandError(f"In melds: {error}") from None
    if len(sets) > (most := rules.hand_size // 3):
        raise HandError(f"melds has {len(sets)} sets, but a {rules.preset} hand has at most {most}.")
    for meld in sets:
        if meld.sort == CHOW and not rules.claims_chows:
            raise HandError(f"melds has the chow {meld}, but these {rules.preset} rules claim no chows.")
    rules.check_faces(_faces_of(sets), "melds")
    return sets


def _see_once(situated: SituatedHand, pile: list[int], sets: Sequence[Meld], claimed: list[int]) -> None:
    """Count the opponent's tiles as seen, but for those that the rest of the position has given already."""
    theirs, left = pile + _faces_of(sets), situated.left
    # A claimed discard lies both in a pile and in an exposed set.
    between_us = _by_kind(pile) & _exposed(situated.hand.melds)
    between_us += _by_kind(situated.discarded) & _exposed(sets)
    with_others = (_by_kind(pile) + _exposed(sets)) & _by_kind(situated.visible)
    repeats = _by_kind(claimed)
    for kind in repeats - (between_us + with_others):
        raise HandError(
            f"claimed has one {FACE_NAMES[kind]} too many. It names tiles that are given twice: in pile "
            "and in a set of the hand or of visible, or in melds and in discarded or visible."
        )
    for kind, count in _by_kind(theirs).items():
        excess = count - repeats[kind] - int(left[kind])
        if excess > 0 and count - left[kind] > between_us[kind]:
            raise HandError(
                f"pile and melds have one {FACE_NAMES[kind]} too many, with the hand and the tiles seen. "
                "Leave them out of visible or say already_seen=True, and name a tile given twice in claimed."
            )
        repeats[kind] += max(excess, 0)
    for kind in repeats.elements():
        alike = [face for face in theirs if KIND_OF_FACE[face] == kind]
        theirs.remove(max(alike, key=lambda face: (face in situated.reds_seen, face == kind)))
    situated.see(theirs, "pile or melds")


def _require_seen(situated: SituatedHand, pile: list[int], sets: Sequence[Meld]) -> None:
    on_table = _on_table(situated)
    for kind, count in _by_kind(pile + _faces_of(sets)).items():
        if count > on_table[kind]:
            raise HandError(
                f"already_seen=True says that the situation includes pile and melds, but it lacks a "
                f"{FACE_NAMES[kind]}. Add it to visible, or leave already_seen out."
            )


def _on_table(situated: SituatedHand) -> Array:
    assert situated.rules is not None
    return np.array(situated.rules.copies[:KINDS]) - situated.left - situated.counts


def _faces_of(sets: Iterable[Meld]) -> list[int]:
    return [face for meld in sets for face in meld.faces]


def _exposed(sets: Iterable[Meld]) -> Counter[int]:
    """The tiles that may have been claimed: one of each kind in each exposed set."""
    return Counter(kind for meld in sets if meld.sort != CONCEALED_KONG for kind in _by_kind(meld.faces))


def _by_kind(faces: Iterable[int]) -> Counter[int]:
    return Counter(KIND_OF_FACE[face] for face in faces)
