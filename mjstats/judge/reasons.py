"""Why one option is better or worse than another, in a player's words. Every phrase states a figure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mjstats.base.errors import counted
from mjstats.judge.options import Options
from mjstats.players import settings as s
from mjstats.players.learned.inputs import STRAIGHT, THREE_SUITS
from mjstats.players.learned.prospects import USUAL_UNSEEN
from mjstats.scoring.explanation import WIND_NAMES
from mjstats.scoring.records import NOBODY
from mjstats.table.moves import CLAIM_CHOW, CLAIM_PUNG, DECLARE_WIN, NINE_TERMINALS, unpack_move
from mjstats.tiles.faces import FACE_NAMES, KIND_OF_FACE, KINDS, SEAT_NAMES

PLAN_NAMES = {
    s.CHOWS_WIDTH: "all chows",
    s.PUNGS_WIDTH: "all pungs",
    s.SIMPLES_WIDTH: "all simples",
    s.FLUSH_WIDTH: "a half flush",
    s.PURE_WIDTH: "a full flush",
    s.PAIRS_WIDTH: "pairs",
    s.RARE_WIDTH: "a special hand",
    s.FLUSH_PUNGS_WIDTH: "a flush of pungs",
    STRAIGHT: "a straight",
    THREE_SUITS: "three like chows",
}
OWN_PLAN_NAME = "a pattern"
"""With patterns of a house's own, a sort of plan may stand for any of them."""
MOST_PHRASES = 2
# The least difference that is worth a phrase
LOSS_WORTH_SAYING, PLAN_WORTH_SAYING, WIN_WORTH_SAYING = 0.006, 0.12, 0.005
PAYMENT_WORTH_SAYING = 1.2
LEAST_CHANCE = 0.001
"""With less chance to win, a hand's shape and worth explain nothing."""


class HandLeft(NamedTuple):
    """What an option leaves."""

    distance: int
    width: int  # the unseen tiles that bring it nearer
    bonus: int
    plans: np.ndarray  # the share of its prospects in each sort
    is_furiten: bool
    is_declared: bool
    can_win: bool  # if it is ready


class Reasons:
    def __init__(self, options: Options) -> None:
        self._options = options
        deal, rules = options.judgements[0]["deal"], options.position.rules
        unseen = (
            sum(rules.copies[:KINDS])
            - deal["play"]["seen"][:KINDS].sum()
            - len(options.position.facts.concealed())
        )
        x = options.inputs
        widths = np.rint(x["width"] * 30 * max(unseen, 1) / USUAL_UNSEEN).astype(int)
        self._hands = [
            HandLeft(*fields)
            for fields in zip(
                x["distance"].argmax(axis=1).tolist(),
                widths.tolist(),
                np.rint(2 * x["bonus"]).astype(int).tolist(),
                x["plan_share"] / 2,
                (x["furiten"] > 0).tolist(),
                (x["riichi"] > 0).tolist(),
                (x["live_waits"].sum(axis=1) > 0).tolist(),
                strict=True,
            )
        ]
        self._threats = (
            options.danger["waited_on"] * (options.danger["ready"] * options.danger["cost"])[:, None]
        )

    def text(self, index: int, rival: int | None, *, is_best: bool) -> str:
        """For the best option, where it beats its rival. For another, where it falls short of the best."""
        options = self._options
        sort = unpack_move(int(options.moves[index]))[0]
        if sort == DECLARE_WIN:
            return "wins now"
        if sort == NINE_TERMINALS:
            return "ends the deal with no payment"
        if rival is None:
            return "the only action"
        lead = [f"then throw {FACE_NAMES[options.thrown[index]]}"] if sort in (CLAIM_CHOW, CLAIM_PUNG) else []
        if not options.is_rated[rival]:
            return ", ".join([*lead, "passes up the win" if options.win[rival] else "plays on"])
        better, worse = (index, rival) if is_best else (rival, index)
        phrases = [pair[not is_best] for pair in self._advantages(better, worse)][:MOST_PHRASES]
        return ", ".join([*lead, *phrases])

    def _advantages(self, better: int, worse: int) -> Iterator[tuple[str, str]]:
        """The plainest first, each as it is said of the better option and of the worse."""
        found = [*self._safety(better, worse), *self._readiness(better, worse)]
        may_win = self._options.win[better] >= LEAST_CHANCE
        if may_win or self._hands[better].distance <= 1:  # to be ready at the end can pay too
            found += self._shape(better, worse)
        if may_win:
            found += self._value(better, worse)
        yield from found or [self._outlook(better, worse)]

    def _safety(self, better: int, worse: int) -> Iterator[tuple[str, str]]:
        options = self._options
        own, theirs = self._threat_of(better), self._threat_of(worse)
        if theirs.sum() - own.sum() < LOSS_WORTH_SAYING:
            return
        seat = int((theirs - own).argmax())
        name = WIND_NAMES[SEAT_NAMES[seat]]
        risk = f"deals in {options.risk[worse]:.0%}" if options.risk[worse] >= 0.01 else "a risk"
        if options.thrown[better] == NOBODY:
            yield "throws nothing risky", f"{risk}, most of all to {name}"
        else:
            yield f"{'safer' if own[seat] else 'safe'} against {name}", f"{risk}, most of all to {name}"

    def _threat_of(self, index: int) -> np.ndarray:
        face = self._options.thrown[index]
        return self._threats[:, KIND_OF_FACE[face]] if face != NOBODY else np.zeros(len(self._threats))

    def _readiness(self, better: int, worse: int) -> Iterator[tuple[str, str]]:
        one, other = self._hands[better], self._hands[worse]
        if other.distance == 0 and not other.can_win and other.width and (one.can_win or one.distance):
            yield "keeps a win that the rules allow", "ready, but not worth enough to win"
        if other.is_furiten and not one.is_furiten:
            yield "avoids furiten", "furiten"
        declaring = "riichi" if self._options.position.rules.has_sticks else "declaring"
        if one.is_declared and not other.is_declared and other.distance == 0:
            yield f"{declaring} pays more", f"pays less without {declaring}"
        if other.is_declared and not one.is_declared:
            if one.distance == 0 and self._options.win[better] > self._options.win[worse]:
                yield f"wins more often without {declaring}", f"{declaring} wins less often"
            else:
                yield "stays free to change or fold", f"{declaring} can't change or fold"

    def _shape(self, better: int, worse: int) -> Iterator[tuple[str, str]]:
        one, other = self._hands[better], self._hands[worse]
        if 0 < one.distance < other.distance:
            yield "a step nearer", "a step further from ready"
        elif one.distance < other.distance:
            yield "ready" if one.can_win else "ready in shape, but it can't win yet", "not ready"
        elif one.distance == other.distance and one.width > other.width:
            tiles = counted(one.width - other.width, "tile")
            yield f"wider by {tiles}", f"narrower by {tiles}"

    def _value(self, better: int, worse: int) -> Iterator[tuple[str, str]]:
        options, one, other = self._options, self._hands[better], self._hands[worse]
        rules = options.position.rules
        if rules.has_dora and one.bonus > other.bonus:
            yield "keeps the dora" if options.position.offered is None else "gains a dora", "a dora fewer"
        sort = max(PLAN_NAMES, key=lambda sort: one.plans[sort] - other.plans[sort])
        if one.plans[sort] - other.plans[sort] >= PLAN_WORTH_SAYING:
            name = OWN_PLAN_NAME if rules.own_patterns else PLAN_NAMES[sort]
            yield f"better for {name}", f"worse for {name}"
        elif options.inputs["closed"][better] > options.inputs["closed"][worse] and rules.has_riichi:
            yield "stays closed", "opens the hand"
        elif one.is_declared == other.is_declared and one.bonus <= other.bonus:
            size, other_size = options.gain[[better, worse]] / np.maximum(options.win[[better, worse]], 0.05)
            if size > PAYMENT_WORTH_SAYING * other_size:
                yield "a bigger win", "a smaller win"

    def _outlook(self, better: int, worse: int) -> tuple[str, str]:
        """When nothing plainer tells them apart."""
        options = self._options
        wins, deals_in = (
            options.win[better] - options.win[worse],
            options.deal_in[worse] - options.deal_in[better],
        )
        if max(wins, deals_in) >= WIN_WORTH_SAYING:
            if wins >= deals_in:
                return "wins more often", "wins less often"
            return "deals in less often", "deals in more often"
        if options.gain[better] - options.gain[worse] >= options.loss[worse] - options.loss[better]:
            return "a little more to gain", "a little less to gain"
        return "a little less to lose", "a little more to lose"
