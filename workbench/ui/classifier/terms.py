"""The Product terms view."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...engine.classifier.explanation import Explanation
from ...engine.classifier.products import Worked
from ...engine.message import Message, sentences
from .. import theme
from ..widgets.choice_controls import Switch
from ..widgets.fitted_table import FittedTable
from ..widgets.labels import Label
from ..widgets.layout import Card, Split, column, row
from ..widgets.pages import PageWidget
from ..widgets.term_table import TermTable
from .factor_table import Sheet

if TYPE_CHECKING:
    from .tab import ClassifierTab


class TermsPage(PageWidget):
    def __init__(self, tab: ClassifierTab) -> None:
        super().__init__()
        self.tab = tab
        # The factors are made first, so that hidden answers are uncovered from them upward.
        self.factors = FittedTable(tab, Message("Product terms"), least_rows=11)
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

    def draw(self) -> None:
        tab = self.tab
        why = tab.announce_case()
        sheet, product = Sheet(tab, why, narrow=self.width() < theme.px(700)), self._chosen(why)
        self.sum_card.setVisible(why.fit.is_sum)
        self._show_factors(sheet, product)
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

    def _show_factors(self, sheet: Sheet, product: Worked) -> None:
        """The weights, and then the fractions, give way if that spares scrolling sideways. A room
        that works the product by hand is not asked for the weights."""
        view, bare = self.tab.view, replace(sheet, weighed=False)
        forms = [sheet, bare, replace(bare, fractions=False), sheet]
        self.factors.show_fitted(
            (sheet.why.fit, view.logarithms, view.all_classes, sheet.narrow),
            forms[1:3] if self.tab.numbers.covered else forms,
            lambda form: form.show_factors(self.factors, product),
        )

    def _chosen(self, why: Explanation) -> Worked:
        attributes = why.fit.training.attributes
        for candidate in why.candidates:
            if (
                candidate.product
                and attributes[candidate.attribute].name == self.tab.view.super_parent
            ):
                return candidate.product
        return why.products[0] if self.tab.numbers.covered else why.leading
