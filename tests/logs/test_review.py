import pandas as pd
import pytest

import mjstats as mj
from mjstats.analysis.style import Analysis
from tests.logs.script import made_up
from tests.logs.writers import as_mjai
from tests.sizes import FULL


class Diarist(mj.Strategy):
    """Makes any legal move, and notes what `discards` says at each of its discards."""

    def __init__(self):
        self.notes = []

    def choose(self, view, actions):
        others = [action for action in actions if action.kind not in ("discard", "pass")]
        options = others or actions
        action = options[view.rng.integers(len(options))]
        if action.kind in ("discard", "riichi"):
            table = mj.discards(view.hand, view.rules, **view.situation).set_index("discard")
            allowed = {option.tiles[0] for option in actions if option.kind == "discard"}
            best = next(tile for tile in table.index if tile in allowed)
            self.notes.append((view.turn, str(view.hand), action.tiles[0], best, table, view.situation))
        return action


@pytest.mark.parametrize("rules", ["riichi", "riichi_3p", "hong_kong", "taiwanese", "sichuan", "american"])
def test_review_is_what_discards_said_at_the_table(rules):
    diarist = Diarist()
    players = [diarist] + ["random"] * (mj.load_rules(rules).players - 1)
    results = mj.simulate(rules, 8 if FULL else 3, players=players, seed=3, workers=1, progress=False)
    review = results.review(0)
    assert len(review) == len(diarist.notes) > 10 * len(results)
    for row, (*facts, table, situation) in zip(review.itertuples(), diarist.notes, strict=True):
        assert [row.turn, row.hand, row.discard, row.best] == facts
        assert results.situation(row.deal, row.seat, row.turn) == situation
        thrown, best = table.loc[row.discard], table.loc[row.best]
        if pd.isna(thrown["shanten"]):
            assert pd.isna(row.shanten) and pd.isna(row.shanten_lost)
            continue
        assert (row.shanten, row.ukeire) == (thrown["shanten"], thrown["ukeire"])
        assert row.shanten_lost == thrown["shanten"] - best["shanten"]
        assert (
            pd.isna(row.ukeire_lost)
            if row.shanten_lost
            else row.ukeire_lost == best["ukeire"] - thrown["ukeire"]
        )
        if pd.notna(row.legal_ukeire_lost):
            assert row.legal_ukeire_lost == best["legal_ukeire"] - thrown["legal_ukeire"]


@pytest.mark.parametrize("rules", ["riichi", "riichi_3p", "hong_kong_club", "singapore", "classical", "mcr"])
def test_the_bulk_kernel_breaks_ties_as_discards_does(rules, monkeypatch):
    """Sensible players come near to ready, where what a hand is worth decides."""
    deals = (2 if rules == "mcr" else 12) * (20 if FULL else 1)
    results = mj.simulate(rules, matches=deals // 4 + 1, seed=1, progress=False).filter(range(deals))
    steps, in_bulk = [], results.review(0, progress=False)
    monkeypatch.setattr(Analysis, "ranks_in_bulk", False)
    monkeypatch.setattr("mjstats.results.decisions.FIRST_ROWS", 5)
    pd.testing.assert_frame_equal(in_bulk, results.review(0, progress=lambda *step: steps.append(step)))
    assert steps == sorted(steps) and steps[0][0] < deals and steps[-1] == (deals, deals)


def test_a_discard_in_riichi_is_forced_and_loses_nothing(read):
    game = made_up("9m/r9m 2z 3z 4z 8s 2z 3z 4z 7z/ tsumo", E="123m123p123s999s7z", dora="4p", ura="4p")
    results = read(as_mjai(game))
    own, other = results.review("Ann"), results.review(1)
    assert own["forced"].tolist() == [False, True]
    assert own.loc[1, ["discard", "best", "shanten_lost", "ukeire_lost"]].tolist() == ["8s", "8s", 0, 0]
    assert other["against_riichi"].all() and not own["against_riichi"].any()
    with pytest.raises(mj.MahjongError, match="Did you mean 'Ann'"):
        results.review("Anne")
    with pytest.raises(mj.MahjongError, match="from 0 to 3"):
        results.review(4)
