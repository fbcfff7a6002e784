"""Outlines: the hands that may have a pattern, as the groups that they must hold and those that they may.

A straight in bamboo is "123s, 456s, 789s, any set and any pair". The routes measure the distance to such
outlines, and the players aim at them. Every hand with the pattern fits one of its outlines. An `exact`
outline holds no other hand; for the rest, the scorer has the last word.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

from mjstats.rules.patterns import facts
from mjstats.rules.patterns.forms import ANY_VALUE, Count, Form, between
from mjstats.rules.shapes import (
    EIGHT_PAIRS,
    HONOUR_SEQUENCE,
    KNITTED,
    KNITTED_RUNS,
    KNITTED_SHAPES,
    KNITTED_STRAIGHT,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    TWINS,
)
from mjstats.tiles.faces import (
    CHOW,
    CHOW_STARTS,
    COPIES,
    EVERY_KIND,
    HONOURS,
    NUMBER_SUITS,
    ORPHANS,
    PAIR,
    PUNG,
    RANKS,
)
from mjstats.tiles.groups import Group, as_set, chows_within, kinds_in, kinds_of_chows, tiles_of

MOST_OUTLINES = 256
"""A form is split into no more. Wider outlines are never wrong; they only leave more to the scorer."""
FEW_CHOICES = 8
PUNG_PARTS = (facts.PUNGS, facts.CONCEALED_PUNGS, facts.KONGS, facts.CONCEALED_KONGS)
SET_PARTS = (*PUNG_PARTS, facts.CHOWS, facts.CHOW_KINDS)
TILE_PARTS = (facts.TILES, facts.TILES_BEFORE_WIN)
NARROW_WAITS = 1 << facts.CLOSED | 1 << facts.EDGE
ANY_WAIT = NARROW_WAITS | 1 << facts.ON_PAIR | 1 << facts.ON_PUNG | 1 << facts.TWO_SIDED
SORT_OF_PART = {facts.CHOWS: CHOW, facts.CHOW_KINDS: CHOW, facts.PAIRS: PAIR} | dict.fromkeys(
    PUNG_PARTS, PUNG
)


class Context(NamedTuple):
    """What outlines depend on, besides the form and the shape."""

    sets: int  # in a whole hand
    in_play: int
    seat: int = 0
    prevailing: int = 0


class Outline(NamedTuple):
    """Hands of one shape that hold `groups`. Its `free_sets` and `free_pairs` are any that it allows."""

    shape: int
    free_sets: int
    free_pairs: int
    chows: int  # where a free chow may start
    pungs: int
    pairs: int
    winning: int  # the kinds that may be the winning tile
    groups: tuple[Group, ...] = ()
    exact: bool = False

    def starts(self, sort: int) -> list[int]:
        """The lowest kind of each of its `groups` of one sort."""
        return [tile for other, tile in self.groups if other == sort]

    def free(self, sort: int) -> int:
        """Where a further group of this sort may start."""
        if sort == PAIR:
            return self.pairs if self.free_pairs else 0
        return (self.chows if sort == CHOW else self.pungs) if self.free_sets else 0

    @property
    def kinds(self) -> int:
        """Every kind that one of its hands may have."""
        return (
            as_set(tiles_of(self.groups))
            | kinds_of_chows(self.free(CHOW))
            | self.free(PUNG)
            | self.free(PAIR)
        )

    @property
    def can_be_filled(self) -> bool:
        """Whether enough groups are allowed for the free ones, and a kind for the winning tile."""
        sets = COPIES * self.chows.bit_count() + (self.pungs & ~as_set(self.starts(PUNG))).bit_count()
        pairs = self.pairs.bit_count() * (1 if self.shape == SEVEN_PAIRS else 2)
        return sets >= self.free_sets and pairs >= self.free_pairs and bool(self.winning & self.kinds)

    def adding(self, group: Group) -> "Outline | None":
        """With one more group in place of a free one, or None if it has no room for that."""
        sort, tile = group
        groups = tuple(sorted((*self.groups, group)))
        if not self.free(sort) >> tile & 1 or max(Counter(tiles_of(groups)).values()) > COPIES:
            return None
        if sort != PAIR:
            return self._replace(groups=groups, free_sets=self.free_sets - 1)
        pairs = self.pairs & ~(1 << tile) if self.shape == SEVEN_PAIRS else self.pairs
        return self._replace(groups=groups, free_pairs=self.free_pairs - 1, pairs=pairs)

    def holding(self, groups: Iterable[Group]) -> "Outline | None":
        """With these groups among its own, or None if they don't fit."""
        outline: Outline | None = self
        for group in (Counter(groups) - Counter(self.groups)).elements():
            outline = outline and outline.adding(group)
        return outline

    def within(self, kinds: int, chows: int = EVERY_KIND, pungs: int = EVERY_KIND) -> "Outline | None":
        """Its hands of only these kinds, chows and pungs, or None if one of its groups is another."""
        allowed = {CHOW: chows & chows_within(kinds), PUNG: pungs & kinds, PAIR: kinds}
        if not all(allowed[sort] >> tile & 1 for sort, tile in self.groups):
            return None
        return self._replace(
            chows=self.chows & allowed[CHOW], pungs=self.pungs & allowed[PUNG], pairs=self.pairs & kinds
        )


def is_made_of_groups(shape: int) -> bool:
    return bool(shape & (STANDARD | SEVEN_PAIRS | TWINS | EIGHT_PAIRS))


def outlines_of(form: Form, shape: int, context: Context) -> tuple[Outline, ...]:
    """The outlines of one form in one shape. How the hand is won, and what is declared, is left aside."""
    if not form.allows(facts.SHAPE, shape.bit_length() - 1):
        return ()
    return _outlines(form, shape, context if form.has_winds else Context(context.sets, context.in_play))


@lru_cache(maxsize=8192)
def _outlines(form: Form, shape: int, context: Context) -> tuple[Outline, ...]:
    counts = sorted(count.at_winds(context.seat, context.prevailing) for count in form.counts)
    if shape == STANDARD and not _sets_add_up(counts, context.sets):
        return ()
    if shape & KNITTED_SHAPES:
        return _knitted_outlines(form, shape, counts, context)
    found = list(_by_suits(_widest(shape, counts, context), form))
    if not is_made_of_groups(shape):
        exact = not form.is_about_tiles
        return tuple(one._replace(exact=exact) for one in found if _may_be_special(one, form, counts))
    steps: list[Callable[[Outline], Iterable[Outline | None]]] = [
        *(partial(_with_groups, count) for count in counts if count.least and count.part in SORT_OF_PART),
        partial(_with_twin_chows, form.span(facts.TWIN_CHOWS)[0]),
        partial(_with_winning_group, _waits(form)),
    ]
    for step in steps:
        found = _split(found, step)
    for count in counts:
        while count.least and count.part in TILE_PARTS:
            found, before = _split(found, partial(_with_one_more_tile, count)), found
            if found == before:
                break
    judged = (_judged(_without_excess(outline, counts), form, counts) for outline in found)
    return tuple(dict.fromkeys(filter(None, judged)))


def _split(outlines: list[Outline], step: Callable[[Outline], Iterable[Outline | None]]) -> list[Outline]:
    """The narrower outlines that one step makes, unless they are too many."""
    found: dict[Outline, None] = {}
    for outline in outlines:
        found |= dict.fromkeys(filter(None, step(outline)))
        if len(found) > MOST_OUTLINES:
            return outlines
    return list(found)


# Narrowing what is allowed


def _sets_add_up(counts: list[Count], sets: int) -> bool:
    """Whether the numbers of chows and of pungs that the counts allow can make a whole hand."""
    least, most = {CHOW: 0, PUNG: 0}, {CHOW: sets, PUNG: sets}
    for count in counts:
        if count.part in SET_PARTS:
            sort = SORT_OF_PART[count.part]
            least[sort] = max(least[sort], count.least * count.copies)
            if (count.part, count.kinds) in ((facts.CHOWS, CHOW_STARTS), (facts.PUNGS, EVERY_KIND)):
                most[sort] = min(most[sort], count.most)
    return any(least[PUNG] <= sets - chows <= most[PUNG] for chows in range(least[CHOW], most[CHOW] + 1))


def _widest(shape: int, counts: list[Count], context: Context) -> Outline:
    """One outline without the tiles and groups that the counts rule out."""
    sets, pairs = {STANDARD: (context.sets, 1), EIGHT_PAIRS: (1, 7)}.get(shape, (0, 7))
    kinds = context.in_play
    allowed = {CHOW: EVERY_KIND if shape == STANDARD else 0, PUNG: EVERY_KIND, PAIR: EVERY_KIND}
    winning = EVERY_KIND
    for part, among, least, most, copies in counts:
        sort = SORT_OF_PART.get(part)
        if part == facts.WINNING_TILE:
            winning &= among
        elif most == 0 and copies == 1 and part == facts.TILES:
            kinds &= ~among
        elif most == 0 and copies == 1 and part in (facts.CHOWS, facts.CHOW_KINDS, facts.PUNGS, facts.PAIRS):
            allowed[SORT_OF_PART[part]] &= ~among
        elif sort == PAIR and least >= pairs:
            allowed[PAIR] &= among
        elif sort in (CHOW, PUNG) and least >= max(sets, 1):
            allowed |= {sort: allowed[sort] & among, CHOW + PUNG - sort: 0}
    if not is_made_of_groups(shape):
        allowed[PAIR] = kinds  # such an outline keeps its kinds here
    chows, pungs = allowed[CHOW] & chows_within(kinds), allowed[PUNG] & kinds
    return Outline(shape, sets, pairs, chows, pungs, allowed[PAIR] & kinds, winning & kinds)


def _by_suits(outline: Outline, form: Form) -> Iterator[Outline]:
    suits, most = [suit for suit in NUMBER_SUITS if suit & outline.kinds], form.span(facts.SUITS)[1]
    for chosen in combinations(suits, min(most, len(suits))):
        yield outline.within(sum(chosen) | HONOURS) or outline


def _without_excess(outline: Outline, counts: list[Count]) -> Outline:
    """Once the groups reach the most that a count allows, the free ones must be others."""
    for part, among, _, most, _ in counts:
        sort = {facts.CHOWS: CHOW, facts.PUNGS: PUNG}.get(part)
        if sort is not None and sum(among >> tile & 1 for tile in outline.starts(sort)) == most:
            chows, pungs = (among, 0) if sort == CHOW else (0, among)
            outline = outline._replace(chows=outline.chows & ~chows, pungs=outline.pungs & ~pungs)
    return outline


# Choosing groups. Each step gives outlines that between them hold every hand that meets its condition.


def _with_groups(count: Count, outline: Outline) -> Iterable[Outline | None]:
    sort = SORT_OF_PART[count.part]
    held, free = as_set(outline.starts(sort)), outline.free(sort)
    starts = kinds_in((held | free) & count.kinds)
    repeats = count.part == facts.CHOWS
    choices = comb(len(starts) + (count.least - 1) * repeats, count.least)
    is_any_group = not free & ~count.kinds
    if _span(outline, count)[0] >= count.least or choices > (FEW_CHOICES if is_any_group else MOST_OUTLINES):
        return [outline]
    chosen = (combinations_with_replacement if repeats else combinations)(starts, count.least)
    return (outline.holding((sort, tile) for tile in tiles * count.copies) for tiles in chosen)


def _with_twin_chows(twins: int, outline: Outline) -> Iterable[Outline | None]:
    starts = kinds_in(as_set(outline.starts(CHOW)) | outline.free(CHOW))
    chosen = combinations_with_replacement(starts, twins)
    return (outline.holding((CHOW, tile) for tile in tiles * 2) for tiles in chosen)


def _waits(form: Form) -> int:
    """The waits that a form allows. A two-sided wait, or one on two pairs, is never on a single tile."""
    wide = 1 << facts.TWO_SIDED | 1 << facts.ON_PUNG
    return form.values[facts.WAIT] & ~(0 if form.allows(facts.SINGLE_WAIT, 0) else wide)


def _winning_kinds(group: Group, waits: int) -> int:
    """The kinds that complete a group with one of these waits."""
    sort, tile = group
    if sort != CHOW:
        return (waits >> (facts.ON_PAIR if sort == PAIR else facts.ON_PUNG) & 1) << tile
    lowest = facts.EDGE if tile % RANKS == RANKS - 3 else facts.TWO_SIDED
    highest = facts.EDGE if tile % RANKS == 0 else facts.TWO_SIDED
    return sum(
        (waits >> wait & 1) << tile + place for place, wait in enumerate((lowest, facts.CLOSED, highest))
    )


def _possible_groups(outline: Outline) -> list[Group]:
    return [(sort, tile) for sort in (CHOW, PUNG, PAIR) for tile in kinds_in(outline.free(sort))]


def _with_winning_group(waits: int, outline: Outline) -> Iterable[Outline | None]:
    """A named winning tile or a rare wait says which group was completed. A common wait says little."""
    named = outline.kinds & ~outline.winning
    if waits == ANY_VALUE and not named:
        return [outline]
    groups = dict.fromkeys((*outline.groups, *_possible_groups(outline)))
    ways = {group: kinds for group in groups if (kinds := _winning_kinds(group, waits) & outline.winning)}
    if named or not waits & ~NARROW_WAITS:
        return (outline._replace(winning=kinds).holding([group]) for group, kinds in ways.items())
    return [outline._replace(winning=as_set(kind for kinds in ways.values() for kind in kinds_in(kinds)))]


def _with_one_more_tile(count: Count, outline: Outline) -> Iterable[Outline | None]:
    """Add a group with a tile that the count still lacks."""
    if _span(outline, count._replace(part=facts.TILES))[0] >= count.least:
        return [outline]
    lacking = count.kinds & ~_with_copies(tiles_of(outline.groups), count.copies)
    if count.least == count.kinds.bit_count():
        lacking &= -lacking  # all are needed, so any order will do
    elif lacking.bit_count() > ORPHANS.bit_count():
        return [outline]  # most hands have one anyway
    groups = _possible_groups(outline)
    return (outline.adding(group) for group in groups if as_set(tiles_of([group])) & lacking)


# What is sure of an outline's hands


def _with_copies(tiles: Iterable[int], copies: int) -> int:
    return as_set(tile for tile, times in Counter(tiles).items() if times >= copies)


def _span(outline: Outline, count: Count) -> tuple[int, int]:
    """No hand of the outline has fewer of what is counted than the first number, or more than the second."""
    part, among = count.part, count.kinds
    if part not in SORT_OF_PART:
        sure = (_with_copies(tiles_of(outline.groups), count.copies) & among).bit_count()
        most = min((outline.kinds & among).bit_count(), sure + 3 * outline.free_sets + outline.free_pairs)
        return max(sure, count.copies == 1 and not outline.kinds & ~among) * (part == facts.TILES), most
    sort = SORT_OF_PART[part]
    starts, free = outline.starts(sort), outline.free(sort)
    room = outline.free_pairs if sort == PAIR else outline.free_sets
    is_forced = not free & ~among and (sort == PAIR or not outline.free(CHOW + PUNG - sort))
    if part == facts.CHOWS:
        sure = sum(among >> tile & 1 for tile in starts)
        return sure + room * is_forced, sure + room * bool(free & among)
    held = _with_copies(starts, count.copies)
    sure = (held & among).bit_count()
    most = sure + min(room, (free & among & ~held).bit_count())
    if part == facts.PUNGS:
        return sure + room * is_forced, most
    if part == facts.PAIRS:
        return max(sure, min(room, is_forced)), most
    return sure * (part == facts.CHOW_KINDS), most


def _suit_span(outline: Outline) -> tuple[int, int]:
    sure = sum(bool(suit & as_set(tiles_of(outline.groups))) for suit in NUMBER_SUITS)
    possible = sum(bool(suit & outline.kinds) for suit in NUMBER_SUITS)
    return max(sure, not outline.kinds & HONOURS), min(
        possible, sure + outline.free_sets + outline.free_pairs
    )


def _twin_span(outline: Outline) -> tuple[int, int]:
    chows = outline.starts(CHOW)
    sure = sum(times // 2 for times in Counter(chows).values())
    return sure, (len(chows) + outline.free_sets * bool(outline.chows)) // 2


def _judged(outline: Outline, form: Form, counts: list[Count]) -> Outline | None:
    """None if no hand of the outline meets the form; `exact` if every one does."""
    possible = [between(*_span(outline, count)) for count in counts]
    wanted = [between(count.least, count.most) for count in counts]
    possible += [between(*_suit_span(outline)), between(*_twin_span(outline))]
    wanted += [form.values[facts.SUITS], form.values[facts.TWIN_CHOWS]]
    if not outline.can_be_filled or not all(map(int.__and__, possible, wanted)):
        return None
    exact = not any(values & ~allowed for values, allowed in zip(possible, wanted, strict=True))
    return outline._replace(exact=exact and not form.asks(facts.WAIT, facts.SINGLE_WAIT))


def _knitted_outlines(form: Form, shape: int, counts: list[Count], context: Context) -> tuple[Outline, ...]:
    """One outline with the kinds allowed in `pairs`, unless no hand of a knitted shape can meet the form."""
    widest, sets = _widest(shape, counts, context), int(shape == KNITTED_STRAIGHT)
    kinds = widest.pairs
    if shape == KNITTED:
        fits = any(((run | HONOURS) & kinds).bit_count() >= 14 for run in KNITTED_RUNS)
        fits &= all(count.copies == 1 and count.part != facts.PAIRS for count in counts if count.least)
    else:
        fits = any(not run & ~kinds for run in KNITTED_RUNS)
    fits &= form.allows(facts.SUITS, len(NUMBER_SUITS)) and form.allows(facts.TWIN_CHOWS, 0)
    fits &= _waits(form) & (ANY_WAIT if sets else 1 << facts.ON_PAIR) != 0
    if not fits or not _sets_add_up(counts, sets):
        return ()
    chows, pungs = chows_within(kinds) * sets, kinds * sets
    return (Outline(shape, sets, sets, chows, pungs, kinds, widest.winning, exact=not form.is_about_tiles),)


def _may_be_special(outline: Outline, form: Form, counts: list[Count]) -> bool:
    """Whether thirteen orphans or a sequence can meet the form. They have no sets, and wait on a pair."""
    needs_sets = form.span(facts.TWIN_CHOWS)[0] or any(
        count.least and count.part in SET_PARTS for count in counts
    )
    if needs_sets or not form.allows(facts.WAIT, facts.ON_PAIR):
        return False
    kinds = outline.pairs & (ORPHANS if outline.shape == THIRTEEN_ORPHANS else EVERY_KIND)
    if any((kinds & count.kinds).bit_count() < count.least for count in counts):
        return False
    if outline.shape == THIRTEEN_ORPHANS:
        return not ORPHANS & ~outline.pairs
    has_honours = outline.shape != HONOUR_SEQUENCE or bool(outline.pairs & HONOURS)
    return has_honours and any(not suit & ~outline.pairs for suit in NUMBER_SUITS)
