"""`series.mj`: questions for a pandas Series of hands. `import mjstats` registers it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pandas as pd

if TYPE_CHECKING:
    from mjstats.base.progress import Progress
    from mjstats.rules.options import RulesLike


@pd.api.extensions.register_series_accessor("mj")
class HandsAccessor:
    """A Series of hands, as text in any notation or as `Hand`s. Each result keeps its index.

    A missing hand gives a missing result, and the error for a bad one names its row.

    >>> hands = pd.Series(["245568m245568p77s", None, "23m11z[456p][789s][555z]"])
    >>> hands.mj.shanten().tolist()
    [2, <NA>, 0]
    """

    def __init__(self, series: pd.Series[Any]) -> None:
        self._series = series

    def shanten(
        self, rules: RulesLike | None = None, *, shape: str | None = None, progress: Progress = True
    ) -> pd.Series[int]:
        """Each hand's shanten, as `mj.shanten` gives it."""
        from mjstats.analysis.series_reading import series_shanten

        return series_shanten(self._series, rules, shape, progress)

    def ukeire(self, rules: RulesLike | None = None, *, progress: Progress = True) -> pd.Series[int]:
        """For each hand about to draw, the copies left of the tiles that lower its shanten."""
        from mjstats.analysis.series_reading import series_ukeire

        return series_ukeire(self._series, rules, progress)

    def best_discard(self, rules: RulesLike | None = None, **keywords: Any) -> pd.DataFrame:
        """`mj.batch.best_discard` of these hands or positions."""
        from mjstats.bulk.calls import best_discard

        return best_discard(self._series, rules, **keywords)

    def score(self, rules: RulesLike | None = None, **keywords: Any) -> pd.DataFrame:
        """`mj.batch.score` of these hands. A keyword, such as `winning_tile`, may be a Series."""
        from mjstats.bulk.calls import score

        return score(self._series, rules, **keywords)

    def advise(self, rules: RulesLike | None = None, **keywords: Any) -> pd.DataFrame:
        """`mj.batch.advise` of these positions or hands."""
        from mjstats.bulk.calls import advise

        return advise(self._series, rules, **keywords)

    def counts(self, *, progress: Progress = True) -> pd.DataFrame:
        """The concealed counts, in 34 columns named `1m` to `7z`, as `mj.batch` takes them."""
        from mjstats.analysis.series_reading import series_counts

        return series_counts(self._series, progress)
