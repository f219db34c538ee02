"""The lesson's scenes, beside the tabs: capture, reorder, update, delete, and write their notes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget, QPlainTextEdit
from shiboken6 import isValid

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.keys import DELETING
from workbench.ui.core.rich_text import describe
from workbench.ui.core.services import Services
from workbench.ui.core.store import Store
from workbench.ui.core.text_entry import TextEntry
from workbench.ui.widgets.buttons import Button, tool
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import column, holding, row
from workbench.workspace.scene import Scene

from . import scenes
from .tour import start_tour

_WIDTH = 232


class LessonPanel(QFrame):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.setFixedWidth(theme.px(_WIDTH))
        self._store = store = services.store
        self._after_edits = services.after_edits
        self._current: Scene | None = None
        self._typing = object()
        """The gesture that makes one undo step of the keys typed into a box."""
        self.list = _Scenes(store)
        self.list.currentRowChanged.connect(self._draw_chosen)
        self.title, self.note = TextEntry(maxLength=200), QPlainTextEdit(tabChangesFocus=True)
        describe(self.title, Message("Scene’s name"), Message("Shown below while you present"))
        describe(self.note, Message("Scene’s note"), Message("Shown above the scene’s result"))
        self.note.setFixedHeight(theme.px(112))
        self.title.textEdited.connect(partial(self._rewrite, "title"))
        self.note.textChanged.connect(lambda: self._rewrite("note", self.note.toPlainText()))
        for box in (self.title, self.note):
            box.installEventFilter(self)

        def on_scene(label: Message, icon: str, run: Callable[[int], object]) -> Button:
            return tool(label, icon, lambda: run(self.chosen), "row")

        self.up = on_scene(Message("Move the scene up"), "arrow-up", partial(self.list.shift, -1))
        self.down = on_scene(
            Message("Move the scene down"), "arrow-down", partial(self.list.shift, 1)
        )
        delete = on_scene(
            Message("Delete the scene"), "delete-outline", partial(scenes.delete, store)
        )
        update = Button(
            Message("Update"),
            Message("Replace this scene with what the window shows now"),
            lambda: services.after_edits(partial(scenes.update, store, self.chosen)),
            role="row",
        )
        capture = Button(
            Message("Capture a scene"),
            Message("Add what the window shows now to the lesson (Ctrl+M)"),
            self.capture,
            icon="camera-plus-outline",
            role="primary",
        )
        hide = partial(store.prefer, lesson_panel=False)
        close = tool(Message("Close the lesson panel"), "close", hide)
        advice = Message(
            "Set the window up as the room should see it, and capture it. PageDown and PageUp "
            "then move through the scenes, and Save keeps them in one file."
        )
        tour = Button(
            Message("Open the guided lesson"),
            Message("A ready lesson that walks through the whole subject"),
            partial(start_tour, store),
        )
        self._empty = holding(column(Label(advice, tone="muted"), tour, None, gap=10))
        tools = row((update, 2), (self.up, 1), (self.down, 1), (delete, 1), gap=4)
        self._editor = holding(column(tools, self.title, self.note, gap=5))
        heading = row((Label(Message("Lesson"), bold=True), 1), close)
        parts = heading, capture, (self._empty, 1), (self.list, 1), self._editor
        self.setLayout(column(*parts, gap=7, margins=(11, 9)))

    @property
    def chosen(self) -> int:
        """The scene that the buttons and boxes act on. Choosing one does not open it."""
        return self.list.currentRow()

    def capture(self) -> None:
        def add() -> None:
            scenes.add(self._store)
            if isValid(self):
                self.title.setFocus()
                self.title.selectAll()

        self._after_edits(add)

    def draw(self) -> None:
        lesson = self._store.lesson
        current = None if lesson.place is None else lesson.scenes[lesson.place]
        moved, self._current = current is not self._current, current
        chosen = lesson.place if moved and lesson.place is not None else self.chosen
        with QSignalBlocker(self.list):
            self.list.fill(min(max(chosen, 0), len(lesson.scenes) - 1))
        self._empty.setVisible(not lesson.scenes)
        self.list.setVisible(bool(lesson.scenes))
        self._editor.setVisible(bool(lesson.scenes))
        self._draw_chosen()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._typing = object()
            self._draw_chosen()
        return False

    def _draw_chosen(self) -> None:
        every = self._store.lesson.scenes
        if self.chosen not in range(len(every)):
            return
        scene = every[self.chosen]
        self.up.setEnabled(self.chosen > 0)
        self.down.setEnabled(self.chosen < len(every) - 1)
        if self.title.text() != str(scene.title):
            self.title.setText(str(scene.title))
            self.title.setCursorPosition(0)
        # A note may well give the answer.
        covered = self._store.view.hiding and bool(str(scene.note)) and not self.note.hasFocus()
        hint = Message("Hidden with the answers. Click to edit.") if covered else Message("Note")
        note = "" if covered else str(scene.note)
        with QSignalBlocker(self.note):
            self.note.setPlaceholderText(text(hint))
            if self.note.toPlainText() != note:
                self.note.setPlainText(note)

    def _rewrite(self, part: str, words: str) -> None:
        scenes.rewrite(self._store, self.chosen, part, words, self._typing)


class _Scenes(QListWidget):
    """A double click or Enter opens a scene, so that one can be chosen for Update first."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(theme.px(3))
        self._store = store
        tip = Message("Double-click or Enter opens a scene. Drag or Alt+↑ and Alt+↓ move it.")
        describe(self, Message("Scenes"), tip)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.doubleClicked.connect(lambda index: scenes.go_to(store, index.row()))

    def fill(self, chosen: int) -> None:
        lesson = self._store.lesson
        while self.count() > len(lesson.scenes):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(lesson.scenes) - self.count()))
        for index, scene in enumerate(lesson.scenes):
            self.item(index).setText(f"{index + 1}. {scene.title}")
            self.item(index).setFont(theme.font(bold=index == lesson.place))
        self.setCurrentRow(chosen)

    def shift(self, step: int, index: int) -> None:
        if index + step in range(self.count()):
            scenes.move(self._store, index, index + step)
            self.setCurrentRow(index + step)

    def dropEvent(self, event: QDropEvent) -> None:
        target = self.indexAt(event.position().toPoint())
        to = target.row() if target.isValid() else self.count() - 1
        # The store moves the scene, so Qt must not move the row as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.shift(to - self.currentRow(), self.currentRow())
        self.setState(QListWidget.State.NoState)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if step and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.shift(step, self.currentRow())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            scenes.go_to(self._store, self.currentRow())
        elif event.key() in DELETING:
            scenes.delete(self._store, self.currentRow())
        else:
            super().keyPressEvent(event)
