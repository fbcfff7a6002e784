"""`Trainer`."""

import time
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

import numpy as np

from mjstats.base import intervals
from mjstats.base.errors import MahjongError
from mjstats.base.frames import TileFrame
from mjstats.base.randomness import read_seed
from mjstats.coaching.verdicts import THROWING
from mjstats.rules.checks import one_of
from mjstats.rules.options import Rules, RulesLike
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.actions import Action
from mjstats.tiles.canonical import sort_faces, write_tiles
from mjstats.tiles.faces import FACE_BY_NAME, FACE_NAMES, KIND_OF_FACE, RANKS
from mjstats.tiles.notation import read_tiles
from mjstats.ui.art.svg import set_faces
from mjstats.ui.html.tree import Child
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.advice_view import MEANING, advice_table, reason_words, row_words
from mjstats.ui.widgets.chart import Curve, chart
from mjstats.ui.widgets.discards_view import discard_table
from mjstats.ui.widgets.draft import Draft, is_drawable, whole_set
from mjstats.ui.widgets.keywords import PILES, facts
from mjstats.ui.widgets.parts import box, button, group, tile, tile_button, tile_keys, tiles
from mjstats.ui.widgets.questions import BY_A_DISCARD, QUESTION_TITLES, Question, make_question
from mjstats.ui.widgets.rules_panel import RulesPanel
from mjstats.ui.widgets.score_card import score_card
from mjstats.ui.widgets.seat_view import seat_board

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLUMNS = {
    **{"question": "int64", "kind": "str", "rules": "str", "hand": "str"},
    **{"answer": "str", "solution": "str", "correct": "bool", "seconds": "float64"},
}
LATEST_ROWS = 5
PROMPTS = {
    "discard": "Which discard is worth the most, with speed, value and danger all counted?",
    "efficiency": "Which discard leaves it nearest to a legal win, with the most useful tiles?",
    "waits": "Mark every tile that completes this hand, even if it is worth too little to win. Then check.",
    "one_suit": "Mark every tile that completes this hand, then check.",
    "value": "This hand has won on the underlined tile. What is it worth?",
}


class Trainer(RulesPanel):
    """Questions with an explanation after each answer.

    `kind` is `discard`, which `mj.advise` judges, `efficiency`, `waits`, `one_suit` or `value`.

    >>> list(Trainer("one_suit", seed=1).results.columns)
    ['question', 'kind', 'rules', 'hand', 'answer', 'solution', 'correct', 'seconds']
    """

    __module__ = "mjstats.widgets"
    _title = "Trainer"

    def __init__(
        self,
        kind: str = "discard",
        rules: RulesLike = DEFAULT_PRESET,
        *,
        seed: int | None = None,
        indices: bool = False,
    ) -> None:
        self._kind, self._seed = one_of("kind", kind, tuple(QUESTION_TITLES)), read_seed(seed)
        super().__init__(rules, indices)
        self._questions = self._in_background(make_question)
        self._answers: list[dict[str, Any]] = []
        self._number = 0
        self._next_question()
        self._show()

    @property
    def results(self) -> TileFrame:
        """A row per answer so far: `question, kind, rules, hand, answer, solution, correct, seconds`."""
        table = TileFrame(self._answers, columns=list(COLUMNS)).astype(COLUMNS)
        table._tile_columns = ("answer", "solution")
        return table

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The share of right answers so far, after each question, with its 95% interval."""
        from mjstats.ui.plots import theme

        if not self._answers:
            raise MahjongError("There is nothing to plot yet. Answer a question first.")
        ax = theme.axes(ax, xlabel="questions answered", ylabel="share right so far", title="Your answers")
        theme.band(ax, np.arange(len(self._answers)) + 1, *self._shares(), marker="o", markersize=3)
        ax.set_ylim(0, 1.02)
        theme.percent_axis(ax)
        theme.whole_axis(ax)
        return ax

    def _shares(self) -> intervals.Estimate:
        right = np.cumsum([row["correct"] for row in self._answers])
        return intervals.share(right, np.arange(len(right)) + 1)

    def _do_next(self, number: int) -> None:
        """A click that was meant for an earlier question skips nothing."""
        if number == self._number:
            self._next_question()

    def _next_question(self) -> None:
        self._number += 1
        self._question: Question | None = None
        self._given_answer: tuple[str, ...] | None = None
        self._marked: set[str] = set()

    def _do_kind(self, kind: str) -> None:
        self._kind = kind
        self._next_question()

    def _rules_changed(self, before: Rules | None) -> None:
        self._next_question()

    def _do_mark(self, name: str) -> None:
        if self._given_answer is None:
            self._marked ^= {name}

    def _do_answer(self, number: int, name: str | None = None) -> None:
        """A click that was meant for an earlier question, or comes second, counts for nothing."""
        question = self._question
        if question is None or number != self._number or self._given_answer is not None:
            return
        self._given_answer = given = tuple(self._marked) if name is None else (name,)
        answer, solution = (_written(question, names) for names in (given, question.right))
        values = (
            len(self._answers) + 1,
            question.kind,
            self._chosen.preset,
            str(question.hand),
            answer,
            solution,
        )
        seconds = round(time.monotonic() - self._asked_at, 1)
        self._answers.append(dict(zip(COLUMNS, (*values, question.accepts(given), seconds), strict=True)))

    def _body(self) -> list[Child]:
        reply = self._questions.ask(self._kind, self._chosen, self._seed, self._number)
        if reply.fresh and self._question is None:
            self._question, self._asked_at = reply.value, time.monotonic()
        kinds = {kind: text.format(self._chosen.unit) for kind, text in QUESTION_TITLES.items()}
        forward = "Skip" if self._given_answer is None else "Next question"
        onward = button(
            forward, "next", self._number, kinds="button end" + " main" * (self._given_answer is not None)
        )
        return [
            box("row", parts.switches("Kind of question", kinds, self._kind, "kind"), onward),
            parts.message(self._refusal or self._labelled(reply.error)),
            parts.answer(reply, *(self._ask(reply.value) if reply.value else ())),
            self._progress(),
        ]

    def _ask(self, question: Question) -> list[Child]:
        controls: Child = None
        if question.kind == "value":
            unit, off = self._chosen.unit, self._given_answer is not None
            buttons = (
                button(f"{c} {unit}", "answer", self._number, c, enabled=not off) for c in question.choices
            )
            controls = box("row", *buttons, role="group", aria_label="Answers")
        elif question.kind not in BY_A_DISCARD:
            controls = self._wait_keys(question)
        explanation = (
            self._explanation(question, self._given_answer) if self._given_answer is not None else []
        )
        by_speed = question.kind == "discard" and question.position is None
        prompt = PROMPTS["efficiency" if by_speed else question.kind]
        return [box("prompt", prompt), self._felt(question), controls, *explanation]

    def _felt(self, question: Question) -> Element:
        if position := question.position:

            def key(face: int) -> Element:
                name = FACE_NAMES[face]
                return (
                    self._discard_key(question, name)
                    if name in position.discardable
                    else tile(face, "barred")
                )

            return seat_board(position.facts, draw=key)
        draft = Draft.read(str(question.hand), question.rules)
        winning = [FACE_BY_NAME[name] for name in [question.situation.get("winning_tile")] if name]
        concealed = sort_faces((draft.minus(winning[0]) if winning else draft).concealed)
        if question.kind in BY_A_DISCARD:
            first = group(self._discard_key(question, FACE_NAMES[face]) for face in concealed)
        else:
            first = group(map(tile, concealed))
        groups = [first, *(group([tile(face, "star")]) for face in winning)]
        groups += [group(map(tile, set_faces(meld.faces, meld.sort))) for meld in draft.melds]
        piles = {label: question.situation.get(key) for key, label in PILES.items()}
        piles["Flowers"] = write_tiles(draft.aside)
        shelves = (box("shelf", label, tiles(text)) for label, text in piles.items() if text)
        return parts.felt(
            groups, len(draft.faces) - len(draft.aside), *facts(question.situation, question.rules), *shelves
        )

    def _discard_key(self, question: Question, name: str) -> Element:
        star = "star" * (self._given_answer is not None and name in question.right)
        return tile_button(name, "Throw", "answer", self._number, name, kinds=star)

    def _wait_keys(self, question: Question) -> Element:
        faces = {
            KIND_OF_FACE[face] for face in whole_set(question.rules) if is_drawable(face, question.rules)
        }
        if question.kind == "one_suit" and not question.rules.uses_card:
            faces = {face for face in faces if face // RANKS == question.hand.faces[0] // RANKS}

        def key(face: int) -> Element:
            name = FACE_NAMES[face]
            return tile_button(face, "Mark", "mark", name, aria_pressed=str(name in self._marked).lower())

        ready = bool(self._marked) and self._given_answer is None
        check = button("Check", "answer", self._number, kinds="button main", enabled=ready)
        return box("row", tile_keys("Waits", *parts.palette_groups(faces, key), kinds="tiles palette"), check)

    def _explanation(self, question: Question, given: tuple[str, ...]) -> list[Child]:
        right = question.accepts(given)
        mark = box("tag best" if right else "tag warning", "✓ Right" if right else "✗ Not quite", tag="b")
        if question.score:
            said = f" You said {given[0]} {question.score.unit}."
            return [box("verdict", mark, said, role="status"), *score_card(question.score)]
        if question.position:
            row = next(row for row in question.rows if row["action"] in THROWING and row["tiles"] == given[0])
            why = [" ", *row_words(question.rules, row), " – ", *reason_words(row["reason"]), "."]
            table = advice_table(question.rules, question.rows, 3, Action(row["action"], given))
            return [box("verdict", mark, *why, role="status"), table, parts.note(MEANING)]
        if question.kind in BY_A_DISCARD:
            sentence = box("prompt", *parts.with_tiles(question.explanations[given[0]]))
            return [box("verdict", mark, role="status"), sentence, discard_table(question.rows, 3, given[0])]
        missed, wrong = set(question.right) - set(given), set(given) - set(question.right)
        verdict: list[Child] = [mark]
        for words, names in ((" You missed ", missed), (" These don't complete it: ", wrong)):
            verdict += [words, tiles(_written(question, tuple(names)))] if names else []
        lines = [[tile(row["tile"]), row["form"], _split(row["groups"])] for row in question.rows]
        return [
            box("verdict", *verdict, role="status"),
            parts.table("Waits", ("Wait", "Form", "Makes"), lines),
        ]

    def _progress(self) -> Element | None:
        if not self._answers:
            return None
        right = sum(row["correct"] for row in self._answers)
        curve = Curve(["with its 95% interval"], *self._shares())
        lines = [
            [
                str(row["question"]),
                *(_shown(row[key]) for key in ("answer", "solution")),
                "✗✓"[row["correct"]],
            ]
            for row in self._answers[: -LATEST_ROWS - 1 : -1]
        ]
        table = parts.table("Latest answers", ("Question", "Answer", "Solution", "Right"), lines)
        drawn = chart([curve], "questions answered", "share right so far") if len(lines) > 1 else None
        return parts.section(f"{right} of {len(self._answers)} right", box("columns", table, drawn))


def _written(question: Question, names: tuple[str, ...]) -> str:
    return names[0] if question.kind == "value" else write_tiles(read_tiles(names))


def _shown(text: str) -> Child:
    return text if text.isdigit() else tiles(text)


def _split(groups: tuple[str, ...]) -> Element:
    return box("tiles", *map(tiles, groups))
