"""Starts Qt and the window, for a person or for a command that needs no display."""

import os
import sys
from argparse import Namespace
from dataclasses import replace

from PySide6.QtCore import (
    QEvent,
    QEventLoop,
    QMessageLogContext,
    Qt,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from workbench.engine.message import Message, Problem
from workbench.language import set_language
from workbench.ui.classroom.tour import start_tour
from workbench.ui.core import memory
from workbench.ui.core.store import Notice, Store
from workbench.workspace.examples import find_example
from workbench.workspace.preferences import Preferences

from .autosave import Autosave
from .error_log import report_failures_in
from .open_file import open_file
from .preload import Preload
from .settings import keep_preferences, load_preferences
from .window import Window, system_language


def run(arguments: Namespace, no_window_advice: str) -> int:
    example = find_example(arguments.example) if arguments.example else None
    headless = bool(arguments.screenshot or arguments.export)
    app = new_application(headless, no_window_advice)
    preferences = Preferences() if headless else load_preferences()
    chosen = {"language": arguments.lang, "theme": arguments.theme}
    window = new_window(replace(preferences, **{k: v for k, v in chosen.items() if v}))
    store = window.store
    report_failures_in(window)
    if example:
        store.open_scene(example.scene(store.tables))
        store.history.clear(store.state)
    if headless:
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, not has_offscreen_fonts())
        window.resize(*arguments.size)
    elif not preferences.geometry and window.screen().availableSize().height() <= window.height():
        window.setWindowState(Qt.WindowState.WindowMaximized)
    if arguments.present:
        window.projection.start(arguments.size if headless else None)
    window.show()
    memory.freeze()
    if not window.jobs.running:
        memory.release()
    if arguments.file:
        open_file(window, arguments.file)
    if not headless:
        keep_preferences(store)
        Autosave(window)
        if not (arguments.file or arguments.present):
            offer_tour(window)
        Preload(window)
        return app.exec()
    try:
        settle(window)
        if window.services.refusal:
            raise window.services.refusal
        if arguments.export:
            from workbench.ui.export.command_line import export_as_told

            export_as_told(window.tab, arguments)
            settle(window)
        if arguments.screenshot and not window.grab().save(str(arguments.screenshot)):
            raise Problem("“{path}” could not be written.", path=str(arguments.screenshot))
    finally:
        window.jobs.shut_down()
    return 0


def offer_tour(window: Window) -> None:
    def start() -> None:
        window.notices.withdraw(notice)
        start_tour(window.store)

    def withdraw_once_at_work() -> None:
        if window.store.preferences.recent_files:
            window.notices.withdraw(notice)

    words = Message("New here? A guided lesson leads from Bayes’ rule to EM, a scene at a time.")
    notice = Notice(words, "info", ((Message("Open the guided lesson"), start),))
    if not window.store.preferences.lesson_offered:
        window.store.prefer(lesson_offered=True)
        window.notices.tell(notice)
        window.store.preferences_changed.connect(withdraw_once_at_work)


def new_window(preferences: Preferences) -> Window:
    # The first examples come in the interface's language.
    set_language(preferences.language or system_language())
    return Window(Store(preferences))


def settle(window: Window) -> None:
    """Wait until no job runs and the layout is at rest."""
    quiet = 0
    # Nested layouts come to rest a level at a time, one in each turn of the loop.
    while quiet < 8:
        quiet = 0 if window.jobs.running else quiet + 1
        flags = QEventLoop.ProcessEventsFlag
        QApplication.processEvents(flags.AllEvents if quiet else flags.WaitForMoreEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def has_offscreen_fonts() -> bool:
    """On Windows, Qt's offscreen platform finds no fonts, and silently paints no text."""
    return sys.platform != "win32"


def thread_turn() -> float:
    """Short, to keep the window quick while a job runs. Windows counts in whole milliseconds,
    and would take less than one as no wait at all."""
    return 0.001 if sys.platform == "win32" else 0.0002


def new_application(headless: bool, advice: str) -> QApplication:
    """Qt aborts the process where it cannot open a window, so its last words are replaced."""
    said: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, words: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(advice, *(f"(Qt: {line})" for line in said[:1]), sep="\n", file=sys.stderr)
            os._exit(1)
        said.append(words)

    sys.setswitchinterval(thread_turn())
    memory.use_one_heap()
    qInstallMessageHandler(listen)
    platform = ["-platform", "offscreen"] if headless and has_offscreen_fonts() else []
    app = QApplication(["bayes-workbench", *platform])
    if not headless:
        qInstallMessageHandler(None)
    app.setOrganizationName("bayes-workbench")
    app.setApplicationName("bayes-workbench")
    return app
