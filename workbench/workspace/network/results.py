"""From what the user has set to what the engine works on: the data, the network, the evidence."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ...engine.message import Message, Problem
from ...engine.network.inference.belief_terms import BeliefTerms
from ...engine.network.inference.evidence import excluding, intervene
from ...engine.network.inference.sampling import beliefs
from ...engine.network.learning.dataset import Binning, Dataset, match_columns
from ...engine.network.learning.expectation import EmRun, fit_by_em, needs_em
from ...engine.network.learning.fitting import Fit, check_table_size, fit_node
from ...engine.network.learning.score_terms import Convention, ScoreTerms
from ...engine.network.learning.scoring import Scorer
from ...engine.network.model import Arc, Network, Variable
from ...engine.network.notation import event, probability
from ...engine.table import Table
from ...engine.term import Symbols, Term
from ...engine.work import Work
from .cpts import normalized, off_rows, typed_table, uniform
from .document import Finding, NetworkDocument, Node, columns_of


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    """Every row of it sums to 1, even where the typed one does not."""
    fits: dict[str, Fit]
    """For the nodes whose tables come from the data."""
    unsound: tuple[str, ...]
    """The nodes with a typed row that does not sum to 1."""
    run: EmRun | None = None
    _acted: dict[tuple[Finding, ...], Network] = field(default_factory=dict)

    def checked(self) -> Network:
        if self.unsound:
            raise Problem(
                "A row of the table of “{node}” does not sum to 1. Mend it, or use Normalize.",
                node=self.unsound[0],
            )
        return self.network

    def under(self, findings: Sequence[Finding]) -> Network:
        """After the interventions. It is remembered, and with it its junction tree."""
        forced = tuple(finding for finding in findings if finding.kind == "forced")
        found = self._acted.get(forced)
        if found is None:
            found = intervene(self.checked(), {f.node: f.states[0] for f in forced})
            self._acted.clear()
            self._acted[forced] = found
        return found


@dataclass(frozen=True, eq=False)
class ActedTerms(BeliefTerms):
    """Beliefs after interventions, which their symbols name."""

    actions: str = ""

    def belief(self, node: str, code: int) -> Term:
        term, state = super().belief(node, code), self.beliefs.network[node].states[code]
        given = Symbols("do({x}), e" if self.beliefs.allowed else "do({x})", x=self.actions)
        sentence = Message("The arcs into each forced node are cut. {then}", then=term.sentence)
        return replace(term, symbol=probability(event([(node, state)]), given), sentence=sentence)


def scorer_of(table: Table, nodes: Sequence[Node], binning: Binning) -> Work[Scorer]:
    """Its dataset holds the column of each node that has one."""
    columns = columns_of(nodes, table)
    having = [node for node in nodes if node.name in columns]
    found = yield from match_columns(table, {columns[n.name]: n.states for n in having}, binning)
    used = [node.name for node in having if columns[node.name] in found.columns]
    return Scorer(replace(found, columns={name: found.columns[columns[name]] for name in used}))


def matching_table(document: NetworkDocument, tables: Mapping[str, Table]) -> Work[str | None]:
    """The first table with names and labels for most of the nodes."""
    for name, table in tables.items():
        scorer = yield from scorer_of(table, document.nodes, document.binning)
        if 2 * len(scorer.dataset.columns) > len(document.nodes):
            return name
    return None


def scores_of(scorer: Scorer, arcs: Sequence[Arc], convention: Convention) -> Work[ScoreTerms]:
    scorer.price("bic")
    yield from scorer.by_node(arcs)
    return ScoreTerms(scorer, scorer.parents(arcs), convention)


def model_of(
    nodes: tuple[Node, ...], dataset: Dataset | None, smoothing: float, em: bool, seed: int
) -> Work[Model]:
    """A fitted node is uniform while no column bears on it."""
    document, typed, unsound = NetworkDocument(nodes=nodes), {}, []
    for node in nodes:
        if (table := typed_table(document, node.name)) is not None:
            unsound += [node.name] if off_rows(table).any() else []
            exact = np.abs(table.sum(axis=-1, keepdims=True) - 1) < 1e-12
            typed[node.name] = np.where(exact, table, normalized(table))
        yield None
    fitted = [node for node in nodes if node.name not in typed]
    involved = [name for node in fitted for name in (*node.parents, node.name)]
    fits, run = {}, None
    if dataset and dataset.columns and fitted:
        hidden = any(name not in dataset.columns for name in involved)
        if hidden or (em and needs_em(dataset, list(dict.fromkeys(involved)))):
            states = {node.name: node.states for node in nodes}
            run = yield from fit_by_em(dataset, states, document.arcs, smoothing, typed, seed)
            fits = run.fits
        for node in () if run else fitted:
            fits[node.name] = fit_node(dataset, node.name, node.parents, smoothing)
            yield len(fits) / len(fitted)

    def variable(node: Node) -> Variable:
        if node.name in fits:
            return fits[node.name].variable
        if node.name not in typed:
            check_table_size(node.name, document.shape(node.name))
        table = typed[node.name] if node.name in typed else uniform(document.shape(node.name))
        return Variable(node.name, node.states, node.parents, table)

    return Model(Network(tuple(map(variable, nodes))), fits, tuple(unsound), run)


def whole_model(document: NetworkDocument, table: Table | None) -> Work[Model]:
    """The model in one go, from the Document alone."""
    dataset = None
    if table is not None:
        dataset = (yield from scorer_of(table, document.nodes, document.binning)).dataset
    settings = document.smoothing, document.em, document.seed
    return (yield from model_of(document.nodes, dataset, *settings))


def evidence_of(network: Network, findings: Sequence[Finding]) -> dict[str, tuple[str, ...]]:
    """The states that each observed node may still have. An intervention is no evidence."""
    return {
        f.node: excluding(network[f.node], f.states) if f.kind == "excluded" else f.states
        for f in findings
        if f.kind != "forced"
    }


def beliefs_of(model: Model, findings: Sequence[Finding], seed: int) -> Work[BeliefTerms]:
    network = model.under(findings)
    found = yield from beliefs(network, evidence_of(network, findings), seed)
    actions = event((f.node, f.states[0]) for f in findings if f.kind == "forced")
    return ActedTerms(found, actions=actions) if actions else BeliefTerms(found)


def beliefs_if_seen(model: Model, findings: Sequence[Finding], seed: int) -> Work[BeliefTerms]:
    """The beliefs had each forced state been observed instead."""
    seen = [replace(f, kind="observed") if f.kind == "forced" else f for f in findings]
    network = model.checked()
    return BeliefTerms((yield from beliefs(network, evidence_of(network, seen), seed)))
