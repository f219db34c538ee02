import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from tests.ui.user import fonts_only_on_this_thread
from workbench.ui.export.commands import start_export
from workbench.ui.tabs.network.canvas import painting

FREED_BY_A_JOB = """
from threading import Thread
from tests.ui.test_memory import resident
from workbench.ui.core import memory
from workbench.ui.shell.app import new_application

def job():
    for _ in range(2):
        b"x" * (30 << 20)

app, before = new_application(headless=True, advice=""), resident()
(thread := Thread(target=job)).start()
thread.join()
memory.trim()
print(resident() - before)
"""


def resident():
    return int(re.search(r"RssAnon:\s+(\d+)", Path("/proc/self/status").read_text())[1]) >> 10


@pytest.mark.skipif(sys.platform != "linux", reason="only glibc keeps what is freed")
def test_freed_memory_between_live_blocks_goes_back_to_the_system(user, qtbot):
    blocks = [b"x" * 50_000 for _ in range(2000)]
    full, kept = resident(), blocks[::10]
    del blocks
    user.example("coin-one-toss")
    qtbot.waitUntil(lambda: resident() < full - 40, timeout=20_000)
    assert len(kept) == 200


@pytest.mark.skipif(sys.platform != "linux", reason="only glibc keeps what is freed")
def test_what_a_job_has_freed_goes_back_too():
    root = Path(__file__).parents[2]
    assert int(subprocess.check_output([sys.executable, "-c", FREED_BY_A_JOB], cwd=root)) < 10


def test_a_rebuilt_window_keeps_no_old_menus_or_fonts(user):
    def held():
        menus = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMenu)]
        maps = Path("/proc/self/maps")
        return len(menus), maps.read_text().count("/fonts/") if maps.exists() else 0

    def present(times):
        for _ in range(times):
            user.keys("F5")
            user.keys("F5")
            user.find("Export").menu()
        return held()

    (menus, fonts), (later_menus, later_fonts) = present(1), present(4)
    assert later_menus <= menus and later_fonts <= fonts + 4


@pytest.mark.parametrize("name", ["asia.html", "asia.pdf"])
def test_an_export_loads_no_font_on_its_own_thread(user, monkeypatch, tmp_path, name):
    user.example("asia")
    painting._width.cache_clear()
    painting._font.cache_clear()
    fonts_only_on_this_thread(monkeypatch)
    start_export(user.tab, tmp_path / name, questions=False)
    user.wait()
    assert (tmp_path / name).stat().st_size > 10_000
