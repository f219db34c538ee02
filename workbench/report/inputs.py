"""What a handout starts from: the data, and a network's typed tables."""

from collections.abc import Iterator
from itertools import product

from ..engine.message import Message
from ..engine.rounding import write_number
from ..engine.table import Table
from ..language import text
from ..workspace.network.document import NetworkDocument
from .blocks import MOST_COLUMNS, Block, Heading, Paragraph, grid

_MOST_TABLES = 60


def data(table: Table) -> Iterator[Block]:
    columns = table.columns
    rows = ([c.text(row) or "" for c in columns[:MOST_COLUMNS]] for row in range(len(table)))
    return grid([c.name for c in columns], rows, [c.kind == "numeric" for c in columns], len(table))


def typed_tables(network: NetworkDocument) -> Iterator[Block]:
    """The CPTs that are given and not counted. The window shows only one at a time."""
    typed = [(node, node.cpt) for node in network.nodes if node.cpt]
    for node, cpt in typed[:_MOST_TABLES]:
        size, given = len(node.states), ", ".join(node.parents)
        cases = product(*(network.by_name[parent].states for parent in node.parents))
        rows = (
            (*case, *(write_number(p, "exact") for p in cpt[i * size : (i + 1) * size]))
            for i, case in enumerate(cases)
        )
        header = [*node.parents, *(f"{node.name} = {state}" for state in node.states)]
        right = [False] * len(node.parents) + [True] * size
        yield Heading(f"P({node.name} | {given})" if given else f"P({node.name})", 3)
        yield from grid(header, rows, right, len(cpt) // size)
    if (n := len(typed)) > _MOST_TABLES:
        words = Message("These are the first {some} of {all} tables.", some=_MOST_TABLES, all=n)
        yield Paragraph(text(words))
