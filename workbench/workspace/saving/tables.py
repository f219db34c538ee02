"""Tables in a .bayes file. A column is stored once, however many tables share it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal
from zipfile import ZipFile

import msgspec
import numpy as np

from workbench.engine.message import Message
from workbench.engine.tables.kinds import CHOSEN, DECLARED
from workbench.engine.tables.table import Categories, Column, Kind, Table
from workbench.engine.work import Work
from workbench.formats.tables.limits import check_shape
from workbench.language import text
from workbench.workspace.tab import Phrase

from .archive import read_entry, write_entry

_Decision = Literal["chosen", "declared"]
_DECISIONS: dict[_Decision, Message] = {"chosen": CHOSEN, "declared": DECLARED}
"""Reasons for a column's kind that the program acts on, and does not merely show."""


@dataclass(frozen=True)
class SavedColumn:
    digest: str
    reason: _Decision | Phrase | None = None


@dataclass(frozen=True)
class SavedTable:
    columns: tuple[SavedColumn, ...]
    notes: tuple[Phrase, ...] = ()
    declared_class: str | None = None


@dataclass(frozen=True)
class ColumnHeading:
    name: str
    kind: Kind
    labels: tuple[str, ...] | None
    """None for a column of floats."""


def describe(table: Table) -> Work[SavedTable]:
    columns = []
    for column in table.columns:
        decision = next((k for k, v in _DECISIONS.items() if v == column.reason), None)
        reason = decision or (_phrase(column.reason) if column.reason else None)
        columns.append(SavedColumn(column.digest, reason))
        yield None
    return SavedTable(tuple(columns), tuple(map(_phrase, table.notes)), table.declared_class)


def write_columns(archive: ZipFile, tables: Iterable[Table]) -> Work[None]:
    columns = {column.digest: column for table in tables for column in table.columns}
    for done, (digest, column) in enumerate(columns.items()):
        cells = column.cells
        labels, array = (
            (cells.labels, cells.codes) if isinstance(cells, Categories) else (None, cells)
        )
        heading = msgspec.json.encode(ColumnHeading(column.name, column.kind, labels))
        raw = np.ascontiguousarray(array, _cell_type(labels)).view(np.uint8).data
        for suffix, data in (("json", heading), ("bin", raw)):
            for _ in write_entry(archive, f"columns/{digest}.{suffix}", data):
                yield done / len(columns)


def read_tables(archive: ZipFile, saved: Mapping[str, SavedTable]) -> Work[dict[str, Table]]:
    read: dict[str, Column] = {}
    tables = {}
    for digest, table in saved.items():
        columns = []
        for each in table.columns:
            if each.digest not in read:
                read[each.digest] = yield from _read_column(archive, each.digest)
            column = read[each.digest]
            check_shape(len(column), len(table.columns))
            reason = _DECISIONS[each.reason] if isinstance(each.reason, str) else None
            reason = _message(each.reason) if isinstance(each.reason, Phrase) else reason
            columns.append(Column(column.name, column.kind, column.cells, reason))
        if len(set(map(len, columns))) > 1 or len({c.name for c in columns}) < len(columns):
            raise ValueError("the columns do not make a table")
        notes = tuple(map(_message, table.notes))
        tables[digest] = Table(tuple(columns), notes, table.declared_class)
    return tables


def _read_column(archive: ZipFile, digest: str) -> Work[Column]:
    words = yield from read_entry(archive, f"columns/{digest}.json")
    heading = msgspec.json.decode(words, type=ColumnHeading)
    labels, form = heading.labels, _cell_type(heading.labels)
    check_shape(archive.getinfo(f"columns/{digest}.bin").file_size // form.itemsize, 1)
    raw = yield from read_entry(archive, f"columns/{digest}.bin")
    array = np.frombuffer(raw, form).astype(form.newbyteorder("="), copy=False)
    if labels is None:
        if np.isinf(array).any():
            raise ValueError("a cell is infinite")
        return Column(heading.name, heading.kind, array)
    if array.max(initial=0) > len(labels) or len(set(labels)) < len(labels):
        raise ValueError("the cells do not match their labels")
    return Column(heading.name, heading.kind, Categories(labels, array))


def _cell_type(labels: tuple[str, ...] | None) -> np.dtype:
    return np.dtype(float if labels is None else np.min_scalar_type(len(labels))).newbyteorder("<")


def _phrase(message: Message) -> Phrase:
    """Finished text, because a template from a file could not be trusted or translated."""
    if isinstance(earlier := dict(message.arguments).get("words"), Phrase):
        return earlier
    return Phrase(text(message, "en"), text(message, "zh"))


def _message(phrase: Phrase) -> Message:
    return Message("{words}", words=phrase)
