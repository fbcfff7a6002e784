"""Every call about a hand takes a position, and answers as it does for the same keywords."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import mjstats as mj
from mjstats import styles
from mjstats.analysis.odds.odds import draws_left
from tests.sizes import FULL

PRESETS = ["hong_kong", "hong_kong_3p", "classical", "taiwanese", "riichi", "riichi_3p", "american"]
HAND, WAITING = "3456m23456p67888s", "456m23456p67888s"
TABLE = {"turn": 7, "dora_indicators": "2m", "piles": {"W": "1z9p2m7s4p"}, "riichi": {"W": 5}}


def played(preset, actions):
    """Some positions of seeded deals at which one of these actions was taken."""
    results = mj.simulate(preset, 6, seed=1, workers=1, progress=False)
    rows = results.decisions().query("action in @actions")
    rows = rows.sample(min(len(rows), 40 if FULL else 4), random_state=0)
    assert len(rows) >= 3
    return [results.position(row.deal, step=row.step) for row in rows.itertuples()]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_about_to_discard(preset):
    for position in played(preset, ["discard"]):
        hand, keywords = position.hand, {"rules": position.rules, **position.situation}
        whole = mj.discards(hand, **keywords)
        allowed = whole[whole["discard"].isin(position.discardable)].reset_index(drop=True)
        if len(allowed) < len(whole):
            assert_frame_equal(mj.discards(position), allowed)
            continue
        for call in (mj.discards, mj.routes):
            assert_frame_equal(call(position), call(hand, **keywords))
        a, b = mj.discards(position)["discard"].iloc[[0, -1]]
        assert mj.explain(position, a, b) == mj.explain(hand, a, b, **keywords)
        assert mj.shanten(position) == mj.shanten(hand, position.rules)
        few = {"draws": 2, "nearest_only": True}
        assert_frame_equal(mj.odds(position, **few), mj.odds(hand, **few, **keywords))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_that_is_offered_a_tile(preset):
    for position in played(preset, ["chow", "pung", "expose", "pass"]):
        hand, keywords = position.hand, {"rules": position.rules, **position.situation}
        for call in (mj.ukeire, mj.waits, mj.routes):
            assert_frame_equal(call(position), call(hand, **keywords))
        table = mj.calls(position)
        assert_frame_equal(table, mj.calls(hand, position.offered, discarder=position.discarder, **keywords))
        assert set(table["claim"]) == {action.kind for action in position.actions}


def test_a_position_knows_what_keywords_do_not():
    offer = {"offered": "4p", "turn": 9, "riichi": {"S": 5}}
    free, passed = (
        mj.Position(WAITING, "riichi", **offer),
        mj.Position(WAITING, "riichi", passed={"S": "1p"}, **offer),
    )
    assert mj.calls(free)["claim"].tolist() == ["win", "pass"]
    assert mj.waits(free)["legal"].all() and not mj.waits(free)["furiten"].any()
    assert mj.calls(passed)["claim"].tolist() == ["pass"]
    assert mj.waits(passed)["furiten"].all() and not mj.waits(passed)["legal"].any()
    last = mj.Position(WAITING, "riichi", offered="8s", turn=18, tiles_left=0)
    assert "pung" in set(mj.calls(WAITING, "8s", "riichi")["claim"]) - set(mj.calls(last)["claim"])


@pytest.mark.parametrize("preset", ["riichi", "riichi_3p", "hong_kong", "taiwanese"])
def test_draws_left_are_those_that_came_when_nobody_claimed_or_won(preset):
    game, seen = mj.Game(preset, seed=2), []
    while not game.over:
        seen.append(game.position)
        game.push(next(one for one in game.position.actions if one.kind in ("pass", "discard")))
    errors = []
    for step, position in enumerate(seen):
        came = sum(later.seat == position.seat and later.offered is None for later in seen[step + 1 :])
        errors.append(draws_left(position) - came)
    assert max(map(abs, errors)) <= (preset == "taiwanese")  # its dead wall may hide flowers
    late = seen[-12]
    assert mj.odds(late, by_draw=True, nearest_only=True)["draws"].max() == draws_left(late) > 0


def test_barred_tiles_are_left_out():
    claimed = mj.Position("2345m456p78s11z[345m]", "riichi", claimed="5m", turn=5)
    for table in (mj.discards(claimed), mj.odds(claimed, draws=3), mj.routes(claimed).dropna()):
        assert len(table) and not {"2m", "5m"} & set(table["discard"])
    with pytest.raises(mj.HandError, match="5m may not be thrown"):
        mj.explain(claimed, "5m", "3m")
    table = {"drawn": "9s", "turn": 8, "riichi": {"S": 2}}
    for pile, furiten in (("9p9p9p9p2z", True), ("9p9p9p9p3z", False)):
        declared = mj.Position("123m456p7899s1122z", "riichi", piles={"N": pile}, **table)
        assert mj.discards(declared)[["discard", "furiten"]].values.tolist() == [["9s", furiten]]


def test_charleston():
    hand = "222m 444p 66p 88m N G 1s"
    position = mj.Position(hand, "american", passing="first_right")
    table = mj.charleston(hand)
    assert_frame_equal(mj.charleston(position), table)
    begun = mj.charleston(mj.Position(hand, "american", passing="first_right", given="1s"))
    assert begun["tiles"].tolist() == [tiles for tiles in table["tiles"] if "1s" in tiles]
    with pytest.raises(mj.HandError, match="before the first discard"):
        mj.charleston(mj.Position(hand + " 9s", "american", turn=3))
    with pytest.raises(mj.RulesError, match="no Charleston"):
        mj.charleston(mj.Position(HAND, "riichi"))


@pytest.mark.parametrize("call", [mj.discards, mj.routes, mj.odds, mj.danger, mj.waits, mj.ukeire, mj.calls])
def test_other_rules_or_a_situation_are_refused(call):
    position = mj.Position(HAND, "riichi")
    with pytest.raises(mj.RulesError, match="its own rules"):
        call(position, rules="hong_kong")
    with pytest.raises(mj.MahjongError, match="visible can't be given"):
        call(position, visible="1z")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda offer: mj.calls(offer, "1p"), "tile can't be given"),
        (lambda offer: mj.calls(offer, discarder="N"), "discarder can't be given"),
        (lambda offer: mj.danger(offer, pile="1z"), "pile can't be given"),
        (lambda offer: mj.danger(offer, melds=["[111z]"]), "melds can't be given"),
        (lambda offer: mj.danger(offer, already_seen=True), "already_seen can't be given"),
        (lambda offer: mj.shanten(offer, "hong_kong"), "its own rules"),
        (lambda offer: mj.discards(offer), "must draw before it discards"),
        (lambda _: mj.calls(mj.Position(HAND, "riichi")), "No tile is on offer"),
        (mj.score, "not a position"),
        (lambda _: mj.score(HAND, "riichi"), "winning_tile="),
        (lambda _: mj.calls(WAITING, rules="riichi"), "needs the discarded tile"),
        (lambda _: mj.danger(HAND, "riichi"), "needs the opponent's discards"),
        (lambda _: mj.danger(HAND, pile="1z"), "needs rules"),
    ],
)
def test_what_conflicts_or_is_missing_is_named(call, words):
    with pytest.raises(mj.MahjongError, match=words):
        call(mj.Position(WAITING, "riichi", offered="4p"))


@pytest.mark.parametrize("preset", PRESETS[:-1])
def test_danger_has_each_opponent_and_the_safe_tiles_that_keywords_give(preset):
    for position in played(preset, ["discard"]):
        table = mj.danger(position)
        assert set(table["seat"]) == set(position.discarded) - {position.seat}
        assert table.groupby("tile", sort=False)["risk"].sum().round(12).is_monotonic_increasing
        assert np.allclose(table["risk"], table["ready"] * table["deal_in"]) and (table["cost"] > 0).all()
        for seat, rows in table.groupby("seat"):
            shown = {
                "pile": position.discarded[seat],
                "melds": position.melds[seat],
                "passed": position.passed[seat],
            }
            one = mj.danger(position.hand, position.rules, already_seen=True, **shown, **position.situation)
            ours, theirs = rows.set_index("tile"), one.set_index("tile").loc[rows["tile"]]
            assert ((ours["deal_in"] == 0) == (theirs["deal_in"] == 0)).all()
            assert (ours["reason"] == theirs["reason"])[ours["deal_in"] == 0].all()


def test_danger_reads_riichi_what_has_passed_and_dora():
    piles = {"W": "1z9p2m7s4p", "E": "2z3z9m1s9s8s"}
    table = mj.danger(mj.Position(HAND, "riichi", **TABLE | {"piles": piles})).set_index(["seat", "tile"])
    west = table.loc["W"]
    assert set(west["ready"]) == {1} and table.loc["N", "ready"].between(0.01, 0.3).all()
    assert (
        west.loc[["4p", "7s", "8s"], "risk"].tolist() == [0, 0, 0] and "let it pass" in west["reason"]["8s"]
    )
    assert west["cost"]["3m"] > 1.15 * west["cost"]["3p"]
    offered = mj.danger(mj.Position(WAITING, "riichi", offered="1z", visible="111z"), every_tile=True)
    assert "1z" not in set(offered["tile"]) and "2z" in set(offered["tile"])


def test_ready_grows_with_the_turn_and_the_claims():
    def ready(**table):
        return mj.danger(mj.Position(HAND, "hong_kong", **table)).query("seat == 'W'")["ready"].iloc[0]

    assert ready(turn=2) < ready(turn=8) < ready(turn=15)
    by_sets = [ready(turn=9, melds={"W": sets}) for sets in ("", "[555z][777p]", "[555z][777p][999p][111p]")]
    assert by_sets == sorted(by_sets) and by_sets[-1] > 0.8


def test_cost_follows_the_counters_and_the_stakes():
    def cost(rules, hand=HAND, **table):
        return (
            mj.danger(mj.Position(hand, rules, turn=7, **table))
            .set_index(["seat", "tile"])["cost"]
            .sort_index()
        )

    assert np.allclose(cost("riichi", honba=2) - cost("riichi"), 600, atol=0.1)
    long, usual = HAND + "111z", mj.load_rules("taiwanese")
    dearer = mj.load_rules("taiwanese", base=10 * usual.base, per_tai=10 * usual.per_tai)
    assert np.allclose(cost(dearer, long), 10 * cost(usual, long))
    added = (cost(usual, long, streak=2) - cost(usual, long)).groupby("seat").mean()
    assert added.to_dict() == pytest.approx({"E": 4 * usual.per_tai, "W": 0, "N": 0}, abs=1e-4)


def test_a_low_limit_narrows_the_costs():
    table = {"turn": 9, "melds": {"W": "[123p][567p][999p]", "N": "[234m][555z][345s]"}}
    capped = mj.load_rules("hong_kong", limit_fan=5)
    costs = mj.danger(mj.Position(HAND, capped, **table))["cost"]
    least, most = (
        mj.score(hand, capped, winning_tile="3p").points
        for hand in ("123p678s555m777z11z", "11123345678999p")
    )
    assert least <= costs.min() < costs.max() <= 1.1 * most


def test_a_style_from_outside_has_ties_odds_and_danger():
    styles.register("tests.styles.toy")
    try:
        position = mj.Position("1234567889m99p11z", "toy", turn=9)
        assert mj.discards(position)["discard"][0] == "8m"
        assert mj.odds(position, nearest_only=True)["points"][0] > 0
        table = mj.danger(position)
        assert (
            table["ready"].between(0.01, 0.5).all()
            and (table["cost"] >= position.rules.record["minimum"]).all()
        )
    finally:
        del styles._packages["toy"], styles.PRESET_FILES["toy"]
