"""Judged decisions and habits, against `advise` itself, plain positions and planted mistakes."""

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from mjstats.coaching import judging
from mjstats.coaching.verdicts import KINDS, judge_action
from mjstats.styles import style_names
from scripts.check_coaching import against_balanced, planted_decisions
from tests.logs.test_in_pieces import Elsewhere
from tests.sizes import FULL

QUICK = {"effort": 1 if FULL else 0, "progress": False}
THREAT = {"turn": 9, "piles": {"W": "1z9p2m7s4p3z8m1s"}, "riichi": {"W": 5}}


def played(rules="riichi", deals=3):
    return against_balanced(mj.load_rules(rules), "naive", deals)


def stop_after(count):
    def progress(done, total):
        if done >= count:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("rules", style_names())
def test_each_row_is_what_advise_says_there(rules):
    results = played(rules, 8 if FULL else 1)
    table, plain = results.decisions(0, judged=True, **QUICK), results.decisions(0)
    pd.testing.assert_frame_equal(table[plain.columns], plain)
    assert (table.kind.isin(KINDS) == (table.points_lost > 0)).all()
    for row in table.query("not outranked").itertuples():
        advice = mj.advise(results.position(row.deal, step=row.step), effort=QUICK["effort"])
        made = advice[(advice.action == row.action) & (advice.tiles == row.tiles)]
        assert (row.best, row.best_tiles, row.forced) == (advice.action[0], advice.tiles[0], len(advice) == 1)
        assert (row.points, row.points_lost) in zip(made.points, made.points_lost, strict=True)
        assert row.mistake == (row.points_lost > 0 and not made.too_close.all())


def test_nothing_is_said_of_a_pass_that_may_have_been_a_claim():
    results = mj.simulate("hong_kong", 20, players="naive", seed=1, progress=False)
    row = results.decisions().query("outranked").iloc[0]
    table = results.decisions(int(row.player), deals=[row.deal], judged=True, **QUICK)
    assert (table.points_lost.isna() == table.outranked).all() and not table.mistake[table.outranked].any()


@pytest.mark.parametrize(
    ("hand", "keywords", "action", "fault"),
    [
        ("23467m234p45688s4z", {"turn": 5}, ("discard", "3m"), ("efficiency", "slower shape")),
        ("234m234p4067s55z44s", {"turn": 3}, ("discard", "0s"), ("value", "gave up value")),
        ("1468m2479p3579s34z", THREAT, ("discard", "5s"), ("defence", None)),
        (
            "234067m23406p588s",
            THREAT | {"dora_indicators": "7s"},
            ("discard", "2m"),
            ("defence", "folded too soon"),
        ),
        (
            "123456m23p67899s1z",
            {"turn": 4, "dora_indicators": "1m"},
            ("discard", "1z"),
            ("declaring", "missed riichi"),
        ),
        ("123m2378p1199s14z", {"turn": 2, "offered": "9p"}, ("chow", "789p"), ("calling", "needless claim")),
        ("123345789p1155z", {"turn": 9, "offered": "5z"}, ("pass", ""), ("declaring", "missed win")),
    ],
)
def test_plain_mistakes_are_of_their_kind(hand, keywords, action, fault):
    verdict = judge_action(mj.Position(hand, "riichi", **keywords), mj.Action(*action))
    assert verdict.is_mistake
    assert fault[0] == verdict.kind and fault[1] in (None, verdict.habit)


def test_the_worst_decisions_are_mostly_the_planted_ones():
    table = planted_decisions(mj.load_rules("riichi"), "expert", 60 if FULL else 30, QUICK["effort"])
    assert table.planted.mean() < 0.08 and table.nlargest(7, "points_lost").planted.mean() > 0.5


def test_weaker_players_lose_more():
    rules, names = mj.load_rules("riichi"), ["random", "naive", "balanced", "expert"]
    runs = (against_balanced(rules, name, 40 if FULL else 10) for name in names)
    losses = [run.decisions(0, judged=True, **QUICK).points_lost.sum() for run in runs]
    assert losses == sorted(losses, reverse=True)


def test_ctrl_c_keeps_what_is_done_and_the_next_call_goes_on(monkeypatch):
    whole, results, asked = played().decisions(0, judged=True, workers=2, **QUICK), played(), []
    monkeypatch.setattr(judging, "judge_action", lambda *given: asked.append(given) or judge_action(*given))
    with pytest.warns(UserWarning, match=f"holds 12 of {len(whole)} decisions"):
        part = results.decisions(0, judged=True, workers=1, **QUICK | {"progress": stop_after(12)})
    pd.testing.assert_frame_equal(part, whole.head(12))
    pd.testing.assert_frame_equal(results.decisions(0, judged=True, workers=1, **QUICK), whole)
    assert len(asked) == len(whole)


def test_an_executor_gives_the_same_verdicts_and_luck_and_they_are_kept(monkeypatch):
    here, there = played(deals=2), played(deals=2)
    with Elsewhere(2) as executor:
        profile = there.profile(0, judged=True, executor=executor, **QUICK)
    pd.testing.assert_frame_equal(profile, here.profile(0, judged=True, workers=1, **QUICK))
    monkeypatch.delattr(judging, "judge_action")
    pd.testing.assert_frame_equal(*(one.decisions(0, judged=True, **QUICK) for one in (here, there)))


def test_a_stopped_profile_is_that_of_the_whole_deals():
    results = played()
    into_the_third = len(results.decisions(0, deals=[0, 1])) + 1
    with pytest.warns(UserWarning, match="Stopped early"):
        part = results.profile(0, judged=True, **QUICK | {"progress": stop_after(into_the_third)})
    pd.testing.assert_frame_equal(part, results.filter([0, 1]).profile(0, judged=True, **QUICK))
    with pytest.warns(UserWarning), pytest.raises(KeyboardInterrupt):
        played().profile(0, judged=True, **QUICK | {"progress": stop_after(1)})  # with nothing judged yet


def test_habits_add_up_the_decisions():
    results = played(deals=2)
    table, kinds = results.decisions(judged=True, **QUICK), results.habits(**QUICK)
    assert len(kinds) == 4 * len(KINDS)
    for habits, keys in ((kinds, ["kind"]), (results.habits(by="habit", **QUICK), ["kind", "habit"])):
        assert np.isclose(2 * habits.points_lost.sum(), table.points_lost.sum())
        for row in habits.query("points_lost > 0").to_dict("records"):
            own = table[(table[["player", *keys]] == [row[key] for key in ("player", *keys)]).all(axis=1)]
            worst = own.loc[own.points_lost.idxmax()]
            assert row["points_lost"] == pytest.approx(own.points_lost.sum() / 2)
            assert (row["mistakes"], row["worst_deal"], row["worst_step"]) == (
                own.mistake.sum(),
                worst.deal,
                worst.step,
            )


def test_no_deals_give_empty_tables_and_bad_arguments_an_error():
    results = played(deals=1)
    assert "points_lost" in results.decisions(deals=[], judged=True)
    empty = results.filter([])
    assert empty.habits().empty and empty.luck().empty and empty.profile(judged=True).empty
    for keywords in ({"judged": "yes"}, {"effort": [1]}, {"effort": -1}, {"workers": 0}, {"progress": "bar"}):
        with pytest.raises(mj.MahjongError, match=next(iter(keywords))):
            results.decisions(**{"judged": True} | keywords)
    with pytest.raises(mj.MahjongError, match="'kind'"):
        results.habits(by="kinds")
