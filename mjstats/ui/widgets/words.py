"""How the widgets say things, and the style part `words` in which a style says them its own way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from mjstats.base.errors import HandError
from mjstats.rules.loading import load_rules
from mjstats.rules.notes import written
from mjstats.rules.options import Rules
from mjstats.rules.situation import SituatedHand
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.styles import DEFAULT_PRESET, PRESET_FILES, style_part
from mjstats.table.position.facts import SeatFacts
from mjstats.tiles.canonical import write_tiles
from mjstats.tiles.faces import KINDS, SEAT_NAMES
from mjstats.tiles.hand import Hand
from mjstats.tiles.meld import SET_SIZE

ORDINALS = ("1st", "2nd", "3rd", "4th")


@dataclass(frozen=True)
class Words:
    """What the widgets show of a style. Each field may be left out, and so may the whole part."""

    titles: Mapping[str, str] = field(default_factory=dict)
    """Each preset's name in a menu. One that is not here is called after its file."""
    hands_to_discard_from: tuple[str, ...] = ()
    """The explorer opens with the first of these that the tiles in play allow."""
    winning_hands: tuple[str, ...] = ()
    """The same for the calculator. The last concealed tile is the winning one."""
    option_labels: Mapping[str, str] = field(default_factory=dict)
    """Labels for the house options whose names don't read well."""
    match_options: tuple[str, ...] = ()
    """House options that matter only over a match."""
    play_options: tuple[str, ...] = ()
    """House options that change how a deal goes, and not what one hand is worth."""
    dice: int = 2
    """How many the dealer throws to break the wall."""
    breaks_dealers_wall: bool = False
    """The dice say only where the wall is broken, and not whose."""
    step_words: Mapping[str, str] = field(default_factory=dict)
    """What a player is told at each of the rules' steps before the first discard."""
    why_barred: str = ""
    """Why some tiles of a hand may not be thrown, where that can happen."""
    notes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each of the rules' `hand_notes` that a page shows and asks for, its values in words."""
    lay_out: Callable[[SituatedHand, str], Sequence[Sequence[tuple[int, bool]]]] | None = None
    """For a pattern that names all its tiles, their groups: each face, and whether this hand has it."""


def words_of(rules: Rules) -> Words:
    return style_part(rules.style, "words", Words())


def preset_title(preset: str) -> str:
    return words_of(load_rules(preset)).titles.get(preset, spoken(preset))


def preset_titles() -> dict[str, str]:
    """Every preset for a menu, style by style, and in each style's own order."""
    presets = (words_of(load_rules(preset)).titles or (preset,) for preset in PRESET_FILES)
    ordered = dict.fromkeys([*(preset for listed in presets for preset in listed), *PRESET_FILES])
    return {preset: preset_title(preset) for preset in ordered}


def example_hand(rules: Rules | None, winning: bool) -> str:
    """A hand to open with: the style's own, or else pungs and a pair, with one tile off unless `winning`."""
    rules = rules or load_rules(DEFAULT_PRESET)
    words = words_of(rules)
    for text in words.winning_hands if winning else words.hands_to_discard_from:
        try:
            Hand(text, rules)
        except HandError:
            continue
        return text
    *others, pair, stray = (kind for kind in range(KINDS) if rules.copies[kind] >= SET_SIZE)
    pungs = others[::2][: rules.hand_size // SET_SIZE]
    return write_tiles([*pungs * SET_SIZE, pair, pair if winning else stray])


def winds(count: int) -> dict[str, str]:
    return dict(list(WIND_NAMES.items())[:count])


def wind_of(seat: int) -> str:
    return WIND_NAMES[SEAT_NAMES[seat]]


def spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()


def note_text(rules: Rules, name: str, value: object) -> str:
    """A hand's note in words, such as "Void: dots". It is empty for one that the style doesn't show."""
    word = words_of(rules).notes.get(name, {}).get(str(value))
    return f"{spoken(name)}: {word}" if word else ""


def public_notes(rules: Rules, seat: SeatFacts) -> tuple[str, ...]:
    """Those of a seat's hand, for its plate."""
    notes = written(rules.hand_notes, seat.hand_notes)
    return tuple(text for name, value in notes.items() if (text := note_text(rules, name, value)))


def pattern_name(name: str, rules: Rules) -> str:
    """The lines of a card keep the names that their writer gave them."""
    return name if rules.uses_card and name not in ("legal_win", "jokerless") else spoken(name)


def distance_text(distance: Any, short: bool = False) -> str:
    """A shanten or a distance to a legal win, in words: "2 from ready", or only "2" when `short`."""
    if pd.isna(distance):
        return "no way"
    if distance > 0:
        return str(distance) if short else f"{distance} from ready"
    return "complete" if distance else "ready"
