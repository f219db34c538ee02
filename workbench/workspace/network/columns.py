"""Which columns of a table a network's nodes read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from workbench.engine.network.learning.dataset import Binning, match_columns
from workbench.engine.network.learning.fitted import FittedNetwork, fit_tables
from workbench.engine.network.learning.scoring import Scorer
from workbench.engine.tables.table import Table
from workbench.engine.work import Work

from .document import NetworkDocument, Node, columns_of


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


def whole_model(document: NetworkDocument, table: Table | None) -> Work[FittedNetwork]:
    """The model in one go, from the Document alone."""
    dataset = None
    if table is not None:
        dataset = (yield from scorer_of(table, document.nodes, document.binning)).dataset
    settings = document.smoothing, document.em, document.seed
    return (yield from fit_tables(document.nodes, dataset, *settings))
