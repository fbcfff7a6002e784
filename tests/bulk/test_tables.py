"""The calls for a table give, row for row, what the calls about one hand give."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from mjstats.bulk import scores
from tests.scoring.generated import generate_wins
from tests.sizes import FULL

PRESETS = (
    "hong_kong",
    "singapore",
    "sichuan",
    "classical",
    "taiwanese",
    "riichi",
    "riichi_3p",
    "mcr",
    "american",
)
NO_KEYWORDS = ["deal", "value", "fu", "points"]
WIN, HAND = "234m567p234678s55p", "445679m455799s33z"


@cache
def played(preset):
    return mj.simulate(preset, 3000 if FULL else 40, seed=3, workers=1, progress=False)


def positions(results, count, discards_only=False):
    steps = results.decisions(deals=range(min(len(results.deals), 400 if FULL else 6)))
    steps = steps[steps["action"].isin(["discard", "riichi"])] if discards_only else steps
    steps = steps.sample(count * (20 if FULL else 1), random_state=1)
    found = [
        results.position(deal, step=step) for deal, step in zip(steps["deal"], steps["step"], strict=True)
    ]
    return pd.Series(found, steps.index)


def records(table):
    return table.astype(object).where(table.notna(), None).to_dict("records")


def first_rows(tables, columns):
    return records(pd.concat([table.head(1) for table in tables]).reindex(columns=columns))


def one_by_one(wins, rules):
    rows = []
    for keywords in records(wins):
        given = {key: value for key, value in keywords.items() if value is not None}
        one = mj.score(given.pop("hand"), rules, **{"winning_tile": None} | given)
        words = ", ".join(f"{name} {value}" for name, value in one.patterns.items())
        fields = {name: getattr(one, name) for name in ("legal", "value", "fu", "limit", "points")}
        rows.append(fields | {"complete": bool(one._record["complete"]), "patterns": words} | one.payments)
    return rows


# Scores


@pytest.mark.parametrize("preset", PRESETS)
def test_simulated_wins_are_scored_as_at_the_table(preset):
    wins = played(preset).wins.set_index("deal")
    table = mj.batch.score(wins, preset)
    assert len(wins) > 10 and table.index.equals(wins.index) and table["legal"].all()
    assert records(table[NO_KEYWORDS[1:3]]) == records(wins[NO_KEYWORDS[1:3]])
    assert records(table) == one_by_one(wins.drop(columns=NO_KEYWORDS[1:]), preset)


@pytest.mark.parametrize("preset", ["riichi", "riichi_3p", "hong_kong", "taiwanese"])
def test_made_up_wins_with_gaps_in_several_pieces(preset, monkeypatch):
    monkeypatch.setattr(scores.Scoring, "piece_size", 64)
    monkeypatch.setattr(scores, "BYTES_A_ROW", 4)  # so that the words of some rows find no room
    made_up = generate_wins(mj.load_rules(preset), 20_000 if FULL else 300, seed=1)
    wins = pd.DataFrame(
        {"hand": win.text if row % 3 == 0 else str(mj.Hand(win.text))} | win.keywords
        for row, win in enumerate(made_up)
    )
    expected = one_by_one(wins, preset)
    assert 0 < sum(row["legal"] for row in expected) and wins["self_draw"].isna().any()
    as_objects = wins.astype(object).assign(hand=[mj.Hand(text) for text in wins["hand"]])
    categories = wins.astype({"seat": "category", "discarder": "category"})
    for form in (
        wins,
        as_objects,
        categories,
        wins.convert_dtypes(),
        wins.convert_dtypes(dtype_backend="pyarrow"),
    ):
        assert records(mj.batch.score(form, preset)) == expected
    assert records(mj.batch.score(wins[100:], preset)) == expected[100:]


def test_a_pattern_of_ones_own_is_written_whatever_its_length():
    for name in ("eights", "八" * 40):
        rules = mj.load_rules("riichi", patterns={name: {"value": 12, "winning_tile": "8s"}})
        assert (
            mj.batch.score([WIN], rules, winning_tile="8s")["patterns"].item()
            == f"pinfu 1, tanyao 1, {name} 12"
        )


def test_real_games(shared_data):
    games = mj.read_logs(shared_data / "logs" / "tenhou-xml", progress=False)
    sizes, scored = games.seats.groupby("deal").size(), 0
    for preset, players in (("riichi", 4), ("riichi_3p", 3)):
        wins = games.wins[games.wins["deal"].map(sizes) == players]
        table = mj.batch.score(wins, preset)
        assert records(table) == one_by_one(wins.drop(columns=NO_KEYWORDS), preset)
        scored += (table["value"] == wins["value"]).sum()
    assert scored == len(games.wins) > 300
    asked = positions(games, 30, discards_only=True)
    best = mj.batch.best_discard(asked)
    assert records(best) == first_rows(map(mj.discards, asked), best.columns)


def test_keywords_hold_for_every_row_or_are_series():
    hands = pd.Series([WIN, "234m567p23467s55p", WIN], ["a", "b", "a"])
    seats = pd.Series(["E", None, "W"], hands.index)
    table = hands.mj.score("riichi", winning_tile="8s", seat=seats, self_draw=True, honba=np.int64(1))
    assert table["points"].tolist() == [4200, 3000, 3000] and table.index.tolist() == ["a", "b", "a"]
    furiten = mj.batch.score([WIN], "riichi", winning_tile="8s", discarded=["5s"])
    assert furiten[["legal", "complete", "points"]].to_numpy().tolist() == [[False, True, 0]]


@pytest.mark.parametrize(
    "cell",
    [
        {"riichi": 1},
        {"riichi": "yes"},
        {"honba": 1.5},
        {"honba": 65_537},
        {"honba": True},
        {"honba": "1"},
        {"seat": 1},
    ],
    ids=str,
)
def test_a_value_that_score_refuses_is_refused_in_a_column_and_as_a_keyword(cell):
    with pytest.raises(mj.MahjongError) as single:
        mj.score(WIN, "riichi", winning_tile="8s", **cell)
    in_column = mj.batch.score(
        pd.DataFrame([{"hand": WIN} | cell]), "riichi", winning_tile="8s", errors="coerce"
    )
    as_keyword = mj.batch.score([WIN], "riichi", winning_tile="8s", errors="coerce", **cell)
    assert in_column["error"].item() == as_keyword["error"].item() == str(single.value)


# Discards and advice


@pytest.mark.parametrize("preset", PRESETS)
def test_best_discards_of_positions_and_of_their_hands(preset):
    asked = positions(played(preset), 12, discards_only=True)
    table = mj.batch.best_discard(asked.to_frame("position").assign(seat="no seat"))
    assert table.index.equals(asked.index)
    assert records(table) == first_rows(map(mj.discards, asked), table.columns)
    typed = pd.DataFrame({"hand": str(one.hand)} | one.situation for one in asked)
    expected = [mj.discards(one.hand, preset, **one.situation) for one in asked]
    assert records(mj.batch.best_discard(typed, preset)) == first_rows(expected, table.columns)
    assert list(table.columns) == list(expected[0].columns.drop(["next_ukeire", "upgrades"]))


def test_furiten_by_the_pile_and_by_a_win_passed_in_riichi():
    ready = "123456m23p67888s1z"
    asked = [
        mj.Position(ready, "riichi", turn=3, drawn="1z", discarded=pile, riichi={"S": 1}, passed=passed)
        for pile, passed in [("9m9p", None), ("9m4p", None), ("9m9p", {"S": "1p"})]
    ]
    table = mj.batch.best_discard([*asked, mj.Position(ready, "hong_kong")])
    assert table["furiten"].tolist() == [False, True, True, False]
    assert records(table[:3]) == first_rows(map(mj.discards, asked), table.columns)


def test_best_discards_by_shape_of_an_array():
    counts = mj.batch.deal(30, 14, seed=1)
    table = mj.batch.best_discard(counts)
    assert "from 0 to 4" in mj.batch.best_discard(counts[:1] * 5, errors="coerce")["error"].item()
    assert records(table) == first_rows(
        (mj.discards(mj.Hand.from_counts(row)) for row in counts), table.columns
    )


@pytest.mark.parametrize("preset", ["riichi", "hong_kong", "sichuan", "american"])
def test_advice_on_positions(preset):
    asked = positions(played(preset), 6)
    table = asked.mj.advise(effort=0.1, workers=2)
    expected = [mj.advise(one, effort=0.1) for one in asked]
    assert list(table.columns) == list(expected[0].columns.drop("points_lost"))
    assert table.index.equals(asked.index) and records(table) == first_rows(expected, table.columns)


def spawning_pool(workers):
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, *[spawning_pool] * FULL])
def test_advice_on_typed_rows_with_an_executor(pool):
    rows = [
        {"hand": "3456m23456p67888s", "turn": 7, "piles": {"W": "1z9p2m7s4p"}, "riichi": {"W": 5}},
        {"hand": "2346m457p3378s55z", "turn": 6, "offered": "5z"},
        {"hand": HAND, "round": "S4", "scores": {"E": 31000, "S": 18000, "W": 25000, "N": 26000}},
    ] * 3
    with pool(2) as executor:
        table = mj.batch.advise(pd.DataFrame(rows), "riichi", effort=0, executor=executor)
        with pytest.raises(mj.HandError, match=r"^Row 9: "):
            mj.batch.advise(pd.DataFrame([*rows, {"hand": "1m"}]), "riichi", effort=0, executor=executor)
    expected = [
        mj.advise(row["hand"], "riichi", effort=0, **{k: row[k] for k in list(row)[1:]}) for row in rows
    ]
    assert records(table) == first_rows(expected, table.columns)
    assert table["final_rank"].notna().tolist() == [False, False, True] * 3


# What all three share

CALLS = {
    "score": lambda hands, **more: mj.batch.score(hands, "riichi", winning_tile="8s", **more),
    "best_discard": lambda hands, **more: mj.batch.best_discard(hands, "riichi", **more),
    "advise": lambda hands, **more: mj.batch.advise(hands, "riichi", effort=0, **more),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@each_call
def test_a_bad_row_is_named_or_passed_and_a_missing_one_stays_missing(call):
    hands = pd.Series([WIN, None, "12x", WIN, 5], pd.MultiIndex.from_product([["a"], range(5)]))
    with pytest.raises(mj.HandError, match=r"^Row \('a', 2\): .*12x.*errors='coerce'"):
        call(hands)
    table = call(hands, errors="coerce")
    assert table.index.equals(hands.index) and table["error"].notna().tolist() == [0, 0, 1, 0, 1]
    assert table.iloc[[1, 2, 4], :-1].isna().all(axis=None)
    assert records(table.iloc[[0, 3], :-1]) == records(call([WIN, WIN]))


@each_call
def test_no_rows_give_the_same_columns(call):
    for nothing in ([], pd.DataFrame({"hand": [], "seat": []})):
        assert call(nothing).empty and call(nothing).dtypes.equals(call([WIN]).dtypes)


@each_call
def test_a_fault_of_the_call_is_no_fault_of_a_row(call):
    frame = pd.DataFrame({"hand": [WIN], "seat": ["E"]})
    for hands, keywords, message in [
        (WIN, {}, r"For one, use \[hand\]"),
        (frame[["seat"]], {}, "needs a column called hand"),
        (frame[["hand", "seat", "seat"]], {}, "2 columns called seat"),
        (frame, {"seat": "W"}, "both a keyword and a column"),
        (frame, {"honba": pd.Series([1], [7])}, "same index"),
        (frame, {"dora": "1m"}, "Did you mean 'dora_indicators'"),
        (frame, {"kiriage": True}, "house rule"),
        (frame, {"errors": "ignore"}, "errors can't be 'ignore'"),
        (np.zeros((2, 3)), {}, "a row of 34 counts"),
    ]:
        with pytest.raises(mj.MahjongError, match=message):
            call(hands, **{"errors": "coerce"} | keywords)
    with pytest.warns(UserWarning, match="'Dora' is not read. Did you mean 'dora_indicators'") as caught:
        call(frame.assign(Dora="1m"))
    assert caught[0].filename == __file__


def test_what_each_call_needs():
    for call, message in [
        (lambda: mj.batch.score([WIN], winning_tile="8s", errors="coerce"), "needs rules"),
        (lambda: mj.batch.score([WIN], "riichi", errors="coerce"), "winning_tile"),
        (lambda: mj.batch.advise([WIN], errors="coerce"), "needs rules"),
        (lambda: mj.batch.advise([WIN], "riichi", aim="fun", errors="coerce"), "no aim"),
        (lambda: mj.batch.advise([WIN], "riichi", weights="none.npz", errors="coerce"), "none.npz"),
    ]:
        with pytest.raises(mj.MahjongError, match=message):
            call()


@pytest.mark.parametrize(("name", "rows"), [("score", 9000), ("best_discard", 1100), ("advise", 6)])
def test_after_ctrl_c_the_rows_not_reached_are_missing(name, rows):
    reports = []

    def stop(done, total):
        reports.append((done, total))
        raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="Stopped early"):
        table = CALLS[name]([WIN] * rows, progress=stop)
    ((done, total),) = reports
    assert total == len(table) == rows and table.iloc[done:].isna().all(axis=None)
    assert table.iloc[:done, 0].notna().all()
