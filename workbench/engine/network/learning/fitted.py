"""A network's tables: as typed, counted from the data, or found by EM where cells are missing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.network.cpt import normalized, off_rows, uniform
from workbench.engine.network.graph import parents_of, topological_order
from workbench.engine.network.inference.evidence import intervene
from workbench.engine.network.inference.findings import Finding
from workbench.engine.network.model import Network, Variable
from workbench.engine.network.noisy_or import NoisyOr
from workbench.engine.tables.frames import as_table
from workbench.engine.tables.table import Table
from workbench.engine.validation import number, refusal
from workbench.engine.work import Work, finish

from .dataset import Dataset, read_columns
from .fitting import NodeFit, check_table_size, fit_node
from .parameter_em import EmRun, fit_by_em, needs_em
from .scoring import checked_arcs

if TYPE_CHECKING:
    import pandas as pd


def fit_network(
    table: Table | pd.DataFrame,
    arcs: Iterable[Sequence[str]],
    nodes: Sequence[str] | None = None,
    smoothing: float = 1,
) -> Network:
    """The network with these (parent, child) `arcs`, and P(x | π) = (N(π, x) + λ) / (N(π) + λr).

    N counts the rows of `table`, and λ is `smoothing`. `nodes` are the columns to use; by default,
    all the usable ones. They are read as `score` reads them. Where cells are missing, the counts
    are the expected ones of EM.

    >>> from workbench.formats import read_table
    >>> melons = read_table("sample_data/watermelon.en.csv")
    >>> network = fit_network(melons, [("texture", "ripe")], ["texture", "ripe"])
    >>> round(float(11 * network["ripe"].cpt[0, 0]), 9)
    8.0
    """
    if not 0 <= (smoothing := number("smoothing", smoothing)) <= 1e15:
        raise refusal("smoothing", Message("between 0 and 10¹⁵"), smoothing)
    dataset = finish(read_columns(as_table(table), nodes))
    if not (dataset.columns and len(dataset.table)):
        raise Problem("The table has no rows or no usable columns, so there is nothing to fit.")
    pairs = checked_arcs("arcs", arcs, dataset, nodes)
    topological_order(list(dataset.columns), pairs)
    families = parents_of(dataset.columns, pairs).items()
    specs = [FittedNode(node, dataset.columns[node].labels, parents) for node, parents in families]
    return finish(fit_tables(specs, dataset, smoothing, em=True, seed=0)).network


def fit_tables(
    nodes: Sequence[NodeSpec], dataset: Dataset | None, smoothing: float, em: bool, seed: int
) -> Work[FittedNetwork]:
    """A fitted node is uniform while no column bears on it."""
    states, typed, unsound = {node.name: node.states for node in nodes}, {}, []

    def shape(node: NodeSpec) -> tuple[int, ...]:
        return tuple(len(states[name]) for name in (*node.parents, node.name))

    for node in nodes:
        if node.cpt is not None:
            table = np.array(node.cpt, float).reshape(shape(node))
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
            arcs = tuple((parent, node.name) for node in nodes for parent in node.parents)
            run = yield from fit_by_em(dataset, states, arcs, smoothing, typed, seed)
            fits = run.fits
        for node in () if run else fitted:
            fits[node.name] = fit_node(dataset, node.name, node.parents, smoothing)
            yield len(fits) / len(fitted)

    def variable(node: NodeSpec) -> Variable:
        if node.name in fits:
            return fits[node.name].variable
        if node.name not in typed:
            check_table_size(node.name, shape(node))
        table = typed[node.name] if node.name in typed else uniform(shape(node))
        if node.noisy_or:
            family = [(name, states[name]) for name in (*node.parents, node.name)]
            return node.noisy_or.variable(family, table)
        return Variable(node.name, node.states, node.parents, table)

    return FittedNetwork(Network(tuple(map(variable, nodes))), fits, tuple(unsound), run)


class NodeSpec(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def states(self) -> tuple[str, ...]: ...
    @property
    def parents(self) -> tuple[str, ...]: ...
    @property
    def cpt(self) -> tuple[float, ...] | None:
        """The typed table, row after row. None is fitted."""

    @property
    def noisy_or(self) -> NoisyOr | None:
        """What the typed table was made from."""


@dataclass(frozen=True)
class FittedNode:
    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    cpt: None = None
    noisy_or: None = None


@dataclass(frozen=True, eq=False)
class FittedNetwork:
    network: Network
    """Every row of it sums to 1, even where the typed one does not."""
    fits: dict[str, NodeFit]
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
