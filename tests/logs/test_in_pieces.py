"""Logs cut into pieces, on workers and into a folder. The reference is the same logs read as one piece."""

import gzip
import json
import multiprocessing
import os
import pickle
import shutil
import tarfile
import warnings
from concurrent.futures import Future, ThreadPoolExecutor

import pandas as pd
import pytest

import mjstats as mj
from mjstats.logs import in_parts, pieces, read
from mjstats.logs.paths import list_files
from mjstats.results.folder import Folder
from mjstats.simulation import processes
from tests.logs.conftest import SAMPLES
from tests.logs.writers import as_json, as_mjai, as_xml, split
from tests.simulation.test_simulate import dask_client
from tests.sizes import FULL

TABLES = ("deals", "seats", "wins", "patterns", "matches", "skipped")


class Elsewhere(ThreadPoolExecutor):
    """Sends work and results through pickle, as a pool of processes does."""

    def submit(self, work, *arguments) -> Future:
        sent = pickle.dumps((work, arguments))

        def received():
            work, arguments = pickle.loads(sent)
            return pickle.loads(pickle.dumps(work(*arguments)))

        return super().submit(received)


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Files of every size and sort, with other players and rules, a copy, hidden hands and faults."""
    folder, games = tmp_path_factory.mktemp("logs"), []
    for rules, names in (("riichi", "ABCD"), ("riichi_3p", "EBA")):
        played = mj.simulate(rules, matches=5, players=dict.fromkeys(names, "fast"), seed=1, progress=False)
        played.write_mjai(folder / "all")
        games += split([*map(json.loads, (folder / "all").read_text().splitlines())], "start_game")
    (folder / "all").unlink()
    for number, (write, game) in enumerate(zip([as_xml, as_json, as_xml], games[4:7], strict=True)):
        (folder / f"a{number}.gz").write_bytes(gzip.compress(write(game).encode()))
    (folder / "b.jsonl").write_text("".join(map(as_mjai, games[:2])))
    (folder / "c.txt").write_text("No log")
    (inner := tmp_path_factory.mktemp("inner") / "d").mkdir()
    for number, game in enumerate([*games[2:4], *games[6:]]):
        (inner / f"{number}.xml").write_text(as_xml(game).replace("<D", "<T1/><D", number == 3))
    shutil.make_archive(folder / "d", "zip", inner)
    with tarfile.open(folder / "e.tar", "w") as archive:
        archive.add(inner / "0.xml", "0.xml")
    shutil.copy(SAMPLES / "one-seat.mjson", folder / "f.mjson")
    return folder


def read_with_warnings(path, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        results = mj.read_logs(path, **{"errors": "skip", "progress": False} | options)
    assert all(warning.filename == __file__ for warning in caught)
    return results, [str(warning.message) for warning in caught]


@pytest.fixture(scope="module")
def whole(logs):
    results, said = read_with_warnings(logs)
    assert len(said) == 2 and len(results.skipped) == 2 and len(results.rule_sets) > 1
    return results, said


@pytest.fixture
def small_pieces(monkeypatch, whole):
    monkeypatch.setattr(read, "PIECE_BYTES", 5000)
    monkeypatch.setattr(in_parts, "PART_BYTES", 8000)


def assert_same(found, expected):
    (results, said), (reference, warned) = found, expected
    for name in TABLES:
        pd.testing.assert_frame_equal(getattr(results, name), getattr(reference, name))
    assert list(results.event_store) == list(reference.event_store)
    assert (results.players, results.rule_sets, said) == (reference.players, reference.rule_sets, warned)


def test_xml_needs_more_games_than_json_to_be_worth_processes(logs):
    xml, as_text = (list_files(logs / name) for name in ("a0.gz", "a1.gz"))
    assert pieces.processes_worth(xml * 10_000) < 2 <= pieces.processes_worth(as_text * 10_000)
    assert pieces.processes_worth(xml * 30_000) == 2


@pytest.mark.usefixtures("small_pieces")
class TestInSmallPieces:
    @pytest.mark.parametrize("workers", [1, 3])
    def test_threads_give_the_same_and_progress_rises_to_its_total(self, logs, whole, workers):
        steps = []
        found = read_with_warnings(logs, workers=workers, progress=lambda *step: steps.append(step))
        assert_same(found, whole)
        assert steps == sorted(steps) and steps[-1][0] == steps[-1][1] and len(set(steps)) > 4

    def test_an_executor_gives_the_same_in_memory_and_in_a_folder(self, logs, whole, tmp_path):
        with Elsewhere(2) as executor:
            assert_same(read_with_warnings(logs, executor=executor), whole)
            assert_same(read_with_warnings(logs, executor=executor, out=tmp_path / "out"), whole)
        assert pd.read_parquet(tmp_path / "out/seats")["delta"].tolist() == whole[0].seats["delta"].tolist()
        pd.testing.assert_frame_equal(mj.load_results(tmp_path / "out").review("A"), whole[0].review("A"))

    def test_many_logs_are_read_by_processes_which_send_their_warnings_back(
        self, logs, whole, tmp_path, monkeypatch
    ):
        game = gzip.decompress((logs / "a1.gz").read_bytes()).decode()
        in_old_code = game.replace('"A"', '"たなかのまーじゃん"').encode("cp932")
        (tmp_path / "old.gz").write_bytes(gzip.compress(in_old_code))
        monkeypatch.setattr(pieces, "BYTES_FOR_A_PROCESS", 1)
        monkeypatch.setattr(processes, "MOST_WORKERS_WITH_THE_CALLER", 0)
        with warnings.catch_warnings(record=True, action="always") as caught:
            results = mj.read_logs([logs, tmp_path], errors="skip", workers=2, progress=False)
        assert list(results.event_store)[: len(whole[0])] == list(whole[0].event_store)
        (warning,) = (one for one in caught if one.category is UnicodeWarning)
        assert warning.filename == __file__, "only one that was sent back is of the caller's line"
        assert not multiprocessing.active_children()

    def test_the_caller_reads_beside_a_helper(self, logs, whole, tmp_path, monkeypatch):
        monkeypatch.setattr(pieces, "BYTES_FOR_A_PROCESS", 1)
        assert_same(read_with_warnings(logs, workers=2), whole)
        assert_same(read_with_warnings(logs, workers=2, out=tmp_path), whole)
        assert not multiprocessing.active_children()

    @pytest.mark.skipif(not FULL, reason="it is slow; set MJSTATS_FULL")
    def test_dask_gives_the_same(self, logs, whole, tmp_path):
        with dask_client() as client:
            assert_same(read_with_warnings(logs, executor=client), whole)
            assert_same(read_with_warnings(logs, executor=client, out=tmp_path / "out"), whole)
            played = [whole[0].filter([0]) for _ in range(2)]
            here, there = (
                one.profile(0, judged=True, executor=pool)
                for one, pool in zip(played, (None, client), strict=True)
            )
        pd.testing.assert_frame_equal(here, there)

    def test_the_first_error_is_raised(self, logs):
        with pytest.raises(mj.LogError, match=r"d.zip/3.xml, deal 1, event 2"):
            mj.read_logs(logs, workers=3, progress=False)

    def test_the_first_style_holds_for_later_pieces(self, logs, tmp_path):
        shutil.copy(logs / "b.jsonl", tmp_path / "b")
        hands = [" ".join(f"{suit}{1 + place % 9}" for place in range(13)) for suit in "WBTW"]
        dealing = "".join(f"Player {player} Deal {hand}\n" for player, hand in enumerate(hands))
        (tmp_path / "c").write_text(f"Match 1\nWind 0\n{dealing}Huang\nScore 0 0 0 0\n")
        with pytest.raises(mj.LogError, match="this game is mcr, but earlier games are riichi"):
            mj.read_logs(tmp_path, workers=2, progress=False)

    def test_a_stopped_run_goes_on_from_its_parts(self, logs, whole, tmp_path, monkeypatch):
        def stop(done, total):
            if len(written) == 2:
                raise KeyboardInterrupt

        def noted(folder, number, *given):
            written.append(number)
            return write_part(folder, number, *given)

        written, write_part = [], Folder.write_part
        monkeypatch.setattr(Folder, "write_part", noted)
        first, said = read_with_warnings(logs, out=tmp_path, workers=1, progress=stop)
        assert said[0].startswith("Stopped early") and 0 < len(first) < len(whole[0])
        assert_same(read_with_warnings(logs, out=tmp_path, workers=1), whole)
        assert written == list(range(len(written))) and len(written) > 4
        with pytest.raises(mj.LogError, match=r"d.zip/3.xml, deal 1"):
            mj.read_logs(logs, out=tmp_path, progress=False)

    def test_a_faulty_file_may_be_taken_away_but_one_that_was_read_may_not_change(self, logs, tmp_path):
        own = shutil.copytree(logs, tmp_path / "logs", ignore=shutil.ignore_patterns("d.zip", "c.txt"))
        (own / "c.xml").write_text("<mjloggm><INIT/></mjloggm>")
        out = own / "results"
        with Elsewhere(4) as executor, pytest.raises(mj.LogError, match=r"c.xml, deal 1"):
            mj.read_logs(own, out=out, executor=executor, progress=False)
        (own / "c.xml").unlink()
        expected = read_with_warnings(sorted(own.glob("*.*")))
        assert_same(read_with_warnings(own, out=out), expected)
        (own / "g.xml").write_text("")
        with pytest.raises(mj.LogError, match=r"holds another run: among its logs .*f.mjson, a file"):
            mj.read_logs(own, out=out)
        (own / "g.xml").unlink()
        os.utime(own / "a1.gz", (0, 0))
        with pytest.raises(mj.LogError, match=r"holds another run: among its logs from .*a0.gz"):
            mj.read_logs(own, out=out)
        with pytest.raises(mj.LogError, match="differs in its rules"):
            mj.read_logs(own, out=out, rules="riichi")
        assert_same((mj.load_results(out), expected[1]), expected)


@pytest.mark.parametrize("options", [{"workers": 0}, {"executor": 2}, {"progress": "bar"}], ids=str)
def test_bad_arguments_leave_no_folder(logs, tmp_path, options):
    with pytest.raises(mj.MahjongError, match=next(iter(options))):
        mj.read_logs(logs, out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
