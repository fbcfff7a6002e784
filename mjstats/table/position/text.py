"""A position as one line of text: the hand, the keywords, a part for each seat, and the rules.

`3456m23456p67888s | seat=S turn=7 dora_indicators=2m | W pile=1z9p2m7s4p riichi=5 | rules=riichi`

Texts that people have kept must go on opening, so a word here never changes its meaning.
"""

import json
import re
import tomllib
from functools import lru_cache
from typing import Any

from mjstats.base.errors import MahjongError, RulesError, quote, suggest
from mjstats.rules.loading import PRESETS, load_rules
from mjstats.rules.notes import kinds_text, written
from mjstats.rules.options import Rules
from mjstats.scoring.records import NOBODY
from mjstats.table.moves import DISCARD, SET_ASIDE_NORTH
from mjstats.table.position.facts import Facts, SeatFacts
from mjstats.table.position.keywords import read_facts
from mjstats.table.position.piles import write_pile
from mjstats.tiles.canonical import write_in_order, write_tiles
from mjstats.tiles.faces import FACE_NAMES, SEAT_NAMES

LONGEST_TEXT = 100_000
NONE = "-"
FLAGS = {"yes": True, "no": False}
SEAT_WORDS = {
    **{"pile": "piles", "melds": "melds", "flowers": "flowers", "score": "scores", "nuki": "nuki"},
    **{word: word for word in ("riichi", "ippatsu", "double_riichi", "passed", "liable", "retired")},
}
"""The words of a seat's part, and the keyword of `Position` that each fills."""
EXAMPLE = "3456m23456p67888s | seat=S turn=7 | W pile=1z9p2m7s4p riichi=5 | rules=riichi"


def write_text(facts: Facts) -> str:
    """What `Position` would work out by itself is left out."""
    words, seats = _table_words(facts), [_seat_words(facts, seat) for seat in range(len(facts.seats))]
    plain = read_facts(
        facts.hand, facts.rules, _keywords(words, dict(zip(SEAT_NAMES, seats, strict=False)), facts.rules)
    )
    if (plain.tiles_left, plain.is_wall_estimated) != (facts.tiles_left, facts.is_wall_estimated):
        words["tiles_left"] = facts.tiles_left
    if plain.may_have_declared and not facts.may_have_declared:
        for seat, own in enumerate(seats):
            own |= {} if seat == facts.seat else {"riichi": False}
    for own, known, guessed in zip(seats, facts.seats, plain.seats, strict=True):
        own |= {word: value for word, value in _details(known).items() if value != _details(guessed)[word]}
    parts = [str(facts.hand), _joined(words)]
    parts += [f"{name} {_joined(own)}" for name, own in zip(SEAT_NAMES, seats, strict=False) if own]
    return " | ".join([*parts, f"rules={_rules_text(facts.rules)}"])


def _table_words(facts: Facts) -> dict[str, Any]:
    words: dict[str, Any] = {"seat": SEAT_NAMES[facts.seat], "turn": facts.own.turns + 1}
    if facts.place is not None:
        words["round"] = f"{SEAT_NAMES[facts.prevailing]}{facts.place + 1}"
    elif facts.prevailing:
        words["prevailing"] = SEAT_NAMES[facts.prevailing]
    for word, face in (("drawn", facts.drawn), ("claimed", facts.claimed)):
        if face is not None:
            words[word] = FACE_NAMES[face]
    if offer := facts.offer:
        words |= {"offered": FACE_NAMES[offer.face], "discarder": SEAT_NAMES[offer.seat]}
        if offer.sort != DISCARD:
            words["offer"] = "nuki" if offer.sort == SET_ASIDE_NORTH else "kong"
    if facts.pass_step is not None:
        words["passing"] = facts.rules.opening_steps[facts.pass_step]
    optional = {
        "given": write_in_order(facts.given),
        "after_kong": facts.after_kong,
        "after_flower": facts.after_flower,
        "kong_on_kong": facts.kong_on_kong,
        "dora_indicators": write_in_order(facts.indicators),
        "honba": facts.honba,
        "sticks": facts.sticks,
        "streak": facts.streak,
        "visible": write_in_order(facts.visible),
    }
    said = {word: value for word, value in optional.items() if value}
    return words | said | written(facts.rules.deal_notes, facts.notes)


def _seat_words(facts: Facts, seat: int) -> dict[str, Any]:
    other, is_own = facts.seats[seat], seat == facts.seat
    words: dict[str, Any] = {}
    if other.pile is not None:
        words["pile"] = write_pile(other.pile)
    if other.melds is not None and not (is_own and other.melds == facts.hand.melds):
        words["melds"] = "".join(map(str, other.melds))
    if other.flowers is not None and facts.rules.record["flowers"] and not is_own:
        words["flowers"] = write_tiles(other.flowers)
    if other.score is not None:
        words["score"] = other.score
    if other.liable != NOBODY:
        words["liable"] = SEAT_NAMES[other.liable]
    if other.retired:
        words["retired"] = other.shown_win is None or FACE_NAMES[other.shown_win]
    words |= written(facts.rules.hand_notes, other.hand_notes) | written(facts.rules.seat_notes, other.notes)
    is_untimed = other.pile is not None and other.riichi_turn > len(other.pile)
    return words | {
        word: n for word, n in (("nuki", other.nuki), ("riichi", is_untimed or other.riichi_turn)) if n
    }


def _details(other: SeatFacts) -> dict[str, Any]:
    return {
        "ippatsu": other.ippatsu,
        "double_riichi": other.double_riichi,
        "passed": kinds_text(other.passed),
    }


def _joined(words: dict[str, Any]) -> str:
    def text(value: object) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value) or NONE

    return " ".join(f"{word}={text(value)}" for word, value in words.items())


def _keywords(words: dict[str, Any], seats: dict[str, dict[str, Any]], rules: Rules) -> dict[str, Any]:
    known = SEAT_WORDS | {note.name: note.name for note in (*rules.hand_notes, *rules.seat_notes)}
    by_seat: dict[str, dict[str, Any]] = {}
    for name, own in seats.items():
        for word, value in own.items():
            if word not in known:
                raise MahjongError(f"A seat has no {quote(word)}. {suggest(word, known)}")
            by_seat.setdefault(known[word], {})[name] = value
    for key in by_seat.keys() & words.keys():
        raise MahjongError(f"{key} is given for the table and for a seat. Give it with each seat.")
    return words | by_seat


@lru_cache(maxsize=16)
def _rules_text(rules: Rules) -> str:
    """The preset, and the settings that differ from it as JSON."""
    settings, usual = (tomllib.loads(one.to_toml()) for one in (rules, load_rules(rules.preset)))
    changes = {name: value for name, value in settings.items() if value != usual.get(name)}
    return rules.preset + (f" {json.dumps(changes, separators=(',', ':'))}" if changes else "")


def read_text(text: object) -> Facts:
    """The facts of a text that `write_text` wrote, also after a message has wrapped or quoted it."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise MahjongError(f"A position's text is a string of up to {LONGEST_TEXT:,} characters.")
    table, *rest = re.split(r"\|\s*rules\s*=\s*", text.strip('\ufeff`"“” \t\r\n'), maxsplit=1)
    if not rest:
        raise MahjongError(f"{quote(text)} names no rules. A position's text looks like {EXAMPLE!r}.")
    hand, *parts = table.split("|")
    words: dict[str, Any] = {}
    seats: dict[str, dict[str, Any]] = {}
    for tokens in filter(None, map(str.split, parts)):
        own = words if "=" in tokens[0] else seats.setdefault(tokens.pop(0), {})
        for token in tokens:
            word, is_pair, value = token.partition("=")
            if not is_pair or word in own:
                problem = "is there twice" if is_pair else "is not of the form name=value, without spaces"
                raise MahjongError(f"In the position's text, {quote(word)} {problem}.")
            own[word] = _read_value(value)
    rules = _read_rules(rest[0])
    return read_facts(hand.strip(), rules, _keywords(words, seats, rules))


def _read_value(text: str) -> Any:
    if re.fullmatch(r"-?[0-9]{1,18}", text):
        return int(text)
    return "" if text == NONE else FLAGS.get(text, text)


@lru_cache(maxsize=16)
def _read_rules(text: str) -> Rules:
    """Pasted text never opens a file. House rules take longer to prepare than a position takes to read."""
    preset, *rest = text.split(maxsplit=1) or [""]
    if preset not in PRESETS:
        raise RulesError(f"There is no preset {quote(preset)}. {suggest(preset, sorted(PRESETS))}")
    try:
        changes = json.loads(rest[0]) if rest else {}
    except (ValueError, RecursionError):
        changes = None
    if not isinstance(changes, dict) or "name_or_path" in changes:
        raise RulesError(f"The house rules after {preset!r} must be a JSON object, not {quote(rest[0])}.")
    for name in load_rules(preset).path_options:
        if isinstance(changes.get(name), str):
            raise RulesError(f"In a position's text, {name} is written out and names no file.")
    return load_rules(preset, **changes)
