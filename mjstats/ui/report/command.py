"""What `mjstats review` reads: games of any origin, and a player among them."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from mjstats.base.errors import MahjongError, quote
from mjstats.base.files import as_path
from mjstats.coaching.judging import seat_rows
from mjstats.logs.read import read_logs
from mjstats.results.folder import holds_a_run
from mjstats.results.results import Results
from mjstats.results.selection import concat
from mjstats.results.storage import load_results

MOST_NAMES = 8
PARQUET_START = b"PAR1"


def read_games(paths: Sequence[str], rules: str | None, skips: bool, workers: int | None) -> Results:
    saved = [path for path in paths if _is_saved(path)]
    logs = [path for path in paths if path not in saved]
    if saved and rules:
        raise MahjongError(f"--rules is for logs. The saved results in {quote(saved[0])} have their own.")
    shown = sys.stderr.isatty()
    runs = [load_results(path, progress=shown) for path in saved]
    if logs:
        runs.append(
            read_logs(logs, errors="skip" if skips else "raise", rules=rules, workers=workers, progress=shown)
        )
    return runs[0] if len(runs) == 1 else concat(runs)


def _is_saved(path: str) -> bool:
    """By its content, since results may have any name. The readers say what is wrong with a path."""
    place = as_path(path)
    with suppress(OSError):
        if place.is_file():
            with place.open("rb") as file:
                return file.read(len(PARQUET_START)) == PARQUET_START
    return holds_a_run(place) or place.suffix.lower() == ".parquet"


def read_player(results: Results, given: str | None) -> int:
    """A name comes before a number. Without either, the one player who has more deals than any other."""
    if given is not None or not len(results):
        is_number = given is not None and given not in results.players and given.isdecimal()
        return results.player_number(int(given or 0) if is_number else given)
    counts = seat_rows(results, None)["player"].value_counts()
    most = sorted(counts.index[counts == counts.max()])
    if len(most) > 1:
        names = ", ".join(f"{player} ({quote(results.players[player])})" for player in most[:MOST_NAMES])
        raise MahjongError(f"Say whom to review, with --player and a name or a number: {names}.")
    return int(most[0])
