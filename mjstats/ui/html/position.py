"""A position drawn as a table from its own seat. Each side is laid out at the bottom, and then turned."""

from cmath import rect
from collections.abc import Iterator, Sequence
from math import ceil, radians
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from mjstats.rules.words import declaration_name
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.table.moves import DISCARD
from mjstats.table.position.checks import concealed_count
from mjstats.table.position.facts import Facts, SeatFacts
from mjstats.tiles.canonical import sort_faces
from mjstats.tiles.faces import NORTH, SEAT_NAMES
from mjstats.ui.art.faces import GOLD, HEIGHT, WIDTH
from mjstats.ui.art.svg import PITCH, Groups, Tileset, row_width, set_faces
from mjstats.ui.art.tiles import BACK
from mjstats.ui.html.grid import PAGE_WIDTH, picture, tiles_picture
from mjstats.ui.html.tree import element, notebook_html

if TYPE_CHECKING:
    from mjstats.table.position.position import Position

ANGLES = {2: (0, 180), 3: (0, -90, 90), 4: (0, -90, 180, 90)}
"""By the number of players: how far each side is turned, from this seat on in the order of play."""
FELT, PANEL = "#1b654c", "#14503c"
# Lengths are in the units of a tile's drawing, and count from the middle of the table.
HALF_WIDTH, TOP, BOTTOM, CENTRE = 690, 620, 690, 185
RACK_EDGE, RACK_ROOM, RACK_SCALE, OWN_SCALE = 600, 940, 0.8, 1.4
PILE_ROWS, SHORTEST_ROW, PILE_SCALE = 4, 6, 0.92
PLATE = complex(-330, 425)
FONT, LINE = 28, 36
VISIBLE_HEIGHT = 30


def position_html(position: "Position") -> str:
    """One image with the position's text as its tooltip, and under it any tiles seen at no known place."""
    facts, tiles = position.facts, Tileset()
    drawn = [
        element("rect", x=-HALF_WIDTH, y=-TOP, width=2 * HALF_WIDTH, height=TOP + BOTTOM, rx=24, fill=FELT)
    ]
    drawn += _centre(facts, tiles)
    for places, angle in enumerate(ANGLES[len(facts.seats)]):
        seat = (facts.seat + places) % len(facts.seats)
        side = [*_pile(facts, seat, tiles), *_rack(facts, seat, angle, tiles)]
        drawn.append(element("g", *side, transform=f"rotate({angle})"))
        drawn += _lines(_plate(facts, seat), PLATE * rect(1, radians(angle)))
    table = element("g", *drawn, transform=f"translate({HALF_WIDTH} {TOP})", font_family="sans-serif")
    svg = tiles.svg([table], 2 * HALF_WIDTH, TOP + BOTTOM, scale=PAGE_WIDTH / (2 * HALF_WIDTH))
    image = element(
        "div", picture(svg, repr(position).strip("<>"), "max-width:100%"), title=position.to_text()
    )
    visible = facts.visible
    rows = (visible[start : start + 24] for start in range(0, len(visible), 24))
    seen = [tiles_picture([row], position.situation["visible"], VISIBLE_HEIGHT) for row in rows]
    return notebook_html(element("div", image, "Also seen:" if seen else None, *seen))


def centre_lines(facts: Facts) -> list[str]:
    """What the middle of the table says."""
    wind = WIND_NAMES[SEAT_NAMES[facts.prevailing]]
    lines = [f"Turn {facts.own.turns + 1}", f"{facts.tiles_left} tiles left"]
    if facts.place is not None or "prevailing" in facts.rules.situation_keys:
        lines.insert(0, f"{wind} {'round' if facts.place is None else facts.place + 1}")
    counters = {
        "honba": facts.honba,
        "stick" + "s" * (facts.sticks > 1): facts.sticks,
        "in a row": facts.streak,
    }
    lines += filter(None, [", ".join(f"{count} {name}" for name, count in counters.items() if count)])
    if facts.pass_step is not None:
        lines.append(facts.rules.opening_steps[facts.pass_step].replace("_", " ").capitalize())
    return lines


def _centre(facts: Facts, tiles: Tileset) -> list[Element]:
    lines = centre_lines(facts)
    box = element(
        "rect",
        x=-CENTRE + 10,
        y=-CENTRE + 10,
        width=2 * CENTRE - 20,
        height=2 * CENTRE - 20,
        rx=16,
        fill=PANEL,
    )
    if not facts.indicators:
        return [box, *_lines(lines, 0j)]
    return [box, *_lines(lines, -55j), _row([facts.indicators], tiles, 140, 1.0)]


def _plate(facts: Facts, seat: int) -> list[str]:
    other = facts.seats[seat]
    lines = [WIND_NAMES[SEAT_NAMES[seat]] + " (you)" * (seat == facts.seat)]
    lines += [] if other.score is None else [f"{other.score:,}".replace("-", "−")]
    lines += [f"{declaration_name(facts.rules)} on turn {other.riichi_turn}"] if other.riichi_turn else []
    return lines + (["pile not known"] if other.pile is None and other.turns else [])


def _lines(lines: Sequence[str], middle: complex) -> list[Element]:
    top = middle.imag - LINE * (len(lines) - 1) / 2 + FONT / 3
    return [
        element(
            "text",
            line,
            x=round(middle.real),
            y=round(top + LINE * place),
            fill="#fff",
            font_size=FONT,
            font_weight=None if place else "bold",
            text_anchor="middle",
        )
        for place, line in enumerate(lines)
    ]


def _pile(facts: Facts, seat: int, tiles: Tileset) -> Iterator[Element]:
    """A riichi's tile lies sideways, a claimed one is faded, and one on offer has a frame."""
    other, offer = facts.seats[seat], facts.offer
    pile = [(thrown.face, thrown.claimed) for thrown in other.pile or ()]
    is_offering = offer is not None and offer.seat == seat
    if offer and is_offering and (offer.sort != DISCARD or other.pile is None):
        pile.append((offer.face, False))
    per_row = max(SHORTEST_ROW, ceil(len(pile) / PILE_ROWS))
    scale, x = PILE_SCALE * SHORTEST_ROW / per_row, 0.0
    for place, (face, claimed) in enumerate(pile):
        is_turned = place + 1 == other.riichi_turn and other.pile is not None
        width, height = (HEIGHT, WIDTH) if is_turned else (WIDTH, HEIGHT)
        x = x if place % per_row else -SHORTEST_ROW * PITCH * PILE_SCALE / 2
        y = CENTRE + (place // per_row * (HEIGHT + 1) + (HEIGHT - height) / 2) * scale
        yield tiles.place(
            face, x, y, angle=90 * is_turned, scale=scale, label=False, opacity=0.35 if claimed else None
        )
        if is_offering and place == len(pile) - 1:
            frame = {"x": x, "y": y, "width": width * scale, "height": height * scale}
            yield element("rect", rx=6, fill="none", stroke=GOLD, stroke_width=8, **frame)
        x += (width + 1) * scale


def _rack(facts: Facts, seat: int, angle: int, tiles: Tileset) -> list[Element]:
    other = facts.seats[seat]
    if seat != facts.seat:
        edge = RACK_EDGE if angle == 180 else HALF_WIDTH - (TOP - RACK_EDGE)
        return [_row([[BACK] * concealed_count(facts, seat), *_laid_down(other)], tiles, edge, RACK_SCALE)]
    held = facts.concealed()
    apart = [*facts.given, *([] if facts.drawn is None else [facts.drawn])]
    for face in apart:
        held.remove(face)
    groups = [sort_faces(held), apart, *_laid_down(other)]
    return [_row(groups, tiles, BOTTOM - 30, OWN_SCALE, room=2 * HALF_WIDTH - 60)]


def _laid_down(other: SeatFacts) -> list[Sequence[int]]:
    sets = [set_faces(meld.faces, meld.sort) for meld in other.melds or ()]
    return [*sets, [*(other.flowers or ()), *[NORTH] * other.nuki]]


def _row(groups: Groups, tiles: Tileset, bottom: float, largest: float, room: float = RACK_ROOM) -> Element:
    """Tiles in a centred row that stands on `bottom`, as large as fits."""
    width = row_width(groups)
    scale = min(largest, room / width)
    move = f"translate({-width * scale / 2:.0f} {bottom - HEIGHT * scale:.0f}) scale({scale:.3f})"
    return element("g", *tiles.row(groups, label=False), transform=move)
