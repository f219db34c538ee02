"""The evidence as a list in the sidebar, with P(e)."""

from __future__ import annotations

from functools import partial

from workbench.engine.message import Message, Words
from workbench.engine.network.inference.findings import Finding
from workbench.results.network.given import evidence_chance
from workbench.ui.core import theme
from workbench.ui.tabs.base import AmongControls
from workbench.ui.widgets.choice_controls import Choice, Options
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.network.edits import with_finding

from .networking import Networking

_MOST_LISTED = 12


class EvidenceList(Section):
    """A row for each node that has evidence. Its list changes the state, or takes it away."""

    def __init__(self, tab: Networking) -> None:
        super().__init__()
        self._tab = tab
        self._names: list[str] = []
        self._rows = self.add(Section(), when=lambda: self._names)
        self._more = self.add(Label(tone="muted", size=theme.SMALL))
        self.chance = self.add(
            AmongControls(tab, lambda inputs: [evidence_chance(inputs)]),
            lambda: tab.document.findings,
        )

    def refresh(self) -> None:
        findings = self._tab.document.findings
        names = [finding.node for finding in findings[:_MOST_LISTED]]
        if names != self._names:
            self._names = names
            self._rows.clear()
            for name in names:
                field = Field(partial(self._get, name), partial(self._put, name))
                tip = Message("What is known of {node}", node=name)
                self._rows.add(Choice(name, field, partial(self._options, name), tip=tip)).show()
        more = len(findings) - len(names)
        self._more.show_words(Message("and {n} more", n=more) if more else "")
        super().refresh()

    def _get(self, name: str) -> Finding | None:
        return self._tab.document.finding(name)

    def _put(self, name: str, finding: Finding | None, label: Words, gesture: object) -> None:
        self._tab.edit(Message("Evidence"), with_finding(self._tab.document, name, finding))

    def _options(self, name: str) -> Options:
        now, node = self._get(name), self._tab.document.by_name.get(name)
        found: list[tuple[Finding | None, Words]] = [(None, Message("unknown"))]
        if now and now.kind == "excluded":
            found.append((now, Message("not {states}", states=now.states)))
        for state in node.states if node else ():
            if now and now.kind == "forced":
                found.append((Finding(name, (state,), "forced"), f"do({state})"))
            else:
                found.append((Finding(name, (state,)), state))
        return found
