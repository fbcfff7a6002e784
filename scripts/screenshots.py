"""Photograph the widgets in a real JupyterLab. Run it from the project's folder:

python -m scripts.screenshots              the manual's pictures, and the stills in the notebooks
python -m scripts.screenshots FOLDER       every view, light and dark, to look at
"""

import base64
import io
import os
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from scripts.run_notebooks import FOLDER, has_widgets
from tests.ui.widgets.lab import open_lab

ROOT = Path(__file__).parents[1]
TALL = 1700
THEMES = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}
REPLAY = "w = mj.simulate({!r}, 9, seed=1, progress=False).replay({}); w.step = {}; w"
LONG_DEAL = """r = mj.simulate('riichi', 50, seed=1, progress=False)
r.replay(r.deals.query("outcome == 'discard' and turns > 12").deal.iloc[0])"""
PLAYED = """w, me = Play({}), mj.strategy("balanced")
while (position := w.position) and not ({}):
    w._do_act(w._moment.beat, position.actions.index(me.choose(position, position.actions)))
w._show(); w"""
THREAT = """Adviser("3456m23456p67888s", "riichi", turn=7, dora_indicators="2m", riichi={"W": 5},
    piles={"E": "39m4z1s6z2s9s", "S": "1p9s3z7z1m2z", "W": "1z9p2m7s4p8m", "N": "2z9m1p1s8p3z"})"""
FOR_THE_MANUAL = ("play", "adviser", "explorer", "replay")
FOLDERS = {"explorer": ["Pick tiles"], "options": ["Pick tiles", "Seat and seen tiles", "House options"]}
VIEWS = {
    # The code, and the buttons to press.
    "play": (PLAYED.format("hints=True, indices=True, seed=1", "position.offered and position.turn > 6"), ()),
    "play-opening": ("Play(opening=True, seed=1)", ("Next", "Next", "Next")),
    "play-riichi": (PLAYED.format("'riichi', hints=True, match=True, seed=2", "position.turn > 9"), ()),
    "play-charleston": ("Play('american', seed=1)", ("Give",)),
    "play-sichuan": (PLAYED.format("'sichuan', seed=3", False), ()),
    "play-end": (PLAYED.format("'classical', seed=1", False), ()),
    "play-review": (PLAYED.format("'riichi', seed=2", False), ("Review", "Turn")),
    "adviser": (THREAT, ()),
    "adviser-empty": ("Adviser()", ("Clear", "^West$", "Add 1 of dots")),
    "explorer": ("HandExplorer('222567m34p33667s4z', 'riichi', dora_indicators='2s')", ()),
    "replay": (LONG_DEAL, ("End", "Back")),
    "explorer-waits": (
        "HandExplorer('2345p11z[789p][777z]15f', visible='25p3z', indices=True)",
        ("Add 6 of dots",),
    ),
    "explorer-american": ("HandExplorer('224m4666p88s1j[22p1j]1f', 'american')", ("Throw 4 of dots",)),
    "explorer-short": ("HandExplorer(rules='taiwanese')", ("Clear", "Add 1 of dots")),
    "explorer-complete": ("HandExplorer('123m456p789s11z[222m]5f')", ()),
    "explorer-not-legal": ("HandExplorer('123m456p789s1z[222m]5f')", ()),
    "explorer-thrown": ("HandExplorer('445679m455799s33z')", ("Throw 4 of characters",)),
    "options": ("HandExplorer('123m45x', 'riichi_3p')", ()),
    "calculator": ("ScoreCalculator(rules='riichi', riichi=True, dora_indicators='4s')", ()),
    "calculator-classical": ("ScoreCalculator(rules='classical')", ()),
    "trainer": ("Trainer('one_suit', seed=1)", ("Mark 3", "Mark 4", "Check")),
    "trainer-discard": ("Trainer(seed=1)", ("Throw", "Next question", "Throw")),
    "trainer-value": ("Trainer('value', 'riichi', seed=1)", ("han$",)),
    "simulation": ("w = SimulationPanel(deals=2000, seed=1); w.run(); w.wait(); w", ()),
    "replay-taiwanese": (REPLAY.format("taiwanese", 1, 999), ()),
    "replay-american": (REPLAY.format("american", 1, 120), ()),
    "replay-two": (REPLAY.format("hong_kong_2p", 0, 40), ()),
    "solitaire": ("Solitaire(seed=1)", ("Hint$",)),
}


def photograph(lab, panel) -> bytes:
    """A PNG of 256 colours, which is a third of the size."""
    lab.page.mouse.move(0, 0)
    lab.settle()
    picture = Image.open(io.BytesIO(panel.screenshot(animations="disabled"))).convert("RGB")
    small = io.BytesIO()
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
    return small.getvalue()


def view(lab, name: str) -> bytes:
    source, presses = VIEWS[name]
    panel = lab.show(source)
    for folder in FOLDERS.get(name, ()):
        panel.get_by_text(folder, exact=True).click()
    for press in presses:
        lab.settle()
        panel.get_by_role("button", name=re.compile(press)).first.click()
    return photograph(lab, panel)


def store_stills(lab, path: Path) -> None:
    """Run a notebook, and keep a picture in place of each widget, which is blank until it is run."""
    notebook = nbformat.read(path, 4)
    os.environ |= {"PYTHONPATH": str(ROOT), "MJSTATS_QUIET": "1"}
    NotebookClient(notebook, store_widget_state=False, record_timing=False).execute()
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        output = lab.run(cell.source)
        for stored in cell.outputs:
            if stored.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None):
                output.locator(".mj-panel").wait_for()
                picture = photograph(lab, output.locator(".mj-panel"))
                stored.data["image/png"] = base64.b64encode(picture).decode()
    nbformat.write(notebook, path)


def main(folder: str | None = None, *names: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, open_lab(Path(scratch), height=TALL) as lab:
        if folder is None:
            for name in FOR_THE_MANUAL:
                (ROOT / "docs" / "images" / f"{name}.png").write_bytes(view(lab, name))
            for path in filter(has_widgets, sorted(FOLDER.glob("*.ipynb"))):
                store_stills(lab, path)
            return
        for look, theme in THEMES.items():
            lab.theme(theme)
            for name in names or VIEWS:
                (Path(folder) / f"{name}-{look}.png").write_bytes(view(lab, name))


if __name__ == "__main__":
    main(*sys.argv[1:])
