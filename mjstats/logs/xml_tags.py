"""The tags of a Tenhou log, read from its bytes.

This knows only the XML that Tenhou writes: empty tags with the usual attributes, in ASCII and double quotes.
The text ends in `TEXT_END`, at which every loop stops.
"""

import string

import numpy as np

from mjstats.base.kernel import kernel
from mjstats.base.native import Array, Record, record_type

WORDS = (
    *("INIT", "N", "REACH", "DORA", "AGARI", "RYUUKYOKU", "BYE", "UN", "CHAT"),
    *("who", "m", "step", "seed", "ten", "oya", "hai0", "hai1", "hai2", "hai3", "hai", "sc", "machi"),
    *("fromWho", "doraHaiUra", "owari", "type", "ba", "yaku", "doraHai", "yakuman", "paoWho", "chip"),
    *("shuffle", "n0", "n1", "n2", "n3", "text", "nm", "yao9", "ron3", "kaze4", "reach4", "kan4"),
)
"""The names of tags and of attributes, and the kinds of draw. Each is known by its place here."""
WORD_COUNT = len(WORDS)
TYPE = WORDS.index("type")

UNUSUAL = -1
"""In place of a position in the text, a word or a count: this is left to the XML parser."""
TEXT_END = (0, 0)
LONGEST_WORD, LETTER_BITS = 10, 6
MOST_NUMBERS, LARGEST_NUMBER = 16, 99_999
OPEN, CLOSE, SLASH, EQUALS, QUOTE, AMPERSAND, COMMA, MINUS, ZERO, NINE = b'<>/="&,-09'
SPACE, TAB, NEW_LINE, LAST_PRINTABLE = b" \t\n~"

LETTERS = np.array([(string.ascii_letters + string.digits).find(chr(byte)) + 1 for byte in range(256)])
"""By byte, a number from 1 for a letter or a digit, and else 0."""
WORD_KEYS = np.array(
    [sum(LETTERS[ord(letter)] << LETTER_BITS * place for place, letter in enumerate(word)) for word in WORDS]
)

TAG = record_type(
    ("name", np.int64),
    ("attributes", np.int64),  # a set of words
    ("kind", np.int64),  # the word in `type`
    ("counts", np.int8, WORD_COUNT),  # by attribute, its numbers: 0 if it is missing or empty, or UNUSUAL
    ("numbers", np.int64, (WORD_COUNT, MOST_NUMBERS)),
)


@kernel
def skip_spaces(text: Array, place: int) -> int:
    while text[place] == SPACE or text[place] == NEW_LINE or text[place] == TAB:
        place += 1
    return place


@kernel
def read_number(text: Array, place: int) -> tuple[int, int]:
    """A number without a sign, and where it ends. It stops after a first zero, and before it overflows."""
    number = 0
    while ZERO <= text[place] <= NINE and 10 * number < LARGEST_NUMBER:
        number, place = 10 * number + text[place] - ZERO, place + 1
        if number == 0:
            break
    return number, place


@kernel
def read_word(text: Array, start: int) -> tuple[int, int]:
    """One of the `WORDS` or UNUSUAL, and where it ends."""
    key, place = 0, start
    while LETTERS[text[place]] and place - start < LONGEST_WORD:
        key, place = key | LETTERS[text[place]] << LETTER_BITS * (place - start), place + 1
    for word in range(WORD_COUNT):
        if WORD_KEYS[word] == key:
            return word, place
    return UNUSUAL, place


@kernel
def end_of_tag(text: Array, place: int) -> int:
    """The place after `/>`, if that comes next."""
    place = skip_spaces(text, place)
    return place + 2 if text[place] == SLASH and text[place + 1] == CLOSE else UNUSUAL


@kernel
def read_tag(text: Array, place: int, tag: Record) -> int:
    """Read on from a tag's name, and return where the tag ends."""
    tag.name, place = read_word(text, place)
    tag.attributes = 0
    for word in range(WORD_COUNT):
        tag.counts[word] = 0
    while text[place] == SPACE and LETTERS[text[place + 1]]:
        word, place = read_word(text, place + 1)
        if word == UNUSUAL or tag.attributes >> word & 1 or text[place] != EQUALS or text[place + 1] != QUOTE:
            return UNUSUAL
        tag.attributes |= 1 << word
        if word == TYPE:
            tag.kind, place = read_word(text, place + 2)
        else:
            place = read_value(text, place + 2, tag, word)
        if text[place] != QUOTE:
            return UNUSUAL
        place += 1
    return end_of_tag(text, place)


@kernel
def read_value(text: Array, start: int, tag: Record, word: int) -> int:
    """Keep an attribute's numbers, if it is a list of them. Returns where its closing quote should be."""
    place = start
    for count in range(MOST_NUMBERS):
        is_negative = text[place] == MINUS
        number, end = read_number(text, place + is_negative)
        if end == place or (is_negative and number == 0):
            break
        tag.numbers[word, count] = -number if is_negative else number
        if text[end] == QUOTE:
            tag.counts[word] = count + 1
            return end
        if text[end] != COMMA:
            break
        place = end + 1
    while SPACE <= text[place] <= LAST_PRINTABLE and text[place] != QUOTE:
        if text[place] == OPEN or text[place] == AMPERSAND:
            break
        place += 1
    tag.counts[word] = UNUSUAL if place > start else 0
    return place
