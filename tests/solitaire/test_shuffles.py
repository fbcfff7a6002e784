import random

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import mjstats as mj
from mjstats.base.native import new_record
from mjstats.solitaire import Board, deal, simulate, solve, summary
from mjstats.solitaire.players import RANDOM, SENSIBLE, VIEW, play_out
from mjstats.solitaire.stack import build_stack
from tests.sizes import FULL
from tests.solitaire import naive

PUBLISHED_UNSOLVABLE = 0.0295
"""Of shuffled turtles, from de Bondt's "Solving Mahjong Solitaire boards with peeking"."""
TURTLES = 20_000 if FULL else 1000


@pytest.fixture(scope="module")
def turtles():
    return simulate("turtle", TURTLES, seed=1, progress=False)


def moves_of(player, board, key=0):
    view = new_record(VIEW)
    left = play_out(view, build_stack(board.places), board.match_groups(), player, key)
    return [(board.labels[i], board.labels[j]) for i, j in view.moves[: len(board) - left].reshape(-1, 2)]


def test_the_unsolvable_share_of_turtles_is_the_published_one(turtles):
    assert turtles["solvable"].isna().mean() < 0.001
    assert binomtest(int((~turtles["solvable"]).sum()), TURTLES, PUBLISHED_UNSOLVABLE).pvalue > 0.01


def test_rows_are_the_numbered_deals_and_their_solutions_replay(turtles):
    for row in turtles.dropna().head(TURTLES // 10).itertuples():
        board = deal(seed=1, solvable=False, number=row.deal)
        solution = solve(board)
        assert (solution is not None) == row.solvable
        assert solution is None or naive.replay(naive.position(board), solution) == {}
        assert row.sensible_left == 144 - 2 * len(moves_of(SENSIBLE, board))


def test_sense_beats_chance_and_sight_beats_sense(turtles):
    chance, sense, sight = summary(turtles).itertuples()
    assert chance.cleared_high < sense.cleared_low and sense.cleared_high < sight.cleared_low


@pytest.mark.parametrize("workers", [1, 3])
def test_rows_depend_on_seed_and_number_alone(turtles, workers):
    pd.testing.assert_frame_equal(
        simulate("turtle", 110, seed=1, workers=workers, progress=False), turtles[:110]
    )


def test_a_run_without_a_seed_can_be_repeated():
    first = simulate("garden", 30, progress=False)
    pd.testing.assert_frame_equal(simulate("garden", 30, seed=first.attrs["seed"], progress=False), first)


def test_undecided_is_missing_and_widens_the_interval(turtles):
    full, hasty = turtles[:200], simulate("turtle", 200, seed=1, budget=60, progress=False)
    missing = hasty["solvable"].isna()
    assert missing.any() and missing.equals((full["steps"] > 60) & ~full["random"] & ~full["sensible"])
    assert hasty["solvable"].dropna().equals(full["solvable"][~missing])
    solver = summary(hasty).iloc[-1]
    assert solver["undecided"] == missing.sum()
    assert solver["cleared_low"] < full["solvable"].mean() < solver["cleared_high"]


@pytest.mark.parametrize("player", [RANDOM, SENSIBLE])
def test_players_move_legally_until_they_are_stuck(player):
    for seed, layout in enumerate(["turtle", "courtyard", "bridge", "pagodas"] * 5):
        board = deal(layout, seed=seed, solvable=False)
        assert naive.moves(naive.replay(naive.position(board), moves_of(player, board, seed))) == []


@pytest.mark.parametrize("player", [RANDOM, SENSIBLE])
def test_players_never_see_a_covered_tile(player):
    rng = random.Random(1)
    for seed in range(25):
        board, turn = deal(seed=seed), rng.randrange(15)
        tiles, played = naive.position(board), moves_of(player, board, seed)
        then = naive.replay(tiles, played[:turn])
        hidden = [label for label in then if naive.is_covered(then, label)]
        others = rng.sample(hidden, len(hidden))
        swapped = {
            label: (*tiles[label][:3], tiles[other][3]) for label, other in zip(hidden, others, strict=True)
        }
        assert moves_of(player, Board(naive.table(tiles | swapped)), seed)[: turn + 1] == played[: turn + 1]


def test_the_random_player_clears_as_often_as_exact_counting_says():
    places = [(2 * x, 0, 0) for x in range(5)] + [
        (1, 0, 1),
        (3, 0, 1),
        (6, 0, 1),
        (0, 4, 0),
        (2, 4, 0),
        (4, 4, 0),
        (1, 4, 1),
    ]
    rows = simulate(places, 600, seed=1, progress=False)
    boards = (deal(places, seed=1, solvable=False, number=number) for number in rows["deal"])
    chances = np.array([naive.chance_of_clearing(naive.position(board)) for board in boards])
    assert rows["solvable"].tolist() == (chances > 0).tolist()
    assert abs(rows["random"].sum() - chances.sum()) < 3 * np.sqrt((chances * (1 - chances)).sum())


@pytest.mark.parametrize(
    "options",
    [{"deals": 0}, {"deals": 10**12}, {"workers": 0}, {"budget": 0.5}, {"seed": -1}, {"progress": "no"}],
)
def test_bad_options_are_named(options):
    with pytest.raises(mj.MahjongError, match=next(iter(options))):
        simulate(**options)
