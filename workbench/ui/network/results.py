"""The tab's results, each remembered and computed off the interface's thread.

Call them from `draw`. Each raises `Pending` until it has a result for the present graph, and
raises its Problem if there is none to have.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from ...engine.message import Message, Problem
from ...engine.network.inference.belief_terms import BeliefTerms
from ...engine.network.inference.exact import Explanation, most_probable
from ...engine.network.learning.score_terms import ScoreTerms
from ...engine.network.learning.scoring import Scorer
from ...engine.network.model import Network
from ...workspace.network import results as compute
from ...workspace.network.document import Node
from ...workspace.network.results import Model
from ..computation import Computation, Pending

if TYPE_CHECKING:
    from .tab import NetworkTab


class Results:
    def __init__(self, tab: NetworkTab) -> None:
        self._tab = tab
        self._scorer = Computation(tab, Message("Reading the columns"), compute.scorer_of)
        self._scores = Computation(tab, Message("Scoring the graph"), compute.scores_of)
        self._model = Computation(tab, Message("Fitting the tables"), compute.model_of)
        self._beliefs = Computation(tab, Message("Updating the beliefs"), compute.beliefs_of)
        self._seen = Computation(tab, Message("Updating the beliefs"), compute.beliefs_if_seen)
        self._best = Computation(tab, Message("Finding the explanation"), most_probable)
        self._for: tuple[Node, ...] | None = None
        self._bare: tuple[Node, ...] = ()
        self._graph: object = None

    def scorer(self) -> Scorer | None:
        """None with no table. Its `dataset` has the nodes' columns."""
        if (table := self._tab.table) is None:
            return None
        self._follow()
        arguments = table, self._bare, self._tab.document.binning
        return self._scorer(*arguments, subject=arguments)

    def scores(self) -> ScoreTerms | None:
        if (scorer := self.scorer()) is None:
            return None
        document = self._tab.document
        return self._scores(scorer, document.arcs, document.convention, subject=scorer)

    def model(self) -> Model:
        document, scorer = self._tab.document, self.scorer()
        self._follow()
        dataset = scorer.dataset if scorer else None
        settings = document.smoothing, document.em, document.seed
        return self._model(document.nodes, dataset, *settings, subject=(dataset, self._graph))

    def at_hand(self) -> Model | None:
        """For a command: the model, if it is ready."""
        with suppress(Pending, Problem):
            return self.model()
        return None

    def network(self) -> Network:
        """After the interventions."""
        return self.model().under(self._tab.document.findings)

    def evidence(self) -> dict[str, tuple[str, ...]]:
        return compute.evidence_of(self.network(), self._tab.document.findings)

    def beliefs(self) -> BeliefTerms:
        document = self._tab.document
        return self._beliefs(self.model(), document.findings, document.seed, subject=self._graph)

    def beliefs_if_seen(self) -> BeliefTerms:
        document = self._tab.document
        return self._seen(self.model(), document.findings, document.seed, subject=self._graph)

    def explanation(self) -> Explanation:
        beliefs = self.beliefs().beliefs
        evidence = {
            node: [beliefs.network[node].states[code] for code in codes]
            for node, codes in beliefs.allowed.items()
        }
        return self._best(beliefs.network, evidence, subject=beliefs)

    def _follow(self) -> None:
        """What the columns depend on is the same whatever the arcs and the typed tables."""
        nodes = self._tab.document.nodes
        if nodes is not self._for:
            bare = tuple(Node(n.name, n.states, title=n.title, column=n.column) for n in nodes)
            self._for, self._graph = nodes, [(n.name, n.states, n.parents) for n in nodes]
            self._bare = self._bare if bare == self._bare else bare
