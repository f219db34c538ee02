"""The numbers of a hidden Markov model as Terms, in Li Hang's symbols.

Iteration n's E step uses the tables of n − 1, and its M step gives the tables of n. The trellis
is that of the typed tables, n = 0.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, get_args

import numpy as np

from workbench.engine import operations as op
from workbench.engine.em.memo import remembered
from workbench.engine.em.origin import MOST_OPENED
from workbench.engine.em.paths import path_at
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message
from workbench.engine.operations import Operation
from workbench.engine.rounding import style_of
from workbench.engine.tables.table import Floats, Mask
from workbench.engine.term import (
    Symbols,
    Term,
    apply,
    given,
    lazy,
    lazy_from_log,
    ln,
    product,
    total,
)
from workbench.engine.work import finish

from .entries import naming, typed_entry
from .inference import BestPath, Smoothed, smooth
from .learning import HmmRun
from .model import GAP, Codes, Observations, TableName, Tables
from .recursions import LOGS

Pass = Literal["alpha", "beta", "delta"]

_RUN = "hmm"
_SHORT = 6
"""A cell that ends within so many decimals shows them all, as the textbook does."""
_MAX = Operation("max", lambda *values: max(values), lambda *parts: max(p.log for p in parts))


def cell_at(path: str) -> tuple[str, int, int] | None:
    """The pass, the place and the state of a cell of the trellis.

    >>> cell_at("hmm/0/alpha/2/1"), cell_at("hmm/0/transition/2/1")
    (('alpha', 2, 1), None)
    """
    match path.split("/"):
        case ["hmm", "0", kind, place, state] if kind in get_args(Pass):
            return (kind, int(place), int(state)) if (place + state).isdecimal() else None
    return None


def terms_of_run(run: HmmRun, known: Mapping[int, Smoothed], settled: int = 0) -> HmmTerms:
    tables, counts, heights = zip(
        *((state.tables, state.counts, state.log_likelihood) for state in run.states), strict=True
    )
    return HmmTerms(run.data, tables, known, None, counts, heights, settled)


@dataclass(frozen=True, eq=False)
class HmmTerms:
    data: Observations
    tables: Sequence[Tables]
    """The typed ones, and then those after each iteration."""
    known: Mapping[int, Smoothed] = field(default_factory=dict)
    """What has been found under some of them. The rest is found when it is opened."""
    best: BestPath | None = None
    counts: Sequence[Tables] = ()
    log_likelihoods: Sequence[float] = ()
    settled: int = 0
    """The tables up to this iteration are givens, which hiding answers leaves in sight."""

    @property
    def states(self) -> range:
        return range(len(self.tables[0].states))

    @remembered
    def smoothed(self, n: int) -> Smoothed:
        return self.known.get(n) or finish(smooth(self.tables[n], self.data))

    def alpha(self, n: int, place: int, i: int) -> Term:
        def parts() -> list[Term]:
            if self.data.first[place]:
                return [self.entry(n, "start", 0, i), *self._seen(n, place, i)]
            ways = self._ways(n, partial(self.alpha, n, place - 1), i)
            return [total(ways), *self._seen(n, place, i)]

        found = lazy_from_log(op.PRODUCT, self.smoothed(n).log_alpha[i, place], parts)
        return found.named(
            path_at(_RUN, n, "alpha", place, i),
            Message("Forward probability of state {state} at {place}", **self._cell(place, i)),
            self._symbol("α", place, i),
            Message("The probability of the symbols so far, and of being in this state now."),
            style=style_of(found.value, _SHORT),
        )

    def beta(self, n: int, place: int, i: int) -> Term:
        path, symbol = path_at(_RUN, n, "beta", place, i), self._symbol("β", place, i)
        label = Message("Backward probability of state {state} at {place}", **self._cell(place, i))
        if place + 1 == len(self.data) or self.data.first[place + 1]:
            return given(path, 1, label, symbol, Message("After the last time nothing is to come."))

        def parts() -> Iterable[Term]:
            for j in self._nonzero(self.tables[n].transition[i]):
                move, later = self.entry(n, "transition", i, j), self.beta(n, place + 1, j)
                yield product([move, *self._seen(n, place + 1, j), later])

        found = lazy_from_log(op.SUM, self.smoothed(n).log_beta[i, place], parts)
        return found.named(
            path,
            label,
            symbol,
            Message("The probability of the symbols still to come, given this state now."),
            style=style_of(found.value, _SHORT),
        )

    def delta(self, place: int, i: int) -> Term:
        assert self.best

        def parts() -> list[Term]:
            if self.data.first[place]:
                return [self.entry(0, "start", 0, i), *self._seen(0, place, i)]
            ways = self._ways(0, partial(self.delta, place - 1), i)
            return [apply(_MAX, *ways) if ways[1:] else ways[0], *self._seen(0, place, i)]

        found = lazy_from_log(op.PRODUCT, self.best.log_delta[i, place], parts)
        return found.named(
            path_at(_RUN, 0, "delta", place, i),
            Message("Best path to state {state} at {place}", **self._cell(place, i)),
            self._symbol("δ", place, i),
            Message(
                "The probability of the symbols so far, along the likeliest path that ends here."
            ),
            style=style_of(found.value, _SHORT),
        )

    def cell(self, kind: Pass, place: int, i: int) -> Term:
        if kind == "delta":
            return self.delta(place, i)
        return (self.alpha if kind == "alpha" else self.beta)(0, place, i)

    @remembered
    def likelihood(self, n: int, sequence: int) -> Term:
        last = self.data.span(sequence)[-1]
        found = total(self.alpha(n, last, i) for i in self.states)
        return found.named(
            path_at(_RUN, n, "likelihood", sequence),
            Message("Probability of sequence {name}", name=self.data.name_of(sequence))
            if self.data.count > 1
            else Message("Probability of the sequence"),
            self._whole(sequence),
            Message("The sequence O ends in one state or another, so the last column is added up."),
            style=style_of(found.value, _SHORT),
        )

    def likelihood_backward(self, sequence: int) -> Term:
        first = self.data.span(sequence)[0]
        found = total(
            product(
                [self.entry(0, "start", 0, i), *self._seen(0, first, i), self.beta(0, first, i)]
            )
            for i in self._nonzero(self.tables[0].start)
        )
        return found.named(
            path_at(_RUN, 0, "likelihood_backward", sequence),
            Message("Probability of the sequence, from the backward pass"),
            self._whole(sequence),
            Message("The sequence O begins in one state or another. The forward pass agrees."),
            style=style_of(found.value, _SHORT),
        )

    def best_path(self, sequence: int) -> Term:
        last = self.data.span(sequence)[-1]
        return apply(_MAX, *(self.delta(last, i) for i in self.states)).named(
            path_at(_RUN, 0, "best", sequence),
            Message("Probability of the best path"),
            "P^[*]",
            Message("The joint probability of the symbols and of their likeliest path of states."),
        )

    @property
    def likeliest(self) -> Codes:
        """Under the typed tables."""
        return self.smoothed(0).likeliest

    @remembered
    def differences(self, sequence: int) -> Term:
        return self._times(sequence, self.likeliest, False).named(
            path_at(_RUN, 0, "differences", sequence),
            Message("Times at which the two differ"),
            sentence=Message(
                "The likeliest state is chosen for each time alone, so together they may make an "
                "unlikely path, or an impossible one. The best path is chosen as a whole."
            ),
            style="exact",
        )

    @remembered
    def hits(self, sequence: int) -> Term | None:
        """How often the best path is right. None unless the true states are the model's."""
        if not self.data.truth or self.data.truth[0] != self.tables[0].states:
            return None
        path = path_at(_RUN, 0, "hits", sequence)
        sentence = Message("The times at which the best path has the state that made the symbol.")
        label = Message("Times with the true state")
        right = self._times(sequence, self.data.truth[1], True)
        length = given(f"{path}/all", len(self.data.span(sequence)), Message("Length"), "T")
        return (right.named(f"{path}/right", label, "", sentence, style="exact") / length).named(
            path, Message("Accuracy of the best path"), "", sentence, style="percent"
        )

    def _times(self, sequence: int, other: Codes, same: bool) -> Term:
        """How often the best path has the other's state, or has not."""
        assert self.best
        span, own = self.data.span(sequence), (self.best.states == other) == same
        own[: span.start] = own[span.stop :] = False
        origin = self.data.origin
        rows = origin.adding(lambda: 1.0 * own, lambda: own) if origin else None
        return Term(float(own.sum()), rows=rows)

    def gamma(self, n: int, place: int, i: int) -> Term:
        def parts() -> list[Term]:
            both = self.alpha(n, place, i) * self.beta(n, place, i)
            return [both, self.likelihood(n, self.data.sequence_at(place))]

        return lazy(op.QUOTIENT, self.smoothed(n).gamma[i, place], parts).named(
            path_at(_RUN, n, "gamma", place, i),
            Message("Posterior of state {state} at {place}", **self._cell(place, i)),
            self._symbol("γ", place, i),
            Message("The probability of this state at this time, given the whole sequence O."),
        )

    def xi(self, n: int, place: int, i: int, j: int) -> Term:
        names, move = self.tables[0].states, self.entry(n, "transition", i, j)
        factors = [self.alpha(n, place, i), move, *self._seen(n, place + 1, j)]
        whole = self.likelihood(n, self.data.sequence_at(place))
        return (product([*factors, self.beta(n, place + 1, j)]) / whole).named(
            path_at(_RUN, n, "xi", place, i, j),
            Message(
                "Posterior of {state} → {next} at {place}", next=names[j], **self._cell(place, i)
            ),
            Symbols("ξ_[{t}]({i}, {j})", t=str(self.data.time_at(place)), i=names[i], j=names[j]),
            Message("The probability of this move after this time, given the whole sequence O."),
        )

    @remembered
    def count(self, n: int, name: TableName, i: int, j: int) -> Term:
        """What the E step of iteration n expects of an entry."""
        data, tables, value = self.data, self.tables[0], self.counts[n - 1].rows(name)[i, j]
        state = tables.states[j if name == "start" else i]
        other = (tables.symbols if name == "emission" else tables.states)[j]
        if name == "transition":
            label = Message("Expected moves {state} → {next}", state=state, next=other)
            sentence = Message("Each time counts by the posterior ξ of this move.")
            formula = Symbols("Σ_[t] ξ_[t]({i}, {j})", i=state, j=other)
            found = self._moves(n - 1, value, i, j)
        elif name == "emission":
            label = Message("Expected “{symbol}” from state {state}", symbol=other, state=state)
            sentence = Message("Each time with this symbol counts by the state's posterior γ.")
            formula = Symbols("Σ_[o_[t] = {j}] γ_[t]({i})", i=state, j=other)
            found = self._visits(n - 1, value, i, lambda: data.codes == j)
        else:
            label = Message("Expected starts in state {state}", state=state)
            sentence = Message("Each sequence counts by the state's posterior γ at its first time.")
            formula = Symbols("Σ γ_[1]({i})" if data.count > 1 else "γ_[1]({i})", i=state)
            found = self._visits(n - 1, value, j, lambda: data.first)
        symbol = Symbols("N({i})" if name == "start" else "N({i}, {j})", i=state, j=other)
        path = path_at(_RUN, n, "count", name, i, j)
        return found.named(path, label, symbol, sentence, formula=formula)

    @remembered
    def entry(self, n: int, name: TableName, i: int, j: int) -> Term:
        """Row i and column j of a table after iteration n."""
        if n == 0:
            return typed_entry(self.tables[0], name, i, j)
        path, value = path_at(_RUN, n, name, i, j), self.tables[n].rows(name)[i, j]
        (label, symbol), counts = naming(self.tables[n], name, i, j), self.counts[n - 1].rows(name)
        if not counts[i].any():
            kept = Message("Nothing is expected in this row, so it keeps its values.")
            return given(path, value, label, symbol, kept, style="auto")

        def parts() -> list[Term]:
            row = (self.count(n, name, i, k) for k in self._nonzero(counts[i]))
            return [self.count(n, name, i, j), total(row)]

        # One sequence's first posteriors sum to 1 already.
        alone = name == "start" and self.data.count == 1
        return (
            lazy(op.SUM, value, lambda: [self.count(n, name, i, j)])
            if alone
            else lazy(op.QUOTIENT, value, parts)
        ).named(
            path,
            Message("{name} after iteration {t}", name=label, t=n),
            symbol,
            Message("The M step takes the expected counts N as if they had been seen."),
            answer=n > self.settled,
        )

    @remembered
    def log_likelihood(self, n: int) -> Term:
        value, data = self.log_likelihoods[n], self.data
        found = Term(value)
        if data.count <= MOST_OPENED and (len(data) <= MOST_OPENED or n in self.known):
            found = lazy(
                op.SUM, value, lambda: (ln(self.likelihood(n, s)) for s in range(data.count))
            )
        return found.named(
            path_at(_RUN, n, "log_likelihood"),
            Message("Log-likelihood after iteration {t}", t=n)
            if n
            else Message("Log-likelihood at the start"),
            "LL",
            Message("How well these tables explain the symbols O. Baum–Welch never lowers it."),
            formula="Σ_[O] ln P(O)" if data.count > 1 else "ln P(O)",
        )

    def _visits(self, n: int, value: float, i: int, own: Callable[[], Mask]) -> Term:
        def each() -> Floats:
            return self.smoothed(n).gamma[i]

        return self._over(value, own, lambda place: self.gamma(n, place, i), each)

    def _moves(self, n: int, value: float, i: int, j: int) -> Term:
        def each() -> Floats:
            found, logs = self.smoothed(n), logs_of(self.tables[n].transition[:, j, None])
            ways = found.log_alpha + logs
            LOGS.level(ways)
            return np.exp(ways[i]) * np.roll(found.gamma[j], -1)

        def own() -> Mask:
            return ~np.roll(self.data.first, -1)

        return self._over(value, own, lambda place: self.xi(n, place, i, j), each)

    def _over(
        self,
        value: float,
        own: Callable[[], Mask],
        one: Callable[[int], Term],
        each: Callable[[], Floats],
    ) -> Term:
        """A sum over some places. It marks their rows and, unless they are many, opens."""
        found, origin = Term(float(value)), self.data.origin
        if len(self.data) <= MOST_OPENED:
            found = lazy(op.SUM, value, lambda: map(one, np.flatnonzero(own()).tolist()))
        return replace(found, rows=origin.adding(each, own)) if origin else found

    def _ways(self, n: int, before: Callable[[int], Term], i: int) -> list[Term]:
        """Into state i, from each state that can move there."""
        sources = self._nonzero(self.tables[n].transition[:, i])
        return [before(j) * self.entry(n, "transition", j, i) for j in sources]

    def _nonzero(self, values: Floats) -> list[int]:
        """A sum leaves out its zeros, unless it has nothing else."""
        return np.flatnonzero(values).tolist() or [0]

    def _seen(self, n: int, place: int, i: int) -> list[Term]:
        """bᵢ(oₜ). A gap has no factor."""
        code = int(self.data.codes[place])
        return [] if code == GAP else [self.entry(n, "emission", i, code)]

    def _cell(self, place: int, i: int) -> dict[str, object]:
        return {"state": self.tables[0].states[i], "place": self.data.where(place)}

    def _symbol(self, letter: str, place: int, i: int) -> Symbols:
        time, state = str(self.data.time_at(place)), self.tables[0].states[i]
        return Symbols(letter + "_[{t}]({state})", t=time, state=state)

    def _whole(self, sequence: int) -> Symbols:
        return Symbols("P(O_[{s}])" if self.data.count > 1 else "P(O)", s=str(sequence + 1))
