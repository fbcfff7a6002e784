"""Measure `advise` and `expert`, for the figures in docs/advice.md and docs/expert.md.

python -m scripts.check_advice strength riichi --count 50000 --field balanced
python -m scripts.check_advice rollouts riichi --count 2000
python -m scripts.check_advice calibration riichi --count 3000
python -m scripts.check_advice calibration --logs FOLDER
python -m scripts.check_advice people --logs FOLDER --count 3000
python -m scripts.check_advice textbook --problems FILE.csv
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

import mjstats as mj
from mjstats.base import intervals
from mjstats.judge.options import rate_position
from mjstats.judge.refining import refine
from mjstats.players.learned.preparation import load_model
from mjstats.results.positions import Replayed
from scripts.paired_trials import sampled_tables, try_moves

SEED = 20_260_001
"""Training has seeds of one digit, and its own deal numbers."""
TRIALS = 40
SAMPLED_DECISIONS = 0.15


def shown(values: object) -> str:
    mean, low, high = intervals.mean(np.asarray(values, float))
    return f"{mean:.4g} ({low:.4g} to {high:.4g}), n = {np.size(values):,}"


def strength(options: argparse.Namespace) -> None:
    players = ["balanced", mj.strategy("expert", weights=options.weights)]
    table = mj.compare(
        players,
        options.rules,
        options.count,
        field=options.field,
        seed=options.seed,
        workers=1,
        progress=False,
    )
    print(
        table[
            ["strategy", "win", "deal_in", "win_points", "points", "gain", "gain_low", "gain_high"]
        ].to_string()
    )


def textbook(options: argparse.Namespace) -> None:
    right, seconds = [], []
    for problem in pd.read_csv(options.problems).to_dict("records"):
        hand = problem.pop("hand")
        answers = mj.Action("discard", problem.pop("answer").replace(" ", "")).tiles
        began = time.process_time()
        advice = mj.advise(hand, options.rules, effort=options.effort, weights=options.weights, **problem)
        seconds.append(time.process_time() - began)
        right.append(advice.tiles[0][-2:] in answers)
    print("right:", shown(right), f"; median {np.median(seconds) * 1e3:.0f} ms")


def _played(options: argparse.Namespace) -> mj.Results:
    if options.logs:
        return mj.read_logs(options.logs)
    player = mj.strategy("expert", weights=options.weights) if options.field == "expert" else options.field
    return mj.simulate(
        options.rules, options.count, players=player, seed=options.seed, workers=1, progress=False
    )


def _discards(results: mj.Results, share: float, seed: int) -> Iterator[tuple[int, mj.Position, int]]:
    """A random share of the discards made outside riichi: the deal, the position and the move."""
    random = np.random.default_rng(seed)
    for deal in random.permutation(len(results)).tolist():
        for seat in range(results.rules.players):
            replayed = Replayed(results, deal)
            move = replayed.skip(0, seat)
            while move is not None and not replayed.table["seats"][seat]["riichi_turn"]:
                if random.random() < share:
                    yield deal, replayed.position, move
                move = replayed.skip(1, seat)


def people(options: argparse.Namespace) -> None:
    rows, expert = [], mj.strategy("expert", weights=options.weights)
    for deal, position, move in _discards(_played(options), SAMPLED_DECISIONS / 3, options.seed):
        thrown = next(action for action in position.actions if action.move == move).tiles[0]
        began = time.process_time()
        advice = mj.advise(position, effort=options.effort, weights=options.weights)
        seconds = time.process_time() - began
        tiles = {"advise": advice.tiles[advice.action.isin(["discard", "riichi"])].iloc[0]}
        tiles |= {"expert": expert.discard(position), "balanced": mj.strategy("balanced").discard(position)}
        threatened = any(position.riichi.values())
        rows.append(
            {name: tile == thrown for name, tile in tiles.items()} | {"deal": deal, "seconds": seconds}
        )
        rows[-1] |= {
            "distance": min(mj.shanten(position.hand, position.rules), 3),
            "against_riichi": threatened,
        }
        if len(rows) == options.count:
            break
    table = pd.DataFrame(rows)
    for name in ("advise", "expert", "balanced"):
        print(name, mj.rate(table, name).round(3).to_dict("records"))
    print(table.groupby(["against_riichi", "distance"])[["advise", "expert", "balanced"]].mean().round(2))
    print("seconds:", table.seconds[1:].quantile([0.5, 0.9, 1]).round(3).to_dict())


def calibration(options: argparse.Namespace) -> None:
    """The chances of the discard that was made, against what became of its seat."""
    results, rows = _played(options), []
    for deal, position, move in _discards(results, SAMPLED_DECISIONS, options.seed):
        rated = rate_position(position, load_model(position.rules, options.weights))
        refine(rated, options.effort)
        made = int(np.flatnonzero(rated.moves == move)[0])
        rows.append(
            (deal, position.seat, rated.win[made], rated.deal_in[made], rated.points[made] * rated.unit)
        )
    table = pd.DataFrame(rows, columns=["deal", "seat", "win", "deal_in", "points"])
    table = table.merge(results.seats[["deal", "seat", "won", "dealt_in", "delta"]].astype({"seat": str}))
    for said, outcome in (("win", "won"), ("deal_in", "dealt_in"), ("points", "delta")):
        table["decile"], table["error"] = pd.qcut(table[said], 10, labels=False), table[outcome] - table[said]
        errors = mj.rate(table, "error", by="decile")
        print(errors.assign(**{said: table.groupby("decile")[said].mean()}).round(3).to_string(index=False))


def rollouts(options: argparse.Namespace) -> None:
    """Play the advice's first action and another from the true hands, on the same shuffled walls.

    The other is `expert`'s where that differs, and else one of the next three.
    """
    expert = mj.strategy("expert", weights=options.weights)
    random = np.random.default_rng(options.seed)
    rows = []
    for table, position in sampled_tables(options.rules, expert, options.seed, SAMPLED_DECISIONS / 3):
        advice = mj.advise(position, effort=options.effort, weights=options.weights)
        actions = [mj.Action(kind, tiles) for kind, tiles in zip(advice.action, advice.tiles, strict=True)]
        row = actions.index(expert.choose(position, position.actions))
        differs, row = row > 0, row or int(random.integers(1, min(len(actions), 4)))
        moves = [position.actions[position.actions.index(actions[index])].move for index in (0, row)]
        points = try_moves(table, moves, TRIALS * 3 if differs else TRIALS // 2, random)
        rows.append(
            (differs, advice.points_lost[row], advice.too_close[row], np.mean(points[:, 0] - points[:, 1]))
        )
        if len(rows) == options.count:
            break
    found = pd.DataFrame(rows, columns=["differs", "said", "too_close", "measured"])
    print(
        f"the advice differs in {found.differs.mean():.1%}, and gains there",
        shown(found.measured[found.differs]),
    )
    print("it said", shown(found.said[found.differs]))
    print(
        "too close to call, it gains",
        shown(found.measured[found.too_close]),
        "; said",
        found.said[found.too_close].mean(),
    )
    sizes = pd.qcut(found.said, 4, duplicates="drop")
    print(found.groupby(sizes, observed=True)[["said", "measured"]].agg(["mean", "sem"]).round(2))
    slope = (found.said * found.measured).sum() / (found.said**2).sum()
    error = np.sqrt(((found.said * (found.measured - slope * found.said)) ** 2).sum()) / (found.said**2).sum()
    print(f"slope {slope:.2f} ± {1.96 * error:.2f}, n = {len(found):,}")


CHECKS = {check.__name__: check for check in (strength, textbook, people, calibration, rollouts)}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("rules", nargs="?", default="riichi", help="a preset or a rule file")
    parser.add_argument("--options", type=json.loads, default={}, help="house rules, as JSON")
    parser.add_argument("--count", type=int, default=2000, help="walls, deals or positions")
    parser.add_argument("--field", default="expert", help="who else plays")
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--seed", type=int, default=SEED)
    for name in ("--weights", "--logs", "--problems"):
        parser.add_argument(name)
    options = parser.parse_args(arguments)
    options.rules = mj.load_rules(options.rules, **options.options)
    CHECKS[options.check](options)


if __name__ == "__main__":
    main(sys.argv[1:])
