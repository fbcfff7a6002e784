import _thread
import random
import threading
from collections import Counter

import pytest

import mjstats as mj
from mjstats.solitaire import Board, Undecided, deal, layouts, simulate, solve
from tests.sizes import FULL
from tests.solitaire import naive

SCALE = 25 if FULL else 1
SLAB = [(2 * x, 2 * y, z) for x in range(12) for y in range(4) for z in range(6)]
HARD_SLAB_SEED = 32


@pytest.mark.parametrize("sizes", [(4, 4, 4), (4, 4, 4, 4), (2, 4, 4, 2), (6, 4, 4), (8, 4, 2), (6, 6)])
def test_small_boards_agree_with_exhaustive_search(sizes):
    rng, outcomes = random.Random(str(sizes)), Counter()
    faces = [f"{rank}p" for rank, size in enumerate(sizes, 1) for _ in range(size)]
    for _ in range(3000 if FULL else 80):
        places = naive.random_places(
            rng, len(faces), width=rng.randint(7, 12), height=rng.randint(1, 3), layers=5
        )
        labels = rng.sample(range(100), len(faces))
        tiles = {label: (*place, face) for label, place, face in zip(labels, places, faces, strict=True)}
        solution = solve(Board(naive.table(tiles)))
        assert (solution is not None) == (naive.chance_of_clearing(tiles) > 0), tiles
        assert solution is None or naive.replay(tiles, solution) == {}
        outcomes[solution is None] += 1
    assert min(outcomes[True], outcomes[False]) > 10


def test_endgames_of_real_boards_agree_with_exhaustive_search():
    rng, outcomes = random.Random(1), Counter()
    for seed in range(40 * SCALE):
        board = deal("bridge", seed=seed)
        for move in solve(board)[:58]:
            board = board.play(*move)
        while len(board) > 20 and board.moves():
            board = board.play(*rng.choice(board.moves()))
        tiles, solution = naive.position(board), solve(board)
        assert (solution is not None) == (naive.chance_of_clearing(tiles) > 0), seed
        assert solution is None or naive.replay(tiles, solution) == {}
        outcomes[solution is None] += 1
    assert outcomes[True] and outcomes[False]


@pytest.mark.parametrize("layout", layouts()["layout"])
def test_solvable_deals_are_solved_and_the_solutions_replay(layout):
    for seed in range(20 * SCALE):
        board = deal(layout, seed=seed)
        assert naive.replay(naive.position(board), solve(board)) == {}, seed


def test_a_verdict_does_not_depend_on_the_order_of_search():
    """Long searches restart; a mirrored and reordered board sends them down other branches."""
    rows = (
        simulate("courtyard", 100 * SCALE, seed=2, budget=20_000, progress=False)
        .dropna()
        .query("steps > 200")
    )
    assert rows["solvable"].nunique() == 2
    for row in rows.itertuples():
        tiles = deal("courtyard", seed=2, solvable=False, number=row.deal).tiles
        mirrored = Board(tiles.assign(x=30 - tiles["x"]).sample(frac=1, random_state=1))
        assert (solve(mirrored, budget=10**8) is not None) == row.solvable, row.deal


def test_a_small_budget_never_claims_there_is_no_solution():
    board = deal(seed=4)
    for budget in range(1, 30):
        with pytest.raises(Undecided, match=f"after {budget} steps"):
            solve(board, budget=budget)


@pytest.mark.parametrize(
    "work",
    [
        lambda budget: solve(deal(SLAB, seed=HARD_SLAB_SEED, solvable=False), budget=budget),
        lambda budget: simulate(SLAB, 50, seed=HARD_SLAB_SEED, budget=budget, workers=2, progress=False),
    ],
)
def test_ctrl_c_ends_a_search_that_would_go_on_and_on(work, ctrl_c_works):
    simulate(SLAB, 1, seed=1, budget=1, progress=False)
    with pytest.raises(Undecided):
        solve(deal(SLAB, seed=HARD_SLAB_SEED, solvable=False), budget=10)
    threads, timer = set(threading.enumerate()), threading.Timer(0.1, _thread.interrupt_main)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            work(10**30)
    finally:
        timer.cancel()
        timer.join()
    assert set(threading.enumerate()) <= threads


def test_bad_arguments_are_named():
    with pytest.raises(mj.MahjongError, match="needs a Board"):
        solve("turtle")
    with pytest.raises(mj.MahjongError, match="budget"):
        solve(deal(seed=1), budget=0)
