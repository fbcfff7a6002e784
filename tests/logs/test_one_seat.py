"""One seat's view of a game, against the log of the whole table."""

from functools import cache

import pandas as pd
import pytest

import mjstats as mj
from tests.logs.script import made_up
from tests.logs.writers import as_mjai, events_in
from tests.sizes import FULL

MATCHES = 100 if FULL else 4


def seen_by(actor, events):
    def hide(event):
        if event["type"] == "start_kyoku":
            hands = enumerate(event["tehais"])
            return event | {"tehais": [hand if place == actor else ["?"] * 13 for place, hand in hands]}
        return event | {"pai": "?"} if event["type"] == "tsumo" and event["actor"] != actor else event

    return [hide(event) for event in events]


@cache
def simulated(rules):
    players = ["balanced", "random", "fast", "naive"][: mj.load_rules(rules).players]
    return mj.simulate(rules, matches=MATCHES, players=players, seed=3, progress=False)


def written(results, folder, **options):
    results.write_mjai(folder / "whole.jsonl", **options)
    return events_in(folder / "whole.jsonl")


def assert_same_for_the_seat(view, whole):
    """`view` has all that the shown seat knew, and nothing else."""
    shown = ~view.seats.hidden
    known = ["seat", "player", "claims", "won", "dealt_in", "delta", "turns", "start_score", "riichi_turn"]
    pd.testing.assert_frame_equal(view.seats[known], whole.seats[known])
    private = ["start_hand", "start_dora", "start_shanten", "ready_turn"]
    pd.testing.assert_frame_equal(view.seats[private][shown], whole.seats[private][shown], check_dtype=False)
    assert view.seats[private][~shown].isna().all(axis=None)
    assert view.deals.outcome.equals(whole.deals.outcome) and view.matches.equals(whole.matches)

    def own(table):
        return table.merge(view.seats.loc[shown, ["deal", "seat"]])

    ours, theirs = view.decisions(), own(whole.decisions())
    pd.testing.assert_frame_equal(ours.drop(columns="step"), theirs.drop(columns="step"))
    for row, step in zip(ours[::29].itertuples(), theirs.step[::29], strict=True):
        position, truth = view.position(row.deal, step=row.step), whole.position(row.deal, step=step)
        assert position == truth and position.actions == truth.actions and position.events == truth.events
    pd.testing.assert_frame_equal(view.riichis, own(whole.riichis))
    pd.testing.assert_frame_equal(view.patterns, own(whole.patterns))
    pd.testing.assert_frame_equal(own(view.wins), own(whole.wins), check_dtype=False)
    public = [name for name in whole.wins if name not in ("hand", "value", "fu", "winning_tile")]
    pd.testing.assert_frame_equal(view.wins[public], whole.wins[public])
    assert view.wins[["hand", "value", "fu"]].count().tolist() == [len(own(view.wins))] * 3


@pytest.mark.parametrize(("rules", "actor"), [("riichi", 0), ("riichi", 3), ("riichi_3p", 1)])
def test_a_view_gives_that_seat_all_that_the_whole_log_does(read, tmp_path, rules, actor):
    events = written(simulated(rules), tmp_path)
    view, whole = read(as_mjai(seen_by(actor, events))), read(as_mjai(events))
    assert {"chi" if rules == "riichi" else "nukidora", "kakan", "ankan", "daiminkan"} <= {
        e["type"] for e in events
    }
    assert_same_for_the_seat(view, whole)
    assert written(view, tmp_path) == seen_by(actor, events)


def test_real_games(read, tmp_path, shared_data):
    with pytest.warns(UserWarning):  # some are there twice
        real = mj.read_logs([shared_data / "logs" / name for name in ("tenhou-xml", "tenhou-json", "mjai")])
        events = written(real, tmp_path)
        assert_same_for_the_seat(read(as_mjai(seen_by(2, events))), read(as_mjai(events)))


def test_who_is_ready_follows_from_the_payments(read, tmp_path):
    events = written(simulated("riichi"), tmp_path)
    terse = [{key: value for key, value in e.items() if key != "tenpais"} for e in seen_by(0, events)]
    assert any("tenpais" in event for event in events)
    assert written(read(as_mjai(terse)), tmp_path) == seen_by(0, events)


def test_three_players_with_an_empty_fourth_place(read, tmp_path):
    with pytest.warns(UserWarning, match="one file|a file"):
        events = written(simulated("riichi_3p"), tmp_path, dialect="mjai-reviewer3p")
    assert read(as_mjai(seen_by(0, events))).seats.delta.equals(simulated("riichi_3p").seats.delta)


def test_a_view_is_saved_joined_reviewed_and_plotted(read, tmp_path):
    events = written(simulated("riichi").filter(range(4)), tmp_path)
    view, whole = read(as_mjai(seen_by(0, events))), read(as_mjai(events))
    view.save(tmp_path / "view.parquet")
    assert_same_for_the_seat(mj.load_results(tmp_path / "view.parquet"), whole)
    assert mj.concat([whole, view]).seats.hidden.tolist() == [False] * 16 + view.seats.hidden.tolist()
    assert view.review(0).equals(whole.review(0)) and view.review(1).empty
    own_wins = view.seats.query("won and not hidden")
    assert view.plot.values().get_title("left").startswith(f"What {len(own_wins)} win")
    assert (
        view.plot.turns().lines[0].get_ydata()[-1] == view.seats.query("not hidden").ready_turn.notna().mean()
    )
    for refused in (
        lambda: view.position(0, view.seats.query("hidden").seat.iloc[0], 1),
        lambda: view.write_tenhou(tmp_path / "view.json"),
        lambda: mj.Game.from_results(view, 0),
    ):
        with pytest.raises(mj.MahjongError, match="hide"):
            refused()


def test_a_win_on_the_last_tile_of_a_hidden_hand(read):
    script = "1m S:pon=11m /7z 2p 3p 2m S:pon=22m /6z 4p 5p 3m S:pon=33m /5z 6p 7p 4m S:pon=44m /4z 9s S:ron"
    events = made_up(script, S="11223344m9s4567z")
    deltas = read(as_mjai(events)).events(0)[-2]["deltas"]
    events[-3]["deltas"] = deltas
    assert read(as_mjai(seen_by(0, events))).seats.delta.tolist() == deltas


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (', "deltas": [-2000, 2000, 0, 0]', "", None),
        (
            '"actor": 1, "target": 0, "deltas": [-2000, 2000, 0, 0]',
            '"actor": 2, "target": 0',
            "needs 'deltas'",
        ),
        ('"actor": 1, "pai": "C"}', '"actor": 1, "pai": "?"}', "hides tiles"),
        ('"pai": "8p"', '"pai": "5pr"', "shows 2 of 0p, but the set has 1"),
        (
            '"tsumo", "actor": 3, "pai": "?"',
            '"kakan", "actor": 3, "pai": "8p", "consumed": ["8p", "8p", "8p"]',
            "play is at",
        ),
        (
            '"dahai", "actor": 3, "pai": "8p"',
            '"ankan", "actor": 3, "consumed": ["2s", "2s", "2s", "2s"]',
            "no hand could",
        ),
    ],
)
def test_a_view_is_checked(read, samples, old, new, message):
    text = (samples / "one-seat.mjson").read_text("utf-8")
    assert old in text
    if message is None:
        assert read(text.replace(old, new)).seats.won.tolist() == [False, True, False, False]
    else:
        with pytest.raises(mj.LogError, match=message):
            read(text.replace(old, new))
