"""What keeps the window answering on large inputs. `benchmarks/limits.py` has the times."""

import gc
import threading

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from workbench.engine.classifier.factors import Factors
from workbench.ui.core import jobs, memory
from workbench.ui.widgets.cells import measure
from workbench.workspace.examples import find_example


def test_a_job_waits_while_the_window_is_busy_but_not_for_ever(user, monkeypatch):
    now, steps, slept = [0.0], [], threading.Semaphore(0)

    def work():
        for step in range(3):
            steps.append(step)
            now[0] += 0.1
            yield

    monkeypatch.setattr(jobs, "perf_counter", lambda: now[0])
    monkeypatch.setattr(jobs, "sleep", lambda _: slept.release())
    user.window.jobs._heard = 0
    job = user.window.jobs.launch(jobs.Job("", work, lambda job: None))
    assert slept.acquire(timeout=20) and steps == [0]
    now[0] += 5
    assert job.finished.wait(20) and steps == [0, 1, 2]


def test_a_large_result_is_hidden_from_the_collector_until_a_pause(user, qtbot):
    memory.collect_all()
    before, frozen, held = gc.get_freeze_count(), threading.Event(), []

    def work():
        held.extend([] for _ in range(300_000))
        for each in held:
            each.append(each)
        frozen.wait(20)

    user.window.jobs.launch(jobs.Job("", work, lambda job: None))
    qtbot.waitUntil(lambda: gc.get_freeze_count() > before + 150_000, timeout=20_000)
    frozen.set()
    user.wait()
    held.clear()
    user.window._upkeep.pause.start(0)
    qtbot.waitUntil(lambda: gc.get_freeze_count() < before + 50_000, timeout=20_000)


@pytest.fixture
def hundred_classes(user, tmp_path):
    random = np.random.default_rng(0)
    columns = {f"x{i}": random.choice(list("abcdefgh"), 3000) for i in range(6)}
    frame = pd.DataFrame(columns | {"y": [f"c{i % 100:02}" for i in range(3000)]})
    frame.to_csv(tmp_path / "many.csv", index=False)
    user.drop(tmp_path / "many.csv")
    return frame


def test_a_wide_table_makes_its_columns_as_they_come_into_sight(user, hundred_classes, monkeypatch):
    made, fraction = set(), Factors.fraction
    monkeypatch.setattr(Factors, "fraction", lambda *given: made.add(given[2]) or fraction(*given))
    user.click("Model tables")
    table = user.table_in("tables")
    assert 5 < len(made) < 40
    user.click_cell(table, 1, 2)
    QTest.keyClick(table, Qt.Key.Key_End)
    user.wait()
    cell, own = table.cell(1, 101), hundred_classes.query("y == 'c99'")
    assert user.opened.path == cell.term.path
    value = table.model().index(1, 1).data()
    assert cell.term.value == pytest.approx(((own.x0 == value).sum() + 1) / (30 + 8))
    assert table.columnWidth(101) >= measure(cell, user.tab.display)
    assert not made & set(range(45, 55))


def test_a_wide_table_on_the_projector_is_not_made_whole(user, hundred_classes, monkeypatch):
    user.click("Model tables")
    made, fraction = set(), Factors.fraction
    monkeypatch.setattr(Factors, "fraction", lambda *given: made.add(given[1]) or fraction(*given))
    user.window.projection.start((1280, 720))
    user.wait()
    table = user.table_in("tables")
    assert 20 < len([path for path in made if path.startswith("table/")]) < 48 * 100 / 4
    assert not table.horizontalScrollBar().maximum()


def test_a_slide_that_waits_for_its_numbers_says_what_is_running(user, monkeypatch, qtbot):
    user.keys("F5")
    free, run = threading.Event(), jobs.Job.run

    def slowly(job, *rest):
        if str(job.label) == "Testing the models":
            free.wait(20)
        run(job, *rest)

    monkeypatch.setattr(jobs.Job, "run", slowly)
    user.store.open_scene(find_example("xor-evaluate").scene(user.store.tables))
    qtbot.waitUntil(lambda: user.headline == "Testing the models…", timeout=20_000)
    assert not user.tab.working.sentence.text()
    free.set()
    user.wait()
    assert user.headline.startswith("TAN is right")


def test_a_far_number_of_a_large_table_stays_open_and_is_paged_to(user, hundred_classes, tmp_path):
    user.click("Model tables")
    table = user.table_in("tables")
    user.click_cell(table, 45, 90)
    path = user.opened.path
    user.will_pick(tmp_path / "work.bayes")
    user.keys("Ctrl+S")
    user.keys("Ctrl+Shift+N")
    user.drop(tmp_path / "work.bayes")
    assert user.opened.path == path
    table = user.table_in("tables")
    user.keys("End", table.horizontalScrollBar())
    assert table.horizontalScrollBar().value() == table.horizontalScrollBar().maximum()
    user.keys("F5")
    shown = user.table_in("tables").form
    assert user.opened.path == path and path in [each.path for each in shown.terms(len(shown.rows))]


def test_no_job_starts_once_the_window_has_closed(user):
    user.keys("Ctrl+Q")
    job = user.window.jobs.launch(jobs.Job("", list, print))
    assert job.cancelled and not user.window.jobs.running
