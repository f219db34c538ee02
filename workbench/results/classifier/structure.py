"""The Structure view: the model's graph, and for TAN how its tree is found."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple

from workbench.engine.classifier.information import information_term, parameter_term
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.structure import Fit, Product
from workbench.engine.message import Message, Words, sentences, some
from workbench.engine.term import Term
from workbench.results.action import showing
from workbench.results.figure import GraphEdge, ModelGraph, blank
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.parts import Panel, footnote
from workbench.results.result import Result, Steps
from workbench.results.secrets import secret
from workbench.results.view import across

from .model import ClassifierInputs
from .wording import MODELS

LAYOUT = across("classifier.structure", ("graph", 1), ("table", 1))
_MOST_COLUMNS = 30
"""Past this many attributes the matrix gives way to the list of arcs."""
_MOST_DRAWN = 200


class _Said(NamedTuple):
    headline: Message
    note: Words
    edges: list[GraphEdge]
    suggested: Term | None = None


def structure(inputs: ClassifierInputs, model: Model) -> Result:
    fit, wanted = model.fit, inputs.view.tree_step
    product, count = _product(fit, inputs.view.super_parent), len(fit.tree) + 2
    step = inputs.place_among(count, count if wanted is None else wanted)[0]
    building = fit.design.family == "tan" and step <= len(fit.tree)
    said = _tree_so_far(fit, step) if building else _whole(fit, product)
    learned = fit.information is not None

    def drawn(
        edges: list[GraphEdge], order: Iterable[int], suggested: Term | None, parents: bool
    ) -> Result:
        attributes = fit.training.attributes
        names = {index: attributes[index].name for index in islice(order, _MOST_DRAWN)}
        among = [edge for edge in edges if edge.start in names and edge.end in names]
        graph = ModelGraph(fit.design.target, names, among, not building, tells=())
        part = Message("{n} of the {all} attributes are drawn.", n=len(names), all=len(attributes))
        notes = footnote(said.note), footnote(part if len(names) < len(attributes) else "")
        figure = blank(Message("The model's graph"), [graph], (320, 220))
        table = _parents(fit, product) if parents else Panel([])
        if fit.information is not None and len(fit.information) <= _MOST_COLUMNS:
            table = _information(fit, edges)
        panels = {"graph": Panel([figure, *notes]), "table": table}
        steps = Steps(count, partial(_step_name, fit), index=step)
        return Result(said.headline, panels=panels, suggested=suggested, steps=steps)

    found = drawn(said.edges, _order(fit, product), said.suggested, parents=True)
    if not learned:
        return found
    # A learned graph is the answer, and so is the order of its nodes.
    edges, suggested = (said.edges, said.suggested) if building else ([], None)
    plain = partial(drawn, edges, range(len(fit.training.attributes)), suggested, parents=False)
    return secret(found, instead=plain)


def _product(fit: Fit, name: str | None) -> Product:
    """AODE shows one of its SPODEs."""
    chosen = fit.design.features.index(name) if name in fit.design.features else None
    if fit.is_sum and chosen in fit.training.counted:
        return Product(chosen)
    return fit.products[0] if fit.products else Product()


def _whole(fit: Fit, product: Product) -> _Said:
    edges = [GraphEdge(*arc) for arc in fit.arcs(product)]
    model, note = MODELS[fit.design.family], Message("Every attribute depends on the class.")
    if fit.is_sum and product.super_parent is not None:
        name = fit.training.attributes[product.super_parent].name
        words = Message(
            "AODE adds up {n:# graph|# graphs}, one for each super-parent", n=len(fit.products)
        )
        note = Message("This is the one for {name}. Click another in the table.", name=name)
    elif edges:
        words = Message(
            "{model} has {n:# arc|# arcs} between attributes", model=model, n=len(edges)
        )
    else:
        words = Message("Given the class, the attributes are taken to be independent")
    loop = fit.has_loop and Message(
        "These parents form a loop, so the product is a score and not a joint probability."
    )
    heaviest = information_term(fit, *fit.tree[0].ends) if fit.tree else None
    return _Said(words, sentences(note, loop), edges, heaviest)


def _tree_so_far(fit: Fit, step: int) -> _Said:
    if not step:
        words = Message("Weigh every pair of attributes, then take the heaviest first")
        return _Said(words, Message("An edge that would close a loop is skipped."), [])
    edge, names = fit.tree[step - 1], fit.design.features
    weight, (a, b) = information_term(fit, *edge.ends), (names[end] for end in edge.ends)
    words = Message(
        "Edge {n} joins {a} and {b}, with the weight {weight}", n=step, a=a, b=b, weight=weight
    )
    note = Message("It is the heaviest pair that is left.")
    if skipped := some([f"{names[i]} – {names[j]}" for i, j in edge.skipped], 4):
        note = Message("Heavier, but skipped as they would close a loop: {pairs}.", pairs=skipped)
    edges = [GraphEdge(*earlier.ends, directed=False) for earlier in fit.tree[: step - 1]]
    edges.append(GraphEdge(*edge.ends, "mark_line", directed=False))
    edges += [GraphEdge(*pair, "bad", directed=False, dashed=True) for pair in edge.skipped[:4]]
    return _Said(words, note, edges, weight)


def _information(fit: Fit, edges: list[GraphEdge]) -> Panel:
    counted, names = fit.training.counted, fit.design.features
    grounds = {
        frozenset((edge.start, edge.end)): "bad_soft" if edge.dashed else "accent_soft"
        for edge in edges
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
    grid = TermGrid(Message("Dependencies"), header, rows)
    return Panel(
        [grid],
        title=Message("Conditional mutual information"),
        aside=Message("the chosen pairs are bold"),
    )


def _parents(fit: Fit, product: Product) -> Panel:
    names, weighed = fit.design.features, fit.information is not None

    def line(i: int) -> list[CellLike]:
        counted = i in fit.training.cells
        parents = product.parents_of(i) if counted and i != product.super_parent else ()
        click = showing("super_parent", names[i]) if fit.is_sum and counted else None
        cells: list[CellLike] = [
            Cell(names[i], ground="accent_soft" if i == product.super_parent else "", click=click),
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
    title = Message("Dependencies")
    return Panel([TermGrid(title, header, LazyRows(len(names), line))], title=title)


def _step_name(fit: Fit, step: int) -> Words:
    if step > len(fit.tree):
        return Message("Arcs from the root")
    return (
        Message("Edge {n} of {all}", n=step, all=len(fit.tree)) if step else Message("No edges yet")
    )


def _order(fit: Fit, product: Product) -> list[int]:
    """Depth first along the arcs, which keeps neighbours near and a tree free of crossings."""
    arcs, order = fit.arcs(product), dict[int, None]()
    below, children = defaultdict(list), {child for _, child in arcs}
    for parent, child in reversed(arcs):
        below[parent].append(child)
    everyone = range(len(fit.training.attributes))
    waiting = sorted(everyone, key=lambda index: index in children)[::-1]
    while waiting:
        if (index := waiting.pop()) not in order:
            order[index] = None
            waiting += below[index]
    return list(order)
