"""Hides the answers, and uncovers them one at a time: in the order of the working."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from workbench.engine.term import Term
from workbench.results.display import terms_in
from workbench.results.hiding import in_working_order
from workbench.ui.core import theme
from workbench.ui.core.store import Store
from workbench.ui.tabs.base import Tab
from workbench.ui.widgets.term_table import TermTable
from workbench.ui.widgets.tiles import TileCard
from workbench.workspace.document import ViewState
from workbench.workspace.fields import replace_path
from workbench.workspace.tab import TAB_NAMES

_SEARCHED_ROWS = 500


def with_hiding(view: ViewState, hiding: bool) -> ViewState:
    for tab in TAB_NAMES:
        view = replace_path(view, f"{tab}.revealed", ())
    return replace(view, hiding=hiding)


def toggle_hiding(store: Store) -> None:
    store.show(with_hiding(store.view, not store.view.hiding))


def hidden(tab: Tab[Any, Any]) -> list[Term]:
    """What is still covered, in the order of uncovering."""
    display = tab.display
    covered = [term for term in tab.terms.shown() if display.hides(term)]
    return in_working_order(covered, tab.shown.answers, display)


def reveal_next(tab: Tab[Any, Any]) -> None:
    """It also opens in the Working panel. After the last number comes the headline."""
    if terms := hidden(tab):
        tab.terms.uncover(terms[0])
        if not tab.slide:
            bring_into_sight(tab, terms[0])
    else:
        tab.store.show(with_hiding(tab.store.view, False))
        if not tab.slide:
            tab.content.verticalScrollBar().setValue(0)


def hide_last(tab: Tab[Any, Any]) -> None:
    """With the parts of its working that were uncovered along with it."""
    revealed, shown = tab.view.revealed[:-1], {term.path for term in tab.terms.shown()}
    while revealed and revealed[-1] not in shown:
        revealed = revealed[:-1]
    tab.show_view(revealed=revealed, selection=revealed[-1:])


def bring_into_sight(tab: Tab[Any, Any], term: Term) -> None:
    """A slide does this by itself."""

    def scroll(widget: QWidget, point: QPoint) -> None:
        inner = tab.content.widget()
        assert inner
        place = widget.mapTo(inner, point)
        tab.content.ensureVisible(place.x(), place.y(), 0, theme.px(50))

    for tile in tab.findChildren(TileCard):
        if tile.isVisible() and any(each.path == term.path for each in tile.terms):
            scroll(tile, tile.rect().center())
    for table in filter(QWidget.isVisible, tab.findChildren(TermTable)):
        for row in range(min(len(table.rows), _SEARCHED_ROWS)):
            for column in range(len(table.header)):
                if any(t.path == term.path for t in terms_in(table.cell(row, column).content)):
                    index = table.model().index(row, column)
                    table.scrollTo(index.siblingAtColumn(0))
                    table.scrollTo(index)
                    scroll(table.viewport(), table.visualRect(index).center())
                    return
