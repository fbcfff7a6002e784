"""The Taiwanese options, at the table and in every call that shows it."""

import random
from collections import Counter

import pytest

import mjstats as mj
from tests.analysis.positions import random_position
from tests.analysis.slow_routes import SlowRoutes
from tests.analysis.test_routes import assert_same
from tests.sizes import FULL
from tests.table.taiwanese_referee import TaiwaneseReferee
from tests.table.test_refereed import MIXED, SCALE, Grabber, assert_score_reproduces_wins, referee_all

SWITCHES = ("kong_tai", "humanly", "robbed_flower", "declared_ready", "winds_from_dice", "multiple_winners")
EVERY_OPTION = mj.load_rules("taiwanese", **dict.fromkeys(SWITCHES, True))
READY = "123456m46p99s[789s][333z]"


@pytest.fixture(scope="module")
def results():
    return mj.simulate(EVERY_OPTION, 300 * SCALE, players=MIXED, seed=1)


def test_the_referee_passes_with_every_option(results):
    referees = referee_all(results, referee_type=TaiwaneseReferee)
    assert_score_reproduces_wins(results)
    assert min(Counter(referee.dealers_wind for referee in referees)[wind] for wind in range(4)) > 50 * SCALE
    assert any(len(referee.winners) > 1 for referee in referees)
    assert any(seat.riichi and seat.claims for referee in referees for seat in referee.seats)
    assert {"declared_ready", "exposed_kong", "seat_wind"} <= set(results.patterns.pattern)


@pytest.mark.parametrize(
    "options",
    [
        {"min_tai": 3, "limit_tai": 4},
        {"min_tai": 2, "declared_ready": True, "eight_pairs": True},
        {"players": 3, "winds_from_dice": True, "multiple_winners": True},
    ],
)
def test_the_referee_passes_with_some_options(options):
    rules = mj.load_rules("taiwanese", **options)
    results = mj.simulate(rules, 1600 if FULL else 40, players=MIXED[: rules.players], seed=2)
    referee_all(results, referee_type=TaiwaneseReferee)
    assert len(results.wins) > len(results) / 4
    assert results.wins.value.between(rules.min_tai, rules.limit_tai or 100).all()


class Declarer(Grabber):
    def choose(self, view, actions):
        declarations = [action for action in actions if action.kind == "riichi"]
        return declarations[0] if declarations and actions[0].kind != "win" else super().choose(view, actions)


def test_a_declared_hand_claims_nothing_and_keeps_its_waits_through_kongs():
    results = mj.simulate(EVERY_OPTION, 60 * SCALE, players=Declarer, seed=3)
    referee_all(results, eager=True, referee_type=TaiwaneseReferee)
    assert results.seats.riichi_turn.notna().sum() > 60 * SCALE


def test_seven_flowers_rob_the_eighth_either_way():
    results = mj.simulate(EVERY_OPTION, 40_000, players="random", seed=4, progress=False)
    robbed = results.filter(results.patterns.deal[results.patterns.pattern == "robbed_flower"])
    referees = referee_all(robbed, referee_type=TaiwaneseReferee)
    assert_score_reproduces_wins(robbed)
    drawers = [(referee.all_events[-3]["actor"], referee.winners[0]) for referee in referees]
    assert {drawer == winner for drawer, winner in drawers} == {True, False}
    assert (robbed.seats.delta != 0).sum() == 2 * len(robbed)
    assert len(robbed.decisions()) and robbed.replay(0)


def test_positions_and_saved_files(results, tmp_path):
    some = results.filter(range(40))
    some.save(tmp_path / "run.parquet")
    loaded = mj.load_results(tmp_path / "run.parquet")
    assert loaded.wins.equals(some.wins) and loaded.riichis.equals(some.riichis) and len(some.riichis) > 20
    rows = loaded.decisions()
    for row in rows.groupby("action").tail(12).itertuples():
        position = loaded.position(row.deal, step=row.step)
        typed = mj.Position.from_text(position.to_text())
        assert (typed, typed.actions, typed.situation) == (position, position.actions, position.situation)
        assert set(position.scores.values()) == {0}


def test_the_own_wind_follows_the_dice_in_every_call():
    for seat_wind, tai in ((None, 0), ("W", 2)):
        keywords = {"seat": "E", "seat_wind": seat_wind}
        score = mj.score(READY + "3f", "taiwanese", winning_tile="5p", **keywords)
        assert (score.value, score.points) == (
            1 + tai,
            5 + 1 + tai + 1,
        )  # the dealer's tai stays with the seat
        assert mj.waits(READY + "3f", "taiwanese", **keywords).points[0] == score.points
        position = mj.Position(READY + "3f", "taiwanese", offered="5p", **keywords)
        assert mj.waits(position).points[0] == score.points
        assert (
            "seat_wind" in mj.routes(READY, "taiwanese", **keywords).query("distance == 0").pattern.values
        ) == bool(tai)
    assert mj.waits(mj.Position(READY, "taiwanese", offered="5p", seat_wind={"N": "E"})).points[0] == 8


def test_a_declaration_locks_the_hand():
    position = mj.Position(READY + "1z", EVERY_OPTION, turn=5, drawn="1z")
    assert [str(action) for action in position.actions if action.kind == "riichi"] == ["riichi 1z"]
    declared = mj.Position(READY + "1z", EVERY_OPTION, turn=5, drawn="1z", riichi=3)
    assert [str(action) for action in declared.actions] == ["discard 1z"]
    passed = mj.Position(READY, EVERY_OPTION, turn=5, offered="5p", riichi=3, passed={"S": "5p"})
    assert [action.kind for action in passed.actions] == ["pass"]
    with pytest.raises(mj.RulesError, match="means nothing"):
        mj.score(READY, "taiwanese", winning_tile="5p", riichi=True)


def test_odds_count_the_tai_of_a_declaration():
    plain, declared = (mj.odds(READY, rules, draws=5).iloc[0] for rules in ("taiwanese", EVERY_OPTION))
    assert declared.win == plain.win
    assert declared.points == pytest.approx(plain.points + 3 * plain.win)


def test_a_minimum_is_kept_by_the_routes():
    rng, compared = random.Random(7), 0
    for number in range(100 if FULL else 12):
        options = {"min_tai": rng.choice([1, 2, 3, 4, 6, 8])}
        options["kong_tai"] = options["min_tai"] <= 4 and rng.random() < 0.5
        rules, self_draw = mj.load_rules("taiwanese", **options), rng.random() < 0.3
        hand, situation = random_position(rng, rules, number, must_discard=False, few_left=True)
        situation["seat_wind"] = rng.choice("ESWN")
        slow = SlowRoutes(hand, rules, self_draw, situation, 4, any_kongs=rules.kong_tai)
        row = mj.routes(hand, rules, self_draw=self_draw, **situation).iloc[0]
        expected = slow.route(slow.ready_hands("legal_win"))
        assert_same(
            (row.distance, row.ukeire, row.tiles), expected, slow, (hand, rules, situation, self_draw)
        )
        compared += expected is not None
    assert compared > number / 4


def test_stated_values_and_the_scoresheet():
    rules = mj.load_rules(EVERY_OPTION, min_tai=2, limit_tai=8)
    assert mj.payment(rules, "24 tai", streak=1) == {"E": -16, "S": 16, "W": 0, "N": 0}
    with pytest.raises(mj.MahjongError, match="minimum is 2"):
        mj.payment(rules, 1)
    sheet = mj.Scoresheet(rules, ["A", "B", "C", "D"])
    sheet.win("A", 2, discarder="D", also={"B": 3})
    assert (sheet.totals, sheet.dealer) == ({"A": 8, "B": 8, "C": 0, "D": -16}, "A")
    with pytest.raises(mj.RulesError, match="no riichi stick"):
        sheet.draw(riichi="A")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"min_tai": 5, "limit_tai": 4}, "no hand counts more"),
        ({"limit_tai": 0}, 'unless "none"'),
        ({"robbed_flower": True, "patterns": {"eight_flowers": 0}}, "needs eight_flowers"),
    ],
)
def test_options_that_cannot_go_together(options, words):
    with pytest.raises(mj.RulesError, match=words):
        mj.load_rules("taiwanese", **options)
