"""Running the danger model of `players/learned` on a typed question."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, address_of, record_at, scratch
from mjstats.judge.gaps import gaps_of
from mjstats.players.holding import HOLDING, read_holding
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.network import WORK
from mjstats.players.learned.opponents import DANGER, read_danger
from mjstats.players.learned.possible_waits import barred_kinds
from mjstats.players.learned.pricing import priced_model, set_weights
from mjstats.players.learned.signs import FLOWERS_UNKNOWN, ORDER_UNKNOWN
from mjstats.players.learned.weights import load_weights, weights_path
from mjstats.rules.loading import load_rules
from mjstats.rules.options import Rules
from mjstats.rules.record import MOST_PLAYERS
from mjstats.rules.situation import SituatedHand
from mjstats.styles import DEFAULT_PRESET, style_part
from mjstats.table.position.facts import Facts, SeatFacts
from mjstats.table.position.layout import lay_table
from mjstats.table.state import DEAL
from mjstats.tiles.faces import KINDS
from mjstats.tiles.groups import as_set


class Reading(NamedTuple):
    """What the model says of a table when the player holds a tile of some kind."""

    danger: Record  # a `DANGER`
    unseen: Array  # by kind
    barred: Array  # by seat, the set of kinds on which it may not win
    unit: float  # the points of an ordinary win


def read_all_opponents(facts: Facts, kinds: list[int]) -> dict[int, Reading]:
    return _read(lay_table(facts), facts.rules, gaps_of(facts), kinds)


def read_one_opponent(opponent: SeatFacts, situated: SituatedHand, kinds: list[int]) -> dict[int, Reading]:
    """The opponent sits at `lone_opponent`. Their seat, their riichi and their pile's order don't count."""
    rules = situated.rules
    assert rules is not None
    seats = [SeatFacts()] * rules.players
    seats[situated.seat], seats[lone_opponent(situated)] = SeatFacts(melds=situated.hand.melds), opponent
    drawn = rules.players * (rules.hand_size + opponent.turns)
    left = max(sum(rules.copies) - int(rules.record["dead_wall"]) - drawn, 0)
    facts = Facts(rules, situated.seat, situated.hand, tuple(seats), left, prevailing=situated.prevailing)
    deals = lay_table(facts._replace(indicators=situated.indicators))
    deals["play"]["seen"][0, :KINDS] = np.array(rules.copies[:KINDS]) - situated.left - situated.counts
    return _read(deals, rules, [ORDER_UNKNOWN | FLOWERS_UNKNOWN] * MOST_PLAYERS, kinds)


def lone_opponent(situated: SituatedHand) -> int:
    assert situated.rules is not None
    return (situated.seat + 1) % situated.rules.players


def _read(deals: Array, rules: Rules, gaps: list[int], kinds: list[int]) -> dict[int, Reading]:
    """One reading serves the kinds that the hand holds. Any other is read as if it had just been drawn."""
    model, play = _model(rules), deals[0]["play"]
    counts = deals[0]["seats"][play["actor"]]["hand"]["counts"]
    held = [kind for kind in kinds if counts[kind]]
    readings = dict.fromkeys(held, _reading(deals, model, gaps, held))
    for kind in set(kinds) - set(held):
        play["seen"][kind] += 1
        readings[kind] = _reading(deals, model, gaps, [kind])
        play["seen"][kind] -= 1
    return readings


def _reading(deals: Array, model: Record, gaps: list[int], kinds: list[int]) -> Reading:
    dangers, unseen, barred = np.zeros(1, DANGER), np.zeros(KINDS, np.int64), np.zeros(MOST_PLAYERS, np.int64)
    dangers["gaps"] = gaps
    read_kinds(deals.ctypes.data, address_of(model), as_set(kinds), dangers.ctypes.data, unseen, barred)
    return Reading(dangers[0], unseen, barred, float(model["unit"]))


@kernel
def read_kinds(
    deal_address: int, model_address: int, kinds: int, danger_address: int, unseen: Array, barred: Array
) -> None:
    deal, model = record_at(deal_address, DEAL), record_at(model_address, MODEL)
    holding, work = scratch(1, HOLDING)[0], scratch(1, WORK)[0]
    read_holding(deal, model.settings, holding)
    read_danger(deal, model, holding, kinds, work, record_at(danger_address, DANGER))
    for other in range(KINDS):
        unseen[other] = holding.unseen[other]
    for seat in range(deal.rules.players):
        barred[seat] = barred_kinds(deal, deal.seats[seat])


@lru_cache(maxsize=64)
def _model(rules: Rules) -> Record:
    """A style without weights borrows the default style's, which has learned at many kinds of table."""
    lender = rules if style_part(rules.style, "expert", None) else load_rules(DEFAULT_PRESET)
    model = priced_model(rules)
    set_weights(model, load_weights(lender, weights_path(lender, None)).arrays)
    return model
