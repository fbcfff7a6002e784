"""A progress bar for work inside one long call, which can't report for itself."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mjstats.base.progress import progress_bar
from mjstats.base.threads import SECONDS_BETWEEN_LOOKS


@contextmanager
def watching(
    unit: str, look: Callable[[], tuple[int, int]] | None = None, shown: bool = True
) -> Iterator[None]:
    """While the block runs, a thread shows what `look` gives: the units done, and their total.

    Without `look` it shows only the time that has passed.
    """
    if not shown:
        yield
        return
    is_over = threading.Event()

    def watch() -> None:
        if is_over.wait(SECONDS_BETWEEN_LOOKS):
            return
        with progress_bar(0, unit) as bar:
            if look is None:
                bar.bar_format = f"{unit}: {{elapsed}}"
            while not is_over.wait(SECONDS_BETWEEN_LOOKS):
                done, bar.total = look() if look else (0, 0)
                bar.miniters = 0  # draw at every look, also when a new stage has set the count back
                bar.update(min(done, bar.total) - bar.n)

    watcher = threading.Thread(target=watch, name="mjstats progress", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()
