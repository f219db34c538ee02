"""Shorthand for the reader's tests."""

from workbench.engine.work import finish
from workbench.formats.tables.options import Options, Pasted
from workbench.formats.tables.reader import examine


def reading(text, **options):
    return finish(examine(Pasted(text), Options(**options)))


def read(text, **options):
    return reading(text, **options).table


def cells(table):
    return {c.name: [c.text(row) for row in range(len(table))] for c in table.columns}


def said(table):
    return " ".join(map(str, table.notes))


def as_modelled(table):
    """All that a model sees of a table."""
    return {
        name: [repr(x) for x in table[name].numbers.tolist()]
        if table[name].kind == "numeric"
        else (table[name].categories.labels, table[name].categories.codes.tolist())
        for name in table.usable
    }
