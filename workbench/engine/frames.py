"""A DataFrame serves wherever a table does."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .message import Problem
from .table import Categories, Column, Table, label_of

if TYPE_CHECKING:
    import pandas as pd


def as_table(data: Table | pd.DataFrame) -> Table:
    if isinstance(data, Table):
        return data
    names = [str(name) for name in data.columns]
    if len(set(names)) < len(names):
        raise Problem("Two columns have the same name. Rename one of them.")
    return Table(tuple(_column(name, data.iloc[:, i]) for i, name in enumerate(names)))


def _column(name: str, series: pd.Series) -> Column:
    import pandas as pd

    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, values = series.cat.codes.to_numpy(), series.cat.categories
    elif series.dtype.kind in "iuf":
        numbers = series.to_numpy(np.float64, na_value=np.nan)
        distinct = np.unique(numbers[~np.isnan(numbers)])
        few = len(distinct) <= 5 and bool(np.all(distinct % 1 == 0))
        return Column(name, "categorical" if few else "numeric", numbers)
    else:
        codes, values = pd.factorize(series)
    return Column(name, "categorical", Categories.of([label_of(v) for v in values], codes))
