"""What a win in the `odds` graph pays when riichi is declared, with ippatsu and the mean ura dora."""

import numpy as np

from mjstats.analysis.odds.nodes import fill_left
from mjstats.analysis.odds.records import DECLARED, ON_FIRST_DRAW, STORE, UNDECLARED
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_at, scratch
from mjstats.rules.constants import MOST_INDICATORS
from mjstats.rules.patterns.record import CATALOGUE
from mjstats.scoring.dora import dora_after
from mjstats.scoring.records import SCORE, call_scorer
from mjstats.shapes.vectors import kinds_with
from mjstats.styles.riichi.named import Named
from mjstats.styles.riichi.scorer import basic_points, pay_win, place
from mjstats.tiles.faces import COPIES, KINDS

URA_COUNTS = COPIES * MOST_INDICATORS + 1
INDICATOR_OF = np.zeros((2, KINDS), np.int8)
"""With four players and with three, the kind that points at each. Where two do, the higher is not in play."""
for _row, _players in enumerate((4, 3)):
    for _kind in reversed(range(KINDS)):
        INDICATOR_OF[_row, dora_after.py_func(_kind, _players)] = _kind  # type: ignore[attr-defined]


@kernel
def price_riichi(graph: Record, node: Record, win: Record, row: int) -> int:
    rules, score = graph.rules, scratch(1, SCORE)[0]
    payouts = record_at(graph.store, STORE).payouts[row]
    payouts[UNDECLARED] = call_scorer(graph.scorer, (win, rules, score)) if node.changes else 0
    win.riichi = True
    payouts[DECLARED] = payouts[ON_FIRST_DRAW] = call_scorer(graph.scorer, (win, rules, score))
    han, fu = score.value, score.fu
    if not fu:  # nothing adds to a yakuman
        return 0
    chances = scratch(URA_COUNTS, np.float64)
    _fill_ura_chances(graph, node, win, chances)
    payouts[DECLARED] = _mean_over_ura(win, rules, han, fu, chances)
    if graph.may_declare and record_at(rules.catalogue, CATALOGUE).has_own:  # these may ask for ippatsu
        win.ippatsu = True
        payouts[ON_FIRST_DRAW] = call_scorer(graph.scorer, (win, rules, score))
        han, fu, win.ippatsu = score.value, score.fu, False
    elif graph.may_declare:
        han += rules.pattern_value[place(rules, Named.IPPATSU)]
    if fu:
        payouts[ON_FIRST_DRAW] = _mean_over_ura(win, rules, han, fu, chances)
    return 0


@kernel
def _mean_over_ura(win: Record, rules: Record, han: int, fu: int, chances: Array) -> float:
    mean, score, each = 0.0, scratch(1, SCORE)[0], rules.pattern_value[place(rules, Named.URA_DORA)]
    for ura in range(COPIES * win.dora_count + 1):
        if chances[ura]:
            score.payments[:] = 0
            pay_win(win, rules, basic_points(han + ura * each, fu, rules), score)
            mean += chances[ura] * score.payments[win.seat]
    return mean


@kernel
def _fill_ura_chances(graph: Record, node: Record, win: Record, chances: Array) -> None:
    """The chance of each number of ura dora, if an indicator is any unseen tile not drawn into the hand."""
    chances[0] = 1
    indicators = win.dora_count if graph.rules.kong_dora else min(win.dora_count, 1)
    if not (indicators and graph.rules.ura_dora):
        return
    left, ways = scratch(KINDS, np.int8), scratch(URA_COUNTS, np.int64)
    fill_left(graph, node, left)
    left[win.winning_tile] -= 1
    total, held = 0, kinds_with(win.counts, 1) | kinds_with(graph.outside, 1)
    for tile in range(KINDS):
        total += left[tile]
    ways[0], pointing = total, INDICATOR_OF[int(graph.rules.players == 3)]
    while held:
        dora = np.uint64(lowest_bit(held))
        held &= held - 1
        copies = left[np.uint64(pointing[dora])]
        ways[np.uint64(win.counts[dora] + graph.outside[dora])] += copies
        ways[0] -= copies
    for turned in range(1, indicators + 1 if total else 0):
        for ura in range(COPIES * turned, -1, -1):
            chance = 0.0
            for more in range(min(ura, COPIES) + 1):
                chance += ways[more] * chances[ura - more]
            chances[ura] = chance / total
