"""The controls of the target and of the watch list."""

from typing import Any

from workbench.engine.message import Message
from workbench.results.network.target import target_code
from workbench.ui.widgets.choice_controls import Choice, Options
from workbench.ui.widgets.control import Field

from .networking import Networking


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
