"""`expert`, which makes the move that it rates highest."""

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, clear, count_bits, lowest_bit, record_at, scratch
from mjstats.players.learned.judgement import (
    ALL_MOVES,
    JUDGEMENT,
    LIKELY_IF_A_CHOICE,
    best_rating,
    call_rater,
)
from mjstats.players.learned.model import MODEL
from mjstats.players.player import call_player, can_win
from mjstats.table.state import EXCHANGE


@kernel
def choose_expertly(deal: Record, address: int) -> int:
    """The `PLAYER` kernel. It takes any win."""
    play = deal.play
    if play.phase == EXCHANGE:
        return call_player(record_at(address, MODEL).opener, (deal, 0))
    if can_win(deal):
        return play.moves[0] + 0
    if play.move_count == 0 and count_bits(play.discardable) == 1:
        return lowest_bit(play.discardable)
    judgement, model = scratch(1, JUDGEMENT)[0], record_at(address, MODEL)
    if not call_rater(model.rater, (deal, model, LIKELY_IF_A_CHOICE, judgement)):
        clear(judgement)  # a strategy has handed over nothing but poor claims
        call_rater(model.rater, (deal, model, ALL_MOVES, judgement))
    return judgement.ratings[best_rating(judgement)].move + 0
