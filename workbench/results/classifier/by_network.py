"""The Network tab's network among the models, wherever its target is the class."""

from dataclasses import replace

from workbench.engine.classifier.explanation import posterior_path
from workbench.engine.message import Message, Words, sentences, some
from workbench.engine.network.learning.scoring import NAMES
from workbench.engine.tables.table import Table
from workbench.engine.term import Term
from workbench.results.action import setting
from workbench.results.result import Remark
from workbench.workspace.network.predictor import NetworkLearner, NetworkPredictor, learner_of

from .model import ClassifierInputs
from .wording import MODELS

NETWORK, RELEARNED = Message("The network"), Message("The relearned network")
USE_NETWORK = Message("Use the network")
_MOST_ARCS = 60


def offered_network(inputs: ClassifierInputs) -> NetworkLearner | None:
    table = inputs.table
    if table is None or (target := inputs.document.target_in(table)) is None:
        return None
    return inputs.recall(learner_of, inputs.whole.network, table, target)


def chosen_network(inputs: ClassifierInputs) -> NetworkLearner | None:
    return offered_network(inputs) if inputs.document.by_network else None


def network_in_front(inputs: ClassifierInputs) -> bool:
    return inputs.on("evaluate", "predict") and chosen_network(inputs) is not None


def what_was_refitted(inputs: ClassifierInputs, learner: NetworkLearner) -> Words:
    network, relearned = learner.document, inputs.document.relearn_arcs
    if relearned:
        return Message(
            "The network keeps your arcs. The relearned one finds its own by {score}, within your "
            "constraints. Neither is fitted on the tested rows, and both keep your cut points.",
            score=NAMES[network.criterion],
        )
    typed = sum(node.cpt is not None for node in network.nodes)
    if typed == len(network.nodes):
        return Message("The network's tables are all typed, so it is tested just as it stands.")
    return sentences(
        Message(
            "The network's tables are refitted without the tested rows, but its arcs are not: "
            "if they were learned from these rows, the figures flatter it."
        ),
        typed and Message("{n:# typed table stays|# typed tables stay}.", n=typed),
    )


def evaluation_remark(inputs: ClassifierInputs, learner: NetworkLearner) -> Remark:
    relearned = inputs.document.relearn_arcs
    label = Message("Only my arcs") if relearned else Message("Relearn the arcs too")
    remedy = label, setting("relearn_arcs", not relearned, label)
    return Remark(what_was_refitted(inputs, learner), remedies=[remedy])


def prediction_remark(inputs: ClassifierInputs) -> Remark:
    """Which of the two predicts, with the way to the other."""
    state, model = inputs.document, MODELS[inputs.document.family]
    if state.by_network:
        words = Message("The Network tab's network predicts these rows.")
        label = Message("Use {model}", model=model)
    else:
        words = Message("{model} predicts these rows. Your network can too.", model=model)
        label = USE_NETWORK
    return Remark(words, remedies=[(label, setting("by_network", not state.by_network, label))])


def given_network(inputs: ClassifierInputs) -> list[Message]:
    """For a handout of a view in which the network has a part."""
    on = inputs.on("evaluate") or (inputs.on("predict") and inputs.document.by_network)
    if not (learner := offered_network(inputs) if on else None):
        return []
    network = learner.document
    words = Message(
        "The network has λ = {smoothing}, and the arcs {arcs}.",
        smoothing=network.smoothing,
        arcs=some([" → ".join(arc) for arc in network.arcs], _MOST_ARCS) or Message("none"),
    )
    return [words]


def fitted_network(
    inputs: ClassifierInputs, learner: NetworkLearner, table: Table, target: str
) -> tuple[NetworkPredictor, dict[str, Term]]:
    """And the case's posteriors, by their paths."""
    label = Message("Fitting the tables")
    found = inputs.work(label, NetworkLearner.learn_from, learner, table, target)
    case, label = inputs.document.case_in(table), Message("Working the case")
    terms = inputs.work(label, NetworkPredictor.posteriors, found, case, subject=found)
    named = (replace(t, path=posterior_path(c), style="percent") for c, t in enumerate(terms))
    return found, {term.path: term for term in named}
