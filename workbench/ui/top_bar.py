"""The four tabs' names, and the commands that are wanted most."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from ..engine.message import Message
from ..language import current_language
from ..workspace.tab import TAB_NAMES
from .command import Menu
from .files import choose_and_open
from .markup import tooltip
from .menus import example_entries
from .store import Edit
from .tab import TITLES
from .widgets.buttons import Button, TabButton
from .widgets.layout import row

if TYPE_CHECKING:
    from .window import Window

_TIPS = {
    "estimation": Message("From a prior and data to a posterior"),
    "classifier": Message("Naive Bayes and its relatives"),
    "network": Message("Build, learn and query a Bayesian network"),
    "em": Message("Learning with hidden variables, step by step"),
}


class TopBar(QFrame):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self.setObjectName("top")
        self._store = store = window.store
        self.tabs = {
            name: TabButton(TITLES[name], _TIPS[name], partial(window.show_tab, name), "tab", 15)
            for name in TAB_NAMES
        }
        self.examples = Button(Message("Examples"), Message("Open a worked example"), role="menu")
        self._examples = Menu(Message("Examples"), example_entries(window))
        self.examples.setMenu(self._examples)
        self.open = Button(
            Message("Open…"),
            Message("Open a file, or drop one on the window"),
            partial(choose_and_open, window),
        )
        self.undo = Button(Message("Undo"), "", store.history.undo, icon="undo", labelled=False)
        self.redo = Button(Message("Redo"), "", store.history.redo, icon="redo", labelled=False)
        other, name = ("zh", "中文") if current_language() == "en" else ("en", "English")
        self.language = Button(
            name, Message("Switch the language"), partial(store.prefer, language=other)
        )
        buttons = row(self.examples, self.open, self.undo, self.redo, self.language, gap=7)
        self.setLayout(row(*self.tabs.values(), None, buttons, gap=2, margins=(12, 0, 14, 1)))
        store.history.indexChanged.connect(self.draw)

    def draw(self) -> None:
        for name, button in self.tabs.items():
            button.set_on(name == self._store.view.tab)
        history = self._store.history
        last, following = history.command(history.index() - 1), history.command(history.index())
        self.undo.setEnabled(isinstance(last, Edit))
        self.redo.setEnabled(isinstance(following, Edit))
        undo = Message("Undo: {what}", what=last.label) if isinstance(last, Edit) else None
        redo = (
            Message("Redo: {what}", what=following.label) if isinstance(following, Edit) else None
        )
        self.undo.setToolTip(tooltip(undo or Message("Undo")))
        self.redo.setToolTip(tooltip(redo or Message("Redo")))
