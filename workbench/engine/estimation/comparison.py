"""Two coins under one prior: each posterior, their difference, and the chance that θ₂ > θ₁."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from workbench.engine.counting import counted
from workbench.engine.message import Message, Problem, Words
from workbench.engine.operations import Operation
from workbench.engine.public import offering
from workbench.engine.tables.table import Rows, Table
from workbench.engine.term import DerivationStep, Term, apply
from workbench.engine.validation import listed, number, refusal

from . import intervals
from .coin import checked_prior, posterior_parameters, prior_parameters
from .difference import Difference, log_second_higher
from .distributions import Beta
from .intervals import Interval, resolved
from .tosses import code_of_heads, experiment


def compare_coins(
    first: Sequence[int], second: Sequence[int], alpha: float = 1, beta: float = 1
) -> Comparison:
    """Coins `first` and `second`, as (heads, tosses), each with the prior Beta(`alpha`, `beta`).

    The result's `second_higher` is the Term P(θ₂ > θ₁), and `difference` the posterior mean of
    θ₂ − θ₁. `interval(level)` is the difference's credible interval, with equal tails.

    >>> found = compare_coins((30, 200), (45, 200))
    >>> round(float(found.second_higher), 6), str(found.difference)
    (0.972216, '0.0743')
    """
    pairs = []
    for name, counts in (("first", first), ("second", second)):
        if len(pair := [number(name, count) for count in listed(name, counts)]) != 2:
            raise refusal(name, Message("a pair (heads, tosses)"), counts)
        pairs.append((pair[0], pair[1]))
    return Comparison(two_experiments(pairs, (0, 1)), checked_prior(alpha, beta))


class Group(NamedTuple):
    """One coin's data."""

    name: Words
    heads: Term
    tosses: Term


@offering("second_higher", "difference", "interval")
@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """`second_higher`, `difference` and `interval(level)`."""

    groups: Sequence[Group]
    prior: Beta

    def __repr__(self) -> str:
        return "Comparison({}, {})".format(*self.posteriors)

    @cached_property
    def second_higher(self) -> Term:
        """P(θ₂ > θ₁)"""
        first, second = (group.name for group in self.groups)
        found = apply(_HIGHER, *self.parameters[0], *self.parameters[1])
        return found.named(
            "pair/higher",
            Message("Chance that {second} is higher than {first}", first=first, second=second),
            "P(θ_[2] > θ_[1])",
            Message(
                "g adds up, over every θ, the second posterior's density at θ times the first "
                "posterior's probability below θ."
            ),
            derivation=_DERIVATION,
        )

    @cached_property
    def difference(self) -> Term:
        """E(θ₂ − θ₁)"""
        return (self.means[1] - self.means[0]).named(
            "pair/difference",
            Message("Mean difference"),
            "E(θ_[2] − θ_[1])",
            Message("How much higher the second chance of heads is expected to be."),
        )

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The equal-tailed credible interval of θ₂ − θ₁ that holds the probability `level`."""
        return self.equal_tails(number("level", level)).pieces[0]

    def equal_tails(self, level: float) -> Interval:
        parameters = *self.parameters[0], *self.parameters[1]
        return intervals.by_quantiles("pair", "Δ", level, _QUANTILE, parameters, _QUANTILE_IS)

    @cached_property
    def posteriors(self) -> list[Beta]:
        return [Beta(alpha.value, beta.value) for alpha, beta in self.parameters]

    @cached_property
    def means(self) -> list[Term]:
        found = []
        for i, (group, (a, b)) in enumerate(zip(self.groups, self.parameters, strict=True), 1):
            mean = (a / (a + b)).named(
                f"pair/{i}/mean",
                Message("Posterior mean of {name}", name=group.name),
                f"E(θ_[{i}])",
                Message("α′ and β′ are the prior's α and β, plus this coin's heads and its tails."),
            )
            found.append(resolved(mean, self.posteriors[i - 1].sd))
        return found

    @cached_property
    def parameters(self) -> list[tuple[Term, Term]]:
        """Each posterior's α and β."""
        prior = prior_parameters(self.prior, "coin")
        return [
            posterior_parameters(group.heads, group.tosses, *prior, f"pair/{i}", f"_[{i}]")
            for i, group in enumerate(self.groups, 1)
        ]


def two_experiments(
    experiments: Sequence[tuple[float, float]], chosen: Sequence[int]
) -> list[Group]:
    if len(experiments) < 2:
        raise Problem("A comparison takes two experiments. Type them as 30/200, 45/200.")
    _check_distinct(chosen)
    return [
        Group(
            Message("experiment {i}", i=i + 1), *experiment(i + 1, *experiments[i], f"_[{place}]")
        )
        for place, i in enumerate(chosen, 1)
    ]


def two_groups(
    table: Table, name: str, heads_label: str, by: str, chosen: Sequence[str]
) -> list[Group]:
    """The rows with each of two values in the column `by`. A row with a gap stays out."""
    column, groups = table[name].categories, table[by].categories
    heads, found = code_of_heads(table, name, heads_label), []
    _check_distinct(chosen)
    for i, label in enumerate(chosen, 1):
        if label not in groups.index:
            raise Problem("“{name}” has no value “{value}”. Choose another.", name=by, value=label)
        group, own = Message("{name} = {value}", name=by, value=label), groups.index[label]
        words = {"group": group, "name": name}
        k = Rows(table, ((groups, own), (column, heads)))
        n = Rows(table, ((groups, own), (column, None)))
        are = Message("The rows with {group} and {name} = {value}.", value=heads_label, **words)
        known = Message("The rows with {group} in which {name} is not missing.", **words)
        found.append(
            Group(
                Message("“{text}”", text=label),
                counted(f"pair/{i}/k", k.mask().sum(), k, Message("Heads"), f"k_[{i}]", are),
                counted(f"pair/{i}/n", n.mask().sum(), n, Message("Tosses"), f"n_[{i}]", known),
            )
        )
    return found


def _check_distinct(chosen: Sequence[object]) -> None:
    if len(set(chosen)) != 2:
        raise Problem("Choose two different groups to compare.")


@lru_cache(maxsize=4)
def _log_higher(a: float, b: float, c: float, d: float) -> float:
    """The smaller of the two chances is the one that is integrated."""
    first, second = Beta(a, b), Beta(c, d)
    if first == second:
        return math.log(0.5)
    if second.mean < first.mean:
        return log_second_higher(first, second)
    # It is never certain, and so must not round to a plain 1.
    return min(math.log1p(-math.exp(log_second_higher(second, first))), -1e-11)


_HIGHER = Operation(
    "g",
    lambda *values: math.exp(_log_higher(*values)),
    lambda *parts: _log_higher(*(part.value for part in parts)),
)
_QUANTILE = Operation("Q", lambda p, a, b, c, d: Difference(Beta(a, b), Beta(c, d)).quantile(p))
_QUANTILE_IS = Message("Δ is θ₂ − θ₁, and Q(p, …) is the value below which it has the mass p.")
_DERIVATION = (
    DerivationStep(
        Message("The coins are tossed independently, so their posteriors multiply."),
        "p(θ_[1], θ_[2]) = p_[1](θ_[1]) p_[2](θ_[2])",
    ),
    DerivationStep(
        Message("Each is a Beta density, of its own coin's heads and tails."),
        "p_[i](θ) ∝ θ^[α′_[i] − 1] (1 − θ)^[β′_[i] − 1]",
    ),
    DerivationStep(
        Message("Add up the part in which the second is higher."),
        "g = ∫_[0]^[1] p_[2](θ) ∫_[0]^[θ] p_[1](t) dt dθ",
    ),
)
