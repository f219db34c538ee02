"""Copies and saves single results: pictures, tables and formulas, each in several forms."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from workbench.engine.message import Message
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.formats.tables.writer import escape
from workbench.language import text
from workbench.report.clippings import formatted_table, math_element
from workbench.report.tex import formula
from workbench.results.display import Display
from workbench.results.grid import Cell, as_cell
from workbench.results.notation import Node, Row
from workbench.ui.core import theme
from workbench.ui.core.command import Command, MenuEntry, Submenu
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.formula import Formula
from workbench.ui.widgets.math_layout import paragraph
from workbench.ui.widgets.term_table import TermTable
from workbench.ui.widgets.working import WorkingPanel

from .commands import KINDS, choose_and_export, when_ready
from .image import Picture, drawable_in, name_of, picture_of
from .image_dialog import PictureDialog

_WIDEST, _MARGIN = 900, 8
"""Of a formula's picture, in pixels."""


def handout_entries(tab: Tab[Any, Any]) -> list[MenuEntry]:
    return [Command(f"{k[0]}…", partial(choose_and_export, tab, k)) for k in KINDS]


def result_entries(tab: Tab[Any, Any]) -> list[MenuEntry]:
    """A submenu for each result on screen."""
    return [
        Submenu(widget.accessibleName() or Message("Formula"), partial(commands_for, tab, widget))
        for widget in _results(tab)
    ]


def commands_for(tab: Tab[Any, Any], widget: QWidget) -> list[Command]:
    """The first is what copying it means."""
    if isinstance(widget, Formula):
        return _formula_commands(tab, widget) if widget.node != Row(()) else []
    if not (part := drawable_in(widget)):
        return []

    def with_picture(use: Callable[[Picture], object]) -> None:
        when_ready(
            tab, lambda: use(picture_of(drawable_in(widget) or part, tab.display, widget.size()))
        )

    commands = _picture_commands(tab, with_picture)
    if not isinstance(widget, TermTable):
        return commands

    def ready(copy: Callable[[Tab[Any, Any], TermTable], object]) -> Callable[[], None]:
        return partial(when_ready, tab, lambda: isValid(widget) and copy(tab, widget))

    return [
        Command(Message("Copy for a spreadsheet"), ready(_copy_table)),
        Command(Message("Copy as formatted cells"), ready(_copy_formatted)),
        *commands,
    ]


def commands_at(tab: Tab[Any, Any], widget: QWidget | None) -> list[Command]:
    """Those of the result that this widget is, or is a part of."""
    while widget:
        result = widget.formula if isinstance(widget, WorkingPanel) else widget
        if commands := commands_for(tab, result):
            return commands
        widget = widget.parentWidget()
    return []


def copy_result(tab: Tab[Any, Any]) -> None:
    """The one with the focus, or else the first."""
    for widget in (QApplication.focusWidget(), *_results(tab)):
        if commands := commands_at(tab, widget):
            commands[0].run()
            return


def _results(tab: Tab[Any, Any]) -> list[QWidget]:
    widgets = tab.findChildren(QWidget)
    found = [w for w in widgets if w.isVisible() and commands_for(tab, w)]
    return sorted(found, key=lambda w: w.mapTo(tab, w.rect().topLeft()).toTuple()[::-1])


def _picture_commands(
    tab: Tab[Any, Any], with_picture: Callable[[Callable[[Picture], object]], object]
) -> list[Command]:
    return [
        Command(Message("Copy the picture"), partial(with_picture, partial(_copy_picture, tab))),
        Command(
            Message("Save the picture…"),
            partial(with_picture, lambda each: PictureDialog(tab.services, each).open()),
        ),
    ]


def _formula_commands(tab: Tab[Any, Any], widget: Formula) -> list[Command]:
    def copy(write: Callable[[Node], str], news: Message) -> None:
        QApplication.clipboard().setText(write(widget.node).strip())
        tab.services.news.emit(news)

    latex = partial(copy, formula, Message("Copied the formula as LaTeX"))
    mathml = partial(copy, math_element, Message("Copied the formula as MathML"))
    return [
        Command(Message("Copy as LaTeX"), latex),
        Command(Message("Copy as MathML, for Word"), mathml),
        *_picture_commands(tab, lambda use: use(_formula_picture(widget.node))),
    ]


def _formula_picture(node: Node) -> Picture:
    look = theme.Look()
    with theme.borrowed(look):
        box = paragraph(node.items if isinstance(node, Row) else (node,), theme.LARGE, _WIDEST)
    size = math.ceil(box.width) + 2 * _MARGIN, math.ceil(box.descent) + 2 * _MARGIN

    def draw(painter: QPainter, room: QRectF) -> None:
        box.paint(painter, room.center().x() - box.width / 2, room.center().y() - box.descent / 2)

    return Picture(text(Message("Formula")), size, draw, look)


def _copy_picture(tab: Tab[Any, Any], picture: Picture) -> None:
    data = QMimeData()
    data.setImageData(picture.image())
    data.setData("image/svg+xml", picture.encoded(".svg"))
    QApplication.clipboard().setMimeData(data)
    tab.services.news.emit(Message("Copied “{name}”", name=picture.name))


def _copy_table(tab: Tab[Any, Any], table: TermTable) -> None:
    header, rows, display = table.header, table.rows, tab.display
    name = name_of(table.form)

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
        tab.services.news.emit(Message("Copied “{name}”", name=name))

    tab.start(Message("Copy “{name}”", name=name), work, done)


def _copy_formatted(tab: Tab[Any, Any], table: TermTable) -> None:
    name = name_of(table.form)

    def done(copied: tuple[str, str]) -> None:
        data = QMimeData()
        data.setHtml(copied[0])
        data.setText(copied[1])
        QApplication.clipboard().setMimeData(data)
        tab.services.news.emit(Message("Copied “{name}”", name=name))

    work = partial(formatted_table, table.form, tab.display)
    tab.start(Message("Copy “{name}”", name=name), work, done)


def _field(cell: Cell, display: Display) -> str:
    """A number goes unrounded, in a form that a spreadsheet reads, and text never computes."""
    term = cell.content if isinstance(cell.content, Term) else None
    if term is None or display.hides(term) or not math.isfinite(term.value):
        return escape(display.text(cell.content))
    if term.extreme_log is not None:
        exponent, rest = divmod(term.extreme_log, math.log(10))
        return f"{math.exp(rest):.9f}E{exponent:.0f}"
    return f"{term.value:.15g}"
