"""The joint as the product ∏ P(xᵢ|πᵢ), and what that saves."""

import math

from .. import operations as op
from ..message import Message
from ..term import Symbols, Term, lazy, lazy_from_log, product
from .graph import topological_order
from .model import Network
from .notation import probability, state_count


def factorisation(network: Network) -> list[Symbols]:
    """P(node | parents) for each node, parents first."""
    order = topological_order(network.nodes, network.arcs)
    return [probability(node, ", ".join(network[node].parents)) for node in order]


def network_parameters(network: Network) -> Term:
    """Σ (r − 1) q, at the path `joint/parameters`."""

    def of(node: str) -> Term:
        *parents, own = (_states(network, name) for name in network.family(node))
        return product([own - 1, *parents]).named(
            f"joint/parameters/{node}",
            Message("Free parameters of {node}", node=node),
            Symbols("|B|_[{node}]", node=node),
            Message("Each row of the table sums to 1, so its last entry is not free."),
            style="exact",
        )

    value = sum(v.cpt.size - v.cpt.size // len(v.states) for v in network.variables)
    return lazy(op.SUM, value, lambda: map(of, network.nodes)).named(
        "joint/parameters",
        Message("Free parameters"),
        "|B|",
        Message("The free parameters of all the nodes, added up."),
        formula="Σ_[i] (r_[i] − 1) q_[i]",
        style="exact",
    )


def full_table_parameters(network: Network) -> Term:
    """∏ r − 1, at the path `joint/full`."""
    cells = math.prod(len(variable.states) for variable in network.variables)

    def states() -> list[Term]:
        return [_states(network, node) for node in network.nodes]

    # Past a float's range the 1 makes no difference, and a difference has no logarithmic form.
    if cells < 1e299:
        found = lazy(op.PRODUCT, cells, states) - 1
    else:
        found = lazy_from_log(op.PRODUCT, math.log(cells), states)
    return found.named(
        "joint/full",
        Message("Parameters of the full joint table"),
        sentence=Message("One probability for each combination of states, less one for the sum."),
        formula="∏_[i] r_[i] − 1",
        style="exact",
    )


def _states(network: Network, node: str) -> Term:
    return state_count(node, len(network[node].states))
