"""A `Score` as the widgets show it."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from mjstats.scoring.explanation import WIND_NAMES, money_line, pattern_rows, total_text
from mjstats.scoring.score import Score
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets.parts import box, signed, table, tiles, verdict, with_tiles
from mjstats.ui.widgets.rows import Row
from mjstats.ui.widgets.words import pattern_name, spoken

NO_BRACKETS = str.maketrans("", "", "[]()")


def score_card(
    score: Score, settled: Sequence[Row] = (), labelled: Callable[[str], str] = str
) -> list[Child]:
    """The verdict, the hand as it was split, and the tables. `settled` has the rows of `settle`, if any."""
    if score.legal:
        said = verdict(
            total_text(score),
            f". {WIND_NAMES[score.assumed['seat']]} gains {score.points:,}. {money_line(score)}".rstrip(),
        )
    else:
        said = verdict("Not a legal win.", " ", labelled(score.reason or ""))
    patterns = [
        (pattern_name(name, score.rules), value.replace("x", "×")) for name, value in pattern_rows(score)
    ]
    parts = score.fu_breakdown if score.legal else []
    fu = [(element("span", *with_tiles(spoken(name).translate(NO_BRACKETS))), str(fu)) for name, fu in parts]
    paid = [(WIND_NAMES[seat], signed(gain)) for seat, gain in score.payments.items()]
    return [
        said,
        box("tiles split", *map(tiles, score.groups)),
        box(
            "columns figures",
            _pairs("Pattern", score.unit.capitalize(), patterns),
            _pairs("Part", "Fu", fu),
            _pairs("Seat", "Gains or pays", paid) if score.legal and not settled else None,
        ),
        _settlement(score, settled) if settled else None,
    ]


def _settlement(score: Score, rows: Sequence[Row]) -> Element:
    lines = []
    for row in rows:
        patterns = ", ".join(map(spoken, ["dead hand"] * row["dead"] + row["patterns"].split(", "))).strip(
            ", "
        )
        lines.append([WIND_NAMES[row["seat"]], patterns, f"{row['value']:,}", signed(row["delta"])])
    return box(
        "figures", table("Seats", ("Seat", "Patterns", score.unit.capitalize(), "Gains or pays"), lines)
    )


def _pairs(left: str, right: str, rows: Sequence[tuple[Child, str]]) -> Element | None:
    return table(f"{left}s", (left, right), rows) if rows else None
