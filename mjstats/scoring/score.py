"""`score` and the `Score` that it gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Unpack

from mjstats.base.errors import MahjongError, RulesError
from mjstats.base.native import Record
from mjstats.rules.loading import RulesLike, load_rules
from mjstats.rules.options import Rules
from mjstats.rules.situation import SeatView, Situation
from mjstats.scoring.circumstances import Circumstances, read_circumstances
from mjstats.scoring.explanation import describe, explanation_of, furiten_tiles
from mjstats.scoring.plain_wins import plain_figures
from mjstats.scoring.scorers import score_wins
from mjstats.styles import DEFAULT_PRESET
from mjstats.tiles.faces import SEAT_NAMES
from mjstats.tiles.hand import Hand, HandLike

FOUND_LATER = ("hand", "reason", "_win", "_record")
"""The fields of a plainly written win's `Score` that are filled in when they are first asked for."""


@dataclass(frozen=True, repr=False)
class Score:
    """What a hand is worth and who pays. A notebook draws it, and `print` gives the same as text."""

    __module__ = "mjstats"

    hand: Hand
    """The hand with its winning tile."""
    rules: Rules
    legal: bool
    reason: str | None
    """Why the hand may not be declared; None when it may."""
    patterns: dict[str, int]
    """What each pattern adds. For a classical multiplier it is the factor."""
    value: int
    """Fan, han, tai or points, as `unit` says."""
    fu: int | None
    """Riichi only. A true yakuman has 0."""
    payments: dict[str, int]
    """Each seat's gain; all 0 unless the win is legal."""
    points: int
    """The winner's gain."""
    _win: Circumstances = field(compare=False)
    _record: Record = field(compare=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in FOUND_LATER or "_asked" not in vars(self):
                raise AttributeError(f"'Score' object has no attribute {name!r}")
            whole = score_in_full(*self._asked)
            vars(self).update({field: getattr(whole, field) for field in FOUND_LATER})
            return vars(self)[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *FOUND_LATER})

    @property
    def unit(self) -> str:
        """`fan`, `han`, `tai` or `points`."""
        return self.rules.unit

    @property
    def money(self) -> dict[str, float]:
        """`payments` at the rules' `stake`."""
        return self.rules.as_money(self.payments)

    @property
    def assumed(self) -> dict[str, Any]:
        """The keywords of `score` that were given or assumed, such as the seat and the discarder."""
        return self._win.keywords()

    @property
    def groups(self) -> tuple[str, ...]:
        """The hand as it was split: concealed sets, the pair, declared sets, then flowers."""
        return self._groups[0]

    @property
    def winning_group(self) -> int | None:
        """Which of `groups` the winning tile completed."""
        return self._groups[1]

    @property
    def fu_breakdown(self) -> list[tuple[str, int]]:
        """Where the fu come from, with the rounding, so that they add up to `fu`."""
        return explanation_of(self.rules).fu_parts(self._win, self._record, self.groups) if self.fu else []

    @property
    def limit(self) -> str | None:
        """The limit that the hand reached, such as `mangan`, `yakuman` or `limit`."""
        return explanation_of(self.rules).limit_name(self.rules, self.value, self.fu) if self.legal else None

    @cached_property
    def _groups(self) -> tuple[tuple[str, ...], int | None]:
        return explanation_of(self.rules).groups(self._win, self._record)

    def __repr__(self) -> str:
        return describe(self)

    def _repr_html_(self) -> str:
        from mjstats.ui.display import score_html

        return score_html(self)


def score(
    hand: HandLike,
    rules: RulesLike | None = None,
    *,
    winning_tile: str | EllipsisType | None = ...,
    self_draw: bool = False,
    discarder: str | None = None,
    last_tile: bool = False,
    after_kong: bool = False,
    robbing: bool = False,
    first_turn: bool = False,
    double_riichi: bool = False,
    ippatsu: bool = False,
    ura_indicators: str = "",
    liable: str | None = None,
    after_flower: bool = False,
    kong_on_kong: bool = False,
    kong_discard: bool = False,
    last_of_kind: bool = False,
    **situation: Unpack[Situation],
) -> Score:
    """What a winning hand is worth. Of all splits and places for the winning tile, the best paid stands.

    `hand` holds the winning tile, or is one tile short. Without `self_draw` or `discarder`, the player to the
    left discarded. An incomplete or too cheap hand is not `legal`; a situation that can't occur is an error.

    >>> score("123p678s555m777z11z", "hong_kong", winning_tile="1z")
    123p 678s 555m 777z 11z
    hong_kong, East round: South wins on 1z from East
      concealed    1
      dragon_pung  1
      no_flowers   1
    3 fan: E -8, S +8
    """
    if isinstance(hand, SeatView):
        raise MahjongError(
            "score takes a hand, not a position. mj.waits(position) says what each wait is worth, and "
            "position.actions whether it may win now."
        )
    if rules is None:
        raise RulesError(f"A score needs rules, such as {DEFAULT_PRESET!r}.")
    if winning_tile is ...:
        raise MahjongError("A score needs the tile that completed the hand, as in winning_tile='5p'.")
    loaded = load_rules(rules)
    how = {
        "winning_tile": winning_tile,
        "self_draw": self_draw,
        "discarder": discarder,
        "last_tile": last_tile,
        "after_kong": after_kong,
        "robbing": robbing,
        "first_turn": first_turn,
        "double_riichi": double_riichi,
        "ippatsu": ippatsu,
        "ura_indicators": ura_indicators,
        "liable": liable,
        "after_flower": after_flower,
        "kong_on_kong": kong_on_kong,
        "kong_discard": kong_discard,
        "last_of_kind": last_of_kind,
    }
    text = hand.text if isinstance(hand, Hand) and not hand.for_card else hand
    figures = plain_figures(text, loaded, how | situation) if type(text) is str else None
    if figures is None:
        return score_in_full(hand, loaded, how, situation)
    scored = object.__new__(Score)
    vars(scored).update(figures, rules=loaded, _asked=(hand, loaded, how, situation))
    if figures["legal"]:
        vars(scored)["reason"] = None
    return scored


def score_in_full(
    hand: HandLike, rules: Rules, how: Mapping[str, Any], situation: Mapping[str, Any]
) -> Score:
    """`score` for a win in any notation and any situation, with every check and its message."""
    win = read_circumstances(hand, rules, how, situation)
    record = score_wins(win.as_array(), rules)[0]
    explanation = explanation_of(rules)
    patterns, payments, reason = explanation.pattern_values(rules, record), record["payments"].tolist(), None
    if not record["legal"]:
        reason = explanation.why_not(win, record, patterns)
    elif waits := furiten_tiles(win):
        reason = f"Furiten: the hand waits for {waits}, which the player has discarded, so it must self-draw."
        payments = [0] * rules.players
    return Score(
        hand=win.situated.hand,
        rules=rules,
        legal=reason is None,
        reason=reason,
        patterns=patterns,
        value=int(record["value"]),
        fu=int(record["fu"]) if rules.has_fu else None,
        payments=dict(zip(SEAT_NAMES[: rules.players], payments, strict=False)),
        points=payments[win.situated.seat],
        _win=win,
        _record=record,
    )
