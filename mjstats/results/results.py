"""`Results`: what a simulation, a set of logs or a saved file holds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mjstats.base.errors import MahjongError, quote, suggest, whole_number
from mjstats.base.files import PathLike
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.progress import Progress
from mjstats.results.event_store import EventStore
from mjstats.results.slices import slices
from mjstats.results.starts import DealStarts
from mjstats.results.summary import PlayerFigures, match_table
from mjstats.rules.checks import true_or_false
from mjstats.rules.options import Rules
from mjstats.table.mjai import Event, mjai_events

if TYPE_CHECKING:
    from mjstats.table.position.position import Position
    from mjstats.ui.plots.results import ResultPlots

SKIPPED_COLUMNS = {"file": "str", "deal": "Int64", "event": "Int64", "reason": "str"}
LONGEST_CHANGES = 32
INNER = ("starts", "player_number", "from_logs", "presets", "headline", "parts", "part_with")


def skipped_table(rows: Sequence[Sequence[Any]]) -> TileFrame:
    """Each row has the `SKIPPED_COLUMNS`."""
    return TileFrame(rows, columns=list(SKIPPED_COLUMNS)).astype(SKIPPED_COLUMNS)


class Results:
    """Many deals, as tables. `mj.simulate`, `mj.read_logs` and `mj.load_results` make one."""

    __module__ = "mjstats"

    def __init__(
        self,
        tables: dict[str, TileFrame],
        events: EventStore,
        rule_sets: Sequence[Rules],
        players: Sequence[str],
        seed: int | None = None,
        shows_progress: bool = False,
    ) -> None:
        self.shows_progress = shows_progress
        """Whether slow work that takes no `progress`, such as building a table, shows a bar."""
        self.tables, self.event_store = tables, events
        self.rule_sets, self._players, self._seed = tuple(rule_sets), tuple(players), seed
        self._has_start_hands = False

    @property
    def rules(self) -> Rules:
        """The rules. For logs that were played under several, those of the most deals."""
        if len(self.rule_sets) == 1:
            return self.rule_sets[0]
        return self.rule_sets[np.bincount(self.tables["settings"]["rule_set"]).argmax()]

    @property
    def seed(self) -> int | None:
        """The seed that repeats the run, also when none was given. None for logs."""
        return self._seed

    @property
    def players(self) -> tuple[str, ...]:
        """Each player's name, by number."""
        return self._players

    @property
    def deals(self) -> TileFrame:
        """A row per deal: `deal, match, prevailing, outcome, turns`."""
        return self.tables["deals"]

    @property
    def seats(self) -> TileFrame:
        """A row per deal and seat: who sat there, how the hand went, and the change of score."""
        if not self._has_start_hands:
            from mjstats.results.start_hands import start_columns

            seats = self.tables["seats"]
            for name, values in start_columns(self).items():
                seats[name] = values
            self._has_start_hands = True
        return self._with_matches(self.tables["seats"])

    @property
    def wins(self) -> TileFrame:
        """A row per win, with the keywords that make `mj.score` give the same `value`, `fu` and `points`."""
        return self._with_matches(self.tables["wins"])

    @property
    def patterns(self) -> TileFrame:
        """A row per pattern of each win: `deal, seat, pattern, value`."""
        return self._with_matches(self.tables["patterns"])

    @cached_property
    def side_payments(self) -> TileFrame:
        """A row per payment beside the wins', such as a kong's: `deal, payer, receiver, reason, amount`."""
        from mjstats.results.side_payments import side_payment_table

        return self._with_matches(side_payment_table(self))

    @cached_property
    def matches(self) -> TileFrame:
        """A row per match and player.

        Its columns are `match, player, name, score, final_rank, deals, finished, bonus, result`.
        """
        return match_table(self.deals, self.tables["seats"], self.tables["settings"], self.rule_sets)

    @property
    def skipped(self) -> TileFrame:
        """What `read_logs(errors="skip")` left out, and why."""
        return self.tables.get("skipped", skipped_table([]))

    def summary(self) -> TileFrame:
        """A row per player: the shares of deals won, dealt in and so on, and the mean points a deal.

        The unit of the 95% intervals is the match where there are matches, and otherwise the deal.
        """
        figures = PlayerFigures(self)
        for _, part in self.parts():
            figures.add_summary(part)
        return figures.table()

    def events(self, deal: int) -> list[Event]:
        """One deal as mjai events, from `start_kyoku` to `end_kyoku`."""
        number = whole_number("deal", deal, 0, len(self) - 1)
        return mjai_events(self.event_store[number], self.starts.for_mjai(number), self.rules_of(number))

    def write_mjai(self, path: PathLike, *, dialect: str | None = None, progress: Progress = True) -> None:
        """Write every deal as mjai events, one to a line. A deal outside a match is a game of its own.

        A folder gets a file for each game, and a name that ends in `.gz` is gzipped. `dialect` names the
        program that will read them: "riichienv", "mjai-reviewer" or "mjai-reviewer3p".
        """
        from mjstats.results.mjai import write_mjai

        write_mjai(self, path, dialect, progress)

    def write_tenhou(self, path: PathLike, *, progress: Progress = True) -> None:
        """Write the games as tenhou.net/6 JSON: a line for each in one file, or a file each in a folder."""
        from mjstats.results.tenhou import write_tenhou

        write_tenhou(self, path, progress)

    def save(self, path: PathLike) -> None:
        """Write one Parquet file that `mj.load_results` reads. If that fails, an older file stays whole."""
        from mjstats.results.storage import save_results

        save_results(self, path)

    def review(self, player: int | str, *, progress: Progress = True) -> TileFrame:
        """A row per discard of one player: what was thrown, what `mj.discards` prefers, and what was lost."""
        from mjstats.results.review import review

        return self._with_matches(review(self, self.player_number(player), progress))

    def situation(self, deal: int, seat: str, turn: int) -> dict[str, Any]:
        """What a seat had seen at one discard of `review`, as keywords for `mj.discards` and the like."""
        return self.position(deal, seat, turn).situation

    def position(
        self, deal: int, seat: str | None = None, turn: int | None = None, *, step: int | None = None
    ) -> "Position":
        """What a seat knew before its discard of that `turn`, or at the deal's decision `step`, from 0."""
        from mjstats.results.positions import find_decision

        return find_decision(self, deal, seat, turn, step).position

    def decisions(
        self,
        player: int | str | None = None,
        *,
        deals: Iterable[int] | None = None,
        judged: bool = False,
        effort: float = 1,
        workers: int | None = None,
        executor: Any = None,
        progress: Progress = True,
    ) -> TileFrame:
        """A row per discard and per other choice, passed claims too, of one player or of all.

        `judged=True` asks `mj.advise` about each, and adds the `best` action, the `points_lost` and the
        `kind` of loss. Ctrl-C returns the rows that are finished, and the next call goes on from there.
        """
        from mjstats.results.decisions import decision_table
        from mjstats.results.selection import read_deals

        number = self._one_or_all(player)
        chosen = np.arange(len(self)) if deals is None else read_deals(deals, len(self))
        is_judged = true_or_false("judged", judged, MahjongError)
        table = decision_table(self, chosen, number, progress is True if is_judged else progress)
        if is_judged:
            from mjstats.coaching.judging import Work, judged_decisions

            table = judged_decisions(self, table, Work(effort, workers, progress, executor))
        return self._with_matches(table)

    def profile(
        self,
        player: int | str | None = None,
        *,
        judged: bool = False,
        effort: float = 1,
        workers: int | None = None,
        executor: Any = None,
        progress: Progress = True,
    ) -> TileFrame:
        """A row per player: `summary`, the size of wins and deal-ins, and the places in matches.

        `judged=True` adds the `agreement` with `mj.advise`, and the `points_lost` and the `luck` a deal.
        """
        from mjstats.coaching.judging import Work
        from mjstats.coaching.profile import profile

        is_judged, work = (
            true_or_false("judged", judged, MahjongError),
            Work(effort, workers, progress, executor),
        )
        return profile(self, self._one_or_all(player), is_judged, work)

    def habits(
        self,
        player: int | str | None = None,
        *,
        by: str = "kind",
        effort: float = 1,
        workers: int | None = None,
        executor: Any = None,
        progress: Progress = True,
    ) -> TileFrame:
        """Each player's `points_lost` a deal by kind of loss, costliest first. `by="habit"` is finer."""
        from mjstats.coaching.habits import habits
        from mjstats.coaching.judging import Work

        return habits(self, self._one_or_all(player), by, Work(effort, workers, progress, executor))

    def luck(
        self,
        player: int | str | None = None,
        *,
        workers: int | None = None,
        executor: Any = None,
        progress: Progress = True,
    ) -> TileFrame:
        """A row per deal and seat: what the dealt hand, the draws and the others' discards gave."""
        from mjstats.coaching.judging import Work, seat_rows
        from mjstats.coaching.luck import luck_table

        seats, work = seat_rows(self, self._one_or_all(player)), Work(1, workers, progress, executor)
        return self._with_matches(luck_table(self, seats, work))

    def evaluation(self, deal: int | None = None, *, match: int | None = None) -> TileFrame:
        """A row per step and seat of a deal or a match: its expected `points`, and its chances."""
        from mjstats.coaching.evaluation import evaluation

        first, part = self.part_with(deal, match)
        table = evaluation(part, deal - first if first and deal is not None else deal, match)
        return table.assign(deal=table["deal"] + first)

    def report(
        self,
        player: int | str,
        path: PathLike,
        *,
        worst: int = 10,
        effort: float = 1,
        workers: int | None = None,
        executor: Any = None,
        progress: Progress = True,
    ) -> None:
        """Write one HTML file with a player's profile, habits, charts and `worst` decisions."""
        from mjstats.coaching.judging import Work
        from mjstats.ui.report.report import write_report

        write_report(self, self.player_number(player), path, worst, Work(effort, workers, progress, executor))

    @cached_property
    def riichis(self) -> TileFrame:
        """A row per declaration: its turn, its `waits` with their `form` and copies `left`, and its fate."""
        from mjstats.results.decisions import riichi_table

        return self._with_matches(riichi_table(self))

    def filter(self, deals: Iterable[int] | Iterable[bool]) -> "Results":
        """Only some deals, by number or by a mask over `.deals`. They keep their order, numbered anew."""
        from mjstats.results.selection import keep_deals, read_deals

        return keep_deals(self, read_deals(deals, len(self)))

    def replay(
        self, deal: int = 0, seat: str | None = None, turn: int | None = None, *, step: int | None = None
    ) -> Any:
        """A widget that steps through one deal. It can open at a decision, named as for `position`."""
        from mjstats.results.positions import find_decision
        from mjstats.widgets import Replay

        if turn is None and step is None:
            return Replay(self, deal, seat=seat)
        return Replay(self, deal, decision=find_decision(self, deal, seat, turn, step).step)

    @property
    def plot(self) -> "ResultPlots":
        """Plots of these results. Each takes `ax=` and returns the axes."""
        from mjstats.ui.plots.results import ResultPlots

        return ResultPlots(self)

    def rules_of(self, deal: int) -> Rules:
        """The rules of one deal. They differ from `rules` only in logs that were played under several."""
        number = whole_number("deal", deal, 0, len(self) - 1)
        first, part = self.part_with(number)
        return self.rule_sets[part.tables["settings"]["rule_set"].iloc[number - first]]

    # For the rest of the package

    @cached_property
    def starts(self) -> DealStarts:
        return DealStarts(self.tables)

    def parts(self, deals: Array | None = None, shown: bool | None = None) -> Iterator[tuple[int, "Results"]]:
        """The deals a part at a time, or only the parts that hold some rising `deals`: one at least.

        Each comes after the number of its first deal. In a part the deals count from 0, but matches, players
        and rule sets keep their numbers, and no match is cut in two. `shown` overrules `shows_progress`.
        """
        return slices(self, deals, self.shows_progress if shown is None else shown)

    def part_with(self, deal: object = None, match: object = None) -> tuple[int, "Results"]:
        """A part that holds this deal, or else this match, or else the first. In memory, that is all."""
        return 0, self

    def player_number(self, player: object) -> int:
        """The number of a player who is given by it or by name."""
        if not self.players:
            raise MahjongError("These results have no deals, and so no player.")
        if not isinstance(player, str):
            return whole_number("player", player, 0, len(self.players) - 1)
        numbers = [number for number, name in enumerate(self.players) if name == player]
        if not numbers:
            hint = suggest(player, dict.fromkeys(self.players))
            raise MahjongError(f"There is no player {quote(player)}. {hint}")
        if len(numbers) > 1:
            raise MahjongError(
                f"Players {numbers} are all called {quote(player)}. Give one of these numbers."
            )
        return numbers[0]

    def _one_or_all(self, player: object) -> int | None:
        return None if player is None else self.player_number(player)

    def _with_matches(self, table: TileFrame) -> TileFrame:
        """Let `mj.rate` know which of a table's deals are of one match, and which had fewer players."""
        table._match_of_deal = self._match_of_deal
        table._players_of_deal = self._players_of_deal
        return table

    @cached_property
    def _players_of_deal(self) -> Array | None:
        sizes = np.array([rules.players for rules in self.rule_sets], np.int8)
        return sizes[self.starts.rule_sets] if np.ptp(sizes) else None

    @cached_property
    def _match_of_deal(self) -> Array | None:
        matches = self.deals["match"].sort_index()
        return matches.to_numpy(np.int64, na_value=-1) if matches.notna().any() else None

    @property
    def from_logs(self) -> bool:
        return self.seed is None and "file" in self.deals

    def __dir__(self) -> list[str]:
        """Completion offers what is promised."""
        return [name for name in vars(Results) if name[0] != "_" and name not in INNER]

    def __len__(self) -> int:
        return len(self.event_store)

    @property
    def presets(self) -> str:
        return " and ".join(sorted({rules.preset for rules in self.rule_sets}))

    @property
    def headline(self) -> str:
        if self.from_logs:
            return f"{len(self):,} {self.presets} deals, from logs"
        changes = self.rules.changes_text()
        house = changes if len(changes) <= LONGEST_CHANGES else "house rules"
        seed = "several runs" if self.seed is None else f"seed {self.seed}"
        return ", ".join(filter(None, [f"{len(self):,} {self.presets} deals", house, seed]))

    def __repr__(self) -> str:
        return f"<Results: {self.headline}. See .summary(), .deals, .seats, .wins, .patterns and .plot>"
