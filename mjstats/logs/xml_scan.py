"""The quick way through a Tenhou log: a kernel from its bytes to `LOGGED_DEAL`s and their events.

It names no fault. At anything that is wrong or only unusual it gives up, and `tenhou_xml` parses the file.
"""

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, clear, scratch
from mjstats.logs import events as ev
from mjstats.logs.deal_array import HAND_SIZE, MOST_EVENTS, PLACES
from mjstats.logs.xml_tags import (
    OPEN,
    TAG,
    TEXT_END,
    TYPE,
    UNUSUAL,
    WORDS,
    end_of_tag,
    read_number,
    read_tag,
    skip_spaces,
)
from mjstats.rules.constants import MOST_COUNTERS
from mjstats.table import history
from mjstats.tiles.faces import FIRST_RED_FIVE, NORTH

TILES = 136
LAST_MELD_CODE = 0xFFFF
CHOW_RUNS = 21
TAGS_NEAR_THE_END = 4
"""A game is finished if one of its last few tags has `owari`."""
ENDINGS = {
    None: history.WALL_EMPTY,
    "nm": history.WALL_EMPTY,
    "yao9": history.NINE_KINDS,
    "ron3": history.THREE_WINNERS,
    "kaze4": history.FOUR_WINDS,
    "reach4": history.FOUR_RIICHI,
    "kan4": history.FOUR_KONGS,
}
MOVES = {
    letter: ev.event(sort, actor, 0)
    for sort, letters in ((ev.DRAW, "TUVW"), (ev.DISCARD, "DEFG"), (ev.DISCARD, "defg"))
    for actor, letter in enumerate(letters)
}
"""By the letter that stands before a tile's number in a tag, the event without its tile."""

MOVE_OF_BYTE = np.array([MOVES.get(chr(byte), ev.NO_MOVE) for byte in range(256)])
ENDING_OF_WORD = np.array([ENDINGS.get(word, UNUSUAL) for word in WORDS])
INIT, CALL, REACH, DORA, AGARI, RYUUKYOKU = map(
    WORDS.index, ("INIT", "N", "REACH", "DORA", "AGARI", "RYUUKYOKU")
)
BYE, CHAT, OWARI, STEP, CODE = map(WORDS.index, ("BYE", "CHAT", "owari", "step", "m"))
SEED, TEN, OYA, FIRST_HAND, HAI = map(WORDS.index, ("seed", "ten", "oya", "hai0", "hai"))
WHO, FROM_WHO, CHANGES, MACHI, URA = map(WORDS.index, ("who", "fromWho", "sc", "machi", "doraHaiUra"))


@kernel
def scan_deals(text: Array, faces: Array, deals: Array, events: Array) -> tuple[int, int, bool]:
    """Read tags from the first INIT on. `faces` is by tile number, and `events` has room for every tag.

    Returns the number of deals or UNUSUAL, that of events, and whether the game is finished.
    """
    tag, deal = scratch(1, TAG)[0], deals[0]
    place, count, written, since_the_end = 0, 0, 0, TAGS_NEAR_THE_END
    while text[place] == OPEN:
        event = MOVE_OF_BYTE[text[place + 1]]
        number, end = read_number(text, place + 2)
        since_the_end += 1
        if event != ev.NO_MOVE and end > place + 2 and number < TILES:
            event |= faces[number] << ev.TILE_SHIFT | number % 4 << ev.COPY_SHIFT
            place, tag.name = end_of_tag(text, end), UNUSUAL
        else:
            place = read_tag(text, place + 1, tag)
            since_the_end *= not tag.attributes >> OWARI & 1
            if tag.name == INIT and count < len(deals) and (count == 0 or deal.has_recorded):
                deal, count = deals[count], count + 1
                event = ev.NO_MOVE if start_deal(tag, faces, deal, count) else UNUSUAL
            else:
                event = event_of(tag, faces, deal) if count else UNUSUAL
        if place == UNUSUAL or event == UNUSUAL or count == 0 or deal.event_count == MOST_EVENTS:
            return UNUSUAL, 0, False
        if tag.name != INIT:
            events[written], written = event, written + 1
            deal.event_count += 1
        place = skip_spaces(text, place)
    is_whole = place == len(text) - len(TEXT_END) and count > 0 and deal.has_recorded
    return count if is_whole else UNUSUAL, written, since_the_end < TAGS_NEAR_THE_END


@kernel
def number_in(tag: Record, word: int, index: int, most: int) -> int:
    """One of an attribute's numbers, if it is there and from 0 to `most`."""
    number = tag.numbers[word, index]
    return number if index < tag.counts[word] and 0 <= number <= most else UNUSUAL


@kernel
def copy_tiles(tag: Record, word: int, faces: Array, tiles: Array) -> bool:
    """Write an attribute's faces, if they are all tiles and there is room."""
    for index in range(tag.counts[word]):
        number = number_in(tag, word, index, TILES - 1)
        if number == UNUSUAL or index == len(tiles):
            return False
        tiles[index] = faces[number]
    return tag.counts[word] != UNUSUAL


@kernel
def start_deal(tag: Record, faces: Array, deal: Record, number: int) -> bool:
    """`seed` is the round, honba, sticks, two dice and the indicator."""
    clear(deal)
    deal.number, deal.players = number, PLACES - (tag.counts[FIRST_HAND + PLACES - 1] == 0)
    for position in range(deal.players):
        word, hand = FIRST_HAND + position, deal.hands[position * HAND_SIZE :]
        if tag.counts[word] != HAND_SIZE or not copy_tiles(tag, word, faces, hand):
            return False
        deal.scores[position] = 100 * tag.numbers[TEN, position]
    deal.prevailing, deal.dealer = tag.numbers[SEED, 0] // 4 % 4, number_in(tag, OYA, 0, deal.players - 1)
    deal.honba, deal.sticks = number_in(tag, SEED, 1, MOST_COUNTERS), number_in(tag, SEED, 2, MOST_COUNTERS)
    indicator = number_in(tag, SEED, 5, TILES - 1)
    deal.indicators[0], deal.indicator_count, deal.has_scores = faces[indicator], 1, 1
    return (deal.dealer | deal.honba | deal.sticks | indicator) >= 0 and deal.players <= tag.counts[
        TEN
    ] <= PLACES


@kernel
def event_of(tag: Record, faces: Array, deal: Record) -> int:
    """The event of a tag within a deal, or UNUSUAL. A part that is UNUSUAL, -1, makes all of it negative."""
    actor, event = number_in(tag, WHO, 0, PLACES - 1), UNUSUAL
    if tag.name == CALL:
        event = meld_event(actor, number_in(tag, CODE, 0, LAST_MELD_CODE), faces)
    elif tag.name == REACH and tag.counts[STEP] > 0:
        sort = ev.DECLARE_RIICHI if tag.numbers[STEP, 0] == 1 else ev.PAY_STICK
        event = sort | actor << ev.ACTOR_SHIFT | ev.NO_TILE << ev.TILE_SHIFT
    elif tag.name == DORA and copy_tiles(tag, HAI, faces, deal.indicators[deal.indicator_count :]):
        deal.indicator_count += tag.counts[HAI]
        event = ev.NO_MOVE
    elif tag.name == AGARI and record_changes(tag, deal):
        tile, source = scratch(1, np.int64), number_in(tag, FROM_WHO, 0, PLACES - 1)
        tile[0] = ev.NO_TILE
        if copy_tiles(tag, MACHI, faces, tile) and copy_tiles(tag, URA, faces, deal.ura_indicators[:]):
            deal.ura_count = tag.counts[URA] if tag.counts[URA] else deal.ura_count
            event = ev.DECLARE_WIN | actor << ev.ACTOR_SHIFT | source << ev.SOURCE_SHIFT
            event |= tile[0] << ev.TILE_SHIFT
    elif tag.name == RYUUKYOKU and record_changes(tag, deal):
        ending = history.WALL_EMPTY
        if tag.attributes >> TYPE & 1:
            ending = UNUSUAL if tag.kind == UNUSUAL else ENDING_OF_WORD[tag.kind]
        event = ev.END_IN_DRAW | ending << ev.TILE_SHIFT
    elif BYE <= tag.name <= CHAT:
        event = ev.NO_MOVE
    return event if event >= 0 else UNUSUAL


@kernel
def record_changes(tag: Record, deal: Record) -> bool:
    """`sc` has each player's score and its change in hundreds, and then the same for any chips."""
    for position in range(deal.players):
        deal.recorded[position] += 100 * tag.numbers[CHANGES, 2 * position + 1]
    deal.has_recorded = 1
    return 2 * deal.players <= tag.counts[CHANGES] <= 2 * PLACES or tag.counts[CHANGES] == 4 * PLACES


@kernel
def meld_event(actor: int, code: int, faces: Array) -> int:
    """What `set_event` makes of a meld's code, or a negative number."""
    numbers, length = scratch(4, np.int64), 3 if code & 12 else 4
    if code & 4:
        sort, run, taken = ev.CHOW, (code >> 10) // 3, (code >> 10) % 3
        for step in range(3):
            numbers[step] = 4 * (run // 7 * 9 + run % 7 + step) + (code >> 3 + 2 * step & 3)
        if code < 0 or run >= CHOW_RUNS:
            return UNUSUAL
    else:
        kind, taken, fourth = (code >> 9) // 3, (code >> 9) % 3, code >> 5 & 3
        if code & 8:
            sort = ev.PUNG
        elif code & 16:
            sort, taken = ev.ADDED_KONG, fourth
        else:
            sort, kind, taken = ev.OPEN_KONG if code & 3 else ev.CLOSED_KONG, code >> 10, code >> 8 & 3
            if code & 32:
                north = ev.SET_NORTH_ASIDE | actor << ev.ACTOR_SHIFT | NORTH << ev.TILE_SHIFT
                return north if kind == NORTH else UNUSUAL
        for copy in range(length):
            numbers[copy] = 4 * kind + copy + (sort == ev.PUNG and copy >= fourth)
        if 4 * kind >= TILES:
            return UNUSUAL
    event = sort | actor << ev.ACTOR_SHIFT | (actor + code) % 4 << ev.SOURCE_SHIFT
    event |= faces[numbers[taken]] << ev.TILE_SHIFT | faces[numbers[0 + (taken == 0)]] << ev.FIRST_SHIFT
    event |= faces[numbers[1 + (taken <= 1)]] << ev.SECOND_SHIFT
    return event | ev.THIRD_IS_RED * (length == 4 and faces[numbers[2 + (taken <= 2)]] >= FIRST_RED_FIVE)
