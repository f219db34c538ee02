"""The Working panel: where the open number comes from."""

from __future__ import annotations

from dataclasses import replace
from html import escape

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel

from workbench.engine.message import Message
from workbench.engine.tables.table import Rows
from workbench.engine.term import Term
from workbench.language import text
from workbench.report.working import Side, Working, working
from workbench.results.notation import Operand, Row, typeset
from workbench.ui.core import theme
from workbench.ui.core.rich_text import describe
from workbench.ui.core.term_selection import TermSelection

from . import layout
from .buttons import Button
from .formula import Formula
from .labels import Label
from .number_controls import held_slider

_CRUMBS = 3
_STEPS_ABREAST = 520
"""In a narrower panel, a step of a derivation has its remark above its formula."""
_RESULT = Term(0)
"""Stands for the result in the formula, which is marked but opens nothing."""


class WorkingPanel(QFrame):
    marked = Signal()
    """`marks` is new."""

    def __init__(self, terms: TermSelection) -> None:
        super().__init__()
        self.setObjectName("card")
        self._terms = terms
        self.shown: Working | None = None
        self._tints: dict[str, str] = {}
        self.marks: tuple[Rows, ...] = ()
        """The rows that were counted and, where there are two, the rows they were counted among."""
        back = Message("Back")
        self.back = Button(
            back,
            Message("Back to the formula that led here (Backspace)"),
            self._go_back,
            icon="arrow-left",
            role="flat",
            labelled=False,
        )
        self.crumbs = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.crumbs.setMinimumWidth(theme.px(120))
        self.crumbs.linkActivated.connect(lambda depth: terms.back_to(int(depth)))
        self.derive = Button(
            Message("Derivation"),
            Message("Show the steps that give this formula"),
            self.draw,
            icon="stairs",
            role="flat",
        )
        self.derive.setCheckable(True)
        self.formula = Formula()
        self.formula.opened.connect(terms.deepen)
        describe(self.formula, Message("Working"), "")
        self.sentence = Label(tone="muted")
        self.steps: list[tuple[Label, Formula]] = []
        self._steps = layout.column(gap=1)
        body = layout.column(self._steps, self.formula, self.sentence, None, gap=4)
        self.area = layout.scrolling(layout.holding(body))
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.installEventFilter(self)
        self.setLayout(self._laid_out())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(280), theme.px(112))

    def draw(self) -> None:
        trail, display = self._terms.trail, self._terms.display
        term = trail[-1] if trail else None
        another = term and (not self.shown or self.shown.term.path != term.path)
        if another:
            self.area.verticalScrollBar().setValue(0)
        self.shown = working(term, display) if term else None
        self.back.setVisible(len(trail) > 1)
        self.crumbs.setText(self._crumbs(trail))
        self._draw_steps(term)
        counted = counted_in(term) if term and not display.hides(term) else []
        if self.shown and term:
            tints = dict(zip((leaf.path for leaf in counted), ("mark", "mark_pale"), strict=False))
            self._tints = tints | {"": "" if counted and term.operation else "mark"}
            self._show(self.shown)
            self.sentence.show_words(
                "" if display.hides(term) else display.text(term.sentence or "")
            )
        else:
            self.formula.show_formula(Row(()))
            self.sentence.show_words(Message("Click any number to see where it comes from."))
        # Not in a drag, where the open number may be another in every frame.
        if another and not held_slider(self):
            self._fit_formula()
        marks = tuple(leaf.rows for leaf in counted if leaf.rows)
        if marks != self.marks:
            self.marks = marks
            self.marked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Escape):
            self._go_back()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, area: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            QTimer.singleShot(0, self, self._fit_formula)
        return False

    def _laid_out(self) -> QBoxLayout:
        top = layout.row(self.back, (self.crumbs, 1), self.derive, gap=4)
        return layout.column(top, (self.area, 1), gap=4, margins=(13, 8, 9, 5))

    def _show(self, shown: Working) -> None:
        term, asked = shown.term, [each.path for each in self._terms.asked[-1:]]
        worked = term.fraction() or (term.operation and term.path in asked)
        if worked and self._terms.display.hides(term):
            # Its values, such as 5/8, would be the answer, or leave a student nothing to work out.
            shown = replace(shown, sides=(*shown.sides[:-2], Side("=", shown.sides[-1].node)))
        self.formula.show_formula(with_result_marked(shown.equation), self._tints)

    def _fit_formula(self) -> None:
        # As if there were no scroll bar, which goes once the formula fits.
        room = self.area.maximumViewportSize()
        self._direct_steps()
        below = self.sentence.heightForWidth(room.width()) + theme.px(6)
        self.formula.shrink_to(room.width(), room.height() - below)

    def _go_back(self) -> None:
        self._terms.back_to(len(self._terms.trail) - 1)

    def _crumbs(self, trail: list[Term]) -> str:
        names = [escape(self._terms.display.text(term.label)) for term in trail]
        style = f"color:{theme.color('accent').name()};text-decoration:none"
        for depth, name in enumerate(names[:-1]):
            names[depth] = f'<a href="{depth + 1}" style="{style}">{name}</a>'
        crumbs = " › ".join(names if len(names) <= _CRUMBS else ["…", *names[-_CRUMBS:]])
        quiet = f'<span style="color:{theme.color("muted").name()}"> · {crumbs}</span>'
        title = f'<span style="font-weight:600">{escape(text(Message("Working")))}</span>'
        return title + (quiet if trail else "")

    def _draw_steps(self, term: Term | None) -> None:
        derivation = term.derivation if term else ()
        self.derive.setVisible(bool(derivation))
        shown = derivation if self.derive.isChecked() else ()
        while len(self.steps) < len(shown):
            self.steps.append((Label(tone="muted"), Formula(theme.LARGE - 1)))
            remark, line = self.steps[-1]
            self._steps.addLayout(layout.row((remark, 1), (line, 2)))
            self._direct_steps()
        for index, (remark, line) in enumerate(self.steps):
            step = shown[index] if index < len(shown) else None
            remark.show_words(
                f"{index + 1}. {self._terms.display.text(step.remark)}" if step else ""
            )
            line.setVisible(bool(step))
            if step:
                line.show_formula(typeset(step.line))

    def _direct_steps(self) -> None:
        ways, wide = QBoxLayout.Direction, self.width() >= theme.px(_STEPS_ABREAST)
        for step in self._steps.findChildren(QBoxLayout):
            step.setDirection(ways.LeftToRight if wide else ways.TopToBottom)
            step.setSpacing(theme.px(12 * wide))


def with_result_marked(equation: Row) -> Row:
    *rest, result = equation.items
    return Row((*rest, Operand(_RESULT, result)))


def counted_in(term: Term) -> list[Term]:
    """The term if it was counted, or else the one or two counts that its formula holds."""
    if term.rows:
        return [term]
    leaves = {operand.path: operand for operand in term.operands() if operand.rows}
    return list(leaves.values()) if len(leaves) <= 2 else []
