"""The mixture's controls."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.em.mixture import MOST_COMPONENTS, MixtureRun, Move
from workbench.engine.em.points import MOST_DIMENSIONS, MOST_GENERATED, read_pairs, write_pairs
from workbench.engine.em.selection import MixtureFit
from workbench.engine.message import Message, Problem, Words
from workbench.results.em.mixture.model import (
    axes_of,
    chosen_point,
    fitted_columns,
    points_of,
    run_of,
)
from workbench.results.memo import Pending
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options, Segments, Switch
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.labels import LiveLabel
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.em import EmDocument
from workbench.workspace.em.mixture import MOST_RESTARTS, entering, measured
from workbench.workspace.em.output import with_components
from workbench.workspace.em.seed import MOST_SEED
from workbench.workspace.tab import columns_of
from workbench.workspace.table_binding import latest_measurements, with_opened

from .columns import ColumnList
from .model import Iterating, ModelControls, add_assignment, add_to_table, found


def _afresh(tab: Iterating, name: str) -> Field[Any]:
    """A field whose change forgets the means that were moved."""

    def put(value: object, label: Words, gesture: object) -> None:
        tab.set_field("mixture", tab.document.mixture.afresh(**{name: value}), label, gesture)

    return Field(tab.field(f"mixture.{name}").get, put)


def _source(tab: Iterating) -> Field[Any]:
    """“Table” starts on the measurements that were opened last, in whichever tab."""
    source, store = _afresh(tab, "source"), tab.store

    def put(value: object, label: Words, gesture: object) -> None:
        wanted = value == "table" and tab.table is None
        if wanted and (name := latest_measurements(store.document, store.tables)):
            store.edit(with_opened(store.document, "em", name, store.tables), label)
        else:
            source.put(value, label, gesture)

    return Field(source.get, put)


def add_start(tab: Iterating, controls: Section) -> None:
    def shortage() -> Words:
        with suppress(Pending, Problem):
            points = points_of(tab.inputs)
            try:
                run_of(tab.inputs, points)
            except Problem as problem:
                return problem.message
        return ""

    add_assignment(tab, controls)
    section, seed = controls.section(Message("Start")), _afresh(tab, "seed")
    tip = Message("How many Gaussians to fit")
    components = _afresh(tab, "components")
    section.add(Slider(Message("Components"), components, 1, MOST_COMPONENTS, tip=tip, whole=True))
    section.add(LiveLabel(shortage, "bad"), shortage)
    tip = Message("The seed picks the points at which the means start")
    section.add(NumberBox(Message("Seed of the start"), seed, 1, MOST_SEED, tip=tip, whole=True))
    another, back = Message("New start"), Message("Reset the start")
    section.buttons(
        Button(
            another,
            Message("Start from the next seed"),
            lambda: seed.put(seed.get() + 1, another, None),
        ),
        Button(
            back,
            Message("Forget what was typed or dragged"),
            lambda: tab.set_field("mixture", tab.document.mixture.afresh(), back),
            enabled=lambda: tab.document.mixture.moves or tab.document.mixture.start,
        ),
    )
    tip = Message("How many seeded starts to try")
    field = tab.field("mixture.restarts")
    section.add(
        NumberBox(Message("Starts tried"), field, 1, MOST_RESTARTS, tip=tip, whole=True),
        lambda: tab.on("restarts", "bic"),
    )


def move_mean(
    tab: Iterating, component: int, axes: tuple[int, int], x: float, y: float, gesture: object
) -> None:
    # The run may grow, and a step that stood for its end must stay where it is.
    tab.playback.go(tab.playback.index)
    move = Move(tab.playback.index // 2, component, (x, y), axes)
    tab.set_field("mixture", tab.document.mixture.moving(move), Message("Move a mean"), gesture)


def enter_start(tab: Iterating, component: int, axes: Sequence[int], typed: str) -> None:
    if run := _run(tab):
        # On a large table, the run may still be that from before the last entry.
        now = tab.document.mixture.start
        start = entering(now.model if now else run.states[0].model, component, axes, typed)
        tab.set_field(
            "mixture", tab.document.mixture.afresh(start=start), Message("Type the start")
        )


def _run(tab: Iterating) -> MixtureRun | None:
    return found(tab, lambda inputs: run_of(inputs, points_of(inputs))[0].run)


def _add_labels(tab: Iterating, label: Words) -> None:
    def pinned(document: EmDocument) -> EmDocument:
        return replace(document, mixture=replace(document.mixture, x=x, y=y))

    if run := _run(tab):
        x, y = axes_of(tab.inputs)
        add_to_table(tab, label, partial(with_components, run), pinned)


def place_point(tab: Iterating, x: float, y: float) -> None:
    now = tab.document.mixture
    point = round(x, 2), round(y, 2) if now.dimensions == 2 else 0.0
    tab.set_field("mixture.clicked", (*now.clicked, point), Message("Add a point"))
    tab.show_view(point=len(now.clicked))


def pick_point(tab: Iterating, indices: Sequence[int], index: int) -> None:
    tab.show_view(point=int(indices[index]), selection=())


def adopt_fit(tab: Iterating, fits: Sequence[MixtureFit], index: int = 0) -> None:
    settings = tab.document.mixture.afresh(components=fits[index].components, seed=fits[index].seed)
    tab.set_field("mixture", settings, Message("Choose a fit"))


def _remove_point(tab: Iterating) -> None:
    clicked = tab.document.mixture.clicked
    index = chosen_point(tab.inputs, len(clicked))
    tab.set_field(
        "mixture.clicked", clicked[:index] + clicked[index + 1 :], Message("Remove the point")
    )


def add_data(tab: Iterating, controls: Section) -> None:
    add = Message("Add the labels to the table")
    tip = Message("Each row's component and posteriors at the end of the run, as new columns")
    controls.buttons(
        Button(
            add,
            tip,
            partial(_add_labels, tab, add),
            icon="table-column-plus-after",
            enabled=lambda: not tab.memo.stale and _run(tab),
        ),
        when=lambda: tab.document.uses_table,
    )
    section = controls.fold(Message("Points"))

    def source_is(name: str) -> Section:
        return section.section(when=lambda: tab.document.mixture.source == name)

    sources = [
        ("generated", Message("Generated")),
        ("clicked", Message("Clicked")),
        ("table", Message("Table")),
    ]
    tip = Message("Where the points come from")
    section.add(Segments(Message("Points"), _source(tab), sources, tip=tip))
    section.add(
        Segments(
            Message("Dimensions"),
            _afresh(tab, "dimensions"),
            [(1, Message("One dimension")), (2, Message("Two dimensions"))],
            tip=Message("Fit x alone, or x and y together"),
        ),
        lambda: not tab.document.uses_table,
    )
    _add_generated(tab, source_is("generated"))
    _add_clicked(tab, source_is("clicked"))
    _add_columns(tab, source_is("table"))
    section.set_open(True)


def _add_generated(tab: Iterating, section: Section) -> None:
    shapes = [
        ("apart", Message("Three, apart")),
        ("overlapping", Message("Two, overlapping")),
        ("stretched", Message("Two, stretched")),
        ("nested", Message("One in another")),
    ]
    tip = Message("The hidden mixture that makes the points")
    section.add(Choice(Message("Clusters"), _afresh(tab, "shape"), shapes, tip=tip, width=150))
    tip, size = Message("How many points to generate"), _afresh(tab, "size")
    section.add(
        NumberBox(
            Message("Number of points"), size, 1, MOST_GENERATED, tip=tip, whole=True, step=10
        )
    )
    tip, seed = Message("The same seed gives the same data"), _afresh(tab, "points_seed")
    section.add(NumberBox(Message("Seed of the points"), seed, 1, MOST_SEED, tip=tip, whole=True))


def _add_clicked(tab: Iterating, section: Section) -> None:
    clear = Message("Clear")
    points = tab.field("mixture.clicked").spelled(
        lambda typed: read_pairs(typed, tab.document.mixture.dimensions),
        lambda pairs: write_pairs(pairs, tab.document.mixture.dimensions),
    )
    tip = Message("Click in the plot to add a point, or type them here")
    section.add(TextBox(tip, points, tip=tip))
    section.buttons(
        Button(
            Message("Remove the point"),
            Message("Remove the point that is ringed in the plot"),
            lambda: _remove_point(tab),
            enabled=lambda: tab.document.mixture.clicked,
        ),
        Button(
            clear,
            Message("Remove all the points"),
            lambda: tab.set_field("mixture", tab.document.mixture.afresh(clicked=()), clear),
            enabled=lambda: tab.document.mixture.clicked,
        ),
    )


def _add_columns(tab: Iterating, section: Section) -> None:
    def is_wide() -> bool:
        return tab.document.mixture.is_wide

    def resize(size: int, label: Words, _: object) -> None:
        now, table = tab.document.mixture, tab.table
        if size != (3 if is_wide() else now.dimensions):
            many = measured(table) if size == 3 and table is not None else ()
            tab.set_field("mixture", now.afresh(dimensions=min(size, 2), columns=many), label)

    def check(columns: Sequence[str]) -> None:
        if not 0 < len(columns) <= MOST_DIMENSIONS:
            raise Problem("Choose 1 to {limit} columns.", limit=MOST_DIMENSIONS)

    def axis(index: int) -> Choice:
        def put(name: str, label: Words, gesture: object) -> None:
            if not is_wide():
                _afresh(tab, "xy"[index]).put(name, label, gesture)
                return
            # Choosing the other axis's column swaps the two.
            old = axes_of(tab.inputs)
            other = old[index] if old[1 - index] == name else old[1 - index]
            x, y = (other, name) if index else (name, other)
            tab.set_field("mixture", replace(tab.document.mixture, x=x, y=y), label)

        def options() -> Options:
            names = fitted_columns(tab.inputs) if is_wide() else columns_of(tab.table, "numeric")
            return [(name, name or "") for name in names]

        field = Field(lambda: axes_of(tab.inputs)[index] or "", put)
        return Choice("xy"[index], field, options, tip=Message("A numeric column of the table"))

    section.add(table_choice(tab.store, tab.table_field()))
    sizes = [(1, Message("One column")), (2, Message("Two")), (3, Message("Many"))]
    size = Field(lambda: 3 if is_wide() else tab.document.mixture.dimensions, resize)
    section.add(
        Segments(Message("Dimensions"), size, sizes, tip=Message("How many columns to fit"))
    )
    section.add(axis(0))
    section.add(axis(1), lambda: len(fitted_columns(tab.inputs)) > 1)
    tip = Message("Take each column's mean from it, and divide by its standard deviation")
    section.add(Switch(Message("Standardise"), _afresh(tab, "standardised"), tip=tip))
    columns, tip = _afresh(tab, "columns").checked(check), Message("The columns that are fitted")
    numeric = ColumnList(
        Message("Fitted columns"), columns, lambda: columns_of(tab.table, "numeric"), tip=tip
    )
    section.add(numeric, is_wide)


CONTROLS = ModelControls(
    add_start,
    add_data,
    [move_mean, enter_start, place_point, pick_point, adopt_fit],
    unplayed=["restarts", "bic"],
)
