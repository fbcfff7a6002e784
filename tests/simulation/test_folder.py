"""Runs with `out=`. The reference is always the same run in memory, or what another program reads."""

import json
import pickle
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
from matplotlib.figure import Figure

import mjstats as mj
from mjstats.results.folder import Folder
from mjstats.simulation.to_folder import finish
from tests.simulation.test_simulate import TABLES, assert_same, run

same_frame = pd.testing.assert_frame_equal
RUNS = {"deals": ("hong_kong", {"deals": 130}), "matches": ("riichi", {"matches": 7})}


def with_small_parts(patch):
    """Parts of 64 deals or two matches."""
    patch.setattr("mjstats.simulation.simulate.SHEET_DEALS", 64)
    patch.setattr("mjstats.simulation.in_parts.FEWEST_PIECES", 2)


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    with_small_parts(monkeypatch)


@pytest.fixture(scope="module", params=RUNS)
def written(request, tmp_path_factory):
    """The folder of a run of several parts, the call that wrote it, and the same run in memory."""
    (rules, size), folder = RUNS[request.param], tmp_path_factory.mktemp("run")

    def call(out, **keywords):
        return run(rules, **size, out=out, **keywords)

    with pytest.MonkeyPatch.context() as patch:
        with_small_parts(patch)
        call(folder, workers=2)
    assert len(list(folder.glob("seats/*"))) >= 3
    return folder, call, run(rules, **size)


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def plain(table):
    table = pd.DataFrame(table).reset_index(drop=True).astype(object)
    return table.where(table.notna(), None).to_dict("list")


def test_a_folder_has_the_tables_of_the_run_in_memory(written):
    folder, _, expected = written
    results = pickle.loads(pickle.dumps(mj.load_results(folder)))
    assert_same(results, expected)
    same_frame(results.side_payments, expected.side_payments)
    same_frame(mj.rate(results.seats, "won", by="seat"), mj.rate(expected.seats, "won", by="seat"))
    assert repr(results) == repr(expected)


def test_pandas_dask_and_duckdb_read_the_folder_as_it_is(written):
    import dask.dataframe
    import duckdb

    folder, _, expected = written
    for name in [*TABLES, *["matches"] * bool(len(expected.matches))]:
        table, files = getattr(expected, name), sorted(folder.glob(f"{name}/*"))
        assert all(pq.read_schema(file).equals(pq.read_schema(files[0]), True) for file in files)
        assert plain(pd.read_parquet(folder / name)) == plain(table)
        assert plain(dask.dataframe.read_parquet(folder / name).compute(scheduler="sync")) == plain(table)
        assert plain(duckdb.sql(f"from '{folder / name}/*.parquet'").df()) == plain(table)
    assert pd.read_parquet(folder / "seats").dtypes.equals(expected.seats.dtypes)


def test_the_methods_agree_with_memory_and_read_no_table_whole(written, tmp_path):
    folder, _, expected = written
    results, last = mj.load_results(folder), len(expected) - 1
    some = [1, last // 2, last]
    same_frame(results.decisions(), expected.decisions())
    same_frame(results.decisions(1, deals=some), expected.decisions(1, deals=some))
    assert results.position(last, "S", 1) == expected.position(last, "S", 1)
    assert_same(results.filter(some), expected.filter(some))
    assert len(results.filter([]).seats) == 0
    results.save(tmp_path / "one.parquet")
    assert_same(mj.load_results(tmp_path / "one.parquet"), expected)
    with pytest.raises(mj.MahjongError, match=f"in deal {last}, so no turn 30"):
        results.position(last, "S", 30)
    assert not results.tables
    assert_same(mj.concat([results, expected]), mj.concat([expected, expected]))


def test_one_deal_needs_only_its_own_part(written, tmp_path):
    folder, _, expected = written
    results, last = mj.load_results(shutil.copytree(folder, tmp_path / "run")), len(expected) - 1
    for file in (tmp_path / "run").rglob("part-000000.parquet"):
        file.unlink()
    assert results.events(last) == expected.events(last)
    assert results.position(last, step=3) == expected.position(last, step=3)
    assert_same(results.filter([last]), expected.filter([last]))
    with pytest.raises(mj.LogError, match=r"part-000000\.parquet is missing"):
        results.events(0)


def test_workers_and_executors_write_the_same_bytes(written, tmp_path):
    folder, call, _ = written
    call(tmp_path / "alone", workers=1)
    with ThreadPoolExecutor(3) as pool:
        call(tmp_path / "pool", executor=pool)
    assert contents(tmp_path / "alone") == contents(folder) == contents(tmp_path / "pool")


def stop_at_once(done, total):
    raise KeyboardInterrupt


def test_a_stopped_run_goes_on_from_its_parts_with_its_own_seed(written, tmp_path):
    _, call, _ = written
    with pytest.warns(UserWarning, match="Stopped early") as caught:
        begun = call(tmp_path, seed=None, workers=1, progress=stop_at_once)
    assert caught[0].filename.endswith("test_simulate.py")
    assert len(pd.read_parquet(tmp_path / "deals")) == len(begun) > 0
    with pytest.warns(UserWarning, match=f"its first {len(begun)} deals"):
        mj.load_results(tmp_path)
    first_part = (tmp_path / "seats/part-000000.parquet").stat()
    assert_same(call(tmp_path, seed=None, workers=2), call(None, seed=begun.seed))
    now = (tmp_path / "seats/part-000000.parquet").stat()
    assert (now.st_ino, now.st_mtime_ns) == (first_part.st_ino, first_part.st_mtime_ns)


KILLED = """
import sys, time, mjstats as mj, mjstats.simulation.simulate as s, mjstats.simulation.in_parts as p
s.SHEET_DEALS, p.FEWEST_PIECES = 64, 2
mj.simulate("riichi", matches=9, players="fast", workers=2, out=sys.argv[1],
            progress=lambda *_: time.sleep(600))
"""


def test_a_killed_run_gives_the_same_result(tmp_path):
    with subprocess.Popen([sys.executable, "-c", KILLED, tmp_path]) as process:
        while not (tmp_path / "_mjstats/parts/part-000001.json").exists() and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert not (tmp_path / "_mjstats/finished.json").exists()
    results = run("riichi", matches=9, seed=None, workers=1, out=tmp_path)
    assert_same(results, run("riichi", matches=9, seed=results.seed))
    assert not (tmp_path / "_mjstats/drafts").exists()


def flip(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("seats/part-000001.parquet", flip),
        ("wins/part-000002.parquet", lambda file: file.write_bytes(file.read_bytes()[:-9])),
        ("deals/part-000001.parquet", lambda file: shutil.copy(file.with_stem("part-000000"), file)),
        ("_mjstats/events/part-000000.parquet", flip),
        ("_mjstats/parts/part-000001.json", flip),
        ("_mjstats/parts/part-000002.json", Path.unlink),
    ],
)
def test_damage_is_noticed_and_the_same_call_repairs_it(written, tmp_path, name, spoil):
    folder, call, _ = written
    copy = shutil.copytree(folder, tmp_path / "run")
    spoil(copy / name)
    with pytest.raises(mj.LogError, match=f"{Path(name).name}.*repeat the call"):
        mj.load_results(copy).save(tmp_path / "all.parquet")
    call(copy)
    assert contents(copy) == contents(folder)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 2}, r"seed \(1 there, 2 here\)"),
        ({"deals": 6}, "size"),
        ({"deals": None, "matches": 5}, "size"),
        ({"rules": "riichi"}, "preset"),
        ({"rules": mj.load_rules("hong_kong", min_fan=1)}, "rules"),
        ({"players": "naive"}, "players"),
        ({"players": {"fast": "naive"}}, "strategies"),
        ({"hand": "1135m299p457s156z"}, "starting hand"),
    ],
)
def test_the_folder_of_another_run_is_refused(tmp_path, change, words):
    run(deals=5, out=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(mj.LogError, match=f"holds another run: it differs in its {words}"):
        run(**{"deals": 5} | change, out=tmp_path)
    assert contents(tmp_path) == before


def test_other_files_are_refused_and_bad_arguments_leave_no_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for out, words in ((tmp_path, "other files, such as 'notes.txt'"), (tmp_path / "notes.txt", "is a file")):
        with pytest.raises(mj.LogError, match=words):
            run(deals=5, out=out)
    with pytest.raises(mj.LogError, match="not one that out= wrote"):
        mj.load_results(tmp_path)
    with pytest.raises(mj.LogError, match="is a URL"):
        Folder.claim("s3://bucket/run", {})
    with pytest.raises(mj.MahjongError, match="workers"):
        run(deals=5, out=tmp_path / "run", workers=0)
    assert contents(tmp_path) == {"notes.txt": b"mine"} and not (tmp_path / "run").exists()
    run(deals=5, out=tmp_path / "run")
    (tmp_path / "run/seats/mine.parquet").write_text("mine")
    with pytest.raises(mj.LogError, match=r"mine\.parquet is no part of the run"):
        run(deals=5, out=tmp_path / "run")


class Edge(mj.Strategy):
    def __init__(self, side, deals=1000):
        self.side, self.deals = side, deals

    def begin(self, view):
        self.deals -= 1

    def discard(self, view):
        assert self.deals >= 0
        return sorted(view.discardable)[self.side]


def test_a_player_that_failed_can_go_on_but_not_a_changed_one(tmp_path):
    def call(player, out=tmp_path):
        return run(deals=20, players=[player, "fast", "fast", "fast"], out=out)

    with pytest.raises(mj.StrategyError) as failure:
        call(Edge(0, deals=18))
    assert len(failure.value.results) == 16
    with pytest.raises(mj.LogError, match="don't play its deals again as they did"):
        call(Edge(-1))
    with pytest.warns(UserWarning, match="If you have changed a player"):
        assert_same(call(Edge(0)), call(Edge(0), None))


def test_parts_with_other_players_rules_and_columns_become_one_run(tmp_path):
    parts = [
        run("riichi", matches=1, players=dict.fromkeys("abcd", "fast")),
        run("riichi", matches=1).filter([]),
        run("riichi_3p", matches=2, players=dict.fromkeys("eda", "fast")),
    ]
    expected, folder = mj.concat(parts[::2]), Folder.claim(tmp_path, {"kind": "test"})
    parts[2].seats.insert(3, "hidden", False)
    parts[2].seats["claims"] = parts[2].seats["claims"].astype("Int32")
    records = [folder.write_part(number, part, note=[number]) for number, part in enumerate(parts)]
    finish(folder, records[:1], False, 1, None, False)
    results = finish(folder, [folder.record(number) for number in range(3)], True, 1, None, False)
    assert [folder.note(number) for number in range(3)] == [[0], [1], [2]]
    assert results.players == (*"abcd", *["fast"] * 4, "e")
    seats = pd.read_parquet(tmp_path / "seats")
    assert (seats.columns[3], seats["hidden"].any(), seats["claims"].dtype) == ("hidden", False, "Int32")
    assert [results.players[player] for player in seats["player"]] == seats["name"].tolist()
    assert plain(seats.drop(columns=["hidden", "player"])) == plain(expected.seats.drop(columns="player"))
    same_frame(results.deals, expected.deals)
    assert all(results.events(deal) == expected.events(deal) for deal in range(len(expected)))
    assert (
        len({pq.read_schema(file).to_string(truncate_metadata=False) for file in tmp_path.glob("wins/*")})
        == 1
    )


def test_a_newer_folder_is_refused(tmp_path):
    run(deals=2, out=tmp_path)
    file = tmp_path / "_mjstats/run.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format_version": 99}))
    with pytest.raises(mj.LogError, match="Install a newer mjstats"):
        mj.load_results(tmp_path)


def drawn(plot):
    """Every line, bar, whisker and band of a plot, and its words."""
    ax = plot(ax=Figure().subplots())
    shapes = [path.vertices for collection in ax.collections for path in collection.get_paths()]
    shapes += [line.get_xydata() for line in ax.lines] + [bar.get_corners() for bar in ax.patches]
    words = [text.get_text() for text in (*ax.texts, *ax.get_yticklabels())]
    return [str(shape.tolist()) for shape in shapes], words, ax.get_title("left")


def test_summing_up_by_parts_gives_the_very_figures_of_the_whole(written, monkeypatch):
    folder, call, expected = written
    plots = ["values", "patterns", "turns", "outcomes", "points"]
    plots += ["scores", "match_lengths"] * bool(len(expected.matches))

    def figures(results):
        tables = plain(results.summary()), plain(results.profile()), plain(results.profile(2))
        return tables, [drawn(getattr(results.plot, name)) for name in plots]

    whole, results = figures(expected), mj.load_results(folder)
    assert figures(results) == whole
    assert not results.tables
    monkeypatch.setattr("mjstats.results.slices.DEALS_IN_A_SLICE", 45)
    assert len(list(expected.parts())) > 1
    assert plain(expected.profile()) == whole[0][1]
    fresh = call(None)
    assert plain(fresh.profile()) == whole[0][1]
    assert "seats" not in fresh.tables
    fresh.tables["seats"] = fresh.seats.sort_values("delta")
    assert plain(fresh.profile()) == whole[0][1]


def test_columns_whose_stretches_repeat_are_the_same(monkeypatch):
    def played():
        return run(deals=30, players=["fast", "naive", "fast", "random"])

    expected = played()
    assert len(expected.seats) == 120
    monkeypatch.setattr("mjstats.results.tables.ROWS_IN_A_STRETCH", 8)
    same_frame(played().seats, expected.seats)


def test_a_folder_of_version_1_opens_whole():
    """Users have such folders. This one is never written again. Its second part is still a draft."""
    with pytest.warns(UserWarning, match="isn't finished"):
        results = mj.load_results(Path(__file__).with_name("folder_1"))
    assert (results.seed, results.players, results.rules.rounds) == (5, tuple("abc"), 1)
    assert results.deals["match"].tolist() == [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1]
    assert results.matches["score"].tolist() == [34900, 26900, 43200, 57300, 21000, 26700]
    assert sum(len(results.events(deal)) for deal in range(len(results))) == 782
    for win in results.wins.drop(columns=["deal", "value", "fu"]).to_dict("records"):
        assert win.pop("points") == mj.score(win.pop("hand"), results.rules, **win).points
    assert len(results.decisions().query("action in ('discard', 'riichi')")) == results.seats["turns"].sum()
