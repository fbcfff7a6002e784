import dataclasses
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import mjstats as mj
from mjstats.rules.loading import PRESETS

EXAMPLES = sorted((Path(__file__).parents[2] / "data" / "rules").glob("*.toml"))
CLUB = 'preset = "hong_kong"\nmin_fan = 1\n\n[patterns]\nall_pungs = 4\n'


def load_text(folder, text):
    (folder / "house.toml").write_text(text, "utf-8")
    return mj.load_rules(folder / "house.toml")


@pytest.mark.parametrize("name", [*PRESETS, *EXAMPLES], ids=lambda name: Path(name).stem)
def test_rules_are_values(name, tmp_path):
    rules = mj.load_rules(name)
    assert rules.record["players"] == rules.players
    for copy in (pickle.loads(pickle.dumps(rules)), load_text(tmp_path, rules.to_toml())):
        assert "_record" not in vars(copy)
        assert (copy, hash(copy), copy.diff(rules)) == (rules, hash(rules), {})
    assert eval(repr(rules), {"load_rules": mj.load_rules}) == rules
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.players = 2
    with pytest.raises(TypeError):
        rules.patterns["self_draw"] = 2


@pytest.mark.parametrize(
    ("preset", "options", "tiles"),
    [
        *(("hong_kong", {}, 144), ("hong_kong", {"flowers": False}, 136), ("hong_kong_2p", {}, 144)),
        *(("hong_kong_3p", {}, 116), ("hong_kong_3p", {"removed": "suit"}, 108), ("classical_2p", {}, 144)),
        *(("taiwanese", {}, 144), ("riichi", {}, 136), ("riichi_3p", {}, 108)),
    ],
)
def test_tiles_in_the_set(preset, options, tiles):
    assert mj.load_rules(preset, **options).record["copies"].sum() == tiles


def test_loading_rules_does_not_import_numba():
    program = "import sys, mjstats as mj; mj.load_rules('riichi').to_toml(); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2]).returncode == 0


def test_options_that_move_patterns_and_other_options():
    assert mj.load_rules(limit_fan=10).diff("hong_kong") == {
        "limit_fan": (10, 13),
        "patterns.thirteen_orphans": (10, 13),
        "patterns.great_winds": (10, 13),
    }
    pairs = mj.load_rules(patterns={"seven_pairs": 3})
    assert pairs.seven_pairs and mj.load_rules(pairs, seven_pairs=False) == mj.load_rules()
    assert mj.load_rules(seven_pairs=True).patterns["seven_pairs"] == 4
    assert mj.load_rules(flowers=False).patterns["no_flowers"] == 0
    assert mj.load_rules(mj.load_rules(flowers=False), flowers=True) == mj.load_rules()
    assert (mj.load_rules(players=3).rounds, mj.load_rules(players=3, rounds=1).rounds) == (3, 1)
    common = mj.load_rules("classical", patterns={"concealed_major_kong": 32})
    assert common == mj.load_rules("classical", concealed_major_kong=32)
    assert mj.load_rules("riichi", red_fives=3) == mj.load_rules("riichi")
    assert mj.load_rules("riichi", red_fives=4).red_fives == (1, 2, 1)
    assert mj.load_rules("riichi").diff("hong_kong")["min_fan"] == (None, 3)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("hongkong", {}, "Did you mean 'hong_kong'"),
        (3, {}, "not 3"),
        ("missing.toml", {}, "missing.toml"),
        ("hong_kong", {"max_fan": 8}, "Did you mean 'limit_fan'"),
        ("hong_kong", {"uma": 14}, "Its options are players, "),
        ("hong_kong", {"min_faan": 1}, "Did you mean 'min_fan'"),
        ("hong_kong", {"all_pungs": 4}, "It is a pattern"),
        ("hong_kong", {"patterns": {"all_pongs": 4}}, "Did you mean 'all_pungs'"),
        ("hong_kong", {"patterns": {"all_pungs": -1}}, "whole number"),
        ("hong_kong", {"patterns": {"all_pungs": True}}, "whole number"),
        ("hong_kong", {"patterns": [1]}, "table of ids"),
        ("hong_kong", {"min_fan": "3"}, "whole number"),
        ("hong_kong", {"min_fan": 14}, "nobody could win"),
        ("hong_kong", {"flowers": "no"}, "true or false"),
        ("hong_kong", {"ladder": "half spicy"}, "Did you mean 'half_spicy'"),
        ("hong_kong", {"ladder": [1, 2, 4]}, "need 14"),
        ("hong_kong", {"ladder": [1, 4, 2]}, "falls from 4"),
        ("hong_kong", {"seven_pairs": True, "patterns": {"seven_pairs": 0}}, "is true, but"),
        ("classical", {"limit": 0}, "whole number"),
        ("classical", {"patterns": {"bouquet": 1000}}, "multiplier"),
        ("classical", {"patterns": {"mixed_twins": 0}}, "pure_twins"),
        ("riichi", {"players": 3}, "riichi_3p"),
        ("riichi", {"double_wind_fu": 3}, "multiple of 2"),
        ("riichi", {"red_fives": 2}, "each suit"),
        ("riichi", {"patterns": {"daisangen": 8}}, "is a yakuman"),
    ],
)
def test_bad_rules(name, options, message):
    with pytest.raises(mj.RulesError, match=message) as caught:
        mj.load_rules(name, **options)
    assert caught.type is mj.RulesError


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_fan = 1", "names its start"),
        (CLUB.replace("hong_kong", "hong kong"), "line 1: .*'hong_kong'"),
        (CLUB.replace("min_fan", "minfan"), "line 2: .*'min_fan'"),
        (CLUB.replace("patterns", "pattern"), "line 4: .*'patterns'"),
        (CLUB.replace("pungs", "pung"), "line 5: .*'all_pungs'"),
        (CLUB + "limit_fan = 10", "line 6: limit_fan is an option"),
        (CLUB + "seven_pairs = true", "line 6: seven_pairs is an option"),
        (CLUB.replace("= 1", "= one"), "line 2"),
    ],
)
def test_a_bad_file_names_its_line(tmp_path, text, message):
    with pytest.raises(mj.RulesError, match=f"house.toml.*{message}"):
        load_text(tmp_path, text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_windows(tmp_path, encoding):
    (tmp_path / "club.toml").write_bytes(CLUB.replace("\n", "\r\n").encode(encoding))
    rules = mj.load_rules(str(tmp_path / "club.toml"), limit_fan=10)
    assert rules == mj.load_rules(min_fan=1, limit_fan=10, patterns={"all_pungs": 4})


WORDS = ["none", "limit", "suit", "2-8", "shared", "full", "highest", "half_spicy", "own_yakuman", ""]
VALUES = st.one_of(
    st.booleans(),
    st.integers(0, 4),
    st.sampled_from([-1, 13, 26, 30, 100, 10_000, 2**63 - 1, 2.5, float("nan"), *WORDS]),
    st.lists(st.integers(0, 4), max_size=4),
)


@st.composite
def rule_files(draw):
    rules = mj.load_rules(draw(st.sampled_from([name for name in PRESETS if name != "american"])))
    options = draw(st.dictionaries(st.sampled_from(sorted(rules.option_checks())), VALUES, max_size=2))
    patterns = draw(st.dictionaries(st.sampled_from(sorted(rules.patterns)), VALUES, max_size=2))
    return tomli_w.dumps({"preset": rules.preset, **options, "patterns": patterns})


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(rule_files() | st.text(max_size=30).map(CLUB.__add__))
def test_any_file_is_refused_or_loads_and_round_trips(tmp_path_factory, text):
    folder = tmp_path_factory.getbasetemp()
    try:
        rules = load_text(folder, text)
    except mj.RulesError as error:
        assert "house.toml" in str(error)
    else:
        assert load_text(folder, rules.to_toml()) == rules
        assert list(rules.record["pattern_value"][: len(rules.patterns)]) == list(rules.patterns.values())


@pytest.mark.parametrize("name", ["Riichi", " RIICHI ", "ｒｉｉｃｈｉ"])
def test_a_file_may_write_its_preset_in_any_case_and_width(tmp_path, name):
    (path := tmp_path / "rules.toml").write_text(f'preset = "{name}"', "utf-8")
    assert mj.load_rules(path) == mj.load_rules("riichi")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("all_chows", "mean 'common_hand'"),
        ("mixed_one_suit", "mean 'half_flush'"),
        ("chicken", "Choose from"),
    ],
)
def test_a_hint_names_no_unrelated_pattern(typed, hint):
    with pytest.raises(mj.RulesError, match=hint):
        mj.load_rules("hong_kong", patterns={typed: 1})


@pytest.mark.parametrize("typed", ["half_gun", "Half gun"])
def test_half_gun_is_not_taken_for_full_gun(typed):
    with pytest.raises(mj.RulesError, match="mean 'shared'"):
        mj.load_rules("hong_kong", discard_payment=typed)


def test_a_patterns_fan_is_its_value():
    with pytest.raises(mj.RulesError, match="mean 'value'"):
        mj.load_rules("hong_kong", patterns={"jade": {"fan": 6, "only": "23468s6z"}})


def test_a_flower_pattern_without_flowers_is_said():
    with pytest.warns(UserWarning, match="score nothing: no_flowers"):
        mj.load_rules("hong_kong", flowers=False, patterns={"no_flowers": 1})
