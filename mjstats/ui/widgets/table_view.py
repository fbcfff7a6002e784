"""A table of two to four sides. Each side is laid out as if it were at the bottom, and then turned."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mjstats.scoring.explanation import WIND_NAMES
from mjstats.table.position.facts import Thrown
from mjstats.tiles.canonical import sort_faces
from mjstats.ui.art.tiles import BACK
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets.parts import box, group, score_text, signed, tile
from mjstats.ui.widgets.scenes import Place, Scene

SIDES = {2: ("bottom", "across"), 3: ("bottom", "right", "left"), 4: ("bottom", "right", "across", "left")}
PILE_ROWS, SHORTEST_ROW = 4, 6
NEAR_A_WIN = ("ready", "riichi", "complete", "wins")


class Side(NamedTuple):
    """What lies before one seat, already drawn."""

    wind: str
    rack: Sequence[Element]  # groups of tiles
    pile: Sequence[Element]
    aside: Sequence[Element]
    plate: Sequence[Child]
    acting: bool = False


def table_top(sides: Sequence[Side], centre: Sequence[Child], per_row: int | None = None) -> Element:
    """`sides` begin at the bottom, and go round in the order of play."""
    per_row = per_row or _row_length([len(side.pile) for side in sides])
    drawn = []
    for side, where in zip(sides, SIDES[len(sides)], strict=True):
        drawn += [
            _tiles_of(side, where, per_row),
            box(f"plate {where}" + " acting" * side.acting, *side.plate),
        ]
    return box("stage", box("table-top", box("centre", *centre), *drawn))


def board(sides: Sequence[Side], centre: Sequence[Child], felt: Element, kinds: str = "") -> Element:
    """The table as the first side sees it. `felt` has that side's hand, in place of its rack."""
    return box(f"board {kinds}", table_top([sides[0]._replace(rack=()), *sides[1:]], centre), felt)


def pile_marks(pile: Sequence[Thrown], riichi_turn: int) -> list[str]:
    """Each tile's classes: that of a riichi lies sideways, and a claimed one is faded."""
    return [
        "turned " * (turn == riichi_turn) + "gone " * thrown.claimed for turn, thrown in enumerate(pile, 1)
    ]


def name_line(wind: str, name: str) -> Element:
    return box("name", element("b", wind), f" {name}", title=name)


def state_tag(state: str) -> Element | None:
    return box("state near" if state in NEAR_A_WIN else "state", state) if state else None


def indicator_rows(dora: Sequence[int], ura: Sequence[int] = ()) -> list[Element]:
    shown = {"Dora indicators": dora, "Ura indicators": ura}
    return [
        box("indicators", group(map(tile, faces)), **_named(name)) for name, faces in shown.items() if faces
    ]


def _row_length(piles: Sequence[int]) -> int:
    return max(SHORTEST_ROW, ceil(max(piles) / PILE_ROWS))


def _tiles_of(side: Side, where: str, per_row: int) -> Element:
    rows = (group(side.pile[start : start + per_row]) for start in range(0, len(side.pile), per_row))
    across = f"--across:{max(1, sum(map(_tile_count, side.rack)) + len(side.rack) / 3):.2f}"
    return box(
        f"side {where}",
        box("rack", *side.rack, style=across, **_named(f"{side.wind}'s hand")) if side.rack else None,
        box("pile", *rows, **_named(f"{side.wind}'s discards")),
        box("aside", *side.aside),
    )


def _tile_count(tiles: Element) -> int:
    return sum(not len(node) for node in tiles.iter())


def _named(label: str) -> dict[str, str]:
    return {"role": "group", "aria_label": label}


# A scene, with every hand open


def row_length(last: Scene) -> int:
    """How many discards go in a row, so that the deal's longest pile fits."""
    return _row_length([len(place.pile) for place in last.places])


def draw_table(
    scene: Scene, bottom: int, per_row: int, states: Sequence[str], centre: Sequence[Child]
) -> Element:
    """`states` says how near each seat is."""
    indicators = indicator_rows(scene.indicators, scene.ura_indicators)
    return table_top(open_sides(scene, bottom, states), [*centre, *indicators], per_row)


def open_sides(scene: Scene, bottom: int, states: Sequence[str]) -> list[Side]:
    seats = ((bottom + turn) % len(scene.places) for turn in range(len(scene.places)))
    return [_open_side(scene.places[s], states[s], s == scene.actor, scene.discarded) for s in seats]


def _open_side(place: Place, state: str, acting: bool, has_discarded: bool) -> Side:
    held, wind = list(place.concealed), WIND_NAMES[place.seat]
    apart = [] if place.drawn is None else [held.pop(held.index(place.drawn))]
    in_order = held if BACK in held else sort_faces(held)
    marks = pile_marks(place.pile, place.riichi_turn)
    if acting and has_discarded:
        marks[-1] += "latest"
    return Side(
        wind,
        rack=[group(map(tile, faces)) for faces in (in_order, apart, *place.sets) if faces],
        pile=[tile(thrown.face, mark) for thrown, mark in zip(place.pile, marks, strict=True)],
        aside=[tile(face) for face in place.aside],
        plate=[
            name_line(wind, place.name),
            element("span", score_text(place.score)) if place.score != place.gain else None,
            element("b", signed(place.gain)) if place.gain else None,
            *(element("span", text) for text in place.notes),
            state_tag(state),
        ],
        acting=acting,
    )
