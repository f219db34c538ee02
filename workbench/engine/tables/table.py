"""Immutable tables, stored by column. An edited table shares its unchanged columns."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message, Problem
from workbench.engine.public import offering

if TYPE_CHECKING:
    import pandas as pd

Kind = Literal["categorical", "numeric", "identifier"]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Categories:
    """Each row's index into `labels`, in the smallest unsigned type. `len(labels)` is missing."""

    labels: tuple[str, ...]
    codes: NDArray[np.unsignedinteger[Any]]

    @staticmethod
    def of(labels: Sequence[str], codes: NDArray[Any]) -> Categories:
        """From codes of any integer type, in which a negative one is missing too."""
        if codes.dtype.kind == "i" and codes.size and codes.min() < 0:
            codes = np.where(codes < 0, len(labels), codes.astype(np.int64))
        return Categories(tuple(labels), codes.astype(np.min_scalar_type(len(labels)), copy=False))

    @property
    def size(self) -> int:
        return len(self.labels)

    @cached_property
    def known(self) -> Mask:
        return self.codes != self.size

    @cached_property
    def index(self) -> dict[str, int]:
        return {label: code for code, label in enumerate(self.labels)}

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """The number of rows with each label."""
        return np.bincount(self.codes, minlength=self.size + 1)[:-1]

    @cached_property
    def values(self) -> Floats:
        """The number that each label spells, or NaN."""
        return np.fromiter(map(number_of, self.labels), np.float64, self.size)

    def take(self, rows: NDArray[Any]) -> Categories:
        return Categories(self.labels, self.codes[rows])


@dataclass(frozen=True, eq=False)
class Column:
    """A column can be read as `categories` or as `numbers`, whatever its kind."""

    name: str
    kind: Kind
    cells: Categories | Floats
    reason: Message | None = None
    """Why it has this kind."""

    def __len__(self) -> int:
        return len(self.cells.codes if isinstance(self.cells, Categories) else self.cells)

    @cached_property
    def categories(self) -> Categories:
        if isinstance(self.cells, Categories):
            return self.cells
        # NaN sorts last, so its code is len(labels).
        values, codes = np.unique(self.cells, return_inverse=True)
        return Categories.of([label_of(value) for value in values[~np.isnan(values)]], codes)

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is missing or is no number."""
        if not isinstance(self.cells, Categories):
            return self.cells
        return np.append(self.cells.values, np.nan)[self.cells.codes]

    @cached_property
    def known(self) -> Mask:
        """A word in a numeric column is not known."""
        if isinstance(self.cells, Categories) and self.kind != "numeric":
            return self.cells.known
        return ~np.isnan(self.numbers)

    @cached_property
    def usable(self) -> bool:
        """Whether it is modelled by default. Identifiers and constant columns are not."""
        if self.kind == "identifier" or not len(self):
            return False
        if isinstance(self.cells, Categories):
            return self.cells.size > 1
        return bool(np.fmin.reduce(self.cells) < np.fmax.reduce(self.cells))

    def text(self, row: int) -> str | None:
        """One cell, or None where it is missing."""
        if not isinstance(self.cells, Categories):
            return None if np.isnan(self.cells[row]) else label_of(self.cells[row])
        code = self.cells.codes[row]
        return None if code == self.cells.size else self.cells.labels[code]

    def take(self, rows: NDArray[Any]) -> Column:
        cells = self.cells.take(rows) if isinstance(self.cells, Categories) else self.cells[rows]
        return Column(self.name, self.kind, cells, self.reason)

    @cached_property
    def size_in_memory(self) -> int:
        """In bytes, roughly, with the readings of it that models keep."""
        if not isinstance(self.cells, Categories):
            return self.cells.nbytes + len(self)
        numbers = 8 * len(self) if self.kind == "numeric" else 0
        return self.cells.codes.nbytes + len(self) + numbers + 80 * self.cells.size

    @cached_property
    def digest(self) -> str:
        cells = self.cells
        labels, array = (
            (cells.labels, cells.codes) if isinstance(cells, Categories) else ((), cells)
        )
        digest = hashlib.sha256(repr((self.name, self.kind, labels)).encode())
        digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()


@offering("frame", "kinds", "notes", "usable", "default_class")
@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Columns of equal length and distinct names, with notes on what the reader assumed."""

    columns: tuple[Column, ...]
    notes: tuple[Message, ...] = ()
    declared_class: str | None = None
    """The class column, where the file names one."""

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Column:
        if name not in self._by_name:
            raise Problem("The table has no column named “{name}”.", name=name)
        return self._by_name[name]

    def __repr__(self) -> str:
        return f"Table({len(self)} rows, {len(self.columns)} columns)"

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def kinds(self) -> dict[str, Kind]:
        return {column.name: column.kind for column in self.columns}

    @cached_property
    def usable(self) -> tuple[str, ...]:
        """The columns that are modelled unless the user says otherwise."""
        return tuple(column.name for column in self.columns if column.usable)

    @cached_property
    def default_class(self) -> str | None:
        """The last usable column. Measurements are passed over while there is another choice."""
        if self.declared_class in self:
            return self.declared_class
        categorical = [name for name in self.usable if self[name].kind == "categorical"]
        return next(reversed(categorical or self.usable), None)

    @property
    def frame(self) -> pd.DataFrame:
        """Every column, as categories, floats or text. A missing cell is NaN."""
        import pandas as pd

        def series(column: Column) -> Any:
            if column.kind == "numeric":
                return column.numbers
            found = column.categories
            if column.kind == "identifier":
                return np.array([*found.labels, np.nan], dtype=object)[found.codes]
            codes = np.where(found.known, found.codes.astype(np.int32), -1)
            return pd.Categorical.from_codes(codes, list(found.labels))

        return pd.DataFrame({column.name: series(column) for column in self.columns})

    def take(self, rows: NDArray[Any]) -> Table:
        """The rows that a mask or an array of indices picks. Every label keeps its code."""
        return Table(tuple(c.take(rows) for c in self.columns), (), self.declared_class)

    @cached_property
    def digest(self) -> str:
        """Names the table by its content, of which a declared class is a part."""
        declared = "" if self.declared_class is None else repr(self.declared_class)
        content = "".join(column.digest for column in self.columns) + declared
        return hashlib.sha256(content.encode()).hexdigest()


Condition = tuple[Categories, int | None]
"""A row meets it by having this code or, for None, any value that is not missing."""


@dataclass(frozen=True, eq=False)
class Rows:
    """The query behind a counted leaf. With a `summand`, the leaf adds that up over the rows."""

    table: Table
    conditions: tuple[Condition, ...] = ()
    within: Callable[[], Mask] | None = None
    summand: Callable[[], Floats] | None = None
    columns: tuple[str, ...] = ()
    """Those that it reads in another form than their own cells: as bins, numbers or words."""

    def mask(self) -> Mask:
        found = self.within().copy() if self.within else np.ones(len(self.table), dtype=bool)
        for column, code in self.conditions:
            found &= column.known if code is None else column.codes == code
        return found


def label_of(value: object) -> str:
    """A value as the text that matches it, so that 2, 2.0 and "2" are one label."""
    if isinstance(value, float | np.floating):
        number = float(value)
        return str(int(number)) if number.is_integer() and abs(number) < 1e16 else repr(number)
    return str(value)


def number_of(label: str) -> float:
    """The finite number that a label spells, or NaN."""
    try:
        number = float(label)
    except ValueError:
        return np.nan
    return number if math.isfinite(number) and "_" not in label else np.nan
