import numpy as np
import pandas as pd
import pytest

from workbench.engine.tables.frames import as_table


@pytest.mark.parametrize(
    ("name", "values", "kind", "reason"),
    [
        ("x", [0.5, 1.5], "numeric", "numbers"),
        ("x", [1, 2, 3, 4, 5, 5], "categorical", "at most five"),
        ("x", [1, 2, 3, 4, 5, 6, 6], "numeric", "numbers"),
        ("x", [31, 25, 47, 52, 19, 64, 38], "numeric", "numbers"),
        ("x", range(1, 9), "identifier", "numbers the rows"),
        ("编号", [1, 2, 3], "identifier", "numbers the rows"),
        ("user_id", [105, 7, 3301], "identifier", "its name"),
        ("humid", [105, 7, 3301, 4, 9, 55], "numeric", "numbers"),
        ("x", [13800138000 + 7919 * i for i in range(8)], "identifier", "long numbers"),
        ("x", [1e99 + 1e97 * i * i for i in range(8)], "numeric", "numbers"),
        ("x", [f"1.{i}7e12" for i in range(8)], "numeric", "numbers"),
        ("x", [-1e308, 1e308, 0, 1, 2, 3], "numeric", "numbers"),
        ("StartDate", [45352.41 + 1.1 * i for i in range(8)], "identifier", "dates"),
        ("update", [45352.41 + 1.1 * i for i in range(8)], "numeric", "numbers"),
        ("x", ["red", "green", "blue"], "categorical", "3 labels"),
        ("x", ["2", "3", "4", "5more"] * 3, "categorical", "4 labels"),
        ("x", [f"0{i % 7}0" for i in range(30)], "categorical", "7 labels"),
        ("x", [f"D{i}" for i in range(14)], "identifier", "of their own"),
        (
            "x",
            [f"a remark that runs on and on, for row number {i}" for i in range(3)],
            "identifier",
            "free",
        ),
        ("x", ["2024-01-05", "2024-01-06"] * 3, "identifier", "dates"),
        ("x", ["5.1.2024", "2024年1月6日", "7 Jan 2024", "1/8/24 9:30 PM"], "identifier", "dates"),
        ("x", pd.date_range("2024-01-01", periods=3), "identifier", "dates"),
        ("order date", [45301, 45302, 45302], "identifier", "dates"),
        ("x", [*(i / 7 for i in range(9)), *["unknown"] * 4], "numeric", "numbers"),
        ("x", [True, False], "categorical", "2 labels"),
        ("x", [np.nan, np.inf], "identifier", "empty"),
    ],
)
def test_kinds_and_reasons(name, values, kind, reason):
    column = as_table(pd.DataFrame({name: values}))[name]
    assert column.kind == kind
    assert reason in str(column.reason)


def test_constant_columns_are_set_aside():
    table = as_table(pd.DataFrame({"class": ["a", "b"], "x": [5.5, 5.5], "y": ["u", "u"]}))
    assert (table.usable, table.default_class) == (("class",), "class")


def test_values_that_read_alike_are_one_label():
    column = as_table(pd.DataFrame({"x": [2, "2", None, "b"]}))["x"]
    assert [column.text(row) for row in range(4)] == ["2", "2", None, "b"]
    assert column.categories.size == 2
