"""A control shows one value of the store, and turns the user's input into the next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Problem, Words
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe, tooltip
from workbench.ui.core.text_entry import TextEntry

from .labels import Label
from .layout import Item, column, row

T = TypeVar("T")


@dataclass(frozen=True)
class Field(Generic[T]):
    """`put(value, undo label, gesture)` may raise a Problem, which shows beside the control."""

    get: Callable[[], T]
    put: Callable[[T, Words, object], None]

    def checked(self, check: Callable[[T], object]) -> "Field[T]":
        """The same field, but `check` may first refuse a value by raising a Problem."""

        def put(value: T, label: Words, gesture: object) -> None:
            check(value)
            self.put(value, label, gesture)

        return Field(self.get, put)

    def spelled(self, read: Callable[[str], T], write: Callable[[T], str]) -> "Field[str]":
        """The same field as text, for a TextBox. `read` may raise a Problem."""
        return Field(
            lambda: write(self.get()),
            lambda typed, label, gesture: self.put(read(typed), label, gesture),
        )


class Control(QWidget, Generic[T]):
    """The tab refreshes each visible control whenever it draws."""

    def __init__(self, label: Words, field: Field[T], tip: Words) -> None:
        super().__init__()
        self.label, self.field, self.tip = label, field, tip
        self.complaint = Label(tone="bad", size=theme.SMALL)
        self._inputs: list[QWidget] = []
        self._refused: tuple[T] | None = None
        """The value that stood when some input was refused."""

    def arrange(self, beside: QWidget | None = None, *below: Item) -> None:
        """The label with an input beside it, and more below."""
        top: list[Item] = []
        if beside:
            self.caption = Label(self.label)
            self.caption.setToolTip(tooltip(self.tip))
            top.append(row((self.caption, 1), beside))
        self.setLayout(column(*top, *below, self.complaint, gap=2))

    def adopt(self, widget: Any) -> Any:
        """Name an input, and keep it silent while it is being refreshed."""
        describe(widget, self.label, self.tip)
        self._inputs.append(widget)
        return widget

    def refresh(self) -> None:
        value = self.field.get()
        if self._refused and self._refused != (value,):
            self.tell(None)
        # Drawing a value must not echo back as an edit.
        blockers = [QSignalBlocker(widget) for widget in self._inputs]
        try:
            self.show_value(value)
        finally:
            for blocker in blockers:
                blocker.unblock()

    def show_value(self, value: T) -> None:
        raise NotImplementedError

    def commit(self, read: Callable[[], T], gesture: object = None) -> None:
        """Store what `read` makes of the input, or say beside the control why not."""
        self.tell(None)
        try:
            self.field.put(read(), self.label, gesture)
        except Problem as problem:
            self.tell(problem.message)
            self._refused = (self.field.get(),)
        self.refresh()

    def tell(self, words: Words | None) -> None:
        self._refused = None
        self.complaint.show_words(words or "")

    @property
    def is_refusing(self) -> bool:
        """Whether refused text still stands in the box, for the user to mend."""
        return self._refused is not None


class TextBox(Control[Any]):
    """A line of text, stored on Enter or on leaving it. Escape takes the typing back."""

    def __init__(
        self, label: Words, field: Field[Any], *, tip: Words, hint: str = "", width: int = 0
    ) -> None:
        """With a width the box stands beside its label, and otherwise below."""
        super().__init__(label, field, tip)
        self.box: TextEntry = self.adopt(TextEntry(placeholderText=hint))
        self.box.editingFinished.connect(self._finish)
        self.box.keep = lambda typed: field.put(self.read(typed), label, None)
        self.box.finish = self._finish
        self._width = width
        if width:
            self.box.setFixedWidth(theme.px(width))
        self.build()

    def build(self) -> None:
        if self._width:
            self.arrange(self.box)
        else:
            self.arrange(None, Label(self.label), self.box)

    def read(self, typed: str) -> Any:
        return typed

    def write(self, value: Any) -> str:
        return str(value)

    def show_value(self, value: Any) -> None:
        written = self.write(value)
        if not self.box.isModified() and not self.is_refusing and written != self.box.text():
            self.box.setText(written)
            self.box.setCursorPosition(len(written) if self.box.hasFocus() else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (self.box.isModified() or self.is_refusing):
            self.box.setModified(False)
            self.tell(None)
            self.refresh()
        else:
            super().keyPressEvent(event)

    def tell(self, words: Words | None) -> None:
        super().tell(words)
        self.box.refused = bool(words)

    def _finish(self) -> bool:
        if self.box.isModified():
            self.box.setModified(False)
            self.commit(lambda: self.read(self.box.text()))
        return not self.is_refusing
