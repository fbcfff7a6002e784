"""Whole results as mjai files."""

import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.base.files import PathLike
from mjstats.base.progress import Progress
from mjstats.results.game_files import GameSpan, games_of, warn_of_one_file, write_games
from mjstats.rules.options import Rules
from mjstats.table.mjai import Event

if TYPE_CHECKING:
    from mjstats.results.results import Results

EAST_ONLY = 4
"""mjai-reviewer's `kyoku_first` for a game of one round. It is 0 for two."""


def write_mjai(results: "Results", path: PathLike, dialect: str | None, progress: Progress) -> None:
    """Write every deal as mjai events, one to a line, in one file or in a file for each game."""
    dialect, games = read_dialect(dialect), games_of(results)
    if dialect is not None:
        if not results.rules.has_dora:
            raise MahjongError(
                f"{dialect} doesn't play {results.rules.preset}. Leave out dialect= to write these deals."
            )
        warn_of_one_file(path, games, dialect)

    def lines(game: GameSpan) -> Iterator[str]:
        rules = results.rules_of(game.deals[0])
        for event in _game_events(results, game):
            spoken = event if dialect is None else DIALECTS[dialect](event, rules)
            yield json.dumps(spoken, ensure_ascii=False, separators=(",", ":"))

    write_games(path, games, lines, ".jsonl", progress)


def read_dialect(dialect: object) -> str | None:
    if dialect is not None and (not isinstance(dialect, str) or dialect not in DIALECTS):
        raise MahjongError(f"There is no dialect {quote(dialect)}. {suggest(dialect, DIALECTS)}")
    return dialect


def _game_events(results: "Results", game: GameSpan) -> Iterator[Event]:
    for deal in game.deals:
        events = results.events(deal)
        names = events[0].pop("names")
        if deal == game.deals[0]:
            yield {"type": "start_game", "names": names, "rules": results.rules_of(deal).to_toml()}
        yield from events
    if game.finished:
        yield {"type": "end_game"}


def _with_kita(event: Event, rules: Rules) -> Event:
    """RiichiEnv's word for setting a North aside."""
    return event | {"type": "kita"} if event["type"] == "nukidora" else event


def _with_four_places(event: Event, rules: Rules) -> Event:
    """mjai-reviewer wants two facts of the rules, and its three-player fork an empty fourth place too."""
    if event["type"] == "start_game":
        event = event | {
            "kyoku_first": EAST_ONLY if rules.rounds == 1 else 0,
            "aka_flag": any(rules.red_five_counts),
        }
    empty = {"names": "", "scores": 0, "deltas": 0, "tenpais": False, "tehais": ["?"] * rules.hand_size}
    return event | {key: [*event[key], empty[key]][:4] for key in empty.keys() & event.keys()}


DIALECTS: dict[str, Callable[[Event, Rules], Event]] = {
    "riichienv": _with_kita,
    "mjai-reviewer": _with_four_places,
    "mjai-reviewer3p": _with_four_places,
}
"""How an event is changed for each program that reads mjai."""
