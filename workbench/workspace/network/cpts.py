"""Edits of a node's CPT, which is seen here as one row for each combination of its parents."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from workbench.engine.message import Problem
from workbench.engine.network.cpt import normalized
from workbench.engine.network.model import Network
from workbench.engine.network.noisy_or import Cause, NoisyOr
from workbench.engine.parse_number import read_number
from workbench.engine.tables.table import Floats, Mask

from .document import NetworkDocument, Node

_NO = {"no", "none", "absent", "normal", "never", "0", "否", "无", "正常"}

Span = tuple[int, int]
"""So many rows and columns."""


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
        return replace(node, cpt=None if table is None else flat(table), noisy_or=None)

    nodes = tuple(changed(node) if node.name in tables else node for node in document.nodes)
    return replace(document, nodes=nodes)


def frozen(document: NetworkDocument, network: Network, names: Collection[str]) -> NetworkDocument:
    """The fitted nodes among these keep their present values, as if typed."""
    fitted = [name for name in names if document.by_name[name].cpt is None]
    return with_cpts(document, {name: network[name].cpt for name in fitted})


def with_noisy_or(document: NetworkDocument, name: str, new: NoisyOr) -> NetworkDocument:
    """The node's full table is made from it."""
    shape = document.shape(name)
    if not new.fits(shape):
        raise Problem("A probability lies between 0 and 1.")
    table = flat(new.table(shape[:-1]))
    return with_node(document, replace(document.by_name[name], cpt=table, noisy_or=new))


def new_cause(parent: Node, chance: float = 0.5) -> Cause:
    """Absent in the state that does not say yes or, of more than two, in that which says no."""
    if len(parent.states) == 2:
        return Cause(chance, 1 - parent.positive)
    names = [state.casefold() for state in parent.states]
    return Cause(chance, next((code for code, name in enumerate(names) if name in _NO), 0))


def made_noisy(document: NetworkDocument, name: str, table: Floats) -> NetworkDocument:
    """Its numbers are read from the present table, where no cause or only one is present."""
    node = document.by_name[name]
    if len(node.states) != 2 or not node.parents:
        raise Problem("A noisy-OR node needs two states, and at least one parent.")
    causes = [new_cause(document.by_name[parent]) for parent in node.parents]
    chances = normalized(table.reshape(document.shape(name)))[..., node.positive]
    if not np.ptp(chances):
        return with_noisy_or(document, name, NoisyOr(tuple(causes), 0, node.positive))
    none = tuple(cause.absent for cause in causes)
    leak = float(chances[none])
    for place, cause in enumerate(causes):
        along = np.moveaxis(chances, place, -1)[none[:place] + none[place + 1 :]]
        alone = np.delete(along, cause.absent)
        chance = (alone.mean() - leak) / (1 - leak) if leak < 1 and len(alone) else 0
        causes[place] = replace(cause, chance=round(max(float(chance), 0), 6))
    return with_noisy_or(document, name, NoisyOr(tuple(causes), round(leak, 6), node.positive))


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


def entered(rows: Floats, row: int, column: int, text: str, span: Span = (1, 1)) -> Floats:
    """With a number, or a block from a spreadsheet, put in from this cell rightward and down.

    A block may bring its headings. One as large as the whole table fills it from any cell, and a
    smaller one is repeated over the `span` of the selected cells.
    """
    block = _block(text)
    if block.shape == rows.shape:
        row = column = 0
    elif not (span[0] % block.shape[0] or span[1] % block.shape[1]):
        block = np.tile(block, (span[0] // block.shape[0], span[1] // block.shape[1]))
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


def covered(shape: tuple[int, ...], row: int, column: int, text: str, span: Span = (1, 1)) -> Mask:
    """The entries that `entered` sets."""
    return ~np.isnan(entered(np.full(shape, np.nan), row, column, text, span))


def completed(rows: Floats, empty: Mask) -> tuple[Floats, Mask]:
    """The empty entries of a row share what its others leave of 1, and which rows that mends.

    >>> completed(np.array([[0.3, 0.5], [3, 0.5]]), np.array([[False, True]] * 2))[0].tolist()
    [[0.3, 0.7], [3.0, 0.5]]
    """
    left, count = 1 - np.where(empty, 0, rows).sum(axis=1), empty.sum(axis=1)
    mended = (count > 0) & (left > -1e-12)
    shares = (np.maximum(left, 0) / np.maximum(count, 1)).round(15)
    return np.where(empty & mended[:, None], shares[:, None], rows), mended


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
