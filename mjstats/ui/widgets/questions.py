"""The trainer's questions. Their hands come from simulated deals, and their answers from the analysis."""

import random
from functools import lru_cache
from typing import Any, NamedTuple

from mjstats.analysis.discards import discards
from mjstats.analysis.explain import explain
from mjstats.analysis.shanten import shanten
from mjstats.analysis.waits import waits
from mjstats.base.errors import RulesError
from mjstats.coaching.verdicts import THROWING
from mjstats.judge.advise import advise
from mjstats.results.results import Results
from mjstats.rules.options import Rules
from mjstats.scoring.score import Score, score
from mjstats.simulation.simulate import simulate
from mjstats.table.position.position import Position
from mjstats.tiles.canonical import write_tiles
from mjstats.tiles.faces import COPIES, EAST, FACE_BY_NAME, RANKS
from mjstats.tiles.hand import Hand
from mjstats.ui.widgets.discards_view import fastest_discards, speed_of
from mjstats.ui.widgets.draft import Draft, is_drawable, unseen
from mjstats.ui.widgets.keywords import score_of
from mjstats.ui.widgets.rows import Row, rows_of, shanten_if_alive

QUESTION_TITLES = {
    "discard": "Which discard?",
    "efficiency": "Fastest discard",
    "waits": "Which waits?",
    "one_suit": "One-suit waits",
    "value": "How many {}?",
}
DEALS = 300
"""How many deals are simulated for their wins."""
TRIES = 500
"""How many hands are tried for one question before it is given up."""
CHOICES, TILES_TRIED = 5, 3
BY_A_DISCARD = ("discard", "efficiency")
FIRST_TURN_ASKED, FARTHEST_ASKED, MOST_RIGHT = 3, 2, 2
"""Early, and far from ready, the advice hardly tells discards apart."""
CLEAR_GAP = 3
"""A wrong answer loses at least so many times what a right one does."""
FEWEST_CONCEALED, FEWEST_ONE_SUIT_WAITS = 7, 3


class Question(NamedTuple):
    """`right` holds the discards of which any will do, or all the waits, or the value."""

    kind: str
    hand: Hand
    rules: Rules
    situation: dict[str, Any]
    right: tuple[str, ...]
    rows: list[Row]  # of `advise`, `discards` or `waits`
    explanations: dict[str, str]  # by discard
    score: Score | None = None
    choices: tuple[str, ...] = ()
    position: Position | None = None  # for a question that `advise` answers

    def accepts(self, given: tuple[str, ...]) -> bool:
        return given[0] in self.right if self.kind in BY_A_DISCARD else set(given) == set(self.right)


def make_question(kind: str, rules: Rules, seed: int, number: int) -> Question:
    chance = random.Random(f"{seed} {kind} {number}")
    make = {
        "discard": _discard,
        "efficiency": _efficiency,
        "waits": _waits,
        "one_suit": _one_suit,
        "value": _value,
    }[kind]
    for _ in range(TRIES):
        if question := make(rules, seed, chance):
            return question
    raise RulesError("These rules gave no hand for such a question. Try another kind of question.")


@lru_cache(maxsize=16)
def _deals(rules: Rules, seed: int) -> Results:
    return simulate(rules, DEALS, seed=seed, workers=1, progress=False)


@lru_cache(maxsize=16)
def _wins(rules: Rules, seed: int) -> list[Row]:
    rows = rows_of(_deals(rules, seed).wins)
    wins = [
        row for row in rows if row["winning_tile"] and is_drawable(FACE_BY_NAME[row["winning_tile"]], rules)
    ]
    if not wins:
        raise RulesError(
            f"Nobody won in {DEALS} deals under these rules, so there are no hands to ask about."
        )
    return wins


def _seats(win: Row, rules: Rules) -> dict[str, Any]:
    keys = ("seat", "prevailing", *(note.name for note in rules.hand_notes))
    return {key: win[key] for key in keys if win.get(key)}


def _discard(rules: Rules, seed: int, chance: random.Random) -> Question | None:
    """A turn of a simulated deal with a clear best discard. Under a card, few are clear, so speed decides."""
    if rules.uses_card:
        question = _efficiency(rules, seed, chance)
        return question and question._replace(kind="discard")
    results = _deals(rules, seed)
    row = results.seats.iloc[chance.randrange(len(results.seats))]
    if row["turns"] < FIRST_TURN_ASKED:
        return None
    position = results.position(row["deal"], row["seat"], chance.randint(FIRST_TURN_ASKED, row["turns"]))
    if len(position.discardable) < FEWEST_CONCEALED or shanten(position.hand, rules) > FARTHEST_ASKED:
        return None
    rows = rows_of(advise(position))
    best = [rows[0], *(row for row in rows[1:] if row["too_close"])]
    right = tuple(dict.fromkeys(row["tiles"] for row in best))
    if len(right) > MOST_RIGHT or any(row["action"] not in THROWING for row in best):
        return None
    if not all(
        row["points_lost"] > CLEAR_GAP * best[-1]["points_lost"] for row in rows if row["tiles"] not in right
    ):
        return None
    return Question("discard", position.hand, rules, position.situation, right, rows, {}, position=position)


def _efficiency(rules: Rules, seed: int, chance: random.Random) -> Question | None:
    """A winning hand with a few tiles changed, in which some discards are better than others."""
    win = chance.choice(_wins(rules, seed))
    draft = Draft.read(win["hand"], rules)
    if len(draft.concealed) < FEWEST_CONCEALED:
        return None
    for _ in range(chance.randint(2, 4)):
        wall = [face for face in unseen(rules, draft.faces).elements() if is_drawable(face, rules)]
        draft = draft.minus(chance.choice(draft.concealed)).plus(chance.choice(wall))
    hand, situation = Hand(draft.text, rules), _seats(win, rules)
    rows = rows_of(discards(hand, rules, **situation))
    best, distance = fastest_discards(rows), speed_of(rows[0])[0]
    rivals = [row for row in rows[len(best) :] if speed_of(row)[0] == distance]
    if distance is None or not rivals or shanten_if_alive(hand, rules) == -1:
        return None
    explanations = {}
    for name in (row["discard"] for row in rows):
        a, b = (name, rivals[0]["discard"]) if name in best else (best[0], name)
        explanations[name] = str(explain(hand, a, b, rules, **situation))
    return Question("efficiency", hand, rules, situation, tuple(best), rows, explanations)


def _waits(rules: Rules, seed: int, chance: random.Random) -> Question | None:
    return _win_less_a_tile("waits", chance.choice(_wins(rules, seed)), rules, chance)


def _win_less_a_tile(kind: str, win: Row, rules: Rules, chance: random.Random) -> Question | None:
    """Of a few tiles that could be taken out, the one that leaves the most waits."""
    draft = Draft.read(win["hand"], rules)
    if len(draft.concealed) < FEWEST_CONCEALED:
        return None
    hands = [Hand(draft.minus(face).text, rules) for face in chance.sample(draft.concealed, TILES_TRIED)]
    tables = [(hand, rows_of(waits(hand, rules))) for hand in hands]
    hand, rows = max(tables, key=lambda pair: len(pair[1]))
    return _wait_question(kind, hand, rules, rows)


def _one_suit(rules: Rules, seed: int, chance: random.Random) -> Question | None:
    """Random tiles of a suit that is whole in this set. They would fit no card, so there it takes a win."""
    if rules.uses_card:
        win = chance.choice(_wins(rules, seed))
        suits = {face // RANKS for face in Draft.read(win["hand"], rules).faces if face < EAST}
        return _win_less_a_tile("one_suit", win, rules, chance) if len(suits) == 1 else None
    first = chance.choice([one for one in range(0, EAST, RANKS) if all(rules.copies[one : one + RANKS])])
    ranks = chance.sample(range(RANKS), rules.hand_size, counts=[COPIES] * RANKS)
    hand = Hand(write_tiles(first + rank for rank in ranks), rules)
    rows = rows_of(waits(hand, rules))
    return _wait_question("one_suit", hand, rules, rows) if len(rows) >= FEWEST_ONE_SUIT_WAITS else None


def _wait_question(kind: str, hand: Hand, rules: Rules, rows: list[Row]) -> Question:
    """Each row gains the `groups` that its tile makes."""
    for row in rows:
        row["groups"] = score(hand, rules, winning_tile=row["tile"], self_draw=True).groups
    return Question(kind, hand, rules, {}, tuple(row["tile"] for row in rows), rows, {})


def _value(rules: Rules, seed: int, chance: random.Random) -> Question:
    """Each value that occurs is asked about equally often, or the minimum would nearly always be right."""
    wins = _wins(rules, seed)
    values = sorted({win["value"] for win in wins})
    value = chance.choice(values)
    win = chance.choice([win for win in wins if win["value"] == value])
    scored = score_of(win, rules)
    if rules.unit != "points":  # fan and the like go up in ones, as far as the limit
        most = max(int(rules.record["limit"]) or max(values) + CHOICES - 1, max(values))
        values = list(range(min(values), most + 1))
    first = max(0, min(values.index(value) - chance.randrange(CHOICES), len(values) - CHOICES))
    choices = tuple(map(str, values[first : first + CHOICES]))
    return Question("value", scored.hand, rules, scored.assumed, (str(value),), [], {}, scored, choices)
