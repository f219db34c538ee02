"""The scenes to choose from, with the statement and the asked numbers of the one in hand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from workbench.engine.message import Message
from workbench.language import text
from workbench.report.homework.digits import flat
from workbench.report.homework.paper import mark
from workbench.report.homework.question import Question
from workbench.ui.classroom import scenes
from workbench.ui.classroom.number_menu import ask_for
from workbench.ui.classroom.stage import Stage
from workbench.ui.core import theme
from workbench.ui.core.keys import DELETING
from workbench.ui.core.rich_text import describe
from workbench.ui.export.homework import scene_in_front
from workbench.ui.widgets.buttons import Button, tool
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import column, row
from workbench.workspace.fields import replace_path
from workbench.workspace.scene import Scene
from workbench.workspace.tab import Asked

from .choices import Choices

_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Questions(QWidget):
    """With no lesson, its one question is what the window shows."""

    changed = Signal()

    def __init__(self, stage: Stage, choices: Choices) -> None:
        super().__init__()
        self._stage, self._store = stage, stage.store
        self._typing = object()
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self.list, Message("Questions"), Message("Each ticked scene is one question"))
        for index, scene in enumerate(self._scenes):
            ticked = (index, scene.title) not in choices.unticked
            QListWidgetItem(str(scene.title), self.list).setCheckState(_ON if ticked else _OFF)
        self.list.setCurrentRow(self._store.lesson.place or 0)
        self.statement = QPlainTextEdit(tabChangesFocus=True)
        hint = Message("Tell the story, and leave the numbers out: the sheet adds them.")
        describe(self.statement, Message("Problem statement"), hint)
        self.statement.setPlaceholderText(text(hint))
        self.statement.setFixedHeight(theme.px(68))
        self._asked = Label(tone="muted", size=theme.SMALL)
        tip = Message("Forget the numbers that were asked for")
        self._usual = Button(Message("Ask the usual"), tip, lambda: self._ask(()))
        self._names: dict[tuple[int, Asked], str] = {}
        self.items = QListWidget()
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self.items, Message("Asked numbers"), Message("Each is one item of the question"))
        self._drop = tool(Message("Do not ask for this number"), "delete-outline", self._drop_item)
        every = Button(
            Message("All or none"),
            Message("Tick every scene, or none"),
            self._tick_all,
            role="flat",
        )
        self.setLayout(
            column(
                row((Label(Message("Questions"), bold=True), 1), every),
                (self.list, 3),
                Label(Message("Problem statement"), bold=True),
                self.statement,
                row((self._asked, 1), self._drop, self._usual, gap=4),
                (self.items, 2),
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

    def keep_in(self, choices: Choices) -> None:
        listed = enumerate(self._scenes[: self.list.count()])
        choices.unticked = {(i, scene.title) for i, scene in listed if not self._is_ticked(i)}

    def name_items(self, questions: Sequence[Question]) -> None:
        """Only a computed question knows what its asked numbers are called."""
        ticked = filter(self._is_ticked, range(self.list.count()))
        for index, question in zip(ticked, questions, strict=True):
            for asked, task in zip(_asked_in(self._scenes[index]), question.tasks, strict=False):
                symbol = flat(task.symbol) if task.symbol else ""
                self._names[index, asked] = f"{text(task.words)} {symbol}".strip()
        self._show_items()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETING and self.focusWidget() is self.items:
            self._drop_item()
        else:
            super().keyPressEvent(event)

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
        self._show_items()

    def _show_items(self) -> None:
        index, chosen = self.list.currentRow(), self.items.currentRow()
        asked = _asked_in(self._scenes[index])
        count = len(asked)
        self.items.clear()
        for place, each in enumerate(asked):
            self.items.addItem(f"{mark(place)} {self._names.get((index, each), '…')}")
        self.items.setCurrentRow(min(max(chosen, 0), count - 1))
        self._asked.show_words(
            Message("It asks for {n:# chosen number|# chosen numbers}.", n=count)
            if count
            else Message("It asks the usual items. To choose, right-click numbers in the scene.")
        )
        for control in (self._usual, self._drop, self.items):
            control.setVisible(bool(count))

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

    def _drop_item(self) -> None:
        asked, place = _asked_in(self._scenes[self.list.currentRow()]), self.items.currentRow()
        self._ask((*asked[:place], *asked[place + 1 :]))

    def _ask(self, asked: tuple[Asked, ...]) -> None:
        store, index, tab = self._store, self.list.currentRow(), self._stage.tab
        if not store.lesson.scenes or store.lesson.showing(store.document, tab.name) == index:
            ask_for(tab, asked)
        else:
            scene = store.lesson.scenes[index]
            scene = replace_path(scene, f"view.{scene.view.tab}.asked", asked)
            label = Message("Change what is asked")
            store.edit(store.document, label, lesson=store.lesson.replacing(index, scene))
        self._show_items()
        self.changed.emit()


def _asked_in(scene: Scene) -> tuple[Asked, ...]:
    return getattr(scene.view, scene.view.tab).asked
