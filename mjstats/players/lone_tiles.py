"""Most discards need no plan: a tile with no neighbour can leave an ordinary hand at no cost in distance."""

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, count_bits, lowest_bit
from mjstats.players.holding import tiles_in
from mjstats.players.neighbours import TWO_OR_EIGHT, lone_kinds, within_reach
from mjstats.players.settings import THOROUGH
from mjstats.scoring.records import NOBODY
from mjstats.tiles.faces import HONOURS, ORPHANS, SIMPLES, TERMINALS, WINDS

MOST_STRAYS = 5
"""With no more tiles than this outside its long suit and the honours, a hand may become a flush."""
MANY_ORPHANS, MANY_PAIRS = 8, 4


@kernel
def lone_discard(deal: Record, settings: Record, holding: Record) -> int:
    """The least useful lone tile, or NOBODY when the choice takes more thought."""
    held, live, own = holding.held, holding.live, deal.seats[deal.play.actor]
    lone = lone_kinds(held[0], held[1])
    choice_of_waits = (own.waits != 0) & (count_bits(lone) > 1)
    many_pairs = count_bits(held[1] | holding.laid_pungs) >= MANY_PAIRS + holding.has_chow
    if settings.has_outlines | choice_of_waits | many_pairs | (count_bits(held[0] & ORPHANS) >= MANY_ORPHANS):
        return NOBODY
    flush = holding.long_suit | HONOURS
    may_flush = settings.may_flush & (holding.laid & ~flush == 0) & (tiles_in(held, ~flush) <= MOST_STRAYS)
    valued = holding.valued & live[1] & lone
    kept = valued | flush * may_flush | WINDS * (not settings.throw_lone_winds)
    kept |= within_reach(holding.dora) * settings.greedy
    if valued or settings.simples or settings.lookahead >= THOROUGH:
        kept |= SIMPLES
    lone &= deal.play.discardable & ~kept
    for first in (HONOURS, TERMINALS, TWO_OR_EIGHT, ~holding.long_suit, ~live[1], ~live[2]):
        lone = lone & first if lone & first else lone
    return lowest_bit(lone) if lone else NOBODY
