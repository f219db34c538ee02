"""One case or a whole table, read by a model's attributes. Columns and labels match by name."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from workbench.engine.counting import count
from workbench.engine.message import Message, some
from workbench.engine.tables.labels import column_names
from workbench.engine.tables.matching import read_like
from workbench.engine.tables.table import Categories, Column, Table, label_of
from workbench.engine.words import is_text
from workbench.engine.work import Work, portion

from .attributes import Attribute, Cells, Texts, Value, known
from .bag_of_words import BagOfWords
from .training import Training
from .validation import absent_note


@dataclass(frozen=True, eq=False)
class Case:
    """By attribute: the code of each known value or, for a fitted one, the number or the text."""

    codes: dict[int, int]
    numbers: dict[int, Value]
    notes: tuple[Message, ...]


def read_case(training: Training, values: Mapping[str, object]) -> Work[Case]:
    columns = column_names(training.table)
    by_place = {columns.find(str(name)): value for name, value in values.items()}
    notes = [
        Message("The table has no column named “{name}”, so it is left out.", name=name)
        for name in values
        if columns.find(str(name)) is None
    ]
    codes, numbers, unknown = {}, {}, []
    for index, attribute in enumerate(training.attributes):
        if index % 500 == 499:
            yield None
        text = _text(by_place.get(attribute.place))
        if text is None:
            unknown.append(attribute.name)
            continue
        cell = Column("", "categorical", Categories.of([text], np.zeros(1, int)))
        if not attribute.is_numeric or np.isnan(cell.numbers[0]):
            cell = read_like(cell, training.table[attribute.name])
        value = attribute.value_of(cell)
        notes += [attribute.left_out(text)] if value is None else attribute.remarks(text)
        if value is not None and index in training.fitted:
            numbers[index] = value
        elif value is not None:
            codes[index] = int(value)
    if unknown:
        notes.append(Message("Unknown, so left out of the product: {names}.", names=some(unknown)))
    return Case(codes, numbers, tuple(notes))


def _text(value: object) -> str | None:
    """None for each way in which Python and pandas spell a missing value."""
    if value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT")):
        return None
    return label_of(value) or None


def matching_columns(training: Training, table: Table) -> list[Column | None]:
    """The table's column for each attribute."""
    names = column_names(table)
    places = [names.find(attribute.name) for attribute in training.attributes]
    found = [
        None if place is None else read_like(table.columns[place], training.table[attribute.name])
        for place, attribute in zip(places, training.attributes, strict=True)
    ]
    if found == [None] and isinstance(training.attributes[0], BagOfWords):
        # A file of messages seldom has the header of the one that was learned from.
        texts = [*filter(is_text, table.columns)] or table.columns
        return [texts[0] if len(texts) == 1 else None]
    return found


def read_rows(training: Training, table: Table, rows: int) -> Work[list[Cells]]:
    """An attribute that the table lacks is unknown throughout."""
    absent = Column("", "categorical", Categories((), np.zeros(rows, dtype=np.uint8)))
    cells: list[Cells] = []
    for attribute, column in zip(
        training.attributes, matching_columns(training, table), strict=True
    ):
        stretch = len(cells) / len(training.attributes), (len(cells) + 1) / len(training.attributes)
        work = attribute.reading(absent if column is None else column)
        cells.append((yield from portion(work, *stretch)))
    return cells


def unusable(training: Training, table: Table) -> Work[list[Message]]:
    """On the columns that the table lacks, and on its values that were never seen."""
    cells = yield from read_rows(training, table, len(table))
    columns = matching_columns(training, table)
    notes, absent = [], []
    for attribute, column, read in zip(training.attributes, columns, cells, strict=True):
        if column is None:
            absent.append(attribute.name)
        elif (new := known(column.cells) & ~known(read)).any():
            notes.append(_never_seen(attribute, column.take(new)))
        elif isinstance(read, Texts) and (empty := int((np.diff(read.matrix.indptr) == 0).sum())):
            notes.append(
                Message(
                    "In {n:# row|# rows}, {name} has no word that the model knows.",
                    n=empty,
                    name=column.name,
                )
            )
        yield 1
    return [absent_note(absent), *notes] if absent else notes


def _never_seen(attribute: Attribute, new: Column) -> Message:
    seen = np.flatnonzero(count([new.categories]))
    values = some([new.categories.labels[code] for code in seen[:7]])
    if attribute.is_numeric:
        return Message(
            "{name} is not a number in {n:# row|# rows}, and is left out there: {values}.",
            name=attribute.name,
            n=len(new),
            values=values,
        )
    return Message(
        "{name} has values never seen before in {n:# row|# rows}, and is left out there: {values}.",
        name=attribute.name,
        n=len(new),
        values=values,
    )
