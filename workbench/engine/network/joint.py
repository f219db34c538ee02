"""The joint as the product ∏ P(xᵢ|πᵢ), and what that saves."""

import math
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial

from workbench.engine import operations as op
from workbench.engine.message import Message
from workbench.engine.term import Symbols, Term, given, lazy, lazy_from_log, product, total

from .graph import topological_order
from .model import Network
from .notation import probability, state_count

_MOST_LISTED = 1200


def factorisation(network: Network, most: int | None = None) -> list[Symbols]:
    """P(node | parents) for each node, parents first."""
    order = topological_order(network.nodes, network.arcs)[:most]
    return [probability(node, ", ".join(network[node].parents)) for node in order]


def network_parameters(network: Network) -> Term:
    """Σ (r − 1) q, at the path `joint/parameters`."""

    of = partial(_parameters_of, network)
    value = sum(v.cpt.size - v.cpt.size // len(v.states) for v in network.variables)
    listed = network.nodes if len(network.nodes) <= _MOST_LISTED else None
    return all_parameters("joint/parameters", value, partial(map, of, listed) if listed else None)


def noisy_parameters(network: Network, noisy: Container[str]) -> Term:
    """Where these nodes are noisy-ORs, at the path `joint/noisy`."""

    def of(node: str) -> Term:
        if node not in noisy:
            return _parameters_of(network, node)
        label = Message("Free parameters of {node}", node=node)
        words = Message("One for each cause, and the leak.")
        size, symbol = len(network.family(node)), Symbols("|B|_[{node}]", node=node)
        return given(f"joint/noisy/{node}", size, label, symbol, words)

    label = Message("Free parameters with noisy-OR")
    return total([*map(of, network.nodes)]).named("joint/noisy", label, style="exact")


def _parameters_of(network: Network, node: str) -> Term:
    counts = [_states(network, name) for name in network.family(node)]
    return node_parameters(f"joint/parameters/{node}", node, counts)


def node_parameters(path: str, node: str, family: Sequence[Term]) -> Term:
    """(r − 1) q, from the numbers of states of the parents and, last, of the node."""
    return product([family[-1] - 1, *family[:-1]]).named(
        path,
        Message("Free parameters of {node}", node=node),
        Symbols("|B|_[{node}]", node=node),
        Message(
            "r is a node's number of states. Each row sums to 1, so its last entry is not free."
        ),
        style="exact",
    )


def all_parameters(path: str, value: int, by_node: Callable[[], Iterable[Term]] | None) -> Term:
    return (lazy(op.SUM, value, by_node) if by_node else Term(value)).named(
        path,
        Message("Free parameters"),
        "|B|",
        Message("Added over the nodes: node i has r states, and its parents q combinations."),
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
        sentence=Message(
            "One probability for each combination of states, less one for the sum. "
            "Node i has r states."
        ),
        formula="∏_[i] r_[i] − 1",
        style="exact",
    )


def _states(network: Network, node: str) -> Term:
    return state_count(node, len(network[node].states))
