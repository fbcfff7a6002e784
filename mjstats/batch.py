"""Many hands at once.

`best_discard`, `score` and `advise` take a table of hands or positions, and give a row for each.

`shanten`, `accepted` and `deal` work on an `(n, 34)` array of concealed counts: 0-8 `m`, 9-17 `p`, 18-26 `s`,
27-33 `z`. Rows may differ in size, and a short one has called the missing sets. Large arrays are shared among
`workers` threads, by default one for each core.
"""

from mjstats.analysis.batch import accepted, deal, shanten
from mjstats.bulk.calls import advise, best_discard, score

__all__ = ["accepted", "advise", "best_discard", "deal", "score", "shanten"]
