"""The table as one seat sees it. It is drawn from a position's facts, which hold no hidden tile."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from xml.etree.ElementTree import Element

from mjstats.rules.words import declaration_name
from mjstats.table.moves import DISCARD
from mjstats.table.position.checks import concealed_count
from mjstats.table.position.facts import Facts, SeatFacts, Thrown
from mjstats.tiles.canonical import sort_faces
from mjstats.tiles.faces import NORTH
from mjstats.ui.art.svg import set_faces
from mjstats.ui.art.tiles import BACK
from mjstats.ui.html.position import centre_lines
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.parts import group, score_text, tile
from mjstats.ui.widgets.table_view import (
    Side,
    board,
    indicator_rows,
    name_line,
    pile_marks,
    state_tag,
)
from mjstats.ui.widgets.words import public_notes, wind_of

Spot = tuple[int, str, int]
"""A seat, `pile` or `set`, and the place among those."""
NO_ORDER: Mapping[Spot, int] = MappingProxyType({})


def seat_board(
    facts: Facts,
    *under: Child,
    draw: Callable[[int], Element] = tile,
    names: Sequence[str] = (),
    order: Mapping[Spot, int] = NO_ORDER,
) -> Element:
    """`draw` draws each tile of the hand. What `order` names appears in that order, after all else."""
    sides = [side_of(facts, seat, names[seat] if names else "", order) for seat in seats_round(facts)]
    groups = _hand_groups(facts, draw)
    return board(sides, centre_of(facts), parts.felt(groups, sum(map(len, groups)), *under))


def seats_round(facts: Facts) -> list[int]:
    """From the position's own seat on, in the order of play."""
    return [(facts.seat + places) % len(facts.seats) for places in range(len(facts.seats))]


def centre_of(facts: Facts) -> list[Child]:
    first, *rest = centre_lines(facts)
    return [element("b", first), *(element("span", line) for line in rest), *indicator_rows(facts.indicators)]


def side_of(facts: Facts, seat: int, name: str = "", order: Mapping[Spot, int] = NO_ORDER) -> Side:
    other, offer = facts.seats[seat], facts.offer
    pile, is_offering = list(other.pile or ()), offer is not None and offer.seat == seat
    if offer and is_offering and (offer.sort != DISCARD or other.pile is None):
        pile.append(Thrown(offer.face))
    marks = pile_marks(pile, other.riichi_turn if other.pile else 0)
    if is_offering:
        marks[-1] += "latest"
    tiles = [tile(thrown.face, mark) for thrown, mark in zip(pile, marks, strict=True)]
    sets = [_in_turn(made, order.get((seat, "set", place))) for place, made in enumerate(_sets(other))]
    won_on = [] if other.shown_win is None else [other.shown_win]
    has_scores = any(one.score for one in facts.seats)
    return Side(
        wind_of(seat),
        rack=[group(tile(BACK, "back") for _ in range(concealed_count(facts, seat))), *sets],
        pile=[_in_turn(thrown, order.get((seat, "pile", place))) for place, thrown in enumerate(tiles)],
        aside=[tile(face) for face in (*(other.flowers or ()), *[NORTH] * other.nuki, *won_on)],
        plate=[
            name_line(wind_of(seat), name or "you" * (seat == facts.seat)),
            element("span", score_text(other.score)) if has_scores and other.score is not None else None,
            *(element("span", text) for text in public_notes(facts.rules, other)),
            state_tag("wins" if other.retired else declaration_name(facts.rules) * bool(other.riichi_turn)),
        ],
        acting=is_offering if offer else seat == facts.seat,
    )


def _sets(other: SeatFacts) -> list[Element]:
    return [group(map(tile, set_faces(meld.faces, meld.sort))) for meld in other.melds or ()]


def _hand_groups(facts: Facts, draw: Callable[[int], Element]) -> list[Element]:
    """The tile just drawn stands apart, and so do those that are chosen for a pass."""
    held, drawn = facts.concealed(), [] if facts.drawn is None else [facts.drawn]
    for face in (*drawn, *facts.given):
        held.remove(face)
    groups = [
        group(map(draw, sort_faces(held))),
        group(map(draw, drawn), "drawn"),
        group((tile(face) for face in facts.given), "given"),
    ]
    declared = [group(made, "declared") for made in _sets(facts.own)]
    return [tiles for tiles in groups if len(tiles)] + declared


def _in_turn(node: Element, order: int | None) -> Element:
    if order is not None:
        node.attrib |= {"class": f"{node.get('class')} mj-fresh", "style": f"--order:{order}"}
    return node
