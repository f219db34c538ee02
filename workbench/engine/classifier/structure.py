"""The families differ only in their parent sets, which are found here."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

import numpy as np

from workbench.engine.counting import MOST_CELLS
from workbench.engine.message import Problem
from workbench.engine.tables.table import Floats, Table
from workbench.engine.work import Work, portion

from .pairs import mutual_information
from .settings import Design
from .training import Training, classes_of, train

Couple = tuple[int, int]


def fit(table: Table, design: Design) -> Work[Fit]:
    classes = classes_of(table, design.target)
    check_design(design)
    training = yield from portion(train(table, design, classes), 0, 0.4)
    return (yield from portion(connect(training, design), 0.4, 1))


def check_design(design: Design) -> None:
    if design.target in design.features:
        raise Problem("{name} is the class, so it cannot be an attribute.", name=design.target)
    if not design.features:
        raise Problem(
            "There is no attribute to classify by. Switch a column on, or open another table."
        )


def connect(training: Training, design: Design) -> Work[Fit]:
    """Find the family's parent sets, and count what they need."""
    if design.family == "ode":
        found = Fit(design, training, (_picked(training, design),))
    elif design.family == "naive" or not training.counted:
        found = Fit(design, training, () if design.family == "aode" else (NAIVE,))
    elif design.family == "spode":
        found = Fit(design, training, (Product(_parent(training, design.parent)),))
    elif design.family == "aode":
        training = yield from training.with_pairs()
        return Fit(design, training, tuple(map(Product, training.counted)))
    else:
        training = yield from portion(training.with_pairs(), 0, 0.8)
        found = yield from portion(_by_information(training, design), 0.8, 0.9)
    _check_size(found)
    for product in found.products:
        for child in training.counted:
            if child != product.super_parent:
                training.counts(child, product.parents_of(child))
                yield None
    return found


@dataclass(frozen=True)
class Product:
    """P(c) ∏ P(xᵢ | c, paᵢ) or, with a super-parent, P(c, xₛ) ∏ P(xᵢ | c, xₛ)."""

    super_parent: int | None = None
    parents: dict[int, tuple[int, ...]] = field(default_factory=dict)

    def parents_of(self, child: int) -> tuple[int, ...]:
        return self.parents.get(child, ()) if self.super_parent is None else (self.super_parent,)


NAIVE = Product()


@dataclass(frozen=True)
class Edge:
    ends: Couple
    skipped: tuple[Couple, ...]
    """The heavier couples, since the last edge, that would have closed a loop."""


@dataclass(frozen=True, eq=False)
class Fit:
    """All that the rows decide. Smoothing comes later, so moving λ counts nothing again."""

    design: Design
    training: Training
    products: tuple[Product, ...]
    information: Floats | None = None
    """I(xᵢ; xⱼ | y) by `training.rank`, for TAN and kDB."""
    tree: tuple[Edge, ...] = ()
    """TAN's edges, in the order in which they were chosen."""

    @property
    def is_sum(self) -> bool:
        return self.design.family == "aode"

    @property
    def has_loop(self) -> bool:
        try:
            TopologicalSorter(self.products[0].parents if self.products else {}).prepare()
        except CycleError:
            return True
        return False

    def arcs(self, product: Product) -> list[Couple]:
        """(parent, child) between attributes."""
        children = [i for i in self.training.counted if i != product.super_parent]
        return [(parent, child) for child in children for parent in product.parents_of(child)]


def _check_size(fit: Fit) -> None:
    sizes = [attribute.size + 1 for attribute in fit.training.attributes]
    cells = (fit.training.classes.size + 1) * sum(
        math.prod(sizes[i] for i in (child, *product.parents_of(child)))
        for product in fit.products
        for child in fit.training.counted
        if child != product.super_parent
    )
    if cells > MOST_CELLS:
        raise Problem(
            "This model's tables would have {cells} cells, and the limit is {limit}. "
            "Use fewer parents, or switch off columns with many values.",
            cells=cells,
            limit=MOST_CELLS,
        )


def _parent(training: Training, name: str | None) -> int:
    if name is None:
        return training.counted[0]
    index = _attribute(training, name)
    if index not in training.cells:
        raise Problem("{name} is a density, so it cannot be a parent. Bin it first.", name=name)
    return index


def _attribute(training: Training, name: str) -> int:
    names = [attribute.name for attribute in training.attributes]
    if name not in names:
        raise Problem("“{name}” is not one of the model's attributes.", name=name)
    return names.index(name)


def _picked(training: Training, design: Design) -> Product:
    parents = {}
    for name, names in design.parents:
        child = _attribute(training, name)
        if name in names:
            raise Problem("{name} cannot be its own parent.", name=name)
        if names and child not in training.cells:
            raise Problem(
                "{name} is a density, so it cannot have a parent. Bin it first.", name=name
            )
        parents[child] = tuple(_parent(training, parent) for parent in dict.fromkeys(names))
    return Product(None, parents)


def _by_information(training: Training, design: Design) -> Work[Fit]:
    assert training.pairs
    information = yield from training.pairs.information(design.weigh_within_class)
    # Equal weights differ in their last digits, and ties must fall by column order.
    weights = np.round(information, 10)
    if design.family == "kdb":
        return Fit(design, training, (_kdb(training, weights, design.k),), information)
    tree = _spanning_tree(weights, training.counted)
    parents = _away_from(_parent(training, design.root), tree)
    return Fit(design, training, (Product(None, parents),), information, tree)


def _spanning_tree(weights: Floats, nodes: tuple[int, ...]) -> tuple[Edge, ...]:
    """Kruskal: take the heaviest couple left, unless it closes a loop."""
    firsts, seconds = np.triu_indices(len(nodes), 1)
    order = np.argsort(-weights[firsts, seconds], kind="stable")
    part = list(range(len(nodes)))
    edges: list[Edge] = []
    skipped: list[Couple] = []
    for a, b in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        if len(edges) == len(nodes) - 1:
            break
        if part[a] == part[b]:
            skipped.append((nodes[a], nodes[b]))
        else:
            part = [part[a] if p == part[b] else p for p in part]
            edges.append(Edge((nodes[a], nodes[b]), tuple(skipped)))
            skipped = []
    return tuple(edges)


def _away_from(root: int, tree: tuple[Edge, ...]) -> dict[int, tuple[int, ...]]:
    parents: dict[int, tuple[int, ...]] = {root: ()}
    reached = [root]
    for node in reached:
        for edge in tree:
            if node in edge.ends and (other := sum(edge.ends) - node) not in parents:
                parents[other] = (node,)
                reached.append(other)
    return parents


def _kdb(training: Training, weights: Floats, k: int) -> Product:
    """In order of I(xᵢ; y), each takes the k earlier attributes with the highest I(xᵢ; xⱼ | y)."""
    rank = training.rank
    order = sorted(rank, key=lambda i: -mutual_information(training.singles[i]).round(10))
    parents = {}
    for place, child in enumerate(order):
        earlier = sorted(order[:place], key=lambda i: (-weights[rank[child], rank[i]], i))
        parents[child] = tuple(earlier[:k])
    return Product(None, parents)
