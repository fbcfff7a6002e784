"""Playing practice deals, and the lessons about moves.

A move's lesson is what the seat's later ratings, and in the end its result, made of the rating: Q(lambda).
The luck of dealing in is left out, since the risk of each tile is learned from the hidden hands instead.
"""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, clear, count_bits, record_at, record_type, scratch
from mjstats.base.randomness import stream
from mjstats.players.learned.inputs import MOVE_SIZE
from mjstats.players.learned.judgement import (
    ALL_MOVES,
    JUDGEMENT,
    KEPT_INPUTS,
    LIKELY_IF_A_CHOICE,
    MOST_RATINGS,
    banked,
    best_rating,
    call_rater,
    points_of,
)
from mjstats.players.learned.model import MODEL
from mjstats.players.learned.network import DEAL_IN_CHANCE, FIGURES, GAIN, LOSS, WIN_CHANCE, copy_inputs
from mjstats.players.player import call_player, can_win
from mjstats.rules.record import MOST_PLAYERS
from mjstats.simulation.practice.opponents import study_opponent
from mjstats.simulation.practice.settings import roll
from mjstats.simulation.runner import begin_deal
from mjstats.table.basics import kind_of
from mjstats.table.engine import advance, make
from mjstats.table.moves import NINE_TERMINALS, sort_of
from mjstats.table.state import CLAIM, EXCHANGE, OVER

LONGEST_DEAL = 400
"""More than the decisions of any deal, to which each discard adds three at most: itself and two claims."""
DEALS_IN_MATCHES = 0.4

MOVE_LESSON = record_type(
    ("inputs", np.float32, (2, MOVE_SIZE)),  # of the move made, and of another that might have been
    ("contrast", np.float32),  # the chance that another would have been made
    ("counts", np.float32),  # 0 where no network rated the move
    ("target", np.float32, FIGURES),
    ("dealt_in", np.float32),  # with this very tile. `target` is then the result.
    ("cost", np.float32),  # of that, as the other network has it
    ("stakes", np.float32),  # the best move's gain and loss together
    ("best", np.float32, FIGURES),
    ("expected", np.float32, FIGURES),  # of the next `best`
    ("seat", np.int32),
    ("banked", np.int64),  # by the seat so far
)


@kernel
def practise(runs: Array, practices: Array, moves: Array, opponents: Array, tiles: Array, until: int) -> None:
    """Play whole deals until there are so many move lessons. The arrays have room for one deal more."""
    run, practice = runs[0], practices[0]
    deal, model = run.deal, record_at(practice.model, MODEL)
    while practice.moves < until:
        set_match(run, practice)
        begin_deal(run)
        first, stand_ins = practice.moves, 0
        for seat in range(deal.rules.players):
            stand_ins |= (roll(deal, practice) < practice.stand_ins) << seat
        while deal.play.phase != OVER:
            if stand_ins >> deal.play.actor & 1 or can_win(deal) or deal.play.phase == EXCHANGE:
                move = call_player(run.players[0], (deal, run.dials[0]))
            else:
                if deal.play.phase != CLAIM and roll(deal, practice) < 0.5:
                    study_opponent(deal, model, practice, opponents, tiles)
                move = explore(deal, model, practice, moves[practice.moves])
            make(deal, move)
            advance(deal)
            mark_deal_ins(deal, moves[first : practice.moves])
        write_targets(deal, model, practice.trace, moves[first : practice.moves])
        for seat in range(deal.rules.players):
            practice.lead += (stand_ins >> seat & 1) * deal.seats[seat].delta / model.unit
        practice.stand_in_seats += count_bits(stand_ins)
        practice.deals += 1
        run.index += 1


@kernel
def set_match(run: Record, practice: Record) -> None:
    """Some deals get a later round, counters, sticks or a dealer's streak, as in a match."""
    deal, match = run.deal, run.deal.match
    clear(match)
    match.scores[:], run.in_match, deal.key = deal.rules.start_score, True, stream(run.seed, run.index)
    if roll(deal, practice) < DEALS_IN_MATCHES:
        match.prevailing = int(roll(deal, practice) * min(deal.rules.rounds, MOST_PLAYERS))
        repeats = int(-1.3 * np.log(roll(deal, practice)))
        if deal.rules.dora:
            match.honba, match.sticks = repeats, int(-np.log(roll(deal, practice))) * (repeats > 0)
        else:
            match.streak = repeats


@kernel
def explore(deal: Record, model: Record, practice: Record, lesson: Record) -> int:
    """Choose a move, the better ones more often, and begin its lesson."""
    judgement, odds = scratch(1, JUDGEMENT)[0], scratch(MOST_RATINGS, np.float64)
    judgement.kept, wanders = practice.kept, roll(deal, practice) < practice.wandering
    call_rater(model.rater, (deal, model, ALL_MOVES if wanders else LIKELY_IF_A_CHOICE, judgement))
    ratings, best = judgement.ratings, judgement.ratings[best_rating(judgement)]
    if not judgement.has_read_table:
        return best.move + 0
    practice.moves += 1
    lesson.seat, lesson.stakes = deal.play.actor, best.figures[GAIN] + best.figures[LOSS]
    lesson.banked, lesson.dealt_in = banked(deal.seats[deal.play.actor]), False
    temperature = (practice.wandering_temperature if wanders else practice.temperature) * (
        0.5 + lesson.stakes
    )
    leader = 0
    for index in range(judgement.count):  # of a claim's ratings, only the best stands for it
        odds[index] = np.exp((points_of(ratings[index]) - points_of(best)) / temperature) + 0.004 * wanders
        if index and ratings[index].move == ratings[leader].move:
            loser = leader if odds[index] > odds[leader] else index
            odds[loser], leader = 0, leader + index - loser
        else:
            leader = index
    total = odds[: judgement.count].sum()
    made = pick(odds[: judgement.count], roll(deal, practice))
    lesson.contrast, odds[made] = 1 - odds[made] / total, 0
    other = pick(odds[: judgement.count], roll(deal, practice))
    lesson.contrast *= sort_of(ratings[other].move) != NINE_TERMINALS
    rating, rows = ratings[made], record_at(practice.kept, KEPT_INPUTS).rows
    copy_inputs(lesson.inputs[0], (rows[made],))
    copy_inputs(lesson.inputs[1], (rows[other],))
    lesson.counts = sort_of(rating.move) != NINE_TERMINALS
    lesson.cost = judgement.danger.loss[kind_of(rating.thrown)] / rating.risk if rating.risk > 0 else 1.0
    for figure in range(FIGURES):
        lesson.best[figure], lesson.target[figure] = best.figures[figure], rating.if_passed[figure]
        lesson.expected[figure] = (
            rating.figures[figure] if deal.play.phase == CLAIM else rating.if_passed[figure]
        )
    return rating.move + 0


@kernel
def pick(odds: Array, rolled: float) -> int:
    left = rolled * odds.sum()
    for index in range(len(odds)):
        left -= odds[index]
        if left < 0:
            return index
    return 0


@kernel
def mark_deal_ins(deal: Record, lessons: Array) -> None:
    """Move a seat's `dealt_in` to its latest lesson, since it can deal in again where a deal goes on."""
    for seat in range(deal.rules.players):
        index = len(lessons) - 1
        while deal.seats[seat].dealt_in and index >= 0:
            if lessons[index].seat == seat:
                lessons[index].dealt_in, deal.seats[seat].dealt_in = True, False
            index -= 1


@kernel
def write_targets(deal: Record, model: Record, trace: float, lessons: Array) -> None:
    """Go back through each seat's decisions, carrying what happened later."""
    later = scratch(FIGURES, np.float64)
    for seat in range(deal.rules.players):
        own = deal.seats[seat]
        later[:], score_later = 0, own.delta
        later[WIN_CHANCE] = own.won
        for index in range(len(lessons) - 1, -1, -1):
            lesson = lessons[index]
            if lesson.seat != seat:
                continue
            paid, score_later, dealt_in = score_later - lesson.banked, lesson.banked, lesson.dealt_in
            later[GAIN if paid > 0 else LOSS] += abs(paid) / model.unit
            if dealt_in:
                later[DEAL_IN_CHANCE] = 1
            for figure in range(FIGURES):
                surprise = 0.0 if dealt_in else later[figure] - lesson.expected[figure]
                lesson.target[figure] = later[figure] if dealt_in else lesson.target[figure] + surprise
                later[figure] = lesson.best[figure] + trace * surprise
