import subprocess
import sys
from pathlib import Path

import pytest

import mjstats as mj
from mjstats.ui.cli import main


def output(capsys, *arguments):
    assert main(list(arguments)) == 0
    return capsys.readouterr().out


def test_hand_ranks_discards(capsys):
    lines = output(capsys, "hand", "445679M", "455799s", "33z").splitlines()
    assert lines[0].startswith("445679m455799s33z: 2 from ready")
    assert lines[4].split()[:3] == ["9m", "2", "35"]


def test_hand_lists_waits_with_what_is_seen(capsys):
    rows = [
        line.split()[:2]
        for line in output(capsys, "hand", "234678p3455577s", "--visible", "27s").splitlines()
    ]
    assert rows[-3:] == [["2s", "3"], ["5s", "1"], ["7s", "1"]]


def test_hand_with_rules_shows_routes(capsys):
    assert "legal_win" in output(capsys, "hand", "1135m299p457s156z", "--rules", "hong_kong")


def test_hand_with_rules_leads_with_the_advice(capsys):
    position = mj.Position("3456m23456p67888s", "riichi", turn=7, piles={"W": "1z9p2m7s4p"}, riichi={"W": 5})
    claim = mj.Position("2346m457p3378s55z", "riichi", turn=6, offered="5z")
    for asked, words in (
        (position, [position.to_text()]),
        (claim, [str(claim.hand), "--rules", "riichi", "--turn", "6", "--offered", "5z"]),
        (mj.Position(position.hand, "riichi"), [str(position.hand), "--rules", "riichi"]),
    ):
        lines, best = output(capsys, "hand", *words).splitlines(), mj.advise(asked).iloc[0]
        assert lines[2] == f"advice at turn {asked.turn}:"
        assert lines[4].split()[0] == best.action and f" {best.points:.2f} " in lines[4]


def test_hand_still_counts_tiles_where_there_can_be_no_advice(capsys):
    said = output(capsys, "hand", "3456m23456p67888s", "--rules", "riichi", "--riichi")
    assert "discards:" in said and "no advice in points" in said


def test_score_takes_the_last_tile_written(capsys):
    assert "3 fan: E -8, S +8" in output(capsys, "score", "123p678s555m777z11z")
    assert "on 5m" in output(capsys, "score", "123p678s55m777z11z + 5m 2f")
    assert "S +48" in output(capsys, "score", "123p678s555m777z1z", "--winning-tile", "1z", "--self-draw")


def test_simulate_prints_the_summary_and_saves(capsys, tmp_path):
    path = tmp_path / "run.parquet"
    text = output(
        capsys, *"simulate --deals 200 --seed 4 --players fast,naive,fast,fast --save".split(), str(path)
    )
    summary = mj.load_results(path).summary()
    assert "200 hong_kong deals, seed 4" in text and f"{summary.win[1]:.1%} (" in text


def test_simulate_writes_a_folder_and_prints_the_same(capsys, tmp_path):
    words = "simulate --deals 50 --seed 4 --players fast".split()
    assert output(capsys, *words, "--out", str(tmp_path)) == output(capsys, *words)
    assert len(mj.load_results(tmp_path)) == 50


def test_logs_reads_what_a_simulation_wrote(capsys, tmp_path):
    mj.simulate("riichi", 7, players="fast", seed=1, progress=False).write_mjai(tmp_path / "games")
    assert "7 riichi deals, from logs" in output(capsys, "logs", str(tmp_path))
    words = "logs", str(tmp_path / "games")
    assert output(capsys, *words, "--workers", "1", "--out", str(tmp_path / "run")) == output(capsys, *words)
    assert len(mj.load_results(tmp_path / "run")) == 7


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "required"),
        ("hands 123m", "invalid choice"),
        ("hand 11111m", "1m"),
        ("hand 123m11z --vis 1m", "unrecognised"),
        ("hand 123m11z --rules richi", "riichi"),
        ("score 123p678s555m777z1z", "--winning-tile"),
        ("simulate --deals -1", "deals must"),
        ("simulate --deals many", "invalid int"),
        ("simulate --deals 1 --save nowhere/run", "--save"),
        ("logs nowhere", "nowhere"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments, words):
    assert main(arguments.split()) == 2
    captured = capsys.readouterr()
    assert captured.out == "" and captured.err.count("\n") == 1 and words in captured.err


def test_the_module_is_the_command():
    command = [sys.executable, "-m", "mjstats", "hand", "8z"]
    done = subprocess.run(command, cwd=Path(mj.__file__).parents[1], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_lab_never_overwrites_an_edit(capsys, tmp_path):
    output(capsys, "lab", str(tmp_path), "--copy-only")
    tour, hands = tmp_path / "notebooks" / "01-tour.ipynb", tmp_path / "data" / "hands.csv"
    assert tour.stat().st_size > 1000
    tour.write_text("my edit")
    hands.unlink()
    assert "1 file is new" in output(capsys, "lab", str(tmp_path), "--copy-only")
    assert tour.read_text() == "my edit" and hands.is_file()


def test_lab_in_a_place_that_is_no_folder(capsys, tmp_path):
    (tmp_path / "file").touch()
    assert main(["lab", str(tmp_path / "file")]) == 2
    assert "Name another folder" in capsys.readouterr().err


def test_one_match_has_shares_but_no_intervals(capsys):
    text = output(capsys, *"simulate --matches 1 --seed 1 --players fast".split())
    assert "%" in text.splitlines()[-1] and "nan" not in text


@pytest.mark.parametrize(
    ("arguments", "folder", "options"),
    [
        ("--port 8948", "mjstats-notebooks", ["--port=8948"]),
        ("--no-browser mine --ip localhost", "mine", ["--no-browser", "--ip=localhost"]),
        ("--ServerApp.port 8948 mine", "mine", ["--ServerApp.port=8948"]),
        ("mine --port=8948 -y", "mine", ["--port=8948", "-y"]),
    ],
)
def test_lab_takes_no_options_value_for_its_folder(monkeypatch, arguments, folder, options):
    opened = []
    monkeypatch.setattr("mjstats.ui.lab.open_lab", lambda place, rest: opened.append((place.name, rest)))
    assert main(["lab", *arguments.split()]) == 0
    assert opened == [(folder, options)]


def test_lab_copies_nothing_after_a_misspelt_option(capsys, tmp_path):
    assert main(["lab", "--copy-only", "--prot", str(tmp_path / "8948")]) == 2
    assert "Did you mean '--port'" in capsys.readouterr().err and not list(tmp_path.iterdir())
