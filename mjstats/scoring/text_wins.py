"""Scoring a win straight from its text, in compiled code.

This reads only wins that are plainly possible, and leaves every other to `read_circumstances`, which reads
it or says why not. So it may refuse more than that does, but never less.
"""

import numpy as np

from mjstats.base.copying import copy_record
from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, count_bits, lowest_bit, record_at, record_type, scratch
from mjstats.base.vectors import make_at_least
from mjstats.rules.constants import MOST_INDICATORS, MOST_PATTERNS
from mjstats.rules.record import MOST_PLAYERS, RULES
from mjstats.scoring.records import NOBODY, SCORE, WIN, call_scorer
from mjstats.scoring.text_hands import (
    KIND,
    LONGEST_TEXT,
    SPACE,
    TEXT,
    UNREAD,
    ZERO,
    Column,
    byte_at,
    face_before,
    fits,
    point_at_cell,
    read_hand,
    see,
)
from mjstats.shapes.vectors import kinds_with
from mjstats.tiles.faces import CHOW, CONCEALED_KONG, COPIES, FACES, KINDS, NORTH, RANKS, SEAT_NAMES

TEXTS = ("hand", "winning_tile", "seat", "prevailing", "discarder", "dora_indicators", "ura_indicators")
HAND, WINNING_TILE, SEAT, PREVAILING, DISCARDER, DORA, URA = range(len(TEXTS))
FLAGS = (
    "self_draw",
    "riichi",
    "double_riichi",
    "ippatsu",
    "last_tile",
    "after_kong",
    "robbing",
    "first_turn",
)
SELF_DRAW, RIICHI, DOUBLE_RIICHI, IPPATSU, LAST_TILE, AFTER_KONG, ROBBING, FIRST_TURN = (
    1 << place for place in range(len(FLAGS))
)
COUNTS = ("honba", "sticks", "nuki", "streak")
"""A win is given as its `TEXTS`, the set of its `FLAGS`, and its `COUNTS`."""

FIGURES = ("legal", "complete", "value", "fu", "points", *SEAT_NAMES)
LEGAL, COMPLETE, VALUE, FU, POINTS, PAYMENTS = range(6)
FIRST_PATTERN = len(FIGURES)
LONGEST_ANSWER = FIRST_PATTERN + 2 * MOST_PATTERNS

SEPARATOR, COMMA = b"\n,"
TEXT_COUNT = len(TEXTS)
LONGEST_NAME, LONGEST_NUMBER = 63, 10
LONGEST_ITEM = LONGEST_NAME + LONGEST_NUMBER + len(", ")
NAME = record_type(("text", np.uint8, LONGEST_NAME), ("length", np.uint8))
"""A pattern's id and a space. A length past `LONGEST_NAME` says that they don't fit."""
FLOWERS_THAT_MAY_WIN = 7
EAST_WIND, SOUTH_WIND = 0, 1
WIND = np.full(256, MOST_PLAYERS, np.int8)
WIND[[ord(name) for name in SEAT_NAMES]] = range(MOST_PLAYERS)

WORD = 64
_at_least = make_at_least(WORD)

LIMITS = record_type(
    ("rules", np.int64),  # addresses
    ("scorer", np.int64),
    ("faces", np.int8, FACES),  # the most of each
    ("winds", np.int64),  # how many of them can prevail
    ("dora", np.int64),  # the most indicators
    ("ura", np.int64),
    ("counts", np.int64, len(COUNTS)),  # the most of each
    ("flags", np.uint8, 1 << len(FLAGS)),  # by set of flags, whether they can hold together
    ("claims_chows", np.bool_),
    ("asks_last_copies", np.bool_),
)
"""What some rules allow of a win."""

Counts = tuple[int, int, int, int]


@kernel
def score_line(
    limits_at: int, line: Array, flags: int, honba: int, sticks: int, nuki: int, streak: int, answer: Array
) -> int:
    """Score a win with a `SEPARATOR` after each of its texts. Gives the length of the answer, or `UNREAD`.

    The answer is the `FIGURES`, then the number and the worth of each pattern.
    """
    texts, found, start = scratch(TEXT_COUNT, TEXT), 0, 0
    for place in range(len(line)):
        if line[place] == SEPARATOR:
            if found == TEXT_COUNT:  # a text has one of its own
                return UNREAD
            texts[found].address, texts[found].length = line.ctypes.data + start, place - start
            found, start = found + 1, place + 1
    score, length, counts = scratch(1, SCORE)[0], FIRST_PATTERN, (honba, sticks, nuki, streak)
    if not _score(record_at(limits_at, LIMITS), texts, flags, counts, score, answer):
        return UNREAD
    for pattern in range(MOST_PATTERNS):
        if score.patterns[pattern]:
            answer[length], answer[length + 1] = pattern, score.patterns[pattern]
            length += 2
    return length


@kernel
def score_rows(
    limits_at: int,
    columns: tuple[Column, ...],
    numbers: Array,
    names: Array,
    first: int,
    unread: Array,
    figures: Array,
    patterns: tuple[Array, Array],
) -> None:
    """Fill the `FIGURES` of each row that is not `unread`, or mark it so, and write its patterns in words.

    `numbers` and `figures` are of the whole table, in which these rows begin at `first`. `numbers` has the
    flags, then the counts. `names` has a `NAME` for each pattern. `patterns` is room for the words, and for
    the place where each row's words end.
    """
    limits, (words, ends) = record_at(limits_at, LIMITS), patterns
    texts, score, answer = scratch(TEXT_COUNT, TEXT), scratch(1, SCORE)[0], scratch(FIRST_PATTERN, np.int64)
    for row in range(len(unread)):
        for text in range(TEXT_COUNT):
            point_at_cell(texts[text], columns[text], row)
        at, end = np.uint64(first + row), UNREAD
        if not unread[row] and _score(limits, texts, numbers[0, at], _counts(numbers[1:, at]), score, answer):
            for figure in range(FIRST_PATTERN):
                figures[figure, at] = answer[figure]
            end = _write_patterns(score, names, words, ends[row])
        unread[row], ends[row + 1] = end == UNREAD, max(end, ends[row])


@kernel
def _counts(numbers: Array) -> Counts:
    return np.int64(numbers[0]), np.int64(numbers[1]), np.int64(numbers[2]), np.int64(numbers[3])  # type: ignore[return-value]


@kernel
def _write_patterns(score: Record, names: Array, words: Array, start: int) -> int:
    """Write such as `riichi 1, dora 2`. Gives where it ends, or `UNREAD` if there is no room."""
    end = start
    for first in range(0, MOST_PATTERNS, WORD):
        found = _at_least(score.patterns[first : first + WORD], 1)
        while found:
            pattern, found = np.uint64(first + lowest_bit(found)), found & found - 1
            name = names[pattern]
            if end + LONGEST_ITEM > len(words) or name.length > LONGEST_NAME:
                return UNREAD
            # Copying all the room of a name is quicker than a loop over its letters.
            copy_record(record_at(words.ctypes.data + end, NAME), name)
            end = _write_number(score.patterns[pattern], words, end + name.length)
            words[np.uint64(end)], words[np.uint64(end + 1)], end = COMMA, SPACE, end + 2
    return max(end - 2, start)


@kernel
def _write_number(number: int, words: Array, start: int) -> int:
    if number < 10:
        words[np.uint64(start)] = ZERO + number
        return start + 1
    end, rest = start + 1, number
    while rest >= 10:
        end, rest = end + 1, rest // 10
    for place in range(end - 1, start - 1, -1):
        words[place], number = ZERO + number % 10, number // 10
    return end


@kernel
def _score(limits: Record, texts: Array, flags: int, counts: Counts, score: Record, figures: Array) -> bool:
    """Read a win and score it. False if it is left unread."""
    rules, win, seen = record_at(limits.rules, RULES), scratch(1, WIN)[0], scratch(FACES, np.int8)
    if not (
        _read_tiles(texts, limits, rules, win, seen)
        and _read_seats(texts, flags, limits, rules, win)
        and _read_counts(counts, limits, win, seen)
        and _read_flags(flags, limits, win, seen)
        and fits(seen, limits.faces[:])
    ):
        return False
    call_scorer(limits.scorer, (win, rules, score))
    figures[LEGAL], figures[COMPLETE], figures[VALUE] = score.legal, score.complete, score.value
    figures[FU], figures[POINTS] = score.fu, score.payments[win.seat]
    for seat in range(MOST_PLAYERS):
        figures[PAYMENTS + seat] = score.payments[seat]
    return True


@kernel
def _read_tiles(texts: Array, limits: Record, rules: Record, win: Record, seen: Array) -> bool:
    size, tile = read_hand(texts[HAND], win, seen), texts[WINNING_TILE]
    face = face_before(tile, 1, byte_at(tile, 1)) if tile.length == 2 else UNREAD
    if (
        face == UNREAD
        or not 0 <= size - rules.hand_size <= 1
        or count_bits(win.flowers) >= FLOWERS_THAT_MAY_WIN
    ):
        return False
    for meld in win.melds[: 0 if limits.claims_chows else win.meld_count]:
        if meld.sort == CHOW:
            return False
    if limits.asks_last_copies:
        _mark_last_copies(win, seen)
    if not _take_winning_tile(face, size == rules.hand_size, win, seen):
        return False
    win.dora_count = _read_indicators(texts[DORA], win.dora_indicators[:], seen)
    win.ura_count = _read_indicators(texts[URA], win.ura_indicators[:], seen)
    most_ura = min(limits.ura, win.dora_count or MOST_INDICATORS)
    return bool(0 <= win.dora_count <= limits.dora and 0 <= win.ura_count <= most_ura)


@kernel
def _mark_last_copies(win: Record, seen: Array) -> None:
    declared = scratch(KINDS, np.int8)
    for kind in range(KINDS):
        declared[kind] = seen[kind] - win.counts[kind]
    win.last_copies = kinds_with(declared, COPIES - 1) & ~kinds_with(declared, COPIES)


@kernel
def _take_winning_tile(face: int, is_short: bool, win: Record, seen: Array) -> bool:
    """Find the tile among the concealed ones, or add it to a hand that is one short."""
    win.winning_tile = kind = see(seen, face) if is_short else KIND[face]
    if is_short:
        win.counts[kind] += 1
        win.reds += face != kind
    declared_reds = 0
    for meld in win.melds[: win.meld_count if face != kind else 0]:
        declared_reds += meld.reds * (meld.tile // RANKS == kind // RANKS)
    return bool(kind < KINDS and win.counts[kind] > 0 and seen[face] > declared_reds)


@kernel
def _read_indicators(text: Record, kinds: Array, seen: Array) -> int:
    """Write their kinds in order, and give how many they are, or `UNREAD`."""
    place, count = text.length, 0
    if place > LONGEST_TEXT:
        return UNREAD
    while place > 0:
        place -= 1
        letter, end = byte_at(text, place), place
        face = face_before(text, place, letter)
        while face != UNREAD:
            if count == MOST_INDICATORS or KIND[face] >= KINDS:
                return UNREAD
            for later in range(count, 0, -1):
                kinds[later] = kinds[later - 1]
            kinds[0], count, place = see(seen, face), count + 1, place - 1
            face = face_before(text, place, letter)
        if place == end and letter != SPACE:
            return UNREAD
    return count if count or not text.length else UNREAD


@kernel
def _read_seats(texts: Array, flags: int, limits: Record, rules: Record, win: Record) -> bool:
    win.seat, win.prevailing = _wind(texts[SEAT], SOUTH_WIND), _wind(texts[PREVAILING], EAST_WIND)
    to_the_left = win.seat - 1 if win.seat else rules.players - 1
    win.discarder, win.liable = _wind(texts[DISCARDER], NOBODY if flags & SELF_DRAW else to_the_left), NOBODY
    return bool(
        (max(win.seat, win.discarder) < rules.players)
        & (win.prevailing < limits.winds)
        & (win.discarder != win.seat)
        & ((win.discarder == NOBODY) == (flags & SELF_DRAW != 0))
    )


@kernel
def _wind(text: Record, default: int) -> int:
    """What is no wind's letter gives a number past the last."""
    return default if text.length == 0 else WIND[byte_at(text, 0)] if text.length == 1 else MOST_PLAYERS


@kernel
def _read_counts(counts: Counts, limits: Record, win: Record, seen: Array) -> bool:
    win.honba, win.sticks, win.nuki, win.streak = counts
    seen[NORTH] += win.nuki
    are_possible = True
    for place in range(len(counts)):
        are_possible &= 0 <= counts[place] <= limits.counts[place]
    return are_possible


@kernel
def _read_flags(flags: int, limits: Record, win: Record, seen: Array) -> bool:
    """`limits` says which flags go together. Here they must go with the hand."""
    win.riichi, win.double_riichi = flags & (RIICHI | DOUBLE_RIICHI) != 0, flags & DOUBLE_RIICHI != 0
    win.ippatsu, win.last_tile = flags & IPPATSU != 0, flags & LAST_TILE != 0
    win.after_kong, win.robbing = flags & AFTER_KONG != 0, flags & ROBBING != 0
    win.first_turn = flags & FIRST_TURN != 0
    claimed = kongs = 0
    for meld in win.melds[: win.meld_count]:
        claimed, kongs = claimed + (meld.sort != CONCEALED_KONG), kongs + (meld.length == COPIES)
    is_early = win.first_turn | (win.double_riichi & win.ippatsu)
    return bool(limits.flags[flags]) and not (
        (win.riichi & (claimed > 0))
        | ((win.ura_count > 0) & (not win.riichi))
        | (is_early & (win.meld_count > 0))
        | (win.first_turn & (win.discarder > win.seat))
        | (win.after_kong & (kongs + win.nuki == 0))
        | (win.robbing & (seen[win.winning_tile] > 1))
    )
