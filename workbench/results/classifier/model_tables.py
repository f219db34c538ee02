"""The Model tables view: the prior and every conditional probability, in one long table."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

import numpy as np

from workbench.engine.classifier.bag_of_words import BagOfWords
from workbench.engine.classifier.factors import Factors
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.normal import NormalDensity
from workbench.engine.classifier.structure import NAIVE, Fit, Product
from workbench.engine.classifier.word_terms import WordTerms
from workbench.engine.message import Message, Words, sentences
from workbench.engine.term import Term
from workbench.results.colors import series
from workbench.results.grid import Cell, CellLike, LazyCells, LazyRows, TermGrid, fitted
from workbench.results.parts import Panel, footnote
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import stack

from .model import ClassifierInputs
from .wording import MODELS, legend

TITLE = Message("Model tables")
LAYOUT = stack(("tables", 1))
MOST_LINES = 100_000
_MOST_TABLES = 5000

Line = tuple[Words, Words, Callable[[int], Term]]
"""A value, its parents' values, and its Term for a class."""


@dataclass(frozen=True)
class _Table:
    name: Words
    size: int
    line: Callable[[Factors, int], Line]
    stem: str
    """How its Terms' paths begin."""
    lines: Callable[[list[str]], Sequence[int]] = lambda steps: range(1)
    """Those that the further steps of a path may mean."""


def model_tables(inputs: ClassifierInputs, model: Model) -> Result:
    fit, make = model.fit, Factors(model.fit.training, model.tuning)
    tables, whole = inputs.work(Message("Counting the rows"), _tables, fit)
    starts, classes = [0, *accumulate(table.size for table in tables)], range(len(model.classes))
    parented = fit.design.family != "naive" and bool(fit.training.counted)

    def line(fractions: bool, index: int) -> LazyCells:
        place = bisect_right(starts, index) - 1
        table, first = tables[place], index == starts[place]
        value, parents, term = table.line(make, index - starts[place])
        condition = Cell(parents, color="muted")
        names: list[CellLike] = [
            Cell(table.name, bold=first, color="" if first else "neutral"),
            value,
            *[condition if fit.information is None else secret(condition)] * parented,
        ]
        return LazyCells(names, len(classes), lambda c: Cell(term(c), fraction=fractions))

    def located(path: str) -> tuple[int, int, Term] | None:
        """Its line and its class."""
        for start, table in zip(starts, tables, strict=False):
            if path.startswith(table.stem):
                steps = path.removeprefix(table.stem).split("/")
                with suppress(ValueError, LookupError):
                    c = classes.index(int(steps[-1 if steps[-1].isdigit() else 0]))
                    for index in table.lines(steps):
                        if (term := table.line(make, index)[2](c)).path == path:
                            return start + index, c, term
        return None

    def find(path: str) -> Term | None:
        return found[2] if (found := located(path)) else None

    def locate(path: str) -> tuple[int, int] | None:
        return (found[0], 2 + parented + found[1]) if (found := located(path)) else None

    def grid(fractions: bool) -> TermGrid:
        header: list[CellLike] = [Message("Attribute"), Message("Value")]
        header += [Message("Parents")] * parented
        header += [Cell(legend(model, c), color=series(c), align="right") for c in classes]
        rows = LazyRows(min(starts[-1], MOST_LINES), partial(line, fractions), find, locate)
        return TermGrid(TITLE, header, rows, rules=set(starts), least_rows=8)

    notes = sentences(
        (not whole or starts[-1] > MOST_LINES)
        and Message("Only the first {n} lines are shown.", n=min(starts[-1], MOST_LINES)),
        make.exponent and Message("The factors are tempered by w = {w}.", w=make.exponent),
    )
    headline = Message(
        "{model} is these {n} tables, each with a column for each class",
        model=MODELS[fit.design.family],
        n=len(tables),
    )
    panel = Panel([fitted(fit, (True, False), grid), footnote(notes)])
    return Result(headline if whole else TITLE, panels={"tables": panel})


def _tables(fit: Fit) -> tuple[list[_Table], bool]:
    """And whether they are all."""
    found: list[_Table] = []
    for table in _all_tables(fit):
        if len(found) == _MOST_TABLES:
            return found, False
        found += [table] * bool(table.size)
    return found, True


def _all_tables(fit: Fit) -> Iterator[_Table]:
    training = fit.training
    if not fit.products or fit.is_sum or fit.products[0].super_parent is None:
        yield _Table(Message("prior P(c)"), 1, lambda make, _: ("", "", make.prior), "prior/")
    for product in fit.products or (NAIVE,):
        if (parent := product.super_parent) is not None:
            attribute = training.attributes[parent]
            name, stem = f"P(c, {attribute.name})", f"table/{attribute.place}/joint/"
            coded = partial(_coded, [attribute.size])
            yield _Table(name, attribute.size, partial(_joint, parent), stem, coded)
        for child in (i for i in training.counted if i != parent):
            sizes = [training.attributes[i].size for i in (*product.parents_of(child), child)]
            line = partial(_conditional, product, child, sizes)
            own, coded = training.attributes[child], partial(_coded, sizes)
            yield _Table(own.name, math.prod(sizes), line, f"table/{own.place}/", coded)
    for each in training.fitted.values():
        if isinstance(each, NormalDensity):
            yield _Table(
                each.name, 2, partial(_normal, each), f"normal/{each.place}/", lambda _: (0, 1)
            )
        elif isinstance(each, BagOfWords):
            commonest = np.argsort(-each.tallies.counts.sum(axis=0), kind="stable").tolist()
            line, spelled = partial(_word, each, commonest), partial(_spelled, each, commonest)
            yield _Table(each.name, len(commonest), line, f"word/{each.place}/", spelled)


def _coded(sizes: list[int], steps: list[str]) -> list[int]:
    return [int(np.ravel_multi_index([int(s.rpartition("=")[2]) for s in steps[:-1]], sizes))]


def _spelled(bag: BagOfWords, order: list[int], steps: list[str]) -> list[int]:
    return [order.index(bag.tallies.vocabulary.index[steps[0]])]


def _joint(parent: int, make: Factors, code: int) -> Line:
    attribute = make.training.attributes[parent]
    path = f"table/{attribute.place}/joint/{code}"
    return attribute.labels[code], "", lambda c: make.joint(f"{path}/{c}", c, parent, code)


def _conditional(product: Product, child: int, sizes: list[int], make: Factors, line: int) -> Line:
    attributes, (*codes, code) = make.training.attributes, map(int, np.unravel_index(line, sizes))
    parents = tuple(zip(product.parents_of(child), codes, strict=True))
    under = "".join(f"/{attributes[i].place}={value}" for i, value in parents)
    path = f"table/{attributes[child].place}{under}/{code}"
    return (
        attributes[child].labels[code],
        ", ".join(attributes[i].has(value) for i, value in parents),
        lambda c: make.fraction(f"{path}/{c}", c, child, code, parents),
    )


def _normal(attribute: NormalDensity, make: Factors, line: int) -> Line:
    name = (Message("Mean μ"), Message("Deviation σ"))[line]
    return name, "", lambda c: attribute.estimates(make.training, make.tuning, c)[line]


def _word(bag: BagOfWords, order: Sequence[int], make: Factors, line: int) -> Line:
    terms = WordTerms(bag.tallies, make.training, make.tuning)
    return (
        f"“{bag.tallies.vocabulary.words[order[line]]}”",
        "",
        partial(terms.fraction, order[line]),
    )
