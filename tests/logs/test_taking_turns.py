"""Threads that take turns at parsing. `test_in_pieces.py` checks that their results are the same."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mjstats.logs import taking_turns
from mjstats.logs.game import Fault, Game
from mjstats.logs.sources import FoundGame
from mjstats.logs.taking_turns import parsed_in_turns
from mjstats.results.sheet import SHEET_DEALS


def game(name, deals=1, faults=()):
    return FoundGame(name, Game(deals=[None] * deals, faults=list(faults)))


def test_one_thread_parses_at_a_time(monkeypatch):
    monkeypatch.setattr(taking_turns, "LONGEST_WAIT_SECONDS", 600)
    order = []

    def slow_games(name):
        for _ in range(3):
            order.append(name)
            time.sleep(0.01)
            yield game(name)

    with ThreadPoolExecutor(2) as pool:
        counts = list(pool.map(lambda name: len([*parsed_in_turns(slow_games(name))]), "ab"))
    assert counts == [3, 3] and "".join(order) in ("aaabbb", "bbbaaa")


def test_a_turn_that_never_ends_stops_nobody(monkeypatch):
    monkeypatch.setattr(taking_turns, "LONGEST_WAIT_SECONDS", 0.001)
    with taking_turns._turn:
        assert [found.file for found in parsed_in_turns(map(game, "ab"))] == ["a", "b"]
        assert taking_turns._turn.locked()


def test_ctrl_c_ends_the_turn():
    def interrupted():
        yield game("a")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(parsed_in_turns(interrupted()))
    assert not taking_turns._turn.locked()


@pytest.mark.parametrize("last", [game("b", SHEET_DEALS), game("b", 0, [Fault(1, None, "broken")])])
def test_nothing_is_read_ahead_of_a_full_batch_or_a_fault(last):
    games = iter([game("a"), last, game("c")])
    assert next(parsed_in_turns(games)).file == "a"
    assert [found.file for found in games] == ["c"]
