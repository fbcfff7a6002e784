"""The compiled reader of wins gives what the full one does, and takes nothing that the full one refuses."""

import copy
import dataclasses
import inspect
import pickle
import random

import pytest

import mjstats as mj
from mjstats.scoring.plain_wins import plain_figures
from mjstats.scoring.score import score_in_full
from tests.scoring.generated import TILES, generate_wins
from tests.sizes import FULL

DEFAULTS = {
    name: one.default
    for name, one in inspect.signature(mj.score).parameters.items()
    if one.kind == one.KEYWORD_ONLY
}
RULES = {
    "riichi": {},
    "riichi, house": {"kong_dora": False, "ura_dora": False, "red_fives": [2, 1, 0]},
    "riichi_3p": {},
    "hong_kong": {"min_fan": 1},
    "hong_kong_3p": {},
    "classical_2p": {},
    "taiwanese": {"declared_ready": True},
    "singapore": {},
    "mcr": {},
}
FLAGS = [name for name, default in DEFAULTS.items() if default is False] + ["riichi"]
ODD_TILES = ["0m", "0p", "0s", "5m", "5s", "4z", "8z", "0z", "1f", "1a", "1j", "", " ", "m", "5", "1m\n"]


def in_full(hand, rules, keywords):
    how = DEFAULTS | {key: value for key, value in keywords.items() if key in DEFAULTS}
    return score_in_full(hand, rules, how, {key: value for key, value in keywords.items() if key not in how})


def spoil(rng, hand, keywords):
    """Change a character of the hand or a keyword, which may or may not leave a possible win."""
    tiles = rng.choices([*TILES, *ODD_TILES, *[keywords["winning_tile"]] * 20], k=rng.choice([1, 1, 2, 6]))
    place = rng.randrange(len(hand))
    match rng.randrange(7):
        case 0:
            hand = (
                hand[:place] + rng.choice(["", *"0123456789mpszfa[]() \n"]) + hand[place + rng.randrange(2) :]
            )
        case 1:
            hand = str(mj.Hand(hand) - tile) if (tile := keywords["winning_tile"]) in tiles_of(hand) else hand
            keywords["winning_tile"] = rng.choice([tile, tiles[0], "0" + tile[1:]])
        case 2:
            keywords[rng.choice(["winning_tile", "dora_indicators", "ura_indicators"])] = "".join(tiles)
        case 3:
            keywords[rng.choice(["seat", "prevailing", "discarder"])] = rng.choice([*"ESWNX", "", None, "EE"])
        case 4:
            keywords[rng.choice(["honba", "sticks", "nuki", "streak"])] = rng.choice(
                [1, 2, 4, 5, 260, -1, True]
            )
        case _:
            keywords[rng.choice(FLAGS)] = rng.choice([True, True, True, True, False, 1, None])
    return hand


def tiles_of(hand):
    try:
        read = mj.Hand(hand)
        return read.tiles if read.is_usual and read.size % 3 == 2 else ()
    except mj.HandError:
        return ()


@pytest.mark.parametrize("name", RULES)
def test_good_and_spoilt_wins_against_the_full_reader(name):
    preset = name.partition(",")[0]
    rules, rng = mj.load_rules(preset, **RULES[name]), random.Random(1)
    plain = refused = 0
    wins = list(generate_wins(mj.load_rules(preset), 10_000 if FULL else 400, seed=2))
    for win in wins:
        hand, keywords = str(mj.Hand(win.text)) if rng.random() < 0.9 else win.text, win.keywords
        for _ in range(3):
            figures = plain_figures(hand, rules, keywords)
            try:
                whole = in_full(hand, rules, keywords)
            except mj.MahjongError:
                assert figures is None, (hand, keywords)
                refused += 1
            else:
                if figures is not None:
                    assert figures == {field: getattr(whole, field) for field in figures}, (hand, keywords)
                    assert list(figures["patterns"]) == list(whole.patterns)
                    plain += 1
            hand = spoil(rng, hand, keywords)
    assert plain > len(wins) / 4 and refused > len(wins) / 2


@pytest.mark.parametrize("hand", ["234m567p23478s55p", "234m567p234s55z78s"], ids=["legal", "no yaku"])
def test_a_score_is_whole_whichever_reader_made_it(hand):
    keywords = {"winning_tile": "6s", "dora_indicators": "1m"}
    whole = in_full(hand, mj.load_rules("riichi"), keywords)
    uses = [lambda one: one, copy.copy, dataclasses.replace, lambda one: pickle.loads(pickle.dumps(one))]
    for use in uses:
        quick = mj.score(hand, "riichi", **keywords)
        assert "hand" not in vars(quick) and {"hand", "reason"} <= set(dir(quick))
        assert use(quick) == whole and repr(use(quick)) == repr(whole) and quick.assumed == whole.assumed
    with pytest.raises(AttributeError, match="han"):
        _ = quick.han
