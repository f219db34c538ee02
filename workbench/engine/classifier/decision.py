"""Deciding under loss: R(cᵢ | x) = Σⱼ λᵢⱼ P(cⱼ | x), and the least risk wins."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import DerivationStep, Symbols, Term, given, total
from workbench.engine.work import Work

from .notation import subscripted
from .scoring import BLOCK
from .settings import Losses

Decisions = NDArray[np.intp]
"""A class for each row, or the number of classes where there is no decision."""


def least_risky(posterior: Floats, losses: Losses | None) -> NDArray[np.bool_]:
    """Which classes share the least risk, as (classes, rows), whatever the last digits say.

    With 0–1 loss, that is the most probable class:

    >>> least_risky(np.array([[0.5], [0.3], [0.2]]), None).ravel().tolist()
    [True, False, False]
    """
    matrix = loss_matrix(losses, len(posterior))
    risks = matrix @ posterior
    return risks <= risks.min(axis=0) + 1e-12 * (np.abs(matrix) @ posterior).min(axis=0)


def decide(posterior: Floats, losses: Losses | None = None) -> Decisions:
    """A tie goes to the earlier class."""
    best = least_risky(posterior, losses)
    return np.where(best.any(axis=0), best.argmax(axis=0), len(posterior))


def loss_matrix(losses: Losses | None, classes: int) -> Floats:
    """By default every mistake costs 1."""
    return np.array(losses, dtype=float) if losses else 1 - np.eye(classes)


def deciding(posterior: Floats, losses: Losses | None) -> Work[Decisions]:
    """`decide`, a block of rows at a time."""
    found = np.empty(posterior.shape[1], np.intp)
    for start in range(0, len(found), BLOCK):
        found[start : start + BLOCK] = decide(posterior[:, start : start + BLOCK], losses)
        yield None
    return found


def loss_term(matrix: Floats, decided: int, truth: int, classes: Sequence[str]) -> Term:
    names = {"decided": classes[decided], "truth": classes[truth]}
    label = Message("Loss of deciding {decided} when the truth is {truth}", **names)
    short = {side: subscripted("{of}", name) for side, name in names.items()}
    symbol = Symbols("λ({decided} | {truth})", **short)
    return given(f"loss/{decided}/{truth}", matrix[decided, truth], label, symbol)


def risk_terms(
    posterior: Sequence[Term], losses: Losses | None, classes: Sequence[str], events: Sequence[str]
) -> list[Term]:
    """A truth that costs nothing is left out of the sum, and so are the ones of the 0–1 loss."""
    matrix = loss_matrix(losses, len(posterior))

    def risk(i: int) -> Term:
        costly = [(j, chance) for j, chance in enumerate(posterior) if matrix[i, j]]
        summed = total(loss_term(matrix, i, j, classes) * p if losses else p for j, p in costly)
        sentence = Message(
            "The loss to expect from deciding {event}. Each posterior is weighted by λ(a | b), "
            "the loss of deciding a when the truth is b.",
            event=events[i],
        )
        if not losses:
            sentence = Message(
                "Every mistake costs 1, so the risk of deciding {event} is the chance that "
                "the case x is of another class.",
                event=events[i],
            )
        symbol = Symbols("R({event} | x)", event=events[i])
        return summed.named(
            f"risk/{i}", Message("conditional risk"), symbol, sentence, derivation=_ZERO_ONE
        )

    return [*map(risk, range(len(events)))]


_ZERO_ONE = (
    DerivationStep(
        Message("Deciding c for the case x costs λ(c | y) if the truth is y. Average over y."),
        "R(c | x) = Σ_[y] λ(c | y) P(y | x)",
    ),
    DerivationStep(
        Message("Under the 0–1 loss, the right decision costs 0 and every mistake costs 1."),
        "R(c | x) = Σ_[y≠c] P(y | x)",
    ),
    DerivationStep(Message("The posteriors add up to 1."), "R(c | x) = 1 − P(c | x)"),
    DerivationStep(
        Message("So under that loss, the class of least risk has the greatest posterior."),
        "argmin_[c] R(c | x) = argmax_[c] P(c | x)",
    ),
)
