"""The largest weights of evidence for each decision, within the product that gives it most."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from workbench.engine.logarithms import logs_of
from workbench.engine.tables.labels import categories_of
from workbench.engine.tables.table import Categories, Column, Floats
from workbench.engine.work import Work, portion

from .attributes import Attribute, Cells, Sides
from .decision import Decisions
from .predictor import Reason
from .scoring import BLOCK, LookUp, factors, prior, product_logs
from .settings import Tuning
from .structure import NAIVE, Fit, Product

REASONS = 3
_ROOM = 2**32
"""More codes than any one factor has."""
_NAMED_AT_A_TIME = 2000


def strongest_reasons(
    fit: Fit,
    tuning: Tuning,
    cells: Sequence[Cells],
    sides: Sides,
    measured: dict[str, Column],
) -> Work[tuple[Reason, ...]]:
    training, exponent = fit.training, tuning.exponent or 1
    undecided = sides[0] == training.classes.size
    decided, rivals = np.where(undecided, 0, sides[0]), sides[1]
    most = REASONS if fit.design.words else min(REASONS, len(training.attributes))
    best = _Best(most, len(decided))
    products, leading = yield from portion(_leading(fit, tuning, cells, decided), 0, 0.4)
    for number, product in enumerate(products):
        led = np.flatnonzero((leading == number) & ~undecided)
        look_ups = _tempered(fit, tuning, product) if len(led) else []
        namers = [
            partial(_conditioned, [training.attributes[i] for i in look_up.attributes])
            for look_up in look_ups
        ]
        for start in range(0, len(led), BLOCK):
            rows = led[start : start + BLOCK]
            done = 0.4 + 0.6 * (number + start / len(led)) / len(products)
            for look_up, namer in zip(look_ups, namers, strict=True):
                keys, table = look_up.keys(cells, rows), look_up.flat
                with np.errstate(invalid="ignore"):
                    weights = table[decided[rows], keys] - table[rivals[rows], keys]
                # An unknown super-parent leaves the prior in its place, which is no reason.
                weights[keys % look_up.table.shape[-1] == look_up.table.shape[-1] - 1] = 0
                best.offer(rows, weights, keys, namer)
                yield done
            for index, attribute in training.fitted.items():
                found = attribute.evidence(
                    cells[index], rows, tuning, (decided[rows], rivals[rows])
                )
                for weights, codes in islice(found, most):
                    best.offer(rows, exponent * weights, codes, attribute.reason)
                    yield done
    reasons = []
    for place in range(most):
        reasons.append(Reason(*(yield from best.at(place)), measured))
    return tuple(reasons)


class _Best:
    """Each row's largest weights so far. Only the reasons that stay get their words made."""

    def __init__(self, most: int, rows: int) -> None:
        self._weights, self._codes = np.zeros((most, rows)), np.full((most, rows), -1, np.int64)
        self._namers: dict[Callable[[int], str], int] = {}

    def offer(
        self,
        rows: NDArray[np.intp],
        weights: Floats,
        codes: NDArray[np.integer],
        name: Callable[[int], str],
    ) -> None:
        better = weights > self._weights[-1, rows] + 1e-12
        rows, weights = rows[better], weights[better]
        namer = self._namers.setdefault(name, len(self._namers))
        found = codes[better].astype(np.int64) + namer * _ROOM
        for held, held_codes in zip(self._weights, self._codes, strict=True):
            old, old_codes = held[rows], held_codes[rows]
            higher = weights > old + 1e-12
            held[rows], weights = np.where(higher, weights, old), np.where(higher, old, weights)
            held_codes[rows] = np.where(higher, found, old_codes)
            found = np.where(higher, old_codes, found)

    def at(self, place: int) -> Work[tuple[Categories, Floats]]:
        codes = self._codes[place]
        used, namers, words = np.unique(codes), [*self._namers], list[str | None]()
        for part in np.array_split(used, len(used) // _NAMED_AT_A_TIME + 1):
            words += (None if c < 0 else namers[c // _ROOM](c % _ROOM) for c in part.tolist())
            yield 1
        names = categories_of(words)
        weights = np.where(codes < 0, np.nan, self._weights[place])
        return names.take(np.searchsorted(used, codes)), weights


def _conditioned(attributes: Sequence[Attribute], key: int) -> str:
    """`gender = Female | Partner = Yes`, with the parents that are known."""
    codes = np.unravel_index(key, [attribute.size + 1 for attribute in attributes])
    *parents, own = (a.has(int(c)) for a, c in zip(attributes, codes, strict=True) if c < a.size)
    return f"{own} | {', '.join(parents)}" if parents else own


def _tempered(fit: Fit, tuning: Tuning, product: Product) -> list[LookUp]:
    """The look-ups of the attributes. Tempering spares the prior within a P(c, xᵢ)."""
    look_ups = [each for each in factors(fit, tuning, product) if each.attributes]
    if (w := tuning.exponent or 1) == 1:
        return look_ups
    tables = [w * each.table for each in look_ups]
    if product.super_parent is not None:
        tables[0] += (1 - w) * logs_of(prior(fit.training, tuning))[:, None]
    return [LookUp(each.attributes, table) for each, table in zip(look_ups, tables, strict=True)]


def _leading(
    fit: Fit, tuning: Tuning, cells: Sequence[Cells], decided: Decisions
) -> Work[tuple[tuple[Product, ...], NDArray[np.intp]]]:
    """The products, and which of them leads in each row."""
    rows = len(decided)
    if not fit.is_sum:
        return fit.products, np.zeros(rows, dtype=np.intp)
    leading, top = np.full(rows, len(fit.products)), np.full(rows, -np.inf)
    for number, product in enumerate(fit.products):
        stretch = number / len(fit.products), (number + 1) / len(fit.products)
        logs = yield from portion(product_logs(fit, tuning, product, cells, rows), *stretch)
        own = logs[decided, np.arange(rows)]
        leading[own > top + 1e-9], top = number, np.maximum(top, own)
    return (*fit.products, NAIVE), leading
