"""Rows of totals, subtotals and averages, wherever they stand."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.engine.tables.figures import decimal_shown, is_number, plainly
from workbench.engine.tables.table import Categories, Floats, Mask, number_of
from workbench.engine.work import Work

from .options import PLACEHOLDERS

_SURE = r"(?:grand|sub)[ -]?totals?|zwischensumme|[合总小總共]\s*[计計]"
_TOTAL = r"totals?|sum|summe|(?:ins)?gesamt|总[和数额]|汇总"
_LABEL = re.compile(
    rf"(?:(?P<sure>{_SURE})|(?P<total>{_TOTAL})|(?P<average>average|avg|mean|平均[值数分]?|均值)"
    r"|(?P<other>all|overall|median|min|max|std|sd|count|全部|中位数|最[大小]值|标准差)"
    rf"|(?P<group>.{{1,30}}(?:\b|(?=[合总小汇]))(?:{_SURE}|{_TOTAL})|(?:{_SURE}|total)\b.{{1,30}}))"
    r"\s*[:：]?",
    re.IGNORECASE,
)
_HINTS = ("total", "sum", "gesamt", "计", "計", "总")
_GAPS = {"", *PLACEHOLDERS}
MOST_LABELS = 1000
"""In a column with more, only the last ones are tried, unless it has a word for a total."""

Indices = NDArray[np.intp]
Cells = Categories | Floats


def total_rows(columns: Sequence[Cells], kept: Mask) -> Work[Mask]:
    """A word such as "total" can be a label too, so it needs a witness.

    That is its numbers being the right sums, its row having no other label, or its standing last.
    """
    found, named = np.zeros(len(kept), bool), []
    for cells in columns[:20]:
        if isinstance(cells, Categories):
            named += [(word, rows[kept[rows]]) for word, rows in _named_rows(cells)]
        yield None
    last = np.array([len(kept) - 1 - kept[::-1].argmax()])
    if any(isinstance(cells, Categories) and _gaps(cells, last)[0] for cells in columns[:50]):
        named.append(("unknown", last))
    if not named:
        return found
    suspects = np.unique(np.concatenate([rows for _, rows in named]))
    numbers, sums, means, labels, usual = np.zeros((5, len(suspects)))
    texts = 0
    for cells in columns[:50]:
        if (values := _numbers(cells)) is not None:
            adds_up, averages = _agreement(np.where(kept, values, np.nan), suspects)
            sums, means = sums + adds_up, means + averages
            numbers += ~np.isnan(values[suspects])
        elif isinstance(cells, Categories) and _gaps(cells, np.flatnonzero(kept)[:99]).mean() < 0.5:
            labels, texts = labels + ~_gaps(cells, suspects), texts + 1
            usual += ~_gaps(cells, suspects) & (cells.counts[cells.codes[suspects]] > 1)
        yield None
    end = np.setdiff1d(np.flatnonzero(kept), suspects, assume_unique=True).max(initial=-1)
    for word, rows in sorted(named, key=lambda each: each[0] == "other"):
        at = np.searchsorted(suspects, rows)
        right = (means if word == "average" else sums)[at] >= np.maximum(1, numbers[at] / 3)
        bare = (labels[at] <= 1) & (texts > 1) & (numbers[at] > 0)
        closing = (rows > end) & (end > 0) & (usual[at] == 0)
        lone = (labels[at] <= 1) & (usual[at] == 0)
        witnesses = {
            "sure": (numbers[at] > 0) | closing,
            "total": right | bare | closing,
            "group": right | (bare & closing),
            "average": right | (bare & closing),
            "other": right | (closing & found[end:].any()),
            "unknown": right & (sums[at] == numbers[at]) & lone & (end > 2),
        }[word]
        found[rows] |= witnesses.sum() > 0.8 * len(rows)
    return found


def _named_rows(cells: Categories) -> Iterator[tuple[str, Indices]]:
    """For each label that may name a total, the sort of word that it is, and its rows."""
    codes = range(cells.size)
    if cells.size > MOST_LABELS:
        text = "".join(cells.labels[:: cells.size // 100_000 + 1]).lower()
        codes = codes if any(hint in text for hint in _HINTS) else codes[-10:]
    matches = [(code, m) for code in codes if (m := _LABEL.fullmatch(cells.labels[code].strip()))]
    for code, match in matches[-MOST_LABELS:]:
        most = 100 if match["average"] or match["other"] else len(cells.codes) / 2
        if cells.counts[code] <= most:
            yield str(match.lastgroup), np.flatnonzero(cells.codes == code)


def _gaps(cells: Categories, rows: Indices) -> Mask:
    return np.array([cells.labels[code].strip() in _GAPS for code in cells.codes[rows].tolist()])


def _numbers(cells: Cells) -> Floats | None:
    """Each row's number, if the column is one of numbers."""
    if not isinstance(cells, Categories):
        return cells
    sample = [text for label in cells.labels[:100] if (text := label.strip()) not in _GAPS]
    if 2 * sum(map(is_number, sample)) <= len(sample):
        return None
    mark = decimal_shown(sample) or "."
    values = cells.values.copy() if mark == "." else np.full(cells.size, np.nan)
    for code in np.flatnonzero(np.isnan(values)).tolist():
        values[code] = number_of(plainly(cells.labels[code], mark))
    return values[cells.codes]


def _agreement(values: Floats, suspects: Indices) -> tuple[Mask, Mask]:
    """Whether each suspect is the sum, or the mean, of the rows before it, after it, or all."""
    own = values[suspects]
    values[suspects] = np.nan
    edges = np.array([0, *suspects, len(values)])

    def by_stretch(each: NDArray[np.float64 | np.bool_]) -> Floats:
        stretches = np.diff(np.append(0, np.nancumsum(each))[edges])
        return np.array([stretches[:-1], stretches[1:], np.full(len(own), stretches.sum())])

    with np.errstate(all="ignore"):
        sums, counts = by_stretch(values), by_stretch(~np.isnan(values))
        # One row is its own sum by chance too often, and so are noughts and ones.
        adds_up = np.isclose(sums, own, rtol=1e-3) & (counts > 1) & (np.abs(own) > 1)
        averages = np.isclose(sums / counts, own, rtol=5e-3) & (counts > 2) & (own % 1 != 0)
    return adds_up.max(axis=0), averages.max(axis=0)
