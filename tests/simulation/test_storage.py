import json
import random
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import mjstats as mj
from tests.simulation.test_simulate import assert_same, run
from tests.sizes import FULL


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        (mj.load_rules("hong_kong", min_fan=1, patterns={"all_pungs": 4}), {"deals": 2600}),
        (mj.load_rules("hong_kong", min_fan=13), {"deals": 2}),
        ("riichi", {"matches": 30}),
        ("classical_2p", {"matches": 2}),
        ("taiwanese", {"deals": 5}),
        ("american", {"deals": 20}),
    ],
)
def test_saved_results_open_whole(tmp_path, monkeypatch, rules, size):
    monkeypatch.setattr("mjstats.results.slices.DEALS_IN_A_SLICE", 1000)
    results = run(rules, **size)
    results.save(tmp_path / "run.parquet")
    loaded = mj.load_results(tmp_path / "run.parquet")
    assert_same(loaded, results)
    pd.testing.assert_frame_equal(loaded.summary(), results.summary())
    loaded.save(tmp_path / "again.parquet")
    assert_same(mj.load_results(tmp_path / "again.parquet"), results)


def test_the_file_is_plain_parquet_and_keeps_added_columns(tmp_path):
    results = run(deals=4)
    results.deals["note"] = list("abcd")
    results.save(tmp_path / "run")
    assert list(pd.read_parquet(tmp_path / "run").outcome) == list(results.deals.outcome)
    assert list(mj.load_results(tmp_path / "run").deals.note) == list("abcd")


def test_an_interrupted_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    old = run(deals=3)
    old.save(tmp_path / "run")

    def interrupt(writer, table):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(pq.ParquetWriter, "write_table", interrupt)
        run(deals=9).save(tmp_path / "run")
    assert_same(mj.load_results(tmp_path / "run"), old)
    assert [file.name for file in tmp_path.iterdir()] == ["run"]


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-100])


def flip_a_byte(path):
    column = pq.ParquetFile(path).metadata.row_group(0).column(pq.ParquetFile(path).metadata.num_columns - 1)
    content = bytearray(path.read_bytes())
    content[column.data_page_offset + 500] ^= 0x10
    path.write_bytes(content)


def from_the_future(path):
    table = pq.read_table(path)
    header = json.loads(table.schema.metadata[b"mjstats"]) | {"format_version": 99}
    pq.write_table(table.replace_schema_metadata({"mjstats": json.dumps(header)}), path)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (cut_short, "not a whole file"),
        (flip_a_byte, "not a whole file"),
        (from_the_future, "newer mjstats"),
        (lambda path: pd.DataFrame({"a": [1]}).to_parquet(path), "didn't write it"),
        (lambda path: path.write_text("{}"), "read_logs"),
        (lambda path: path.unlink(), "no such file"),
    ],
)
def test_a_bad_file_is_a_log_error(tmp_path, spoil, words):
    run(deals=30).save(tmp_path / "run")
    spoil(tmp_path / "run")
    with pytest.raises(mj.LogError, match=words):
        mj.load_results(tmp_path / "run")


def test_any_changed_bit_is_a_log_error(tmp_path):
    path = tmp_path / "run"
    run(deals=3).save(path)
    whole, chance = path.read_bytes(), random.Random(1)
    with path.open("r+b", buffering=0) as file:
        for place, byte in enumerate(whole):
            for bit in range(8) if FULL else [chance.randrange(8)]:
                file.seek(place)
                file.write(bytes([byte ^ 1 << bit]))
                with pytest.raises(mj.LogError):
                    mj.load_results(path)
            file.seek(place)
            file.write(bytes([byte]))
    assert len(mj.load_results(path)) == 3


def test_a_file_from_before_the_checksum_opens_unless_a_column_ends_early():
    folder = Path(__file__).with_name("format_1")
    assert len(mj.load_results(folder / "saved-whole.parquet").patterns) == 29
    with pytest.raises(mj.LogError, match="patterns for 0 of its 12 deals"):
        mj.load_results(folder / "saved-one-bit-changed.parquet")


def test_a_file_that_another_program_wrote_again_opens(tmp_path):
    results = run(deals=3)
    results.save(tmp_path / "run")
    pq.write_table(pq.read_table(tmp_path / "run"), tmp_path / "again", compression="snappy")
    assert_same(mj.load_results(tmp_path / "again"), results)


def test_a_spreadsheets_name_and_a_table_with_other_rows_are_refused(tmp_path):
    results = mj.simulate(deals=10, players="fast", seed=1, progress=False)
    with pytest.raises(mj.LogError, match="to_csv"):
        results.save(tmp_path / "run.CSV")
    results.seats.loc[len(results.seats)] = results.seats.iloc[0]
    with pytest.raises(mj.LogError, match="seats was changed"):
        results.save(tmp_path / "run.parquet")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "change", "points", "events"),
    [
        (
            "riichi",
            {"kiriage": (True, False), "rounds": (1, 2)},
            [8700, 9200, 10600, 8200, 14000, 3200, 7000],
            490,
        ),
        ("hong_kong", {"min_fan": (1, 3), "patterns.all_pungs": (4, 3)}, [2, 12, 8], 275),
        ("american", None, [180, 150, 120, 100], 727),
    ],
)
def test_files_of_format_1_open_whole(name, change, points, events):
    """Users have such files. They are never written again."""
    results = mj.load_results(Path(__file__).with_name("format_1") / f"{name}.parquet")
    if change:
        assert results.rules.diff(results.rules.preset) == change
    else:
        assert [line.value for line in results.rules.card.lines] == [25, 30]
    assert results.wins.points.tolist() == points
    assert sum(len(results.events(deal)) for deal in range(len(results))) == events
    for win in results.wins.drop(columns=["deal", "value", "fu"]).to_dict("records"):
        assert win.pop("points") == mj.score(win.pop("hand"), results.rules, **win).points
    assert len(results.review(0)) == results.seats.query("player == 0").turns.sum()


def test_a_file_of_format_2_opens_whole():
    """It knows the order in which the tiles of a pass were chosen."""
    results = mj.load_results(Path(__file__).with_name("format_2") / "american.parquet")
    assert (results.wins.points.tolist(), len(results.decisions())) == ([100, 180], 449)
    assert results.position(0, step=2).given == ("3s", "5p")


def test_an_added_column_keeps_its_type_where_the_first_deals_have_no_value(tmp_path, monkeypatch):
    monkeypatch.setattr("mjstats.results.slices.DEALS_IN_A_SLICE", 2)
    results = run(deals=4)
    results.deals["mark"] = pd.Series([None, None, None, 7], dtype=object)
    results.save(tmp_path / "run")
    assert mj.load_results(tmp_path / "run").deals["mark"].fillna(0).tolist() == [0, 0, 0, 7]
