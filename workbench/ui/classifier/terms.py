"""The Product terms view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent

from ...engine.classifier.explanation import Explanation
from ...engine.classifier.products import Worked
from ...engine.message import Message
from .. import theme
from ..widgets.choice_controls import Switch
from ..widgets.labels import Label
from ..widgets.layout import Card, Split, column, row
from ..widgets.pages import PageWidget
from ..widgets.term_table import TermTable
from .factor_table import Sheet
from .wording import sentences

if TYPE_CHECKING:
    from .tab import ClassifierTab


class TermsPage(PageWidget):
    def __init__(self, tab: ClassifierTab) -> None:
        super().__init__()
        self.tab, self._drawn_for = tab, (False, False)
        # The factors are made first, so that hidden answers are uncovered from them upward.
        self.factors = TermTable(tab, Message("Product terms"), least_rows=11)
        self.parents = TermTable(tab, Message("Super-parents"), least_rows=10)
        self.notes = Label("", tab.numbers, tone="muted", size=theme.SMALL)
        self.switches = [
            Switch(label, tab.view_field(name), tip=tip)
            for name, label, tip in [
                (
                    "all_classes",
                    Message("All classes"),
                    Message("Otherwise only the leading classes have a column"),
                ),
                (
                    "by_influence",
                    Message("Sort by influence"),
                    Message("The largest weight of evidence first"),
                ),
                (
                    "logarithms",
                    Message("Logarithms"),
                    Message("Show the product as a sum of logarithms"),
                ),
            ]
        ]
        for switch in self.switches:
            for label in switch.findChildren(Label):
                label.setWordWrap(False)
        self.sum_card, self.product_card = Card(self.parents), Card(self.factors)
        self.sum_card.setMinimumWidth(theme.px(375))
        cards = Split(
            tab.store, "classifier.terms", (self.sum_card, 3), (self.product_card, 4), across=True
        )
        footer = row((self.notes, 100), None, *self.switches, gap=14, margins=(4, 0))
        self.setLayout(column((cards, 1), footer, gap=4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._drawn_for != self._tightness():
            self._drawn_for = self._tightness()
            self.tab.redraw()

    def _tightness(self) -> tuple[bool, bool]:
        """Whether one table, and whether two side by side, lack the room for full weights."""
        return self.width() < theme.px(700), self.width() < theme.px(900)

    def draw(self) -> None:
        tab = self.tab
        why = tab.announce_case()
        narrow, shared = self._drawn_for
        sheet = Sheet(tab, why, brief=shared and why.fit.is_sum, narrow=narrow)
        product = self._chosen(why)
        self.sum_card.setVisible(why.fit.is_sum)
        sheet.show_factors(self.factors, product)
        parent = product.product.super_parent
        if why.fit.is_sum:
            sheet.show_super_parents(self.parents, product)
            self.sum_card.title.say(
                Message("One product for each super-parent"), Message("they add up")
            )
        if why.summands and parent is not None:
            name = why.fit.training.attributes[parent].has(why.case.codes[parent])
            self.product_card.title.say(
                Message("Under {parent}", parent=name),
                Message("each factor is given the class and this value"),
            )
        else:
            self.product_card.title.say("")
        self.notes.say("" if tab.numbers.covered else sentences(tab.effect_of_losses(), *why.notes))
        self.switches[0].setVisible(len(why.classes) > sheet.room)
        for switch in self.switches:
            switch.refresh()

    def _chosen(self, why: Explanation) -> Worked:
        attributes = why.fit.training.attributes
        for candidate in why.candidates:
            if (
                candidate.product
                and attributes[candidate.attribute].name == self.tab.view.super_parent
            ):
                return candidate.product
        return why.leading
