"""The selected node's CPT: a row for each combination of its parents' states."""

import math

import numpy as np

from workbench.engine.message import Message, Words, some
from workbench.engine.network.cpt import off_rows
from workbench.engine.network.learning.fitting import LARGE_TABLE, NodeFit
from workbench.engine.network.model import Network, Variable
from workbench.engine.network.noisy_or import NoisyOr
from workbench.engine.network.notation import cpt_entry, index_in, index_path
from workbench.engine.term import Term, total
from workbench.results.action import Action
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid, fitted
from workbench.results.parts import Panel, Prose, footnote
from workbench.workspace.network.cpts import typed_table
from workbench.workspace.network.document import NetworkDocument, Node, columns_of

from .arc_cost import arc_panel, selected_arc
from .model import NetworkInputs, fitted_at_hand, selected_node
from .names import LENGTHS, node_gists, shortened

NAME = Message("Conditional probability table")
_NOISY = Message("Noisy-OR")
_NAMED_PARENTS, _PARENT_LETTERS = 4, 15
_PROJECTED_ROWS, _PROJECTED_COLUMNS = 9, 6


def table_of(inputs: NetworkInputs, node: Node) -> tuple[Variable | None, NodeFit | None]:
    """A typed table is there even while the network is not."""
    if (typed := typed_table(inputs.document, node.name)) is not None:
        if node.noisy_or:
            return node.noisy_or.variable(inputs.document.family(node.name), typed), None
        return Variable(node.name, node.states, node.parents, typed), None
    fitted = fitted_at_hand(inputs)
    return (fitted.network[node.name], fitted.fits.get(node.name)) if fitted else (None, None)


def is_paged(inputs: NetworkInputs) -> bool:
    """On the projector, a long table turns pages and is only read."""
    node = selected_node(inputs)
    if not (node and inputs.projecting) or (node.noisy_or and inputs.view.sheet != "full"):
        return False
    *rows, width = inputs.document.shape(node.name)
    return math.prod(rows) > _PROJECTED_ROWS or len(rows) + width > _PROJECTED_COLUMNS


def node_panel(inputs: NetworkInputs) -> Panel:
    if not (node := selected_node(inputs)):
        arc = selected_arc(inputs)
        return arc_panel(inputs, arc) if arc else Panel([], title=NAME)
    if inputs.view.sheet == "states" and not is_paged(inputs):
        return Panel([], title=node.name)
    (variable, fit), parents = table_of(inputs, node), some(node.parents, _NAMED_PARENTS)
    title = f"P({node.name} | {', '.join(parents)})" if parents else f"P({node.name})"
    if not variable:
        return Panel([], title=title)
    if node.noisy_or and inputs.view.sheet != "full":
        grid = causes_grid(inputs.document, node, node.noisy_or)
        return Panel([grid], title=node.name, aside=_NOISY)
    origin: Words = Message("no data") if node.cpt is None else Message("typed")
    if fit:
        how = Message("by EM") if fit.expected else Message("fitted")
        origin = Message("{how}, {setting}", how=how, setting=f"λ\xa0=\xa0{fit.smoothing:g}")
    origin = _NOISY if node.noisy_or else origin
    off = int(off_rows(variable.cpt).sum())
    words = Message("{n:A row does|# rows do} not sum to 1, so there are no beliefs.", n=off)
    notes = Prose(words if off else "", "bad", small=True), footnote(_remark(node, variable, fit))
    grid = _grid(inputs, variable, fit)
    return Panel([grid, *notes], title=title, aside=origin)


def causes_grid(document: NetworkDocument, node: Node, noisy: NoisyOr) -> TermGrid:
    """A noisy-OR node's numbers: one for each cause, and last the leak."""
    family, leak = document.family(node.name), len(noisy.causes)
    tip = Message("Click to change the state in which this cause is present")
    names = [
        Cell(noisy.written_cause(family, place), tip=tip, click=Action("turn_cause", place))
        for place in range(leak)
    ]
    names.append(Cell(Message("leak"), tip=noisy.leak_term(family).sentence or ""))
    terms = [*(noisy.cause_term(family, place) for place in range(leak)), noisy.leak_term(family)]
    rows = [
        [name, Cell(term, edit=Action("enter_cause", place), width=60)]
        for place, (name, term) in enumerate(zip(names, terms, strict=True))
    ]
    header = [
        Message("Cause"),
        Message("brings about {effect}", effect=noisy.written_effect(family)),
    ]
    return TermGrid(NAME, header, rows, rules=[leak], least_rows=_PROJECTED_ROWS, snug=True)


def _grid(inputs: NetworkInputs, variable: Variable, fit: NodeFit | None) -> TermGrid:
    family, paged = _family(inputs.document, variable), is_paged(inputs)
    name, shape, off = variable.name, variable.cpt.shape[:-1], off_rows(variable.cpt)
    with_last = not inputs.projecting or inputs.view.sheet == "counts" or bool(off.any())

    def line(place: int) -> list[Cell]:
        index = tuple(map(int, np.unravel_index(place, shape)))
        cells = [
            Cell(family[p].states[code]) for p, code in zip(variable.parents, index, strict=True)
        ]
        entries = [cpt_entry(family, name, (*index, code)) for code in range(len(variable.states))]
        for code, entry in enumerate(entries):
            if fit and inputs.view.sheet == "counts":
                cells.append(Cell(fit.count((*index, code))))
            else:
                edit = None if paged else Action("enter_probability", place, code)
                cells.append(Cell(entry, ground="bad_soft" if off[place] else "", edit=edit))
        if with_last:
            cells += [
                _rows_cell(fit, index) if fit else _sum_cell(name, index, entries, off[place])
            ]
        return cells

    def find(path: str) -> Term | None:
        try:
            place = int(np.ravel_multi_index(index_in(path)[: len(shape)], shape))
        except ValueError:
            return None
        return next(
            (cell.term for cell in line(place) if cell.term and cell.term.path == path), None
        )

    last = Cell(Message("rows") if fit else "Σ", align="right")
    least = _PROJECTED_ROWS if inputs.projecting else 4
    rows = LazyRows(len(off), line, find)

    def make(length: int) -> TermGrid:
        briefs = node_gists(inputs)
        parents = (Cell(shortened(p, length, briefs.get(p, "")), tip=p) for p in variable.parents)
        header: list[CellLike] = [*parents, *variable.states, *[last] * with_last]
        return TermGrid(NAME, header, rows, least_rows=least, snug=True)

    wordy = any(len(parent) > _PARENT_LETTERS for parent in variable.parents) and not paged
    return fitted((name, variable.parents), [LENGTHS[0], *[_PARENT_LETTERS] * wordy], make)


def _remark(node: Node, variable: Variable, fit: NodeFit | None) -> Words:
    if variable.cpt.size > LARGE_TABLE:
        return Message("This table is very large: {n} entries.", n=variable.cpt.size)
    if not fit:
        return "" if node.cpt else Message("No column fits this table, so it is uniform.")
    if node.name not in fit.dataset.columns:
        return Message("It reads no column, so its states mean only what EM makes of them.")
    name = columns_of([node], fit.dataset.table).get(node.name)
    return next((n for n in fit.dataset.notes if name in dict(n.arguments).values()), "")


def _family(document: NetworkDocument, variable: Variable) -> Network:
    """Enough of a network to name the entries, whether or not the rest is sound."""
    parents = (Variable(p, document.by_name[p].states, (), np.empty(0)) for p in variable.parents)
    return Network((*parents, variable))


def _rows_cell(fit: NodeFit, index: tuple[int, ...]) -> Cell:
    rows = fit.count(index)
    if rows.value:
        return Cell(rows, color="muted")
    tip = Message("No row has these states of the parents, so this row is uniform.")
    return Cell(rows, Message("no data"), color="bad", tip=tip)


def _sum_cell(name: str, index: tuple[int, ...], entries: list[Term], off: bool) -> Cell:
    found = total(entries).named(
        f"sum/{name}/{index_path(index)}",
        Message("Sum of the row"),
        "Σ",
        Message("The probabilities in each row must add up to 1."),
        style="exact",
        answer=False,
    )
    if off:
        return Cell(found, "⚠", color="bad", bold=True, tip=Message("This row does not sum to 1."))
    return Cell(found, color="muted")
