"""Which columns of a table a network's nodes read, and what follows from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from workbench.engine.message import Problem
from workbench.engine.network.learning.dataset import Dataset, match_columns
from workbench.engine.network.learning.filling import States
from workbench.engine.network.learning.fitted import FittedNetwork, NodeSpec, fit_tables
from workbench.engine.network.learning.prediction import relearned, target_logs
from workbench.engine.network.learning.scoring import Scorer
from workbench.engine.tables.table import Floats, Table
from workbench.engine.work import Work, portion

from .document import NetworkDocument, Node, columns_of


def dataset_of(table: Table, nodes: Sequence[Node]) -> Work[Dataset]:
    """It holds the column of each node that has one, and is not hidden."""
    columns = columns_of(nodes, table)
    having = {columns[n.name]: n for n in nodes if n.name in columns and not n.hidden}
    states = {column: node.states for column, node in having.items()}
    found = yield from match_columns(table, states, {c: n.values for c, n in having.items()})
    return replace(found, columns={having[c].name: cells for c, cells in found.columns.items()})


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


def predict_target(
    document: NetworkDocument, training: Table, other: Table, relearn: bool = False
) -> Work[Floats]:
    """ln P(target | the row's other cells) in the `other` table, as (the target's states, rows).

    The fitted tables come from `training` alone, and typed ones stay. With `relearn`, so do the
    arcs and all the tables. The states, and so the cut points, are the network's own.
    """
    dataset = yield from portion(dataset_of(training, document.nodes), 0, 0)
    if not (target := document.target):
        raise Problem("The network has no target. Mark one in the Network tab.")
    if target.name not in dataset.columns:
        raise Problem("The target “{node}” has no column in this table.", node=target.name)
    nodes: Sequence[NodeSpec] = document.nodes
    if relearn:
        work = relearned(nodes, dataset, document.plan, states_to_fill(document, dataset))
        nodes = yield from portion(work, 0, 0.6)
    fitting = fit_tables(nodes, dataset, document.smoothing, document.em, document.seed)
    network = (yield from portion(fitting, 0.6, 0.8)).checked()
    tested = yield from portion(dataset_of(other, document.nodes), 0.8, 0.8)
    # To a node that was fitted as hidden, the states of another file's column mean nothing.
    known = {v.name for v in nodes if v.name in dataset.columns or v.cpt is not None}
    columns = {node: column for node, column in tested.columns.items() if node in known}
    return (yield from portion(target_logs(network, target.name, columns, len(other)), 0.8, 1))
