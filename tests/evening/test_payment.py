"""`payment` against printed tables and against the scores of whole hands, and `needs` against a search."""

import random

import pandas as pd
import pytest

import mjstats as mj
from mjstats.evening.needs import needs
from mjstats.evening.payment import payment

SEATS = "ESWN"


@pytest.mark.parametrize(
    ("rules", "value", "how", "expected"),
    [
        ("hong_kong", "5 fan", {}, [-32, 32, 0, 0]),
        ("hong_kong", " 5 FAAN, from west", {}, [0, 32, -32, 0]),
        ("hong_kong", "３番 self-drawn", {}, [-8, 24, -8, -8]),
        ("hong_kong", 20, {}, [-8192, 8192, 0, 0]),
        ("hong_kong_3p", "limit", {"seat": "E"}, [8192, 0, -8192]),
        ("taiwanese", "0 tai off W", {"streak": 2}, [0, 5, -5, 0]),
        ("taiwanese", 3, {"self_draw": True, "streak": 2}, [-13, 29, -8, -8]),
        ("american", "25 points off N", {}, [-25, 100, -25, -50]),
        ("american", 45, {"self_draw": True}, [-90, 270, -90, -90]),
        ("classical", 30, {"losers": {"E": 4, "W": 10}}, [-24, 40, 12, -28]),
        ("riichi", "3 han 30 fu", {}, [-3900, 3900, 0, 0]),
        ("riichi", "30符4飜", {"seat": "E", "discarder": "W"}, [11600, 0, -11600, 0]),
        ("riichi", "2/20 tsumo", {"honba": 2, "sticks": 1}, [-900, 3100, -600, -600]),
        ("riichi", "1han110fu", {}, [-3600, 3600, 0, 0]),
        ("riichi", 5, {"fu": pd.NA}, [-8000, 8000, 0, 0]),
        ("riichi", "Haneman", {"self_draw": True}, [-6000, 12000, -3000, -3000]),
        ("riichi", "double yakuman", {}, [-64000, 64000, 0, 0]),
        ("riichi", 26, {"fu": 40}, [-32000, 32000, 0, 0]),
        ("riichi", "yakuman", {"liable": "N"}, [-16000, 32000, 0, -16000]),
        ("riichi_3p", "mangan self-drawn", {}, [-4000, 6000, -2000]),
    ],
)
def test_payments_as_the_rules_print_them(rules, value, how, expected):
    assert payment(rules, value, **how) == dict(zip(SEATS, expected, strict=False))


def test_a_liable_player_answers_for_the_yakuman_that_was_fed():
    rules = mj.load_rules("riichi", liability="own_yakuman", double_yakuman=True)
    how = {"winning_tile": "5z", "self_draw": True, "liable": "N"}
    score = mj.score("55z[111z][222z][333z][444z]", rules, **how)
    assert score.payments == {"E": -16000, "S": 96000, "W": -8000, "N": -72000}
    assert payment(rules, score) == payment(rules, 39, liable_for=26, **how) == score.payments


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("hong_kong", {"min_fan": 0, "discard_payment": "shared", "ladder": "half_spicy", "limit_fan": 5}),
        ("taiwanese", {"per_tai": 3}),
        ("classical", {"limit": 100, "winner_share": "full"}),
        ("riichi", {"kiriage": True}),
        ("riichi_3p", {}),
        ("american", {}),
    ],
)
def test_a_value_alone_pays_what_its_hand_does(preset, options):
    rules = mj.load_rules(preset, **options)
    wins = mj.simulate(rules, 40, seed=3, workers=1, progress=False).wins
    assert len(wins) >= 10
    for row in wins.to_dict("records"):
        how = {key: row[key] for key in row.keys() - {"deal", "hand", "value", "fu", "points"}}
        score = mj.score(row["hand"], rules, **how)
        assert payment(rules, row["value"], fu=row["fu"], **how) == score.payments, row
        assert payment(rules, score) == score.payments, row


@pytest.mark.parametrize(
    ("rules", "value", "how", "cause"),
    [
        ("hong_kong", 2, {}, "minimum is 3"),
        ("hong_kong", "5 han", {}, "no value under hong_kong"),
        ("hong_kong", "5 5", {}, "no fu"),
        ("hong_kong", 4.5, {}, "whole number"),
        ("hong_kong", None, {}, "whole number"),
        ("hong_kong", 5, {"honba": 1}, "means nothing"),
        ("hong_kong", 5, {"tsumo": True}, "self_draw"),
        ("hong_kong", 5, {"discarder": "S"}, "can't be the discarder"),
        ("hong_kong", "5 off W", {"discarder": "N"}, "says off"),
        ("hong_kong", "5 off W", {"self_draw": True}, "not both"),
        ("hong_kong", "5 tsumo", {"self_draw": False}, "self-drawn"),
        ("hong_kong", 5, {"losers": {"E": 4}}, "don't count"),
        ("classical", 30, {"losers": {"S": 4}}, "has the winner"),
        ("riichi", 3, {}, "fu matter"),
        ("riichi", "3,900", {}, "whole number"),
        ("riichi", "3 han 32 fu", {}, "rounded up"),
        ("riichi", "3 han 30 fu", {"fu": 40}, "once"),
        ("riichi", "2 han 20 fu", {}, "pinfu"),
        ("riichi", "2 han 25 fu tsumo", {}, "3 han at least"),
        (mj.load_rules("riichi", counted_yakuman=False), 13, {}, "'yakuman' or 'sanbaiman'"),
        (mj.load_rules("riichi", stacked_yakuman=False), "double yakuman", {}, "don't add up"),
        ("riichi", "mangan", {"liable": "W"}, "only for a yakuman"),
    ],
)
def test_a_refusal_names_its_cause(rules, value, how, cause):
    with pytest.raises(mj.MahjongError, match=cause):
        payment(rules, value, **how)


def every_value(rules, self_draw):
    """All that a hand can be worth, as value and fu. Where there is no limit, all that the test needs."""
    if rules.style == "riichi":
        impossible = {(1, 20), (1, 25)}
        impossible |= {(2, 25), (1, 110)} if self_draw else {(han, 20) for han in range(14)}
        grid = {(han, fu) for han in (1, 2, 3, 4) for fu in (25, *range(20, 111, 10))} - impossible
        return [*grid, *((han, None) for han in (*range(5, 14), 26, 39, 52))]
    if rules.style == "american":
        lines = rules.card.to_frame()
        has_group = lines["pattern"].str.count(r"(\w)\1\1") > 0
        return [(value, None) for value in {*lines["value"], *2 * lines["value"][has_group]}]
    values = {"hong_kong": range(3, 14), "taiwanese": range(70), "classical": range(1, 101)}[rules.style]
    return [(value, None) for value in values]


@pytest.mark.parametrize(
    ("preset", "options", "step", "counters"),
    [
        ("hong_kong", {"discard_payment": "shared"}, 16, {}),
        ("hong_kong_3p", {"ladder": "half_spicy"}, 200, {}),
        ("taiwanese", {}, 3, {"streak": 1}),
        ("classical", {"limit": 100}, 12, {}),
        ("american", {}, 50, {}),
        ("riichi", {}, 500, {}),
        ("riichi", {"shared_places": True, "kiriage": True}, 1000, {"honba": 2, "sticks": 1}),
        ("riichi_3p", {}, 9000, {"honba": 1}),
    ],
)
def test_needs_agrees_with_a_search_over_all_payments(preset, options, step, counters):
    rules, chance = mj.load_rules(preset, **options), random.Random(1)
    seats, rows = SEATS[: rules.players], 0
    for seat in (seats[0], seats[-1]):
        ways = {"self_draw": {"self_draw": True}} | {way: {"discarder": way} for way in seats if way != seat}
        paid = {
            way: {
                worth: payment(rules, worth[0], fu=worth[1], seat=seat, **how, **counters)
                for worth in every_value(rules, way == "self_draw")
            }
            for way, how in ways.items()
        }
        for _ in range(10):
            scores = {name: step * chance.randrange(20) for name in seats}
            passes = chance.choice([None, *range(rules.players)])

            def place(gains, scores=scores, passes=passes, seat=seat):
                final = {name: scores[name] + gains.get(name, 0) for name in seats}
                order = sorted(seats, key=lambda name: (seats.index(name) + (passes or 0)) % len(seats))
                if options.get("shared_places"):
                    order.sort(key=lambda name: name != seat)
                elif passes is None:
                    order.sort(key=lambda name: name == seat)
                return sorted(order, key=lambda name: -final[name]).index(seat) + 1

            when = {} if passes is None else {"round": f"S{passes + 1}"}
            table = needs(scores, rules, seat=seat, **when, **counters)
            assert list(zip(table["place"], table["way"], strict=True)) == [
                (above, way) for above in range(1, place({})) for way in ways
            ]
            for row in table.itertuples():
                enough = {worth: pay for worth, pay in paid[row.way].items() if place(pay) <= row.place}
                if not enough:
                    assert pd.isna(row.value) and pd.isna(row.points), (scores, row)
                    continue
                worth = row.value, None if pd.isna(row.fu) or not row.fu else row.fu
                assert row.points == enough[worth][seat] == min(pay[seat] for pay in enough.values())
                assert rules.has_fu or worth == min(enough)
                rows += 1
    assert rows > 10


def test_a_tie_is_enough_only_for_the_earlier_dealer():
    def off_east(**when):
        table = needs([27000, 25000, 24000, 24000], "riichi", seat="S", **when)
        return table.set_index("way").loc["E", "points"]

    assert (off_east(round="S4"), off_east(round="S1"), off_east()) == (1000, 1300, 1300)


def test_needs_refuses_what_it_cannot_use():
    for scores, more, cause in [
        ({"E": 1, "S": 2}, {}, "a score for each"),
        ([1, 2, 3, "4"], {}, "whole number"),
        ([1, [2, 3], 3, 4], {}, "whole number"),
        (5, {}, "must be a dict"),
        ([1, 2, 3, 4], {"round": "S5"}, "from 1 to 4"),
        ([1, 2, 3, 4], {"honbas": 1}, "honba"),
    ]:
        with pytest.raises(mj.MahjongError, match=cause):
            needs(scores, "riichi", seat="E", **more)
