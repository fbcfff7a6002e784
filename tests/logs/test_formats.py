"""The three readers, on games that riichienv plays and the tests write."""

import json
import warnings
from copy import deepcopy
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import mjstats as mj
from tests.logs.peer import peer_game
from tests.logs.script import made_up
from tests.logs.writers import as_json, as_mjai, as_xml, split
from tests.sizes import FULL

WRITERS = {"xml": as_xml, "json": as_json, "json lines": lambda game: as_json(game, True), "mjai": as_mjai}
NO_FIVES = {"S": "2222333344446m", "W": "2222333344446p", "N": "2222333344446s"}
each_format = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
any_input = settings(
    max_examples=1200 if FULL else 40,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def first_deals(count, players=4):
    game = peer_game(players, 0)
    deals = split(game[:-1], "start_kyoku")[:count]
    return deepcopy([game[0], *(event for deal in deals for event in deal), game[-1]])


def moves(events):
    keys = ("type", "actor", "pai")
    kinds = ("tsumo", "dahai", "chi", "pon", "daiminkan", "kakan", "reach", "reach_accepted")
    return [[event.get(key) for key in keys] for event in events if event["type"] in kinds]


def all_events(results):
    return [event for deal in range(len(results)) for event in results.events(deal)]


@each_format
@pytest.mark.parametrize("players", [4, 3])
def test_the_moves_and_payments_come_back(read, write, players):
    for seed in range(8 if FULL else 3):
        game = peer_game(players, seed)
        results = read(write(game))
        assert moves(all_events(results)) == moves(game)
        assert results.seats["delta"].tolist() == results.seats["recorded_delta"].tolist()
        assert list(results.players) == game[0]["names"]
        assert results.rules == mj.load_rules("riichi" if players == 4 else "riichi_3p")
        assert set(results.deals["match"]) == {0}


@pytest.mark.parametrize("rules", ["riichi", "riichi_3p"])
@pytest.mark.parametrize("length", [{"deals": 40}, {"matches": 3}])
def test_our_own_mjai_reads_back_with_its_rules(rules, length, tmp_path):
    house = mj.load_rules(rules, red_fives=[0, 2, 1], kiriage=True, kong_dora_at_once=True, rounds=1)
    played = mj.simulate(house, **length, players="fast", seed=2, progress=False)
    played.write_mjai(tmp_path / "ours")
    results = mj.read_logs(tmp_path / "ours")
    assert results.rules == house
    assert all_events(results) == all_events(played)
    assert results.seats["recorded_delta"].tolist() == played.seats["delta"].tolist()
    assert results.wins.equals(played.wins)
    assert len(results.players) == house.players


def test_other_styles_are_refused_by_name(tmp_path):
    mj.simulate("hong_kong", 3, players="random", seed=1, progress=False).write_mjai(tmp_path / "ours")
    with pytest.raises(mj.LogError, match=r"'hong_kong', but only riichi"):
        mj.read_logs(tmp_path / "ours")


def test_the_original_mjai_dialect_carries_the_scores_over(read):
    game, scores = first_deals(4), [25000] * 4
    original = deepcopy(game)
    for event in original:
        if event["type"] == "start_kyoku":
            del event["scores"]
        elif event["type"] == "reach_accepted":
            scores[event["actor"]] -= 1000
        elif "deltas" in event:
            scores = [score + change for score, change in zip(scores, event["deltas"], strict=True)]
            event |= {"scores": list(scores), "uradora_markers": event.pop("ura_markers", [])}
    assert read(as_mjai(original)).seats.equals(read(as_mjai(game)).seats)


@pytest.mark.parametrize(
    "resave",
    [
        lambda game: json.dumps(game),
        lambda game: json.dumps(game, indent=2),
        lambda game: "\n".join(json.dumps(event, indent=1) for event in game),
        lambda game: "".join(map(json.dumps, game)) + "\n",
        lambda game: "\n" + as_mjai(game).replace("\n", " \r\n\r\n"),
        lambda game: "# Tuesday\n" + as_mjai(game).replace('"honba": 0', '"honba": 0.0'),
        lambda game: "```json\n" + as_json(game).replace("Ann", " Ann ") + "```\n",
        lambda game: "Club night\n火曜日, table 2\n\n" + as_xml(game),
        lambda game: "[Club night]\n" + as_json(game),
        lambda game: "Table 2\n" + json.dumps(game, indent=1),
        lambda game: "".join(
            f"Deal: <https://tenhou.net/5/#json={d}> good one\n" for d in as_json(game, True).splitlines()
        ),
        lambda game: as_mjai(game).encode("utf-16"),
        lambda game: as_mjai(game).encode("utf-8-sig"),
        lambda game: as_xml(game).replace("><", ">\r\n  <").encode("utf-16"),
        lambda game: '<?xml version="1.0" encoding="UTF-8"?>\n' + as_xml(game),
        lambda game: json.dumps(json.loads(as_json(game)), indent=4),
        lambda game: "\n".join(
            f"https://tenhou.net/6/#json={quote(d)}&ts=0" for d in as_json(game, True).split("\n")[:-1]
        ),
    ],
)
def test_other_ways_of_saving_give_the_same(read, resave):
    game = first_deals(2)
    assert read(resave(game)).seats.equals(read(as_mjai(game)).seats)


def test_rules_come_from_the_file_unless_given(read):
    game = made_up("1m/ draw=kyushukyuhai", E="1199m19p19s12344z", **NO_FIVES, dora="7z")
    game[-3]["deltas"] = [0] * 4
    with pytest.raises(mj.LogError, match=r"the set has no 0[mps]"):
        read(as_mjai(first_deals(2)), rules=mj.load_rules("riichi", red_fives=False))
    with pytest.raises(mj.LogError, match="has 4 players, but 'riichi_3p' is for 3"):
        read(as_mjai(game), rules="riichi_3p")
    with pytest.raises(mj.RulesError, match="riichi"):
        read(as_mjai(game), rules="hong_kong")
    usual = mj.load_rules("riichi")
    assert read(as_xml(game, 0x07)).rules == mj.load_rules(
        usual, red_fives=False, open_tanyao=False, rounds=1
    )
    assert read(as_json(game, rule={"disp": "般東", "aka": 0})).rules == read(as_xml(game, 0x07)).rules
    assert read(as_json(game, rule={"disp": "玉の間南", "aka": 1})).rules.orphans_rob_kong
    assert read(as_xml(game, 0x07), rules=usual).rules == usual


def test_four_plain_fives_mean_no_red_ones(read):
    game = made_up("5p/ draw=kyushukyuhai", E="555p19m19p19s1234z", **NO_FIVES, dora="7z")
    assert read(as_mjai(game)).rules.red_fives is False


def test_a_claim_is_placed_at_the_discard_that_fits(read):
    """West passes East's first 9m, and has no turn before the second, because North claims in between."""
    script = "9m 1z N:pon=11z /3z 9m W:pon=99m /4z 2z 5z 7z/ tsumo"
    game = made_up(script, W="99m4z", N="11z3z", S="234m567p234s888s7z", dora="9p")
    game[-3]["deltas"] = [-500, 1100, -300, -300]
    assert moves(all_events(read(as_json(game)))) == moves(game)


def test_sticks_that_only_the_final_score_has_are_recorded(read):
    hands = {"E": "123m123p123s999s7z", "S": "123m789p555z678s6z"}
    game = made_up("9m/r9m 2z 3z 4z 6z S:ron", **hands, dora="4p")
    game[-3]["deltas"] = [-1600, 1600, 0, 0]
    document = json.loads(as_json(game))
    with pytest.warns(UserWarning, match="differs"):
        read(json.dumps(document))
    document["sc"][2] = 25000 + 2600
    assert read(json.dumps(document)).seats["recorded_delta"].tolist() == [-2600, 2600, 0, 0]


@each_format
def test_a_wrong_payment_is_a_difference_and_a_warning(read, write):
    game = first_deals(3)
    right = read(write(game)).seats
    next(event for event in split(game, "start_kyoku")[1] if "deltas" in event)["deltas"][2] += 500
    with pytest.warns(UserWarning, match=r"in 1 of 3 deals. The first is .*game, deal 2"):
        seats = read(write(game)).seats
    assert seats["delta"].equals(right["delta"])
    assert seats.query("delta != recorded_delta")[["deal", "name"]].to_numpy().tolist() == [[1, "千代"]]


@each_format
def test_an_illegal_move_is_located_and_can_be_skipped(read, write):
    game = first_deals(3)
    start, draw, discard = split(game, "start_kyoku")[1][:3]
    held = [*start["tehais"][start["oya"]], draw["pai"]]
    discard |= {"pai": next(tile for tile in "ESWNPFC" if tile not in held), "tsumogiri": False}
    with pytest.raises(
        mj.LogError, match=r"game, deal 2, event 2: East discards \dz, but the hand \w+ has no such"
    ):
        read(write(game))
    results = read(write(game), errors="skip")
    assert results.deals["file_deal"].tolist() == [1, 3]
    assert results.skipped[["deal", "event"]].to_numpy().tolist() == [[2, 2]]


@pytest.mark.parametrize(
    ("write", "old", "new", "message"),
    [
        (as_xml, "/><T", "/><T999/><T", "deal 1, event 1: unknown tile in the tag 'T999'"),
        (as_xml, "/><T", "/><T/><T", "hides its tile"),
        (as_xml, 'hai1="', 'hai1="136,', "deal 1: unknown tile '136'"),
        (as_xml, 'hai1="', 'hai1="1,', "13 tiles"),
        (as_xml, "<mjloggm", '<!DOCTYPE mjloggm [<!ENTITY a "b">]><mjloggm', "entities"),
        (as_xml, 'type="9"', 'type="x"', "GO needs a number"),
        (as_json, "25000], [", "25000], [48, ", "deal 1.*unknown tile.* 48"),
        (as_mjai, '"pai": "', '"pai": "0', "deal 1, event 1: unknown tile '0"),
        (as_mjai, '"tehais": [["', '"tehais": [["?", "', "hides tiles"),
        (as_mjai, '"dahai"', '"dahia"', "event 2: unknown event 'dahia'. Did you mean 'dahai'"),
        (as_mjai, '"actor"', '"aktor"', "lacks 'actor'"),
        (as_mjai, '"actor": 0', '"actor": 7', "'actor' must be a whole number from 0 to 3"),
    ],
)
def test_bad_content_is_named(read, write, old, new, message):
    with pytest.raises(mj.LogError, match=message):
        read(write(first_deals(1)).replace(old, new, 1))


@each_format
def test_a_cut_off_end_is_an_error_and_the_deals_before_it_can_be_kept(read, write):
    text = write(first_deals(3))[:-300]
    with pytest.raises(mj.LogError, match=r"game, deal \d.*cut off"):
        read(text)
    results = read(text, errors="skip")
    assert len(results) == (0 if write is as_json else 2)
    assert len(results.skipped) == 1
    assert not results.matches["finished"].any()


def test_mjai_that_stops_between_lines_is_cut_off(read):
    game = first_deals(2)
    events = len(split(game, "start_kyoku")[1]) - 10
    with pytest.raises(mj.LogError, match=f"deal 2, event {events}: .*cut off"):
        read(as_mjai(game[:-10]))


def test_skipping_keeps_the_numbers_of_later_deals(read):
    deals = [as_mjai(deal) for deal in split(first_deals(4), "start_kyoku")]
    text = deals[0].replace("dahai", "?", 1) + deals[1][20:] + "stray words\n" + deals[2] + deals[3]
    results = read(text, errors="skip")
    assert results.skipped["deal"].tolist() == [1, 2, 3]
    assert results.deals["file_deal"].tolist() == [3, 4]


def reads_or_refuses(read, content):
    """Only our own error may come out, and never with errors="skip"."""
    with warnings.catch_warnings(action="ignore"):
        results = read(content, errors="skip")
    assert len(results) + len(results.skipped) > 0
    assert len(results.seats) >= 3 * len(results)


@each_format
@any_input
@given(data=st.data())
def test_any_damage_to_the_text_is_survived(read, write, data):
    text = write(first_deals(1, data.draw(st.sampled_from([3, 4]))))
    scraps = st.text(max_size=4) | st.sampled_from([*'0123456789"[]{}<>,\n', "-1", "null", "1e999", "9" * 30])
    for _ in range(data.draw(st.integers(1, 3))):
        place = data.draw(st.integers(0, len(text)))
        text = text[:place] + data.draw(scraps) + text[place + data.draw(st.integers(0, 3)) :]
    reads_or_refuses(read, text)


JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 61)
    | st.floats()
    | st.sampled_from(["", "E", "5m", "r60", "f44"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.just("type"), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("as_values", [lambda game: game, lambda game: json.loads(as_json(game))])
@any_input
@given(data=st.data())
def test_any_value_in_any_place_is_survived(read, as_values, data):
    root = holder = as_values(first_deals(1))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], list | dict) and holder[key] and data.draw(st.integers(0, 5))):
            break
        holder = holder[key]
    holder[key] = data.draw(JSON_VALUES)
    reads_or_refuses(read, json.dumps(root))


@any_input
@given(data=st.data())
def test_a_move_that_is_lost_or_doubled_is_noticed(read, data):
    game = first_deals(1)
    places = [
        place
        for place, event in enumerate(game)
        if event["type"] in ("tsumo", "dahai", "pon", "chi", "reach")
    ]
    place = data.draw(st.sampled_from(places))
    game[place : place + 1] = [game[place]] * data.draw(st.sampled_from([0, 2]))
    with pytest.raises(mj.LogError, match="deal 1, event"):
        read(as_mjai(game))


@any_input
@given(
    st.sampled_from([b"", b"<mjloggm>", b'{"log":[[', b'{"type":"tsumo"', b"\x1f\x8b", b"PK\x03\x04"])
    | st.sampled_from(
        [b"BZh91AY&SY", b"\xfd7zXZ\0", b"(\xb5/\xfd", b"SQLite format 3\0", b"1" * 257 + b"ustar "]
    ),
    st.binary(),
)
def test_any_bytes_are_survived(read, start, rest):
    reads_or_refuses(read, start + rest)
