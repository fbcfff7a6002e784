"""The rule file for classical play as most books have it, against a scorer written from the rules alone."""

import random
from collections import Counter

import pytest

import mjstats as mj
from tests.scoring import naive
from tests.scoring.generated import DRAGONS, HONOURS, SEATS, TERMINALS, TILES, WINDS, generate_wins
from tests.scoring.test_against_naive import _losing_hand
from tests.sizes import FULL

BOOKS = mj.load_rules("data/rules/classical-books.toml")
LIMIT = 1000
HANDS = {
    "E": "135p2267s[111m][999p]",
    "S": "78988m444p[5555s][777z]",
    "W": "2346m2678p189s11z",
    "N": "2356m1237p13s234z",
}
WON = {"winner": "S", "winning_tile": "8m"}


def points_and_doubles(groups, flowers, seat, prevailing):
    """What every hand counts."""
    doubling = [*DRAGONS, WINDS[SEATS.index(seat)], WINDS[SEATS.index(prevailing)]]
    points, doubles = 4 * len(flowers), 0
    for group in groups:
        tile = group.tiles[0]
        if group.is_pung:
            points += 2 << group.hidden << (tile in TERMINALS + HONOURS) << 2 * (len(group.tiles) == 4)
            doubles += doubling.count(tile)
        elif len(group.tiles) == 2:
            points += 2 * doubling.count(tile)
    has_bouquet = set(flowers) >= {1, 2, 3, 4} or set(flowers) >= {5, 6, 7, 8}
    own = sum((flower - 1) % 4 == SEATS.index(seat) for flower in flowers)
    return points, doubles + (3 if has_bouquet else own)


def is_limit_hand(hand):
    win = hand.win
    before = sorted(tile[0] for tile in (Counter(win.concealed) - Counter([win.winning_tile])).elements())
    from_east = win.how.get("discarder", win.how["seat"]) == "E"
    return (
        (hand.flag("first_turn") and from_east)
        or (hand.nine_gates and before == list("1112345678999"))
        or 4 in (hand.winds, hand.hidden_pungs, len(hand.kongs), hand.dragons + 1)
        or hand.all_in(HONOURS)
        or hand.all_in(TERMINALS)
    )


def winners_value(win):
    """None for a hand that is not complete."""
    if naive.seven_pairs_and_orphans(win, pairs=False, orphans=True):
        return LIMIT
    others = Counter(win.concealed) - Counter([win.winning_tile])
    waits = [tile for tile in TILES if naive.splits([*others.elements(), tile])]
    values = []
    for hand in naive.standard_readings(win):
        points, doubles = points_and_doubles(hand.groups, win.flowers, win.how["seat"], win.how["prevailing"])
        points += 20 + 2 * hand.drawn + 2 * (len(waits) == 1)
        doubles += (hand.suits == 1) * (1 if hand.honours else 3)
        doubles += (win.closed and hand.drawn) + (not hand.chows) + hand.all_in(TERMINALS + HONOURS)
        doubles += sum(map(hand.flag, ("last_tile", "after_kong", "robbing")))
        values.append(LIMIT if is_limit_hand(hand) else min(points << doubles, LIMIT))
    return max(values, default=None)


def losers_value(concealed, melds, flowers, seat, prevailing):
    groups = [naive.Group(tiles, not claimed) for tiles, claimed in melds]
    groups += [naive.Group([tile] * min(count, 3), True) for tile, count in Counter(concealed).items()]
    points, doubles = points_and_doubles(groups, flowers, seat, prevailing)
    return min(points << doubles, LIMIT)


def test_every_hand_of_a_deal():
    rng, seen = random.Random(5), set()
    for number, win in enumerate(generate_wins(BOOKS, 25_000 if FULL else 2500, seed=5)):
        score, winner = mj.score(win.text, BOOKS, **win.keywords), win.how["seat"]
        assert (score.value if score.legal else None) == winners_value(win), (win.text, win.keywords)
        seen.update(score.patterns)
        if not score.legal or number % 10:
            continue
        wall = Counter(TILES * 4) - Counter(win.tiles)
        owners = {flower: rng.choice(SEATS) for flower in range(1, 9) if flower not in win.flowers}
        hands, values = dict.fromkeys(SEATS, win.text), dict.fromkeys(SEATS, score.value)
        for seat in SEATS.replace(winner, ""):
            flowers = [flower for flower, owner in owners.items() if owner == seat]
            hands[seat], concealed, melds = _losing_hand(rng, wall, flowers)
            values[seat] = losers_value(concealed, melds, flowers, seat, win.how["prevailing"])
        how = {key: value for key, value in win.keywords.items() if key != "seat"}
        table = mj.settle(hands, BOOKS, winner=winner, **how)
        assert list(table.value) == list(values.values()), (hands, how)
        assert list(table.delta) == list(naive.settlement(values, winner, BOOKS).values()), (hands, how)
    assert seen == {name for name, value in BOOKS.patterns.items() if value}


def test_thirteen_orphans_are_a_shape_only_where_they_score():
    ready = "19m19p19s1234567z"
    assert (mj.shanten(ready, BOOKS), len(mj.waits(ready, BOOKS))) == (0, 13)
    assert mj.routes(ready, BOOKS).set_index("pattern").distance["thirteen_orphans"] == 0
    assert mj.shanten(ready, "classical") > 0
    assert not mj.score(ready, "classical", winning_tile="1m").legal


def test_a_wind_prevails_only_by_the_option():
    with pytest.raises(mj.RulesError, match="prevailing_winds = true"):
        mj.load_rules("classical", patterns={"prevailing_wind": 2})
    with pytest.raises(mj.RulesError, match="means nothing"):
        mj.score(HANDS["S"], "classical", winning_tile="8m", prevailing="S")


def test_a_scoresheet_passes_the_deal_round_the_table():
    sheet = mj.Scoresheet(mj.load_rules(BOOKS, rounds=2), ["A", "B", "C", "D"])
    sheet.win("A", 40)
    sheet.draw()
    assert (sheet.dealer, sheet.round, sheet.totals["A"]) == ("A", "East 1", 240)
    for _ in range(4):
        sheet.win("West", 2000)
    assert (sheet.dealer, sheet.round, sheet.over) == ("A", "South 1", False)
    for _ in range(4):
        sheet.win("West", 20)
    assert sheet.over


@pytest.mark.parametrize(
    ("west", "value"),
    [("2346m2678p89s11z", 4), ("246m26p11z", 4), ("23466m2678p189s11z", 0), ("2346m2678p11889s11z", 0)],
)
def test_a_dead_hand_pays_the_penalty_to_each_other_seat(west, value):
    table = mj.settle(HANDS | {"W": west}, penalty=50, **WON)
    values = {"E": 10, "S": 40, "W": value, "N": 0}
    usual = naive.settlement(values, "S", mj.load_rules("classical")).values()
    assert list(table.value) == list(values.values()) and list(table.dead) == [False, False, True, False]
    assert list(table.penalty) == [50, 50, -150, 50] and list(table.delta - table.penalty) == list(usual)


def test_penalties_by_seat():
    assert not mj.settle(HANDS, penalty=50, **WON).penalty.any()
    table = mj.settle(HANDS | {"W": "2346m2678p89s11z"}, penalty={"W": 10, "east": 100}, **WON)
    assert list(table.penalty) == [-290, 110, 70, 110]


@pytest.mark.parametrize(
    ("hands", "penalty", "words"),
    [
        ({"W": "2346m2678p89s11z"}, None, "Seat W: .* has 12 tiles.* give its penalty"),
        ({"W": "2346m2678p89s11z"}, {"N": 5}, "Seat W: .* has 12 tiles"),
        ({"S": "789888m444p[5555s][777z]"}, 50, "Seat S: .* dead and can't be the winner's"),
        ({"W": "22222m"}, 50, "5 copies"),
        ({"W": "11m2678p"}, 50, "5 of 1m between them"),
        ({"W": "2346m1j"}, 50, "Seat W: .*1j"),
        ({}, -5, "penalty"),
    ],
)
def test_what_settle_refuses(hands, penalty, words):
    with pytest.raises(mj.MahjongError, match=words):
        mj.settle(HANDS | hands, penalty=penalty, **WON)
