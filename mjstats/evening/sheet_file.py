"""A scoresheet's file: JSON with the rules as TOML, the names, and a line for each entry.

An entry keeps what was said, so that it can be undone, and its `changes`, so that a reader can tell when it
would now be paid otherwise. A change to what is written raises `VERSION`, keeps a reader for each older
version, and adds a file like those in `tests/evening/format_1`.
"""

import json
import tomllib
from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

from mjstats.base.errors import LogError, MahjongError, quote
from mjstats.base.files import MEGABYTE, PathLike, decode_text
from mjstats.base.text import CONTROL_CODE
from mjstats.evening.entries import Entry, Standing
from mjstats.evening.going_on import reader_for
from mjstats.rules.loading import PRESETS, load_rules
from mjstats.rules.options import Rules

FORMAT, VERSION = "mjstats scoresheet", 1
LARGEST_FILE = 10 * MEGABYTE
HEAD_TYPES = {"rules": str, "names": list, "entries": list}
WINNER_KEYS = frozenset({"name", "value", "fu", "liable", "liable_for"})


def file_content(head: Mapping[str, Any], entries: Sequence[Mapping[str, Any]]) -> bytes:
    fields = {"format": FORMAT, "version": VERSION, **head}
    lines = [f" {_json(key)}: {_json(value)}," for key, value in fields.items()]
    listed = ",\n".join(f"  {_json(entry)}" for entry in entries)
    return "\n".join(["{", *lines, ' "entries": [', listed, " ]", "}", ""]).encode()


def _json(value: object) -> str:
    """Names stay readable, but for their control codes."""
    return CONTROL_CODE.sub(lambda code: f"\\u{ord(code[0]):04x}", json.dumps(value, ensure_ascii=False))


def read_content(content: bytes, path: PathLike) -> dict[str, Any]:
    """A file's fields, with `rules` loaded."""
    text = decode_text(content, LogError, str(path))
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as failure:
        raise LogError(f"{path} is no scoresheet, or is damaged: it is not JSON ({failure}).") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise LogError(f"{path} is no scoresheet that mjstats saved.")
    if not isinstance(fields.get("version"), int):
        raise LogError(f"{path} is damaged: its version is {quote(fields.get('version'))}, and no number.")
    if fields["version"] != VERSION:
        raise LogError(
            f"{path} has version {fields['version']} of the format, and this mjstats reads "
            f"version {VERSION}. Upgrade mjstats."
        )
    for key, wanted in HEAD_TYPES.items():
        if not isinstance(fields.get(key), wanted):
            raise LogError(f"{path} is damaged: its {key} are missing.")
    try:
        return fields | {"rules": _read_rules(fields["rules"])}
    except (ValueError, RecursionError) as failure:
        raise LogError(f"{path} has rules that can't be used. {failure}") from None


def _read_rules(text: str) -> Rules:
    settings = tomllib.loads(text)
    preset = settings.pop("preset", None)
    if not isinstance(preset, str) or preset not in PRESETS:
        raise MahjongError(f"There is no preset {quote(preset)}.")
    return load_rules(preset).changed(settings)


def read_entry(standing: Standing, fields: Any) -> Entry:
    reader = reader_for(standing)
    readers: dict[str, Any] = {
        "win": reader.win,
        "draw": reader.draw,
        "collect": reader.collect,
        "adjust": reader.adjust,
        "end_match": reader.end_match,
        "new_match": reader.new_match,
    }
    if not isinstance(fields, dict) or str(fields.get("entry")) not in readers:
        raise MahjongError(f"{quote(fields)} is no entry.")
    read, given = readers[fields["entry"]], {key: fields[key] for key in fields.keys() - {"entry", "changes"}}
    try:
        signature(read).bind(**given)
    except TypeError as failure:
        raise MahjongError(f"It is damaged: {failure}.") from None
    winners = given.get("winners", [])
    if not isinstance(winners, list) or not all(map(_is_winner, winners)):
        raise MahjongError(f"Its winners are damaged: {quote(winners)}.")
    return read(**given)


def _is_winner(fields: object) -> bool:
    return isinstance(fields, dict) and {"name", "value"} <= fields.keys() <= WINNER_KEYS
