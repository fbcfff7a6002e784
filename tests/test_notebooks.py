"""Every notebook runs from top to bottom in a folder made by `mjstats lab`, and reads well unrun."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import mjstats as mj
from mjstats.ui.lab import copy_examples
from scripts.run_notebooks import has_widgets
from tests.notebook_cells import nonsense_in
from tests.sizes import FULL
from tests.test_notebook_substitutions import SMALL

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
names = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
CLOSE_CALLS = {
    "07-win-probabilities": "By points it is too close to call",
    "10-six-tips": "Throw lone winds early: too close to call",
    "11-luck-or-skill": "Under `riichi` it is too close to call between `balanced`, `fast`, `value`",
}


def answers_in(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return "\n".join(output.get("data", {}).get("text/markdown", "") for output in outputs)


def plots_not_shown(notebook):
    """The cells that plot, other than in a function, and have no picture."""
    return [
        cell.source
        for cell in notebook.cells
        if cell.cell_type == "code"
        and re.search(r"^\S.*\.plot[.(]|^plt\.show\(", cell.source, re.MULTILINE)
        and not any("image/png" in output.get("data", {}) for output in cell.outputs)
    ]


def play_fewer_deals(tour):
    (settings,) = (cell for cell in tour.cells if "RULES, DEALS =" in cell.source)
    settings.source = settings.source.replace("100_000", "2_000")


@names
def test_it_runs(path, tmp_path, monkeypatch):
    if path.stem[3:] in SMALL and "tour" not in path.stem and not FULL:
        pytest.skip("another test runs it small; set MJSTATS_FULL to run it as it is")
    copy_examples(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(mj.__file__).parents[1]), prepend=os.pathsep)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(tmp_path / "notebooks" / path.name, 4)
    if "tour" in path.stem and not FULL:
        play_fewer_deals(notebook)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path / "notebooks"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
    assert not nonsense_in(answers_in(notebook)) and not plots_not_shown(notebook)
    if not has_widgets(path):
        assert "widgets" not in notebook.metadata  # saved, they would come back as "model not found"
        assert len(nbformat.writes(notebook)) < 1_000_000


@names
def test_it_is_stored_run_small_and_with_a_question(path):
    notebook, text = nbformat.read(path, 4), path.read_text("utf-8")
    assert len(text.encode()) < 1_000_000
    assert re.fullmatch(r"# .*\?", notebook.cells[0].source.splitlines()[0])
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [output for cell in code for output in cell.outputs if output.get("name") == "stderr"]
    assert not nonsense_in(answers_in(notebook)) and CLOSE_CALLS.get(path.stem, "") in answers_in(notebook)
    assert not plots_not_shown(notebook)
    assert path.name in NOTEBOOKS[0].read_text("utf-8") or path == NOTEBOOKS[0]
