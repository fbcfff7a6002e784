"""`write_tenhou`: back through our reader, beside real logs, and through mjai-reviewer's converter."""

import json

import pytest

import mjstats as mj
from mjstats.logs.json_values import json_values
from tests.logs.script import made_up
from tests.logs.writers import as_mjai, as_xml
from tests.sizes import FULL

DEALS = 5000 if FULL else 150
FIELD = ["fast", "balanced", "value", "random"]
CALLS = {"pon", "daiminkan", "kakan", "ankan", "reach", "hora", "ryukyoku"}


def all_events(results):
    return [event for deal in range(len(results)) for event in results.events(deal)]


@pytest.mark.parametrize(("preset", "call"), [("riichi", "chi"), ("riichi_3p", "nukidora")])
def test_our_matches_come_back(preset, call, tmp_path):
    rules = mj.load_rules(preset, red_fives=[0, 2, 1], kiriage=True, leftover_sticks="lost")
    played = mj.simulate(rules, matches=DEALS // 5, players=FIELD[-rules.players :], seed=1, progress=False)
    played.write_tenhou(tmp_path)
    again, events = mj.read_logs(tmp_path), all_events(played)
    assert len(played) >= DEALS and {event["type"] for event in events} >= CALLS | {call}
    assert all_events(again) == events
    assert again.seats["recorded_delta"].tolist() == played.seats["delta"].tolist()
    assert (again.rules, again.wins.equals(played.wins)) == (rules, True)
    assert again.matches["score"].sum() == played.matches["score"].sum()
    first = json.loads((tmp_path / "game-000000.json").read_text("utf-8"))
    assert dict(zip(first["name"], first["sc"][::2], strict=True)).items() >= {
        *played.matches.query("match == 0")[["name", "score"]].itertuples(index=False, name=None)
    }


def test_single_deals_go_into_one_file_with_a_warning(tmp_path):
    played = mj.simulate("riichi", 12, players="fast", seed=1, progress=False)
    with pytest.warns(UserWarning, match="12 games go into one file"):
        played.write_tenhou(tmp_path / "all.json.gz")
    again = mj.read_logs(tmp_path / "all.json.gz")
    assert all_events(again) == all_events(played)
    assert again.deals["match"].tolist() == list(range(12))


def test_other_styles_are_refused(tmp_path):
    with pytest.raises(mj.MahjongError, match="can't hold hong_kong deals"):
        mj.simulate("hong_kong", 1, players="random", seed=1, progress=False).write_tenhou(tmp_path / "a")
    assert not list(tmp_path.iterdir())


def test_a_discard_from_the_hand_stays_one_though_its_like_was_just_drawn(read, tmp_path):
    game = made_up("1z 2z 3z 5z 4s S:ron", E="1z", S="123m456p789s23s99m", dora="6z")
    game[-3]["deltas"] = [-1000, 1000, 0, 0]
    by_copy = as_xml(game).replace("<D109/>", "<D110/>", 1)
    assert read(as_xml(game)).events(0)[2]["tsumogiri"] is True
    assert read(by_copy).events(0)[2]["tsumogiri"] is False
    game[3]["tsumogiri"] = False
    read(as_mjai(game)).write_tenhou(tmp_path / "out")
    assert json.loads((tmp_path / "out").read_text("utf-8"))["log"][0][6] == [41, 60]
    assert mj.read_logs(tmp_path / "out").events(0)[2]["tsumogiri"] is False


def with_yaku_in_any_order(deal):
    *play, result = deal
    is_win = [isinstance(part, list) and isinstance(part[-1], str) for part in result]
    return [*play, [[*p[:4], *sorted(p[4:])] if win else p for p, win in zip(result, is_win, strict=True)]]


def test_real_logs_come_out_as_they_went_in(shared_data, tmp_path):
    """Tenhou's own, to the letter. Converted Mahjong Soul games have other words, and unsorted hands."""
    deals = 0
    for path in (shared_data / "logs" / "tenhou-json").iterdir():
        results = mj.read_logs(path)
        results.write_tenhou(tmp_path / "out")
        theirs = list(json_values(path.read_text("utf-8")))
        ours = json.loads((tmp_path / "out").read_text("utf-8"))
        assert ours["name"] == theirs[0]["name"]
        assert all_events(mj.read_logs(tmp_path / "out")) == all_events(results)
        if "sc" in theirs[0]:
            assert ours["sc"][::2] == theirs[0]["sc"][::2]
        if "majsoul" not in path.name:
            expected = [with_yaku_in_any_order(deal) for document in theirs for deal in document["log"]]
            assert list(map(with_yaku_in_any_order, ours["log"])) == expected, path.name
        deals += len(results)
    assert deals == 106


def test_mjai_reviewers_converter_reads_our_files_and_we_read_its(tmp_path):
    convlog = pytest.importorskip("convlog_rs")
    played = mj.simulate("riichi", matches=DEALS // 10, players=FIELD, seed=2, progress=False)
    played.write_tenhou(f"{tmp_path}/ours/")
    games = [convlog.tenhou_file_to_mjai(file) for file in sorted((tmp_path / "ours").iterdir())]
    (tmp_path / "theirs").write_text("\n".join(line for game in games for line in game), "utf-8")
    again = mj.read_logs(tmp_path / "theirs")
    assert all_events(again) == all_events(played)
    assert again.seats["recorded_delta"].tolist() == played.seats["delta"].tolist()
