"""What a dependency gains and costs, as Terms: the information shared, and the parameters."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.engine import operations as op
from workbench.engine.counting import Counts
from workbench.engine.message import Message
from workbench.engine.term import Symbols, Term, lazy, ln, product

from .factors import Factors
from .notation import subscripted
from .settings import Tuning
from .structure import Fit, Product

_MOST_SPELLED_OUT, _AT_A_TIME = 150, 30


def information_term(fit: Fit, first: int, second: int) -> Term:
    """Σ P(xᵢ, xⱼ, c) ln[P(xᵢ, xⱼ | c) / (P(xᵢ | c) P(xⱼ | c))], from unsmoothed counts."""
    training, make = fit.training, Factors(fit.training, Tuning())
    assert fit.information is not None
    i, j = sorted((first, second))
    names = training.attributes[i].name, training.attributes[j].name
    path = f"information/{training.attributes[i].place}/{training.attributes[j].place}"
    within_class = fit.design.weigh_within_class

    def share(counts: Counts, c: int, a: int, b: int) -> Term:
        at, x, y = f"{path}/{c}", (i, a), (j, b)
        both = make.rows(f"{at}/{a}/{b}/count", counts[c, a, b], c, (x, y))
        with_a = make.rows(f"{at}/{a}/any", counts[c, a].sum(), c, (x,), j)
        with_b = make.rows(f"{at}/any/{b}", counts[c, :, b].sum(), c, (y,), i)
        in_class = rows = make.rows(f"{at}/rows", counts[c].sum(), c, (), i, j)
        if not within_class:
            rows = make.rows(f"{path}/rows", counts.sum(), None, (), i, j)
        return (both / rows * ln(both * in_class / (with_a * with_b))).named(
            f"{at}/{a}/{b}",
            both.label,
            sentence=Message(
                "The logarithm compares how often these two values meet in the class with "
                "how often they would if they were independent."
            ),
        )

    def shares(depth: int = 0) -> Iterator[Term]:
        """Of very many, the middle ones stand as one sum, which opens in the same way."""
        counts = training.counts(j, (i,))[:, :-1]
        cells = np.argwhere(counts)
        cells = cells[depth * _AT_A_TIME : len(cells) - depth]
        if len(cells) <= _MOST_SPELLED_OUT:
            yield from (share(counts, *cell) for cell in cells.tolist())
            return
        yield from (share(counts, *cell) for cell in cells[:_AT_A_TIME].tolist())
        middle = cells[_AT_A_TIME:-1]
        label = Message("the {n} other combinations of values", n=len(middle))
        value = _summed(counts, middle, within_class)
        yield lazy(op.SUM, value, partial(shares, depth + 1)).named(f"{path}/rest/{depth}", label)
        yield share(counts, *cells[-1].tolist())

    weight = "P(a, b | c)" if within_class else "P(a, b, c)"
    return lazy(op.SUM, fit.information[training.rank[i], training.rank[j]], shares).named(
        path,
        Message("conditional mutual information"),
        Symbols("I({a}; {b} | {y})", a=names[0], b=names[1], y=training.target),
        Message(
            "How much {a} tells about {b} once the class is known. Naive Bayes takes it to be 0. "
            "The sum is over their values a and b, and the classes c.",
            a=names[0],
            b=names[1],
        ),
        formula=f"Σ_[a,b,c] {weight} ln frac[P(a, b | c)][P(a | c) P(b | c)]",
    )


def _summed(counts: Counts, cells: Counts, within_class: bool) -> float:
    c, a, b = cells.T
    both, in_class = counts[c, a, b].astype(float), counts.sum(axis=(1, 2))[c]
    logs = np.log(both / counts.sum(axis=2)[c, a] * in_class / counts.sum(axis=1)[c, b])
    return float(both / (in_class if within_class else counts.sum()) @ logs)


def parameter_term(fit: Fit, within: Product, index: int) -> Term:
    """K × ∏ N_pa × (Nᵢ − 1) for a table, and 2K for a density."""
    make, attribute = Factors(fit.training, Tuning()), fit.training.attributes[index]
    names = fit.design.features
    if fitted := fit.training.fitted.get(index):
        count, sentence = fitted.parameters(make.class_count)
    else:
        parents = () if index == within.super_parent else within.parents_of(index)
        sizes = [replace(make.size(p), symbol=subscripted("N_[{of}]", names[p])) for p in parents]
        free = make.size(index) - 1 if attribute.size else 0
        count = product([make.class_count, *sizes, free])
        sentence = Message(
            "Each of the K classes and each value of a parent needs its own distribution over "
            "the N values, so every parent leaves fewer rows for each estimate."
        )
    label = Message("Parameters of {name}", name=attribute.name)
    return count.named(f"parameters/{attribute.place}", label, "", sentence, style="exact")
