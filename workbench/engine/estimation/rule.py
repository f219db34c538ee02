"""Bayes' rule over a few hypotheses and one sign: P(H | E) = P(H) P(E | H) / Σ P(H) P(E | H)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.engine.message import Message, Problem, Words
from workbench.engine.rounding import style_of
from workbench.engine.term import Symbols, Term, given, total

FEWEST, MOST = 2, 6


def bayes_rule(
    names: Sequence[Words],
    priors: Sequence[float],
    likelihoods: Sequence[float],
    sign: Words,
    population: int = 1000,
    opposite: Words = "",
) -> BayesRule:
    if not FEWEST <= len(names) <= MOST:
        raise Problem("Bayes' rule takes two to six hypotheses here.")
    if not all(0 <= p <= 1 for p in (*priors, *likelihoods)):
        raise Problem("A probability must lie between 0 and 1.")
    if not math.isclose(sum(priors), 1, abs_tol=1e-6):
        raise Problem("The priors add up to {sum:g}, and must add up to 1.", sum=float(sum(priors)))
    everyone = given("rule/population", population, Message("Cases imagined"), "N")
    before, cases, if_seen, if_unseen = [], [], [], []
    no_sign = opposite or Message("no {sign}", sign=sign)
    for i, (name, p, q) in enumerate(zip(names, priors, likelihoods, strict=True)):
        prior = given(
            f"rule/prior/{i}",
            p,
            Message("Prior"),
            Symbols("P({h})", h=name),
            Message("The probability of “{h}” before anything is observed.", h=name),
            style=style_of(p, 6 if p < 0.01 else 4),
        )
        label, sentence = Message("Likelihood"), _if_true(name, sign)
        likelihood = given(f"rule/seen/likelihood/{i}", q, label, _given(sign, name), sentence)
        before.append(prior)
        cases.append(_cases(everyone * prior, f"rule/cases/{i}", Symbols("N({h})", h=name)))
        if_seen.append(likelihood)
        if_unseen.append(
            (1 - likelihood).named(
                f"rule/unseen/likelihood/{i}",
                label,
                _given(no_sign, name),
                _if_true(name, no_sign),
                style="exact",
                answer=False,
            )
        )
    return BayesRule(
        tuple(names),
        tuple(before),
        everyone,
        tuple(cases),
        _outcome("rule/seen", sign, names, before, if_seen, cases),
        _outcome("rule/unseen", no_sign, names, before, if_unseen, cases),
    )


@dataclass(frozen=True, eq=False)
class RuleOutcome:
    """The sign seen, or not seen. Each tuple has an entry for each hypothesis."""

    name: Words
    likelihoods: tuple[Term, ...]
    joints: tuple[Term, ...]
    probability: Term
    posteriors: tuple[Term, ...]
    """Empty where this outcome cannot happen."""
    cases: tuple[Term, ...]
    all_cases: Term
    shares: tuple[Term, ...]
    """The posteriors again, as quotients of cases."""


@dataclass(frozen=True, eq=False)
class BayesRule:
    names: tuple[Words, ...]
    priors: tuple[Term, ...]
    population: Term
    cases: tuple[Term, ...]
    seen: RuleOutcome
    unseen: RuleOutcome


def with_prior(priors: Sequence[float], index: int, value: float) -> tuple[float, ...]:
    """One prior set, and the others scaled to share what is left."""
    rest = math.fsum(p for i, p in enumerate(priors) if i != index)
    shares = [p / rest if rest else 1 / (len(priors) - 1) for p in priors]
    return tuple(value if i == index else round(s * (1 - value), 12) for i, s in enumerate(shares))


def with_newcomer(priors: Sequence[float]) -> tuple[float, ...]:
    """One more hypothesis, with an even share. All are rounded to hundredths."""
    shares = with_prior((*priors, 0), len(priors), 1 / (len(priors) + 1))
    return tuple(count / 100 for count in whole_cases([share * 100 for share in shares]))


def with_edge(priors: Sequence[float], index: int, at: float) -> tuple[float, ...]:
    """The edge to the right of a hypothesis moved to `at`. Only its two neighbours change."""
    pair = priors[index] + priors[index + 1]
    left = min(max(at - math.fsum(priors[:index]), 0.0), pair)
    return (*priors[:index], round(left, 12), abs(round(pair - left, 12)), *priors[index + 2 :])


def whole_cases(cases: Sequence[float]) -> list[int]:
    """Whole numbers with the same total, by largest remainder."""
    whole = [math.floor(count + 1e-9) for count in cases]
    by_remainder = sorted(range(len(cases)), key=lambda i: whole[i] - cases[i])
    for i in by_remainder[: round(sum(cases)) - sum(whole)]:
        whole[i] += 1
    return whole


def _outcome(
    path: str,
    sign: Words,
    names: Sequence[Words],
    priors: Sequence[Term],
    likelihoods: Sequence[Term],
    populations: Sequence[Term],
) -> RuleOutcome:
    joints, cases = [], []
    for i, name in enumerate(names):
        joint = priors[i] * likelihoods[i]
        joints.append(
            joint.named(
                f"{path}/joint/{i}",
                Message("Joint probability"),
                Symbols("P({h}, {e})", h=name, e=sign),
                Message("Both “{h}” and “{e}”: an area, width times height.", h=name, e=sign),
                style=style_of(joint.value, 4),
            )
        )
        symbol = Symbols("N({h}, {e})", h=name, e=sign)
        cases.append(_cases(populations[i] * likelihoods[i], f"{path}/cases/{i}", symbol))
    probability = total(joints).named(
        f"{path}/total",
        Message("Total probability"),
        Symbols("P({e})", e=sign),
        Message("Every way in which “{e}” can come about, added up.", e=sign),
        style=style_of(total(joints).value, 4),
    )
    all_cases = _cases(total(cases), f"{path}/cases", Symbols("N({e})", e=sign))
    posteriors, shares = [], []
    for i, name in enumerate(names if probability.value else ()):
        label, symbol = Message("Posterior"), _given(name, sign)
        area = Message("Of the area that “{e}” leaves, the share of “{h}”.", h=name, e=sign)
        count = Message("Of the cases with “{e}”, the share with “{h}”.", h=name, e=sign)
        posterior = priors[i] * likelihoods[i] / probability
        posteriors.append(posterior.named(f"{path}/posterior/{i}", label, symbol, area))
        shares.append((cases[i] / all_cases).named(f"{path}/share/{i}", label, symbol, count))
    return RuleOutcome(
        sign,
        tuple(likelihoods),
        tuple(joints),
        probability,
        tuple(posteriors),
        tuple(cases),
        all_cases,
        tuple(shares),
    )


def _cases(count: Term, path: str, symbol: Symbols) -> Term:
    sentence = Message("How many of the imagined cases are expected to be of this kind.")
    return count.named(
        path, Message("Natural frequency"), symbol, sentence, style=style_of(count.value, 2)
    )


def _given(event: Words, condition: Words) -> Symbols:
    return Symbols("P({a} | {b})", a=event, b=condition)


def _if_true(name: Words, sign: Words) -> Message:
    return Message("The probability of “{e}” if “{h}” is true.", h=name, e=sign)
