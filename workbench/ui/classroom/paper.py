"""Reads what a tab shows, for paper. The tabs need no code of their own for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QSplitter, QWidget

from ...engine.message import Message, Problem
from ...engine.term import Term
from ...engine.work import Work
from ...report import inputs, solution
from ...report.blocks import (
    MOST_ROWS,
    Block,
    Bullets,
    Equation,
    Heading,
    Illustration,
    Paragraph,
    grid,
)
from ...report.display import Display, terms_in
from ...workspace.examples import examples
from ...workspace.nesting import changed
from .. import theme
from ..tab import TITLES
from ..tables.grid import DataGrid
from ..widgets.control import Control
from ..widgets.formula import Formula
from ..widgets.labels import Label, Title
from ..widgets.term_table import TermTable
from ..widgets.tiles import Tiles
from ..widgets.working import WorkingPanel
from .answers import hidden, with_hiding
from .pictures import has_picture, picture_of

if TYPE_CHECKING:
    from ..tab import Tab

COLUMN = 660
"""The width of a handout's text, in pixels."""
_FULL_WIDTH = 1070
"""That of a tab's results in a window of 1366 pixels, where no table drops a column."""


@contextmanager
def on_paper(tab: Tab[Any, Any], hiding: bool | None = None) -> Iterator[None]:
    """The tab drawn in light colours. With `hiding` it is drawn for a handout: at full width, and
    with all its answers hidden or shown.

    No event is handled meanwhile, so the screen never shows it. A widget can tell by its
    `updatesEnabled`, which is off.
    """
    store = tab.store
    view, notice, size = store.view, store.notice, tab.body.size()
    tab.setUpdatesEnabled(False)
    try:
        with theme.borrowed(replace(theme.look(), name="light")):
            if hiding is not None:
                store.view = changed(with_hiding(view, hiding), f"{tab.name}.note_closed", True)
                store.notice = None
                tab.body.resize(max(size.width(), theme.px(_FULL_WIDTH)), size.height())
            tab.redraw()
            yield
    finally:
        # Banners made just now have the wrong colours.
        tab.notices.show_all([])
        store.view, store.notice = view, notice
        tab.body.resize(size)
        tab.setUpdatesEnabled(True)
        tab.redraw()


def exhibits(widget: QWidget) -> Iterator[QWidget]:
    """The visible results in it, in reading order, without controls, data and placeholders."""
    if widget.isHidden() or isinstance(widget, Control | QAbstractButton | DataGrid | WorkingPanel):
        return
    if widget.property("placeholder"):
        return
    if isinstance(widget, Label | Tiles | Formula | TermTable) or has_picture(widget):
        yield widget
        return
    layout = widget.layout()
    if isinstance(widget, QSplitter):
        children = [child for i in range(widget.count()) if (child := widget.widget(i))]
    elif layout:
        children = list(_laid_out(layout))
    else:
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in children:
        yield from exhibits(child)


def handout(tab: Tab[Any, Any]) -> Work[list[Block]]:
    """The worked solution or, while the answers are hidden, the question sheet.

    The widgets are read at once. The work that is returned needs none of them.
    """
    display, asking = tab.numbers.display, tab.numbers.covered
    remarks = [banner.notice for banner in tab.notices.banners]
    if tab.stale:
        raise Problem("The result is not ready. Run it again, and then export.")
    if tab.headline.result == Message("No result yet"):
        raise Problem("There is no result to export. {why}", why=remarks[-1].words)

    def section(title: Message, blocks: list[Block]) -> list[Block]:
        return [Heading(display.text(title)), *blocks] if blocks else []

    kind = Message("Question sheet") if asking else Message("Worked solution")
    blocks: list[Block] = [Heading(title_of(tab), 1), Paragraph(display.text(kind))]
    if not asking:
        blocks.append(Paragraph(display.text(tab.headline.result), strong=True))
    given = tuple(map(display.text, tab.conventions()))
    blocks += section(Message("Given"), [Bullets(given)] if given else [])
    if tab.name == "network":
        blocks += inputs.typed_tables(tab.document)
    if tab.table is not None and _works_on_its_table(tab):
        heading = Message("Data: {name}", name=tab.document.table)
        blocks += section(heading, list(inputs.data(tab.table)))
    widgets = list(exhibits(tab.body))
    shown: list[Block] = []
    for before, widget in zip([None, *widgets], widgets, strict=False):
        if isinstance(before, TermTable) and isinstance(widget, TermTable):
            # On screen its title is a button.
            shown.append(Heading(widget.accessibleName(), 3))
        shown += _blocks(widget, display)
    if asking:
        tables = (w for w in widgets if isinstance(w, TermTable))
        blanks = {term.path for table in tables for term in _terms_of(table)}
        wanted = [term for term in hidden(tab) if term.path not in blanks]
        blocks += section(Message("Work out each number marked ?"), shown)
        blocks += section(Message("To find"), list(solution.questions(wanted, display)))
        return _with_working(blocks, [], display)
    notes = [tab.document.note or "", *(remark.words for remark in remarks)]
    said = tuple(filter(None, map(display.text, notes)))
    results = [*terms_in(tab.headline.result), *tab.numbers.shown()]
    blocks += section(Message("Results"), shown)
    blocks += section(Message("Remarks"), [Bullets(said)] if said else [])
    return _with_working(blocks, results, display)


def title_of(tab: Tab[Any, Any]) -> str:
    """That of the scene or example whose note the tab still bears, or else the view's."""
    note, lesson = tab.document.note, tab.store.lesson
    current = () if lesson.place is None else (lesson.scenes[lesson.place],)
    for source in (*current, *examples()):
        if note and source.note == note:
            return str(source.title)
    pages = [pages.current.title for pages in tab.page_sets if not pages.isHidden()]
    return " · ".join(map(tab.numbers.display.text, (TITLES[tab.name], *pages[:1])))


def _with_working(blocks: list[Block], results: list[Term], display: Display) -> Work[list[Block]]:
    steps = yield from solution.steps(results, display)
    return [*blocks, Heading(display.text(Message("Working"))), *steps] if steps else blocks


def _works_on_its_table(tab: Tab[Any, Any]) -> bool:
    """Two tabs remember a table while they work on typed data."""
    if tab.name == "estimation":
        return tab.document.reads_table
    return tab.name != "em" or tab.document.uses_table


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item and (widget := item.widget()):
            yield widget
        elif item and (inner := item.layout()):
            yield from _laid_out(inner)


def _blocks(widget: QWidget, display: Display) -> Iterator[Block]:
    if isinstance(widget, Title):
        parts = widget.words if isinstance(widget.words, tuple) else (widget.words,)
        yield Heading(" · ".join(map(display.text, parts)), 3)
    elif isinstance(widget, Label):
        yield from map(Paragraph, display.text(widget.words).splitlines())
    elif isinstance(widget, Formula):
        yield Equation(widget.node)
    elif isinstance(widget, Tiles):
        lines = (map(display.text, (r.title, r.value, r.remark)) for r in widget.results)
        items = tuple(f"{a}: {b} ({c})" if c else f"{a}: {b}" for a, b, c in lines)
        yield from [Bullets(items)] if items else []
    elif isinstance(widget, TermTable):
        yield from _grid(widget, display)
    else:
        yield Illustration(picture_of(widget, COLUMN))


def _grid(table: TermTable, display: Display) -> Iterator[Block]:
    columns, count = range(len(table.header)), len(table.rows)
    rows = (
        ["\u2002".join(filter(None, table.cell(r, c).texts(display))) for c in columns]
        for r in range(count)
    )
    header = [display.text(cell.content) for cell in table.header]
    right = [table.header[c].align == "right" or bool(table.cell(0, c).term) for c in columns]
    return grid(header, rows, right, count)


def _terms_of(table: TermTable) -> Iterator[Term]:
    for row in range(len(table.rows))[:MOST_ROWS]:
        for column in range(len(table.header)):
            yield from terms_in(table.cell(row, column).content)
