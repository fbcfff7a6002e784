"""The goals that hold every hand worth the minimum.

Most patterns depend only on the situation, on the honour pungs and pair, and on the *class* of the number
tiles: one suit or more, and any sets, all chows or all pungs. One sample hand of each class and choice of
honours is valued, and a goal lists the choices that are enough. No search has to ask the scorer about those.

The other patterns, such as a straight, are taken alone and in combinations. Each combination is assumed to
occur, the samples are valued again, and the result is laid over the combination's outlines.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from mjstats.analysis.legal.goals import KONG_PARTS, Target, needs_kongs, pattern_goals, targets_of
from mjstats.analysis.legal.honours import FAMILIES, QUESTION, list_legal_honours
from mjstats.analysis.legal.setting import Setting, forms_possible_with
from mjstats.base.native import Array, Record
from mjstats.rules.options import Rules
from mjstats.rules.patterns import facts
from mjstats.rules.patterns.forms import Count, Form, joined, once
from mjstats.rules.patterns.packing import pattern_set
from mjstats.rules.shapes import SHAPE_BITS, STANDARD
from mjstats.scoring.records import MOST_MELDS
from mjstats.shapes.goal_distance import HONOUR_SETS, NO_HONOUR_PAIR
from mjstats.shapes.goals import Goal
from mjstats.shapes.tables import ANY_SETS, CHOWS_ONLY, PUNGS_ONLY
from mjstats.tiles.faces import CHOW_STARTS, EAST, EVERY_KIND, HONOURS, NUMBER_SUITS, NUMBERS, PAIR, PUNG
from mjstats.tiles.groups import as_set, tiles_of

MOST_COMBINED = 4
MOST_GOALS_OF_COMBINATIONS = 1500
"""With more, fewer patterns are combined at once, and more is left to the search."""
MOST_KONG_TARGETS = 100
"""More choices of kongs are not split by class too. They are far from most hands, so seldom searched."""
SETS_OF_FAMILY = {
    ANY_SETS: (EVERY_KIND, EVERY_KIND),
    CHOWS_ONLY: (EVERY_KIND, HONOURS),
    PUNGS_ONLY: (0, EVERY_KIND),
}
"""The chows and the pungs that each family allows."""
CHOICES = np.arange(HONOUR_SETS)
NOTHING = np.zeros((2, FAMILIES, HONOUR_SETS), np.uint8)


class _Samples(NamedTuple):
    """What `list_legal_honours` has found."""

    legal: Array
    short_classes: int

    def are_all_legal(self, one_suit: int = 0, family: int = ANY_SETS) -> bool:
        return not self.short_classes >> one_suit * FAMILIES + family & 1


class _ShapePatterns(NamedTuple):
    """The patterns of one shape."""

    forms: dict[str, tuple[Form, ...]]
    settled: Any  # the set of those that a sample shows
    others: list[str]  # the rest, if they add anything


class TooManyGoals(Exception):
    """The combinations of this many patterns are not worth listing."""


def legal_goals(at: Setting) -> list[Goal] | None:
    """Goals that hold every hand that may be declared. None if every complete hand may."""
    if not at.rules.record["minimum"]:
        return None
    patterns, win = _patterns(at.rules, at.known_facts(), at.claimed > 0), at.win_record()
    searches = [_ShapeSearch(at, win, patterns, shape) for shape in at.shapes]
    if all(search.is_always_legal for search in searches) and not patterns.may_lower:
        return None
    return [goal for search in searches for goal in search.goals()]


class _Patterns:
    """The patterns that a way of winning allows, and the most that each adds towards the minimum."""

    def __init__(self, rules: Rules, known: int, is_open: bool) -> None:
        self.catalogue, self.minimum = rules.catalogue, int(rules.record["minimum"])
        self._rules, self._values = rules, rules.open_values if is_open else rules.patterns
        self.forms = dict(forms_possible_with(rules, known, is_open))
        for name, forms in self.forms.items():
            self.forms[name] = _with_more_kongs(forms) if self.catalogue[name].most_times > 1 else forms
        self.least = {name: self._counted(name) for name in self.forms}
        self.most = {name: value * self.catalogue[name].most_times for name, value in self.least.items()}
        self.may_lower = any(map(self._may_lower, self.forms))
        """Whether a further pattern can make a legal hand illegal. Then only the scorer can tell."""
        self.by_shape = {
            shape: self._of_shape(shape) for shape in SHAPE_BITS.values() if shape & rules.shape_bits
        }

    def _of_shape(self, shape: int) -> _ShapePatterns:
        possible = {name: forms for name, every in self.forms.items() if (forms := _of_shape(every, shape))}
        settled = [name for name, forms in possible.items() if _is_settled(forms, shape)]
        others = [name for name in possible if name not in settled and self.most[name]]
        return _ShapePatterns(possible, pattern_set(map(self._rules.pattern_ids.index, settled)), others)

    def _counted(self, name: str) -> int:
        pattern, value = self.catalogue[name], self._values[name]
        if pattern.alone:
            return value * (value * pattern.most_times >= self.minimum)
        return 0 if pattern.bonus or pattern.multiplier else value

    def _may_lower(self, name: str) -> bool:
        pattern = self.catalogue[name]
        if not (pattern.includes or pattern.includes_one or pattern.family):
            return False
        others = [self.catalogue[other] for other in self.forms if other != name]
        kin = [other for other in others if other.family == pattern.family != ""]
        if any((other.alone, other.bonus) != (pattern.alone, pattern.bonus) for other in kin):
            return True
        may_go = kin or any(name in other.includes + other.includes_one for other in others)
        lost = sum(self.most.get(other, 0) for other in pattern.includes + pattern.includes_one)
        needed = self.minimum if pattern.alone and lost else min(self.minimum, lost)
        return (0 if may_go else self.least[name]) < needed


_patterns = lru_cache(maxsize=256)(_Patterns)
"""They don't depend on which sets are declared, so many settings share them."""


class _ShapeSearch:
    """The legal hands of one shape."""

    def __init__(self, at: Setting, win: Record, patterns: _Patterns, shape: int) -> None:
        self._patterns, self._at, self._shape = patterns, at, shape
        declared = as_set(tiles_of(self._at.melds))
        self._suits = [suit for suit in NUMBER_SUITS if not declared & NUMBERS & ~suit]
        self._forms, settled, self._others = patterns.by_shape[shape]
        self._question = question = np.zeros(1, QUESTION)
        question["win"], question["shape"] = win, shape
        question["sets"] = (self._at.context.sets - len(self._at.melds)) * (shape == STANDARD)
        question["suit"] = self._suits[0] if self._suits else NUMBERS
        question["wanted"] = settled
        self._samples = self._value_samples((), 0)
        self.is_always_legal = self._samples.are_all_legal()

    def _value_samples(self, assumed: Sequence[str], extra: int) -> _Samples:
        question, legal, rules = self._question, NOTHING.copy(), self._at.rules
        question["assumed"], question["extra"] = pattern_set(map(rules.pattern_ids.index, assumed)), extra
        return _Samples(legal, list_legal_honours(question, rules.record_array, legal))

    def goals(self) -> Iterator[Goal]:
        at, patterns = self._at, self._patterns
        yield from self._goals_of([Form()], self._samples, patterns.may_lower)
        others = self._others
        if self.is_always_legal:
            others = [
                name for name in others if patterns.may_lower and any(map(needs_kongs, self._forms[name]))
            ]
        small = []
        for name in others:
            if patterns.least[name] >= patterns.minimum or patterns.catalogue[name].alone:
                checked = patterns.may_lower or patterns.least[name] < patterns.minimum
                yield from pattern_goals(at, self._forms[name], checked, [self._shape])
            elif any(targets_of(at, form, self._shape) for form in self._forms[name]):
                small.append(name)
        # A goal plans only the kongs of its own patterns, so those that need kongs are never left for later.
        small.sort(key=lambda name: (not any(map(needs_kongs, self._forms[name])), -patterns.most[name]))
        yield from self._goals_of_small_patterns(small)

    def _goals_of_small_patterns(self, small: list[str]) -> list[Goal]:
        for depth in range(min(MOST_COMBINED, len(small)), 1, -1):
            self._room = MOST_GOALS_OF_COMBINATIONS
            try:
                return [
                    goal
                    for goal in self._combinations((), (Form(),), small, self._samples.legal, depth)
                    if self._fits()
                ]
            except TooManyGoals:
                continue
        self._room = -1
        return list(self._combinations((), (Form(),), small, self._samples.legal, 1))

    def _fits(self, cost: int = 1) -> bool:
        """Count some work against the room that is left. A room below 0 has no limit."""
        if 0 <= self._room < cost:
            raise TooManyGoals
        self._room -= cost
        return True

    def _combinations(
        self, chosen: tuple[str, ...], forms: tuple[Form, ...], rest: list[str], covered: Array, depth: int
    ) -> Iterator[Goal]:
        """The goals of hands with the `chosen` patterns and one or more of the `rest`.

        Where `depth` runs out, all of the later patterns are taken to occur too, and the scorer decides.
        """
        patterns = self._patterns
        for index, name in enumerate(rest):
            assumed, later = (*chosen, name), rest[index + 1 :]
            self._fits(prod(map(len, (forms, self._forms[name]))))
            both = joined(forms, once(self._forms[name]))
            if not any(targets_of(self._at, form, self._shape) for form in both):
                continue
            extra = sum(patterns.most[one] - patterns.least[one] for one in assumed)
            extra += 0 if depth > 1 else sum(patterns.most[other] for other in later)
            samples = self._value_samples(assumed, extra)
            unsure = patterns.may_lower or extra > 0
            has_kongs = any(map(needs_kongs, self._forms[name]))
            new = samples if has_kongs else samples._replace(legal=samples.legal & ~covered)
            yield from self._goals_of(both, new, unsure)
            if depth > 1 and (has_kongs or not samples.are_all_legal()):
                yield from self._combinations(assumed, both, later, samples.legal | covered, depth - 1)

    def _goals_of(self, forms: Sequence[Form], samples: _Samples, checked: bool) -> Iterator[Goal]:
        """The goals of hands with one of these forms whose class and honours are legal."""
        if not samples.legal.any():
            return
        if samples.are_all_legal():
            yield from pattern_goals(self._at, forms, checked, [self._shape])
            return
        classes = list(self._classes(samples))
        targets = dict.fromkeys(
            target for form in forms for target in targets_of(self._at, form, self._shape)
        )
        for target in targets:
            if target.free_sets_are_kongs or (target.kongs and len(targets) > MOST_KONG_TARGETS):
                yield from target.goals(checked=True)
                continue
            for allowed, honours in classes:
                if outline := target.outline.within(*allowed):
                    narrow = target._replace(outline=outline)
                    if honours is None:
                        yield from narrow.goals(checked)
                    elif (free := _free_honours(narrow, honours)).any():
                        yield from narrow.goals(checked, free.tobytes())

    def _classes(self, samples: _Samples) -> Iterator[tuple[tuple[int, int, int], Array | None]]:
        """The kinds, chows and pungs of each class that adds legal honours to the wider classes, and those.

        They are None if any honours will do.
        """
        legal = samples.legal
        for one_suit, choices in enumerate(([NUMBERS], self._suits)):
            for family, sets in SETS_OF_FAMILY.items():
                wider = legal[one_suit, ANY_SETS] * (family != ANY_SETS) | legal[0, family] * one_suit
                if (new := legal[one_suit, family] & ~wider).any():
                    honours = None if samples.are_all_legal(one_suit, family) else new
                    yield from (((numbers | HONOURS, *sets), honours) for numbers in choices)


def has_too_many_kongs(at: Setting) -> bool:
    """Whether each kong adds to a hand of five sets. Its choices of kongs are then too many to list."""
    if at.context.sets != MOST_MELDS:
        return False
    return any(_counts_kongs(form) for every in at.possible_forms().values() for form in every)


def _counts_kongs(form: Form) -> bool:
    return isinstance(form.each, Count) and form.each.part in KONG_PARTS


def _with_more_kongs(forms: tuple[Form, ...]) -> tuple[Form, ...]:
    """A goal plans no more kongs than it must. A pattern that counts them needs a form for each number."""
    more = [
        form._replace(counts=form.counts | {form.each._replace(least=kongs)})
        for form in forms
        if isinstance(form.each, Count) and form.each.part in KONG_PARTS
        for kongs in range(form.each.least + 1, min(form.each.most, MOST_MELDS) + 1)
    ]
    return (*forms, *more)


def _free_honours(target: Target, legal: Array) -> Array:
    """The legal choices of honours that are left once the target's own pungs and pair are taken as made."""
    outline = target.outline
    made = as_set(outline.starts(PUNG)) >> EAST
    free = legal[CHOICES | made] * (CHOICES & (made | ~outline.free(PUNG) >> EAST) == 0)
    if not outline.free_pairs:
        pair = outline.starts(PAIR)[0]
        return (free >> (pair - EAST if pair >= EAST else NO_HONOUR_PAIR) & 1) << NO_HONOUR_PAIR
    return free & np.uint8(outline.pairs >> EAST | bool(outline.pairs & NUMBERS) << NO_HONOUR_PAIR)


def _of_shape(forms: tuple[Form, ...], shape: int) -> tuple[Form, ...]:
    return tuple(form for form in forms if form.allows(facts.SHAPE, shape.bit_length() - 1))


@lru_cache(maxsize=1024)
def _is_settled(forms: tuple[Form, ...], shape: int) -> bool:
    """Whether a sample hand shows a pattern just as every hand of its class does, or of a narrower one."""
    if shape != STANDARD:
        return not any(form.is_about_tiles for form in forms)
    return all(
        not form.asks(facts.WAIT, facts.SINGLE_WAIT, facts.TWIN_CHOWS)
        and (not form.asks(facts.SUITS) or (form.span(facts.SUITS)[1] <= 1 and form.each != facts.SUITS))
        and all(map(_is_settled_count, form.counts))
        for form in forms
    )


def _is_settled_count(count: Count) -> bool:
    numbers = count.kinds & NUMBERS
    if count.part == facts.CHOWS:
        return count.kinds == CHOW_STARTS and count.most == 0
    if count.part == facts.PAIRS:
        return numbers in (0, NUMBERS)
    is_plain = count.part in (facts.PUNGS, facts.TILES) and count.copies == 1
    return is_plain and (not numbers or (numbers == NUMBERS and count.most == 0))
