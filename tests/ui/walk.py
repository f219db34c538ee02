"""A seeded random walk over the whole interface.

A long one: `python -m tests.ui.walk ACTIONS SEED`.
"""

import math
import random
import re
import sys
from collections import deque
from itertools import count
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QGraphicsView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid

from tests.ui.user import LEFT, PLAIN, empty_clipboard, fonts_only_on_this_thread, plain
from workbench.assets import asset
from workbench.engine.work import finish
from workbench.language import current_language
from workbench.ui.core.command import Command, Submenu
from workbench.ui.plot.widget import Plot
from workbench.ui.shell.menus import menus
from workbench.ui.shell.workspace_file import saving
from workbench.workspace.examples import examples
from workbench.workspace.saving.file import load

TEXTS = [
    *("0", "1", "2", "3", "0.5", "1/3", "-1", "17", "250", "1e9", "1e-9", "1e300", "0,25", "50%"),
    *(
        "",
        "?",
        "abc",
        "yes",
        "是",
        '<b>&_%$"',
        "HTTH",
        "正反正",
        "1 2 3.5",
        "A -> B <- C",
        "3/5, 2/5",
    ),
]
KEYS = [
    *("Tab", "Shift+Tab", "Return", "Space", "Escape", "Backspace", "Del", "F2", "Home", "End"),
    *("Left", "Right", "Up", "Down", "Shift+Right", "PgUp", "PgDown", "Ctrl+A", "Ctrl+C", "Ctrl+V"),
]
ENDINGS = ("Ctrl+Q", "Ctrl+Shift+N")
"""Quit and New workspace, after which there is nothing to undo."""
NOT_A_NUMBER = re.compile(r"\bnan\b", re.IGNORECASE)


def in_sight(widget):
    """A level at a time: PySide keeps the wrappers that `findChildren` makes for as long as the
    widget that was asked, so asking the window would leak one for every scroll bar."""
    for child in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if child.isVisible():
            yield child
            yield from in_sight(child)


class Walk:
    """Actions do not wait for jobs, so that they also land in the middle of them."""

    def __init__(self, user, seed, folder, monkeypatch):
        self.user, self.window, self.folder = user, user.window, folder
        self.random = random.Random(seed)
        self.start = user.store.document
        self.recent = deque(maxlen=12)
        fresh = (folder / f"saved {number}" for number in count())
        self.files = sorted(asset("sample_data").iterdir())
        monkeypatch.setattr(
            QFileDialog, "getOpenFileName", lambda *_: (str(self.pick(self.files)), "")
        )
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(fresh)), ""))
        start_over = user.store.start_over

        def restart(document, *rest, **more):
            """A workspace from the recent files has a history of its own."""
            self.start = document
            start_over(document, *rest, **more)

        monkeypatch.setattr(user.store, "start_over", restart)
        fonts_only_on_this_thread(monkeypatch)
        self.weights = {
            self.press_button: 22,
            self.click_anywhere: 18,
            self.drag: 14,
            self.turn_wheel: 4,
            self.hover: 4,
            self.type: 14,
            self.choose: 8,
            self.press_keys: 12,
            self.command: 3,
            self.undo_or_redo: 4,
            self.open_example: 2,
            self.open_file: 1,
            self.cancel: 0.5,
            self.switch_language: 0.3,
            self.project: 0.3,
        }

    def step(self):
        self.random.choices(list(self.weights), list(self.weights.values()))[0]()
        QApplication.processEvents()
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.window.findChildren(QDialog):
            if dialog.isWindow() and dialog.isVisible():
                dialog.close()
        if self.random.random() < 0.7:
            self.user.wait()
        self.check()

    def check(self):
        assert not [t.path for t in self.user.tab.terms.shown() if math.isnan(t.value)]
        labels = [plain(label) for label in self.visible(QLabel) if "nan" in label.text().lower()]
        assert not [words for words in labels if NOT_A_NUMBER.search(words)]

    def check_saving_and_undoing(self):
        """Saving and opening gives the state back, and undoing everything gives the start."""
        store, path = self.user.store, self.folder / "walk.bayes"
        self.user.wait()
        now = store.work
        finish(saving(now, store.tables, path))
        workspace, tables = finish(load(path))
        assert workspace == now
        assert all(table.digest == store.tables[name].digest for name, table in tables.items())
        while store.history.last:
            store.undo()
            # As between two presses of a held key. Without a turn of the event loop, no replaced
            # widget is deleted, no finished job is let go, and the collector stays held.
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert store.document == self.start

    def pick(self, things):
        return self.random.choice(things) if things else None

    def visible(self, kind):
        return [w for w in in_sight(self.window) if isinstance(w, kind) and w.isEnabled()]

    def note(self, action, target=""):
        if isinstance(target, QWidget):
            named = target if target.accessibleName() else target.parentWidget()
            target = f"{type(named).__name__} {named.accessibleName()!r}"
        self.recent.append(f"{self.user.tab.name}/{self.user.tab.view.page}: {action} {target}")

    def surface(self):
        """A widget that takes the mouse at any point."""
        found = [
            widget.viewport() if isinstance(widget, QAbstractItemView | QGraphicsView) else widget
            for widget in self.visible(QWidget)
            if isinstance(widget, QAbstractItemView | QGraphicsView)
            or "mousePressEvent" in vars(type(widget))
        ]
        return self.pick([widget for widget in found if widget.width() and widget.height()])

    def point(self, widget):
        if (
            isinstance(widget, Plot)
            and widget.drawing
            and widget.handles
            and self.random.random() < 0.6
        ):
            handle = self.pick(widget.handles)
            return widget.drawing.frame.point(handle.x, handle.y).toPoint()
        return QPoint(*(self.random.randrange(side or 1) for side in widget.size().toTuple()))

    def press_button(self):
        button = self.pick(self.visible(QAbstractButton))
        if button and not getattr(button, "menu", lambda: None)():
            self.note("press", button)
            QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))

    def click_anywhere(self):
        if widget := self.surface():
            point = self.point(widget)
            self.note(f"click {point.toTuple()}", widget)
            shift = Qt.KeyboardModifier.ShiftModifier
            QTest.mouseClick(widget, LEFT, shift if self.random.random() < 0.1 else PLAIN, point)
            if self.random.random() < 0.2 and isValid(widget):
                QTest.mouseDClick(widget, LEFT, PLAIN, point)

    def drag(self):
        if widget := self.surface():
            self.note("drag", widget)
            QTest.mousePress(widget, LEFT, PLAIN, self.point(widget))
            for _ in range(3):
                end = self.point(widget) * 1.1
                QTest.mouseMove(widget, end)
                QApplication.processEvents()
                if not isValid(widget):  # A redraw has replaced it; the button must still go up.
                    QTest.mouseRelease(self.window, LEFT)
                    return
            if self.random.random() < 0.1:
                QTest.keyClick(widget, Qt.Key.Key_Escape)
            if isValid(widget):
                QTest.mouseRelease(widget, LEFT, PLAIN, end)

    def turn_wheel(self):
        if widget := self.surface():
            notches = self.pick([-3, -1, 1, 2, 8])
            self.note(f"wheel {notches}", widget)
            held = self.pick([PLAIN, Qt.KeyboardModifier.ControlModifier])
            self.user.wheel(widget, self.point(widget), notches, held)

    def hover(self):
        if widget := self.pick(self.visible(Plot)) or self.surface():
            point = self.point(widget)
            self.note(f"hover {point.toTuple()}", widget)
            self.user.hover(widget, point)

    def type(self):
        focused, words = QApplication.focusWidget(), self.pick(TEXTS)
        boxes = self.visible(QLineEdit) + self.visible(QPlainTextEdit)
        box = focused if isinstance(focused, QAbstractItemView) else self.pick(boxes)
        if box:
            self.note(f"type {words!r}", box)
            box.setFocus()
            if box in boxes:
                box.selectAll()
                QTest.keyClick(box, Qt.Key.Key_Backspace)
            # With no display, a completer's list can leave no widget with the focus.
            for character in words:
                if QApplication.focusWidget():
                    self.user.type(character)
            if QApplication.focusWidget():
                self.user.keys("Return")

    def choose(self):
        if (combo := self.pick(self.visible(QComboBox))) and combo.count():
            self.note("choose", combo)
            for _ in range(self.random.randint(1, 3)):
                if isValid(combo):
                    QTest.keyClick(combo, self.pick([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def press_keys(self):
        for keys in self.random.sample(KEYS, 2):
            focused = QApplication.focusWidget()
            if not getattr(focused, "menu", lambda: None)():
                self.note(f"key {keys}", focused or "")
                self.user.keys(keys)

    def command(self):
        entry = self.pick(
            [e for each in [*menus(self.window).values(), self.user.tab.commands()] for e in each]
        )
        while isinstance(entry, Submenu):
            entry = self.pick(list(entry.entries()))
        if (
            isinstance(entry, Command)
            and entry.keys not in ENDINGS
            and (entry.enabled or (lambda: True))()
        ):
            self.note("command", entry.label)
            entry.run()

    def undo_or_redo(self):
        keys = self.pick(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"])
        self.note(keys)
        self.user.keys(keys)

    def open_example(self):
        example = self.pick(examples())
        self.note("example", example.id)
        self.user.store.open_scene(example.scene(self.user.store.tables))

    def open_file(self):
        path = self.pick(self.files)
        self.note("drop", path.name)
        self.user.drop(path)

    def cancel(self):
        self.note("cancel")
        self.window.jobs.cancel()

    def switch_language(self):
        self.note("language")
        self.user.store.prefer(language="zh" if current_language() == "en" else "en")

    def project(self):
        self.note("F5")
        QTest.keyClick(self.window, Qt.Key.Key_F5)


def main(actions, seed):
    """Prints each kind of failure once, with the actions before it, and the memory in use."""
    import tempfile
    import traceback

    from pytest import MonkeyPatch

    from tests.ui.user import User
    from workbench.ui.shell.app import new_application, new_window
    from workbench.ui.shell.settings import HOME
    from workbench.workspace.preferences import Preferences

    folder, patch, failures, memory = Path(tempfile.mkdtemp()), MonkeyPatch(), set(), []
    patch.setenv(HOME, str(folder))
    app = new_application(headless=True, advice="")
    window = new_window(Preferences(language="en"))
    window.show()
    walk = Walk(User(window, patch), seed, folder, patch)

    def report(kind, error, trace):
        place = kind, *traceback.extract_tb(trace)[-1][:2]
        if place not in failures:
            failures.add(place)
            print(*walk.recent, "".join(traceback.format_exception(error)), sep="\n", flush=True)

    sys.excepthook = report
    for done in range(1, actions + 1):
        try:
            walk.step()
        except Exception:
            report(*sys.exc_info())
        if done % 250 == 0:
            try:
                walk.check_saving_and_undoing()
            except Exception:
                report(*sys.exc_info())
        if done % 1000 == 0:
            status = Path("/proc/self/status").read_text()
            memory.append(int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024)
            used = f"{memory[-1]:.0f} MB ({memory[-1] / memory[0]:.2f}× that after 1,000)"
            print(f"{done} actions, {used}, {len(app.allWidgets())} widgets", flush=True)
    window.jobs.shut_down()
    empty_clipboard()
    print(f"{len(failures)} kinds of failure")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
