"""`Replay`."""

from collections.abc import Container
from typing import ClassVar, NamedTuple

import numpy as np

from mjstats.base.errors import MahjongError, counted, quote, whole_number
from mjstats.results.results import Results
from mjstats.rules.options import Rules
from mjstats.rules.situation import read_seat
from mjstats.rules.words import declaration_name
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.simulation.simulate import simulate
from mjstats.table.mjai import DealFacts
from mjstats.tiles.faces import SEAT_NAMES
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.background import Reply
from mjstats.ui.widgets.panel import STATIC, Panel
from mjstats.ui.widgets.parts import box, button, note, tile
from mjstats.ui.widgets.replay_advice import (
    choice_switches,
    comment_on,
    comment_view,
    marks,
    mistakes_note,
    mistakes_of,
)
from mjstats.ui.widgets.rows import Row, rows_of, shanten_if_alive
from mjstats.ui.widgets.scenes import Choice, Scene, choices_at, scene_of, scenes_of, seen_by
from mjstats.ui.widgets.table_view import draw_table, row_length
from mjstats.ui.widgets.words import distance_text, pattern_name, preset_title

EXAMPLE_DEALS = 20


class Story(NamedTuple):
    results: Results
    deal: int
    rules: Rules
    start: DealFacts
    scenes: list[Scene]
    worth: dict[str, str]  # by winning seat


class Replay(Panel):
    """A simulated or logged deal on a table, step by step, with the advice at each decision.

    The slider marks the mistakes of the player at the bottom. `seat` says who that is. `decision` is a `step`
    of `Results.decisions`: the replay opens there, with only that player's tiles in sight. Without `results`
    it shows a few Hong Kong deals.

    >>> replay = Replay(simulate("hong_kong", 3, seed=1), deal=2)
    >>> replay.step = 5
    >>> replay.deal, replay.step
    (2, 5)
    """

    __module__ = "mjstats.widgets"
    _title = "Replay"
    _labels: ClassVar = {"deal": "Deal"}
    _css = Panel._css + (STATIC / "replay.css").read_text("utf-8")

    def __init__(
        self,
        results: Results | None = None,
        deal: int = 0,
        *,
        indices: bool = False,
        decision: int | None = None,
        seat: str | None = None,
    ) -> None:
        if not (results is None or isinstance(results, Results)):
            raise MahjongError(
                f"Replay takes the Results of mj.simulate or mj.read_logs, not {quote(results)}."
            )
        self._results, self._deals = results, EXAMPLE_DEALS if results is None else len(results)
        if not self._deals:
            raise MahjongError("These results have no deals to replay.")
        self._turn_to(deal)
        self._bottom, self._shows_all = 0, decision is None
        if decision is None and seat is None and results is not None:
            seat = _only_shown_seat(results, self._deal)
        if decision is not None or seat is not None:
            self._open_at(decision, seat)
        super().__init__(indices)
        self._stories, self._distances = self._in_background(_story), self._in_background(_distances)
        self._comments, self._mistakes = self._in_background(comment_on), self._in_background(mistakes_of, 0)
        self._show()

    def _open_at(self, decision: int | None, seat: str | None) -> None:
        self._results = results = self._results or _example_results()
        if decision is not None:
            own = results.position(self._deal, step=decision).seat
            self._do_jump(scene_of(scenes_of(results, self._deal), decision), decision)
        rules, first = results.rules_of(self._deal), results.starts.for_mjai(self._deal).place
        self._bottom = (read_seat("seat", own if seat is None else seat, rules) + first) % rules.players

    @property
    def deal(self) -> int:
        """The number of the deal on the table. Setting it changes the page, as does setting `step`."""
        return self._deal

    @deal.setter
    def deal(self, deal: int) -> None:
        with self._changing():
            self._turn_to(deal)

    @property
    def step(self) -> int:
        """How far the deal has gone, from 0. A step past the end is the end."""
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        with self._changing():
            self._step = whole_number("step", step)

    def _turn_to(self, deal: object) -> None:
        self._deal, self._step, self._playing = whole_number("deal", deal, 0, self._deals - 1), 0, False
        self._decision: int | None = None  # of several in one scene, the one that was asked for

    def _do_jump(self, step: int, decision: int) -> None:
        self._step, self._playing, self._decision = step, False, decision

    def _do_choice(self, decision: str) -> None:
        self._decision = int(decision)

    def _do_show_all(self, shown: bool) -> None:
        self._shows_all = shown

    def _do_deal(self, text: str) -> None:
        self._turn_to(parts.typed_number(text))

    def _do_other_deal(self, change: int) -> None:
        self._turn_to(min(max(self._deal + change, 0), self._deals - 1))

    def _do_go(self, step: int | str) -> None:
        self._step, self._playing = int(step), False

    def _do_move(self, steps: int) -> None:
        self._do_go(max(0, self._step + steps))

    def _do_play(self, at_the_end: bool) -> None:
        self._step, self._playing = 0 if at_the_end else self._step, not self._playing

    def _do_tick(self, step: int) -> None:
        """Each view of the widget has a clock, so a tick names the step that it is meant for."""
        self._step += self._playing and step == self._step

    def _do_bottom(self, actor: str) -> None:
        self._bottom = int(actor)

    def _heading(self) -> list[Child]:
        return [
            box(
                "row tight",
                parts.field("Deal", self._deal, "deal", kinds="short", live=False, inputmode="numeric"),
                button(
                    "‹", "other_deal", -1, enabled=self._deal > 0, aria_label="Previous deal", repeats=True
                ),
                button(
                    "›",
                    "other_deal",
                    1,
                    enabled=self._deal < self._deals - 1,
                    aria_label="Next deal",
                    repeats=True,
                ),
            )
        ]

    def _body(self) -> list[Child]:
        reply = self._stories.ask(self._results, self._deal)
        story = reply.value
        if story:
            self._results = story.results
        shown = self._stage(story, reply.fresh) if story else []
        return [parts.message(self._refusal or reply.error), parts.answer(reply, *shown)]

    def _stage(self, story: Story, fresh: bool) -> list[Child]:
        last = len(story.scenes) - 1
        step = min(self._step, last)
        if fresh:
            self._step, self._playing = step, self._playing and step < last
        scene, players = story.scenes[step], story.rules.players
        first = story.start.place  # a player keeps their side from deal to deal
        bottom = (self._bottom - first) % players
        seats = {
            str(side): WIND_NAMES[scene.places[(side - first) % players].seat] for side in range(players)
        }
        open_seats = range(players) if self._shows_all or step == last else [bottom]
        choices = [choice for choice in choices_at(story.scenes, step) if choice.seat in open_seats]
        choice = self._chosen(choices, bottom)
        mistakes = self._mistakes.ask(story.results, story.deal, bottom)
        states = _states(scene, story.rules, self._distances.ask(scene, story.rules), open_seats)
        words = [
            part
            for word in seen_by(scene, open_seats).words
            for part in (element("b", word) if isinstance(word, str) else tile(word), " ")
        ]
        return [
            draw_table(
                seen_by(scene, open_seats),
                bottom,
                row_length(story.scenes[-1]),
                states,
                _centre(story, scene),
            ),
            box("row", *self._buttons(step, last, marks(mistakes, story.scenes, choice))),
            box(
                "row",
                parts.select("Seen from", seats, str(self._bottom % players), "bottom"),
                parts.checkbox("All hands", self._shows_all, "show_all"),
                mistakes_note(mistakes, scene.places[bottom]),
            ),
            box("verdict", *words, role="status"),
            box("comment", *self._remarks(story, scene, choices, choice)),
        ]

    def _chosen(self, choices: list[Choice], bottom: int) -> Choice | None:
        """The one that was asked for, or else the bottom player's, or else the first."""
        return min(choices, key=lambda one: (one.step != self._decision, one.seat != bottom), default=None)

    def _remarks(
        self, story: Story, scene: Scene, choices: list[Choice], choice: Choice | None
    ) -> list[Child]:
        if scene is story.scenes[-1]:
            return [box("prompt", story.worth[place.seat]) for place in scene.places if place.won]
        if choice is None:
            return [note("At each decision, the advice appears here.")]
        reply = self._comments.ask(story.results, story.deal, choice)
        return [choice_switches(choices, choice), *comment_view(reply, choice)]

    def _buttons(self, step: int, last: int, marked: Child) -> list[Child]:
        slider = {"type": "range", "min": "0", "max": str(last), "aria_label": "Step"}
        return [
            box(
                "row tight",
                button("«", "go", 0, enabled=step > 0, aria_label="Start", data_key="Home"),
                button(
                    "‹", "move", -1, enabled=step > 0, aria_label="Back", data_key="ArrowLeft", repeats=True
                ),
                button("Pause" if self._playing else "Play", "play", step == last, kinds="button main"),
                button(
                    "›",
                    "move",
                    1,
                    enabled=step < last,
                    aria_label="Forward",
                    data_key="ArrowRight",
                    repeats=True,
                ),
                button("»", "go", last, enabled=step < last, aria_label="End", data_key="End"),
            ),
            box("scrub", parts.field(f"{step} / {last}", step, "go", kinds="wide slider", **slider), marked),  # type: ignore[arg-type]
            parts.clock("tick", step) if self._playing else box("clock"),
        ]


def _only_shown_seat(results: Results, deal: int) -> str | None:
    """In a log of one seat's view, that seat."""
    hidden = results.starts.hidden_at(np.array(deal), np.arange(results.rules_of(deal).players))
    return SEAT_NAMES[hidden.argmin()] if hidden.any() else None


def _example_results() -> Results:
    return simulate(deals=EXAMPLE_DEALS, seed=1, progress=False)


def _story(results: Results | None, deal: int) -> Story:
    results = results or _example_results()
    rules = results.rules_of(deal)
    first, part = results.part_with(deal)
    wins, patterns = (rows_of(table[table["deal"] == deal - first]) for table in (part.wins, part.patterns))
    worth = {win["seat"]: _worth(win, patterns, rules) for win in wins}
    return Story(results, deal, rules, results.starts.for_mjai(deal), scenes_of(results, deal), worth)


def _worth(win: Row, patterns: list[Row], rules: Rules) -> str:
    if win["value"] is None:
        return f"The log does not show {WIND_NAMES[win['seat']]}'s hand."
    multipliers = rules.multipliers
    names = ", ".join(
        f"{pattern_name(row['pattern'], rules)} {'×' * (row['pattern'] in multipliers)}{row['value']}"
        for row in patterns
        if row["seat"] == win["seat"]
    )
    fu = f" {win['fu']} fu" if win["fu"] else ""
    return f"{WIND_NAMES[win['seat']]} has {win['value']:,} {rules.unit}{fu}{': ' * bool(names)}{names}."


def _distances(scene: Scene, rules: Rules) -> list[int | None]:
    return [None if place.hand is None else shanten_if_alive(place.hand, rules) for place in scene.places]


def _states(
    scene: Scene, rules: Rules, distances: Reply[list[int | None]], open_seats: Container[int]
) -> list[str]:
    """How near each seat is, as far as that is in sight."""
    states = []
    for seat, place in enumerate(scene.places):
        if place.won or place.riichi_turn:
            states.append("wins" if place.won else declaration_name(rules))
        elif seat not in open_seats or place.hand is None:
            states.append("")
        else:
            states.append(
                distance_text(distances.value[seat]) if distances.fresh and distances.value else "…"
            )
    return states


def _centre(story: Story, scene: Scene) -> list[Child]:
    start, wind = story.start, WIND_NAMES[story.start.prevailing]
    lines = [preset_title(story.rules.preset).split(",")[0]]
    if story.rules.has_sticks:
        lines = [f"{wind} {start.place + 1}", f"{start.honba} honba, {counted(scene.sticks, 'stick')}"]
    elif "prevailing" in story.rules.situation_keys:
        lines.append(f"{wind} round")
    return [element("b", lines[0]), *(element("span", line) for line in lines[1:])]
