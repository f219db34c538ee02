"""Copies and saves single results: a picture, a table for a spreadsheet, a formula as LaTeX."""

from __future__ import annotations

import csv
import io
import math
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from ...engine.message import Message
from ...engine.term import Term
from ...engine.work import Work
from ...formats.tables.writer import escape
from ...report.display import Display
from ...report.notation import Row
from ...report.tex import formula
from ..command import Command, Entry, Submenu
from ..widgets.cells import Cell, as_cell
from ..widgets.formula import Formula
from ..widgets.term_table import TermTable
from ..widgets.working import WorkingPanel
from .handing_out import KINDS, choose_and_export
from .paper import on_paper
from .picture_dialog import PictureDialog
from .pictures import has_picture, name_of, picture_of

if TYPE_CHECKING:
    from ..window import Window


def handout_entries(window: Window, questions: bool) -> list[Entry]:
    return [Command(f"{k[0]}…", partial(choose_and_export, window, k, questions)) for k in KINDS]


def result_entries(window: Window) -> list[Entry]:
    """A submenu for each result on screen."""
    return [
        Submenu(
            widget.accessibleName() or Message("Formula"), partial(commands_for, window, widget)
        )
        for widget in _results(window)
    ]


def commands_for(window: Window, widget: QWidget) -> list[Command]:
    """The first is what copying it means."""
    if isinstance(widget, Formula):
        copy = partial(_copy_formula, window, widget)
        return [Command(Message("Copy as LaTeX"), copy)] if widget.node != Row(()) else []
    if not has_picture(widget):
        return []
    commands = [
        Command(Message("Copy the picture"), partial(_copy_picture, window, widget)),
        Command(Message("Save the picture…"), lambda: PictureDialog(window, widget).open()),
    ]
    if isinstance(widget, TermTable):
        copy = partial(_copy_table, window, widget)
        commands.insert(0, Command(Message("Copy for a spreadsheet"), copy))
    return commands


def commands_at(window: Window, widget: QWidget | None) -> list[Command]:
    """Those of the result that this widget is, or is a part of."""
    while widget:
        result = widget.formula if isinstance(widget, WorkingPanel) else widget
        if commands := commands_for(window, result):
            return commands
        widget = widget.parentWidget()
    return []


def copy_result(window: Window) -> None:
    """The one with the focus, or else the first."""
    for widget in (QApplication.focusWidget(), *_results(window)):
        if commands := commands_at(window, widget):
            commands[0].run()
            return


def _results(window: Window) -> list[QWidget]:
    widgets = window.tab.findChildren(QWidget)
    found = [w for w in widgets if w.isVisible() and commands_for(window, w)]
    return sorted(found, key=lambda w: w.mapTo(window, w.rect().topLeft()).toTuple()[::-1])


def _copy_formula(window: Window, widget: Formula) -> None:
    QApplication.clipboard().setText(formula(widget.node).strip())
    window.status.flash(Message("Copied the formula as LaTeX"))


def _copy_picture(window: Window, widget: QWidget) -> None:
    data = QMimeData()
    with on_paper(window.tab):
        picture = picture_of(widget)
        data.setImageData(picture.image())
        data.setData("image/svg+xml", picture.encoded(".svg"))
    QApplication.clipboard().setMimeData(data)
    window.status.flash(Message("Copied “{name}”", name=picture.name))


def _copy_table(window: Window, table: TermTable) -> None:
    header, rows, display = table.header, table.rows, table.tab.numbers.display
    name = name_of(table)

    def work() -> Work[str]:
        lines = io.StringIO()
        writer = csv.writer(lines, dialect="excel-tab")
        writer.writerow(_field(cell, display) for cell in header)
        for index, cells in enumerate(rows):
            writer.writerow(_field(as_cell(cell), display) for cell in cells)
            yield index / len(rows)
        return lines.getvalue()

    def done(lines: str) -> None:
        QApplication.clipboard().setText(lines)
        window.status.flash(Message("Copied “{name}”", name=name))

    window.tab.start(Message("Copy “{name}”", name=name), work, done)


def _field(cell: Cell, display: Display) -> str:
    """A number goes unrounded, in a form that a spreadsheet reads, and text never computes."""
    term = cell.content if isinstance(cell.content, Term) else None
    if term is None or display.hides(term) or not math.isfinite(term.value):
        return escape(display.text(cell.content))
    if term.extreme_log is not None:
        exponent, rest = divmod(term.extreme_log, math.log(10))
        return f"{math.exp(rest):.9f}E{exponent:.0f}"
    return f"{term.value:.15g}"
