"""Quotes that enclose cells, and quotes that are only text."""

import csv
import io

import pytest

from tests.corpus import CORPUS, needs_corpus
from workbench.formats.tables.reader import read_table

from .reading import cells, reading, said

STRAYS = {
    "one": ['"Win a prize today'],
    "two that pair up": ['"Win a prize today', "bring the keys", 'a screen, size 32"'],
    "speech": ['"Come" she said', '"All of it"'],
    "ditto": ['"', "so", '"'],
    "mixed": ["'tis the season", "'Hello'", '"a" or "b"', 'a \\" here'],
}


@pytest.mark.parametrize("separator", ["\t", "|"])
@pytest.mark.parametrize("before", [2, 400, 5100])
@pytest.mark.parametrize("strays", STRAYS)
def test_stray_quotes_are_text_wherever_they_come(strays, before, separator):
    texts = [*map("note {}".format, range(before)), *STRAYS[strays], "bye", "see you"]
    rows = [f"{['ham', 'spam'][i % 2]}{separator}{text}\n" for i, text in enumerate(texts)]
    found = reading(f"label{separator}text\n" + "".join(rows))
    assert cells(found.table)["text"] == texts
    assert "encloses no cell" in said(found.table)


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_spreadsheets_quotes_still_hold_tabs_and_line_breaks(place):
    texts = ['"Come" she said', "two\nlines", "a\tb", 'size 32"', "plain"]
    rows = [[*["p", "q"][:place], text, *["p", "q"][place:]] for text in texts]
    csv.writer(file := io.StringIO(), "excel-tab").writerows([["a", "b", "c"], *rows])
    found = reading(file.getvalue(), header=1)
    assert (cells(found.table)["abc"[place]], found.doubts) == (texts, ())


def test_rows_that_quotes_join_in_a_csv_are_a_doubt_and_can_be_parted():
    text = 'label,text\nham,hello\nspam,"Win\nham,keys\nspam,size 32"\nham,bye\n'
    assert "lines 3 to 5" in str(reading(text).doubts[0])
    assert "lines 3 to 5" in str(reading(text + 'ham,"well, bye"\n').doubts[0])
    parted = reading(text, quote="")
    assert (len(parted.table), parted.doubts) == (5, ())


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("x,c\n1.5,'\\'(-inf-2.5]\\''\n2.5,b\n", ["'(-inf-2.5]'", "b"]),
        ("x,c\n1.5,'-1'\n2.5,'1'\n", ["-1", "1"]),
        ('"x","c"\n1.5,\'no, never\'\n2.5,"it\'s"\n', ["no, never", "it's"]),
        ("x,c\n1.5,'it''s'\n2.5,'50\\%'\n", ["it's", "50%"]),
        ("x c\n1.5 'light green'\n2.5 red\n", ["light green", "red"]),
        ("x, c\n1.5, 'a, b'\n2.5, 'c'\n", ["a, b", "c"]),
        ("x,c\n1.5,'90s\n2.5,'80s\n", ["'90s", "'80s"]),
        ("x,c\n1.5,\"['a', 'b', 'c']\"\n2.5,['d']\n", ["['a', 'b', 'c']", "['d']"]),
        ('"x" "c"\n1.5 "size 32\\""\n2.5 "C:\\temp"\n', ['size 32"', "C:\\temp"]),
        ('x,c\n1.5,"C:\\temp\\"\n2.5,"a"\n', ["C:\\temp\\", "a"]),
    ],
)
def test_single_quotes_and_backslashes(text, labels):
    assert cells(reading(text).table) == {"x": ["1.5", "2.5"], "c": labels}


@needs_corpus
def test_the_sms_collection_is_read_line_for_line():
    path = CORPUS / "studies" / "SMSSpamCollection"
    table = read_table(path)
    assert table.frame["#1"].value_counts().to_dict() == {"ham": 4827, "spam": 747}
    assert "".join(cells(table)["#2"]).count('"') == path.read_bytes().count(b'"')
    assert "could be" not in said(table)
