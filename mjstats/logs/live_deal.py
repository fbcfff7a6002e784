"""A riichi deal that is under way at another table: from its mjai events to a seat's position."""

import numpy as np

from mjstats.base.randomness import stream
from mjstats.logs import events as ev
from mjstats.logs.events import Unreadable
from mjstats.logs.game import LoggedDeal
from mjstats.logs.packed_deals import pack_deals
from mjstats.logs.refusals import explain_refusal
from mjstats.logs.replay import WRONG_ENDING, replay_deal
from mjstats.rules.options import Rules
from mjstats.table.moves import PASS, make_move
from mjstats.table.position.position import Position, position_at
from mjstats.table.replay import advance_at, make_at
from mjstats.table.setup import new_table
from mjstats.table.state import CLAIM, TURN

BEGIN_A_TURN = (ev.DRAW, ev.CHOW, ev.PUNG, ev.DECLARE_RIICHI)
OFFER_A_TILE = (ev.DISCARD, ev.ADDED_KONG, ev.CLOSED_KONG, ev.SET_NORTH_ASIDE)


class LiveDeal:
    """The deal is played again from its start for each question, which takes microseconds."""

    def __init__(self, rules: Rules, is_match: bool, seed: int) -> None:
        self.rules, self._seed = rules, seed
        self._deals = new_table(rules)
        self._deals["match"]["is_match"] = is_match

    def position(self, deal: LoggedDeal, actor: int) -> Position | None:
        """That of the player at this place, if the deal's last event leaves them something to decide."""
        last = deal.events[-1]
        sort, is_own = last & ev.SORT_MASK, last >> ev.ACTOR_SHIFT & ev.POSITION_MASK == actor
        if sort not in (BEGIN_A_TURN if is_own else OFFER_A_TILE):
            return None
        self._replay(deal)
        play, address = self._deals[0]["play"], self._deals.ctypes.data
        seat = (actor - deal.dealer) % self.rules.players
        while play["phase"] == CLAIM and play["actor"] != seat:
            make_at(address, make_move(PASS, 0, 0))
            advance_at(address)
        is_due = play["phase"] == (TURN if is_own else CLAIM)
        return position_at(address, self.rules) if is_due else None

    def _replay(self, deal: LoggedDeal) -> None:
        if len(deal.hands) != self.rules.players:
            raise Unreadable(
                f"the deal has {len(deal.hands)} players, but the rules seat {self.rules.players}"
            )
        deal.check_lengths()
        table, match = self._deals.view(np.recarray)[0], self._deals["match"]
        table.key = stream(self._seed, deal.number)
        packed = pack_deals([deal])
        verdict, place, face = replay_deal(table, packed.records[0], packed.events)
        if verdict != WRONG_ENDING:
            raise Unreadable(explain_refusal(table, deal, verdict, place, face).reason)
        match["played"] = (match["passes"] + match["honba"]) * match["is_match"]  # at least so many
