"""The controls that say how many versions there are, and for whom."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget
from shiboken6 import isValid

from workbench.engine.message import Message, Problem, Words
from workbench.formats.tables.reader import SUFFIXES
from workbench.language import text
from workbench.report.homework.roster import Student, read_roster
from workbench.report.homework.versions import MOST_VERSIONS
from workbench.ui.core import theme
from workbench.ui.core.file_dialogs import ask_to_open
from workbench.ui.core.rich_text import describe
from workbench.ui.core.services import Services
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Combo
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import column, holding, row

from .choices import Choices

_SAME, _COUNTED, _LISTED = range(3)
_TABLES = Message("Tables"), SUFFIXES


def number_box(name: Words, tip: Words, least: int, most: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, value=value)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setFixedWidth(theme.px(76))
    describe(box, name, tip)
    return box


class Versions(QWidget):
    changed = Signal()

    def __init__(self, services: Services, choices: Choices) -> None:
        super().__init__()
        self._services = services
        self._roster = choices.roster
        self._refusal = Problem("Choose the table of students.")
        self.kind = Combo()
        kinds = (
            Message("The same numbers for all"),
            Message("A number of versions"),
            Message("A version for each student"),
        )
        self.kind.addItems([*map(text, kinds)])
        self.kind.setCurrentIndex(choices.kind)
        describe(self.kind, Message("Versions"), Message("Other numbers for the same questions"))
        count, seed = Message("How many"), Message("Seed")
        self._count = number_box(
            count, Message("Each version starts a page"), 1, MOST_VERSIONS, choices.count
        )
        self._seed = number_box(
            seed, Message("The same seed gives the same versions"), 0, 999_999, choices.seed
        )
        self._names = Label(tone="muted", size=theme.SMALL)
        tip = Message("A table with a column of names and, if you like, one of student numbers")
        choose = Button(Message("Students…"), tip, self._choose)
        self._rows = {
            _COUNTED: holding(row((Label(count), 1), self._count)),
            _LISTED: holding(row((self._names, 1), choose)),
        }
        self._seeded = holding(row((Label(seed), 1), self._seed))
        heading = Label(Message("Versions"), bold=True)
        self.setLayout(column(heading, self.kind, *self._rows.values(), self._seeded, gap=5))
        self._follow()
        self._show_roster()
        self.kind.activated.connect(self._ask_for_roster)
        self.kind.currentIndexChanged.connect(self._follow)
        for box in (self._count, self._seed):
            box.valueChanged.connect(self.changed)

    @property
    def count(self) -> int:
        return self._count.value() if self.kind.currentIndex() == _COUNTED else 0

    @property
    def seed(self) -> int:
        return self._seed.value()

    @property
    def students(self) -> tuple[Student, ...]:
        """Its Problem is why there are none, though they are wanted."""
        if self.kind.currentIndex() != _LISTED:
            return ()
        if not self._roster:
            raise Problem(self._refusal.message)
        return tuple(self._roster)

    def keep_in(self, choices: Choices) -> None:
        choices.kind, choices.roster = self.kind.currentIndex(), self._roster
        choices.count, choices.seed = self._count.value(), self.seed

    def _ask_for_roster(self, kind: int) -> None:
        if kind == _LISTED and not self._roster:
            self._choose()

    def _show_roster(self) -> None:
        names = [student.name for student in self._roster]
        self._names.show_words(
            names
            and Message(
                "{n:# student|# students}, from {first} to {last}",
                n=len(names),
                first=names[0],
                last=names[-1],
            )
        )

    def _follow(self) -> None:
        for kind, controls in self._rows.items():
            controls.setVisible(kind == self.kind.currentIndex())
        self._seeded.setVisible(self.kind.currentIndex() != _SAME)
        self.changed.emit()

    def _choose(self) -> None:
        if path := ask_to_open(self, self._services.store, Message("Students…"), _TABLES):
            self._read(path)

    def _read(self, path: Path) -> None:
        def read(roster: list[Student]) -> None:
            self._roster = roster
            if isValid(self):
                self._show_roster()
                self.changed.emit()

        def refused(problem: Problem) -> None:
            self._refusal = problem
            read([])

        label = Message("Reading “{name}”", name=path.name)
        self._services.jobs.start(label, partial(read_roster, path), read, refused)
