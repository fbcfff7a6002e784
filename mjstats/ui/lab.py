"""`mjstats lab`: the notebooks in a folder of the user's, JupyterLab on them, and a warm cache."""

import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import mjstats as mj
from mjstats.base.errors import MahjongError, counted, suggest
from mjstats.base.sources import PACKAGE
from mjstats.styles import DEFAULT_PRESET, PRESET_FILES, style_names

EXAMPLE_FOLDERS = ("notebooks", "data")
FIRST_NOTEBOOK = "notebooks/01-tour.ipynb"
WARMING_HAND = "445679m45579933s"
"""It has two suits and no honours, so that every style plays with it."""
EXTRA_SET = "123p"
"""What makes that a hand for rules that deal 16 tiles."""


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


def warm_cache() -> Iterator[str]:
    """Compile what the notebooks use, the tour's needs first. Yields each part's name when it is done."""
    presets = [mj.load_rules(style) for style in style_names() if style in PRESET_FILES]
    presets.sort(key=lambda rules: (rules.preset != DEFAULT_PRESET, not rules.has_riichi))
    mj.advise(WARMING_HAND, DEFAULT_PRESET)
    yield "advice"
    mj.discards(WARMING_HAND)
    mj.score(WARMING_HAND, DEFAULT_PRESET, winning_tile=mj.Hand(WARMING_HAND).tiles[0])
    for rules in (rules for rules in presets if not rules.uses_card):
        hand = WARMING_HAND + EXTRA_SET * (rules.hand_size > mj.Hand(WARMING_HAND).size)
        mj.discards(hand, rules)
        mj.routes(hand, rules)
        mj.simulate(rules, 1, seed=0, progress=False)
        yield rules.style
    for rules in (rules for rules in presets if rules.has_riichi):
        mj.odds(WARMING_HAND, rules)
    mj.odds(WARMING_HAND)
    mj.rollout(WARMING_HAND, DEFAULT_PRESET, trials=1, seed=0, progress=False)
    yield "odds and rollouts"
    results = mj.simulate(DEFAULT_PRESET, 1, seed=0, progress=False)
    results.decisions(), results.seats, results.review(0)
    position = mj.Position.from_text(results.position(0, step=0).to_text())
    mj.strategy("balanced").choose(position, position.actions)
    yield "positions"
    for rules in (rules for rules in presets if rules.uses_card):
        mj.simulate(rules, 1, seed=0, progress=False)
        yield rules.style
    mj.solitaire.solve(mj.solitaire.deal(seed=0))
    yield "solitaire"
