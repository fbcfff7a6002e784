"""What a progress bar shows in a notebook, and what a saved notebook keeps of it."""

import os
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import mjstats as mj

SHOW_AT_ONCE = """
import mjstats as mj
import mjstats.base.threads

mjstats.base.threads.SECONDS_BEFORE_BAR = 0
"""
RUNS = ["mj.simulate('hong_kong', 30, seed=1);", "mj.solitaire.simulate('garden', 30, seed=1);"]


class Watcher(NotebookClient):
    """Keeps the text of everything that was displayed, even if it is replaced later."""

    def __init__(self, notebook):
        super().__init__(notebook, timeout=600)
        self.shown = {}

    def process_message(self, msg, cell, cell_index):
        if msg["msg_type"].endswith("display_data"):
            self.shown.setdefault(cell.source, []).append(msg["content"]["data"]["text/plain"])
        return super().process_message(msg, cell, cell_index)


def test_a_saved_notebook_keeps_nothing_of_the_bar(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(mj.__file__).parents[1]), prepend=os.pathsep)
    monkeypatch.setenv("MJSTATS_QUIET", "1")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [SHOW_AT_ONCE, *RUNS])))
    watcher = Watcher(notebook)
    watcher.execute()
    for cell in notebook.cells[1:]:
        assert [output.get("data") for output in cell.outputs] == [{"text/plain": ""}], cell.source
        assert "0/30" in watcher.shown[cell.source][0]
    assert "widgets" not in notebook.metadata


HANDS = ["1m 2m 3m 456p 789s EEE S", None, "123m456p789s1112z", "1m 2m 3m 456p 789s EEE W"]


@pytest.mark.parametrize("question", ["shanten", "ukeire", "counts"])
def test_a_series_reports_each_hand_that_is_slow_to_read(question):
    steps = []
    getattr(pd.Series(HANDS).mj, question)(progress=lambda *step: steps.append(step))
    assert steps[0] == (1, 4) and steps[-1] == (4, 4) and steps == sorted(steps)


def test_a_file_of_hands_reports_each_row(tmp_path):
    (tmp_path / "hands.txt").write_text("\n".join(filter(None, HANDS)))
    steps = []
    mj.read_hands(tmp_path / "hands.txt", progress=lambda *step: steps.append(step))
    assert steps == [(1, 3), (2, 3), (3, 3)]
