"""Seeded deals in which every decision is noted as the strategy met it."""

from functools import cache

import mjstats as mj
from tests.release.survey import PRESETS
from tests.sizes import FULL

TABLES = {name: mj.load_rules(name) for name in PRESETS} | {
    "riichi, house rules": mj.load_rules(
        "riichi", orphans_rob_kong=True, kong_dora_at_once=True, red_fives=[1, 2, 1], multiple_winners=False
    ),
    "riichi, no kong dora": mj.load_rules("riichi", kong_dora=False, ura_dora=False),
    "sichuan": mj.load_rules("sichuan"),
    "sichuan, exchange": mj.load_rules("sichuan", exchange=True, kong_transfer=True),
    "hong_kong, no minimum": mj.load_rules("hong_kong", min_fan=0, flowers=False),
    "hong_kong_club": mj.load_rules("hong_kong_club", min_fan=0, multiple_winners=True),
    "singapore": mj.load_rules("singapore", discard_payment="shared", instant_honour_wins=True),
    "mcr": mj.load_rules("mcr"),
    **({"mcr, own walls": mj.load_rules("mcr", flowers=False, own_walls=True)} if FULL else {}),
}
BALANCED = mj.strategy("balanced")
WHIMS = 0.3


class Witness(mj.Strategy):
    """Plays as `balanced` does, but now and then makes any claim, kong or pass, so that all of them occur."""

    def __init__(self):
        self.seen = []

    def choose(self, view, actions):
        unusual = [action for action in actions if action.kind != "discard"]
        if unusual and view.rng.random() < WHIMS:
            action = unusual[view.rng.integers(len(unusual))]
        else:
            action = BALANCED.choose(view, actions)
        self.seen.append((view, action))
        return action


def witness(rules, **size):
    """The results, and for each decision in order the position shown and the action taken."""
    player = Witness()
    return mj.simulate(rules, players=player, seed=12, progress=False, **size), player.seen


@cache
def witnessed(table):
    """Separate deals and the start of a match, as two pairs from `witness`."""
    rules = TABLES[table]
    short = {"match_deals": 4} if "match_deals" in rules.option_checks() else {"rounds": 1}
    deals = 1000 if FULL else 2 if rules.uses_card else 4
    return witness(rules, deals=deals), witness(mj.load_rules(rules, **short), matches=20 if FULL else 1)


def action_of(row):
    owner = getattr(row, "owner", None)
    return mj.Action(row.action, row.tiles, owner if isinstance(owner, str) else None)


def played_again(results, deal, decisions, game=None):
    """The events of a game that is fed one deal's rows of `decisions`."""
    game = game or mj.Game.from_results(results, deal)
    for row in decisions.itertuples():
        assert game.position.seat == row.seat
        game.push(action_of(row))
    assert game.over
    return game.results.events(0)
