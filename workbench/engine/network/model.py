"""A discrete Bayesian network. Node positions stay outside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from workbench.engine.message import Message, Problem
from workbench.engine.public import offering
from workbench.engine.tables.table import Floats
from workbench.engine.term import Term
from workbench.engine.validation import refusal

Arc = tuple[str, str]
"""(parent, child)"""


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    cpt: Floats
    """An axis for each parent, in order, and last the variable's own, which sums to 1."""
    origin: Callable[[tuple[int, ...]], Term] | None = None
    """Where the entry at an index of `cpt` comes from. None if it was typed or read from a file."""


@offering("nodes", "arcs")
@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """`nodes` are the names, and `arcs` the (parent, child) pairs."""

    variables: tuple[Variable, ...]

    def __repr__(self) -> str:
        return f"Network({len(self.variables)} nodes, {len(self.arcs)} arcs)"

    def _repr_svg_(self) -> str | None:
        from workbench.engine.notebook.graph import graph_svg

        return graph_svg(self.nodes, self.arcs)

    @property
    def nodes(self) -> list[str]:
        return [variable.name for variable in self.variables]

    @property
    def arcs(self) -> list[Arc]:
        return list(self._arcs)

    def __getitem__(self, name: str) -> Variable:
        if name not in self._by_name:
            raise Problem("The network has no node named “{name}”.", name=name)
        return self._by_name[name]

    def family(self, name: str) -> tuple[str, ...]:
        """The nodes along the axes of this node's CPT: its parents, then itself."""
        return (*self[name].parents, name)

    @cached_property
    def position(self) -> dict[str, int]:
        return {variable.name: index for index, variable in enumerate(self.variables)}

    @cached_property
    def _arcs(self) -> list[Arc]:
        return [(parent, child.name) for child in self.variables for parent in child.parents]

    @cached_property
    def _by_name(self) -> dict[str, Variable]:
        return {variable.name: variable for variable in self.variables}


def checked_network(value: object) -> Network:
    if not isinstance(value, Network):
        raise refusal("network", Message("what read_network returns"), value)
    return value
