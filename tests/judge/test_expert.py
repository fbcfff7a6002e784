"""`expert`, its weights files, its values for kernels, and its training."""

import io
import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mjstats as mj
from mjstats import styles
from mjstats.base.kernel import kernel
from mjstats.base.native import address_of, record_at
from mjstats.players.learned.appraisal import APPRAISAL, APPRAISER, appraise, call_appraiser
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.preparation import load_model
from mjstats.players.learned.weights import read_weights, weights_path
from mjstats.simulation.seating import Seating
from mjstats.table.state import DEAL
from tests.players.test_choices import deal_again

STYLES = ["hong_kong", "classical", "taiwanese", "riichi"]
HAND = "123456m23p67888s1z"
SHIPPED = weights_path(mj.load_rules("riichi"), None)


@pytest.mark.parametrize("preset", ["hong_kong_3p", "classical_2p", "taiwanese", "riichi"])
def test_it_beats_the_player_that_only_races(preset):
    rules = mj.load_rules(preset, **({"limit_fan": 6} if preset == "hong_kong_3p" else {}))
    table = mj.compare(["naive", "expert"], rules, 700, field="balanced", seed=1, workers=1)
    assert table.gain_low[1] > 0


def test_its_play_repeats_on_any_number_of_workers():
    player = pickle.loads(pickle.dumps(mj.strategy("expert")))
    one, two = (mj.simulate("riichi", 60, players=player, seed=4, workers=count) for count in (1, 2))
    assert one.seats.equals(two.seats) and one.seats.won.sum() > 30


def test_it_chooses_among_the_actions_that_it_is_handed():
    position = mj.Position("1236m457p2378s44z", "riichi", turn=3, offered="4z")
    claim = [action for action in position.actions if action.kind == "pung"]
    assert mj.strategy("expert").choose(position, claim) == claim[0]


@kernel
def appraise_at(appraiser, deal, model, seat, appraisals):
    return call_appraiser(appraiser, (record_at(deal, DEAL), record_at(model, MODEL), seat, appraisals[0]))


def appraisal_of(deal, rules, seat):
    appraisals = np.zeros(1, APPRAISAL)
    appraise_at(
        APPRAISER.address(appraise), address_of(deal), address_of(load_model(rules)), seat, appraisals
    )
    return appraisals[0].tolist()


class Watching(mj.Strategy):
    def __init__(self, watch):
        self.watch = watch

    def choose(self, view, actions):
        self.watch(view)
        return mj.strategy("expert").choose(view, actions)


@pytest.mark.parametrize("preset", STYLES)
def test_hidden_tiles_change_no_value(preset):
    rules, rng, values = mj.load_rules(preset), random.Random(1), []

    def watch(view):
        deal = seating.run.deal
        other = np.frombuffer(bytearray(deal.tobytes()), deal.dtype).view(np.recarray)[0]
        deal_again(other, rng)
        values.append(appraisal_of(deal, rules, deal.play.actor))
        assert values[-1] == appraisal_of(other, rules, deal.play.actor), view

    seating = Seating(rules, [Watching(watch), *[mj.strategy("balanced")] * 3], 2)
    seating.play_for_rows(0, 4)
    assert len(set(values)) > 20


def test_the_seats_values_fit_together():
    """One of them wins, or nobody does; and what one gains the others lose, within the known optimism."""
    rules, totals = mj.load_rules("riichi"), []

    def watch(view):
        totals.append(np.sum([appraisal_of(seating.run.deal, rules, seat) for seat in range(4)], axis=0))

    seating = Seating(rules, [Watching(watch), *[mj.strategy("expert")] * 3], 3)
    seating.play_for_rows(0, 80)
    points, wins, deals_in = np.mean(totals, axis=0)
    assert abs(points) / 4 < 350 and 0.65 < wins < 1 and 0.3 < deals_in < 0.65


@pytest.mark.parametrize("style", STYLES)
def test_shipped_weights_are_small_and_say_what_made_them(style):
    path = weights_path(mj.load_rules(style), None)
    runs = read_weights(path).about["runs"]
    assert path.stat().st_size < 1_000_000
    assert all({"command", "seed", "seconds", "deals"} <= run.keys() for run in runs) and runs


def changed(**arrays):
    file = io.BytesIO()
    np.savez(
        file,
        **{name: array for name, array in (dict(np.load(SHIPPED)) | arrays).items() if array is not None},
    )
    return file.getvalue()


def flipped():
    content = bytearray(SHIPPED.read_bytes())
    content[len(content) // 2] ^= 1
    return bytes(content)


ABOUT = read_weights(SHIPPED).about
BAD_FILES = {
    "cut short": (lambda: SHIPPED.read_bytes()[:50_000], "damaged"),
    "text": (lambda: b"version https://git-lfs", "damaged"),
    "one bit": (flipped, "damaged"),
    "no layer": (lambda: changed(second=None), "'second' is missing"),
    "not numbers": (lambda: changed(out_bias=np.full(8, np.nan, np.float32)), "not numbers"),
    "pickle": (lambda: changed(out_bias=np.array([{}])), "damaged"),
    "other inputs": (lambda: changed(about=json.dumps(ABOUT | {"inputs": {}}).encode()), "another version"),
    "other style": (
        lambda: changed(about=json.dumps(ABOUT | {"style": "classical"}).encode()),
        "not for riichi",
    ),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_weights_file_is_a_clear_error(name, tmp_path):
    content, message = BAD_FILES[name]
    (path := tmp_path / "mine.npz").write_bytes(content())
    with pytest.raises(mj.MahjongError, match=message):
        mj.advise(HAND, "riichi", weights=path)
    with pytest.raises(mj.MahjongError, match=r"mine\.npz"):
        mj.simulate("riichi", 1, players=mj.strategy("expert", weights=path))


def test_a_missing_file_and_a_style_without_weights_are_clear_errors(tmp_path):
    with pytest.raises(mj.MahjongError, match=r"nowhere\.npz"):
        mj.advise(HAND, "riichi", weights=tmp_path / "nowhere.npz")
    with pytest.raises(mj.MahjongError, match="sets and a pair"):
        mj.simulate("american", 1, players="expert")
    with pytest.raises(mj.MahjongError, match="expert has no dials"):
        mj.strategy("expert", caution=2)
    styles.register("tests.styles.toy")
    try:
        with pytest.raises(mj.MahjongError, match="toy has no learned weights"):
            mj.advise(HAND, "toy")
    finally:
        del styles._packages["toy"], styles.PRESET_FILES["toy"]


def test_using_it_needs_no_pytorch():
    code = f"import sys, mjstats as mj; mj.advise({HAND!r}, 'riichi'); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_training_goes_on_from_the_shipped_weights(tmp_path):
    torch = pytest.importorskip("torch", reason="training needs the train extra")
    from scripts.train_expert import main
    from scripts.training.networks import Networks

    main(["riichi", "--rounds", "1", "--out", str(path := tmp_path / "mine.npz")])
    before, after = read_weights(SHIPPED), read_weights(path)
    assert len(after.about["runs"]) == len(before.about["runs"]) + 1
    assert 0 < np.abs(after.arrays["second"] - before.arrays["second"]).max() < 0.05
    assert mj.advise(HAND, "riichi", weights=path).action[0] == "riichi"
    samples = {name: torch.rand(9, len(before.arrays[name])) for name in ("first", "opponent", "tile")}
    for name, array in Networks(samples, before).arrays().items():
        assert np.allclose(array, before.arrays[name], atol=1e-4)
