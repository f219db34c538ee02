"""The mixture's controls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ....engine.em.mixture import MOST_COMPONENTS
from ....engine.em.points import MOST_GENERATED, read_pairs, write_pairs
from ....engine.message import Message, Words
from ....workspace.em import MOST_RESTARTS, MOST_SEED
from ...tables.choice import table_choice
from ...widgets.buttons import Button
from ...widgets.choice_controls import Choice, Options, Segments
from ...widgets.control import Field, TextBox
from ...widgets.labels import Remark
from ...widgets.number_controls import NumberBox, Slider
from ...widgets.sidebar import Section

if TYPE_CHECKING:
    from ..tab import EmTab


def _afresh(tab: EmTab, name: str) -> Field[Any]:
    """A field whose change forgets the means that were moved."""

    def put(value: object, label: Words, gesture: object) -> None:
        tab.change("mixture", tab.document.mixture.afresh(**{name: value}), label, gesture)

    return Field(tab.field(f"mixture.{name}").get, put)


def add_start(tab: EmTab, section: Section) -> None:
    lesson, seed = tab.mixture, _afresh(tab, "seed")
    tip = Message("How many Gaussians to fit")
    components = _afresh(tab, "components")
    section.add(Slider(Message("Components"), components, 1, MOST_COMPONENTS, tip=tip, whole=True))
    section.add(Remark(lambda: lesson.shortage or "", "bad"), lambda: lesson.shortage)
    tip = Message("The seed picks the points at which the means start")
    section.add(NumberBox(Message("Seed of the start"), seed, 1, MOST_SEED, tip=tip, whole=True))
    another, back = Message("New start"), Message("Reset means")
    section.buttons(
        Button(
            another,
            Message("Start from the next seed"),
            lambda: seed.put(seed.get() + 1, another, None),
        ),
        Button(
            back,
            Message("Forget the means that were dragged"),
            lambda: lesson.store(back, lesson.settings.afresh()),
            enabled=lambda: lesson.settings.moves,
        ),
    )
    tip = Message("How many seeded starts to try")
    field = tab.field("mixture.restarts")
    section.add(
        NumberBox(Message("Starts tried"), field, 1, MOST_RESTARTS, tip=tip, whole=True),
        lambda: not tab.on("mixture"),
    )


def add_points(tab: EmTab, section: Section) -> None:
    def source_is(name: str) -> Section:
        return section.section(when=lambda: tab.document.mixture.source == name)

    sources = [
        ("generated", Message("Generated")),
        ("clicked", Message("Clicked")),
        ("table", Message("Table")),
    ]
    tip = Message("Where the points come from")
    section.add(Segments(Message("Points"), _afresh(tab, "source"), sources, tip=tip))
    section.add(
        Segments(
            Message("Dimensions"),
            _afresh(tab, "dimensions"),
            [(1, Message("One dimension")), (2, Message("Two dimensions"))],
            tip=Message("Fit x alone, or x and y together"),
        )
    )
    _add_generated(tab, source_is("generated"))
    _add_clicked(tab, source_is("clicked"))
    _add_columns(tab, source_is("table"))


def _add_generated(tab: EmTab, section: Section) -> None:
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


def _add_clicked(tab: EmTab, section: Section) -> None:
    lesson, clear = tab.mixture, Message("Clear")
    points = tab.field("mixture.clicked").spelled(
        lambda typed: read_pairs(typed, lesson.settings.dimensions),
        lambda pairs: write_pairs(pairs, lesson.settings.dimensions),
    )
    tip = Message("Click in the plot to add a point, or type them here")
    section.add(TextBox(tip, points, tip=tip))
    section.buttons(
        Button(
            Message("Remove the point"),
            Message("Remove the point that is ringed in the plot"),
            lesson.remove_point,
            enabled=lambda: lesson.settings.clicked,
        ),
        Button(
            clear,
            Message("Remove all the points"),
            lambda: lesson.store(clear, lesson.settings.afresh(clicked=())),
            enabled=lambda: lesson.settings.clicked,
        ),
    )


def _add_columns(tab: EmTab, section: Section) -> None:
    def columns() -> Options:
        return [(name, name) for name in tab.mixture.numeric_columns]

    section.add(table_choice(tab.store, tab.table_field()))
    tip = Message("A numeric column of the table")
    x = Field(lambda: tab.mixture.columns[0], _afresh(tab, "x").put)
    y = Field(lambda: tab.mixture.columns[1], _afresh(tab, "y").put)
    section.add(Choice("x", x, columns, tip=tip))
    section.add(Choice("y", y, columns, tip=tip), lambda: tab.document.mixture.dimensions == 2)
