"""Rows, columns, cards and splitters, with the program's spacing."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import delete, isValid

from workbench.engine.message import Words
from workbench.ui.core.store import Store
from workbench.ui.core.theme import px

from .labels import Title

GAP = 10

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A part of a row or column. A pair gives its stretch, and None is empty stretch."""


def row(*items: Item, gap: int = 6, margins: tuple[int, ...] = (0,)) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margins)


def column(*items: Item, gap: int = 6, margins: tuple[int, ...] = (0,)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margins)


def holding(layout: QLayout, name: str = "") -> QFrame:
    """A widget around a layout. The name picks its style."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def scrolling(inner: QWidget) -> QScrollArea:
    """What does not fit scrolls, and is never clipped."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    inner.setObjectName(inner.objectName() or "scrolled")
    area.setWidget(inner)
    inner.setAutoFillBackground(False)
    return area


def empty(layout: QLayout) -> None:
    """Delete its widgets and spaces."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        _delete([item])


def _delete(items: list[QLayoutItem]) -> None:
    """PySide frees neither the items taken from a layout nor those of one written in Python.
    They are small, but each keeps a page of the heap from going back to the system."""
    for item in filter(isValid, items):
        delete(item)


def _filled(
    layout: QBoxLayout, items: tuple[Item, ...], gap: int, margins: tuple[int, ...]
) -> QBoxLayout:
    """Margins are one length, two (sides, ends) or four (left, top, right, bottom)."""
    layout.setContentsMargins(*[px(margin) for margin in (margins * 4)[:4]])
    layout.setSpacing(px(gap))
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


class Card(QFrame):
    """A white panel. `title.show_words(words, aside)` changes its heading."""

    def __init__(self, *items: Item, title: Words = "", aside: Words = "") -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = Title()
        self.setLayout(column(self.title, *items, gap=4, margins=(13, 9)))
        self.title.show_words(title, aside)


class Split(QSplitter):
    """Parts with their weights. The user's own sizes are remembered under the name.

    Parts that are side by side stack up where the window is too narrow for them.
    """

    def __init__(
        self, store: Store, name: str, *parts: tuple[QWidget, int], across: bool = False
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
        self._store, self._name, self._across = store, name, across
        self._weights = dict(store.preferences.splits).get(name, ())
        if len(self._weights) != len(parts):
            self._weights = tuple(weight for _, weight in parts)
        self.setHandleWidth(px(GAP))
        self.setChildrenCollapsible(False)
        for widget, _ in parts:
            self.addWidget(widget)
        self._share()
        self.splitterMoved.connect(self._remember)

    def minimumSizeHint(self) -> QSize:
        least = super().minimumSizeHint()
        return (
            QSize(max(self._least_widths(), default=0), least.height()) if self._across else least
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._across:
            widths = self._least_widths()
            fits = sum(widths) + self.handleWidth() * (len(widths) - 1) <= event.size().width()
            self.setOrientation(Qt.Orientation.Horizontal if fits else Qt.Orientation.Vertical)
        super().resizeEvent(event)
        self._share()

    def _least_widths(self) -> list[int]:
        parts = [self.widget(index) for index in range(self.count())]
        return [
            part.minimumWidth() or part.minimumSizeHint().width()
            for part in parts
            if part and not part.isHidden()
        ]

    def _share(self) -> None:
        # Sizes far past any screen's are taken as proportions.
        self.setSizes([round(20_000 * weight / sum(self._weights)) for weight in self._weights])

    def _remember(self) -> None:
        self._weights = tuple(
            new or old for new, old in zip(self.sizes(), self._weights, strict=True)
        )
        splits = dict(self._store.preferences.splits) | {self._name: self._weights}
        self._store.prefer(splits=tuple(splits.items()))


class Flow(QLayout):
    """A row that wraps. With `fill`, the parts of each line share its spare width."""

    def __init__(self, *widgets: QWidget, gap: int = 6, fill: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._known: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self._gap, self._fill, self._height = px(gap), fill, 0
        self.setContentsMargins(0, 0, 0, 0)
        self.destroyed.connect(partial(_delete, self._items))
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._known = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size.expandedTo(QSize(0, self._height))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        places = self._places(rect.width())
        for item, place in places:
            item.setGeometry(place.translated(rect.topLeft()))
        # A splitter asks for no height for a width, so the wrapped height becomes the least.
        height = max((place.bottom() + 1 for _, place in places), default=0)
        if height != self._height:
            self._height = height
            self.invalidate()

    def invalidate(self) -> None:
        self._known = {}
        super().invalidate()

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width not in self._known:
            self._known[width] = self._arranged(width)
        return self._known[width]

    def _arranged(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[list[tuple[QLayoutItem, QSize]]] = []
        used = width + 1
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            if used + size.width() > width:
                lines.append([])
                used = 0
            lines[-1].append((item, size))
            used += size.width() + self._gap
        places, top = [], 0
        for line in lines:
            spare = width + self._gap - sum(size.width() + self._gap for _, size in line)
            extra = spare / len(line) if self._fill or spare < 0 else 0
            left, height = 0.0, max(size.height() for _, size in line)
            for item, size in line:
                wide = round(left + size.width() + extra) - round(left)
                places.append((item, QRect(QPoint(round(left), top), QSize(wide, height))))
                left += size.width() + extra + self._gap
            top += height + min(self._gap, px(6))
        return places
