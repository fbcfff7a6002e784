"""Compressed files, archives and databases, and the limits on them."""

import gzip
import lzma
import sqlite3
import struct
import subprocess
import sys
import tarfile
import zipfile
import zlib
from contextlib import closing

import pytest

import mjstats as mj
from mjstats.logs import archives, json_values, sources
from tests.logs.conftest import SAMPLES
from tests.logs.packing import ARCHIVERS, COMPRESSORS, database, tar_header, tarred, zipped

LOG = (SAMPLES / "plain.mjlog").read_bytes()
PAYMENTS = [-2000, 2000, 0, 0]
each_compressor = pytest.mark.parametrize("compress", COMPRESSORS.values(), ids=COMPRESSORS)
each_archiver = pytest.mark.parametrize("archive", ARCHIVERS.values(), ids=ARCHIVERS)
pytestmark = pytest.mark.filterwarnings("ignore:.*tiles of an earlier one")


@pytest.mark.parametrize(
    "name", ["game.mjlog.bz2", "game.mjlog.xz", "game.mjlog.zst", "games.tar.gz", "phoenix-logs.db"]
)
def test_a_packed_sample_is_the_plain_one(name):
    assert mj.read_logs(SAMPLES / name).seats.equals(mj.read_logs(SAMPLES / "plain.mjlog").seats)


@each_compressor
def test_joined_streams_are_one_file(read, compress):
    assert read(compress(LOG[:100]) + compress(LOG[100:])).seats["delta"].tolist() == PAYMENTS


@each_archiver
def test_an_archive_gives_each_game_under_its_name_also_inside_another(read, archive):
    packed = archive({"a": LOG, "b": gzip.compress(LOG)})
    for content in (packed, zipped({"inner": packed})):
        results = read(content)
        assert results.deals["file"].str[-2:].tolist() == ["/a", "/b"]
        assert results.seats["delta"].tolist() == PAYMENTS * 2
        assert results.skipped.empty


def test_a_file_that_is_cut_off_says_so(read):
    packed = [compress(LOG) for compress in COMPRESSORS.values()]
    packed += [archive({"a": LOG, "b": LOG}).rstrip(b"\0") for archive in ARCHIVERS.values()]
    for content in (data[: len(data) * 3 // 4] for data in packed):
        with pytest.raises(mj.LogError, match=r"can't be read|cut off"):
            read(content)


def test_a_tar_archive_drops_nothing_without_a_word(read):
    whole = tarred({"a": LOG, "b": LOG})
    second_header = 3 * tarfile.BLOCKSIZE
    link = tar_header("link", 0, linkname="a")
    link.type = tarfile.SYMTYPE
    for content, reason in [
        (whole[:second_header], "cut off or damaged"),
        (whole[:second_header] + b"c" + whole[second_header + 1 :], "cut off or damaged"),
        (tarred({"a": LOG}) + whole, "two are joined"),
    ]:
        results = read(content, errors="skip")
        assert len(results) == 1 and reason in results.skipped["reason"].item()
    with pytest.warns(UserWarning, match="game/link: this is a link"):
        read(link.tobuf() + whole)


@each_archiver
def test_each_archive_keeps_the_limits(read, archive, monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_LOG", 1_000_000)
    monkeypatch.setattr(sources, "LARGEST_ARCHIVE", 3_000_000)
    monkeypatch.setattr(sources, "MOST_FILES", 6)
    nested = LOG
    for _ in range(3):
        nested = gzip.compress(nested)
    for members, message in [
        ({"a": gzip.compress(LOG + b" " * 1_000_000)}, "file is larger than the limit of 1 MB"),
        (
            dict.fromkeys("abcd", gzip.compress(LOG + b" " * 900_000)),
            "archive is larger than the limit of 3 MB",
        ),
        (dict.fromkeys("abcdefg", LOG), "more than the limit of 6 files"),
        ({"a": nested}, "packed more than 3 times"),
    ]:
        with pytest.raises(mj.LogError, match=message):
            read(archive(members))


def test_what_would_be_read_whole_has_a_limit_too(read, monkeypatch):
    long_name = tar_header("name", 10**9)
    long_name.type = tarfile.GNUTYPE_LONGNAME
    with pytest.raises(mj.LogError, match="header is larger"):
        read(gzip.compress(long_name.tobuf(tarfile.GNU_FORMAT) + bytes(2_000_000)))
    greedy = bytearray(lzma.compress(LOG, preset=0))
    greedy[16] = 36  # the block's dictionary: a gigabyte
    greedy[20:24] = struct.pack("<I", zlib.crc32(greedy[12:20]))
    with pytest.raises(mj.LogError, match="Memory usage limit"):
        read(bytes(greedy))
    with pytest.raises(mj.LogError, match="JSON is larger than the limit of 20 MB"):
        read('{"log": [[' + " " * (json_values.LARGEST_VALUE + 2 * json_values.BLOCK) + "]]}")
    with pytest.raises(mj.LogError, match="stopped after 10,000 faults"):
        read('{"log": [[]' + ",[]" * 20_000 + "]}")
    monkeypatch.setattr(archives, "LARGEST_ZIP_INDEX", 100_000)
    with pytest.raises(mj.LogError, match="list of files is larger"):
        read(zipped({f"{number:0200}": b"" for number in range(500)}))


def test_a_list_longer_than_the_limit_is_read_item_by_item(monkeypatch):
    monkeypatch.setattr(json_values, "LARGEST_VALUE", 50)
    monkeypatch.setattr(json_values, "BLOCK", 20)
    items = [{"number": number} for number in range(200)]
    assert list(json_values.json_values(str(items).replace("'", '"'))) == items


UNDER_A_CAP = """
import os, resource, sys
from pathlib import Path
from mjstats.logs import paths, sources

if not os.environ.get("MJSTATS_FULL"):
    sources.LARGEST_LOG //= 10
in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 600_000_000,) * 2)
for file, game in (found for file in paths.list_files(sys.argv[1]) for found in sources.games_in(file)):
    print(Path(file).relative_to(sys.argv[1]).parts[0], game.faults[0].reason)
"""


def zip_that_hides_its_size(bzip2_data):
    """A zip archive whose one file is this bzip2 data, which it says is only that long."""
    data = bytearray(zipped({"a": bzip2_data}, zipfile.ZIP_STORED))
    data[8] = data[data.rindex(b"PK\x01\x02") + 10] = zipfile.ZIP_BZIP2
    return bytes(data)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on a process's memory")
def test_four_gigabytes_are_refused_in_600_megabytes(tmp_path):
    def bomb(compress, start=LOG):
        return compress(start) + compress(b" " * 10_000_000) * 400

    bombs = {name: bomb(compress) for name, compress in COMPRESSORS.items()}
    bombs["database"] = database({"a": bombs["zst"]})
    bombs["zip"] = zip_that_hides_its_size(bombs["bz2"])
    bombs["tar"] = bomb(COMPRESSORS["zst"], tar_header("a", 6 * 10**9).tobuf() + LOG)
    for name, content in bombs.items():
        (tmp_path / name).write_bytes(content)
    run = subprocess.run([sys.executable, "-c", UNDER_A_CAP, tmp_path], capture_output=True, text=True)
    reasons = dict(line.split(" ", 1) for line in run.stdout.splitlines())
    assert reasons.keys() == bombs.keys(), run.stderr
    assert all("is larger than the limit" in reason for reason in reasons.values()), reasons


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_database_is_left_as_it_was(tmp_path, journal):
    path = tmp_path / "2020 #1?.db"
    path.write_bytes(database({"a": gzip.compress(LOG)}))
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA journal_mode = {journal}")
    before, changed = path.read_bytes(), tmp_path.stat().st_mtime_ns
    assert len(mj.read_logs(path)) == 1
    assert (path.read_bytes(), list(tmp_path.iterdir()), tmp_path.stat().st_mtime_ns) == (
        before,
        [path],
        changed,
    )


def test_rows_without_a_log_and_other_databases_are_said(read):
    rows = {"a": COMPRESSORS["bz2"](LOG), "b": "", "c": None}
    with pytest.warns(UserWarning, match="lists 2 games whose log was never downloaded"):
        assert len(read(database(rows, "log_id TEXT, log_content TEXT"))) == 1
    with pytest.raises(mj.LogError, match="no table of logs"):
        read(database(rows, "name TEXT, photo BLOB"))
