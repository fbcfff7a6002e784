import csv
import io
import re
import warnings
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjstats import LogError, RulesError
from mjstats.base.files import decode_text, read_bytes, read_rows, read_toml, write_atomically
from tests.base.seeded import seeded


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["hand\n123m 東東 🀄\n", "一一一二三東東\n"])
def test_unicode_encodings(text, codec, line_end):
    assert decode_text(text.replace("\n", line_end).encode(codec)) == text


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("Zoë, café “ready”", "cp1252"),
        ("一二三①②③123東東", "cp932"),
        ("123m,リーチです", "cp932"),
        ("一万 二万 东东 发", "gbk"),
        ("一萬 二萬 東東 發", "big5"),
    ],
)
def test_an_old_code_page_is_read_with_a_warning(text, codec):
    with pytest.warns(UnicodeWarning, match="not UTF-8"):
        assert decode_text(text.encode(codec)) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("hand\nпривет".encode("cp1251"), "line 2"),
        ("é\n\n".encode() + b"\xe9", "line 3"),
        ("a\nb".encode("utf-16")[:-1], "line 2"),
        (b"\x00\x00\x00\x01\x02", "not a text file"),
        (b"hand,note\n11m,a stray \x00 byte", "line 2: a zero byte"),
    ],
)
def test_what_could_be_read_wrongly_is_refused(data, message):
    with pytest.raises(LogError, match=message):
        decode_text(data, LogError)


def test_a_stated_encoding():
    assert decode_text("привет".encode("cp1251"), encoding="cp1251") == "привет"
    with pytest.raises(LogError, match="no text encoding"):
        decode_text(b"a", LogError, encoding="klingon")


def test_files_that_can_not_be_read(saved, tmp_path):
    path = saved("x" * 11)
    assert read_bytes(path, 11) == b"x" * 11
    for wrong, message in [
        (path, "larger than the limit"),
        (tmp_path / "fiel", "Did you mean .*file"),
        (tmp_path, "is a folder"),
        (path / "below", "not a directory"),
        (3, "path is needed"),
        ("a\0b", "path is needed"),
    ]:
        with pytest.raises(RulesError, match=message):
            read_bytes(wrong, 10, RulesError)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("preset = “riichi”", "curly quotes"),
        ("preset = riichi", "needs quotes"),
        ("flowers = True", "lower case"),
        ("[patterns.dragon run]", "name with a space"),
        ("limit\xa0= 3", "non-breaking"),
        ("limit = 1,000", "without commas"),
        (r'card = "C:\Users\card.csv"', "Windows path"),
        ("limit: 3", "name = value"),
        ("fan = 2", "Cannot overwrite"),
        ("seats = [1, 2", "Unclosed array"),
    ],
)
def test_toml_errors_name_the_line_and_the_slip(saved, line, message):
    with pytest.raises(RulesError, match=f"line 2: .*{message}"):
        read_toml(saved(f"fan = 1\r\n{line}\r\n".encode("utf-16")), error=RulesError)


def test_toml_nested_too_deeply(saved):
    with pytest.raises(RulesError, match="nested"):
        read_toml(saved("a = " + "[" * 5000), error=RulesError)


def test_rows_keep_their_lines(saved):
    path = saved('sep=;\nA "title\n;;\n VALUE ;Note;Note;;\n1;"two\nlines" ;x;y\n\n# aside\n2\n')
    sheet = read_rows(path, ["value"])
    assert sheet.columns == ["value", "Note", "Note_2", "column_4"]
    assert sheet.rows == [(5, ["1", "two\nlines", "x", "y"]), (9, ["2", "", "", ""])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,2\n1,2,3\n", "line 3: '3' is past the header's 2 columns"),
        ('a,b\n1,"2\n3,4\n', "line 2: a quote"),
        ('a,b\n1,"2\n3,"4"\n', "line 2: a quote"),
        ("a,A\n1,2\n", "line 1: two columns are named 'a'"),
        ("b,c\n1,2\n", "no header row that names 'a'"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
    ],
)
def test_tables_that_would_lose_something(saved, content, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        read_rows(saved(content), ["a"], error=RulesError)


def test_a_workbook_that_unpacks_past_the_limit(saved):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 100_000)
    with pytest.raises(RulesError, match="unpacks to more"):
        read_rows(saved(packed.getvalue()), ["a"], limit=1000, error=RulesError)


cells = st.text('xy,;\t"\n東 ', min_size=1, max_size=6).map(lambda text: f"x{text}y")


@seeded(150)
@given(rows=st.lists(st.lists(cells, min_size=2, max_size=2), max_size=4), delimiter=st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_reads_back(saved, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["a", "b"], *rows])
    assert [row.cells for row in read_rows(saved(text.getvalue()), ["a"]).rows] == rows


@seeded(300)
@given(content=st.binary(max_size=40) | st.text('ab1,;\t"\n\r=[]#', max_size=30))
def test_any_file_gives_a_result_or_our_error(saved, content):
    path = saved(content)
    for read in (lambda: read_rows(path, ["a"], error=RulesError), lambda: read_toml(path, error=RulesError)):
        try:
            with warnings.catch_warnings(action="ignore", category=UnicodeWarning):
                read()
        except RulesError as error:
            assert str(path) in str(error)


def test_a_file_is_replaced_whole_or_not_at_all(saved, tmp_path):
    path = saved("old")
    path.chmod(0o640)
    mode = path.stat().st_mode
    with pytest.raises(KeyboardInterrupt), write_atomically(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    with write_atomically(path) as file:
        file.write(b"new")
    assert (list(tmp_path.iterdir()), path.read_text(), path.stat().st_mode) == ([path], "new", mode)


@pytest.mark.parametrize(("name", "message"), [("", "is a folder"), ("missing/file", "there is no folder")])
def test_places_that_can_not_be_written(tmp_path, name, message):
    with pytest.raises(LogError, match=message), write_atomically(tmp_path / name, LogError):
        pass
