"""The evidence as a list in the sidebar, with P(e)."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ...engine.message import Message, Problem, Words
from ...workspace.network.document import Finding
from ...workspace.network.edits import with_finding
from .. import theme
from ..computation import Pending
from ..widgets.choice_controls import Choice, Options
from ..widgets.control import Field
from ..widgets.labels import Label
from ..widgets.sidebar import Section

if TYPE_CHECKING:
    from .tab import NetworkTab

_MOST_LISTED = 12


class Findings(Section):
    """A row for each node that has evidence. Its list changes the state, or takes it away."""

    def __init__(self, tab: NetworkTab) -> None:
        super().__init__()
        self._tab = tab
        self._names: list[str] = []
        self._rows = self.add(Section(), when=lambda: self._names)
        self._more = self.add(Label(tone="muted", size=theme.SMALL))
        self.chance = self.add(Label("", tab.numbers))

    def refresh(self) -> None:
        tab, findings = self._tab, self._tab.document.findings
        names = [finding.node for finding in findings[:_MOST_LISTED]]
        if names != self._names:
            self._names = names
            self._rows.clear()
            for name in names:
                field = Field(partial(self._get, name), partial(self._put, name))
                tip = Message("What is known of {node}", node=name)
                self._rows.add(Choice(name, field, partial(self._options, name), tip=tip)).show()
        more = len(findings) - len(names)
        self._more.say(Message("and {n} more", n=more) if more else "")
        words: Words = ""
        if tab.overlay.bars and any(finding.kind != "forced" for finding in findings):
            with suppress(Pending, Problem):
                words = Message("P(evidence) = {p}", p=tab.results.beliefs().evidence)
        self.chance.say(words)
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
