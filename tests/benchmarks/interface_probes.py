"""The measurements that interface.py makes inside a window. Each prints JSON."""

import json
import resource
import sys
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.user import LEFT, PLAIN, User
from workbench.results.figure import Points
from workbench.ui.plot.widget import Plot
from workbench.ui.shell.app import new_application, new_window
from workbench.ui.shell.autosave import Autosave
from workbench.ui.shell.preload import Preload
from workbench.ui.tabs.network.canvas_widget import Canvas
from workbench.ui.widgets.number_controls import Track
from workbench.workspace.examples import examples
from workbench.workspace.preferences import Preferences

from .heavy_use import Stopwatch, use_network, use_table

TICKS = 15


def painted(change):
    """Seconds from a change to its frame. The second pass paints what the first laid out."""
    began = perf_counter()
    change()
    QApplication.processEvents()
    QApplication.processEvents()
    return perf_counter() - began


class Bare:
    """Three filled pyqtgraph curves, in a window of the same size beside ours."""

    def __init__(self):
        self.plot, self.x = pyqtgraph.plot(background="w"), np.linspace(0, 1, 400)
        self.plot.setAntialiasing(True)
        self.plot.setGeometry(1920, 0, 1920, 1080)
        self.plot.setRange(xRange=(0, 1), yRange=(0, 1.1))
        style = {"pen": pyqtgraph.mkPen("b", width=2), "brush": (0, 0, 255, 40), "fillLevel": 0}
        self.curves = [self.plot.plot(antialias=True, **style) for _ in range(3)]
        QTest.qWaitForWindowExposed(self.plot)

    def move(self, tick):
        for place, curve in enumerate(self.curves):
            curve.setData(self.x, np.exp(-50 * (self.x - 0.2 * (place + 1) - tick / 200) ** 2))

    def ticks(self):
        return [painted(lambda tick=tick: self.move(tick)) for tick in range(5)]


def someone():
    window = new_window(Preferences(language="en"))
    window.setGeometry(0, 0, 1920, 1080)
    window.show()
    QTest.qWaitForWindowExposed(window)
    return User(window)


def drag(user, bare, widget, start, step):
    """The mean tick of a drag, and the median of the bare curves just before and after it.

    The mean counts the ticks in which the tables catch up. The machine's speed drifts, so only
    times that were taken together can be compared.
    """
    before, theirs = (user.store.history.done, user.store.view), bare.ticks()
    QTest.mousePress(widget, LEFT, PLAIN, start)
    user.wait()
    times = []
    for tick in range(1, TICKS + 1):
        times.append(painted(lambda tick=tick: QTest.mouseMove(widget, start + step * tick)))
    user.release(widget, start + step * TICKS)
    while user.store.history.done > before[0]:
        user.store.undo()
    user.store.show(before[1])
    user.wait()
    return mean(times), median(theirs + bare.ticks())


def drags(user, bare):
    found = {}
    for widget in (
        user.tab.findChildren(Track) + user.tab.findChildren(Plot) + user.tab.findChildren(Canvas)
    ):
        if not widget.isVisible():
            continue
        if isinstance(widget, Track):
            start, step = QPoint(30, 8), QPoint(9, 0)
        elif isinstance(widget, Canvas):
            start, step = node_grip(widget), QPoint(3, 2)
        elif widget.handles and widget.drawing:
            start = widget.drawing.frame.point(widget.handles[0].x, widget.handles[0].y).toPoint()
            step = QPoint(7, -7)
        else:
            continue
        found[widget.accessibleName()] = drag(user, bare, widget, start, step)
    return found


def node_grip(canvas):
    box = canvas.diagram.rect(next(iter(canvas.diagram.nodes)))
    return canvas.camera.to_screen(QPointF(box.center().x(), box.top() + 16)).toPoint()


def ticks(*ids):
    bare, user, found = Bare(), someone(), {}
    for example in examples():
        if example.id in ids or not ids:
            user.example(example.id)
            found.setdefault(example.tab, {})[example.id] = drags(user, bare)
    return found


def panning(name):
    """The decision map of a table, dragged with all its rows in sight."""
    bare, user = Bare(), someone()
    user.example("iris-map")
    user.drop(name)
    user.click(user.tab.stack.buttons["map"])
    plot = user.plot
    drawn = sum(len(mark.x) for mark in plot.drawing.marks if isinstance(mark, Points))
    start = plot.drawing.frame.rect.topLeft().toPoint() + QPoint(30, 30)
    times = drag(user, bare, plot, start, QPoint(11, 4))
    assert plot.zoom, "the plot did not pan"
    return drawn, times


def work(name):
    """Open the file in a window that has just started, and use it."""
    user, path = someone(), Path(name)
    Autosave(user.window)
    watch, preload = Stopwatch(user), Preload(user.window)
    watch.do("building the tabs", lambda: None, patience=600, busy=preload.timer.isActive)
    watch.open(path)
    ticks = drags(user, Bare())
    (use_table if path.suffix == ".csv" else use_network)(watch)
    watch.save_and_reopen()
    user.window.jobs.shut_down()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return {"stalls": watch.stalls, "cancels": watch.cancels, "ticks": ticks, "memory": memory}


if __name__ == "__main__":
    app = new_application(headless=False, advice="No window can open.")
    probe = {"ticks": ticks, "panning": panning, "work": work}[sys.argv[1]]
    print(json.dumps(probe(*sys.argv[2:])))
