"""The errors that bad input raises, and the checks that every public function shares."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral

from mjstats.base.text import printable

LONGEST_QUOTE = 60
SHORT_LIST, LONGEST_LIST = 12, 60
OTHER_NAMES = {
    "tsumo": ("self_draw", "menzen_tsumo"),
    "dora": ("dora_indicators",),
    "ura": ("ura_indicators",),
    "dealer": ("seat",),
    "all_chows": ("common_hand", "pinfu"),
    "mixed_one_suit": ("half_flush", "honitsu"),
    "pure_suit": ("full_flush", "chinitsu"),
    "all_one_suit": ("full_flush", "chinitsu"),
    "half_gun": ("shared",),
    "win": ("won",),
    "deal_in": ("dealt_in",),
    "points": ("delta", "value"),
    **dict.fromkeys(("fan", "faan", "tai", "han"), ("value",)),
}
"""What players call a keyword, a choice or a pattern, where the letters would point elsewhere."""


class MahjongError(ValueError):
    """Input that mjstats can't use. The message names the cause."""

    __module__ = "mjstats"

    def __str__(self) -> str:
        return printable(super().__str__())


class HandError(MahjongError):
    """Tiles that can't be read, or that can't occur together."""

    __module__ = "mjstats"


class RulesError(MahjongError):
    """Rules, an option or a card that can't be used."""

    __module__ = "mjstats"


class LogError(MahjongError):
    """A game log or a saved result that can't be read."""

    __module__ = "mjstats"


def quote(value: object) -> str:
    """A value as a message shows it: on one line, and cut when it is long."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, for a message or a title.

    >>> counted(1, "win"), counted(2000, "match", "matches")
    ('1 win', '2,000 matches')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def suggest(wrong: object, valid: Iterable[str]) -> str:
    """A sentence that names the nearest valid word, or all of them when none is near."""
    words = list(valid)
    by_lower_case = {word.lower(): word for word in words}
    typed = str(wrong)[:LONGEST_QUOTE].lower()
    cutoff = 0.6 if len(words) <= SHORT_LIST else 0.75  # among many words, some are alike by chance
    near = [word for word in OTHER_NAMES.get(re.sub("[ -]", "_", typed), ()) if word in by_lower_case]
    near = near or get_close_matches(typed, by_lower_case, n=1, cutoff=cutoff)
    if near:
        return f"Did you mean {by_lower_case[near[0]]!r}?"
    more = f" and {len(words) - LONGEST_LIST:,} more" * (len(words) > LONGEST_LIST)
    return f"Choose from {', '.join(map(quote, words[:LONGEST_LIST]))}{more}."


def whole_number(
    name: str, value: object, least: int = 0, most: int | None = None, error: type[Exception] = MahjongError
) -> int:
    """`value` as an int within its limits. A float such as 1e5 passes; True and 2.5 do not."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    span = f"{least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise error(f"{name} must be a whole number, {span}, not {quote(value)}.")
