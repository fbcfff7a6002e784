"""The functions of `mj.batch` that take a table. Each imports its work when it is called.

`hands` is a Series or a list, or a DataFrame with a column `hand` or `position`. A column that is named like
a keyword of the call about one hand gives that keyword row by row, and other columns are ignored.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from mjstats.base.errors import MahjongError, quote, suggest
from mjstats.rules.loading import load_rules

if TYPE_CHECKING:
    from mjstats.base.files import PathLike
    from mjstats.base.frames import TileFrame
    from mjstats.base.progress import Progress
    from mjstats.bulk.rows import Table
    from mjstats.rules.options import Rules, RulesLike

Errors = Literal["raise", "coerce"]
ERROR_MODES = ("raise", "coerce")


def best_discard(
    hands: Table,
    rules: RulesLike | None = None,
    *,
    errors: Errors = "raise",
    progress: Progress = True,
    **situation: Any,
) -> TileFrame:
    """For each hand or position, the first row of `mj.discards`: the quickest discard, and what it leaves.

    `hands` is a Series or a list, or a DataFrame with a column `hand` and any of the situation. The index is
    kept. With `errors="coerce"` a bad row gives missing values, and its message in `error`.

    >>> best_discard(["445679m455799s33z", "123456m23p67888s1z"])
      discard  shanten  ukeire            tiles
    0      9m        2      35  4567m3456789s3z
    1      1z        0       8              14p
    """
    from mjstats.bulk.discards import discard_table

    return discard_table(hands, _loaded(rules), situation, _goes_on(errors), progress)


def score(
    hands: Table,
    rules: RulesLike | None = None,
    *,
    errors: Errors = "raise",
    progress: Progress = True,
    **keywords: Any,
) -> TileFrame:
    """For each win, what `mj.score` gives: its `value`, `points` and `patterns`, and each seat's payment.

    `hands` is a DataFrame with the columns `hand`, `winning_tile` and any other keywords of `mj.score`, such
    as `Results.wins`. A keyword given here holds for every row, or is a Series. The index is kept. With
    `errors="coerce"` a bad row gives missing values, and its message in `error`.

    >>> wins = score(["234m567p23478s55z", "234m567p23478s55p"], "riichi", winning_tile="6s", riichi=True)
    >>> wins[["value", "fu", "points", "patterns"]]
       value  fu  points                     patterns
    0      1  40    1300                     riichi 1
    1      3  30    3900  riichi 1, pinfu 1, tanyao 1
    """
    from mjstats.bulk.scores import score_table

    return score_table(hands, _loaded(rules), keywords, _goes_on(errors), progress)


def advise(
    hands: Table,
    rules: RulesLike | None = None,
    *,
    aim: str = "points",
    effort: float = 1,
    weights: PathLike | None = None,
    errors: Errors = "raise",
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = True,
    **keywords: Any,
) -> TileFrame:
    """For each position or hand, the first row of `mj.advise`: the best action, its points and its reason.

    `hands` is a Series or a list, or a DataFrame with a column `position`, or with `hand` and any keywords of
    `Position`. The index is kept. With `errors="coerce"` a bad row gives missing values, and its message in
    `error`. `workers` threads share the rows, or an `executor` does, as in `mj.simulate`.

    >>> advise(["123456m23p67888s1z"], "riichi", turn=5)[["action", "tiles"]]
       action tiles
    0  riichi    1z
    """
    from mjstats.bulk.advice import advice_table

    return advice_table(
        hands,
        _loaded(rules),
        keywords,
        _goes_on(errors),
        aim=aim,
        effort=effort,
        weights=weights,
        workers=workers,
        executor=executor,
        progress=progress,
    )


def _loaded(rules: RulesLike | None) -> Rules | None:
    return None if rules is None else load_rules(rules)


def _goes_on(errors: object) -> bool:
    if not isinstance(errors, str) or errors not in ERROR_MODES:
        raise MahjongError(f"errors can't be {quote(errors)}. {suggest(errors, ERROR_MODES)}")
    return errors == "coerce"
