"""A network's tables: as typed, counted from the data, or found by EM where cells are missing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from workbench.engine.message import Problem
from workbench.engine.network.cpt import normalized, off_rows, uniform
from workbench.engine.network.inference.evidence import intervene
from workbench.engine.network.inference.findings import Finding
from workbench.engine.network.model import Network, Variable
from workbench.engine.work import Work

from .dataset import Dataset
from .fitting import NodeFit, check_table_size, fit_node
from .parameter_em import EmRun, fit_by_em, needs_em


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
