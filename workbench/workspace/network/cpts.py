"""Edits of a node's CPT, which is seen here as one row for each combination of its parents."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from workbench.engine.message import Problem
from workbench.engine.network.model import Network
from workbench.engine.parse_number import read_number
from workbench.engine.tables.table import Floats

from .document import NetworkDocument, Node


def flat(table: Floats) -> tuple[float, ...]:
    return tuple(table.ravel().tolist())


def typed_table(document: NetworkDocument, name: str) -> Floats | None:
    cpt = document.by_name[name].cpt
    return None if cpt is None else np.array(cpt, float).reshape(document.shape(name))


def with_node(document: NetworkDocument, new: Node) -> NetworkDocument:
    return replace(document, nodes=tuple(new if n.name == new.name else n for n in document.nodes))


def with_cpts(document: NetworkDocument, tables: Mapping[str, Floats | None]) -> NetworkDocument:
    """These nodes get typed tables or, for None, are fitted."""

    def changed(node: Node) -> Node:
        table = tables[node.name]
        return replace(node, cpt=None if table is None else flat(table))

    nodes = tuple(changed(node) if node.name in tables else node for node in document.nodes)
    return replace(document, nodes=nodes)


def frozen(document: NetworkDocument, network: Network, names: Collection[str]) -> NetworkDocument:
    """The fitted nodes among these keep their present values, as if typed."""
    fitted = [name for name in names if document.by_name[name].cpt is None]
    return with_cpts(document, {name: network[name].cpt for name in fitted})


def complemented(rows: Floats, row: int, column: int) -> Floats:
    """The entry becomes 1 less the rest of its row."""
    rest = float(np.delete(rows[row], column).sum())
    if rest > 1 + 1e-12:
        raise Problem(
            "The rest of this row already sums to {total}. Lower an entry, or use Normalize.",
            total=rest,
        )
    found = rows.copy()
    found[row, column] = max(round(1 - rest, 15), 0)
    return found


def entered(rows: Floats, row: int, column: int, text: str) -> Floats:
    """With a number, or a block from a spreadsheet, put in from this cell rightward and down.

    A block may bring its headings. One as large as the whole table fills it from any cell.
    """
    block = _block(text)
    if block.shape == rows.shape:
        row = column = 0
    height, width = block.shape
    if row + height > rows.shape[0] or column + width > rows.shape[1]:
        raise Problem(
            "These {height} × {width} numbers do not fit: from this cell there is room for "
            "{rows} × {columns}. A row holds one combination of the parents' states.",
            height=height,
            width=width,
            rows=rows.shape[0] - row,
            columns=rows.shape[1] - column,
        )
    if (block < 0).any():
        raise Problem("A probability cannot be negative.")
    if (block > 1e15).any():
        raise Problem("This number is too large. Type a probability, or a count to normalize.")
    found = rows.copy()
    found[row : row + height, column : column + width] = block
    return found


def _block(text: str) -> Floats:
    lines = [_cells(line) for line in text.splitlines() if line.strip()] or [[""]]
    if len(lines) > 1 and not _is_number(lines[0][-1]):
        lines = lines[1:]
    if len({len(line) for line in lines}) > 1:
        raise Problem("The pasted rows have different lengths. Copy a rectangle of cells.")
    while len(lines[0]) > 1 and not any(_is_number(line[0]) for line in lines):
        lines = [line[1:] for line in lines]
    return np.array([[read_number(cell) for cell in line] for line in lines])


def _cells(line: str) -> list[str]:
    """A bare comma parts cells only between numbers with points, as 0,25 is a decimal."""
    if "\t" in line:
        return line.split("\t")
    line = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", line.strip()))
    return re.split(r"\s*[;；]\s*|[,，]?\s+" + ("|[,，]" if line.count(".") > 1 else ""), line)


def _is_number(cell: str) -> bool:
    try:
        read_number(cell)
    except Problem:
        return False
    return True
