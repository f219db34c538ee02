"""Uses a large file in every tab, and times the event loop's stalls and the waits after Cancel."""

from functools import partial
from itertools import pairwise
from time import perf_counter

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog

from tests.ui.user import LEFT
from workbench.ui.shell.open_file import open_file

from .data import scratch

PATIENCE = 1.5
"""Seconds that a step's work gets before it is cancelled."""


class Stopwatch:
    """A timer beats every 5 ms, and a stall is the time between two beats."""

    def __init__(self, user):
        self.user, self.stalls, self.cancels = user, {}, {}
        self._beats = []
        self._timer = QTimer(interval=5, timeout=self.beat)
        self._timer.start()

    def beat(self):
        self._beats.append(perf_counter())

    def do(self, label, start, patience=PATIENCE, busy=bool):
        jobs, self._beats = self.user.window.jobs, []
        self.beat()
        start()
        _wait(lambda: (jobs.running or busy()) and perf_counter() - self._beats[0] < patience)
        if jobs.running:
            asked, cancelled = perf_counter(), set(jobs.running)
            jobs.cancel()
            _wait(lambda: cancelled & set(jobs.running))
            self.cancels[label] = perf_counter() - asked
        self.user.wait()
        self.beat()
        self.stalls[label] = max(b - a for a, b in pairwise(self._beats))

    def press(self, *names, patience=PATIENCE):
        for name in names:
            click = partial(QTest.mouseClick, self.user.find(name, QAbstractButton), LEFT)
            self.do(self._label(name), click, patience)

    def choose(self, name, option):
        combo = self.user.find(name, QComboBox)
        QTest.mouseClick(combo, LEFT)
        combo.view().setCurrentIndex(combo.model().index(combo.findText(option), 0))
        self.do(self._label(option), partial(QTest.keyClick, combo.view(), Qt.Key.Key_Return))

    def turn_to(self, tab):
        self.do(f"{tab}: turning to it", partial(self.user.window.show_tab, tab))

    def open(self, path):
        start = partial(open_file, self.user.window, path)
        self.do(f"opening {path.suffix}, cancelled", start, patience=0.1)
        self.do(f"opening {path.suffix}", start, patience=600)

    def save_and_reopen(self):
        self.turn_to("classifier" if self.user.tab.name == "em" else self.user.tab.name)
        path = scratch("heavy.bayes")
        QFileDialog.getSaveFileName = lambda *_: (str(path), "")
        self.do("saving", self.user.window.file.save, patience=600)
        self.open(self.user.window.file.path)

    def _label(self, name):
        return f"{self.user.tab.name}: {name}"


def _wait(waiting):
    while waiting():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def use_table(watch):
    user = watch.user
    name, numeric = user.tab.document.table, "numeric" in user.tab.table.kinds.values()
    watch.press("Decision map", "Distributions", "Predict a file", "Evaluate", "Product terms")
    watch.press("Columns", "Losses", "AODE")
    watch.press("TAN", patience=10)
    watch.press("Structure")
    watch.turn_to("network")
    watch.choose("Table", name)
    if len(user.tab.editor.free_columns()) > 1:
        watch.press("All columns", patience=5)
    watch.press("Learn", patience=5)
    watch.press("Search")
    watch.turn_to("estimation")
    for model in ("Coin", "Normal mean")[: 1 + numeric]:
        watch.press(model)
        watch.choose("Source", "A table’s column")
        watch.choose("Table", name)
        watch.press("As data grows", "Prior and posterior")
    watch.turn_to("em")
    if numeric:
        watch.press("Gaussian mixture", "Table")
    watch.choose("Table", name)


def use_network(watch):
    watch.press("Most probable", "Arrange", "Inference steps", "Independence", "Beliefs")
    watch.press("Sample rows", "Sample", "Learn")
