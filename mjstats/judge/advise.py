"""`advise`: reading its question, and putting each action's figures in order."""

from numbers import Real
from typing import Any

import numpy as np

from mjstats.base.errors import MahjongError, RulesError, quote, suggest
from mjstats.base.files import PathLike
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.base.watching import watching
from mjstats.judge.advice import Advice
from mjstats.rules.checks import true_or_false
from mjstats.rules.constants import STICK
from mjstats.rules.options import RulesLike
from mjstats.rules.situation import refuse_beside_position
from mjstats.table.position.position import Position
from mjstats.tiles.hand import HandLike

AIMS = ("points", "rank")
MOST_EFFORT = 50
QUICK_EFFORT = 4
"""Up to this, a search is over before a progress bar would appear."""
CLOSE_POINTS = 0.008
"""As a share of `Options.scale`, in ordinary wins: see "Too close to call" in docs/advice.md."""
CLOSE_PLACES = 0.003
DECIMALS = 6
"""Figures are rounded, so that actions which differ only in their suit come out equal."""


def advise(
    position: Position | HandLike,
    rules: RulesLike | None = None,
    *,
    aim: str = "points",
    effort: float = 1,
    weights: PathLike | None = None,
    progress: bool = True,
    **keywords: Any,
) -> TileFrame:
    """Every legal action, best first, with its expected `points`, its chances and a `reason`.

    Give a `Position`, or a hand, its rules and the keywords of one. In a match there is also `final_rank`,
    and `aim="rank"` orders by it. A greater `effort` searches further; 0 asks the networks alone. `weights`
    is a file trained for your own rules.

    >>> advise("123456m23p67888s1z", "riichi", turn=5).loc[0, ["action", "tiles"]].tolist()
    ['riichi', '1z']
    """
    asked = read_position(position, rules, keywords)
    progress = true_or_false("progress", progress, MahjongError)
    return advice_for(asked, read_aim(aim), read_effort(effort), weights, progress).table()


def advice_for(
    asked: Position, aim: str, effort: float, weights: PathLike | None, progress: bool = False
) -> Advice:
    """What `advise` finds, once the aim is seen to suit the position."""
    if aim == "rank" and asked.rules.uses_card:
        raise RulesError("Under a card the advice is in points alone. Leave out aim='rank'.")
    if aim == "rank" and asked.passing:
        raise MahjongError("Before the first discard the advice is in points alone. Leave out aim='rank'.")
    if aim == "rank" and asked.round is None:
        raise MahjongError(
            "aim='rank' needs a position in a match. Give its round, such as round='S4', and scores."
        )
    return find_advice(asked, effort, aim, weights, with_places=asked.round is not None, progress=progress)


def read_aim(aim: object) -> str:
    if not isinstance(aim, str) or aim not in AIMS:
        raise MahjongError(f"There is no aim {quote(aim)}. {suggest(aim, AIMS)}")
    return aim


def read_effort(effort: object) -> float:
    if isinstance(effort, bool) or not isinstance(effort, Real) or not 0 <= float(effort) <= MOST_EFFORT:
        raise MahjongError(f"effort must be a number from 0 to {MOST_EFFORT}, not {quote(effort)}.")
    return float(effort)


def find_advice(
    position: Position,
    effort: float,
    aim: str = "points",
    weights: PathLike | None = None,
    *,
    with_places: bool = False,
    progress: bool = False,
) -> Advice:
    """The advice on a question that has been checked."""
    if position.rules.uses_card and weights is None:
        from mjstats.judge.by_rollouts import advise_by_rollouts

        return advise_by_rollouts(position, effort, progress)
    with watching("searching", shown=progress and effort > QUICK_EFFORT):
        return _advise_by_networks(position, aim, effort, weights, with_places)


def read_position(given: Position | HandLike, rules: RulesLike | None, keywords: dict[str, Any]) -> Position:
    if isinstance(given, Position):
        refuse_beside_position(given, rules, keywords)
        return given
    if rules is None:
        raise RulesError(
            "Advice on a hand needs rules, as in mj.advise(hand, rules). A Position has its own."
        )
    return Position(given, rules, **keywords)


def _advise_by_networks(
    position: Position, aim: str, effort: float, weights: PathLike | None, with_places: bool
) -> Advice:
    from mjstats.judge.opening import advise_on_opening
    from mjstats.judge.options import rate_position
    from mjstats.judge.places import expected_places
    from mjstats.judge.reasons import Reasons
    from mjstats.judge.refining import refine
    from mjstats.players.learned.preparation import load_model

    model = load_model(position.rules, weights)
    if position.passing:
        return advise_on_opening(position, model, effort)
    options = rate_position(position, model)
    is_usual = refine(options, effort)
    points = options.points.round(DECIMALS)
    paid = STICK * position.facts.has_paid_stick(position.facts.seat)
    figures = {
        "points": points * options.unit + paid,
        "win": options.win,
        "deal_in": options.deal_in,
        "risk": options.risk,
    }
    if with_places:
        figures["final_rank"] = expected_places(options).round(DECIMALS)
    order = np.lexsort((~is_usual, -points, *([figures["final_rank"]] if aim == "rank" else [])))
    rows = _best_of_each_move(options.moves, order)
    too_close = abs(points[rows[0]] - points[rows]) <= CLOSE_POINTS * options.scale
    if aim == "rank":
        gaps = figures["final_rank"][rows] - figures["final_rank"][rows[0]]
        too_close = (gaps <= CLOSE_PLACES) & (too_close | (gaps > 0))
    reasons, actions = Reasons(options), {action.move: action for action in position.actions}
    texts = [reasons.text(rows[0], rows[1] if rows[1:] else None, is_best=True)]
    texts += [reasons.text(row, rows[0], is_best=False) for row in rows[1:]]
    chosen = [actions[int(options.moves[row])] for row in rows]
    return Advice(chosen, {name: values[rows] for name, values in figures.items()}, too_close, texts)


def _best_of_each_move(moves: Array, order: Array) -> list[int]:
    """A claim is rated once for each discard that may follow it. Only its first in `order` is kept."""
    best: dict[int, int] = {}
    for index in order.tolist():
        best.setdefault(int(moves[index]), index)
    return list(best.values())
