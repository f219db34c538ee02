"""The network as a model of its target, for the Classifier's evaluation and prediction."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.classifier.attributes import known
from workbench.engine.classifier.decision import Decisions
from workbench.engine.classifier.predictor import Reason, TrainingRows
from workbench.engine.classifier.training import classes_of
from workbench.engine.classifier.validation import absent_note
from workbench.engine.message import Message, Problem, some
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.exact import exact_beliefs
from workbench.engine.network.learning.dataset import bins_named, codes_among
from workbench.engine.network.learning.fitted import NodeSpec, fit_tables
from workbench.engine.network.learning.prediction import relearned, strongest_findings, target_logs
from workbench.engine.network.model import Network
from workbench.engine.tables.labels import categories_of, column_names
from workbench.engine.tables.matching import read_like
from workbench.engine.tables.table import Categories, Column, Floats, Table
from workbench.engine.term import Term
from workbench.engine.work import Work, portion

from .analysis import Analysis
from .columns import dataset_of, states_to_fill
from .document import NetworkDocument, Node, columns_of


def learner_of(document: NetworkDocument, table: Table, target: str) -> NetworkLearner | None:
    """If the network's target reads this column."""
    columns = columns_of([node for node in document.nodes if not node.hidden], table)
    if columns.get(document.study.target) != target:
        return None
    study = Analysis(target=document.study.target, constraints=document.study.constraints)
    bare = replace(document, note=None, positions=(), findings=(), study=study)
    return NetworkLearner(bare, tuple(name for name in columns.values() if name != target))


@dataclass(frozen=True)
class NetworkLearner:
    """Fitted tables come from the training rows alone. Typed ones, and the cut points, stay."""

    document: NetworkDocument
    columns: tuple[str, ...]
    relearn: bool = False
    """Whether the arcs are learned from those rows too, and with them every table."""

    def learn(self, rows: TrainingRows) -> Work[NetworkPredictor]:
        document = self.document
        assert document.target
        codes = _states_of(document.target, rows.classes.labels)
        dataset = yield from portion(dataset_of(rows.table, document.nodes), 0, 0)
        nodes: Sequence[NodeSpec] = document.nodes
        if self.relearn:
            work = relearned(nodes, dataset, document.plan, states_to_fill(document, dataset))
            nodes = yield from portion(work, 0, 0.8)
        fitting = fit_tables(nodes, dataset, document.smoothing, document.em, document.seed)
        network = (yield from portion(fitting, 0.8, 1)).checked()
        read = {
            document.by_name[node]: rows.table[name]
            for node, name in dataset.sources.items()
            if name != rows.target
        }
        target = document.target.name
        return NetworkPredictor(rows.target, rows.classes.labels, network, target, codes, read)

    def learn_from(self, table: Table, target: str) -> Work[NetworkPredictor]:
        return self.learn(TrainingRows(table, target, classes_of(table, target)))


@dataclass(frozen=True, eq=False)
class NetworkPredictor:
    target: str
    classes: tuple[str, ...]
    network: Network
    node: str
    codes: list[int]
    """The node's state for each class."""
    read: Mapping[Node, Column]
    """The other nodes that learned from a column."""

    def log_scores(self, table: Table) -> Work[Floats]:
        columns = yield from portion(self._states_in(table), 0, 0.1)
        work = target_logs(self.network, self.node, columns, len(table))
        return (yield from portion(work, 0.1, 1))[self.codes]

    def reasons(
        self, table: Table, decided: Decisions, rivals: Decisions
    ) -> Work[tuple[Reason, ...]]:
        columns = yield from portion(self._states_in(table), 0, 0)
        states = np.array([*self.codes, len(self.network[self.node].states)])
        sides = states[decided], states[rivals]
        return (yield from strongest_findings(self.network, self.node, columns, *sides))

    def remarks(self, table: Table) -> Work[list[Message]]:
        columns, states = self._columns_in(table), (yield from self._states_in(table))
        absent = [own.name for node, own in self.read.items() if node not in columns]
        if absent and not columns:
            raise Problem(
                "These rows have none of the model's columns ({names}). Columns are matched by "
                "name, so give them the same header.",
                names=some(absent),
            )
        notes = [absent_note(absent)] if absent else []
        for node, column in columns.items():
            used = states[node.name].known if node.name in states else np.False_
            if len(new := column.take(known(column.cells) & ~used)):
                values = [new.categories.labels[i] for i in np.flatnonzero(new.categories.counts)]
                words = Message(
                    "In {n:# row|# rows}, {name} has a value that is no state of its node, "
                    "and is left out there: {values}.",
                    n=len(new),
                    name=column.name,
                    values=some(values),
                )
                notes.append(words)
        return notes

    def posteriors(self, case: Sequence[tuple[str, str]]) -> Work[list[Term]]:
        """Of each class, given these columns' values. An impossible case has none."""
        row = Table(tuple(Column(n, "categorical", categories_of([text])) for n, text in case))
        states = yield from self._states_in(row)
        evidence = {node: c.labels[c.codes[0]] for node, c in states.items() if c.known[0]}
        try:
            terms = BeliefTerms((yield from exact_beliefs(self.network, evidence)))
        except Problem:
            return []
        return [terms.belief(self.node, code) for code in self.codes]

    def _columns_in(self, table: Table) -> dict[Node, Column]:
        """Under the names and of the kinds that were learned from, which a few rows cannot show."""
        names = column_names(table)

        def like(column: Column, own: Column, node: Node) -> Column:
            if column.kind == "numeric" != own.kind and bins_named(node.readings):
                return replace(column, name=own.name)
            return replace(read_like(column, own), name=own.name, kind=own.kind)

        return {
            node: like(table.columns[place], own, node)
            for node, own in self.read.items()
            if (place := names.find(own.name)) is not None
        }

    def _states_in(self, table: Table) -> Work[dict[str, Categories]]:
        columns = self._columns_in(table)
        return (yield from dataset_of(Table(tuple(columns.values())), list(columns))).columns


def with_binned_target(document: NetworkDocument, table: Table) -> Work[Table]:
    """Or the table itself, if the target's column holds classes already."""
    if not (node := document.target):
        raise Problem("The network has no target. Mark one in the Network tab.")
    dataset = yield from dataset_of(table, document.nodes)
    if (name := dataset.sources.get(node.name)) is None:
        raise Problem("The target “{node}” has no column in this table.", node=node.name)
    if table[name].kind != "numeric" or not bins_named(node.readings):
        return table
    binned = Column(name, "categorical", dataset.columns[node.name])
    return Table(tuple(binned if c.name == name else c for c in table.columns), (), name)


def states_table(document: NetworkDocument) -> Table:
    """Every state of every node. It stands in for the rows that a typed network does not need."""
    rows = np.arange(max(len(node.states) for node in document.nodes))
    columns = (
        Column(n.name, "categorical", Categories.of(n.readings, rows % len(n.states)))
        for n in document.nodes
    )
    return Table(tuple(columns), (), document.study.target)


def _states_of(target: Node, classes: Sequence[str]) -> list[int]:
    codes = codes_among(classes, target.states, target.readings)
    if strange := [label for label, code in zip(classes, codes, strict=True) if code is None]:
        raise Problem(
            "The target “{node}” has no state for {classes}. Its states are {states}.",
            node=target.name,
            classes=some(strange),
            states=some(target.states),
        )
    return [code or 0 for code in codes]
