"""How a file is read, with a preview that follows every setting."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.engine.tables.table import Table
from workbench.formats.tables.options import Options, Origin
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.core.jobs import Job
from workbench.ui.core.services import Services
from workbench.ui.core.store import Notice
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import Card, column, holding, row
from workbench.ui.widgets.notices import Notices
from workbench.ui.widgets.sidebar import Sidebar, refresh_within

from .file_lines import FileLines
from .grid_view import GridView
from .import_controls import add_controls
from .import_preview import Preview, preview
from .model import GridModel
from .panel import ToolWindow
from .wording import about_size, remarks_on

_MOST_NOTES = 4


class ImportPanel(ToolWindow):
    def __init__(
        self,
        services: Services,
        origin: Origin,
        replacing: bool,
        cause: Message | None,
        accepted: Callable[[Origin], object],
    ) -> None:
        """`cause` is what the whole file gave, which may lie beyond the preview."""
        super().__init__(services, 1060, 640)
        self.origin, self._replacing, self._cause = origin, replacing, cause
        self._accepted = accepted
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
            index = self.view.cells.index(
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
        self.cells.title.show_words(Message("Preview"), aside if found.reading else "")
        self.cells.setVisible(bool(found.reading) or not found.file.lines)
        notes = [n for n in remarks_on(found.reading) if n not in doubts] if found.reading else []
        self.remarks.show_words("\n".join(map(text, notes[: 2 * _MOST_NOTES])))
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
        self._job = self.services.jobs.start(
            Message("Preview"),
            lambda: preview(origin, cause),
            self._arrive,
            self.services.tell_problem,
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
        self._accepted(self.origin)
        self.close()
