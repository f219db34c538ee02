import time
from io import BytesIO

import docx
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSpinBox,
)

from tests.report.homework.reading import TABLES, of_kind, papers, scene_of, text_of
from tests.ui.user import plain
from workbench.engine.work import finish
from workbench.report.blocks import Item
from workbench.report.homework.paper import Homework, copies
from workbench.ui.classroom.homework.dialog import HomeworkDialog
from workbench.ui.classroom.number_menu import term_at
from workbench.ui.export.homework import both_files
from workbench.ui.export.pdf import feet, pages
from workbench.ui.widgets.term_table import TermTable
from workbench.ui.widgets.tiles import TileCard
from workbench.workspace.examples import examples
from workbench.workspace.saving.file import load, save

ASK = "Ask for this number in homework"
ONE_OF_EACH = "coin-prior-against-data", "li-hang", "explaining-away", "em-hard"


def ask(user, widget, point, reason=QContextMenuEvent.Reason.Mouse):
    QApplication.sendEvent(widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point)))
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text() == ASK)
    user.click(menu, menu.actionGeometry(action).center())


def spot_of(widget, path):
    points = (
        QPoint(x, y) for y in range(4, widget.height(), 7) for x in range(4, widget.width(), 7)
    )
    return next(
        p for p in points if (t := term_at(widget, widget.mapToGlobal(p))) and t.path == path
    )


def asked(user):
    return [each.path for each in user.tab.view.asked]


def settled(user):
    dialog = next(each for each in user.window.findChildren(HomeworkDialog) if each.isVisible())
    while dialog.busy:
        time.sleep(0.01)
        user.wait()
    return dialog


def opened(user):
    user.menu("Export", "Homework…")
    return settled(user)


def set_number(user, name, digits):
    box = user.find(name, QSpinBox)
    user.keys("Ctrl+A", box)
    user.type(digits, box)


@pytest.fixture
def teacher(user):
    for example in ONE_OF_EACH:
        user.example(example)
        user.keys("Ctrl+M")
    return user


def test_a_number_is_asked_for_wherever_it_stands(user):
    user.example("coin-prior-against-data")
    ask(user, user.tab.headline, spot_of(user.tab.headline, "coin/map"))
    tile = next(t for t in user.tab.findChildren(TileCard) if t.terms[0].path == "coin/mle")
    ask(user, tile, QPoint(5, 5))
    assert asked(user) == ["coin/map", "coin/mle"]
    ask(user, tile, QPoint(5, 5))
    assert asked(user) == ["coin/map"]

    user.example("asia")
    canvas = user.tab.canvas
    ask(user, canvas, spot_of(canvas, "belief/lung/0"))
    assert asked(user) == ["belief/lung/0"]

    user.example("watermelon-naive")
    table = next(each for each in user.tab.findChildren(TermTable) if each.isVisible())
    ask(user, table.viewport(), spot_of(table, "factor/1/0") - table.viewport().pos())
    formula = user.tab.working.formula
    ask(user, formula, spot_of(formula, "factor/5/0/count"))
    ask(user, table, QPoint(0, 0), QContextMenuEvent.Reason.Keyboard)
    assert asked(user) == ["factor/1/0", "factor/5/0/count", user.opened.path]
    dialog = opened(user)
    assert len(of_kind(dialog.blocks, Item)) == 3
    items = dialog.questions.items
    assert items.count() == 3 and items.item(0).text().startswith("(a) Find P(")
    user.click(items.viewport(), items.visualItemRect(items.item(1)).center())
    user.keys("Delete", items)
    assert len(of_kind(settled(user).blocks, Item)) == items.count() == 2
    assert "factor/5/0/count" not in asked(user)
    user.click("Ask the usual")
    assert "Find the priors." in text_of(settled(user).blocks) and not asked(user)


def test_a_lesson_becomes_one_sheet_and_one_key(teacher, tmp_path):
    dialog = opened(teacher)
    assert "Question 4" in text_of(dialog.blocks) and "a burglary" in text_of(dialog.blocks)
    questions = dialog.questions.list
    questions.setCurrentRow(2)
    assert dialog.findChild(QScrollArea).verticalScrollBar().value() > 400
    teacher.keys("Space", questions)
    assert "Question 4" not in text_of(settled(teacher).blocks)
    teacher.click("Answer key")
    assert "1/15 > 1/45" in text_of(settled(teacher).blocks)
    teacher.will_pick(tmp_path / "week 3.md")
    teacher.click("Save the sheet and the key…")
    sheet, key = (
        (tmp_path / f"week 3{end}.md").read_text("utf-8") for end in ("", " - Answer key")
    )
    assert "0.03087" in key and "0.03087" not in sheet and "burglary" not in sheet + key


def test_the_statement_and_the_asked_numbers_are_the_scenes_and_are_saved(teacher, tmp_path):
    ask(teacher, teacher.tab.working, QPoint(3, 3))
    opened(teacher)
    box = teacher.find("Problem statement", QPlainTextEdit)
    teacher.keys("Ctrl+A", box)
    teacher.type("<i>Two</i> coins", box)
    dialog = settled(teacher)
    assert "<i>Two</i> coins" in text_of(dialog.blocks)
    teacher.keys("Escape", dialog)
    work, tables = teacher.store.work, teacher.store.tables
    finish(save(work, {digest: tables[digest] for digest in work.digests}, tmp_path / "a.bayes"))
    last = finish(load(tmp_path / "a.bayes"))[0].lesson.scenes[-1]
    assert last.statement.en == "<i>Two</i> coins" and len(last.view.em.asked) == 1
    teacher.menu("Edit", "Undo")
    assert teacher.store.lesson.scenes[-1].statement.en.startswith("There are two coins")


def test_a_statement_for_what_the_window_shows_makes_it_a_scene(user):
    opened(user)
    user.type("Toss it.", user.find("Problem statement", QPlainTextEdit))
    assert "Toss it." in text_of(settled(user).blocks)
    assert [str(scene.statement) for scene in user.store.lesson.scenes] == ["Toss it."]


def test_a_students_version_opens_as_a_scene(teacher, tmp_path):
    dialog = opened(teacher)
    (roster := tmp_path / "class.csv").write_text("score\n1\n2\n")
    teacher.will_pick(roster)
    teacher.choose("Versions", "A version for each student")
    assert "no students’ names" in plain(settled(teacher).remark)
    roster.write_text("name,id\nAnn,07\nBo,08\n")
    teacher.will_pick(roster)
    teacher.click("Students…")
    settled(teacher)
    teacher.choose("Version", "Version 2 · Bo")
    teacher.click("Answer key")
    key = text_of(settled(teacher).blocks)
    assert "Bo 08" in key and not plain(dialog.remark)
    dialog.questions.list.setCurrentRow(1)
    teacher.click("Open as a scene")
    assert teacher.tab.name == "classifier" and "version 2" in teacher.notices
    assert (
        teacher.tab.result.answers[0].text()
        in key.partition("Question 2")[2].partition("Question 3")[0]
    )
    assert teacher.store.document.digest_of(
        teacher.tab.document.table
    ) != teacher.store.document.digest_of("Li Hang")
    assert "Ann" in text_of(opened(teacher).blocks)


def test_the_window_opens_again_as_it_was_left(teacher):
    dialog = opened(teacher)
    teacher.type("!", teacher.find("Title", QLineEdit))
    teacher.keys("Space", dialog.questions.list)
    teacher.choose("Versions", "A number of versions")
    set_number(teacher, "Seed", "77")
    before = text_of(settled(teacher).blocks)
    assert "!" in before and "Version 1" in before and "Question 4" not in before
    teacher.keys("Escape", dialog)
    assert text_of(opened(teacher).blocks) == before


def test_many_versions_show_progress_and_can_be_cancelled(teacher, qtbot):
    dialog = opened(teacher)
    teacher.choose("Versions", "A number of versions")
    settled(teacher)
    set_number(teacher, "How many", "500")
    bar = dialog.findChild(QProgressBar)
    qtbot.waitUntil(lambda: bar.isVisible() and bar.value() > 0, timeout=60_000)
    cancel = next(b for b in dialog.findChildren(QPushButton) if b.text() == "Cancel")
    teacher.click(cancel)
    assert "Cancelled" in plain(dialog.remark) and not teacher.window.jobs.running


def test_each_version_names_and_counts_its_own_pages(user):
    laid_out = pages(papers(*map(scene_of, ONE_OF_EACH[:2] * 2), count=2)[0])
    each = len(laid_out) // 2
    assert each > 1 and feet(laid_out) == [
        f"Homework · Version {v} · {page + 1} / {each}" for v in (1, 2) for page in range(each)
    ]


def test_word_names_each_version_and_its_progress_only_rises(user, tmp_path):
    homework, path = Homework("Week 3", [scene_of("explaining-away")], count=2), tmp_path / "a.docx"
    work = both_files(homework, finish(copies(homework, TABLES)), path, lambda work: work)
    shares = []
    with pytest.raises(StopIteration) as end:
        while True:
            shares.append(next(work))
    assert shares == sorted(shares) and shares[-1] > 0.95
    sections = docx.Document(BytesIO(end.value.value[path])).sections
    assert [each.footer.paragraphs[0].text for each in sections] == [
        "Week 3 · Version 1 · ",
        "Week 3 · Version 2 · ",
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_examples_key_fits_two_pages(user, language):
    user.store.prefer(language=language)
    user.wait()
    for example in examples():
        assert len(pages(papers(scene_of(example.id))[1])) <= 2, example.id
