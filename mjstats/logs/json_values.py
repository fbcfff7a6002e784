"""The JSON values of a text, whether it holds one a line, one in all, or several spread over lines."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from mjstats.base.files import MEGABYTE

LARGEST_VALUE = 20 * MEGABYTE
"""Parsed, a value can take 25 times the memory of its text. A whole game is about a megabyte at most."""
BLOCK = 1 << 20
GAP = re.compile(r"[\s,\ufeff\[\]]*+")
"""What stands between values. The items of a list, or of lists in a list, are values of their own."""
NEXT_OBJECT = re.compile(r"^\{", re.MULTILINE)
_decode = json.JSONDecoder().raw_decode


class Damage(NamedTuple):
    """Stands in for text that is not JSON."""

    reason: str


TOO_LARGE = Damage(f"one game or event in JSON is larger than the limit of {LARGEST_VALUE // MEGABYTE} MB")


def json_values(text: str) -> Iterator[Any]:
    """Each value in turn. After damage it goes on at the next line that starts an object."""
    place = open_lists = 0
    offset, window = 0, text[: LARGEST_VALUE + BLOCK]  # the decoder never sees more than this
    while True:
        start = _skip_gap(text, place)
        open_lists += text.count("[", place, start) - text.count("]", place, start)
        if start == len(text):
            break
        if start - offset > BLOCK and offset + len(window) < len(text):
            offset, window = start, text[start : start + LARGEST_VALUE + BLOCK]
        try:
            value, end = _decode(window, start - offset)
        except (ValueError, RecursionError) as problem:
            overflows = offset + len(window) < len(text) and _ran_out(problem, window)
            yield TOO_LARGE if overflows else _damage(problem)
            yield from _lines_after_damage(text, start)
            return
        place = offset + end
        yield value
    if open_lists:
        yield Damage("the JSON is cut off or damaged (its brackets don't pair up)")


def _ran_out(problem: Exception, window: str) -> bool:
    """Whether the decoder failed at the window's end, or in a string that reaches it."""
    return isinstance(problem, json.JSONDecodeError) and (
        problem.pos > len(window) - BLOCK or problem.msg.startswith("Unterminated")
    )


def _lines_after_damage(text: str, place: int) -> Iterator[Any]:
    """A decoding error counts the lines before it, so later ones must not see the whole text."""
    if following := NEXT_OBJECT.search(text, place + 1):
        yield from (parse_line(line) for line in lines_of(text, following.start()) if line.strip())


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """The lines, without holding all of them at once."""
    return chain.from_iterable(blocks_of_lines(text, start))


def blocks_of_lines(text: str, start: int = 0) -> Iterator[list[str]]:
    while start < len(text):
        end = text.find("\n", start + BLOCK)
        end = len(text) if end < 0 else end
        yield text[start:end].split("\n")
        start = end + 1


def parse_line(line: str) -> Any:
    if len(line) > LARGEST_VALUE:
        return TOO_LARGE
    try:
        return json.loads(line.strip("\ufeff, \t\r"))
    except (ValueError, RecursionError) as problem:
        return _damage(problem, line)


def _skip_gap(text: str, place: int) -> int:
    gap = GAP.match(text, place)
    return gap.end() if gap else place


def _damage(problem: Exception, line: str = "") -> Damage:
    detail = f"in the line that starts {line[:30]!r}" if line else str(problem)[:100]
    return Damage(f"the JSON is cut off or damaged ({detail})")
