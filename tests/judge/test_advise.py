"""`advise` gives every legal action, sound figures, and the answers that any good player would."""

import random

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from mjstats.results.decisions import tiles_text
from tests.sizes import FULL

PRESETS = [
    "hong_kong",
    "hong_kong_3p",
    "hong_kong_2p",
    "classical",
    "classical_2p",
    "taiwanese",
    "riichi",
    "riichi_3p",
]
COLUMNS = ["action", "tiles", "points", "points_lost", "win", "deal_in", "risk", "reason", "too_close"]
CLUB = {"ladder": "half_spicy", "limit_fan": 10}
RIICHI_PILE = {"piles": {"W": "1z9p2m7s4p6z"}, "riichi": {"W": 6}, "turn": 8}


def first(advice):
    return advice.action[0], advice.tiles[0]


def by_tile(advice, column="points"):
    return advice[advice.action == "discard"].set_index("tiles")[column]


def positions(rules, seed, deals):
    """Of deals in which now and then a move is random, so that there are kongs and odd hands."""
    rng, player = random.Random(seed), mj.strategy("balanced")
    for deal in range(deals):
        game = mj.Game(rules, seed=seed + deal)
        while not game.over:
            position = game.position
            yield position
            others = [action for action in position.actions if action.kind not in ("discard", "abort")]
            is_random = others and rng.random() < 0.3
            game.push(rng.choice(others) if is_random else player.choose(position, position.actions))


def check_table(advice, position):
    legal = [(action.kind, tiles_text(action)) for action in position.actions]
    assert sorted(zip(advice.action, advice.tiles, strict=True)) == sorted(legal), position.to_text()
    assert advice.points.is_monotonic_decreasing and np.isfinite(advice.points).all(), position.to_text()
    assert np.allclose(advice.points_lost, advice.points[0] - advice.points)
    assert ((advice.risk >= 0) & (advice.risk <= advice.deal_in + 1e-6) & (advice.win >= 0)).all()
    assert (advice.win + advice.deal_in <= 1 + 1e-6).all(), position.to_text()
    assert advice.reason.str.len().between(4, 90).all()


@pytest.mark.parametrize("preset", PRESETS)
def test_every_legal_action_has_sound_figures(preset):
    for number, position in enumerate(positions(preset, 1, 2)):
        if (
            number % (6 if FULL else 12) == 0
            or len({action.kind for action in position.actions} - {"pass", "chow"}) > 1
        ):
            advice = mj.advise(position, effort=0.1)
            assert list(advice.columns) == COLUMNS
            check_table(advice, position)


def test_a_card_is_answered_by_rollouts():
    game, player, seen = mj.Game("american", seed=2), mj.strategy("balanced"), set()
    while not game.over:
        position = game.position
        if (kinds := frozenset(action.kind for action in position.actions)) not in seen:
            seen.add(kinds)
            advice = mj.advise(position, effort=0)
            check_table(advice, position)
        game.push(player.choose(position, position.actions))
    assert {"give", "discard", "expose"} <= frozenset.union(*seen)
    pd.testing.assert_frame_equal(mj.advise(position, effort=0), mj.advise(position, effort=0))


@pytest.mark.parametrize("preset", ["riichi", "hong_kong", "classical"])
def test_a_position_typed_again_gets_the_same_advice(preset):
    """Its text has no hidden tile, so none can have counted."""
    for position in list(positions(preset, 5, 1))[::9]:
        again = mj.Position.from_text(position.to_text())
        one, other = (
            mj.advise(each, effort=0.1).sort_values(["action", "tiles"]) for each in (position, again)
        )
        assert np.allclose(one.points, other.points, atol=0.5), position.to_text()


def test_a_hand_with_keywords_is_its_position():
    keywords = {"dora_indicators": "2m", **RIICHI_PILE}
    position = mj.Position("3456m23456p67888s", "riichi", **keywords)
    pd.testing.assert_frame_equal(mj.advise(position), mj.advise("3456m23456p67888s", "riichi", **keywords))


def test_a_cheap_far_hand_folds_and_a_rich_ready_one_pushes():
    folding = mj.advise("1468m2479p3579s34z", "riichi", **RIICHI_PILE)
    assert folding.risk[0] < 0.01
    dangers = mj.danger(mj.Position("1468m2479p3579s34z", "riichi", **RIICHI_PILE)).set_index(
        ["tile", "seat"]
    )
    for tile in ("4p", "7s"):  # West's own discards: all their risk comes from the two quiet seats
        assert dangers.risk[tile, "W"] == 0
        from_the_others = 1 - (1 - dangers.risk[tile, "E"]) * (1 - dangers.risk[tile, "N"])
        assert by_tile(folding, "risk")[tile] == pytest.approx(from_the_others, abs=1e-6)
        assert from_the_others < 0.015
    assert by_tile(folding)["4p"] > by_tile(folding)["5s"] + 100
    assert "West" in folding.set_index("tiles").reason["6m"]
    pushing = mj.advise("3406m23406p77789s", "riichi", dora_indicators="2p", **RIICHI_PILE)
    assert pushing.tiles[0] in ("3m", "6m") and pushing.risk[0] > 0.03


def test_riichi_on_a_good_wait_and_a_claim_for_a_yaku():
    assert first(mj.advise("123456m23p67888s1z", "riichi", turn=5)) == ("riichi", "1z")
    assert first(mj.advise("2346m457p3378s55z", "riichi", turn=6, offered="5z")) == ("pung", "555z")
    assert first(mj.advise("1236m457p2378s44z", "riichi", turn=3, offered="4z")) == ("pass", "")


def test_the_plain_five_goes_before_the_red():
    advice = mj.advise("123789m055p2388s1z", "riichi", turn=5)
    assert by_tile(advice)["5p"] > by_tile(advice)["0p"] + 100


@pytest.mark.parametrize("preset", ["riichi", "hong_kong"])
def test_a_win_is_worth_what_the_scorer_pays(preset):
    situation = {"seat": "S"} | (
        {"honba": 2, "sticks": 1, "dora_indicators": "1p"} if preset == "riichi" else {}
    )
    advice = mj.advise("123345789p1155z", preset, turn=6, offered="5z", discarder="W", **situation)
    score = mj.score("123345789p11555z", preset, winning_tile="5z", discarder="W", **situation)
    won = advice.set_index("action").loc["win"]
    assert (won.tiles, won.win, won.reason.endswith("wins now")) == ("5z", 1, True)
    assert won.points == pytest.approx(score.payments["S"], abs=0.01)


def test_the_minimum_changes_the_advice():
    """Ready at once for nothing, or two steps from a half flush."""
    hand, plain = "2388m456p1115z[789m]", {"flowers": False, **CLUB}
    free, strict = (
        mj.advise(hand, mj.load_rules("hong_kong", min_fan=fan, **plain), turn=9, seat="S", prevailing="S")
        for fan in (0, 3)
    )
    assert by_tile(free, "win")["5z"] > by_tile(free, "win")["4p"] + 0.05
    assert by_tile(strict, "win")["5z"] < by_tile(free, "win")["5z"] - 0.05
    assert strict.tiles[0].endswith("p")


def two_fan_at_most(min_fan):
    """Ready without the 5z, but even concealed and self-drawn it has only 2 fan."""
    rules = mj.load_rules("hong_kong", min_fan=min_fan, flowers=False, **CLUB)
    return mj.advise("123456m88m11z456p5z", rules, turn=9, seat="S", prevailing="S").set_index("tiles")


def test_a_shape_below_the_minimum_is_not_called_ready():
    free, strict = two_fan_at_most(0), two_fan_at_most(3)
    assert free.win["5z"] > 1.8 * strict.win["5z"]
    assert free.reason["5z"] == "ready" and "can't win yet" in strict.reason["5z"]


@pytest.mark.xfail(strict=True, reason='a known weakness: see "Under a minimum" in docs/advice.md')
def test_a_shape_below_the_minimum_is_broken_up_for_a_half_flush():
    assert two_fan_at_most(3).index[0].endswith("p")


@pytest.mark.parametrize(("tiles_left", "turn", "is_said"), [(1, 18, False), (69, 1, True)])
def test_shape_and_worth_are_reasons_only_for_a_hand_that_can_win(tiles_left, turn, is_said):
    position = mj.Position(
        "147m258p369s12345z", "riichi", turn=turn, dora_indicators="4z", tiles_left=tiles_left
    )
    assert mj.advise(position).reason.str.contains("wider|narrower|dora|worse for").any() == is_said


def test_a_taiwanese_declaration_is_not_called_riichi():
    rules = mj.load_rules("taiwanese", declared_ready=True)
    reasons = " ".join(mj.advise("123456789m23p67888s1z", rules, turn=5).reason)
    assert "declaring" in reasons and "riichi" not in reasons


def test_the_ladder_changes_the_advice():
    flat, steep = ([10] * 11, [2**fan for fan in range(11)])
    tables = (mj.load_rules("hong_kong", min_fan=0, limit_fan=10, ladder=ladder) for ladder in (flat, steep))
    quick, greedy = (mj.advise("12345567889m567p", rules, turn=3).tiles[0] for rules in tables)
    assert quick.endswith("m") and greedy.endswith("p")


@pytest.mark.parametrize("preset", ["riichi", "hong_kong"])
def test_a_pattern_of_ones_own_changes_the_advice(preset):
    """Throwing the 1p waits on two sides. Only a house that pays for 123p prefers the gap."""
    options = {"min_fan": 0, **CLUB} if preset == "hong_kong" else {}
    house = mj.load_rules(preset, patterns={"low_dots": {"value": 8, "sets": "123p 789s"}}, **options)
    hand = "234678m134p55789s"
    assert mj.advise(hand, mj.load_rules(preset, **options), turn=6).tiles[0] == "1p"
    assert mj.advise(hand, house, turn=6).tiles[0] == "4p"


def test_like_actions_are_too_close_to_call():
    advice = mj.advise("23467m23488p78s56z", "riichi", turn=3)
    assert set(advice.tiles[:2]) == {"5z", "6z"} and advice.too_close.tolist()[:3] == [True, True, False]
    assert advice.reason[1].startswith("too close to call") and advice.points_lost[1] < 0.1


def test_a_reason_counts_the_tiles_as_discards_does():
    hand = "23467m23468p556s1z"
    advice, table = mj.advise(hand, "riichi", turn=5), mj.discards(hand, "riichi").set_index("discard")
    narrower = table.ukeire[advice.tiles[0]] - table.ukeire["6s"]
    assert narrower == 0 or f"narrower by {narrower} tiles" in advice.set_index("tiles").reason["6s"]
    assert "further from ready" in advice.set_index("tiles").reason["2m"]


def test_the_last_deal_is_played_for_the_place():
    """1,000 points from West end the match in first place; 20,000 behind, they end it in last."""

    def advice(own):
        scores = {"E": 25000, "S": own, "W": 25500, "N": 49500 - own} if own < 20000 else None
        scores = scores or {"E": 20000, "S": own, "W": 30500, "N": 49500 - own}
        hand = {"turn": 5, "offered": "4s", "discarder": "W", "seat": "S", "round": "S4", "scores": scores}
        return mj.advise("123678m456p2399s", "riichi", aim="rank", dora_indicators="1z", **hand)

    near, far = advice(30000), advice(5000)
    assert first(near) == ("win", "4s") and near.final_rank[0] == pytest.approx(1)
    assert far.final_rank[far.action == "win"].item() == pytest.approx(4) and far.action[0] != "win"
    assert near.final_rank.is_monotonic_increasing and far.final_rank.between(1, 4 + 1e-9).all()


def test_the_places_of_all_seats_add_up():
    game, player, places = mj.Game("riichi", seed=3, match=True), mj.strategy("balanced"), {}
    while len(places) < 4:
        places.setdefault(game.position.seat, mj.advise(game.position, effort=0).final_rank[0])
        game.push(player.choose(game.position, game.position.actions))
    assert sum(places.values()) == pytest.approx(10, abs=0.25)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"aim": "pionts"}, "Did you mean 'points'"),
        ({"aim": "rank"}, "needs a position in a match"),
        ({"effort": -1}, "effort must be a number from 0 to 50"),
        ({"effort": float("nan")}, "effort must be"),
        ({"effort": "high"}, "effort must be"),
        ({"trun": 3}, "turn"),
        ({"rules": None}, "needs rules"),
    ],
)
def test_bad_questions_are_refused(keywords, message):
    with pytest.raises(mj.MahjongError, match=message):
        mj.advise("123456m23p67888s1z", **{"rules": "riichi", **keywords})


def test_it_agrees_with_the_books_far_more_often_than_counting_tiles(shared_data):
    problems = pd.read_csv(shared_data / "discard-problems.csv")[::3].to_dict("records")
    answers = [mj.Action("discard", problem.pop("answer").replace(" ", "")).tiles for problem in problems]
    advised = [mj.advise(problem.pop("hand"), "riichi", **problem).tiles[0] for problem in problems]
    assert np.mean([tile in right for tile, right in zip(advised, answers, strict=True)]) > 0.65
