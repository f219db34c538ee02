"""How a file is read, with a preview that follows every setting."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from ...engine.message import Message, Problem
from ...engine.table import Table
from ...engine.work import Work
from ...formats.tables.glance import Glance, glance
from ...formats.tables.options import Options, Origin
from ...formats.tables.reader import Reading, examine
from ...language import text
from .. import theme
from ..jobs import Job
from ..store import Notice
from ..widgets.buttons import Button
from ..widgets.labels import Label
from ..widgets.layout import Card, column, holding, row
from ..widgets.notices import Notices
from ..widgets.sidebar import Sidebar, refresh_within
from .file_lines import FileLines
from .import_controls import add_controls
from .loading import Use, line_of, load
from .model import GridModel
from .panel import Panel
from .view import GridView
from .wording import about_size, remarks_on

if TYPE_CHECKING:
    from ..window import Window

_WHOLE_BYTES, _PREVIEW_ROWS = 2_000_000, 1000
_MOST_NOTES = 4


@dataclass(frozen=True)
class Preview:
    file: Glance = field(default_factory=Glance)
    reading: Reading | None = None
    problem: Message | None = None
    line: int = 0
    """The line that is in question."""
    partial: bool = False


def preview(origin: Origin, cause: Message | None) -> Work[Preview]:
    source, reading, problem = origin.source, None, None
    size = 0 if isinstance(source, Path) else len(source.text)
    with suppress(OSError):
        size = source.stat().st_size if isinstance(source, Path) else size
    partial = size > _WHOLE_BYTES
    try:
        reading = yield from examine(source, origin.options, _PREVIEW_ROWS if partial else None)
    except Problem as error:
        problem = error.message
    line = line_of(problem or cause or next(iter(reading.doubts if reading else ()), None))
    file = yield from glance(source, origin.options.encoding, line)
    return Preview(file, reading, problem, line, partial)


class ImportPanel(Panel):
    def __init__(
        self,
        window: Window,
        origin: Origin,
        replacing: str | None,
        use: Use | None,
        cause: Message | None,
    ) -> None:
        """`cause` is what the whole file gave, which may lie beyond the preview."""
        super().__init__(window, 1060, 640)
        self.origin, self._replacing, self._cause = origin, replacing, cause
        self._purpose, self._first = use, window.store.origin(replacing)
        self.preview = Preview()
        self.chosen_column = ""
        self._job: Job[Preview] | None = None
        self._request()

    @property
    def table(self) -> Table:
        return self.preview.reading.table if self.preview.reading else Table(())

    def set_options(self, options: Options) -> None:
        self.origin, self._cause = replace(self.origin, options=options), None
        self._request()

    def choose_column(self, name: str) -> None:
        self.chosen_column = name
        if name in self.table:
            index = self.view.grid.index(
                max(self.view.rowAt(0), 0), [*self.table.kinds].index(name)
            )
            if index.column() != self.view.currentIndex().column():
                self.view.setCurrentIndex(index)
        refresh_within(self.sidebar.controls)

    def build(self) -> QWidget:
        self.setWindowTitle(text(Message("Import settings: {name}", name=self.origin.title)))
        self.sidebar, self.notices, self.lines = Sidebar(), Notices(), FileLines()
        add_controls(self, self.sidebar.controls)
        self.view = GridView(GridModel(editable=False), Message("Preview"))
        self.view.selectionModel().currentChanged.connect(self._follow_cell)
        self.view.header.sectionClicked.connect(
            lambda section: self.choose_column(self.table.columns[section].name)
        )
        self.remarks = Label(tone="muted", size=theme.SMALL)
        self.cells = Card((self.view, 1), self.remarks)
        self.raw = Card((self.lines, 1), title=Message("The file's own lines"))
        tip = Message("Read the whole file with these settings")
        label = Message("Use these settings") if self._replacing else Message("Open")
        self.accepting = Button(label, tip, self._use, role="primary")
        self.accepting.setMinimumWidth(theme.px(120))
        closing = Button(Message("Close"), Message("Leave everything as it is"), self.close)
        buttons = row(None, closing, self.accepting)
        right = column(
            self.notices, (self.cells, 3), (self.raw, 2), buttons, gap=8, margins=(12, 10)
        )
        return holding(row(self.sidebar, (right, 1), gap=0))

    def draw(self) -> None:
        found, table = self.preview, self.table
        doubts = found.reading.doubts if found.reading else ()
        notices = [Notice(doubt, "warning") for doubt in doubts[:_MOST_NOTES]]
        if (problem := found.problem or self._cause) and problem not in doubts:
            notices.insert(0, Notice(problem, "problem"))
        self.notices.show_all([(notice, None) for notice in notices])
        self.view.show_table(table)
        aside = Message("the first rows only") if found.partial else about_size(table)
        self.cells.title.say(Message("Preview"), aside if found.reading else "")
        self.cells.setVisible(bool(found.reading) or not found.file.lines)
        notes = [n for n in remarks_on(found.reading) if n not in doubts] if found.reading else []
        self.remarks.say("\n".join(map(text, notes[: 2 * _MOST_NOTES])))
        self.raw.setVisible(bool(found.file.lines))
        self.lines.show_lines(found.file.lines, found.line)
        self.accepting.setEnabled(found.reading is not None)
        if self.chosen_column not in table:
            self.chosen_column = next(iter(table.kinds), "")
        refresh_within(self.sidebar.controls)

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        super().done(result)

    def _request(self) -> None:
        if self._job:
            self._job.cancel()
        origin, cause = self.origin, self._cause
        self._job = self.main.jobs.start(
            Message("Preview"), lambda: preview(origin, cause), self._arrive, self.main.refuse
        )

    def _arrive(self, found: Preview) -> None:
        self.preview = found
        self.draw()

    def _follow_cell(self, index: QModelIndex) -> None:
        if 0 <= index.column() < len(self.table.columns):
            self.choose_column(self.table.columns[index.column()].name)

    def _use(self) -> None:
        # A button takes no focus from the mouse, so a box may still hold unfinished typing.
        self.accepting.setFocus()
        # The name may have passed to another file's table while this panel stood open.
        same = self.store.origin(self._replacing) == self._first
        load(self.main, self.origin, self._replacing if same else None, False, self._purpose)
        self.close()
