"""How a model reads a column. Each kind of attribute is a class: see also `normal` and
`bag_of_words`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from workbench.engine.binning import Bins
from workbench.engine.message import Message, Words
from workbench.engine.tables.labels import Vocabulary
from workbench.engine.tables.table import Categories, Column, Floats, Mask, Table
from workbench.engine.term import Symbols, Term
from workbench.engine.work import Work

from .settings import Tuning

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Selection = slice | NDArray[np.intp]
Value = float | str
"""A case's code, number or text."""
Line = tuple[Words, tuple[Term, ...]]
"""A factor's name, and its Term for each class."""
Sides = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Each row's decision, and its runner-up."""
Evidence = tuple[Floats, NDArray[np.intp]]
"""For each row, a weight of evidence and the code of its reason."""


@dataclass(frozen=True, eq=False)
class Texts:
    """How often each row has each word of a vocabulary. A single row stands for any number."""

    matrix: csr_array
    known: Mask

    def at(self, rows: Selection) -> tuple[csr_array, Mask]:
        if len(self.known) == 1:
            return self.matrix, self.known
        return self.matrix[rows], self.known[rows]


Cells = Categories | Floats | Texts


class Labelled(Protocol):
    """The training rows, as far as an attribute needs them to explain itself."""

    @property
    def table(self) -> Table: ...
    @property
    def target(self) -> str: ...
    @property
    def classes(self) -> Categories: ...
    def is_class(self, code: int) -> str: ...


@dataclass(frozen=True, eq=False)
class Attribute:
    name: str
    place: int
    """Its column's place in the table. Paths use it, as the names differ between languages."""
    labels: tuple[str, ...] = ()

    is_numeric: ClassVar[bool] = False
    """Whether its values lie along an axis."""

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def description(self) -> Message | None:
        """What it has learned of its column, besides the counts."""
        return None

    def read(self, column: Column) -> Cells:
        """Any column, as this attribute sees it. A value that it cannot take is missing."""
        raise NotImplementedError

    def reading(self, column: Column) -> Work[Cells]:
        """`read`, for an attribute that may take a while over it."""
        yield None
        return self.read(column)

    def value_of(self, cell: Column) -> Value | None:
        """A case's value, from a column of one row, or None if it cannot take it."""
        cells = self.read(cell)
        assert not isinstance(cells, Texts)
        if not known(cells)[0]:
            return None
        return int(cells.codes[0]) if isinstance(cells, Categories) else float(cells[0])

    def remarks(self, text: str) -> Iterator[Message]:
        """On a case's value that it has taken."""
        return iter(())

    def throughout(self, value: Value | None, rows: int) -> Cells:
        """So many rows with one value or, for None, with none."""
        raise NotImplementedError

    def has(self, code: int) -> str:
        """A value as a condition on rows: `color = green`, `sugar ≤ 0.2`."""
        return f"{self.name} = {self.labels[code]}"

    def described(self, code: int) -> Words:
        """The same within a sentence."""
        return described(self.name, self.labels[code])

    def left_out(self, text: str) -> Message:
        """Why a case's value is missing."""
        if self.is_numeric:
            return Message(
                "“{value}” is not a number that {name} can take, so it is left out.",
                name=self.name,
                value=text,
            )
        return Message(
            "No row has {name} = {value}, so it is left out.", name=self.name, value=text
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.labels)


@dataclass(frozen=True, eq=False)
class Counted(Attribute):
    """Its factors are shares of counted rows, so it can have parents and be one."""

    def read(self, column: Column) -> Categories:
        return self.vocabulary.read(column.categories)

    def throughout(self, value: Value | None, rows: int) -> Categories:
        code = np.array(self.size if value is None else value, np.min_scalar_type(self.size))
        return Categories(self.labels, np.broadcast_to(code, rows))

    def seen_only(self, cells: Categories, seen: Mask) -> tuple[Counted, Categories]:
        """Nᵢ counts the values that were seen, so a label that only other rows have goes."""
        cells = keep_labels(cells, seen)
        return replace(self, labels=cells.labels), cells


@dataclass(frozen=True, eq=False, kw_only=True)
class Binned(Counted):
    bins: Bins

    is_numeric = True

    @property
    def description(self) -> Message:
        return self.bins.describe(self.name)

    def read(self, column: Column) -> Categories:
        return self.bins.categories(column.numbers)

    def has(self, code: int) -> str:
        label = self.labels[code]
        return f"{self.name} {'∈ ' if label.startswith('(') else ''}{label}"

    def described(self, code: int) -> Words:
        return self.has(code)

    def seen_only(self, cells: Categories, seen: Mask) -> tuple[Counted, Categories]:
        """An empty bin stays, since a new case may fall into it."""
        return self, cells


@dataclass(frozen=True, eq=False)
class Fitted(Attribute):
    """It has a model of its own for each class, and so neither has parents nor is one."""

    def log_factors(self, cells: Cells, rows: Selection, tuning: Tuning) -> Floats:
        """As (classes, rows), with 0 where the value is missing."""
        raise NotImplementedError

    def lines(self, rows: Labelled, tuning: Tuning, value: Value) -> Iterator[Line]:
        """The factors of one case."""
        raise NotImplementedError

    def evidence(
        self, cells: Cells, rows: Selection, tuning: Tuning, sides: Sides
    ) -> Iterator[Evidence]:
        """For each row's decision against its runner-up, the weightiest first."""
        logs = self.log_factors(cells, rows, tuning)
        each = np.arange(logs.shape[1])
        yield logs[sides[0], each] - logs[sides[1], each], np.zeros_like(each)

    def reason(self, code: int) -> str:
        return self.name

    def parameters(self, classes: Term) -> tuple[Term, Message]:
        """How many are free, and why."""
        raise NotImplementedError


def described(name: str, label: str) -> Message:
    return Message("{attribute} = {category}", attribute=name, category=label)


def conditional(event: str, conditions: list[str], letter: str = "P") -> Symbols:
    template = letter + "({event} | {conditions})"
    return Symbols(template, event=event, conditions=conditions)


def keep_labels(cells: Categories, kept: Mask) -> Categories:
    """Without the other labels, whose rows become missing."""
    labels = [label for label, keep in zip(cells.labels, kept, strict=True) if keep]
    recode = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)
    return Categories.of(labels, recode[cells.codes])


def is_numeric(column: Column) -> bool:
    """A column that was set aside and switched on again is read as whatever it holds."""
    if column.kind == "identifier":
        return not isinstance(column.cells, Categories)
    return column.kind == "numeric"


def known(cells: Cells) -> Mask:
    return cells.known if isinstance(cells, Categories | Texts) else ~np.isnan(cells)
