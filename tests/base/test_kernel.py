import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import mjstats
from mjstats.base.threads import thread_count

CALLEE = "from mjstats.base.kernel import kernel\n@kernel\ndef number():\n    return {}\n"
CALLER = """
from mjstats.base.kernel import kernel
from mjstats.callee import number
@kernel
def twice():
    return 2 * number()
"""
PROGRAM = "from mjstats.caller import twice; print(twice(), len(twice.stats.cache_hits))"


@pytest.fixture
def project(tmp_path):
    """A package that holds only the kernel machinery and two kernels in two files."""
    shutil.copytree(Path(mjstats.__file__).parent / "base", tmp_path / "mjstats" / "base")
    (tmp_path / "mjstats" / "__init__.py").write_text("import mjstats.base.errors")
    (tmp_path / "mjstats" / "callee.py").write_text(CALLEE.format(1))
    (tmp_path / "mjstats" / "caller.py").write_text(CALLER)
    return tmp_path


def start(project, cache="cache", program=PROGRAM):
    environment = os.environ | {"MJSTATS_CACHE": str(project / cache), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", program]
    return subprocess.Popen(command, cwd=project, env=environment, stdout=subprocess.PIPE, text=True)


def answer(process):
    """The kernel's result, and whether it came from the cache."""
    value, hits = process.communicate()[0].split()
    return int(value), hits == "1"


def test_cache_is_shared_and_follows_a_change_in_another_file(project):
    together = [start(project), start(project)]
    assert [answer(process)[0] for process in together] == [2, 2]
    assert answer(start(project)) == (2, True)
    (project / "mjstats" / "callee.py").write_text(CALLEE.format(5))
    assert answer(start(project)) == (10, False)


def test_damaged_cache_is_rebuilt(project):
    answer(start(project))
    for file in (project / "cache").rglob("*.bin"):
        content = bytearray(file.read_bytes())
        content[len(content) // 2] ^= 0xFF
        file.write_bytes(content)
    assert answer(start(project)) == (2, False)
    assert answer(start(project)) == (2, True)


def test_unwritable_cache_only_costs_time(project):
    (project / "a_file").touch()
    assert answer(start(project, "a_file/cache")) == (2, False)


@pytest.mark.parametrize("imported", ["caller", "callee"])
def test_a_file_that_changes_after_its_import_leaves_no_stale_entry(project, imported):
    upgrade = f"import mjstats.{imported}; open('mjstats/callee.py', 'w').write({CALLEE.format(5)!r}); "
    assert answer(start(project, program=upgrade + PROGRAM)) == (2, False)
    assert answer(start(project)) == (10, False)


def test_other_versions_are_removed_once_nobody_uses_them(project):
    def folders():
        return set((project / "cache").iterdir())

    def wait_days(days):
        for folder in folders():
            os.utime(folder, (time.time(), folder.stat().st_mtime - days * 24 * 3600))

    def run_version(number):
        (project / "mjstats" / "callee.py").write_text(CALLEE.format(number))
        return answer(start(project))

    run_version(1)
    (project / "cache" / "notes-0123456789abcdef").mkdir()
    kept = folders()
    run_version(5)
    wait_days(20)
    assert run_version(1) == (2, True)
    assert folders() > kept
    wait_days(20)  # version 5 has now rested for 40 days, and version 1 for 20
    run_version(1)
    assert folders() == kept
    wait_days(20)
    run_version(5)
    assert folders() > kept
    wait_days(400)  # an installation keeps its own entries, however old
    assert run_version(5) == (10, True)


def test_only_base_imports_the_compiler():
    package = Path(mjstats.__file__).parent
    importing = re.compile(r"^\s*(from|import) (numba|llvmlite)\b", re.MULTILINE)
    users = [path for path in package.rglob("*.py") if importing.search(path.read_text(encoding="utf-8"))]
    assert {path.parent for path in users} == {package / "base"}


SLOW_PARTS = """
import os, pathlib, time
from mjstats.base.cache import cached_bytes
from mjstats.caller import twice
def build():
    with open("builders", "a") as builders:
        print(os.getpid(), file=builders)
    time.sleep(0.3)
    return b"table"
def load():
    return bytes(cached_bytes(build))
def fail():
    raise SystemExit(1)
def wait_for_helper():
    twice()  # the first kernel that is missing starts it
    for _ in range(600):
        if pathlib.Path("builders").exists():
            return
        time.sleep(0.05)
"""
WITH_HELPER = """
import os
from mjstats.base.second_core import second_core
from mjstats.parts import *
with second_core({task}):
    {meanwhile}()
    print(load().decode(), os.getpid())
"""


def builders(project, task, meanwhile):
    """The processes that built the table, with the main one as "main"."""
    (project / "mjstats" / "parts.py").write_text(SLOW_PARTS)
    process = start(project, program=WITH_HELPER.format(task=task, meanwhile=meanwhile))
    table, main = process.communicate()[0].split()
    assert table == "table"
    return ["main" if pid == main else "helper" for pid in (project / "builders").read_text().split()]


@pytest.mark.skipif(thread_count(None) < 2, reason="it needs two cores")
def test_what_the_helper_is_making_is_awaited_and_not_made_again(project):
    assert builders(project, "load", "wait_for_helper") == ["helper"]


def test_a_helper_that_fails_only_costs_time(project):
    assert builders(project, "fail, load", "twice") == ["main"]


WAITING = """
import sys, threading, time, types
from filelock import FileLock
from mjstats.base import notice
from mjstats.base.cache import cache_folder, making
notice.SECONDS_BEFORE_NOTICE, sys.stderr = 0.05, sys.stdout
shell = types.SimpleNamespace(execution_count=0)
sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: shell)
entry = cache_folder("mjstats.any", "0") / "entry.bin"
entry.parent.mkdir(parents=True)
others = FileLock(entry.with_suffix(".lock"), thread_local=False)
for shell.execution_count in (1, 1, 2):
    others.acquire()
    threading.Timer(0.5, lambda: (print("released"), others.release())).start()
    with making(entry):
        pass
"""


def test_waiting_for_another_compiler_is_announced_once_in_each_cell(project, monkeypatch):
    monkeypatch.delenv("MJSTATS_QUIET", raising=False)
    said = [line.split()[0] for line in start(project, program=WAITING).communicate()[0].splitlines()]
    assert said == ["mjstats", "released", "released", "mjstats", "released"]
