import io
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch

import mjstats as mj
from mjstats.tiles.faces import FACE_BY_NAME
from mjstats.ui.art.brush import Stamp, flattened
from mjstats.ui.art.svg import COARSE, FINE, Tileset, tiles_svg
from mjstats.ui.art.tiles import BACK, LABELS, drawing
from mjstats.ui.html.tree import element, markup
from mjstats.ui.plots import theme as look
from tests.ui.jupyter import browser_page

EVERY_FACE = range(BACK + 1)


def titles(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}title")]


@pytest.mark.parametrize("indices", [False, True])
def test_every_face_is_different_and_stays_on_its_tile(indices):
    assert len({drawing(face, indices) for face in EVERY_FACE}) == len(set(LABELS)) == 52
    for face in set(range(BACK)) - {FACE_BY_NAME["2j"]}:  # a blank has nothing painted on it
        points = np.concatenate(
            [line for paint in flattened(drawing(face, indices)) for line in paint.outlines]
        )
        assert 1.5 < points.real.min() and points.real.max() < 58.5, LABELS[face]
        assert 1.5 < points.imag.min() and points.imag.max() < 74.5, LABELS[face]


@pytest.mark.parametrize("name", [f"{rank}{suit}" for suit in "ps" for rank in "023456789"])
def test_a_tile_shows_as_many_dots_or_sticks_as_its_rank(name):
    places = {part.at for part in drawing(FACE_BY_NAME[name]) if isinstance(part, Stamp)}
    assert len(places) == (int(name[0]) or 5)


def test_a_picture_is_paths_alone_and_defines_each_drawing_once():
    root = ElementTree.fromstring(tiles_svg([*EVERY_FACE, *EVERY_FACE], indices=True))
    assert {node.tag.split("}")[1] for node in root.iter()} == {"svg", "defs", "g", "path", "use", "title"}
    ids = [node.get("id") for node in root.iter() if node.get("id")]
    assert sorted(ids) == sorted({node.get("href")[1:] for node in root.findall(".//{*}use")})


def test_a_hand_has_its_sets_and_flowers_apart():
    svg = mj.Hand("11z[456p](0555s)15f").to_svg()
    assert titles(svg) == [
        *["east wind"] * 2,
        *("4 of dots", "5 of dots", "6 of dots"),
        *("face-down tile", "red 5 of bamboo", "5 of bamboo", "face-down tile"),
        *("plum flower", "spring"),
    ]
    steps = np.diff([float(node.get("x", 0)) for node in ElementTree.fromstring(svg).findall("{*}use")])
    assert list(np.flatnonzero(steps > steps.min())) == [1, 4, 8]


@pytest.mark.parametrize("height", [0, -5, "48", 1e9])
def test_a_bad_height_is_refused(height):
    with pytest.raises(mj.MahjongError, match="height"):
        tiles_svg([0], height=height)


def test_text_and_attributes_are_escaped():
    text = "\"'><b>&"
    node = ElementTree.fromstring(markup(element("svg", text, element("g"), text, aria_label=text)))
    assert (node.text, node[0].tail, node.get("aria-label"), len(node)) == (text, text, text, 1)


def test_matplotlib_draws_what_a_browser_draws():
    from PIL import Image

    width = 61 * len(EVERY_FACE)
    figure = Figure(figsize=(width / 100, 0.8), dpi=100)
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, 80))
    ax.set_axis_off()
    for patch in look.tile_box(EVERY_FACE, 80).get_children():
        ax.add_artist(PathPatch(patch.get_path(), facecolor=patch.get_facecolor(), linewidth=0, snap=False))
    saved = io.BytesIO()
    figure.savefig(saved)

    def pixels(file):
        return np.asarray(Image.open(file).convert("RGB"), dtype=float)[:, : width - 1]

    with browser_page(width, 80) as page:
        for grid, tolerance in ((FINE, 3), (COARSE, 9)):
            tiles = Tileset(grid=grid)
            page.set_content("<body style='margin:0'>" + tiles.svg(tiles.row([EVERY_FACE]), width, 80))
            difference = abs(pixels(io.BytesIO(page.screenshot())) - pixels(saved))
            assert all(difference[:, 61 * face : 61 * face + 60].mean() < tolerance for face in EVERY_FACE)

        tiles = Tileset()
        page.set_content(tiles.svg([tiles.place(0, 100, 0, angle=a) for a in (90, 180, 270)], 300, 80))
        boxes = page.eval_on_selector_all(
            "svg > use", "all => all.map(u => u.getBoundingClientRect().toJSON())"
        )
    corners = [(box["x"] - 8, box["y"] - 8, box["width"], box["height"]) for box in boxes]
    assert np.allclose(corners, [(100, 0, 80, 60), (100, 0, 60, 80), (100, 0, 80, 60)], atol=1.1)
