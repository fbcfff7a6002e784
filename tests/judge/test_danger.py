from collections import Counter
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

import mjstats as mj
from mjstats.judge.danger.reading import read_all_opponents
from scripts.check_danger import beside, fresh_matches, judged_costs, judged_tiles, log_loss
from tests.sizes import FULL

NAMES = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)] + [f"{rank}z" for rank in range(1, 8)]
HAND = "147m2588p3469s157z"
BALANCED = mj.strategy("balanced")
PRESETS = ["hong_kong", "hong_kong_3p", "classical", "classical_2p", "taiwanese", "riichi", "riichi_3p"]


def danger(hand=HAND, rules="riichi", **keywords):
    return mj.danger(hand, rules, **keywords).set_index("tile")


def text(kinds):
    return " ".join(NAMES[kind] for kind in kinds)


def is_set(kinds):
    low, middle, high = sorted(kinds)
    return low == high or (high < 27 and low // 9 == high // 9 and (middle, high) == (low + 1, low + 2))


def is_set_and_pair(kinds):
    return any(
        kinds[a] == kinds[b] and is_set([kind for i, kind in enumerate(kinds) if i not in (a, b)])
        for a, b in combinations(range(5), 2)
    )


@pytest.mark.parametrize("preset", ["riichi", "hong_kong"])
def test_a_tile_is_safe_only_if_no_hidden_hand_wins_on_it(preset):
    """The opponent has three sets of dragons, and the bamboo, dots and winds are all in sight."""
    rng, safe = np.random.default_rng(1), 0
    for _ in range(15):
        unseen = rng.integers(0, 4, 9)
        pile = [kind for kind in range(9) if unseen[kind] < 3 and rng.random() < 0.2]
        visible = Counter({kind: 3 - unseen[kind] for kind in range(9)}) - Counter(pile)
        visible += Counter(dict.fromkeys(range(9, 30), 4))
        table = danger(
            "123456789m4444z",
            mj.load_rules(preset, **({"red_fives": False} if preset == "riichi" else {})),
            pile=text(pile),
            melds="[555z][666z][777z]",
            visible=text(visible.elements()) + " 567z",
        )
        possible = set()
        for held in combinations_with_replacement(range(9), 4):
            if all(held.count(kind) <= unseen[kind] for kind in held):
                wins = {kind for kind in range(9) if is_set_and_pair([*held, kind])}
                possible |= set() if preset == "riichi" and wins & set(pile) else wins
        zeros = {kind for kind in range(9) if table.deal_in[NAMES[kind]] == 0}
        assert not zeros & possible, (unseen, pile)
        assert table.deal_in.between(0, 1).all()
        safe += len(zeros - set(pile))
    assert safe >= 5


@pytest.mark.parametrize("preset", PRESETS)
def test_a_discard_is_safe_only_under_furiten(preset):
    rules = mj.load_rules(preset)
    hand = "19m2588p3469s1577z" + "666z" * (preset == "taiwanese")
    table = danger(hand, rules, pile="5p9s", passed="3s")
    assert list(table.columns) == ["deal_in", "reason"] and table.deal_in.is_monotonic_increasing
    assert (table.deal_in["5p"] == 0) == (rules.style == "riichi")
    assert (table.deal_in["3s"] == 0) == (rules.style in ("riichi", "taiwanese"))
    assert table.deal_in["5p"] < danger(hand, rules, pile="9s", visible="5p").deal_in["5p"]


@pytest.mark.parametrize(
    ("keywords", "tile", "reason"),
    [
        ({"pile": "4m"}, "4m", "their own discard: furiten"),
        ({"pile": "4m"}, "7m", "suji of 4m"),
        ({"pile": "17m"}, "4m", "suji of 1m and 7m"),
        ({"pile": "1m"}, "4m", "half suji of 1m"),
        ({"pile": "4m"}, "5p", "no suji"),
        ({"pile": "1z", "passed": "4m"}, "4m", "they let it pass, so may not win on it"),
        ({"pile": "1z", "passed": "4m"}, "1m", "suji of 4m"),
        ({"pile": "1z", "visible": "8888s"}, "9s", "no chance: wall of 8s"),
        ({"pile": "1z", "visible": "888s"}, "9s", "one chance: one 8s unseen"),
        ({"pile": "1z", "visible": "8888s"}, "6s", "wall of 8s on one side"),
        ({"pile": "1z", "visible": "8888999s", "melds": "[666z]"}, "9s", "no wait on it is possible"),
        ({"pile": "4m", "visible": "555z"}, "5z", "last copy of an honour"),
        ({"pile": "4m", "visible": "5z"}, "5z", "honour, 2 more unseen"),
        ({"pile": "4m", "melds": "[123m][456p][789s][666z]"}, "3s", "a single wait, 3 more unseen"),
        ({"pile": "4m", "rules": "hong_kong"}, "4m", "their own discard, but no furiten"),
        ({"pile": "4m", "rules": "classical"}, "7m", "near the end of its suit"),
    ],
)
def test_reasons(keywords, tile, reason):
    assert danger(**keywords).reason[tile].split(";")[0] == reason


def test_the_last_honour_can_only_complete_a_special_hand():
    for rules, blocked in (("riichi", "9999m"), ("classical", "2222m3333p5555s")):
        assert 0 < danger(rules=rules, pile="4m", visible="555z").deal_in["5z"] < 0.005
        assert danger(rules=rules, pile="4m", visible="555z" + blocked).deal_in["5z"] == 0
        assert danger(rules=rules, pile="4m", visible="555z", melds="[666z]").deal_in["5z"] == 0


def test_a_minimum_makes_the_sets_tell():
    table = {"pile": "2369m2578s4z", "melds": "[123p][567p]"}
    strict, loose = (danger(rules=mj.load_rules("hong_kong", min_fan=fan), **table) for fan in (3, 0))
    assert strict.deal_in["4s"] < loose.deal_in["4s"] and strict.deal_in["5p"] > 5 * strict.deal_in["4s"]
    assert strict.reason["5p"].endswith("their sets point at dots")
    assert strict.reason["4s"].endswith("their sets point at dots, not this suit")
    pungs = danger(rules="hong_kong", pile="2369m2578s4z", melds="[333m][999p][111s]")
    assert pungs.reason["5p"].endswith("their sets point at all pungs")


def test_a_claimed_discard_is_seen_once():
    hand = "147m28p3469s57z[555p]"
    once = danger(hand, "hong_kong", pile="5p1z", claimed="5p", every_tile=True)
    assert "5p" in once.index and "5p" not in danger(hand, "hong_kong", pile="5p1z", every_tile=True).index
    assert once.equals(
        danger(hand, "hong_kong", pile="5p1z", visible="1z", already_seen=True, every_tile=True)
    )

    ours = {"pile": "1z", "melds": "[123s]", "discarded": "2s"}
    assert danger(**ours, claimed="2s").equals(danger(pile="1z", melds="[123s]"))
    assert not danger(**ours).equals(danger(pile="1z", melds="[123s]"))
    assert danger(pile="0m", visible="[406m]", claimed="0m").equals(danger(pile="0m", visible="46m"))
    kong = {"pile": "1z", "melds": "[2222s]"}
    assert danger(**kong, discarded="2s").equals(danger(**kong))  # there is no fifth, so it was claimed


def test_every_tile_answers_as_if_it_had_been_drawn():
    table = danger("147m2588p3469s15z", pile="19p4m", every_tile=True)
    assert len(table) == 34
    for tile in ("6m", "8s", "7z"):
        assert table.loc[tile].equals(danger("147m2588p3469s15z" + tile, pile="19p4m").loc[tile])


def test_order_and_colour_change_nothing():
    assert danger(pile=["4m", "9p", "1z"]).equals(danger(pile="1z9p4m"))
    table = danger("1405m258p3469s157z", pile="2m")
    assert table.loc["0m"].equals(table.loc["5m"])


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"rules": "american"}, mj.RulesError, "rollout"),
        ({"pile": "888p"}, mj.HandError, "one 8p too many"),
        ({"pile": "8z"}, mj.HandError, "In pile"),
        ({"pile": 5}, mj.HandError, "In pile"),
        ({"pile": "1f", "rules": "hong_kong"}, mj.HandError, "never discarded"),
        ({"pile": "0m", "rules": "hong_kong"}, mj.HandError, "play without it"),
        ({"pile": "0m", "visible": "0m"}, mj.HandError, "no other red five"),
        ({"hand": "1m", "pile": NAMES[1:] * 4}, mj.HandError, "pile has 132 tiles"),
        ({"melds": "123s"}, mj.HandError, "brackets"),
        ({"melds": "[123m]" * 3 + "[123s]" * 2}, mj.HandError, "at most 4"),
        ({"hand": "19m2588p3469s1577z", "rules": "riichi_3p", "melds": "[123s]"}, mj.HandError, "no chows"),
        ({"claimed": "1z"}, mj.HandError, "given twice"),
        ({"already_seen": True}, mj.HandError, "lacks a 1z"),
        ({"passed": "1m", "hand": "1111m258p3469s157z"}, mj.HandError, "one 1m too many"),
        ({"meld": "[123s]"}, mj.MahjongError, "'melds'"),
    ],
)
def test_bad_input(keywords, error, words):
    with pytest.raises(error, match=words):
        danger(**{"pile": "1z"} | keywords)


def assert_near(table, said, outcome, slack):
    """To within the noise and a part of the prediction."""
    row = beside(table, said, outcome).iloc[0]
    assert abs(row.said - row.rate) < 0.75 * (row.rate_high - row.rate_low) + slack * row.said, (said, row)


def assert_calibrated(tiles, slack):
    assert not (tiles.wins & (tiles.deal_in == 0)).any()
    live, quiet = tiles[tiles.is_ready], tiles[~tiles.riichi]
    for said in ("deal_in", "blind"):
        high = live[said] > live[said].mean()
        for part in (live, live[high], live[~high]):
            assert_near(part, said, "wins", slack)
        assert live.wins[high].mean() > 2 * live.wins[~high].mean()
    assert live.deal_in.corr(live.blind) > 0.8  # keywords give no order, but tell nearly the same
    assert_near(quiet, "ready", "is_ready", 2 * slack)
    assert quiet.is_ready[quiet.ready > 0.3].mean() > 4 * quiet.is_ready[quiet.ready < 0.1].mean()


@pytest.mark.parametrize("preset", PRESETS if FULL else ["hong_kong", "riichi"])
def test_calibration_on_fresh_deals(preset):
    results = fresh_matches(preset, 2000 if FULL else 120, "expert")
    assert_calibrated(judged_tiles(results, 0.03 if FULL else 0.06), 0.05)
    costs = judged_costs(results)
    assert_near(costs, "cost", "paid", 0.3 if preset.startswith("hong_kong") else 0.15)
    assert costs.cost.corr(costs.paid, "spearman") > 0.15


def test_no_safe_tile_wins_for_a_riichi_that_has_let_a_win_go():
    """It stays furiten after its next discard, so the tiles that it has passed are safe for good."""

    class Shy(mj.Strategy):
        def choose(self, view, actions):
            return BALANCED.choose(view, actions) if actions[0].kind != "win" else actions[-1]

    tiles = judged_tiles(mj.simulate("riichi", 6, players=Shy, seed=1, progress=False), 0.5)
    assert (tiles.riichi & ~tiles.is_ready).any() and tiles.wins.any()
    assert not (tiles.wins & (tiles.deal_in == 0)).any()


def test_calibration_on_real_games(shared_data):
    tiles = judged_tiles(mj.read_logs(shared_data / "logs" / "tenhou-xml"), 0.3 if FULL else 0.03, players=4)
    assert_calibrated(tiles, 0.15)
    if FULL:
        live = tiles[tiles.is_ready]
        assert log_loss(live.deal_in, live.wins) < log_loss(live.blind, live.wins)


def against_west(pile, **keywords):
    position = mj.Position(HAND, "riichi", turn=9, piles={"W": pile}, **keywords)
    return mj.danger(position, every_tile=True).query("seat == 'W'").set_index("tile")


def test_a_position_reads_the_order_of_the_pile_and_the_riichi_tile():
    """A player who threw 3p early has no 34p or 23p. One who declared on it may have come from 334p."""
    early, late = (against_west(pile, riichi={"W": 8}) for pile in ("3p1z2z3z4z9m6z1s", "1z2z3z4z9m6z1s3p"))
    assert late.deal_in[["1p", "2p"]].sum() > 1.2 * early.deal_in[["1p", "2p"]].sum()


def test_a_position_reads_what_came_from_the_hand():
    game, seen = mj.Game("riichi", seed=2), 0
    while not game.over and not seen:
        position = game.position
        forgetful = position.facts._replace(
            seats=tuple(
                seat._replace(pile=tuple(thrown._replace(at_once=False) for thrown in seat.pile))
                for seat in position.facts.seats
            )
        )
        if forgetful != position.facts and position.turn > 6:
            ready, blind = (
                read_all_opponents(facts, [0])[0].danger["ready"] for facts in (position.facts, forgetful)
            )
            seen = not np.allclose(ready, blind)
        game.push(mj.strategy("balanced").choose(position, position.actions))
    assert seen


@pytest.mark.parametrize("preset", ["hong_kong", "riichi"])
def test_advice_has_the_same_risks(preset):
    position = mj.Position(HAND, preset, turn=9, piles={"W": "1z2z3z4z9m6z1s3p"}, melds={"W": "[555z][123s]"})
    safe = (1 - mj.danger(position).set_index("tile").risk).groupby("tile").prod()
    advice = mj.advise(position, effort=0).set_index("tiles")
    assert np.allclose(advice.risk, 1 - safe[advice.index], atol=1e-6) and advice.risk.max() > 0.01
