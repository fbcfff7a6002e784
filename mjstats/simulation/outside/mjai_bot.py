"""`MjaiBot`: a strategy that is played by another program."""

import math
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import Any, Self

from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.base.files import PathLike, as_path
from mjstats.players.python_player import PlayerFailed, Strategy
from mjstats.results.mjai import read_dialect
from mjstats.simulation.outside.conversation import PROTOCOLS, Conversation, Settings, quoted
from mjstats.simulation.outside.moves import discard_of, means, message_of
from mjstats.simulation.outside.program import after_the_run
from mjstats.table.actions import Action
from mjstats.table.mjai import Event
from mjstats.table.position.position import Position
from mjstats.table.state import DEAL
from mjstats.tiles.faces import SEAT_NAMES

START_IN_TIMEOUTS = 5
LAUNCHER = re.compile(r"-.*|(python[\d.]*|node|ruby|(ba)?sh|uv|run)(\.exe)?", re.IGNORECASE)
"""The words of a command that come before the program's own name."""


class MjaiBot(Strategy):
    """A strategy played by a program that speaks mjai on its standard input and output.

    `command` is a list of words, or one text that is split as a shell would split it; `{id}` in it stands for
    the program's place at the table. With `protocol="batch"` each line is a list of events and gets one
    answer, with `"lines"` each event is a line and gets one, and `"mortal"` answers only when it can move.
    The program has `timeout` seconds for an answer, and `start_timeout` for its first: five times as long
    by default. It runs once for each place that it fills, and is stopped when the run ends.
    """

    __module__ = "mjstats"

    def __init__(
        self,
        command: PathLike | Sequence[PathLike],
        *,
        name: str | None = None,
        protocol: str = "batch",
        timeout: float = 20,
        start_timeout: float | None = None,
        cwd: PathLike | None = None,
        dialect: str | None = None,
    ) -> None:
        words, seconds = _read_command(command), _read_seconds("timeout", timeout)
        self._settings = Settings(
            command=words,
            folder=None if cwd is None else str(as_path(cwd)),
            protocol=_read_protocol(protocol),
            dialect=read_dialect(dialect),
            timeout=seconds,
            start_timeout=_read_seconds(
                "start_timeout", START_IN_TIMEOUTS * seconds if start_timeout is None else start_timeout
            ),
        )
        names = (Path(word).name for word in words)
        own_name = next((word for word in names if not LAUNCHER.fullmatch(word)), words[0])
        self.name = own_name if name is None else str(name)
        self._conversations: dict[int, Conversation] = {}  # by place at the table
        self._begun: set[int] = set()  # the places whose deal was announced by `begin`

    def begin(self, view: Position) -> None:
        match = view.memory.view(DEAL)[0]["match"]
        with self._talking(_actor_of(view, view.events)) as talk:
            if talk.told or not (match["played"] and talk.in_game):  # a deal that was left needs a new game
                talk.start_game(view.rules, bool(match["is_match"]))
            self._begun.add(talk.actor)

    def choose(self, view: Position, actions: Sequence[Action]) -> Action:
        events = view.events
        if not events:
            raise MahjongError(
                f"{self.name} needs the history of the deal, which a typed position and a rollout lack."
            )
        with self._talking(_actor_of(view, events)) as talk:
            if talk.actor not in self._begun and not _goes_on(talk.told, events):
                talk.start_game(view.rules, view.round is not None)
            messages = [message_of(action, view, talk.actor) for action in actions]
            answer = talk.ask(_request(events[len(talk.told) :], view, messages))
            talk.told = events
            if answer["type"] == "reach" and (riichis := [one for one in actions if one.kind == "riichi"]):
                actions, messages = riichis, [discard_of(one, view, talk.actor) for one in riichis]
                talk.told = [*events, {"type": "reach", "actor": talk.actor}]
                answer = talk.ask(_request(talk.told[-1:], view, messages))
            return _meant(answer, actions, messages, talk)

    def discard(self, view: Position) -> str:
        """Its choice among the tiles that may be thrown. Any other answer is an error."""
        return self.choose(view, [action for action in view.actions if action.kind == "discard"]).tiles[0]

    def end(self, events: list[Event]) -> None:
        actor = next(place for place, hand in enumerate(events[0]["tehais"]) if "?" not in hand)
        with self._talking(actor) as talk:
            self._begun.discard(actor)
            if talk.in_game:
                talk.report(events[len(talk.told) :])
                talk.told = []

    @contextmanager
    def _talking(self, actor: int) -> Iterator[Conversation]:
        """After a failure or Ctrl-C, an answer may still be on its way, so the program is not used again."""
        if actor not in self._conversations:
            self._conversations[actor] = Conversation(self._settings, actor)
            after_the_run(self.close)
        try:
            yield self._conversations[actor]
        except BaseException:
            self._conversations.pop(actor).kill()
            self._begun.discard(actor)
            raise

    def close(self) -> None:
        """Stop its programs. `simulate` and `compare` do that themselves. It can play again later."""
        self._begun.clear()
        while self._conversations:
            self._conversations.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy, such as an executor's, starts programs of its own."""
        return vars(self) | {"_conversations": {}, "_begun": set()}


def _actor_of(view: Position, events: list[Event]) -> int:
    return int(events[0]["oya"] + SEAT_NAMES.index(view.seat)) % view.rules.players


def _goes_on(told: list[Event], events: list[Event]) -> bool:
    return 0 < len(told) < len(events) and events[: len(told)] == told


def _request(news: list[Event], view: Position, messages: list[Event]) -> list[Event]:
    """The events to send for a decision. The last one lists the legal answers.

    mjai knows only riichi. Under other rules a decision need not follow an event, so it gets one of its own.
    """
    legal = {"possible_actions": [one for place, one in enumerate(messages) if one not in messages[:place]]}
    if view.rules.has_dora:
        return [*news[:-1], news[-1] | legal]
    return [*news, {"type": "request_action", "position": view.to_text()} | legal]


def _meant(answer: Event, actions: Sequence[Action], messages: list[Event], talk: Conversation) -> Action:
    found = [action for action, message in zip(actions, messages, strict=True) if means(answer, message)]
    if len(found) == 1:
        return found[0]
    problem = "which could mean several moves" if found else "which is not legal"
    raise PlayerFailed(
        f"answered {quoted(answer)}, {problem}. The legal actions are: {', '.join(map(str, actions))}."
        f"{talk.last_words()}"
    )


def _read_command(command: object) -> tuple[str, ...]:
    words = _split(command) if isinstance(command, str) else [command] if _is_word(command) else command
    if not isinstance(words, Sequence) or not words or not all(map(_is_word, words)):
        raise MahjongError(
            f"A command is a text or a list of words, as in 'python bot.py', not {quote(command)}."
        )
    return tuple(os.path.expanduser(os.fspath(word)) for word in words)


def _is_word(word: object) -> bool:
    return isinstance(word, str | os.PathLike)


def _split(command: str) -> list[str]:
    """On Windows a backslash belongs to a path, and escapes nothing."""
    try:
        return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError as error:
        raise MahjongError(f"The command {quote(command)} can't be split into words: {error}.") from None


def _read_seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) <= math.inf:
        raise MahjongError(f"{name} must be a number of seconds above 0, not {quote(value)}.")
    return float(value)


def _read_protocol(protocol: object) -> str:
    if not isinstance(protocol, str) or protocol not in PROTOCOLS:
        raise MahjongError(f"There is no protocol {quote(protocol)}. {suggest(protocol, PROTOCOLS)}")
    return protocol
