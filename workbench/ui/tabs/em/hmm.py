"""The hidden Markov model's controls."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.em.hmm.model import TableName
from workbench.engine.em.hmm.sequences import MOST_SIMULATED, MOST_STATES, typed_sequences
from workbench.engine.em.stopping import half_step
from workbench.engine.message import Message, Words
from workbench.results.em.hmm.model import TABLES, Chain, chain_of, column_of, tables_of
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options, Segments, Switch
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.number_controls import NumberBox
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.em.hmm import TypedTables, typed_from
from workbench.workspace.em.output import with_states
from workbench.workspace.fields import replace_path

from .lines import LinesEditor
from .model import Iterating, ModelControls, add_to_table, found, seed_box

_TRELLISES = "forward", "backward", "viterbi"
_RIBBONS = "hmm-states", "baum-welch"


def add_start(tab: Iterating, controls: Section) -> None:
    def chain(ask: Callable[[Chain], Any]) -> Any:
        own = found(tab, chain_of)
        return own and ask(own)

    def counting(name: str, shown: Callable[[Chain], int]) -> Field[int]:
        return Field(
            lambda: (chain(shown) or 0) + 1,
            lambda number, *_: tab.show_view(**{name: number - 1}, selection=()),
        )

    _add_sizes(
        tab, controls.section(Message("Three tables"), when=lambda: tab.on(TABLES, "baum-welch"))
    )
    section = controls.section()
    field, tip = counting("sequence", lambda own: own.sequence), Message("The sequence on show")
    section.add(
        NumberBox(Message("Sequence"), field, 1, tip=tip, whole=True),
        lambda: chain(lambda own: own.data.count > 1),
    )
    field = counting("time", lambda own: own.place - own.span.start)
    tip = Message("The time whose posteriors are shown")
    section.add(
        NumberBox(Message("Time"), field, 1, tip=tip, whole=True), lambda: tab.on(*_RIBBONS)
    )
    tip = Message("Show the states that made the simulated symbols")
    section.add(
        Switch(Message("Reveal the true states"), tab.view_field("states_revealed"), tip=tip),
        lambda: tab.on(*_RIBBONS) and tab.document.hmm.source == "simulated",
    )


def add_data(tab: Iterating, controls: Section) -> None:
    def choose(source: str, label: Words, _: object) -> None:
        now = tab.document.hmm
        hidden = now.simulation.tables or (_tables(tab) if source == "simulated" else None)
        now = replace_path(replace_path(now, "source", source), "simulation.tables", hidden)
        tab.set_field("hmm", now, label)

    def source_is(name: str) -> Section:
        return section.section(when=lambda: tab.document.hmm.source == name)

    adopt, add = Message("Use these tables"), Message("Add the states to the table")
    controls.buttons(
        Button(
            adopt,
            Message("Type this iteration’s tables into the model, for the other views"),
            partial(_adopt, tab, adopt),
        ),
        when=lambda: tab.on("baum-welch") and tab.playback.index > 1,
    )
    controls.buttons(
        Button(
            add,
            Message("The best path and the posteriors under the typed tables, as new columns"),
            partial(_add_states, tab, add),
            icon="table-column-plus-after",
            enabled=lambda: tab.result.status == "ready",
        ),
        when=lambda: tab.on("hmm-states"),
    )
    title = Message("Sequences")
    section = controls.fold(title)
    sources = [
        ("typed", Message("Typed")),
        ("simulated", Message("Simulated")),
        ("table", Message("Table")),
    ]
    field = Field(lambda: tab.document.hmm.source, choose)
    section.add(Segments(title, field, sources, tip=Message("Where the sequences come from")))
    tip = Message("A sequence on each line, as “red white red” or HHTH. A ? is a gap.")
    typed = tab.field("hmm.typed").checked(lambda text: typed_sequences(text, _tables(tab).symbols))
    source_is("typed").add(LinesEditor(Message("Typed sequences"), typed, tip=tip))
    _add_simulation(tab, source_is("simulated"))
    _add_columns(tab, source_is("table"))
    section.set_open(True)


def enter_entry(tab: Iterating, name: TableName, i: int, j: int, typed: str) -> None:
    tab.set_field(
        "hmm.tables", _tables(tab).entering(name, i, j, typed), Message("Type a probability")
    )


def name_state(tab: Iterating, state: int, typed: str) -> None:
    tab.set_field("hmm.tables", _tables(tab).naming(state, typed), Message("Rename a state"))


def pick_time(tab: Iterating, x: float, *_: object) -> None:
    tab.show_view(time=max(round(x) - 1, 0), selection=())


def pick_cell(
    tab: Iterating, paths: Mapping[tuple[int, int], str], x: float, y: float, _: object
) -> None:
    nearest = min(paths, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
    tab.show_view(selection=(paths[nearest],))


def _tables(tab: Iterating) -> TypedTables:
    return found(tab, tables_of) or tab.document.hmm.tables


def _add_sizes(tab: Iterating, section: Section) -> None:
    def draw() -> None:
        seed = tab.document.hmm.seed + 1
        tab.set_field(
            "hmm", replace(tab.document.hmm, seed=seed, tables=_tables(tab).drawn(seed)), again
        )

    states = tab.derived(
        "hmm.tables", lambda: len(_tables(tab).states), lambda n: _tables(tab).with_states(n)
    )
    tip = Message("How many hidden states there are")
    section.add(NumberBox(Message("Number of states"), states, 2, MOST_STATES, tip=tip, whole=True))
    symbols = tab.derived(
        "hmm.tables",
        lambda: ", ".join(_tables(tab).symbols),
        lambda typed: _tables(tab).retyping_symbols(typed),
    )
    tip = Message("The columns of the emission table, with commas between them")
    section.add(
        TextBox(Message("Symbols"), symbols, tip=tip, width=150),
        lambda: tab.on(TABLES) and not tab.document.uses_table,
    )
    again, tip = (
        Message("Random tables"),
        Message("Replace the three tables with seeded random ones"),
    )
    section.buttons(Button(again, tip, draw, icon="dice-multiple-outline"))


def _add_simulation(tab: Iterating, section: Section) -> None:
    def hide() -> None:
        tables = _tables(tab)
        tables.arrays.check()
        now = tab.document.hmm.simulation
        seed = now.seed + (now.tables == tables)
        tab.set_field("hmm.simulation", replace(now, tables=tables, seed=seed), again)

    for name, label, tip in (
        ("length", Message("Length"), Message("The number of symbols in each sequence")),
        (
            "count",
            Message("Number of sequences"),
            Message("Each begins afresh, from the start table"),
        ),
    ):
        field = tab.field(f"hmm.simulation.{name}")
        section.add(NumberBox(label, field, 1, MOST_SIMULATED, tip=tip, whole=True))
    section.add(seed_box(Message("Seed"), tab.field("hmm.simulation.seed")))
    again = Message("Simulate from the tables")
    tip = Message(
        "Take the typed tables as the truth. Typing other tables later leaves the sequences alone."
    )
    section.buttons(Button(again, tip, partial(tab.attempt, hide)))


def _add_columns(tab: Iterating, section: Section) -> None:
    def columns() -> Options:
        return [(name, name) for name in tab.table.kinds] if tab.table else []

    section.add(table_choice(tab.store, tab.table_field()))
    column = Field(lambda: column_of(tab.inputs), tab.field("hmm.column").put)
    tip = Message("The column of symbols, in the order of the rows")
    section.add(Choice(Message("Symbols"), column, columns, tip=tip))
    tip = Message("Rows with the same value in this column are one sequence")
    section.add(
        Choice(
            Message("Separated by"),
            tab.field("hmm.groups"),
            lambda: [(None, Message("One sequence")), *columns()],
            tip=tip,
        )
    )


def _adopt(tab: Iterating, label: Words) -> None:
    if run := found(tab, lambda inputs: chain_of(inputs).run()):
        t, fitted = half_step(tab.playback.index)
        tables = run.states[min(t - (not fitted), run.iterations)].tables
        with tab.store.drawn_once():
            tab.playback.go(0)
            tab.set_field("hmm.tables", typed_from(tables), label)


def _add_states(tab: Iterating, label: Words) -> None:
    if chain := found(tab, chain_of):
        column = column_of(tab.inputs) if tab.document.uses_table else None
        work = partial(with_states, chain.tables.arrays, chain.data)
        add_to_table(tab, label, work, lambda own: replace_path(own, "hmm.column", column))


CONTROLS = ModelControls(
    add_start,
    add_data,
    [enter_entry, name_state, pick_time, pick_cell],
    unplayed=[TABLES, "hmm-states"],
    timed=_TRELLISES,
    ruled=["baum-welch"],
)
