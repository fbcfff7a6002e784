"""The best discard of many hands at once: the first row of `discards` for each, ties and all."""

from collections.abc import Container, Sequence
from itertools import pairwise

import numpy as np

from mjstats.analysis.choices import CHOICE, COMMON, LEAVING, NO_DISTANCE, choose_discards
from mjstats.analysis.discard_counts import FIGURES
from mjstats.analysis.discards import Discard
from mjstats.analysis.legal.plans import Plan, plan_for_setting, workspace
from mjstats.analysis.legal.reach import JUDGE
from mjstats.analysis.legal.setting import Setting, winning_choices
from mjstats.analysis.style import analysis_of
from mjstats.analysis.worth import bonus_by_face, honour_pung_values
from mjstats.base.native import Array, Record, address_of
from mjstats.rules.notes import as_values
from mjstats.rules.options import Rules
from mjstats.rules.situation import SituatedHand
from mjstats.scoring.records import MOST_MELDS, NOBODY
from mjstats.scoring.scorers import scorer_address
from mjstats.scoring.wins import win_array
from mjstats.shapes.tables import load_tables
from mjstats.tiles.faces import FIRST_FLOWER, KIND_OF_FACE, KINDS, RED_FIVES
from mjstats.tiles.groups import as_set, tiles_of
from mjstats.tiles.hand import Hand

SORT_STEP = 64
"""A declared set is one number: its sort in steps of this, and its lowest kind."""
NO_SET = SORT_STEP * SORT_STEP


def best_discards(rules: Rules, choices: Array) -> tuple[Array, Array]:
    """A `LEAVING` for each `CHOICE`'s best discard, and one for its `thrown`. The style `ranks_in_bulk`."""
    order, cuts = _alike(_settings(choices["hand"]))
    choices, found = choices[order], np.zeros((len(choices), 2), LEAVING)
    bonuses, figures = _bonuses(rules, choices["hand"]), np.zeros((KINDS, FIGURES), np.int64)
    addresses = address_of(load_tables()), address_of(workspace()), scorer_address(rules)
    for start, stop in pairwise(cuts):
        at = _setting(rules, choices["hand"][start])
        plan = plan_for_setting(at)
        common = np.array([(*addresses, *_common(at, plan))], COMMON)
        choose_discards(
            *(choices[start:stop], bonuses[start:stop], plan.goals, np.frombuffer(plan.judge, JUDGE)),
            *(common, rules.record_array, figures, found[start:stop]),
        )
    found = found[np.argsort(order)]
    return found[:, 0], found[:, 1]


def can_rank_in_bulk(situated: SituatedHand) -> bool:
    return situated.rules is not None and situated.whole and analysis_of(situated.rules).ranks_in_bulk


def choices_of(hands: Sequence[SituatedHand], barred: Sequence[Container[int]]) -> Array:
    """The `CHOICE` of hands that must discard and `can_rank_in_bulk`, with the faces that each must keep."""
    choices = np.zeros(len(hands), CHOICE)
    if hands:
        wins = b"".join([win_array(one, NOBODY, (), {}).tobytes() for one in hands])
        choices["hand"], choices["thrown"] = np.frombuffer(wins, CHOICE["hand"]), NOBODY
        choices["allowed"] = [
            as_set(face for face in one.hand.faces if face not in bars)
            for one, bars in zip(hands, barred, strict=True)
        ]
        choices["pile"] = [as_set(KIND_OF_FACE[face] for face in one.discarded) for one in hands]
        choices["reds"] = [[one.hand.faces.count(red) for red in RED_FIVES] for one in hands]
        choices["copies"], choices["left"] = [one.copies for one in hands], [one.left for one in hands]
    return choices


def as_leaving(row: Discard) -> tuple[int, ...]:
    """A row of `discards` as the fields of a `LEAVING`. A dead hand's shanten is NO_DISTANCE too."""
    shanten, distance = (NO_DISTANCE if one is None else one for one in (row.shanten, row.legal.distance))
    return row.face, shanten, row.accepted, row.ukeire, distance, row.legal.accepted, row.legal.ukeire


def _settings(hands: Array) -> Array:
    """A row of numbers for each hand, which are equal where the `Setting` is."""
    melds = hands["melds"]["sort"].astype(np.int64) * SORT_STEP + hands["melds"]["tile"]
    melds[np.arange(MOST_MELDS) >= hands["meld_count"][:, None]] = NO_SET
    others = [hands[name] for name in ("flowers", "seat", "prevailing", "last_copies", "notes")]
    return np.column_stack([np.sort(melds), *others])


def _alike(rows: Array) -> tuple[Array, list[int]]:
    """An order that brings equal rows together, and where each run of them starts and the last one ends."""
    order = np.lexsort(rows.T)
    starts = np.flatnonzero(np.diff(rows[order], axis=0).any(axis=1)) + 1
    return order, [0, *starts.tolist(), len(rows)] if len(rows) else []


def _setting(rules: Rules, hand: Record) -> Setting:
    melds = tuple(sorted((sort, tile) for sort, tile, *_ in hand["melds"][: hand["meld_count"]].tolist()))
    flowers, seat, prevailing = int(hand["flowers"]), int(hand["seat"]), int(hand["prevailing"])
    notes = as_values(hand["notes"][: len(rules.hand_notes)]) if rules.hand_notes else ()
    return Setting(
        *(rules, melds, flowers, seat, prevailing, False),
        last_copies=int(hand["last_copies"]),
        wind_shift=int(hand["wind_shift"]),
        within=winning_choices(rules, as_set(tiles_of(melds)), notes),
    )


def _common(at: Setting, plan: Plan) -> tuple[object, ...]:
    """The fields of `COMMON` after the addresses."""
    rules = at.rules
    flowers = [FIRST_FLOWER + bit for bit in range(at.flowers.bit_length()) if at.flowers >> bit & 1]
    has_won = bool(flowers) and rules.has_won_on_flowers(Hand.from_parts((), (), flowers))
    return (
        *(rules.hand_size // 3 - len(at.melds), rules.shape_bits, rules.has_furiten),
        *(at.may_declare_riichi and rules.declaration_pays, has_won, plan.any_shape),
        honour_pung_values(rules, at.wind, at.prevailing),
    )


def _bonuses(rules: Rules, hands: Array) -> Array:
    """By hand and face, as `Analysis.bonus_tiles`."""
    kinds, counts = hands["dora_indicators"].astype(np.int64), hands["dora_count"]
    turned = np.where(np.arange(kinds.shape[1]) < counts[:, None], kinds + 1, 0)
    _, examples, codes = np.unique(turned @ SORT_STEP ** np.arange(kinds.shape[1]), True, True)
    bonus_tiles = analysis_of(rules).bonus_tiles
    distinct = [bonus_by_face(bonus_tiles(rules, kinds[one, : counts[one]].tolist())) for one in examples]
    return np.array(distinct, np.int64)[codes]
