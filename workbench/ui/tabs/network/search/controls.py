"""The sidebar's Learn and Step buttons, and its folds for constraints and for sampling rows."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from workbench.engine.message import Message, Problem, Words
from workbench.engine.network.inference.sampling import MOST_ROWS
from workbench.engine.network.learning.constraints import Constraints
from workbench.engine.network.learning.fitting import MOST_PARENTS
from workbench.engine.network.model import Arc
from workbench.engine.network.parse_arcs import read_arrows, write_arrows
from workbench.ui.tabs.network.networking import Networking
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.control import Field, TextBox
from workbench.ui.widgets.labels import LiveLabel
from workbench.ui.widgets.number_controls import NumberBox
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.fields import replace_path

from .commands import (
    go_to_edit,
    go_to_round,
    greedy_run,
    grow_tree,
    learn,
    learn_back,
    sample,
    step,
    take_arcs,
)
from .tiers import Tiers


def search_buttons(tab: Networking) -> list[Button]:
    def ready() -> bool:
        return tab.table is not None

    learning = Message("Search the table for the graph with the best score")
    stepping = Message("Add, remove or reverse the one arc that improves the score most")
    return [
        Button(Message("Learn"), learning, partial(learn, tab), role="primary", enabled=ready),
        Button(Message("Step"), stepping, partial(step, tab), enabled=ready),
    ]


def add_constraints(tab: Networking) -> None:
    def current() -> Constraints:
        return tab.document.study.among(list(tab.document.by_name)).constraints

    def keep(rules: Constraints, label: Words) -> None:
        rules.check()
        tab.set_field("study.constraints", rules, label)

    def typed(kind: str) -> Field[str]:
        def put(words: str, label: Words, gesture: object) -> None:
            nodes = list(tab.document.by_name)
            names, arcs = read_arrows(words, nodes)
            if len(names) > len(nodes):
                raise Problem("The network has no node named “{name}”.", name=names[len(nodes)])
            if words.strip() and not arcs:
                raise Problem("Each arrow needs a node at both ends, as in A -> B <- C.")
            keep(replace_path(current(), kind, tuple(arcs)), label)

        return Field(lambda: write_arrows(getattr(current(), kind)), put)

    def rule_on(kind: str, label: Words) -> None:
        def others(arcs: tuple[Arc, ...]) -> tuple[Arc, ...]:
            return tuple(each for each in arcs if each != arc)

        arc, old = tab.editor.arc, current()
        rules = replace(old, required=others(old.required), forbidden=others(old.forbidden))
        tab.attempt(keep, replace_path(rules, kind, (*getattr(rules, kind), arc)), label)

    def limit(most: int | None, label: Words, gesture: object) -> None:
        keep(replace(current(), most_parents=most), label)

    def untiered() -> list[str]:
        placed = {name for tier in current().tiers for name in tier}
        return [name for name in tab.document.by_name if name not in placed]

    def put_last() -> None:
        tab.editor.put_in_tier(len(current().tiers), untiered())

    def rule() -> Words:
        if len(current().tiers) == 1:
            return Message("One tier alone rules out no arc.")
        return Message("No arc leads to an earlier tier.")

    fold = tab.controls.fold(Message("Tiers and constraints"), when=lambda: tab.table is not None)
    fold.add(LiveLabel(rule))
    fold.add(Tiers(tab), lambda: tab.document.nodes)
    tip = Message("Make a last tier of all the nodes that have none")
    fold.buttons(
        Button(Message("Put the rest last"), tip, put_last),
        when=lambda: current().tiers and untiered(),
    )
    hint = "A -> B; C -> D"
    tip = Message("Arcs that every search keeps")
    fold.add(TextBox(Message("Required arcs"), typed("required"), tip=tip, hint=hint))
    tip = Message("Arcs that no search adds. The other direction stays allowed.")
    fold.add(TextBox(Message("Forbidden arcs"), typed("forbidden"), tip=tip, hint=hint))
    tip = Message("For the arc that is selected on the canvas")
    fold.buttons(
        *(
            Button(label, tip, partial(rule_on, kind, label), enabled=lambda: tab.editor.arc)
            for kind, label in (("required", Message("Require")), ("forbidden", Message("Forbid")))
        )
    )
    tip = Message("The most parents that a search gives a node. Leave it empty for no limit.")
    most = Field(lambda: current().most_parents, limit)
    fold.add(
        NumberBox(Message("Most parents"), most, 0, MOST_PARENTS, tip=tip, whole=True, blank="∞")
    )


def add_sampling(tab: Networking) -> None:
    def sampled() -> bool:
        return tab.table is not None and tab.document.table == tab.document.study.sampled_table

    fold = tab.controls.fold(Message("Sample rows"), when=lambda: tab.document.nodes)
    tip = Message("How many rows to draw")
    size = tab.field("study.sample_size")
    fold.add(NumberBox(Message("Rows"), size, 1, MOST_ROWS, tip=tip, whole=True, width=88))
    fold.add(seed_box(tab))
    drawing = Message("Draw rows from the network, without its evidence, into a new table")
    learning = Message("Learn the graph from those rows alone, and compare it with the true one")
    fold.buttons(
        Button(Message("Sample"), drawing, partial(sample, tab)),
        Button(Message("Learn it back"), learning, partial(learn_back, tab), enabled=sampled),
    )


def seed_box(tab: Networking) -> NumberBox:
    tip = Message("The same seed gives the same random draws")
    return NumberBox(Message("Seed"), tab.field("seed"), 0, 1e9, tip=tip, whole=True, width=88)


def add_greedy_search(tab: Networking, controls: Section) -> None:
    def go(index: int, label: Words, gesture: object) -> None:
        go_to_edit(tab, index)

    def clear() -> None:
        tab.attempt(take_arcs, tab, greedy_run(tab)[0], (), label)

    def in_rounds() -> int:
        return tab.steps("rounds").count

    rounds: Field[int] = Field(
        lambda: tab.steps("rounds").index, lambda at, *_: go_to_round(tab, at)
    )
    section = controls.section(Message("Structural EM"), when=in_rounds)
    section.add(Playback(rounds, partial(tab.steps, "rounds")))
    section = controls.section(
        Message("Greedy search"), when=lambda: tab.table is not None and not in_rounds()
    )
    section.add(
        Playback(Field(lambda: tab.steps("search").index, go), partial(tab.steps, "search"))
    )
    section = controls.section(when=lambda: tab.table is not None)
    label, tip = Message("Remove all arcs"), Message("Start again from a graph with no arcs")
    tree = Message("The likeliest graph in which no node has two parents. It ignores constraints.")
    section.buttons(
        Button(label, tip, clear, enabled=lambda: tab.document.arcs),
        Button(Message("Chow–Liu tree"), tree, partial(grow_tree, tab)),
    )
