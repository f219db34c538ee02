import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.ui.user import User, empty_clipboard
from workbench.ui.shell.app import new_window
from workbench.ui.shell.settings import HOME
from workbench.workspace.preferences import Preferences


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    """Someone at a fresh English window of 1366×768, with settings of their own."""
    monkeypatch.setenv(HOME, str(tmp_path / "home"))
    threads = threading.active_count()
    window = new_window(Preferences(language="en", theme="light"))
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    someone = User(window, monkeypatch)
    someone.wait()
    yield someone
    window.jobs.shut_down()
    empty_clipboard()
    window.hide()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert threading.active_count() <= threads, "a thread was left running"
