"""Run notebooks and store their outputs: `python scripts/run_notebooks.py [NOTEBOOK ...]`.

By default it runs all but those with widgets, whose outputs are pictures from `screenshots.py`.
"""

import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "notebooks"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def has_widgets(path: Path) -> bool:
    return any(
        cell.cell_type == "code" and "mj.widgets." in cell.source for cell in nbformat.read(path, 4).cells
    )


def run(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, record_timing=False, store_widget_state=False, resources=resources).execute()
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A widget is nothing without its kernel.
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
            cell.outputs = [output for output in cell.outputs if not _is_progress_bar(output)]
    nbformat.write(notebook, path)


def _is_progress_bar(output: nbformat.NotebookNode) -> bool:
    """A bar that has ended leaves an empty line."""
    return output.get("data") == {"text/plain": ""}


if __name__ == "__main__":
    os.environ |= {"MJSTATS_QUIET": "1", "PYTHONPATH": str(ROOT)}
    os.environ.pop("MPLBACKEND", None)  # with any but Jupyter's own, the plots would not be stored
    for name in sys.argv[1:] or (path for path in sorted(FOLDER.glob("*.ipynb")) if not has_widgets(path)):
        start = time.perf_counter()
        run(Path(name))
        print(f"{Path(name).name}: {time.perf_counter() - start:.0f} s, {Path(name).stat().st_size:,} bytes")
