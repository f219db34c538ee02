"""The Independence view: d-separation with its paths, the Markov blanket and the moral graph."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt

from ...engine.message import Message, Problem, Words
from ...engine.network.graph import markov_blanket, marriages
from ...engine.network.inference.dependence import dependence
from ...engine.network.inference.evidence import allowed_codes
from ...engine.network.model import Arc
from ...engine.network.notation import event
from ...engine.network.separation import Path, Separation, d_separation
from ...workspace.network.results import evidence_of
from ...workspace.network.study import Study
from .. import theme
from ..computation import Computation, Pending
from ..widgets.choice_controls import Choice, Options, Segments
from ..widgets.control import Field
from ..widgets.labels import Label
from ..widgets.layout import GAP, Card, column
from ..widgets.pages import PageWidget
from ..widgets.term_table import TermTable
from .canvas.overlay import ArcStyle, Overlay
from .entries import Entries, Entry
from .search.controls import study_field

if TYPE_CHECKING:
    from .tab import NetworkTab

_PICKED, _KNOWN, _OPEN, _BLOCKED = "accent", "muted", "good", "bad"
_ADDED = "series1"
_MOST_NAMED = 4


class Independence(PageWidget):
    def __init__(self, tab: NetworkTab) -> None:
        super().__init__()
        self._tab = tab
        self._separation = Computation(tab, Message("Following the paths"), d_separation)
        self._dependence = Computation(tab, Message("Checking in numbers"), dependence)
        self.entries = Entries()
        self.numbers = TermTable(tab, Message("In numbers"), snug=True)
        self._list, self._check = Card((self.entries, 1)), Card(self.numbers)
        self.setLayout(column((self._list, 1), self._check, gap=GAP))
        self._add_controls()

    @property
    def _study(self) -> Study:
        return self._tab.document.study.among(list(self._tab.document.by_name))

    def draw(self) -> None:
        tab, question = self._tab, self._tab.view.study.question
        tab.overlay = Overlay(bars=False, clicked=None if question == "moral" else self._click)
        self._check.hide()
        if len(tab.document.nodes) < 2:
            tab.headline.say(
                Message("Independence needs two nodes"), Message("add them in Beliefs")
            )
            self._show(Message("Paths"), [])
        elif question == "paths":
            self._draw_paths(self._study)
        elif question == "blanket":
            self._draw_blanket(self._study.first)
        else:
            self._draw_moral_graph()

    def _draw_paths(self, study: Study) -> None:
        tab, arcs = self._tab, self._tab.document.arcs
        marked: dict[str, tuple[str, Words]] = {n: (_KNOWN, Message("known")) for n in study.known}
        marked |= {study.first: (_PICKED, "X"), study.second: (_PICKED, "Y")}
        tab.overlay = replace(tab.overlay, nodes=marked)
        question = arcs, study.first, study.second, study.known
        found = self._separation(*question, subject=question)
        tab.headline.say(_verdict(study, found), _given(study.known))
        self._draw_numbers(study)
        if tab.numbers.covered:
            self._show(Message("Paths"), [], Message("Which paths are open?"))
            return
        paths, chosen = [*found.open, *found.blocked], tab.view.study.path
        drawn = paths[chosen : chosen + 1] if 0 <= chosen < len(paths) else paths
        styles: dict[Arc, ArcStyle] = {}
        for path in reversed(drawn):
            style = ArcStyle(_OPEN, width=3.4) if path.is_open else ArcStyle(_BLOCKED, dashed=True)
            styles |= dict.fromkeys(path.arcs, style)
            for junction in path.junctions:
                if not junction.is_open and junction.node not in marked:
                    marked[junction.node] = _BLOCKED, Message("blocks")
                elif not junction.is_open and junction.known:
                    marked[junction.node] = _BLOCKED, Message("known")
        faded = [arc for arc in arcs if arc not in styles]
        tab.overlay = replace(tab.overlay, nodes=marked, arcs=styles, faded=faded)
        entries = [
            _entry(path, index == chosen, partial(self._choose, -1 if index == chosen else index))
            for index, path in enumerate(paths)
        ]
        counts = Message("{a} open, {b} blocked", a=len(found.open), b=len(found.blocked))
        aside = counts if found.complete else Message("the shortest of many")
        self._show(Message("Paths"), entries, Message("No path joins the two nodes."), aside)

    def _draw_numbers(self, study: Study) -> None:
        """The graph has answered already, so tables that are unsound or too large cost nothing."""
        tab = self._tab
        with suppress(Pending, Problem):
            network = tab.results.model().checked()
            observed = allowed_codes(network, evidence_of(network, tab.document.findings))
            question = network, study.first, study.second, study.known, observed
            if found := self._dependence.peek(*question, subject=question):
                given = Message("given {states}", states=event(found.given)) if found.given else ""
                self._check.title.say(Message("In numbers"), given)
                asked = event([(study.first, found.state)])
                header = [study.second, f"P({asked} | {study.second})"]
                self.numbers.show_rows(header, found.beliefs)
                self._check.show()

    def _draw_blanket(self, node: str) -> None:
        tab, arcs = self._tab, self._tab.document.arcs
        groups = markov_blanket(arcs, node)
        marked: dict[str, tuple[str, Words]] = {node: (_PICKED, "X")}
        size = sum(map(len, groups))
        tab.headline.say(
            Message("The Markov blanket of {node} has {n:# node|# nodes}", node=node, n=size),
            Message("given them, it is independent of the rest"),
        )
        if tab.numbers.covered:
            tab.overlay = replace(tab.overlay, nodes=marked)
            self._show(Message("Markov blanket"), [], Message("Which nodes shield this one?"))
            return
        titles = Message("Its parents"), Message("Its children"), Message("Their other parents")
        tags = Message("parent"), Message("child"), Message("co-parent")
        entries = []
        for names, title, tag, color in zip(groups, titles, tags, (1, 2, 3), strict=True):
            marked |= dict.fromkeys(names, (theme.series(color), tag))
            entries.append(
                Entry(
                    title,
                    (Message("{names}", names=names) if names else Message("none"),),
                    theme.series(color),
                )
            )
        inside = {node, *groups[1]}
        faded: list[str | Arc] = [name for name in tab.document.by_name if name not in marked]
        faded += [arc for arc in arcs if arc[1] not in inside]
        tab.overlay = replace(tab.overlay, nodes=marked, faded=faded)
        self._show(Message("Markov blanket"), entries, aside=node)

    def _draw_moral_graph(self) -> None:
        tab, added = self._tab, marriages(self._tab.document.arcs)
        tab.headline.say(
            Message("The moral graph adds {n:# edge|# edges}", n=len(added)),
            Message("join the parents of each child, then drop the arrows"),
        )
        if tab.numbers.covered:
            self._show(Message("Added edges"), [], Message("Which parents must be joined?"))
            return
        styles = dict.fromkeys(added, ArcStyle(_ADDED, dashed=True, width=2.6))
        tab.overlay = replace(tab.overlay, arcs=styles, undirected=True)
        entries = [
            Entry(f"{a} — {b}", (Message("Both are parents of {node}.", node=child),), _ADDED)
            for (a, b), child in added.items()
        ]
        self._show(Message("Added edges"), entries, Message("No two parents are left to join."))

    def _show(
        self, title: Words, entries: list[Entry], empty: Words = "", aside: Words = ""
    ) -> None:
        self._list.title.say(title, aside)
        self.entries.show_entries(entries, empty)

    def _choose(self, path: int) -> None:
        self._tab.show_view(study=replace(self._tab.view.study, path=path))

    def _click(self, node: str, keys: Qt.KeyboardModifier) -> None:
        study = self._study
        if self._tab.view.study.question == "blanket":
            self._pick("first", node)
        elif node in (study.first, study.second):
            words = Message("X and Y cannot be known. Shift-click another node to pick it instead.")
            self._tab.tell(words, "info")
        elif keys & Qt.KeyboardModifier.ShiftModifier:
            self._ask(replace(study, first=study.second, second=node))
        else:
            self._toggle_known(node)

    def _pick(self, end: str, node: str, *_: object) -> None:
        """Picking the node at the other end swaps the two."""
        study = self._study
        first = node if end == "first" else study.second if node == study.first else study.first
        second = node if end == "second" else study.first if node == study.second else study.second
        self._ask(replace(study, first=first, second=second))

    def _toggle_known(self, node: str | None, *_: object) -> None:
        study = self._study
        known = {*study.known} ^ {node}
        self._ask(replace(study, known=tuple(n for n in self._tab.document.by_name if n in known)))

    def _ask(self, study: Study) -> None:
        tab = self._tab
        known = tuple(node for node in study.known if node not in (study.first, study.second))
        study = replace(tab.document.study, first=study.first, second=study.second, known=known)
        self._choose(-1)
        tab.edit(Message("Change the question"), replace(tab.document, study=study))

    def _add_controls(self) -> None:
        tab = self._tab

        def asking(*questions: str) -> Callable[[], bool]:
            return lambda: tab.view.study.question in questions

        def nodes() -> Options:
            return [(name, name) for name in tab.document.by_name]

        def candidates() -> Options:
            study = self._study
            others = [n for n in tab.document.by_name if n not in (study.first, study.second)]
            summary = Message("{names}", names=study.known) if study.known else Message("nothing")
            return [(None, summary), *((n, f"✓ {n}" if n in study.known else n) for n in others)]

        section = tab.page_controls.section(
            Message("Question"), when=lambda: tab.on("independence")
        )
        questions = [
            ("paths", Message("Paths")),
            ("blanket", Message("Blanket")),
            ("moral", Message("Moral graph")),
        ]
        tip = Message("d-separation of two nodes, a node's Markov blanket, or the moral graph")
        section.add(Segments(Message("Question"), study_field(tab, "question"), questions, tip=tip))
        tip = Message("A node to ask about")
        first = Field(lambda: self._study.first, partial(self._pick, "first"))
        section.add(Choice(Message("Node X"), first, nodes, tip=tip), asking("paths", "blanket"))
        second = Field(lambda: self._study.second, partial(self._pick, "second"))
        section.add(Choice(Message("Node Y"), second, nodes, tip=tip), asking("paths"))
        tip = Message("Pick a node to make it known, or unknown again")
        known: Field[Any] = Field(lambda: None, self._toggle_known)
        section.add(Choice(Message("Known"), known, candidates, tip=tip), asking("paths"))
        for question, hint in (
            ("paths", Message("Click a node to make it known. Shift-click picks it as Y.")),
            ("blanket", Message("Click a node to see its blanket.")),
        ):
            section.add(Label(hint, tone="muted", size=theme.SMALL), asking(question))


def _verdict(study: Study, found: Separation) -> Message:
    if found.separated:
        return Message("{x} and {y} are d-separated", x=study.first, y=study.second)
    return Message("{x} and {y} are not d-separated", x=study.first, y=study.second)


def _given(known: tuple[str, ...]) -> Message:
    if len(known) > _MOST_NAMED:
        return Message("given {n} known nodes", n=len(known))
    return Message("given {states}", states=known) if known else Message("with nothing known")


def _entry(path: Path, chosen: bool, click: Callable[[], None]) -> Entry:
    lines = tuple(junction.words for junction in path.junctions)
    return Entry(
        str(path),
        lines or (Message("An arc joins them, and nothing can block it."),),
        _OPEN if path.is_open else _BLOCKED,
        Message("open") if path.is_open else Message("blocked"),
        [index for index, junction in enumerate(path.junctions) if not junction.is_open],
        chosen,
        click,
    )
