"""Propagation for many rows at once, each with its own evidence."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.engine.tables.table import Categories, Floats
from workbench.engine.work import Work

from .junction import MOST_ENTRIES, Tree
from .propagation import LOGS, PLAIN, Algebra, collect, distribute, is_safe, potentials

_BLOCK = 1024

Reader = Callable[[slice, Algebra, list[Floats]], object]
"""Gets some rows, and each clique's P(its nodes | row), as the algebra holds them."""


def propagate_rows(
    tree: Tree,
    tables: Sequence[Floats],
    columns: Mapping[int, Categories],
    rows: int,
    read: Reader | None = None,
) -> Work[Floats]:
    """ln P(the cells that are there) for each row. One pass of the tree serves a block of rows."""
    found, step = np.empty(rows), max(min(_BLOCK, MOST_ENTRIES // 16 // sum(tree.entries)), 1)
    plain = yield from potentials(tree, tables, PLAIN)
    for start in range(0, rows, step):
        block = slice(start, start + step)
        findings = {node: _possible(c.codes[block], c.size) for node, c in columns.items()}
        algebra = PLAIN
        cliques, messages = yield from collect(tree, plain, findings, algebra)
        if not is_safe(cliques[0]):
            algebra = LOGS
            in_logs = yield from potentials(tree, tables, algebra)
            cliques, messages = yield from collect(tree, in_logs, findings, algebra)
        found[block] = algebra.to_logs(cliques[0])
        if read:
            yield from distribute(tree, cliques, messages, algebra)
            read(block, algebra, cliques)
        yield None
    return found


def _possible(codes: NDArray[np.unsignedinteger], size: int) -> NDArray[np.bool_]:
    return (codes == np.arange(size, dtype=codes.dtype)[:, None]) | (codes == size)
