"""The figures for each first discard: exact where the search fits its limits, and sampled elsewhere."""

from dataclasses import dataclass

import numpy as np

from mjstats.analysis.odds.records import DRAWN_FACES, FIGURES
from mjstats.analysis.odds.search import MOST_WORK, Search
from mjstats.base import intervals
from mjstats.base.native import Array
from mjstats.base.watching import watching
from mjstats.shapes.tables import NO_WAY

MOST_TRIALS, CHANGE_TRIALS, FEWEST_TRIALS = 10_000, 1_000, 100
MOST_PLAYED_DRAWS = 300_000
"""These limits on sampling are chosen for time: they keep the largest question to a few seconds."""
SEED = 0
SAMPLED_UNTIL = 2
"""A sampled hand is played for width until it lacks this many tiles, and searched from there."""
GROWTH_PER_CHANGE = 25
"""A search with a change is at least so many times the size of one without."""
QUICK_STEPS, QUICK_CHECKED_STEPS = 4, 2
"""A search so few draws from a win needs no progress bar: with any complete hand, and under a minimum."""
STEPS_A_CHANGE = 2


@dataclass(frozen=True)
class Question:
    """What `odds` was asked."""

    faces: list[int]  # the first discards, as the graph numbers them; `[NONE]` for a hand about to draw
    aim: str
    draw_counts: list[int]  # the numbers of draws to answer for
    changes: int
    nearest_only: bool
    progress: bool = False


@dataclass
class Answer:
    """One first discard. The arrays are by number of draws and figure."""

    face: int
    lacking: int
    changes: int
    figures: Array
    margin: Array  # from the figure to each end of its 95% interval
    exact: Array  # by number of draws
    limited: bool = False  # the search was cut, so the figures are those of a simpler player
    nodes: int | None = 0  # in the graph once its exact search was done; None if that was too large


def answer(search: Search, question: Question) -> list[Answer]:
    """Search each first discard exactly, sample those that are too large, then add what changes gain."""
    faces, changes = question.faces, question.changes
    firsts = search.restart(3 / 4, faces)
    lackings = search.lacking(firsts)
    fewest, shape = min(lackings), (len(search.draw_counts), FIGURES)
    answers, zeros, trues = [], np.zeros(shape), np.array([True] * shape[0])
    for lacking, face in sorted(zip(lackings, faces, strict=True)):
        if lacking == fewest or not question.nearest_only:
            # A discard that goes backwards is itself a change.
            changes_left = max(changes - (lacking - fewest), 0)
            answers.append(Answer(face, lacking, changes_left, zeros.copy(), zeros.copy(), trues.copy()))
    in_time = [one for one in answers if one.lacking < NO_WAY and one.lacking - 1 <= max(search.draw_counts)]
    steps = max((one.lacking + STEPS_A_CHANGE * one.changes for one in in_time), default=0)
    is_quick = steps <= (QUICK_CHECKED_STEPS if search.has_minimum else QUICK_STEPS)
    with watching("steps", search.work_done, shown=question.progress and not is_quick):
        _search(search, in_time, dict(zip(faces, firsts.tolist(), strict=True)))
        if far := [one for one in in_time if one.nodes is None]:
            _sample_far(search, far)
        for tier, changes_left in enumerate(sorted({one.changes for one in in_time} - {0}, reverse=True)):
            _add_changes(search, [one for one in in_time if one.changes == changes_left], 1 / 3**tier)
    return answers


def _search(search: Search, answers: list[Answer], firsts: dict[int, int]) -> None:
    """Fill in exact figures, nearest discard first, until the graph is full."""
    rows: list[int] = []
    for one in answers:
        one.nodes = None
    for one in answers:
        row = search.grow(firsts[one.face])
        if row is None:
            break
        one.nodes = search.nodes
        rows.append(row)
    for index, values in enumerate(search.values()):
        for one, row in zip(answers, rows, strict=False):
            one.figures[index] = values[row, :, -1]


def _sample_far(search: Search, answers: list[Answer]) -> None:
    """Estimate the figures by playing on shuffled walls until the hand is near enough to search."""
    firsts = search.restart(1 / 2, [one.face for one in answers])
    walls = _walls(search, MOST_TRIALS)
    entries = _approach(search, firsts, walls, SAMPLED_UNTIL, 0)
    for index, values in enumerate(search.values()):
        for one, (entry, _) in zip(answers, entries, strict=True):
            if one.lacking - 1 <= search.draw_counts[index]:
                one.limited = True
                trials = _sample(search, entry, walls, values)
                _add(one, index, trials)
                # What never happened in a few trials may still happen.
                never = intervals.share(0, len(trials))[2]
                one.margin[index] = np.where(trials.any(axis=0), one.margin[index], [never, never, np.nan])


def _add_changes(search: Search, answers: list[Answer], share: float) -> None:
    """Add what changes gain. If the search is too large, try fewer changes, then just one when near ready."""
    trials = min(max(MOST_PLAYED_DRAWS // (sum(search.draw_counts) + 1), FEWEST_TRIALS), CHANGE_TRIALS)
    walls, faces = _walls(search, trials), [one.face for one in answers]
    wanted, nodes = answers[0].changes, max(one.nodes or MOST_WORK for one in answers)
    from_the_start = [n for n in range(wanted, 0, -1) if nodes * GROWTH_PER_CHANGE**n < share * MOST_WORK]
    attempts = [(NO_WAY, most) for most in from_the_start] + [(SAMPLED_UNTIL, 1), (1, 1)]
    for attempt, (lacking, most) in enumerate(attempts):
        allowed = share * (1 if lacking == NO_WAY else 1 / 2) / (attempt + 1)
        firsts = search.restart(allowed, faces, drops_junk=lacking == NO_WAY, at_first=False)
        entries = _approach(search, firsts, walls, lacking, most)
        if entries.shape[2] >= FEWEST_TRIALS // 4:
            break
    whole = lacking == NO_WAY and most == wanted
    for one in answers:
        one.limited |= not whole
    for index, values in enumerate(search.values()):
        for one, (without, with_them) in zip(answers, entries, strict=True):
            # The graph's values with changes err high, so where even they gain nothing, nothing is gained.
            if not (whole and search.same_values(without[0, 0], with_them[0, 0], values)):
                before, after = (_sample(search, entry, walls, values) for entry in (without, with_them))
                _add(one, index, after - before)


def _walls(search: Search, trials: int) -> Array:
    pool = np.repeat(np.arange(DRAWN_FACES, dtype=np.int8), search.faces)
    return (
        np.random.default_rng(SEED)
        .permuted(np.tile(pool, (trials, 1)), axis=1)[:, : max(search.draw_counts)]
        .copy()
    )


def _approach(search: Search, firsts: Array, walls: Array, lacking: int, changes: int) -> Array:
    """By answer, without and with its changes, and by trial: the node reached and the draws that took."""
    from mjstats.analysis.odds.trials import approach_all

    entries = np.empty((len(firsts), 2, len(walls), 2), np.int64)
    return entries[:, :, : approach_all(search.graph, firsts, walls, lacking, changes, entries)]


def _sample(search: Search, entries: Array, walls: Array, values: Array) -> Array:
    from mjstats.analysis.odds.trials import sample

    trials = np.empty((len(entries), FIGURES))
    sample(search.graph, np.ascontiguousarray(entries), search.faces, walls, values, trials)
    return trials


def _add(one: Answer, index: int, trials: Array) -> None:
    for figure in range(FIGURES):
        mean, margin = intervals.mean_and_reach(trials[:, figure])
        one.figures[index, figure] += mean
        one.margin[index, figure] += margin  # the parts share their walls, so their errors may add up
    one.exact[index] = False
