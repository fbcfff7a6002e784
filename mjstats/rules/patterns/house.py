"""Checking the patterns that a house adds or changes against the rules that they are for."""

from __future__ import annotations

import re
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mjstats.base.errors import RulesError, quote
from mjstats.rules.checks import OptionError
from mjstats.rules.constants import MOST_PATTERNS
from mjstats.rules.patterns import facts
from mjstats.rules.patterns.catalogue import KEYS, SWITCHES, Definition, Pattern, faults_of, read_definition
from mjstats.rules.patterns.conditions import COUNTED_FACTS, ConditionError
from mjstats.rules.patterns.forms import Form
from mjstats.rules.patterns.outlines import Context, outlines_of
from mjstats.rules.shapes import SHAPE_BITS
from mjstats.tiles.faces import EVERY_KIND, FIRST_FLOWER

if TYPE_CHECKING:
    from mjstats.rules.options import Rules

LEGAL_WIN = "legal_win"
"""The first row of `routes`, and so no pattern's name."""
NAME = re.compile(r"\w(?:[\w '-]{0,38}\w)?")
CHANGEABLE = ("includes", "includes_one", "less_when_open")
"""What a house may change in a preset's pattern, besides its value."""
SITUATION_OF_FACT = {
    facts.LAST_TILE: "last_tile",
    facts.AFTER_KONG: "after_kong",
    facts.AFTER_FLOWER: "after_flower",
    facts.KONG_ON_KONG: "kong_on_kong",
    facts.KONG_DISCARD: "kong_discard",
    facts.ROBBING: "robbing",
    facts.FIRST_TURN: "first_turn",
    facts.RIICHI: "riichi",
    facts.DOUBLE_RIICHI: "double_riichi",
    facts.IPPATSU: "ippatsu",
}
FLOWER_FACTS = (facts.FLOWERS, facts.OWN_FLOWERS, facts.FLOWER_SETS)
WINNERS_FACTS = (
    facts.WON_FROM,
    *SITUATION_OF_FACT,
    facts.SHAPE,
    facts.WAIT,
    facts.SINGLE_WAIT,
    facts.TWIN_CHOWS,
)
WINNERS_PARTS = (facts.CHOWS, facts.CHOW_KINDS, facts.WINNING_TILE, facts.TILES_BEFORE_WIN)
"""What a hand that didn't win has none of."""


def check_name(name: object) -> None:
    """Refuse a new pattern's name that tables and terminals couldn't show as it is."""
    if not isinstance(name, str) or not NAME.fullmatch(name):
        raise RulesError(
            f"A pattern's name has up to 40 letters, digits, spaces, - and _, not {quote(name)}."
        )
    if name == LEGAL_WIN:
        raise RulesError(f"{LEGAL_WIN} is the first row of routes. Give the pattern another name.")


def read_table(rules: Rules, name: str, table: Mapping[Any, Any]) -> Definition:
    """What a house's table says of a pattern, besides its value and what the preset says already."""
    for key, value in table.items():
        is_condition = not isinstance(value, bool) if key in COUNTED_FACTS else key in KEYS
        if key in rules.option_checks() and not is_condition:
            raise ConditionError(f"{key} is an option of the rules: set it above the patterns.", key)
    definition = read_definition({key: value for key, value in table.items() if key != "value"})
    if name in rules.preset_definitions:
        return _changes(rules, name, definition)
    if "value" not in table:
        raise ConditionError("It needs a value, such as value = 2.")
    for key in SWITCHES:
        if key in definition and key not in rules.adding_keys:
            raise ConditionError(f"{key} means nothing under {rules.preset} rules.", key)
    return definition


def _changes(rules: Rules, name: str, definition: Definition) -> Definition:
    usual = rules.preset_definitions[name]
    for key in definition:
        if usual.get("counted_by_scorer"):
            raise ConditionError("Only its value can be changed.", key)
        if key not in CHANGEABLE:
            raise ConditionError(
                f"{rules.preset} has this pattern, so {key} can't be changed. Set it to 0, and give yours "
                f'another name; when = ["{name}"] takes over its conditions.',
                key,
            )
    changes = read_definition({**rules.house_definitions.get(name, {}), **definition})
    return {key: value for key, value in changes.items() if value != usual.get(key, type(value)())}


def as_setting(definition: Definition) -> dict[str, Any]:
    """A definition as a rule file writes it."""
    return {key: list(value) if isinstance(value, tuple) else value for key, value in definition.items()}


def check_preset(rules: Rules) -> None:
    """A style's presets and its scorer must agree on the patterns that the scorer names."""
    _check_size(rules)
    for name in rules.named_patterns:
        if name not in rules.catalogue:
            raise OptionError(f"The preset lacks the pattern {name}, which its scorer names.", "patterns")
    for name, pattern in rules.catalogue.items():
        if pattern.counted_by_scorer and name not in rules.named_patterns:
            raise OptionError(
                f"The scorer doesn't know {name}, so it needs conditions.", name, in_patterns=True
            )


def check_own_patterns(rules: Rules) -> None:
    """Refuse a pattern that no hand can have, and warn of one that the options rule out."""
    if not rules.house_definitions:
        return
    _check_size(rules)
    for name in rules.own_patterns:
        pattern = rules.catalogue[name]
        with faults_of(name):
            _check_meaning(rules, pattern)
            if not _can_occur(pattern, rules, _shapes_of_size(rules.hand_size), EVERY_KIND, True):
                raise ConditionError("No hand can meet all of its conditions.")
        has_flowers = rules.copies[FIRST_FLOWER] > 0
        if rules.patterns[name] and not _can_occur(
            pattern, rules, rules.shape_bits, rules.kinds_in_play, has_flowers
        ):
            message = (
                f"{name} scores nothing: it needs a shape, a tile or flowers that these rules don't have."
            )
            warnings.warn(message, stacklevel=4)


def _check_size(rules: Rules) -> None:
    names = list(rules.patterns)
    if len(names) > MOST_PATTERNS:
        message = f"Rules have room for {MOST_PATTERNS} patterns, and these have {len(names):,}."
        raise OptionError(message, names[MOST_PATTERNS], in_patterns=True)
    tests = 0
    for name, pattern in rules.catalogue.items():
        tests += sum(len(form.counts) + sum(map(form.asks, range(facts.FACTS))) for form in pattern.forms)
        if tests > facts.MOST_TESTS:
            message = f"Up to {name}, the patterns have too many cases of suits, ranks and lists."
            raise OptionError(message, name, in_patterns=True)


def _check_meaning(rules: Rules, pattern: Pattern) -> None:
    counts = [count for form in pattern.forms for count in form.counts]
    asked = [key for fact, key in SITUATION_OF_FACT.items() if any(form.asks(fact) for form in pattern.forms)]
    asked += ["prevailing"] * any(count.kinds >> facts.PREVAILING_WIND & 1 for count in counts)
    for key in asked:
        if key not in rules.situation_keys:
            what = "The prevailing wind" if key == "prevailing" else key
            raise ConditionError(f"{what} means nothing under {rules.preset} rules.", key)
    needs_a_win = any(form.asks(*WINNERS_FACTS) for form in pattern.forms)
    if pattern.losers and (needs_a_win or any(count.part in WINNERS_PARTS for count in counts)):
        raise ConditionError("A loser has no chows, shape, wait or way of winning to ask about.", "losers")


def _shapes_of_size(hand_size: int) -> int:
    eight_pairs = SHAPE_BITS["eight_pairs"]
    return SHAPE_BITS["standard"] | (
        eight_pairs if hand_size > 13 else sum(SHAPE_BITS.values()) - eight_pairs
    )


def _can_occur(pattern: Pattern, rules: Rules, shapes: int, in_play: int, has_flowers: bool) -> bool:
    """False only if no hand has the pattern. The seat wind may be the prevailing wind, or another."""
    sets = rules.hand_size // 3
    contexts = [Context(sets, in_play, seat, prevailing) for seat in range(4) for prevailing in range(4)]

    def fits(form: Form, shape: int) -> bool:
        claims = form.span(facts.CLAIMED)[0] <= sets * (shape == SHAPE_BITS["standard"])
        flowers = has_flowers or all(form.allows(fact, 0) for fact in FLOWER_FACTS)
        tried = contexts if form.has_winds else contexts[:1]
        return claims and flowers and any(outlines_of(form, shape, context) for context in tried)

    return pattern.losers or any(
        fits(form, shape) for form in pattern.forms for shape in SHAPE_BITS.values() if shape & shapes
    )
