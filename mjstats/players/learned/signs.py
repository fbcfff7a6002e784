"""What an opponent's pile and sets show, as the inputs of the network that reads them."""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Record, clear, count_bits, record_type, scratch
from mjstats.players.holding import HOLDING, read_table, tiles_in
from mjstats.players.neighbours import (
    MIDDLES,
    ONE_TO_SIX,
    THREE_OR_SEVEN,
    TWO_OR_EIGHT,
    beside,
    next_but_one,
    within_reach,
)
from mjstats.players.settings import OPEN, TOP_GRADE
from mjstats.players.threats import recent_discards
from mjstats.table.basics import kind_of
from mjstats.table.state import CLAIMED
from mjstats.tiles.faces import (
    CHARACTERS,
    COPIES,
    EACH_SUIT,
    EAST,
    FIVE,
    HONOURS,
    NUMBERS,
    RANKS,
    SIMPLES,
    SUITS,
    TERMINALS,
)

LOW_HALF, HIGH_HALF = 0b1111 * EACH_SUIT, (0b1111 << 5) * EACH_SUIT
EARLY, LATELY = 6, 3
"""So many discards begin a pile, and so many end it."""
SETS_UNKNOWN, FLOWERS_UNKNOWN, ORDER_UNKNOWN = 1, 2, 4
"""What a typed question may leave out. Without the pile's order, it gives no seat and no riichi either."""
LOG_OF = np.log(np.arange(128) + 0.1).astype(np.float32) / 2
"""Half the log of a count of ways, from a table since every tile needs one for each opponent."""

SIGNS = record_type(
    ("early", np.int64),  # the kinds at the start of the pile
    ("last_change", np.int64),  # the kind last thrown from the hand rather than as drawn
    ("late_changes", np.int64),  # all such kinds after the start
    ("safe", np.int64),  # the kinds that it has thrown or let pass
    ("sets", np.int64),  # still to make
    ("flush", np.int64),  # the kinds of the flush that its sets allow and its pile suggests
    ("recent", np.int64),  # the last discards of all seats
    ("valued", np.int64),
    ("laid", np.int64),
    ("suit_shares", np.float32, SUITS + 1),  # of the pile
)
"""What one opponent's pile and sets show."""


@kernel
def describe_opponent(
    deal: Record, model: Record, holding: Record, other: Record, gaps: int, signs: Record, x: Record
) -> None:
    """Fill `signs` and the `OPPONENT_INPUTS` `x`. `gaps` says what is unknown of the opponent."""
    settings, shown = model.settings, scratch(1, HOLDING)[0]
    clear(signs)
    clear(x)
    shown.sets, shown.closed = deal.rules.hand_size // 3, True
    read_table(deal, settings, other.hand, shown)
    signs.valued, signs.laid, signs.sets = shown.valued, shown.laid, shown.sets
    signs.safe = other.discarded | other.let_pass | other.void
    read_pile(holding, other, signs, x)
    if gaps & ORDER_UNKNOWN:
        signs.valued &= ~(1 << shown.seat_wind) | 1 << shown.prevailing_wind
    else:
        read_order(deal, other, signs, x)
    read_flush(deal, other, signs, x)
    x.sets_unknown, x.order_unknown = gaps & SETS_UNKNOWN != 0, gaps & ORDER_UNKNOWN != 0
    x.flowers_unknown = gaps & FLOWERS_UNKNOWN != 0 and deal.rules.flowers
    x.log_turns, x.flowers = LOG_OF[other.turns + 1], count_bits(other.hand.flowers) / 2
    x.turns, x.early, x.tiles_left = other.turns / 8, max(6 - other.turns, 0) / 3, deal.play.left / 40
    if shown.sets < len(x.sets_to_make):
        x.sets_to_make[shown.sets] = 1
    x.open, x.against_dealer = not shown.closed, deal.play.actor == 0
    for index in range(other.hand.meld_count):
        x.kongs += other.hand.melds[index].length == COPIES
    for suit in range(SUITS):
        x.suits_in_sets += shown.laid & CHARACTERS << suit * RANKS != 0
    x.shown_grade, x.shown_bonus = min(shown.grade, 8) / 2, min(shown.bonus, 8) / 2
    x.shown_worth = np.log(settings.worth[OPEN, min(shown.grade + shown.bonus + 2, TOP_GRADE)])
    x.below_minimum = min(max(settings.minimum - shown.grade, 0), 4) / 2
    x.only_pungs = count_bits(shown.laid_pungs) * (not shown.has_chow) / 2
    x.only_simples = shown.laid != 0 and not shown.laid & ~SIMPLES
    x.honour_sets = count_bits(shown.laid & HONOURS)
    x.one_suit = signs.flush != 0 and shown.laid & NUMBERS != 0
    x.dora_unseen = tiles_in(holding.live, holding.dora) / 3
    x.open_lines = open_lines(signs.safe) / 10
    describe_rules(deal, model, x)


@kernel
def describe_rules(deal: Record, model: Record, x: Record) -> None:
    rules = deal.rules
    x.three_players, x.two_players = rules.players == 3, rules.players == 2
    x.minimum, x.steepness = min(model.settings.minimum, 6) / 3, model.steepness
    x.discarders_share, x.log_limit = model.discarders_share, np.log(np.float32(model.most_cost)) / 3
    x.red_fives, x.ura_dora = rules.red_fives[:].sum() / 3, rules.ura_dora
    x.indicators = max(deal.play.indicator_count - 1, 0)


@kernel
def open_lines(safe: int) -> int:
    """How many of the 18 two-sided waits have neither end among these kinds."""
    return count_bits(ONE_TO_SIX & ~safe & ~safe >> 3)


@kernel
def read_pile(holding: Record, other: Record, signs: Record, x: Record) -> None:
    """What the pile's tiles say in any order."""
    count = other.pile_count
    for place in range(count):
        kind = kind_of(other.pile[place] & CLAIMED - 1)
        signs.suit_shares[kind // RANKS] += 1 / count
        x.honours_thrown += (HONOURS >> kind & 1) / 4
        x.middles_thrown += (MIDDLES >> kind & 1) / 4
        x.dora_thrown += holding.dora >> kind & 1
    x.pile_unknown = max(other.turns - count, 0) / 8


@kernel
def read_order(deal: Record, other: Record, signs: Record, x: Record) -> None:
    """What came early and late, what came from the hand, and the riichi. Its tile is the last change."""
    count, at_once = other.pile_count, 0
    for place in range(count):
        kind = kind_of(other.pile[place] & CLAIMED - 1)
        bit, middle, honour = 1 << kind, MIDDLES >> kind & 1, HONOURS >> kind & 1
        signs.early |= bit * (place < EARLY)
        x.middles_early += middle * (place < EARLY) / 2
        x.honours_lately += honour * (place >= count - LATELY) / 2
        x.middles_lately += middle * (place >= count - LATELY) / 2
        if other.thrown_at_once[place] or 0 < other.riichi_turn <= place + other.turns - count:
            at_once += other.thrown_at_once[place]
            x.unchanged_for += 1 / 3
        else:
            signs.last_change = bit
            signs.late_changes |= bit * (place >= EARLY - 2)
            x.middles_from_hand += middle / 2
            x.unchanged_for, x.last_change_middle, x.last_change_honour = 0, middle, honour
    x.changes_unknown, signs.recent = at_once == 0 and count > EARLY - 2, recent_discards(deal)
    x.riichi, x.just_declared, x.riichi_turn = other.hand.riichi, other.hand.ippatsu, other.riichi_turn / 8
    x.dealer = other.hand.seat == 0
    for seat in range(deal.rules.players):
        x.faces_riichi += deal.seats[seat].hand.riichi and seat != other.hand.seat


@kernel
def read_flush(deal: Record, other: Record, signs: Record, x: Record) -> None:
    """Of the suits that the sets allow, take the one that the pile has least of."""
    least = 2.0
    for suit in range(SUITS):
        kinds = CHARACTERS << suit * RANKS
        fits = deal.rules.in_play & ~other.void & kinds & SIMPLES and not signs.laid & NUMBERS & ~kinds
        if fits and signs.suit_shares[suit] < least:
            least, signs.flush = signs.suit_shares[suit], kinds
    if signs.flush:
        x.rarest_suit = max(0.3 - least, 0) * other.pile_count / 2
        x.flush_thrown = count_bits(other.discarded & signs.flush) / 2
        x.flush_thrown_lately = count_bits(signs.late_changes & signs.flush) + (
            signs.last_change & signs.flush != 0
        )


@kernel
def describe_tile(holding: Record, other: Record, signs: Record, kind: int, x: Record) -> None:
    """Fill the `TILE_INPUTS` `x`."""
    bit, unseen = 1 << kind, holding.unseen[kind]
    inner = (bit & LOW_HALF) << 1 | (bit & HIGH_HALF) >> 1
    inner |= (inner & LOW_HALF) << 1 | (inner & HIGH_HALF) >> 1
    near = within_reach(bit) & ~bit
    x.honour, x.valued, x.terminal = bit & HONOURS != 0, bit & signs.valued != 0, bit & TERMINALS != 0
    x.two_or_eight, x.three_or_seven = bit & TWO_OR_EIGHT != 0, bit & THREE_OR_SEVEN != 0
    x.last_copy, x.one_unseen, x.unseen = unseen == 0, unseen == 1, unseen / 2
    count_ways(holding, signs, kind, x)
    x.thrown = bit & other.discarded != 0
    x.passed = bit & other.let_pass != 0
    x.recent = bit & signs.recent != 0
    x.dora, x.near_dora = bit & holding.dora != 0, near & holding.dora != 0
    x.outside_early, x.inside_early = inner & signs.early != 0, near & ~inner & signs.early != 0
    x.beside_last_change = beside(bit) & signs.last_change != 0
    x.near_last_change = next_but_one(bit) & signs.last_change != 0
    x.suji_of_last_change = ((bit & ONE_TO_SIX) << 3 | bit >> 3 & ONE_TO_SIX) & signs.last_change != 0
    x.near_late_change = near & signs.late_changes != 0
    x.in_flush, x.suit_thrown = bit & signs.flush != 0, signs.suit_shares[kind // RANKS] * 3
    x.in_laid_kinds = near & signs.laid != 0
    x.breaks_simples = signs.laid != 0 and not signs.laid & ~SIMPLES and not bit & SIMPLES
    suit = CHARACTERS << kind // RANKS * RANKS if kind < EAST else 0
    x.five, x.off_flush = bit & EACH_SUIT << FIVE != 0, signs.flush != 0 and suit & ~signs.flush != 0
    x.beside_thrown = count_bits(beside(bit) & other.discarded)
    x.near_thrown = count_bits(next_but_one(bit) & other.discarded)
    x.suit_in_sets, x.suit_changed_late = signs.laid & suit != 0, count_bits(signs.late_changes & suit) / 2


@kernel
def count_ways(holding: Record, signs: Record, kind: int, x: Record) -> None:
    """The ways to wait on a kind with unseen tiles. A two-sided one is *suji* if its other end is safe."""
    unseen, rank, safe = holding.unseen, kind % RANKS, signs.safe
    sides, two_sided, suji, one_sided = 0, 0, 0, 0
    if kind < EAST and signs.sets:
        for step in (-1, 1):
            if 0 <= rank + 2 * step < RANKS:
                ways: int = np.int64(unseen[kind + step] * unseen[kind + 2 * step])  # type: ignore[assignment]
                if not 0 <= rank + 3 * step < RANKS:
                    one_sided += ways
                elif safe >> kind + 3 * step & 1:
                    suji += ways
                else:
                    sides, two_sided = sides + (ways > 0), two_sided + ways
        if 0 < rank < RANKS - 1:
            one_sided += np.int64(unseen[kind - 1] * unseen[kind + 1])  # type: ignore[assignment]
    x.open_sides = sides
    x.two_sided_ways = two_sided / 10
    x.suji_ways = suji / 10
    x.one_sided_ways = one_sided / 10
    alike = np.int64(unseen[kind])
    x.log_ways = LOG_OF[2 * two_sided + one_sided // 2 + suji // 4 + alike * alike]
    x.log_pair_ways, x.only_special = LOG_OF[alike * alike], two_sided + suji + one_sided + alike == 0
