"""`Solitaire`."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from mjstats.base.errors import MahjongError, counted
from mjstats.base.randomness import read_seed
from mjstats.rules.checks import true_or_false
from mjstats.solitaire.board import Board, deal
from mjstats.solitaire.designs import DESIGNS
from mjstats.solitaire.layout import LayoutLike, load_layout
from mjstats.solitaire.solver import Undecided, solve
from mjstats.ui.art.board import Scene, arrange
from mjstats.ui.art.faces import WIDTH
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.panel import Panel
from mjstats.ui.widgets.parts import box, button

OWN = "own"
BUDGET = 200_000
"""The solver's steps for one board, after which the page says that it gave up."""
TALLEST = 560
"""The most pixels that a board is high."""


class Finding(NamedTuple):
    """What the solver says of a board, and the pair to suggest."""

    verdict: str
    pair: tuple[int, ...]


class Solitaire(Panel):
    """Mahjong solitaire to play, with hints, undo, and whether the board can still be cleared.

    `layout` is anything that `mj.solitaire.deal` takes, or a `Board` to play on from.

    >>> len(Solitaire("turtle", seed=1).board)
    144
    """

    __module__ = "mjstats.widgets"
    _title = "Solitaire"

    def __init__(
        self,
        layout: LayoutLike | Board = "turtle",
        *,
        seed: int | None = None,
        solvable: bool = True,
        indices: bool = False,
    ) -> None:
        self._seed, self._solvable = read_seed(seed), true_or_false("solvable", solvable, MahjongError)
        self._given = layout if isinstance(layout, Board) else None
        self._own = layout.places if isinstance(layout, Board) else load_layout(layout)
        self._choice = layout.lower() if isinstance(layout, str) and layout.lower() in DESIGNS else OWN
        self._choices = ({OWN: "Your own"} if self._choice == OWN else {}) | {
            n: n.capitalize() for n in DESIGNS
        }
        super().__init__(indices)
        self._deals, self._findings = self._in_background(_start), self._in_background(_find)
        self._number, self._shade = 0, True
        self._begin()
        self._show()

    @property
    def board(self) -> Board:
        """The `Board` as it stands."""
        self._deals.finish()
        if not self._boards:
            raise MahjongError(self._deals.ask(*self._game).error)
        return self._boards[-1]

    def _begin(self) -> None:
        layout = self._own if self._choice == OWN else self._choice
        self._game = (self._given, layout, self._seed, self._solvable, self._number)
        self._boards: list[Board] = []
        self._forget()

    def _forget(self) -> None:
        self._picked: int | None = None
        self._asking = ""

    def _do_new(self) -> None:
        self._given, self._number = None, self._number + 1
        self._begin()

    def _do_layout(self, choice: str) -> None:
        self._choice = choice
        self._do_new()

    def _do_solvable(self, solvable: bool) -> None:
        """A game that has begun goes on, and this holds from the next."""
        self._solvable = solvable
        if len(self._boards) <= 1:
            self._do_new()

    def _do_shade(self, shade: bool) -> None:
        self._shade = shade

    def _do_ask(self, what: str) -> None:
        self._picked, self._asking = None, what

    def _do_undo(self) -> None:
        del self._boards[max(1, len(self._boards) - 1) :]
        self._forget()

    def _do_take(self, label: int) -> None:
        if not self._boards or label not in self._boards[-1].labels:
            return
        board, picked = self._boards[-1], self._picked
        if label not in board.free():
            raise MahjongError(
                "That tile is not free: it needs nothing on top, and an open left or right side."
            )
        if picked is not None and (min(picked, label), max(picked, label)) in board.moves():
            self._boards.append(board.play(picked, label))
            self._forget()
        else:
            self._picked = None if label == picked else label

    def _heading(self) -> list[Child]:
        return [parts.select("Layout", self._choices, self._choice, "layout")]

    def _body(self) -> list[Child]:
        reply = self._deals.ask(*self._game)
        if reply.value and reply.fresh and not self._boards:
            self._boards.append(reply.value[0])
        shown, status = None, ""
        if reply.value:
            board = self._boards[-1] if self._boards else reply.value[0]
            finding = self._finding()
            shown = self._stack(reply.value[1], board, finding.pair)
            status = f"{_count(board)} {finding.verdict}"
        playing = bool(self._boards and len(self._boards[-1]))
        return [
            box(
                "row",
                button("Hint", "ask", "hint", enabled=playing),
                button("Undo", "undo", enabled=len(self._boards) > 1, repeats=True),
                button("Can this still be cleared?", "ask", "verdict", enabled=playing),
                button("New game", "new", kinds="button end"),
            ),
            parts.answer(reply, shown),
            box("prompt", status, role="status"),
            parts.message(self._refusal or reply.error, gentle=not reply.error),
            box(
                "row",
                parts.checkbox("Shade blocked tiles", self._shade, "shade"),
                parts.checkbox("Deal only boards that can be cleared", self._solvable, "solvable"),
            ),
        ]

    def _finding(self) -> Finding:
        if not (self._asking and self._boards):
            return Finding("", ())
        reply = self._findings.ask(tuple(self._boards))
        if not (reply.fresh and reply.value):
            return Finding(reply.error or "Searching…", ())
        return reply.value if self._asking == "hint" else reply.value._replace(pair=())

    def _stack(self, scene: Scene, board: Board, hinted: tuple[int, ...]) -> Element:
        """Every tile of the first board keeps its element, so that none moves when others go."""
        left, free, buttons = set(board.labels), set(board.free()), []
        for label, face, _, x, y in scene.tiles:
            kinds = "hinted " * (label in hinted) + "blocked" * (self._shade and label not in free)
            buttons.append(
                parts.tile_button(
                    face,
                    "Hint:" if label in hinted else "" if label in free else "Blocked",
                    *("take", label),
                    kinds=kinds,
                    style=f"left:{x / scene.width:.3%};top:{y / scene.height:.3%}",
                    hidden=None if label in left else "",
                    data_skip=None if label in free else "",
                    aria_pressed="true" if label == self._picked else None,
                )
            )
        widest = min(TALLEST * scene.width / scene.height, scene.width)
        size = f"aspect-ratio:{scene.width}/{scene.height};max-width:{widest:.0f}px"
        stack = parts.tile_keys("Board", *buttons, kinds="stack", style=f"--wide:{WIDTH / scene.width:.5f}")
        return box("felt", element("div", stack, class_="mj-stage", style=size))


def _start(
    given: Board | None, layout: LayoutLike, seed: int, solvable: bool, number: int
) -> tuple[Board, Scene]:
    board = deal(layout, seed=seed, solvable=solvable, number=number) if given is None else given
    return board, arrange(board)


def _count(board: Board) -> str:
    if not len(board):
        return "The board is cleared. Well done!"
    moves = len(board.moves())
    return f"{len(board)} tiles left, {counted(moves, 'pair') if moves else 'and no pair'} to take."


def _find(boards: tuple[Board, ...]) -> Finding:
    any_pair = next(iter(boards[-1].moves()), ())
    for undone, board in enumerate(reversed(boards)):
        try:
            solution = solve(board, budget=BUDGET, progress=False)
        except Undecided:
            unknown = "The search gave up: this board may or may not be cleared."
            return Finding("It can no longer be cleared." if undone else unknown, any_pair)
        if solution is not None and undone:
            return Finding(
                f"It can no longer be cleared. Undo {counted(undone, 'move')} and it can.", any_pair
            )
        if solution is not None:
            return Finding("It can still be cleared.", solution[0] if solution else ())
    return Finding("It can't be cleared, and never could.", any_pair)
