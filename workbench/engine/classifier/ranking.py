"""Which columns tell about the class, and which say the same as another.

I(a; b) = Σ P(a, b) ln[P(a, b) / (P(a) P(b))], in nats, from the rows that have both values.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from workbench.engine import operations as op
from workbench.engine.counting import MOST_CELLS, Counts, count, counted
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Categories, Condition, Rows, Table
from workbench.engine.term import Symbols, Term, lazy, ln
from workbench.engine.work import Work, portion

from .attributes import Attribute, Counted
from .bag_of_words import BagOfWords
from .notation import subscripted
from .pairs import mutual_information
from .settings import Design
from .structure import check_design
from .training import classes_of, train

GIVES_AWAY = 0.9
"""The share of the class's entropy from which a column is suspected of being its consequence."""
REPEATS = 0.7
"""The share of one column's entropy that another must hold for them to be near-duplicates."""
MOST_COMPARED = 40
_LEAST_ROWS, _MOST_SPELLED_OUT = 10, 60


def rank(table: Table, design: Design) -> Work[list[Ranked]]:
    """A density is cut by MDL here, and a text stands for its most informative word."""
    classes = classes_of(table, design.target)
    check_design(design)
    binned = tuple(pair for pair in design.treatments if pair[1] != "density")
    work = train(table, replace(design, family="tan", treatments=binned), classes)
    training = yield from portion(work, 0, 0.8)
    place = list(table.kinds).index(design.target)
    target, found = Variable(Counted(design.target, place, classes.labels), classes), []
    for index, attribute in enumerate(training.attributes):
        if isinstance(attribute, BagOfWords):
            own = _best_word(attribute, classes)
            counts = count([own.cells, classes])
        else:
            own, counts = Variable(attribute, training.cells[index]), training.singles[index].T
        shared = Shared(table, own, target, counts)
        gives_away = shared.total >= _LEAST_ROWS and shared.settled >= GIVES_AWAY
        found.append(Ranked(attribute.name, shared, gives_away))
        yield None
    return sorted(found, key=lambda column: -round(column.shared.nats, 10))


def near_duplicates(columns: Sequence[Ranked]) -> Work[list[Shared]]:
    """Pairs in which the first column all but settles the second, among the highest ranked."""
    pairs, found = list(combinations([c.shared for c in columns[:MOST_COMPARED]], 2)), []
    for done, (one, other) in enumerate(pairs):
        a, b = one.first, other.first
        # With more combinations than rows, any two columns would seem to go together.
        if a.cells.size * b.cells.size <= min(len(one.table), MOST_CELLS // 4):
            counts = count([a.cells, b.cells])
            both = Shared(one.table, a, b, counts), Shared(one.table, b, a, counts.T)
            closer = max(both, key=lambda shared: round(shared.settled, 10))
            if closer.settled >= REPEATS and counts.sum() >= _LEAST_ROWS:
                found.append(closer)
        yield done / len(pairs)
    return sorted(found, key=lambda shared: -round(shared.settled, 10))


@dataclass(frozen=True, eq=False)
class Variable:
    attribute: Attribute
    cells: Categories


@dataclass(frozen=True, eq=False)
class Ranked:
    name: str
    shared: Shared
    """Between the column and the class."""
    gives_away: bool

    @property
    def information(self) -> Term:
        return self.shared.information


@dataclass(frozen=True, eq=False)
class Shared:
    """What one column tells about a second."""

    table: Table
    first: Variable
    second: Variable
    counts: Counts
    """(the first's values, the second's)"""

    @cached_property
    def total(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def nats(self) -> float:
        return float(mutual_information(self.counts))

    @cached_property
    def settled(self) -> float:
        """I(first; second) / H(second)"""
        entropy = self._entropy_value
        return min(self.nats / entropy, 1) if entropy else 0

    @property
    def information(self) -> Term:
        a, b = self.first.attribute.name, self.second.attribute.name
        return lazy(op.SUM, self.nats, self._summands).named(
            self._path,
            Message("mutual information"),
            Symbols("I({a}; {b})", a=a, b=b),
            Message(
                "How much knowing {a} tells about {b}, in nats. The sum is over the values "
                "a of the one and b of the other, and is 0 if they are independent.",
                a=a,
                b=b,
            ),
            formula="Σ_[a,b] P(a, b) ln frac[P(a, b)][P(a) P(b)]",
        )

    @property
    def share(self) -> Term | None:
        """`settled` as a Term, unless the second column does not vary."""
        a, b = self.first.attribute.name, self.second.attribute.name
        if not self._entropy_value:
            return None
        entropy = lazy(op.SUM, self._entropy_value, self._surprises).named(
            f"{self._path}/entropy",
            Message("entropy"),
            Symbols("H({b})", b=b),
            Message("How uncertain {b} is, in nats. The sum is over its values b.", b=b),
            formula="−Σ_[b] P(b) ln P(b)",
        )
        sentence = Message("The share of the uncertainty about {b} that {a} removes.", a=a, b=b)
        return replace(self.information / entropy, value=self.settled).named(
            f"{self._path}/share", Message("share explained"), "", sentence, style="percent"
        )

    @property
    def rows(self) -> Term:
        return self._rows(None, None)

    @property
    def _path(self) -> str:
        return f"shared/{self.first.attribute.place}/{self.second.attribute.place}"

    @property
    def _columns(self) -> tuple[str, ...]:
        sides = self.first, self.second
        return tuple(self.table.columns[side.attribute.place].name for side in sides)

    @cached_property
    def _entropy_value(self) -> float:
        shares = (totals := self.counts.sum(axis=0))[totals > 0] / max(totals.sum(), 1)
        return float(-shares @ np.log(shares)) + 0.0

    def _rows(self, a: int | None, b: int | None) -> Term:
        sides = (self.first, a), (self.second, b)
        conditions: tuple[Condition, ...] = tuple((side.cells, code) for side, code in sides)
        known = [(side.attribute, code) for side, code in sides if code is not None]
        label: Words = Message("Rows with {values}", values=[x.has(code) for x, code in known])
        symbol = subscripted("|D_[{of}]|", *(x.labels[code] for x, code in known))
        value = self.counts[slice(None) if a is None else a, slice(None) if b is None else b].sum()
        path = "/".join([self._path, "rows", *("any" if c is None else str(c) for c in (a, b))])
        names = (label, symbol) if known else (Message("Rows with both values"), "|D|")
        return counted(path, value, Rows(self.table, conditions, columns=self._columns), *names)

    def _summands(self) -> Iterator[Term]:
        cells = np.argwhere(self.counts)
        if len(cells) > _MOST_SPELLED_OUT:
            cells = cells[np.argsort(-self.counts[self.counts > 0], kind="stable")]
        for a, b in cells[:_MOST_SPELLED_OUT].tolist():
            both, rows = self._rows(a, b), self.rows
            yield (
                both / rows * ln(both * rows / (self._rows(a, None) * self._rows(None, b)))
            ).named(
                f"{self._path}/{a}/{b}",
                f"{self.first.attribute.has(a)}, {self.second.attribute.has(b)}",
                sentence=Message(
                    "The logarithm compares how often these two values meet with how often "
                    "they would if they were independent."
                ),
            )
        if len(cells) > _MOST_SPELLED_OUT:
            yield self._rest(*cells[_MOST_SPELLED_OUT:].T)

    def _rest(self, a: Counts, b: Counts) -> Term:
        """The rarer pairs as one leaf, to which each of their rows adds its part."""
        counts, codes = self.counts, (self.first.cells.codes, self.second.cells.codes)
        each, rows = np.zeros(np.add(counts.shape, 1)), counts.sum()
        each[a, b] = np.log(counts[a, b] / counts.sum(1)[a] * rows / counts.sum(0)[b]) / rows
        among = Rows(
            self.table,
            within=lambda: each[codes] != 0,
            summand=lambda: each[codes],
            columns=self._columns,
        )
        label = Message("the {n} rarer pairs of values", n=len(a))
        return counted(f"{self._path}/rest", float(each[a, b] @ counts[a, b]), among, label)

    def _surprises(self) -> Iterator[Term]:
        for b in np.flatnonzero(self.counts.sum(axis=0)).tolist():
            share = self._rows(None, b) / self.rows
            label = self.second.attribute.has(b)
            yield (-(share * ln(share))).named(f"{self._path}/entropy/{b}", label)


def _best_word(bag: BagOfWords, classes: Categories) -> Variable:
    """Whether each text holds the word whose presence tells most about the class."""
    tallies, known = bag.tallies, bag.tallies.column.categories.known
    if not tallies.size:
        return Variable(Counted(bag.name, bag.place), Categories.of((), np.zeros(len(known), int)))
    once = tallies.vocabulary.matrix.sign()
    held = np.column_stack([once[classes.codes == c].sum(axis=0) for c in range(classes.size)])
    best = int(mutual_information(np.stack([held, tallies.texts - held], axis=1)).argmax())
    name, labels = f"{bag.name}: “{tallies.vocabulary.words[best]}”", ("0", "1")
    codes = np.where(known, tallies.occurrences(best) > 0, -1)
    return Variable(Counted(name, bag.place, labels), Categories.of(labels, codes))
