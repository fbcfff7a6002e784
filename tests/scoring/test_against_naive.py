"""Each compiled scorer against its slow twin, under presets, house options and random pattern values."""

import random
from collections import Counter

import pytest

import mjstats as mj
from tests.scoring import naive, naive_ladders
from tests.scoring.generated import SEATS, TILES, generate_wins
from tests.scoring.naive_patterns import Hand
from tests.scoring.random_patterns import load_if_possible, random_conditions, with_random_patterns
from tests.sizes import FULL

SCALE = 10 if FULL else 1
SCORERS = naive.SCORERS | naive_ladders.SCORERS
TABLES = [
    ("hong_kong", {"seven_pairs": True, "extra_limit_hands": True}, 2500),
    ("hong_kong", {}, 500),
    ("hong_kong", {"flowers_count_for_minimum": False, "ladder": "half_spicy", "limit_fan": 10}, 300),
    ("hong_kong_3p", {"discard_payment": "shared", "min_fan": 0, "flowers": False}, 300),
    ("hong_kong_2p", {"removed": "suit", "limit_fan": 5, "ladder": [1, 3, 5, 9, 15, 25]}, 200),
    ("classical", {}, 2500),
    ("classical", {"concealed_major_kong": 32, "winner_share": "full", "limit": 500}, 300),
    ("classical_2p", {"concealment_multipliers": False}, 200),
    ("taiwanese", {"eight_pairs": True}, 1200),
    ("taiwanese", {"kong_tai": True, "humanly": True, "declared_ready": True, "winds_from_dice": True}, 1100),
    ("taiwanese", {"min_tai": 4, "limit_tai": 10}, 300),
    ("taiwanese", {"base": 100, "per_tai": 20, "players": 3}, 200),
    ("riichi", {"patterns": {"renhou": 5}}, 2500),
    ("riichi", {"kiriage": True, "double_yakuman": True, "double_wind_fu": 2, "open_tanyao": False}, 500),
    ("riichi", {"counted_yakuman": False, "stacked_yakuman": False, "patterns": {"renhou": 13}}, 500),
    ("riichi_3p", {}, 500),
]
EVERY_SHAPE = [
    ("hong_kong", {"seven_pairs": True}),
    ("classical", {}),
    ("taiwanese", {"eight_pairs": True}),
    ("riichi", {}),
]


def compare(rules, wins):
    """Check generated wins, and return the patterns that occurred."""
    seen = set()
    for win in wins:
        score, ways = mj.score(win.text, rules, **win.keywords), SCORERS[rules.style](win, rules)
        case = f"mj.score({win.text!r}, mj.{rules!r}, **{win.keywords})"
        if not ways:
            assert score.reason.startswith(("The hand is not complete.", "Seven pairs is no winning")), case
            continue
        best = max((way[2][win.how["seat"]], way[0]) for way in ways)
        assert score.points == best[0], case
        assert score.legal or best[0] == 0, case
        if score.fu != 0:  # a true yakuman stands before a counted one with more han
            assert score.value == best[1], case
        fu = () if score.fu is None else (score.fu,)
        assert (score.value, score.patterns, score.payments, *fu) in ways, case
        assert mj.Hand("".join(score.groups)) == score.hand, case
        assert sum(fu for _, fu in score.fu_breakdown) == (score.fu or 0), case
        assert 0 <= dict(score.fu_breakdown).get("rounding up", 0) <= 10, case
        seen.update(score.patterns)
    return seen


@pytest.mark.parametrize(("preset", "options", "count"), TABLES)
def test_generated_wins(preset, options, count):
    rules = mj.load_rules(preset, **options)
    has_every_pattern = count > 1000
    wins = count * SCALE if FULL or has_every_pattern else count // 3
    seen = compare(rules, generate_wins(rules, wins, seed=1))
    if has_every_pattern:
        losers_only = {"suit_pair", "honour_pair"}
        assert {name for name, value in rules.patterns.items() if value} - losers_only == seen


@pytest.mark.parametrize("preset", ["hong_kong", "classical", "taiwanese", "riichi"])
def test_random_pattern_values(preset):
    rng = random.Random(2)
    for seed in range(60 if FULL else 3):
        usual = mj.load_rules(preset).patterns
        values = {name: rng.choice([0, 1, 2, 5, value, value]) for name, value in usual.items()}
        if preset == "riichi":
            values |= {name: rng.choice([0, 13, 26]) for name, value in usual.items() if value == 13}
        if preset == "classical":
            values |= {name: value for name, value in usual.items() if "twins" in name}
            values |= {name: min(values[name], 3) for name in ("dragon_pung", "seat_wind", "prevailing_wind")}
        options = {"prevailing_winds": True} if preset == "classical" else {}
        rules = mj.load_rules(preset, patterns=values, **options)
        assert compare(rules, generate_wins(rules, 60, seed))


def groups_of(win):
    """One way to read a win, with its pair last."""
    concealed = naive.splits(win.concealed) or [
        [[tile] * count for tile, count in Counter(win.concealed).items()]
    ]
    return sorted([*concealed[0], *(tiles for tiles, _ in win.melds)], key=lambda group: len(group) == 2)


@pytest.mark.parametrize(("preset", "options"), EVERY_SHAPE)
def test_random_patterns_of_ones_own(preset, options):
    rng, usual, found, made = random.Random(preset), mj.load_rules(preset, **options), 0, 0
    for seed in range(120 if FULL else 4):
        wins = list(generate_wins(usual, 25, seed))
        rules = with_random_patterns(rng, usual, map(groups_of, wins[:6]))
        found += len(compare(rules, wins) & set(rules.own_patterns))
        made += len(rules.own_patterns)
    assert found > made / 3 > 0


@pytest.mark.parametrize(("preset", "options"), EVERY_SHAPE)
def test_a_pattern_that_a_hand_has_is_never_refused(preset, options):
    rng, rules, true = random.Random(preset), mj.load_rules(preset, **options), 0
    for win in generate_wins(rules, 100 * SCALE, seed=4):
        table = random_conditions(rng, rules, groups_of(win))
        table.pop("when", None)
        hands = [
            Hand(one, "standard", lambda w=win: naive.winning_tiles(w, rules))
            for one in naive.standard_readings(win)
        ]
        if any(hand.times(table) for hand in hands):
            assert load_if_possible(rules, "own", {"value": 1} | table), (win.text, table)
            true += 1
    assert true > 20


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("classical", {}),
        ("classical", {"paid_first": "highest", "winner_share": "full", "limit": 64}),
        ("classical", {"players": 3, "concealed_major_kong": 32, "patterns": {"suit_pair": 6}}),
        ("classical_2p", {"paid_first": "highest"}),
    ],
)
def test_settlements(preset, options):
    rules, rng = mj.load_rules(preset, **options), random.Random(3)
    for win in generate_wins(rules, 120 * SCALE, seed=3):
        ways, winner = naive.classical(win, rules), win.how["seat"]
        if not ways:
            continue
        wall = Counter(TILES * 4) - Counter(win.tiles)
        flowers = {flower: rng.choice(SEATS) for flower in set(range(1, 9)) - set(win.flowers)}
        hands, values = {}, {}
        for seat in SEATS[: rules.players]:
            if seat == winner:
                hands[seat], values[seat] = win.text, max(way[0] for way in ways)
                continue
            own = [flower for flower, owner in flowers.items() if owner == seat]
            hands[seat], concealed, melds = _losing_hand(rng, wall, own)
            values[seat] = naive.classical_loser(concealed, melds, own, seat, rules)
        how = {key: value for key, value in win.keywords.items() if key != "seat"}
        table = mj.settle(hands, rules, winner=winner, **how)
        assert list(table.value) == list(values.values()), hands
        assert list(table.delta) == list(naive.settlement(values, winner, rules).values()), hands


def _losing_hand(rng, wall, flowers):
    """Take a hand out of `wall`, with many alike tiles."""
    melds, concealed = [], []
    for _ in range(rng.randint(0, 3)):
        size = rng.choice([3, 4])
        if choices := [tile for tile in wall if wall[tile] >= size]:
            melds.append(([rng.choice(choices)] * size, size == 3 or rng.random() < 0.5))
            wall.subtract(melds[-1][0])
    while missing := 13 - 3 * len(melds) - len(concealed):
        tile = rng.choice(list(wall.elements()))
        taken = [tile] * rng.randint(1, min(wall[tile], missing))
        concealed += taken
        wall.subtract(taken)
    sets = [("[{}]" if claimed else "({})").format("".join(tiles)) for tiles, claimed in melds]
    return "".join(concealed + sets + [f"{flower}f" for flower in flowers]), concealed, melds
