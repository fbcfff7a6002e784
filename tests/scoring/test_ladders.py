"""Hong Kong club and Singapore scoring: worked examples, each pattern, payments, and the naive twins."""
# ruff: noqa: E501

import random

import pytest

import mjstats as mj
from tests.scoring.generated import DRAGONS, HONOURS, SEATS, generate_wins
from tests.scoring.naive_ladders import is_full_flush
from tests.scoring.test_against_naive import SCALE, compare

CLUB, SINGAPORE = "hong_kong_club", "singapore"
SHARED = {"discard_payment": "shared"}


def scored(win, preset, **options):
    """A win is written `hand winning_tile keyword...`, with `-` for no tile. South wins in the East round."""
    hand, tile, *words = win.split()
    keywords = {key: value or True for key, _, value in (word.partition("=") for word in words)}
    return mj.score(hand, mj.load_rules(preset, **options), winning_tile=tile.strip("-") or None, **keywords)


JUNK = "147m258p369s1234z"
FLUSH, PING_HU = "123456m11z[333m][789m]3f", "234m567p34588s[678m]"
PAYMENTS = [
    (CLUB, {}, f"{FLUSH} 1z discarder=E", 3, [-16, 16, 0, 0]),
    (CLUB, SHARED, f"{FLUSH} 1z discarder=E", 3, [-8, 16, -4, -4]),
    (CLUB, {}, "111m999p11z[999s][333z]3f 1z discarder=W", 4, [0, 32, -32, 0]),
    (CLUB, {}, "11m[123m][333m][456m][789m]3f 1m self_draw liable=W", 8, [0, 192, -192, 0]),
    (CLUB, {}, f"{FLUSH} 6m discarder=N robbing", 4, [0, 48, 0, -48]),
    (CLUB, {"robbed_kong_payment": "discard"}, f"{FLUSH} 6m discarder=N robbing", 4, [0, 32, 0, -32]),
    (CLUB, SHARED, "11z[123m][333m][456m][789m]3f 1z discarder=W liable=W", 3, [-4, 16, -8, -4]),
    (CLUB, SHARED, "11123m[333m][456m][789m]3f 1m discarder=W", 7, [0, 96, -96, 0]),
    (CLUB, SHARED, "11123456m[333m][789m]3f 1m discarder=W", 7, [-24, 96, -48, -24]),
    (CLUB, {"dealer_doubles": True}, f"{FLUSH} 1z self_draw", 4, [-32, 64, -16, -16]),
    (CLUB, {"dealer_doubles": True}, f"{FLUSH} 1z discarder=W seat=E", 3, [32, 0, -32, 0]),
    (CLUB, {}, f"{JUNK}1234567f -", 3, [-8, 24, -8, -8]),
    (CLUB, {}, f"{JUNK}12345678f 8f", 8, [-64, 192, -64, -64]),
    (SINGAPORE, {}, f"{PING_HU} 2m discarder=W", 4, [0, 32, -32, 0]),
    (SINGAPORE, SHARED, f"{PING_HU} 2m discarder=W", 4, [-8, 32, -16, -8]),
    (SINGAPORE, {}, f"{PING_HU} 3m discarder=W", 0, [0, 0, 0, 0]),
    (SINGAPORE, {}, f"{PING_HU} 3m self_draw", 4, [-16, 48, -16, -16]),
    (SINGAPORE, {}, "123789p11z[456p][777z]2f12a 9p self_draw", 5, [-32, 96, -32, -32]),
    (SINGAPORE, {}, "19m19p19s12345677z 1m discarder=W", 5, [-32, 96, -32, -32]),
    (SINGAPORE, {}, f"{JUNK}12345678f 8f discarder=N", 5, [0, 64, 0, -64]),
    (SINGAPORE, {}, "123m44p[555z][666z][777z] 4p self_draw liable=E", 5, [-96, 96, 0, 0]),
    (SINGAPORE, SHARED, "123m44p[555z][666z][777z] 4p discarder=W liable=E", 5, [-16, 64, -32, -16]),
    (SINGAPORE, SHARED, "123m44p555z[666z][777z] 5z discarder=W", 5, [0, 64, -64, 0]),
    (SINGAPORE, SHARED, "123456m44p555z[666z]123a 5z discarder=W", 5, [0, 64, -64, 0]),
    (SINGAPORE, SHARED, "123456m44p555z[666z]1234a 5z discarder=W", 5, [-16, 64, -32, -16]),
    (SINGAPORE, {"ladder": "three_six"}, f"{PING_HU}1a 2m discarder=W", 2, [0, 7, -7, 0]),
    (
        SINGAPORE,
        {"ladder": "three_six", "self_draw_bonus": 2},
        f"{PING_HU}1a 2m self_draw",
        2,
        [-5, 15, -5, -5],
    ),
    (SINGAPORE, {"instant_honour_wins": True}, "19m19p1s555z[666z][777z] 5z discarder=W", 5, [0, 64, -64, 0]),
    (SINGAPORE, {"instant_honour_wins": True}, "19m19p1s555z[666z][777z] 1s discarder=W", 0, [0, 0, 0, 0]),
]


@pytest.mark.parametrize(("preset", "options", "win", "value", "paid"), PAYMENTS, ids=str)
def test_worked_payments(preset, options, win, value, paid):
    score = scored(win, preset, **options)
    assert (score.value, list(score.payments.values()), score.legal) == (value, paid, any(paid))
    if score.legal:
        assert mj.payment(score.rules, score) == score.payments
        sheet = mj.Scoresheet(score.rules, list("ESWN"))
        sheet.win(score.assumed["seat"], score, discarder=score.assumed.get("discarder"))
        assert sheet.totals == score.payments


@pytest.mark.parametrize(
    ("fan", "base"), list(zip(range(3, 12), [8, 16, 24, 32, 48, 64, 96, 128, 128], strict=True))
)
def test_the_clubs_table_of_payments(fan, base):
    half_gun = mj.load_rules(CLUB, **SHARED)
    assert list(mj.payment(CLUB, fan, self_draw=True).values()) == [-base, 3 * base, -base, -base]
    assert list(mj.payment(CLUB, fan).values()) == [-2 * base, 2 * base, 0, 0]
    assert list(mj.payment(half_gun, fan).values()) == [-base, 2 * base, -base // 2, -base // 2]
    assert list(mj.payment(CLUB, fan, robbing=True).values()) == [-3 * base, 3 * base, 0, 0]


PATTERNS = {
    CLUB: f"""
concealed             1 | 123p678s555m777z11z 1z               | 123p678s555m11z(7777z) 1z
mixed_orphans         1 | 111m999p11z[999s][333z] 1z           | 111m999p11z[888s][333z] 1z
kong_on_kong          8 | 123p678s11z[5555m](7777z) 1z self_draw after_kong kong_on_kong | 123p678s11z[5555m](7777z) 1z self_draw after_kong
seven_flowers         3 | {JUNK}5z1234567f 5z self_draw after_flower | {JUNK}5z1234567f 5z self_draw
eight_flowers         8 | 12345699p[789p][222p]12345678f 1p self_draw | 12345699p[789p][222p]1234567f 1p self_draw
""",
    SINGAPORE: f"""
dragon_pung           2 | 123p678s11m777z[5555z] 1m            | 123p678s111m77z[123m] 1m
seat_wind             1 | 123p678s555m222z11m 1m               | 123p678s555m333z11m 1m
prevailing_wind       1 | 123p678s555m111z11m 1m               | 123p678s555m111z11m 1m prevailing=S
own_flower            2 | 123p678s555m777z11z26f 1z            | 123p678s555m777z11z3f2a 1z
animal                3 | 123p678s555m777z11z124a 1z           | 123p678s555m777z11z2f 1z
animal_set            1 | 123p678s555m777z11z1234a 1z          | 123p678s555m777z11z1f234a 1z
flower_set            2 | 123p678s555m777z11z5678f 1z          | 123p678s555m777z11z4567f 1z
concealed_self_draw   1 | 123p678s555m11z(7777z) 1z self_draw  | 123p678s555m777z11z 1z
after_kong            1 | 123p678s555m11z[7777z] 1z self_draw after_kong | 123p678s555m11z[7777z]1a 1z self_draw after_flower
after_flower          1 | 123p678s555m777z11z1a 1z self_draw after_flower | 123p678s555m777z11z1a 1z self_draw
robbing_kong          1 | 123p678s555m777z11z 3p robbing       | 123p678s555m777z11z 3p
last_tile             1 | 123p678s555m777z11z 1z self_draw last_tile | 123p678s555m777z11z 1z last_tile
last_tile             1 | 123p678s555m777z11z3f 1z self_draw last_tile | 123p678s555m777z11z3f 1z self_draw last_tile after_flower
lesser_ping_hu        1 | {PING_HU}3f 2m                       | {PING_HU}3f 3m
lesser_ping_hu        1 | {PING_HU}1a 3m self_draw             | {PING_HU} 2m
ping_hu               4 | 123456m67899p[345s] 9p               | 123456m56799p[345s] 9p
ping_hu               4 | 234m33z[567p][345s][678m] 2m         | 234m22z[567p][345s][678m] 2m
ping_hu               4 | 234m44z[567p][345s][678m] 2m         | 234m55z[567p][345s][678m] 2m
ping_hu               4 | 234m11z[567p][345s][678m] 2m prevailing=S | 234m11z[567p][345s][678m] 2m
ping_hu               4 | 234m88s[567p][345s][678m] 8s self_draw | 88s[234m][567p][345s][678m] 8s self_draw
all_pungs             2 | 111222333p11z[999s] 1z               | 111222333p11z[789s] 1z
half_flush            2 | 123456p11z[789p][222z] 1z            | 123456p11s[789p][222z] 1s
mixed_orphans         2 | 111m999p11z[999s][333z] 1z           | 123m999p11z[999s][333z] 1z
small_winds           2 | 123m11122244z[333z] 1m               | 123m11122255z[333z] 1m
small_dragons         3 | 123m456p55577z[666z] 6p              | 123m456p55511z[666z] 6p
full_flush            4 | 12345699p[789p][222p] 1p             | 123456p11z[789p][222p] 1p
great_dragons         5 | 123m44p555777z[666z] 4p              | 123m444p55577z[666z] 4p
great_winds           5 | 11m111222444z[333z] 1m               | 111m11122244z[333z] 1m
all_honours           5 | 11122255566z[333z] 1z                | 11m111222555z[333z] 1z
all_terminals         5 | 111999m111p11s[999s] 1m              | 111999m111p11z[999s] 1m
nine_gates            5 | 11123455678999m 5m                   | 11123455678m[999m] 5m
four_kongs            5 | 11z[1111m][2222p][3333s](4444s) 1z   | 11z[111m][2222p][3333s](4444s) 1z
four_concealed_pungs  5 | 111m222p333s11z(4444s) 1z self_draw  | 111m222p333s11z(4444s) 1z
thirteen_orphans      5 | 19m19p19s12345677z 1m                | 19m19p18s12345677z 1m
kong_on_kong          5 | 123p678s11z[5555m](7777z) 1z self_draw after_kong kong_on_kong | 123p678s11z[5555m](7777z) 1z self_draw after_kong
heavenly              5 | 123p678s555m777z11z 1z self_draw first_turn seat=E | 123p678s555m777z11z 1z self_draw seat=E
earthly               5 | 123p678s555m777z11z 1z first_turn    | 123p678s555m777z11z 1z first_turn seat=W
eight_flowers         5 | {JUNK}12345678f -                    | 123p678s555m777z11z1234567f1a 1z
""",
}
ROWS = [
    (preset, *(cell.strip() for cell in line.split("|")))
    for preset, rows in PATTERNS.items()
    for line in rows.strip().splitlines()
]


@pytest.mark.parametrize(("preset", "row", "hit", "miss"), ROWS, ids=str)
def test_hit_and_near_miss(preset, row, hit, miss):
    pattern, value = row.split()
    assert scored(hit, preset).patterns.get(pattern) == int(value)
    assert pattern not in scored(miss, preset).patterns


def test_every_pattern_has_a_row():
    listed = {preset: {row.split()[0] for one, row, *_ in ROWS if one == preset} for preset in PATTERNS}
    assert listed[SINGAPORE] == set(mj.load_rules(SINGAPORE).patterns)
    usual = mj.load_rules("hong_kong", extra_limit_hands=True).patterns
    assert {name for name, fan in mj.load_rules(CLUB).patterns.items() if fan and not usual[name]} <= listed[
        CLUB
    ]


def with_more_situations(rules, wins, rng):
    """Animals, replacements and liable players, where the rules and the hand allow them."""
    for win in wins:
        how, drawn, others = (
            win.how,
            "self_draw" in win.how,
            SEATS[: rules.players].replace(win.how["seat"], ""),
        )
        win.flowers = rng.sample(range(1, 9), 7) if rules.flowers and rng.random() < 0.05 else win.flowers
        win.flowers = win.flowers if drawn else win.flowers[:7]
        if getattr(rules, "animals", False):
            win.animals = rng.sample(range(1, 5), rng.choice([0, 0, 0, 1, 2, 3, 4]))
        if "after_kong" in how and sum(len(tiles) == 4 for tiles, _ in win.melds) > 1 and rng.random() < 0.5:
            how["kong_on_kong"] = True
        may_replace = drawn and win.flowers and not how.keys() & {"after_kong", "first_turn"}
        if may_replace and "after_flower" in rules.situation_keys and rng.random() < 0.4:
            how["after_flower"] = True
            if len(win.flowers) == 7 and rules.patterns.get("seven_flowers") and rng.random() < 0.7:
                # Break the hand: a complete one is worth more than the seven flowers' own win.
                win.concealed.remove(win.winning_tile)
                win.winning_tile = rng.choice([tile for tile in HONOURS if tile not in win.tiles] or ["5p"])
                win.concealed.append(win.winning_tile)
        claimed = [tiles[0] for tiles, is_claimed in win.melds if is_claimed]
        has_dragons = set(DRAGONS) <= {tiles[0] for tiles, _ in win.melds} and set(DRAGONS) & set(claimed)
        has_twelve = len(win.melds) == 4 and claimed and is_full_flush(win.tiles)
        if (has_dragons or has_twelve) and "liable" in rules.situation_keys and len(win.flowers) < 7:
            how["liable"] = rng.choice(others)
        yield win


@pytest.mark.parametrize(
    ("preset", "options", "count"),
    [
        (CLUB, {}, 1500),
        (CLUB, SHARED | {"dealer_doubles": True, "min_fan": 0, "seven_pairs": True}, 200),
        (CLUB, {"players": 3, "min_fan": 0, "limit_fan": 8, "flowers_count_for_minimum": False}, 120),
        (SINGAPORE, {}, 1500),
        (SINGAPORE, SHARED | {"min_tai": 0, "instant_honour_wins": True}, 400),
        (SINGAPORE, SHARED | {"limit_tai": 10, "min_tai": 2, "pay_all": False, "animals": False}, 120),
        (SINGAPORE, {"ladder": "three_six", "limit_tai": 7, "self_draw_bonus": 2, "players": 3}, 120),
    ],
    ids=str,
)
def test_generated_wins_agree_with_the_naive_twin(preset, options, count):
    rules = mj.load_rules(preset, **options)
    seen = compare(
        rules, with_more_situations(rules, generate_wins(rules, count * SCALE, 1), random.Random(1))
    )
    if count > 1000:
        assert seen == {name for name, value in rules.patterns.items() if value}


@pytest.mark.parametrize(
    ("preset", "options", "win", "reason"),
    [
        ("hong_kong", {}, "11m[123m][333m][456m][789m] 1m self_draw liable=W", "means nothing"),
        (CLUB, {}, f"{FLUSH} 1z self_draw liable=W", "fourth declared set"),
        (
            CLUB,
            {"twelve_tile_liability": "full_flush"},
            "11z[123m][333m][456m][789m] 1z self_draw liable=W",
            "full flush",
        ),
        (SINGAPORE, {}, f"{PING_HU} 2m self_draw liable=W", "none of these"),
        (CLUB, {}, f"{JUNK}12345678f - discarder=W", "no discarder"),
        (CLUB, {}, f"{FLUSH}1a 1z", "play without it"),
        (CLUB, {}, "123p678s555m11z(7777z) 1z self_draw after_kong kong_on_kong", "two kongs"),
        (SINGAPORE, {}, f"{PING_HU} 2m self_draw after_flower", "bonus tile"),
        (SINGAPORE, {}, f"{PING_HU}1a 2m after_flower", "self_draw"),
        (SINGAPORE, {}, f"{PING_HU}1a 1a self_draw", "no part of a set"),
        (SINGAPORE, {"ladder": "three_six"} | SHARED, f"{PING_HU} 2m", "shooter"),
        (SINGAPORE, {"min_tai": 6}, f"{PING_HU} 2m", "nobody could win"),
    ],
    ids=str,
)
def test_what_cannot_be_is_refused(preset, options, win, reason):
    with pytest.raises(mj.MahjongError, match=reason):
        scored(win, preset, **options)
