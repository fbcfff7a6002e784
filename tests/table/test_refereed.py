"""Simulated deals and matches, followed by the referee and compared with the tables."""

import copy
from collections import Counter, defaultdict

import pytest

import mjstats as mj
from tests.sizes import FULL
from tests.table.referee import WINDS, Referee

SCALE = 20 if FULL else 1
SHARE_OF_DEALS = 20 if FULL else 0.25
MIXED = ["fast", "naive", "random", "balanced"]
BOOKS = "data/rules/classical-books.toml"
TABLES = [
    ("hong_kong", {}, 2000),
    ("hong_kong", {"min_fan": 0, "flowers": False, "discard_payment": "shared"}, 150),
    (
        "hong_kong",
        {"min_fan": 1, "seven_pairs": True, "extra_limit_hands": True, "ladder": "half_spicy"},
        150,
    ),
    ("hong_kong_3p", {}, 150),
    ("hong_kong_3p", {"removed": "suit", "chow_claims": False}, 100),
    ("hong_kong_2p", {}, 150),
    ("classical", {}, 200),
    ("classical", {"winner_share": "full", "paid_first": "highest"}, 100),
    ("classical_2p", {}, 100),
    (BOOKS, {}, 120),
    ("taiwanese", {"eight_pairs": True}, 250),
    ("riichi", {}, 300),
    ("riichi_3p", {}, 200),
]


def referee_all(results, eager=False, referee_type=Referee):
    """Each deal's referee, once its findings agree with the tables."""
    count = results.rules.players
    columns = ["delta", "won", "dealt_in", "claims", "turns"]
    seats = results.seats[columns].to_numpy().reshape(-1, count, len(columns)).tolist()
    referees = []
    for deal, outcome, turns in results.deals[["deal", "outcome", "turns"]].itertuples(index=False):
        try:
            referee = referee_type(results.rules, results.events(deal), eager)
        except Exception as error:
            error.add_note(f"deal {deal} of seed {results.seed}")
            raise
        actors = [(referee.dealer + seat) % count for seat in range(count)]
        found = [
            [
                referee.deltas[actor],
                actor in referee.winners,
                actor == referee.discarder,
                seat.claims,
                len(seat.pile),
            ]
            for actor, seat in zip(actors, [referee.seats[actor] for actor in actors], strict=True)
        ]
        assert (found, referee.outcome, found[0][-1]) == (seats[deal], outcome, turns), deal
        referees.append(referee)
    return referees


@pytest.mark.parametrize(("preset", "options", "deals"), TABLES)
def test_deals_follow_the_rules_and_score_reproduces_each_win(preset, options, deals):
    rules = mj.load_rules(preset, **options)
    players = MIXED[: rules.players]
    results = mj.simulate(rules, int(deals * SHARE_OF_DEALS), players=players, seed=deals, progress=False)
    referee_all(results)
    assert len(results.wins) > len(results) / 3
    assert_score_reproduces_wins(results)


def assert_score_reproduces_wins(results):
    rules, listed = results.rules, defaultdict(dict)
    for deal, seat, pattern, value in results.patterns.itertuples(index=False):
        listed[deal, seat][pattern] = value
    for row in results.wins.head(300 * SCALE).to_dict("records"):
        deal, hand, *figures = (row.pop(name) for name in ("deal", "hand", "value", "fu", "points"))
        score = mj.score(hand, rules, **row)
        assert (str(score.hand), [score.value, score.fu, score.points]) == (hand, figures)
        assert score.patterns == listed[deal, row["seat"]]


class Grabber(mj.Strategy):
    """Makes the strongest claim there is, and every kong."""

    def choose(self, view, actions):
        for kind in ("win", "kong", "pung", "chow"):
            for action in actions:
                if action.kind == kind:
                    return action
        return mj.strategy("naive").choose(view, actions)


@pytest.mark.parametrize("preset", ["hong_kong", "hong_kong_3p", "classical", "taiwanese"])
def test_every_claim_is_offered_and_the_strongest_is_granted(preset):
    results = mj.simulate(preset, 1200 if FULL else 40, players=Grabber, seed=2, progress=False)
    referee_all(results, eager=True)
    kinds = {event["type"] for deal in range(len(results)) for event in results.events(deal)}
    assert {"chi", "pon", "daiminkan", "kakan"} <= kinds


@pytest.mark.parametrize(
    ("preset", "column"),
    [
        ("hong_kong", "robbing"),
        ("hong_kong", "after_kong"),
        ("hong_kong", "last_tile"),
        ("taiwanese", "robbing"),
    ],
)
def test_rare_endings(preset, column):
    results = mj.simulate(preset, 10_000, players="naive", seed=3, progress=False)
    deals = results.wins.deal[results.wins[column]].head(10)
    assert len(deals) >= 3
    for deal in deals:
        assert Referee(results.rules, results.events(deal)).winners


def test_eight_flowers_win_at_once():
    results = mj.simulate("taiwanese", 120_000, players="random", seed=4, progress=False)
    deals = results.patterns.deal[results.patterns.pattern == "eight_flowers"]
    assert len(deals) > 0
    for deal in deals:
        assert Referee(results.rules, results.events(deal)).outcome == "self_draw"


def tamper_with_a_draw(events):
    next(event for event in events if event["type"] == "tsumo")["actor"] += 1


def tamper_with_the_payment(events):
    events[-2]["deltas"] = [2 * delta for delta in events[-2]["deltas"]]


def tamper_with_the_tiles(events):
    events[0]["tehais"][0][:5] = ["C"] * 5


@pytest.mark.parametrize("tamper", [tamper_with_a_draw, tamper_with_the_payment, tamper_with_the_tiles])
def test_the_referee_notices_a_fault(tamper):
    results = mj.simulate("hong_kong", 20, players="fast", seed=5, progress=False)
    events = copy.deepcopy(results.events(results.wins.deal[0]))
    tamper(events)
    with pytest.raises(AssertionError):
        Referee(results.rules, events)


def next_east(rules, referee, wins_in_a_row):
    """The seat that deals next."""
    winners = [WINDS.index(referee.wind(actor)) for actor in referee.winners]
    if not getattr(rules, "prevailing_winds", True):
        if winners == [0] and wins_in_a_row == 4:
            return max(range(1, rules.players), key=referee.values.__getitem__)
        return winners[0] if winners else 0
    if rules.style == "riichi" and referee.outcome == "exhausted":
        return 0 if referee.ready[referee.dealer] else 1
    return 0 if 0 in winners or not winners else 1


@pytest.mark.parametrize(
    "preset",
    ["hong_kong", "hong_kong_3p", "hong_kong_2p", "classical", "classical_2p", BOOKS, "taiwanese", "riichi"],
)
def test_dealers_winds_and_scores_over_matches(preset):
    rules = mj.load_rules(preset)
    count, players = rules.players, ["fast", "naive", "random", "random"][: rules.players]
    results = mj.simulate(rules, matches=100 if FULL else 2, players=players, seed=6, progress=False)
    referees, seats = referee_all(results), results.seats
    has_rounds = getattr(rules, "prevailing_winds", True)
    for match, deals in results.deals.groupby("match"):
        dealer, passes, streak, wins_in_a_row = match % count, 0, 0, 0
        scores = Counter(dict.fromkeys(range(count), getattr(rules, "start_score", 0)))
        for deal in deals.itertuples():
            rows, referee = seats[count * deal.deal : count * (deal.deal + 1)], referees[deal.deal]
            assert list(rows.player) == [(dealer + seat) % count for seat in range(count)]
            assert list(rows.start_score) == [scores[player] for player in rows.player]
            assert deal.prevailing == (WINDS[passes // count] if has_rounds else "E")
            assert getattr(deal, "streak", streak) == streak
            scores.update(dict(zip(rows.player, rows.delta, strict=True)))
            wins_in_a_row += bool(rows.won.iloc[0])
            east = next_east(rules, referee, wins_in_a_row)
            dealer, passes = (dealer + east) % count, passes + (east > 0)
            streak, wins_in_a_row = (0, 0) if east else (streak + 1, wins_in_a_row)
        final = results.matches[results.matches.match == match]
        if rules.style == "riichi":
            assert final.score.sum() == count * rules.start_score
            assert min(scores.values()) < 0 or passes >= 2 * count - 1
            scores[final.player[final["final_rank"] == 1].item()] += 1000 * referee.sticks
        else:
            assert passes == count * count if has_rounds else len(deals) == 16
        assert list(final.score) == [scores[player] for player in range(count)]
        assert list(final.sort_values("final_rank").score) == sorted(scores.values(), reverse=True)
        assert set(final.deals) == {len(deals)} and final.finished.all()
