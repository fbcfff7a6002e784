"""Takes logged games to the table, and keeps the rows of the deals that stand."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mjstats.base.native import Array, new_record, record_type
from mjstats.logs.deal_array import PLACES
from mjstats.logs.events import Unreadable
from mjstats.logs.game import Fault, Game, LoggedDeal, PassedOver
from mjstats.logs.game_rules import rules_of, style_of
from mjstats.logs.one_seat import hide_placeholders, settle_from_log
from mjstats.logs.packed_deals import PackedDeals, join_deals, pack_deals
from mjstats.logs.refusals import explain_refusal
from mjstats.logs.rulings import DONE, HIDES_HANDS, OTHER_PLAYERS, RULING, SHEET_IS_FULL, play_deals
from mjstats.results.chunk import Chunk, take_chunk
from mjstats.results.sheet import SHEET, SHEET_DEALS
from mjstats.rules.options import Rules
from mjstats.table.setup import face_counts, set_table
from mjstats.table.state import DEAL

KEPT_DEAL = record_type(
    ("number", np.int32),  # within its file
    ("players", np.int8),
    ("has_recorded", np.bool_),
    ("hidden", np.bool_, PLACES),
    ("game", np.int64),
    ("recorded", np.int64, PLACES),
    ("fingerprint", np.int64),
)
"""What is known of a deal that stands, besides its rows. `RULING` explains the fields."""


@dataclass
class Refereed:
    """Some consecutive games. In `chunks`, a match is a game's index here, and a player a place at it."""

    files: list[str] = field(default_factory=list)  # by game, as the next two
    names: list[list[str]] = field(default_factory=list)
    faults: list[list[Fault]] = field(default_factory=list)
    chunks: list[Chunk] = field(default_factory=list)
    kept: list[Array] = field(default_factory=list)

    def skipped(self) -> list[tuple[str, Fault]]:
        return [
            (file, fault)
            for file, faults in zip(self.files, self.faults, strict=True)
            for fault in sorted(faults, key=lambda fault: fault.deal or 0)
        ]


class Waiting(NamedTuple):
    index: int  # type: ignore[assignment]
    game: Game
    deals: PackedDeals


class Referee:
    """Games wait until one call of the kernel can play many, so that other threads run meanwhile.

    `style` is that of the games before these, if there were any.
    """

    def __init__(self, rules: Rules | None, style: str | None = None) -> None:
        self.style = rules.style if rules else style
        self.has_failed = False
        """Whether a fault has been found that is an error."""
        self.table = new_record(DEAL)
        self._chosen = rules
        self._rules: Rules | None = None
        self._sheet = new_record(SHEET)
        self._waiting: list[Waiting] = []
        self._waiting_deals = 0
        self._done = Refereed()

    def take(self, file: str, game: Game) -> None:
        index = len(self._done.files)
        self._done.files.append(file)
        self._done.names.append(game.names)
        self._done.faults.append([])
        try:
            self._check_style(game)
            rules = self._chosen or rules_of(game)
        except Unreadable as problem:
            for number in [deal.number for deal in game.deals] + [fault.deal for fault in game.faults]:
                self._note(index, Fault(number, None, str(problem), isinstance(problem, PassedOver)))
            return
        for fault in game.faults:
            self._note(index, fault)
        if game.deals:
            self._set_table(rules)
            self._waiting.append(Waiting(index, game, pack_deals(game.deals)))
            self._waiting_deals += len(game.deals)
            if self._waiting_deals >= SHEET_DEALS:
                self._play_waiting()

    def finish(self) -> Refereed:
        self._play_waiting()
        self._empty_sheet()
        return self._done

    def _note(self, game: int, fault: Fault) -> None:
        self._done.faults[game].append(fault)
        self.has_failed |= not fault.passed_over

    def _check_style(self, game: Game) -> None:
        """One result has one style's patterns and columns."""
        style = style_of(game)
        if game.deals and self.style not in (None, style):
            other = "rules= is" if self._chosen else "earlier games are"
            raise Unreadable(f"this game is {style}, but {other} {self.style}; read each style's logs apart")

    def _set_table(self, rules: Rules) -> None:
        if rules != self._rules:
            self.finish()
            self._rules, self.style = rules, rules.style
            set_table(self.table, rules)
            self.table["wall_size"] = face_counts(rules).sum()

    def _empty_sheet(self) -> None:
        if self._rules is not None and self._sheet["deal_count"]:
            self._done.chunks.append(take_chunk(self._sheet, self._rules))

    def _play_waiting(self) -> None:
        waiting, self._waiting, self._waiting_deals = self._waiting, [], 0
        if not waiting:
            return
        joined, games = join_deals([one.deals for one in waiting]), {one.index: one.game for one in waiting}
        deals, events, at = joined.records, joined.events, 0
        rulings = _blank_rulings(waiting, deals)
        while True:
            at, reason, place, face = play_deals(self._sheet, self.table, deals, events, rulings, at, False)
            if reason == DONE:
                break
            if reason == SHEET_IS_FULL:
                self._empty_sheet()
                continue
            game = int(rulings["game"][at])
            deal = games[game].deals[at - int(np.searchsorted(rulings["game"], game))]
            if reason == HIDES_HANDS:
                fault = self._settle(deal, deals[: at + 1], events, rulings)
            else:
                fault = self._refusal(deal, reason, place, face)
            if fault:
                self._note(game, fault)
            at += 1
        self._done.kept.append(_kept_deals(deals, rulings))

    def _refusal(self, deal: LoggedDeal, reason: int, place: int, face: int) -> Fault:
        if reason != OTHER_PLAYERS:
            return explain_refusal(self.table, deal, reason, place, face)
        assert self._rules is not None
        words = (
            f"the deal has {len(deal.hands)} players, but {self._rules.preset!r} is for {self._rules.players}"
        )
        return Fault(
            deal.number, None, f"{words}; with rules=, read games of three and of four players apart"
        )

    def _settle(self, deal: LoggedDeal, deals: Array, events: Array, rulings: Array) -> Fault | None:
        """Pay and keep the last of `deals`, which the table has just played with hidden hands."""
        assert self._rules is not None
        last, first_event = len(deals) - 1, self._sheet["event_count"]
        try:
            settle_from_log(self.table, deal, self._rules, rulings["recorded"][last, : len(deal.hands)])
        except Unreadable as problem:
            return Fault(deal.number, None, str(problem))
        play_deals(self._sheet, self.table, deals, events, rulings, last, True)
        hide_placeholders(self._sheet["events"][first_event : self._sheet["event_count"]])
        return None


def _blank_rulings(waiting: list[Waiting], deals: Array) -> Array:
    rulings, counts = np.zeros(len(deals), RULING), [len(one.deals) for one in waiting]
    rulings["game"] = np.repeat([one.index for one in waiting], counts)
    rulings["first_event"] = np.cumsum(deals["event_count"]) - deals["event_count"]
    ends = np.cumsum(counts) - 1
    last_faults = [max([0, *(fault.deal or 0 for fault in one.game.faults)]) for one in waiting]
    rulings["is_last"][ends] = deals["number"][ends] >= last_faults
    rulings["finished"][ends] = [one.game.finished for one in waiting]
    return rulings


def _kept_deals(deals: Array, rulings: Array) -> Array:
    kept = np.zeros(np.count_nonzero(rulings["stands"]), KEPT_DEAL)
    for name in kept.dtype.names or ():
        kept[name] = (rulings if name in (RULING.names or ()) else deals)[name][rulings["stands"]]
    return kept
