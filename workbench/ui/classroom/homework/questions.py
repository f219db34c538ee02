"""The scenes to choose from, with the statement and the asked numbers of the one in hand."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.classroom import scenes
from workbench.ui.classroom.number_menu import ask_for
from workbench.ui.classroom.stage import Stage
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe
from workbench.ui.export.homework import scene_in_front
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import column, row
from workbench.workspace.fields import replace_path
from workbench.workspace.scene import Scene

_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Questions(QWidget):
    """With no lesson, its one question is what the window shows."""

    changed = Signal()

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage, self._store = stage, stage.store
        self._typing = object()
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self.list, Message("Questions"), Message("Each ticked scene is one question"))
        for scene in self._scenes:
            QListWidgetItem(str(scene.title), self.list).setCheckState(_ON)
        self.list.setCurrentRow(self._store.lesson.place or 0)
        self.statement = QPlainTextEdit(tabChangesFocus=True)
        hint = Message("Tell the story, and leave the numbers out: the sheet adds them.")
        describe(self.statement, Message("Problem statement"), hint)
        self.statement.setPlaceholderText(text(hint))
        self.statement.setFixedHeight(theme.px(68))
        self._asked = Label(tone="muted", size=theme.SMALL)
        tip = Message("Forget the numbers that were asked for")
        self._usual = Button(Message("Ask the usual"), tip, self._ask_the_usual)
        every = Button(
            Message("All or none"),
            Message("Tick every scene, or none"),
            self._tick_all,
            role="flat",
        )
        self.setLayout(
            column(
                row((Label(Message("Questions"), bold=True), 1), every),
                (self.list, 1),
                Label(Message("Problem statement"), bold=True),
                self.statement,
                row((self._asked, 1), self._usual),
                gap=5,
            )
        )
        every.setVisible(self.list.count() > 2)
        self._show_current()
        self.list.currentRowChanged.connect(self._show_current)
        self.list.itemChanged.connect(self.changed)
        self.statement.textChanged.connect(self._rewrite)

    @property
    def chosen(self) -> list[Scene]:
        return [scene for index, scene in enumerate(self._scenes) if self._is_ticked(index)]

    @property
    def place(self) -> int:
        """That of the scene in hand among the chosen or, if it is not one, of the next."""
        before = sum(map(self._is_ticked, range(self.list.currentRow())))
        return min(before, len(self.chosen) - 1)

    @property
    def _scenes(self) -> tuple[Scene, ...]:
        return self._store.lesson.scenes or (scene_in_front(self._stage.tab),)

    def _is_ticked(self, index: int) -> bool:
        return self.list.item(index).checkState() == _ON

    def _tick_all(self) -> None:
        state = _OFF if len(self.chosen) == self.list.count() else _ON
        for index in range(self.list.count()):
            self.list.item(index).setCheckState(state)

    def _show_current(self) -> None:
        scene, self._typing = self._scenes[self.list.currentRow()], object()
        with QSignalBlocker(self.statement):
            self.statement.setPlainText(str(scene.statement or ""))
        count = len(getattr(scene.view, scene.view.tab).asked)
        self._asked.show_words(
            Message("It asks for {n:# chosen number|# chosen numbers}.", n=count)
            if count
            else Message("It asks the usual items. To choose, right-click numbers in the scene.")
        )
        self._usual.setVisible(bool(count))

    def _rewrite(self) -> None:
        """A statement belongs to a scene, so what the window shows becomes one."""
        store = self._store
        if not store.lesson.scenes:
            scene = replace(
                self._scenes[0], note=self._stage.tab.document.note or self._scenes[0].note
            )
            store.edit(
                store.document,
                Message("Capture a scene"),
                self._typing,
                lesson=store.lesson.inserting(scene),
            )
        words = self.statement.toPlainText()
        scenes.rewrite(store, self.list.currentRow(), "statement", words, self._typing)
        self.changed.emit()

    def _ask_the_usual(self) -> None:
        store, index, tab = self._store, self.list.currentRow(), self._stage.tab
        if not store.lesson.scenes or store.lesson.showing(store.document, tab.name) == index:
            ask_for(tab, ())
        else:
            scene = store.lesson.scenes[index]
            scene = replace_path(scene, f"view.{scene.view.tab}.asked", ())
            label = Message("Change what is asked")
            store.edit(store.document, label, lesson=store.lesson.replacing(index, scene))
        self._show_current()
        self.changed.emit()
