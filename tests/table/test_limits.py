"""Kernels write events, moves and piles unchecked. The rules can't need more room than there is."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import mjstats as mj
from mjstats.rules.constants import MOST_INDICATORS
from mjstats.rules.loading import PRESETS
from mjstats.scoring.records import MOST_MELDS
from mjstats.styles.american.card.record import LONGEST_GROUP, SHORTEST_GROUP
from mjstats.table.history import PASS_NAMES
from mjstats.table.state import LONGEST_PILE, LONGEST_WALL, MOST_EVENTS, MOST_MOVES, PASS_TILES
from tests.sizes import FULL


@pytest.mark.parametrize("preset", [*PRESETS, mj.load_rules("american", jokers=16, blanks=8)])
def test_the_longest_deal_fits(preset):
    rules = mj.load_rules(preset)
    tiles, players, size = sum(rules.copies), rules.players, rules.hand_size
    draws, sets = tiles - players * size, players * (size // 3)
    assert tiles <= LONGEST_WALL and size // 3 <= MOST_MELDS
    # Each tile is dealt or drawn once. A draw or a claim is followed by one discard, flower or North.
    events = tiles + draws + sets
    # A set is an event and its tiles, at most a hand's in all, and may be added to: four events more.
    events += sets + players * (size + size // 3) + 4 * sets
    # Indicators; for each seat a riichi, its stick, and a win or its readiness; the ending
    events += 2 * MOST_INDICATORS + 3 * players + 1
    if rules.uses_card:
        # In a pass, a seat lays and sends three tiles at most. An exposed tile is swapped once at most.
        events += len(PASS_NAMES) * (1 + players * 2 * PASS_TILES) + players * size + rules.blanks
    if rules.style == "singapore":
        # Each other seat pays for each kong, six bites and three sets, in an event and two digits.
        events += (sets + 9) * (players - 1) * 3
    if rules.style == "sichuan":
        # Each other seat pays for each kong, may get that back, and is checked; then the opening
        events += (2 * sets + players) * (players - 1) * 3 + 2 + players * (2 * PASS_TILES + 1)
    assert events <= MOST_EVENTS
    # Between two discards of a seat, another seat draws or claims, or the seat itself claims.
    assert (draws + sets) // 2 + size // 3 + 1 <= LONGEST_PILE


def test_the_widest_choice_fits():
    on_turn = 1 + 17 + MOST_MELDS + 2  # a win, riichi with any tile, kongs, a North, nine terminals
    on_offer = 1 + 3 + 1 + 2 * 3 + 1  # a win, pungs by red fives, a kong, chows with and without one, a pass
    exposures = (
        1 + sum(range(SHORTEST_GROUP, LONGEST_GROUP + 1)) + 1
    )  # each length, with each number of jokers
    swaps, gifts = 1 + 4 * MOST_MELDS + 35, 14 + 1
    assert max(on_turn, on_offer, exposures, swaps, gifts) <= MOST_MOVES


SWEEP = """
import mjstats as mj, sys
for preset in sys.argv[1:]:
    rules = mj.load_rules(preset)
    players = ["balanced", "random", "cautious", "value"][: rules.players]
    results = mj.simulate(rules, matches=3, players=players, seed=1, progress=False)
    rows = results.decisions()
    assert len(results.seats) and len(results.review(0, progress=False))
    mj.batch.score(results.wins, rules, errors="coerce")
    for row in rows.sample(40, random_state=1).itertuples():
        position = mj.Position.from_text(results.position(row.deal, step=row.step).to_text())
        mj.rollout(position, trials=3, seed=1, progress=False, actions=position.actions)
        mj.advise(position)
        if position.discardable:
            mj.discards(position), mj.routes(position), mj.batch.best_discard([position])
            known = {"turn": min(position.turn, 9)}
            known |= {"void": position.situation["void"]} if "void" in position.situation else {}
            mj.rollout(position.hand, rules, trials=3, seed=1, progress=False, **known)
"""


@pytest.mark.skipif(not FULL, reason="it compiles everything again; MJSTATS_FULL runs it")
def test_no_kernel_leaves_its_arrays_in_seeded_play_of_every_style():
    environment, root = os.environ | {"NUMBA_BOUNDSCHECK": "1"}, Path(mj.__file__).parents[1]
    done = subprocess.run(
        [sys.executable, "-c", SWEEP, *PRESETS], cwd=root, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
