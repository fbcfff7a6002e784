import numpy as np
import pandas as pd
import pytest

from mjstats.results.tally import Cells, Tally
from tests.base import slow_intervals as slow

UNITS_BY_KEY = [1, 2, 3, 5, 0, 12, 29, 30, 31, 500]


def rows_of_many_keys(longest_unit):
    """Payments that double, with many ties, and some missing values."""
    rng = np.random.default_rng(longest_unit)
    cells = [(key, unit) for key, count in enumerate(UNITS_BY_KEY) for unit in rng.permutation(600)[:count]]
    rows = pd.DataFrame(
        np.repeat(cells, rng.integers(1, longest_unit + 1, len(cells)), 0), None, ["key", "unit"]
    )
    rows["value"] = (
        rng.choice([-1, 0, 3], len(rows)) * 2.0 ** rng.geometric(0.4, len(rows)) * (-1) ** rows.key
    )
    return rows.assign(value=rows["value"].mask((rows.key == 9) & (rng.random(len(rows)) < 0.1)))


def tallied(rows, is_share, parts):
    tally = Tally(is_share)
    for _, part in rows.groupby(rows.unit * parts // 600):
        tally.add(Cells(part.key.to_numpy(), part.unit.to_numpy()), part.value.to_numpy())
    return np.column_stack(tally.estimate(len(UNITS_BY_KEY)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("longest_unit", [1, 9])
@pytest.mark.parametrize("is_share", [True, False])
def test_many_keys_in_parts_have_the_intervals_of_each_alone(is_share, longest_unit, monkeypatch):
    monkeypatch.setattr("mjstats.results.tally.FEWEST_TO_MERGE", 10)
    rows = rows_of_many_keys(longest_unit)
    rows = rows.assign(value=rows.value > 0) if is_share else rows
    expected = np.full((len(UNITS_BY_KEY), 3), np.nan)
    for key, own in rows.dropna().groupby("key"):
        totals, sizes = own.groupby("unit").value.agg(["sum", "size"]).to_numpy().T
        expected[key] = (slow.share if is_share else slow.mean)(totals, sizes)
        if not is_share and len(sizes) < 30:
            _, low, high = slow.mean(own.value, [1] * len(own))
            expected[key, 1:] = np.minimum(expected[key, 1], low), np.maximum(expected[key, 2], high)
    np.testing.assert_allclose(tallied(rows, is_share, 1), expected, atol=1e-9)
    np.testing.assert_array_equal(tallied(rows, is_share, 17), tallied(rows, is_share, 1))
