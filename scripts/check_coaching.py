"""The figures of docs/coaching.md: `python -m scripts.check_coaching CHECK RULES [--count N]`."""

import argparse

import numpy as np
import pandas as pd

import mjstats as mj
from mjstats.base import intervals
from mjstats.coaching.luck import PARTS
from mjstats.results.decisions import tiles_text

SEED = 20_260
RANDOM_SHARE, TOP_A_DEAL = 0.05, 0.25
LADDER = ("random", "naive", "fast", "balanced", "expert")
RESULT_DEALS = 2000


class Slipping(mj.Strategy):
    """A built-in player who makes a random move at one decision in twenty."""

    def __init__(self, usual: str) -> None:
        self.usual, self.name = mj.strategy(usual), "slipping"

    def choose(self, view: mj.Position, actions: list[mj.Action]) -> mj.Action:
        if view.rng.random() < RANDOM_SHARE:
            return actions[view.rng.integers(len(actions))]
        return self.usual.choose(view, actions)


def against_balanced(rules: mj.Rules, player: str | mj.Strategy, deals: int) -> mj.Results:
    players = [player, *["balanced"] * (rules.players - 1)]
    return mj.simulate(rules, deals, players=players, seed=SEED, progress=False)


def planted_decisions(rules: mj.Rules, usual: str, deals: int, effort: float = 1) -> pd.DataFrame:
    """The slipping player's judged decisions. Those that differ from its usual choice are `planted`."""
    player = Slipping(usual)
    results = against_balanced(rules, player, deals)
    table = results.decisions(0, judged=True, effort=effort, progress=False).query("not outranked")
    positions = (results.position(row.deal, step=row.step) for row in table.itertuples())
    choices = [player.usual.choose(position, position.actions) for position in positions]
    made = zip(table.action, table.tiles, choices, strict=True)
    return table.assign(planted=[(kind, tiles) != (one.kind, tiles_text(one)) for kind, tiles, one in made])


def ladder(rules: mj.Rules) -> list[str]:
    return [name for name in LADDER if name != "expert" or not rules.uses_card]


def planted(rules: mj.Rules, deals: int) -> None:
    table = planted_decisions(rules, ladder(rules)[-1], deals)
    top = table.nlargest(int(TOP_A_DEAL * deals), "points_lost")
    print(f"{table.planted.sum()} of {len(table)} are planted; of the top {len(top)}, {top.planted.sum()}")


def order(rules: mj.Rules, deals: int) -> None:
    for name in ladder(rules):
        losses = against_balanced(rules, name, deals).decisions(0, judged=True, progress=False)
        lost = losses.groupby("deal").points_lost.sum().reindex(range(deals), fill_value=0)
        result = against_balanced(rules, name, RESULT_DEALS).seats.query("player == 0").delta
        print(f"{name}: loses {_text(lost)} a deal, and makes {_text(result)}", flush=True)


def luck(rules: mj.Rules, deals: int) -> None:
    players = [ladder(rules)[-1], "random", "naive", "fast"][: rules.players]
    table = mj.simulate(rules, deals, players=players, seed=SEED, progress=False).luck(progress=False)
    for (_, name), own in table.groupby(["player", "name"]):
        parts = ", ".join(_text(own[part]) for part in PARTS)
        print(f"{name}: makes {own.delta.mean():+.1f}, luck {_text(own.luck)}; by part {parts}")
        print(f"  it accounts for {1 - own.without_luck.var() / own.delta.var():.0%} of the variance")


def chances(rules: mj.Rules, matches: int) -> None:
    results = mj.simulate(rules, matches=matches, seed=SEED, progress=False)
    steps = pd.concat(results.evaluation(match=match).assign(match=match) for match in range(matches))
    steps = steps.merge(results.matches[["match", "player", "final_rank"]])
    steps["is_first"] = steps.final_rank == 1
    steps["group"] = pd.cut(steps.first_place, np.linspace(0, 1, 6), include_lowest=True)
    table = mj.rate(steps, "is_first", by="group")
    print(table.assign(foretold=steps.groupby("group", observed=True).first_place.mean().to_numpy()).round(3))


def _text(values: pd.Series) -> str:
    return "{:+.4g} ({:+.4g} to {:+.4g})".format(*intervals.mean(values))


if __name__ == "__main__":
    checks = {check.__name__: check for check in (planted, order, luck, chances)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("rules", nargs="+")
    parser.add_argument("--count", type=int, default=100, help="deals, or matches for chances")
    options = parser.parse_args()
    for preset in options.rules:
        print(preset)
        checks[options.check](mj.load_rules(preset), options.count)
