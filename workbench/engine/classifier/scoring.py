"""The scores of many rows at once: ln Σ ∏ of table look-ups. Arrays are (classes, rows)."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.counting import smoothed
from workbench.engine.logarithms import TINY_LOG, logs_of
from workbench.engine.tables.table import Categories, Floats, Mask
from workbench.engine.work import Work, portion

from .attributes import Cells, Selection
from .settings import Tuning
from .structure import NAIVE, Fit, Product
from .training import Training

BLOCK = 32_768
"""Rows at a time, so that what is being added up stays in the processor's cache."""
_MOST_PACKED = 4096


@dataclass(frozen=True, eq=False)
class LookUp:
    """A factor or its ln: an axis for the class, then one for each attribute, unknown last."""

    attributes: tuple[int, ...]
    table: Floats

    @property
    def flat(self) -> Floats:
        return self.table.reshape(len(self.table), -1)

    def keys(self, cells: Sequence[Cells], rows: Selection) -> NDArray[np.unsignedinteger[Any]]:
        """Each row's place in `flat`."""
        keys = None
        for index, size in zip(self.attributes, self.table.shape[1:], strict=True):
            column = cells[index]
            assert isinstance(column, Categories)
            if keys is None:
                keys = column.codes[rows].astype(np.min_scalar_type(self.table[0].size))
            else:
                keys *= size
                keys += column.codes[rows]
        assert keys is not None
        return keys

    def at(self, cells: Sequence[Cells], rows: Selection) -> Floats:
        if not self.attributes:
            return self.flat
        return self.flat.take(self.keys(cells, rows), axis=1, mode="clip")

    def spread_over(self, attributes: tuple[int, ...]) -> Floats:
        """The table, shaped to broadcast over these attributes, which include its own."""
        own = self.attributes
        order = [own.index(i) + 1 for i in attributes if i in own]
        shape = [self.table.shape[own.index(i) + 1] if i in own else 1 for i in attributes]
        return self.table.transpose(0, *order).reshape(len(self.table), *shape)


def prior(training: Training, tuning: Tuning) -> Floats:
    if tuning.prior:
        return np.array(tuning.prior) / math.fsum(tuning.prior)
    return smoothed(training.class_counts, tuning.smoothing if tuning.smooth_prior else 0)


def joint(training: Training, tuning: Tuning, parent: int) -> Floats:
    """P(c, xₛ) as (classes, values). Under a prior that the user set, it is P(c) P(xₛ | c)."""
    counts = training.singles[parent]
    if tuning.prior:
        return prior(training, tuning)[:, None] * smoothed(counts, tuning.smoothing)
    return smoothed(counts.ravel(), tuning.smoothing).reshape(counts.shape)


def head(fit: Fit, tuning: Tuning, parent: int | None) -> LookUp:
    """A product's first factor. In AODE's sum, a value that is no super-parent gives zero."""
    training = fit.training
    if parent is None:
        return LookUp((), logs_of(prior(training, tuning)))
    table = np.column_stack([joint(training, tuning, parent), prior(training, tuning)])
    return LookUp(
        (parent,), logs_of(table * qualifying(fit, tuning, parent) if fit.is_sum else table)
    )


def qualifying(fit: Fit, tuning: Tuning, parent: int) -> NDArray[np.bool_]:
    """Which values, and last unknown, have |D_x| ≥ m′."""
    return np.append(fit.training.singles[parent].sum(axis=0) >= tuning.min_support, False)


def factors(fit: Fit, tuning: Tuning, product: Product) -> Iterator[LookUp]:
    """In logarithms: the head, then each counted attribute, whose look-up ends on its own axis."""
    yield head(fit, tuning, product.super_parent)
    for child in fit.training.counted:
        if child != product.super_parent:
            parents = product.parents_of(child)
            table = smoothed(fit.training.counts(child, parents), tuning.smoothing)
            logs = np.zeros((*table.shape[:-1], table.shape[-1] + 1))
            logs[..., :-1] = logs_of(table)
            yield LookUp((*parents, child), logs)


def densities(
    training: Training, tuning: Tuning, cells: Sequence[Cells], rows: Selection
) -> Iterator[tuple[int, Floats]]:
    for index, attribute in training.fitted.items():
        yield index, attribute.log_factors(cells[index], rows, tuning)


def _packed(look_ups: Iterable[LookUp], room: int, times: np.ufunc) -> Work[list[LookUp]]:
    """Neighbouring factors combined ahead of time, so that one look-up does the work of several."""
    found: list[LookUp] = []
    for new in look_ups:
        old = found[-1] if found else new
        # The new axes go in front, which keeps numpy's inner loops long.
        sizes = dict(zip(new.attributes, new.table.shape[1:], strict=True))
        sizes.update(zip(old.attributes, old.table.shape[1:], strict=True))
        if found and math.prod(sizes.values()) <= room:
            both = tuple(sizes)
            found[-1] = LookUp(both, times(old.spread_over(both), new.spread_over(both)))
        else:
            found.append(new)
        yield None
    return found


def _product(
    look_ups: Iterable[LookUp], times: np.ufunc, cells: Sequence[Cells], rows: int
) -> Work[Floats]:
    packed = yield from _packed(look_ups, min(_MOST_PACKED, rows // 16), times)
    found = np.empty((len(packed[0].table), rows))
    for start in range(0, rows, BLOCK):
        block = slice(start, start + BLOCK)
        part = found[:, block]
        part[...] = packed[0].at(cells, block)
        for look_up in packed[1:]:
            times(part, look_up.at(cells, block), out=part)
        yield start / rows
    return found


def product_logs(
    fit: Fit, tuning: Tuning, product: Product, cells: Sequence[Cells], rows: int
) -> Work[Floats]:
    """One product, but for its densities, which all the products share."""
    return _product(factors(fit, tuning, product), np.add, cells, rows)


def log_scores(fit: Fit, tuning: Tuning, cells: Sequence[Cells], rows: int) -> Work[Floats]:
    if not fit.is_sum:
        found = yield from product_logs(fit, tuning, fit.products[0], cells, rows)
    elif (plain := (yield from plain_scores(fit, tuning, cells, rows))) is not None:
        found = logs_of(plain)
    else:
        found = yield from _summed(fit, tuning, cells, rows)
    for start in range(0, rows, BLOCK):
        block = slice(start, start + BLOCK)
        for _, logs in densities(fit.training, tuning, cells, block):
            found[:, block] += logs
            yield start / rows
    if (w := tuning.exponent or 1) != 1:
        found *= w
        found += (1 - w) * logs_of(prior(fit.training, tuning))[:, None]
    return found


def _summed(fit: Fit, tuning: Tuning, cells: Sequence[Cells], rows: int) -> Work[Floats]:
    """AODE. The sum is kept relative to its largest term so far, so it cannot underflow."""
    shape = (fit.training.classes.size, rows)
    top, total = np.full(shape, -1e300), np.zeros(shape)
    for done, product in enumerate(fit.products):
        stretch = done / len(fit.products), (done + 1) / len(fit.products)
        logs = yield from portion(product_logs(fit, tuning, product, cells, rows), *stretch)
        for start in range(0, rows, BLOCK):
            block = np.s_[:, start : start + BLOCK]
            higher = np.maximum(top[block], logs[block])
            total[block] = total[block] * np.exp(top[block] - higher) + np.exp(logs[block] - higher)
            top[block] = higher
            yield stretch[1]
    found = top + logs_of(total)
    if (served := _served(fit, tuning, cells, rows)).all():
        return found
    naive = yield from portion(product_logs(fit, tuning, NAIVE, cells, rows), 1, 1)
    return np.where(served, found, naive)


def _served(fit: Fit, tuning: Tuning, cells: Sequence[Cells], rows: int) -> Mask:
    """The rows that have a super-parent. AODE leaves the others to naive Bayes."""
    served = np.zeros(rows, dtype=bool)
    for parent in fit.training.counted:
        column = cells[parent]
        assert isinstance(column, Categories)
        if not served.all():
            served |= qualifying(fit, tuning, parent).take(column.codes)
    return served


def plain_scores(
    fit: Fit, tuning: Tuning, cells: Sequence[Cells], rows: int
) -> Work[Floats | None]:
    """The scores themselves, but for the densities, or None if a product could underflow.

    An exponential costs as much as three packed look-ups, and this way no row needs one.
    """
    unserved = ~_served(fit, tuning, cells, rows) if fit.is_sum else np.False_
    products = (*fit.products, NAIVE) if unserved.any() else fit.products
    total = np.zeros((fit.training.classes.size, rows))
    for done, product in enumerate(products):
        look_ups, least = [], 0.0
        for factor in factors(fit, tuning, product):
            least += factor.table.min(initial=0, where=factor.table > -np.inf)
            if least < TINY_LOG:
                return None
            look_ups.append(LookUp(factor.attributes, np.exp(factor.table)))
            yield done / len(products)
        work = _product(look_ups, np.multiply, cells, rows)
        scores = yield from portion(work, done / len(products), (done + 1) / len(products))
        if not fit.is_sum:
            return scores
        total += scores * unserved if product is NAIVE else scores
    return total


def posteriors(logs: Floats) -> Work[Floats]:
    """Each row's scores divided by their sum, in place. NaN where every class scores zero."""
    for start in range(0, logs.shape[1], BLOCK):
        block = logs[:, start : start + BLOCK]
        with np.errstate(invalid="ignore"):
            block -= block.max(axis=0)
        np.exp(block, out=block)
        block /= block.sum(axis=0)
        yield 1
    return logs
