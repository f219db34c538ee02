"""The bar in which a student types an answer, or a number of their own that differs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import randrange
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget
from shiboken6 import isValid

from workbench.engine.message import Message, Problem
from workbench.engine.term import Term
from workbench.language import text
from workbench.report.working import symbol_of
from workbench.results.notation import Sign
from workbench.results.notation import row as in_a_row
from workbench.results.practice.check import Verdict, check
from workbench.results.result import Level
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe
from workbench.ui.core.store import Notice
from workbench.ui.core.text_entry import TextEntry
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.buttons import Button, tool
from workbench.ui.widgets.formula import Formula
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.math_layout import lay_out
from workbench.ui.widgets.notices import Notices
from workbench.workspace.document import Document
from workbench.workspace.scene import Scene, capture
from workbench.workspace.tab import Phrase

from .answers import bring_into_sight, hidden, with_hiding

_SIZE = 15
_ANOTHER = Message("Another one like this")
_LEVELS: dict[str, Level] = {
    "right": "success",
    "rough": "info",
    "explained": "warning",
    "wrong": "problem",
}


class PracticeBar(QFrame):
    """It shows while the tab in front has a number that is asked: see `TermSelection.ask`."""

    def __init__(self, front: Callable[[], Tab[Any, Any]]) -> None:
        super().__init__()
        self.setObjectName("practice")
        self._front = front
        self._asked: list[Term] = []
        self._basis: object = None
        self._seen = front(), front().store.view.hiding
        self._home: QWidget | None = None
        self._varied: tuple[Scene, Document] | None = None
        """The scene that the last version was made from, and the Document with that version."""
        self.verdict: Verdict | None = None
        self.name, self.symbol, self.said = Label(tone="muted"), Formula(_SIZE), Notices()
        self.box = TextEntry()
        describe(self.box, Message("Your answer"), Message("A fraction, a decimal or a percentage"))
        self.box.setPlaceholderText(text(("3/8", "0.375", "37.5%")))
        self.box.setFixedWidth(theme.px(160))
        self.box.textEdited.connect(lambda: self._say(None))
        tip = Message("Say whether it is right, and if not, why it differs (Enter)")
        self.check = Button(Message("Check"), tip, self._check, role="primary")
        tip = Message("Go on to the next hidden number (Enter)")
        self.next = Button(Message("Next ?"), tip, self._go_on, role="primary")
        tip = Message("Or click the ? again, or press Enter in the empty box")
        self.give_up = Button(Message("Show the answer"), tip, self._uncover)
        tip = Message("The same question with other numbers. Undo brings this one back.")
        self.another = Button(_ANOTHER, tip, self._another, icon="dice-5-outline")
        close = tool(Message("Close (Escape)"), "close", self._close)
        buttons = self.check, self.next, self.give_up
        line = row(self.symbol, self.box, *buttons, (self.name, 1), self.another, close, gap=8)
        line.setAlignment(self.symbol, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(self.said, line, gap=4, margins=(14, 6, 10, 6)))
        self.hide()
        # A result that comes late draws the tab, but not the window.
        front().jobs.progressed.connect(self.draw, Qt.ConnectionType.QueuedConnection)
        front().store.scene_opened.connect(self._drop_question)

    def draw(self) -> None:
        tab = self._front()
        self._drop_stale(tab)
        terms, basis = tab.terms, self._basis_now()
        fresh = terms.asked is not self._asked
        waiting = tab.memo.stale or tab.result.status == "pending"
        if fresh or (basis != self._basis and not waiting):
            if terms.asked and not fresh:
                terms.asked = terms.trail_of([term.path for term in terms.asked])
                if not terms.asked and self._varied and self._varied[1] == tab.store.document:
                    terms.asked = hidden(tab)[:1]
            self._asked, self._basis = terms.asked, basis
            self._say(None)
        self.setVisible(bool(self._asked))
        if not self._asked:
            return
        term = self._asked[-1]
        label = tab.display.text(term.label)
        self.name.show_words(label if term.symbol and label != str(term.symbol) else " ")
        asking = in_a_row(symbol_of(term), Sign("="))
        self.symbol.show_formula(asking)
        width = min(round(lay_out(asking, _SIZE).width) + 4, self.window().width() // 3)
        self.symbol.setFixedSize(width, self.symbol.heightForWidth(width))
        solved = bool(self.verdict and self.verdict.kind == "right" and hidden(tab))
        self.check.setEnabled(not waiting)
        self.check.setVisible(not solved)
        self.next.setVisible(solved)
        self.give_up.setVisible(tab.display.hides(term))
        if fresh:
            self.box.clear()
            if not self.box.hasFocus():
                self._home = self.window().focusWidget()
            self.box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            pressed = self.focusWidget()
            if isinstance(pressed, Button):
                pressed.click()
            elif self.next.isVisible():
                self._go_on()
            elif self.box.text().strip():
                self.check.click()
            else:
                self._uncover()
        else:
            super().keyPressEvent(event)

    def _drop_stale(self, tab: Tab[Any, Any]) -> None:
        """A question ends when its tab is left, or when all is uncovered before it is answered."""
        (before, hid), self._seen = self._seen, (tab, tab.store.view.hiding)
        solved = self.verdict and self.verdict.kind == "right"
        if before is not tab or (hid and not tab.store.view.hiding and not solved):
            before.terms.asked = []

    def _basis_now(self) -> object:
        """What the asked number depends on. When that changes, a verdict no longer holds."""
        tab = self._front()
        return tab.store.document, tab.current.key, tab.view.step

    def _say(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        self.said.show_all(
            [(Notice(verdict.words, _LEVELS[verdict.kind]), None)] if verdict else []
        )
        self.check.setVisible(True)
        self.next.setVisible(False)

    def _check(self) -> None:
        self.draw()
        tab, typed, asked = self._front(), self.box.text(), self._asked
        if not asked or not typed.strip():
            self.box.setFocus()
            return

        def done(verdict: Verdict) -> None:
            if isValid(self) and self._asked is asked and self.box.text() == typed:
                self._say(verdict)
                if verdict.kind == "right":
                    tab.terms.uncover(*asked)
                self.box.setFocus()
                self.box.selectAll()
                self.draw()

        def failed(problem: Problem) -> None:
            done(Verdict("wrong", problem.message))

        store = tab.store
        work = partial(check, typed, asked, store.document, store.view, store.tables)
        tab.jobs.start(Message("Checking your number"), work, done, failed)

    def _uncover(self) -> None:
        asked = self._asked
        self._close()
        self._front().terms.uncover(*asked)

    def _go_on(self) -> None:
        tab = self._front()
        for term in hidden(tab)[:1]:
            tab.terms.ask(term)
            bring_into_sight(tab, term)

    def _another(self) -> None:
        # It needs all that a homework does, which would slow the program's start.
        from workbench.report.homework.versions import another

        tab = self._front()
        store, tables = tab.store, tab.store.tables.copy()
        title = Phrase(text(_ANOTHER, "en"), text(_ANOTHER, "zh"))
        scene = capture(title, Phrase("", ""), store.document, with_hiding(store.view, True))
        # A version of a version would drift, and its table's name would grow.
        if self._varied and self._varied[1] == store.document:
            scene = replace(scene, document=self._varied[0].document)

        def done(version: Scene) -> None:
            for entry in version.document.tables:
                store.tables.add(tables[entry.digest])
            with store.drawn_once():
                asked = tab.terms.asked
                store.open_scene(replace(version, tabs=(tab.name,)))
                tab.terms.ask(*asked)
                # The next drawing finds its Terms anew in this version.
                self._asked, self._basis = tab.terms.asked, None
                self._varied = scene, store.document
            if isValid(self):
                self.box.clear()
                self.box.setFocus()

        tab.start(_ANOTHER, partial(another, scene, tables, randrange(2**31)), done)

    def _drop_question(self) -> None:
        if self._front().terms.asked:
            self._front().terms.ask()

    def _close(self) -> None:
        if self._home and isValid(self._home):
            self._home.setFocus()
        self._drop_question()
