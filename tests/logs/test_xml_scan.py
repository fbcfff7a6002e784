"""The kernel that scans Tenhou's XML may give up, but must never read other than the XML parser does."""

import json
import random
import re

import pytest

import mjstats as mj
from mjstats.logs import tenhou_xml
from mjstats.logs.events import Unreadable
from mjstats.logs.tenhou_xml import parsed_game, scanned_game
from mjstats.logs.xml_scan import LAST_MELD_CODE, meld_event
from tests.logs.writers import as_xml, split
from tests.sizes import FULL

NUMBERS = (
    "0",
    "1",
    "2",
    "3",
    "4",
    "-1",
    "-0",
    "07",
    "135",
    "136",
    "",
    "1,2",
    "65535",
    "65536",
    "999999",
    "1.0",
)
LETTERS = ("", *"<>/\"'= ,-019aTDN&\n\té")


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """Games of three deals, with every sort of call."""
    texts, file = [], tmp_path_factory.mktemp("games") / "all"
    for rules, players in (("riichi", "random"), ("riichi_3p", "random"), ("riichi", "fast")):
        results = mj.simulate(rules, matches=3, players=players, seed=1, progress=False)
        results.filter(results.deals.groupby("match").cumcount() < 3).write_mjai(file)
        texts += map(as_xml, split([*map(json.loads, file.read_text().splitlines())], "start_game"))
    return [text.strip() for text in texts]


def assert_read_alike(scanned, text):
    scanned.deals = list(scanned.deals)
    assert scanned == parsed_game(text), text


def test_tenhous_own_xml_is_scanned(games):
    for text in games:
        assert_read_alike(scanned_game(text), text)


def damaged(text, chance):
    tag = chance.choice([*re.finditer(r"<[A-Z]+ [^>]*>", text), *re.finditer(r"<T\d+/>", text[:900])])
    pattern, choices = chance.choice(
        [(r"-?\d+", NUMBERS), (r"(?s).", LETTERS), (r' \w+="[^"]*"|<.*>', ("", r"\g<0>\g<0>"))]
    )
    part = chance.choice([*re.finditer(pattern, tag[0][1:])] or [re.match(".*", tag[0][1:])])
    start = tag.start() + 1
    return text[: start + part.start()] + part.expand(chance.choice(choices)) + text[start + part.end() :]


def test_whatever_is_scanned_after_damage_is_what_the_parser_reads(games):
    chance, scanned_count, trials = random.Random(1), 0, 20_000 if FULL else 1000
    for _ in range(trials):
        text = damaged(chance.choice(games), chance)
        try:
            scanned = scanned_game(text)
        except Unreadable as problem:
            with pytest.raises(Unreadable, match=re.escape(str(problem))):
                parsed_game(text)
            continue
        if scanned is not None:
            scanned_count += 1
            assert_read_alike(scanned, text)
    assert 0.1 * trials < scanned_count < 0.9 * trials


@pytest.mark.parametrize(
    "change",
    [
        ("<T", "<!-- a remark --><T"),
        ("<mjloggm", '<mjloggm xmlns="x"'),
        ("</mjloggm>", "<</mjloggm>"),
        ("</mjloggm>", "<CHAT/>" * 1000 + "</mjloggm>"),
        ("</mjloggm>", '<DORA hai="1"/>' * 5 + "</mjloggm>"),
        ("</mjloggm>", "<INIT/>" * 500 + "</mjloggm>"),
    ],
    ids=["remark", "namespace", "open bracket", "events", "indicators", "deals"],
)
def test_the_rest_is_left_to_the_parser(games, change):
    assert scanned_game(games[0].replace(*change, 1)) is None


def test_every_code_of_a_meld():
    reader, faces = tenhou_xml._DealReader(red_fives=True), tenhou_xml._faces(True)
    for code in range(LAST_MELD_CODE + 1):
        try:
            expected = reader._meld(code % 3, code)
        except Unreadable:
            expected = -1
        assert max(meld_event(code % 3, code, faces), -1) == expected, code
