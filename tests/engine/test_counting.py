import numpy as np
import pandas as pd
import pytest

from workbench.engine import Problem
from workbench.engine.counting import count, smoothed
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.table import Categories, Rows


@pytest.mark.parametrize("rows", [200, 1000, 1001])
def test_counts_agree_with_pandas_and_leave_gaps_out(rows):
    cells = np.random.default_rng(0).choice(np.array(["a", "b", "c", None]), size=(rows, 2))
    frame = pd.DataFrame(cells, columns=["x", "y"]).astype("category")
    table = as_table(frame)
    x, y = table["x"].categories, table["y"].categories
    expected = pd.crosstab(frame.x, frame.y).loc[list(x.labels), list(y.labels)].to_numpy()
    assert (count([x, y]) == expected).all()
    assert Rows(table, ((x, 1), (y, None))).mask().sum() == expected[1].sum()


def test_a_condition_that_no_row_meets_is_uniform():
    assert smoothed(np.array([[3, 1], [0, 0]]), 0).tolist() == [[0.75, 0.25], [0.5, 0.5]]


def test_a_huge_table_of_counts_is_refused():
    wide = Categories.of([str(i) for i in range(1000)], np.arange(1000))
    with pytest.raises(Problem, match="limit"):
        count([wide] * 3)
