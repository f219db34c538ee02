"""The watch list: some nodes' beliefs, readable however small the canvas draws them."""

from workbench.engine.message import Message
from workbench.engine.network.notation import belief_at
from workbench.engine.term import Term
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid, fitted
from workbench.workspace.network.document import NetworkDocument, Node

from .model import NetworkInputs, beliefs_of, prior_beliefs_of
from .names import LENGTHS, node_cell, shortened

TITLE = Message("Watch list")


def watched_nodes(document: NetworkDocument) -> list[Node]:
    return [document.by_name[name] for name in document.study.watched if name in document.by_name]


def watch_grid(inputs: NetworkInputs, least_rows: int) -> TermGrid:
    now = beliefs_of(inputs)
    before = prior_beliefs_of(inputs) if inputs.document.findings else None
    # The second of two states says nothing more.
    rows = [
        (node, code)
        for node in watched_nodes(inputs.document)
        for code in ([node.positive] if len(node.states) == 2 else range(len(node.states)))
    ]

    def find(path: str) -> Term | None:
        name, code = belief_at(path.replace("prior/", "belief/", 1)) or ("", 0)
        listed = any(node.name == name and code == own for node, own in rows)
        return (
            before.belief(name, code) if before and listed and path.startswith("prior/") else None
        )

    def make(length: int) -> TermGrid:
        def line(index: int) -> list[CellLike]:
            node, code = rows[index]
            whole = node.states[code]
            shown = whole if any(map(str.isdigit, whole)) else shortened(whole, length)
            state = Cell(shown, color="muted", tip=whole)
            name = node_cell(inputs, node.name, length=length) if index in firsts else Cell()
            earlier = [Cell(before.belief(node.name, code), color="muted")] if before else []
            return [name, state, *earlier, Cell(now.belief(node.name, code), bold=True)]

        header: list[CellLike] = [Message("Node"), Message("State")]
        header += [Message("before"), Message("now")] if before else [Message("Probability")]
        lines = LazyRows(len(rows), line, find)
        return TermGrid(TITLE, header, lines, rules=firsts, least_rows=least_rows, snug=True)

    firsts = {i for i, (node, _) in enumerate(rows) if not i or node is not rows[i - 1][0]}
    return fitted((rows, bool(before)), LENGTHS, make)
