"""A DataFrame serves wherever a table does."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.validation import refusal

from .kinds import DECLARED, judged, with_row_names
from .labels import categories_of, in_numeric_order
from .table import Categories, Column, Table, label_of

if TYPE_CHECKING:
    import pandas as pd


def as_table(data: Table | pd.DataFrame) -> Table:
    if isinstance(data, Table):
        return data
    if not hasattr(data, "iloc") or data.ndim != 2:
        raise Problem("A table or a DataFrame is needed, not a {type}.", type=type(data).__name__)
    names = [str(name) for name in data.columns]
    if len(set(names)) < len(names):
        raise Problem("Two columns have the same name. Rename one of them.")
    columns = [_column(name, data.iloc[:, i], i == 0) for i, name in enumerate(names)]
    return Table(with_row_names(columns))


def _column(name: str, series: pd.Series, first: bool) -> Column:
    import pandas as pd

    if isinstance(series.dtype, pd.CategoricalDtype):
        cells = _categories(series.cat.codes.to_numpy(), series.cat.categories)
        return Column(name, "categorical", cells, DECLARED)
    if series.dtype.kind in "iuf":
        numbers = series.to_numpy(np.float64, na_value=np.nan)
        return judged(name, np.where(np.isfinite(numbers), numbers, np.nan), first=first)
    try:
        cells = _categories(*pd.factorize(series))
    except TypeError:
        raise refusal(name, Message("a column of single values"), series.tolist()) from None
    return judged(name, in_numeric_order(cells), first=first)


def _categories(codes: np.ndarray, values: pd.Index) -> Categories:
    """Values that read alike, such as 2 and "2", are one label."""
    labels = categories_of(label_of(value) for value in values.tolist())
    if labels.size < len(values):
        codes = np.append(labels.codes, labels.size)[codes]
    return Categories.of(labels.labels, codes)
