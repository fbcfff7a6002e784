"""The small parts that pages are made of. Text given to any of them stays text."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from mjstats.tiles.canonical import sort_faces
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES, FIRST_FLOWER, KIND_OF_FACE, RANKS
from mjstats.ui.art.tiles import LABELS
from mjstats.ui.html.cells import tile_groups
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets.background import Reply

USUAL_TILES = 14
THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")
WORKING = "Working… The first answer on a machine takes longer, while mjstats compiles."


def box(kinds: str, *children: Child, tag: str = "div", **attributes: Any) -> Element:
    """An element with the style sheet's classes: `kinds` are their names without `mj-`."""
    return element(tag, *children, class_=" ".join(f"mj-{kind}" for kind in kinds.split()), **attributes)


def note(*children: Child) -> Element:
    return box("note", *children)


def message(text: str, *, gentle: bool = False) -> Element:
    """Always on the page, even when empty, so that a screen reader notices a change."""
    return box("message gentle" if gentle else "message", text, role="status")


def verdict(first: str, *rest: Child) -> Element:
    """The answer in a line, which begins in bold."""
    return box("verdict", element("b", first), *rest, role="status")


def section(title: str, *children: Child) -> Element:
    return box("section", box("title", title, role="heading", aria_level=4), *children)


def folder(title: str, *children: Child, unfolded: bool = False) -> Element:
    return box("folder", element("summary", title), *children, tag="details", open=_flag(unfolded))


def answer(reply: Reply[Any], *children: Child) -> Element:
    """What a background task gave. An answer to an older question is faded and can't be clicked."""
    if reply.value is None:
        return box("answer", box("working", WORKING) if reply.waiting else None)
    stale = not reply.fresh
    busy = str(reply.waiting).lower()
    return box("answer stale" if stale else "answer", *children, inert=_flag(stale), aria_busy=busy)


def button(
    label: Child,
    *action: Any,
    kinds: str = "button",
    enabled: bool = True,
    repeats: bool = False,
    **attributes: Any,
) -> Element:
    """A double click presses it once, unless it `repeats`. It keeps the focus when it is switched off."""
    attributes |= {"aria_disabled": None if enabled else "true", "data_repeats": _flag(repeats)}
    return box(kinds, label, tag="button", type="button", data_do=json.dumps(action), **attributes)


def switches(label: str, options: Mapping[str, str], chosen: str, *action: Any) -> Element:
    """A row of buttons of which one is down."""
    buttons = (
        button(text, *action, key, kinds="switch", aria_pressed=str(key == chosen).lower())
        for key, text in options.items()
    )
    return box("switches", *buttons, role="group", aria_label=label)


def checkbox(label: str, checked: bool, *action: Any) -> Element:
    control = element("input", type="checkbox", checked=_flag(checked), data_change=json.dumps(action))
    return box("field", control, element("span", label), tag="label")


def select(label: str, options: Mapping[str, str], chosen: str, *action: Any) -> Element:
    items = (
        element("option", text, value=key, selected=_flag(key == chosen)) for key, text in options.items()
    )
    control = element("select", *items, aria_label=label, data_change=json.dumps(action))
    return box("field", element("span", label), control, tag="label")


def field(
    label: str, value: object, *action: Any, kinds: str = "", live: bool = True, **attributes: Any
) -> Element:
    """A line of text. A `live` one reports every key; another reports on Enter and on leaving it."""
    attributes["data_input" if live else "data_change"] = json.dumps(action)
    control = element("input", value=str(value), spellcheck="false", autocomplete="off", **attributes)
    return box(f"field {kinds}", element("span", label), control, tag="label")


def clock(*action: Any) -> Element:
    """The browser sends this action a moment after it shows the page."""
    return box("clock", data_tick=json.dumps(action))


def typed_number(text: str) -> int | str:
    """A field's whole number. Any other text is left for the function that refuses it with a message."""
    text = text.strip()
    try:
        return int(text.replace(",", "") if THOUSANDS.fullmatch(text) else text)
    except ValueError:
        return text


def tile(face: int | str, kinds: str = "", **attributes: Any) -> Element:
    number = _face(face)
    label = LABELS[number]
    return box(f"tile f{number} {kinds}", tag="span", role="img", aria_label=label, title=label, **attributes)


def tile_button(face: int | str, verb: str, *action: Any, kinds: str = "", **attributes: Any) -> Element:
    """Its label is the verb and the tile: "Throw 9 of characters"."""
    number = _face(face)
    label = f"{verb} {LABELS[number]}".strip()
    attributes |= {"aria_label": label, "title": f"{label} ({FACE_NAMES[number]})"}
    return button(None, *action, kinds=f"tile f{number} {kinds}", **attributes)


def tiles(text: str) -> Element:
    """Tiles in canonical notation, with any sets apart."""
    return box("tiles", *(group(map(tile, faces)) for faces in tile_groups(text)), tag="span")


def group(children: Iterable[Child], kinds: str = "") -> Element:
    return box(f"group {kinds}", *children, tag="span")


def tile_keys(label: str, *children: Child, kinds: str = "tiles", **attributes: Any) -> Element:
    """Buttons that are one stop for Tab. The arrow keys move among them."""
    return box(kinds, *children, role="toolbar", aria_label=label, **attributes)


def palette_groups(faces: Iterable[int], draw: Callable[[int], Element]) -> list[Element]:
    """A button for each face, by suit, with the honours and then the flowers in groups of their own."""
    groups: dict[int, list[Element]] = {}
    for face in sort_faces(faces):
        kind = KIND_OF_FACE[face]
        groups.setdefault(min(kind, FIRST_FLOWER - 1) // RANKS + (kind >= FIRST_FLOWER), []).append(
            draw(face)
        )
    return [group(buttons) for buttons in groups.values()]


def felt(groups: Sequence[Element], tile_count: int, *under: Child) -> Element:
    """A hand on the cloth, with its tiles as large as fit in one row."""
    across = f"--across:{max(tile_count, USUAL_TILES) + len(groups) / 3:.2f}"
    return box("felt", tile_keys("Hand", *groups, kinds="tiles hand", style=across), box("under", *under))


def with_tiles(sentence: str) -> list[Child]:
    """A sentence with its tiles drawn."""
    pieces = re.split(r"\b((?:\d+[mpszfja])+)\b", sentence)
    return [tiles(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


def table(
    label: str, head: Sequence[str], rows: Iterable[Sequence[Child]], marks: Sequence[str] = ()
) -> Element:
    """`marks` gives the first rows a class each."""
    kinds = iter(marks)
    lines = (box(next(kinds, ""), *(element("td", cell) for cell in row), tag="tr") for row in rows)
    top = element("thead", element("tr", *(element("th", text, scope="col") for text in head)))
    return box("table", element("table", top, element("tbody", *lines), aria_label=label))


def score_text(score: int) -> str:
    return f"{score:,}".replace("-", "−")


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−") if points else "0"


def _face(face: int | str) -> int:
    return FACE_BY_NAME[face] if isinstance(face, str) else face


def _flag(on: bool) -> str | None:
    return "" if on else None
