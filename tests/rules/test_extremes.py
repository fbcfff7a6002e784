"""Every value and option that rules accept can be played, however odd."""

import random
import warnings

import pytest

import mjstats as mj
from tests.sizes import FULL

PRESETS = ("hong_kong", "hong_kong_2p", "classical", "taiwanese", "riichi", "riichi_3p", "mcr", "singapore")
NUMBERS = (0, 1, 2, 4, 13, 30, 32, 47, 52, 100, 1000, 10_000, 100_000, 10**6, 10**9)
OTHERS = (True, False, "none", "suit", "2-8", "half_spicy", [0] * 31, [10**9] * 31, [4, 4, 4])


def loaded(rules, **changes):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return mj.load_rules(rules, **changes)
        except mj.RulesError:
            return None


def play(rules, deals=2):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        players = ["balanced", "value", "fast", "cautious"][: rules.players]
        results = mj.simulate(rules, deals, players=players, seed=1, workers=1, progress=False)
    assert len(results) == deals and (results.wins.points >= 0).all(), rules


def test_a_self_draw_beyond_the_players_grades():
    play(mj.load_rules("hong_kong", patterns={"self_draw": 47}), 20)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_highest_values_and_none(preset):
    usual = mj.load_rules(preset)
    highest = {
        name: next(value for value in reversed(NUMBERS) if loaded(usual, patterns={name: value}))
        for name in usual.patterns
    }
    for patterns in (highest, dict.fromkeys(highest, 0)):
        play(loaded(usual, patterns=patterns), 30)
    for name in highest if FULL else random.Random(preset).sample(list(highest), 6):
        play(loaded(usual, patterns={name: highest[name]}))


@pytest.mark.parametrize("preset", PRESETS)
def test_options_at_their_limits(preset):
    rng = random.Random(preset)
    for _ in range(100 if FULL else 3):
        rules = mj.load_rules(preset)
        for option in rng.sample(list(rules.option_checks()), len(rules.option_checks())):
            allowed = [one for value in (*NUMBERS, *OTHERS) if (one := loaded(rules, **{option: value}))]
            rules = rng.choice([*allowed[:1], *allowed[-1:], rules])
        play(rules, 5)
