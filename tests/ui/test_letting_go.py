"""What the window lets go of."""

import ctypes
import gc
import subprocess
import sys
import weakref

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.classroom.test_keeping import answer
from workbench.results.notation import Text
from workbench.ui.core import theme
from workbench.ui.widgets.layout import Flow, column, empty, holding
from workbench.ui.widgets.math_layout import lay_out


def test_the_program_keeps_no_source_of_the_libraries_it_imports(tmp_path):
    program = (
        "import linecache, sys; from workbench.__main__ import main; main(sys.argv[1:]);"
        "print(*linecache.cache)"
    )
    command = [sys.executable, "-c", program, "--screenshot", tmp_path / "window.png"]
    kept = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert (tmp_path / "window.png").exists()
    assert "pyqtgraph" not in kept


@pytest.mark.parametrize("projected_to_the_end", [False, True])
def test_a_projected_table_goes_with_its_workspace(user, tmp_path, projected_to_the_end):
    pd.DataFrame({"a": list("xyxyxx"), "c": list("uuvvuv")}).to_csv(tmp_path / "t.csv", index=False)
    user.example("watermelon-naive")
    user.drop(tmp_path / "t.csv")
    table = weakref.ref(user.tab.table)
    user.keys("F5")
    assert user.tab.terms.trail
    if not projected_to_the_end:
        user.keys("F5")
    user.keys("Ctrl+Shift+N")
    answer(user, "Don’t save")
    gc.collect()
    assert table() is None


def test_what_was_laid_out_for_a_look_goes_with_it(user):
    glyphs = weakref.ref(lay_out(Text("shown nowhere"), theme.BODY))
    assert glyphs()
    user.keys("F5")
    assert glyphs() is None


class HeapInfo(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in (*"abcdefg", "used", "free", "top")]


def emptied(*widgets):
    empty(layout := column(*widgets, None))
    return layout


@pytest.mark.parametrize("layout", [Flow, emptied])
def test_a_layout_leaves_no_items_on_the_heap(qapp, layout):
    info = sys.platform == "linux" and getattr(ctypes.CDLL(None), "mallinfo2", None)
    if not info:
        pytest.skip("only glibc tells the bytes in use")
    info.restype = HeapInfo

    def used_after_a_thousand_items():
        for _ in range(100):
            frame = holding(layout(*(QWidget() for _ in range(10))))
            frame.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        gc.collect()
        return info().used

    growth = np.diff([used_after_a_thousand_items() for _ in range(6)])
    assert np.median(growth) < 20_000  # An item takes 96 bytes.
