"""The end of a deal: every hand face up, each win with its score, and where the players stand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mjstats.results.results import Results
from mjstats.rules.constants import STICK
from mjstats.rules.options import Rules
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.scoring.score import Score
from mjstats.table.mjai import Event
from mjstats.tiles.faces import SEAT_NAMES
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.keywords import score_of
from mjstats.ui.widgets.parts import box, note, score_text, signed, tile
from mjstats.ui.widgets.rows import Row, rows_of
from mjstats.ui.widgets.scenes import Scene, scenes_of
from mjstats.ui.widgets.score_card import score_card
from mjstats.ui.widgets.table_view import board, indicator_rows, open_sides
from mjstats.ui.widgets.words import ORDINALS, spoken


class Ending(NamedTuple):
    rules: Rules
    scene: Scene
    seat: int  # the person's
    wins: list[Score]
    seats: list[Row]
    standings: list[Row]  # of `matches`, by player, once the match is over
    events: list[Event]
    side_payments: list[Row]


def ending_of(results: Results, deal: int, player: int, ends_match: bool) -> Ending:
    tables = results.wins, results.seats, results.side_payments
    wins, seats, side_payments = (rows_of(table[table["deal"] == deal]) for table in tables)
    scores = [score_of(win, results.rules) for win in wins]
    seat = next(place for place, row in enumerate(seats) if row["player"] == player)
    standings = rows_of(results.matches) if ends_match else []
    return Ending(
        results.rules,
        scenes_of(results, deal)[-1],
        seat,
        scores,
        seats,
        standings,
        results.events(deal),
        side_payments,
    )


def ending_board(ending: Ending, *buttons: Child) -> Element:
    places = zip(ending.scene.places, ending.seats, strict=True)
    scene = replace(ending.scene, places=tuple(replace(place, gain=row["delta"]) for place, row in places))
    sides = open_sides(scene, ending.seat, ["wins" * place.won for place in scene.places])
    gain = ending.seats[ending.seat]["delta"]
    title = "You win!" if scene.places[ending.seat].won else "Deal over"
    centre = [
        element("b", title),
        element("span", signed(gain)) if gain else None,
        *indicator_rows(scene.indicators, scene.ura_indicators),
    ]
    words = [part for word in scene.words for part in (word if isinstance(word, str) else tile(word), " ")]
    rack = sides[0].rack
    felt = parts.felt(rack, sum(map(len, rack)), box("ask", *words, role="status"), *buttons)
    return board(sides, centre, felt, "ended")


def ending_words(ending: Ending, labelled: Callable[[str], str]) -> list[Child]:
    cards = [
        parts.section(_how_won(win), *score_card(win, labelled=labelled), note(_who_pays(win)))
        for win in ending.wins
    ]
    return [
        *([_standings(ending)] if ending.standings else []),
        *cards,
        _side_payments(ending),
        _deal_table(ending),
    ]


def _how_won(win: Score) -> str:
    discarder = win.assumed.get("discarder")
    how = f"on a tile from {WIND_NAMES[discarder]}" if discarder else "self-drawn"
    return f"{WIND_NAMES[win.assumed['seat']]}'s hand, {how}"


def _who_pays(win: Score) -> str:
    payers = [seat for seat, gain in win.payments.items() if gain < 0]
    if payers == [win.assumed.get("discarder")]:
        return f"{WIND_NAMES[payers[0]]} gave up the winning tile, and pays alone."
    if win.assumed.get("self_draw") and len(payers) == win.rules.players - 1:
        return "The winning tile came from the wall, so all the others pay."
    return ""


def _side_payments(ending: Ending) -> Element | None:
    """What several seats have paid to one, for one reason, is one row."""
    lines = []
    for (reason, receiver), alike in groupby(
        ending.side_payments, lambda row: (row["reason"], row["receiver"])
    ):
        rows = list(alike)
        payers = ", ".join(f"{WIND_NAMES[row['payer']]} {row['amount']:,}" for row in rows)
        lines.append(
            [spoken(reason), payers, WIND_NAMES[receiver], signed(sum(row["amount"] for row in rows))]
        )
    table = parts.table("Other payments", ("For", "From", "To", "In all"), lines)
    return parts.section("Payments beside the wins", table) if lines else None


def _unexplained(ending: Ending) -> str:
    """The payments that belong to no hand."""
    said = []
    if any(row.get("riichi_turn") for row in ending.seats) and ending.rules.has_sticks:
        said.append(f"A riichi costs a stick of {STICK:,}, which goes to the next winner.")
    if not (ending.wins or ending.side_payments) and any(
        any(e.get("tenpais", ())) and any(e["deltas"]) for e in ending.events
    ):
        said.append("When the wall runs out, those who are not ready pay those who are.")
    if ending.rules.pays_losers and ending.wins:
        said.append("The other hands have values too, and their owners settle the differences.")
    return " ".join(said)


def _deal_table(ending: Ending) -> Element:
    """Where the losers' hands are paid too, it has their values."""
    has_values = "value" in ending.seats[0]
    lines: list[Sequence[Child]] = [
        [
            WIND_NAMES[row["seat"]],
            row["name"],
            *([f"{row['value']:,}"] if has_values else []),
            signed(row["delta"]),
            score_text(row["start_score"] + row["delta"]),
        ]
        for row in ending.seats
    ]
    head = ["Seat", "Player", *["Hand's value"] * has_values, "This deal", "Score"]
    marks = ["top" * (seat == SEAT_NAMES[ending.seat]) for seat in SEAT_NAMES]
    return parts.section(
        "All payments of the deal", parts.table("Scores", head, lines, marks), note(_unexplained(ending))
    )


def _standings(ending: Ending) -> Element:
    own = ending.seats[ending.seat]["player"]
    rows = sorted(ending.standings, key=lambda row: row["final_rank"])
    lines = [[ORDINALS[row["final_rank"] - 1], row["name"], score_text(row["score"])] for row in rows]
    place = next(ORDINALS[row["final_rank"] - 1] for row in rows if row["player"] == own)
    table = parts.table(
        "Places", ("Place", "Player", "Score"), lines, ["top" * (r["player"] == own) for r in rows]
    )
    return box("section", parts.verdict("The match is over.", f" You are {place}."), table)
