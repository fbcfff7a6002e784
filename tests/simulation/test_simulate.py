import _thread
import gzip
import json
import math
import pickle
import threading
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mjstats as mj
from tests.sizes import FULL
from tests.table.referee import Referee, tile, tile_set

TABLES = ("deals", "seats", "wins", "patterns")


def run(*arguments, **keywords):
    return mj.simulate(*arguments, **{"players": "fast", "seed": 1, "progress": False} | keywords)


def assert_same(one, other):
    for name in (*TABLES, "matches"):
        pd.testing.assert_frame_equal(getattr(one, name), getattr(other, name))
    assert (one.rules, one.seed, one.players, len(one)) == (
        other.rules,
        other.seed,
        other.players,
        len(other),
    )
    for deal in {0, len(one) // 2, len(one) - 1}:
        assert one.events(deal) == other.events(deal)


@pytest.mark.parametrize("size", [{"deals": 2100}, {"matches": 40}])
def test_workers_change_nothing(size):
    assert_same(run(**size, workers=1), run(**size, workers=3))


def test_a_deal_does_not_depend_on_the_length_of_the_run():
    short, long = run(deals=600), run(deals=1300)
    for name in TABLES:
        table = getattr(long, name)
        pd.testing.assert_frame_equal(getattr(short, name), table[table.deal < 600])
    assert not short.seats.equals(run(deals=600, seed=2).seats)


def test_a_run_without_a_seed_reports_the_one_that_repeats_it():
    first = run(deals=20, seed=None)
    assert_same(first, run(deals=20, seed=first.seed))
    assert first.seed != run(deals=1, seed=None).seed


def splitmix(key, position):
    bits = (key + (position + 1) * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


@pytest.mark.parametrize("preset", ["hong_kong", "riichi_3p"])
def test_walls_are_the_documented_shuffle(preset):
    """A seed gives the same walls in every release."""
    assert splitmix(0, 0) == 0xE220A8397B1DCDAF  # the generator's published first output
    rules, seed, deal = mj.load_rules(preset), 2026, 5
    wall = sorted(tile_set(rules).elements(), key=lambda name: (name[0] == "0", "mpszf".index(name[1]), name))
    key = splitmix(splitmix(splitmix(seed, 0), deal), 0)
    for place in range(len(wall) - 1):
        other = place + ((splitmix(key, place) >> 16) * (len(wall) - place) >> 48)
        wall[place], wall[other] = wall[other], wall[place]
    start = run(preset, deal + 1, seed=seed, players="random").events(deal)[0]
    for seat in range(rules.players):
        dealt = start["tehais"][(start["oya"] + seat) % rules.players]
        assert sorted(map(tile, dealt)) == sorted(wall[13 * seat : 13 * seat + 13])


def test_starting_hands_are_a_fair_draw():
    seats = run(mj.load_rules("hong_kong", seven_pairs=True), 20_000, players="random").seats
    exact = mj.census(13).set_index("shanten").share.astype(float)
    found = seats.start_shanten.value_counts().reindex(exact.index, fill_value=0)
    assert stats.chisquare(found, exact * len(seats)).pvalue > 0.001


def test_players_take_every_seat_in_turn():
    seats = run(deals=8, players=["fast", "naive", "random", "value"]).seats
    assert set(Counter(zip(seats.player, seats.seat, strict=True)).values()) == {2}
    assert dict(zip(seats.player, seats.name, strict=True)) == dict(
        enumerate(["fast", "naive", "random", "value"])
    )


def test_ready_turn_is_the_first_discard_that_leaves_shanten_0():
    ready = {}

    class Watcher(mj.Strategy):
        def choose(self, view, actions):
            action = mj.strategy("naive").choose(view, actions)
            if action.kind == "discard" and mj.shanten(view.hand - action.tiles[0], view.rules) == 0:
                ready.setdefault(view.seat, view.turn)
            return action

    for seed in range(25):
        ready.clear()
        seats = run(deals=1, players=Watcher, seed=seed).seats.dropna(subset="ready_turn")
        assert ready == dict(zip(seats.seat, seats.ready_turn, strict=True))


def test_summary_is_the_mean_of_the_tables():
    results = run(deals=1000, players=["fast", "naive", "random", "fast"])
    seats = results.seats.merge(results.deals[["deal", "outcome"]])
    seats = seats.assign(self_draw=seats.won & (seats.outcome == "self_draw"), claim=seats.claims > 0)
    means, summary = seats.groupby("player").mean(numeric_only=True), results.summary()
    for column, source in {"win": "won", "deal_in": "dealt_in", "points": "delta"}.items():
        np.testing.assert_allclose(summary[column], means[source])
    np.testing.assert_allclose(summary[["self_draw", "claim"]], means[["self_draw", "claim"]])
    own = seats[seats.player == 0]
    wilson = stats.binomtest(int(own.won.sum()), 1000).proportion_ci(method="wilson")
    np.testing.assert_allclose(summary.loc[0, ["win_low", "win_high"]].tolist(), wilson)
    student = stats.ttest_1samp(own.delta, 0).confidence_interval()
    low, high = summary.loc[0, ["points_low", "points_high"]] - np.array(student)
    assert low <= 1e-9 and high >= -1e-9 and min(abs(low), abs(high)) < 1e-9  # one side may be longer


def test_no_column_hides_behind_a_dataframe_attribute():
    results = run("riichi", matches=1)
    tables = [getattr(results, name) for name in (*TABLES, "matches")] + [results.summary()]
    assert not {column for table in tables for column in table} & set(dir(pd.DataFrame))


def test_a_run_without_a_win_has_empty_tables():
    results = run(mj.load_rules("hong_kong", min_fan=13), 3, players="random")
    assert results.wins.empty and results.patterns.empty and results.matches.empty
    assert list(results.wins.columns) == list(run(deals=3).wins.columns)
    assert (results.summary().win_high > 0).all()


def test_a_match_that_cannot_end_is_cut_and_marked():
    results = run(mj.load_rules("hong_kong", min_fan=13), matches=1, players="random")
    assert len(results) == 1000 and not results.matches.finished.any()


@pytest.mark.parametrize(
    ("preset", "hand", "seat", "wind"),
    [
        ("hong_kong", "1135m299p457s156z", None, "S"),
        ("hong_kong", "445679m455799s33z", None, "E"),
        ("riichi", "123m055p789s1122z", "N", "N"),
        ("hong_kong_2p", "1135m299p457s156z", "S", "S"),
    ],
)
def test_a_given_starting_hand(preset, hand, seat, wind):
    results = run(preset, 30, hand=hand, seat=seat)
    assert set(results.seats.seat[results.seats.player == 0]) == {wind}
    others = set()
    for deal in range(30):
        events = results.events(deal)
        Referee(results.rules, events)
        actor = (events[0]["oya"] + "ESWN".index(wind)) % results.rules.players
        tiles = events[0]["tehais"][actor]
        if wind == "E":
            tiles = [*tiles, next(e["pai"] for e in events if e["type"] == "tsumo" and e["actor"] == actor)]
        assert str(mj.Hand(" ".join(tiles))) == hand
        others.add(tuple(events[0]["tehais"][actor - 1]))
    assert len(others) == 30


def test_four_fives_written_plain_include_the_red_one():
    start = run("riichi", 1, hand="5555m123p789s112z").events(0)[0]
    assert start["tehais"][(start["oya"] + 1) % 4][:4] == ["5mr", "5m", "5m", "5m"]


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"deals": -1}, "deals must be a whole number"),
        ({"deals": 2.5}, "2.5"),
        ({"deals": 10**12}, "100,000,000"),
        ({"matches": 0}, "matches must be"),
        ({"deals": 1, "matches": 1}, "not both"),
        ({"players": "fats"}, "Did you mean 'fast'"),
        ({"players": ["fast"] * 3}, "seat 4"),
        ({"players": []}, "0 strategies"),
        ({"players": 3}, "A player is"),
        ({"seed": -1}, "seed must be"),
        ({"seed": "one"}, "seed must be"),
        ({"workers": 0}, "workers must be"),
        ({"executor": "dask"}, "executor must be"),
        ({"progress": "yes"}, "progress must be"),
        ({"rules": "hongkong"}, "hong_kong"),
        ({"seat": "W"}, "needs hand"),
        ({"hand": "123m11z"}, "13 tiles"),
        ({"hand": "445679m455799s33z", "seat": "S"}, "only East"),
        ({"hand": "1135m299p457s[555z]"}, "rollout"),
        ({"hand": "1135m299p457s156z", "matches": 1}, "separate deals"),
    ],
)
def test_bad_input_names_its_cause(keywords, words):
    with pytest.raises(mj.MahjongError, match=words):
        run(**keywords)


@pytest.mark.parametrize("deal", [-1, 5, "0"])
def test_events_of_a_deal_that_is_not_there(deal):
    with pytest.raises(mj.MahjongError, match="from 0 to 4"):
        run(deals=5).events(deal)


def test_events_survive_a_user_sorting_the_tables_in_place():
    results = run(deals=5)
    with warnings.catch_warnings(action="ignore"):  # pandas is phasing `inplace` out
        results.seats.sort_values("delta", inplace=True)
    assert results.events(3) == run(deals=5).events(3)


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_keeps_the_finished_deals(workers, ctrl_c_works):
    def interrupt_soon(done, total):
        if done == 1000:
            threading.Timer(0.01, _thread.interrupt_main).start()

    with pytest.warns(UserWarning, match="of 1,000,000 deals"):
        results = run(deals=1_000_000, workers=workers, progress=interrupt_soon)
    assert len(results) >= 1000
    assert_same(results, run(deals=len(results)))
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("mjstats_")]


def test_the_progress_bar_counts_deals(capsys, monkeypatch):
    monkeypatch.setattr("mjstats.base.progress.SECONDS_BEFORE_BAR", 0)
    run(deals=1200, progress=True)
    assert "/1200" in capsys.readouterr().err
    run(deals=1200, progress=False)
    assert capsys.readouterr().err == ""


def dask_client():
    distributed = pytest.importorskip("distributed")
    return distributed.Client(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)


@pytest.mark.parametrize(
    "make", [ThreadPoolExecutor, lambda: ProcessPoolExecutor(1, get_context("spawn")), dask_client]
)
def test_an_executor_gives_the_results_of_one_thread(make):
    class Dice(mj.Strategy):
        """Local, like a class in a notebook: plain pickle can't send it."""

        def choose(self, view, actions):
            return actions[view.rng.integers(len(actions))]

    players = [Dice(), "fast", "fast", "fast"]
    compiled, mixed = run(deals=1100, workers=1), run(deals=20, players=players)
    table = mj.compare([Dice, "fast"], deals=6, field="fast", seed=1, progress=False)
    with make() as executor:
        assert_same(run(deals=1100, executor=executor), compiled)
        assert_same(run(deals=20, players=players, executor=executor), mixed)
        again = mj.compare([Dice, "fast"], deals=6, field="fast", seed=1, progress=False, executor=executor)
    pd.testing.assert_frame_equal(again, table)


def test_results_can_be_pickled():
    results = run(deals=10)
    assert_same(pickle.loads(pickle.dumps(results)), results)


def test_write_mjai_wraps_each_match_as_a_game(tmp_path):
    results = run("riichi", matches=2)
    results.write_mjai(tmp_path / "games.jsonl")
    events = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    counts = Counter(event["type"] for event in events)
    assert (counts["start_game"], counts["end_game"], counts["start_kyoku"]) == (2, 2, len(results))
    assert counts["hora"] == len(results.wins)


def covered(low, truth, high):
    return np.mean((np.array(low) <= truth) & (truth <= np.array(high)))


def assert_about_95(share, trials):
    assert abs(share - 0.95) < 3 * math.sqrt(0.95 * 0.05 / trials) + 0.01, share


@pytest.mark.parametrize(("preset", "size"), [("hong_kong", {"deals": 500}), ("riichi", {"matches": 20})])
def test_summary_intervals_cover_the_long_run_value(preset, size):
    """Four equal players: the long-run points are the same for all, and the shares are the pooled ones."""
    rows = pd.concat(run(preset, seed=seed, **size).summary() for seed in range(400 if FULL else 50))
    for name in ("win", "deal_in", "claim", "points"):
        truth = np.average(rows[name], weights=rows.deals)
        assert_about_95(covered(rows[f"{name}_low"], truth, rows[f"{name}_high"]), len(rows))


def test_a_dict_names_the_players():
    table = {"Ann": "fast", "Bo": "naive"}
    named, plain = (
        mj.simulate("hong_kong_2p", 20, players=players, seed=1, progress=False)
        for players in (table, list(table.values()))
    )
    assert named.players == ("Ann", "Bo") and named.seats.delta.equals(plain.seats.delta)


def test_mjai_is_gzipped_when_its_name_says_so(tmp_path):
    results = mj.simulate("riichi", 2, players="fast", seed=1, progress=False)
    for name in ("games.jsonl", "games.jsonl.gz"):
        results.write_mjai(tmp_path / name)
    assert (
        gzip.decompress((tmp_path / "games.jsonl.gz").read_bytes()) == (tmp_path / "games.jsonl").read_bytes()
    )


def test_two_matches_that_happen_to_agree_leave_a_wide_interval():
    for seed in range(40):
        results = mj.simulate("riichi", matches=2, players="fast", seed=seed, progress=False)
        summary, deltas = results.summary(), results.seats.groupby("player").delta
        assert (summary.points_high - summary.points_low >= 2 * 1.96 * deltas.sem()).all()
        plain = 2 * 1.96 * np.sqrt(summary.win * (1 - summary.win) / summary.deals)
        assert (summary.win_high - summary.win_low >= 0.8 * plain).all()
