"""The controls of the target and of the watch list, and the way to the Classifier's views."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.message import Message
from workbench.engine.tables.table import Table
from workbench.language import text
from workbench.results.network.target import target_code
from workbench.ui.core.command import Command
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options
from workbench.ui.widgets.control import Field
from workbench.workspace.network.document import columns_of
from workbench.workspace.network.predictor import states_table, with_binned_target
from workbench.workspace.table_binding import with_chosen

from .networking import Networking

_VALIDATE, _PREDICT = Message("Validate"), Message("Predict a file")


def target_entries(tab: Networking) -> list[Command]:
    validate = Message("Validate the target")
    return [
        Command(label, partial(classify, tab, page), enabled=partial(_can, tab, page))
        for label, page in ((validate, "evaluate"), (_PREDICT, "predict"))
    ]


def _can(tab: Networking, page: str) -> bool:
    return bool(tab.document.target) and (tab.table is not None or _needs_no_rows(tab, page))


def _needs_no_rows(tab: Networking, page: str) -> bool:
    return page == "predict" and all(node.cpt for node in tab.document.nodes)


def classify(tab: Networking, page: str) -> None:
    """Opens this view of the Classifier tab, with the network as its model."""
    label, store, table = _VALIDATE if page == "evaluate" else _PREDICT, tab.store, tab.table
    network = tab.document

    def show(title: Message, classes: Table) -> None:
        whole, name = store.document, network.table or ""
        if classes is not table:
            whole, name = whole.adding_table(text(title), store.tables.add(classes))
        whole = with_chosen(whole, "classifier", name, store.tables)
        state, column = whole.classifier, columns_of(network.nodes, classes)[network.study.target]
        state = state if state.target_in(classes) == column else state.with_target(column)
        state = replace(state, by_network=True, predict_table=state.predict_table or network.table)
        own = replace(store.view.classifier, page=page, selection=())
        view = replace(store.view, tab="classifier", classifier=own)
        store.edit(replace(whole, classifier=state), label, view=view)

    if _needs_no_rows(tab, page):
        show(Message("the network's states"), states_table(network))
    elif table is not None:
        done = partial(show, Message("{table}, binned target", table=network.table))
        tab.start(label, partial(with_binned_target, network, table), done, edits=True)


def add_prediction(tab: Networking) -> None:
    def button(label: Message, tip: Message, page: str) -> Button:
        return Button(label, tip, partial(classify, tab, page), enabled=partial(_can, tab, page))

    section = tab.controls.section(Message("Predict the target"), when=partial(tab.on, "target"))
    testing = Message("Test the network on unseen rows, beside the classifiers")
    using = Message("Give the target's probabilities for every row of a file")
    section.buttons(button(_VALIDATE, testing, "evaluate"), button(_PREDICT, using, "predict"))


def add_target(tab: Networking) -> None:
    def nodes() -> Options:
        return [("", Message("none")), *((name, name) for name in tab.document.by_name)]

    def states() -> Options:
        return [(state, state) for state in node.states] if (node := tab.document.target) else []

    def state() -> str:
        node = tab.document.target
        return node.states[target_code(tab.document, node)] if node else ""

    def candidates() -> Options:
        watched = set(tab.document.study.watched)
        summary = Message("{n:# node|# nodes}", n=len(watched)) if watched else Message("none")
        return [
            (None, summary),
            *((n, f"✓ {n}" if n in watched else n) for n in tab.document.by_name),
        ]

    fold = tab.controls.fold(
        Message("Target and watch list"),
        when=lambda: tab.document.nodes and tab.on("beliefs", "target"),
    )
    target: Field[str] = Field(
        lambda: tab.document.study.target, lambda name, *_: tab.editor.mark_target(name)
    )
    tip = Message("The node that you want to know about. T marks the selected one.")
    fold.add(Choice(Message("Target"), target, nodes, tip=tip))
    followed, tip = tab.field("study.target_state"), Message("The state that the headline follows")
    choice = Choice(Message("Its state"), Field(state, followed.put), states, tip=tip)
    fold.add(choice, lambda: tab.document.target)
    watched: Field[Any] = Field(
        lambda: None, lambda name, *_: tab.editor.watch([name] if name else [])
    )
    tip = Message("Pick a node to list its beliefs beside the canvas, or to take it off the list")
    fold.add(Choice(Message("Watch"), watched, candidates, tip=tip))
