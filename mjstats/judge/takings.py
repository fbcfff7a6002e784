"""What each hand of the graph can expect to take, for each number of draws left, if it never gives up.

The scorer prices every win, so house rules count in full. The opponents are only a few round figures here.
That is enough, since the search only says how the moves of one position compare: see `sharpening`.
"""

import numpy as np

from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, lowest_bit, record_type, scratch
from mjstats.judge.graph import (
    CHOW_CLAIMED,
    CHOW_SET,
    DRAWN,
    MOST_EDGES,
    count_gained,
    count_live,
)
from mjstats.players.settings import CLOSED, TOP_GRADE
from mjstats.scoring.records import NOBODY, SCORE, WIN, call_scorer
from mjstats.shapes.vectors import kinds_with
from mjstats.tiles.faces import CHOW, EAST, FIVE, KINDS, PUNG, RANKS, SUITS

HORIZON = 16
"""The search looks fewer than so many draws ahead."""
TAKINGS, WINS = range(2)
# Round estimates, which were not fitted
THROWN = np.array(
    [0.95, 0.75, 0.6, 0.5, 0.5, 0.5, 0.6, 0.75, 0.95] * SUITS + [1.05] * (KINDS - EAST), np.float32
)
"""By kind: how often one opponent throws it, beside how often a seat draws it."""
THROWN_AT_RIICHI = 0.55
"""The share of that which is left once the seat has declared."""
EXTRA_HAN = 0.55
"""What ippatsu and the ura dora add to a riichi."""
RIICHI_COST = 0.2
"""In ordinary wins, when it fails: the stick, and not being able to fold."""
LOSS_AVOIDED = 0.2
"""In ordinary wins: what a win saves the seat from paying to others."""
GIVING_UP = 1.5
"""A hand that is not ready is stopped so many times as often as the deal ends, since it also folds."""
MISSES_A_ROUND = 1.5
"""The unseen tiles that each go-round shows to be of no use."""

OUTLOOK = record_type(
    ("draws", np.int64),
    ("ending", np.float32, HORIZON),  # by draws left: the chance that another seat wins before the next one
    ("per_copy", np.float32, HORIZON),  # the chance of drawing one unseen tile
    ("red_chances", np.float32, SUITS),  # that an unseen five is red
    ("ready_payment", np.float32),
    ("may_declare", np.bool_),
    ("win", WIN),  # the seat's declared sets and situation
)

PRIZE = record_type(("copies", np.float32), ("takings", np.float32))
"""Of a ready hand: its winning copies, each counted as often as it comes, and the sum of their payments."""


@kernel
def evaluate(
    graph: Record, model: Record, outlook: Record, hands: Array, edges: Array, values: Array
) -> None:
    """Fill `values[hand, TAKINGS or WINS, draws left]`, in ordinary wins. It has a spare row."""
    rates, gained, live = scratch(MOST_EDGES, np.float32), scratch(KINDS, np.int8), scratch(KINDS, np.int8)
    prizes, declared_values = scratch(2, PRIZE), values[graph.hand_count]
    for number in range(graph.hand_count - 1, -1, -1):
        hand, own = hands[number], values[number]
        links = edges[hand.first_edge : hand.first_edge + hand.edges]
        own[:] = 0
        if hand.choosing:
            for index in range(len(links)):
                keep_better(own, values[links[index].to], 0.0)
            continue
        prizes[0].copies = prizes[0].takings = 0
        may_declare = hand.lacks == 1 and outlook.may_declare and hand.set_count == 0
        if hand.lacks == 1:
            count_gained(graph, hand, gained)
            count_live(graph, gained, live)
            for declared in range(1 if may_declare and hand.edges == 0 else 0, 2 if may_declare else 1):
                price_waits(graph, model, outlook, hand, gained, live, declared, prizes[declared])
        for index in range(len(links)):
            sort, thrown = links[index].sort, THROWN[links[index].kind]
            sources = 1 if sort == CHOW_CLAIMED else graph.deal.rules.players - 1
            rates[index] = links[index].copies * (1 if sort == DRAWN else thrown * sources)
        wait(outlook, hand.lacks == 1, prizes[0], links, rates, values, own)
        if may_declare:
            wait(outlook, True, prizes[1], links[:0], rates, values, declared_values)
            keep_better(own, declared_values, RIICHI_COST * (hand.edges > 0))


@kernel
def keep_better(own: Array, other: Array, cost_of_failing: float) -> None:
    for draws in range(HORIZON):
        takings, wins = other[TAKINGS, draws], other[WINS, draws]
        better = takings - np.float32(cost_of_failing) * (np.float32(1) - wins) > own[TAKINGS, draws]
        own[TAKINGS, draws] = takings if better else own[TAKINGS, draws]
        own[WINS, draws] = wins if better else own[WINS, draws]


@kernel
def wait(
    outlook: Record, ready: bool, prize: Record, links: Array, rates: Array, values: Array, own: Array
) -> None:
    """Each go-round the hand wins, or takes a tile if that is better than staying as it is."""
    takings, wins = outlook.ready_payment * np.float32(ready), np.float32(0)
    own[TAKINGS, 0], own[WINS, 0], copies = takings, wins, prize.copies
    for draws in range(1, outlook.draws + 1):
        more_takings = prize.takings + copies * (np.float32(LOSS_AVOIDED) - takings)
        more_wins, taken = copies * (np.float32(1) - wins), copies
        for index in range(len(links)):
            after = values[np.uint64(links[index].to)]
            rate = rates[index] * np.float32(after[TAKINGS, draws - 1] > takings)
            more_takings += rate * (after[TAKINGS, draws - 1] - takings)
            more_wins += rate * (after[WINS, draws - 1] - wins)
            taken += rate
        per_copy = outlook.per_copy[draws] / max(np.float32(1), taken * outlook.per_copy[draws])
        going_on = np.float32(1 - outlook.ending[draws] * (1 if ready else GIVING_UP))
        takings = going_on * (takings + per_copy * more_takings)
        wins = going_on * (wins + per_copy * more_wins)
        own[TAKINGS, draws], own[WINS, draws] = takings, wins


@kernel
def price_waits(
    graph: Record,
    model: Record,
    outlook: Record,
    hand: Record,
    gained: Array,
    live: Array,
    declared: int,
    prize: Record,
) -> None:
    deal, wins, score = graph.deal, scratch(1, WIN), scratch(1, SCORE)[0]
    copy_record(wins[0], outlook.win)
    win, rules, worth = wins[0], deal.rules, model.settings.worth[CLOSED]
    lay_hand(deal.seats[deal.play.actor], hand, gained, win)
    win.riichi = declared
    thrown = deal.seats[deal.play.actor].discarded | ~kinds_with(gained, 0)
    furiten, waits = rules.furiten and hand.accepted & thrown != 0, hand.accepted & kinds_with(live, 1)
    luck = declared * EXTRA_HAN * (1 if rules.ura_dora else 0.4) * rules.dora
    for suit in range(SUITS):
        luck += outlook.red_chances[suit] * max(gained[suit * RANKS + FIVE], 0)
    prize.copies = prize.takings = 0
    while waits:
        kind = lowest_bit(waits)
        waits &= waits - 1
        win.counts[kind] += 1
        win.winning_tile = kind
        extra = luck + (outlook.red_chances[kind // RANKS] if kind < EAST and kind % RANKS == FIVE else 0)
        for by_discard in range(1 if furiten else 2):
            win.discarder = (win.seat + 1) % rules.players if by_discard else NOBODY
            payment = call_scorer(deal.scorer, (win, rules, score)) / model.unit
            if not score.legal:
                continue
            if extra:
                grade = min(max(score.value - 1, 0), TOP_GRADE - 1)
                payment *= 1 + extra * (worth[grade + 1] / worth[grade] - 1)
            copies = np.float64(live[kind])
            if by_discard:
                copies *= THROWN[kind] * (rules.players - 1) * (THROWN_AT_RIICHI if declared else 1)
            prize.copies += copies
            prize.takings += copies * payment
        win.counts[kind] -= 1


@kernel
def lay_hand(own: Record, hand: Record, gained: Array, win: Record) -> None:
    """Write a hand of the graph into `win`. Of its fives, the seat throws the plain ones first."""
    for kind in range(KINDS):
        win.counts[kind] = hand.counts[kind]
    for index in range(hand.set_count):
        meld, is_chow = win.melds[win.meld_count], hand.sets[index] >= CHOW_SET
        meld.sort = CHOW if is_chow else PUNG
        meld.tile = hand.sets[index] - CHOW_SET * is_chow
        meld.length = 3
        win.meld_count += 1
    for suit in range(SUITS):
        five = suit * RANKS + FIVE
        win.reds -= max(own.reds[suit] - own.hand.counts[five] - gained[five], 0)
