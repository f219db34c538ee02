"""A table's columns as the states of a network's nodes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from workbench.engine import validation
from workbench.engine.binning import Bins, Cutting, find_bins
from workbench.engine.message import Message, some
from workbench.engine.tables.labels import Vocabulary, column_names
from workbench.engine.tables.table import Categories, Column, Mask, Table, number_of
from workbench.engine.work import Work


@dataclass(frozen=True)
class Binning:
    """How numeric columns are cut. With no class to guide it, MDL is not on offer."""

    method: Literal["frequency", "width"] = "frequency"
    count: int = 3


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    columns: dict[str, Categories]
    """By node, with the node's states as labels. A node that is not here is hidden."""
    notes: tuple[Message, ...] = ()
    sources: Mapping[str, str] = field(default_factory=dict)
    """Each node's column in the table, which by default has the node's name."""

    def names_of(self, nodes: Iterable[str]) -> tuple[str, ...]:
        """The table's columns that these nodes read."""
        return tuple(self.sources.get(node, node) for node in nodes if node in self.columns)

    @cached_property
    def complete(self) -> Mask:
        """The rows that have a value for every column."""
        found = np.ones(len(self.table), dtype=bool)
        for column in self.columns.values():
            if column.codes.max(initial=0) == column.size:
                found &= column.known
        return found

    @cached_property
    def gaps(self) -> int:
        """How many cells are missing."""
        columns = self.columns.values()
        return sum(int(np.count_nonzero(column.codes == column.size)) for column in columns)


_binned: WeakKeyDictionary[Column, tuple[object, Bins, Categories]] = WeakKeyDictionary()
_THIRDS = Binning()


def column_states(
    column: Column, binning: Binning = _THIRDS, own: Cutting | None = None
) -> Categories:
    """The column's own states: its labels or, if it is numeric, its bins."""
    return _bins(column, binning, own)[1] if column.kind == "numeric" else column.categories


def read_columns(
    table: Table, nodes: Sequence[str] | None = None, binning: Binning = _THIRDS
) -> Work[Dataset]:
    """These columns, or all the usable ones, each as a node with the column's own states."""
    columns, notes = {}, []
    for node in table.usable if nodes is None else validation.names("nodes", nodes):
        columns[node] = column_states(table[node], binning)
        if table[node].kind == "numeric":
            notes.append(_bins(table[node], binning)[0].describe(node))
        yield None
    return Dataset(table, columns, tuple(notes))


def match_columns(
    table: Table,
    states: Mapping[str, Sequence[str]],
    values: Mapping[str, Sequence[str]] | None = None,
) -> Work[Dataset]:
    """For nodes that have states already: columns and labels are matched by name, never by place.

    A label that is no state counts as missing, and a node that no column fits is hidden. `values`
    has the labels or bins that renamed states stand for.
    """
    columns, notes = {}, []
    names = column_names(table)
    for node, wanted in states.items():
        yield None
        if (place := names.find(node)) is None:
            continue
        column, former = table.columns[place], (values or {}).get(node) or wanted
        found = None
        if column.kind == "numeric" and (bins := bins_named(former)):
            cached = _binned.get(column)
            found = cached[2] if cached and cached[1] == bins else bins.categories(column.numbers)
            notes.append(bins.describe(node))
        found = found or column.categories
        if found.labels == tuple(former):
            columns[node] = Categories(tuple(wanted), found.codes)
            continue
        codes = codes_among(found.labels, wanted, former)
        strange = [label for label, code in zip(found.labels, codes, strict=True) if code is None]
        if len(strange) < found.size:
            lookup = np.array([len(wanted) if code is None else code for code in [*codes, None]])
            columns[node] = Categories.of(wanted, lookup[found.codes])
        if strange:
            notes.append(_unmatched(node, strange, wanted, node in columns))
    return Dataset(table, columns, tuple(notes))


def codes_among(
    labels: Sequence[str], states: Sequence[str], values: Sequence[str]
) -> list[int | None]:
    """Each label's state, by the states' former values or, if that finds more, by their names."""
    readings = dict.fromkeys([tuple(values), tuple(states)])
    found = ([*map(Vocabulary(reading).find, labels)] for reading in readings)
    return min(found, key=lambda codes: codes.count(None))


def bins_named(states: Sequence[str]) -> Bins | None:
    """The bins whose labels these are, so that another table is cut where the first one was."""
    tops = (re.fullmatch(r"≤ (\S+)|\(\S+, (\S+)\]", state) for state in states)
    bins = Bins(tuple(sorted(number_of(top[1] or top[2]) for top in tops if top)))
    return bins if set(bins.labels) & set(states) else None


def _bins(column: Column, binning: Binning, own: Cutting | None = None) -> tuple[Bins, Categories]:
    found = _binned.get(column)
    if found is None or found[0] != (binning, own):
        bins = find_bins(column.numbers, binning.method, binning.count, own=own)
        found = _binned[column] = (binning, own), bins, bins.categories(column.numbers)
    return found[1:]


def _unmatched(node: str, labels: list[str], states: Sequence[str], used: bool) -> Message:
    shown = some(labels, 5)
    if used:
        return Message(
            "“{node}” has no state for the table's {labels}, so those cells count as missing.",
            node=node,
            labels=shown,
        )
    return Message(
        "The column “{node}” is not used: it holds {labels}, and the node's states are {states}. "
        "Rename the states to match.",
        node=node,
        labels=shown,
        states=list(states),
    )
