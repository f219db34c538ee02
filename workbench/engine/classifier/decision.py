"""Deciding under loss: R(cᵢ | x) = Σⱼ λᵢⱼ P(cⱼ | x), and the least risk wins."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.engine.message import Message
from workbench.engine.tables.table import Floats
from workbench.engine.term import Symbols, Term, given, total
from workbench.engine.work import Work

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


def risk_terms(
    posterior: Sequence[Term], losses: Losses | None, events: Sequence[str]
) -> list[Term]:
    matrix = loss_matrix(losses, len(posterior))

    def loss(i: int, j: int) -> Term:
        label = Message(
            "Loss of deciding {decided} when {truth}", decided=events[i], truth=events[j]
        )
        return given(f"loss/{i}/{j}", matrix[i, j], label, f"λ_[{i + 1},{j + 1}]")

    return [
        total(loss(i, j) * chance for j, chance in enumerate(posterior)).named(
            f"risk/{i}",
            Message("conditional risk"),
            Symbols("R({event} | x)", event=event),
            Message(
                "The loss to expect from deciding {event}: each possible truth's loss, "
                "weighted by its posterior.",
                event=event,
            ),
            formula="Σ_[j] λ_[ij] P(c_[j] | x)",
        )
        for i, event in enumerate(events)
    ]
