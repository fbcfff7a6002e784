"""`Results.profile`: each player's figures, with intervals."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.coaching.judging import Work, judged_deals, seat_rows
from mjstats.results.rate import rate
from mjstats.results.results import Results
from mjstats.results.summary import PlayerFigures, units
from mjstats.results.tally import Cells
from mjstats.table.history import RIICHI_DECLARED, SEAT_MASK, SEAT_SHIFT, SORT_SHIFT
from mjstats.tiles.faces import SEAT_NAMES

PLACES = ("first", "second", "third", "fourth")
ENDS = ("", "_low", "_high")


def profile(results: Results, player: int | None, is_judged: bool, work: Work) -> TileFrame:
    if not is_judged:
        return _profile(results, player, [], work)
    return luck_and_profile(results, player, *judged_deals(results, player, work), work)[1]


def luck_and_profile(
    results: Results, player: int | None, seats: TileFrame, decisions: TileFrame, work: Work
) -> tuple[TileFrame, TileFrame]:
    """From `judged_deals`: the seats with their luck and `points_lost`, and the whole profile.

    After Ctrl-C, every figure is of the deals that were finished.
    """
    from mjstats.coaching.luck import PARTS, luck_table

    luck, keys = luck_table(results, seats, work), ["deal", "seat"]
    seats = seats.iloc[: len(luck)].join(luck[["luck", *PARTS, "without_luck"]])
    seats = seats.join(decisions.groupby(keys)["points_lost"].sum(), on=keys).fillna({"points_lost": 0})
    choices = decisions[
        decisions["deal"].isin(seats["deal"]) & ~decisions["forced"] & ~decisions["outranked"]
    ]
    judged = [
        estimates(_by_deal(choices).assign(agreement=choices["points_lost"] == 0), "agreement"),
        not_negative(estimates(_by_deal(seats), "points_lost")),
        *(estimates(_by_deal(seats), name) for name in ("luck", *PARTS)),
        estimates(seats, "without_luck"),
    ]
    if len(seats) < len(seat_rows(results, player)):
        results = results.filter(range(seats["deal"].max() + 1))
    return seats, _profile(results, player, judged, work)


def _profile(results: Results, player: int | None, judged: list[pd.DataFrame], work: Work) -> TileFrame:
    figures, has_matches = PlayerFigures(results), False
    places = PLACES[: max(rules.players for rules in results.rule_sets)]
    for _, whole in results.parts(shown=work.progress is True):
        has_matches |= bool(whole.deals["match"].notna().any())
        part = _with_player(whole, player)
        figures.add(figures.add_summary(part), _payments(part))
        _add_places(figures, part.matches, places)
        if results.rules.has_riichi:
            _add_riichis(figures, part)
    table = figures.table()
    for name in ("win_points", "deal_in_points"):
        table[_ends(name)] = not_negative(table[_ends(name)])
    table[_ends("mean_rank")] = table[_ends("mean_rank")].clip(1, len(places))
    if has_matches:
        counts = figures.rows("mean_rank")[table["player"]]
        table.insert(list(table.columns).index("mean_rank"), "matches", counts)
    else:
        of_matches = ["mean_rank", *(f"{place}_share" for place in places)]
        table = table.drop(columns=[column for name in of_matches for column in _ends(name)])
    if player is not None:
        table = table[table["player"] == player].reset_index(drop=True)
    for figure in judged:
        table = table.join(figure, on="player")
    return table


def _ends(name: str) -> list[str]:
    return [name + end for end in ENDS]


def _with_player(part: Results, player: int | None) -> Results:
    """Among many players, one has few of the deals, and the others need not be looked at."""
    if player is None:
        return part
    seats = part.tables["seats"]
    deals = seats["deal"][seats["player"] == player]
    return part if len(deals) == len(part) else part.filter(deals)


def estimates(table: pd.DataFrame, column: str, by: Iterable[str] = ("player",)) -> pd.DataFrame:
    """A column's mean and its interval, indexed by group."""
    found = rate(table, column, list(by), progress=False).set_index(list(by))
    return pd.DataFrame({column + end: found["rate" + end].astype(float) for end in ENDS})


def _by_deal(table: TileFrame) -> pd.DataFrame:
    """The table without its matches. Luck and advice ignore the standings, so each deal counts by itself."""
    return pd.DataFrame(table).drop(columns="match", errors="ignore")


def not_negative(estimate: pd.DataFrame) -> pd.DataFrame:
    return estimate.clip(lower=np.minimum(estimate.iloc[:, 0], 0), axis=0)


def _payments(part: Results) -> dict[str, Array]:
    """By row of `seats`, what a win brings and a discarder pays. Two wins on a discard are one deal-in."""
    seats, wins = part.tables["seats"], part.tables["wins"].sort_index()
    fed = wins[wins["discarder"].notna()]
    paid = -part.tables["payments"][list(SEAT_NAMES)].to_numpy()[fed.index, _seat_numbers(fed["discarder"])]
    rows, room = _seat_keys(seats, "seat"), len(part) * len(SEAT_NAMES)

    def by_row(keys: Array, amounts: Array) -> Array:
        return np.where(np.bincount(keys, minlength=room), np.bincount(keys, amounts, room), np.nan)[rows]

    return {
        "win_points": by_row(_seat_keys(wins, "seat"), wins["points"].to_numpy()),
        "deal_in_points": by_row(_seat_keys(fed, "discarder"), paid),
    }


def _seat_numbers(seats: pd.Series) -> Array:
    codes, names = pd.factorize(seats)
    return pd.Index(SEAT_NAMES).get_indexer(pd.Index(names))[codes]


def _seat_keys(table: pd.DataFrame, column: str) -> Array:
    """A number for each deal and seat."""
    return table["deal"].to_numpy() * len(SEAT_NAMES) + _seat_numbers(table[column])


def _add_places(figures: PlayerFigures, matches: TileFrame, places: Sequence[str]) -> None:
    finished = matches[matches["finished"]]
    ranks = finished["final_rank"].to_numpy()
    shares = {f"{name}_share": ranks == place for place, name in enumerate(places, 1)}
    figures.add(
        Cells(finished["player"].to_numpy(), finished["match"].to_numpy()), {"mean_rank": ranks, **shares}
    )


def _add_riichis(figures: PlayerFigures, part: Results) -> None:
    """The events show who declared first, many times sooner than the replay for `riichis` does."""
    found = [np.zeros((2, 0), np.int64)]
    for within, events, spans in part.event_store.batches(np.arange(len(part))):
        places = np.flatnonzero(events >> SORT_SHIFT == RIICHI_DECLARED)
        deals = within[np.searchsorted(spans[:, 1], places, "right")]
        found.append(np.array([deals, events[places] >> SEAT_SHIFT & SEAT_MASK]))
    deals, seats = np.concatenate(found, axis=1)
    is_first, shown = np.diff(deals, prepend=-1) != 0, ~part.starts.hidden_at(deals, seats)
    cells = Cells(part.starts.players_at(deals, seats)[shown], units(part.deals)[deals[shown]])
    figures.add(cells, {"first_riichi": is_first[shown]})
