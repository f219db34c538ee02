"""The card below the node's: the score, the joint, EM's curve, do() and the best explanation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from ....engine.message import Message, Problem, Words, some
from ....engine.network.joint import factorisation, full_table_parameters, network_parameters
from ....engine.network.learning.score_terms import ScoreTerms
from ....engine.network.learning.scoring import Criterion
from ....engine.network.model import Network
from ....engine.network.notation import cpt_entry
from ....engine.term import Term
from ....report.notation import row as typeset_row
from ....report.notation import typeset
from ....workspace.network.results import Model
from ... import theme
from ...plot import Axis, Curve, Figure, Plot
from ...widgets.buttons import TabButton
from ...widgets.cells import Cell, CellLike, LazyRows
from ...widgets.formula import Formula
from ...widgets.labels import Label
from ...widgets.layout import Flow, column, holding, scrolling
from ...widgets.term_table import TermTable

if TYPE_CHECKING:
    from ..tab import NetworkTab

_MOST_FACTORS = 60
_TITLES: dict[str, tuple[Words, Message]] = {
    "explanation": (Message("Explanation"), Message("The most probable state of all the nodes")),
    "do": ("do()", Message("Intervening beside observing")),
    "node": (Message("CPT"), Message("Conditional probability table")),
    "score": (Message("Score by node"), Message("What each node adds to the score")),
    "joint": (Message("Joint"), Message("The joint as a product, and the parameters it saves")),
    "em": (Message("EM"), Message("The log-likelihood while EM fitted the tables")),
}


class Panels(QFrame):
    """Where there is room for only one card, the node's own is one of the panels."""

    def __init__(self, tab: NetworkTab, node_card: QWidget | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        self._tab, self._node_card = tab, node_card
        self._measured: object = None
        self._both = True
        """Whether there is room for the other score beside the chosen one."""
        self.buttons = {
            key: TabButton(title, tip, partial(tab.show_view, panel=key), "page")
            for key, (title, tip) in _TITLES.items()
        }
        rows = 8 if node_card else 2
        self.table = TermTable(tab, Message("Results by node"), least_rows=rows, snug=True)
        self.plot = Plot(tab, Message("Log-likelihood by iteration"), least=(220, 100))
        self.formula = Formula(theme.BODY + 1)
        self._joint = scrolling(holding(column(self.formula, None)))
        self.remark = Label("", tab.numbers, tone="muted", size=theme.SMALL)
        self._factorised: tuple[Network, Words] | None = None
        self._bodies = self.table, self.plot, self._joint, *filter(None, [node_card])
        bar = holding(Flow(*self.buttons.values(), gap=12))
        parts = [(body, 1) for body in self._bodies]
        self.setLayout(column(bar, *parts, self.remark, gap=3, margins=(13, 7, 13, 7)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and self._tab.table is not None:
            self._tab.redraw()

    def draw(self, model: Model | None) -> None:
        tab, document = self._tab, self._tab.document
        offered: dict[str, Callable[[], Words]] = {}
        if tab.view.explaining and document.nodes:
            offered["explanation"] = self._explanation
        if any(finding.kind == "forced" for finding in document.findings):
            offered["do"] = self._intervention
        if self._node_card:
            offered["node"] = str
        if tab.table is not None:
            offered["score"] = self._score
        offered["joint"] = self._factorisation
        if model.run if model else tab.view.panel == "em":
            offered["em"] = self._em
        current = tab.view.panel if tab.view.panel in offered else next(iter(offered))
        for key, button in self.buttons.items():
            button.setVisible(key in offered)
            button.set_on(key == current)
        bodies = {"joint": self._joint, "em": self.plot, "node": self._node_card}
        shown = bodies.get(current) or self.table
        for body in self._bodies:
            body.setVisible(body is shown)
        try:
            self.remark.say(offered[current]())
        except Problem as problem:
            shown.hide()
            self.remark.say(problem.message)

    def _score(self) -> Words:
        tab, terms = self._tab, self._tab.results.scores()
        assert terms
        setting = self.width(), tab.table, tuple(terms.parents), tab.numbers.display
        if setting != self._measured:
            self._measured = setting
            self._show_scores(terms, ["bic", "aic"])
            # The card's margins, and the table's scroll bar.
            self._both = self.table.sizeHint().width() <= self.width() - theme.px(42)
        # On paper, where updates are off, there is always room.
        both = self._both or not self.updatesEnabled()
        self._show_scores(terms, ["bic", "aic"] if both else [tab.document.criterion])
        if left_out := [name for name in tab.document.by_name if name not in terms.parents]:
            return Message("Not scored, for want of a column: {nodes}", nodes=some(left_out, 8))
        return terms.scorer.note or ""

    def _show_scores(self, terms: ScoreTerms, criteria: list[Criterion]) -> None:
        names: list[str | None] = [None, *terms.parents]

        def numbers(name: str | None) -> list[Term]:
            scores = (terms.score(criterion, name) for criterion in criteria)
            return [*scores, terms.log_likelihood(name), terms.parameters(name)]

        def make(index: int) -> list[CellLike]:
            if (name := names[index]) is None:
                return [
                    Cell(Message("total"), bold=True),
                    *(Cell(t, bold=True) for t in numbers(None)),
                ]
            return [self._node_cell(name), *numbers(name)]

        def find(path: str) -> Term | None:
            name = path.split("/", 2)[-1]
            terms_there = numbers(name) if name in terms.parents else []
            return next((term for term in terms_there if term.path == path), None)

        header: list[CellLike] = [Message("Node"), *map(str.upper, criteria)]
        header += [
            Cell("LL", tip=Message("Log-likelihood")),
            Cell("|B|", tip=Message("Free parameters")),
        ]
        self.table.show_rows(header, LazyRows(len(names), make, find), rules=[1])

    def _factorisation(self) -> Words:
        network = self._tab.results.model().network
        if not network.variables:
            raise Problem("There are no nodes yet.")
        if self._factorised is None or self._factorised[0] is not network:
            factors = [typeset(factor) for factor in factorisation(network)[:_MOST_FACTORS]]
            more = [typeset(" · …")] * (len(network.variables) > _MOST_FACTORS)
            parts = [part for factor in factors for part in (typeset(" · "), factor)][1:]
            self.formula.show_formula(typeset_row(typeset("P(x) = "), *parts, *more))
            words = Message(
                "This product needs {few} parameters. "
                "One table of the whole joint would need {many}.",
                few=network_parameters(network),
                many=full_table_parameters(network),
            )
            self._factorised = network, words
        return self._factorised[1]

    def _em(self) -> Words:
        if not (run := self._tab.results.model().run):
            return ""
        curves: list[tuple[ArrayLike, Words, str]] = [(run.log_likelihoods, "LL", "series0")]
        if run.objectives != run.log_likelihoods:
            # With smoothing it is this that never falls. It lies far below, so it is lifted.
            lifted = np.add(run.objectives, run.log_likelihoods[0] - run.objectives[0])
            curves.append((lifted, Message("with the prior, shifted"), "series1"))
        steps, values = np.arange(len(run.objectives)), np.array([y for y, *_ in curves])
        room = max(float(np.ptp(values)) * 0.2, 0.05)
        across = Axis(Message("iteration"), 0, max(len(steps) - 1, 1), whole=True)
        up = Axis(Message("Log-likelihood"), values.min() - room, values.max() + room, grid=True)
        dots = 2.5 * (len(steps) < 30)
        marks = [Curve(steps, y, label=name, color=color, dots=dots) for y, name, color in curves]
        self.plot.show_figure(Figure(across, up, marks))
        return run.reason

    def _intervention(self) -> Words:
        results, document = self._tab.results, self._tab.document
        done, seen = results.beliefs(), results.beliefs_if_seen()
        free = [node for node in document.nodes if not document.finding(node.name)]
        # The second of two states says nothing more.
        rows = [(n, c) for n in free for c in range(len(n.states) - (len(n.states) == 2))]

        def make(index: int) -> list[CellLike]:
            node, code = rows[index]
            after, given = done.belief(node.name, code), seen.belief(node.name, code)
            differs = abs(after.value - given.value) > 1e-9 and not self._tab.numbers.covered
            given = replace(given, path=f"seen/{node.name}/{code}")
            name = self._node_cell(node.name, f"{node.name} = {node.states[code]}")
            return [name, Cell(given, bold=differs), Cell(after, bold=differs)]

        header: list[CellLike] = ["", Cell(Message("if observed"), color="series1")]
        self.table.show_rows([*header, Cell("do()", color="accent")], LazyRows(len(rows), make))
        return Message("On the canvas, the bars show do() and the ticks the observation.")

    def _explanation(self) -> Words:
        results = self._tab.results
        terms, best = results.beliefs(), results.explanation()
        network, names = terms.beliefs.network, list(best.states)
        covered = self._tab.numbers.covered

        def make(row: int) -> list[CellLike]:
            name = names[row]
            if covered:
                return [name, "?", ""]
            index = tuple(network[n].states.index(best.states[n]) for n in network.family(name))
            return [self._node_cell(name), best.states[name], cpt_entry(network, name, index)]

        header: list[CellLike] = [Message("Node"), Message("State"), "P(x | π)"]
        self.table.show_rows(header, LazyRows(len(names), make))
        return Message("The best combination need not give each node its likeliest state.")

    def _node_cell(self, name: str, words: str = "") -> Cell:
        editor = self._tab.editor

        def show(x: float) -> None:
            editor.select(name)
            editor.canvas.reveal(name)

        return Cell(words or name, color="accent" if name in editor.selected else "", click=show)
