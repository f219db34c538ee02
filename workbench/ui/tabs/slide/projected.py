"""Turns a tab's Result into a slide: which panels there are, and which is in front."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Table
from workbench.engine.term import Term
from workbench.results.counted_rows import WHOLE, columns_in, queries_under, rows_grid
from workbench.results.parts import Panel
from workbench.results.projection import names_of
from workbench.results.result import Result, terms_of
from workbench.ui.core.protocols import TakesGestures
from workbench.ui.tabs.panels import PanelCard
from workbench.ui.tabs.views import ViewWidget
from workbench.ui.widgets.paged import PagedTable
from workbench.ui.widgets.working import counted_in

from .slide import Slide
from .working import ProjectedWorking

_DATA = Message("Data")
_BESIDE = 3
"""With more columns than this, the rows take turns with the other panels."""


class Projected(Slide):
    def __init__(self, host: TakesGestures, working: ProjectedWorking) -> None:
        super().__init__(working)
        self._data = PanelCard(host)
        self._data.setParent(self)
        self._data.hide()
        self._counted: tuple[Table, tuple[str, ...]] | None = None
        """It stays while other numbers open, so that the panels do not jump at every click."""
        self._view: object = None
        self._opened = ""

    def start_afresh(self) -> None:
        super().start_afresh()
        self._counted, self._opened, self._view = None, "", None

    def leave_other_views(self, view: ViewWidget, shared: Mapping[str, QWidget]) -> None:
        """Or their numbers would be found again."""
        self.hide_all_but([*view.cards.values(), *shared.values(), self._data])

    def show_view(
        self,
        view: ViewWidget,
        result: Result,
        shared: Mapping[str, QWidget],
        table: Table | None,
        chosen: bool,
        stale: bool,
    ) -> None:
        """`shared` has the cards that the tab shows beside every view, such as the canvas.

        A view starts on its first panel, and one that the user has turned to stays in front while
        an algorithm plays. Only a number that the user has `chosen` overrules either.
        """
        if (view, table) != self._view:
            # Until its own Result has come, the open number is another view's or table's.
            self.start_afresh()
            self._view = None if stale else (view, table)
        term = self.working.shown.term if self.working.shown and self._view else None
        fresh = not self._opened
        steady, self._opened = bool(term and term.path == self._opened), term.path if term else ""
        lesser = {key for key, panel in result.panels.items() if panel.lesser}
        keys = sorted((key for key in view.cards if key in view.shown), key=lesser.__contains__)
        cards = {**shared, **{key: view.cards[key] for key in keys}}
        titles: dict[str, Words] = {**self._titles, **dict.fromkeys(("data", "rows"), _DATA)}
        titles |= names_of(result.panels)
        if term and not steady and (chosen or not (fresh or self.seen)):
            for key, panel in result.panels.items():
                if any(each.path == term.path for each in terms_of(panel)):
                    self.wanted = key
                    break
        beside = self._show_rows(None if steady else term, chosen)
        if self._counted and not beside and (self.working.marks or len(self._counted[0]) <= WHOLE):
            cards["data"] = self._data
        self.show_cards(cards, titles, self._data if beside else None, steady)

    def _show_rows(self, term: Term | None, chosen: bool) -> bool:
        """Those of a Term that has just opened. True if they stand beside the rest.

        Pages of rows that all count alike say little, and wait until the number is `chosen`.
        """
        if term:
            direct = [leaf.rows for leaf in counted_in(term) if leaf.rows]
            queries = direct or ([] if self._counted else queries_under(term))
            if names := columns_in(queries) if queries else ():
                table = queries[0].table
                if len(table) <= WHOLE:
                    telling = bool(direct) or len(names) <= _BESIDE + 1
                else:
                    telling = bool(direct) and (chosen or not direct[0].mask().all())
                self._counted = (table, names) if telling else self._counted
        if not self._counted:
            return False
        grid = rows_grid(*self._counted, self.working.marks)
        self._data.show_panel(Panel([grid]))
        for each in self._data.findChildren(PagedTable):
            each.whole = WHOLE
        return len(self._counted[1]) <= _BESIDE
