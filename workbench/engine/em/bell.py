"""A point's coordinates and its density in one Gaussian, as Terms.

One and two dimensions have the textbook's formulas. In more, the covariance is factored as
Σ = L V Lᵀ. The diagonal V holds each column's variance v given the columns before it, and
r = L⁻¹(x − μ) is what those columns leave unexplained. Then |Σ| = ∏ v, and D = Σ r² / v.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.engine import operations as op
from workbench.engine.counting import counted
from workbench.engine.message import Message
from workbench.engine.rounding import style_of
from workbench.engine.tables.table import Floats
from workbench.engine.term import PI, Symbols, Term, exp, lazy, lazy_from_log, sqrt, total

from .gaussians import Gaussians
from .paths import path_at
from .points import PointSet

Offset = Callable[[int], Term]
"""x − μ, by axis."""


def coordinate(points: PointSet, i: int, axis: int, symbol: str) -> Term:
    name, row, path = points.names[axis], int(points.origin.rows[i]), f"points/{i}/{axis}"
    label = Message("{name} of point {i}", name=name, i=row + 1)
    seen = Message("This was observed. Only the component that made it is hidden.")
    origin = points.origin.along(axis)

    def cell(path: str, value: float, symbol: str) -> Term:
        found = counted(path, value, origin.cell(i, value), label, symbol, seen)
        return replace(found, style=style_of(value))

    if points.units is None:
        return cell(path, points.values[axis, i], symbol)
    numbers, size = points.origin.table[name].numbers, len(points)
    centre, scale = (each[axis] for each in points.units)
    raw = cell(f"{path}/raw", numbers[row], "")
    over = Message("Over all the points, with their number as the divisor.")
    rows = origin.adding(lambda: numbers[origin.rows] / size)
    mean = counted(
        f"points/centre/{axis}", centre, rows, Message("Mean of {name}", name=name), "", over
    )
    spread = Message("Standard deviation of {name}", name=name)
    deviation = Term(float(scale), path=f"points/scale/{axis}", label=spread, sentence=over)
    return ((raw - mean) / deviation).named(
        path,
        Message("{name}, standardised", name=label),
        symbol,
        Message("Standardised, every column has the mean 0 and the variance 1."),
        answer=False,
    )


@dataclass(frozen=True, eq=False)
class Bell:
    """Component k of the mixture after iteration t."""

    points: PointSet
    model: Gaussians
    k: int
    covariance: Callable[[int, int], Term]
    prefix: str
    t: int

    def density(self, i: int, offset: Offset) -> Term:
        d = self.points.dimensions
        if d == 1:
            variance = self.covariance(0, 0)
            return exp(-(offset(0) ** 2 / (2 * variance))) / sqrt(2 * PI * variance)
        distance = self._distance(i, offset).named(
            self._path("distance", i),
            Message("Squared Mahalanobis distance"),
            "D",
            Message("The squared distance from the mean, in the ellipse's own units."),
        )
        front = 2 * PI if d == 2 else (2 * PI) ** (d / 2)
        return exp(-(distance / 2)) / (front * sqrt(self._determinant))

    @cached_property
    def _determinant(self) -> Term:
        if self.points.is_wide:
            axes, logs = range(self.points.dimensions), np.log(self._factors[1])
            value = lazy_from_log(op.PRODUCT, logs.sum(), lambda: map(self._variance, axes))
        else:
            value, both = self.covariance(0, 0) * self.covariance(1, 1), self.covariance(0, 1)
            value = value - both**2 if both.value else value
        return value.named(
            self._path("determinant"),
            Message("Determinant of component {k}'s covariance", k=self.k + 1),
            Symbols("|Σ_[{k}]|", k=self.k + 1),
            Message("It grows with the area of the component's ellipse."),
        )

    def _distance(self, i: int, offset: Offset) -> Term:
        if not self.points.is_wide:
            x, y, both = offset(0), offset(1), self.covariance(0, 1)
            if not both.value:
                return x**2 / self.covariance(0, 0) + y**2 / self.covariance(1, 1)
            above = self.covariance(1, 1) * x**2 - 2 * both * x * y + self.covariance(0, 0) * y**2
            return above / self._determinant
        slopes, variances = self._factors
        values = np.linalg.solve(slopes, self.points.values[:, i] - self.model.means[self.k])

        def residual(a: int) -> Term:
            def explained() -> Iterable[Term]:
                return (self._slope(a, b) * residual(b) for b in self._before(a, a))

            return _less(values[a], lambda: offset(a), explained).named(
                self._path("residual", i, a),
                Message("Residual of {name}", name=self.points.names[a]),
                f"r_[{a + 1}]",
                Message("Its offset from the mean, less what the columns before it predict."),
            )

        def parts() -> Iterable[Term]:
            return (residual(a) ** 2 / self._variance(a) for a in range(len(values)))

        return lazy(op.SUM, (values**2 / variances).sum(), parts)

    def _variance(self, a: int) -> Term:
        def explained() -> Iterable[Term]:
            return (self._slope(a, b) ** 2 * self._variance(b) for b in self._before(a, a))

        return _less(self._factors[1][a], lambda: self.covariance(a, a), explained).named(
            self._path("variance", a),
            Message("Residual variance of {name}", name=self.points.names[a]),
            f"v_[{a + 1}]",
            Message("Its variance, less what the columns before it explain."),
        )

    def _slope(self, a: int, b: int) -> Term:
        def parts() -> list[Term]:
            shared = [
                self._slope(a, c) * self._slope(b, c) * self._variance(c)
                for c in self._before(a, b)
            ]
            own = self.covariance(b, a)
            return [_minus(own, shared), self._variance(b)]

        names = self.points.names
        return lazy(op.QUOTIENT, self._factors[0][a, b], parts).named(
            self._path("slope", a, b),
            Message("Slope of {a} on the residual of {b}", a=names[a], b=names[b]),
            f"l_[{a + 1},{b + 1}]",
            Message("How far the one is expected to rise for each unit of the other."),
        )

    @cached_property
    def _factors(self) -> tuple[Floats, Floats]:
        root = np.linalg.cholesky(self.model.covariances[self.k])
        return root / np.diag(root), np.diag(root) ** 2

    def _before(self, a: int, end: int) -> list[int]:
        """The columns before `end` that have an effect on column a."""
        return np.flatnonzero(self._factors[0][a, :end]).tolist()

    def _path(self, name: str, *rest: int) -> str:
        return path_at(self.prefix, self.t, name, self.k, *rest)


def _less(value: float, whole: Callable[[], Term], taken: Callable[[], Iterable[Term]]) -> Term:
    return lazy(op.SUM, value, lambda: [_minus(whole(), list(taken()))])


def _minus(whole: Term, taken: list[Term]) -> Term:
    """whole − Σ taken, or the whole alone."""
    return whole - (total(taken) if taken[1:] else taken[0]) if taken else whole
