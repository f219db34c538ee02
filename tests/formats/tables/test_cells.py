"""Missing cells, labels, numbers and kinds."""

import pytest

from workbench.engine import Problem

from .reading import cells, read, reading, said


def column(*texts, separator="\t", name="x", **options):
    rows = [f"{text}{separator}{'ab'[i % 2]}\n" for i, text in enumerate(texts)]
    return reading(f"{name}{separator}class\n" + "".join(rows), **options)


def test_none_is_a_category_and_the_missing_marks_can_be_changed():
    table = column("None", "None", "Mild", "", "NA", "?").table
    assert cells(table)["x"] == ["None", "None", "Mild", None, None, None]
    assert cells(column("NA", "EU", "-9", "", missing=("-9",)).table)["x"] == [
        "NA",
        "EU",
        None,
        None,
    ]


def test_case_and_spaces_are_merged_with_a_note_unless_refused():
    texts = ("Red", "red", " red ", "blue", "ｂｌｕｅ", "blue")
    table = column(*texts).table
    assert table["x"].categories.labels == ("red", "blue")
    assert "“Red”, “red”, “ red ” are one category" in said(table)
    assert column(*texts, merge=False).table["x"].categories.size == 5


def test_identifiers_keep_their_case():
    texts = ["aB", "Ab", *map("k{}".format, range(30))]
    assert cells(column(*texts).table)["x"] == texts


def test_cells_keep_their_spelling_and_numbers_their_order():
    assert cells(column("0.460", "1.5", "2").table)["x"] == ["0.460", "1.5", "2"]
    assert column("007", "7", "007", "010").table["x"].categories.labels == ("007", "7", "010")
    assert column("10", "-1", "2.0", "2").table["x"].categories.labels == ("-1", "2", "10")


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1 234,5", "0,250"], [1234.5, 0.25]),
        (["1,234,567", "1'000.5"], [1234567, 1000.5]),
        (["−1.5", "０．５", "1e-3"], [-1.5, 0.5, 0.001]),
        (["(1,234.50)", "2.5-", "3"], [-1234.5, -2.5, 3]),
        (["$1.50", "-$2.25"], [1.5, -2.25]),
        (["1,5 %", "20 %"], [1.5, 20]),
    ],
)
def test_numbers(texts, numbers):
    found = column(*texts)
    assert found.table["x"].numbers.tolist() == numbers
    assert not found.doubts


def test_an_ambiguous_mark_is_a_doubt_with_its_line():
    found = column("12", "1,234", "2,500")
    assert found.table["x"].numbers.tolist() == [12, 1234, 2500]
    assert "“1,234” in “x”, line 3" in str(found.doubts[0])
    told = column("12", "1,234", decimal=",")
    assert (told.table["x"].numbers.tolist(), told.doubts) == ([12, 1.234], ())


def test_another_column_settles_the_mark():
    found = reading("a;b\n1.234;0,5\n2.500;1,25\n")
    assert (found.table["a"].numbers.tolist(), found.doubts) == ([1234, 2500], ())


def test_a_stray_word_is_reported_and_leaves_the_column_numeric():
    table = column("1.5", "2.5", "about 3", "4.5", "0.5").table
    assert table.kinds["x"] == "numeric"
    assert "“about 3” in row 3 (line 4)" in said(table)
    assert table["x"].known.tolist() == [True, True, False, True, True]
    assert table["x"].text(2) == "about 3"


def test_the_class_is_categorical_unless_it_is_a_measurement():
    grades = "x,grade\n" + "".join(f"{i}.5,{i % 7}\n" for i in range(30))
    assert read(grades).kinds["grade"] == "categorical"
    table = read("class,x\na,1.5\nb,2.5\na,3.5\n")
    assert (table.kinds["x"], table.default_class) == ("numeric", "class")


def test_kinds_can_be_chosen():
    assert column("1", "1", "2", "4", kinds=(("x", "numeric"),)).table.kinds["x"] == "numeric"
    with pytest.raises(Problem, match="no column named “z”"):
        column("1", "2", kinds=(("z", "numeric"),))
