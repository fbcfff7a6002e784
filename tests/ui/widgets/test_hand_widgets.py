"""The explorer and the calculator, against the functions that they show."""

import pandas as pd
import pytest

import mjstats as mj
from mjstats.rules.loading import PRESETS
from mjstats.tiles.notation import read_tiles
from mjstats.ui.html.cells import percent
from mjstats.ui.widgets.hand_panel import HINT
from mjstats.ui.widgets.parts import signed
from mjstats.ui.widgets.words import Words, example_hand, preset_title
from mjstats.widgets import HandExplorer, ScoreCalculator
from tests.ui.widgets.page import Page, label_of

MARKUP = "<img src=x>&amp;"


@pytest.mark.parametrize("preset", PRESETS)
def test_each_style_has_an_example_that_works(preset):
    explorer, calculator = Page(HandExplorer()), Page(ScoreCalculator())
    for page in (explorer, calculator):
        page.enter("Rules", preset_title(preset))
        assert page.says("message") == HINT
    table = mj.discards(explorer.widget.hand, preset)
    assert [int(row[3]) for row in explorer.rows("Discards")] == table.legal_ukeire[:4].tolist()
    assert int(explorer.rows("Routes")[0][3]) == mj.routes(explorer.widget.hand, preset).ukeire[0]
    assert calculator.widget.score.legal
    assert f"gains {calculator.widget.score.points:,}." in calculator.says("verdict")


@pytest.mark.parametrize("preset", ["hong_kong", "classical", "taiwanese", "riichi"])
def test_every_choice_of_a_house_option_is_taken(preset):
    page = Page(ScoreCalculator(rules=preset))
    for label, control in page.controls().items():
        if control.tag == "select" and "house" in control.get("data-change"):
            for option in control:
                page.enter(label, option.text)
                assert option.get("value") in vars(page.widget.rules).values()


def test_the_explorer_leads_with_the_advice_at_the_turn_given():
    page = Page(HandExplorer("3456m23456p67888s", "riichi", dora_indicators="2m"))
    page.enter("Turn", "12")
    advice = mj.advise("3456m23456p67888s", "riichi", dora_indicators="2m", turn=12)
    assert [row[1] for row in page.rows("Advice")] == [signed(round(points)) for points in advice.points[:3]]
    assert label_of(advice.tiles[0]) in page.says("verdict") and label_of(advice.tiles[0]) in page.says(
        "star"
    )
    page.enter("Turn", "99")
    assert "no advice in points" in page.text and page.rows("Discards")


def test_a_void_suit_and_earlier_winners_can_be_given():
    page = Page(explorer := HandExplorer("2234567m334668p9s", "sichuan"))
    page.enter("Void", "dots")
    assert explorer.situation == {"void": "p"} and "dots" in page.rows("Advice")[0][0]
    page = Page(calculator := ScoreCalculator(rules="sichuan", self_draw=True))
    page.enter("Already won", "W")
    assert [gain < 0 for gain in calculator.score.payments.values()] == [True, False, False, True]


def test_an_american_hand_has_a_win_curve():
    page = Page(explorer := HandExplorer(rules="american"))
    assert percent(mj.odds(explorer.hand, "american", nearest_only=True).win[0]) in page.says("key")


def test_throw_draw_and_undo():
    page = Page(explorer := HandExplorer("222567m34p33667s4z", None, seed=1))
    assert percent(mj.odds(explorer.hand).win[0]) in page.says("key")
    page.click("Throw north wind", within="Discards")
    assert (str(explorer.hand), explorer.situation) == ("222567m34p33667s", {"discarded": "4z"})
    page.click("Draw 5 of dots")
    page.click("Throw 6 of bamboo", within="Hand")
    assert page.rows("Waits") == [
        ["Draw 5 of bamboo", "4", "two-sided"],
        ["Draw 8 of bamboo", "4", "two-sided"],
    ]
    page.click("Draw")
    assert explorer.hand.counts.sum() == 14
    for _ in range(4):
        page.click("Undo")
    assert (str(explorer.hand), explorer.situation) == ("222567m34p33667s4z", {})


def test_a_hand_with_sets_and_seen_tiles_from_clicks_alone():
    page = Page(explorer := HandExplorer())
    page.click("Clear")
    steps = {
        "Chow": ["1 of dots"],
        "Pung": ["red dragon"],
        "Concealed kong": ["9 of dots"],
        "Hand": ["east wind", "east wind", "plum flower", "4 of dots"],
        "Seen": ["3 of dots"] * 2,
    }
    for target, tiles in steps.items():
        page.click(target, within="Add to")
        for tile in tiles:
            page.click(f"Add {tile}")
    assert page.says("message") == "The hand has 12 of 13 tiles. Add 1 more."
    page.click("Hand", within="Add to")
    page.click("Add 5 of dots")
    assert str(explorer.hand) == "45p11z[123p](9999p)[777z]1f"
    assert [row[1] for row in page.rows("Waits")] == ["1", "4"]


@pytest.mark.parametrize(
    ("hand", "rules", "clicks", "made"),
    [
        ("123456789m55p77z", "hong_kong", ["Pung", "Add red dragon"], "123456789m55p[777z]"),
        ("123456m55p77z[111s]", "hong_kong", ["Kong", "Add 1 of bamboo"], "123456m55p77z[1111s]"),
        ("123456789m05p77z", "riichi", ["Pung", "Add 5 of dots"], "123456789m77z[055p]"),
        ("2222m444p666s88s1j", "american", ["Quint", "Add 4 of dots"], "2222m66688s[4444p1j]"),
    ],
)
def test_a_whole_hand_declares_its_own_tiles(hand, rules, clicks, made):
    page = Page(HandExplorer(hand, rules))
    for label in clicks:
        page.click(label)
    assert page.controls()["Hand"].get("value") == made


@pytest.mark.parametrize("text", ["123m456", "11111m23456p789s1z", MARKUP, "123m", ""])
@pytest.mark.parametrize("widget", [HandExplorer, ScoreCalculator])
def test_a_wrong_hand_keeps_the_last_good_result(widget, text):
    page = Page(widget())
    verdict = page.says("verdict")
    page.enter("Hand", text)
    assert page.says("message") != HINT and page.says("verdict") == verdict
    assert page.all("stale") and page.root.find(".//img") is None
    assert page.controls()["Hand"].get("value") == text


def test_a_run_of_keys_is_undone_at_once():
    page = Page(explorer := HandExplorer("234678p3455577s"))
    for text in ("1", "12", "123m"):
        page.enter("Hand", text)
    page.click("Undo")
    assert str(explorer.hand) == "234678p3455577s"


def test_a_line_of_a_card_is_text():
    card = [{"name": MARKUP, "pattern": "222a 4444b 6666b 888a", "value": 25}]
    rules = mj.load_rules("american", card=card)
    assert Page(HandExplorer(rules=rules)).rows("Routes")[1][0] == MARKUP
    assert Page(ScoreCalculator(rules=rules)).rows("Patterns")[0] == [MARKUP, "25"]


def test_the_calculator_offers_what_the_style_has_and_forgets_the_rest():
    page = Page(calculator := ScoreCalculator("234m23467p23455s", "riichi", winning_tile="8p"))
    page.enter("Riichi", True)
    page.enter("Won on", "Self-draw")
    page.enter("Seat", "East")
    # Riichi, self-draw, pinfu, all simples and three colours: 6 han, and 6,000 from each.
    assert [row[1] for row in page.rows("Seats")] == ["+18,000", "−6,000", "−6,000", "−6,000"]
    page.click("Win on 5 of bamboo")
    assert ["Pinfu", "1"] not in page.rows("Patterns") and ["Pair wait", "2"] in page.rows("Parts")
    page.enter("Rules", "Hong Kong")
    assert {"Riichi", "Honba", "Dora indicators"}.isdisjoint(page.controls())
    assert calculator.score == mj.score(
        "234m234678p23455s", "hong_kong", winning_tile="5s", seat="E", self_draw=True
    )
    page.enter("Minimum fan", "8")
    assert "the minimum is 8" in page.says("verdict")
    page.enter("Minimum fan", "many")
    assert "Minimum fan must be a whole number" in page.says("message") and calculator.rules.min_fan == 8


def test_classical_losers_count_once_they_are_given():
    page = Page(ScoreCalculator("78899m444p[5555s][777z]", "classical_2p", winning_tile="9m"))
    page.enter("Hand", "78988m444p[5555s][777z]")
    page.click("Win on 8 of characters")
    page.enter("East's hand", "135p2267s[111m][999p]")
    assert [(row[0], *row[2:]) for row in page.rows("Seats")] == [
        ("East", "10", "−80"),
        ("South", "40", "+80"),
    ]
    page.enter("East's hand", "135p2267s[111m][444p]")
    assert "between them" in page.says("message")


def test_a_dead_hand_is_taken_once_it_has_a_penalty():
    page = Page(ScoreCalculator("78988m444p[5555s][777z]", "classical_2p", winning_tile="8m"))
    page.enter("East's hand", "13p2267s[111m][999p]")
    assert "penalty" in page.says("message")
    page.enter("Dead hand's penalty", "50")
    assert [row[-1] for row in page.rows("Seats")] == ["−130", "+130"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seet": "E"}, "Did you mean 'seat'"),
        ({"riichi": True}, "means nothing"),
        ({"rules": "richi"}, "'riichi'"),
    ],
)
def test_wrong_arguments_are_errors(arguments, words):
    for widget in (HandExplorer, ScoreCalculator):
        with pytest.raises(mj.MahjongError, match=words):
            widget(**arguments)


def test_typing_in_a_second_box_keeps_the_first():
    page = Page(explorer := HandExplorer(rules="riichi"))
    page.enter("Hand", "123m067p23678s99p")
    page.enter("Dora indicators", "8p")
    assert (explorer.hand, explorer.situation) == (mj.Hand("123m067p23678s99p"), {"dora_indicators": "8p"})
    page.click("Undo")
    assert (explorer.hand, explorer.situation) == (mj.Hand("123m067p23678s99p"), {})


@pytest.mark.parametrize(
    ("hand", "rules", "clicks", "winning"),
    [
        ("123456m56p99s[789s][555z]4p", "taiwanese", [f"Add {label_of('3f')}"], "4p"),
        ("234m13p55s[678s][777z]2p", "riichi", ["Kong", "Add red dragon"], "2p"),
        ("234m13p55s678s777z2p", "riichi", ["Pung", "Add red dragon"], "2p"),
        ("234m13p55s678s777z2p1f", "hong_kong", ["Take out plum flower"], "2p"),
        (
            "234m13p55s678s777z2p",
            "riichi",
            ["takes it out", "Take out 2 of characters", "Add 5 of characters"],
            "2p",
        ),
        ("234m34p55s678s777z2p", "riichi", ["takes it out", "Take out 2 of dots", "Add 5 of dots"], "5p"),
        (
            "234m13p55s[678s][777z]2p",
            "riichi",
            ["Take out the pung [777z]", "Pung", "Add green dragon"],
            "2p",
        ),
    ],
)
def test_the_winning_tile_stays_until_another_is_chosen(hand, rules, clicks, winning):
    page = Page(calculator := ScoreCalculator(hand, rules))
    for label in clicks:
        page.click(label)
    assert calculator.score.assumed["winning_tile"] == winning and page.tiles("Hand")[1] == [winning]


def test_a_chosen_winning_tile_outlasts_typing_and_is_missed_when_it_goes():
    page = Page(calculator := ScoreCalculator("234m123p55678s777z"))
    page.click("Win on 2 of dots")
    page.enter("Hand", page.values()["Hand"] + "3f")
    assert calculator.score.assumed["winning_tile"] == "2p"
    page.click("Chow")
    page.click("Add 1 of dots")
    assert page.says("message") == "The winning tile went into that set. Click the tile that won."


def test_clear_clears_the_details_of_the_win():
    details = {"seat": "E", "self_draw": True, "riichi": True, "ippatsu": True, "honba": 2}
    page = Page(calculator := ScoreCalculator(rules="riichi", prevailing="S", **details))
    page.click("Clear")
    page.enter("Hand", "234m23467p23455s8p")
    assert calculator.score == mj.score("234m23467p23455s", "riichi", winning_tile="8p", prevailing="S")
    assert page.values()["Round"] == "South"


def test_all_four_classical_hands_are_shown_and_paid():
    hands = {
        "E": "135p2267s[111m][999p]",
        "S": "7899m444p[5555s][777z]9m",
        "W": "234m1133p789s[222z]",
        "N": "2356m28p1134s666z",
    }
    page = Page(calculator := ScoreCalculator(hands["S"], "classical"))
    for seat in ("East", "West", "North"):
        page.enter(f"{seat}'s hand", hands[seat[0]])
    table = mj.settle(hands, winner="S", winning_tile="9m")
    shown = [(int(row[2]), int(row[3].replace("−", "-"))) for row in page.rows("Seats")]
    assert shown == list(zip(table.value, table.delta, strict=True))
    assert calculator.score.payments == dict(zip(table.seat, table.delta, strict=True))
    assert calculator.score.points == table.delta[1]
    page.enter("West's hand", "234m")
    assert page.says("message").startswith("In West's hand: ")
    page.click("Clear")
    assert [text for label, text in page.values().items() if label.endswith("'s hand")] == [""] * 3


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        ("123m456p789s11z[222m]5f", "The shape is complete, but it may not be declared."),
        ("123m456p789s11z[777z]", "The hand is complete, and may be declared only if self-drawn."),
        ("123456789p11z[777z]", "The hand is complete, and may be declared."),
        ("123m456p789s1z[222m]5f", "The shape is ready, but no wait may be declared."),
        (
            "123m456p789s1z[777z]",
            "Ready. 3 tiles left would complete it: 0 may win on a discard, and 3 self-drawn.",
        ),
    ],
)
def test_the_explorer_says_what_may_be_declared(hand, said):
    assert Page(HandExplorer(hand)).says("verdict").startswith(said)


def test_the_gold_bar_is_not_under_the_dora_nor_under_a_win():
    page = Page(HandExplorer("3456m23456p67888s", "riichi", dora_indicators="2m"))
    assert page.says("star") == "Throw 6 of characters"
    assert page.rows("Discards")[1][0] == "Throw 3 of charactersas fast"
    page.enter("Hand", "345m234567p67888s")
    assert not page.all("star")


def test_the_explorer_knows_a_win_on_flowers():
    page = Page(HandExplorer("123456m456p11789s55z12345678f", "taiwanese"))
    assert page.says("verdict") == "The hand has won with all the flowers. It has 8 tai."


@pytest.mark.parametrize(
    ("hand", "rules"),
    [("445679m455799s33z", "hong_kong"), ("2359m3467p15s2z[789s]", "riichi"), (None, "american")],
)
def test_a_discard_leaves_the_useful_tiles_that_were_promised(hand, rules):
    page = Page(explorer := HandExplorer(hand, rules))
    best = mj.discards(explorer.hand, rules).iloc[0]
    page.click(f"Throw {label_of(best.discard)}", within="Hand")
    assert f"{best.legal_distance} from ready for a legal win. It has {best.legal_ukeire} useful" in page.text
    assert len(page.named("Useful tiles")) == len(read_tiles(best.legal_tiles))


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        ({"Dora indicators": "8z"}, "In Dora indicators: "),
        ({"Own discards": "5555s"}, "Own discards has one 5s too many"),
        ({"Riichi sticks": "1,5"}, "Riichi sticks must be a whole number"),
        ({"Ippatsu": True}, "Ippatsu follows a riichi. Choose Riichi."),
        ({"First turn": True, "Riichi": True}, "First turn and Riichi can't go together"),
        ({"After a kong": True}, "After a kong is a win on one's own replacement tile. Choose Self-draw."),
        ({"Hand": "222m44446666p1j88m"}, "Set Rules to 'american'."),
        ({"Honba": "first_turn"}, "not 'first_turn'"),
    ],
)
def test_a_message_names_the_box_by_its_label(entries, said):
    page = Page(ScoreCalculator(rules="riichi"))
    for label, value in entries.items():
        page.enter(label, value)
    assert said in page.says("message")


@pytest.mark.parametrize("widget", [HandExplorer, ScoreCalculator])
def test_a_refused_option_stays_in_its_box_and_fades_the_answer(widget):
    page = Page(widget())
    page.enter("Minimum fan", "3 fan")
    page.enter("Seat", "West")
    assert page.values()["Minimum fan"] == "3 fan" and page.all("stale")
    assert page.says("message").startswith("Minimum fan must be")
    assert [label for label, box in page.controls().items() if box.get("aria-invalid")] == ["Minimum fan"]
    page.enter("Minimum fan", "2")
    assert page.widget.rules.min_fan == 2 and not page.all("stale")


@pytest.mark.parametrize("preset", ["hong_kong", "classical", "taiwanese"])
@pytest.mark.parametrize("widget", [HandExplorer, ScoreCalculator])
def test_the_example_suits_the_tiles_in_play(widget, preset):
    assert Page(widget(rules=mj.load_rules(preset, removed="suit"))).says("message") == HINT


def test_a_style_without_words_has_a_title_and_examples(monkeypatch):
    monkeypatch.setattr("mjstats.ui.widgets.words.words_of", lambda rules: Words())
    rules = mj.load_rules("taiwanese", removed="2-8")
    assert preset_title("hong_kong_3p") == "Hong kong 3p"
    assert [mj.shanten(example_hand(rules, winning), rules) for winning in (True, False)] == [-1, 0]


def test_seen_tiles_may_be_a_column_of_a_table():
    assert HandExplorer(visible=pd.Series(["2z", "3z"])).situation == {"visible": "23z"}
