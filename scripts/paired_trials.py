"""Trials from a simulated table's true hands, which need no model of what the opponents hold."""

from collections.abc import Iterator, Sequence

import numpy as np

import mjstats as mj
from mjstats.results.sheet import SHEET
from mjstats.simulation.luck import watch_luck
from mjstats.simulation.runner import IN_PYTHON, NEEDS_ANSWER, play_deals
from mjstats.simulation.seating import Seating
from mjstats.table import replay
from mjstats.table.dead_wall import MOST_REPLACEMENTS
from mjstats.table.position.position import position_at

_sheet = np.zeros(1, SHEET)


def sampled_tables(
    rules: mj.Rules, player: mj.Strategy, seed: int, share: float
) -> Iterator[tuple[np.ndarray, mj.Position]]:
    """Without end, a share of the choices that offer no win: a copy of the `RUN`, and the position."""
    seating, random = Seating(rules, [player] * rules.players, seed), np.random.default_rng(seed)
    run, compiled = seating.runs[0], seating.runs["players"].copy()
    run["players"], run["stop"] = IN_PYTHON, -1
    while True:
        if _play(seating.runs) == NEEDS_ANSWER:
            position = position_at(seating.runs["deal"].ctypes.data, rules)
            actions = position.actions
            if len(actions) > 1 and actions[0].kind != "win" and random.random() < share:
                table = seating.runs.copy()
                table["players"], table["stop"] = compiled, run["index"] + 1
                yield table, position
            run["answer"] = player.choose(position, actions).move


def try_moves(
    table: np.ndarray, moves: Sequence[int], trials: int, random: np.random.Generator
) -> np.ndarray:
    """By trial and move, the actor's points less their luck. Each trial shuffles the unseen wall."""
    table, runs = table.copy(), table.copy()
    deal, lucks = table[0]["deal"], watch_luck(runs[0], int(table["index"][0]))
    deal["watcher"], deal["watched"] = runs["deal"][["watcher", "watched"]][0].tolist()
    turned = deal["wall_size"] - MOST_REPLACEMENTS - 1 - 2 * np.arange(deal["play"]["indicator_count"])
    free = np.setdiff1d(np.arange(deal["play"]["head"], deal["play"]["tail"]), turned)
    wall = runs["deal"]["wall"][0]
    deltas = runs["deal"]["seats"]["delta"][0]
    address = runs["deal"].ctypes.data
    points, seat = np.empty((trials, len(moves))), deal["play"]["actor"]
    player = (deal["match"]["dealer"] + seat) % deal["rules"]["players"]
    for trial in range(trials):
        tiles = random.permutation(deal["wall"][free])
        for index, move in enumerate(moves):
            runs.view(np.uint8)[:], wall[free] = table.view(np.uint8), tiles
            lucks["left"], lucks["points"][0, 0] = 0, 0
            replay.make_at(address, move)
            replay.advance_at(address)
            _play(runs)
            points[trial, index] = deltas[seat] - lucks["points"][0, 0, player]
    return points


def _play(runs: np.ndarray) -> int:
    """Nobody reads the sheet, so it is emptied each time."""
    for name in SHEET.names or ():
        if name.endswith("_count"):
            _sheet[name] = 0
    return play_deals(runs, _sheet)
