"""The table of `discards` as the widgets show it."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from mjstats.ui.html.tree import Child
from mjstats.ui.widgets.parts import box, table, tile, tiles
from mjstats.ui.widgets.rows import Row
from mjstats.ui.widgets.words import distance_text

TAG_KINDS = {"fastest": "best", "as fast": "", "thrown": "", "furiten": "warning"}


def speed_of(row: Row) -> tuple[int | None, int, str]:
    """The distance, copies and tiles that rank a discard: towards a legal win where there are rules."""
    if "legal_distance" in row:
        return row["legal_distance"], row["legal_ukeire"], row["legal_tiles"]
    return row["shanten"], row["ukeire"], row["tiles"]


def fastest_discards(rows: list[Row]) -> list[str]:
    """The first discard, and all that leave the hand as near with as many useful tiles."""
    return [row["discard"] for row in rows if speed_of(row)[:2] == speed_of(rows[0])[:2]]


def discard_table(
    rows: list[Row], most: int, chosen: str | None = None, draw: Callable[[str], Child] = tile
) -> Element:
    """The first rows, and that of the `chosen` discard wherever it ranks."""
    best, legal = fastest_discards(rows), "legal_distance" in rows[0]
    shown = [row for place, row in enumerate(rows) if place < most or row["discard"] == chosen]
    widest = max(1, *(speed_of(row)[1] for row in shown))
    lines: list[list[Child]] = []
    for row in shown:
        distance, copies, accepted = speed_of(row)
        tags = {
            "fastest": row is rows[0],
            "as fast": row is not rows[0] and row["discard"] in best,
            "thrown": row["discard"] == chosen,
            "furiten": row.get("furiten"),
        }
        lines.append(
            [
                box(
                    "row tight",
                    draw(row["discard"]),
                    *(box(f"tag {TAG_KINDS[tag]}", tag) for tag in tags if tags[tag]),
                ),
                distance_text(row["shanten"], short=True),
                *[distance_text(distance, short=True)] * legal,
                box("bar", str(copies), style=f"--share:{copies / widest:.0%}"),
                tiles(accepted),
            ]
        )
    head = ["Throw", "Shanten", *["Legal distance"] * legal, "Copies left", "of these useful tiles"]
    return table("Discards", head, lines, ["top" * (row["discard"] in best) for row in shown])
