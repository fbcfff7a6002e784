"""Aims at the patterns that have no tuned plan, such as a house's own. They are made from the outlines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, combinations_with_replacement, product
from math import comb
from typing import Any, NamedTuple

import numpy as np

from mjstats.base.native import Record, address_of
from mjstats.players import settings as s
from mjstats.players.outlines import measure_outlines
from mjstats.players.plans import MEASURE_OUTLINES
from mjstats.players.prices import SELF_DRAWN, Prices, usual_name
from mjstats.rules.options import Rules
from mjstats.rules.patterns import facts
from mjstats.rules.patterns.forms import Form, joined, once
from mjstats.rules.patterns.house import FLOWER_FACTS
from mjstats.rules.patterns.outlines import MOST_OUTLINES, Context, Outline, is_made_of_groups, outlines_of
from mjstats.rules.shapes import SHAPE_BITS, STANDARD
from mjstats.scoring.records import NOBODY
from mjstats.shapes.tables import ANY_SETS, CHOWS_ONLY, PUNGS_ONLY, load_tables
from mjstats.tiles.faces import CHOW, EVERY_KIND, HONOURS, KINDS, NUMBER_SUITS, PAIR, PUNG, SIMPLES
from mjstats.tiles.groups import chows_within, kinds_in, kinds_of_chows, tiles_of

# Round guesses of how often a hand that reaches an outline has its pattern
UNSURE_OUTLINE = 0.5
"""The pattern asks something that the player doesn't steer for, such as its wait or its flowers."""
WITH_KONGS = 0.15
LUCKY_FACTS = (
    facts.LAST_TILE,
    facts.AFTER_KONG,
    facts.ROBBING,
    facts.FIRST_TURN,
    facts.DOUBLE_RIICHI,
    facts.IPPATSU,
)
"""Nobody plans on these."""

MOST_PAIRED = 8
"""With no more patterns than this that fall short of the minimum, a player also aims at two at once."""
MANY_NAMED_TILES = 6
WIDTHS_BY_KINDS = ((7, s.FLUSH_PUNGS_WIDTH), (9, s.PURE_WIDTH), (16, s.FLUSH_WIDTH), (24, s.SIMPLES_WIDTH))
"""The width class of a hand that may use at most so many kinds."""
WIND_PAIRS = list(product(range(4), repeat=2))
"""Each seat wind with each prevailing wind, in the order of the bits of `OUTLINE.winds`."""


class Aim(NamedTuple):
    """What outlines must share to be one aim. The fewer patterns it needs, the surer it is of a place."""

    patterns: int
    shape: int
    grade: tuple[int, int]
    bonus: int
    appetite: float
    width_class: int
    family: int


def add_outline_aims(settings: Record, rules: Rules, prices: Prices, dials: Mapping[str, Any]) -> None:
    """Add an aim for each sort of outline that earns something the player cares for, while there is room."""
    ways: dict[Aim, dict[Outline, int]] = defaultdict(lambda: defaultdict(int))
    for names, forms in _combinations(rules, prices, settings.minimum):
        for form in forms:
            for outline, winds in _outlines_by_winds(rules, form).items():
                for aim, narrow in _aims_of(rules, prices, names, form, outline):
                    if settings.greedy or not aim.bonus:
                        for explicit in _spelled_out(narrow):
                            ways[aim][explicit] |= winds
    book, used = settings["outlines"], 0
    book["measure"], book["tables"] = MEASURE_OUTLINES.address(measure_outlines), address_of(load_tables())
    book["in_play"], address = rules.kinds_in_play, address_of(settings) + s.SETTINGS.fields["outlines"][1]  # type: ignore[index]
    for aim in sorted(ways, key=lambda aim: (aim.patterns, len(ways[aim]))):
        end = used + len(ways[aim])
        if settings.aim_count < s.MOST_AIMS and end <= s.MOST_OUTLINES:
            book["all"][used:end] = [_record(*way) for way in ways[aim].items()]
            _write_aim(settings.aims[settings.aim_count], aim, dials, (address, used, end))
            settings.aim_count, settings.has_outlines, used = settings.aim_count + 1, True, end


def _combinations(
    rules: Rules, prices: Prices, minimum: int
) -> Iterator[tuple[tuple[str, ...], tuple[Form, ...]]]:
    """Each pattern, and each two that might reach the minimum only together."""
    forms = {
        name: once(
            form for form in rules.catalogue[name].forms if all(form.allows(fact, 0) for fact in LUCKY_FACTS)
        )
        for name in prices.outlined
        if any(prices.own_grade(rules, name)) and not rules.catalogue[name].counted_by_scorer
    }
    yield from (((name,), choices) for name, choices in forms.items())
    small = [name for name in forms if rules.patterns[name] < minimum and not rules.catalogue[name].bonus]
    for one, other in combinations(small if len(small) <= MOST_PAIRED else (), 2):
        if len(forms[one]) * len(forms[other]) <= MOST_OUTLINES:
            yield (one, other), joined(forms[one], forms[other])


def _outlines_by_winds(rules: Rules, form: Form) -> dict[Outline, int]:
    """A form's outlines, each with the `OUTLINE.winds` where it applies. Pairs only where sets won't do."""
    found: dict[Outline, int] = defaultdict(int)
    for shape in SHAPE_BITS.values():
        if shape & rules.shape_bits and is_made_of_groups(shape) and not found:
            for bit, (seat, prevailing) in enumerate(WIND_PAIRS):
                context = Context(rules.hand_size // 3, rules.kinds_in_play, seat, prevailing)
                for outline in (
                    outlines_of(form, shape, context) if form.allows(facts.DEALER, seat == 0) else ()
                ):
                    found[outline] |= 1 << bit
    return found


def _aims_of(
    rules: Rules, prices: Prices, names: tuple[str, ...], form: Form, outline: Outline
) -> Iterator[tuple[Aim, Outline]]:
    """The outline as it is, and narrowed to each usual pattern that would add to it."""
    patterns = [rules.catalogue[name] for name in names]
    included = {name for pattern in patterns for name in pattern.includes}
    counted = [pattern for pattern in patterns if pattern.name not in included]
    sides = np.array([form.span(facts.CLAIMED)[1] > 0, form.allows(facts.CLAIMED, 0)])
    grades = [sides * prices.own_grade(rules, pattern.name) for pattern in counted]
    bonus = sum(int(grade.max()) for pattern, grade in zip(counted, grades, strict=True) if pattern.bonus)
    own = sum((grade for pattern, grade in zip(counted, grades, strict=True) if not pattern.bonus), 0 * sides)
    lost = {usual_name(rules.catalogue[name]) or name for name in included}

    def grade_of(narrow: Outline) -> tuple[int, int]:
        usual = [prices.grade(name) for name in _usual_patterns(narrow) if name not in lost]
        opened, closed = (own + np.sum(usual or [(0, 0)], axis=0)).tolist()
        return (opened if narrow.shape == STANDARD else closed), closed

    narrower = [outline.within(suit | honours) for suit in NUMBER_SUITS for honours in (HONOURS, 0)]
    narrower += [outline.within(EVERY_KIND, chows=0), outline.within(EVERY_KIND, pungs=0)]
    for narrow in dict.fromkeys([outline, *filter(None, narrower)]):
        if narrow is outline or (narrow.can_be_filled and grade_of(narrow) > grade_of(outline)):
            is_spare = narrow is not outline and grade_of(outline)[s.OPEN] >= prices.minimum
            joins, sureness = len(names) + is_spare, _sureness(form, outline)
            family = PUNGS_ONLY if _family(narrow) == PUNGS_ONLY and not narrow.starts(CHOW) else ANY_SETS
            yield (
                Aim(joins, narrow.shape, grade_of(narrow), bonus, sureness, _width_class(narrow), family),
                narrow,
            )


def _usual_patterns(outline: Outline) -> Iterator[str]:
    """Those that a hand of the outline has too, or will with an honour."""
    kinds = outline.kinds
    yield "concealed"
    if sum(bool(kinds & suit) for suit in NUMBER_SUITS) <= 1:
        yield "half_flush" if kinds & HONOURS else "full_flush"
    if not kinds & ~SIMPLES:
        yield "all_simples"
    if outline.shape != STANDARD:
        yield "seven_pairs"
    elif not outline.free(CHOW) and not outline.starts(CHOW):
        yield "all_pungs"
    elif not outline.free(PUNG) and not outline.starts(PUNG):
        yield "all_chows"


def _sureness(form: Form, outline: Outline) -> float:
    by_self_draw, by_discard = form.allows(facts.WON_FROM, facts.FROM_WALL), form.span(facts.WON_FROM)[1] > 0
    share = SELF_DRAWN * by_self_draw + (1 - SELF_DRAWN) * by_discard
    if any(count.least and count.part in (facts.KONGS, facts.CONCEALED_KONGS) for count in form.counts):
        return share * WITH_KONGS
    is_steered = outline.exact or outline.winning.bit_count() == 1 or not outline.free_sets
    return share if is_steered and not form.asks(*FLOWER_FACTS) else share * UNSURE_OUTLINE


def _family(outline: Outline) -> int:
    return PUNGS_ONLY if not outline.chows else CHOWS_ONLY if not outline.pungs else ANY_SETS


def _width_class(outline: Outline) -> int:
    kinds = outline.kinds.bit_count()
    by_kinds = next((width for most, width in WIDTHS_BY_KINDS if kinds <= most), s.ANY_WIDTH)
    if outline.shape != STANDARD:
        return s.PAIRS_WIDTH
    if _family(outline) == PUNGS_ONLY and not outline.starts(CHOW):
        return s.PUNGS_WIDTH if by_kinds in (s.ANY_WIDTH, s.SIMPLES_WIDTH) else s.FLUSH_PUNGS_WIDTH
    if len(tiles_of(outline.groups)) >= MANY_NAMED_TILES and by_kinds != s.FLUSH_PUNGS_WIDTH:
        return s.NAMED_SETS_WIDTH
    return s.SIMPLES_WIDTH if outline.groups and by_kinds == s.ANY_WIDTH else by_kinds


def _spelled_out(outline: Outline) -> Iterator[Outline]:
    """Name the chows and the pair where the class tables, which know only a set of kinds, would mislead."""
    if outline.shape != STANDARD:
        yield outline
        return
    starts, in_runs = kinds_in(outline.free(CHOW)), kinds_of_chows(outline.chows)
    kinds = outline.pungs | in_runs
    is_plain = (
        outline.chows == chows_within(kinds)
        and outline.pungs in (0, kinds)
        and not kinds & ~in_runs & ~HONOURS
    )
    few_chows = comb(len(starts) + outline.free_sets, outline.free_sets) <= MOST_OUTLINES
    if starts and not is_plain and few_chows:
        for number in range(outline.free_sets + 1):
            for chosen in combinations_with_replacement(starts, number):
                groups = (*outline.groups, *((CHOW, tile) for tile in chosen))
                if (narrow := outline.holding(groups)) and (narrow := narrow._replace(chows=0)).can_be_filled:
                    yield from _spelled_out(narrow)
    elif (
        outline.free_pairs
        and outline.free_sets
        and kinds & ~outline.pairs
        and outline.pairs.bit_count() < KINDS // 2
    ):
        yield from filter(None, (outline.adding((PAIR, tile)) for tile in kinds_in(outline.pairs)))
    else:
        yield outline


def _record(outline: Outline, winds: int) -> tuple[Any, ...]:
    groups = [*outline.groups, *[(0, 0)] * (s.MOST_GROUPS - len(outline.groups))]
    chows = outline.free(CHOW)
    kinds = kinds_of_chows(chows) | outline.free(PUNG) | outline.free(PAIR)
    is_named = outline.winning.bit_count() == 1 and outline.winning.bit_length() - 1 in tiles_of(
        outline.groups
    )
    return (
        *(kinds, chows, outline.free(PUNG), winds, _family(outline), outline.free_sets, outline.free_pairs),
        outline.winning.bit_length() - 1 if is_named else NOBODY,
        *(len(outline.groups), *zip(*groups, strict=True)),
    )


def _write_aim(record: Record, aim: Aim, dials: Mapping[str, Any], outlines: tuple[int, int, int]) -> None:
    record["shape"], record["family"], record["width_class"] = aim.shape, aim.family, aim.width_class
    record["kinds"], record["most_kinds"] = EVERY_KIND, KINDS
    record["grade"], record["bonus"] = aim.grade, aim.bonus
    record["appetite"] = aim.appetite, aim.appetite * dials["concealment"]
    record["outlines"], record["first_outline"], record["end_outline"] = outlines
