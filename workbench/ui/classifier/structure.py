"""The Structure view: the model's graph, and for TAN how its tree is found."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine.classifier.information import information_term, parameter_term
from ...engine.classifier.structure import Fit, Product
from ...engine.message import Message, Words, sentences, some
from ...engine.term import Term
from .. import theme
from ..plot import Axis, Custom, Figure, Plot
from ..widgets.buttons import Button
from ..widgets.cells import Cell, CellLike, LazyRows
from ..widgets.control import Field
from ..widgets.labels import Label
from ..widgets.layout import Card, Split, column
from ..widgets.pages import PageWidget
from ..widgets.playback import Playback
from ..widgets.term_table import TermTable
from .files import copy_to_network
from .graph import Graph, Link
from .wording import MODELS

if TYPE_CHECKING:
    from .tab import ClassifierTab

_MOST_COLUMNS = 30
"""Past this many attributes the matrix gives way to the list of arcs."""


def tree_playback(tab: ClassifierTab) -> Playback:
    def step() -> int:
        last = len(tab.model.fit.tree) + 1 if tab.model else 0
        return last if tab.view.tree_step is None else tab.view.tree_step

    def put(index: int, label: Words, gesture: object) -> None:
        tab.show_view(tree_step=None if index == tab.playback.last else index, selection=())

    return Playback(Field(step, put))


def add_controls(tab: ClassifierTab) -> None:
    section = tab.controls.section(Message("Structure"), when=partial(tab.on, "structure"))
    section.add(tab.playback, lambda: tab.document.family == "tan")
    tip = Message("The same graph and the same tables, to edit and to query")
    copy = partial(copy_to_network, tab)
    section.buttons(
        Button(Message("Copy to the Network tab"), tip, copy, enabled=lambda: tab.model)
    )


class StructurePage(PageWidget):
    def __init__(self, tab: ClassifierTab) -> None:
        super().__init__()
        self.tab = tab
        self.plot = Plot(tab, Message("The model's graph"), (320, 220))
        self.table = TermTable(tab, Message("Dependencies"))
        self.notes = Label(tone="muted", size=theme.SMALL)
        self.graph: Graph | None = None
        self.card = Card(self.table)
        cards = (Card((self.plot, 1), self.notes), 1), (self.card, 1)
        self.setLayout(column(Split(tab.store, "classifier.structure", *cards, across=True)))

    def draw(self) -> None:
        tab, fit = self.tab, self.tab.fitted.fit
        attributes, product = fit.training.attributes, self._product(fit)
        links = [Link(*arc) for arc in fit.arcs(product)]
        self._describe(fit, product, len(links))
        step = tab.playback.set_run(len(fit.tree) + 2, partial(_step_name, fit))
        building = fit.design.family == "tan" and step <= len(fit.tree)
        if building:
            links = self._tree_so_far(fit, step)
        elif fit.tree and not tab.numbers.covered:
            tab.numbers.suggested = information_term(fit, *fit.tree[0].ends)
        # A learned graph is the answer, and so is the order of its nodes.
        secret = tab.numbers.covered and fit.information is not None
        links = [] if secret and not building else links
        order = range(len(attributes)) if secret else _order(fit, product)
        names = {index: attributes[index].name for index in order}
        self.graph = Graph(fit.design.target, names, links, class_arcs=not building)
        bare = Axis("", 0, 1, ticks=())
        self.plot.show_figure(Figure(bare, bare, [Custom(self.graph.paint, answer=False)]))
        if fit.information is not None and len(fit.information) <= _MOST_COLUMNS:
            self._show_information(fit, links)
        elif secret:
            self.table.show_rows([], [])
        else:
            self._show_parents(fit, product)

    def _product(self, fit: Fit) -> Product:
        """AODE shows one of its SPODEs."""
        chosen = (
            fit.design.features.index(name)
            if (name := self.tab.view.super_parent) in fit.design.features
            else None
        )
        if fit.is_sum and chosen in fit.training.counted:
            return Product(chosen)
        return fit.products[0] if fit.products else Product()

    def _describe(self, fit: Fit, product: Product, arcs: int) -> None:
        model, note = MODELS[fit.design.family], Message("Every attribute depends on the class.")
        if fit.is_sum and product.super_parent is not None:
            name = fit.training.attributes[product.super_parent].name
            words = Message(
                "AODE adds up {n:# graph|# graphs}, one for each super-parent", n=len(fit.products)
            )
            note = Message("This is the one for {name}. Click another in the table.", name=name)
        elif arcs:
            words = Message("{model} has {n:# arc|# arcs} between attributes", model=model, n=arcs)
        else:
            words = Message("Given the class, the attributes are taken to be independent")
        self.tab.headline.say(words)
        loop = fit.has_loop and Message(
            "These parents form a loop, so the product is a score and not a joint probability."
        )
        self.notes.say(sentences(note, loop))

    def _tree_so_far(self, fit: Fit, step: int) -> list[Link]:
        links = [Link(*edge.ends, directed=False) for edge in fit.tree[:step]]
        if not step:
            self.tab.headline.say(
                Message("Weigh every pair of attributes, then take the heaviest first")
            )
            self.notes.say(Message("An edge that would close a loop is skipped."))
            return links
        edge, names = fit.tree[step - 1], fit.design.features
        self.tab.numbers.suggested = weight = information_term(fit, *edge.ends)
        a, b = (names[end] for end in edge.ends)
        self.tab.headline.say(
            Message(
                "Edge {n} joins {a} and {b}, with the weight {weight}",
                n=step,
                a=a,
                b=b,
                weight=weight,
            )
        )
        skipped = some([f"{names[i]} – {names[j]}" for i, j in edge.skipped], 4)
        self.notes.say(
            Message(
                "Heavier, but skipped as they would close a loop: {pairs}.",
                pairs=skipped,
            )
            if skipped
            else Message("It is the heaviest pair that is left.")
        )
        links[-1] = Link(*edge.ends, "mark_line", directed=False)
        return links + [
            Link(*pair, "bad", directed=False, dashed=True) for pair in edge.skipped[:4]
        ]

    def _show_information(self, fit: Fit, links: list[Link]) -> None:
        counted, names = fit.training.counted, fit.design.features
        grounds = {
            frozenset((link.start, link.end)): "bad_soft" if link.dashed else "accent_soft"
            for link in links
        }

        def cell(i: int, j: int) -> CellLike:
            ground = grounds.get(frozenset((i, j)), "")
            return (
                Cell(information_term(fit, i, j), ground=ground, bold=ground == "accent_soft")
                if j < i
                else ""
            )

        header: list[CellLike] = ["", *(Cell(names[j], align="right") for j in counted[:-1])]
        rows: list[list[CellLike]] = [
            [names[i], *(cell(i, j) for j in counted[:-1])] for i in counted[1:]
        ]
        self.table.show_rows(header, rows)
        self.card.title.say(
            Message("Conditional mutual information"), Message("the chosen pairs are bold")
        )

    def _show_parents(self, fit: Fit, product: Product) -> None:
        names, weighed = fit.design.features, fit.information is not None

        def choose(name: str, _: float) -> None:
            self.tab.show_view(super_parent=name)

        def line(i: int) -> list[CellLike]:
            counted = i in fit.training.cells
            parents = product.parents_of(i) if counted and i != product.super_parent else ()
            click = partial(choose, names[i]) if fit.is_sum and counted else None
            cells: list[CellLike] = [
                Cell(
                    names[i], ground="accent_soft" if i == product.super_parent else "", click=click
                ),
                ", ".join([fit.design.target, *(names[parent] for parent in parents)]),
                parameter_term(fit, product, i),
            ]
            weights: list[Term] = [information_term(fit, i, p) for p in parents[:1] if weighed]
            return [*cells, *weights]

        header: list[CellLike] = [
            Message("Attribute"),
            Message("Depends on"),
            Message("Free parameters"),
            *[Cell(Message("Weight"), align="right")] * weighed,
        ]
        self.table.show_rows(header, LazyRows(len(names), line))
        self.card.title.say(Message("Dependencies"))


def _step_name(fit: Fit, step: int) -> Words:
    if step > len(fit.tree):
        return Message("Arcs from the root")
    return (
        Message("Edge {n} of {all}", n=step, all=len(fit.tree)) if step else Message("No edges yet")
    )


def _order(fit: Fit, product: Product) -> list[int]:
    """Depth first along the arcs, which keeps neighbours near and a tree free of crossings."""
    arcs, order = fit.arcs(product), list[int]()
    children = {child for _, child in arcs}
    everyone = range(len(fit.training.attributes))
    waiting = sorted(everyone, key=lambda index: index in children)[::-1]
    while waiting:
        if (index := waiting.pop()) not in order:
            order.append(index)
            waiting += [child for parent, child in reversed(arcs) if parent == index]
    return order
