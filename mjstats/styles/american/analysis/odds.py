"""The figures of `odds` for an American hand: exact where the graph fits, and simulated elsewhere."""

import numpy as np

from mjstats.analysis.odds.answers import SEED, Answer, Question
from mjstats.analysis.odds.records import FIGURES, NONE, POINTS, READY, WON
from mjstats.analysis.odds.search import WEIGHTS
from mjstats.base import intervals
from mjstats.base.native import Array, Record, new_record
from mjstats.base.progress import reporting
from mjstats.rules.situation import SituatedHand
from mjstats.styles.american.analysis.draws import play_draws
from mjstats.styles.american.analysis.graph import GRAPH, build_graph, measure_graph
from mjstats.styles.american.card.match import NO_WAY, nearest
from mjstats.styles.american.card.rack import card_of, rack_of

TRIALS = 4000


def card_answers(situated: SituatedHand, question: Question) -> list[Answer]:
    """An answer for each first discard. One that goes backwards is itself a change."""
    draw_counts = question.draw_counts
    card, graph = card_of(situated), new_record(GRAPH)
    racks = {face: _rack_after(situated, face) for face in question.faces}
    lacking = {face: nearest(card, rack)[0] for face, rack in racks.items()}
    fewest, answers = min(lacking.values()), []
    for face in racks:
        if lacking[face] == fewest or not question.nearest_only:
            changes_left, zeros = (
                max(question.changes - (lacking[face] - fewest), 0),
                np.zeros((2, len(draw_counts), FIGURES)),
            )
            one = Answer(
                face, lacking[face], changes_left, zeros[0], zeros[1], np.ones(len(draw_counts), bool)
            )
            answers.append(one)
    in_time = [one for one in answers if one.lacking != NO_WAY and one.lacking - 1 <= max(draw_counts)]
    with reporting(question.progress, len(in_time), "discards") as report:
        for done, one in enumerate(in_time, 1):
            _fill(one, card, racks[one.face], graph, question.aim, draw_counts)
            report(done)
    return answers


def _rack_after(situated: SituatedHand, face: int) -> Record:
    rack = rack_of(situated)
    if face != NONE:
        rack["counts"][face] -= 1
    return rack


def _fill(one: Answer, card: Record, rack: Record, graph: Record, aim: str, draw_counts: list[int]) -> None:
    """What changes gain is simulated, on the same walls with and without them, and added to the rest."""
    has_graph = build_graph(card, rack, graph)
    one.limited = not has_graph
    if has_graph:
        values = np.empty((graph.node_count, max(draw_counts) + 1, FIGURES))
        for row, draws in enumerate(draw_counts):
            measure_graph(graph, int(rack["left"].sum()), draws, np.array(WEIGHTS[aim]), values)
            one.figures[row] = values[0, 0]
    if has_graph and not one.changes:
        return
    trials = _simulate(card, rack, aim, draw_counts, one.changes)
    if has_graph:
        trials -= _simulate(card, rack, aim, draw_counts, 0)
    never = intervals.share(0, TRIALS)[2]
    for row in np.flatnonzero(np.array(draw_counts) >= one.lacking - 1).tolist():
        for figure in range(FIGURES):
            mean, margin = intervals.mean_and_reach(trials[row, figure])
            unobserved = never * (_most_points(card) if figure == POINTS else 1)
            one.figures[row, figure] += mean
            one.margin[row, figure] = margin if trials[row, figure].any() else unobserved
        one.exact[row] = False


def _most_points(card: Record) -> int:
    """The dearest line, doubled for no jokers and for a self-draw, from three losers."""
    return 2 * 2 * 3 * int(card["targets"]["value"].max())


def _simulate(card: Record, rack: Record, aim: str, draw_counts: list[int], changes: int) -> Array:
    """The figures by number of draws, figure and trial."""
    trials = np.empty((TRIALS, FIGURES), np.int64)
    play_draws(card, rack, max(draw_counts), aim == "points", changes, SEED, trials)
    draws, figures = np.array(draw_counts)[:, None], np.empty((len(draw_counts), FIGURES, TRIALS))
    figures[:, READY], figures[:, WON] = trials[:, READY] <= draws, trials[:, WON] <= draws
    figures[:, POINTS] = figures[:, WON] * trials[:, POINTS]
    return figures
