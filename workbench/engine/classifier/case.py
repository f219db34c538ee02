"""One case or a whole table, read by a model's attributes. Columns and labels match by name."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from workbench.engine.message import Message, some
from workbench.engine.tables.labels import column_names
from workbench.engine.tables.table import Categories, Column, Table, label_of
from workbench.engine.work import Work

from .attributes import Cells, known
from .training import Training


@dataclass(frozen=True, eq=False)
class Case:
    """By attribute: the code of each known value or, for a density, the number."""

    codes: dict[int, int]
    numbers: dict[int, float]
    notes: tuple[Message, ...]


def read_case(training: Training, values: Mapping[str, object]) -> Case:
    columns = column_names(training.table)
    by_place = {columns.find(str(name)): value for name, value in values.items()}
    notes = [
        Message("The table has no column named “{name}”, so it is left out.", name=name)
        for name in values
        if columns.find(str(name)) is None
    ]
    codes, numbers, unknown = {}, {}, []
    for index, attribute in enumerate(training.attributes):
        text = _text(by_place.get(attribute.place))
        if text is None:
            unknown.append(attribute.name)
            continue
        cells = attribute.read(Column("", "categorical", Categories.of([text], np.zeros(1, int))))
        if not known(cells)[0]:
            notes.append(attribute.left_out(text))
        elif isinstance(cells, Categories):
            codes[index] = int(cells.codes[0])
        else:
            numbers[index] = float(cells[0])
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
    return [None if place is None else table.columns[place] for place in places]


def read_rows(training: Training, table: Table, rows: int) -> Work[list[Cells]]:
    """An attribute that the table lacks is unknown throughout."""
    absent = Column("", "categorical", Categories((), np.zeros(rows, dtype=np.uint8)))
    cells = []
    for attribute, column in zip(
        training.attributes, matching_columns(training, table), strict=True
    ):
        cells.append(attribute.read(absent if column is None else column))
        yield len(cells) / len(training.attributes)
    return cells
