"""Mahjong Soul, Majiang and Riichi City, on simulated games that the tests write in each format."""

import json
import shutil
from functools import cache, partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mjstats as mj
from tests.logs.other_writers import as_majiang, as_riichi_city, as_soul
from tests.logs.script import made_up
from tests.logs.test_formats import JSON_VALUES, any_input, reads_or_refuses
from tests.logs.writers import as_mjai, split
from tests.sizes import FULL

SOUL = {
    "double_yakuman": True,
    "liability": "own_yakuman",
    "triple_win_aborts": False,
    "orphans_rob_kong": True,
}
CITY = {"double_yakuman": True, "kong_dora_at_once": True}
WRITERS = {"soul": as_soul, "majiang": as_majiang, "city": as_riichi_city}
each_format = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
CALLS = {"pon", "daiminkan", "kakan", "ankan", "reach", "dora", "hora", "ryukyoku"}


@cache
def simulated(rules):
    """Each match as mjai events."""
    field = ["fast", "balanced", "value", "random"][-rules.players :]
    results = mj.simulate(rules, matches=12 if FULL else 6, players=field, seed=1, progress=False)
    games = []
    for _, deals in results.deals.groupby("match")["deal"]:
        events = [event for deal in deals for event in results.events(deal)]
        games.append([{"type": "start_game", "names": events[0]["names"]}, *events])
    return games


def all_events(results):
    return [event for deal in range(len(results)) for event in results.events(deal)]


def first_deal():
    game = simulated(mj.load_rules("riichi", **SOUL))[0]
    return [game[0], *split(game, "start_kyoku")[0]]


@pytest.mark.parametrize(
    ("write", "preset", "options"),
    [
        (as_soul, "riichi", SOUL),
        (as_soul, "riichi_3p", SOUL),
        (partial(as_soul, wrapping="records"), "riichi", SOUL),
        (partial(as_soul, wrapping="details"), "riichi", SOUL),
        (partial(as_soul, wrapping="mjslog"), "riichi", SOUL),
        (partial(as_soul, wrapping="mjslog without names"), "riichi_3p", SOUL),
        (as_majiang, "riichi", {}),
        (as_riichi_city, "riichi", CITY),
        (as_riichi_city, "riichi_3p", CITY),
    ],
)
def test_the_games_come_back(read, write, preset, options):
    rules = mj.load_rules(preset, **options)
    games = simulated(rules)
    results, events = read("\n".join(map(write, games))), [event for game in games for event in game[1:]]
    assert {event["type"] for event in events} >= CALLS | {"chi" if rules.players == 4 else "nukidora"}
    assert all_events(results) == events
    assert results.seats["delta"].tolist() == results.seats["recorded_delta"].tolist()
    assert results.rules == rules
    assert results.matches["finished"].tolist() == [True] * len(games) * rules.players


def test_a_bare_list_of_soul_records_is_a_game(read):
    assert all_events(read(as_soul(first_deal(), "bare")))[1:] == first_deal()[2:]


def test_every_file_of_a_mixed_folder_is_read(samples, tmp_path):
    for name in ("game.mjlog.bz2", "games.tar.gz", "phoenix-logs.db", "mahjong-soul.json", "plain.mjlog"):
        shutil.copy(samples / name, tmp_path)
    with pytest.warns(UserWarning, match="tiles of an earlier one"):
        results = mj.read_logs(tmp_path)
    assert (
        results.seats["delta"].tolist() == results.seats["recorded_delta"].tolist() == [-2000, 2000, 0, 0] * 5
    )
    assert results.skipped.empty


def test_a_soul_tournaments_settings_are_its_rules(read):
    detail = {"init_point": 30000, "fandian": 30000, "dora_count": 3, "shiduan": 1, "liqibang_value": 1000}
    detail |= {"changbang_value": 100, "have_toutiao": True, "have_qieshangmanguan": True}
    detail |= dict.fromkeys(["have_biao_dora", "have_li_dora", "have_gang_biao_dora", "have_yifa"], True)
    off = dict.fromkeys(
        ["multiple_winners", "abortive_draws", "nagashi", "bankruptcy", "dealer_stops"], False
    )
    expected = mj.load_rules("riichi", **SOUL, **off, kiriage=True, start_score=30000, target_score=0)
    for wrapping in ("actions", "details"):
        assert read(as_soul(first_deal(), wrapping, detail)).rules == expected


def test_what_we_dont_play_is_passed_over_with_its_reason(read, tmp_path):
    open_riichi = as_riichi_city(first_deal()).replace(
        r"\"action\": 11", r"\"li_zhi_operate\": 1, \"action\": 11"
    )
    files = {
        "a minimum of 2 han": as_soul(first_deal(), detail_rule={"fanfu": 2}),
        "gave up the game": as_riichi_city(first_deal()).replace(
            r"{\"end_type\": ", r"{\"end_type\": 8, \"was\": "
        ),
        "local yaku": as_soul(first_deal(), detail_rule={"guyi_mode": 1}),
        "no decoded records": '{"head": {"uuid": "200101"}, "data": "ChUubHEu"}',
        "open riichi": open_riichi,
        "wareme": as_riichi_city(first_deal(), isGeMu=True),
    }
    for name, text in (files | {"usual": as_soul(first_deal())}).items():
        (tmp_path / name).write_text(text, "utf-8")
    with pytest.warns(UserWarning, match="6 files were passed over"):
        results = mj.read_logs(tmp_path)
    assert len(results) == 1
    assert all(name in reason for name, reason in zip(files, results.skipped["reason"], strict=True))


def test_majiang_without_the_winning_draw_takes_it_from_the_hand(read):
    game = made_up("1z 2z 3z 4z 5z 4s/ tsumo", S="123m456p789s23s99m", dora="6z")
    game[-3]["deltas"] = [-700, 1500, -400, -400]
    document = json.loads(as_majiang(game))
    *records, _, win = document["log"][0]
    win["hule"]["shoupai"] = "m12399p456s23789s4"
    document["log"] = [[*records, win]]
    assert all_events(read(json.dumps(document))) == all_events(read(as_mjai(game)))


def test_majiang_shows_by_its_play_that_a_kong_turns_its_indicator_at_once(read):
    game = made_up("7p S:kan=777p dora=8m 4s/ tsumo", S="123m777p789s23s99m", dora="6z")
    game[-3]["deltas"] = [-2000, 4000, -1000, -1000]
    results = read(as_majiang(game))
    assert results.rules.kong_dora_at_once
    assert results.seats["delta"].tolist() == results.seats["recorded_delta"].tolist()


@pytest.mark.parametrize(("indicator", "points"), [("", 2000), ("dora=8m", 7700)])
def test_an_open_kongs_indicator_counts_at_a_robbed_kong_if_the_log_shows_it(read, indicator, points):
    script = f"4s S:pon=44s /1z 2z 3z 7p S:kan=777p 4s/ {indicator} kakan=4s W:ron"
    game = made_up(script, S="44s777p1z", W="123m456p789s23s99m", dora="6z")
    assert read(as_mjai(game)).seats["delta"].tolist() == [0, -points, points, 0]


@pytest.mark.parametrize(
    ("write", "old", "new", "message"),
    [
        (as_soul, '"tile": "', '"tile": "9', "deal 1, event 2: unknown tile '9"),
        (as_soul, "RecordDealTile", "RecordGangResult", "unknown record 'GangResult'"),
        (as_soul, '"ju": 0', '"ju": 1', "the dealer is dealt 14 tiles"),
        (as_majiang, '"l": 0', '"l": "E"', "event 1: 'l' must be a whole number"),
        (as_majiang, '"shoupai": ["', '"shoupai": ["", "", "", ""], "were": ["', "hides tiles"),
        (as_riichi_city, '"eventType": 4', '"eventType": 44', "event 2: unknown eventType 44"),
        (as_riichi_city, '"userId": 70', '"userId": 7', "the user 7 is not at the table"),
    ],
)
def test_bad_content_is_named(read, write, old, new, message):
    with pytest.raises(mj.LogError, match=message):
        read(write(first_deal()).replace(old, new, 1))


@each_format
def test_a_cut_off_file_says_so(read, write):
    with pytest.raises(mj.LogError, match="cut off"):
        read(write(first_deal())[:-300])


@each_format
@any_input
@given(data=st.data())
def test_any_value_in_any_place_is_survived(read, write, data):
    def changed(value):
        if isinstance(value, str) and value.startswith("{"):
            return json.dumps(changed(json.loads(value)))
        if not (isinstance(value, list | dict) and value and data.draw(st.integers(0, 12))):
            return data.draw(JSON_VALUES)
        keys = list(value) if isinstance(value, dict) else [0, -1, -2 % len(value), *range(len(value))[:9]]
        key = data.draw(st.sampled_from(keys))
        value[key] = changed(value[key])
        return value

    reads_or_refuses(read, json.dumps(changed(json.loads(write(first_deal())))))
