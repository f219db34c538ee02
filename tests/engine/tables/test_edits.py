import numpy as np
import pandas as pd
import pytest

from workbench.engine import Problem
from workbench.engine.tables import edits
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.kinds import stray_rows
from workbench.engine.tables.summary import sorted_rows, summarise

TABLE = as_table(
    pd.DataFrame({"colour": ["red", "red", "blue", None], "x": [2.5, 0.5, np.nan, 1.5]})
)


def texts(column):
    return [column.text(row) for row in range(len(column))]


def test_an_edit_shares_the_other_columns_and_leaves_the_original():
    edited = edits.with_cells(TABLE, {0: {0: "BLUE", 3: "green"}})
    assert texts(edited["colour"]) == ["blue", "red", "blue", "green"]
    assert edited["x"] is TABLE["x"]
    assert texts(TABLE["colour"]) == ["red", "red", "blue", None]


def test_a_label_goes_with_its_last_cell():
    assert edits.with_cells(TABLE, {0: {2: None}})["colour"].categories.labels == ("red",)
    assert edits.with_cells(TABLE, {0: {2: "Blue"}})["colour"].categories.labels == ("red", "Blue")
    assert edits.without_rows(TABLE, [0, 1])["colour"].categories.labels == ("blue",)


def test_a_word_does_not_retype_a_numeric_column():
    column = edits.with_cells(TABLE, {1: {2: "oops"}})["x"]
    assert (column.kind, stray_rows(column).tolist()) == ("numeric", [2])


def test_a_typed_table_becomes_usable_as_it_is_filled():
    table = edits.blank_table(["a", "b"], 3)
    assert table.usable == ()
    for row, (a, b) in enumerate([("1", "yes"), ("2", "no"), ("2.5", "no")]):
        table = edits.with_cells(table, {0: {row: a}, 1: {row: b}})
    assert (table.kinds, table.default_class) == ({"a": "numeric", "b": "categorical"}, "b")


def test_a_chosen_kind_outlives_edits():
    table = edits.with_cells(edits.with_kind(TABLE, "x", "categorical"), {1: {0: "9.5"}})
    assert table.kinds["x"] == "categorical"


def test_rows_and_columns():
    table = edits.renamed(edits.with_column(edits.with_rows(TABLE, 1, 2), 1), "x1", " new ")
    assert list(table.kinds) == ["colour", "new", "x"]
    assert texts(table["x"]) == ["2.5", None, None, "0.5", None, "1.5"]
    assert edits.without_columns(edits.without_rows(table, [1, 2]), ["new"]).digest == TABLE.digest


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.renamed(TABLE, "x", "colour"), "already"),
        (lambda: edits.renamed(TABLE, "x", " "), "needs a name"),
        (lambda: edits.with_kind(TABLE, "colour", "numeric"), "no numbers"),
        (lambda: edits.without_rows(TABLE, [0, 1, 2, 3]), "one row"),
        (lambda: edits.without_columns(TABLE, ["x", "colour"]), "one column"),
    ],
)
def test_refusals(edit, cause):
    with pytest.raises(Problem, match=cause):
        edit()


def test_summaries_and_order():
    colour, x = map(summarise, TABLE.columns)
    assert (colour.labels, colour.counts, colour.missing) == (("red", "blue"), (2, 1), 1)
    assert (x.span, list(x.counts)) == ((0.5, 2.5), np.histogram([2.5, 0.5, 1.5], 12)[0].tolist())
    assert [sorted_rows(c, down).tolist() for c in TABLE.columns for down in (False, True)] == [
        [2, 0, 1, 3],
        [0, 1, 2, 3],
        [1, 3, 0, 2],
        [0, 3, 1, 2],
    ]
