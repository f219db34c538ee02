"""The fast path, the limits, and damaged files."""

import random
import zipfile
from contextlib import suppress

import openpyxl
import pytest

from workbench.engine import Problem
from workbench.engine.work import finish
from workbench.formats.tables import bulk, limits, reader
from workbench.formats.tables.options import Options
from workbench.formats.tables.reader import examine, read_table

from .reading import as_modelled, said
from .test_forms import TEXT_FORMS, arff, rows_of


def large_lines():
    rng = random.Random(0)
    return ["id,x,colour,code,class"] + [
        f"{i},{rng.gauss(0, 1)!r},{rng.choice(['red', 'Red', '?', chr(34) + 'a,b' + chr(34)])},"
        f"{rng.randrange(9):03},{rng.choice(['y', 'n', ''])}"
        for i in range(1500)
    ]


@pytest.mark.parametrize(
    ("line", "fast"),
    [
        ("700,0.5,blue,001,y", True),
        ("700,NA,blue,001,y", True),
        ("700,oops,blue,001,y", True),
        ("700,inf,blue,001,y", True),
        ("id,x,colour,code,class", True),
        (",,,,", True),
        ("700,0.5,blue", False),
        ("", False),
        ('700,0.5,"two\nlines",001,y', False),
        ("700,0.5,blue,001,y,", False),
        ("700,0.5,bl\0ue,001,y", False),
    ],
)
@pytest.mark.parametrize("widest", [0, 50], ids=["as text", "as categories"])
def test_the_fast_path_agrees_with_the_plain_one(line, fast, widest, tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "MOST_CATEGORY_COLUMNS", widest)
    lines = large_lines()
    lines[501] = line
    encoding = ["utf-8", "utf-8-sig", "utf-16"][len(line) % 3]
    (path := tmp_path / "t.csv").write_bytes("\r\n".join(["西瓜", *lines, "", ""]).encode(encoding))
    plain = read_table(path)
    monkeypatch.setattr(bulk, "BULK_LINES", 0)
    monkeypatch.setattr(bulk, "BLOCK_CHARACTERS", 9000)
    if fast:
        monkeypatch.delattr(reader, "gather")
    quick = read_table(path)
    assert (as_modelled(quick), quick.kinds) == (as_modelled(plain), plain.kinds)
    assert [n for n in quick.notes if "missing:" not in str(n)] == [
        n for n in plain.notes if "missing:" not in str(n)
    ]


def test_progress_rises_and_a_preview_is_short(tmp_path):
    (path := tmp_path / "t.csv").write_text("\n".join(large_lines()))
    shares = list(examine(path, Options()))
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
    assert len(finish(examine(path, Options(), limit=100)).table) == 99


def test_a_wrong_encoding_names_the_line(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(b"a,b\nx,y\n" + "青绿,是\n".encode("gbk"))
    with pytest.raises(Problem, match="Line 3 is not valid UTF-8"):
        read_table(path, encoding="utf-8")
    with pytest.raises(Problem, match="no encoding named"):
        read_table(path, encoding="klingon")
    for missing in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(Problem, match="cannot be opened"):
            read_table(missing)


def test_limits(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ1048576"] = 1
    book.save(path := tmp_path / "t.xlsx")
    with pytest.raises(Problem, match="1,048,576 rows and 702 columns"):
        read_table(path)
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    monkeypatch.setattr(limits, "MAX_ROWS", 1000)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", " " * 200_000)
    with pytest.raises(Problem, match="the limit is 1 GB"):
        read_table(path)
    (path := tmp_path / "t.csv").write_text("a,b\n" + "1,2\n" * 1001)
    with pytest.raises(Problem, match="more than 1,000 rows"):
        read_table(path)
    path.write_text("a,b\n" + "1,2\n" * 1000 + "\n\n")
    assert len(read_table(path)) == 1000


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice(
            [*(bytes([b]) for b in b"\",;\t\n\r \0'\\{}%@#.-"), b"", rng.randbytes(2)]
        )
        data[at : at + rng.choice([0, 0, 1, 10, 200])] = piece * rng.choice([1, 1, 1, 2, 9])
    return bytes(data)


def fuzz(folder, seeds):
    rows = rows_of("watermelon.en.csv")[:8]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / "t.xlsx")
    files = [(".csv", form(rows).encode()) for form in TEXT_FORMS.values()]
    files += [(".arff", arff(rows).encode()), (".xlsx", (folder / "t.xlsx").read_bytes())] * 4
    files += [(".tab", b"a\tb\tc\nc\tx y\td\n\t\tclass\n1\tx\tp\n2\ty\tq\n")] * 4
    opened = 0
    for seed in seeds:
        rng = random.Random(seed)
        suffix, data = rng.choice(files)
        (path := folder / f"t{suffix}").write_bytes(damaged(data, rng))
        with suppress(Problem):
            table = read_table(path, header=rng.choice([None, None, None, False, 2]))
            assert table.frame.shape == (len(table), len(table.columns)), said(table)
            opened += 1
    return opened


def test_a_damaged_file_opens_or_gives_a_problem(tmp_path):
    assert fuzz(tmp_path, range(200)) > 50
