"""The scorer, the fitted network and the beliefs, which all the views share.

Each raises Pending until it has a result for the present graph, or else its Problem.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from workbench.engine.message import Message, Problem
from workbench.engine.network.inference.belief_terms import BeliefTerms
from workbench.engine.network.inference.exact import BestExplanation, most_probable
from workbench.engine.network.inference.findings import Finding, beliefs_if_seen, beliefs_under
from workbench.engine.network.inference.sampling import beliefs
from workbench.engine.network.learning.bootstrap import Strengths, bootstrap
from workbench.engine.network.learning.fitted import FittedNetwork, fit_tables
from workbench.engine.network.learning.score_terms import ScoreTerms, scores_of
from workbench.engine.network.learning.scoring import Scorer
from workbench.engine.network.learning.structural_em import Gaps
from workbench.engine.network.model import Arc, Network
from workbench.engine.work import Work
from workbench.results.inputs import Inputs
from workbench.results.memo import Pending
from workbench.workspace.network.columns import scorer_of, states_to_fill
from workbench.workspace.network.document import NetworkDocument, NetworkViewState, Node

NetworkInputs = Inputs[NetworkDocument, NetworkViewState]

_UPDATING = Message("Updating the beliefs")


def complete_scorer(inputs: NetworkInputs) -> Scorer | None:
    """On the complete rows, or None with no table. Its `dataset` has the nodes' columns."""
    if (table := inputs.table) is None:
        return None
    bare = inputs.recall(_shared, inputs.recall(_bare, inputs.document.nodes))
    return inputs.work(Message("Reading the columns"), scorer_of, table, bare)


def gaps_for(inputs: NetworkInputs) -> Gaps | None:
    """None unless the score is that of structural EM. The views and the commands share it."""
    scorer = complete_scorer(inputs)
    states = scorer and inputs.recall(states_to_fill, inputs.document, scorer.dataset)
    return (
        inputs.recall(Gaps, scorer.dataset, states, inputs.document.seed)
        if scorer and states
        else None
    )


def scorer_for(inputs: NetworkInputs) -> Scorer | None:
    if (gaps := gaps_for(inputs)) is None:
        return complete_scorer(inputs)
    arcs = filling_arcs(inputs.document, gaps)
    return inputs.work(Message("Filling the gaps"), Gaps.scorer, gaps, arcs)


def filling_arcs(document: NetworkDocument, gaps: Gaps) -> tuple[Arc, ...]:
    return tuple(arc for arc in document.study.filled_by if all(n in gaps.states for n in arc))


def strengths_of(inputs: NetworkInputs, needed: bool = True) -> Strengths | None:
    """They do not depend on the graph."""
    if (scorer := complete_scorer(inputs)) is None:
        return None
    document, gaps = inputs.document, gaps_for(inputs)
    arguments = scorer.dataset, document.plan, gaps and gaps.states, document.study.resamples
    return inputs.work(Message("Learning from resamples"), bootstrap, *arguments, needed=needed)


def scores_for(inputs: NetworkInputs) -> ScoreTerms | None:
    if (scorer := scorer_for(inputs)) is None:
        return None
    graph = inputs.document.arcs, inputs.document.convention
    return inputs.work(Message("Scoring the graph"), scores_of, scorer, *graph, subject=scorer)


def fitted_of(inputs: NetworkInputs) -> FittedNetwork:
    document, scorer = inputs.document, complete_scorer(inputs)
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


def prior_beliefs_of(inputs: NetworkInputs) -> BeliefTerms:
    """Before any evidence or intervention."""
    graph = inputs.recall(_graph, inputs.document.nodes)
    return inputs.work(_UPDATING, _prior, fitted_of(inputs), inputs.document.seed, subject=graph)


def best_explanation(inputs: NetworkInputs) -> BestExplanation:
    found, label = beliefs_of(inputs).beliefs, Message("Finding the explanation")
    return inputs.work(label, most_probable, found.network, found.evidence, subject=found)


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


def _prior(fitted: FittedNetwork, seed: int) -> Work[BeliefTerms]:
    return BeliefTerms((yield from beliefs(fitted.checked(), None, seed)), prefix="prior/")


def _bare(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """What the columns depend on is the same whatever the arcs and the typed tables."""
    return tuple(
        Node(n.name, n.states, title=n.title, column=n.column, values=n.values, hidden=n.hidden)
        for n in nodes
    )


def _shared(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
    """Recalled, it gives one object for all that are equal, which later compares at once."""
    return nodes


def _graph(nodes: Sequence[Node]) -> object:
    return [(node.name, node.states, node.parents) for node in nodes]
