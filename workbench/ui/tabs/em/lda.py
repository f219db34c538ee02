"""LDA's controls."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.em.lda.corpus import MOST_DOCUMENTS, MOST_TOPICS, typed_lines
from workbench.engine.em.lda.variational import LEAST_PRIOR, MOST_PRIOR
from workbench.engine.message import Message, Problem, Words
from workbench.engine.parse_number import read_number
from workbench.language import text
from workbench.results.em.lda.model import column_of, corpus_in, run_of
from workbench.results.em.lda.steps import chosen_document
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Options
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.number_controls import NumberBox
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.em.output import with_topics

from .lines import LinesEditor
from .model import Iterating, ModelControls, add_to_table, found, seed_box


def add_start(tab: Iterating, controls: Section) -> None:
    def afresh(name: str) -> Field[Any]:
        """A field whose change forgets the typed λ."""

        def put(value: Any, label: Words, gesture: object) -> None:
            tab.set_field(
                "lda", replace(tab.document.lda, start=(), **{name: value}), label, gesture
            )

        return Field(tab.field(f"lda.{name}").get, put)

    def number() -> int:
        corpus = found(tab, corpus_in)
        return corpus.number(chosen_document(tab.inputs, len(corpus))) if corpus else 1

    def choose(row: int, *_: object) -> None:
        """A row that stayed out gives way to its neighbour."""
        if corpus := found(tab, corpus_in):
            rows, back = corpus.origin.rows, row < number()
            place = rows.searchsorted(row - 1, "right") - 1 if back else rows.searchsorted(row - 1)
            tab.show_view(document=int(place), selection=())

    section = controls.section(Message("Start"), when=lambda: tab.on("lda"))
    tip = Message("How many topics to find")
    section.add(
        NumberBox(
            Message("Number of topics"), afresh("topics"), 2, MOST_TOPICS, tip=tip, whole=True
        )
    )
    for name, label, tip in (
        (
            "alpha",
            Message("Prior α"),
            Message("Each topic's prior count in a document. Empty is 1 / topics."),
        ),
        (
            "eta",
            Message("Prior η"),
            Message("Each word's prior count in a topic. Empty is 1 / topics."),
        ),
    ):
        field = tab.field(f"lda.{name}")
        section.add(
            NumberBox(label, field, LEAST_PRIOR, MOST_PRIOR, tip=tip, step=0.1, blank=_auto())
        )
    section.add(
        seed_box(
            Message("Seed of the start"), afresh("seed"), Message("The seed draws the first λ")
        )
    )
    tip = Message("The document whose words are shown")
    section.add(NumberBox(Message("Document"), Field(number, choose), 1, tip=tip, whole=True))


def add_data(tab: Iterating, controls: Section) -> None:
    def columns() -> Options:
        return [(name, name) for name in tab.table.kinds] if tab.table else []

    add = Message("Add the shares to the table")
    tip = Message(
        "Each document's topic shares at the end of the run, as columns that can be saved"
    )
    controls.buttons(
        Button(
            add,
            tip,
            partial(_add_shares, tab, add),
            icon="table-column-plus-after",
            enabled=lambda: tab.result.status == "ready",
        ),
        when=lambda: tab.on("lda"),
    )
    section = controls.fold(Message("Documents"))
    section.add(table_choice(tab.store, tab.table_field(), Message("No table")))
    tip, typed = Message("A document on each line."), tab.field("lda.typed").checked(typed_lines)
    section.add(
        LinesEditor(Message("Typed documents"), typed, tip=tip), lambda: not tab.document.uses_table
    )
    column = Field(lambda: column_of(tab.inputs), tab.field("lda.column").put)
    tip = Message("The column with a document in each row")
    section.add(Choice(Message("Text"), column, columns, tip=tip), lambda: tab.document.uses_table)
    _add_limits(tab, controls.section(Message("Words to keep"), when=lambda: tab.on("lda-words")))


def enter_lambda(tab: Iterating, topic: int, word: int, typed: str) -> None:
    if not 1e-3 <= (value := read_number(typed)) <= 1e9:
        raise Problem("Type a λ from 0.001 to 10⁹.")
    if terms := found(tab, run_of):
        # The run may still be that from before the last entry.
        words, now = terms.corpus.words, tab.document.lda
        earlier = {each: own for each, own in now.start if len(own) == now.topics}
        drawn = zip(words, terms.run.start.T.tolist(), strict=True)
        start = [list(earlier.get(each, own)) for each, own in drawn]
        start[word][topic] = value
        each = zip(words, map(tuple, start), strict=True)
        tab.set_field("lda.start", tuple(each), Message("Type the start"))


def _auto() -> str:
    return text(Message("auto"))


def _add_limits(tab: Iterating, section: Section) -> None:
    label, tip = Message("Fewest documents"), Message("A word in fewer documents is too rare")
    field = tab.field("lda.least")
    section.add(NumberBox(label, field, 1, MOST_DOCUMENTS, tip=tip, whole=True, blank=_auto()))
    label = Message("Most documents, in %")
    tip = Message("A word in a larger share of the documents is too common")
    section.add(NumberBox(label, tab.field("lda.most"), 0, 100, tip=tip, step=5, blank=_auto()))
    tip = Message("Words that say nothing of a topic, with spaces between them")
    section.add(TextBox(Message("Also leave out"), tab.field("lda.ignored"), tip=tip))


def _add_shares(tab: Iterating, label: Words) -> None:
    if terms := found(tab, run_of):
        add_to_table(tab, label, partial(with_topics, terms.corpus, terms.run))


CONTROLS = ModelControls(add_start, add_data, [enter_lambda], unplayed=["lda-words"], ruled=["lda"])
