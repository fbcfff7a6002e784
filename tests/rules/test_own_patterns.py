"""Patterns of one's own: how they are written, refused, kept, and followed by every call."""

import pickle
from pathlib import Path

import pytest

import mjstats as mj
from tests.analysis.naive_odds import Game, without
from tests.analysis.test_odds import small_cases
from tests.sizes import FULL

HOUSE = Path(__file__).parents[2] / "data" / "rules" / "house-patterns.toml"
STRAIGHT = {"value": 2, "sets": "123a 456a 789a"}


def load_text(folder, text):
    (folder / "house.toml").write_text(text, "utf-8")
    return mj.load_rules(folder / "house.toml")


def patterns_of(hand, rules, tile, **how):
    return mj.score(hand, rules, winning_tile=tile, **how).patterns


def test_the_example_file():
    assert patterns_of("123456789m234p11z3f", HOUSE, "1m") == {"concealed": 1, "straight": 2}
    assert patterns_of("223344888s66z[666s]3f", HOUSE, "2s") == {"half_flush": 3, "jade": 6}
    moon = "123p456m789s222s11z3f"
    assert patterns_of(moon, HOUSE, "1p", self_draw=True) == {"self_draw": 1, "concealed": 1, "moon": 3}
    assert "moon" not in patterns_of(moon, HOUSE, "1p") | patterns_of(moon, HOUSE, "2p", self_draw=True)


def test_they_survive_text_pickling_and_saved_results(tmp_path):
    changes = {"清龍": STRAIGHT | {"slide": False}, "small_dragons": {"includes": []}, "moon": 0}
    rules = mj.load_rules(HOUSE, patterns=changes)
    results = mj.simulate(rules, 100, seed=1, progress=False)
    results.save(tmp_path / "run.parquet")
    saved = mj.load_results(tmp_path / "run.parquet")
    copies = [load_text(tmp_path, rules.to_toml()), pickle.loads(pickle.dumps(rules)), saved.rules]
    for copy in (*copies, eval(repr(rules), {"load_rules": mj.load_rules})):
        assert (copy, hash(copy), copy.diff(rules)) == (rules, hash(rules), {})
    assert saved.patterns.equals(results.patterns) and "清龍" in set(saved.patterns.pattern)


def test_diff_shows_values_and_conditions():
    one = mj.load_rules(patterns={"straight": STRAIGHT})
    assert one.diff("hong_kong") == {
        "patterns.straight": (2, None),
        "patterns.straight.sets": ("123a 456a 789a", None),
    }
    assert mj.load_rules(one, patterns={"straight": 5}).diff(one) == {"patterns.straight": (5, 2)}
    closed = mj.load_rules(one, patterns={"straight": STRAIGHT | {"concealed": True}})
    assert closed.diff(one) == {"patterns.straight.concealed": (True, None)}


def test_a_presets_pattern_may_include_other_things():
    rules = mj.load_rules(patterns={"small_dragons": {"includes": []}})
    assert patterns_of("123m456p55577z[666z]3f", rules, "6p") == {"dragon_pung": 2, "small_dragons": 5}
    assert mj.load_rules(rules, patterns={"small_dragons": {"includes": "dragon_pung"}}) == mj.load_rules()


def test_a_limit_hand_a_yakuman_and_doubles_for_losers():
    wheels = {"sets": "22p 33p 44p 55p 66p 77p 88p"}
    rules = mj.load_rules(seven_pairs=True, patterns={"wheels": wheels | {"value": "limit", "alone": True}})
    assert patterns_of("22334455667788p", rules, "2p") == {"wheels": 13}
    score = mj.score(
        "22334455667788p",
        mj.load_rules("riichi", patterns={"wheels": wheels | {"value": 13}}),
        winning_tile="2p",
    )
    assert (score.patterns, score.limit, score.points) == ({"wheels": 13}, "yakuman", 32000)
    double = {"value": 2, "multiplier": True, "losers": True, "pungs": "1+ of dragons", "each": "pungs"}
    hands = {"E": "135p2267s[555z][666z]", "S": "78988m444p[5555s][777z]"}
    rules = mj.load_rules("classical_2p", patterns={"dragons": double})
    assert mj.settle(hands, rules, winner="S", winning_tile="8m").value.tolist() == [10 * 4, 40 * 2]


def test_there_is_room_for_128_patterns():
    tiles = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)]
    many = {
        f"{key}_{tile}": {"value": 1, key: tile} for key in ("has", "pair", "winning_tile") for tile in tiles
    }
    many |= {f"never_{number}": {"value": 1, "only": "winds"} for number in range(14)}
    many["last"] = {"value": 4, "pair": "9s", "includes": ["has_1m", "pair_9s"]}
    rules = mj.load_rules(patterns=many, flowers=False)
    assert len(rules.patterns) == 128
    expected = {"all_pungs": 3, "has_1p": 1, "has_2s": 1, "has_9s": 1, "winning_tile_9s": 1, "last": 4}
    assert patterns_of("111m111p222s99s[444z]", rules, "9s") == expected
    assert mj.routes("111m111p222s9s[444z]", rules).set_index("pattern").loc["last", "tiles"] == "9s"
    assert "last" in set(mj.simulate(rules, 200, seed=1, progress=False).patterns.pattern)
    with pytest.raises(mj.RulesError, match="room for 128"):
        mj.load_rules(rules, patterns={"more": STRAIGHT})


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        ('sets = "123a"', 3, "needs a value"),
        ("value = 2", 3, "no condition"),
        ('value = -1\nonly = "dots"', 4, "whole number"),
        ('value = 2\nset = "123a"', 5, "no key 'set'. Did you mean 'sets'"),
        ('value = 2\nsets = "123a"\nmin_fan = 1', 6, "min_fan is an option"),
        ('value = 2\nsets = "123a"\nflowers = false', 6, "flowers is an option"),
        ('value = 2\nsets = "124a"', 5, "no chow, pung, kong or pair"),
        ('value = 2\nsets = "123z"', 5, "no chow, pung, kong or pair"),
        ('value = 2\nsets = "891m"', 5, "no chow, pung, kong or pair"),
        ('value = 2\nsets = "123d"', 5, "has no suit"),
        ('value = 2\nsets = "111a 111a"', 5, "twice"),
        ("value = 2\nonly = 19", 5, "Tiles are a text"),
        ('value = 2\nonly = ""', 5, "names no tile"),
        ("value = 2\nonly = []", 5, "from 1 to 100 choices"),
        ('value = 2\nonly = "dragon"', 5, "Did you mean 'dragons'"),
        ('value = 2\nonly = "seat_wind"', 5, "can't name the seat wind"),
        ('value = 2\nhas = "0p"', 5, "plain five"),
        ('value = 2\nhas = "1f"', 5, "no part of a set"),
        ('value = 2\nhas = "11111m"', 5, "more than 4"),
        ('value = 2\npungs = "two"', 5, "Write a count as"),
        ("value = 2\npungs = true", 5, "Write a count as"),
        ("value = 2\npungs = 2.5", 5, "can't be 2.5"),
        ('value = 2\npungs = "3-2"', 5, "Write a count as"),
        ("value = 2\nsuits = 4", 5, "more than 3"),
        ('value = 2\nwait = "egde"', 5, "Did you mean 'edge'"),
        ('value = 2\nconcealed = "yes"', 5, "true or false"),
        ("value = 2\nconcealed = 1", 5, "true or false"),
        ('value = 2\nsets = "123m"\nslide = true', 6, "It has none"),
        ('value = 2\nchows = 1\neach = "pungs"', 6, "each names a condition"),
        ('value = 2\nchows = 1\nincludes = ["comon_hand"]', 6, "Did you mean 'common_hand'"),
        ('value = 2\nwhen = ["mine"]', 5, "itself"),
        ("value = 2\nriichi = true", 5, "means nothing under hong_kong"),
        ("value = 2\nchows = 1\nmultiplier = true", 6, "means nothing under hong_kong"),
        ('value = 2\nsets = "123a"\nonly = "honours"', 3, "No hand"),
        ("value = 2\npungs = 3\nchows = 2", 3, "No hand"),
        ("value = 2\nconcealed = true\nclaimed = 2", 3, "No hand"),
        ('value = 2\nwait = "two_sided"\nsingle_wait = true', 3, "No hand"),
        ('value = 2\nwait = "pung"\nsingle_wait = true', 3, "No hand"),
        ('value = 2\nwait = "edge"\nshape = "knitted"', 3, "No hand"),
        ('value = 2\nwait = "edge"\nonly = "simples"', 3, "No hand"),
        (
            'value = 2\nchows = 1\nincludes = "all_pungs"\n[patterns.all_pungs]\nincludes = "mine"',
            6,
            "circle",
        ),
        ("value = 2\nchows = 1\n[patterns.all_pungs]\nvalue = 4\nconcealed = true", 8, "can't be changed"),
        ("value = 2\nchows = 1\n[patterns.all_pung]\nvalue = 4", 6, "Did you mean 'all_pungs'"),
        ('value = 2\nchows = 1\n[patterns."a\\u001b[2J"]\nvalue = 4', 6, "name has up to 40"),
        ("value = 2\nchows = 1\n[patterns.legal_win]\nvalue = 4", 6, "first row of routes"),
        ('value = 2\nchows = 1\n[patterns]\nother = { value = 1, has = "1x" }', 7, "In has: "),
        ("value = 2\nchows = 1\n[patterns]\nother.value = 1\nother.pungs = -1", 8, "Write a count as"),
    ],
)
def test_a_bad_pattern_is_an_error_with_its_line(tmp_path, lines, line, message):
    with pytest.raises(mj.RulesError, match=f"house.toml, line {line}: .*{message}") as caught:
        load_text(tmp_path, f'preset = "hong_kong"\n\n[patterns.mine]\n{lines}\n')
    assert caught.type is mj.RulesError


@pytest.mark.parametrize(
    ("preset", "patterns", "message"),
    [
        ("american", {"mine": STRAIGHT}, "on the card"),
        ("hong_kong", {"straight": 2}, "is a table"),
        ("hong_kong", {3: STRAIGHT}, "name has up to 40"),
        ("hong_kong", {"min_fan": STRAIGHT}, "is an option"),
        ("riichi", {"mine": STRAIGHT | {"value": 14}}, "is a yakuman"),
        ("riichi", {"mine": STRAIGHT | {"includes": "dora"}}, "counted apart"),
        ("classical", {"mine": {"value": 2, "pair": "prevailing_wind"}}, "means nothing"),
        ("classical", {"mine": STRAIGHT | {"losers": True}}, "A loser has no chows"),
        ("classical", {f"x{n}": STRAIGHT | {"value": 32, "multiplier": True} for n in range(12)}, "too high"),
    ],
)
def test_bad_patterns_as_keywords(preset, patterns, message):
    with pytest.raises(mj.RulesError, match=message):
        mj.load_rules(preset, patterns=patterns)


@pytest.mark.parametrize(
    ("preset", "table"),
    [("hong_kong", {"shape": "seven_pairs"}), ("hong_kong_3p", {"has": "5m"}), ("riichi", {"flowers": "1+"})],
)
def test_a_pattern_that_the_options_rule_out_is_said(preset, table):
    with pytest.warns(UserWarning, match="mine scores nothing"):
        mj.load_rules(preset, patterns={"mine": {"value": 1} | table})


@pytest.mark.parametrize(
    ("preset", "declared", "table"),
    [
        ("hong_kong", "[123m][222s]3f", {"value": 2, "sets": "123a 123b", "slide": True}),
        ("hong_kong", "[123m][222s]3f", {"value": 2, "pair": "25p"}),
        ("riichi", "[789m][222s]", {"value": 1, "has": "1p6p"}),
        ("riichi", "(2222s)(9999m)", {"value": 2, "ippatsu": True, "pair": "simples"}),
    ],
)
def test_odds_agree_with_trying_every_draw(preset, declared, table):
    rules, changed = mj.load_rules(preset, patterns={"mine": table}), 0
    for hand, pool, seen in small_cases(preset, declared, "123456p", 8, 2, 8):
        game = Game(hand, pool, declared, rules, "points", declares="(" in declared)
        ours, usual = (
            mj.odds("".join(hand) + declared, one, draws=3, aim="points", visible=seen)
            for one in (rules, preset)
        )
        for row in ours.itertuples():
            assert row.points == pytest.approx(game.settle(without(hand, row.discard), pool, 3, 0)), (
                hand,
                pool,
            )
        changed += ours.points.max() > usual.points.max()
    assert changed


@pytest.mark.parametrize(
    ("preset", "table"),
    [
        ("hong_kong", {"value": 5, "sets": "123a 456a 789a"}),
        ("hong_kong", {"value": 4, "only": "6789m6789p6789s honours"}),
        ("hong_kong", {"value": 3, "winning_tile": "1p"}),
        ("hong_kong", {"value": 3, "when": "all_simples"}),
        ("taiwanese", {"value": 16, "sets": "123a 123b 123c", "slide": True}),
        ("classical", {"value": 8, "multiplier": True, "every_set_has": "terminals honours"}),
        ("riichi", {"value": 5, "sets": "123a 234b 345c", "slide": True}),
        ("riichi", {"value": 6, "pair": "seat_wind"}),
    ],
)
def test_the_players_aim_at_a_pattern(preset, table):
    """It comes far more often than to players who aren't told of it, whose wins are scored again."""
    rules, deals = mj.load_rules(preset, patterns={"mine": table}), 400 if FULL else 200
    aimed = (mj.simulate(rules, deals, seed=1, progress=False).patterns.pattern == "mine").sum()
    wins = mj.simulate(preset, deals, seed=1, progress=False).wins
    by_luck = sum(
        "mine" in patterns_of(win.hand, rules, win.winning_tile, seat=win.seat) for win in wins.itertuples()
    )
    assert aimed > 2 * by_luck + deals / 40


@pytest.mark.parametrize(
    "table",
    [
        {"chows": 0, "concealed_pungs": 0, "shape": "standard"},
        {"kongs": 2, "concealed_kongs": 0},
        {"kinds": "1 of winds numbers", "shape": "standard"},
        {"winning_tile": "1p"},
        {"sets": "123a", "last_tile": True},
    ],
)
def test_a_pattern_that_draws_cannot_bring_has_no_route(table):
    rules = mj.load_rules(patterns={"mine": {"value": 1} | table})
    routes = mj.routes("13469m1p366679s5z", rules, visible="111p").set_index("pattern")
    assert routes.distance.isna()["mine"] and routes.distance.notna()["legal_win"]


def test_a_search_that_would_never_end_is_refused():
    rules = mj.load_rules("taiwanese", patterns={"mine": {"value": 1, "kinds": 16, "concealed_pungs": "1+"}})
    with pytest.raises(mj.RulesError, match="would take too long"):
        mj.routes("34589m133456p378s37z", rules)
