"""`mjstats lab`: the notebooks in a folder of the user's, and JupyterLab on them."""

import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from mjstats.base.errors import MahjongError, counted, suggest
from mjstats.base.sources import PACKAGE

EXAMPLE_FOLDERS = ("notebooks", "data")
FIRST_NOTEBOOK = "notebooks/01-tour.ipynb"


def copy_examples(folder: Path) -> list[Path]:
    """Copy each notebook and example file that `folder` lacks, and return those. Nothing is overwritten."""
    installed = PACKAGE / "examples"
    source = installed if installed.is_dir() else PACKAGE.parent
    copied = []
    for file in sorted(file for name in EXAMPLE_FOLDERS for file in (source / name).rglob("*.*")):
        name = file.relative_to(source)
        if file.is_file() and not os.path.lexists(folder / name) and ".ipynb_checkpoints" not in name.parts:
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / name)
            except OSError as error:
                raise MahjongError(
                    f"Can't write in {folder}: {error.strerror}. Name another folder."
                ) from error
            copied.append(folder / name)
    return copied


def with_values_joined(words: Sequence[str], own_flags: Collection[str]) -> list[str]:
    """The command's words with `--port 8948` as `--port=8948`, so that no value is taken for the folder."""
    joined: list[str] = []
    for word in words:
        before = joined[-1] if joined else ""
        is_open = before.startswith("-") and "=" not in before and before not in (*own_flags, "--")
        if is_open and not word.startswith("-") and _takes_a_value(before):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _takes_a_value(option: str) -> bool:
    """Whether an option of JupyterLab's is followed by a value. Every `--Class.setting` is."""
    from jupyterlab.labapp import LabApp

    def spelt_out(table: Collection[str | tuple[str, ...]]) -> list[str]:
        names = (name for key in table for name in ([key] if isinstance(key, str) else key))
        return [("-" if len(name) == 1 else "--") + name for name in names]

    flags, with_value = spelt_out(LabApp.flags), spelt_out(LabApp.aliases)
    if "." not in option and option not in (*flags, *with_value):
        raise MahjongError(f"JupyterLab has no option {option}. {suggest(option, [*flags, *with_value])}")
    return option not in flags


def open_lab(folder: Path, jupyter_options: Sequence[str]) -> int:
    """Run JupyterLab until the user ends it, while another process compiles."""
    copied = counted(len(copy_examples(folder)), "file is", "files are")
    print(f"Your notebooks are in {folder}: {copied} new, and none was overwritten.", flush=True)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-m", "mjstats", "warm"], **quiet) as warming:  # type: ignore[call-overload]
        try:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, warming.pid, 10)
            from jupyterlab.labapp import LabApp

            start = [
                f"--ServerApp.root_dir={folder.resolve()}",
                f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
            ]
            LabApp.launch_instance([*start, *jupyter_options])
        finally:
            warming.terminate()
    return 0
