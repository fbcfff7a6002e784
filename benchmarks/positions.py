"""Tables of decisions, positions from results, and a strategy in Python."""

from collections.abc import Iterator
from functools import partial

import mjstats as mj
from benchmarks.measure import Row, median_seconds, seconds

DEALS = {"riichi": 10_000, "hong_kong": 10_000, "american": 1_000}
POSITIONS, PYTHON_DEALS = 500, 200


class HandsOver(mj.Strategy):
    usual = mj.strategy("fast")

    def choose(self, view, actions):
        return self.usual.choose(view, actions)


def run() -> Iterator[Row]:
    for rules, deals in DEALS.items():
        results = mj.simulate(rules, deals, seed=1, progress=False)
        rows = results.decisions(progress=False)
        speed = len(rows) / seconds(partial(results.decisions, progress=False), 3)
        yield Row(f"`decisions`, {rules}", speed, "rows/s", target="200,000 or more")
        some = list(rows.sample(POSITIONS, random_state=1).itertuples())
        time = median_seconds(partial(whole_position, results), some)
        yield Row(f"a position from results, {rules}", 1e3 * time, "ms", target="under 1 ms")
    play = partial(mj.simulate, "riichi", PYTHON_DEALS, players=HandsOver, seed=1, progress=False)
    yield Row("four Python players that hand each decision over", PYTHON_DEALS / seconds(play, 3), "deals/s")


def whole_position(results: mj.Results, row) -> None:
    """Deals come in no order, and the position is read in full, as hashing it does."""
    hash(results.position(row.deal, step=row.step))
