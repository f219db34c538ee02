"""The controls that belong to one view, and show only while it does."""

from functools import partial
from typing import Any

from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Table
from workbench.results.classifier.distributions import MOST_DRAWN
from workbench.results.classifier.evaluate import positive_of
from workbench.results.classifier.model import predicted_table, preferred
from workbench.results.classifier.predict import likeliest
from workbench.results.classifier.words import bags_of, chosen_bag
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options, Switch
from workbench.ui.widgets.control import Field
from workbench.ui.widgets.number_controls import NumberBox
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Section

from .classifying import Classifying
from .commands import choose, copy_to_network, save_predictions
from .text_box import LiveText

_SCHEMES = [
    ("folds", Message("k folds")),
    ("leave-one-out", Message("leave-one-out")),
    ("hold-out", Message("hold-out")),
    ("file", Message("a second file")),
]


def add_controls(tab: Classifying) -> None:
    for add in _words, _map, _distribution, _structure, _evaluation, _prediction:
        add(tab)


def _attributes(tab: Classifying) -> Options:
    return tab.memo.recall(_in_order, tab.table, preferred(tab.inputs)) if tab.table else []


def _in_order(table: Table, names: list[str]) -> Options:
    wanted = set(names)
    return [(name, name) for name in table.kinds if name in wanted]


def _words(tab: Classifying) -> None:
    def texts() -> Options:
        return [(bag.name, bag.name) for bag in bags_of(tab.model).values()] if tab.model else []

    def shown() -> str | None:
        bag = tab.model and chosen_bag(tab.inputs, tab.model)
        return bag.name if bag else None

    def build(section: Section) -> None:
        section = section.section(Message("Words"))
        field: Field[Any] = Field(shown, tab.view_field("attribute").put)
        choice = Choice(Message("Column"), field, texts, tip=Message("Whose words are listed"))
        section.add(choice, lambda: len(tab.document.words) > 1)
        tip = Message("They stay out of the vocabulary. Put spaces or commas between them.")
        label, hint = Message("Words to ignore"), Message("such as: the, a, of")
        section.add(LiveText(label, tab.field("ignored"), tip=tip, hint=hint, lines=5))

    tab.controls.later(build, partial(tab.on, "words"))


def _map(tab: Classifying) -> None:
    def axis(own: int) -> Field[Any]:
        def shown() -> list[str | None]:
            return [*preferred(tab.inputs, tab.view.across, tab.view.up), None, None][:2]

        def put(name: str, label: object, gesture: object) -> None:
            names = shown()
            # Choosing the other axis's attribute swaps the two.
            names[1 - own] = names[own] if name == names[1 - own] else names[1 - own]
            names[own] = name
            tab.show_view(across=names[0], up=names[1])

        return Field(lambda: shown()[own], put)

    section = tab.controls.section(Message("Map"), when=partial(tab.on, "map"))
    options, tip = partial(_attributes, tab), Message("The attribute on this axis")
    section.add(Choice(Message("x axis"), axis(0), options, tip=tip))
    section.add(Choice(Message("y axis"), axis(1), options, tip=tip))
    tip = Message("Otherwise they are held at the case's values")
    section.add(
        Switch(Message("Other attributes unknown"), tab.view_field("others_unknown"), tip=tip)
    )


def _distribution(tab: Classifying) -> None:
    field: Field[Any] = Field(
        lambda: next(iter(preferred(tab.inputs, tab.view.attribute)), None),
        tab.view_field("attribute").put,
    )
    section = tab.controls.section(Message("Distribution"), when=partial(tab.on, "distributions"))
    tip = Message("The attribute to draw")
    section.add(Choice(Message("Attribute"), field, partial(_attributes, tab), tip=tip))
    tip = Message("Otherwise only the leading classes are drawn")
    section.add(
        Switch(Message("All classes"), tab.view_field("all_classes"), tip=tip),
        lambda: tab.model and len(tab.model.classes) > MOST_DRAWN,
    )


def _structure(tab: Classifying) -> None:
    def put(index: int, label: Words, gesture: object) -> None:
        tab.show_view(tree_step=None if index == tab.steps().count - 1 else index, selection=())

    section = tab.controls.section(Message("Structure"), when=partial(tab.on, "structure"))
    playback = Playback(Field(lambda: tab.steps().index, put), tab.steps)
    section.add(playback, lambda: tab.document.family == "tan")
    tip = Message("The same graph and the same tables, to edit and to query")
    copy = partial(copy_to_network, tab)
    section.buttons(
        Button(Message("Copy to the Network tab"), tip, copy, enabled=lambda: tab.model)
    )


def _evaluation(tab: Classifying) -> None:
    def by(*schemes: str) -> bool:
        return tab.document.protocol.scheme in schemes

    def classes() -> Options:
        return [(name, name) for name in tab.model.classes] if tab.model else []

    section = tab.controls.section(Message("Evaluation"), when=partial(tab.on, "evaluate"))
    tip = Message("Which rows are tested. The whole model is learned without them.")
    section.add(Choice(Message("Test by"), tab.field("protocol.scheme"), _SCHEMES, tip=tip))
    tip = Message("Each fold is tested once, by models that learned from the others")
    folds = NumberBox(Message("Folds"), tab.field("protocol.folds"), 2, 50, whole=True, tip=tip)
    section.add(folds, partial(by, "folds"))
    tip = Message("The share of each class's rows that is tested")
    share = NumberBox(
        Message("Share held out"), tab.field("protocol.share"), 0.01, 0.99, step=0.05, tip=tip
    )
    section.add(share, partial(by, "hold-out"))
    tip = Message("The same seed deals the rows in the same way")
    seed = NumberBox(Message("Seed"), tab.field("protocol.seed"), 0, 2**31, whole=True, tip=tip)
    section.add(seed, partial(by, "folds", "hold-out"))
    section.add(
        table_choice(tab.store, tab.field("test_table"), label=Message("Test rows")),
        partial(by, "file"),
    )
    tip = Message("A table with the same columns, the class among them")
    opener = Button(Message("Open a test file…"), tip, partial(choose, tab, "evaluate"))
    section.buttons(opener, when=partial(by, "file"))
    field: Field[Any] = Field(
        lambda: tab.model and tab.model.classes[positive_of(tab.inputs, tab.model)],
        tab.view_field("positive").put,
    )
    tip = Message("The class that the curves, F1 and AUC set against the rest")
    section.add(Choice(Message("Curves for"), field, classes, tip=tip))


def _prediction(tab: Classifying) -> None:
    def orders() -> Options:
        classes = tab.model.classes if tab.model else ()
        ranked = ((name, Message("highest P({c})", c=name)) for name in classes)
        return [(None, Message("as in the file")), *ranked]

    section = tab.controls.section(Message("Prediction"), when=partial(tab.on, "predict"))
    field: Field[Any] = Field(lambda: predicted_table(tab.inputs), tab.field("predict_table").put)
    section.add(table_choice(tab.store, field, label=Message("Rows from")))
    order: Field[Any] = Field(
        lambda: tab.model and likeliest(tab.inputs, tab.model), tab.view_field("likeliest").put
    )
    tip = Message("Which rows come first here. The saved file keeps its own order.")
    section.add(Choice(Message("Order"), order, orders, tip=tip))
    tip = Message("Columns and values are matched by name, in any order")
    section.buttons(
        Button(Message("Open a file to predict…"), tip, partial(choose, tab, "predict"))
    )
    tip = Message(
        "A CSV file of the rows, with each class's probability, the decision and the reasons"
    )
    save = partial(save_predictions, tab)
    section.buttons(
        Button(Message("Save predictions…"), tip, save, role="primary", enabled=lambda: tab.model)
    )
