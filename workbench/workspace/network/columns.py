"""Which columns of a table a network's nodes read, and what follows from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from workbench.engine.network.learning.dataset import Dataset, match_columns
from workbench.engine.network.learning.filling import States
from workbench.engine.network.learning.fitted import FittedNetwork, fit_tables
from workbench.engine.network.learning.scoring import Scorer
from workbench.engine.tables.table import Table
from workbench.engine.work import Work

from .document import NetworkDocument, Node, columns_of


def dataset_of(table: Table, nodes: Sequence[Node]) -> Work[Dataset]:
    """It holds the column of each node that has one, and is not hidden."""
    columns = columns_of(nodes, table)
    having = {columns[n.name]: n for n in nodes if n.name in columns and not n.hidden}
    states = {column: node.states for column, node in having.items()}
    found = yield from match_columns(table, states, {c: n.values for c, n in having.items()})
    cells = {having[column].name: read for column, read in found.columns.items()}
    return replace(found, columns=cells, sources={node: columns[node] for node in cells})


def scorer_of(table: Table, nodes: Sequence[Node]) -> Work[Scorer]:
    """On the complete rows."""
    dataset = yield from dataset_of(table, nodes)
    _ = dataset.gaps
    return Scorer(dataset)


def states_to_fill(document: NetworkDocument, dataset: Dataset) -> States | None:
    """The nodes of structural EM, or None where the score is that of the complete rows.

    A fitted node that has arcs and no column is as good as hidden.
    """
    if not dataset.columns or not (
        document.missing == "em" or any(n.hidden for n in document.nodes)
    ):
        return None
    joined = {node for arc in document.arcs for node in arc}
    found = {
        node.name: node.states
        for node in document.nodes
        if node.name in dataset.columns or node.hidden or (node.cpt is None and node.name in joined)
    }
    return found if len(found) > len(dataset.columns) or dataset.gaps else None


def matching_table(document: NetworkDocument, tables: Mapping[str, Table]) -> Work[str | None]:
    """The first table with names and labels for most of the nodes."""
    for name, table in tables.items():
        dataset = yield from dataset_of(table, document.nodes)
        if 2 * len(dataset.columns) > len(document.nodes):
            return name
    return None


def whole_model(document: NetworkDocument, table: Table | None) -> Work[FittedNetwork]:
    """The model in one go, from the Document alone."""
    dataset = None if table is None else (yield from dataset_of(table, document.nodes))
    settings = document.smoothing, document.em, document.seed
    return (yield from fit_tables(document.nodes, dataset, *settings))
