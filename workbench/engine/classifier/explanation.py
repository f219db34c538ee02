"""Why one case gets its class: every factor, product, posterior and risk, as Terms."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.engine.message import Message
from workbench.engine.public import offering
from workbench.engine.tables.table import Floats
from workbench.engine.term import Symbols, Term, total
from workbench.engine.work import Work

from .attributes import conditional
from .case import Case
from .decision import decide, least_risky, risk_terms
from .factors import Factors
from .notation import explained
from .products import ProductTerms, aode_logs
from .settings import Losses, Tuning
from .structure import NAIVE, Fit, Product
from .training import training_notes

_MOST_SPELLED_OUT = 4
"""With more classes, the posterior's denominator is a number of its own."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """An attribute that AODE tried as a super-parent. With too few rows it has no product."""

    attribute: int
    support: Term | None
    """|D_xᵢ|, or None where the value is unknown."""
    product: ProductTerms | None


@offering("classes", "scores", "posterior", "decision", "notes")
@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """`scores` and `posterior` map each class to a Term, and `decision` is a class.

    Where every class scores zero, `posterior` is empty and `decision` is None.
    """

    fit: Fit
    tuning: Tuning
    case: Case
    losses: Losses | None = None

    def __repr__(self) -> str:
        return f"Explanation(decision={self.decision!r}, posterior={self.posterior!r})"

    def _repr_html_(self) -> str:
        from workbench.engine.notebook.factors import explanation_html

        return explanation_html(self)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.fit.training.classes.labels

    @cached_property
    def events(self) -> list[str]:
        return [self.fit.training.is_class(c) for c in range(len(self.classes))]

    @cached_property
    def _factors(self) -> Factors:
        return Factors(self.fit.training, self.tuning)

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        if not self.fit.is_sum:
            return ()
        logs = aode_logs(self._factors, self.case)
        return tuple(self._candidate(index, logs) for index in self.fit.training.counted)

    def _candidate(self, index: int, logs: dict[int, Floats]) -> Candidate:
        if index not in self.case.codes:
            return Candidate(index, None, None)
        training, code = self.fit.training, self.case.codes[index]
        rows = int(training.singles[index][:, code].sum())
        path = f"support/{training.attributes[index].place}"
        support = self._factors.rows(path, rows, None, ((index, code),))
        if rows < self.tuning.min_support:
            return Candidate(index, support, None)
        return Candidate(
            index, support, ProductTerms(self._factors, self.case, Product(index), logs[index])
        )

    @cached_property
    def summands(self) -> tuple[ProductTerms, ...]:
        """The products that AODE adds up."""
        return tuple(candidate.product for candidate in self.candidates if candidate.product)

    @cached_property
    def products(self) -> tuple[ProductTerms, ...]:
        product = NAIVE if self.fit.is_sum else self.fit.products[0]
        if product.super_parent not in self.case.codes and product.super_parent is not None:
            product = NAIVE
        return self.summands or (
            ProductTerms(self._factors, self.case, product, is_joint=not self.fit.has_loop),
        )

    @cached_property
    def scores(self) -> dict[str, Term]:
        if not self.summands:
            return dict(zip(self.classes, self.products[0].totals, strict=True))
        sentence = Message(
            "The sum over {n:# super-parent|# super-parents} s, for the class c and the case x. "
            "Dividing by their number would average them, and change no posterior.",
            n=len(self.summands),
        )
        return {
            label: total(product.totals[c] for product in self.summands).named(
                f"score/{c}",
                Message("sum"),
                Symbols("Σ_[s] P_[s]({c}, x)", c=self.events[c]),
                sentence,
                formula="Σ_[s] P(c, x_[s]) ∏_[i] P(x_[i] | c, x_[s])",
            )
            for c, label in enumerate(self.classes)
        }

    @property
    def exponent(self) -> Term | None:
        return self._factors.exponent

    @cached_property
    def tempered(self) -> dict[str, Term]:
        """P(c) (score / P(c))ʷ or, with no exponent, the scores themselves."""
        if not (w := self.exponent):
            return self.scores

        def tempered(c: int, score: Term) -> Term:
            prior = self._factors.prior(c)
            sentence = Message(
                "Columns that overlap count the same evidence more than once. The exponent w "
                "takes that back from all the factors but the prior."
            )
            label = Message("tempered score of {c}", c=self.classes[c])
            return (prior * (score / prior) ** w).named(f"tempered/{c}", label, "", sentence)

        return {name: tempered(c, score) for c, (name, score) in enumerate(self.scores.items())}

    @cached_property
    def posterior(self) -> dict[str, Term]:
        scores = self.tempered
        evidence = total(scores.values())
        if evidence.log == -math.inf:
            return {}
        if len(self.classes) > _MOST_SPELLED_OUT:
            evidence = evidence.named("evidence", Message("sum over all the classes"))
        possible = sum(score.log > -math.inf for score in scores.values())
        return {
            label: short_of_certain(score / evidence, possible).named(
                posterior_path(c),
                Message("posterior"),
                conditional(self.events[c], ["x"]),
                explained(
                    Message(
                        "For the case x, the share of {c} in the sum over all the classes.",
                        c=self.events[c],
                    ),
                    self.summands and Message("Pₛ is the product under the super-parent s."),
                ),
                style="percent",
                formula=self._bayes_rule(c),
            )
            for c, (label, score) in enumerate(scores.items())
        }

    def _bayes_rule(self, c: int) -> Symbols | str:
        """Three joint probabilities, written out, would not fit under one line."""
        if len(self.classes) < 3 or self.summands or self.exponent or self.fit.has_loop:
            return ""
        return Symbols("frac[P({c}, x)][Σ_[c] P(c, x)]", c=self.events[c])

    @cached_property
    def risks(self) -> dict[str, Term]:
        if not self.posterior:
            return {}
        terms = risk_terms(list(self.posterior.values()), self.losses, self.classes, self.events)
        return dict(zip(self.classes, terms, strict=True))

    @cached_property
    def _chances(self) -> Floats:
        return np.array([[term.value] for term in self.posterior.values()])

    @cached_property
    def decided(self) -> int | None:
        return int(decide(self._chances, self.losses)[0]) if self.posterior else None

    @property
    def decision(self) -> str | None:
        return None if self.decided is None else self.classes[self.decided]

    @cached_property
    def most_probable(self) -> int | None:
        return int(decide(self._chances)[0]) if self.posterior else None

    @cached_property
    def ranking(self) -> list[int]:
        """The decision, the runner-up, and then the other classes by their scores."""
        logs = [term.log for term in self.tempered.values()]
        return sorted(range(len(logs)), key=lambda c: (c != self.decided, -logs[c]))

    @property
    def leading(self) -> ProductTerms:
        """The product that gives the decision most."""
        return max(self.products, key=lambda product: product.totals[self.ranking[0]].log)

    def worked_out(self) -> Work[Explanation]:
        """Itself, with the Terms that a view shows made ahead of time."""
        for step in ("products", "risks", "warnings", "notes"):
            getattr(self, step)
            yield None
        assert self.leading.factors
        return self

    @cached_property
    def warnings(self) -> tuple[Message, ...]:
        """Zeros, which only smoothing mends."""
        if not self.posterior:
            return (
                Message(
                    "Every class scores 0, so there is no decision. Raise the smoothing λ above 0."
                ),
            )
        dead = [c for c, score in enumerate(self.scores.values()) if score.log == -math.inf]
        if not dead or self.tuning.smoothing:
            return ()
        zero = next(
            f.terms[dead[0]]
            for f in self.leading.factors
            if f.terms and f.terms[dead[0]].log == -math.inf
        )
        return (
            Message(
                "{factor} is 0, and that one factor rules out {c}, whatever the others say. "
                "Raise the smoothing λ above 0.",
                factor=zero.symbol,
                c=self.events[dead[0]],
            ),
        )

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        notes = [*self.case.notes]
        if self.posterior and (tied := least_risky(self._chances, self.losses)[:, 0]).sum() > 1:
            labels = [self.classes[c] for c in np.flatnonzero(tied)]
            notes.append(
                Message("There is a tie between {classes}. The first is taken.", classes=labels)
            )
        if self.fit.is_sum and not self.summands:
            notes.append(
                Message(
                    "No value of this case is in m′ = {m} rows or more, so there is no "
                    "super-parent, and AODE is naive Bayes.",
                    m=self.tuning.min_support,
                )
            )
        elif self.fit.design.family == "spode" and self.products[0].product is NAIVE:
            notes.append(Message("Without a known super-parent, SPODE is naive Bayes."))
        if self.tuning.exponent == 1:
            notes.append(Message("The fitted exponent is 1, so tempering changes nothing."))
        if self.fit.has_loop:
            notes.append(
                Message(
                    "These parents form a loop, so the product is a score "
                    "and not a joint probability."
                )
            )
        if not self.tuning.smoothing and (names := self.leading.uniform):
            notes.append(
                Message(
                    "No row meets the condition of {names} in some class, "
                    "so that factor is uniform.",
                    names=names,
                )
            )
        return (*notes, *training_notes(self.fit.training))


def posterior_path(c: int) -> str:
    return f"posterior/{c}"


def short_of_certain(chance: Term, possible: int) -> Term:
    """While another class is possible, a posterior must not read 100%, as a float's 1 would."""
    return (
        replace(chance, value=math.nextafter(1, 0))
        if chance.value >= 1 and possible > 1
        else chance
    )
