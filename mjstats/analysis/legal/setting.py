"""The setting of a hand: its rules, its declared sets and flowers, and how it is to be won."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mjstats.base.native import Record, new_record
from mjstats.rules.notes import Values
from mjstats.rules.options import Rules
from mjstats.rules.patterns import facts
from mjstats.rules.patterns.forms import Form
from mjstats.rules.patterns.outlines import Context
from mjstats.rules.shapes import OPEN_SHAPES, SHAPE_BITS, STANDARD
from mjstats.rules.situation import SituatedHand
from mjstats.scoring.flowers import FLOWERS, OWN_FLOWERS, SEASONS
from mjstats.scoring.records import ALL_FLOWERS, NOBODY, WIN
from mjstats.scoring.wins import flower_bits
from mjstats.tiles.faces import CONCEALED_KONG, PUNG
from mjstats.tiles.groups import Group, as_set, tiles_of


class Setting(NamedTuple):
    """All that decides which complete hands count. Draws and discards change none of it."""

    rules: Rules
    melds: tuple[Group, ...]
    flowers: int
    seat: int
    prevailing: int
    self_draw: bool
    closed_pungs: int = 0
    """The kinds whose exposed pung can no longer become a kong."""
    riichi: bool = False
    """Whether riichi will be declared."""
    last_copies: int = 0
    """As in `WIN`. Only the plan for a legal win knows them."""
    wind_shift: int = 0
    within: tuple[int, ...] = ()
    """Sets of kinds, one of which must hold the whole hand. It is empty where any tiles may win."""

    @property
    def wind(self) -> int:
        return self.seat + self.wind_shift

    @property
    def shapes(self) -> list[int]:
        """The winning shapes that are still possible."""
        possible = self.rules.shape_bits & {0: -1, 1: OPEN_SHAPES}.get(len(self.melds), STANDARD)
        return [bit for bit in SHAPE_BITS.values() if bit & possible]

    @property
    def claimed(self) -> int:
        return sum(sort != CONCEALED_KONG for sort, _ in self.melds)

    @property
    def may_declare_riichi(self) -> bool:
        return self.rules.has_riichi and (self.rules.declares_open_hands or not self.claimed)

    @property
    def discarder(self) -> int:
        return NOBODY if self.self_draw else (self.seat - 1) % self.rules.players

    @property
    def context(self) -> Context:
        return Context(self.rules.hand_size // 3, self.rules.kinds_in_play, self.wind, self.prevailing)

    def value(self, pattern: str) -> int:
        """What a pattern is worth to this hand."""
        return (self.rules.open_values if self.claimed else self.rules.patterns)[pattern]

    def possible_forms(self) -> Mapping[str, tuple[Form, ...]]:
        """The forms that this setting allows, of each pattern that is on and has any."""
        return forms_possible_with(self.rules, self.known_facts(), self.claimed > 0)

    def known_facts(self) -> int:
        """The facts about the way of winning, packed as `Form.situations`. It is an ordinary win."""
        known = {
            facts.WON_FROM: min(self.discarder - NOBODY, facts.FROM_OTHER),
            facts.DEALER: self.seat == 0,
            facts.RIICHI: self.riichi,
            facts.FLOWERS: (self.flowers & ALL_FLOWERS).bit_count(),
            facts.ANIMALS: (self.flowers & ~ALL_FLOWERS).bit_count(),
            facts.OWN_FLOWERS: (self.flowers & OWN_FLOWERS << self.wind).bit_count(),
            facts.FLOWER_SETS: sum(self.flowers & four == four for four in (FLOWERS, SEASONS)),
            facts.CLAIMED: self.claimed,
            facts.DECLARED: len(self.melds),
        }
        return sum(
            1 << fact * facts.FACT_VALUES + known.get(fact, 0) for fact in range(facts.SITUATION_FACTS)
        )

    def win_record(self) -> Record:
        """A `WIN` with no concealed tiles yet. Dora and counters are left out: they make no hand legal."""
        win = new_record(WIN)
        for place, (sort, tile) in enumerate(self.melds):
            win["melds"][place] = (sort, tile, len(tiles_of([(sort, tile)])), 0, 0)
        win["meld_count"], win["flowers"], win["liable"] = len(self.melds), self.flowers, NOBODY
        win["seat"], win["wind_shift"], win["prevailing"] = self.seat, self.wind_shift, self.prevailing
        win["discarder"], win["riichi"] = self.discarder, self.riichi
        win["last_copies"] = self.last_copies
        return win


@lru_cache(maxsize=256)
def forms_possible_with(rules: Rules, known: int, is_open: bool) -> Mapping[str, tuple[Form, ...]]:
    values, possible = rules.open_values if is_open else rules.patterns, {}
    for name, pattern in rules.catalogue.items():
        forms = tuple(form for form in pattern.forms if form.situations & known == known)
        if forms and values[name] and not pattern.counted_by_scorer:
            possible[name] = forms
    return possible


def kinds_to_keep_within(situated: SituatedHand) -> tuple[int, ...]:
    assert situated.rules is not None
    declared = as_set(meld.lowest_kind for meld in situated.hand.melds)
    return winning_choices(situated.rules, declared, situated.notes)


def winning_choices(rules: Rules, declared: int, notes: Values) -> tuple[int, ...]:
    """`Setting.within`: those of the rules' `winning_kinds` that hold the declared kinds."""
    choices = rules.winning_kinds(notes)
    return () if choices == (rules.kinds_in_play,) else tuple(one for one in choices if not declared & ~one)


def setting_of(situated: SituatedHand, self_draw: bool) -> Setting:
    rules, hand = situated.rules, situated.hand
    assert rules is not None
    melds = tuple((meld.sort, meld.lowest_kind) for meld in hand.melds)
    closed_pungs = 0
    if melds and not situated.must_discard and rules.record["add_drawn_tile_only"]:
        closed_pungs = sum(1 << tile for sort, tile in melds if sort == PUNG and situated.counts[tile])
    return Setting(
        rules,
        melds,
        flower_bits(hand),
        situated.seat,
        situated.prevailing,
        self_draw,
        closed_pungs,
        wind_shift=situated.wind - situated.seat,
        within=kinds_to_keep_within(situated),
    )
