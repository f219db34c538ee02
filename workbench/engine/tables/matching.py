"""A column of new rows, read as the same column of the table that a model has learned from.

A few rows do not show their kind: 30% and 45% could be labels, and 1,2 could be a number.
"""

from dataclasses import replace

import numpy as np

from .figures import decimal_shown, plain, split_sign, two_readings
from .kinds import dropped_sign, stray_rows
from .labels import relabel
from .table import Categories, Column, number_of


def read_like(column: Column, like: Column) -> Column:
    """With its cells spelled as those of `like` are, where they mean the same."""
    if column is like:
        return column
    if like.kind == "numeric":
        return _as_numbers(column, like)
    if like.kind == "identifier" or not isinstance(like.cells, Categories):
        return column
    cells, known = column.categories, like.cells.index
    if all(label in known for label in cells.labels):
        return column
    spellings = {n: label for label in known for n in _readings(label) if not _is_plain(label)}
    labels = [
        spellings.get(number_of(label), label) if label not in known else label
        for label in cells.labels
    ]
    return replace(column, cells=relabel(cells, labels))


def _is_plain(label: str) -> bool:
    return not np.isnan(number_of(label))


def _readings(label: str) -> list[float]:
    """The number that a label spells with a decimal point, and with a decimal comma."""
    figures = split_sign(label)[0]
    return [number_of(number) for mark in ".," if (number := plain(figures, mark))]


def _as_numbers(column: Column, like: Column) -> Column:
    labels = column.cells.labels[:300] if isinstance(column.cells, Categories) else ()
    shown, sign, dropped = decimal_shown(labels), dropped_sign(like), dropped_sign(column)
    unsure = not shown and two_readings(labels)
    spelled = column.kind != "numeric" and len(stray_rows(column))
    if not (unsure or spelled or dropped == "%") or not like.known.any():
        return column
    cells, largest = column.categories, float(np.nanmax(np.abs(like.numbers)))
    smallest = float(np.nanmin(np.abs(like.numbers)))
    values, percent = cells.values.copy(), np.full(cells.size, dropped == "%")
    for code in range(cells.size) if unsure else np.flatnonzero(np.isnan(values)).tolist():
        own = split_sign(cells.labels[code])[1]
        # Euros are no dollars.
        if own in ("", sign) or not sign or {own, sign} == {"¥", "元"}:
            readings = _readings(cells.labels[code])[:: -1 if shown == "," else 1]
            likely = [n for n in readings if unsure and smallest / 10 <= abs(n) <= largest * 10]
            values[code] = (likely or readings or [np.nan])[0]
            percent[code] |= own == "%"
    # A spreadsheet holds 30% as 0.3, and writes it into a CSV as 30%.
    if sign != "%" and largest <= 1 and np.any(np.abs(values[percent]) > 1):
        values[percent] /= 100
    return replace(column, kind="numeric", cells=np.append(values, np.nan)[cells.codes])
