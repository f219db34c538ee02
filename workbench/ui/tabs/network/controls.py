"""The Network tab's sidebar."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.learning.scoring import NAMES
from workbench.results.memo import Pending
from workbench.results.network.model import complete_scorer
from workbench.ui.tables.choice import table_choice
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Choice, Segments, Switch
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.workspace.fields import replace_path
from workbench.workspace.network.cpts import with_cpts
from workbench.workspace.network.document import columns_of
from workbench.workspace.network.states import with_column_states

from .evidence_list import EvidenceList
from .independence import add_question
from .networking import Networking
from .palette import Palette
from .search.commands import fill_gaps, go_to_round
from .search.controls import add_constraints, add_greedy_search, add_sampling, search_buttons
from .search.strength import add_bootstrap, show_arc
from .steps import add_method
from .target import add_prediction, add_target


def build_controls(tab: Networking) -> None:
    tab.attach(tab, fill_gaps, go_to_round, show_arc)
    table = tab.table_field()
    tab.controls.section(Message("Data")).add(table_choice(tab.store, table, Message("No table")))
    for key, add in (
        ("independence", add_question),
        ("search", add_greedy_search),
        ("strength", add_bootstrap),
        ("steps", add_method),
    ):
        tab.controls.later(partial(add, tab), partial(tab.on, key))
    title = Message("Drag onto the canvas")
    tab.controls.section(title, when=partial(tab.on, "beliefs")).add(Palette(tab))
    _structure(tab)
    add_prediction(tab)
    _evidence(tab)
    add_target(tab)
    add_constraints(tab)
    add_sampling(tab)
    _fitting(tab)
    _conventions(tab)


def _structure(tab: Networking) -> None:
    def has_gaps() -> bool:
        """A hidden node needs structural EM in any case."""
        with suppress(Pending, Problem):
            scorer, hidden = complete_scorer(tab.inputs), any(n.hidden for n in tab.document.nodes)
            held["gaps"] = bool(scorer and scorer.dataset.gaps and not hidden)
        return held["gaps"]

    held, shown = {"gaps": False}, partial(tab.on, "beliefs", "search", "strength")
    section = tab.controls.section(Message("Structure"), when=shown)
    typed: Field[str] = Field(str, lambda words, label, gesture: tab.editor.type_arrows(words))
    tip = Message("Type nodes and arrows, and press Enter. A semicolon starts another chain.")
    section.add(TextBox(Message("Type arcs"), typed, tip=tip, hint="A -> B <- C", width=136))
    tip = Message(
        "With m rows, BIC charges ln m / 2 for each parameter, and AIC charges 1. "
        "BDeu is the log probability of the rows, given the graph."
    )
    scores = list(NAMES.items())
    section.add(
        Choice(Message("Score"), tab.field("criterion"), scores, tip=tip),
        when=lambda: tab.table is not None,
    )
    tip = Message("Score every row, with its gaps filled in, or only the rows that have no gap")
    ways = [("em", Message("Structural EM")), ("drop", Message("Complete rows"))]
    section.add(Choice(Message("With gaps"), tab.field("missing"), ways, tip=tip), has_gaps)
    tip = Message("Lay the nodes out, parents above their children")
    arrange = Button(
        Message("Arrange"), tip, tab.editor.arrange, enabled=lambda: tab.document.nodes
    )
    section.buttons(*search_buttons(tab), arrange)


def _evidence(tab: Networking) -> None:
    def clear() -> None:
        tab.edit(Message("Clear the evidence"), replace(tab.document, findings=()))

    def explain() -> None:
        on = not (tab.view.explaining and tab.on("beliefs"))
        tab.show_view(explaining=on, page="beliefs", panel="")

    shown = partial(tab.on, "beliefs", "target", "steps")
    section = tab.controls.section(Message("Evidence"), Message("click a state"), shown)
    tip = Message(
        "What a click on a state does. Observing tells of the node's causes too. "
        "Intervening cuts the arcs into it, so only its effects change."
    )
    modes = [("observed", Message("Observe")), ("forced", Message("Intervene"))]
    section.add(Segments(Message("A click"), tab.view_field("clicking"), modes, tip=tip))
    section.add(EvidenceList(tab))
    tip = Message("Forget every observation and intervention")
    section.buttons(
        Button(Message("Clear"), tip, clear, enabled=lambda: tab.document.findings),
        _Explain(tab, explain),
    )


class _Explain(Button):
    def __init__(self, tab: Networking, run: Callable[[], object]) -> None:
        tip = Message("Mark the most probable state of all the nodes together")
        super().__init__(Message("Most probable"), tip, run)
        self._tab = tab
        self.setCheckable(True)

    def refresh(self) -> None:
        self.setChecked(self._tab.view.explaining and self._tab.on("beliefs"))
        self.setEnabled(bool(self._tab.document.nodes))


def _fitting(tab: Networking) -> None:
    def numeric() -> list[str]:
        if (table := tab.table) is None:
            return []
        columns = columns_of([n for n in tab.document.nodes if n.cpt is None], table)
        return [node for node, column in columns.items() if table[column].kind == "numeric"]

    def binning(name: str) -> Field[Any]:
        def put(value: object, label: Words, gesture: object) -> None:
            if (table := tab.table) is not None:
                new = replace_path(tab.document, name, value)
                tab.editor.rework(label, partial(with_column_states, new, table, numeric()))

        return Field(tab.field(name).get, put)

    def typed() -> list[str]:
        nodes = [node for node in tab.document.nodes if node.cpt]
        return list(columns_of(nodes, tab.table)) if tab.table is not None else []

    def refit() -> None:
        tab.edit(Message("Fit all"), with_cpts(tab.document, dict.fromkeys(typed())))

    fold = tab.controls.fold(Message("Tables from data"), when=lambda: tab.table is not None)
    tip = Message("Fit every node that has a column, in place of its typed table")
    fold.buttons(Button(Message("Fit all"), tip, refit, enabled=typed))
    tip = Message("Added to every count. 0 is maximum likelihood, and 1 is Laplace's correction.")
    smoothing = tab.field("smoothing")
    fold.add(Slider(Message("Smoothing λ"), smoothing, 0, 5, tip=tip, step=0.1, limits=(0, 1e6)))
    tip = Message("Off, a row with a missing cell stays out of the counts that need that cell.")
    fold.add(Switch(Message("EM for missing cells"), tab.field("em"), tip=tip))
    tip = Message("Draws a hidden node's first table, and the samples of approximate beliefs.")
    fold.add(NumberBox(Message("Seed"), tab.field("seed"), 0, 1e9, tip=tip, whole=True))
    tip = Message("How a numeric column is cut into states, unless its node has its own cut points")
    methods = [("frequency", Message("Equal frequency")), ("width", Message("Equal width"))]
    fold.add(Choice(Message("Binning"), binning("binning.method"), methods, tip=tip, width=0))
    fold.add(NumberBox(Message("Bins"), binning("binning.count"), 2, 50, tip=tip, whole=True))


def _conventions(tab: Networking) -> None:
    fold = tab.controls.fold(Message("Conventions"), when=lambda: tab.table is not None)
    tip = Message("The opposite sign, as bnlearn and pgmpy print a score")
    fold.add(Switch(Message("Higher is better"), tab.field("convention.higher_is_better"), tip=tip))
    tip = Message("Base 2, as pyAgrum prints it. BIC is then a description length in bits.")
    fold.add(Switch(Message("Base 2 (bits)"), tab.field("convention.bits"), tip=tip))
