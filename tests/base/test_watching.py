"""The calls about one hand show progress while a long kernel runs, unless they are told not to."""

import time

import pytest

import mjstats as mj
from mjstats.analysis.odds import answers
from mjstats.base import progress, watching
from mjstats.judge import refining

CARD_HAND = "2224m4666p888s1j1f5z"
CALLS = {
    "steps": lambda **shown: mj.odds("234578m1689p357s1z", draws=5, **shown),
    "searching": lambda **shown: mj.advise("123456m23p67888s1z", "riichi", effort=5, **shown),
    "discards": lambda **shown: mj.odds(CARD_HAND, "american", draws=4, nearest_only=True, **shown),
    "trials": lambda **shown: mj.advise(CARD_HAND, "american", effort=1.1, **shown),
}


@pytest.fixture
def slow_machine(monkeypatch):
    def slowed(function):
        return lambda *arguments: (function(*arguments), time.sleep(0.3))[0]

    monkeypatch.setattr(progress, "SECONDS_BEFORE_BAR", 0)
    monkeypatch.setattr(watching, "SECONDS_BETWEEN_LOOKS", 0.01)
    monkeypatch.setattr(answers, "_search", slowed(answers._search))
    monkeypatch.setattr(refining, "sharpen", slowed(refining.sharpen))


@pytest.mark.parametrize("unit", CALLS)
def test_progress_is_shown_and_changes_no_figure(unit, slow_machine, capsys):
    quiet = CALLS[unit](progress=False)
    assert unit not in capsys.readouterr().err
    assert CALLS[unit]().equals(quiet)
    assert unit in capsys.readouterr().err
