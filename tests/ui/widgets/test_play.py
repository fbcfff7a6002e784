"""`Play`, against a `Game` that is played without it."""

import json
import re
from itertools import pairwise

import pytest

import mjstats as mj
from mjstats.rules.loading import PRESETS
from mjstats.ui.widgets.advice_view import advice_rows, advice_table
from mjstats.ui.widgets.parts import signed
from mjstats.ui.widgets.play.standing import standing
from mjstats.widgets import Play
from tests.ui.widgets.page import Page, label_of, text_of
from tests.ui.widgets.playing import (
    check_nothing_is_hidden,
    click,
    eager,
    eventful_seed,
    faces_in,
    first_seed,
    moves_of,
)

MARKUP = "<img src=x>&amp;"


def play_through(page, moves):
    for position, action in moves:
        assert page.widget.position == position
        click(page, position, action)


def naive(position):
    """It goes for any complete shape, whatever the minimum."""
    return mj.strategy("naive").choose(position, position.actions)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_deal_shows_no_hidden_tile_and_ends_as_the_game_does(preset):
    check_a_whole_deal(preset, eventful_seed(preset))


@pytest.mark.parametrize(
    ("preset", "options", "kind"),
    [
        ("sichuan", {"exchange": True}, "give"),
        ("american", {"blanks": 4}, "blank"),
        ("taiwanese", {"declared_ready": True, "winds_from_dice": True}, "riichi"),
    ],
)
def test_a_whole_deal_with_a_move_that_an_option_adds(preset, options, kind):
    rules = mj.load_rules(preset, **options)
    check_a_whole_deal(rules, first_seed(rules, lambda moves: kind in [action.kind for _, action in moves]))


def test_a_hint_says_ready_for_a_taiwanese_declaration():
    rules = mj.load_rules("taiwanese", declared_ready=True)
    position = mj.Position("123456789m23p67888s1z", rules, turn=5)
    words = text_of(advice_table(rules, advice_rows(position), len(position.actions)))
    assert "Declare ready with" in words and "riichi" not in words.lower()


def test_the_other_widgets_say_ready_too():
    rules = mj.load_rules("taiwanese", declared_ready=True)
    for widget in (mj.widgets.ScoreCalculator(rules=rules), mj.widgets.HandExplorer(rules=rules)):
        words = text_of(Page(widget).root)
        assert "Declared ready" in words and "Double riichi" not in words


def check_a_whole_deal(rules, seed):
    moves, results = moves_of(rules, seed)
    page, events = Page(play := Play(rules, seed=seed)), results.events(0)
    for position, action in moves:
        check_nothing_is_hidden(page, position, events)
        assert not page.says("message") and not text_of(page.all("remarks")[0][-1])  # where a fault would be
        controls = [json.loads(node.get("data-do")) for node in page.all("board")[0].iter("button")]
        offered = {position.actions[control[2]] for control in controls if control[0] == "act"}
        begun = [control[2] for control in controls if control[0] == "begin"]
        assert offered == {one for one in position.actions if one.kind not in begun}
        click(page, position, action)
    assert play.position is None and ("You win!" in page.text) == results.seats.won[0]
    assert [row[-2] for row in page.rows("Scores")] == list(map(signed, results.seats.delta))
    others = page.rows("Other payments") if len(results.side_payments) else []
    assert sum(int(row[-1]) for row in others) == results.side_payments.amount.sum()
    for win in results.wins.itertuples():
        assert re.search(
            rf"(^| ){win.value:,} {results.rules.unit}\b[^.]*\. \w+ gains {win.points:,}\.",
            page.says("verdict"),
        )


def test_the_state_has_only_the_page_and_nothing_that_gives_the_wall_away():
    play = Play(seed=987654321)
    play._settle()
    state = {key: value for key, value in play.get_state().items() if key not in ("_art", "_css", "_esm")}
    assert state.pop("_page")["html"] and state.pop("_id")
    other = Play(seed=1).get_state()
    assert {key for key in state if state[key] != other[key]} <= {"layout"}
    assert "987654321" not in play._page["html"]


def test_undo_goes_back_to_each_decision_and_a_late_click_does_nothing():
    moves, _ = moves_of("riichi", 2)
    page = Page(play := Play("riichi", seed=2))
    late = next(page.named("Hand").iter("button")).get("data-do")
    play_through(page, moves)
    for position, _ in reversed(moves):
        page.click("Undo")
        assert play.position == position and len(play.results) == 0
    page.send(late)
    assert play.position == moves[0][0]


class Listener(mj.Strategy):
    """`balanced`, which notes the calls of its hooks."""

    def __init__(self):
        self.heard = []

    def begin(self, view):
        self.heard.append(view)

    def choose(self, view, actions):
        return mj.strategy("balanced").choose(view, actions)

    def end(self, events):
        self.heard.append(events)


def test_an_opponent_hears_what_it_would_in_a_simulation_and_begins_again_after_undo():
    rules, played, simulated = mj.load_rules("hong_kong_2p", rounds=1, min_fan=0), Listener(), Listener()
    mj.simulate(rules, matches=1, players=["balanced", simulated], seed=1, progress=False)
    page = Page(play := Play(rules, players=played, match=True, seed=1))

    def play_the_deal():
        while position := play.position:
            click(page, position, mj.strategy("balanced").choose(position, position.actions))

    play_the_deal()
    first_begin, first_end, second_begin = simulated.heard[:3]
    assert played.heard == [first_begin, first_end, second_begin]
    page.click("Undo")
    play_the_deal()
    assert played.heard[3:] == [first_begin, first_end, second_begin]


def test_a_match_waits_after_each_deal_and_ends_with_the_places():
    rules = mj.load_rules("hong_kong_2p", rounds=1, min_fan=0)
    moves, results = moves_of(rules, 1, seat=1, match=True)
    page, pauses = Page(play := Play(rules, seat="S", match=True, name=MARKUP, seed=1)), 0
    for position, action in moves:
        if play.position is None:
            page.click("Next deal")
            pauses += 1
        assert play.position == position and MARKUP in page.says("bottom")
        click(page, position, action)
    assert pauses == len(results) - 1 > 0
    mine = results.matches.iloc[1]
    assert [MARKUP, f"{mine.score:,}".replace("-", "−")] == page.rows("Places")[mine.final_rank - 1][1:]
    assert page.root.find(".//img") is None and play.results.players[1] == MARKUP
    page.click("Play again")
    assert play.position.seat == "E" and len(play.results) == 0


def test_a_beginner_is_told_why_a_hand_may_not_be_declared():
    def is_refused(position):
        return position.drawn and mj.shanten(position.hand) == -1 and position.actions[0].kind != "win"

    seed = first_seed("hong_kong", lambda moves: any(is_refused(position) for position, _ in moves), naive)
    page, said = Page(Play(seed=seed)), []
    for position, action in moves_of("hong_kong", seed, naive)[0]:
        said.append(page.says("remarks"))
        if is_refused(position):
            fan = mj.score(
                position.hand, "hong_kong", winning_tile=position.drawn, self_draw=True, seat="E"
            ).value
            assert f"may not be declared. The hand has {fan} fan, and the minimum is 3." in said[-1]
        click(page, position, action)
    assert any("could not be declared" in text or "only if you draw it" in text for text in said)


def test_a_hand_that_can_win_only_self_drawn_is_not_called_far_from_ready():
    def said(hand):
        position = mj.Position(hand, "hong_kong", seat="E", turn=9, flowers={"E": "1f"})
        return standing(position, None)[0].text

    # Four chows and the own flower are two fan, and the self-draw is the third.
    assert mj.score("678m66p123345s[234m]1f", "hong_kong", winning_tile="4s", seat="E", self_draw=True).legal
    assert said("678m66p12335s3z[234m]").startswith(
        "The right discard makes you ready, but only for a win on"
    )
    assert said("678m66p1233s34z[234m]").startswith("You are 1 from ready, but only for a win on a tile that")
    assert said("678m66p12335s3z234m") == "The right discard makes you ready."
    assert said("66p12335s3z[234m][999m]").startswith("Your shape is ready, but a hand that may be declared")


def test_a_winning_tile_that_may_not_be_claimed_is_explained():
    def missed(moves):
        for (before, action), (after, _) in pairwise(moves):
            if action.kind == "discard" and after.drawn and mj.shanten(before.hand) == 0:
                rest = list(before.hand.tiles)
                rest.remove(action.tiles[0])
                waits = set(mj.waits("".join([*rest, *map(str, before.hand.melds)])).tile)
                thrown = {e["pai"] for e in after.events[len(before.events) + 1 :] if e["type"] == "dahai"}
                if len(waits & thrown) == 1:
                    return after, (waits & thrown).pop()

    seed = first_seed("hong_kong", missed, naive)
    moves, page = moves_of("hong_kong", seed, naive)[0], Page(Play(seed=seed))
    position, tile = missed(moves)
    play_through(page, moves[: [one for one, _ in moves].index(position)])
    assert re.search(rf"{label_of(tile)} completes your shape, but .* the minimum is 3", page.says("remarks"))


def test_riichi_is_a_button_and_then_a_tile():
    seed = first_seed("riichi", lambda moves: any(action.kind == "riichi" for _, action in moves))
    moves, page = moves_of("riichi", seed)[0], Page(play := Play("riichi", seed=seed))
    place = [action.kind for _, action in moves].index("riichi")
    play_through(page, moves[:place])
    page.click("Declare riichi")
    labels = {node.get("aria-label") for node in page.named("Hand").iter("button")}
    assert labels == {f"Riichi {label_of(a.tiles[0])}" for a in play.position.actions if a.kind == "riichi"}
    page.click("Declare riichi")
    play_through(page, moves[place:])
    assert play.results.seats.riichi_turn[0] == moves[place][0].turn


def test_the_card_is_laid_out_as_near_as_the_routes_say():
    page = Page(Play("american", seed=3))
    for position, action in moves_of("american", 3)[0]:
        routes = mj.routes(position).set_index("pattern").distance
        for row, drawn in zip(page.rows("Routes"), page.named("Routes").find("tbody"), strict=True):
            lacking = 14 - faces_in(drawn[-1]).total()
            assert faces_in(drawn[-1], without="none").total() == 14 and lacking == routes[row[0]] + 1
        click(page, position, action)


def test_a_hint_is_the_advice_and_its_row_can_be_played():
    page = Page(play := Play("riichi", seed=2))
    assert page.named("Advice") is None
    page.click("Hint")
    advice = mj.advise(play.position)
    assert [row[1] for row in page.rows("Advice")] == [signed(round(points)) for points in advice.points[:3]]
    assert text_of(page.all("star")[0]) == f"Throw {label_of(advice.tiles[0])}"
    page.send(list(page.named("Advice").iter("button"))[1].get("data-do"))
    assert play.position.discarded["E"] == advice.tiles[1] and page.named("Advice") is None


def test_the_review_finds_a_planted_mistake_and_plays_on_from_it():
    def careless(position):
        """The advice, but for the worst discard on turn 5."""
        row = mj.advise(position).iloc[-1 if position.turn == 5 and position.drawn else 0]
        return next(one for one in position.actions if one == mj.Action(row.action, row.tiles))

    moves, page = moves_of("riichi", 2, careless)[0], Page(play := Play("riichi", seed=2))
    play_through(page, moves)
    page.click("Review my play")
    position = next(position for position, _ in moves if position.turn == 5 and position.drawn)
    [row] = page.rows("Costliest decisions")
    assert (row[0], row[3]) == ("Turn 5", signed(-round(mj.advise(position).points_lost.iloc[-1])))
    assert page.all("course")[0].find(".//circle/title").text == "Turn 5"
    page.click("Turn 5")
    assert "chosen" in page.rows("Advice")[-1][0]
    page.click("Play on from here")
    assert play.position == position


@pytest.mark.parametrize("preset", ["hong_kong", "taiwanese", "riichi_3p", "hong_kong_2p"])
def test_the_opening_takes_the_dealt_tiles_out_of_a_whole_wall(preset):
    page, rules = Page(play := Play(preset, seat="S", opening=True, seed=3)), mj.load_rules(preset)

    def wall():
        return len(page.all("h1")) + 2 * len(page.all("h2"))

    assert wall() == sum(rules.copies)
    page.click("Next")
    total = sum(int(die.get("aria-label")[-1]) for die in page.all("die"))
    assert page.says("acting").startswith(["East", "South", "West", "North"][(total - 1) % rules.players])
    page.click("Next")
    assert len(page.all("counted-off")) == total
    page.click("Next")
    assert faces_in(*page.all("hand")).total() == 4 and wall() == sum(rules.copies) - 4 * rules.players
    while "Next" in page.says("offers"):
        page.click("Next")
    assert wall() == sum(rules.copies) - rules.hand_size * rules.players - 1
    dealt = mj.Hand(" ".join(moves_of(preset, 3, seat=1)[1].events(0)[0]["tehais"][1]))
    assert sorted(tile for tiles in page.tiles("Hand") for tile in tiles) == sorted(
        [*dealt.tiles, *dealt.flowers]
    )
    page.click("Play", within="Actions")
    assert not page.all("wall") and play.position.seat == "S"


def test_other_settings_never_end_a_game_that_has_begun():
    page = Page(play := Play(seed=1))
    page.enter("Rules", "Riichi")
    position = play.position
    assert position.rules.preset == "riichi"
    click(page, position, eager(position))
    position = play.position
    page.enter("Rules", "Hong Kong")
    page.enter("Minimum fan", "1")
    assert play.position == position and "goes on as it began" in page.text
    page.click("New game")
    assert play.position.rules.min_fan == 1


def test_an_opponent_that_fails_leaves_the_game_where_it_was():
    class Faulty(mj.Strategy):
        def choose(self, view, actions):
            raise mj.MahjongError(MARKUP)

    page = Page(play := Play(players=Faulty(), seed=1))
    click(page, position := play.position, position.actions[-1])
    assert page.says("message") == MARKUP and play.position == position


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": ["fast", "fast"]}, "3 opponents"),
        ({"players": "best"}, "no strategy"),
        ({"rules": "riichi_3p", "seat": "N"}, "seat"),
        ({"match": "yes"}, "true or false"),
        ({"name": 3}, "name is a text"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(mj.MahjongError, match=words):
        Play(**arguments)
