import gc
import os
import random
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.sizes import FULL
from tests.slow import SLOW

os.environ.setdefault("MPLBACKEND", "Agg")


def pytest_collection_finish():
    """What is imported by now stays, so the garbage collector need not look at it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW.match(item.name) and not FULL:
            item.add_marker(pytest.mark.skip(reason="it is slow; set MJSTATS_FULL"))


@pytest.fixture(autouse=True)
def repeatable_fresh_seeds(request):
    """A call without a seed still gets a new one each time, but a test gets the same ones in every run."""
    source = SimpleNamespace(randbits=random.Random(request.node.nodeid).getrandbits)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("mjstats.base.randomness.secrets", source)
        yield


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public third-party test files. They may not be shipped, so it can be missing."""
    folder = Path(os.environ.get("MJSTATS_TEST_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the third-party test files are missing; MJSTATS_TEST_DATA names their folder")
    return folder


@pytest.fixture
def ctrl_c_works():
    """A shell starts a background job with Ctrl-C ignored, and a test that waits for one would never end."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
