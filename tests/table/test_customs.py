"""Hong Kong club and Singapore tables, with each of their options, followed by the referee."""

from collections import Counter

import pytest

import mjstats as mj
from mjstats.simulation.seating import Seating
from mjstats.simulation.simulate import collect
from mjstats.tiles.notation import read_tiles
from tests.sizes import FULL
from tests.table.custom_referee import CustomReferee

SCALE = 20 if FULL else 1
MIXED = ["fast", "naive", "random", "balanced"]
CLUB, SINGAPORE = "hong_kong_club", "singapore"
SMALL = {"players": 2, "removed": "suit"}
"""Few tiles for few players make kongs, flushes and many flowers common."""
TABLES = [
    (CLUB, {}),
    (CLUB, {"discard_payment": "shared", "kong_liability": True, "twelve_tile_liability": "full_flush"}),
    (CLUB, {"ladder": "doubling", "limit_fan": 8, "flowers": False, "robbed_kong_payment": "discard"}),
    (CLUB, {"min_fan": 0, "multiple_winners": True, "dealer_doubles": True, "dead_wall": 14}),
    (CLUB, {"min_fan": 0, "dealer_doubles": True, "discard_payment": "shared", "players": 3}),
    (CLUB, {"flower_wins": False, "extra_limit_hands": False, "concealed_kong_is_concealed": True} | SMALL),
    (CLUB, {"twelve_tile_liability": "none", "dragon_liability": False, "nine_tile_liability": False}),
    ("hong_kong_3p", {"discard_payment": "full_gun", "flower_wins": True, "twelve_tile_liability": "any"}),
    (SINGAPORE, {}),
    (
        SINGAPORE,
        {"discard_payment": "shared", "min_tai": 2, "limit_tai": 6, "claimed_kong_payer": "discarder"},
    ),
    (
        SINGAPORE,
        {"ladder": "three_six", "self_draw_bonus": 2, "kong_payment": 1, "min_tai": 0, "limit_tai": 7},
    ),
    (SINGAPORE, {"pay_all": False, "bite": 0, "discard_payment": "shared", "dead_wall": 0, "limit_tai": 10}),
    (SINGAPORE, {"instant_honour_wins": True, "animals": False} | SMALL),
    (SINGAPORE, {"flowers": False, "players": 3, "chow_claims": False}),
]


def refereed(results, **manner):
    """What came into play, once the referee agrees with the tables and `score` reproduces each win."""
    count, seen = results.rules.players, Counter()
    seats = results.seats[["delta", "won", "dealt_in"]].to_numpy().reshape(-1, count, 3).tolist()
    for deal, outcome in enumerate(results.deals.outcome):
        try:
            referee = CustomReferee(results.rules, results.events(deal), **manner)
        except Exception as error:
            error.add_note(f"deal {deal} of seed {results.seed}")
            raise
        actors = [(referee.dealer + seat) % count for seat in range(count)]
        found = [[referee.deltas[one], one in referee.winners, one == referee.discarder] for one in actors]
        assert (found, referee.outcome) == (seats[deal], outcome), deal
        seen += referee.seen
    wins = results.wins.drop(columns=["deal", "fu"]).to_dict("records")
    for row, paid in zip(wins, results.tables["payments"].to_dict("records"), strict=True):
        hand, value, points = (row.pop(name) for name in ("hand", "value", "points"))
        score = mj.score(hand, results.rules, **row)
        assert (str(score.hand), score.value, score.points) == (hand, value, points), row
        assert score.payments.items() <= paid.items(), (hand, row)
    return seen


@pytest.mark.parametrize(("preset", "options"), TABLES, ids=str)
def test_deals_follow_the_rules(preset, options):
    rules = mj.load_rules(preset, **options)
    results = mj.simulate(rules, 800 if FULL else 20, players=MIXED[: rules.players], seed=1, progress=False)
    refereed(results)
    assert len(results.wins) > len(results) / 3


def is_even(name):
    return name[0] in "2468"


class Greedy(mj.Strategy):
    """Makes every kong and the strongest claim."""

    def choose(self, view, actions):
        for kind in ("win", "kong", "pung", "chow"):
            for action in actions:
                if action.kind == kind:
                    return action
        return mj.strategy("naive").choose(view, actions)


class Fussy(Greedy):
    """The same, but it wins on no even tile that another gives."""

    def choose(self, view, actions):
        is_poor = actions[0].kind == "win" and view.offered and is_even(view.offered)
        return super().choose(view, actions[1:] if is_poor else actions)


class Shy(mj.Strategy):
    """Passes every other pung, so that tiles come round again."""

    def choose(self, view, actions):
        passes = view.offered and actions[0].kind != "win" and view.tiles_left % 2
        return actions[-1] if passes else Greedy().choose(view, actions)


@pytest.mark.parametrize(
    ("preset", "options", "expected"),
    [
        (CLUB, {"min_fan": 0}, {"barred win", "kept the claimed kind", "liable for any"}),
        (CLUB, {"min_fan": 1, "passed_win": "same_tile"}, {"barred win"}),
        (CLUB, {"min_fan": 0, "passed_win": "none", "discard_claimed_tile": True}, set()),
        (SINGAPORE, {}, {"barred win", "bite", "dealt bite"}),
    ],
    ids=lambda value: str(sorted(value) if isinstance(value, set) else value),
)
def test_every_claim_and_win_is_offered_unless_it_is_barred(preset, options, expected):
    results = mj.simulate(mj.load_rules(preset, **options), 50 * SCALE, players=Fussy, seed=2, progress=False)
    assert expected <= set(+refereed(results, eager=True, passes=is_even))


def rigged(rules, deals, players, hands, wall="", far_end=""):
    """Deals that start with these tiles in each hand, at the wall's front and at its far end, in order."""
    fixed = {}
    for first, text in [*((13 * "ESWN".index(seat), text) for seat, text in hands.items()), (52, wall)]:
        fixed |= dict(enumerate(read_tiles(text) if text else (), first))
    fixed |= {-place: face for place, face in enumerate(read_tiles(far_end) if far_end else (), 1)}
    seating = Seating(rules, [players] * rules.players, seed=3)
    seating.fix_tiles(fixed, ())
    return collect(seating.play(0, deals * SCALE), list("abcd"), 3)


ORPHANS = "19m19p19s1234566z"
NO_FLOWERS = {"flowers": False}
"""Then nobody else takes the tiles at the far end."""
DRAGONS_TO_FEED = {"hands": {"E": "5z", "S": "556677z13m57p19s1z", "W": "6z", "N": "7z"}}
TWO_KONGS = {"hands": {"E": "1111m2222p567s88s"}, "wall": "3m", "far_end": "45m"}
RARE = {
    "seven_flowers": (CLUB, {}, {"hands": {"S": "123456f"}}),
    "seven_flowers dealt": (CLUB, {}, {"hands": {"S": "1234567f"}}),
    "eight_flowers": (CLUB, {}, {"hands": {"S": "123456f"}, "wall": "1m7f", "far_end": "123456p8f"}),
    "eight_flowers dealt": (SINGAPORE, {}, {"hands": {"W": "12345678f"}}),
    "robbed flower": (SINGAPORE, {"discard_payment": "shared"}, {"hands": {"S": "1234567f"}}),
    "robbed concealed kong": (CLUB, {}, {"hands": {"E": "7777z", "W": ORPHANS}}),
    "robbed concealed kong in Singapore": (SINGAPORE, {}, {"hands": {"E": "7777z", "W": ORPHANS}}),
    "orphans first": (SINGAPORE, {}, {"hands": {"S": "222333444m555z7z", "W": ORPHANS}}),
    "kong_on_kong": (CLUB, NO_FLOWERS, TWO_KONGS),
    "after_kong only": (SINGAPORE, NO_FLOWERS, TWO_KONGS),
    "kong_on_kong in Singapore": (
        *(SINGAPORE, NO_FLOWERS),
        {"hands": {"E": "1111m222p567s88s3m"}, "wall": "4m", "far_end": "2p5m"},
    ),
    "liable for honours": (CLUB, {"twelve_tile_liability": "none"}, DRAGONS_TO_FEED),
    "liable for honours in Singapore": (SINGAPORE, {"discard_payment": "shared"}, DRAGONS_TO_FEED),
    "liable for honours at the limit": (SINGAPORE, {"limit_tai": 3}, {"hands": {"S": "13a5566z123m456m9p"}}),
    "great_dragons at once": (SINGAPORE, {"instant_honour_wins": True}, {"hands": {"S": "55566677z"}}),
    "kong liability": (
        *(CLUB, {"kong_liability": True} | NO_FLOWERS),
        {"hands": {"E": "234567p234567s1m", "S": "777z123456789m1z"}, "wall": "7z", "far_end": "1z"},
    ),
}


@pytest.mark.parametrize("name", RARE)
def test_rare_events(name):
    preset, options, tiles = RARE[name]
    seen = refereed(rigged(mj.load_rules(preset, **options), 25, Greedy(), **tiles), eager=True)
    assert any(name.startswith(event) for event in +seen), seen


def test_a_tile_that_was_let_pass_cannot_be_punged():
    results = mj.simulate(SINGAPORE, 70 * SCALE, players=Shy, seed=4, progress=False)
    assert refereed(results)["barred pung"]


def test_one_may_play_on_with_seven_flowers():
    class Hopeful(Greedy):
        def choose(self, view, actions):
            is_poor = actions[0].kind == "win" and not view.offered and mj.shanten(view.hand) >= 0
            return super().choose(view, actions[1:] if is_poor else actions)

    seen = refereed(rigged(mj.load_rules(CLUB), 20, Hopeful(), {"S": "1234567f"}), plays_on=True)
    assert seen["played on with seven"] and seen["eight_flowers"]


@pytest.mark.parametrize("preset", [CLUB, SINGAPORE])
@pytest.mark.parametrize("repeats", ["win", "win_or_draw", "never"])
def test_who_deals_next(preset, repeats):
    rules = mj.load_rules(preset, dealer_repeats=repeats)
    results = mj.simulate(
        rules, matches=4, players=["fast", "random", "random", "naive"], seed=5, progress=False
    )
    deals = results.seats[results.seats.seat == "E"].merge(results.deals, on="deal")
    follows = deals.match == deals.match.shift(-1, fill_value=-1)
    stayed, drawn = deals.player == deals.player.shift(-1), deals.outcome == "exhausted"
    expected = {"win": deals.won, "win_or_draw": deals.won | drawn, "never": deals.won & False}[repeats]
    assert drawn.any() and deals.won.any() and (stayed == expected)[follows].all()
    assert results.matches.finished.all() and not results.matches.groupby("match").score.sum().any()
