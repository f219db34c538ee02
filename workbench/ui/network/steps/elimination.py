"""Variable elimination: the sum that is left, and the factor that each step makes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from ....engine.message import Message, Words, some
from ....engine.network.inference.elimination import Elimination, Factor, eliminate
from ....engine.network.inference.evidence import Allowed, impossible
from ....engine.network.model import Arc, Network
from ....engine.network.notation import event
from ....report.notation import typeset
from ... import theme
from ...computation import Computation
from ...widgets.cells import Cell, CellLike, LazyRows
from ...widgets.formula import Formula
from ...widgets.labels import Label
from ...widgets.layout import GAP, Card, column, holding, scrolling
from ...widgets.playback import Playback
from ...widgets.term_table import TermTable
from ..canvas.overlay import ArcStyle, Overlay

if TYPE_CHECKING:
    from ..tab import NetworkTab

_MOST_NAMED = 5
_NOW = "series1"


class EliminationSteps(QWidget):
    """The steps are the start, one for each node that is summed out, and the answer."""

    def __init__(self, tab: NetworkTab, playback: Playback) -> None:
        super().__init__()
        self._tab, self.playback = tab, playback
        self._run = Computation(tab, Message("Summing out the nodes"), eliminate)
        self.sum, self.definition = Formula(14), Formula(14)
        self.remark = Label(tone="muted", size=theme.SMALL)
        # A clicker can scroll the page, but nothing within it.
        whole = theme.look().projecting
        self.table = TermTable(tab, Message("Factor"), least_rows=4 if whole else 2)
        self._caption = Label(Message("What is left"), tone="muted", size=theme.SMALL)
        sums = holding(column(self.definition, self._caption, self.sum, None))
        self._sums = Card(_Unscrolled(sums) if whole else scrolling(sums))
        self._card = Card(self.remark, (self.table, 1))
        self.setLayout(column((self._sums, 1), (self._card, 1), gap=GAP))

    def draw(self, network: Network, query: str, allowed: Allowed) -> None:
        run = self._run(network, query, allowed, subject=(network.arcs, query, allowed))
        if run.normaliser.log == -np.inf:
            raise impossible()
        last = len(run.stages)
        reason = Message("Only the query is left.")
        index = self.playback.set_run(last + 1, partial(_name_of, run), reason)
        stage = min(index, last - 1)
        self.sum.show_formula(typeset(run.expression(stage)))
        made = run.stages[index][-1] if 0 < index < last else None
        self._sums.title.say(Message("This step") if made else Message("What is left"))
        for widget in (self.definition, self._caption):
            widget.setVisible(made is not None)
        if made:
            self._draw_factor(run, made)
        elif index:
            self._draw_answer(run, query)
        else:
            self._draw_start(run, query)
        self._tab.overlay = _overlay(run, query, stage, made)

    def _draw_start(self, run: Elimination, query: str) -> None:
        count = len(run.stages) - 1
        self._tab.headline.say(
            Message("{n:# node|# nodes} to sum out for {query}", n=count, query=query),
            Message("each step multiplies the factors of one node, and adds over its states"),
        )
        self._card.title.say(Message("The order"), Message("fewest new edges first"))
        names = some(run.barren, _MOST_NAMED)
        words = Message(
            "Left out, as no ancestor of the query or the evidence: {names}", names=names
        )
        self.remark.say(words if run.barren else "")
        made = [stage[-1] for stage in run.stages[1:]]
        rows: list[list[CellLike]] = [
            [f.node, ", ".join(f.nodes) or "—", Cell(f"{f.logs.size:,}", align="right")]
            for f in made
        ]
        self.table.show_rows(
            [Message("Sum out"), Message("Leaves a table of"), Message("Entries")], rows
        )

    def _draw_factor(self, run: Elimination, factor: Factor) -> None:
        self._tab.headline.say(
            Message("Summing out {node}", node=factor.node),
            Message(
                "{n:# factor becomes|# factors become} one, of {size:# entry|# entries}",
                n=len(factor.inputs),
                size=factor.logs.size,
            ),
        )
        self._card.title.say(Message("The new factor"))
        self.definition.show_formula(typeset(run.definition(factor)))
        self.remark.say("")

        def row(index: int) -> list[CellLike]:
            at = run.assignment(factor, index)
            return [*(run.network[n].states[code] for n, code in at.items()), run.entry(factor, at)]

        self.table.show_rows([*factor.nodes, Message("Value")], LazyRows(factor.logs.size, row))
        self._tab.numbers.suggested = run.entry(factor, run.assignment(factor, 0))

    def _draw_answer(self, run: Elimination, query: str) -> None:
        states = run.network[query].states
        answers = [run.posterior(code) for code in range(len(states))]
        state, given = event([(query, states[0])]), " | e" if run.allowed else ""
        self._tab.headline.say(
            Message("{name} = {value}", name=f"P({state}{given})", value=answers[0]),
            Message("exact, by variable elimination"),
        )
        self._tab.numbers.suggested = answers[0]
        self._card.title.say(Message("The answer"))
        if not run.allowed:
            self.remark.say(Message("With no evidence, the product sums to 1 as it stands."))
            self.table.show_rows([query, "P(x)"], list(zip(states, answers, strict=True)))
            return
        self.remark.say(Message("Divide by the sum, which is the probability of the evidence."))
        rows: list[list[CellLike]] = [
            [state, run.joint(code), Cell(answers[code], bold=True)]
            for code, state in enumerate(states)
        ]
        rows.append([Message("sum"), run.normaliser, ""])
        self.table.show_rows([query, "P(x, e)", "P(x | e)"], rows, rules=[len(states)])


class _Unscrolled(QWidget):
    """As tall as its wrapped content, which a splitter would not ask about."""

    def __init__(self, inner: QWidget) -> None:
        super().__init__()
        self.setLayout(column(inner))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.setMinimumHeight(max(self.heightForWidth(self.width()), 0))
        return super().event(event)


def _name_of(run: Elimination, index: int) -> Words:
    if 0 < index < len(run.stages):
        return Message("Node {n} of {total}", n=index, total=len(run.stages) - 1)
    return Message("The answer") if index else Message("At the start")


def _overlay(run: Elimination, query: str, stage: int, made: Factor | None) -> Overlay:
    gone = {*run.barren, *(s[-1].node for s in run.stages[1 : stage + (made is None)])}
    nodes: dict[str, tuple[str, Words]] = {query: ("accent", Message("query"))}
    arcs = {}
    if made:
        nodes[made.node] = _NOW, Message("sum out")
        for other in made.nodes:
            arc = (
                (other, made.node)
                if other in run.network[made.node].parents
                else (made.node, other)
            )
            real = arc[0] in run.network[arc[1]].parents
            arcs[arc] = ArcStyle(_NOW, dashed=not real, width=2.6, directed=real)
    faded: list[str | Arc] = [*gone, *(arc for arc in run.network.arcs if not gone.isdisjoint(arc))]
    return Overlay(nodes, arcs, frozenset(faded))
