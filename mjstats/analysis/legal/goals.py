"""From a pattern's outlines to goals: what the concealed tiles of one hand must become to have it.

A goal may hold other hands too, if it is `checked`, since the scorer then has the last word. But the fewer,
the shorter the search.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

from mjstats.analysis.legal.setting import Setting
from mjstats.rules.patterns import facts
from mjstats.rules.patterns.forms import ANY_NUMBER, Count, Form
from mjstats.rules.patterns.outlines import MOST_OUTLINES, TILE_PARTS, Outline, is_made_of_groups, outlines_of
from mjstats.rules.shapes import KNITTED_STRAIGHT, OPEN_SHAPES, SEVEN_PAIRS, STANDARD
from mjstats.shapes.goals import Goal, special_goals
from mjstats.tiles.faces import CHOW, CHOW_STARTS, CONCEALED_KONG, COPIES, EVERY_KIND, KONG, PUNG
from mjstats.tiles.groups import as_set, kinds_in, tiles_of

KONG_PARTS = (facts.KONGS, facts.CONCEALED_KONGS)
SORTS_THAT_COUNT = {
    facts.PUNGS: (PUNG, KONG, CONCEALED_KONG),
    facts.CONCEALED_PUNGS: (CONCEALED_KONG,),
    facts.KONGS: (KONG, CONCEALED_KONG),
    facts.CONCEALED_KONGS: (CONCEALED_KONG,),
}
"""The declared sets that are each part of a hand."""


class Target(NamedTuple):
    """An outline of the concealed tiles alone, and the kongs that are still to be declared."""

    outline: Outline
    kongs: int = 0  # of its own pungs, or added to exposed ones
    free_sets_are_kongs: bool = False
    cap: tuple[int, int] = (0, 0)  # some kinds, and the most of them that it may have
    any_kongs: bool = False

    def goals(self, checked: bool, honours: bytes = b"") -> Iterator[Goal]:
        shape, sets, pairs, chows, pungs, heads, winning, groups, exact = self.outline
        required = tuple(sorted((*tiles_of(groups), *kinds_in(self.kongs))))
        search: dict[str, Any] = {}
        if checked or not exact:
            search = {"checked": True, "winning": winning, "capped": self.cap[0], "cap": self.cap[1]}
            search["any_kongs"] = self.any_kongs
        if shape == STANDARD:
            length, has_head = COPIES if self.free_sets_are_kongs else 3, pairs > 0
            yield Goal(
                sets,
                heads,
                chows,
                pungs,
                required,
                length,
                kongs=self.kongs,
                honours=honours,
                has_head=has_head,
                **search,
            )
        elif is_made_of_groups(
            shape
        ):  # pairs take the place of sets, and the pung of eight pairs is the head
            most_alike = 1 if shape == SEVEN_PAIRS else 2
            yield Goal(pairs, pungs, 0, heads, required, 2, 3, most_alike, has_head=sets > 0, **search)
        else:
            yield from (goal._replace(**search) for goal in special_goals(shape, heads, sets))


def any_hand(at: Setting) -> Iterator[Goal]:
    return pattern_goals(at, [Form()], checked=False)


def every_hand_checked(at: Setting) -> Iterator[Goal]:
    """Every complete hand, with any kongs, for the scorer to judge."""
    for shape in at.shapes:
        for target in targets_of(at, Form(), shape):
            yield from target._replace(any_kongs=bool(shape & OPEN_SHAPES)).goals(checked=True)


def pattern_goals(
    at: Setting, forms: Iterable[Form], checked: bool, shapes: Iterable[int] = ()
) -> Iterator[Goal]:
    """Goals that hold every hand with one of these forms. Without `checked`, only those that need it are."""
    anywhere = Setting(at.rules, at.melds, 0, 0, 0, at.self_draw, at.closed_pungs)
    for form in forms:
        for shape in shapes or at.shapes:
            yield from _form_goals(at if form.has_winds else anywhere, form, shape, checked)


@lru_cache(maxsize=8192)
def _form_goals(at: Setting, form: Form, shape: int, checked: bool) -> tuple[Goal, ...]:
    """A review meets the same declared sets at every seat and in every round."""
    spelled_out = None if at.melds else _spelled_out(form, at.rules.hand_size)
    if spelled_out and form.allows(facts.SHAPE, shape.bit_length() - 1):
        return (spelled_out,)
    return tuple(goal for target in targets_of(at, form, shape) for goal in target.goals(checked))


def needs_kongs(form: Form) -> bool:
    return any(count.least and count.part in KONG_PARTS for count in form.counts)


def _spelled_out(form: Form, hand_size: int) -> Goal | None:
    """The one goal of a form that names all the tiles but one, as nine gates does."""
    tiles: Counter[int] = Counter()
    allowed = EVERY_KIND
    for part, kinds, least, most, copies in form.counts:
        if part in TILE_PARTS and least == kinds.bit_count() and kinds <= EVERY_KIND:
            tiles |= dict.fromkeys(kinds_in(kinds), copies)
        elif part == facts.TILES and most == 0:
            allowed &= ~kinds
    if tiles.total() != hand_size or needs_kongs(form):
        return None
    return Goal(heads=allowed, head_length=1, required=tuple(sorted(tiles.elements())), checked=True)


def targets_of(at: Setting, form: Form, shape: int) -> list[Target]:
    """What the concealed tiles of this setting's hands with a form may be."""
    fitted = (_beside_melds(at, outline) for outline in outlines_of(form, shape, at.context))
    targets = [Target(outline) for outline in _widest(list(filter(None, fitted)))]
    if all(target.outline.exact for target in targets):
        return targets
    counts = [
        count.at_winds(at.wind, at.prevailing) for count in form.counts if count.part in SORTS_THAT_COUNT
    ]
    counts += _implied_pungs(form, at.context.sets) * (shape == STANDARD)
    if any(_declared(at, count) > count.most for count in counts) or _needs_claims(at, counts):
        return []
    if shape == KNITTED_STRAIGHT:
        return [target._replace(any_kongs=needs_kongs(form)) for target in targets]
    lacking = sorted(count for count in counts if count.least > _declared(at, count) and shape == STANDARD)
    kongs = [count for count in lacking if count.part in KONG_PARTS]
    for count in lacking:
        if count in kongs:
            targets = [one for wide in targets for one in _with_kongs(at, wide, count, count is kongs[-1])]
        else:
            wanted = count.least - _declared(at, count)
            narrow = [Target(one) for wide in targets for one in _with_few_chows(wide.outline, count, wanted)]
            targets = narrow if len(narrow) <= 2 * MOST_OUTLINES and not kongs else targets
    if kongs:
        targets = [
            target for target in targets if all(_kongs(at, target, count) <= count.most for count in counts)
        ]
    cap = _cap_on_kinds(at, form)
    return [target._replace(cap=cap) for target in targets] if cap[0] or cap[1] else targets


def _widest(outlines: list[Outline]) -> list[Outline]:
    """Where the declared sets are all that an outline names, those that name more groups add nothing."""
    wide = next((outline for outline in outlines if not outline.groups), None)
    if wide is None or len(outlines) == 1:
        return outlines

    def is_within(one: Outline) -> bool:
        allowed = (wide.chows, wide.pungs, wide.pairs, wide.winning) == (
            one.chows,
            one.pungs,
            one.pairs,
            one.winning,
        )
        return allowed and all(wide.free(sort) >> tile & 1 for sort, tile in one.groups)

    return [wide, *(outline for outline in outlines if not is_within(outline))]


def _implied_pungs(form: Form, sets: int) -> list[Count]:
    """Few chows mean many pungs."""
    few = [count.most for count in form.counts if (count.part, count.kinds) == (facts.CHOWS, CHOW_STARTS)]
    return [Count(facts.PUNGS, EVERY_KIND, sets - most) for most in few if most < sets]


def _needs_claims(at: Setting, counts: list[Count]) -> bool:
    """Whether it takes more pungs or kongs than may be concealed. A winning discard exposes a pung."""
    exposed = sum(sort in (PUNG, KONG) for sort, _ in at.melds)
    pungs = max((count.least for count in counts), default=0)
    kongs = max((count.least for count in counts if count.part in KONG_PARTS), default=0)
    concealed = {
        facts.CONCEALED_PUNGS: pungs - exposed - (not at.self_draw),
        facts.CONCEALED_KONGS: kongs - exposed,
    }
    return any(count.kinds == EVERY_KIND and concealed.get(count.part, 0) > count.most for count in counts)


def _cap_on_kinds(at: Setting, form: Form) -> tuple[int, int]:
    """The form's tightest bound on the number of kinds, less those in declared sets."""
    declared, caps = as_set(tiles_of(at.melds)), []
    for count in (count.at_winds(at.wind, at.prevailing) for count in form.counts):
        if (
            count.part == facts.TILES
            and count.copies == 1
            and 0 < count.most < min(ANY_NUMBER, count.kinds.bit_count())
        ):
            caps.append((count.kinds & ~declared, count.most - (count.kinds & declared).bit_count()))
    return min(caps, key=lambda cap: cap[1] - cap[0].bit_count(), default=(0, 0))


def _kongs(at: Setting, target: Target, count: Count) -> int:
    """The least that a count of kongs comes to, once the target's are declared."""
    exposed = as_set(tile for sort, tile in at.melds if sort == PUNG) * (count.part == facts.CONCEALED_KONGS)
    free = target.outline.free_sets * (target.free_sets_are_kongs and not target.outline.pungs & ~count.kinds)
    planned = (target.kongs & count.kinds & ~exposed).bit_count() + free
    return _declared(at, count) + planned * (count.part in KONG_PARTS)


def _declared(at: Setting, count: Count) -> int:
    return sum(sort in SORTS_THAT_COUNT[count.part] and count.kinds >> tile & 1 for sort, tile in at.melds)


def _beside_melds(at: Setting, outline: Outline) -> Outline | None:
    """What is left of an outline once the declared sets are taken out, or None if they don't fit it."""
    if not at.melds:
        return outline
    groups, free_sets = list(outline.groups), outline.free_sets
    for declared, tile in at.melds:
        sort = CHOW if declared == CHOW else PUNG
        if (sort, tile) in groups:
            groups.remove((sort, tile))
        elif free_sets and outline.free(sort) >> tile & 1:
            free_sets -= 1
        else:
            return None
    return outline._replace(groups=tuple(groups), free_sets=free_sets)


def _with_few_chows(outline: Outline, count: Count, wanted: int) -> Iterator[Outline]:
    """Name each choice of chows that leaves room for so many pungs among the concealed tiles."""
    missing = wanted - sum(count.kinds >> tile & 1 for tile in outline.starts(PUNG))
    most_chows, starts = outline.free_sets - missing, kinds_in(outline.chows)
    if missing <= 0 or (most_chows >= 0 and comb(len(starts) + most_chows, most_chows) > MOST_OUTLINES):
        yield outline
        return
    for chows in range(most_chows + 1):
        for chosen in combinations_with_replacement(starts, chows):
            groups = (*outline.groups, *((CHOW, tile) for tile in chosen))
            yield outline._replace(groups=groups, free_sets=outline.free_sets - chows, chows=0)


def _with_kongs(at: Setting, target: Target, count: Count, is_last: bool) -> Iterator[Target]:
    """Each way to the kongs that a count lacks: from pungs that are exposed or named, or from free sets."""
    outline, exposed = target.outline, as_set(tile for sort, tile in at.melds if sort == PUNG)
    addable = (exposed & ~at.closed_pungs) * (count.part == facts.KONGS)
    named = as_set(outline.starts(PUNG))
    counting = count.kinds & (addable | named)
    wanted = count.least - _declared(at, count) - (target.kongs & counting).bit_count()
    if wanted <= 0:
        yield target
        return
    free = outline.pungs & count.kinds & ~named & ~as_set(tiles_of(at.melds))
    for new in range(min(wanted, outline.free_sets) + 1):
        for added in combinations(kinds_in(counting & ~target.kongs), wanted - new):
            yield from _with_new_kongs(Target(outline, target.kongs | as_set(added)), free, new, is_last)


def _with_new_kongs(target: Target, kinds: int, number: int, is_last: bool) -> Iterator[Target]:
    """Make kongs of some free sets. Name either the kongs or the other sets, whichever has fewer cases."""
    outline, others = target.outline, target.outline.free_sets - number
    sets = [(sort, tile) for sort in (CHOW, PUNG) for tile in kinds_in(outline.free(sort))]
    if is_last and number and comb(len(sets) + others - 1, others) < comb(kinds.bit_count(), number):
        for chosen in combinations_with_replacement(sets, others):
            rest = outline._replace(groups=outline.groups + chosen, free_sets=number, chows=0, pungs=kinds)
            yield Target(rest, target.kongs, free_sets_are_kongs=True)
        return
    for tiles in combinations(kinds_in(kinds), number):
        rest = outline._replace(groups=(*outline.groups, *((PUNG, tile) for tile in tiles)), free_sets=others)
        yield Target(rest, target.kongs | as_set(tiles))
