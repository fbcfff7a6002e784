"""The chance to be ready and to win, and the points to expect, for one player drawing alone."""

from functools import lru_cache
from typing import Any, Unpack

import numpy as np

from mjstats.analysis.hand_tables import (
    barred_faces,
    build_table,
    has_won_on_flowers,
    optional_column,
    score_on_flowers,
    shanten_column,
    text_column,
)
from mjstats.analysis.odds.answers import Answer, Question
from mjstats.analysis.odds.intervals import write_intervals
from mjstats.analysis.odds.records import FIGURES, NONE, POINTS, RED
from mjstats.analysis.odds.search import WEIGHTS
from mjstats.analysis.style import analysis_of
from mjstats.base.errors import HandError, MahjongError, RulesError, quote, suggest, whole_number
from mjstats.base.frames import TileFrame
from mjstats.base.native import Array
from mjstats.rules.checks import true_or_false
from mjstats.rules.options import Rules, RulesLike
from mjstats.rules.situation import SituatedHand, Situation, situate
from mjstats.shapes.tables import NO_WAY
from mjstats.styles import DEFAULT_PRESET
from mjstats.table.moves import DISCARD
from mjstats.table.position.position import Position
from mjstats.tiles.faces import ALL_KINDS, FACE_NAMES, FIRST_RED_FIVE, KINDS, RED_FIVES
from mjstats.tiles.hand import HandLike
from mjstats.tiles.notation import is_bonus_tile

DRAWS_WITHOUT_RULES = 17
MOST_CHANGES = 3
SPLITTER = 2**16 + 1
"""It rounds a float to 37 bits, which is about 11 digits."""
GRAPH_FACES = [face - FIRST_RED_FIVE + RED if face in RED_FIVES else face for face in range(ALL_KINDS)]
"""The number of each face in the graph."""
FIGURE_NAMES = [
    (names, tuple(f"{name}_{end}" for name in names for end in ("low", "high")))
    for names in (("ready", "win"), ("ready", "win", "points"))
]
"""Without rules and with them: the columns of the figures, and of their intervals."""


def odds(
    hand: HandLike | Position,
    rules: RulesLike | None = None,
    *,
    draws: int | None = None,
    aim: str = "win",
    hand_changes: bool | int = False,
    by_draw: bool = False,
    nearest_only: bool = False,
    progress: bool = True,
    **situation: Unpack[Situation],
) -> TileFrame:
    """For each discard, best first: the chances to be `ready` and to `win`, and with rules the mean `points`.

    One player draws `draws` tiles from those unseen, keeps each that brings the hand nearer to a legal win,
    and discards so as to make the most of `aim`. `hand_changes` is how many other draws it may keep; True is
    one. `by_draw` gives a row for each number of draws. `nearest_only` leaves out the discards that go
    backwards, which take most of the time. A row that is not `exact` is an estimate with an interval. If it
    is also `limited`, the search was too large, and the row is that of a simpler player: it errs low.
    For a position, `draws` is by default what the wall still holds for this seat.

    >>> odds("222567m34p33667s4z").iloc[:2, :6].round(4)
      discard  shanten  distance   ready     win  exact
    0      4z        1         1  0.9626  0.5423   True
    1      6s        1         1  0.9240  0.4969   True
    """
    situated = situate(hand, rules, situation)
    if draws is None and isinstance(hand, Position):
        draws = draws_left(hand)
    draw_counts = _read_draw_counts(situated, draws, true_or_false("by_draw", by_draw, MahjongError))
    changes = _read_changes(hand_changes)
    nearest_only = true_or_false("nearest_only", nearest_only, MahjongError)
    progress = true_or_false("progress", progress, MahjongError)
    if not (isinstance(aim, str) and aim in WEIGHTS):
        raise MahjongError(f"There is no aim {quote(aim)}. {suggest(aim, WEIGHTS)}")
    if situated.rules is None and aim == "points":
        raise RulesError(f"aim='points' needs rules to score by, such as rules={DEFAULT_PRESET!r}.")
    if situated.rules is not None:
        situated.require_whole("its points")
    analysis = analysis_of(situated.rules)
    if situated.must_discard:
        barred = barred_faces(hand)
        faces = {
            GRAPH_FACES[face]: face for face in analysis.discardable_faces(situated) if face not in barred
        }
        shanten = dict(zip(faces, analysis.shanten_after(situated, list(faces.values())), strict=True))
    else:
        faces, shanten = {NONE: NONE}, {NONE: analysis.shanten_and_accepted(situated)[0]}
    if situated.riichi:  # the hand is ready, and stays as it is
        changes, shanten = 0, {face: after for face, after in shanten.items() if after == 0}
        if not shanten:
            raise HandError(f"riichi=True needs a ready hand, and {situated.hand} is not.")
    question = Question(list(shanten), aim, draw_counts, changes, nearest_only, progress)
    answers = (_won_on_flowers if has_won_on_flowers(situated) else analysis.odds)(situated, question)
    answers = _best_first(answers, aim, situated, faces)
    repeated = [one for one in answers for _ in draw_counts]
    names = [None if one.face == NONE else FACE_NAMES[faces[one.face]] for one in repeated]
    columns: dict[str, Any] = {"discard": text_column(names)}
    if by_draw:
        columns["draws"] = np.tile(draw_counts, len(answers))
    columns["shanten"] = shanten_column([shanten[one.face] for one in repeated])
    columns["distance"] = optional_column(
        [one.lacking - 1 if one.lacking < NO_WAY else None for one in repeated]
    )
    return build_table(columns | _figure_columns(answers, situated.rules is not None))


def draws_left(position: Position) -> int:
    """How often a seat will still draw if nobody claims. Flowers yet to come are no draws."""
    facts, rules = position.facts, position.rules
    tiles = facts.tiles_left
    if rules.record["flowers"] and tiles > 0:
        unseen = rules.bonus_tile_count - sum(map(is_bonus_tile, facts.face_up()))
        elsewhere = sum(rules.hand_size + other.turns for other in facts.seats if other.flowers is None)
        tiles -= round(unseen * tiles / (tiles + elsewhere + int(rules.record["dead_wall"])))
    in_turn = facts.offer.seat if facts.offer else facts.seat
    tiles -= facts.offer is not None and facts.offer.sort != DISCARD  # a replacement comes first
    in_play = [seat for seat, other in enumerate(facts.seats) if not other.retired]
    drawn_before = (in_play.index(facts.seat) - in_play.index(in_turn) - 1) % len(in_play)
    return len(range(drawn_before, tiles, len(in_play)))


def _read_draw_counts(situated: SituatedHand, draws: object, by_draw: bool) -> list[int]:
    """The numbers of draws to answer for."""
    drawable = ALL_KINDS if situated.uses_card else KINDS
    rules, unseen = situated.rules, sum(situated.all_left.data[:drawable])
    if draws is not None:
        most = whole_number("draws", draws)
        if most > unseen:
            raise MahjongError(f"draws can't be {most}: only {unseen} tiles are unseen.")
    elif rules is None:
        most = min(DRAWS_WITHOUT_RULES, unseen)
    else:
        most = min(_draws_in_a_deal(rules, drawable), unseen)
    return list(range(1, most + 1)) if by_draw and most else [most]


@lru_cache(maxsize=64)
def _draws_in_a_deal(rules: Rules, drawable: int) -> int:
    live = sum(rules.copies[:drawable]) - int(rules.record["dead_wall"]) - rules.players * rules.hand_size
    return max(live, 0) // rules.players


def _read_changes(hand_changes: object) -> int:
    if isinstance(hand_changes, bool | np.bool_):
        return int(hand_changes)
    return whole_number("hand_changes", hand_changes, 0, MOST_CHANGES)


def _won_on_flowers(situated: SituatedHand, question: Question) -> list[Answer]:
    figures = np.ones((len(question.draw_counts), FIGURES))
    figures[:, POINTS] = score_on_flowers(situated)["payments"][situated.seat]
    exact = np.ones(len(figures), bool)
    return [Answer(face, 0, 0, figures, np.zeros_like(figures), exact) for face in question.faces]


def _best_first(
    answers: list[Answer], aim: str, situated: SituatedHand, faces: dict[int, int]
) -> list[Answer]:
    """Of discards with the same figures the less useful tile goes first, or without rules the lower."""
    ranks = [_rank(one, aim) for one in answers]
    tied = [faces[one.face] for one, rank in zip(answers, ranks, strict=True) if ranks.count(rank) > 1]
    losses = {}
    if tied and situated.rules is not None:
        losses = dict(zip(tied, analysis_of(situated.rules).tile_losses(situated, tied), strict=True))
    places = list(faces)
    keys = {
        one.face: (rank, losses.get(faces[one.face]), places.index(one.face))
        for one, rank in zip(answers, ranks, strict=True)
    }
    return sorted(answers, key=lambda one: keys[one.face])


def _rank(one: Answer, aim: str) -> tuple[float, ...]:
    """Lower is better. Figures that differ only by rounding are tied."""
    ready, won, points = map(_rounded, one.figures[-1].tolist())
    return (-won, -points, -ready, one.lacking) if aim == "win" else (-points, -won, -ready, one.lacking)


def _rounded(figure: float) -> float:
    """Veltkamp's splitting, which is many times quicker than rounding as text."""
    scaled = figure * SPLITTER
    return scaled - (scaled - figure)


def _figure_columns(answers: list[Answer], with_points: bool) -> dict[Any, Array]:
    names, interval_names = FIGURE_NAMES[with_points]
    figures = np.concatenate([one.figures for one in answers])
    margin = np.concatenate([one.margin for one in answers])
    values, ends = np.empty((len(names), len(figures))), np.empty((len(interval_names), len(figures)))
    write_intervals(figures, margin, values, ends)
    flags = [(exact, one.limited and not exact) for one in answers for exact in one.exact.tolist()]
    return {names: values, ("exact", "limited"): np.array(flags).T, interval_names: ends}
