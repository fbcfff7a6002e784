"""Single decisions of the built-in players: what they rest on, and how they compare with exact analysis."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import mjstats as mj
from mjstats.base.kernel import kernel
from mjstats.base.native import address_of, new_record
from mjstats.players.holding import HOLDING
from mjstats.players.plans import pungs_need
from mjstats.players.player import call_player
from mjstats.simulation.seating import Seating
from mjstats.styles.riichi.ending import indicator_place
from mjstats.table.basics import add_tile, measure, remove_tile
from mjstats.table.hands import hand_of
from mjstats.tiles.faces import EVERY_KIND, FIRST_RED_FIVE, KIND_OF_FACE, KINDS
from tests.sizes import FULL

SCALE = 10 if FULL else 1
QUIET = {"seed": 7, "progress": False, "workers": 1}
NAMES = ["naive", "fast", "value", "cautious", "balanced"]
PRESETS = ["hong_kong", "hong_kong_3p", "classical", "taiwanese", "riichi", "riichi_3p", "mcr"]
PRESETS += ["hong_kong_club", "singapore"]


class Watched(mj.Strategy):
    """A built-in player that is shown only a view, and reports each choice."""

    def __init__(self, player, report=lambda view, actions, choice: None):
        self.name, self.inner, self.report = player, mj.strategy(player), report

    def choose(self, view, actions):
        choice = self.inner.choose(view, actions)
        self.report(view, actions, choice)
        return choice


@pytest.mark.parametrize("rules", PRESETS)
def test_a_view_gives_the_same_game_as_the_whole_table(rules):
    names, deals = NAMES[-mj.load_rules(rules).players :], 12 * SCALE
    direct = mj.simulate(rules, deals, players=names, **QUIET)
    blinded = mj.simulate(rules, deals, players=[Watched(name) for name in names], **QUIET)
    for deal in range(deals):
        assert direct.events(deal) == blinded.events(deal)


@kernel
def choose(player, deal, dials):
    return call_player(player, (deal, dials))


def concealed_faces(seat):
    counts = seat.hand.counts[:KINDS].tolist()
    reds = [FIRST_RED_FIVE + suit for suit in range(3) for _ in range(seat.reds[suit])]
    for red in reds:
        counts[KIND_OF_FACE[red]] -= 1
    return [kind for kind, count in enumerate(counts) for _ in range(count)] + reds


def deal_again(deal, rng):
    """Shuffle the other hands together with the wall's unseen tiles."""
    shown = {indicator_place(deal, index) for index in range(deal.play.indicator_count)}
    places = [place for place in range(deal.play.head, deal.play.tail) if place not in shown]
    places = [place for place in places if not KINDS <= deal.wall[place] < FIRST_RED_FIVE]
    hands = {
        seat: concealed_faces(deal.seats[seat])
        for seat in range(deal.rules.players)
        if seat != deal.play.actor
    }
    pool = [*deal.wall[places].tolist(), *(face for faces in hands.values() for face in faces)]
    rng.shuffle(pool)
    for seat, faces in hands.items():
        for face in faces:
            remove_tile(deal.seats[seat], face)
            add_tile(deal.seats[seat], pool.pop())
        measure(deal, seat)
    deal.wall[places] = pool


@pytest.mark.parametrize("preset", ["hong_kong", "classical", "taiwanese", "riichi"])
def test_shuffling_the_hidden_tiles_changes_no_choice(preset):
    rules, rng, changed = mj.load_rules(preset), random.Random(1), Counter()
    players = [mj.strategy(name).compiled(rules)[:2] for name in ["random", *NAMES]]

    def choices(deal):
        return [choose(address, deal, address_of(dials)) for address, dials in players]

    def check(view, actions, choice):
        deal = seating.run.deal
        other = np.frombuffer(bytearray(deal.tobytes()), deal.dtype).view(np.recarray)[0]
        deal_again(other, rng)
        neighbour = (deal.play.actor + 1) % rules.players
        changed[hand_of(deal.seats[neighbour]) != hand_of(other.seats[neighbour])] += 1
        assert choices(deal) == choices(other), view

    seating = Seating(rules, [Watched("balanced", check), *map(mj.strategy, NAMES[:3])], 3)
    seating.play(0, 6 * SCALE)
    assert changed[True] > 40 and changed[False] < changed[True] / 10


@pytest.mark.parametrize("rules", ["hong_kong", "riichi_3p", "riichi"])
def test_any_subset_of_the_actions_gets_an_answer_from_it(rules):
    rng, kinds = random.Random(2), Counter()

    def check(view, actions, choice):
        declarations = [action for action in actions if action.kind not in ("discard", "pass")]
        for some in (rng.sample(actions, rng.randint(1, len(actions))), declarations, [rng.choice(actions)]):
            if some:
                answer = mj.strategy(rng.choice(NAMES)).choose(view, some)
                kinds[answer.kind] += 1
                assert answer in some

    mj.simulate(rules, 8 * SCALE, players=Watched("fast", check), **QUIET)
    assert {"discard", "pass", "pung", "win"} <= set(kinds)


def lost_by(player, rules, column, deals):
    """For each discard, how much farther by this column of `mj.discards` it left the hand than the best."""
    losses = []

    def check(view, actions, choice):
        if choice.kind == "discard" and view.drawn and not view.riichi[view.seat]:
            table = mj.discards(view.hand, view.rules, **view.situation).set_index("discard")[column].dropna()
            if choice.tiles[0] in table:
                losses.append(table[choice.tiles[0]] - table.min())

    mj.simulate(rules, deals * SCALE, players=[Watched(player, check), "fast", "fast", "fast"], **QUIET)
    return np.array(losses)


@pytest.mark.parametrize("rules", ["hong_kong", "taiwanese"])
def test_naive_keeps_the_nearest_shape(rules):
    losses = lost_by("naive", rules, "shanten", 25)
    assert len(losses) > 150 and np.mean(losses > 0) < 0.03


def test_fast_keeps_nearer_to_a_legal_win_than_naive():
    fast, naive = (
        np.mean(lost_by(name, "hong_kong", "legal_distance", 30) > 0) for name in ("fast", "naive")
    )
    assert fast < 0.12 and fast < naive


def test_the_distance_to_all_pungs_is_the_least_over_every_choice_of_kinds():
    rng, holding = random.Random(3), new_record(HOLDING)
    for _ in range(200):
        sets = rng.randint(0, 4)
        tiles = Counter(rng.sample([*range(rng.randint(5, 11))] * 4, 3 * sets + rng.randint(1, 2)))
        for layer in range(4):
            holding.held[layer] = sum(1 << kind for kind in tiles if tiles[kind] > layer)
            holding.live[layer] = sum(1 << kind for kind in range(KINDS) if 4 - tiles[kind] > layer)
        kinds = [*tiles, *range(20, 21 + sets)]
        expected = min(
            sum(max(3 - (kind == pair) - tiles[kind], 0) for kind in chosen)
            for chosen in combinations(kinds, sets + 1)
            for pair in chosen
        )
        assert pungs_need(holding, EVERY_KIND, sets)[0] == expected, (tiles, sets)


def first_move(hand, rules, player="balanced", **dials):
    """What the dealer does first with these tiles."""
    events = mj.simulate(rules, 1, players=mj.strategy(player, **dials), hand=hand, **QUIET).events(0)
    moves = [
        event for event in events if event["type"] in ("dahai", "reach", "ankan", "ryukyoku", "nukidora")
    ]
    return moves[0].get("pai", moves[0]["type"])


@pytest.mark.parametrize(
    ("hand", "rules", "player", "dials", "expected"),
    [
        ("123456p23s112233z", "hong_kong", "value", {}, {"2s", "3s"}),
        ("123789m456p245s99p", "riichi", "fast", {}, {"reach"}),
        ("123789m456p245s99p", "riichi", "fast", {"riichi": False}, {"2s"}),
        ("123789m456p245s99p", "riichi", "fast", {"riichi_waits": 9}, {"2s"}),
        ("123789m456p245s99p", "riichi", "fast", {"quiet_points": 1000}, {"2s"}),
        ("123789m456p405s99p", "riichi", "balanced", {"riichi": False}, {"5s"}),
        ("19m19p1s1234z34567p", "riichi", "balanced", {}, {"ryukyoku"}),
        ("119m19p19s12345z35p", "riichi", "balanced", {}, {"3p", "5p"}),
        ("1111m456p789s27s35z", "hong_kong", "naive", {}, {"ankan"}),
        ("123789m456p245s99p", "hong_kong", "naive", {"keep_two_sided": True}, {"2s"}),
        ("123m456p2378s99p1m3z", "hong_kong", "naive", {}, {"W"}),
        ("123m456p2378s99p9m3z", "hong_kong", "naive", {"throw_lone_winds": False}, {"9m"}),
    ],
)
def test_plain_positions(hand, rules, player, dials, expected):
    assert first_move(hand, rules, player, **dials) in expected
