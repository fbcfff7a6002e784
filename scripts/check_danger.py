"""Set the predictions of `mj.danger` beside what the opponents really held, for docs/danger.md.

python -m scripts.check_danger riichi hong_kong_club data/rules/ema.toml --field expert
python -m scripts.check_danger --logs FOLDER
"""

import argparse
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd

import mjstats as mj
from mjstats.results.positions import Replayed
from mjstats.table.hands import hand_of
from mjstats.table.moves import DECLARE_RIICHI, DISCARD, unpack_move
from mjstats.tiles.faces import FACE_BY_NAME, KIND_OF_FACE, SEAT_NAMES

SEED = 20_260_002
"""Training has small seeds, and its own deal numbers."""
DEAL_IN_BANDS = (0, 0.01, 0.03, 0.06, 0.1, 0.15, 0.25, 1)
READY_BANDS = (0, 0.03, 0.1, 0.3, 0.6, 1)
RANK_CLASSES = (
    dict.fromkeys("19", "1, 9") | dict.fromkeys("2378", "2, 3, 7, 8") | dict.fromkeys("0456", "4-6")
)


def judged_tiles(results: mj.Results, share: float, players: int | None = None) -> pd.DataFrame:
    """`danger` at a random share of the discards, with `is_ready`, `wins` and `riichi` from the true hands.

    `blind` is the `deal_in` of the call with keywords, which reads no order.
    """
    rows = []
    for deal, replayed in _discards(results, share, players):
        position = replayed.position
        danger = mj.danger(position).to_dict("records")
        for number, known in enumerate(position.facts.seats):
            seat = SEAT_NAMES[number]
            if seat == position.seat:
                continue
            winning = _winning_kinds(position, number, replayed.table["seats"][number])
            blind = _by_keywords(position, seat) if winning else {}
            facts = {"deal": deal, "is_ready": bool(winning), "riichi": known.riichi_turn > 0}
            for row in (row for row in danger if row["seat"] == seat):
                wins = KIND_OF_FACE[FACE_BY_NAME[row["tile"]]] in winning
                rows.append(row | facts | {"wins": wins, "blind": blind.get(row["tile"], np.nan)})
    return pd.DataFrame(rows)


def _discards(results: mj.Results, share: float, players: int | None) -> Iterator[tuple[int, Replayed]]:
    random = np.random.default_rng(0)
    for deal in range(len(results)):
        replayed = Replayed(results, deal)
        if players not in (None, replayed.rules.players):
            continue
        move = replayed.skip(random.geometric(share) - 1)
        while move is not None:
            if unpack_move(move)[0] in (DISCARD, DECLARE_RIICHI):
                yield deal, replayed
            move = replayed.skip(random.geometric(share))


def _by_keywords(position: mj.Position, seat: str) -> dict[str, float]:
    shown = {"pile": position.discarded[seat], "melds": position.melds[seat], "passed": position.passed[seat]}
    table = mj.danger(position.hand, position.rules, already_seen=True, **shown, **position.situation)
    return dict(zip(table["tile"], table["deal_in"], strict=True))


def _winning_kinds(position: mj.Position, seat: int, held: Any) -> set[int]:
    """By `mj.waits`, and not by the engine from which the model learned. `held` is the true `SEAT`."""
    rules, known, hand = position.rules, position.facts.seats[seat], hand_of(held)
    if held["won"] or mj.shanten(hand, rules) != 0 or held["held"] & held["void"]:
        return set()
    declared = {"riichi": True} if known.riichi_turn else {}
    waits = _waits(
        hand, rules, seat=SEAT_NAMES[seat], prevailing=SEAT_NAMES[position.facts.prevailing], **declared
    )
    barred = {KIND_OF_FACE[thrown.face] for thrown in known.pile or ()} if rules.has_furiten else set()
    if held["passed_win"] or held["furiten"] or barred & waits.keys():
        return set()
    return {kind for kind, legal in waits.items() if legal}


@lru_cache(maxsize=64)
def _waits(hand: mj.Hand, rules: mj.Rules, **situation: Any) -> dict[int, bool]:
    table = mj.waits(hand, rules, **situation)
    return dict(zip(map(FACE_BY_NAME.get, table["tile"].tolist()), table["legal"].tolist(), strict=True))


def judged_costs(results: mj.Results, players: int | None = None) -> pd.DataFrame:
    """The `cost` of each discard that dealt in, and what was `paid`. Wins with a liable seat are left out."""
    discards = results.decisions().query("dealt_in and action in ('discard', 'riichi')")
    discards = discards.drop_duplicates("deal", keep=False)
    steps, wins, rows = dict(zip(discards["deal"], discards["step"], strict=True)), results.wins, []
    for win in wins[~wins["self_draw"] & wins["deal"].isin(steps)].to_dict("records"):
        deal, hand = win.pop("deal"), win.pop("hand")
        position = results.position(deal, step=steps[deal])
        if players not in (None, position.rules.players) or isinstance(win.get("liable"), str):
            continue
        costs = mj.danger(position).set_index(["seat", "tile"])["cost"]
        if (win["seat"], win["winning_tile"]) in costs.index:
            keywords = {key: value for key, value in win.items() if key not in ("value", "fu", "points")}
            paid = -mj.score(hand, position.rules, **keywords).payments[position.seat]
            rows.append((deal, costs[win["seat"], win["winning_tile"]], paid))
    return pd.DataFrame(rows, columns=["deal", "cost", "paid"])


def beside(table: pd.DataFrame, said: str, outcome: str, by: Any = "all") -> pd.DataFrame:
    """The mean prediction, `said`, beside the mean outcome and its interval, whose unit is the deal."""
    table = table.assign(group=by).dropna(subset="group")
    rates = mj.rate(table, outcome, by="group")
    return rates.assign(said=table.groupby("group")[said].mean()[rates["group"]].to_numpy())


def log_loss(said: pd.Series, outcomes: pd.Series) -> float:
    return float(-np.log(np.where(outcomes, said, 1 - said).clip(1e-6)).mean())


def tile_class(row: Any) -> str | None:
    """From the reason, for an opponent in riichi."""
    words = row.reason.split(";")[0].split(" of ")[0]
    if row.tile.endswith("z"):
        return "honour" if row.deal_in > 0 else None
    return {"suji": words, "half suji": words, "no suji": f"no suji: {RANK_CLASSES[row.tile[0]]}"}.get(words)


def report(name: str, results: mj.Results, share: float, players: int | None) -> None:
    tiles, costs = judged_tiles(results, share, players), judged_costs(results, players)
    live, quiet = tiles[tiles["is_ready"]], tiles[~tiles["riichi"]]
    band, thirds = partial(pd.cut, labels=False), pd.qcut(costs["cost"].rank(method="first"), 3, labels=False)
    tables = {
        "deal_in": beside(live, "deal_in", "wins"),
        "by band": beside(live, "deal_in", "wins", band(live["deal_in"], DEAL_IN_BANDS)),
        "with keywords": beside(live, "blind", "wins"),
        "ready": beside(quiet, "ready", "is_ready"),
        "ready by band": beside(quiet, "ready", "is_ready", band(quiet["ready"], READY_BANDS)),
        "cost": beside(costs, "cost", "paid"),
        "cost by third": beside(costs, "cost", "paid", thirds),
    }
    if len(declared := live[live["riichi"]]):
        tables["riichi"] = beside(declared, "deal_in", "wins", [*map(tile_class, declared.itertuples())])
    print(f"\n{name}", pd.concat(tables).droplevel(1).round(3).to_string(), sep="\n")
    losses = {said: round(log_loss(live[said], live["wins"]), 4) for said in ("deal_in", "blind")}
    print("log loss:", losses, "ready", round(log_loss(quiet["ready"], quiet["is_ready"]), 4))
    print("tiles said to be safe that could deal in:", (tiles["wins"] & (tiles["deal_in"] == 0)).sum())


def fresh_matches(rules: str, deals: int, field: str) -> mj.Results:
    """Whole matches, for their counters and later rounds, of about so many deals."""
    play = partial(mj.simulate, rules, players=field, seed=SEED, workers=1, progress=False)
    return play(matches=-(-deals * 2 // len(play(matches=2))))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules", nargs="*", help="presets or rule files")
    parser.add_argument("--logs", nargs="+", help="riichi logs, of which the four-player games count")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--share", type=float, default=0.03, help="of the decisions")
    parser.add_argument("--field", default="expert", help="who plays")
    options = parser.parse_args()
    for rules in options.rules:
        report(rules, fresh_matches(rules, options.deals, options.field), options.share, None)
    if options.logs:
        report("real games", mj.read_logs(options.logs), options.share, 4)


if __name__ == "__main__":
    main()
