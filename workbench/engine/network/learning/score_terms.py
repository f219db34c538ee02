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
from workbench.engine.tables.table import Floats, Rows
from workbench.engine.term import Symbols, Term, apply, constant, lazy, ln, total
from workbench.engine.work import Work

from .moves import NOISE
from .scoring import NAMES, Criterion, Score, Scorer, combinations_seen
from .structural_em import Observed

_LOG2 = op.Operation("log₂", math.log2)
_LOG_GAMMA = op.Operation("ln Γ", math.lgamma)


@dataclass(frozen=True)
class Convention:
    """How scores are shown. Neither switch changes which graph is better."""

    higher_is_better: bool = False
    """The opposite sign, as bnlearn and pgmpy print it."""
    bits: bool = False
    """Base 2, as pyAgrum prints BIC."""

    def show(self, score: float, criterion: Criterion = "bic") -> float:
        """A score as the search minimises it, or a change in one."""
        return (-score if self.rises(criterion) else score) / self.unit

    def rises(self, criterion: Criterion) -> bool:
        """Whether a better graph shows a higher score. BDeu, a log probability, always does."""
        return self.higher_is_better or criterion == "bdeu"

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
            Message(
                "Each row adds the logarithm of its state's frequency, given its parents. "
                "N counts the rows, x is the node's state, and π its parents' states."
            ),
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
        if criterion == "bdeu":
            return self._bdeu(node)
        penalty = self.parameters(node)
        if criterion == "bic":
            penalty = self._log(self.rows) / 2 * penalty
        elif self.convention.bits:
            penalty = penalty / ln(2)
        fit, name = self.log_likelihood(node), NAMES[criterion]
        if self.convention.higher_is_better:
            found = fit - penalty
            sentence = Message("The fit, LL, less a price for |B| parameters. Higher is better.")
        else:
            found = penalty - fit
            sentence = Message("A price for |B| parameters, less the fit, LL. Lower is better.")
        if criterion == "bic":
            sentence = Message(
                "{first} {second}", first=sentence, second=Message("m counts the rows.")
            )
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

    def _bdeu(self, node: str | None) -> Term:
        path, value = self._path("bdeu", node), self._score(node).bdeu
        if node is None:
            found = lazy(
                op.SUM, value / self.convention.unit, lambda: map(self._bdeu, self.parents)
            )
            sentence = Message(
                "The log probability of the rows given the graph, with every table averaged over "
                "a prior worth one row. Higher is better."
            )
            return self._aligned(found.named(path, "BDeu", "BDeu", sentence))
        found = lazy(op.SUM, value, lambda: self._gammas(node))
        formula = (
            "Σ_[π] ln frac[Γ(1/q)][Γ(1/q + N(π))] + Σ_[π, x] ln frac[Γ(1/qr + N(π, x))][Γ(1/qr)]"
        )
        if self.convention.bits:
            found, formula = found / ln(2), formula.replace("ln", "log_[2]")
        return self._aligned(found).named(
            path,
            self._of("BDeu", node),
            Symbols("BDeu_[{node}]", node=node),
            Message(
                "x is one of the node's r states, and π one of its parents' q combinations. "
                "N counts the rows, and Γ is the gamma function."
            ),
            formula=formula,
        )

    def _gammas(self, node: str) -> Iterator[Term]:
        def gamma(part: Term) -> Term:
            return apply(_LOG_GAMMA, part)

        sizes = [self.scorer.column(name).size for name in (*self.parents[node], node)]
        q = math.prod(sizes[:-1])
        row, cell = 1 / constant(q) if q > 1 else constant(1), 1 / constant(q * sizes[-1])
        last = None
        for above, below in self._counts(node):
            if below.path != last:
                last = below.path
                yield gamma(row) - gamma(row + below)
            yield gamma(cell + above) - gamma(cell)

    def _cells(self, node: str) -> Iterator[Term]:
        return (above * self._log(above / below) for above, below in self._counts(node))

    def _counts(self, node: str) -> Iterator[tuple[Term, Term]]:
        """N(π, x) and N(π), for each combination that occurs."""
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
            yield above, below

    def _count(self, nodes: Sequence[str], codes: Sequence[int], value: float) -> Term:
        pairs = list(zip(nodes, codes, strict=True))
        states = [(node, self.scorer.column(node).labels[code]) for node, code in pairs]
        label, sentence = (
            Message("Rows counted"),
            Message("The scored rows that have these states."),
        )
        if self.scorer.filling:
            label = Message("Expected count")
            sentence = Message(
                "A row with a gap adds the share of its draws that have these states."
            )
        path = f"score/count/{'/'.join(nodes)}/{index_path(codes)}"
        value /= self.scorer.copies
        return counted(path, value, self._rows(pairs), label, count_symbol(states), sentence)

    def _rows(self, states: Sequence[tuple[str, int]]) -> Rows:
        scorer, dataset = self.scorer, self.scorer.dataset
        conditions = tuple((scorer.nodes[node], code) for node, code in states)
        names = dataset.names_of(node for node, _ in states)
        if not scorer.filling:
            return Rows(dataset.table, conditions, lambda: dataset.complete, columns=names)

        def shares() -> Floats:
            met = np.logical_and.reduce([column.codes == code for column, code in conditions])
            return met.reshape(scorer.copies, -1).mean(axis=0)

        if not states:
            return Rows(dataset.table)
        return Rows(dataset.table, (), lambda: shares() > 0, shares, names)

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
        terms = (self.score(criterion, node) for criterion in NAMES)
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

    name = NAMES[criterion]
    new = families(after, "after", Message("After the edit"), f"{name}′")
    old = families(before, "before", Message("Before the edit"), name)
    change = new - old
    # Equivalent graphs score the same, and must not differ by a rounding error.
    return replace(change, value=0.0 if abs(change.value) < NOISE else change.value).named(
        path,
        Message("Change in {score}", score=name),
        f"Δ{name}",
        Message(
            "The score after the edit, marked ′, less that before it. "
            "Only the nodes whose parents change count, as the others cancel."
        ),
    )


def observed_term(found: Observed, terms: ScoreTerms, criterion: Criterion) -> Term:
    """A graph's score on the cells that are there. `terms` are those of the graph."""
    unit, name, path = terms.convention.unit, NAMES[criterion], terms.prefix
    fit = Term(found.log_likelihood / unit).named(
        f"{path}/observed ll",
        Message("Log-likelihood of the observed cells"),
        "LL_[o]",
        Message("Each row adds the log probability of its cells, with the gaps summed out."),
    )
    gain, filled = terms.log_likelihood() - fit, terms.score(criterion)
    return (filled - gain if terms.convention.rises(criterion) else filled + gain).named(
        f"{path}/observed",
        Message("{score} of the observed cells", score=name),
        Symbols("{name}_[o]", name=name),
        Message(
            "The score on the filled rows, with their LL replaced by that of the observed cells."
        ),
    )
