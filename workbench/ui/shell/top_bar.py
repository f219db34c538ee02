"""The four tabs' names, and the commands that are wanted most."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from workbench.engine.message import Message
from workbench.language import current_language
from workbench.results.view import TITLES
from workbench.ui.classroom.answers import toggle_hiding
from workbench.ui.core import theme
from workbench.ui.core.command import Menu
from workbench.ui.core.rich_text import tooltip
from workbench.ui.widgets.buttons import Button, TabButton
from workbench.ui.widgets.layout import row
from workbench.workspace.tab import TAB_NAMES

from .menus import example_entries, export_entries
from .open_file import choose_and_open
from .shell import Shell

_TIPS = {
    "estimation": Message("From a prior and data to a posterior"),
    "classifier": Message("Naive Bayes and its relatives"),
    "network": Message("Build, learn and query a Bayesian network"),
    "em": Message("Learning with hidden variables, step by step"),
}
_GAP = 7


class TopBar(QFrame):
    """Where the window is narrow, buttons leave the bar. The menus hold all of them."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self.setObjectName("top")
        self._store = store = window.store
        self.tabs = {
            name: TabButton(TITLES[name], _TIPS[name], partial(window.show_tab, name), "tab", 15)
            for name in TAB_NAMES
        }
        self.examples = Button(Message("Examples"), Message("Open a worked example"), role="menu")
        self.examples.setMenu(Menu(self.examples, Message("Examples"), example_entries(window)))
        self.undo = Button(Message("Undo"), "", window.services.undo, icon="undo", labelled=False)
        self.redo = Button(Message("Redo"), "", window.services.redo, icon="redo", labelled=False)
        self.hide_answers = Button(
            Message("Hide the answers"),
            Message("Hide or show the answers (F6). PageDown uncovers them one at a time."),
            partial(toggle_hiding, store),
            icon="eye-off-outline",
            labelled=False,
        )
        self.hide_answers.setCheckable(True)
        self._buttons = self._ranked(window)
        buttons = row(*self._buttons, gap=_GAP)
        self.setLayout(row(*self.tabs.values(), None, buttons, gap=2, margins=(12, 0, 14, 1)))

    def _ranked(self, window: Shell) -> dict[Button, int]:
        """The buttons, each with its rank: the lowest is the first to leave."""
        store = self._store
        opener = Button(
            Message("Open…"),
            Message("Open a file, or drop one on the window"),
            partial(choose_and_open, window),
        )
        lesson = Button(
            Message("Lesson"),
            Message("Show or hide the lesson’s scenes (F9)"),
            lambda: store.prefer(lesson_panel=not store.preferences.lesson_panel),
        )
        export = Button(Message("Export"), Message("Hand out a solution or a figure"), role="menu")
        export.setMenu(Menu(export, Message("Export"), export_entries(window)))
        other, name = ("zh", "中文") if current_language() == "en" else ("en", "English")
        language = Button(
            name, Message("Switch the language"), partial(store.prefer, language=other)
        )
        present = Button(
            Message("Present"), Message("Full screen, in large type (F5)"), window.projection.start
        )
        return {
            **{self.examples: 8, opener: 3, self.undo: 5, self.redo: 0},
            **{export: 2, lesson: 1, self.hide_answers: 4, language: 6, present: 7},
        }

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - theme.px(30)
        room -= sum(tab.sizeHint().width() + theme.px(2) for tab in self.tabs.values())
        for button in sorted(self._buttons, key=lambda button: -self._buttons[button]):
            room -= button.sizeHint().width() + theme.px(_GAP)
            button.setVisible(room >= 0)

    def draw(self) -> None:
        for name, button in self.tabs.items():
            button.set_on(name == self._store.view.tab)
        self.hide_answers.setChecked(self._store.view.hiding)
        last, following = self._store.history.last, self._store.history.following
        self.undo.setEnabled(bool(last))
        self.redo.setEnabled(bool(following))
        undo = Message("Undo: {what}", what=last.label) if last else None
        redo = Message("Redo: {what}", what=following.label) if following else None
        self.undo.setToolTip(tooltip(undo or Message("Undo")))
        self.redo.setToolTip(tooltip(redo or Message("Redo")))
