"""Of two classes, the losses come down to one threshold on the posterior.

Deciding the positive class p has the lesser risk once P(p | x) > a / (a + m). Here a is what a
false alarm costs beyond the right decision, and m is the same for a miss.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from workbench.engine.message import Message
from workbench.engine.term import Term

from .decision import loss_matrix, loss_term
from .settings import Losses

_ROUND = 1, 1.1, 1.2, 1.3, 1.5, 1.7, 2, 2.2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9
RATIOS = np.array([float(f"{digits}e{power}") for power in range(-6, 6) for digits in _ROUND])
"""The round values of m / a among which a dragged threshold moves."""


def regrets(losses: Losses | None, positive: int) -> tuple[float, float] | None:
    """a and m, or None where some mistake costs no more than the right decision.

    >>> regrets(((0, 5), (1, 0)), 1)
    (1.0, 5.0)
    """
    matrix, negative = loss_matrix(losses, 2).tolist(), 1 - positive
    alarm = matrix[positive][negative] - matrix[negative][negative]
    miss = matrix[negative][positive] - matrix[positive][positive]
    return (alarm, miss) if alarm > 0 and miss > 0 else None


def threshold(losses: Losses | None, positive: int, classes: Sequence[str]) -> Term | None:
    if len(classes) != 2 or regrets(losses, positive) is None:
        return None
    matrix, negative = loss_matrix(losses, 2), 1 - positive

    def regret(wrong: int, truth: int) -> Term:
        mistake = loss_term(matrix, wrong, truth, classes)
        return (
            mistake - loss_term(matrix, truth, truth, classes) if matrix[truth, truth] else mistake
        )

    alarm, miss = regret(positive, negative), regret(negative, positive)
    sentence = Message(
        "Above this posterior, deciding {c} has the lesser risk. "
        "λ(a | b) is the loss of deciding a when the truth is b.",
        c=classes[positive],
    )
    return (alarm / (alarm + miss)).named("threshold", Message("threshold"), "", sentence)


def loss_of_a_miss(losses: Losses | None, positive: int, ratio: float) -> float:
    """The entry that makes m / a this ratio, with the other three left as they are."""
    found = regrets(losses, positive)
    assert found
    return float(f"{loss_matrix(losses, 2)[positive, positive] + ratio * found[0]:.12g}")
