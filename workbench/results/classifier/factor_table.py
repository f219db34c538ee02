"""The rows of the product terms: a line for each factor, or for each of AODE's super-parents."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from workbench.engine.classifier.attributes import Attribute
from workbench.engine.classifier.bag_of_words import BagOfWords
from workbench.engine.classifier.explanation import Candidate, Explanation
from workbench.engine.classifier.normal import NormalDensity
from workbench.engine.classifier.products import Factor, ProductTerms, logarithm
from workbench.engine.message import Message, Words
from workbench.engine.operations import POWER
from workbench.engine.term import Term
from workbench.results.action import Action, showing
from workbench.results.colors import series, shape
from workbench.results.grid import Cell, CellLike, LazyRows, SignedBar, TermGrid
from workbench.results.secrets import secretly

from .model import ClassifierInputs, case_of
from .wording import marked

_LONG = 12
"""Past this many lines the results come first, where they stay in sight."""
_WORDY = 44
"""Where a factor's name has more characters, the names get all the spare width."""
_WORDY_CLASS = 32
"""Where “target = class” has more, the classes' names alone head their columns."""
_MOST_OFFERED = 20
"""An attribute with more values is typed, and not chosen from a menu."""

Line = list[CellLike]


@dataclass(frozen=True)
class FactorTable:
    """Makes TermGrids of one Explanation. `brief` drops the weights and the remarks, and `narrow`
    shrinks them. A `neutral` one has no order or choice of classes that points at the decision."""

    inputs: ClassifierInputs
    why: Explanation
    brief: bool = False
    narrow: bool = False
    weighed: bool = True
    fractions: bool = True
    conditions: bool = True
    most_classes: int = 4
    neutral: bool = False

    @property
    def room(self) -> int:
        """How many classes fit. AODE's two tables share the width."""
        return 2 if self.why.fit.is_sum else self.most_classes

    @property
    def classes(self) -> Sequence[int]:
        """Many classes are cut down to the leading ones."""
        count = len(self.why.classes)
        if count <= self.room or self.neutral:
            return range(count)
        return self.why.ranking[: None if self.inputs.view.all_classes else self.room]

    def factors(self, product: ProductTerms, least_rows: int = 3) -> TermGrid:
        view, why, classes = self.inputs.view, self.why, self.classes
        leaders, ordered = (why.ranking[0], why.ranking[1]), view.by_influence and not self.neutral
        factors = (
            self.inputs.recall(_by_influence, product, leaders) if ordered else product.factors
        )
        if view.logarithms:
            results = [_line(Message("= sum of logarithms"), map(product.logarithm, classes))]
        else:
            name = Message("= product") if product.is_joint else Message("= score")
            totals = [self._total(product, c) for c in classes]
            results = [[Cell(name, bold=True), *totals]]
        results += [] if why.summands else self._outcome(classes)
        header: Line = [self._corner(Message("Factor")), *self._headings(classes)]
        # With every class in the table, the weights would scroll out of sight at its far end.
        place = 1 if len(classes) > self.room else len(header)
        span = self.inputs.recall(_span, product, leaders)

        def weighed(line: Line, cell: CellLike) -> Line:
            shown = self.weighed and not (self.brief or self.neutral)
            return [*line[:place], cell, *line[place:]] if shown else line

        def line(index: int) -> Line:
            cells = self._factor(factors[index], index == 0, classes)
            return weighed(cells, self._weight(factors[index], *leaders, span))

        header = weighed(header, self._weights_heading(*leaders))
        results = [weighed(result, "") for result in results]
        grid = self._grid(Message("Product terms"), header, len(factors), line, results, least_rows)
        wordy = any(isinstance(f.label, str) and len(f.label) > _WORDY for f in factors)
        return replace(grid, stretch=[0]) if wordy else grid

    def super_parents(
        self, chosen: ProductTerms | None, name: Words, least_rows: int = 3
    ) -> TermGrid:
        why, classes = self.why, self.classes
        lines = [self._candidate(candidate, chosen, classes) for candidate in why.candidates]
        if self.inputs.view.by_influence and not self.neutral:
            logs = [
                -c.product.totals[why.ranking[0]].log if c.product else math.inf
                for c in why.candidates
            ]
            lines = [lines[i] for i in sorted(range(len(lines)), key=logs.__getitem__)]
        results = [_line(Message("= sum"), (why.scores[why.classes[c]] for c in classes))]
        results = [[name, "", *cells] for name, *cells in results + self._outcome(classes)]
        header: Line = [
            self._corner(Message("Super-parent")),
            Cell(Message("Its rows"), align="right"),
            *self._headings(classes),
        ]
        results = results if why.summands else []
        return self._grid(name, header, len(lines), lines.__getitem__, results, least_rows)

    def _grid(
        self,
        name: Words,
        header: Line,
        count: int,
        line: Callable[[int], Line],
        results: list[Line],
        least_rows: int,
    ) -> TermGrid:
        """The lines are made as they scroll into sight."""
        before = len(results) if count > _LONG else 0

        def make(index: int) -> Line:
            if 0 <= index - before < count:
                return line(index - before)
            return results[index if before else index - count]

        rows, rules = LazyRows(count + len(results), make), [before or count]
        return TermGrid(name, header, rows, rules=rules, least_rows=least_rows)

    def _total(self, product: ProductTerms, c: int) -> Cell:
        term, fraction = product.totals[c], self.fractions and product.fraction(c)
        return secretly(Cell(term, bold=True), term, remark=fraction or "")

    def _corner(self, name: Message) -> Message:
        shown, every = len(self.classes), len(self.why.classes)
        part = Message("{name} ({n} of {all} classes)", name=name, n=shown, all=every)
        return part if shown < every else name

    def _headings(self, classes: Sequence[int]) -> Line:
        wordy = max(map(len, self.why.events)) > _WORDY_CLASS
        narrow = wordy or self.brief or self.why.fit.is_sum or len(classes) > 2
        names = self.why.classes if narrow else self.why.events
        return [Cell(marked(c, names[c]), color=series(c), align="right") for c in classes]

    def _weights_heading(self, decided: int, rival: int) -> Cell:
        tip = Message("ln of each factor's ratio between the decision and the runner-up")
        heading = (
            Message("Evidence weight") if self.narrow else Message("Weight of evidence (ln ratio)")
        )
        if len(self.why.classes) > 2:
            # Past five classes the shapes repeat.
            alike = sum(shape(c) in (shape(decided), shape(rival)) for c in self.classes) > 2
            alike |= shape(decided) == shape(rival)
            a, b = (self.why.classes[c] if alike else shape(c) for c in (decided, rival))
            heading = Message("Evidence for {a} against {b}", a=a, b=b)
        return Cell(heading, align="center", tip=tip)

    def _factor(self, factor: Factor, first: bool, classes: Sequence[int]) -> Line:
        logs = self.inputs.view.logarithms
        sign = ("ln " if first else "+ ln ") if logs else "" if first else "× "
        label = factor.label if self.conditions else factor.brief or factor.label
        name = self._changeable(Cell(Message("{sign}{factor}", sign=sign, factor=label)), factor)
        if not factor.terms:
            blank = Cell(Message("left out"), color="neutral", align="right")
            return [replace(name, color="neutral"), *[blank] * len(classes)]
        fitted = factor.attribute is not None and self.why.fit.training.fitted.get(factor.attribute)
        dense = isinstance(fitted, NormalDensity) and self.fractions and not self.brief
        cells: Line = [name]
        for term in (factor.terms[c] for c in classes):
            shown = logarithm(term) if logs else term
            remark: Words = ("pdf" if self.narrow else Message("normal pdf")) if dense else ""
            cell = Cell(shown, remark, self.fractions and not logs)
            if logs and self.fractions and term.fraction():
                cell = secretly(cell, shown, remark=f"ln {term.fraction()}")
            elif self.fractions and not logs and (power := _power(term)):
                cell = secretly(cell, shown, remark=power)
            if term.log == -math.inf:
                cell = secretly(cell, shown, color="bad", ground="bad_soft", bold=True)
            cells.append(cell)
        return cells

    def _changeable(self, name: Cell, factor: Factor) -> Cell:
        """On the projector the controls are out of sight, so the case is changed in place."""
        if not self.inputs.projecting or factor.attribute is None:
            return name
        attribute = self.why.fit.training.attributes[factor.attribute]
        if isinstance(attribute, BagOfWords):
            return name
        if attribute.is_numeric or attribute.size > _MOST_OFFERED:
            now = dict(case_of(self.inputs)).get(attribute.name, "")
            return replace(name, edit=Action("type_value", attribute.name), typed=now)
        return replace(name, choices=lambda: _values(attribute))

    def _weight(
        self, factor: Factor, decided: int, rival: int, span: tuple[float, float]
    ) -> CellLike:
        influence = factor.influence(decided, rival)
        if weight := factor.weight(decided, rival, self.why.events):
            color = series(decided if influence >= 0 else rival)
            return Cell(
                weight,
                picture=SignedBar(*span, color),
                width=96 if self.narrow else 160,
                align="center",
            )
        if not influence:
            return ""
        loser = self.why.classes[rival if influence > 0 else decided]
        return Cell(Message("rules out “{c}”", c=loser), color="bad", bold=True, align="center")

    def _outcome(self, classes: Sequence[int]) -> list[Line]:
        why = self.why
        if not why.posterior:
            return []
        chances = [Cell(why.posterior[why.classes[c]], color=series(c), bold=True) for c in classes]
        lines: list[Line] = [[Cell(Message("posterior"), bold=True), *chances]]
        if why.exponent:
            name = Message("tempered by w = {w}", w=why.exponent)
            lines.insert(0, _line(name, (why.tempered[why.classes[c]] for c in classes)))
        if why.losses:
            least = None if self.neutral else why.decided
            risks = [
                Cell(why.risks[why.classes[c]], Message("least") if c == least else "", bold=True)
                for c in classes
            ]
            lines.append([Cell(Message("conditional risk"), bold=True), *risks])
        return lines

    def _candidate(
        self, candidate: Candidate, chosen: ProductTerms | None, classes: Sequence[int]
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

        choose = showing("super_parent", attribute.name)

        def cell(term: Term) -> Cell:
            return Cell(
                term,
                click=choose,
                ground="mark" if term.path in self.inputs.view.selection[:1] else "",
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


def _by_influence(product: ProductTerms, leaders: tuple[int, int]) -> tuple[Factor, ...]:
    head, *rest = product.factors
    return head, *sorted(rest, key=lambda each: (not each.terms, -abs(each.influence(*leaders))))


def _span(product: ProductTerms, leaders: tuple[int, int]) -> tuple[float, float]:
    weights = [0.0, *filter(math.isfinite, (each.influence(*leaders) for each in product.factors))]
    return min(weights), max(weights)


def _values(attribute: Attribute) -> list[tuple[Words, Action]]:
    return [
        (label or Message("unknown"), Action("set_values", {attribute.name: label}))
        for label in (*attribute.labels, None)
    ]


def _line(name: Words, terms: Iterable[Term]) -> Line:
    return [Cell(name, bold=True), *(Cell(term, bold=True) for term in terms)]


def _power(term: Term) -> str:
    """A word's fraction to the power of its occurrences: (4/19)²."""
    if term.operation is not POWER or not (fraction := term.parts[0].fraction()):
        return ""
    return f"({fraction})" + "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(d)] for d in f"{term.parts[1].value:.0f}")
