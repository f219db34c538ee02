"""A numeric attribute under a normal density for each class: p(x | c) = N(x; μ_c, σ_c²)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from workbench.engine import operations as op
from workbench.engine.counting import counted
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Categories, Column, Floats, Rows, label_of
from workbench.engine.term import PI, Term, exp, given, lazy_from_log, sqrt

from .attributes import Cells, Fitted, Labelled, Line, Selection, Value, conditional
from .settings import Tuning

LARGEST = 1e100
"""Past this size the square of a value overflows."""
FLOOR = 1e-3
"""The least standard deviation of a class, as a share of the whole column's."""


@dataclass(frozen=True, eq=False)
class Moments:
    """For each class, and last for all of them: the rows with a value, Σx / n and Σ(x − μ)²."""

    rows: Floats
    means: Floats
    squares: Floats

    @staticmethod
    def of(column: Column, classes: Categories) -> Moments:
        used = classes.known & ~np.isnan(column.numbers)
        values, codes = column.numbers[used], classes.codes[used].astype(np.intp)
        if np.abs(values).max() > LARGEST:
            raise Problem(
                "{name} holds values past 10¹⁰⁰, too large for a density. Bin it, or rescale it.",
                name=column.name,
            )
        # Measured from one of the values, numbers with a large common part keep their digits.
        origin = values[0]
        values = values - origin
        if 0 < np.abs(values).max() < 1 / (LARGEST * FLOOR):
            raise Problem(
                "The values of {name} differ by less than 10⁻⁹⁷, too little for a density. "
                "Bin it, or rescale it.",
                name=column.name,
            )
        rows = np.append(np.bincount(codes, minlength=classes.size), len(values)).astype(float)
        sums = np.append(np.bincount(codes, values, classes.size), values.sum())
        means = sums / np.maximum(rows, 1)
        within = np.bincount(codes, (values - means[codes]) ** 2, classes.size)
        return Moments(rows, means + origin, np.append(within, ((values - means[-1]) ** 2).sum()))

    @property
    def floor(self) -> float:
        return max(FLOOR * float(np.sqrt(self.squares[-1] / self.rows[-1])), 1 / LARGEST)

    def normals(self, sample_sd: bool) -> tuple[Floats, Floats]:
        """Each class's μ and σ. A class with no values takes those of the whole column."""
        sds = np.maximum(np.sqrt(self.squares / np.maximum(self.rows - sample_sd, 1)), self.floor)
        own = self.rows[:-1] > 0
        return np.where(own, self.means[:-1], self.means[-1]), np.where(own, sds[:-1], sds[-1])


def log_normal(values: Floats, means: Floats, sds: Floats) -> Floats:
    """ln N(x; μ, σ²), as (classes, rows)."""
    z = np.clip((values - means[:, None]) / sds[:, None], -1e150, 1e150)
    return -0.5 * z * z - np.log(sds * np.sqrt(2 * np.pi))[:, None]


@dataclass(frozen=True, eq=False, kw_only=True)
class NormalDensity(Fitted):
    moments: Moments

    is_numeric = True

    def read(self, column: Column) -> Floats:
        return np.where(np.abs(column.numbers) <= LARGEST, column.numbers, np.nan)

    def throughout(self, value: Value | None, rows: int) -> Floats:
        return np.broadcast_to(np.nan if value is None else value, rows)

    def log_factors(self, cells: Cells, rows: Selection, tuning: Tuning) -> Floats:
        assert isinstance(cells, np.ndarray)
        logs = log_normal(cells[rows], *self.moments.normals(tuning.sample_sd))
        return np.where(np.isnan(logs), 0, logs)

    def parameters(self, classes: Term) -> tuple[Term, Message]:
        return 2 * classes, Message("A mean and a standard deviation for each class.")

    def lines(self, rows: Labelled, tuning: Tuning, value: Value) -> Iterator[Line]:
        terms = (self.factor(rows, tuning, c, float(value)) for c in range(rows.classes.size))
        yield f"{self.name} = {label_of(value)}", tuple(terms)

    def factor(self, rows: Labelled, tuning: Tuning, c: int, value: float) -> Term:
        """exp(−(x − μ)² / 2σ²) / (√(2π) σ)"""
        means, sds = self.moments.normals(tuning.sample_sd)
        log = log_normal(np.array([value]), means[c : c + 1], sds[c : c + 1]).item()

        def parts() -> tuple[Term, Term]:
            x = given(f"case/{self.place}", value, self.name, "x")
            mean, sd = self.estimates(rows, tuning, c)
            return 1 / (sqrt(2 * PI) * sd), exp(-((x - mean) ** 2 / (2 * sd**2)))

        event = rows.is_class(c)
        sentence = Message(
            "The height at x of the normal curve of {name}, with the mean μ and the standard "
            "deviation σ of the rows with {c}. A density is not a probability, and can exceed 1.",
            name=self.name,
            c=event,
        )
        symbol = conditional(f"{self.name} = {label_of(value)}", [event], "p")
        path = f"density/{self.place}/{c}"
        return lazy_from_log(op.PRODUCT, log, parts).named(path, self.name, symbol, sentence)

    def estimates(self, training: Labelled, tuning: Tuning, c: int) -> tuple[Term, Term]:
        """The μ and σ of one class."""
        moments = self.moments
        values, name = training.table[self.name].numbers, self.name
        own = bool(moments.rows[c])
        k, path = c if own else -1, f"normal/{self.place}/{c}"
        conditions = ((training.classes, c if own else None),)
        read = name, training.target
        rows = Rows(training.table, conditions, lambda: ~np.isnan(values), columns=read)
        label = Message("Rows with a value of {name}", name=name)
        n = counted(f"{path}/rows", moments.rows[k], rows, label, "n")
        label, rows = Message("Sum of {name}", name=name), replace(rows, summand=lambda: values)
        summed = counted(f"{path}/sum", moments.means[k] * n.value, rows, label, "Σx")
        label = Message("Sum of squared deviations")
        rows = replace(rows, summand=lambda: (values - moments.means[k]) ** 2)
        squares = counted(f"{path}/squares", moments.squares[k], rows, label, "Σ(x − μ)^[2]")
        event = training.is_class(c)
        sentence = Message("Taken over the values x of the n rows with {c}.", c=event)
        if not own:
            sentence = Message(
                "No row with {c} has a value here, so all the rows stand in.", c=event
            )
        mean = (summed / n).named(
            f"{path}/mean", Message("Mean of {name}", name=name), "μ", sentence
        )
        label = Message("Standard deviation of {name}", name=name)
        sd = sqrt(squares / (n - 1 if tuning.sample_sd and n.value > 1 else n))
        if sd.value >= moments.floor:
            return mean, sd.named(f"{path}/sd", label, "σ", sentence)
        sentence = Message(
            "These rows hardly vary, so σ takes its floor: {share} of the whole column's spread.",
            share=FLOOR,
        )
        return mean, given(f"{path}/sd", moments.floor, label, "σ", sentence, style="auto")
