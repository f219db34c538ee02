"""What surveys, R, pandas and spreadsheets add to a table, and what only looks like it."""

import csv
import io
import random

import openpyxl
import pandas as pd
import pytest

from workbench.engine import Problem
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.formats.tables.reader import read_table
from workbench.formats.tables.writer import write_csv

from .reading import as_modelled, cells, read, reading, said

NAMES = ["age", "colour", "buy"]
DATA = [[19 + i * 7 % 23, ["red", "blue", "green"][i % 3], ["no", "yes"][i % 2]] for i in range(24)]


def text_of(rows, separator=","):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


CLEAN = as_modelled(read(text_of([NAMES, *DATA])))


@pytest.fixture(params=["csv", "tsv", "xlsx"])
def saved(request, tmp_path):
    """Reads rows back from a file of each form."""

    def read_back(rows, **options):
        path = tmp_path / f"t.{request.param}"
        if request.param == "xlsx":
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append([None if cell == "" else cell for cell in row])
            book.save(path)
        else:
            comma = request.param == "csv"
            path.write_bytes(text_of(rows, ",\t"[not comma]).encode("utf-8" if comma else "utf-16"))
        return read_table(path, **options)

    return read_back


QUESTIONS = ["How old are you?", "Which colour\ndo you like best?", "Would you buy it?"]
IMPORT_IDS = [f'{{"ImportId":"QID{i}"}}' for i in range(3)]
UNDER_NAMES = {
    "Qualtrics": [QUESTIONS, IMPORT_IDS],
    "Qualtrics' older codes": [QUESTIONS, [code.replace('"', "'") for code in IMPORT_IDS]],
    "questions": [QUESTIONS],
    "statements": [["Your age", "Pick a colour", "I would buy it"]],
    "Chinese": [["1、您的年龄", "2、喜欢的颜色", "3、是否购买"]],
    "questions and codes": [QUESTIONS, ["Q1", "Q2", "Q3"]],
    "a number among questions": [["How old are you?", "1", "Would you buy it?"]],
    "a unit and a dash": [["years", "-", ""]],
    "a name again": [["age", "Colour chosen", ""]],
    "Orange's words": [["continuous", "discrete", "discrete"], ["", "", "class"]],
    "Orange's letters": [["c", "d", "d"], ["", "", "c"]],
    "Orange with no roles": [["c", "d", "d"], ["", "", ""]],
    "Orange's two lines": [["C", "D", "cD"]],
}


@pytest.mark.parametrize("extra", UNDER_NAMES)
@pytest.mark.parametrize("rows", [8, 24])
def test_rows_under_the_names_are_no_data(extra, rows, saved):
    table = saved([NAMES, *UNDER_NAMES[extra], *DATA[:rows]])
    assert cells(table) == cells(read(text_of([NAMES, *DATA[:rows]])))
    assert "Skipped" in said(table) or "Orange" in said(table)


def test_survey_monkeys_options_join_their_question(saved):
    top = ["Respondent ID", "Email Address", "Which do you use?", "", "", "Rate us", "", "Again?"]
    options = ["", "", "Bus", "Car", "Other (please specify)", "1", "2", "Response"]
    rows = [
        [10**10 + 97 * i, "", "Bus" * (i % 2), "Car" * (i % 3 == 0), "", 1, 2, "ny"[i % 2]]
        for i in range(12)
    ]
    table = saved([top, options, *rows])
    assert len(table) == 12
    assert list(table.kinds)[2:4] == ["Which do you use? - Bus", "Which do you use? - Car"]
    assert cells(table)["Again?"][:2] == ["n", "y"]


def test_a_survey_that_has_been_through_r():
    rows = [[i, *row] for i, row in enumerate([["Age?", "Colour?", "Buy?"], *DATA], 1)]
    assert as_modelled(read(text_of([["", *NAMES], *rows]))) == CLEAN


def test_the_first_line_of_data_can_be_chosen(saved):
    rows = [NAMES, ["years", "red", "no"], *DATA]
    assert len(saved(rows)) == 25
    assert as_modelled(saved(rows, first_line=3)) == CLEAN
    assert len(saved([NAMES, ["Age?", "Colour?", "Buy?"], *DATA], first_line=2)) == 25
    assert list(saved(rows, header=False, first_line=3).kinds) == ["#1", "#2", "#3"]
    assert len(saved(rows, first_line=1)) == 26
    for line, cause in ((1, "below the column names"), (99, "no data from line 99")):
        with pytest.raises(Problem, match=cause):
            saved(rows, header=1, first_line=line)


def test_a_first_row_with_one_rare_label_is_data_and_with_two_is_a_doubt():
    rows = [row[1:] for row in DATA]
    assert len(read(text_of([NAMES[1:], ["pink", "no"], *rows]))) == 25
    assert "line 2" in str(reading(text_of([NAMES[1:], ["pink", "maybe"], *rows])).doubts[0])


FRAME = pd.DataFrame(DATA * 9, columns=NAMES)


@pytest.mark.parametrize("again", [False, True], ids=["once", "read and saved again"])
@pytest.mark.parametrize("size", [5, 15, 60])
@pytest.mark.parametrize("replace", [False, True])
def test_pandas_row_names_are_set_aside(replace, size, again, tmp_path):
    frame = FRAME.sample(size, replace=replace, random_state=0)
    frame.to_csv(path := tmp_path / "t.csv")
    if again:
        pd.read_csv(path).sample(frac=1, random_state=0).to_csv(path)
    table = read_table(path)
    finish(write_csv(table, copy := tmp_path / "copy.csv"))
    for each in (table, as_table(table.frame), as_table(pd.read_csv(path)), read_table(copy)):
        assert list(each.usable) == NAMES
    assert "#1" in read_table(path, kinds={"#1": "numeric"}).usable


@pytest.mark.parametrize("corner", [[""], [], ["X"], ["...1"], ["rownames"]])
@pytest.mark.parametrize("separator", [",", " ", "\t"])
def test_rs_row_names_are_set_aside(corner, separator):
    names = [*map(str, random.Random(0).sample(range(1, 150), 24))]
    names[5:7] = names[5:7] if corner == ["X"] else [f"{names[0]}.1", f"{names[0]}.2"]
    rows = [corner + NAMES, *([name, *row] for name, row in zip(names, DATA, strict=True))]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    assert as_modelled(read(file.getvalue())) == CLEAN


def test_measurements_in_the_first_column_are_no_row_names():
    rows = [[7 * i * i, i % 7 + 0.5, "ab"[i % 2]] for i in range(30)]
    assert len(read(text_of(rows)).usable) == 3
    assert len(read(text_of([["X", "Y", "c"], *rows])).usable) == 3


@pytest.mark.parametrize("end", ["first", "last"])
def test_a_header_that_leaves_out_the_class(end):
    rows = [[i + 0.5, i * i + 0.25, "ab"[i % 2]] for i in range(8)]
    text = text_of([["x", "y"], *(row[2:] + row[:2] if end == "first" else row for row in rows)])
    found = reading(text)
    assert found.table["y"].numbers[2] == 4.25
    assert cells(found.table)[found.table.default_class][:2] == ["a", "b"]
    assert "one name too few" in str(found.doubts[0])
    other = reading(text, unnamed="last" if end == "first" else "first")
    assert (list(other.table.kinds).index("x"), other.doubts) == (int(end == "last"), ())


@pytest.mark.parametrize(
    "names",
    [
        [1, 2, 3, 4, 5, 6],
        [0, 1, 2, 3, 4, 5],
        [1, 2, 4, 5, 3, "class"],
        ["id", 1, 2, 3, 4, "c"],
        [400, 410, 420, 430, 440, "c"],
        [400.5, 402.5, 404.5, 406.5, 408.5, 410.5],
    ],
)
def test_numbers_as_names(names, saved):
    rng = random.Random(0)
    rows = [[rng.randint(0, 6) for _ in range(5)] + [i % 2] for i in range(40)]
    assert list(saved([names, *rows]).kinds) == list(map(str, names))
    assert len(saved(rows)) == 40


def test_a_strange_word_among_usual_numbers_is_a_doubt():
    rows = [[i % 5, i % 4, i % 3, i % 6, "ab"[i % 2]] for i in range(40)]
    assert "could be column names" in str(reading(text_of([[3, 1, 2, 5, "c"], *rows])).doubts[0])


@pytest.mark.parametrize("mark", [*".-~/—", "--", "..", ".a", "(空)", "（跳过）", "\\N"])
def test_placeholders_are_missing(mark, saved):
    def with_gaps(gap):
        return [NAMES, *DATA[:3], [gap, "red", gap], *DATA[3:], [20, gap, "no"], [gap, gap, "no"]]

    table = saved(with_gaps(mark))
    assert cells(table) == cells(read(text_of(with_gaps(""))))
    assert mark in said(table)
    assert mark in saved(with_gaps(mark), missing=["?"])["buy"].categories.labels


@pytest.mark.parametrize(
    ("labels", "missing"),
    [
        ("+ -", ""),
        ("+ - .", "."),
        ("-- - 0 + ++", ""),
        ("- ± 1+ 2+", ""),
        ("+ - ~", ""),
        ("yes -", ""),
        ("NN VB . , :", ""),
        ("A+ A- B -", "-"),
        ("18-64 65+ -", "-"),
    ],
)
def test_signs_that_are_meant_stay(labels, missing):
    table = read(text_of([["x", "c"], *([x, c] for c in "ab" for x in labels.split())]))
    assert set(table["x"].categories.labels) == set(labels.split()) - {missing}


def test_wenjuanxings_codes_for_no_answer():
    rows = [[i + 1, "2024/3/1 9:05:00", f"{30 + i}秒", [1, 2, -3, -2][i % 4]] for i in range(12)]
    table = read(text_of([["序号", "提交答卷时间", "所用时间", "1、频率"], *rows]))
    assert table["1、频率"].categories.labels == ("1", "2")
    assert read(text_of([["a", "b", "c", "d"], *rows]))["d"].categories.size == 4


def test_several_words_among_measurements_are_gaps_and_a_number_is_pointed_out():
    def column(values):
        return read(text_of([["x", "c"], *([x, "ab"[i % 2]] for i, x in enumerate(values))]))

    assert (
        column([*range(20, 80, 3), *["refused", "unsure", "not asked"] * 3])["x"].kind == "numeric"
    )
    assert column([*range(2, 11), *"JQKA"] * 3)["x"].kind == "categorical"
    assert "no negative number but -99." in said(column([3.5, -99, 4.5, -99, 8]))
    assert "but -99, -98, -77." in said(column([3.5, -99, 4.5, -98, 8, -77]))
    assert "negative" not in said(column([3.5, -9, 4.5, -2, 8]))


@pytest.mark.parametrize(
    ("answers", "doubted"),
    [
        ("1,2 1 2,3 3 1,3 2", True),
        ("1,2 1,2,4 3 2,3", False),
        ("2,1 4,1,3 3 1", False),
        ("1,2 1 2,3 3 other", True),
        ("1，2 1 2，3 3", False),
        ("1,10 2,10 1,2 10 2", True),
        ("1 2 3 4 5 6 7 1 2 3 4 5 6 7 1;2", False),
    ],
)
def test_multiple_choices_are_labels(answers, doubted):
    found = reading(text_of([["x", "c"], *([x, c] for c in "ab" for x in answers.split())]))
    assert (found.table.kinds["x"], bool(found.doubts)) == ("categorical", doubted)
    assert cells(found.table)["x"] == answers.split() * 2


@pytest.mark.parametrize(
    "grades",
    ["1,5 2,5 3 4,5", "1,3 1,7 2,0 2,3", "5,1 4,9 4,7 4,6", "1,3 1,7 2,3 2,7 3,7", "1,2 2,2"],
)
def test_decimal_commas_are_no_choices(grades):
    found = reading(text_of([["x", "c"], *([x, c] for c in "ab" for x in grades.split())], ";"))
    assert (found.table.kinds["x"], found.doubts) == ("numeric", ())


@pytest.mark.parametrize("answers", ["1,5 2,5 1 3 2 5", "0,2 1,3 0,1 3 0"])
def test_choices_that_look_like_halves_or_tenths_follow_the_other_columns(answers):
    def beside(other):
        return reading(text_of([["x", "y"], *([x, other] for x in answers.split() * 2)]))

    assert beside("1.25").table.kinds["x"] == "categorical"
    assert (beside("100,25").table.kinds["x"], beside("100,25").doubts) == ("numeric", ())
    assert "“x”" in str(beside("a").doubts[0])


def test_dollars_have_thousands_and_no_decimal_comma():
    found = reading(text_of([["x", "c"], *([f"${i},{i}50", "ab"[i % 2]] for i in range(1, 9))]))
    assert (found.table["x"].numbers[0], found.doubts) == (1150, ())


def test_the_decimal_mark_settles_what_could_be_either():
    text = text_of([["x", "c"], ["1,2", "a"], ["2,3", "b"], ["1", "a"], ["3", "b"]])
    assert [read(text, decimal=mark).kinds["x"] for mark in ",."] == ["numeric", "categorical"]
    assert not reading(text, decimal=".").doubts


SALES = [["north", "tea", 10, 1.5], ["north", "rice", 13, 2.5], ["north", "oil", 16, 4.25]]
SALES += [["south", "tea", 19, 0.5], ["south", "rice", 22, 3.5], ["south", "oil", 25, 1.75]]
NORTH, SOUTH, BOTH = [39, 8.25], [66, 5.75], [105, 14]
TOTALS = {
    "last": {6: [["Total", "", *BOTH]]},
    "with a dash": {6: [["合计", "-", *BOTH]]},
    "stale": {6: [["TOTAL:", "all", 100, 13]]},
    "first": {0: [["总计", "", *BOTH]]},
    "after a gap": {6: [[], ["Total", "", *BOTH]]},
    "over a note": {6: [["Total", "", *BOTH], ["Source: our own books"]]},
    "Excel's": {
        3: [["north Total", "", *NORTH]],
        6: [["south Total", "", *SOUTH], ["Grand Total", "", *BOTH]],
    },
    "Chinese Excel's": {
        3: [["north 汇总", "", *NORTH]],
        6: [["south 汇总", "", *SOUTH], ["总计", "", *BOTH]],
    },
    "in the second column": {3: [["north", "小计", *NORTH]], 6: [["south", "小计", *SOUTH]]},
    "like a label": {3: [["north", "Total", *NORTH]], 6: [["south", "Total", *SOUTH]]},
    "with no label": {6: [["", "", *BOTH]]},
    "in any language": {6: [["Итого", "", *BOTH]]},
    "pandas' margin": {6: [["All", "", *BOTH]]},
    "statistics": {6: [["Sum", "", *BOTH], ["Mean", "", 17.5, 2.33], ["Max", "", 25, 4.25]]},
}


@pytest.mark.parametrize("form", TOTALS)
def test_totals_are_no_data(form, saved):
    names = ["region", "item", "sold", "cost"]
    rows = [row for i in range(7) for row in [*TOTALS[form].get(i, []), *SALES[i : i + 1]]]
    table = saved([names, *rows])
    assert cells(table) == cells(read(text_of([names, *SALES])))
    assert "of totals" in said(table)
    assert len(saved([names, *rows], skip_totals=False)) > 6


@pytest.mark.parametrize(
    "labels", ["partial total", "good average poor", "none some all", "min max", "Shell Total BP"]
)
@pytest.mark.parametrize("seed", range(5))
def test_labels_that_sound_like_totals_are_data(labels, seed):
    rng = random.Random(seed)
    rows = [[rng.choice(labels.split()), rng.randint(0, 6), rng.choice("ab")] for _ in range(12)]
    assert len(read(text_of([["kind", "n", "c"], *rows]))) == 12


def test_a_count_under_labels_is_no_data():
    rows = [row[1:] for row in DATA]
    for last, count in ((["Total", 24], 24), (["合计", "24人"], 24), (["total", "no"], 25)):
        assert len(read(text_of([NAMES[1:], *rows, last]))) == count


def test_a_last_row_with_no_class_is_data():
    for last in (["Max", 23, "?"], ["Max", 23, ""], ["", 23, ""]):
        rows = [["Ann", 20, "a"], ["Bo", 31, "b"], ["Cy", 25, "a"], ["Di", 27, "b"], last]
        assert len(read(text_of([["name", "age", "c"], *rows]))) == 5


def test_oranges_prefixes_count_in_any_file_and_notes_of_music_do_not(saved):
    table = saved([["C#age", "mD#colour", "cD#buy"], *DATA])
    assert (table.usable, table.declared_class) == (("age", "buy"), "buy")
    assert list(saved([["C#5", "D#5", "C# skills"], *DATA]).kinds) == ["C#5", "D#5", "C# skills"]


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("letters", ["C" + "AG" * 150, "CT" + "AG" * 20, "c" + "ag" * 20])
def test_a_first_row_of_letters_is_not_oranges(letters, width):
    found = reading(text_of([["p", "q", "r"][:width], *([x] * width for x in letters)]))
    assert "Orange" not in said(found.table)
    assert len(found.table) == len(letters) or found.doubts
