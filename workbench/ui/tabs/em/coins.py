"""The two coins' controls."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from workbench.engine.em.rounds import (
    MOST_TOSSES,
    MOST_TYPED_ROUNDS,
    MOST_TYPED_TOSSES,
    parse_rounds,
    write_rounds,
)
from workbench.engine.message import Message, Words
from workbench.results.em.coins.model import columns_of, rounds_of
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options, Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.em.coins import LONGEST_CHORD
from workbench.workspace.em.seed import MOST_SEED
from workbench.workspace.fields import replace_path

from .lines import LinesEditor
from .model import Iterating, ModelControls, add_assignment, found

_WEIGHT = Message("The chance that a round picks coin A.")


def add_start(tab: Iterating, controls: Section) -> None:
    add_assignment(tab, controls, lambda: not tab.on("compare", "ends"))
    section = controls.section(Message("Start"))
    for coin in "AB":
        tip = Message("The first guess at coin {coin}'s chance of heads.", coin=coin)
        section.add(Slider(f"P{coin}", tab.field(f"coins.p{coin.lower()}"), 0, 1, tip=tip))
    section.add(
        Switch(
            Message("Learn the mixing weight"),
            tab.field("coins.learn_weight"),
            tip=Message("Estimate how often a round picks coin A, from a start that you set"),
        )
    )
    section.add(
        Slider("π", tab.field("coins.weight"), 0, 1, tip=_WEIGHT),
        lambda: tab.document.coins.learn_weight,
    )
    reveal = Switch(
        Message("Reveal the coins"),
        tab.view_field("coins_revealed"),
        tip=Message("Show each round's true coin, and the estimate of someone who knows them"),
    )
    section.add(reveal, lambda: found(tab, lambda inputs: rounds_of(inputs).coins))


def add_data(tab: Iterating, controls: Section) -> None:
    _add_rounds(tab, controls.fold(Message("Rounds")))
    _add_simulation(tab, controls.fold(Message("Simulate coins")))


def move_start(tab: Iterating, pa: float, pb: float, gesture: object = None) -> None:
    coins = replace(tab.document.coins, pa=round(pa, 3), pb=round(pb, 3))
    tab.set_field("coins", coins, Message("Move the start"), gesture)


def move_chord(tab: Iterating, end: str, x: float, _: float, gesture: object) -> None:
    place = min(max(round(x * 20) / 20, 0.05), LONGEST_CHORD)
    tab.set_field(f"coins.chord.{end}", place, Message("Move the chord"), gesture)


def slide_on_chord(tab: Iterating, x: float, _: float, gesture: object) -> None:
    chord = tab.document.coins.chord
    if length := chord.first - chord.second:
        share = min(max(round((x - chord.second) / length, 2), 0), 1)
        tab.set_field("coins.chord.share", float(share), Message("Move the chord"), gesture)


def flip_toss(tab: Iterating, index: int, toss: int) -> None:
    coins = tab.document.coins
    if 0 <= toss < len(coins.listed[index].tosses):
        tab.set_field("coins", coins.flipping(index, toss), Message("Flip a toss"))


def _add_rounds(tab: Iterating, section: Section) -> None:
    def typed() -> str:
        coins = tab.document.coins
        return coins.typed if coins.source == "typed" else write_rounds(coins.listed)

    def retype(text: str, label: Words, gesture: object) -> None:
        coins = replace(tab.document.coins, source="typed", typed=text)
        tab.set_field("coins", coins, label, gesture)

    section.add(table_choice(tab.store, tab.table_field(), Message("No table")))
    tip = Message("A round on each line, as HHTHT or 3/5. Add A or B if its coin is known.")
    editor = LinesEditor(
        Message("Typed rounds"), Field(typed, retype).checked(parse_rounds), tip=tip
    )
    section.add(editor, lambda: not tab.document.uses_table)
    _add_columns(tab, section.section(when=lambda: tab.document.uses_table and tab.table))
    label, weight = Message("Chance π of picking A"), tab.field("coins.weight")
    section.add(
        NumberBox(label, weight, 0, 1, tip=_WEIGHT, step=0.05),
        lambda: not tab.document.coins.learn_weight,
    )


def _add_columns(tab: Iterating, section: Section) -> None:
    def field(name: str) -> Field[Any]:
        def put(value: object, label: Words, gesture: object) -> None:
            columns = replace_path(columns_of(tab.inputs), name, value)
            tab.set_field("coins.columns", columns, label)

        return Field(lambda: getattr(columns_of(tab.inputs), name), put)

    def columns() -> Options:
        return [(column.name, column.name) for column in tab.table.columns] if tab.table else []

    def lengths() -> Options:
        now = columns_of(tab.inputs).tosses
        same = now if isinstance(now, int) else 10
        return [(None, Message("As written out")), (same, Message("All the same")), *columns()]

    tip = Message("The column with each round's number of heads, or its tosses written as HHTHT")
    section.add(Choice(Message("Heads"), field("heads"), columns, tip=tip))
    tip = Message("Where each round's number of tosses comes from")
    section.add(Choice(Message("Tosses"), field("tosses"), lengths, tip=tip))
    tip = Message("The number of tosses in every round")
    section.add(
        NumberBox(Message("Tosses a round"), field("tosses"), 1, MOST_TOSSES, tip=tip, whole=True),
        lambda: isinstance(columns_of(tab.inputs).tosses, int),
    )


def _add_simulation(tab: Iterating, section: Section) -> None:
    def field(name: str) -> Field[Any]:
        def put(value: object, label: Words, gesture: object) -> None:
            document = replace_path(tab.document, f"coins.simulation.{name}", value)
            tab.edit(label, replace_path(document, "coins.source", "simulated"), gesture)

        return Field(tab.field(f"coins.simulation.{name}").get, put)

    def toss() -> None:
        coins = tab.document.coins
        field("seed").put(coins.simulation.seed + (coins.source == "simulated"), again, None)

    for coin in "AB":
        tip = Message("The hidden coin {coin}'s chance of heads", coin=coin)
        label = Message("True {name}", name=f"P{coin}")
        section.add(NumberBox(label, field(f"p{coin.lower()}"), 0, 1, tip=tip, step=0.05))
    for name, label, tip, most in (
        ("rounds", Message("Number of rounds"), Message("Each picks a coin"), MOST_TYPED_ROUNDS),
        (
            "tosses",
            Message("Tosses a round"),
            Message("The number of tosses in every round"),
            MOST_TYPED_TOSSES,
        ),
        ("seed", Message("Seed"), Message("The same seed gives the same data"), MOST_SEED),
    ):
        section.add(NumberBox(label, field(name), 1, most, tip=tip, whole=True))
    again = Message("Toss new rounds")
    tip = Message("Replace the rounds with new ones from the hidden coins")
    section.buttons(Button(again, tip, toss, icon="dice-multiple-outline"))


CONTROLS = ModelControls(
    add_start, add_data, [move_start, move_chord, slide_on_chord, flip_toss], unplayed=["ends"]
)
