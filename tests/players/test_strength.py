"""The built-in players stand in the promised order, in every style and under house rules."""

from itertools import pairwise

import pytest

import mjstats as mj
from tests.sizes import FULL

SCALE = 10 if FULL else 1
QUIET = {"seed": 2_000_000_001, "progress": False, "workers": 1}


def compare(names, rules, walls, **options):
    return mj.compare(names, rules, walls * SCALE, **QUIET, **options).set_index("strategy")


def test_hong_kong_players_stand_in_order_with_intervals_apart():
    """In a short run, one hand at the usual limit of 8,192 would swamp the intervals."""
    names, rules = (
        ["random", "naive", "fast", "balanced"],
        mj.load_rules("hong_kong", limit_fan=13 if SCALE > 1 else 8),
    )
    table = compare([*names, "value", "cautious"], rules, 1200, field="naive")
    for weaker, stronger in pairwise(names):
        assert table.points_high[weaker] < table.points_low[stronger], (weaker, stronger)
    assert table.win_points_low["value"] > table.win_points_high["fast"]
    assert table.deal_in_high["cautious"] < table.deal_in_low["fast"]
    assert table.win_low["fast"] > table.win_high.drop("fast").max()


@pytest.mark.parametrize(
    ("rules", "walls"),
    [
        ("hong_kong_3p", 1000),
        ("hong_kong_2p", 1000),
        ("classical", 3000),
        ("classical_2p", 1000),
        ("taiwanese", 9000),
        ("riichi", 1500),
        ("riichi_3p", 2000),
    ],
)
def test_balanced_beats_fast_in_every_style(rules, walls):
    assert compare(["fast", "balanced"], rules, walls, field="fast").gain_low["balanced"] > 0


@pytest.mark.parametrize("rules", ["classical", "taiwanese", "riichi", "riichi_3p"])
def test_value_wins_bigger_and_cautious_deals_in_less(rules):
    table = compare(["fast", "value", "cautious"], rules, 1200 if rules == "taiwanese" else 400, field="fast")
    assert table.win_points["value"] > table.win_points["fast"]
    assert table.deal_in_high["cautious"] < table.deal_in_low["fast"]


@pytest.mark.parametrize(
    "options",
    [
        {"min_fan": 5},
        {"min_fan": 8},
        {"flowers": False},
        {"flowers_count_for_minimum": False},
        {"patterns": {"half_flush": 0, "all_pungs": 0}},
    ],
    ids=str,
)
def test_fast_finds_the_wins_that_the_house_allows(options):
    table = compare(["naive", "fast"], mj.load_rules("hong_kong", **options), 250, field="naive")
    assert table.win_low["fast"] > 1.3 * table.win_high["naive"]


def share_of_wins(pattern, rules, player="balanced", deals=600):
    results = mj.simulate(rules, deals, players=player, **QUIET)
    return (results.patterns.pattern == pattern).sum() / len(results.wins)


@pytest.mark.parametrize(
    ("preset", "pattern", "options"),
    [
        ("hong_kong", "all_pungs", {"patterns": {"all_pungs": 8}}),
        ("hong_kong", "common_hand", {"patterns": {"common_hand": 6}}),
        ("taiwanese", "half_flush", {"patterns": {"half_flush": 40}}),
        ("riichi", "honitsu", {"patterns": {"honitsu": 8}}),
    ],
)
def test_a_dearer_pattern_is_played_for(preset, pattern, options):
    assert share_of_wins(pattern, mj.load_rules(preset, **options)) > 1.5 * share_of_wins(pattern, preset)


@pytest.mark.parametrize(
    ("preset", "options", "pattern", "least"),
    [
        ("hong_kong", {"seven_pairs": True}, "seven_pairs", 0.01),
        ("taiwanese", {"eight_pairs": True, "patterns": {"eight_pairs": 40}}, "eight_pairs", 0.01),
        ("classical", {}, "mixed_twins", 0.01),
        ("classical", {"patterns": {"honour_sequence": 4000}}, "honour_sequence", 0.003),
        ("riichi", {}, "chiitoitsu", 0.005),
        ("riichi_3p", {}, "nuki_dora", 0.4),
    ],
)
def test_special_shapes_and_norths_are_used(preset, options, pattern, least):
    assert share_of_wins(pattern, mj.load_rules(preset, **options)) > least


@pytest.mark.parametrize("min_fan", [0, 1, 2])
def test_balanced_does_not_fold_the_deal_away_at_a_low_minimum(min_fan):
    results = mj.simulate(mj.load_rules("hong_kong", min_fan=min_fan), 600, **QUIET)
    assert (results.deals.outcome == "exhausted").mean() < 0.2


def test_riichi_wins_deal_ins_calls_draws_and_values_are_near_those_of_strong_people():
    """Tenhou's top table in 2016. The rate of riichi is further off: see the manual."""
    results = mj.simulate("riichi", matches=600 * SCALE, **QUIET)
    ours, wins = results.summary()[["win", "deal_in", "claim"]].mean(), results.wins
    assert ours.tolist() == pytest.approx([0.211, 0.125, 0.344], abs=0.03)
    assert results.deals.outcome.isin(["exhausted", "aborted"]).mean() == pytest.approx(0.162, abs=0.03)
    assert (wins.points - 1000 * wins.sticks - 300 * wins.honba).mean() == pytest.approx(5647, rel=0.15)
