"""Scores and shanten against PyMahjongGB, the calculator of Botzone's judge."""

import numpy as np
import pytest

import mjstats as mj
from mjstats.scoring.scorers import score_wins
from tests.mcr.generated import PEER_NAMES, as_records, generate_wins
from tests.sizes import FULL

peer = pytest.importorskip("MahjongGB")

RULES = mj.load_rules("mcr")


def peer_total(win):
    return sum(points for points, _ in peer.MahjongFanCalculator(*win.peer_arguments))


def test_totals_in_bulk():
    wins = generate_wins(200_000 if FULL else 20_000, seed=1)
    scores = score_wins(as_records(wins), RULES)
    differing = [
        win for win, value in zip(wins, scores["value"].tolist(), strict=True) if value != peer_total(win)
    ]
    assert not [(win.text, win.keywords) for win in differing[:5]]
    times = np.count_nonzero(scores["patterns"], axis=0)[: len(RULES.patterns)]
    assert times.min() >= (10 if FULL else 1), RULES.pattern_ids[times.argmin()]
    flowers = np.array([win.flowers for win in wins])
    assert (scores["legal"] == (scores["value"] - flowers >= 8)).all()


def test_totals_through_score():
    for win in generate_wins(5000 if FULL else 500, seed=2):
        found = mj.score(win.text, RULES, **win.keywords)
        assert found.value == sum(found.patterns.values()) == peer_total(win), (win.text, win.keywords)
        assert mj.Hand("".join(found.groups)) == found.hand


def test_shanten_of_dealt_hands():
    """The peer counts on a fifth copy, so hands with three or four alike are left out."""
    hands = mj.batch.deal(50_000 if FULL else 3000, seed=1, rules=RULES)
    hands = hands[hands.max(axis=1) <= 2]
    theirs = [peer.MahjongShanten((), tuple(np.repeat(PEER_NAMES, hand).tolist())) for hand in hands]
    assert mj.batch.shanten(hands, RULES).tolist() == theirs
