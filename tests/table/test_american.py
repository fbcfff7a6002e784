from collections import Counter
from math import comb

import pytest

import mjstats as mj
from tests.analysis.slow_card import AWKWARD_CARD, Rack
from tests.sizes import FULL
from tests.table.american_referee import Referee
from tests.table.referee import tile

SCALE = 40 if FULL else 1
PRACTICE = mj.load_rules("american")
AWKWARD = mj.load_rules("american", card=AWKWARD_CARD)
MIXED = ["balanced", "fast", "value", "cautious"]


def simulate(rules, deals, **options):
    return mj.simulate(rules, deals, seed=1, progress=False, workers=1, **options)


def refereed(results):
    return sum(
        (Referee(results.rules, results.events(deal)).run().facts for deal in results.deals.deal), Counter()
    )


def test_the_referee_passes_the_built_in_players():
    facts = refereed(simulate(PRACTICE, 120 * SCALE, players=MIXED))
    rare = ("blind", "short courtesy", "stop_charleston", "own swap", "win on a swap", "expose", "hora")
    assert all(facts[fact] for fact in rare), facts


@pytest.mark.parametrize("players", ["random", ["naive", "random", "balanced", "fast"]])
def test_the_referee_passes_an_awkward_card(players):
    facts = refereed(simulate(AWKWARD, 100 * SCALE, players=players))
    assert facts["ryukyoku"] and facts["blind"] and facts["swap_joker"]


@pytest.mark.parametrize("kind", ["hora", "expose", "charleston"])
def test_the_referee_notices_a_wrong_event(kind):
    results = simulate(PRACTICE, 10, players="fast")
    events = next(e for e in map(results.events, range(10)) if kind in {event["type"] for event in e})
    event = next(event for event in events if event["type"] == kind)
    event[{"hora": "deltas", "expose": "consumed", "charleston": "passes"}[kind]].pop()
    with pytest.raises(AssertionError):
        Referee(PRACTICE, events).run()


class Hoarder(mj.Strategy):
    """Passes blind all but `own` tiles, and plays like `fast`."""

    def __init__(self, own):
        self.own = own

    def choose(self, view, actions):
        if view.passing in ("first_left", "last_right", "courtesy"):
            return mj.Action("pass") if len(view.given) == self.own else actions[0]
        return mj.strategy("fast").choose(view, actions)


@pytest.mark.parametrize("own", [(0, 0, 0, 0), (1, 0, 0, 0), (0, 1, 2, 3)])
def test_blind_passes_all_round_the_table(own):
    results = simulate(PRACTICE, 1, players=[Hoarder(number) for number in own])
    assert refereed(results)["charleston"] >= 4
    left = next(event for event in results.events(0) if event.get("step") == "first_left")
    assert sum(not gift["blind"] for gift in left["passes"]) == sum(own)


class Courier(mj.Strategy):
    """East's three Norths go to South, across to North, and home again with the last pass.

    The others pass their Easts on, and East keeps any that reaches it.
    """

    def choose(self, view, actions):
        if view.passing in (None, "vote", "courtesy"):
            return actions[-1 if view.passing == "courtesy" else 0]
        due = (view.seat, view.passing) in {("E", "first_right"), ("S", "first_across"), ("N", "last_right")}
        wanted = "4z" if due else None if view.seat == "E" else "1z"
        gifts = [action for action in actions if action.kind == "give"]
        return max(gifts, key=lambda gift: (gift.tiles[0] == wanted, gift.tiles[0] not in ("1z", "4z")))


WINDS_ONLY = mj.load_rules("american", card=[{"pattern": "NNNNNNN EEEEEEE", "value": 25}])


def test_east_wins_at_once_when_the_charleston_completes_its_hand():
    results = simulate(WINDS_ONLY, 20, players=Courier(), hand="NNN EE JJJJJJJJ 1m")
    at_once = results.filter(results.deals["turns"] == 0)
    facts = refereed(at_once)
    assert len(at_once) > 0 == facts["dahai"] and facts["charleston"] == 7 * len(at_once)
    assert list(at_once.seats.delta) == [150, -50, -50, -50] * len(at_once)


def test_east_passes_no_tile_from_a_hand_that_is_dealt_complete():
    results = simulate(WINDS_ONLY, 1, players=Courier(), hand="NNN EEE JJJJJJJJ")
    assert refereed(results) == {"tsumo": 1, "hora": 1} and list(results.seats.delta) == [150, -50, -50, -50]


def test_jokers_are_dealt_as_often_as_they_should_be():
    deals = 1000 * SCALE
    results = simulate(AWKWARD, deals, players="random")
    dealt = Counter(hand.count("1j") for deal in range(deals) for hand in results.events(deal)[0]["tehais"])
    for jokers, published in enumerate([0.4804, 0.3785, 0.1195, 0.0196]):
        exact = comb(8, jokers) * comb(144, 13 - jokers) / comb(152, 13)
        assert exact == pytest.approx(published, abs=5e-5)
        assert dealt[jokers] / (4 * deals) == pytest.approx(exact, abs=3.5 * (exact / (4 * deals)) ** 0.5)


def test_the_tables_of_results_agree_with_score_and_the_events():
    results = simulate(PRACTICE, 60, players=MIXED)
    for win in results.wins.itertuples():
        how = {"seat": win.seat, "self_draw": win.self_draw, "discarder": win.discarder}
        score = mj.score(win.hand, PRACTICE, winning_tile=win.winning_tile, **how)
        patterns = results.patterns[results.patterns.deal == win.deal]
        assert (str(score.hand), score.value, score.points) == (win.hand, win.value, win.points)
        assert dict(zip(patterns.pattern, patterns.value, strict=True)) == score.patterns
    for seat in results.seats[:24].itertuples():
        start = results.events(seat.deal)[0]
        hand = start["tehais"][(start["oya"] + "ESWN".index(seat.seat)) % 4]
        assert seat.start_shanten == Rack(PRACTICE, [*map(tile, hand)]).shanten()[0]
    assert results.seats[results.seats.won].ready_turn.notna().mean() > 0.9


def test_a_line_far_down_a_long_card_keeps_its_name():
    filler = [{"pattern": "NNNNNNNN WWWWWW", "value": 50}] * 300
    rules = mj.load_rules("american", card=[*filler, {"name": "Easy", **AWKWARD_CARD[1]}])
    assert set(simulate(rules, 20, players="fast").patterns.pattern) - {"jokerless"} >= {"Easy"}


def test_the_deal_always_passes():
    results = mj.simulate("american", matches=1, players="fast", seed=1, progress=False)
    east = results.seats[results.seats.seat == "E"].player
    assert list(east) == [0, 1, 2, 3] * 4


@pytest.mark.parametrize(("hand", "seat"), [("FF JJJ 2244m 666p N", "S"), ("FF JJJ 2244m 666p NN", "E")])
def test_a_starting_hand_is_dealt_and_goes_through_the_charleston(hand, seat):
    results = simulate(PRACTICE, 40, hand=hand)
    hero = results.seats[results.seats.player == 0]
    start, first_draw = results.events(7)[:2]
    dealt = start["tehais"][(start["oya"] + "ESWN".index(seat)) % 4] + [first_draw["pai"]] * (seat == "E")
    assert mj.Hand(" ".join(map(tile, dealt)), "american") == mj.Hand(hand, "american")
    assert set(hero.seat) == {seat} and hero.won.mean() > 0.35
    assert refereed(results)["charleston"] >= 4 * 40


@pytest.mark.parametrize("seat", ["E", "W"])
def test_rollout_prefers_the_discard_that_keeps_a_hand_ready(seat):
    hand = "[22m1j] 4444p 666p 88m J F"
    table = mj.rollout(hand, "american", seat=seat, turn=6, trials=100, seed=1, progress=False, workers=1)
    assert sorted(table.discard) == ["1f", "1j", "4p", "6p", "8m"]
    assert table.discard[0] == "1f" and table.win[0] > 0.6


def test_rollout_never_draws_a_tile_that_is_gone():
    rules = mj.load_rules("american", card=AWKWARD_CARD[:1])
    hand, options = "FFF 226m [4444p] [888s]", {"trials": 60, "seed": 1, "progress": False, "workers": 1}
    assert mj.rollout(hand, rules, **options).win[0] > 0.3
    assert mj.rollout(hand, rules, visible="666m", **options).win[0] == 0
