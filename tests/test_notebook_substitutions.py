"""Each notebook with what its text invites the reader to put in, on small runs.

`run_cells` fails on an error, a warning or nonsense in an answer. The tests add what the answer must say.
"""

import json
import re

import pytest

import mjstats as mj
from tests.logs.test_one_seat import seen_by, written
from tests.notebook_cells import nonsense_in, run_cells
from tests.sizes import FULL

DECLARED = "123m55p789s14z6z[777z]"
READY = "123m456p789s1122z9p"
COMPLETE = "123m456p789s11222z"
UNDER_THE_MINIMUM = "123m456p789s11z[222m]5f"
ONE_DISCARD = "11z[222m][444p][567s][789m]"
SCATTERED = "147m258p369s12345z"
ALL_FOUR_COPIES = "1m66667p123s12z(2222m)"
RED_FIVE = "123m406p789s1122z9p"

SMALL = {
    "tour": {"DEALS": 100},
    "tile-efficiency": {"HANDS": 2},
    "win-probabilities": {"TRIALS": 40, "DEALS": 200},
    "scoring-styles": {"DEALS": 60, "MATCHES": 4},
    "riichi-logs": {"SAMPLE_GAMES": 2, "JUDGED_GAMES": 1},
    "six-tips": {"WALLS": 40, "DEALS": 3, "MOST_POSITIONS": 4, "TRIALS": 8, "expected_warning": ".*walls"},
    "luck-or-skill": {"WALLS": 64, "MATCHES": 8, "DUEL_DEALS": 60, "LONGEST": 50, "SESSIONS": 50},
    "american": {"DEALS": 100, "FOLLOWED_DEALS": 5, "CARELESS_DEALS": 2},
    "solitaire": {"DEALS": 10},
    "statistics": {"DEALS": 40},
    "club-rules": {"WALLS": 12},
}


def run(name, hand=None, **settings):
    return run_cells(name, **SMALL[name] | settings | ({"hand": mj.Hand(hand)} if hand else {}))


def percentages(text):
    return [float(number) / 100 for number in re.findall(r"([\d.]+)%", text)]


@pytest.mark.parametrize(
    "text",
    ["wins nan% of deals", "**1 deals in", "Discarding 9p or 9p", "It is -1 from ready", "often have: ."],
)
def test_the_proofreader_finds_nonsense(text):
    assert nonsense_in(text)


@pytest.mark.parametrize(
    ("rules", "unit"),
    [
        ("riichi", "han"),
        ("classical", "points"),
        ("hong_kong_3p", "fan"),
        (mj.load_rules("hong_kong", min_fan=1), "fan"),
    ],
    ids=["riichi", "classical", "hong_kong_3p", "house"],
)
def test_the_tour_under_the_rules_that_it_suggests(rules, unit):
    assert re.search(rf"median win is worth \d+ {unit},", run("tour", RULES=rules)["many deals"].text)


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        (DECLARED, "1 from ready for a legal win"),
        (READY, "Throw `9p`,** and it is ready"),
        (COMPLETE, "declare it"),
        (UNDER_THE_MINIMUM, "5 from ready for a legal win"),
        (ONE_DISCARD, "no other discard"),
    ],
)
def test_the_tour_with_your_own_hand(hand, answer):
    assert answer in run("tour", hand)["may that hand win"].text


@pytest.mark.parametrize(
    ("hand", "rules", "by_shape", "by_rules"),
    [
        (DECLARED, "hong_kong", "1 from ready and accepts 8 tiles", "accepting 6 tiles"),
        (READY, "hong_kong", "ready and accepts 4 tiles", "**Yes.**"),
        (RED_FIVE, "riichi", "**Throw `9p`.**", "**Yes.**"),
        (COMPLETE, "hong_kong", "already complete", "declare it"),
        (UNDER_THE_MINIMUM, "hong_kong", "already complete", "5 from ready for a legal win"),
        (ONE_DISCARD, "hong_kong", "already complete", "no way to a legal win"),
    ],
)
def test_efficiency_with_your_own_hand(hand, rules, by_shape, by_rules):
    page = run("tile-efficiency", hand, RULES=rules)
    assert by_shape in page["keeps the most tiles"].text
    assert by_rules in page["allowed to win"].text


def test_the_best_part_of_a_set_has_the_longest_bar():
    section = run("tile-efficiency")["part of a set"]
    ax = section.figures[0].axes[0]
    longest = max(ax.patches, key=lambda bar: bar.get_x() + bar.get_width())
    label = ax.get_yticklabels()[round(longest.get_center()[1])].get_text()
    assert label == "two-sided 45m" and section.text.startswith("**The two-sided 45m")


@pytest.mark.parametrize(
    ("hand", "rules", "heading", "answer"),
    [
        (DECLARED, "hong_kong", "any other start", "for any hand"),
        (READY, "hong_kong", "Should it claim", "**It wins on** `1z`, `2z`."),
        (READY, "classical", "any other start", "**Better.**"),
        (RED_FIVE, "riichi", "rules change that", "`2m`, `7s`, `8s` under `riichi`"),
        (COMPLETE, "hong_kong", "How good a start", "may be declared as it stands"),
        (UNDER_THE_MINIMUM, "hong_kong", "How good a start", "not worth enough"),
        (ONE_DISCARD, "hong_kong", "Drawing alone", "**Never.**"),
        (SCATTERED, "hong_kong", "Should it claim", "can claim nothing"),
        (ALL_FOUR_COPIES, "hong_kong", "safe to throw", "Safest"),
    ],
)
def test_chances_with_your_own_hand(hand, rules, heading, answer):
    assert answer in run("win-probabilities", hand, RULES=rules)[heading].text


def test_the_curves_end_at_the_chances_in_the_text():
    page = run("win-probabilities")
    section = page["any other start"]
    ends = {line.get_label().split(":")[0]: line.get_ydata()[-1] for line in section.figures[0].axes[0].lines}
    said = percentages(section.text)
    assert (ends["this hand"], ends["any hand"]) == pytest.approx((said[0], said[3]))
    assert "By points it is too close to call" in page["full table"].text


def test_styles_with_a_hand_that_some_refuse():
    page = run("scoring-styles", "11p[123p][456p][789p][777z]1f", WINNING_TILE="1p")
    assert re.findall(r"Not under `(\w+)`", page["one hand worth"].text) == ["riichi", "american"]
    assert "too close to call" in page["decide the match"].text
    assert "shortest under `taiwanese` and" in page["How long is a deal"].text


def test_styles_with_a_hand_that_is_no_win():
    assert "no win in any" in run("scoring-styles", READY)["one hand worth"].text


@pytest.mark.parametrize("rules", ["riichi", "riichi_3p"])
def test_a_log_of_one_deal(rules, tmp_path):
    mj.simulate(rules, 1, seed=1, progress=False).write_mjai(tmp_path / "deal.jsonl")
    page = run("riichi-logs", LOGS=str(tmp_path / "deal.jsonl"))
    assert "**1 deal in 1 game.**" in page["logs say"].text
    assert "**Too close to call.**" in page["Am I winning"].text


def test_a_log_of_one_seat(tmp_path):
    events = seen_by(2, written(mj.simulate("riichi", 1, seed=1, progress=False), tmp_path))
    (tmp_path / "view.jsonl").write_text("\n".join(map(json.dumps, events)))
    assert (
        "luck gave an unknown amount"
        in run("riichi-logs", LOGS=str(tmp_path / "view.jsonl"))["Was it luck"].text
    )


@pytest.mark.parametrize(
    ("log", "heading", "answer"),
    [
        ("tenhou-xml/4p-one-deal-match.xml", "give way", "can't tell"),
        ("tenhou-json/4p-four-riichi-draw.json", "Which yaku", "Nobody won"),
        ("tenhou-json/4p-nine-terminals.json", "worst mistakes", "no clear mistake"),
    ],
)
def test_a_real_log_with_little_in_it(log, heading, answer, shared_data):
    assert answer in run("riichi-logs", LOGS=str(shared_data / "logs" / log))[heading].text


@pytest.mark.skipif(not FULL, reason="only with MJSTATS_FULL")
def test_every_real_log(shared_data):
    for log in sorted(shared_data.glob("logs/*/*")):
        assert "You are `" in run("riichi-logs", LOGS=str(log))["logs say"].text


def test_another_player_of_the_logs(tmp_path):
    page = run("riichi-logs", ME="cautious", REPORT=tmp_path / "review.html")
    assert "You are `cautious`." in page["logs say"].text
    assert "Review of cautious" in (tmp_path / "review.html").read_text("utf-8")


@pytest.mark.parametrize("rules", ["riichi", "classical", "taiwanese", "hong_kong_3p"])
def test_the_tips_under_other_rules(rules):
    page = run("six-tips", RULES=mj.load_rules(rules))
    assert "With the second tip the player throws West" in page["in one hand"].text
    verdicts = re.findall(r": ([a-z ]+)\.\*\* \S+ a deal \((\S+) to (\S+)\)", page["each tip worth"].text)
    assert len(verdicts) == 6
    for word, low, high in verdicts:
        assert word == ("helps" if low[0] == "+" else "harms" if high[0] == "-" else "too close to call")


def test_a_tip_that_the_dials_switch_off():
    text = run("six-tips", DIALS={"caution": 0})["each tip worth"].text
    assert "follow the others: no effect" in text


@pytest.mark.parametrize("styles", [["classical", "taiwanese"], ["american", "riichi"]], ids="-".join)
def test_a_few_matches_name_no_winner(styles):
    page = run("luck-or-skill", STYLES=styles)
    for style in styles:
        assert f"Under `{style}` it is too close to call between" in page["Who wins a match"].text
    assert f"Under `{styles[1]}` it is too close to call whether" in page["How many deals"].text


def test_a_few_walls_settle_no_argument_at_the_club():
    page = run("club-rules", RULES="hong_kong")
    assert "It is too close to call." in page["reward skill"].text


def test_the_card_file_that_the_text_names():
    page = run("american", CARD="../data/american-card.csv")
    assert "The commonest is too close to call" in page["lines get made"].text
    assert "**Too close to call.** That player" in page["Charleston gain"].text


def test_a_card_of_one_line():
    page = run("american", CARD=[{"pattern": "FF 222a 4444b 66a 888c", "value": 25, "section": "$2^$"}])
    assert "Every line pays the same" in page["values fair"].text
    page["lines get made"].figures[0].draw_without_rendering()


def test_solitaire_with_the_layout_file_that_the_text_names():
    page = run("solitaire", wall="../data/gate.layout", SEED=2)
    assert "Board of 32 tiles" in page["Try your own"].text
    assert "too close to call" in page["How often can"].text


def test_statistics_of_a_few_deals_and_of_a_log_of_one(tmp_path):
    assert "Too close to call" in run("statistics", FEWEST=2)["starting hand"].text
    mj.simulate("riichi_3p", 1, seed=1, progress=False).write_mjai(tmp_path / "deal.jsonl")
    page = run("statistics", LOGS=str(tmp_path / "deal.jsonl"))
    assert all("Too few to say" in page[heading].text for heading in ("riichi win", "suji", "starting hand"))


def test_a_decision_with_nothing_to_decide():
    page = run_cells("what-would-you-do", CLOSED_WAIT="234567m28p34588s1z")
    assert "The other is not possible here" in page["Riichi or not"].text
