"""Advice under a card, for which there are no learned weights.

The style's own quick figures say how far each action falls short of the one that `balanced` takes. Above an
effort of 1, rollouts are weighed against that belief, by how precise each of the two is.
"""

import zlib

import numpy as np

from mjstats.base.native import Array
from mjstats.base.progress import reporting
from mjstats.judge.advice import Advice
from mjstats.players.catalogue import read_players, strategy
from mjstats.simulation.rollout.job import Rollout
from mjstats.simulation.rollout.trials import DEALT_IN, POINTS, WON
from mjstats.styles import required_part
from mjstats.table.position.position import Position

DEALS = 800
"""For each unit of effort, shared among the actions. Dealing a trial's table costs as much as `DEALING`."""
DEALING = 2
LEAST_TRIALS = 20
# In ordinary wins. These are round estimates.
LEAST_SHORTFALL, CLOSE, LEAST_DOUBT = 0.001, 0.008, 0.01
DOUBT = 0.5
"""The belief's standard deviation is `LEAST_DOUBT` and this share of the shortfall."""
RISK_WORTH_SAYING = 0.005


def quick_figures(position: Position) -> tuple[Array, float]:
    """For each action its `points`, `win`, `deal_in`, `risk` and `payments`; and an ordinary win's points."""
    return required_part(position.rules.style, "advice")(position)


def advise_by_rollouts(position: Position, effort: float, progress: bool) -> Advice:
    actions, (quick, unit) = position.actions, quick_figures(position)
    usual = actions.index(strategy("balanced").choose(position, actions))
    figures = {name: quick[name].copy() for name in ("points", "win", "deal_in", "risk")}
    shortfalls = np.maximum(quick["points"][usual] - quick["points"], LEAST_SHORTFALL * unit)
    shortfalls[usual] = 0
    figures["points"] = quick["points"][usual] - shortfalls
    if effort > 1 and len(actions) > 1:
        _add_rollouts(position, effort, usual, LEAST_DOUBT * unit + DOUBT * shortfalls, figures, progress)
    order = np.argsort(-figures["points"], kind="stable")
    figures = {name: values[order] for name, values in figures.items()}
    too_close = figures["points"][0] - figures["points"] <= CLOSE * unit
    reasons = [_reason(actions[index].kind, figures, row, index == usual) for row, index in enumerate(order)]
    advice = Advice([actions[index] for index in order], figures, too_close, reasons)
    advice.columns["owner"] = [actions[index].owner for index in order]
    return advice


def _add_rollouts(
    position: Position, effort: float, usual: int, doubts: Array, figures: dict[str, Array], progress: bool
) -> None:
    """Move each action's differences from the usual one towards those of trials on the same walls."""
    moves, seed = tuple(action.move for action in position.actions), zlib.crc32(position.to_text().encode())
    trials = max(int(DEALS * effort / (len(moves) + DEALING)), LEAST_TRIALS)
    players = read_players("balanced", position.rules)
    job, pieces = Rollout(position.facts, moves, False, players, seed), []
    with reporting(progress, trials, job.unit) as report:
        for start in range(0, trials, job.piece_size):
            pieces.append(job.run(start, min(start + job.piece_size, trials)))
            report(start + len(pieces[-1]))
    outcomes = np.concatenate(pieces)
    differences = outcomes - outcomes[:, [usual]]
    error = differences[:, :, POINTS].std(axis=0).max() / trials**0.5
    trust = doubts**2 / (doubts**2 + error**2)
    for name, field in {"points": POINTS, "win": WON, "deal_in": DEALT_IN}.items():
        figures[name] += trust * (
            differences[:, :, field].mean(axis=0) + figures[name][usual] - figures[name]
        )
    figures["win"] = np.clip(figures["win"], 0, 1 - figures["risk"])
    figures["deal_in"] = np.clip(figures["deal_in"], figures["risk"], 1 - figures["win"])


def _reason(kind: str, figures: dict[str, Array], row: int, is_usual: bool) -> str:
    if kind == "win":
        return "wins now"
    if len(figures["win"]) == 1:
        return "the only action"
    if row == 0:
        return "keeps the likeliest lines" if is_usual else "did best in the trials"
    if figures["win"][0] == 1:
        return "passes up the win"
    fewer_wins, more_risk = figures["win"][0] - figures["win"][row], figures["risk"][row] - figures["risk"][0]
    if more_risk >= max(fewer_wins, RISK_WORTH_SAYING):
        return f"deals in {figures['risk'][row]:.0%}"
    return "weakens the likeliest lines" if fewer_wins > 0 else "no better for the likeliest lines"
