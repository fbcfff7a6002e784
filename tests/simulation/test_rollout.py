from collections import Counter
from math import comb

import pandas as pd
import pytest

import mjstats as mj
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE
from mjstats.tiles.hand import read_tiles
from tests.sizes import FULL

HAND = "445679m455799s33z"
NO_FLOWERS = mj.load_rules("hong_kong", flowers=False, min_fan=0)
FAST = mj.strategy("fast")


def rollout(*arguments, **keywords):
    return mj.rollout(*arguments, **{"players": "fast", "seed": 1, "progress": False} | keywords)


class Idle(mj.Strategy):
    """Throws what it draws, and claims nothing."""

    def choose(self, view, actions):
        return next(a for a in actions if a.kind == "pass" or (a.kind, a.tiles) == ("discard", (view.drawn,)))


@pytest.mark.parametrize("visible", ["", "1s4s4s9p9p9p"])
def test_a_ready_hand_among_idle_players_wins_as_the_closed_form_says(visible):
    """Every tile that is drawn from here on is either ours or thrown, so any of them can win."""

    class Waiting(mj.Strategy):
        pass

    turn, trials = 20, 300
    seen = len(visible) // 2
    unseen, outs = 136 - 13 - seen, 8 - visible.count("1s") - visible.count("4s")
    draws = 136 - 52 - 4 * (turn - 1)
    exact = 1 - comb(unseen - outs, draws) / comb(unseen, draws)
    players = [Waiting, Idle, Idle, Idle]
    table = rollout(
        "123456789m23s11z", NO_FLOWERS, turn=turn, trials=trials, players=players, seat="E", visible=visible
    )
    assert len(table) == 1 and abs(table.win[0] - exact) < 3 * (exact * (1 - exact) / trials) ** 0.5


@pytest.mark.parametrize(
    ("rules", "hand", "situation", "tiles_left"),
    [
        (NO_FLOWERS, "4456m455799s3z[123p]", {"seat": "W", "discarded": "19p", "visible": "777z2s"}, 84 - 18),
        (
            "riichi",
            "44067m455799s(3333z)",
            {"dora_indicators": "12p", "visible": "0p", "honba": 2},
            70 - 18 - 1,
        ),
    ],
)
def test_the_hero_meets_the_position_that_was_given(rules, hand, situation, tiles_left):
    first_views = []

    class Hero(mj.Strategy):
        def choose(self, view, actions):
            if view.turn == 5:
                first_views.append((view, actions))
            return super().choose(view, actions)

    table = rollout(hand, rules, turn=5, trials=3, players=[Hero, Idle, Idle, Idle], **situation)
    assert len(first_views) == 3 * len(table)
    assert Counter(actions[-1].tiles[0] for _, actions in first_views) == dict.fromkeys(table.discard, 3)
    for view, _ in first_views:
        assert (str(view.hand), view.tiles_left) == (hand, tiles_left)
        assert situation.items() - view.situation.items() <= {("visible", situation["visible"])}
        mj.discards(view.hand, rules, **view.situation)  # refuses a fifth copy
    assert len({str(view.piles) for view, _ in first_views}) == 3


def test_the_first_turn_is_a_simulation_with_that_hand():
    hand = "1135m299p457s156z"
    table = rollout(hand, "hong_kong", trials=6000, seat="E")
    simulated = mj.simulate(deals=6000, hand=hand, seat="E", players="fast", seed=2, progress=False).summary()
    for name in ("win", "deal_in"):
        assert abs(table[name][0] - simulated[name][0]) < table[f"{name}_high"][0] - table[f"{name}_low"][0]


def test_a_row_per_discard_with_paired_intervals():
    table = rollout(HAND, "riichi", turn=6, trials=500, dora_indicators="1z")
    assert sorted(table.discard) == sorted(mj.discards(HAND).discard)
    assert table.points.is_monotonic_decreasing and table.gain[0] == table.gain_low[0] == 0
    by_discard = table.set_index("discard")
    assert by_discard.win_low["9m"] > by_discard.win_high["6m"] - 0.03
    pd.testing.assert_frame_equal(
        table, rollout(HAND, "riichi", turn=6, trials=500, dora_indicators="1z", workers=1)
    )


def test_furiten_and_riichi_carry_into_the_play():
    hand, how = "123456789m23s11p", {"riichi": True, "turn": 8, "trials": 600}
    free, furiten = (
        rollout(hand, "riichi", discarded="9s", **how),
        rollout(hand, "riichi", discarded="1s", **how),
    )
    assert furiten.win_high[0] < free.win_low[0]


def test_the_others_do_not_defend_against_a_riichi_before_its_turn():
    """Nor may they take one of its waits for safe, though the hero sits out and can't win on it."""
    seen = []

    class Watcher(Idle):
        def choose(self, view, actions):
            if view.drawn:
                seen.append(
                    (
                        view.turn,
                        view.riichi["E"],
                        view.riichi["E"] and {"1s", "4s"} & {*tiles(view.passed["E"])},
                    )
                )
            return super().choose(view, actions)

    players = [mj.Strategy, Watcher, Idle, Idle]
    rollout("123456789m23s11p", "riichi", seat="E", riichi=True, turn=8, trials=5, players=players)
    assert {declared for turn, declared, _ in seen if turn < 7} == {False}
    assert {(declared, bool(waits)) for turn, declared, waits in seen if turn == 8} == {(True, False)}


def test_a_wall_too_short_to_replace_its_flowers_is_refused():
    visible = "123456789m" * 4 + "123456789p" * 4 + "123456789s" * 4 + "111z"
    with pytest.raises(mj.HandError, match="too few"):
        rollout("2223334445556z", "hong_kong_2p", visible=visible, trials=1)


def test_hidden_tiles_come_only_from_the_unseen():
    hands = []

    class Spy(Idle):
        def choose(self, view, actions):
            hands.append(str(view.hand))
            return super().choose(view, actions)

    rollout(
        "1111m234567p555z", NO_FLOWERS, turn=3, trials=10, players=[Idle, Spy, Spy, Spy], visible="5z7777z"
    )
    held = [mj.Hand(hand).counts for hand in hands]
    assert len(held) > 300 and not any(counts[0] or counts[31] or counts[33] for counts in held)


@pytest.mark.parametrize(
    ("hand", "rules", "keywords", "words"),
    [
        ("123m11z", "hong_kong", {}, "13"),
        (HAND, "hong_kong", {"turn": 0}, "turn must"),
        (HAND, "riichi", {"turn": 19}, "from 1 to 18"),
        (HAND, "hong_kong", {"trials": 0}, "trials must"),
        (HAND, "riichi", {"riichi": True}, "ready"),
        (HAND, "riichi", {"dora_indicators": "12346p"}, "four kongs"),
        (HAND, "hong_kong", {"visibel": "1m"}, "visible"),
        (HAND, "hong_kong", {"visible": "123456789p" * 4 + "124567z" * 4 + "123m1236s" * 4}, "too few"),
    ],
)
def test_bad_input(hand, rules, keywords, words):
    with pytest.raises(mj.MahjongError, match=words):
        rollout(hand, rules, **keywords)


def test_a_late_turn_with_every_discard_visible_warns_of_a_low_risk(recwarn):
    hand, how = "123456789m23s11z", {"turn": 15, "trials": 5}
    rollout(hand, "hong_kong", **how)
    rollout(hand, "hong_kong", visible="14s", **how)
    assert not recwarn
    with pytest.warns(UserWarning, match="deal_in is too low"):
        rollout(hand, "hong_kong", visible="19m123789p789s234567z" * 3, **how)


@pytest.mark.parametrize(
    ("hand", "rules"),
    [("55z(1111m)(2222m)[3333s][4444s]", "riichi"), (HAND, mj.load_rules("riichi", abortive_draws=False))],
)
def test_five_indicators_where_the_deal_goes_on(hand, rules):
    table = rollout(hand, rules, turn=6, trials=100, dora_indicators="12346p")
    assert 0 < table.win[0] < 1


class Open(mj.Strategy):
    """Plays as `fast`, and keeps its views. Together they show all the hands."""

    def __init__(self):
        self.views = []

    def choose(self, view, actions):
        self.views.append(view)
        return FAST.choose(view, actions)


def late_positions(rules, where, count):
    results = mj.simulate(rules, 60, players="fast", seed=1, progress=False)
    rows = results.decisions().query(where)
    assert len(rows) >= count
    return [
        results.position(row.deal, step=row.step) for row in rows.sample(count, random_state=1).itertuples()
    ]


def partly_known(position, how):
    """The position as it is, or with less said of the others."""
    if how == "whole":
        return position
    known = {"offered": position.offered, "discarder": position.discarder, "drawn": position.drawn}
    if how == "pooled":
        return mj.Position(position.hand, position.rules, turn=position.turn, **known, **position.situation)
    seat = "W" if position.seat != "W" else "E"
    known |= {
        "piles": {seat: position.piles[seat]},
        "melds": {seat: position.melds[seat]},
        "seat": position.seat,
    }
    return mj.Position(position.hand, position.rules, turn=position.turn + 1, **known)


@pytest.mark.filterwarnings("ignore:So many tiles")
@pytest.mark.parametrize("how", ["whole", "pooled", "one seat"])
@pytest.mark.parametrize(
    ("rules", "turn"), [("hong_kong", 12), ("riichi", 11), ("riichi_3p", 8), ("american", 11)]
)
def test_every_table_agrees_with_the_position_and_has_each_tile_once(rules, turn, how):
    for real in late_positions(rules, f"turn == {turn} and action in ('discard', 'pass')", 3):
        if real.drawn is None and not real.offered:
            continue
        position, player = partly_known(real, how), Open()
        rollout(position, trials=2, players=player, actions=position.actions[-1:])
        assert player.views
        for view in player.views:
            copies = Counter(KIND_OF_FACE[face] for face in [*view.facts.face_up(), *view.facts.concealed()])
            assert all(count <= position.rules.copies[kind] for kind, count in copies.items())
            for seat, pile in position.discarded.items():
                assert tiles(view.discarded[seat])[: len(tiles(pile))] == tiles(pile)
            for seat, sets in position.melds.items():
                assert [one.lowest_kind for one in view.melds[seat][: len(sets)]] == [
                    one.lowest_kind for one in sets
                ]
        if how == "whole":
            assert max(view.tiles_left for view in player.views) in range(
                real.tiles_left - 2, real.tiles_left + 1
            )


def tiles(text):
    return [FACE_NAMES[face] for face in read_tiles(text)] if text else []


def test_a_riichi_opponent_is_ready_on_tiles_that_it_has_not_thrown_or_let_pass():
    piles = {"E": "1z2z9s8s2p6m3s", "S": "9m1s3z4z1p7z", "W": "1z9p2m7s4p5z"}
    position = mj.Position("3456m23456p67888s", "riichi", piles=piles, riichi={"W": 5}, dora_indicators="2m")
    player = Open()
    rollout(position, trials=40, players=player, actions=[mj.Action("discard", "8s")])
    hands = {view.hand - view.drawn for view in player.views if view.seat == "W" and view.drawn}
    safe = set(tiles(piles["W"]) + tiles(position.passed["W"]))
    assert len(hands) > 30 and safe >= {"6m", "3s", "7z"}
    for hand in hands:
        waits = set(mj.waits(hand, "riichi")["tile"])
        assert waits and not waits & safe, hand


def test_a_far_hand_against_a_double_riichi_loses_points():
    position = mj.Position("147m258p369s12345z", "riichi", piles={"E": "9m"}, riichi={"E": 1})
    table = rollout(position, trials=400, players="balanced")
    calm = rollout(position.hand, "riichi", trials=400, players="balanced")
    assert (table.points_high < -500).all() and table.win.max() < calm.win.min()


def test_a_tile_in_a_riichis_pile_is_safe_and_a_middle_tile_is_not():
    """With one draw left, nothing else can happen."""
    position = mj.Position(
        "147m258p369s12345z",
        "riichi",
        turn=17,
        tiles_left=0,
        piles={"E": "9s"},
        riichi={"E": 1},
        melds=dict.fromkeys("EWN", ""),
    )
    table = rollout(position, trials=500, players=[FAST, *["cautious"] * 3]).set_index("discard")
    assert table.deal_in["9s"] < 0.02 and table.deal_in["5p"] > 0.05


@pytest.mark.parametrize("rules", ["riichi", "hong_kong"])
def test_rollouts_of_real_positions_end_as_such_deals_do(rules):
    results = mj.simulate(rules, 1500, players="fast", seed=3, progress=False)
    rows = results.decisions().query("action == 'discard' and turn == 12").drop(columns="dealt_in")
    rows = rows.merge(results.seats, on=["deal", "seat"])
    rolled = pd.concat(
        rollout(
            results.position(row.deal, step=row.step),
            trials=25,
            seed=row.Index,
            workers=1,
            actions=[mj.Action("discard", row.tiles)],
        )
        for row in rows.sample(200 if FULL else 100, random_state=1).itertuples()
    )
    assert rolled.deal_in.mean() == pytest.approx(rows.dealt_in.mean(), rel=0.2)


def test_actions_compare_a_claim_with_a_pass_and_riichi_with_none():
    offered = mj.Position("345m23456p67888s", "riichi", offered="7p", turn=5, dora_indicators="1z")
    table = rollout(offered, trials=200, actions=offered.actions).set_index("action")
    assert sorted(table.index) == ["chow", "pass", "win"] and table.tiles["chow"] == "567p"
    assert table.win["win"] == 1 > table.win["pass"] and table.points["win"] >= 2000
    assert len(rollout(offered, trials=5)) == 1
    ready, player = mj.Position("3456m23456p67888s", "riichi", turn=5), Open()
    rollout(ready, trials=3, players=[FAST, player, player, player], actions=[mj.Action("riichi", "6m")])
    assert all(view.riichi["S"] for view in player.views if view.discarded["S"])


def test_what_is_said_of_the_wall_and_of_riichi_holds():
    last = mj.Position("3456m23456p67888s", "riichi", turn=18, tiles_left=0)
    assert rollout(last, trials=100).win.max() == 0
    keywords = {"offered": "1z", "turn": 10, "dora_indicators": "9p"}
    quiet = mj.Position("123m456p789s1122z", "riichi", riichi={"E": False}, **keywords)
    win = mj.score("123m456p789s11122z", "riichi", winning_tile="1z", dora_indicators="9p").points
    assert rollout(quiet, trials=100, actions=quiet.actions[:1]).points[0] == win


@pytest.mark.parametrize("rules", ["hong_kong", "taiwanese", "american"])
def test_the_last_discard_of_a_drawn_deal_is_played_out(rules):
    results = mj.simulate(rules, 3, players="random", seed=1, progress=False)
    row = results.decisions().iloc[-1]
    position = results.position(row["deal"], step=row["step"])
    assert position.tiles_left == 0 and rollout(position, trials=20).win.max() == 0


def test_a_hand_that_can_win_is_told_so():
    with pytest.warns(UserWarning, match="can win now"):
        rollout(mj.Position("123m456p789s11222z", "riichi", turn=5, drawn="2z"), trials=2)


def test_a_pass_of_the_charleston_is_played_out():
    position = mj.Position("2224m4666p888s1j1f", "american", passing="first_left", given="4m")
    table = rollout(position, trials=60, actions=[mj.Action("give", "2m"), mj.Action("pass")])
    assert len(table) == 2 and (table.win > 0).all()


def test_a_position_takes_nothing_beside_it():
    position = mj.Position(HAND, "riichi")
    for keywords, words in (
        ({"turn": 3}, "turn can't"),
        ({"visible": "1z"}, "visible can't"),
        ({"rules": "hong_kong"}, "own rules"),
        ({"actions": [mj.Action("pass")]}, "legal ones are: discard"),
        ({"actions": []}, "legal ones"),
    ):
        with pytest.raises(mj.MahjongError, match=words):
            rollout(position, **keywords)
    with pytest.raises(mj.MahjongError, match="needs rules"):
        rollout(HAND)
