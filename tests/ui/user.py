"""Drives the window with real mouse and key events, and finds things by what they say."""

import threading

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextDocumentFragment,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QScrollArea,
    QWidget,
)

from workbench.ui.core import theme
from workbench.ui.plot.widget import Plot
from workbench.ui.shell.app import settle
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.number_controls import Track
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.term_table import TermTable
from workbench.workspace.examples import find_example

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def plain(label):
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText().replace("\xa0", " ")


def texts(table):
    """A TermTable's rows, as they read."""
    model = table.model()
    columns = range(model.columnCount())
    return [[model.index(row, c).data() for c in columns] for row in range(model.rowCount())]


def point_in(plot, x, y):
    """Where a plot paints these coordinates."""
    plot.grab()
    return plot.drawing.frame.point(x, y)


def empty_clipboard():
    """The offscreen platform frees its clipboard after Python has gone, and crashes doing so."""
    QApplication.clipboard().clear()


def fonts_only_on_this_thread(monkeypatch):
    """The theme and its fonts are shared, and are not safe to use from a job."""
    font, own = theme.font, threading.current_thread()

    def checked(*arguments, **more):
        assert threading.current_thread() is own, "a job has measured text"
        return font(*arguments, **more)

    monkeypatch.setattr(theme, "font", checked)


def as_point(point):
    return point.toPoint() if isinstance(point, QPointF) else point


class User:
    def __init__(self, window, monkeypatch=None):
        self.window, self.store, self._monkeypatch = window, window.store, monkeypatch

    @property
    def tab(self):
        return self.window.tab

    @property
    def page(self):
        """The tab's view that is in front."""
        return self.tab.stack.built[self.tab.current.key]

    def parts(self, kind, panel=None):
        """The visible widgets of this kind in the view, or in its panel of this key."""
        cards = [card for key, card in self.page.cards.items() if panel in (key, None)]
        return [each for card in cards for each in card.findChildren(kind) if each.isVisible()]

    def part(self, kind, panel=None):
        return self.parts(kind, panel)[0]

    def words_in(self, panel=None):
        """The titles and the lines of text."""
        return "\n".join(map(plain, self.parts(Label, panel)))

    def table_in(self, panel):
        return self.part(TermTable, panel)

    def plot_in(self, panel):
        return self.part(Plot, panel)

    @property
    def playback(self):
        return next(each for each in self.tab.findChildren(Playback) if each.isVisible())

    @property
    def plot(self):
        return self.part(Plot)

    @property
    def table(self):
        return self.part(TermTable)

    @property
    def headline(self):
        return plain(self.tab.headline)

    @property
    def notices(self):
        return "\n".join(plain(banner.label) for banner in self.tab.notices.banners)

    @property
    def opened(self):
        """The Term in the Working panel."""
        return self.tab.working.shown.term

    @property
    def marked_rows(self):
        """The rows that the tab's grid marks strongly."""
        masks = self.tab.grid.model.masks
        return masks[0].nonzero()[0].tolist() if masks else []

    def wait(self):
        settle(self.window)

    def example(self, id):
        self.store.open_scene(find_example(id).scene(self.store.tables))
        self.wait()

    def find(self, name, kind=QWidget):
        """The visible widget with this accessible name. The tab's own come first."""
        for scope in (self.tab, self.window):
            for widget in scope.findChildren(kind):
                if widget.accessibleName() == name and widget.isVisible():
                    self._scroll_to(widget)
                    return widget
        raise LookupError(f"nothing visible is called {name!r}")

    def click(self, target, point=None, modifiers=PLAIN, button=LEFT):
        """Click a widget, or the button of this name."""
        widget = self.find(target, QAbstractButton) if isinstance(target, str) else target
        QTest.mouseClick(widget, button, modifiers, as_point(point) or widget.rect().center())
        self.wait()

    def double_click(self, widget, point):
        QTest.mouseClick(widget, LEFT, PLAIN, as_point(point))
        QTest.mouseDClick(widget, LEFT, PLAIN, as_point(point))
        self.wait()

    def drag(self, widget, start, end, release=True, modifiers=PLAIN):
        start, end = as_point(start), as_point(end)
        QTest.mousePress(widget, LEFT, modifiers, start)
        for step in range(1, 5):
            QTest.mouseMove(widget, start + (end - start) * step / 4)
            self.wait()
        if release:
            self.release(widget, end)

    def release(self, widget, point):
        QTest.mouseRelease(widget, LEFT, PLAIN, as_point(point))
        self.wait()

    def hover(self, widget, point):
        place = QPointF(point), QPointF(widget.mapToGlobal(as_point(point)))
        none = Qt.MouseButton.NoButton
        QApplication.sendEvent(
            widget, QMouseEvent(QMouseEvent.Type.MouseMove, *place, none, none, PLAIN)
        )
        self.wait()

    def read_out(self, plot, x, y):
        """What a plot says with the pointer at these coordinates, by name."""
        self.hover(plot, point_in(plot, x, y))
        return {name: value for name, value, _ in plot.readout.lines} if plot.readout else {}

    def wheel(self, widget, point, notches, modifiers=PLAIN):
        """Through the window, so that what the widget leaves goes on to the page around it."""
        place = QPointF(widget.mapTo(self.window, as_point(point)))
        for _ in range(abs(notches)):
            turn = QPoint(0, 120 if notches > 0 else -120)
            QTest.wheelEvent(self.window.windowHandle(), place, turn, QPoint(), modifiers)
        self.wait()

    def slide(self, name, share):
        """Drag the slider of this name to a share of its length."""
        track = self.find(name, Track)
        middle = track.rect().center()
        self.drag(track, middle, QPoint(round(share * track.width()), middle.y()))

    def keys(self, keys, widget=None):
        """Press a key such as "Ctrl+Z", in the widget that has the focus."""
        combination = QKeySequence(keys)[0]
        target = widget or QApplication.focusWidget() or self.window
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        self.wait()

    def type(self, text, widget=None):
        target = self.window
        for character in text:
            # Off screen, a completer's list that has closed leaves no widget with the focus.
            target = widget or QApplication.focusWidget() or target
            if character.isascii():
                QTest.keyClicks(target, character)
            else:
                QApplication.sendEvent(
                    target, QKeyEvent(QKeyEvent.Type.KeyPress, 0, PLAIN, character)
                )

    def start_typing(self, name, text):
        """Replace what the box of this name holds. Gives the box."""
        box = self.find(name, QLineEdit)
        self.click(box)
        self.keys("Ctrl+A", box)
        self.keys("Backspace", box)
        self.type(text, box)
        return box

    def enter(self, name, text):
        """The same, and press Enter."""
        self.keys("Return", self.start_typing(name, text))

    def choose(self, name, option):
        combo = self.find(name, QComboBox)
        index = combo.model().index(combo.findText(option), 0)
        assert index.isValid(), f"{name} has no {option!r}"
        self.click(combo)
        combo.view().setCurrentIndex(index)
        self.keys("Return", combo.view())

    def menu(self, *titles):
        """Follow the menu bar to a command, and press Enter on it."""
        holder = self.window.menuBar()
        for title in titles:
            action = next(a for a in holder.actions() if a.text().replace("&", "") == title)
            inner = next((m for m in holder.findChildren(QMenu) if m.menuAction() == action), None)
            if holder is self.window.menuBar():
                self.click(holder, holder.actionGeometry(action).center())
            else:
                assert action.isEnabled(), f"{title} is disabled"
                holder.setActiveAction(action)
                self.keys("Return", holder)
            holder = inner

    def click_cell(self, view, row, column):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def click_operand(self, path):
        formula = self.tab.working.formula
        self.click(formula, next(p for p, term in formula.operands() if term.path == path).center())

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        for kind, point in ((QDragEnterEvent, QPoint(600, 30)), (QDropEvent, QPointF(600, 30))):
            event = kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(self.window, event)
        self.wait()

    def will_pick(self, path):
        """The answer to the next file dialog, which is the system's and not ours."""
        for name in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(path), ""))

    def _scroll_to(self, widget):
        parent = widget.parentWidget()
        while parent:
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget)
            parent = parent.parentWidget()
