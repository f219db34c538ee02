"""Headers, titles, totals and irregular rows."""

import datetime

import openpyxl
import pytest

from workbench.engine import Problem
from workbench.formats.tables.reader import read_table

from .reading import cells, read, reading, said

T = "red,big,Y\nred,big,Y\ngreen,small,Y\ngreen,small,N\ngreen,big,N\n"
MEASURED = "a,1.5,10.5\nb,2.5,20.5\na,3.5,30.5\nb,4.5,40.5\n"


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("colour,size,class\n" + T, "colour size class", 5),
        (T, "#1 #2 #3", 5),
        (MEASURED, "#1 #2 #3", 4),
        ("1,0\n0,1\n1,1\n", "#1 #2", 3),
        ("1,5;2,5\n3,5;4,5\n", "#1 #2", 2),
        ("0,5 1,2 yes\n0,7 1,3 no\n0,1 1,4 no\n", "#1 #2 #3", 3),
        ("x,y\nu,A\n", "x y", 1),
        ("kind,2019,2020\n" + MEASURED, "kind 2019 2020", 4),
        ("0,1,2\n1.5,2.5,a\n3.5,4.5,b\n0.5,1.5,a\n", "0 1 2", 3),
        ("a,a,\n" + T, "a a_(2) #3", 5),
        (",x,y\n0,1.5,a\n1,2.5,b\n2,0.5,a\n", "#1 x y", 3),
        ("x y\n1 1.5 a\n2 2.5 b\n3 0.5 a\n", "#1 x y", 3),
        ("# x y\n1.5 2.5\n3.5 4.5\n0.5 1.5\n", "x y", 3),
        ("kind,x,y\n,(cm),(kg)\n" + MEASURED, "kind x y", 4),
        (",size,size\nkind,x,y\n" + MEASURED, "kind x y", 4),
        ("kind,x,y\n" + MEASURED + "Total,12,102\n", "kind x y", 4),
        ("kind,x,y\n" + MEASURED + "average,12,102\n", "kind x y", 5),
        ("kind,x,y\n" + MEASURED + "Source: a book,,\n", "kind x y", 4),
        ("colour\nlight green\ndark red\nblue\n", "colour", 3),
        ("my colour\ngreen\nred\nred\n", "my_colour", 3),
        ("Survey, spring\n\nx,c\n1.5,A\n2.5,B\n3.5,B\n", "x c", 3),
        ("kind,x,y\na,low,high\n" + MEASURED, "kind x y", 5),
        ("x,c\n--,--\n+,-\n-,+\n", "x c", 3),
        ("3,2,1\n", "#1 #2 #3", 1),
        ("x,a,b\ncm,,\n1.5,u,Y\n2.5,v,N\n3.5,u,N\n", "x a b", 3),
        ("x\n0,5\n1,5\n", "x", 2),
        (
            "colour       size\nlight green  big\nred          very small\nred   big\n",
            "colour size",
            3,
        ),
        ('a,b\n"say \\"hi\\" now",1\nx,2\n', "a b", 2),
        ('a,b\n5" nail,1\n6" nail,2\n', "a b", 2),
    ],
)
def test_names_and_rows(text, names, rows):
    found = reading(text)
    assert [name.replace(" ", "_") for name in found.table.kinds] == names.split()
    assert len(found.table) == rows


def test_names_that_are_also_values_are_a_doubt():
    found = reading("A,B,C\nA,B,yes\nB,A,no\nA,A,no\nB,B,yes\n")
    assert "Line 1 (“A B C”) could be column names or data" in str(found.doubts[0])


def test_the_header_can_be_chosen():
    assert len(read("a,b,c\n" + T, header=False)) == 6
    assert list(read(T, header=True).kinds) == ["red", "big", "Y"]
    assert list(read("x,y,z\na,b,c\n" + T, header=2).kinds) == ["a", "b", "c"]


def test_a_second_table_is_not_merged():
    for other in ("name,low,high\nc,1,2\n", "p,q\n1,2\n"):
        found = reading("kind,x,y\n" + MEASURED + "\n" + other)
        assert len(found.table) == 4
        assert "before line 7" in str(found.doubts[0])


def test_a_short_row_is_padded_with_a_doubt():
    found = reading("a,b,c\n" + T + "red,big\n" + T)
    assert cells(found.table)["c"][5] is None
    assert "line 7" in str(found.doubts[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "every line is empty"),
        ("a,b,c\n", "no rows"),
        ("a,b,c\n" + T + "red,big,Y,extra\n" + T, "Line 7 .* has 4 cells"),
        ("a,b,c\n" + T + "red,big,Y,extra\n", "Line 7 .* has 4 cells"),
        ("a b c\n" + (T + "red,big\n" + T).replace(",", " "), "Line 7 .* has 2 cells"),
        ("k,x,y\n" + MEASURED.replace(".", ","), "Line 2 .* has 5 cells"),
        ("k,x,y\n" + "a,0,5,Y\nb,1,5,N\n" * 3, "Line 2 .* has 4 cells"),
        ('a,b,c\nred,"big,Y\n' + T, "Line 2 opens a quote"),
        ('a,b,c\nred,"big,Y\nred,"small,N\n' + T, "Line 2 opens a quote"),
        ('{"a": [1, 2]}', "JSON"),
        ("," * 20_000 + "a\n", "more than 10,000 columns"),
    ],
    ids=lambda value: value[:30],
)
def test_problems_name_their_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        read(text)


def test_sheets_with_merged_cells_dates_and_a_neighbour(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["group", "day", "x", "ok", None, None, "key", "meaning"])
    for i in range(4):
        day = datetime.datetime(2024, 1, i + 1)
        sheet.append(["ab"[i // 2], day, 0.1 * 3 + i, i > 1, None, None, *["k", "m"] * (i == 0)])
    sheet.merge_cells("A2:A3")
    book.save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx")
    assert [column[1] for column in cells(table).values()] == ["a", "2024-01-02", "1.3", "FALSE"]
    assert table.usable == ("group", "x", "ok")
    assert "Another table" in said(table)


def test_arff_declarations(tmp_path):
    (path := tmp_path / "t.arff").write_text(
        '@relation r\n@attribute d date "yyyy-MM-dd"\n@attribute n integer\n'
        "@attribute 'a b' {NA, 'x y', unused}\n@data\n2024-01-01,1.5,'x y'\n?,2,NA\n{1 3}\n"
    )
    table = read_table(path)
    assert table.kinds == {"d": "identifier", "n": "numeric", "a b": "categorical"}
    assert table["a b"].categories.labels == ("NA", "x y", "unused")
    assert cells(table)["n"] == ["1.5", "2", "3"]
    path.write_text("@relation r\n@attribute a {x,y}\n@data\nx\nz\n")
    with pytest.raises(Problem, match="Line 5"):
        read_table(path)


def test_orange_roles(tmp_path):
    (path := tmp_path / "t.tab").write_text("\nplay\tn\nno yes\tc\nclass\t\nyes\t1\nno\t2\n")
    assert read_table(path, header=2).frame["play"].cat.categories.tolist() == ["no", "yes"]
    path.write_text("cD#play\tmS#who\tC#n\nyes\ta\t1\nno\ta\t2\n")
    table = read_table(path)
    assert table.kinds == {"play": "categorical", "who": "identifier", "n": "numeric"}
    assert table.default_class == "play"
