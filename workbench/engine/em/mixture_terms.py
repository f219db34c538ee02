"""The numbers of a mixture's run as Terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from workbench.engine import operations as op
from workbench.engine.message import Message
from workbench.engine.operations import Operation
from workbench.engine.rounding import style_of
from workbench.engine.tables.table import Floats, Rows
from workbench.engine.term import (
    Notation,
    Symbols,
    Term,
    apply,
    given,
    lazy,
    lazy_from_log,
    ln,
    total,
)

from .bell import Bell, coordinate
from .gaussians import likeliest
from .memo import remembered
from .mixture import MixtureRun
from .origin import MOST_OPENED, MOST_SPELLED_OUT
from .paths import path_at

_TYPED = Message("This start was typed.")
_EACH = Message("Point i counts by its share γ in this component.")
_MOST_SORTED = 400_000
"""Hard EM marks a wide component's own rows only up to this many numbers, and otherwise all."""
_ARGMAX = Operation("argmax", lambda *values: values.index(max(values)) + 1)
_EQUAL = Operation("δ", lambda a, b: a == b)


@dataclass(frozen=True, eq=False)
class MixtureTerms:
    """Iteration t's E step uses the mixture of t − 1, and its M step gives the mixture of t."""

    run: MixtureRun
    prefix: str = "mixture"
    settled: int = 0
    """The parameters up to this iteration are givens, which hiding answers leaves in sight."""
    typed: bool = False
    """Whether the start was typed."""

    @remembered
    def coordinate(self, i: int, axis: int) -> Term:
        return coordinate(self.run.points, i, axis, self._letter(str(self.number(i)), axis))

    def number(self, i: int) -> int:
        """A point goes by the number of its row."""
        return int(self.run.points.origin.rows[i]) + 1

    @remembered
    def size(self, t: int, k: int) -> Term:
        """Nₖ = Σᵢ γᵢₖ."""
        label = Message("Expected points of component {k}", k=k + 1)
        path, symbol = path_at(self.prefix, t, "size", k), Symbols("N_[{k}]", k=k + 1)
        return self._weighted("", "", t, k, 1, lambda: 1.0, lambda i, share: share).named(
            path,
            label,
            symbol,
            _EACH,
            formula=f"Σ γ_[i,{k + 1}]",
            style="exact" if self.run.hard else "auto",
        )

    @remembered
    def weight(self, t: int, k: int) -> Term:
        model = self.run.states[t].model
        path, symbol = path_at(self.prefix, t, "weight", k), Symbols("α_[{k}]", k=k + 1)
        label = Message("Weight of component {k}", k=k + 1)
        if t == 0:
            equal = Message("The components start with equal weights.")
            return _set(path, model.weights[k], label, symbol, _TYPED if self.typed else equal)
        if not model.weights[k]:
            return given(path, 0, label, symbol, Message("This component gets no point."))
        return lazy(op.QUOTIENT, model.weights[k], lambda: [self.size(t, k), self.count()]).named(
            path,
            label,
            symbol,
            Message("The fraction of all points that is this component's."),
            answer=t > self.settled,
        )

    def count(self) -> Term:
        used = Message("The points that the mixture is fitted to.")
        label = Message("Number of points")
        return given("points/count", len(self.run.points), label, "m", used)

    @remembered
    def mean(self, t: int, k: int, axis: int) -> Term:
        state, points = self.run.states[t], self.run.points
        path, value = path_at(self.prefix, t, "mean", k, axis), state.model.means[k, axis]
        label = Message("Mean of {name} in component {k}", name=points.names[axis], k=k + 1)
        symbol = self._symbol("μ", k, axis)
        if value != state.fitted.means[k, axis]:
            moved = Message("The mean was moved here by hand.")
            return given(path, value, label, symbol, moved, style="auto")
        if sentence := self._not_fitted(t, k):
            return _set(path, value, label, symbol, sentence)
        above = f"Σ γ_[i,{k + 1}] {self._letter('i', axis)}"

        def parts() -> list[Term]:
            added = self._weighted(
                f"{path}/sum",
                above,
                t,
                k,
                value,
                lambda: points.values[axis],
                lambda i, share: share * self.coordinate(i, axis),
                axis,
            )
            return [added, self.size(t, k)]

        return self._fitted(op.QUOTIENT, value, parts).named(
            path,
            label,
            symbol,
            Message(
                "The average of the points i, weighted by their shares γ in this component, "
                "which add up to N."
            ),
            formula=f"frac[{above}][N_[{k + 1}]]",
            answer=t > self.settled,
        )

    @remembered
    def covariance(self, t: int, k: int, a: int, b: int) -> Term:
        """One entry of Σₖ: a variance where the two axes are the same."""
        state, points = self.run.states[t], self.run.points
        path, value = (
            path_at(self.prefix, t, "spread", k, f"{a}{b}" if b < 10 else f"{a}-{b}"),
            state.model.covariances[k, a, b],
        )
        if a == b:
            label = Message("Variance of {name} in component {k}", name=points.names[a], k=k + 1)
        else:
            names = points.names[a], points.names[b]
            label = Message(
                "Covariance of {a} and {b} in component {k}", a=names[0], b=names[1], k=k + 1
            )
        symbol = self._symbol("Σ" if points.dimensions > 1 else "σ^[2]", k, a, b)
        if sentence := self._not_fitted(t, k):
            return _set(path, value, label, symbol, sentence)
        centre, lift = state.fitted.means[k], state.model.lifts[k, a, b]
        x, y = (f"({self._letter('i', n)} − {self._symbol('μ', k, n).template})" for n in (a, b))
        above = f"Σ γ_[i,{k + 1}] {x}^[2]" if a == b else f"Σ γ_[i,{k + 1}] {x}{y}"

        def one(i: int, share: Term) -> Term:
            first, second = (self.coordinate(i, n) - self._centre(t, k, n) for n in (a, b))
            return share * (first**2 if a == b else first * second)

        def parts() -> list[Term]:
            added = self._weighted(
                f"{path}/sum",
                above,
                t,
                k,
                value - lift,
                lambda: (points.values[a] - centre[a]) * (points.values[b] - centre[b]),
                one,
                *{a, b},
            )
            if not lift:
                return [added, self.size(t, k)]
            raised = given(
                f"{path}/lift", lift, Message("Raised to the floor by"), "ε", style="auto"
            )
            return [added / self.size(t, k), raised]

        return self._fitted(op.SUM if lift else op.QUOTIENT, value, parts).named(
            path,
            label,
            symbol,
            Message(
                "This component has collapsed, so ε raises its spread to a floor. "
                "Point i counts by its share γ, and the shares add up to N."
            )
            if lift
            else Message(
                "The spread about the new mean μ. Point i counts by its share γ, "
                "and the shares add up to N."
            ),
            formula=f"frac[{above}][N_[{k + 1}]]" + (" + ε" if lift else ""),
            answer=t > self.settled,
        )

    @remembered
    def density(self, t: int, i: int, k: int) -> Term:
        """N(xᵢ | μₖ, Σₖ) in the mixture of t."""
        value = self._bell(t, k).density(i, lambda a: self.coordinate(i, a) - self.mean(t, k, a))
        return value.named(
            path_at(self.prefix, t, "density", k, i),
            Message("Density of point {i} in component {k}", i=self.number(i), k=k + 1),
            Symbols("p_[{k}](x_[{i}])", k=k + 1, i=self.number(i)),
            Message("The normal density of this component, at the point."),
        )

    @remembered
    def share(self, t: int, i: int, k: int) -> Term:
        """γᵢₖ, in the E step of iteration t."""
        model, points = self.run.states[t - 1].model, self.run.points

        def parts() -> list[Term]:
            joints = self._joints(t - 1, i)
            return [joints[k], total(joints)]

        sentence = Message("Bayes' rule, with each component's weight α and density p.")
        if self.run.hard:
            winner = apply(_ARGMAX, *map(ln, self._joints(t - 1, i))).named(
                path_at(self.prefix, t, "winner", i),
                Message("Likeliest component of point {i}", i=self.number(i)),
                Symbols("z_[{i}]", i=self.number(i)),
                Message("A tie goes to the first."),
                style="exact",
            )
            value = apply(_EQUAL, winner, k + 1)
            sentence = Message("Hard EM gives the whole point to its likeliest component.")
        elif len(points) <= MOST_SPELLED_OUT or not model.weights[k]:
            value = apply(op.QUOTIENT, *parts())
        else:
            logs = model.log_joints(points.values[:, [i]])[:, 0]
            logs -= logs.max()
            value = lazy_from_log(op.QUOTIENT, logs[k] - np.logaddexp.reduce(logs), parts)
        return value.named(
            path_at(self.prefix, t, "share", k, i),
            Message("Component {k}'s share of point {i}", k=k + 1, i=self.number(i)),
            Symbols("γ_[{i},{k}]", i=self.number(i), k=k + 1),
            sentence,
            style="exact" if self.run.hard else "auto",
        )

    @remembered
    def log_likelihood(self, t: int) -> Term:
        state, points = self.run.states[t], self.run.points
        path, formula = (
            path_at(self.prefix, t, "log_likelihood"),
            "Σ_[i] ln Σ_[k] α_[k] p_[k](x_[i])",
        )

        def each() -> Floats:
            return state.model.log_densities(points.values)

        def one(i: int, value: float) -> Term:
            return self._fitted(op.LN, value, lambda: [total(self._joints(t, i))]).named(
                f"{path}/{i}",
                Message("Log-likelihood of point {i}", i=self.number(i)),
                Symbols("ln p(x_[{i}])", i=self.number(i)),
                Message("Any component may have made the point, so their densities add."),
            )

        label = (
            Message("Log-likelihood after iteration {t}", t=t)
            if t
            else Message("Log-likelihood at the start")
        )
        sentence = Message(
            "How well the components k, with weights α and densities p, explain the points i. "
            "Soft EM never lowers it."
        )
        found = self._sum(
            state.log_likelihood,
            points.origin.adding(each),
            lambda: map(one, range(len(points)), each()),
        )
        return found.named(path, label, "LL", sentence, formula=formula)

    @remembered
    def _joints(self, t: int, i: int) -> list[Term]:
        components = range(len(self.run.end.model))
        return [self.weight(t, k) * self.density(t, i, k) for k in components]

    @remembered
    def _bell(self, t: int, k: int) -> Bell:
        return Bell(
            self.run.points,
            self.run.states[t].model,
            k,
            partial(self.covariance, t, k),
            self.prefix,
            t,
        )

    def _symbol(self, letter: str, k: int, *axes: int) -> Symbols:
        """μ₁ in one dimension, μ₁ₓ in two, and μ₁,₃ in more."""
        points = self.run.points
        below = "".join(f",{a + 1}" if points.is_wide else "xy"[a] for a in axes)
        return Symbols(f"{letter}_[{k + 1}{below * (points.dimensions > 1)}]")

    def _letter(self, below: str, axis: int) -> str:
        """A coordinate of the point `below`."""
        if self.run.points.is_wide:
            return f"x_[{below},{axis + 1}]"
        return f"{'xy'[axis]}_[{below}]"

    def _not_fitted(self, t: int, k: int) -> Message | None:
        """Why no formula gives this component's mean and covariance."""
        if t == 0 and self.typed:
            return _TYPED
        if t == 0:
            return Message("The start: seeded points as means, with a part of the data's spread.")
        if not self.run.states[t].model.weights[k]:
            return Message("This component gets no point, so it stays where it was.")
        return None

    def _centre(self, t: int, k: int, axis: int) -> Term:
        """The mean about which the M step measured the spread, before any move."""
        state = self.run.states[t]
        fitted = float(state.fitted.means[k, axis])
        return self.mean(t, k, axis) if state.model.means[k, axis] == fitted else Term(fitted)

    def _fitted(self, operation: Operation, value: float, parts: Callable[[], list[Term]]) -> Term:
        """A few points give the value by the plain formula. For many it is the fast pass's."""
        if len(self.run.points) <= MOST_SPELLED_OUT:
            return apply(operation, *parts())
        return lazy(operation, value, parts)

    def _weighted(
        self,
        path: str,
        symbol: Notation,
        t: int,
        k: int,
        average: float,
        values: Callable[[], Floats | float],
        one: Callable[[int, Term], Term],
        *axes: int,
    ) -> Term:
        """Σᵢ γᵢₖ valuesᵢ. Of many points it is Nₖ times their average, which the M step found."""
        points, hard, states = self.run.points, self.run.hard, self.run.states

        def shares() -> Floats:
            return states[t - 1].model.shares(points.values, hard)[k]

        def parts() -> list[Term]:
            return [one(i, self.share(t, i, k)) for i in np.flatnonzero(shares()).tolist()]

        sorts = hard and not (points.is_wide and points.values.size > _MOST_SORTED)
        rows = points.origin.along(*axes).adding(
            lambda: shares() * values(), (lambda: self._owners(t) == k) if sorts else None
        )
        if len(points) <= MOST_SPELLED_OUT:
            return self._sum(float((shares() * values()).sum()), rows, parts)
        size = states[t].model.weights[k] * len(points)
        found = self._sum(average * (round(size) if hard else size), rows, parts)
        return found.named(path, Message("Sum over the points"), symbol, _EACH) if path else found

    @remembered
    def _owners(self, t: int) -> NDArray[np.uint8]:
        return likeliest(self.run.points, self.run.states[t - 1].model)

    def _sum(self, value: float, rows: Rows, parts: Callable[[], Iterable[Term]]) -> Term:
        """It marks its rows and, unless they are very many, opens into a part for each."""
        if len(self.run.points) > MOST_OPENED:
            return Term(float(value), rows=rows)
        return replace(lazy(op.SUM, value, parts), rows=rows)


def _set(path: str, value: float, label: Message, symbol: Symbols, sentence: Message) -> Term:
    """A number that no formula gives."""
    return given(path, value, label, symbol, sentence, style=style_of(value))
