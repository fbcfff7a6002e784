"""`Results.decisions(judged=True)`: asking `advise` about each decision, on the workers, and only once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from mjstats.base.frames import TileFrame
from mjstats.coaching.verdicts import Verdict, judge_action
from mjstats.judge.advise import read_effort
from mjstats.results.decisions import tiles_text
from mjstats.results.positions import Deals, Replayed, action_for, stored_deal
from mjstats.results.results import Results
from mjstats.simulation.workers import Progress, run_job

DECISIONS_A_PIECE = 4

Place = tuple[int, int]
"""A deal and a step."""

_verdicts: WeakKeyDictionary[Results, dict[float, dict[Place, Verdict]]] = WeakKeyDictionary()
"""By effort and place. A profile, the habits and a report share them, and a stopped run goes on."""


class Work(NamedTuple):
    """The arguments that all calls which judge have in common."""

    effort: float = 1
    workers: int | None = None
    progress: Progress = True
    executor: Any = None


def verdict_at(results: Results, deal: int, step: int, effort: float) -> Verdict:
    return Judging(results, {0: (deal, step)}, effort, _known(results, effort)).run(0, 1)[0]


def _known(results: Results, effort: float) -> dict[Place, Verdict]:
    return _verdicts.setdefault(results, {}).setdefault(effort, {})


@dataclass(frozen=True)
class Judging:
    """The job of judging some numbered decisions. Each verdict goes into `known` at once."""

    deals: Deals
    places: Mapping[int, Place]
    effort: float
    known: dict[Place, Verdict]
    unit = "decisions"
    piece_size = DECISIONS_A_PIECE
    in_python = False

    def for_piece(self, start: int, stop: int) -> "Judging":
        places = {number: self.places[number] for number in range(start, stop)}
        deals = {deal: stored_deal(self.deals, deal) for deal in {deal for deal, _ in places.values()}}
        known = {place: self.known[place] for place in places.values() if place in self.known}
        return Judging(deals, places, self.effort, known)

    def run(self, start: int, stop: int) -> list[Verdict]:
        """An empty span judges the first decision, so that the kernels are compiled before threads start."""
        numbers = range(start, stop or min(len(self.places), 1))
        return [self._verdict(*self.places[number]) for number in numbers][: stop - start]

    def _verdict(self, deal: int, step: int) -> Verdict:
        if (deal, step) not in self.known:
            replayed = Replayed(self.deals, deal)
            move = replayed.skip(step)
            position = replayed.position
            self.known[deal, step] = judge_action(position, action_for(position, move), self.effort)
        return self.known[deal, step]


def _judge(results: Results, places: Sequence[Place], work: Work) -> list[Verdict]:
    """The verdicts in order. After Ctrl-C, the first ones."""
    effort = read_effort(work.effort)
    known = _known(results, effort)
    job = Judging(results, dict(enumerate(places)), effort, known)
    total = len(places) if any(place not in known for place in places) else 0
    pieces = run_job(job, total, work.workers, work.executor, work.progress, stacklevel=5)
    verdicts = list(chain.from_iterable(pieces)) if total else [known[place] for place in places]
    known.update(zip(places, verdicts, strict=False))  # an executor's workers have filled only their copies
    return verdicts


def judged_decisions(results: Results, decisions: TileFrame, work: Work) -> TileFrame:
    """A table of `decisions` with the verdicts. After Ctrl-C, only its first rows.

    An outranked pass may have been a claim, so nothing is said of its points.
    """
    places = list(zip(decisions["deal"].tolist(), decisions["step"].tolist(), strict=True))
    verdicts = _judge(results, places, work)
    table = decisions.iloc[: len(verdicts)]
    columns = {
        "best": ([one.best.action.kind for one in verdicts], str),
        "best_tiles": ([tiles_text(one.best.action) for one in verdicts], str),
        "points": ([one.made.points for one in verdicts], float),
        "points_lost": ([one.made.points_lost for one in verdicts], float),
        "mistake": ([one.is_mistake for one in verdicts], bool),
        "kind": ([one.kind for one in verdicts], str),
        "habit": ([one.habit for one in verdicts], str),
        "reason": ([one.made.reason for one in verdicts], str),
        "forced": ([one.is_forced for one in verdicts], bool),
    }
    table = table.assign(
        **{name: pd.Series(values, dtype=dtype) for name, (values, dtype) in columns.items()}
    )
    table.loc[table["outranked"], ["points", "points_lost", "kind", "habit", "reason"]] = np.nan
    table["mistake"] &= ~table["outranked"]
    return table


def seat_rows(results: Results, player: int | None) -> TileFrame:
    """The rows of `seats` with a known hand, of one player or of all, with each deal's `match`."""
    pieces = []
    for first, part in results.parts():
        seats = part.tables["seats"].sort_index()[~part.starts.hidden]
        if player is not None:
            seats = seats[seats["player"] == player]
        pieces.append(seats.join(part.deals["match"], on="deal").assign(deal=seats["deal"] + first))
    return TileFrame(pd.concat(pieces, ignore_index=True))


def judged_deals(results: Results, player: int | None, work: Work) -> tuple[TileFrame, TileFrame]:
    """The `seat_rows` and the judged decisions. After Ctrl-C, of the deals that were judged whole."""
    seats, decisions = seat_rows(results, player), results.decisions(player, progress=work.progress is True)
    judged = judged_decisions(results, decisions, work)
    if len(judged) == len(decisions):
        return seats, judged
    unfinished = decisions["deal"].iloc[len(judged)]
    if unfinished == seats["deal"].iloc[0]:
        raise KeyboardInterrupt
    return seats[seats["deal"] < unfinished], judged[judged["deal"] < unfinished]
