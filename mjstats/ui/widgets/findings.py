"""What the explorer finds at once about a hand, and how it says so."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from mjstats.analysis.discards import discards
from mjstats.analysis.routes import routes
from mjstats.analysis.style import analysis_of
from mjstats.analysis.ukeire import ukeire
from mjstats.analysis.waits import waits
from mjstats.base.errors import counted
from mjstats.rules.options import Rules
from mjstats.rules.situation import situate
from mjstats.scoring.explanation import total_text
from mjstats.scoring.score import Score, score
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES
from mjstats.tiles.groups import kinds_in
from mjstats.tiles.hand import Hand
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.discards_view import speed_of
from mjstats.ui.widgets.draft import Draft, wins_on_flowers
from mjstats.ui.widgets.parts import box, note, tile, tile_button, verdict
from mjstats.ui.widgets.rows import Row, rows_of, shanten_if_alive
from mjstats.ui.widgets.words import distance_text, pattern_name, words_of

COMPLETE, READY = -1, 0
MOST_LAID_OUT = 9
WAYS_TO_WIN = {"": "On a discard", "_self_draw": "Self-drawn"}  # by the ending of a column of `waits`
NO_LEGAL_WIN = "No way to a legal win.", " Every way needs tiles that are gone or declared."


class AskedHand(NamedTuple):
    """The arguments that the calls about one hand share."""

    hand: Hand
    rules: Rules | None
    situation: dict[str, Any]


class Findings(NamedTuple):
    asked: AskedHand
    must_discard: bool
    shanten: int | None
    rows: list[Row]
    """Of `discards`; or else of `waits` for a ready shape, and of `ukeire` for any other."""
    legal_distance: int | None = None
    """With rules and nothing to discard, as in `routes`."""
    legal_rows: tuple[Row, ...] = ()
    """Each `tile` that lowers that distance, and the copies `left`."""
    scores: tuple[Score, ...] = ()
    """With rules, of a complete hand by each of `WAYS_TO_WIN`. A win on flowers has only one."""

    @property
    def has_won(self) -> bool:
        """Whether the hand is complete, or has won on its flowers. It may still be worth too little."""
        return self.shanten == COMPLETE or bool(self.scores)

    @property
    def plays_on(self) -> bool:
        """Whether it must throw a tile, since it may not be declared."""
        wins = any(won.legal for won in self.scores) if self.scores else self.has_won
        return self.must_discard and not wins


def find(text: str, rules: Rules | None, situation: dict[str, Any], drawn: int | None) -> Findings:
    """`drawn` is the tile that came last, if it is not the last one written."""
    situated = situate(text, rules, situation)
    if rules:
        situated.require_whole("its routes")
    hand, shanten = situated.hand, shanten_if_alive(situated.hand, rules)
    table = discards if situated.must_discard else waits if shanten == READY else ukeire
    rows = rows_of(table(hand, rules, **situation))
    found = Findings(AskedHand(hand, rules, situation), situated.must_discard, shanten, rows)
    if rules is None:
        return found
    draft = Draft.read(text, rules)
    last = FACE_NAMES[drawn if drawn in draft.concealed else draft.concealed[-1]]
    if wins_on_flowers(draft, rules):
        winning = last if shanten == COMPLETE else None
        return found._replace(scores=(score(hand, rules, winning_tile=winning, self_draw=True, **situation),))
    if shanten == COMPLETE:
        scores = (
            score(hand, rules, winning_tile=last, self_draw=bool(way), **situation) for way in WAYS_TO_WIN
        )
        return found._replace(scores=tuple(scores))
    if situated.must_discard or shanten is None:
        return found
    route = analysis_of(rules).route(situated)
    kinds = kinds_in(route.accepted)
    useful = tuple({"tile": FACE_NAMES[kind], "left": int(situated.all_left[kind])} for kind in kinds)
    return found._replace(legal_distance=route.distance, legal_rows=useful)


def route_rows(asked: AskedHand) -> list[Row]:
    hand, rules, situation = asked
    assert rules is not None
    rows = rows_of(routes(hand, rules, **situation))
    if lay_out := words_of(rules).lay_out:
        situated = situate(hand, rules, situation)
        for row in rows[:MOST_LAID_OUT]:
            row["groups"] = lay_out(situated, row["pattern"]) if row["distance"] is not None else ()
    return [row | {"pattern": pattern_name(row["pattern"], rules)} for row in rows]


def routes_table(rows: Sequence[Row], rules: Rules, most: int, with_tiles: bool = False) -> Element:
    """`with_tiles` shows a line's own tiles, faded where the hand lacks them, or else those that help."""
    columns: dict[str, Callable[[Row], Child]] = {"Tiles": _route_tiles}
    if not with_tiles:
        columns = {"Copies": lambda row: str(row["ukeire"])}
        if rows and "discard" in rows[0]:
            columns["Throw"] = lambda row: tile(row["discard"]) if row["discard"] else ""
    lines = [
        [
            row["pattern"],
            str(row["value"]),
            distance_text(row["distance"], short=True),
            *(cell(row) for cell in columns.values()),
        ]
        for row in rows[:most]
    ]
    return parts.table("Routes", ["Pattern", rules.unit.capitalize(), "Distance", *columns], lines)


def _route_tiles(row: Row) -> Element:
    if not row.get("groups"):
        return parts.tiles(row["tiles"] or "")
    groups = (
        parts.group(tile(face, "" if held else "gone") for face, held in group) for group in row["groups"]
    )
    return box("tiles", *groups)


def fastest_discard(found: Findings) -> tuple[str, *tuple[Child, ...]]:
    """The first row of `discards` as a sentence, whose first words may stand in bold."""
    best = found.rows[0]
    distance, copies, _ = speed_of(best)
    if distance is None:
        return NO_LEGAL_WIN
    goal = distance_text(distance) + (" for a legal win" if found.asked.rules else "")
    return "Throw ", tile(best["discard"]), f" to be {goal}, with {counted(copies, 'useful tile')} left."


def win_verdict(found: Findings, labelled: Callable[[str], str] = str) -> list[Child]:
    """Whether a hand that `has_won` may be declared, by each way of winning."""
    rest = note("Here is what a discard would leave.") if found.must_discard else None
    if not found.scores:
        return [verdict("The hand is complete."), rest]
    if len(found.scores) == 1:
        return [
            verdict("The hand has won with all the flowers.", f" It has {total_text(found.scores[0])}."),
            rest,
        ]
    on_discard, self_drawn = found.scores
    if on_discard.legal or self_drawn.legal:
        only = "" if on_discard.legal else " only if self-drawn"
        said = verdict(f"The hand is complete, and may be declared{only}.")
    else:
        said = verdict("The shape is complete, but it may not be declared.")
    lines: list[list[Child]] = [
        [way, tile(won.assumed["winning_tile"]), _worth_of_win(won, labelled)]
        for way, won in zip(WAYS_TO_WIN.values(), found.scores, strict=True)
    ]
    return [said, parts.table("Ways to win", ("Won", "Winning tile", "Worth"), lines), rest]


def _worth_of_win(won: Score, labelled: Callable[[str], str]) -> str:
    return f"{total_text(won)}: {parts.signed(won.points)}" if won.legal else labelled(won.reason or "")


def waiting_hand(found: Findings) -> list[Child]:
    """The verdict on a hand that draws next, and the tiles that help it."""
    if found.has_won:
        return win_verdict(found)
    if found.shanten is None:
        return [verdict("A dead hand.", " No line of the card can be made with its exposures.")]
    if found.shanten == READY:
        return _ready_hand(found)
    by_shape = f"{distance_text(found.shanten)}, with {_copies(found.rows)} left"
    if found.asked.rules is None:
        return _useful_tiles(f"{distance_text(found.shanten)}.", found.rows)
    same = (found.shanten, _total(found.rows)) == (found.legal_distance, _total(found.legal_rows))
    return [*_way_to_a_legal_win(found), note("" if same else f"By shape alone it is {by_shape} that help.")]


def _way_to_a_legal_win(found: Findings) -> list[Child]:
    if found.legal_distance is None:
        return [verdict(*NO_LEGAL_WIN)]
    return _useful_tiles(f"{distance_text(found.legal_distance)} for a legal win.", found.legal_rows)


def _useful_tiles(distance: str, rows: Sequence[Row]) -> list[Child]:
    buttons = (box("counted", _draw_button(row), f"×{row['left']}") for row in rows)
    return [
        verdict(distance, f" It has {counted(_total(rows), 'useful tile')} left. Click one to draw it."),
        parts.tile_keys("Useful tiles", *buttons, kinds="tiles useful"),
    ]


def _ready_hand(found: Findings) -> list[Child]:
    rules, rows = found.asked.rules, found.rows
    ways = WAYS_TO_WIN if rules else {}
    lines: list[list[Child]] = [
        [_draw_button(row), str(row["left"]), row["form"], *(_worth_of_wait(row, way, rules) for way in ways)]
        for row in rows
    ]
    table = parts.table("Waits", ["Wait", "Copies left", "Form", *ways.values()], lines)
    completes = f" {_copies(rows)} left would complete it"
    legal = [[row for row in rows if row["legal" + way]] for way in ways]
    if all(len(allowed) == len(rows) for allowed in legal):
        said = verdict("Ready.", f"{completes}.")
    elif any(legal):
        on_discard, self_drawn = map(_total, legal)
        said = verdict(
            "Ready.", f"{completes}: {on_discard} may win on a discard, and {self_drawn} self-drawn."
        )
    else:
        said = verdict("The shape is ready, but no wait may be declared.")
    return [said, table, *(_way_to_a_legal_win(found) if rules and found.legal_distance != READY else ())]


def _worth_of_wait(row: Row, way: str, rules: Rules | None) -> str:
    assert rules is not None
    value = f"{row['value' + way]:,} {rules.unit}"
    if row["legal" + way]:
        return f"{value}: {parts.signed(row['points' + way])}"
    return "furiten" if row.get("furiten") and not way else f"{value}: may not win"


def _draw_button(row: Row) -> Element:
    return tile_button(row["tile"], "Draw", "draw", FACE_BY_NAME[row["tile"]], enabled=row["left"] > 0)


def _total(rows: Sequence[Row]) -> int:
    return sum(row["left"] for row in rows)


def _copies(rows: list[Row]) -> str:
    return counted(_total(rows), "tile")
