"""After any edits, the page shows what was entered. `test_in_jupyterlab.py` makes some in a browser."""

import pytest

from mjstats.widgets import HandExplorer, ScoreCalculator
from tests.sizes import FULL
from tests.ui.widgets.entry_model import Editor
from tests.ui.widgets.page import Page


@pytest.mark.parametrize("seed", range(10 if FULL else 1))
@pytest.mark.parametrize("rules", ["riichi", "taiwanese"])
@pytest.mark.parametrize(("widget", "edits"), [(HandExplorer, 60), (ScoreCalculator, 200)])
def test_the_page_shows_what_was_entered(widget, edits, rules, seed, monkeypatch):
    monkeypatch.setattr("mjstats.ui.widgets.explorer._odds", lambda question: {})  # slow, and not read here
    page = Page(widget(rules=rules))
    Editor(page, rules, widget is ScoreCalculator, seed).run(edits)
