"""Rows of totals, subtotals and averages, wherever they stand."""

import re
from collections.abc import Sequence

import numpy as np

from workbench.engine.tables.figures import decimal_shown, is_number, plainly
from workbench.engine.tables.table import Categories, Floats, Mask, number_of
from workbench.engine.work import Work

from .options import MISSING, PLACEHOLDERS

_PLAIN = r"(grand|sub)[ -]?totals?|zwischensumme|[合总小總]\s*[计計]"
_TOTAL = r"totals?|sum|summe|gesamt|总和|汇总"
_AVERAGE = r"average|avg|mean|平均[值数分]?|均值"
_OTHER = r"all|overall|median|min|max|std|sd|count|全部|中位数|最[大小]值|标准差"
_LABEL = re.compile(
    rf"((?P<plain>{_PLAIN})|(?P<total>{_TOTAL})|(?P<average>{_AVERAGE})|{_OTHER}"
    rf"|.{{1,30}}(\b|(?=[合总小汇]))({_PLAIN}|{_TOTAL})|({_PLAIN}|total)\b.{{1,30}})\s*[:：]?",
    re.IGNORECASE,
)
_HINTS = ("total", "sum", "gesamt", "计", "計", "总")
_GAPS = {"", *MISSING, *PLACEHOLDERS}
MOST_LABELS = 1000
"""In a column with more, only the last ones are tried, unless it has a word for a total."""


def total_rows(columns: Sequence[Categories | Floats], kept: Mask) -> Work[Mask]:
    """A word such as "total" can be a label too, so it needs a witness.

    That is the sums being right, the row having no other labels, or its being the last.
    """
    found = np.zeros(len(kept), bool)
    labelled = []
    for cells in columns[:20]:
        if isinstance(cells, Categories):
            labelled += [(cells, code, match) for code, match in _total_labels(cells)]
        yield None
    if not labelled:
        return found
    numbers, full = [], []
    for cells in columns[:50]:
        if (values := _numbers(cells)) is not None:
            numbers.append(np.where(kept, values, np.nan))
        elif isinstance(cells, Categories):
            gaps = np.array([label.strip() in _GAPS for label in cells.labels])[cells.codes]
            full += [gaps] * bool(gaps[kept].mean() < 0.5)
        yield None
    if not numbers:
        return found
    counted = ~np.all(np.isnan(numbers), axis=0)
    bare = np.any(full, axis=0) if full else found
    rows_of = [np.flatnonzero((cells.codes == code) & counted) for cells, code, _ in labelled[:300]]
    # A label that most rows have is no total, and must not hide the others from the sums.
    suspects = np.unique(np.concatenate([r * (3 * len(r) <= 2 * kept.sum()) for r in rows_of]))
    suspects = suspects[np.isin(suspects, np.concatenate(rows_of))]
    if not len(suspects):
        return found
    sums, means = np.zeros((2, len(kept)))
    for values in numbers:
        adds_up, averages = _agreement(values, suspects)
        sums[suspects] += adds_up
        means[suspects] += averages
        yield None
    end = np.flatnonzero(kept & ~np.isin(np.arange(len(kept)), suspects)).max(initial=-1)
    for (_, _, match), rows in zip(labelled, rows_of, strict=False):
        right = (means if match["average"] else sums)[rows] >= max(1, len(numbers) / 3)
        last = match["total"] and len(rows) == 1 and rows[0] > end > 0
        if len(rows) and (match["plain"] or last or np.mean(right | bare[rows]) > 0.8):
            found[rows] = True
    return found


def _total_labels(cells: Categories) -> list[tuple[int, re.Match[str]]]:
    codes = range(cells.size)
    if cells.size > MOST_LABELS:
        text = "".join(cells.labels[:: cells.size // 100_000 + 1]).lower()
        codes = codes if any(hint in text for hint in _HINTS) else codes[-10:]
    matches = ((code, _LABEL.fullmatch(cells.labels[code].strip())) for code in codes)
    return [(code, match) for code, match in matches if match]


def _numbers(cells: Categories | Floats) -> Floats | None:
    """Each row's number, if the column is one of numbers."""
    if not isinstance(cells, Categories):
        return cells
    sample = [text for label in cells.labels[:100] if (text := label.strip()) not in _GAPS]
    if 2 * sum(map(is_number, sample)) <= len(sample):
        return None
    mark = decimal_shown(sample) or "."
    if mark == "." and np.isnan(cells.values).sum() < 10 < cells.size / 100:
        return cells.values[cells.codes]
    return np.array([number_of(plainly(label, mark)) for label in cells.labels])[cells.codes]


def _agreement(values: Floats, suspects: np.ndarray) -> tuple[Mask, Mask]:
    """Whether each suspect is the sum, or the mean, of the rows before it, after it, or all."""
    data = values.copy()
    data[suspects] = np.nan
    edges = np.array([0, *suspects, len(data)])
    with np.errstate(all="ignore"):
        sums, counts = (
            np.diff(np.append(0, np.nancumsum(each))[edges]) for each in (data, ~np.isnan(data))
        )
        sums, counts = (
            np.array([each[:-1], each[1:], np.full(len(suspects), each.sum())])
            for each in (sums, counts)
        )
        own = values[suspects]
        # One row is its own sum by chance too often, and so are noughts and ones.
        adds_up = np.isclose(sums, own, rtol=1e-3) & (counts > 1) & (np.abs(own) > 1)
        averages = np.isclose(sums / counts, own, rtol=5e-3) & (counts > 2) & (own % 1 != 0)
    return adds_up.any(axis=0), averages.any(axis=0)
