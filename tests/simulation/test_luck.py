"""Sharper experiments: the intervals are narrower, and the means are those of plain trials."""

import numpy as np
import pandas as pd
import pytest

import mjstats as mj
from mjstats.simulation.luck import MOST_UNITS, watch_luck
from mjstats.simulation.rollout.race import behind, figures
from mjstats.simulation.rollout.trials import THINNING
from mjstats.simulation.seating import Seating
from tests.simulation.test_simulate import assert_about_95, covered
from tests.sizes import FULL

RUN = {"progress": False, "workers": 1}
HAND = "445679m455799s33z"
CLUB = mj.load_rules("hong_kong", ladder="half_spicy", limit_fan=10)


def watched_deals(rules, players, pieces):
    """The points and the luck of each deal, by player."""
    seating, points, luck = Seating(rules, [*map(mj.strategy, players)], 5), [], []
    for first in range(0, pieces * MOST_UNITS, MOST_UNITS):
        lucks = watch_luck(seating.run, first)
        _, seats = seating.play_for_rows(first, first + MOST_UNITS)
        points.append(np.take_along_axis(seats["delta"], np.argsort(seats["player"]), axis=1))
        luck.append(lucks["points"][0, :, : rules.players].copy())
    return np.concatenate(points), np.concatenate(luck)


@pytest.mark.parametrize(
    ("preset", "most_left"),
    [(CLUB, 0.77), ("riichi", 0.88), ("riichi_3p", 0.9), ("taiwanese", 0.7), ("american", 0.9)],
)
def test_luck_averages_0_for_every_player_and_explains_their_points(preset, most_left):
    rules = mj.load_rules(preset)
    pieces = (3 if rules.uses_card else 15) * (20 if FULL else 1)
    points, luck = watched_deals(rules, ["balanced", "fast", "naive", "balanced"][: rules.players], pieces)
    assert (abs(luck.mean(axis=0)) < 3.3 * luck.std(axis=0) / len(luck) ** 0.5).all()
    assert (points - luck).std() < most_left * points.std()


def test_a_watched_deal_uses_each_tile_once():
    class Counting(mj.Strategy):
        def discard(self, view):
            seen.append(max(np.bincount(view.facts.face_up() + view.facts.concealed())))
            return super().discard(view)

    seen = []
    mj.compare([Counting()], mj.load_rules("hong_kong", min_fan=10), 5, seed=1, **RUN)
    assert len(seen) > 200 and max(seen) == 4


def width(table):
    return (table.gain_high - table.gain_low).to_numpy()


@pytest.mark.parametrize("rules", [CLUB, "riichi"])
def test_compare_is_sharper_and_has_the_same_means(rules):
    sharp, plain = (
        mj.compare(["balanced", "fast"], rules, 40_000 if FULL else 1200, seed=seed, sharpen=sharpen, **RUN)
        for seed, sharpen in ((1, True), (2, False))
    )
    assert width(sharp)[1] < 0.8 * width(plain)[1]
    for name in ("gain", "win", "deal_in", "claim"):
        reach = np.hypot(*((table[f"{name}_high"] - table[name])[1] for table in (sharp, plain)))
        assert abs(sharp[name][1] - plain[name][1]) < 1.6 * reach, name


def test_a_rollout_spends_its_trials_on_the_race_and_repeats_on_any_number_of_workers():
    position = mj.Position("3456m23456p67888s", "riichi", turn=4, dora_indicators="1z")
    sharp, two, plain = (
        mj.rollout(position, trials=600, seed=1, **RUN | keywords)
        for keywords in ({}, {"workers": 2}, {"sharpen": False})
    )
    assert sharp.equals(two) and set(plain.trials) == {600}
    assert sharp.trials[:2].tolist() == [600, 600] and sharp.trials.sum() < 0.6 * plain.trials.sum()
    assert np.allclose(sharp.gain, sharp.points - sharp.points[0])


def test_the_race_has_no_bias_and_covers_the_truth():
    """Made-up trials with known means, some of them just on the edge of being dropped."""
    means, random, rows = np.array([0, -0.05, -0.15, -0.2, -0.3, -1]), np.random.default_rng(0), []
    for _ in range(400):
        outcomes = np.ones((600, len(means), 4))
        outcomes[:, :, 3] = means + random.normal(0, 2, (600, 1)) + random.normal(0, 0.7, (600, len(means)))
        outcomes[:, :, 1] = random.random((600, len(means))) < 0.3
        sitting_out = np.flatnonzero(np.arange(600) % THINNING * (np.arange(600) >= 100))
        outcomes[np.ix_(sitting_out, behind(outcomes[:100]))] = 0
        found = figures(outcomes)
        rows += [
            row | {"choice": choice, "truth": means[choice] - means[next(iter(found))]}
            for choice, row in found.items()
        ]
    table = pd.DataFrame(rows)
    assert 0.2 < (table.trials < 600)[table.choice == 3].mean() < 0.8
    points = table.pivot_table("points", table.index // len(means), "choice")
    errors = points.sub(points[0], axis=0).iloc[:, 1:] - means[1:]
    assert (errors.mean().abs() < 3 * errors.sem()).all()
    rivals = table[table.gain < 0]
    assert_about_95(covered(rivals.gain_low, rivals.truth, rivals.gain_high), 400)
    assert_about_95(covered(table.win_low, 0.3, table.win_high), 400)


@pytest.mark.skipif(not FULL, reason="it takes minutes; set MJSTATS_FULL")
@pytest.mark.parametrize("rules", [CLUB, "riichi"])
def test_the_intervals_of_a_rollout_cover_a_long_plain_one(rules):
    truth = mj.rollout(HAND, rules, turn=5, trials=60_000, seed=0, sharpen=False, **RUN).set_index("discard")
    tables = [mj.rollout(HAND, rules, turn=5, trials=500, seed=seed, **RUN) for seed in range(1, 61)]
    gains = [truth.points[table.discard].to_numpy() - truth.points[table.discard[0]] for table in tables]
    rows = pd.concat(table.assign(truth=gain)[1:] for table, gain in zip(tables, gains, strict=True))
    assert_about_95(covered(rows.gain_low, rows.truth, rows.gain_high), 150)
