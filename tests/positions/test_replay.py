"""One position for strategies, results, games and text: seeded deals of every table, and the real logs."""

import pickle
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import mjstats as mj
from mjstats.table.basics import add_tile, measure, remove_tile
from mjstats.table.dead_wall import indicator_place
from mjstats.table.hands import concealed_faces
from mjstats.table.position.position import position_at
from tests.positions.playing import BALANCED, TABLES, action_of, played_again, witnessed
from tests.sizes import FULL

EVERY = 1 if FULL else 16
"""Text is slow beside the rest, so most runs try it on a share of the positions, and on all rare ones."""
each_table = pytest.mark.parametrize("table", TABLES)


def is_rare(position):
    facts = position.facts
    return facts.after_kong or facts.claimed is not None or (facts.offer and facts.offer.sort)


@each_table
def test_results_give_the_position_that_the_strategy_was_shown(table):
    for results, seen in witnessed(table):
        for row, (shown, action) in zip(results.decisions().itertuples(), seen, strict=True):
            found = results.position(row.deal, step=row.step)
            assert found == shown and hash(found) == hash(shown), shown.to_text()
            assert (found.actions, found.events) == (shown.actions, shown.events)
            assert (row.seat, row.turn, row.hand) == (shown.seat, shown.turn, str(shown.hand))
            assert action_of(row) == action or (row.outranked and row.action == "pass")
            if row.action in ("discard", "riichi"):
                assert results.position(row.deal, row.seat, row.turn) == shown


@each_table
def test_a_game_fed_the_actions_gives_the_same_events(table):
    (results, _), (match, seen) = witnessed(table)
    for deal, rows in results.decisions().groupby("deal"):
        assert played_again(results, deal, rows) == results.events(deal)
    game = mj.Game(match.rules, seed=match.seed, match=True)
    for shown, action in seen:
        if game.over:
            break
        assert game.position == shown
        game.push(action)
    assert game.over and len(game.results) == (match.deals["match"] == 0).sum()
    for deal in range(len(game.results)):
        assert [event | {"names": 0} for event in game.results.events(deal)] == [
            event | {"names": 0} for event in match.events(deal)
        ]


def check_copies(position):
    """Its copies have no engine behind them, so they must work out the legal actions anew."""
    pickled, written = pickle.loads(pickle.dumps(position)), mj.Position.from_text(position.to_text())
    choice = BALANCED.choose(position, position.actions)
    for copy in (pickled, written):
        assert copy == position and copy.actions == position.actions, position.to_text()
        assert (copy.situation, copy.drawn) == (position.situation, position.drawn)
        assert BALANCED.choose(copy, copy.actions) == choice, position.to_text()
    assert pickled.events == position.events and written.events == []


@each_table
def test_a_position_survives_pickling_and_text(table):
    for _, seen in witnessed(table):
        for number, (position, _) in enumerate(seen):
            if number % EVERY == 0 or is_rare(position):
                check_copies(position)


def test_pickled_positions_work_in_a_new_process(tmp_path):
    positions = [position for table in TABLES for position, _ in witnessed(table)[1][1][::100]]
    (tmp_path / "positions").write_bytes(pickle.dumps(positions))
    program = (
        "import pickle, sys, mjstats as mj\n"
        "for one in pickle.load(open(sys.argv[1], 'rb')):\n"
        "    print(mj.strategy('balanced').choose(one, one.actions), len(one.events), one.to_text())"
    )
    command = [sys.executable, "-c", program, tmp_path / "positions"]
    done = subprocess.run(
        command, cwd=Path(mj.__file__).parents[1], capture_output=True, text=True, check=True
    )
    expected = [f"{BALANCED.choose(one, one.actions)} {len(one.events)} {one.to_text()}" for one in positions]
    assert done.stdout.splitlines() == expected


def deal_hidden_tiles_again(deal, rng):
    """Shuffle the other hands with the wall, but for flowers and turned indicators."""
    play, turned = deal["play"], [indicator_place(deal, n) for n in range(deal["play"]["indicator_count"])]
    others = [seat for seat in range(deal["rules"]["players"]) if seat != play["actor"]]
    places = [
        p for p in range(play["head"], play["tail"]) if p not in turned and not 34 <= deal["wall"][p] < 42
    ]
    seats = {seat: deal["seats"][seat] for seat in others}
    hands = {
        n: concealed_faces(own["hand"]["counts"].tolist(), own["reds"].tolist()) for n, own in seats.items()
    }
    pool = rng.permutation(
        [*deal["wall"][places], *(face for hand in hands.values() for face in hand)]
    ).tolist()
    for seat, own in seats.items():
        for face in hands[seat]:
            remove_tile(own, face)
            add_tile(own, pool.pop())
        if sum(own["hand"]["counts"]) % 3 == 1:
            measure(deal, seat)
    deal["wall"][places] = pool


@each_table
def test_changing_hidden_tiles_never_changes_a_position(table):
    rng, changed = np.random.default_rng(1), 0
    for seed in range(200 if FULL else 1):
        game = mj.Game(TABLES[table], seed=seed)
        while not game.over:
            deals = game._seating.runs["deal"].copy()
            deal_hidden_tiles_again(deals[0], rng)
            changed += deals.tobytes() != game._seating.runs["deal"].tobytes()
            other = position_at(deals.ctypes.data, game.rules)
            assert other == game.position and other.actions == game.position.actions
            assert hidden_fields(other) == hidden_fields(game.position)
            game.push(BALANCED.choose(other, other.actions))
    assert changed > 10


def hidden_fields(position):
    table = position.table()[0]
    seats = [table["seats"][name].tolist() for name in ("keys", "reds", "held", "waits", "accepted", "given")]
    return seats, table["seats"]["hand"]["counts"].tolist(), table["wall"].tolist()


@each_table
def test_the_history_is_the_deal_so_far_with_only_what_the_seat_saw(table):
    results, _ = witnessed(table)[1]
    for row in results.decisions(deals=range(2)).iloc[::7].itertuples():
        seen, whole = results.position(row.deal, step=row.step).events, results.events(row.deal)
        own = ("ESWN".index(row.seat) + whole[0]["oya"]) % len(whole[0]["tehais"])
        hands = [hand if actor == own else ["?"] * len(hand) for actor, hand in enumerate(whole[0]["tehais"])]
        assert seen[0] | {"names": whole[0]["names"]} == whole[0] | {"tehais": hands}
        for mine, true in zip(seen[1:], whole[1:], strict=False):
            if "passes" in true:
                check_pass(mine["passes"], true["passes"], own)
            elif true["type"] == "hora":  # only a finished deal says what each win was paid
                assert mine | {"deltas": true["deltas"]} == true
            else:
                assert mine == (
                    true | {"pai": "?"} if true["type"] == "tsumo" and true["actor"] != own else true
                )


def check_pass(mine, true, own):
    for shown, gift, following in zip(mine, true, [*true[1:], {"blind": False}], strict=True):
        has_seen = (gift["actor"] == own and not gift["blind"]) or (
            gift["target"] == own and not following["blind"]
        )
        assert shown == (gift if has_seen else gift | {"pai": "?"})


def test_the_witnessed_deals_hold_every_kind_of_action():
    kinds = Counter(action.kind for table in TABLES for _, seen in witnessed(table) for _, action in seen)
    rare = {"abort"}
    assert set(kinds) | rare == {
        *("discard", "riichi", "win", "pass", "chow", "pung", "kong", "nuki"),
        *("give", "go_on", "expose", "swap", *rare),
        *("void_characters", "void_dots", "void_bamboo"),
    }


@pytest.mark.parametrize("folder", ["tenhou-xml", "tenhou-json", "mjai"])
def test_the_real_logs(folder, shared_data):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # some games are there twice
        games = mj.read_logs(shared_data / "logs" / folder)
    decisions = games.decisions()
    for deal, rows in decisions.groupby("deal"):
        events = games.events(deal)
        thrown = [(event["pai"], event["tsumogiri"]) for event in events if event["type"] == "dahai"]
        assert [not drawn for _, drawn in thrown] == rows["from_hand"].dropna().tolist()
        if (
            deal % EVERY == 0
            or rows["action"].isin(["kong", "nuki", "abort"]).sum() > 1
            or rows.outranked.any()
        ):
            assert played_again(games, deal, rows) == events
    for number, row in enumerate(decisions.itertuples()):
        if number % EVERY**2 == 0 or row.action in ("win", "abort"):
            check_copies(games.position(row.deal, step=row.step))


@pytest.mark.parametrize("name", ["american", "hong_kong", "riichi"])
def test_a_file_of_format_1_gives_positions_and_games(name):
    results = mj.load_results(Path(__file__).parents[1] / "simulation" / "format_1" / f"{name}.parquet")
    for deal, rows in results.decisions(deals=slice(6)).groupby("deal"):
        assert played_again(results, deal, rows) == results.events(deal)
        check_copies(results.position(deal, step=len(rows) // 2))
    assert results.seats["start_hand"].notna().all()
