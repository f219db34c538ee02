"""A user's steps in the real window. The trial runs it with the download's own Python, and gives
it a folder that holds a GBK table."""

import runpy
import sys
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from workbench.ui.export.commands import KINDS, export
from workbench.ui.shell.app import new_application, new_window, settle
from workbench.ui.shell.help import show_help
from workbench.ui.shell.open_file import open_file
from workbench.ui.shell.window import Window
from workbench.workspace.examples import examples
from workbench.workspace.preferences import Preferences


def opened(path: Path) -> Window:
    window = new_window(Preferences(theme="light"))
    window.show()
    assert QTest.qWaitForWindowExposed(window, 60_000), "no window"
    open_file(window, path)
    settle(window)
    assert not window.services.refusal, window.services.refusal
    return window


def keep_and_export(folder: Path) -> Window:
    first = opened(folder / "西瓜.csv")
    table = first.tab.table
    assert table is not None and table["色泽"].text(0) == "青绿", "the table was misread"
    saved = folder / "作业.bayes"
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(saved), "")):
        first.file.save()
        settle(first)
    first.hide()
    window = opened(saved)
    assert window.store.document == first.store.document, "the workspace came back changed"
    for _, suffixes in KINDS:
        export(window.tab, folder / f"解答{next(iter(suffixes))}")
    window.grab().save(str(folder / "window.png"))
    print("ok: the window, a GBK table, a workspace and every kind of export")
    return window


def show_every_example(window: Window, folder: Path) -> None:
    views = 0
    for example in examples():
        window.store.open_scene(example.scene(window.store.tables))
        settle(window)
        window.grab().save(str(folder / f"{example.id}.png"))
        for button in window.tab.stack.buttons.values():
            if button.isVisible():
                QTest.mouseClick(button, Qt.MouseButton.LeftButton)
                settle(window)
                window.repaint()
                views += 1
    print(f"ok: {len(examples())} examples in {views} views")


def main(folder: Path) -> None:
    failures: list[BaseException] = []

    def note(kind: type[BaseException], error: BaseException, trace: object) -> None:
        failures.append(error)
        sys.__excepthook__(kind, error, error.__traceback__)

    sys.excepthook = note
    runpy.run_path(str(Path(__file__).with_name("imports.py")))["import_everything"]()
    new_application(headless=False, advice="")
    window = keep_and_export(folder)
    (pictures := folder / "examples").mkdir()
    show_every_example(window, pictures)
    show_help(window)
    settle(window)
    window.jobs.shut_down()
    sys.exit(bool(failures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
