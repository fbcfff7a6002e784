"""American scoring: a win is one line of the card."""

from mjstats.base.kernel import kernel
from mjstats.base.lanes import load, store, unset_record
from mjstats.base.native import Record, clear, record_at, scratch
from mjstats.rules.record import MOST_PLAYERS
from mjstats.scoring.records import NOBODY
from mjstats.styles.american.card.match import RACK, SHORTLIST, add_exposure, list_nearest
from mjstats.styles.american.card.record import CARD
from mjstats.tiles.faces import JOKER

JOKERLESS, LINE = range(2)
"""Places in `score.patterns`: what doubling adds, and the line's value. Its id is at `LINE + score.line`."""


@kernel
def fill_rack(hand: Record, rack: Record) -> int:
    """Put a hand's tiles on an empty rack. Returns how many are exposed."""
    store(rack.counts, load(hand.counts))
    exposed = 0
    for index in range(hand.meld_count):
        meld = hand.melds[index]
        add_exposure(rack, meld.tile, meld.length, meld.jokers)
        exposed += meld.length
    return exposed


@kernel
def worth(target: Record, jokers: int) -> int:
    """A hand without jokers doubles, unless its line has only singles and pairs."""
    return 2 * target.value if jokers == 0 and target.group_count else target.value


@kernel
def best_complete(card: Record, rack: Record) -> int:
    """The best-paid target that a rack of 14 tiles is, or NOBODY. Of equals, the first on the card."""
    near, jokers = unset_record(SHORTLIST), rack.counts[JOKER] + rack.exposed_jokers
    list_nearest(card, rack, 0, 0, near)
    best, most = NOBODY, 0
    for index in near.target[: near.length]:
        if worth(card.targets[index], jokers) > most:
            best, most = index + 0, worth(card.targets[index], jokers)
    return best


@kernel
def self_drawn_points(card: Record, rack: Record) -> int:
    """What a complete rack gains when all three losers pay double."""
    jokers = rack.counts[JOKER] + rack.exposed_jokers
    return (MOST_PLAYERS - 1) * 2 * worth(card.targets[best_complete(card, rack)], jokers)


@kernel
def score_american(win: Record, rules: Record, score: Record) -> int:
    """Each loser pays the hand's worth; the discarder pays double, and on a self-draw all do."""
    card, rack = record_at(rules.card, CARD), scratch(1, RACK)[0]
    fill_rack(win, rack)
    best = best_complete(card, rack)
    clear(score)
    score.complete = best != NOBODY
    score.legal = score.complete and (win.winning_tile != JOKER or win.discarder == NOBODY)
    if score.complete:
        target = card.targets[best]
        score.line = target.line
        score.value = worth(target, rack.counts[JOKER] + rack.exposed_jokers)
        score.patterns[LINE] = target.value
        score.patterns[JOKERLESS] = score.value - target.value
    if not score.legal:
        return 0
    for seat in range(rules.players):
        if seat != win.seat:
            payment = 2 * score.value if win.discarder in (NOBODY, seat) else score.value
            score.payments[seat] = -payment
            score.payments[win.seat] += payment
    return score.payments[win.seat]


STYLE_PART = score_american
