"""What has happened since the person last decided, read from the events as that seat saw them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mjstats.rules.options import Rules
from mjstats.rules.words import declaration_name
from mjstats.table.mjai import Event
from mjstats.tiles.faces import MJAI_NAMES
from mjstats.ui.art.tiles import BACK
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets.parts import box, group, tile
from mjstats.ui.widgets.seat_view import Spot
from mjstats.ui.widgets.words import spoken, wind_of

VERBS = {
    # As they follow "You", and the name of another seat
    "dahai": ("throw", "throws"),
    "chi": ("chow", "chows"),
    "pon": ("pung", "pungs"),
    "daiminkan": ("claim a kong of", "claims a kong of"),
    "ankan": ("declare a kong of", "declares a kong of"),
    "kakan": ("add to a pung", "adds to a pung"),
    "expose": ("call", "calls"),
    "swap_joker": ("take a joker for", "takes a joker for"),
    "flower": ("set aside", "sets aside"),
    "nukidora": ("set aside", "sets aside"),
    "reach": ("declare {}", "declares {}"),
    "blank": ("trade a blank for", "trades a blank for"),
    "payment": ("are paid", "is paid"),
    "stop_charleston": ("stop the Charleston", "stops the Charleston"),
    "hora": ("win on", "wins on"),
}
SPOTS = {"dahai": "pile"} | dict.fromkeys(("chi", "pon", "daiminkan", "ankan", "expose"), "set")
"""The events that lay something new on the table, and where."""
LONGEST_NEWS = 8


class News(NamedTuple):
    """`events` are a deal's so far, of which the person has seen the first `known`."""

    events: Sequence[Event]
    known: int
    seat: int
    rules: Rules

    def seat_of(self, actor: int) -> int:
        start = self.events[0]
        return (actor - start["oya"]) % len(start["scores"])

    @property
    def fresh(self) -> Sequence[Event]:
        return self.events[self.known :]

    def order(self) -> dict[Spot, int]:
        """The discards and sets that are new, numbered as they came. The person's own are there at once."""
        counts: Counter[tuple[int, str]] = Counter()
        order: dict[Spot, int] = {}
        for number, event in enumerate(self.events):
            if where := SPOTS.get(event["type"]):
                seat = self.seat_of(event["actor"])
                if number >= self.known and seat != self.seat:
                    order[seat, where, counts[seat, where]] = len(order) + 1
                counts[seat, where] += 1
        return order

    def thrown_by_others(self) -> Iterator[tuple[int, int]]:
        """Each new discard's seat and face."""
        for event in self.fresh:
            if event["type"] == "dahai" and self.seat_of(event["actor"]) != self.seat:
                yield self.seat_of(event["actor"]), _face(event["pai"])

    def line(self) -> Element:
        items = [box("item", *words, tag="span") for event in self.fresh if (words := self._words(event))]
        return box("news", *items[-LONGEST_NEWS:], role="log", aria_label="Since your last move")

    def _words(self, event: Event) -> list[Child]:
        if "passes" in event:
            gifts = [gift["pai"] for gift in event["passes"] if self.seat_of(gift["target"]) == self.seat]
            kept = [_face(name) for name in gifts if _face(name) != BACK]
            return [element("b", "You"), " receive ", group(map(tile, kept))] if kept else []
        if event["type"] not in VERBS:
            return []
        seat = self.seat_of(event["actor"])
        verb = VERBS[event["type"]][seat != self.seat].format(declaration_name(self.rules))
        paid = None
        if event["type"] == "payment":
            paid = f"{event['deltas'][event['actor']]:,} ({spoken(event['reason']).lower()})"
        name = event.get("pai") or next(iter(event.get("consumed", ())), None)
        return [
            element("b", "You" if seat == self.seat else wind_of(seat)),
            f" {verb} ",
            paid,
            tile(_face(name)) if name else None,
        ]


def _face(name: str) -> int:
    return MJAI_NAMES.index(name) if name in MJAI_NAMES else BACK
