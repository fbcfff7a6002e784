"""The tables for statistics, each against a plain walk over the mjai events or the calls about one hand."""

import warnings
from functools import cache

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from tests.positions.playing import TABLES, witnessed
from tests.sizes import FULL
from tests.table.referee import tile


@cache
def riichi_deals():
    return mj.simulate("riichi", 300, seed=4, progress=False)


def plain(name):
    return tile(name).replace("0", "5")


def safety(thrown, safe):
    rank, suit = int(thrown[0]), thrown[1]
    others = [f"{other}{suit}" in safe for other in (rank - 3, rank + 3) if 1 <= other <= 9]
    if thrown in safe or suit == "z":
        return "genbutsu" if thrown in safe else "honour"
    return "suji" if all(others) else "half suji" if any(others) else "no suji"


def discards_by_hand(events):
    """For each discard: its tile, its safety against the riichi players, and whether it was won on."""
    order = ["genbutsu", "honour", "suji", "half suji", "no suji"]
    safe, declared = [set() for _ in range(4)], set()
    for place, event in enumerate(events):
        actor = event.get("actor")
        if event["type"] == "reach":
            declared.add(actor)
        if event["type"] == "dahai":
            classes = [safety(plain(event["pai"]), safe[other]) for other in declared - {actor}]
            yield (
                tile(event["pai"]),
                max(classes, key=order.index, default=""),
                events[place + 1]["type"] == "hora",
            )
        if event["type"] in ("dahai", "kakan"):
            for other in declared | ({actor} if event["type"] == "dahai" else set()):
                safe[other].add(plain(event["pai"]))


def test_safety_and_dealing_in():
    results = riichi_deals()
    table = results.decisions().query("action in ('discard', 'riichi')")
    expected = [row for deal in range(len(results)) for row in discards_by_hand(results.events(deal))]
    assert list(zip(table["tiles"], table["safety"].fillna(""), table["dealt_in"], strict=True)) == expected
    assert table["against_riichi"].equals(table["safety"].notna()) and table["safety"].nunique() == 5


@pytest.mark.parametrize("table", TABLES)
def test_shanten_and_ukeire_are_those_of_the_calls_about_one_hand(table):
    results, seen = witnessed(table)[0]
    rows = list(zip(results.decisions().itertuples(), seen, strict=True))
    for row, (position, _) in rows[:: 1 if FULL else 7]:
        if row.action in ("discard", "riichi"):
            found = mj.discards(position.hand, position.rules, **position.situation).set_index("discard")
            shanten, ukeire = found.loc[row.tiles, ["shanten", "ukeire"]]
            assert (pd.isna(row.shanten) and pd.isna(shanten)) or row.shanten == shanten
            assert row.ukeire == ukeire, position.to_text()
        elif position.offered and not position.rules.uses_card:
            assert row.shanten == mj.shanten(position)
        elif not position.offered:
            assert pd.isna(row.shanten) and pd.isna(row.ukeire) and pd.isna(row.from_hand)


def test_decisions_of_one_player_or_some_deals_are_those_rows_of_all(monkeypatch):
    results = riichi_deals()
    every = results.decisions()
    monkeypatch.setattr("mjstats.results.decisions.ROWS_AT_ONCE", 1000)
    pd.testing.assert_frame_equal(results.decisions(), every)
    some = every.query("player == 2 and deal in (5, 250)").reset_index(drop=True)
    pd.testing.assert_frame_equal(results.decisions(2, deals=[250, 5]), some)
    assert results.decisions(deals=[]).dtypes.equals(every.dtypes)
    assert every.groupby("deal")["step"].apply(lambda steps: list(steps) == list(range(len(steps)))).all()
    assert every["dealt_in"].sum() == results.seats["dealt_in"].sum()


def test_riichis():
    results = riichi_deals()
    riichis, seats = results.riichis, results.seats.dropna(subset="riichi_turn")
    joined = riichis.merge(seats, on=["deal", "seat", "player", "won", "dealt_in", "delta"])
    assert len(joined) == len(riichis) == len(seats) and (joined["turn"] == joined["riichi_turn"]).all()
    assert riichis["first"].equals(~riichis["deal"].duplicated())
    for row in riichis.iloc[:: 1 if FULL else 5].itertuples():
        position = results.position(row.deal, row.seat, row.turn)
        thrown = (
            results.decisions(deals=[row.deal]).query("action == 'riichi' and seat == @row.seat").tiles.item()
        )
        situation = position.situation | {"discarded": position.situation["discarded"] + thrown}
        waits = mj.waits(position.hand - thrown, "riichi", **situation)
        assert sorted(mj.Action("", row.waits).tiles) == sorted({plain(name) for name in waits["tile"]})
        assert row.left == waits["left"].sum()
        kinds = len(mj.Action("", row.waits).tiles)
        assert row.form == "many-sided" if kinds > 2 else waits["form"].str.contains(row.form).any()
    with pytest.raises(mj.RulesError, match="Nobody declares riichi"):
        _ = mj.simulate(deals=1, progress=False).riichis


def shanten_after_the_opening(results, deal, seat, dealt):
    """In Sichuan play, from the events. East leaves out its first draw, or else its lowest tile."""
    start, first_draw, *events = results.events(deal)
    actor = ("ESWN".index(seat) + start["oya"]) % len(start["tehais"])
    held = [*dealt, *[first_draw["pai"]] * (seat == "E")]
    for gift in (gift for event in events for gift in event.get("passes", ())):
        held += [gift["pai"]] * (gift["target"] == actor)
        if gift["actor"] == actor:
            held.remove(gift["pai"])
    if seat == "E":
        held.remove(
            first_draw["pai"] if first_draw["pai"] in held else min(held, key=lambda name: name[::-1])
        )
    (void,) = (one["type"] for one in events if one["type"].startswith("void_") and one["actor"] == actor)
    suit = {"void_characters": "m", "void_dots": "p", "void_bamboo": "s"}[void]
    spare = next(f"{rank}{suit}" for rank in range(1, 10) if f"{rank}{suit}" not in held)
    return mj.discards("".join(held) + spare, results.rules, void=suit).set_index("discard").shanten[spare]


@pytest.mark.parametrize("table", TABLES)
def test_the_starting_hand(table):
    results, _ = witnessed(table)[0]
    for row in results.seats.itertuples():
        hand, start = mj.Hand(row.start_hand, results.rules), results.events(row.deal)[0]
        dealt = [
            tile(name)
            for name in start["tehais"][("ESWN".index(row.seat) + start["oya"]) % len(start["tehais"])]
        ]
        held = [*hand.tiles, *hand.flowers]
        if results.rules.style == "sichuan":
            assert shanten_after_the_opening(results, row.deal, row.seat, dealt) == row.start_shanten
        else:
            assert mj.shanten(hand, results.rules) == row.start_shanten
        assert all(held.count(name) >= dealt.count(name) for name in dealt)
        assert len(held) - len(hand.flowers) * (not results.rules.uses_card) == len(dealt)
        if "dora_marker" in start:
            rank, suit = plain(start["dora_marker"])
            cycle = {"z": "12341 5675", "m": "191" if len(start["tehais"]) == 3 else "1234567891"}.get(
                suit, "1234567891"
            )
            dora = cycle[cycle.index(rank) + 1] + suit
            assert row.start_dora == sum((plain(name) == dora) + (name[0] == "0") for name in held)


def test_filter_keeps_whole_deals(tmp_path):
    results = mj.simulate("riichi", matches=3, seed=1, progress=False)
    mask = results.deals["outcome"] == "discard"
    kept, numbers = results.filter(mask), np.flatnonzero(mask)
    assert [kept.events(deal) for deal in range(len(kept))] == [results.events(deal) for deal in numbers]
    assert kept.wins["hand"].tolist() == results.wins.query("deal in @numbers")["hand"].tolist()
    assert kept.position(3, step=9) == results.position(numbers[3], step=9)
    pd.testing.assert_frame_equal(kept.seats, results.filter(numbers[::-1]).seats)
    kept.save(tmp_path / "kept.parquet")
    pd.testing.assert_frame_equal(mj.load_results(tmp_path / "kept.parquet").seats, kept.seats)
    nothing = results.filter([])
    assert len(nothing) == len(nothing.seats) == len(nothing.riichis) == len(nothing.summary()) == 0
    for deals, cause in (
        ([10**6], "no deal 1000000"),
        ([True], "mask needs"),
        ([0.5], "whole"),
        ("1", "list"),
    ):
        with pytest.raises(mj.MahjongError, match=cause):
            results.filter(deals)


def test_concat_undoes_a_split_and_knows_players_by_name(tmp_path):
    results = mj.simulate("riichi", matches=3, seed=1, progress=False)
    joined = mj.concat(results.filter(results.deals["match"] == match) for match in range(3))
    for name in ("seats", "wins", "patterns", "riichis"):
        pd.testing.assert_frame_equal(getattr(joined, name), getattr(results, name))
    pd.testing.assert_frame_equal(joined.summary(), results.summary())
    other = mj.simulate("riichi_3p", 5, players=["fast", "balanced", "fast"], seed=1, progress=False)
    both = mj.concat([results, other])
    assert both.players == (*["balanced"] * 4, "fast", "fast") and "several runs" in repr(both)
    assert both.events(len(results) + 2) == other.events(2) and both.rules_of(len(results)) == other.rules
    assert both.decisions(4)["deal"].min() == len(results)
    both.save(tmp_path / "both.parquet")
    pd.testing.assert_frame_equal(mj.load_results(tmp_path / "both.parquet").decisions(), both.decisions())
    with pytest.raises(mj.RulesError, match="hong_kong and riichi"):
        mj.concat([results, mj.simulate(deals=1, progress=False)])
    with pytest.raises(mj.MahjongError, match="list of one or more"):
        mj.concat(results)


def test_rate_is_the_mean_of_each_group():
    table = riichi_deals().decisions()
    found = mj.rate(table, "dealt_in", by=["safety", pd.cut(table["turn"], [0, 9, 30])])
    expected = pd.DataFrame(table).groupby(["safety", pd.cut(table["turn"], [0, 9, 30])])["dealt_in"]
    assert list(found.columns) == ["safety", "turn", "n", "rate", "rate_low", "rate_high"]
    assert list(found["safety"].unique()) == ["genbutsu", "honour", "suji", "half suji", "no suji"]
    found = found.sort_values(["safety", "turn"])
    assert found["n"].tolist() == expected.size().tolist() and np.allclose(found["rate"], expected.mean())
    assert mj.rate(table, "ukeire")["n"].item() == table["ukeire"].count()
    assert len(mj.rate(table[:0], "dealt_in", by="safety")) == 0
    for arguments, cause in (
        (("dealtin",), "Did you mean 'dealt_in'"),
        (("hand",), "no numbers"),
        (("turn", "x"), "'x'"),
    ):
        with pytest.raises(mj.MahjongError, match=cause):
            mj.rate(table, *arguments)


def test_rate_takes_a_series_by_its_index():
    seats = riichi_deals().seats
    declared, dealers = seats["riichi_turn"].notna(), seats[seats["seat"] == "E"]
    assert mj.rate(dealers, declared[::-1]).equals(mj.rate(dealers.assign(hit=declared), "hit"))
    with pytest.raises(mj.MahjongError, match="one value for each row"):
        mj.rate(seats, declared[:5])


def test_rate_warns_when_a_group_pools_three_and_four_players():
    both = mj.concat([riichi_deals(), mj.simulate("riichi_3p", 5, players="fast", seed=1, progress=False)])
    with pytest.warns(UserWarning, match="three and of four") as caught:
        mj.rate(both.seats.query("claims == 0"), "won", by="seat")
    advised = str(caught[0].message).partition("In Python, ")[2].partition(" keeps")[0]
    four = eval(advised, {"results": both})
    with warnings.catch_warnings(action="error"):
        assert mj.rate(four.seats, "won").equals(mj.rate(riichi_deals().seats, "won"))
        mj.rate(both.seats, "won", by=both.seats["deal"] < len(four))


def test_rate_takes_the_match_as_its_unit_as_summary_does():
    results = mj.simulate("riichi", matches=40, seed=1, progress=False)
    summary, seats = results.summary(), results.seats.query("turns >= 0")
    for column, name in (("won", "win"), ("delta", "points")):
        found = mj.rate(seats, column, by="player")[["rate", "rate_low", "rate_high"]]
        assert np.allclose(found, summary[[name, f"{name}_low", f"{name}_high"]])


@pytest.mark.parametrize("column", ["hit", "amount"])
def test_rates_intervals_cover_95_in_100_although_the_rows_of_a_deal_go_together(column):
    rng, runs, deals, rows = np.random.default_rng(1), 600, 80, 12
    chance = rng.beta(1, 3, (runs, deals, 1))  # its mean is 1/4
    hits = rng.random((runs, deals, rows)) < chance
    table = pd.DataFrame(
        {
            "run": np.repeat(np.arange(runs), deals * rows),
            "deal": np.repeat(np.arange(runs * deals), rows),
            "hit": hits.ravel(),
            "amount": (chance + rng.normal(0, 0.1, hits.shape)).ravel(),
        }
    )

    def coverage(table):
        found = mj.rate(table, column, by="run")
        return ((found["rate_low"] <= 0.25) & (found["rate_high"] >= 0.25)).mean()

    assert 0.925 < coverage(table) < 0.98
    assert coverage(table.drop(columns="deal")) < 0.85
