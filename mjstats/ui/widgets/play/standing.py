"""How near the person's hand is, and why it may not be declared yet."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mjstats.analysis.routes import routes
from mjstats.analysis.waits import waits
from mjstats.rules.situation import seat_before
from mjstats.scoring.score import score
from mjstats.table.actions import Action
from mjstats.table.position.position import Position
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES, KIND_OF_FACE, SEAT_NAMES
from mjstats.tiles.groups import kinds_in
from mjstats.tiles.hand import Hand
from mjstats.ui.widgets.discards_view import speed_of
from mjstats.ui.widgets.draft import Draft
from mjstats.ui.widgets.findings import COMPLETE, READY, Findings, find, route_rows
from mjstats.ui.widgets.play.news import News
from mjstats.ui.widgets.play.sitting import Move
from mjstats.ui.widgets.rows import Row, rows_of, shanten_if_alive
from mjstats.ui.widgets.words import distance_text, wind_of

CLAIMS = ("chow", "pung", "kong", "expose")
LET_GO = "You let a winning tile go earlier, and that still bars a win on a discard."
BY_A_CLAIM = "It was completed by claiming a set. A win must be declared on the tile that completes it."


class Remark(NamedTuple):
    """A sentence with tiles in canonical notation. A `warning` says why something was not allowed."""

    text: str
    warning: bool = False


NO_WIN = Remark("No legal win can be made from this hand now. Try not to deal in.", warning=True)


def standing(position: Position, last: Move | None) -> list[Remark]:
    """`last` is the person's move before this position."""
    if position.passing:
        return []
    remarks = list(_since(position, last)) if last else []
    if position.actions[0].kind == "win":
        return remarks
    if shanten_if_alive(position.hand, position.rules) == COMPLETE:
        why = _why_not(position, position.hand, position.drawn, None) if position.drawn else BY_A_CLAIM
        return [*remarks, Remark(f"Your shape is complete, but it may not be declared. {why}", warning=True)]
    waiting = _less(position, position.drawn) if position.drawn or position.offered else None
    if waiting and shanten_if_alive(waiting, position.rules) == READY:
        return [*remarks, _ready(position, waiting)]
    return [*remarks, _distance(position)]


def _less(position: Position, tile: str | None) -> Hand:
    draft = Draft.read(str(position.hand), position.rules)
    return Hand((draft.minus(FACE_BY_NAME[tile]) if tile else draft).text, position.rules)


def _since(position: Position, last: Move) -> Iterator[Remark]:
    """A claim that lost to another's, and winning tiles that went by without a question."""
    before, action = last.position, last.action
    if before.offered and action.kind in CLAIMS and position.hand.melds == before.hand.melds:
        rule = "a win comes first, then a pung or a kong, and then a chow"
        yield Remark(f"Another player had the better claim on {before.offered}: {rule}.", warning=True)
    if (held := _held_after(before, action)) is None:
        return
    thrown = list(
        News(position.events, len(before.events), position.facts.seat, position.rules).thrown_by_others()
    )
    if position.offered and position.actions[0].kind == "win":
        del thrown[-1:]
    waited = {FACE_BY_NAME[row["tile"]] for row in _waits(position, held)}
    for seat, face in [(seat, face) for seat, face in thrown if KIND_OF_FACE[face] in waited][-1:]:
        why = _why_not(position, held, FACE_NAMES[face], SEAT_NAMES[seat])
        said = f"{wind_of(seat)}'s {FACE_NAMES[face]} completes your shape, but you may not win on it. {why}"
        yield Remark(said, warning=True)


def _held_after(before: Position, action: Action) -> Hand | None:
    """The hand that an action leaves, if it is ready and waits for the others' discards."""
    if before.passing or action.kind not in ("discard", "riichi", "pass"):
        return None
    held = _less(before, action.tiles[0] if action.tiles else None)
    return held if shanten_if_alive(held, before.rules) == READY else None


def _situation(position: Position) -> dict[str, Any]:
    """The tiles seen are left out, since the winning one may be among them."""
    return position.situation | {"visible": ""}


def _waits(position: Position, hand: Hand) -> list[Row]:
    return rows_of(waits(hand, position.rules, **_situation(position)))


def _why_not(position: Position, hand: Hand, tile: str, discarder: str | None) -> str:
    """The scorer's reason. Where it has none, the table has refused the win."""
    facts, keys = position.facts, position.rules.situation_keys
    drawing = {
        "after_kong": facts.after_kong,
        "after_flower": facts.after_flower,
        "last_tile": not facts.tiles_left,
    }
    how: dict[str, Any] = {"discarder": discarder}
    if discarder is None:
        how = {"self_draw": True} | {key: True for key, holds in drawing.items() if holds and key in keys}
    return score(hand, position.rules, winning_tile=tile, **how, **_situation(position)).reason or LET_GO


def _ready(position: Position, hand: Hand) -> Remark:
    rows, facts, rules = _waits(position, hand), position.facts, position.rules
    waits_for = {FACE_BY_NAME[row["tile"]] for row in rows}
    is_barred = bool(facts.own.riichi_turn and waits_for & set(kinds_in(facts.own.passed)))
    on_discard = [row["tile"] for row in rows if row["legal"] and not is_barred]
    self_drawn = [row["tile"] for row in rows if row["legal_self_draw"] and row["tile"] not in on_discard]
    ways = {"to win": on_discard, "to win, but only if you draw it yourself": self_drawn}
    needs = "; or ".join(f"{' or '.join(tiles)} {way}" for way, tiles in ways.items() if tiles)
    you = f"Without {position.drawn} you" if position.drawn else "You"
    if on_discard:
        return Remark(f"{you} are ready, and need {needs}.")
    why = _why_not(position, hand, rows[0]["tile"], SEAT_NAMES[seat_before(facts.seat, facts.retired, rules)])
    if self_drawn:
        return Remark(f"{you} are ready, and need {needs}. On a discard: {why}")
    tiles = " or ".join(row["tile"] for row in rows)
    return Remark(
        f"{you} need {tiles} for a complete shape, but it could not be declared. {why}", warning=True
    )


def _distance(position: Position) -> Remark:
    """On a turn, it is the distance after the fastest discard."""
    found = find(str(position.hand), position.rules, position.situation, None)
    shape, legal = found.shanten, speed_of(found.rows[0])[0] if found.must_discard else found.legal_distance
    if shape is None:
        return NO_WIN
    if legal is not None and legal <= shape:
        return Remark(f"{_nearness(legal)}.")
    self_drawn = rows_of(routes(position.hand, position.rules, self_draw=True, **position.situation))[0]
    if self_drawn["distance"] is not None and (legal is None or self_drawn["distance"] < legal):
        otherwise = "is out of reach" if legal is None else f"is {_way_to(legal, found)}"
        return Remark(
            f"{_nearness(self_drawn['distance'])}, but only for a win on a tile that you draw yourself. "
            f"A hand that may win on a discard {otherwise}."
        )
    if legal is None:
        return NO_WIN
    return Remark(
        f"Your shape is {distance_text(shape)}, but a hand that may be declared is {_way_to(legal, found)}."
    )


def _nearness(distance: int) -> str:
    return f"You are {distance_text(distance)}" if distance > READY else "The right discard makes you ready"


def _way_to(legal: int, found: Findings) -> str:
    """The distance to a legal win, with the pattern that would make it one if there is such."""
    assert found.asked.rules is not None
    minimum = found.asked.rules.record["minimum"]
    rows = route_rows(found.asked)[1:]  # the first is that of any legal win
    plans = [row["pattern"] for row in rows if row["distance"] == legal and row["value"] >= minimum > 0]
    return distance_text(legal) + (f" ({plans[0].lower()})" if plans else "")
