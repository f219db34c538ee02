"""The three tables, to type into, beside the state diagram."""

from collections.abc import Callable

from workbench.engine.em.hmm.entries import typed_entry
from workbench.engine.em.hmm.model import TABLE_NAMES, TableName, Tables
from workbench.engine.message import Message, Problem, Words
from workbench.results.action import Action
from workbench.results.colors import series, shape
from workbench.results.em.model import EmInputs, state_cell
from workbench.results.grid import Cell, CellLike, TermGrid, fitted
from workbench.results.parts import Panel
from workbench.results.result import NO_RESULT, Remark, Result
from workbench.results.view import across, down

from .diagram import diagram
from .model import chain_of, remark_on, tables_of

LAYOUT = across(
    "em/hmm",
    (
        down(
            "em/hmm/tables",
            (across("em/hmm/top", ("start", 36), ("transition", 64)), 1),
            ("emission", 1),
        ),
        62,
    ),
    ("diagram", 38),
)
TITLES: dict[TableName, Message] = {
    "start": Message("Start π"),
    "transition": Message("Transitions a"),
    "emission": Message("Emissions b"),
}
_ASIDES: dict[TableName, Words] = {
    "start": "",
    "transition": Message("from the row’s state to the column’s"),
    "emission": Message("what each state gives"),
}


def typed_tables(inputs: EmInputs) -> Result:
    """The tables stay open to typing, whatever is wrong."""
    try:
        typed = tables_of(inputs)
    except Problem:
        typed = inputs.document.hmm.tables
    tables = typed.arrays
    panels: dict[str, Panel] = {
        name: Panel([_grid(tables, name, True)], title=TITLES[name], aside=_ASIDES[name])
        for name in TABLE_NAMES
    }
    panels["diagram"] = Panel([diagram(tables)], title=Message("State diagram"))
    try:
        chain = chain_of(inputs)
        found = chain.terms().likelihood(0, chain.sequence)
    except Problem as problem:
        return Result(
            NO_RESULT, panels=panels, remarks=[remark_on(inputs, problem)], status="empty"
        )
    guessed = Message(
        "The emissions are a random start for this column’s symbols. "
        "Type over them, or let Baum–Welch learn them."
    )
    return Result(
        Message("The sequence has the probability P(O) = {value}", value=found),
        Message("type over any number, or a state’s name"),
        panels=panels,
        remarks=[Remark(guessed)] * (typed != inputs.document.hmm.tables),
        suggested=found,
    )


def given_grids(inputs: EmInputs) -> list[TermGrid]:
    """Where no panel has the typed tables."""
    if not inputs.on("hmm-states", "baum-welch"):
        return []
    return [_grid(tables_of(inputs).arrays, name, False) for name in TABLE_NAMES]


def side_by_side(
    title: Words, tables: Tables, entry: Callable[[TableName, int, int], CellLike]
) -> TermGrid:
    """All three as one table, with a row for each state."""
    states = range(len(tables.states))

    def form(named: bool) -> TermGrid:
        targets = (f"→ {name if named else shape(j)}" for j, name in enumerate(tables.states))
        header: list[CellLike] = [
            "",
            Cell(Message("start"), align="right"),
            *(Cell(name, color=series(j), align="right") for j, name in enumerate(targets)),
            *(Cell(name, align="right") for name in tables.symbols),
        ]
        rows = [
            [
                state_cell(i, tables.states[i]),
                entry("start", 0, i),
                *(entry("transition", i, j) for j in states),
                *(entry("emission", i, j) for j in range(len(tables.symbols))),
            ]
            for i in states
        ]
        return TermGrid(title, header, rows, snug=True)

    return fitted((tables.states, tables.symbols), (True, False), form)


def _grid(tables: Tables, name: TableName, typing: bool) -> TermGrid:
    """π stands upright, like the other tables' states."""
    off = {row for table, row in tables.off_rows() if table == name}

    def entry(i: int, j: int) -> Cell:
        return Cell(
            typed_entry(tables, name, i, j),
            ground="bad_soft" if i in off else "",
            edit=Action("enter_entry", name, i, j) if typing else None,
        )

    def state(i: int) -> Cell:
        if typing and name == "start":
            rename = Action("name_state", i)
            return Cell(tables.states[i], shape(i), color=series(i), bold=True, edit=rename)
        return state_cell(i, tables.states[i])

    def form(named: bool) -> TermGrid:
        states, columns = range(len(tables.states)), range(tables.rows(name).shape[1])
        header: list[CellLike] = ["π"] if name == "start" else [*tables.symbols]
        if name == "transition":
            header = [
                Cell(tables.states[j] if named else shape(j), color=series(j)) for j in states
            ]
        rows = [
            [state(i), *([entry(0, i)] if name == "start" else (entry(i, j) for j in columns))]
            for i in states
        ]
        return TermGrid(TITLES[name], ["", *header], rows)

    return fitted((tables.states, tables.symbols), (True, False), form)
