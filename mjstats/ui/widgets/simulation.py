"""`SimulationPanel`."""

import base64
import io
import threading
import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar
from xml.etree.ElementTree import Element

from mjstats.base.errors import counted, whole_number
from mjstats.base.randomness import read_seed
from mjstats.players.catalogue import NAMES, BuiltIn, StrategyLike, read_players, strategy
from mjstats.players.python_player import Strategy
from mjstats.results.results import Results
from mjstats.rules.options import Rules, RulesLike
from mjstats.simulation.simulate import DEFAULT_DEALS, MOST_DEALS, simulate
from mjstats.styles import DEFAULT_PRESET
from mjstats.ui.html.cells import percent
from mjstats.ui.html.tree import Child, element
from mjstats.ui.widgets import parts
from mjstats.ui.widgets.background import describe
from mjstats.ui.widgets.parts import box, button, note, typed_number
from mjstats.ui.widgets.rows import Row, rows_of
from mjstats.ui.widgets.rules_panel import RulesPanel

PLOTS = {
    "points": "Points",
    "outcomes": "Outcomes",
    "values": "Values",
    "patterns": "Patterns",
    "turns": "Turns",
}
SHARES = {"win": "Wins", "deal_in": "Deals in", "self_draw": "Self-draws", "claim": "Claims"}
SECONDS_BETWEEN_REPORTS = 0.15
PLOT_DPI = 160
PLOT_SIZES = {"points": (6.8, 2.1), "outcomes": (6.8, 2.1), "patterns": (6.8, 4.6)}


@dataclass
class Run:
    rules: Rules
    rules_code: str
    players: list[Strategy]
    deals: int
    seed: int
    settings: tuple[Any, ...]  # what the page said when it began
    done: int = 0
    over: bool = False
    error: str = ""
    stopping: threading.Event = field(default_factory=threading.Event)


@dataclass
class Outcome:
    results: Results
    summary: list[Row]
    code: str
    settings: tuple[Any, ...]


class SimulationPanel(RulesPanel):
    """Choose rules, players and a number of deals, and run them while the notebook stays free.

    >>> panel = SimulationPanel("hong_kong", 200, players="fast", seed=1)
    >>> panel.run()
    >>> len(panel.wait())
    200
    >>> print(panel.code)
    results = mj.simulate('hong_kong', deals=200, players='fast', seed=1)
    """

    __module__ = "mjstats.widgets"
    _title = "Simulation"
    _labels: ClassVar = {"deals": "Deals", "seed": "Seed"}
    _plays_deals = True
    _has_tiles = False

    def __init__(
        self,
        rules: RulesLike = DEFAULT_PRESET,
        deals: int = DEFAULT_DEALS,
        *,
        players: StrategyLike | Sequence[StrategyLike] = "balanced",
        seed: int | None = None,
    ) -> None:
        self._run: Run | None = None
        self._texts = {
            "deals": f"{_read_deals(deals):,}",
            "seed": "" if seed is None else str(read_seed(seed)),
        }
        super().__init__(rules, False)
        self._strategies: list[Strategy] = [strategy(name) for name in NAMES]
        self._seated: list[int] = []  # places in `_strategies`
        for player in read_players(players, self._chosen):
            if player not in self._strategies:
                self._strategies.append(player)
            self._seated.append(self._strategies.index(player))
        self._thread: threading.Thread | None = None
        self._outcome: Outcome | None = None
        self._plot, self._pictures = "points", self._in_background(_picture, 0)
        self._show()

    @property
    def results(self) -> Results | None:
        """The `Results` of the last run that finished or was stopped; None before that."""
        return self._outcome.results if self._outcome else None

    @property
    def code(self) -> str | None:
        """The line of Python that gives `results` again."""
        return self._outcome.code if self._outcome else None

    def run(self) -> None:
        """Press Run. It returns at once."""
        with self._changing():
            self._do_run()

    def stop(self) -> None:
        """Press Stop. The deals that are finished are kept."""
        with self._changing():
            self._do_stop()

    def wait(self) -> Results | None:
        """Wait for the run to end, and give `results`."""
        if self._thread:
            self._thread.join()
        return self.results

    def close(self) -> None:
        """Stop the run and take the widget off the page."""
        self._do_stop()
        super().close()

    @property
    def _running(self) -> bool:
        return self._run is not None and not self._run.over

    def _rules_changed(self, before: Rules | None) -> None:
        """A player who has no seat under these rules is remembered for the next."""
        self._seated += self._seated[-1:] * (self._chosen.players - len(self._seated))

    def _players(self) -> list[int]:
        return self._seated[: self._chosen.players]

    def _settings(self) -> tuple[Any, ...]:
        typed = (typed_number(text) for text in self._texts.values())
        return self._house_error or self._chosen, self._players(), *typed

    def _do_type(self, key: str, text: str) -> None:
        self._texts[key] = text

    def _do_player(self, player: int, place: str) -> None:
        self._seated[player] = int(place)

    def _do_plot(self, name: str) -> None:
        self._plot = name

    def _do_stop(self) -> None:
        if self._run:
            self._run.stopping.set()

    def _do_run(self) -> None:
        if self._running:
            return
        self._require_good_options()
        deals, seed = (typed_number(self._texts[key]) for key in ("deals", "seed"))
        players = [self._strategies[place] for place in self._players()]
        chosen_seed = read_seed(None if seed == "" else seed)
        self._run = Run(
            self._chosen, self._rules_code(), players, _read_deals(deals), chosen_seed, self._settings()
        )
        warnings.filterwarnings("ignore", "Stopped early", module=__name__)  # the page says so
        self._thread = threading.Thread(target=self._play, args=(self._run,), name="mjstats-simulation")
        self._thread.start()

    def _play(self, run: Run) -> None:
        reported = 0.0

        def progress(done: int, total: int) -> None:
            nonlocal reported
            run.done = done
            if run.stopping.is_set() or not threading.main_thread().is_alive():
                raise KeyboardInterrupt
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                self._show()
                reported = time.monotonic()

        try:
            results = simulate(run.rules, run.deals, players=run.players, seed=run.seed, progress=progress)
            self._outcome = Outcome(
                results, rows_of(results.summary()), _code(run, len(results)), run.settings
            )
        except Exception as error:
            run.error = describe(error)
        finally:
            run.over = True
            self._show_late()

    def _body(self) -> list[Child]:
        names = {str(place): str(player.name) for place, player in enumerate(self._strategies)}
        seats = (
            parts.select(f"Player {i}", names, str(place), "player", i)
            for i, place in enumerate(self._players())
        )
        error = str(self._house_error or (self._run.error if self._run else ""))
        return [
            box("row fields seats", *seats),
            self._house_options(),
            box(
                "row",
                parts.field(
                    "Deals", self._texts["deals"], "type", "deals", kinds="medium", inputmode="numeric"
                ),
                parts.field("Seed", self._texts["seed"], "type", "seed", kinds="medium", placeholder="any"),
                button("Run", "run", kinds="button main", enabled=not self._running),
                button("Stop", "stop", enabled=self._running),
            ),
            parts.message(self._refusal or self._labelled(error)),
            box(
                "row", *(_status(self._run) if self._run else [note("The players change seats every deal.")])
            ),
            box("answer stale" if self._running else "answer", *self._results()),
        ]

    def _results(self) -> list[Child]:
        outcome = self._outcome
        if outcome is None:
            return []
        lines: list[list[Child]] = [
            [f"{row['player']}: {row['name']}", *(_estimate(row, name) for name in (*SHARES, "points"))]
            for row in outcome.summary
        ]
        reply = self._pictures.ask(outcome.results, self._plot)
        picture = element("img", src=reply.value[0], alt=reply.value[1]) if reply.value else None
        changed = not self._running and outcome.settings != self._settings()
        return [
            parts.message("These results are of the last run. Press Run for the settings above." * changed),
            parts.table("Summary", ("Player", *SHARES.values(), "Points a deal"), lines),
            note("Shares of deals. Under each figure is its 95% interval."),
            parts.switches("Plot", PLOTS, self._plot, "plot"),
            note(reply.error) if reply.error else parts.answer(reply, picture),
            note(
                "The tables are in this panel's ", element("code", ".results"), ". This line repeats the run:"
            ),
            box("code", outcome.code, tag="code", tabindex="0"),
        ]


def _read_deals(deals: object) -> int:
    return whole_number("deals", deals, 1, MOST_DEALS)


def _status(run: Run) -> list[Child]:
    share = f"{run.done:,} of {counted(run.deals, 'deal')}"
    if run.over:
        text = f"Failed after {share}." if run.error else f"Stopped after {share}."
        text = f"Played {counted(run.deals, 'deal')}." if run.done == run.deals and not run.error else text
    elif run.stopping.is_set():
        text = "Stopping…"
    else:
        text = share if run.done else "Starting… The first run on a machine takes a while to compile."
    bar = element("progress", value=str(run.done), max=str(run.deals), aria_label="Deals played")
    return [bar, element("span", text, role="status" if run.over else None)]


def _estimate(row: Row, name: str) -> Element:
    write = "{:+,.2f}".format if name == "points" else percent
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return box(
        "estimate",
        write(row[name]),
        note("" if low is None else f"{write(low).removesuffix('%')} to {write(high)}"),
    )


def _code(run: Run, deals: int) -> str:
    players = [_player_code(player) for player in run.players]
    seated = players[0] if len(set(players)) == 1 else f"[{', '.join(players)}]"
    return f"results = mj.simulate({run.rules_code}, deals={deals:_}, players={seated}, seed={run.seed})"


def _player_code(player: Strategy) -> str:
    if type(player) is not BuiltIn:
        return f"{type(player).__name__}({'...' * bool(vars(player))})"
    return player.as_code()


def _picture(results: Results, name: str) -> tuple[str, str]:
    """One of `results.plot` as an image's address and its description."""
    from mjstats.ui.plots import theme

    ax = theme.unmanaged_axes(
        PLOT_SIZES.get(name, theme.FIGURE_SIZE), "y" if name in ("values", "turns") else "x"
    )
    getattr(results.plot, name)(ax=ax)
    image = io.BytesIO()
    ax.figure.savefig(image, format="png", dpi=PLOT_DPI)  # type: ignore[union-attr]
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}", ax.get_title("left")
