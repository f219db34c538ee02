"""Finds text that the window cuts off, and widgets that lie over each other."""

from itertools import combinations

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from tests.ui.user import plain
from workbench.ui.plot.widget import Plot
from workbench.ui.widgets.formula import Formula


def clipped(window):
    """A line for each fault. What can be scrolled to, up or down, is not clipped."""
    window.grab()
    return [
        f"{fault}: {_name(widget)}"
        for widget in window.findChildren(QWidget)
        if widget.isVisible() and widget.window() is window and (fault := _fault(widget))
    ]


def _fault(widget):
    parent = widget.parentWidget()
    if isinstance(widget, QScrollArea) and widget.horizontalScrollBar().maximum():
        return "wider than its room"
    if isinstance(widget, Plot) and widget.drawing:
        places = [caption.place for caption in widget.drawing.captions if caption.place]
        if any(a.adjusted(1, 1, -1, -1).intersects(b) for a, b in combinations(places, 2)):
            return "labels overlap"
    if not isinstance(widget, QLabel | QAbstractButton | QLineEdit | Formula | Plot):
        return None
    if isinstance(parent.parentWidget(), QAbstractScrollArea):
        return None
    if not parent.rect().adjusted(-1, -1, 1, 1).contains(widget.geometry()):
        return "outside its parent"
    if isinstance(widget, QLineEdit):
        needed = widget.fontMetrics().horizontalAdvance(widget.text())
        return "too narrow" if widget.maximumWidth() < needed + 8 else None
    if widget.hasHeightForWidth() or widget.sizePolicy().hasHeightForWidth():
        return "too low" if widget.heightForWidth(widget.width()) > widget.height() + 1 else None
    if isinstance(widget, QLabel | QAbstractButton) and widget.text():
        return "too narrow" if widget.sizeHint().width() > widget.width() + 2 else None
    return None


def _name(widget):
    words = plain(widget) if isinstance(widget, QLabel) else widget.accessibleName()
    return f"{type(widget).__name__} {words or widget.objectName()!r}"
