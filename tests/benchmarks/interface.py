"""The interface, in a real window of 1920×1080 under Xvfb.

Each part runs in a process of its own, and these are wall-clock times, as a user meets them.
"""

import json
import os
import shutil
import subprocess
import sys
import time

from workbench.ui.shell.settings import HOME

from . import data
from .row import skipped, under, within

STALL, CANCEL = 0.1, 0.25

_STARTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

def until_painted(*_):
    watch = Watch()
    for window in QApplication.topLevelWidgets():
        # A graphics view is painted through its viewport.
        getattr(window, "viewport", lambda: window)().installEventFilter(watch)
    run_events()

run_events, QApplication.exec = QApplication.exec, until_painted
"""
# Unless stopped, PySide reads the source of every module that is imported after it. So each program
# first imports what it would have imported before PySide, had the watch not done so.
_OURS = f"""
import os; os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import workbench.engine.message, workbench.language
{_STARTED}
from workbench.__main__ import main; main([])
"""
_BARE = f"""
import numpy
{_STARTED}
import pyqtgraph as pg; app = QApplication([]); plot = pg.plot([0, 1]); app.exec()
"""


def rows():
    if not shutil.which("Xvfb"):
        yield skipped("The interface", "Xvfb is not installed")
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "3840x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        home = str(data.scratch("home"))
        environment = os.environ | {
            "DISPLAY": f":{int(server.stdout.readline())}",
            "QT_QPA_PLATFORM": "xcb",
            HOME: home,
            "PYTHONDONTWRITEBYTECODE": "",
        }
        try:
            yield from _rows(environment)
        finally:
            server.terminate()


def _rows(environment):
    def python(*arguments):
        began = time.perf_counter()
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=environment,
            check=True,
            timeout=1800,
            stdout=subprocess.PIPE,
        )
        return time.perf_counter() - began, done.stdout

    def probe(*arguments):
        return json.loads(python("-m", f"{__package__}.interface_probes", *arguments)[1])

    in_turn = [[python("-c", code)[0] for code in (_OURS, _BARE)] for _ in range(7)]
    ours, bare = map(min, zip(*in_turn, strict=True))
    yield within("Start to the first painted window", ours, "bare pyqtgraph", bare, 1.8)
    for tab, examples in probe("ticks").items():
        first = next(iter(examples.values()))
        name = _slowest(first)
        yield _tick(f"{tab}, first example: its slowest slider or drag ({name})", first[name], 1.5)
        every = {f"{id}, {name}": t for id, found in examples.items() for name, t in found.items()}
        name = _slowest(every)
        yield _tick(f"{tab}, the slowest of all {len(every)} ({name})", every[name], 3)
    drawn, times = probe("panning", data.csv_file(50_000, 2, numeric=2))
    yield _tick(f"Panning a decision map of {drawn:,} points", times, 4)
    files = {
        "1M × 20": data.csv_file(1_000_000, 20, numeric=2),
        "50,000 × 200 with gaps": data.csv_file(50_000, 200, missing=0.1, numeric=20),
        "pigs": data.network_file("pigs"),
    }
    for name, path in files.items():
        if not path:
            yield skipped(name, data.NO_CORPUS)
            continue
        found = probe("work", path)
        during = max(found["stalls"], key=found["stalls"].get)
        yield under(f"{name}: the longest stall ({during})", found["stalls"][during], STALL)
        yield under(
            f"{name}: the longest wait after Cancel", max(found["cancels"].values()), CANCEL
        )
        slowest = max(ours for ours, _ in found["ticks"].values())
        yield under(f"{name}: the slowest slider or drag", slowest, None)
        yield under(f"{name}: peak memory", found["memory"], None, "B")


def _slowest(ticks):
    return max(ticks, key=lambda name: ticks[name][0] / ticks[name][1])


def _tick(work, times, goal):
    return within(work, times[0], "three filled pyqtgraph curves", times[1], goal)
