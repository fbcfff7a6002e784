"""Reading logs in each format, reviewing them, and whole riichi deals beside riichienv."""

import json
import statistics
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from riichienv import ActionType, RiichiEnv, calculate_shanten

import mjstats as mj
from benchmarks.measure import Row, rows_a_second, seconds
from tests.logs.writers import as_json, as_mjai, as_xml, split

MATCHES = 1000
MATCHES_OF_OTHER_FORMATS = 300
MANY_COPIES = 50
REPEATS_BY_COPIES = {1: 9, 10: 3, MANY_COPIES: 1}
OUR_DEALS, PEER_DEALS = 10_000, 200
FORMATS = {"Tenhou XML": as_xml, "tenhou.net/6 JSON": as_json, "mjai": as_mjai}
ALWAYS_TAKEN = (ActionType.RON, ActionType.TSUMO, ActionType.RIICHI)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from reading(Path(folder))
    yield from reviewing()
    ours = seconds(
        lambda: mj.simulate("riichi", OUR_DEALS, players="fast", seed=1, workers=1, progress=False), 3
    )
    theirs = seconds(lambda: [greedy_deal(seed) for seed in range(PEER_DEALS)], 3)
    yield Row(
        "whole riichi deals, `fast` players",
        OUR_DEALS / ours,
        "deals/s",
        "riichienv with a greedy Python player",
        PEER_DEALS / theirs,
        "30 times the peer",
    )


def reading(folder: Path) -> Iterator[Row]:
    """A file for each game, as a player's own folder has them."""
    played = mj.simulate("riichi", matches=MATCHES, players="fast", seed=1, progress=False)
    played.write_mjai(folder / "all", progress=False)
    games = split([json.loads(line) for line in (folder / "all").read_text().splitlines()], "start_game")
    for number, (name, write) in enumerate(FORMATS.items()):
        count, logs = MATCHES if write is as_xml else MATCHES_OF_OTHER_FORMATS, folder / str(number)
        logs.mkdir()
        for match, game in enumerate(games[:count]):
            (logs / str(match)).write_text(write(game), encoding="utf-8")
        one_core = deals_a_second(logs, workers=1)
        yield Row(
            f"read and replay logs, {name}", one_core, "deals/s", target="10,000" * (write is not as_mjai)
        )
        if write is as_xml:
            yield from larger_runs(logs)


def larger_runs(logs: Path) -> Iterator[Row]:
    for copies, repeats in REPEATS_BY_COPIES.items():
        whole, shared = on_one_and_two_cores([logs] * copies, repeats)
        work = f"{copies * MATCHES:,} games of XML on two cores"
        yield Row(work, shared, "deals/s", "one core", whole, "18,000; 1.8 times one core")
    tenth = deals_a_second([logs] * (MANY_COPIES // 10), repeats=1, workers=1)
    yield Row("ten times the logs", 10 * tenth / whole, "times the time", target="11 or less")
    folders = (logs.with_name(f"out-{number}") for number in range(10))
    time = seconds(lambda: mj.read_logs(logs, out=next(folders), workers=1, progress=False), 1)
    yield Row("the same with `out=`", len(mj.load_results(logs.with_name("out-0"))) / time, "deals/s")


def on_one_and_two_cores(logs: list[Path], repeats: int) -> list[float]:
    """The median speeds. They are timed in turns, so that a slow spell of the machine falls on both."""
    pairs = [[deals_a_second(logs, workers, repeats=1) for workers in (1, 2)] for _ in range(repeats)]
    return [statistics.median(speeds) for speeds in zip(*pairs, strict=True)]


def deals_a_second(logs: Path | list[Path], workers: int, repeats: int = 5) -> float:
    """The median, so that a first run may load the kernels."""
    read = partial(mj.read_logs, logs, workers=workers, progress=False)
    with warnings.catch_warnings(action="ignore"):  # of games that are there twice
        return statistics.median(rows_a_second(read) for _ in range(repeats))


def reviewing() -> Iterator[Row]:
    """Each run of games is reviewed once: a second time would find the plans for its open hands made."""
    warm, few, many = (
        mj.simulate("riichi", matches=count, seed=count, progress=False)
        for count in (2, MATCHES // 10, MATCHES)
    )
    warm.review(0, progress=False)
    tenth, whole = (rows_a_second(partial(games.review, 0, progress=False)) for games in (few, many))
    yield Row(f"`review` of a player in {MATCHES:,} matches", whole, "discards/s", target="30,000")
    yield Row("ten times the discards", 10 * tenth / whole, "times the time", target="11 or less")
    tenth, whole = (rows_a_second(partial(games.decisions, progress=False)) for games in (few, many))
    yield Row("ten times the decisions", 10 * tenth / whole, "times the time", target="11 or less")


def greedy_deal(seed: int) -> None:
    """Win or declare riichi when possible, claim nothing, and discard for the lowest shanten."""
    table = RiichiEnv(game_mode="4p-red-single", seed=seed, skip_mjai_logging=True)
    views = table.reset()
    while not table.done():
        views = table.step({seat: greedy_action(view) for seat, view in views.items()})


def greedy_action(view):
    actions, hand = view.legal_actions(), view.hand
    discards = []
    for action in actions:
        if action.action_type in ALWAYS_TAKEN:
            return action
        if action.action_type == ActionType.DISCARD:
            discards.append(action)
    if not discards:
        return next(action for action in actions if action.action_type == ActionType.PASS)
    return min(discards, key=lambda action: shanten_without(hand, action.tile))


def shanten_without(hand: list[int], tile: int) -> int:
    rest = hand.copy()
    rest.remove(tile)
    return calculate_shanten(rest)
