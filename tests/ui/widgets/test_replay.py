"""The replay, against the tables and the judged decisions."""

import re
from collections import Counter

import pytest

import mjstats as mj
from mjstats.rules.loading import PRESETS
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.tiles.canonical import write_in_order
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE
from mjstats.ui.art.tiles import BACK
from mjstats.ui.widgets.replay import _distances
from mjstats.ui.widgets.scenes import scenes_of
from mjstats.widgets import Replay
from tests.sizes import FULL
from tests.ui.widgets.page import Page, label_of, text_of

MARKUP = "<img src=x>&amp;"
DEALS = 200 if FULL else 8
CHECKED_DEALS = 200 if FULL else 2


def check_tiles(scene, rules):
    """No scene has more copies than the set. A concealed kong shows two backs, which stand for its kind."""
    faces = [*scene.indicators, *scene.ura_indicators]
    for place in scene.places:
        faces += [*place.concealed, *place.aside, *(one.face for one in place.pile if not one.claimed)]
        faces += [KIND_OF_FACE[laid[1]] if face == BACK else face for laid in place.sets for face in laid]
    for kind, count in Counter(KIND_OF_FACE[face] for face in faces).items():
        assert count <= rules.copies[kind], (FACE_NAMES[kind], scene.words)
    return len(faces)


def check_endings(results, deals):
    """The last scene has the tables' winning hands and payments, and every decision is in a scene."""
    for deal in deals:
        events, rules = results.events(deal), results.rules_of(deal)
        scenes = scenes_of(results, deal)
        shown = [check_tiles(scene, rules) for scene in scenes]
        from_wall = sum(event["type"] in ("tsumo", "dora") for event in events) + rules.has_dora
        assert shown[-1] == rules.players * rules.hand_size + from_wall + len(scenes[-1].ura_indicators)
        places = {place.seat: place for place in scenes[-1].places}
        for row in results.seats[results.seats.deal == deal].itertuples():
            assert places[row.seat].score == row.start_score + row.delta
        for row in results.wins[results.wins.deal == deal].itertuples():
            assert str(places[row.seat].hand) == row.hand
        distances = [_distances(scene, rules) for scene in scenes]
        assert rules.style == "american" or all(None not in each for each in distances)
        choices = [choice for scene in scenes for choice in scene.choices]
        made = [(one.step, one.position.seat, one.action.kind) for one in choices]
        assert made == list(
            results.decisions(deals=[deal])[["step", "seat", "action"]].itertuples(index=False)
        )
        yield from choices


@pytest.mark.parametrize("rules", PRESETS)
def test_a_replay_agrees_with_the_tables(rules):
    loaded = mj.load_rules(rules)
    players = ["balanced"] * (loaded.players - 1) + ["random"]
    results = mj.simulate(loaded, DEALS, players=players, seed=3, progress=False)
    assert list(check_endings(results, range(CHECKED_DEALS)))
    page = Page(results.replay(int(results.wins.deal[0])))
    page.click("End")
    assert f"has {results.wins.value[0]:,} {loaded.unit}" in page.text


def test_wins_and_payments_are_told_while_the_deal_goes_on():
    results = mj.simulate("sichuan", DEALS, seed=3, progress=False)
    for deal in range(DEALS):
        told = " ".join(str(word) for scene in scenes_of(results, deal) for word in scene.words)
        winners = [
            name for names in re.findall(r"((?:\w+ and )*\w+) wins? ", told) for name in names.split(" and ")
        ]
        assert sorted(name[0] for name in winners) == sorted(results.wins.seat[results.wins.deal == deal])
        paid = results.side_payments.query("deal == @deal and reason == 'kong'").amount.sum()
        assert sum(map(int, re.findall(r"is paid (\d+) \(kong\)", told))) == paid


def test_real_games_replay_to_their_recorded_scores(shared_data):
    results = mj.read_logs(shared_data / "logs" / ("" if FULL else "mjai"))
    assert list(check_endings(results, range(len(results) if FULL else DEALS)))


@pytest.mark.parametrize(
    "name",
    [
        "tenhou-xml/4p-robbed-kong.xml",
        "tenhou-xml/4p-double-ron.xml",
        "tenhou-json/3p-majsoul-robbed-closed-kong.json",
    ],
)
def test_a_tile_that_is_won_on_lies_in_one_place(name, shared_data):
    results = mj.read_logs(shared_data / "logs" / name)
    wins = results.wins
    assert list(
        check_endings(results, wins[wins["robbing"] | wins["deal"].duplicated() | (len(results) < 4)].deal)
    )


def test_the_last_scene_turns_the_ura_and_hands_over_the_sticks():
    results = mj.simulate("riichi", DEALS, seed=3, progress=False)
    win = results.wins.query("riichi and sticks == 1").iloc[0]
    page = Page(results.replay(int(win["deal"])))
    assert page.root.find(".//*[@aria-label='Ura indicators']") is None
    page.click("End")
    assert page.root.find(".//*[@aria-label='Ura indicators']") is not None and "0 sticks" in page.says(
        "centre"
    )
    before, last = scenes_of(results, int(win["deal"]))[-2:]
    assert (
        before.sticks == 1 and write_in_order(last.ura_indicators).replace("0", "5") == win["ura_indicators"]
    )


def test_a_logged_deal_with_markup_for_names(tmp_path):
    player = mj.strategy("fast")
    player.name = MARKUP
    mj.simulate("riichi", matches=1, players=player, seed=1, progress=False).write_mjai(
        tmp_path / "game.jsonl"
    )
    results = mj.read_logs(tmp_path / "game.jsonl")
    assert list(check_endings(results, [1]))
    page = Page(replay := Replay(results, 1))
    assert page.says("plate").count(MARKUP) == 4 and page.root.find(".//img") is None
    page.click("Play")
    tick = page.all("clock")[0].get("data-tick")
    page.send(tick)
    page.send(tick)
    assert replay.step == 1
    page.enter("Deal", "999")
    assert "Deal must be a whole number" in page.says("message") and replay.deal == 1
    with pytest.raises(mj.MahjongError, match="deal must be"):
        results.replay(999)


@pytest.fixture(scope="module")
def careless():
    return mj.simulate("riichi", 2, players="naive", seed=7, progress=False)


@pytest.mark.parametrize("action", ["discard", "pass"])
def test_it_opens_at_a_decision_with_the_advice_and_only_that_hand(careless, action):
    row = careless.decisions(deals=[1]).query("action == @action and not outranked").iloc[-1]
    position = careless.position(1, step=row.step)
    page, advice = Page(careless.replay(1, step=row.step)), mj.advise(position)
    assert page.values()["Seen from"] == WIND_NAMES[row.seat]
    for seat, wind in WIND_NAMES.items():
        backs = "face-down" in text_of(page.named(f"{wind}'s hand"))
        assert backs == (seat != row.seat)
    rows = page.rows("Advice")
    assert rows[0][2] == f"{advice.win[0]:.0%}" and sum("chosen" in cells[0] for cells in rows) == 1
    assert ("Pass" in "".join(cells[0] for cells in rows)) == (action == "pass")
    if action == "discard":
        assert careless.replay(1, row.seat, row.turn).step == page.widget.step
        best = careless.review(int(row.player)).query("deal == 1").best.iloc[-1]
        assert page.rows("Discards")[0][0].startswith(label_of(best))
    page.enter("All hands", True)
    assert "face-down" not in page.says("rack")


def test_another_seats_draw_is_not_named_while_its_hand_is_hidden(careless):
    page = Page(careless.replay(0, "S", 2))
    page.widget.step = 1
    assert (
        page.says("verdict").split() == ["East", "draws", "face-down", "tile"]
        and page.named("Advice") is None
    )


def test_the_slider_marks_the_mistakes_of_the_player_at_the_bottom(careless):
    for seat in "SW":
        mistakes = careless.decisions(deals=[0], judged=True, progress=False).query(
            "mistake and seat == @seat"
        )
        page = Page(careless.replay(0, seat))
        labels = [mark.get("aria-label") for mark in page.all("mark")]
        assert [label.partition(",")[0] for label in labels] == [
            f"Turn {row.turn}: {row.habit}" for row in mistakes.itertuples()
        ]
        page.click(labels[-1])
        assert page.widget.step == careless.replay(0, step=mistakes.step.iloc[-1]).step
        assert page.all("mark")[-1].get("aria-pressed") == "true"
    for keywords in ({"step": 999}, {"seat": "X"}, {"turn": 3}):
        with pytest.raises(mj.MahjongError):
            careless.replay(0, **keywords)


def test_a_declaration_without_sticks_brings_no_riichi_counters():
    rules = mj.load_rules("taiwanese", declared_ready=True)
    page = Page(mj.simulate(rules, 1, seed=1, progress=False).replay(0))
    assert "East round" in page.says("centre") and "honba" not in page.text
