"""Chinese Official at the table: the referee, matches, the built-in players, and what is built on results."""

from collections import Counter

import pytest

import mjstats as mj
from tests.mcr.generated import NAMES, RUNS
from tests.sizes import FULL
from tests.table.referee import Referee, might_be_complete
from tests.table.test_refereed import referee_all

SCALE = 20 if FULL else 1
QUIET = {"progress": False, "workers": 1}
BOTZONE = {"flowers": False, "own_walls": True}
OWN_WALL = 21


class McrReferee(Referee):
    def __init__(self, *arguments):
        self.draws = Counter()
        super().__init__(*arguments)

    @staticmethod
    def might_be_complete(tiles):
        return might_be_complete(tiles) or any(sum(NAMES[k] in tiles for k in run) >= 7 for run in RUNS)

    def draw(self, actor):
        drawn = super().draw(actor)
        self.draws[actor] += 1
        assert self.draws[actor] <= OWN_WALL or not self.rules.own_walls
        self.look_at_next_wall(actor)
        return drawn

    def discard(self, actor, drawn):
        self.look_at_next_wall(actor)
        return super().discard(actor, drawn)

    def look_at_next_wall(self, actor):
        if self.rules.own_walls and self.draws[self.after(actor)[0]] == OWN_WALL:
            self.wall = 0

    def score(self, actor, discarder, winning, how):
        hidden = self.unseen[winning] + sum(seat.tiles.count(winning) for seat in self.seats)
        how = how | {"last_of_kind": hidden == (discarder is None) and not how.get("robbing")}
        return super().score(actor, discarder, winning, how)

    def keywords(self, actor, discarder, how):
        return {
            key: value
            for key, value in super().keywords(actor, discarder, how).items()
            if key != "first_turn"
        }


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ({}, ["fast", "naive", "random", "balanced"]),
        ({"min_points": 0, "base": 1, "flower_counts_as_kong": True}, "fast"),
        ({"forced_concealed_draw": "fully_concealed", "min_points": 16}, "value"),
        (BOTZONE, ["fast", "random", "naive", "random"]),
        (BOTZONE, "random"),
    ],
)
def test_the_referee_finds_no_fault(options, players):
    deals = 2000 if FULL else 30
    results = mj.simulate(mj.load_rules("mcr", **options), deals, players=players, seed=1, **QUIET)
    assert len(referee_all(results, referee_type=McrReferee)) == deals


def test_the_referee_follows_the_rare_ways_to_win():
    rare = ["last_tile_draw", "last_tile_claim", "after_kong", "robbing_kong", "last_of_kind", "chicken_hand"]
    for options in ({}, BOTZONE):
        rules = mj.load_rules("mcr", **options)
        results = mj.simulate(rules, 3000, players=["naive", "random", "naive", "random"], seed=2, **QUIET)
        found = results.patterns[results.patterns.pattern.isin(rare)].groupby("pattern").head(3 * SCALE)
        assert set(found.pattern) == set(rare)
        for deal in found.deal:
            McrReferee(rules, results.events(deal))


def test_a_match_is_sixteen_deals_and_the_dealer_never_stays():
    results = mj.simulate("mcr", matches=3, players="fast", seed=1, **QUIET)
    assert "".join(results.deals.prevailing) == "EEEESSSSWWWWNNNN" * 3
    dealers = results.seats.query("seat == 'E'").player.tolist()
    assert dealers == [(match + deal) % 4 for match in range(3) for deal in range(16)]


def test_the_players_reach_eight_points():
    results = mj.simulate("mcr", 400, players="fast", seed=3, **QUIET)
    assert (results.deals.outcome == "exhausted").mean() < 0.04 and results.deals.turns.mean() < 14.5
    assert {"mixed_shifted_chows", "half_flush", "all_types", "seven_pairs", "knitted_straight"} <= set(
        results.patterns.pattern
    )
    wins = (
        mj.simulate("mcr", 400, players=["fast", "naive"] * 2, seed=3, **QUIET)
        .seats.groupby("name")
        .won.sum()
    )
    assert wins["fast"] > 2 * wins["naive"]


def test_the_players_aim_at_a_pattern_of_ones_own():
    def share(value):
        rules = mj.load_rules("mcr", patterns={"ends": {"value": value, "sets": "123a 789b"}})
        return (mj.simulate(rules, 300, players="fast", seed=4, **QUIET).patterns.pattern == "ends").sum()

    assert share(8) > 1.5 * share(1)


def test_each_win_scores_the_same_again_and_a_file_keeps_it(tmp_path):
    results = mj.simulate("mcr", 150, seed=5, **QUIET)
    results.save(tmp_path / "mcr.parquet")
    again = mj.load_results(tmp_path / "mcr.parquet")
    assert (
        again.rules == results.rules
        and again.wins.equals(results.wins)
        and again.events(7) == results.events(7)
    )
    assert again.wins.last_of_kind.any()
    for row in again.wins.drop(columns=["deal", "fu"]).to_dict("records"):
        hand, value, points = row.pop("hand"), row.pop("value"), row.pop("points")
        found = mj.score(hand, "mcr", **row)
        assert (found.value, found.points) == (value, points), hand


def test_payments_from_a_value_alone():
    assert mj.payment("mcr", 12, discarder="W") == {"E": -8, "S": 36, "W": -20, "N": -8}
    assert mj.payment("mcr", "14 points", self_draw=True) == {"E": -22, "S": 66, "W": -22, "N": -22}
    with pytest.raises(mj.MahjongError, match="minimum is 8"):
        mj.payment("mcr", 7)
    sheet = mj.Scoresheet("mcr", ["A", "B", "C", "D"])
    sheet.win("A", 10, discarder="C")
    sheet.draw()
    assert (dict(sheet.totals), sheet.dealer) == ({"A": 34, "B": -8, "C": -18, "D": -8}, "C")
    # 100 behind East: a self-draw gains 4 * (8 + P), East's discard 32 + 2 * P, and another's 32 + P.
    needs = mj.needs({"E": 60, "S": -40, "W": -50, "N": -60}, "mcr", seat="S")
    assert set(needs.value) == {18, 35, 69}


def test_a_typed_position_knows_the_minimum_and_the_last_of_a_kind():
    def may_win(**piles):
        typed = mj.Position(
            "45m11z[567p][234s][666s]", "mcr", offered="6m", discarder="W", piles=piles, turn=6
        )
        assert mj.Position.from_text(typed.to_text()) == typed
        return "win" in {action.kind for action in typed.actions}, "win" in set(mj.calls(typed).claim)

    assert may_win(E="66m") == (True, True)  # a chicken hand
    assert may_win(E="66m", N="6m") == (False, False)  # 4 points for the last of a kind spoil it


def test_a_game_and_a_rollout():
    game, fast = mj.Game("mcr", seed=2), mj.strategy("fast")
    while not game.over:
        position = game.position
        game.push(fast.choose(position, position.actions))
    assert game.results.events(0)[1:] == mj.simulate("mcr", 1, players="fast", seed=2, **QUIET).events(0)[1:]
    ready = mj.Position("234m34555p45678s1z", "mcr", turn=5)
    best = mj.rollout(ready, trials=60, players="fast", seed=1, **QUIET).iloc[0]
    assert best["discard"] == "1z" and best["win"] > 0.4


def test_advice_and_danger():
    ready = mj.Position("234m34555p45678s1z", "mcr", turn=5)
    assert mj.advise(ready).tiles.iloc[0] == "1z"
    risks = mj.danger(ready).risk
    assert risks.between(0, 0.2).all() and risks.max() > 0
