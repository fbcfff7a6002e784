from collections import Counter

import pytest

import mjstats as mj
from tests.analysis.slow_card import tiles_of
from tests.sizes import FULL
from tests.table.american_referee import Referee

SCALE = 10 if FULL else 1
QUIET = {"seed": 11, "progress": False, "workers": 1}
NAMES = ["random", "naive", "fast", "value", "cautious", "balanced"]


class ThroughView(mj.Strategy):
    """A built-in player that is shown only a view: no other hand, no wall, and none of its own notes."""

    def __init__(self, name):
        self.name, self.inner = name, mj.strategy(name)

    def choose(self, view, actions):
        return self.inner.choose(view, actions)


@pytest.mark.parametrize("names", [NAMES[:4], NAMES[2:]])
def test_no_choice_depends_on_tiles_that_the_seat_cannot_see(names):
    deals = 6 * SCALE
    direct = mj.simulate("american", deals, players=names, **QUIET)
    blinded = mj.simulate("american", deals, players=[ThroughView(name) for name in names], **QUIET)
    for deal in range(deals):
        assert direct.events(deal) == blinded.events(deal)


def test_balanced_beats_fast_and_cautious_deals_in_less():
    names = ["fast", "balanced", "cautious"]
    table = mj.compare(names, "american", 350 * SCALE, field="fast", **QUIET).set_index("strategy")
    assert table.gain_low["balanced"] > 0
    assert table.deal_in_high["cautious"] < table.deal_in_low["fast"]


def test_value_wins_dearer_lines():
    results = mj.simulate("american", 600, players=["value", "balanced"] * 2, **QUIET)
    lines = results.patterns[results.patterns.pattern != "jokerless"].merge(
        results.seats, on=["deal", "seat"]
    )
    mean = lines.groupby("name").value.mean()
    assert mean["value"] > mean["balanced"] + 1


def test_cautious_holds_back_what_exposures_point_at():
    """With one line on the card, two exposures give away the rest of a hand."""
    rules = mj.load_rules("american", card=[{"pattern": "1111a 222a 3333a 444a", "value": 25, "slide": 1}])
    risky = Counter()

    class Watcher(mj.Strategy):
        def choose(self, view, actions):
            for seat, melds in view.melds.items():
                shown = {meld.tiles[0] for meld in melds}
                if seat != view.seat and len(shown) >= 2 and view.drawn:
                    ranks, suit = [int(name[0]) for name in shown], min(shown)[1]
                    between = {f"{rank}{suit}" for rank in range(min(ranks), max(ranks))} - shown
                    for name in ("fast", "cautious"):
                        risky[name] += mj.strategy(name).discard(view) in between
            return mj.strategy("fast").choose(view, actions)

    mj.simulate(rules, 25, players=[Watcher(), "fast", "fast", "fast"], **QUIET)
    assert risky["cautious"] * 3 < risky["fast"]


def test_a_python_player_needs_only_a_discard():
    class Honest(mj.Strategy):
        def discard(self, view):
            return mj.discards(view.hand, view.rules, **view.situation).discard[0]

    results = mj.simulate("american", 2, players=[Honest(), "fast", "fast", "fast"], **QUIET)
    assert all(Referee(results.rules, results.events(deal)).run().over for deal in range(2))


def test_every_decision_is_open_to_a_python_player():
    kinds = Counter()

    class Checker(mj.Strategy):
        def choose(self, view, actions):
            kinds.update(action.kind for action in actions)
            assert len(set(actions)) == len(actions)
            if view.passing:
                assert Counter(view.given) <= Counter(tiles_of(str(view.hand)))
                assert len(tiles_of(str(view.hand))) == 13 + (view.seat == "E")
            if view.offered:
                table = mj.calls(
                    view.hand, view.offered, view.rules, discarder=view.discarder, **view.situation
                )
                offered = {action.tiles for action in actions if action.kind == "expose"}
                assert (
                    offered == {tuple(tiles_of(meld)) for meld in table.meld.dropna()} or not view.tiles_left
                )
            for action in actions:
                if action.kind == "swap":
                    assert any({*meld.tiles} == {*action.tiles, "1j"} for meld in view.melds[action.owner])
            return mj.strategy("balanced").choose(view, actions)

    mj.simulate("american", 8, players=[Checker(), "fast", Checker(), "fast"], **QUIET)
    assert set(kinds) == {"give", "go_on", "pass", "discard", "expose", "swap", "win"}


def test_a_joker_cannot_be_given():
    class Generous(mj.Strategy):
        def choose(self, view, actions):
            return mj.Action("give", ("1j",))

    with pytest.raises(mj.MahjongError, match=r"Generous.*legal actions are: give"):
        mj.simulate("american", 1, players=Generous(), hand="JJJ 123456789m N", **QUIET)
