"""Bytes as text, in the encodings that editors and spreadsheets save."""

import codecs
import re
import warnings

from mjstats.base.errors import MahjongError, quote

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
CODE_PAGES = {"cp932": "Japanese", "gb18030": "Simplified Chinese", "cp950": "Traditional Chinese"}
TILE_CHARACTERS = re.compile("[東东南西北白發发発中萬万筒餅饼索條条牌一二三四五六七八九①-⑨]")
KANA = re.compile("[ぁ-んァ-ン]")
NOT_WESTERN = re.compile(r"[^\x00-\x7f\xa0]{3}")
UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
SAMPLE_BYTES = 4096
STRAY_ZEROS = 0.1
"""Below this share, zero bytes in what is otherwise UTF-8 are damage."""
SAVE_AGAIN = "Save it as UTF-8 (in Excel, 'CSV UTF-8')."


def decode_text(
    data: bytes, error: type[Exception] = MahjongError, name: str = "The file", encoding: str | None = None
) -> str:
    """The text of a file, with `\\n` for every line end and no byte order mark.

    An old code page is used only when the content points to it, and then with a warning.
    """
    marked = next((codec for mark, codec in BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    stated = marked or encoding or _unmarked_utf16(data)
    try:
        text = data.decode(stated or "utf-8")
    except UnicodeDecodeError as failure:
        guess = None if stated else _code_page(data)
        if guess is None:
            line = data[: failure.start].decode(stated or "utf-8", "replace").count("\n") + 1
            raise error(f"{name}, line {line}: this is not {stated or 'UTF-8'} text. {SAVE_AGAIN}") from None
        language = CODE_PAGES.get(guess, "Western")
        message = (
            f"{name} is not UTF-8, and was read as {language} text ({guess}). If that is wrong: {SAVE_AGAIN}"
        )
        warnings.warn(message, UnicodeWarning, stacklevel=2)
        text = data.decode(guess)
    except (LookupError, TypeError, ValueError):
        raise error(
            f"{quote(encoding)} is no text encoding. Try 'cp1252', 'cp932', 'gbk' or 'big5'."
        ) from None
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise error(f"{name}, line {line}: a zero byte shows that this is damaged, or not a text file.")
    if "\r" in text:  # one letter is found many times quicker than two
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff")


def _unmarked_utf16(data: bytes) -> str | None:
    """Only UTF-16 has zero bytes. In the wrong byte order it has no line ends, digits or spaces."""
    sample = data[:SAMPLE_BYTES]
    zeros = sample.rstrip(b"\x00").count(0)
    if len(data) % 2 or not zeros or (zeros < STRAY_ZEROS * len(sample) and _decoded(data, "utf-8")):
        return None

    def plain_characters(codec: str) -> tuple[int, int]:
        text = sample.decode(codec, "ignore")
        return len(re.findall(r"[\r\n0-9 ]", text)), len(text.encode("ascii", "ignore"))

    return max(("utf-16-le", "utf-16-be"), key=plain_characters)


def _code_page(data: bytes) -> str | None:
    """The one Asian code page that shows the most names of tiles, or the Western one for lone accents."""
    signs = {}
    for codec in CODE_PAGES:
        text = _decoded(data, codec) or ""
        signs[codec] = len(TILE_CHARACTERS.findall(text)) + (codec == "cp932") * len(KANA.findall(text))
    best, second = sorted(signs, key=signs.__getitem__, reverse=True)[:2]
    if signs[best]:
        return best if signs[best] > signs[second] else None
    western = _decoded(data, "cp1252")
    return (
        "cp1252" if western and not NOT_WESTERN.search(western) and not UTF8_SEQUENCE.search(data) else None
    )


def _decoded(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        return None
