"""A network as a classifier: learned on some rows, it gives its target's posterior in others."""

from collections.abc import Mapping, Sequence

import numpy as np

from workbench.engine.classifier.decision import Decisions
from workbench.engine.classifier.predictor import Reason
from workbench.engine.classifier.reasons import REASONS
from workbench.engine.logarithms import logs_of
from workbench.engine.network.cpt import uniform
from workbench.engine.network.graph import ancestors, bearing_on, parents_of
from workbench.engine.network.inference.batches import propagate_rows
from workbench.engine.network.inference.exact import numbered_families
from workbench.engine.network.inference.junction import junction_tree, too_large
from workbench.engine.network.inference.propagation import LOGS, Algebra
from workbench.engine.network.model import Network, Variable
from workbench.engine.network.notation import event
from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work, portion

from .climbing import Plan
from .dataset import Dataset
from .filling import States
from .fitted import FittedNode, NodeSpec
from .structure import learn_graph

_BLOCK = 200_000
_NOISE = 1e-9


def target_logs(
    network: Network, target: str, columns: Mapping[str, Categories], rows: int
) -> Work[Floats]:
    """ln P(target | the row's other cells), as (states, rows). It is −∞ in an impossible row.

    A node with no column is unknown in every row, and the target's own column is not read. A row
    that has the target's whole Markov blanket needs only look-ups, and any other the junction tree.
    """
    columns = {node: column for node, column in columns.items() if node != target}
    # What is no ancestor of the target or of a column sums to 1.
    relevant = set(ancestors(network.arcs, [network[target].name, *columns]))
    network = Network(tuple(v for v in network.variables if v.name in relevant))
    families = [network.family(v.name) for v in network.variables if target in (v.name, *v.parents)]
    whole, every = np.ones(rows, bool), np.arange(len(network[target].states))[:, None]
    for node in {node for family in families for node in family} - {target}:
        whole &= columns[node].known if node in columns else False
    found, places = np.zeros((len(every), rows)), np.flatnonzero(whole)
    step = max(_BLOCK // len(every), 1)
    for start in range(0, len(places), step):
        some = places[start : start + step]
        logs = np.zeros((len(every), len(some)))
        for family in families:
            index = tuple(every if node == target else columns[node].codes[some] for node in family)
            logs += logs_of(network[family[-1]].cpt[index])
            yield None
        found[:, some] = LOGS.over(logs, LOGS.collapse(logs, (0,)))
    complete = np.logical_and.reduce([~whole, *(column.known for column in columns.values())])
    for places in map(np.flatnonzero, (complete, ~whole & ~complete)):
        if len(places):
            known = [node for node, column in columns.items() if column.known[places].all()]
            near, rest = _around(network, target, set(known)), {}
            for node in filter(columns.__contains__, near.nodes):
                rest[near.position[node]] = columns[node].take(places)
                yield None
            found[:, places] = yield from _propagated(near, target, rest, len(places))
    return found


def _around(network: Network, target: str, known: set[str]) -> Network:
    """The part that the `known` nodes leave joined to the target. The rest is a constant factor."""
    members = bearing_on(network.arcs, target, network.nodes, known)
    unknown = set(members) - known

    def kept(node: Variable) -> Variable:
        if unknown.intersection(network.family(node.name)):
            return node
        return Variable(node.name, node.states, (), uniform((len(node.states),)))

    return Network(tuple(kept(network[node]) for node in members))


def _propagated(
    network: Network, target: str, columns: Mapping[int, Categories], rows: int
) -> Work[Floats]:
    sizes, node = [len(v.states) for v in network.variables], network.position[target]
    if (tree := (yield from junction_tree(sizes, numbered_families(network)))) is None:
        raise too_large()
    found, home = np.empty((sizes[node], rows)), tree.node_homes[node]
    others = tree.axes_outside(home, (node,))

    def read(block: slice, algebra: Algebra, cliques: list[Floats]) -> None:
        found[:, block] = algebra.to_logs(algebra.collapse(cliques[home], others))

    yield from propagate_rows(tree, [v.cpt for v in network.variables], columns, rows, read)
    return found


def strongest_findings(
    network: Network,
    target: str,
    columns: Mapping[str, Categories],
    decided: Decisions,
    rivals: Decisions,
) -> Work[tuple[Reason, ...]]:
    """Each row's cells that raise the log odds of one state against another most, given the rest.

    A row whose `decided` is past the last state has none.
    """
    rows, size = np.arange(len(decided)), len(network[target].states)

    def log_odds(known: Mapping[str, Categories]) -> Work[Floats]:
        logs = yield from target_logs(network, target, known, len(rows))
        with np.errstate(invalid="ignore"):
            return np.where(decided < size, logs[decided % size, rows] - logs[rivals, rows], np.nan)

    whole = {node for node, column in columns.items() if column.known.all()}
    nodes = bearing_on(network.arcs, target, [n for n in columns if n != target], whole)
    with_all = yield from portion(log_odds(columns), 0, 0)
    shape = min(REASONS, len(nodes)), len(rows)
    weights, codes, labels = np.zeros(shape), np.full(shape, -1), list[str]()
    for done, node in enumerate(nodes):
        work = log_odds({name: column for name, column in columns.items() if name != node})
        without = yield from portion(work, done / len(nodes), (done + 1) / len(nodes))
        with np.errstate(invalid="ignore"):
            weight = np.where(with_all - without > _NOISE, with_all - without, 0)
        weights = np.vstack([weights, weight])
        codes = np.vstack([codes, columns[node].codes.astype(int) + len(labels)])
        order = np.argsort(-weights, axis=0, kind="stable")[:-1]
        weights, codes = np.take_along_axis(weights, order, 0), np.take_along_axis(codes, order, 0)
        labels += [event([(node, state)]) for state in columns[node].labels]
    return tuple(
        Reason(Categories.of(labels, own), np.where(own < 0, np.nan, weight))
        for weight, own in zip(weights, codes, strict=True)
    )


def relearned(
    nodes: Sequence[NodeSpec], dataset: Dataset, plan: Plan, states: States | None
) -> Work[list[NodeSpec]]:
    """With arcs learned from these rows alone, and every table left to be fitted.

    `states` is as for `learn_graph`. A node that the search cannot score is left out.
    """
    arcs = yield from learn_graph(dataset, plan, states)
    parents = parents_of(states or dataset.columns, arcs)
    return [FittedNode(n.name, n.states, parents[n.name]) for n in nodes if n.name in parents]
