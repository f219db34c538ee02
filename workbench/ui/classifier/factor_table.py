"""The rows of the product terms: a line for each factor, or for each of AODE's super-parents."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from ...engine.classifier.explanation import Candidate, Explanation
from ...engine.classifier.products import Factor, Worked, logarithm
from ...engine.message import Message, Words
from ...engine.term import Term
from .. import theme
from ..widgets.cells import Cell, CellLike, LazyRows
from ..widgets.term_table import TermTable
from .wording import marked

if TYPE_CHECKING:
    from .tab import ClassifierTab

_LONG = 12
"""Past this many lines the results come first, where they stay in sight."""

Line = list[CellLike]


@dataclass(frozen=True)
class Sheet:
    """Fills TermTables from one Explanation. `brief` drops the weights and the remarks;
    `narrow` shrinks them."""

    tab: ClassifierTab
    why: Explanation
    brief: bool = False
    narrow: bool = False
    weighed: bool = True
    fractions: bool = True
    most_classes: int = 4

    @property
    def room(self) -> int:
        """How many classes fit. AODE's two tables share the width."""
        return 2 if self.why.fit.is_sum else self.most_classes

    @property
    def classes(self) -> Sequence[int]:
        """Many classes are cut down to the leading ones, unless that would give the answer away."""
        count = len(self.why.classes)
        if count <= self.room or self.tab.numbers.covered:
            return range(count)
        return self.why.ranking[: None if self.tab.view.all_classes else self.room]

    def show_factors(self, table: TermTable, product: Worked) -> None:
        view, why, classes = self.tab.view, self.why, self.classes
        head, *factors = product.factors
        leaders = why.ranking[0], why.ranking[1]
        if view.by_influence and not self.tab.numbers.covered:
            factors.sort(key=lambda factor: (not factor.terms, -abs(factor.influence(*leaders))))
        factors.insert(0, head)
        if view.logarithms:
            results = [_line(Message("= sum of logarithms"), map(product.logarithm, classes))]
        else:
            totals = [self._total(product, c) for c in classes]
            results = [[Cell(Message("= product"), bold=True), *totals]]
        results += [] if why.summands else self._outcome(classes)
        header: Line = [Message("Factor"), *self._headings(classes)]
        # With every class in the table, the weights would scroll out of sight at its far end.
        place = 1 if len(classes) > self.room else len(header)
        weights = [0.0, *(w for f in factors if math.isfinite(w := f.influence(*leaders)))]
        span = min(weights), max(weights)

        def weighed(line: Line, cell: CellLike) -> Line:
            shown = self.weighed and not self.brief
            return [*line[:place], cell, *line[place:]] if shown else line

        def line(index: int) -> Line:
            cells = self._factor(factors[index], index == 0, classes)
            return weighed(cells, self._weight(factors[index], *leaders, span))

        header = weighed(header, self._weights_heading(*leaders))
        _show(table, header, len(factors), line, [weighed(result, "") for result in results])

    def show_super_parents(self, table: TermTable, chosen: Worked | None) -> None:
        why, classes = self.why, self.classes
        lines = [self._candidate(candidate, chosen, classes) for candidate in why.candidates]
        if self.tab.view.by_influence and not self.tab.numbers.covered:
            logs = [
                -c.product.totals[why.ranking[0]].log if c.product else math.inf
                for c in why.candidates
            ]
            lines = [lines[i] for i in sorted(range(len(lines)), key=logs.__getitem__)]
        results = [_line(Message("= sum"), (why.scores[why.classes[c]] for c in classes))]
        results = [[name, "", *cells] for name, *cells in results + self._outcome(classes)]
        header: Line = [
            Message("Super-parent"),
            Cell(Message("Its rows"), align="right"),
            *self._headings(classes),
        ]
        _show(table, header, len(lines), lines.__getitem__, results if why.summands else [])

    def _total(self, product: Worked, c: int) -> Cell:
        term = product.totals[c]
        worded = self.fractions and not self.tab.numbers.display.hides(term)
        return Cell(term, (worded and product.fraction(c)) or "", bold=True)

    def _headings(self, classes: Sequence[int]) -> Line:
        narrow = self.brief or self.why.fit.is_sum or len(classes) > 2
        names = self.why.classes if narrow else self.why.events
        return [Cell(marked(c, names[c]), color=theme.series(c), align="right") for c in classes]

    def _weights_heading(self, decided: int, rival: int) -> Cell:
        tip = Message("ln of each factor's ratio between the decision and the runner-up")
        heading = (
            Message("Evidence weight") if self.narrow else Message("Weight of evidence (ln ratio)")
        )
        if len(self.why.classes) > 2 and not self.tab.numbers.covered:
            heading = Message(
                "Evidence for {a} against {b}", a=theme.shape(decided), b=theme.shape(rival)
            )
        return Cell(heading, align="center", tip=tip)

    def _factor(self, factor: Factor, first: bool, classes: Sequence[int]) -> Line:
        logs = self.tab.view.logarithms
        sign = ("ln " if first else "+ ln ") if logs else "" if first else "× "
        name = Cell(Message("{sign}{factor}", sign=sign, factor=factor.label))
        if not factor.terms:
            blank = Cell(Message("left out"), color="neutral", align="right")
            return [Cell(name.content, color="neutral"), *[blank] * len(classes)]
        dense = factor.attribute in self.why.case.numbers and self.fractions and not self.brief
        cells: Line = [name]
        for c in classes:
            term, hides = factor.terms[c], self.tab.numbers.display.hides
            shown = logarithm(term) if logs else term
            remark: Words = ("pdf" if self.narrow else Message("normal pdf")) if dense else ""
            if logs and self.fractions and not hides(shown) and term.fraction():
                remark = f"ln {term.fraction()}"
            zero = term.log == -math.inf and not hides(shown)
            cells.append(
                Cell(
                    shown,
                    remark,
                    self.fractions and not logs,
                    "bad" if zero else "",
                    "bad_soft" if zero else "",
                    zero,
                )
            )
        return cells

    def _weight(
        self, factor: Factor, decided: int, rival: int, span: tuple[float, float]
    ) -> CellLike:
        influence = factor.influence(decided, rival)
        if weight := factor.weight(decided, rival, self.why.events):
            color = theme.series(decided if influence >= 0 else rival)
            digits = ("+" if weight.value > 0 else "") + self.tab.numbers.display.number(weight)
            paint = partial(_paint_bar, weight.value, *span, color, digits)
            return Cell(weight, paint=paint, width=96 if self.narrow else 160, align="center")
        if not influence or self.tab.numbers.covered:
            return ""
        loser = self.why.classes[rival if influence > 0 else decided]
        return Cell(Message("rules out “{c}”", c=loser), color="bad", bold=True, align="center")

    def _outcome(self, classes: Sequence[int]) -> list[Line]:
        why = self.why
        if not why.posterior:
            return []
        chances = [
            Cell(why.posterior[why.classes[c]], color=theme.series(c), bold=True) for c in classes
        ]
        lines: list[Line] = [[Cell(Message("posterior"), bold=True), *chances]]
        if why.losses:
            least = None if self.tab.numbers.covered else why.decided
            risks = [
                Cell(why.risks[why.classes[c]], Message("least") if c == least else "", bold=True)
                for c in classes
            ]
            lines.append([Cell(Message("conditional risk"), bold=True), *risks])
        return lines

    def _candidate(
        self, candidate: Candidate, chosen: Worked | None, classes: Sequence[int]
    ) -> Line:
        why, index, product = self.why, candidate.attribute, candidate.product
        attribute, least = why.fit.training.attributes[index], why.tuning.min_support
        if candidate.support is None:
            unknown = Cell(Message("unknown"), color="neutral", align="right")
            return [Cell(f"{attribute.name} = ?", color="neutral"), unknown]
        name = attribute.has(why.case.codes[index])
        if product is None:
            rows = Message("{n} < {m}", n=candidate.support, m=least)
            out = Cell(Message("too few rows"), color="neutral", align="right")
            return [Cell(name, color="neutral"), Cell(rows, color="neutral", align="right"), out]

        def choose(_: float) -> None:
            self.tab.show_view(super_parent=attribute.name)

        def cell(term: Term) -> Cell:
            return Cell(
                term,
                click=choose,
                ground="mark" if term.path in self.tab.view.selection[:1] else "",
            )

        return [
            Cell(
                name,
                ground="accent_soft" if product is chosen else "",
                click=choose,
                tip=Message("Show this product's factors"),
            ),
            Cell(Message("{n} ≥ {m}", n=candidate.support, m=least), color="muted", align="right"),
            *(cell(product.totals[c]) for c in classes),
        ]


def _line(name: Words, terms: Iterable[Term]) -> Line:
    return [Cell(name, bold=True), *(Cell(term, bold=True) for term in terms)]


def _show(
    table: TermTable, header: Line, count: int, line: Callable[[int], Line], results: list[Line]
) -> None:
    """The lines are made as they scroll into sight."""
    before = len(results) if count > _LONG else 0

    def row(index: int) -> Line:
        return (
            line(index - before)
            if 0 <= index - before < count
            else results[index if before else index - count]
        )

    table.show_rows(header, LazyRows(count + len(results), row), rules=[before or count])
    if theme.look().projecting:
        # A clicker cannot scroll a table, so it takes all the height that its results need.
        bars = table.horizontalHeader().sizeHint() + table.horizontalScrollBar().sizeHint()
        table.setMinimumHeight(bars.height() + (min(count, _LONG) + len(results)) * theme.px(22))


def _paint_bar(
    value: float, low: float, high: float, color: str, digits: str, painter: QPainter, place: QRectF
) -> None:
    """A bar from a zero line that all the rows share, with its number at its right."""
    painter.setFont(theme.font(theme.SMALL))
    room = place.adjusted(theme.px(6), 0, -min(theme.px(76), place.width() * 0.55), 0)
    scale = room.width() / ((high - low) or 1)
    zero = room.left() - low * scale
    bar = QRectF(zero, place.center().y() - theme.px(6), value * scale, theme.px(12)).normalized()
    painter.fillRect(
        QRectF(zero - 0.5, place.top() + 3, 1, place.height() - 5), theme.color("neutral")
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.color(color))
    painter.drawRoundedRect(bar, theme.px(2), theme.px(2))
    painter.setPen(theme.color("muted"))
    place.setLeft(bar.right() + theme.px(6))
    painter.drawText(place, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, digits)
