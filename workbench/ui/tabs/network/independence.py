"""The question of the Independence view: its controls, and the clicks on nodes that change it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.message import Message
from workbench.results.network.independence import question_of
from workbench.ui.core import theme
from workbench.ui.widgets.choice_controls import Choice, Options, Segments
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.network.analysis import Analysis

from .networking import Networking


def ask_about(tab: Networking, node: str, shift: bool) -> None:
    study = question_of(tab.inputs)
    if tab.view.study.question == "blanket":
        _pick(tab, "first", node)
    elif node in (study.first, study.second):
        words = Message("X and Y cannot be known. Shift-click another node to pick it instead.")
        tab.tell(words, "info")
    elif shift:
        _ask(tab, replace(study, first=study.second, second=node))
    else:
        _toggle_known(tab, node)


def _pick(tab: Networking, end: str, node: str, *_: object) -> None:
    """Picking the node at the other end swaps the two."""
    study = question_of(tab.inputs)
    first = node if end == "first" else study.second if node == study.first else study.first
    second = node if end == "second" else study.first if node == study.second else study.second
    _ask(tab, replace(study, first=first, second=second))


def _toggle_known(tab: Networking, node: str | None, *_: object) -> None:
    study = question_of(tab.inputs)
    known = {*study.known} ^ {node}
    _ask(tab, replace(study, known=tuple(n for n in tab.document.by_name if n in known)))


def _ask(tab: Networking, study: Analysis) -> None:
    known = tuple(node for node in study.known if node not in (study.first, study.second))
    study = replace(tab.document.study, first=study.first, second=study.second, known=known)
    tab.show_field("study.path", -1)
    tab.edit(Message("Change the question"), replace(tab.document, study=study))


def add_question(tab: Networking, controls: Section) -> None:
    def asking(*questions: str) -> Callable[[], bool]:
        return lambda: tab.view.study.question in questions

    def nodes() -> Options:
        return [(name, name) for name in tab.document.by_name]

    def candidates() -> Options:
        study = question_of(tab.inputs)
        others = [n for n in tab.document.by_name if n not in (study.first, study.second)]
        summary = Message("{names}", names=study.known) if study.known else Message("nothing")
        return [(None, summary), *((n, f"✓ {n}" if n in study.known else n) for n in others)]

    section = controls.section(Message("Question"))
    questions = [
        ("paths", Message("Paths")),
        ("blanket", Message("Blanket")),
        ("moral", Message("Moral graph")),
    ]
    tip = Message("d-separation of two nodes, a node's Markov blanket, or the moral graph")
    section.add(Segments(Message("Question"), tab.view_field("study.question"), questions, tip=tip))
    tip = Message("A node to ask about")
    first = Field(lambda: question_of(tab.inputs).first, partial(_pick, tab, "first"))
    section.add(Choice(Message("Node X"), first, nodes, tip=tip), asking("paths", "blanket"))
    second = Field(lambda: question_of(tab.inputs).second, partial(_pick, tab, "second"))
    section.add(Choice(Message("Node Y"), second, nodes, tip=tip), asking("paths"))
    tip = Message("Pick a node to make it known, or unknown again")
    known: Field[Any] = Field(lambda: None, partial(_toggle_known, tab))
    section.add(Choice(Message("Known"), known, candidates, tip=tip), asking("paths"))
    for question, hint in (
        ("paths", Message("Click a node to make it known. Shift-click picks it as Y.")),
        ("blanket", Message("Click a node to see its blanket.")),
    ):
        section.add(Label(hint, tone="muted", size=theme.SMALL), asking(question))
