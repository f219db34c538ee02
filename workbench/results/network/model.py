"""The scorer, the fitted network and the beliefs, which all the views share.

Each raises Pending until it has a result for the present graph, or else its Problem.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from workbench.engine.message import Message, Problem
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.exact import BestExplanation, most_probable
from workbench.engine.network.inference.findings import Finding, beliefs_if_seen, beliefs_under
from workbench.engine.network.learning.fitted import FittedNetwork, fit_tables
from workbench.engine.network.learning.score_terms import ScoreTerms, scores_of
from workbench.engine.network.learning.scoring import Scorer
from workbench.engine.network.model import Network
from workbench.engine.work import Work
from workbench.results.inputs import Inputs
from workbench.results.memo import Pending
from workbench.workspace.network.columns import scorer_of
from workbench.workspace.network.document import NetworkDocument, NetworkViewState, Node

NetworkInputs = Inputs[NetworkDocument, NetworkViewState]

_UPDATING = Message("Updating the beliefs")


def scorer_for(inputs: NetworkInputs) -> Scorer | None:
    """None with no table. Its `dataset` has the nodes' columns."""
    if (table := inputs.table) is None:
        return None
    bare = inputs.recall(_shared, inputs.recall(_bare, inputs.document.nodes))
    return inputs.work(
        Message("Reading the columns"), scorer_of, table, bare, inputs.document.binning
    )


def scores_for(inputs: NetworkInputs) -> ScoreTerms | None:
    if (scorer := scorer_for(inputs)) is None:
        return None
    graph = inputs.document.arcs, inputs.document.convention
    return inputs.work(Message("Scoring the graph"), scores_of, scorer, *graph, subject=scorer)


def fitted_of(inputs: NetworkInputs) -> FittedNetwork:
    document, scorer = inputs.document, scorer_for(inputs)
    dataset = scorer.dataset if scorer else None
    arguments = document.nodes, dataset, document.smoothing, document.em, document.seed
    subject = dataset, inputs.recall(_graph, document.nodes)
    return inputs.work(Message("Fitting the tables"), fit_tables, *arguments, subject=subject)


def fitted_at_hand(inputs: NetworkInputs) -> FittedNetwork | None:
    with suppress(Pending, Problem):
        return fitted_of(inputs)
    return None


def network_of(inputs: NetworkInputs) -> Network:
    """After the interventions."""
    return fitted_of(inputs).under(inputs.document.findings)


def beliefs_of(inputs: NetworkInputs) -> BeliefTerms:
    return _infer(inputs, _beliefs)


def seen_beliefs_of(inputs: NetworkInputs) -> BeliefTerms:
    """Had each forced state been observed instead."""
    return _infer(inputs, _seen_beliefs)


def best_explanation(inputs: NetworkInputs) -> BestExplanation:
    beliefs = beliefs_of(inputs).beliefs
    evidence = {
        node: [beliefs.network[node].states[code] for code in codes]
        for node, codes in beliefs.allowed.items()
    }
    label = Message("Finding the explanation")
    return inputs.work(label, most_probable, beliefs.network, evidence, subject=beliefs)


def selected_node(inputs: NetworkInputs) -> Node | None:
    """The one whose table shows."""
    nodes = inputs.document.by_name
    return next((nodes[name] for name in reversed(inputs.view.selected) if name in nodes), None)


def _infer(inputs: NetworkInputs, how: Callable[..., Work[BeliefTerms]]) -> BeliefTerms:
    document, graph = inputs.document, inputs.recall(_graph, inputs.document.nodes)
    return inputs.work(
        _UPDATING, how, fitted_of(inputs), document.findings, document.seed, subject=graph
    )


def _beliefs(fitted: FittedNetwork, findings: Sequence[Finding], seed: int) -> Work[BeliefTerms]:
    return beliefs_under(fitted.under(findings), findings, seed)


def _seen_beliefs(
    fitted: FittedNetwork, findings: Sequence[Finding], seed: int
) -> Work[BeliefTerms]:
    return beliefs_if_seen(fitted.checked(), findings, seed)


def _bare(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """What the columns depend on is the same whatever the arcs and the typed tables."""
    return tuple(Node(n.name, n.states, title=n.title, column=n.column) for n in nodes)


def _shared(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
    """Recalled, it gives one object for all that are equal, which later compares at once."""
    return nodes


def _graph(nodes: Sequence[Node]) -> object:
    return [(node.name, node.states, node.parents) for node in nodes]
