"""Scoring: one `score` beside `mahjong`, a table of wins beside `riichienv`, and each style's bare scorer."""

import statistics
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import riichienv
from mahjong.hand_calculating.hand import HandCalculator

import mjstats as mj
from benchmarks.measure import Row, median_seconds, seconds
from mjstats.scoring.call import score_each
from mjstats.scoring.scorers import score_wins, scorer_address
from mjstats.tiles.faces import COPIES, KIND_OF_FACE, RED_FIVES, SEAT_NAMES
from mjstats.tiles.notation import read_tiles
from tests.scoring.generated import generate_wins
from tests.scoring.peer import peer_arguments

WINS, PASSES, TURNS = 2000, 50, 15
DEALS = 50_000
SETS = {
    "chow": riichienv.MeldType.Chi,
    "pung": riichienv.MeldType.Pon,
    "kong": riichienv.MeldType.Daiminkan,
    "concealed_kong": riichienv.MeldType.Ankan,
}


def run() -> Iterator[Row]:
    yield one_call()
    yield in_bulk()
    for preset in ("hong_kong", "classical", "taiwanese", "riichi"):
        yield inside_a_kernel(mj.load_rules(preset))


def one_call() -> Row:
    """Each hand is new to both. Ours is read from text in the call; the peer gets its tile numbers ready.

    The two take turns, so that a slow moment of the machine falls on both.
    """
    rules = mj.load_rules("riichi")
    mj.score("123m456p789s11122z", "riichi", winning_tile="1m")
    ours, theirs = [], []
    for seed in range(TURNS):
        wins = list(generate_wins(rules, WINS // 4, seed=seed))
        calls = [(str(mj.Hand(win.text)), win.keywords) for win in wins]
        peer_calls = [peer_arguments(win, rules) for win in wins]
        ours.append(median_seconds(lambda call: mj.score(call[0], "riichi", **call[1]), calls))
        theirs.append(median_seconds(lambda call: HandCalculator.estimate_hand_value(**call), peer_calls))
    figure, peer = 1e6 * statistics.median(ours), 1e6 * statistics.median(theirs)
    return Row("one riichi `score`, from text", figure, "µs", "mahjong", peer, "3 times the peer")


def in_bulk() -> Row:
    """The wins of simulated deals. Ours are read from the table's text; the peer gets its objects ready."""
    wins = mj.simulate("riichi", DEALS, seed=1, progress=False).wins
    calls = [riichienv_call(win) for win in wins.itertuples()]

    def by_the_peer() -> list[int]:
        return [riichienv.HandEvaluator(*hand).calc(*how).han for hand, how in calls]

    def by_us() -> pd.DataFrame:
        return mj.batch.score(wins, "riichi", progress=False)

    assert (by_us()["value"] == by_the_peer()).mean() > 0.99  # both do the same work
    turns = [(seconds(by_us, 3), seconds(by_the_peer, 1)) for _ in range(5)]
    figure, peer = (1e6 * statistics.median(times) / len(wins) for times in zip(*turns, strict=True))
    return Row("`batch.score`, a riichi win from text", figure, "µs", "riichienv", peer, "10 times the peer")


def riichienv_call(win: Any) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The arguments of `HandEvaluator` and of its `calc`. A five's first copy is the red one."""

    def numbers(faces: Any) -> list[int]:
        return [COPIES * KIND_OF_FACE[face] + (face not in RED_FIVES) for face in faces]

    hand = mj.Hand(win.hand)
    melds = [
        riichienv.Meld(SETS[one.kind], numbers(one.faces), one.kind != "concealed_kong") for one in hand.melds
    ]
    conditions = riichienv.Conditions(
        tsumo=win.self_draw,
        riichi=win.riichi,
        double_riichi=win.double_riichi,
        ippatsu=win.ippatsu,
        haitei=win.last_tile and win.self_draw,
        houtei=win.last_tile and not win.self_draw,
        rinshan=win.after_kong,
        chankan=win.robbing,
        tsumo_first_turn=win.first_turn,
        player_wind=SEAT_NAMES.index(win.seat),
        round_wind=SEAT_NAMES.index(win.prevailing),
        riichi_sticks=win.sticks,
        honba=win.honba,
    )
    (tile,), dora, ura = (
        numbers(read_tiles(text)) for text in (win.winning_tile, win.dora_indicators, win.ura_indicators)
    )
    return (numbers(hand.faces), melds), (tile, dora, conditions, ura)


def inside_a_kernel(rules: mj.Rules) -> Row:
    scores = [mj.score(win.text, rules, **win.keywords) for win in generate_wins(rules, WINS, seed=1)]
    wins = np.concatenate([score._win.as_array() for score in scores])
    results, scorer = score_wins(wins, rules), scorer_address(rules)
    each = seconds(lambda: score_each(scorer, wins, rules.record_array, results), PASSES) / WINS
    return Row(f"the {rules.preset} scorer, inside a kernel", each * 1e9, "ns")
