"""How a real table begins: the wall, the dice, the break, and tiles taken four at a time.

The engine's wall is already shuffled, so this is a show. It ends with the tiles that the person was dealt.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mjstats.table.position.position import Position
from mjstats.tiles.faces import MJAI_NAMES
from mjstats.ui.art.tiles import BACK
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.parts import box, group, tile
from mjstats.ui.widgets.seat_view import seats_round
from mjstats.ui.widgets.table_view import Side, board, name_line
from mjstats.ui.widgets.words import wind_of, words_of

AT_A_TIME, IN_A_STACK = 4, 2
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
"""The cells of a die's three by three grid that have a pip."""


class Step(NamedTuple):
    words: str
    held: int = 0  # the tiles that each seat has
    shows_dice: bool = True
    is_broken: bool = True


class Opening:
    """Stacks are numbered clockwise from the right end of East's wall, as they are taken."""

    def __init__(self, position: Position, names: Sequence[str], seed: str) -> None:
        self._facts, self._names, self._rules = position.facts, names, position.rules
        chance, players, words = random.Random(seed), self._rules.players, words_of(self._rules)
        winds = list(position.notes.get("seat_wind", {}).values())
        self._east = winds.index("E") if winds else None  # the dice have given the winds, and must show it
        self._dice = _throw(chance, words.dice, players, self._east)
        start = position.events[0]
        self._dealt = [
            MJAI_NAMES.index(name) for name in start["tehais"][(start["oya"] + self._facts.seat) % players]
        ]
        chance.shuffle(self._dealt)
        self._stacks = -(-sum(self._rules.copies) // IN_A_STACK)
        clockwise = [-places % players for places in range(players)]
        bounds = [self._stacks * number // players for number in range(players + 1)]
        self._walls = {seat: range(bounds[n], bounds[n + 1]) for n, seat in enumerate(clockwise)}
        self._owner = 0 if words.breaks_dealers_wall else (sum(self._dice) - 1) % players
        self._break = self._walls[self._owner].start + sum(self._dice)
        self.steps = list(self._steps())

    def _steps(self) -> Iterator[Step]:
        rules, total, owner = self._rules, sum(self._dice), wind_of(self._owner)
        yield Step(
            f"All {sum(rules.copies)} tiles are shuffled face down. Everyone builds a wall, two tiles high.",
            shows_dice=False,
            is_broken=False,
        )
        counting = f" Counting anticlockwise, with East as 1, that comes to {owner}'s wall."
        counting *= not words_of(rules).breaks_dealers_wall
        counting += "" if self._east is None else " That seat has the East wind in this deal."
        yield Step(f"East, the dealer, throws the dice: {total}.{counting}", is_broken=False)
        yield Step(
            f"{owner}'s wall is broken after {total} stacks, counted from its right end. "
            "Tiles are taken clockwise from the gap, and replacements from its other side."
        )
        rounds = range(AT_A_TIME, rules.hand_size + 1, AT_A_TIME)
        yield Step(
            "East takes the first two stacks: four tiles. The others follow, anticlockwise.", rounds[0]
        )
        for held in rounds[1:]:
            yield Step(f"Everyone takes four more, and has {held}.", held)
        last = f"Everyone takes one more, and has {rules.hand_size}. " * (rules.hand_size > rounds[-1])
        flowers = " Flowers are set aside and replaced." * bool(rules.record["flowers"])
        yield Step(f"{last}East takes one extra tile, to begin with.{flowers}", rules.hand_size)

    def board(self, number: int, *buttons: Child) -> Element:
        step = self.steps[number]
        sides = [self._side(seat, step) for seat in seats_round(self._facts)]
        dice = box("dice", *map(_die, self._dice)) if step.shows_dice else None
        hand = [
            group(map(tile, self._dealt[start : min(start + AT_A_TIME, step.held)]))
            for start in range(0, step.held, AT_A_TIME)
        ]
        felt = parts.felt(hand, self._rules.hand_size + 1, box("ask", step.words, role="status"), *buttons)
        return board(sides, [dice], felt, "opening")

    def _side(self, seat: int, step: Step) -> Side:
        """The wall lies where the discards will, and runs from left to right."""
        stacks = [self._stack(number, step) for number in reversed(self._walls[seat])]
        return Side(
            wind_of(seat),
            rack=[group(tile(BACK, "back") for _ in range(step.held))] if step.held else [],
            pile=[box("wall", *stacks, tag="span", style=f"--stacks:{len(stacks)}")],
            aside=[],
            plate=[name_line(wind_of(seat), self._names[seat])],
            acting=step.shows_dice and not step.held and seat == self._owner,
        )

    def _stack(self, number: int, step: Step) -> Element:
        from_gap = (number - self._break) % self._stacks
        taken = step.held * self._rules.players + (step.held == self._rules.hand_size)
        height = min(max(IN_A_STACK * (from_gap + 1) - taken, 0), IN_A_STACK)
        is_counted = step.is_broken and not step.held and from_gap >= self._stacks - sum(self._dice)
        kinds = (
            f"wall-stack h{height}" + " counted-off" * is_counted + " gap" * (step.is_broken and not from_gap)
        )
        order = max(0, (IN_A_STACK * from_gap - taken) // AT_A_TIME + self._rules.players)
        return box(kinds, tag="span", style=f"--order:{order}" if not height else None)


def _throw(chance: random.Random, count: int, players: int, seat: int | None) -> list[int]:
    """Dice that come to this seat, or to any."""
    while True:
        dice = [chance.randint(1, 6) for _ in range(count)]
        if seat in (None, (sum(dice) - 1) % players):
            return dice


def _die(number: int) -> Element:
    cells = (element("i", class_="mj-pip" if cell in PIPS[number] else None) for cell in range(9))
    return box("die", *cells, tag="span", role="img", aria_label=f"A die showing {number}")
