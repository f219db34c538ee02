"""Scores as Terms, down to the counted rows."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.engine import operations as op
from workbench.engine.counting import counted
from workbench.engine.message import Message, Words
from workbench.engine.network.joint import all_parameters, node_parameters
from workbench.engine.network.model import Arc
from workbench.engine.network.notation import count_symbol, index_path, state_count
from workbench.engine.rounding import LARGE, LARGE_PLACES
from workbench.engine.tables.table import Rows
from workbench.engine.term import Symbols, Term, apply, constant, lazy, ln, total
from workbench.engine.work import Work

from .moves import NOISE
from .scoring import Criterion, Score, Scorer, combinations_seen

_LOG2 = op.Operation("log₂", math.log2)


@dataclass(frozen=True)
class Convention:
    """How scores are shown. Neither switch changes which graph is better."""

    higher_is_better: bool = False
    """The opposite sign, as bnlearn and pgmpy print it."""
    bits: bool = False
    """Base 2, as pyAgrum prints BIC."""

    def show(self, score: float) -> float:
        """An AIC, a BIC or a change in one."""
        return (-score if self.higher_is_better else score) / self.unit

    @property
    def unit(self) -> float:
        return math.log(2) if self.bits else 1


@dataclass(frozen=True, eq=False)
class ScoreTerms:
    """The scores of one graph. Each method takes a node, or None for the total.

    Paths are `score/bic`, `score/bic/node` and so on. Asking costs nothing once `by_node` has run.
    """

    scorer: Scorer
    parents: Mapping[str, Sequence[str]]
    """From `scorer.parents(arcs)`."""
    convention: Convention = Convention()
    prefix: str = "score"

    def parameters(self, node: str | None = None) -> Term:
        path, value = self._path("parameters", node), self._score(node).parameters
        if node is None:
            return all_parameters(path, value, lambda: map(self.parameters, self.parents))
        return node_parameters(path, node, [*map(self._states, (*self.parents[node], node))])

    def log_likelihood(self, node: str | None = None) -> Term:
        path, value = self._path("ll", node), self._score(node).log_likelihood
        value /= self.convention.unit
        if node is None:
            return lazy(op.SUM, value, lambda: map(self.log_likelihood, self.parents)).named(
                path,
                Message("Log-likelihood"),
                "LL",
                Message("How well the graph fits the rows: the sum over its nodes."),
            )
        log = "log_[2]" if self.convention.bits else "ln"
        return self._aligned(lazy(op.SUM, value, lambda: self._cells(node))).named(
            path,
            Message("Log-likelihood of {node}", node=node),
            Symbols("LL_[{node}]", node=node),
            Message("Each row adds the logarithm of its state's frequency, given its parents."),
            formula=f"Σ_[π, x] N(π, x) {log} frac[N(π, x)][N(π)]",
        )

    def misfit(self) -> Term:
        """−LL, the length of the data's description."""
        return (-self.log_likelihood()).named(
            self._path("misfit", None),
            Message("Negative log-likelihood"),
            "−LL",
            Message("The length of a code for the rows, given the network."),
        )

    def score(self, criterion: Criterion, node: str | None = None) -> Term:
        penalty = self.parameters(node)
        if criterion == "bic":
            penalty = self._log(self.rows) / 2 * penalty
        elif self.convention.bits:
            penalty = penalty / ln(2)
        fit, name = self.log_likelihood(node), criterion.upper()
        if self.convention.higher_is_better:
            found = fit - penalty
            sentence = Message("The fit, less a price for each parameter. Higher is better.")
        else:
            found = penalty - fit
            sentence = Message("A price for each parameter, plus the misfit. Lower is better.")
        symbol = name if node is None else Symbols("{name}_[{node}]", name=name, node=node)
        found = found.named(self._path(criterion, node), self._of(name, node), symbol, sentence)
        return self._aligned(found)

    @cached_property
    def rows(self) -> Term:
        return counted(
            "score/rows",
            self.scorer.rows,
            self._rows(()),
            Message("Rows scored"),
            "m",
            self.scorer.note or Message("Every row of the table is scored."),
        )

    def _aligned(self, term: Term) -> Term:
        """The nodes' scores have no more decimals than the total that they add up to."""
        large = abs(self._total.log_likelihood) / self.convention.unit >= LARGE
        return replace(term, places=LARGE_PLACES) if large else term

    def _cells(self, node: str) -> Iterator[Term]:
        family = (*self.parents[node], node)
        columns = [self.scorer.column(name) for name in family]
        keys, cells = combinations_seen(columns)
        examples = np.zeros(len(cells), np.intp)
        examples[keys] = np.arange(len(keys))
        if family[:-1]:
            parent_keys, margins = combinations_seen(columns[:-1])
        for cell, row in zip(cells, examples, strict=True):
            codes = [int(column.codes[row]) for column in columns]
            above, below = self._count(family, codes, cell), self.rows
            if family[:-1]:
                below = self._count(family[:-1], codes[:-1], margins[parent_keys[row]])
            yield above * self._log(above / below)

    def _count(self, nodes: Sequence[str], codes: Sequence[int], value: float) -> Term:
        pairs = list(zip(nodes, codes, strict=True))
        states = [(node, self.scorer.column(node).labels[code]) for node, code in pairs]
        return counted(
            f"score/count/{'/'.join(nodes)}/{index_path(codes)}",
            value,
            self._rows(pairs),
            Message("Rows counted"),
            count_symbol(states),
            Message("The scored rows that have these states."),
        )

    def _rows(self, states: Sequence[tuple[str, int]]) -> Rows:
        dataset = self.scorer.dataset
        conditions = tuple((dataset.columns[node], code) for node, code in states)
        return Rows(dataset.table, conditions, lambda: dataset.complete)

    def _states(self, node: str) -> Term:
        return state_count(node, self.scorer.column(node).size)

    def _log(self, part: Term) -> Term:
        return apply(_LOG2, part) if self.convention.bits else ln(part)

    def _score(self, node: str | None) -> Score:
        return self._total if node is None else self.scorer.family(node, self.parents[node])

    @cached_property
    def _total(self) -> Score:
        return self.scorer.total(map(self._score, self.parents))

    def find(self, path: str) -> Term | None:
        """A node's score, log-likelihood or parameters, by its path."""
        node = path.removeprefix(f"{self.prefix}/").partition("/")[2]
        if node not in self.parents:
            return None
        terms = self.score("bic", node), self.score("aic", node)
        found = *terms, self.log_likelihood(node), self.parameters(node)
        return next((term for term in found if term.path == path), None)

    def _path(self, name: str, node: str | None) -> str:
        return f"{self.prefix}/{name}" + ("" if node is None else f"/{node}")

    @staticmethod
    def _of(what: Words, node: str | None) -> Words:
        return what if node is None else Message("{what} of {node}", what=what, node=node)


def scores_of(scorer: Scorer, arcs: Sequence[Arc], convention: Convention) -> Work[ScoreTerms]:
    scorer.price("bic")
    yield from scorer.by_node(arcs)
    return ScoreTerms(scorer, scorer.parents(arcs), convention)


def change_term(before: ScoreTerms, after: ScoreTerms, criterion: Criterion, path: str) -> Term:
    """The change in score, as the difference in the families that differ.

    Give `after` a prefix of its own, so that its numbers have their own paths.
    """
    changed = [n for n in before.parents if set(before.parents[n]) != set(after.parents[n])]

    def families(terms: ScoreTerms, side: str, label: Message, symbol: str) -> Term:
        found = total([terms.score(criterion, node) for node in changed] or [constant(0)])
        sentence = Message("Only the nodes whose parents change are scored again.")
        return found.named(f"{path}/{side}", label, symbol, sentence)

    name = criterion.upper()
    new = families(after, "after", Message("After the edit"), f"{name}′")
    old = families(before, "before", Message("Before the edit"), name)
    change = new - old
    # Equivalent graphs score the same, and must not differ by a rounding error.
    return replace(change, value=0.0 if abs(change.value) < NOISE else change.value).named(
        path,
        Message("Change in {score}", score=name),
        f"Δ{name}",
        Message("The score is a sum over the nodes, so the other nodes cancel."),
    )
