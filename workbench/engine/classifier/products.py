"""One product worked for one case: a line of factors for each attribute, and their weights."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from workbench.engine import operations as op
from workbench.engine.logarithms import logs_of
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import Floats
from workbench.engine.term import Symbols, Term, lazy_from_log, ln, product, total

from .case import Case
from .factors import Factors, Values
from .notation import explained
from .scoring import joint
from .structure import Product

_LONGEST_DENOMINATOR = 999


@dataclass(frozen=True, eq=False)
class Factor:
    """A Term for each class, or none where the attribute is unknown."""

    attribute: int | None
    label: Words
    terms: tuple[Term, ...]
    exponent: Term | None = None
    """Tempering's w, where it bears on this factor."""
    priors: tuple[Term, ...] = ()
    """Those within a tempered P(c, xᵢ), which the exponent spares."""
    brief: Words = ""
    """A shorter label, where it has a condition to leave out."""

    def influence(self, decided: int, rival: int) -> float:
        """ln(decided / rival): ±∞ where one is ruled out, and 0 where both are."""

        def ratio(terms: tuple[Term, ...]) -> float:
            alike = not terms or terms[decided].log == terms[rival].log
            return 0.0 if alike else terms[decided].log - terms[rival].log

        w = self.exponent.value if self.exponent else 1
        return w * ratio(self.terms) + (1 - w) * ratio(self.priors)

    def weight(self, decided: int, rival: int, events: list[str]) -> Term | None:
        """The weight of evidence, unless a zero rules a class out."""
        if not self.terms or -math.inf in (self.terms[decided].log, self.terms[rival].log):
            return None
        weight = ln(self.terms[decided] / self.terms[rival])
        if w := self.exponent:
            weight = w * weight
            if self.priors:
                weight += (1 - w) * ln(self.priors[decided] / self.priors[rival])
        ahead, behind = (decided, rival) if weight.value >= 0 else (rival, decided)
        sentence = Message(
            "This factor speaks for {ahead} against {behind}. The weights add up to the "
            "logarithm of the ratio of the two products.",
            ahead=events[ahead],
            behind=events[behind],
        )
        if not weight.value:
            sentence = Message("This factor is the same for both classes, so it favours neither.")
        path = "weight/" + self.terms[0].path.rpartition("/")[0]
        return weight.named(path, Message("weight of evidence"), "", sentence)


@dataclass(frozen=True, eq=False)
class ProductTerms:
    make: Factors
    case: Case
    product: Product
    logs: Floats | None = None
    """In AODE's sum: ln of the product, so that its factors are made only if someone looks."""
    is_joint: bool = True
    """Parents that form a loop give only a score."""

    @cached_property
    def factors(self) -> tuple[Factor, ...]:
        parent = self.product.super_parent
        others = [i for i in range(len(self.make.training.attributes)) if i != parent]
        return (self._head(), *(factor for i in others for factor in self._factors(i)))

    @cached_property
    def totals(self) -> tuple[Term, ...]:
        # A lazy total keeps its maker. Were that this one, which keeps the totals, every tick of a
        # slider would leave cycles for a long garbage collection.
        maker = self if self.logs is None else replace(self)
        return tuple(map(maker._total, self._classes))

    @property
    def uniform(self) -> list[str]:
        """The attributes with a factor of 1 / Nᵢ, for want of any row to count."""
        attributes = self.make.training.attributes
        return [
            attributes[i].name
            for i in self.case.codes
            if i != self.product.super_parent
            and not self.make.counts(i, self._parents(i)).sum(axis=1).all()
        ]

    def fraction(self, c: int) -> str | None:
        """The product in its lowest terms, as a book prints it, where that is short: 28/459."""
        whole = Fraction(1)
        for term in self._terms(c):
            above, _, below = (term.fraction() or "").partition("/")
            if not below or whole.denominator > _LONGEST_DENOMINATOR**2:
                return None
            whole *= Fraction(above) / Fraction(below)
        return str(whole) if 1 < whole.denominator <= _LONGEST_DENOMINATOR else None

    def logarithm(self, c: int) -> Term:
        """ln of the product, as the sum of the factors' logarithms."""
        sentence = Message("A sum of logarithms cannot underflow, as a long product can.")
        symbol = Symbols("ln {product}", product=_inline(self.totals[c]))
        return total(map(logarithm, self._terms(c))).named(
            f"ln/{self.totals[c].path}", Message("sum of logarithms"), symbol, sentence
        )

    @property
    def _classes(self) -> range:
        return range(self.make.training.classes.size)

    def _terms(self, c: int) -> Iterator[Term]:
        return (factor.terms[c] for factor in self.factors if factor.terms)

    def _total(self, c: int) -> Term:
        training, parent = self.make.training, self.product.super_parent
        label, event = training.classes.labels[c], training.is_class(c)
        formula = "P(c) ∏_[i] P(x_[i] | c)"
        which: Words = ""
        if parent is not None:
            name = training.attributes[parent].name
            formula = "P(c, x_[s]) ∏_[i] P(x_[i] | c, x_[s])"
            which = Message("The super-parent s is {name}.", name=name)
        elif any(self.product.parents.values()):
            formula = "P(c) ∏_[i] P(x_[i] | c, pa_[i])"
            which = Message("paᵢ are the values of the parents of xᵢ.")
        sentence = explained(
            Message(
                "All the factors of the class c, {c}, for the values xᵢ of the case x.", c=event
            ),
            which,
        )
        if not self.is_joint:
            named = Message("score of {c}", c=label)
            return product(self._terms(c)).named(f"score/{c}", named, "", sentence, formula=formula)
        if self.logs is None or parent is None:
            whole, path, symbol = product(self._terms(c)), f"score/{c}", joint_symbol(event)
        else:
            attribute = training.attributes[parent]
            whole = lazy_from_log(op.PRODUCT, self.logs[c], partial(self._terms, c))
            path = f"product/{attribute.place}/{c}"
            symbol = Symbols("P_[{parent}]({c}, x)", parent=attribute.name, c=event)
        return whole.named(path, Message("joint probability"), symbol, sentence, formula=formula)

    def _head(self) -> Factor:
        parent = self.product.super_parent
        if parent is None:
            return Factor(None, Message("prior P(c)"), tuple(map(self.make.prior, self._classes)))
        make, code, w = self.make, self.case.codes[parent], self.make.exponent
        attribute = make.training.attributes[parent]
        path = f"joint/{attribute.place}"
        terms = tuple(make.joint(f"{path}/{c}", c, parent, code) for c in self._classes)
        priors = tuple(map(make.prior, self._classes)) if w else ()
        return Factor(parent, f"P(c, {attribute.has(code)})", terms, w, priors)

    def _parents(self, index: int) -> Values:
        attributes, codes = self.make.training.attributes, self.case.codes
        return tuple((i, codes.get(i, attributes[i].size)) for i in self.product.parents_of(index))

    def _factors(self, index: int) -> list[Factor]:
        make, codes = self.make, self.case.codes
        attributes = make.training.attributes
        attribute = attributes[index]
        if index in self.case.numbers:
            fitted, value = make.training.fitted[index], self.case.numbers[index]
            lines = fitted.lines(make.training, make.tuning, value)
            return [Factor(index, *line, make.exponent) for line in lines]
        if index not in codes:
            return [Factor(index, f"{attribute.name} = ?", ())]
        parents = self._parents(index)
        given = ", ".join(attributes[i].has(code) for i, code in parents if i in codes)
        within = "" if self.logs is None else f"/{attributes[parents[0][0]].place}"
        terms = tuple(
            self.make.fraction(
                f"factor{within}/{attribute.place}/{c}", c, index, codes[index], parents
            )
            for c in self._classes
        )
        given = f" | {given}" if given and self.logs is None else ""
        event = attribute.has(codes[index])
        return [Factor(index, event + given, terms, make.exponent, brief=given and f"{event} | …")]


def joint_symbol(event: str) -> Symbols:
    return Symbols("P({c}, x)", c=event)


def logarithm(term: Term) -> Term:
    symbol = Symbols("ln {factor}", factor=_inline(term))
    return ln(term).named(f"ln/{term.path}", Message("logarithm"), symbol, term.sentence)


def _inline(term: Term) -> Words:
    return term.symbol or term.label


def aode_logs(make: Factors, case: Case) -> dict[int, Floats]:
    """ln of the product under each known attribute, by class.

    With 200 attributes that is 40,000 factors a class, so they are looked up all at once.
    """
    training, smoothing = make.training, make.tuning.smoothing
    if not training.pairs or not case.codes:
        return {}
    ranks = np.array([training.rank[i] for i in case.codes])
    at = training.pairs.starts[ranks] + list(case.codes.values())
    sizes = np.array([training.attributes[i].size for i in case.codes])
    above = training.pairs.counts[:, at[:, None], at] + smoothing
    below = training.pairs.totals[:, at[:, None], ranks] + smoothing * sizes
    table = np.divide(above, below, out=np.ones(above.shape) / sizes, where=below > 0)
    logs = np.where(np.eye(len(at), dtype=bool), 0, logs_of(table)).sum(axis=2)
    for index, value in case.numbers.items():
        attribute = training.fitted[index]
        logs += attribute.log_factors(attribute.throughout(value, 1), slice(None), make.tuning)
    return {
        index: logs[:, place] + logs_of(joint(training, make.tuning, index)[:, code])
        for place, (index, code) in enumerate(case.codes.items())
    }
