"""The SQLite files of phoenix-logs and houou-logs: a row for each game, with its compressed XML."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from mjstats.logs.archives import Member, pass_over
from mjstats.logs.events import Unreadable
from mjstats.logs.game import PassedOver

SQLITE_START = b"SQLite format 3\0"
COLUMNS = (("log_id", "log_content"), ("id", "log"))
"""The game's id and its log, in the table `logs` of each of the two programs."""


def database_members(path: Path, largest_row: int) -> Iterator[Member]:
    """Each game under its id. Rows that list a game but don't hold it yet stand as one member at the end."""
    with closing(_open_read_only(path)) as database:
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, largest_row)
        name, log = _columns(database)
        missing = 0
        for game, content in database.execute(f"SELECT CAST({name} AS BLOB), CAST({log} AS BLOB) FROM logs"):
            if content:
                game_id = (game or b"no id")[:100].decode(errors="replace")
                yield Member(game_id, len(content), partial(io.BytesIO, content), len(content))
            else:
                missing += 1
    if missing:
        reason = f"the database lists {missing:,} game{'s' * (missing > 1)} whose log was never downloaded"
        yield Member("logs", 0, partial(pass_over, reason))


def _open_read_only(path: Path) -> sqlite3.Connection:
    """With a write-ahead log, even a reader makes files beside the database, unless it is `immutable`."""
    path = path.resolve()
    with path.open("rb") as file:
        page_size, has_write_ahead_log = int.from_bytes(file.read(18)[16:]), file.read(1) == b"\2"
    if path.stat().st_size % max(page_size, 1):  # SQLite would fill the last page with zeros
        raise Unreadable("the database is cut off")
    at_rest = has_write_ahead_log and not Path(f"{path}-wal").exists()
    return sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable={int(at_rest)}", uri=True)


def _columns(database: sqlite3.Connection) -> tuple[str, str]:
    """Only stored columns of a plain table count: a view could run any query."""
    plain = "SELECT 1 FROM sqlite_master WHERE name = 'logs' AND sql LIKE 'CREATE TABLE%'"
    if database.execute(plain).fetchone():
        present = {column[1] for column in database.execute("PRAGMA table_info(logs)")}
        for columns in COLUMNS:
            if present.issuperset(columns):
                return columns
    raise PassedOver("this database has no table of logs as phoenix-logs or houou-logs writes it")
