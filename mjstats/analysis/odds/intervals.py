"""The figures of `odds` as its table has them. On so few numbers, numpy would take longer than the search."""

from mjstats.analysis.odds.records import POINTS
from mjstats.base.kernel import kernel
from mjstats.base.native import Array


@kernel
def write_intervals(figures: Array, margin: Array, values: Array, ends: Array) -> None:
    """From rows by figure to a row for each figure in `values`, and for its low and high end in `ends`."""
    for figure in range(len(values)):
        for row in range(len(figures)):
            value, reach = figures[row, figure], margin[row, figure]
            values[figure, row] = _possible(value, figure)
            ends[2 * figure, row] = _possible(value - reach, figure)
            ends[2 * figure + 1, row] = _possible(value + reach, figure)


@kernel
def _possible(value: float, figure: int) -> float:
    """Nothing is under 0, and no chance over 1. What is not a number stays so."""
    return 0.0 if value < 0 else 1.0 if value > 1 and figure != POINTS else value
