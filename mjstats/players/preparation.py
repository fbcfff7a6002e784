"""Turning rules and dials into the `SETTINGS` that the planner plays by."""

from collections.abc import Iterator, Mapping
from math import prod
from typing import Any

import numpy as np

from mjstats.base.native import Array, Record, new_record
from mjstats.players import settings as s
from mjstats.players.prices import GRADES, SELF_DRAWN, Prices, prices_of
from mjstats.rules import record
from mjstats.rules.options import Rules
from mjstats.shapes.tables import ANY_SETS, CHOWS_ONLY, PUNGS_ONLY
from mjstats.tiles.faces import EVERY_KIND, KINDS, NUMBERS, ORPHANS, SIMPLES

WIDTHS = {
    s.ANY_WIDTH: (5.5, 16, 30, 45, 58, 70),
    s.CHOWS_WIDTH: (5.5, 14, 25, 36, 46, 55),
    s.PUNGS_WIDTH: (3, 7, 10, 13, 16, 19),
    s.SIMPLES_WIDTH: (5, 14, 24, 33, 41, 48),
    s.FLUSH_WIDTH: (4.5, 11, 17, 22, 27, 31),
    s.PURE_WIDTH: (4.5, 10, 14, 17, 20, 22),
    s.PAIRS_WIDTH: (3, 8, 13, 18, 22, 26),
    s.RARE_WIDTH: (3.5, 7, 11, 15, 19, 23),
    s.FLUSH_PUNGS_WIDTH: (3, 6, 9, 11, 13, 14),
    s.NAMED_SETS_WIDTH: (4.5, 9, 14, 19, 24, 28),
}
"""The live tiles that a usual hand accepts when it lacks 1, 2, ... tiles. Like the figures below, these
are round estimates. Named sets, as in a straight, lack tiles that only four copies each can supply.
"""
CLAIMING = {
    s.FLUSH_PUNGS_WIDTH: 2.2,
    s.PUNGS_WIDTH: 2.3,
    s.FLUSH_WIDTH: 1.7,
    s.PAIRS_WIDTH: 1.0,
    s.RARE_WIDTH: 1.0,
}
CLAIMING_OTHERWISE = 1.5
"""How much faster a hand moves when it may claim."""
WINNING_DISCARDS = 0.6
"""The chance that an opponent throws a winning tile, beside that of drawing it."""
LEAST_PLAN_SHARE, THOROUGH_PLAN_SHARE = 0.55, 0.25
"""A plan is dropped if it has less than this share of the best one's expected worth."""
TIE_BREAK = 1e-7
"""Added to the chances, so that a nearer hand is still preferred when there is no time left to win."""
DEALT = 14
"""The player's own tiles, which it can't draw."""


def prepare(rules: Rules, dials: Mapping[str, Any], with_outlines: bool = True) -> Record:
    """A style's own player that borrows the settings may do without the aims that take long to make."""
    settings, prices = new_record(s.SETTINGS), prices_of(rules)
    for name in dials.keys() & set(s.SETTINGS.names or ()):
        settings[name] = dials[name]
    settings.greedy = dials["greed"] > 0
    settings.least_plan_share = THOROUGH_PLAN_SHARE if dials["lookahead"] >= s.THOROUGH else LEAST_PLAN_SHARE
    settings.minimum = prices.minimum * dials["mind_minimum"]
    for name in ("exposure", "terminal_wait", "honour_wait"):
        settings[name] = getattr(prices, name)
    aims = list(_aims(rules, prices, dials))
    settings.aims[: len(aims)], settings.aim_count = aims, len(aims)
    width_classes = settings.aims["width_class"][: len(aims)]
    settings.may_flush = s.FLUSH_WIDTH in width_classes or s.PURE_WIDTH in width_classes
    settings.simples = s.SIMPLES_WIDTH in width_classes
    if with_outlines and prices.outlined and (settings.minimum or settings.greedy):
        from mjstats.players.outline_aims import add_outline_aims

        add_outline_aims(settings, rules, prices, dials)
    if settings.minimum or settings.greedy or settings.caution:
        _set_grades(settings, prices)
    _set_worth(settings, prices, rules, dials["greed"], dials["ceiling"])
    _set_chances(settings, prices, rules, dials["greed"])
    return settings


def _set_grades(settings: Record, prices: Prices) -> None:
    for name in (
        "dragon_pung",
        "seat_wind",
        "prevailing_wind",
        "no_flowers",
        "own_flower",
        "animal",
        "half_flush",
        "all_pungs",
    ):
        settings[name] = prices.grade(name)[s.OPEN]
    settings.great_dragons = max(prices.grade("great_dragons")[s.OPEN] - 3 * settings.dragon_pung, 0)
    settings.dora = prices.grade("dora")[s.CLOSED] * (settings.greedy or settings.caution > 0)
    settings.bare_chows, settings.kong_opens = prices.bare_chows, prices.kong_opens
    settings.flowers_count, settings.flush_belief = prices.flowers_count, prices.flush_belief


def _aims(rules: Rules, prices: Prices, dials: Mapping[str, Any]) -> Iterator[tuple[Any, ...]]:
    """The `AIM`s, the plain hand first. A pattern is one if it earns something that the player cares for."""
    shapes = int(rules.record.shapes)
    minimum, greedy = prices.minimum * dials["mind_minimum"], dials["greed"] > 0
    side = s.CLOSED if greedy or prices.grade("concealed")[s.CLOSED] < minimum else s.OPEN

    def aim(
        width_class: int, kinds: int, *patterns: str, shape: int = record.STANDARD
    ) -> Iterator[tuple[Any, ...]]:
        earned = [np.array(prices.grade(pattern)) for pattern in patterns]
        useful = (greedy or minimum) and all(each[side] for each in earned)
        if shape == record.STANDARD and patterns and not useful:
            return
        pungs, flush = "all_pungs" in patterns, any(name.endswith("flush") for name in patterns)
        appetite = (dials["pungs"] if pungs else 1.0) * (dials["flushes"] if flush else 1.0)
        appetite *= prod(prices.kept.get(pattern, 1.0) for pattern in patterns)
        grade = sum(earned, np.array(prices.grade("concealed")))
        appetites = np.array([appetite, appetite * dials["concealment"]])
        sides = [s.OPEN, s.CLOSED] if shape == record.STANDARD else [s.CLOSED, s.CLOSED]
        fields = {
            "shape": shape,
            "family": PUNGS_ONLY if pungs else CHOWS_ONLY if "all_chows" in patterns else ANY_SETS,
            "kinds": kinds,
            "one_suit": flush or kinds == NUMBERS or shape == record.HONOUR_SEQUENCE,
            "looked_up": shape == record.STANDARD and not pungs,
            "plain": not patterns,
            "most_kinds": 5 if pungs else 7 if width_class == s.PAIRS_WIDTH else KINDS,
            "width_class": width_class,
            "grade": grade[sides],
            "appetite": appetites[sides],
        }
        yield tuple(fields.get(name, 0) for name in s.AIM.names or ())

    yield from aim(s.ANY_WIDTH, EVERY_KIND)
    yield from aim(s.CHOWS_WIDTH, EVERY_KIND, "all_chows")
    yield from aim(s.SIMPLES_WIDTH, SIMPLES, "all_simples")
    yield from aim(s.FLUSH_WIDTH, EVERY_KIND, "half_flush")
    yield from aim(s.PUNGS_WIDTH, EVERY_KIND, "all_pungs")
    if greedy or minimum > prices.grade("half_flush")[s.OPEN]:
        yield from aim(s.PURE_WIDTH, NUMBERS, "full_flush")
        yield from aim(s.FLUSH_PUNGS_WIDTH, EVERY_KIND, "half_flush", "all_pungs")
    if minimum > prices.grade("full_flush")[s.OPEN]:
        yield from aim(s.FLUSH_PUNGS_WIDTH, NUMBERS, "full_flush", "all_pungs")
    if pairs := shapes & (record.SEVEN_PAIRS | record.TWINS | record.EIGHT_PAIRS):
        yield from aim(s.PAIRS_WIDTH, EVERY_KIND, "seven_pairs", shape=pairs)
    if greedy and shapes & record.TWINS and "pure_twins" in prices.patterns:
        yield from aim(s.PAIRS_WIDTH, NUMBERS, "pure_twins", shape=record.TWINS)
    for name, kinds in (
        ("thirteen_orphans", ORPHANS),
        ("pure_sequence", NUMBERS),
        ("honour_sequence", EVERY_KIND),
        ("knitted", EVERY_KIND),
        ("knitted_straight", EVERY_KIND),
    ):
        if shapes & record.SHAPE_BITS[name]:
            yield from aim(s.RARE_WIDTH, kinds, name, shape=record.SHAPE_BITS[name])


def _set_worth(settings: Record, prices: Prices, rules: Rules, greed: float, ceiling: float) -> None:
    self_drawn = SELF_DRAWN * 4 / rules.players
    for side in (s.OPEN, s.CLOSED):
        short = settings.minimum - GRADES
        still_short = np.maximum(short - prices.self_draw[side], 0)
        share = 1.4 * self_drawn if prices.self_draw[side] else 1.0
        settings.legal_share[side] = np.where(short <= 0, 1, share * prices.long_shot**still_short)
        points = (1 - self_drawn) * prices.on_discard + self_drawn * prices.self_drawn
        points = np.where(short > 0, prices.self_drawn[np.minimum(GRADES + still_short, s.TOP_GRADE)], points)
        points = points[np.minimum(GRADES + prices.closed_extra * side, s.TOP_GRADE)]
        settings.worth[side] = np.minimum(np.maximum(points / prices.ordinary, 0.01) ** greed, ceiling)
    losses = prices.on_discard[np.minimum(GRADES + prices.hidden_grades, s.TOP_GRADE)] / prices.ordinary
    settings.loss[:] = np.minimum(losses, ceiling)


def _set_chances(settings: Record, prices: Prices, rules: Rules, greed: float) -> None:
    """Each draw brings a usual hand one step nearer with a chance that depends on its width."""
    widths = np.array([[1, *row, *[row[-1]] * (s.FARTHEST - len(row))] for row in WIDTHS.values()], float)
    settings.usual_width[:] = widths
    tiles = int(rules.record.copies[:KINDS].sum())
    opponents = rules.players - 1
    claiming = np.array(
        [
            1 + (CLAIMING.get(width_class, CLAIMING_OTHERWISE) - 1) * (opponents + 3) / 6
            for width_class in WIDTHS
        ]
    )
    rates = np.stack([widths * claiming[:, None], widths], axis=1)
    rates[:, :, 1] = widths[:, None, 1] * (1 + WINNING_DISCARDS * opponents)
    steps = 1 - np.exp(-rates / (tiles - DEALT))
    whole_deal = (tiles - rules.players * rules.hand_size - rules.record.dead_wall) / rules.players
    hazards = (
        prices.hazard * opponents / 3 * np.clip((whole_deal - np.arange(s.MOST_DRAWS + 1) - 2) / 8, 0, 1)
    )
    lacking = np.arange(s.FARTHEST + 1)
    settings.chance[:] = _reach(steps, hazards, lacking == 0, 1.0) + TIE_BREAK * 0.3**lacking
    ready = _reach(steps[s.ANY_WIDTH], hazards, lacking == 1, 0.0)
    settings.ready_worth[:] = ready * prices.ready_payment / prices.ordinary * min(2 * greed, 1)
    (late, halfway), cubes = np.array(prices.readiness).T[:, :, None], np.arange(s.MOST_DRAWS + 1) ** 3
    settings.readiness[:] = late * cubes / (cubes + halfway**3)


def _reach(steps: Array, hazards: Array, goal: Array, after_win: float) -> Array:
    """By draws left, the chance of being at `goal` when the deal ends. The last axis is the tiles lacking."""
    chances = np.zeros((len(hazards), *steps.shape))
    chances[0] = goal
    for draws in range(1, len(hazards)):
        later = chances[draws - 1]
        moved = steps[..., 1:] * later[..., :-1] + (1 - steps[..., 1:]) * later[..., 1:]
        chances[draws, ..., 0], chances[draws, ..., 1:] = after_win, (1 - hazards[draws]) * moved
    return chances
