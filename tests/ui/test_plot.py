import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.offsetbox import AnnotationBbox

import mjstats as mj

ODDS = pd.DataFrame(
    [(tile, n, 1 - (1 - p) ** n) for tile, p in (("1m", 0.02), ("7z", 0.1), ("0p", 0.1)) for n in (3, 1, 2)],
    columns=["discard", "draws", "win"],
)
DISCARDS = pd.DataFrame(
    {"discard": ["9m", "1z"], "shanten": [0, 1], "ukeire": [8, 7], "tiles": ["25s", "1m5s"]}
)
UKEIRE = pd.DataFrame({"tile": ["2s", "5s"], "left": [3, 0]})
DANGER = pd.DataFrame({"tile": ["5p", "1z"], "deal_in": [0.12, 0], "reason": ["middle", r"$\nope$"]})
RISKS = pd.DataFrame(
    {"tile": ["5p", "5p", "1z", "1z"], "seat": list("WNWN"), "deal_in": 0.2, "risk": [0.1, 0.02, 0, 0.01]}
)
COMPARE = pd.DataFrame(
    {"strategy": ["a", r"$\nope$"], "gain": [0, 2], "gain_low": [0, 1], "gain_high": [0, 4]}
)
PLOTS = [
    ("odds", ODDS),
    ("odds", ODDS[:3].assign(discard=None, exact=False, win_low=0, win_high=1)),
    ("accepted", DISCARDS),
    ("accepted", UKEIRE),
    ("danger", DANGER),
    ("danger", RISKS),
    ("forest", COMPARE),
    ("sweep", COMPARE),
]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize(("name", "table"), PLOTS)
def test_plots_draw_on_new_or_given_axes_and_leave_the_settings(name, table):
    _, mine = plt.subplots()
    settings = dict(plt.rcParams)
    assert getattr(mj.plot, name)(table, ax=mine) is mine
    ax = getattr(mj.plot, name)(table)
    ax.figure.canvas.draw()  # Would fail on a name read as mathtext.
    assert ax.get_xlabel() and ax.get_ylabel()
    assert dict(plt.rcParams) == settings


def test_new_axes_are_dark_on_white_in_any_style():
    with plt.style.context("dark_background"):
        ax = mj.plot.forest(COMPARE)
    assert ax.figure.get_facecolor() == ax.get_facecolor() == (1, 1, 1, 1)
    assert max(plt.matplotlib.colors.to_rgb(ax.xaxis.label.get_color())) < 0.3


def test_odds_joins_equal_curves_and_puts_the_best_first():
    best, worst = mj.plot.odds(ODDS).lines
    assert (best.get_label(), worst.get_label()) == ("7z 0p", "1m")
    assert np.allclose(best.get_xydata(), [(1, 0.1), (2, 0.19), (3, 0.271)])


def test_accepted_marks_each_discards_tiles():
    ax = mj.plot.accepted(DISCARDS)
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[1, 0], [2, 0]], [[0, 1], [2, 1]]]
    assert len(ax.findobj(AnnotationBbox)) == 2 + 3
    legal = DISCARDS.assign(legal_distance=pd.array([2, None]), legal_ukeire=[3, 0], legal_tiles=["7z", ""])
    assert [note.get_text() for note in mj.plot.accepted(legal).texts] == ["2 from ready, 3 left", "no way"]
    assert mj.plot.accepted(legal, legal=False).texts[0].get_text() == "ready, 8 left"


def test_a_rate_is_labelled_in_words_and_a_value_has_one_colour():
    rows = pd.DataFrame({"start_dora": [0, 1, 1], "won": True, "in_$": [True, False, True]})
    for table in (rows, rows.assign(**{"in_$": ~rows["in_$"]})):
        ax = mj.plot.rate(mj.rate(table, "won", by=["start_dora", "in_$"]))
        assert ax.get_legend_handles_labels()[1] == ["False", "True"]
    assert ax.get_xlabel() == "start dora" and ax.get_ylabel().startswith("share that won,")
    assert mj.plot.rate(mj.rate(rows, "in_$")).get_xlabel().startswith(r"share with in \$,")


def test_bars_and_intervals_are_the_tables_numbers():
    assert [bar.get_height() for bar in mj.plot.accepted(UKEIRE).patches] == [3, 0]
    assert [bar.get_width() for bar in mj.plot.danger(DANGER).patches] == [0, 0.12]
    assert mj.plot.forest(COMPARE).collections[0].get_segments()[1].tolist() == [[1, 1], [4, 1]]
    swept = mj.plot.sweep(COMPARE.assign(strategy=[0.5, 0.1]))
    assert swept.lines[-1].get_xydata().tolist() == [[0.1, 2], [0.5, 0]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mj.plot.odds(ODDS.drop(columns="draws")), "by_draw=True"),
        (lambda: mj.plot.odds(pd.concat([ODDS, ODDS])), "several rows"),
        (lambda: mj.plot.odds(ODDS, "wins"), "Did you mean 'win'"),
        (lambda: mj.plot.forest(COMPARE, "gian"), "Did you mean 'gain'"),
        (lambda: mj.plot.forest(COMPARE, "strategy"), "must hold numbers"),
        (lambda: mj.plot.forest(COMPARE, ax="left"), "Axes"),
        (lambda: mj.plot.accepted("123m"), "mj.discards"),
        (lambda: mj.plot.danger(DANGER[:0]), "no rows"),
    ],
)
def test_a_wrong_table_is_named(call, message):
    with pytest.raises(mj.MahjongError, match=message):
        call()


def test_players_with_one_name_are_told_apart():
    ax = mj.plot.forest(pd.DataFrame({"player": [0, 1], "name": "fast", "win": [0.2, 0.3]}), "win")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["fast (0)", "fast (1)"]


def test_danger_stacks_each_opponents_risk():
    ax = mj.plot.danger(RISKS)
    bars = [(bar.get_x(), bar.get_width()) for bar in ax.patches]
    assert np.allclose(bars, [(0, 0), (0, 0.1), (0, 0.01), (0.1, 0.02)])
    assert [text.get_text() for text in ax.texts] == ["1.0%", "12.0%"]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["W", "N"]
