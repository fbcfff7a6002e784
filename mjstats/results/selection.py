"""Fewer deals of some results, or several results as one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral

import numpy as np
import pandas as pd

from mjstats.base.errors import MahjongError, RulesError, quote
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.watching import watching
from mjstats.results.event_store import EventStore
from mjstats.results.results import Results
from mjstats.results.tables import START_COLUMNS, TABLE_NAMES


def read_deals(deals: object, count: int) -> Array:
    """Rising numbers without repeats, from one number, several, a slice, or a mask over all the deals."""
    if isinstance(deals, slice):
        return np.sort(np.arange(count)[deals])
    given = [deals] if isinstance(deals, Integral) else deals
    if not isinstance(given, Iterable) or isinstance(given, str | pd.DataFrame):
        raise MahjongError(f"deals is a list of deal numbers, or a mask over .deals, not {quote(deals)}.")
    if isinstance(given, range) and len(given) > count:
        given = given[: count + 1]  # already too long
    values = given if isinstance(given, pd.Series) else pd.Series(list(given))
    if pd.api.types.is_bool_dtype(values):
        if len(values) != count:
            raise MahjongError(
                f"A mask needs a value for each of the {count:,} deals, and this one has {len(values):,}. "
                "To choose by the rows of another table, give their deal column."
            )
        return np.flatnonzero(values.sort_index().fillna(False).to_numpy(bool))
    if len(values) and (not pd.api.types.is_integer_dtype(values) or values.hasnans):
        raise MahjongError(
            f"deals must be whole numbers, or a mask over .deals, not {quote(values.tolist())}."
        )
    numbers = np.unique(values.to_numpy(np.int64))
    for number in numbers[(numbers < 0) | (numbers >= count)][:1]:
        raise MahjongError(f"There is no deal {number}: these results have {count:,}, numbered from 0.")
    return numbers


def keep_deals(results: Results, deals: Array) -> Results:
    """The results of these deals, numbered anew from 0. Matches and players keep their numbers."""
    pieces, blocks = [], []
    for first, part in results.parts(deals):
        start, stop = np.searchsorted(deals, [first, first + len(part)]).tolist()
        own = deals[start:stop] - first
        pieces.append({name: _kept_rows(table, own, start) for name, table in own_tables(part).items()})
        blocks += part.event_store.take(own).blocks
    tables = {
        name: TileFrame(pd.concat([piece[name] for piece in pieces], ignore_index=True))
        for name in TABLE_NAMES
    }
    used = np.unique(tables["settings"]["rule_set"]) if len(deals) else np.zeros(1, np.int32)
    tables["settings"]["rule_set"] = np.searchsorted(used, tables["settings"]["rule_set"]).astype(np.int32)
    rule_sets = [results.rule_sets[number] for number in used]
    tables["skipped"] = results.skipped
    return Results(
        tables, EventStore(blocks), rule_sets, results.players, results.seed, results.shows_progress
    )


def _kept_rows(table: TileFrame, deals: Array, first: int) -> TileFrame:
    """The rows of these deals, numbered anew from `first`."""
    kept = table[np.isin(table["deal"], deals)]
    return kept.assign(
        deal=(first + np.searchsorted(deals, kept["deal"])).astype(kept["deal"].to_numpy().dtype)
    )


def concat(results: Iterable[Results]) -> Results:
    """Several results of one style as one, with their deals and matches numbered on.

    A player is known by name. Namesakes stay apart: the second `balanced` of each run is one player.

    >>> import mjstats as mj
    >>> runs = [mj.simulate(deals=20, players="fast", seed=seed) for seed in (1, 2)]
    >>> len(concat(runs)), concat(runs).players
    (40, ('fast', 'fast', 'fast', 'fast'))
    """
    runs = _read_runs(results)
    with watching("joining", shown=runs[0].shows_progress):
        return _joined(runs)


def _joined(runs: list[Results]) -> Results:
    rule_sets = list(dict.fromkeys(rules for run in runs for rules in run.rule_sets))
    players = list(dict.fromkeys(player for run in runs for player in identities(run.players)))
    numbers = {player: number for number, player in enumerate(players)}
    parts, deals, matches = [], 0, 0
    for run in runs:
        tables = {name: table.assign(deal=table["deal"] + deals) for name, table in own_tables(run).items()}
        _renumber(tables["settings"], "rule_set", [rule_sets.index(rules) for rules in run.rule_sets])
        _renumber(tables["seats"], "player", [numbers[player] for player in identities(run.players)])
        tables["deals"]["match"] += matches
        parts.append(tables | {"skipped": run.skipped})
        deals += len(run)
        matches = int(tables["deals"]["match"].max() + 1) if run.deals["match"].notna().any() else matches
    joined = {name: _stacked([part[name] for part in parts]) for name in parts[0]}
    if "hidden" in joined["seats"]:
        joined["seats"]["hidden"] = joined["seats"]["hidden"].eq(True)  # the other runs hide nothing
    events = EventStore([block for run in runs for block in run.event_store.blocks])
    seed = runs[0].seed if len(runs) == 1 else None
    return Results(joined, events, rule_sets, [name for name, _ in players], seed, runs[0].shows_progress)


def _read_runs(results: object) -> list[Results]:
    runs = list(results) if isinstance(results, Iterable) else []
    if not runs or not all(isinstance(run, Results) for run in runs):
        raise MahjongError(f"concat takes a list of one or more Results, not {quote(results)}.")
    styles = sorted({run.rules.style for run in runs})
    if len(styles) > 1:
        raise RulesError(
            f"Results of {' and '.join(styles)} play have other columns, so they can't be joined."
        )
    return runs


def own_tables(results: Results) -> dict[str, TileFrame]:
    """Copies in the order in which they were made, without what is read from the events."""
    tables = {name: results.tables[name].sort_index() for name in TABLE_NAMES}
    tables["seats"] = tables["seats"].drop(columns=list(START_COLUMNS), errors="ignore")
    return tables


def identities(names: Sequence[str]) -> list[tuple[str, int]]:
    """Each name, with how many players before it have the same."""
    seen: Counter[str] = Counter()
    identities = []
    for name in names:
        identities.append((name, seen[name]))
        seen[name] += 1
    return identities


def _renumber(table: TileFrame, column: str, numbers: Sequence[int]) -> None:
    old = table[column].to_numpy()
    table[column] = np.array(numbers, old.dtype)[old]


def _stacked(tables: Sequence[TileFrame]) -> TileFrame:
    """A column of numbers that some lack, such as a log's `recorded_delta`, keeps them whole."""
    everywhere = set.intersection(*(set(table.columns) for table in tables))
    nullable = [
        table.astype(
            {name: "Int64" for name in table if name not in everywhere and table[name].dtype.kind == "i"}
        )
        for table in tables
    ]
    return TileFrame(pd.concat(nullable, ignore_index=True))
