"""The Search view: the best next edits, greedy search to watch, and a learned graph's errors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ....engine.message import Message, Problem, Words
from ....engine.network.equivalence import compare, reversible_arcs
from ....engine.network.learning.moves import NOISE
from ....engine.network.learning.score_terms import ScoreTerms, change_term
from ....engine.network.learning.search import Edit, GreedyStep, Search
from ....engine.network.model import Arc
from ....engine.term import Term
from ....report.display import Tinted
from ....workspace.network.edits import searched
from ... import theme
from ...computation import Computation
from ...plot import Axis, Curve, Figure, Plot, Points
from ...widgets.buttons import Button
from ...widgets.cells import Cell
from ...widgets.control import Field
from ...widgets.labels import Label
from ...widgets.layout import GAP, Card, column
from ...widgets.pages import PageWidget
from ...widgets.playback import Playback
from ...widgets.term_table import TermTable
from ..canvas.overlay import ArcStyle, Overlay
from ..entries import Entries, Entry
from .commands import grow_tree, no_table, sample, search_of

if TYPE_CHECKING:
    from ..tab import NetworkTab

_RIGHT, _REVERSED, _EXTRA, _MISSING = "good", "series3", "bad", "neutral"
_MOST_LABELLED = 15


class SearchView(PageWidget):
    """The steps of the search are edits of the graph itself, so every other view follows them."""

    def __init__(self, tab: NetworkTab) -> None:
        super().__init__()
        self._tab = tab
        label = Message("Searching")
        self._watched, self._onward = (Computation(tab, label, Search.greedy_steps) for _ in "12")
        self._steps: Sequence[GreedyStep] = ()
        self._index = 0
        self.edits = TermTable(tab, Message("Best next edits"), least_rows=4)
        self.plot = Plot(tab, Message("Greedy search"), least=(220, 110))
        self.legend, self.errors = Label(tone="muted", size=theme.SMALL), Label()
        self._curve = Card((self.plot, 1), title=Message("Greedy search"))
        self.wrong = Entries()
        self._errors = Card(self.errors, self.wrong, title=Message("Against the true graph"))
        edits = Card(
            (self.edits, 1),
            self.legend,
            title=Message("Best next edits"),
            aside=Message("click one to apply it"),
        )
        self.setLayout(column(self._errors, (edits, 4), (self._curve, 3), gap=GAP))
        self._add_controls()

    def draw(self) -> None:
        tab, document = self._tab, self._tab.document
        tab.overlay = Overlay(bars=False)
        self._steps, self._index = (), 0
        sampled = tab.table is not None and document.table == document.study.sampled_table
        sampled = sampled and not tab.numbers.covered
        self._errors.setVisible(sampled)
        try:
            styles = self._draw_errors() if sampled else self._draw_directions()
            tab.overlay = Overlay(arcs=styles, bars=False)
            scorer = tab.results.scorer()
            if scorer is None or not document.nodes:
                self._draw_nothing()
                return
            search = search_of(scorer, document)
            self._find_steps(search)
            self._draw_step(search, styles)
        except Problem:
            self._clear()
            raise
        finally:
            best = Message("No single edit improves the score.") if self._steps else ""
            self.playback.set_run(len(self._steps), self._name_of, best)

    def _find_steps(self, search: Search) -> None:
        """The run that began at `search_start` if the graph lies on it, or else one from here."""
        document = self._tab.document
        arcs, start = set(document.arcs), document.study.among(search.nodes).search_start
        if start is not None:
            steps = self._watched(search, start, subject=(search, start))
            for index, step in enumerate(steps):
                if set(step.arcs) == arcs:
                    self._steps, self._index = steps, index
                    return
        self._steps = self._onward(search, document.arcs, subject=(search, document.arcs))

    def _draw_step(self, search: Search, styles: dict[Arc, ArcStyle]) -> None:
        tab, document, step = self._tab, self._tab.document, self._steps[self._index]
        scorer, criterion, name = search.scorer, document.criterion, document.criterion.upper()
        if set(step.arcs) != set(document.arcs):
            words = Message("The graph breaks a constraint. The search starts by mending that.")
            mend = Message("Mend it"), partial(self._apply, step.arcs, Message("Mend it"))
            tab.notify(words, "warning", mend)
        if scorer.note:
            tab.notify(scorer.note)
        now = ScoreTerms(scorer, scorer.parents(step.arcs), document.convention)

        def change(edit: Edit) -> Term:
            path = f"edit/{edit.kind}/{'/'.join(edit.arc)}"
            after = replace(now, parents=scorer.parents(edit.applied(step.arcs)), prefix=path)
            return change_term(now, after, criterion, path)

        changes = {edit: change(edit) for edit in step.edits}
        best = step.edits[0] if step.edits and step.edits[0].change < -NOISE else None
        aside = Message("no single edit improves it")
        if best:
            aside = Message("best next: {edit}, {change}", edit=best.words, change=changes[best])
        score = now.score(criterion)
        tab.headline.say(
            Message("{name} {score}", name=name, score=score), tab.trial.words or aside
        )
        tab.numbers.suggested = changes[best] if best and not tab.numbers.covered else score
        if best and not tab.numbers.covered and self._errors.isHidden():
            tab.overlay = replace(tab.overlay, arcs=styles | _proposal(best, changes[best], name))
        # While answers are hidden, the order must not give the best edit away.
        edits = sorted(step.edits, key=lambda edit: edit.arc) if tab.numbers.covered else step.edits
        rows = [self._row(edit, changes[edit], step) for edit in edits]
        self.edits.show_rows([Message("Next edit"), f"Δ{name}"], rows, stretch=[0])
        self._curve.setVisible(len(self._steps) > 1 and self._errors.isHidden())
        self._draw_curve(name)

    def _row(self, edit: Edit, change: Term, step: GreedyStep) -> list[Cell]:
        def apply(x: float) -> None:
            self._apply(edit.applied(step.arcs), edit.words)

        helps = edit.change < -NOISE and not self._tab.numbers.covered
        return [
            Cell(edit.words, color="accent", tip=Message("Apply"), click=apply),
            Cell(change, color="good" if helps else "", bold=helps),
        ]

    def _draw_curve(self, name: str) -> None:
        scores = [self._tab.document.convention.show(step.score) for step in self._steps]
        low, high, done = min(scores), max(scores), self._index + 1
        room = (high - low) * 0.12 or 1
        places = range(len(scores))
        dots = 2.5 if len(scores) < 40 else 0
        marks = [
            Curve(places, scores, color="neutral", dash="dotted", width=1.4),
            Curve(places[:done], scores[:done], dots=dots),
            Points([self._index], [scores[self._index]], radius=5),
        ]
        x = Axis(Message("edits"), -0.3, max(len(scores) - 1, 1) + 0.3, whole=True)
        y = Axis(name, low - room, high + room, grid=True)
        self.plot.show_figure(Figure(x, y, marks, lambda x, y: self.playback.go(round(x))))

    def _draw_directions(self) -> dict[Arc, ArcStyle]:
        tab = self._tab
        free = [] if tab.numbers.covered else reversible_arcs(tab.document.arcs)
        words = Message(
            "Dashed arcs score the same reversed: the data cannot decide their direction."
        )
        self.legend.say(words if free else "")
        return dict.fromkeys(free, ArcStyle("accent", dashed=True, width=2))

    def _draw_errors(self) -> dict[Arc, ArcStyle]:
        document = self._tab.document
        true = [arc for arc in document.study.true_arcs if all(n in document.by_name for n in arc)]
        found = compare(true, document.arcs)
        free = self._draw_directions()
        counts = Message(
            "{right}, {missing}, {extra}, {reversed}",
            right=Tinted(Message("{n} right", n=len(found.right)), _RIGHT),
            missing=Message("{n} missing", n=len(found.missing)),
            extra=Tinted(Message("{n} extra", n=len(found.extra)), _EXTRA),
            reversed=Tinted(Message("{n} reversed", n=len(found.reversed)), _REVERSED),
        )
        if found.undecidable:
            counts = Message(
                "{counts} (of which no data could decide {n})",
                counts=counts,
                n=len(found.undecidable),
            )
        self.errors.say(counts)
        groups: list[tuple[Sequence[Arc], str, Words]] = [
            (found.right, _RIGHT, ""),
            (found.reversed, _REVERSED, Message("reversed")),
            (found.extra, _EXTRA, Message("extra")),
            (found.missing, _MISSING, Message("missing")),
        ]
        # On a large graph the labels would cover each other, so the arcs are listed instead.
        listed = len(document.nodes) > _MOST_LABELLED
        entries = [
            Entry(label, [" → ".join(arc) for arc in arcs], color)
            for arcs, color, label in groups[1:]
            if arcs
        ]
        self.wrong.show_entries(entries, "")
        self.wrong.setVisible(listed and bool(entries))
        return {
            arc: ArcStyle(
                color, arc in free, "" if listed else label, 1 if color == _MISSING else 2.4
            )
            for arcs, color, label in groups
            for arc in arcs
        }

    def _draw_nothing(self) -> None:
        tab = self._tab
        self._clear()
        if tab.table is not None:
            tab.headline.say(Message("No nodes yet"), Message("Learn takes all the columns"))
            return
        tab.headline.say(Message("No data to search"))
        remedies = [(Message("Sample now"), partial(sample, tab))] if tab.document.nodes else []
        tab.notify(no_table().message, "info", *remedies)

    def _clear(self) -> None:
        self.edits.show_rows([Message("Next edit")], [])
        self._curve.hide()

    def _name_of(self, index: int) -> Words:
        if not index:
            return Message("At the start")
        return Message("Edit {n} of {total}", n=index, total=len(self._steps) - 1)

    def _go(self, index: int, label: Words, gesture: object) -> None:
        if self._steps:
            self._apply(self._steps[index].arcs, Message("Greedy search"), self._steps[0].arcs)

    def _apply(self, arcs: Sequence[Arc], label: Words, gesture: object = None) -> None:
        """The steps of one run share its start as their gesture, so they undo together."""
        on_the_run = any(set(step.arcs) == set(arcs) for step in self._steps)
        tab, start = self._tab, self._steps[0].arcs if on_the_run else None
        try:
            tab.edit(label, searched(tab.document, arcs, start), gesture)
        except Problem as problem:
            tab.tell(problem.message)

    def _add_controls(self) -> None:
        tab = self._tab
        section = tab.page_controls.section(
            Message("Greedy search"),
            when=lambda: tab.on("search") and tab.table is not None,
        )
        self.playback = section.add(Playback(Field(lambda: self._index, self._go)))
        label, tip = Message("Remove all arcs"), Message("Start again from a graph with no arcs")
        clear = partial(self._apply, (), label)
        tree = Message(
            "The likeliest graph in which no node has two parents. It ignores constraints."
        )
        section.buttons(
            Button(label, tip, clear, enabled=lambda: tab.document.arcs),
            Button(Message("Chow–Liu tree"), tree, partial(grow_tree, tab)),
        )


def _proposal(edit: Edit, change: Term, name: str) -> dict[Arc, ArcStyle]:
    label = Message("{name} {score}", name=name, score=change)
    if edit.kind == "remove":
        label = Message("remove: {change}", change=label)
    elif edit.kind == "reverse":
        label = Message("reverse: {change}", change=label)
    return {edit.arc: ArcStyle("good", dashed=edit.kind == "add", label=label, width=2.6)}
