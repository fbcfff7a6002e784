"""Sichuan deals, followed by a referee that also knows what each player should have been offered."""

import copy
from collections import Counter, defaultdict
from functools import cache

import pandas as pd
import pytest

import mjstats as mj
from tests.sizes import FULL
from tests.table.sichuan_referee import SichuanReferee

SCALE = 20 if FULL else 1
FAST = mj.strategy("fast")
OPTIONS = {
    "preset": {},
    "online": {"exchange": True, "limit_fan": 4, "self_draw_payment": "plus_fan", "kong_transfer": True},
}
each_table = pytest.mark.parametrize("table", OPTIONS)


class Erratic(mj.Strategy):
    """Plays as `fast` does, but lets some wins and kongs go, and pungs much. It notes what it is offered."""

    def __init__(self):
        self.offered = []

    def choose(self, view, actions):
        words = {" ".join((one.kind, *one.tiles[: one.kind != "win"])) for one in actions}
        self.offered.append((view.player, words))
        by_kind, chance = {action.kind: action for action in actions}, view.rng.random()
        if chance < 0.3:
            return FAST.choose(view, [action for action in actions if action.kind not in ("win", "kong")])
        return by_kind["pung"] if chance > 0.7 and "pung" in by_kind else FAST.choose(view, actions)


@cache
def played(table):
    rules = mj.load_rules("sichuan", **OPTIONS[table])
    players = ["fast", "balanced", "value", "cautious"]
    return mj.simulate(rules, 3000 * min(SCALE, 5), players=players, seed=16, progress=False)


def refereed(results, deals):
    """Each deal's referee, once its findings agree with the tables."""
    columns, referees = ["delta", "won", "dealt_in", "claims", "turns"], []
    seats = results.tables["seats"][columns].to_numpy().reshape(-1, 4, len(columns)).tolist()
    for deal in deals:
        referee = SichuanReferee(results.rules, results.events(deal))
        actors = [(referee.dealer + seat) % 4 for seat in range(4)]
        found = [
            [referee.deltas[actor], actor in referee.winners, own.dealt_in, own.claims, own.discards]
            for actor, own in ((actor, referee.seats[actor]) for actor in actors)
        ]
        assert (found, referee.outcome) == (seats[deal], results.deals["outcome"][deal]), deal
        referees.append(referee)
    return referees


@each_table
def test_deals_follow_the_rules_and_rare_ones_too(table):
    results = played(table)
    wins, rare = results.wins, []
    for column in ("robbing", "kong_discard", "after_kong", "last_tile"):
        rare += wins["deal"][wins[column]].head(6 * SCALE).tolist()
    rare += wins["deal"][wins.duplicated(["deal", "retired"])].head(6 * SCALE).tolist()  # shared wins
    seen = sum((referee.seen for referee in refereed(results, [*range(60 * SCALE), *rare])), Counter())
    moved = "kong_transferred" if results.rules.kong_transfer else "kong_returned"
    assert {"robbing_kong", "kong_discard", "after_kong", "last_tile", "shared", "not_ready", moved} <= {
        *seen
    }


@each_table
def test_each_player_is_offered_exactly_what_the_rules_allow(table):
    player, rules = Erratic(), mj.load_rules("sichuan", **OPTIONS[table])
    results = mj.simulate(rules, 70 * SCALE, players=player, seed=3, workers=1, progress=False)
    referees = refereed(results, range(len(results)))
    assert [decision for referee in referees for decision in referee.decisions] == player.offered
    assert {"barred", "late_kong"} <= {*sum((one.seen for one in referees), Counter())}


def test_random_players_keep_the_rules():
    rules = mj.load_rules("sichuan", exchange=True)
    refereed(mj.simulate(rules, 25 * SCALE, players="random", seed=2, progress=False), range(25 * SCALE))


@pytest.mark.parametrize("kind", ["payment", "hora", "dahai"])
def test_the_referee_notices_a_fault(kind):
    results = played("preset")
    deal = min({*results.side_payments["deal"]} & {*results.wins["deal"]})
    events = copy.deepcopy(results.events(deal))
    event = next(event for event in events if event["type"] == kind)
    event |= {"deltas": [2 * delta for delta in event["deltas"]]} if "deltas" in event else {"pai": "1z"}
    with pytest.raises(AssertionError):
        SichuanReferee(results.rules, events)


def test_the_first_winner_deals_next():
    results = mj.simulate("sichuan", matches=8 * SCALE, players="fast", seed=5, progress=False)
    referees, seats = refereed(results, range(len(results))), results.seats
    for match, deals in results.deals.groupby("match"):
        dealer, scores = 0, Counter()
        for deal in deals["deal"]:
            rows = seats[4 * deal : 4 * deal + 4]
            assert referees[deal].dealer == dealer and rows["player"].iloc[0] == (match + dealer) % 4
            assert list(rows["start_score"]) == [scores[player] for player in rows["player"]]
            scores.update(dict(zip(rows["player"], rows["delta"], strict=True)))
            dealer = referees[deal].next_dealer
        final = results.matches[results.matches["match"] == match]
        assert len(deals) == 8 and list(final["score"]) == [scores[player] for player in range(4)]


@each_table
def test_score_reproduces_each_win(table):
    results, listed = played(table).filter(range(150 * SCALE)), defaultdict(dict)
    for deal, seat, pattern, value in results.patterns.itertuples(index=False):
        listed[deal, seat][pattern] = value
    for row in results.wins.to_dict("records"):
        deal, hand, value, _, points = (row.pop(name) for name in ("deal", "hand", "value", "fu", "points"))
        score = mj.score(hand, results.rules, **row)
        assert (score.value, score.points, score.patterns) == (value, points, listed[deal, row["seat"]])
    assert {len(seats) for seats in results.wins["retired"]} == {0, 1, 2}


@each_table
def test_wins_and_side_payments_add_up_to_each_delta(table):
    results = played(table)
    paid, by_win = results.side_payments, results.tables["payments"].groupby("deal").sum().stack()
    gains, losses = (paid.groupby(["deal", seat])["amount"].sum() for seat in ("receiver", "payer"))
    total = pd.concat([by_win, gains, -losses]).groupby(level=[0, 1]).sum()
    deltas = results.seats.set_index(["deal", "seat"])["delta"]
    assert total[total != 0].to_dict() == deltas[deltas != 0].to_dict()


def test_a_summary_counts_each_winners_own_way_of_winning():
    results = played("preset")
    drawn = results.wins.merge(results.seats, on=["deal", "seat"]).groupby("player")["self_draw"].sum()
    assert results.summary()["self_draw"].tolist() == pytest.approx((drawn / len(results)).tolist())


def test_decisions_mark_each_tile_that_dealt_in():
    results = played("preset").filter(range(200))
    marked, wins = results.decisions().query("dealt_in"), results.wins.query("not self_draw")
    given = wins.drop_duplicates(["deal", "retired"])[["deal", "discarder", "winning_tile"]]
    assert marked[["deal", "seat", "tiles"]].to_numpy().tolist() == given.to_numpy().tolist()
    assert marked.duplicated(["deal", "seat"]).any()


@each_table
def test_saved_results_open_whole(table, tmp_path):
    results = played(table).filter(range(40))
    results.save(tmp_path / "deals.parquet")
    loaded = mj.load_results(tmp_path / "deals.parquet")
    assert loaded.rules == results.rules and loaded.events(7) == results.events(7)
    for name in ("deals", "seats", "wins", "patterns", "side_payments"):
        pd.testing.assert_frame_equal(getattr(loaded, name), getattr(results, name))
    pd.testing.assert_frame_equal(loaded.summary(), results.summary())


def test_a_strategy_without_any_method_plays_a_deal_out():
    rules = mj.load_rules("sichuan", exchange=True)
    results = mj.simulate(rules, 3, players=mj.Strategy, seed=1, progress=False)
    voids = {seat.void for referee in refereed(results, range(3)) for seat in referee.seats}
    assert voids == {"m", "p", "s"}


def test_nobody_sees_a_choice_before_all_have_chosen():
    seen = []
    for choice in range(3):
        game = mj.Game("sichuan", seed=1)
        game.push(game.position.actions[choice])
        seen.append((game.position, game.position.events, game.position.memory.tobytes()))
    assert seen[0] == seen[1] == seen[2]
    for _ in range(3):
        game.push(mj.Action("void_dots"))
    assert game.position.notes["void"] == {"E": "s", "S": "p", "W": "p", "N": "p"}
