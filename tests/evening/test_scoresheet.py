"""`Scoresheet` against simulated matches and real ones, and its file."""

import json
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import mjstats as mj
from mjstats.evening.scoresheet import Scoresheet
from tests.sizes import FULL

NAMES = ["Ann", "Bo", "Cy", "Di"]
FORMAT_1 = Path(__file__).with_name("format_1")


def enter(sheet, results, deal, seats, wins, seen):
    """Enter a deal with no more than the players at its table would say."""
    name = {seat["seat"]: NAMES[seat["player"]] for seat in seats}
    by_actor, more = list(name.values()), {}
    if sheet.rules.has_riichi:
        events = results.events(deal["deal"])
        by_actor = [by_actor[(actor - events[0]["oya"]) % len(name)] for actor in range(len(name))]
        more["riichi"] = [by_actor[event["actor"]] for event in events if event["type"] == "reach_accepted"]
        ending = next((event for event in events if event["type"] == "ryukyoku"), None)
        if deal["outcome"] == "aborted":
            more["aborted"] = True
        elif ending:
            more["ready"] = [who for who, ready in zip(by_actor, ending["tenpais"], strict=False) if ready]
            if "nagashi" in ending["reason"]:
                more["nagashi"] = [
                    who for who, gain in zip(by_actor, ending["deltas"], strict=False) if gain > 0
                ]
    if wins:
        first, *others = wins
        if others:
            more["also"] = {name[win["seat"]]: f"{win['value']} han {win['fu']} fu" for win in others}
        if sheet.rules.pays_losers:
            more["losers"] = {name[seat["seat"]]: seat["value"] for seat in seats if not seat["won"]}
        how = {"fu": first["fu"], "discarder": first["discarder"], "liable": first.get("liable")}
        sheet.win(name[first["seat"]], first["value"], **how, **more)
    else:
        sheet.draw(**more)
    seen["liable"] += any(win.get("liable") for win in wins)
    seen.update(["win" if wins else "draw", *(key for key, value in more.items() if value)])


def by_deal(table):
    rows = {}
    for row in table.to_dict("records"):
        rows.setdefault(row["deal"], []).append(row)
    return rows


def follow(results, seen):
    """Feed each match to a sheet, and compare before every deal and at the end."""
    seats, wins, sheet = by_deal(results.seats), by_deal(results.wins), None
    for match, deals in results.deals.groupby("match"):
        opening = seats[deals["deal"].iloc[0]]
        sheet = Scoresheet(results.rules_of(opening[0]["deal"]), [NAMES[seat["player"]] for seat in opening])
        for deal in deals.to_dict("records"):
            rows = seats[deal["deal"]]
            assert not sheet.over
            assert sheet.dealer == NAMES[rows[0]["player"]]
            assert sheet.winds == {NAMES[seat["player"]]: seat["seat"] for seat in rows}
            assert sheet.totals == {NAMES[seat["player"]]: seat["start_score"] for seat in rows}
            assert sheet.situation.items() <= deal.items()
            enter(sheet, results, deal, rows, wins.get(deal["deal"], []), seen)
        final = results.matches[results.matches["match"] == match]
        names = [NAMES[player] for player in final["player"]]
        assert sheet.over
        assert sheet.totals == dict(zip(names, final["score"], strict=True))
        assert sheet.places == dict(zip(names, final["final_rank"], strict=True))
        seen["leftover"] += len(sheet.table) > len(deals)
    return sheet


@pytest.mark.parametrize(
    ("preset", "options", "matches", "occurs"),
    [
        ("hong_kong", {}, 1, {"draw"}),
        ("hong_kong_3p", {"discard_payment": "shared"}, 1, set()),
        ("taiwanese", {}, 1, set()),
        ("classical", {}, 2, {"losers"}),
        ("classical_2p", {"paid_first": "highest", "limit": 100}, 1, {"losers"}),
        ("american", {}, 1, {"draw"}),
        ("riichi", {}, 25, {"riichi", "ready", "also", "aborted"}),
        ("riichi", {"start_score": 1000, "shared_places": True}, 12, {"leftover"}),
        ("riichi_3p", {}, 3, {"riichi", "ready"}),
    ],
)
def test_a_simulated_match_gives_its_scores_and_dealers(preset, options, matches, occurs, tmp_path):
    rules, seen = mj.load_rules(preset, **options), Counter()
    results = mj.simulate(rules, matches=300 if FULL else matches, seed=1, workers=1, progress=False)
    sheet = follow(results, seen)
    assert {"win", *occurs} <= set(+seen), seen
    sheet.save(tmp_path / "sheet.json")
    loaded = Scoresheet.load(tmp_path / "sheet.json")
    assert loaded.rules == rules and loaded.table.equals(sheet.table) and loaded.over


def test_real_matches_give_their_scores_and_dealers(shared_data):
    seen = Counter()
    for path in sorted((shared_data / "logs" / "tenhou-xml").glob("*.xml")):
        if not FULL and not any(
            word in path.name for word in ("nagashi", "pao-", "west-round-double", "kongs-")
        ):
            continue
        results = mj.read_logs(path)
        first = results.seats.query("deal == 0")["start_score"]
        is_whole = results.matches["finished"].all() and set(first) == {results.rules.start_score}
        if is_whole and results.skipped.empty:
            follow(results, seen)
    assert {"also", "aborted", "liable", "nagashi"} <= set(+seen), seen


def test_a_riichi_evening_worked_by_hand():
    sheet = Scoresheet("riichi", NAMES, stake=0.001)
    sheet.draw(riichi="Bo", ready="East")
    assert list(sheet.totals.values()) == [26500, 25500, 23500, 23500]
    assert (sheet.round, sheet.situation) == ("East 1", {"prevailing": "E", "honba": 1, "sticks": 1})
    sheet.win("bo", "2 han 30 fu off Cy", also={"Di": "mangan"})  # Di is nearer, and takes honba and stick
    assert list(sheet.totals.values()) == [26500, 27500, 13200, 32800]
    sheet.draw(nagashi="Cy", riichi="Ann")
    assert list(sheet.totals.values()) == [23500, 23500, 21200, 30800] and sheet.dealer == "Cy"
    assert sheet.needs("Ann").query("place == 1").set_index("way").loc["Di", "points"] == 4200
    for refused in (lambda: sheet.debts, sheet.new_match):
        with pytest.raises(mj.MahjongError, match="end_match"):
            refused()
    sheet.end_match()
    assert sheet.money == {"Ann": -1.5, "Bo": -1.5, "Cy": -3.8, "Di": 6.8}
    assert sheet.debts.to_numpy().tolist() == [
        ["Cy", "Di", 3800, 3.8],
        ["Ann", "Di", 1500, 1.5],
        ["Bo", "Di", 1500, 1.5],
    ]
    with pytest.raises(mj.MahjongError, match="over"):
        sheet.draw()
    sheet.new_match(["Di", "Cy", "Bo", "Ann"])
    sheet.adjust({"Di": -300, "Ann": 300}, "Late")
    assert (sheet.dealer, sheet.scores["Di"], sheet.totals["Di"]) == ("Di", 24700, 31500)
    ax = sheet.plot()
    drawn = {line.get_label(): list(line.get_ydata()) for line in ax.lines}
    plt.close(ax.figure)
    assert drawn["Di: 31,500"] == [25000, 23500, 32800, 30800, 31800, 31800, 31500]
    for _ in range(6):
        sheet.undo()
    assert set(sheet.totals.values()) == {25000} and sheet.table.empty and sheet.dealer == "Ann"


def test_undo_takes_back_a_last_deal_with_its_leftover_sticks():
    sheet = Scoresheet(mj.load_rules("riichi", start_score=1000), NAMES)
    sheet.draw(riichi=["Bo"], ready=["Ann"])
    assert sheet.over and list(sheet.totals.values()) == [3500, 1500, -500, -500]
    sheet.undo()
    assert not sheet.over and sheet.table.empty


def test_a_score_serves_as_the_value():
    sheet = Scoresheet("riichi", NAMES)
    score = mj.score("123m44p[555z][666z][777z]", "riichi", winning_tile="4p", liable="N", **sheet.situation)
    with pytest.raises(mj.MahjongError, match="Name the discarder"):
        sheet.win("Bo", score)
    sheet.win("Bo", score, discarder="Ann")
    assert list(sheet.totals.values()) == [9000, 57000, 25000, 9000]


@pytest.mark.parametrize(
    ("rules", "entry", "cause"),
    [
        ("hong_kong", lambda sheet: sheet.win("Anne", 3), "Did you mean 'Ann'"),
        ("hong_kong", lambda sheet: sheet.win("Ann", "3 off East"), "can't be the discarder"),
        ("hong_kong", lambda sheet: sheet.win("Ann", "3 off Bo", also={"Cy": 3}), "one winner"),
        ("hong_kong", lambda sheet: sheet.win("Ann", 3, riichi="Bo"), "no riichi"),
        ("hong_kong", lambda sheet: sheet.draw(ready="Bo"), "don't count"),
        ("hong_kong", lambda sheet: sheet.draw(nagashi="Bo"), "no nagashi"),
        ("hong_kong", lambda sheet: sheet.draw(aborted=True), "No deal is aborted"),
        ("hong_kong", lambda sheet: sheet.undo(), "no entry"),
        ("hong_kong", lambda sheet: sheet.money, "no stake"),
        ("hong_kong", lambda sheet: sheet.new_match(["Ann", "E", "Bo", "Cy"]), "Two players"),
        ("riichi", lambda sheet: sheet.win("Ann", 5, also={"Cy": 5}), "only on a discard"),
        ("riichi", lambda sheet: sheet.win("Ann", "5 off N", also={"Cy": 5, "Bo": 5}), "abort"),
        ("riichi", lambda sheet: sheet.win("Ann", "5 off N", also={"E": 5}), "twice"),
        ("riichi", lambda sheet: sheet.win("Ann", 5, riichi=True), "list of names"),
    ],
)
def test_a_refused_entry_changes_nothing(rules, entry, cause):
    sheet = Scoresheet(rules, NAMES)
    with pytest.raises(mj.MahjongError, match=cause):
        entry(sheet)
    assert sheet.table.empty


@pytest.mark.parametrize("empty", [float("nan"), pd.NA], ids=str)
def test_the_empty_cells_of_a_table_say_nothing(empty):
    sheet = Scoresheet("hong_kong_club", NAMES)
    sheet.win("Ann", "5 off Bo", fu=empty, losers=empty, liable=empty, liable_for=empty)
    sheet.win("Ann", 5, discarder=empty, liable="Bo", liable_for=empty)
    assert sheet.table[NAMES].to_numpy().tolist() == [[48, -48, 0, 0], [72, -72, 0, 0]]


@pytest.mark.parametrize("names", ["ABCD", NAMES[:3], [*NAMES[:3], "ann"], [*NAMES[:3], " "], [1, 2, 3, 4]])
def test_bad_names_are_refused(names):
    with pytest.raises(mj.MahjongError):
        Scoresheet("hong_kong", names)


def test_each_entry_is_saved_and_no_file_is_lost(tmp_path):
    path, names = tmp_path / "friday.json", ["東", "\x1b[31m", "=1+1", "Zoë"]
    sheet = Scoresheet("hong_kong", names, path=path)
    sheet.win("zoë", 3)
    sheet.draw()
    sheet.undo()
    assert Scoresheet.load(path).table.equals(sheet.table) and len(sheet.table) == 1
    assert "\x1b" not in repr(sheet) + path.read_text("utf-8")
    with pytest.raises(mj.MahjongError, match="already a file"):
        Scoresheet("hong_kong", NAMES, path=path)
    Scoresheet.load(path, keep_saving=True).draw()
    with pytest.raises(mj.MahjongError, match="changed by something else"):
        sheet.win("Zoë", 4)
    assert (len(sheet.table), len(Scoresheet.load(path).table)) == (1, 2)


@pytest.mark.filterwarnings("error")
def test_files_of_format_1_open_whole():
    riichi, classical = (Scoresheet.load(FORMAT_1 / f"{name}.json") for name in ("riichi", "classical"))
    assert riichi.totals == {"Ann": 7800, "Bo": 55500, "Cy": 21200, "千夏": 15500}
    assert (riichi.money["Bo"], riichi.currency, riichi.rules.kiriage) == (30.5, "€", True)
    assert (len(riichi.table), riichi.dealer, riichi.round) == (8, "Cy", "East 2")
    assert classical.totals == {"Ann": -24, "Bo": 40, "Cy": 12, "Di": -28} and classical.dealer == "Bo"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda saved: saved.update(version=2), "Upgrade"),
        (lambda saved: saved.pop("format"), "no scoresheet"),
        (lambda saved: saved.pop("entries"), "damaged"),
        (lambda saved: saved.update(rules="preset = 3"), "rules that can't be used"),
        (lambda saved: saved.update(stake="nan"), "stake"),
        (lambda saved: saved["entries"].append([]), "entry 2: .* no entry"),
        (lambda saved: saved["entries"].extend([{"entry": "end_match"}] * 2), "entry 3: .*already over"),
        (lambda saved: saved["entries"][0].update(loosers={}), "entry 1: .*loosers"),
        (lambda saved: saved["entries"][0].update(winners=[{}]), "winners are damaged"),
    ],
)
def test_a_damaged_file_is_refused(change, cause, tmp_path):
    saved = json.loads((FORMAT_1 / "classical.json").read_bytes())
    change(saved)
    (tmp_path / "sheet.json").write_text(json.dumps(saved))
    with pytest.raises(mj.LogError, match=cause):
        Scoresheet.load(tmp_path / "sheet.json")


def test_an_edited_entry_is_paid_anew_with_a_warning(tmp_path):
    text = (FORMAT_1 / "classical.json").read_text("utf-8").replace('"value": 30', '"value": 60')
    (tmp_path / "sheet.json").write_text(text, "utf-16")
    with pytest.warns(UserWarning, match="entry 1 was saved as paying"):
        assert Scoresheet.load(tmp_path / "sheet.json").totals["Bo"] == 80
