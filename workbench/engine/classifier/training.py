"""A table, read and counted for classifying. Models of any family can share one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

import numpy as np

from workbench.engine.binning import find_bins
from workbench.engine.counting import Counts, count, count_with_missing
from workbench.engine.message import Message, Problem, some
from workbench.engine.tables.table import Categories, Column, Floats, Table, label_of
from workbench.engine.work import Work, portion

from .attributes import Attribute, Binned, Counted, Fitted, is_numeric, keep_labels
from .bag_of_words import learn_words
from .normal import Moments, NormalDensity
from .pairs import MOST_PAIR_CELLS, Pairs, count_pairs
from .settings import Design

MOST_CLASSES = 100


def train(table: Table, design: Design, classes: Categories) -> Work[Training]:
    """Bin and count the columns. `classes` is given, so that a fold can lack one of them."""
    places = {column.name: place for place, column in enumerate(table.columns)}
    attributes: list[Attribute] = []
    cells: dict[int, Categories] = {}
    for index, name in enumerate(design.features):
        column, place = table[name], places[name]
        stretch = index / len(design.features), (index + 1) / len(design.features)
        attribute, read = yield from portion(_attribute(column, place, design, classes), *stretch)
        attributes.append(attribute)
        if read:
            cells[index] = read
        yield stretch[1]
    counts = yield from _count_by_class(classes, list(cells.values()))
    singles = dict(zip(cells, counts, strict=True))
    for index, found in singles.items():
        if not (seen := found.sum(axis=0) > 0).all():
            old = cast(Counted, attributes[index])
            attributes[index], cells[index] = old.seen_only(cells[index], seen)
            singles[index] = found if attributes[index] is old else found[:, seen]
    return Training(table, design.target, classes, tuple(attributes), cells, singles)


@dataclass(frozen=True, eq=False)
class Training:
    """Attributes are known by their index. The counted ones have `cells`; a fitted one has none."""

    table: Table
    target: str
    classes: Categories
    attributes: tuple[Attribute, ...]
    cells: dict[int, Categories]
    singles: dict[int, Counts]
    """(classes, values) for each counted attribute."""
    pairs: Pairs | None = None
    _families: dict[tuple[int, ...], Counts] = field(default_factory=dict)

    @cached_property
    def class_counts(self) -> Counts:
        return count([self.classes])

    @cached_property
    def counted(self) -> tuple[int, ...]:
        return tuple(self.cells)

    @cached_property
    def fitted(self) -> dict[int, Fitted]:
        return {i: each for i, each in enumerate(self.attributes) if isinstance(each, Fitted)}

    @cached_property
    def rank(self) -> dict[int, int]:
        """Where each counted attribute stands in `pairs`."""
        return {index: rank for rank, index in enumerate(self.cells)}

    def is_class(self, code: int) -> str:
        return f"{self.target} = {self.classes.labels[code]}"

    def counts(self, child: int, parents: tuple[int, ...]) -> Counts:
        """An axis for the class, for each parent and for the child.

        A parent's axis has one more entry, for when it is unknown: the total over all its rows.
        """
        if not parents:
            return self.singles[child]
        if self.pairs and len(parents) == 1:
            return self.pairs.between(self.rank[parents[0]], self.rank[child]).astype(np.int64)
        if (family := (*parents, child)) not in self._families:
            found = count_with_missing([self.classes, *(self.cells[i] for i in family)])
            found = found[:-1, ..., :-1]
            for axis in range(1, len(family)):
                np.moveaxis(found, axis, 0)[-1] = found.sum(axis=axis)
            self._families[family] = found
        return self._families[family]

    def keeping(self, kept: Sequence[int]) -> Training:
        """With only these attributes, in their order, and with nothing counted again."""
        counted = {new: old for new, old in enumerate(kept) if old in self.cells}
        ranks = [self.rank[old] for old in counted.values()]
        return Training(
            self.table,
            self.target,
            self.classes,
            tuple(self.attributes[old] for old in kept),
            {new: self.cells[old] for new, old in counted.items()},
            {new: self.singles[old] for new, old in counted.items()},
            self.pairs.keeping(ranks) if self.pairs and ranks else None,
        )

    @property
    def pair_cells(self) -> int:
        return self.classes.size * sum(cells.size + 1 for cells in self.cells.values()) ** 2

    def with_pairs(self) -> Work[Training]:
        if self.pairs or not self.cells:
            return self
        if self.pair_cells > MOST_PAIR_CELLS:
            widest = max(self.attributes, key=lambda attribute: attribute.size)
            raise Problem(
                "This model counts every pair of values, and there are too many. Switch off "
                "columns with many values, such as {name} ({size}), or use naive Bayes.",
                name=widest.name,
                size=widest.size,
            )
        pairs = yield from count_pairs(self.classes, list(self.cells.values()))
        return replace(self, pairs=pairs)


def classes_of(table: Table, target: str) -> Categories:
    """The class column, without labels that no row has."""
    classes = table[target].categories
    seen = count([classes]) > 0
    if len(table) < 2:
        raise Problem("The table has too few rows. Add at least one row for each of two classes.")
    if seen.sum() < 2:
        raise Problem(
            "{name} has fewer than two classes, so there is nothing to tell apart. "
            "Choose another class column, or add rows of another class.",
            name=target,
        )
    if seen.sum() > MOST_CLASSES:
        raise Problem(
            "{name} has {size} different values, and the limit is {limit} classes. "
            "Choose another class column.",
            name=target,
            size=int(seen.sum()),
            limit=MOST_CLASSES,
        )
    return classes if seen.all() else keep_labels(classes, seen)


def _attribute(
    column: Column, place: int, design: Design, classes: Categories
) -> Work[tuple[Attribute, Categories | None]]:
    """The one place that chooses a column's kind of attribute. A counted one has cells."""
    name = column.name
    if name in dict(design.words):
        return (yield from learn_words(column, place, design, classes)), None
    if not is_numeric(column) or not _varies(column.numbers[classes.known]):
        return Counted(name, place, column.categories.labels), column.categories
    if (treatment := design.treatment(name)) == "density":
        return NormalDensity(name, place, moments=Moments.of(column, classes)), None
    learned_from = np.where(classes.known, column.numbers, np.nan)
    bins = find_bins(learned_from, treatment, design.bins, classes, dict(design.cuttings).get(name))
    return Binned(name, place, bins.labels, bins=bins), bins.categories(column.numbers)


def _varies(numbers: Floats) -> bool:
    """Numbers that do not vary have no density and no cut, so they are counted as a label."""
    return bool(np.fmin.reduce(numbers) < np.fmax.reduce(numbers))


def _count_by_class(classes: Categories, columns: Sequence[Categories]) -> Work[list[Counts]]:
    """`count([classes, column])` for each column.

    A pass over the rows costs the same whatever it counts, so several columns share one key.
    """
    room = min(65_535, len(classes.codes) // 8) // (classes.size + 1)
    groups: list[list[Categories]] = []
    for column in columns:
        if groups and math.prod(c.size + 1 for c in (*groups[-1], column)) <= room:
            groups[-1].append(column)
        else:
            groups.append([column])
    found = []
    for group in groups:
        joint = count_with_missing([classes, *group])[:-1]
        for column in group:
            joint = joint.reshape(classes.size, column.size + 1, -1)
            found.append(joint.sum(axis=2)[:, :-1])
            joint = joint.sum(axis=1)
        yield None
    return found


def training_notes(training: Training) -> list[Message]:
    notes = []
    if left_out := len(training.table) - int(training.class_counts.sum()):
        notes.append(
            Message(
                "{n:# row has|# rows have} no {name}, and cannot be learned from.",
                n=left_out,
                name=training.target,
            )
        )
    split = [
        (a.name, a.bins) for a in training.attributes if isinstance(a, Binned) and a.bins.at_median
    ]
    if len(split) > 1:
        medians = some([f"{name} ({label_of(bins.cuts[0])})" for name, bins in split])
        return [
            *notes,
            Message(
                "MDL finds no cut, so these are split at their medians: {names}.", names=medians
            ),
        ]
    return notes + [bins.describe(name) for name, bins in split]
