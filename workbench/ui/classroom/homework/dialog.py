"""Choose the scenes and the versions, read the preview, and save the sheet with its key."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QDialog, QProgressBar, QWidget

from workbench.engine.message import Message, Problem, Words
from workbench.engine.work import Work
from workbench.language import text
from workbench.report.blocks import Block
from workbench.report.homework.paper import Copy, Homework, copies, key, sheet
from workbench.ui.classroom.stage import Stage
from workbench.ui.core import theme
from workbench.ui.core.file_dialogs import ask_to_save, may_replace
from workbench.ui.core.jobs import Job
from workbench.ui.core.rich_text import caption, describe
from workbench.ui.core.text_entry import TextEntry
from workbench.ui.export.commands import KINDS, Files, file_name, painting_for, write_files
from workbench.ui.export.homework import KEY, SHEET, both_files, graph_picture, key_beside
from workbench.ui.export.pdf import Strip, paginated
from workbench.ui.widgets.buttons import Button, TabButton
from workbench.ui.widgets.choice_controls import Combo
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import column, holding, row, scrolling
from workbench.workspace.tab import Phrase
from workbench.workspace.table_store import TableStore

from .choices import choices_of
from .preview import Pages
from .questions import Questions
from .versions import Versions

T = TypeVar("T")
_PAUSE = 200
"""Milliseconds after a change, so that typing a count does not start a job for each digit."""


@dataclass(frozen=True)
class Made:
    """The versions, which last while only the words around them change."""

    numbers: Homework
    copies: Sequence[Copy]
    tables: TableStore


class HomeworkDialog(QDialog):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.services.window)
        self._services, self._store = stage.services, stage.store
        self._made: Made | None = None
        self._job: Job[Any] | None = None
        self._shows_key = False
        self.blocks: Sequence[Block] = ()
        """Those of the preview."""
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(text(Message("Homework")))
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._preview)
        self._choices = choices = choices_of(self._store)
        self.questions = Questions(stage, choices)
        self.versions = Versions(stage.services, choices)
        settings, preview, foot = self._settings(), self._previewer(), self._foot()
        self.setLayout(
            column((row(settings, (preview, 1), gap=16), 1), foot, gap=10, margins=(16, 12))
        )
        window = stage.services.window
        self.resize(
            min(theme.px(1080), window.width() - 40), min(theme.px(760), window.height() - 40)
        )
        for signal in (
            self.questions.changed,
            self.versions.changed,
            self._title.textChanged,
            self._full.toggled,
            self._copy.currentIndexChanged,
        ):
            signal.connect(self._change)
        self._services.jobs.progressed.connect(self._show_progress)
        self.finished.connect(self._stop)
        self.finished.connect(self._keep_choices)
        self._preview()

    @property
    def busy(self) -> bool:
        return bool(self._job) or self._timer.isActive()

    def _settings(self) -> QWidget:
        self._title = TextEntry(self._choices.title or text(Message("Homework")), maxLength=200)
        describe(self._title, Message("Title"), Message("It heads the sheet and the key"))
        full = Message("Add every step to the key")
        self._full = QCheckBox(caption(full))
        self._full.setChecked(self._choices.full)
        describe(self._full, full, Message("The exhaustive working, down to the counts"))
        title = row(Label(Message("Title"), bold=True), (self._title, 1), gap=10)
        found = holding(column(title, (self.questions, 1), self.versions, self._full, gap=10))
        found.setFixedWidth(theme.px(320))
        return found

    def _previewer(self) -> QBoxLayout:
        tip = Message("Preview")
        self._turns = [
            TabButton(name, tip, partial(self.turn, is_key), "page")
            for is_key, name in ((False, SHEET), (True, KEY))
        ]
        self._turns[0].set_on(True)
        self._copy = Combo()
        self._copy.setFixedWidth(theme.px(190))
        describe(self._copy, Message("Version"), Message("The version in the preview"))
        tip = Message("Open the selected question, with this version’s numbers")
        self._open = Button(Message("Open as a scene"), tip, self._open_version)
        self._pages, self.remark = Pages(), Label(tone="bad")
        area = scrolling(self._pages)
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        describe(area, Message("Preview"), "")
        self.questions.list.currentRowChanged.connect(
            lambda: area.verticalScrollBar().setValue(self._pages.top_of(self.questions.place))
        )
        top = row(*self._turns, None, self._copy, self._open, gap=12)
        return column(top, self.remark, (area, 1), gap=8)

    def _foot(self) -> QBoxLayout:
        self._doing = Label(tone="muted")
        self._doing.setWordWrap(False)
        self._progress = QProgressBar(textVisible=False, maximum=1000)
        self._progress.setFixedWidth(theme.px(160))
        self._cancel = Button(Message("Cancel"), Message("Stop the running work"), self._give_up)
        self._running = holding(row(self._doing, self._progress, self._cancel, gap=10))
        self._running.hide()
        tip = Message("Save the sheet, and its key beside it")
        self._save = Button(
            Message("Save the sheet and the key…"), tip, self._choose_file, role="primary"
        )
        close = Button(Message("Close"), Message("Close"), self.reject)
        return row(self._running, None, close, self._save)

    def _homework(self) -> Homework:
        versions = self.versions
        return Homework(
            self._title.text().strip() or text(Message("Homework")),
            self.questions.chosen,
            versions.count,
            versions.seed,
            versions.students,
            self._store.preferences.decimals,
            self._full.isChecked(),
        )

    def _keep_choices(self) -> None:
        choices, title = self._choices, self._title.text()
        choices.title = "" if title == text(Message("Homework")) else title
        choices.full = self._full.isChecked()
        self.questions.keep_in(choices)
        self.versions.keep_in(choices)

    def turn(self, to_key: bool) -> None:
        self._shows_key = to_key
        for is_key, button in enumerate(self._turns):
            button.set_on(is_key == to_key)
        self._preview()

    def _change(self) -> None:
        self._stop()
        self._timer.start()
        self._pages.show_pages(self._pages.pages, faded=True)

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self._timer.stop()
        self._open.setEnabled(False)
        self._show_progress()

    def _give_up(self) -> None:
        self._stop()
        self.remark.show_words(Message("Cancelled. Change a setting, or save, to start again."))

    def _start(
        self, label: Words, work: Callable[[Homework], Work[T]], done: Callable[[T], object]
    ) -> None:
        def ended(then: Callable[[Any], object], value: object) -> None:
            self._job = None
            self._show_progress()
            then(value)

        self._stop()
        self.remark.show_words("")
        try:
            homework = self._homework()
        except Problem as problem:
            self._refuse(problem)
            return
        self._doing.show_words(label)
        self._job = self._services.jobs.start(
            label, partial(work, homework), partial(ended, done), partial(ended, self._refuse)
        )

    def _refuse(self, problem: Problem) -> None:
        self.blocks = ()
        self.remark.show_words(problem.message)
        self._pages.show_pages(())
        self._copy.hide()
        self._open.hide()

    def _show_progress(self) -> None:
        self._running.setVisible(bool(self._job))
        self._progress.setValue(round(1000 * (self._job.share or 0)) if self._job else 0)

    def _making(self) -> Callable[[Homework], Work[Made]]:
        """For a job, with what it needs of the window taken now."""
        known, tables = self._made, self._store.tables.copy()

        def make(homework: Homework) -> Work[Made]:
            scenes = [replace(scene, statement=None) for scene in homework.scenes]
            numbers = replace(homework, title="", scenes=scenes, full=False)
            if known and known.numbers == numbers:
                return known
            return Made(numbers, (yield from copies(numbers, tables)), tables)

        return make

    def _preview(self) -> None:
        make, painting = self._making(), painting_for(self._services)
        wanted, shows_key = max(self._copy.currentIndex(), 0), self._shows_key

        def work(homework: Homework) -> Work[tuple[Made, int, list[Block], list[list[Strip]]]]:
            made = yield from make(homework)
            index = min(wanted, len(made.copies) - 1)
            copy = made.copies[index]
            blocks = yield from (
                key(homework, made.copies, copy)
                if shows_key
                else sheet(homework, [copy], graph_picture)
            )
            return made, index, blocks, (yield from painting(paginated(blocks)))

        self._start(Message("Preparing the homework"), work, lambda found: self._show(*found))

    def _show(self, made: Made, index: int, blocks: list[Block], pages: list[list[Strip]]) -> None:
        if made is not self._made:
            with QSignalBlocker(self._copy):
                self._copy.clear()
                self._copy.addItems([*map(_name_of, made.copies)])
                self._copy.setCurrentIndex(index)
        self._made, self.blocks = made, blocks
        self._pages.show_pages(pages)
        self.questions.name_items([each.question for each in made.copies[index].versions])
        self._open.setEnabled(True)
        for control in (self._copy, self._open):
            control.setVisible(bool(made.copies[0].number))

    def _open_version(self) -> None:
        assert self._made
        copy, place = self._made.copies[self._copy.currentIndex()], self.questions.place
        scene, own = copy.versions[place].scene, self.questions.chosen[place]
        self._store.tables.add_saved(
            {e.digest: self._made.tables[e.digest] for e in scene.document.tables}
        )
        words = Message("This is version {n} of “{name}”.", n=copy.number, name=own.title)
        note = Phrase(text(words, "en"), text(words, "zh"))
        self.accept()
        self._store.open_scene(replace(scene, note=note, tabs=(scene.view.tab,)))

    def _choose_file(self) -> None:
        kinds = sorted(KINDS, key=lambda kind: kind[0] not in ("PDF", "Word"))
        name = (file_name(self._title.text()) or text(Message("Homework"))) + ".pdf"
        path = ask_to_save(self, self._store, SHEET, name, *kinds)
        if not path or not may_replace(self, key_beside(path)):
            return
        make, painting = self._making(), painting_for(self._services)

        def work(homework: Homework) -> Work[Files]:
            made = yield from make(homework)
            return (yield from both_files(homework, made.copies, path, painting))

        def save(files: Files) -> None:
            try:
                write_files(files)
            except Problem as problem:
                self.remark.show_words(problem.message)
                return
            words = Message(
                "Saved “{sheet}” and “{key}”", sheet=path.name, key=key_beside(path).name
            )
            self._services.news.emit(words)
            self.accept()

        self._start(Message("Writing “{name}”", name=path.name), work, save)


def _name_of(copy: Copy) -> str:
    name = text(Message("Version {n}", n=copy.number))
    return f"{name} · {copy.student.name}" if copy.student else name
