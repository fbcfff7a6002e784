"""Which format a file has, told by its first bytes."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from mjstats.logs import botzone
from mjstats.logs.events import Unreadable
from mjstats.logs.game import Game, PassedOver
from mjstats.logs.mahjong_soul import read_mahjong_soul
from mjstats.logs.majiang import read_majiang
from mjstats.logs.mjai import read_mjai
from mjstats.logs.riichi_city import read_riichi_city
from mjstats.logs.tenhou_json import LINK, LINK_TO_A_SERVER, NO_DOWNLOADS, read_tenhou_json, read_tenhou_links
from mjstats.logs.tenhou_xml import read_tenhou_xml

HEAD_BYTES = 1 << 16
"""How much of a file is looked at."""

Reader = Callable[[str], Iterator[Game]]
XML_SIGN = re.compile(r"<(mjloggm|!DOCTYPE mjloggm)")
JSON_SIGNS: dict[str, Reader] = {
    r'"type"\s*:\s*"(start_game|start_kyoku|tsumo)"': read_mjai,
    r'"qipai"\s*:': read_majiang,
    r'"log"\s*:\s*\[\s*\[': read_tenhou_json,
    r'"handRecord"\s*:': read_riichi_city,
    r'NewRound"|"tiles0"\s*:|"(mjs)?head"\s*:\s*\{\s*"(uuid|accounts)"': read_mahjong_soul,
    botzone.JSON_SIGN: botzone.read_botzone_json,
}
FORMAT_NAMES = (
    "Tenhou's XML, tenhou.net/6 JSON, mjai, Botzone's text or JSON, "
    "or the JSON of Mahjong Soul, Majiang or Riichi City"
)

REMARK = r"(?:#|//|```)[^\r\n]*"
PLAIN_WORDS = r"(?![{}<])(?=[^\r\n]*[^\W\d])[^{}<\r\n]+"
HEADING = re.compile(rf"(?:\s*+(?:{REMARK}|{PLAIN_WORDS})[\r\n]){{0,50}}+")
"""Lines above a log: remarks, a title, or the fence that it was pasted in."""
WHOLE_DOCUMENT = re.compile(r"<.*>|[{[].*[]}]", re.DOTALL)
LOG_SUFFIXES = re.compile(r"\.(mjlog|mjai|mjson|xml|jsonl?)(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)


def choose_reader(head: bytes, name: str, named_by_user: bool) -> Reader:
    """The reader for a file that starts with `head`.

    A file that is no log is at fault if the user named it, or if it is named like a log and is no whole
    document of another sort. Any other only lies among the logs, and is passed over.
    """
    text = head.replace(b"\x00", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    body = _below_heading(text).strip()
    if reader := _reader_of_document(body):
        return partial(_read_document, reader)
    if botzone.TEXT_SIGN.search(text):
        return botzone.read_botzone_text
    if LINK.search(text):
        return read_tenhou_links
    if LINK_TO_A_SERVER.search(text):
        reason = NO_DOWNLOADS
    else:
        reason = f"this is not a game log in {FORMAT_NAMES}" if head else "the file is empty"
    start = text.strip()
    is_document = start.startswith(("<", "{", "[")) and (
        len(head) == HEAD_BYTES or WHOLE_DOCUMENT.fullmatch(start)
    )
    if named_by_user or (LOG_SUFFIXES.search(name) and not is_document):
        raise Unreadable(reason)
    raise PassedOver(reason)


def _read_document(reader: Reader, text: str) -> Iterator[Game]:
    return reader(_below_heading(text).rstrip().removesuffix("```"))


def _reader_of_document(body: str) -> Reader | None:
    if body.startswith("<") and XML_SIGN.search(body):
        return read_tenhou_xml
    if body.startswith(("{", "[")):
        return next((reader for sign, reader in JSON_SIGNS.items() if re.search(sign, body)), None)
    return None


def _below_heading(text: str) -> str:
    heading = HEADING.match(text)
    return text[heading.end() :] if heading else text
