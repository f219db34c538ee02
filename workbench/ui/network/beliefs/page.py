"""The Beliefs view: the headline, the selected node's card and the results by node."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ....engine.message import Message, Problem, Words
from ....engine.network.learning.scoring import Scorer
from ....engine.network.notation import cpt_entry
from ....workspace.network.document import columns_of
from ....workspace.network.edits import with_column_states
from ... import theme
from ...computation import Pending
from ...widgets.layout import Split, column
from ...widgets.pages import PageWidget
from ..conventions import direction, finding_text
from .node_card import NodeCard
from .panels import Panels

if TYPE_CHECKING:
    from ..tab import NetworkTab

_SMALL = 30
"""In a network of more nodes, a belief's working is made only when it is asked for."""
_NAMED_FINDINGS = 3


class Beliefs(PageWidget):
    def __init__(self, tab: NetworkTab) -> None:
        super().__init__()
        self._tab = tab
        alone = theme.look().projecting
        self.card = NodeCard(tab, framed=not alone)
        self.panels = Panels(tab, self.card if alone else None)
        parts = (self.card, 9), (self.panels, 11)
        self.setLayout(
            column(self.panels if alone else Split(tab.store, "network.beliefs", *parts))
        )

    def draw(self) -> None:
        """Each part shows what it can, so that one slow or failed result holds up no other."""
        tab, model = self._tab, self._tab.results.at_hand()
        self.card.draw(model)
        for part in (self._check_table, partial(self.panels.draw, model), self._mark, self._say):
            try:
                part()
            except Pending:
                tab.stale = True

    def _mark(self) -> None:
        tab, results = self._tab, self._tab.results
        with suppress(Problem):
            if tab.view.explaining and tab.document.nodes:
                tab.overlay = replace(tab.overlay, picked=results.explanation().states)
        with suppress(Problem):
            if any(finding.kind == "forced" for finding in tab.document.findings):
                seen = results.beliefs_if_seen().beliefs
                free = (name for name in seen.network.nodes if not tab.document.finding(name))
                tab.overlay = replace(tab.overlay, ticks={n: seen[n].tolist() for n in free})

    def _say(self) -> None:
        tab = self._tab
        if not tab.document.nodes:
            tab.headline.say(Message("An empty network"), Message("add a node to begin"))
            return
        first = [self._explanation] if tab.view.explaining else []
        for words in (*first, self._score, self._belief):
            with suppress(Problem):
                if said := words():
                    tab.headline.say(said[0], tab.trial.words or said[1])
                    return
        tab.headline.say(Message("No beliefs"), tab.trial.words)

    def _explanation(self) -> tuple[Words, Words]:
        results = self._tab.results
        term = self._tab.numbers.suggested = results.beliefs().explanation(results.explanation())
        return Message("The most probable explanation has probability {p}", p=term), ""

    def _score(self) -> tuple[Words, Words] | None:
        tab, criterion = self._tab, self._tab.document.criterion
        if (terms := tab.results.scores()) is None:
            return None
        term = tab.numbers.suggested = terms.score(criterion)
        aside: Words = direction(tab.document)
        if tab.document.convention.bits and not tab.document.convention.higher_is_better:
            aside = Message(
                "bits: {data} describe the rows, and the rest the network", data=terms.misfit()
            )
        if terms.scorer.note:
            aside = Message("{aside} · on the {m} complete rows", aside=aside, m=terms.rows)
        return Message("{score} {value}", score=criterion.upper(), value=term), aside

    def _belief(self) -> tuple[Words, Words]:
        tab, document = self._tab, self._tab.document
        terms, node = tab.results.beliefs(), tab.editor.node or document.nodes[-1]
        term = terms.belief(node.name, 0)
        network = tab.results.model().network
        entry = cpt_entry(network, node.name, (0,) * len(network.family(node.name)))
        tab.numbers.suggested = term if len(document.nodes) <= _SMALL else entry
        known = [finding_text(finding) for finding in document.findings]
        given = " | " + (", ".join(known) if len(known) <= _NAMED_FINDINGS else "e")
        event = f"{node.name} = {node.states[0]}{given if known else ''}"
        sign = "≈" if terms.beliefs.samples else "="
        size = Message(
            "{nodes:# node|# nodes}, {arcs:# arc|# arcs}",
            nodes=len(document.nodes),
            arcs=len(document.arcs),
        )
        titled = node.title not in ("", node.name)
        aside = f"{node.name}: {node.title}" if titled else size
        return Message("P({event}) {sign} {p}", event=event, sign=sign, p=term), aside

    def _check_table(self) -> None:
        """Say where the table and the nodes do not agree, with the remedy."""
        tab, document = self._tab, self._tab.document
        if (table := tab.table) is None or not document.nodes:
            return
        columns = columns_of(document.nodes, table)
        if not columns:
            label = Message("Start from its columns")
            words = Message("No column of “{table}” has a node's name.", table=document.table)
            again = partial(document.emptied().with_table, document.table, table)
            tab.notify(words, "info", (label, lambda: tab.edit(label, again())))
        elif scorer := tab.results.scorer():
            self._check_labels(scorer, columns)

    def _check_labels(self, scorer: Scorer, columns: dict[str, str]) -> None:
        tab, dataset = self._tab, scorer.dataset
        strange = [note for note in dataset.notes if "labels" in dict(note.arguments)]
        named = {dict(note.arguments)["node"] for note in strange}
        nodes = [node for node, name in columns.items() if name in named]
        if strange:
            label = Message("Use the table's values")
            work = partial(with_column_states, tab.document, dataset.table, nodes)
            tab.notify(strange[0], "warning", (label, partial(tab.editor.rework, label, work)))
