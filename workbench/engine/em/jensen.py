"""Jensen's inequality for the logarithm, at two values: ln E[X] ≥ E[ln X]."""

from typing import NamedTuple

from workbench.engine.message import Message
from workbench.engine.term import Term, given, ln


class Jensen(NamedTuple):
    mean: Term
    on_curve: Term
    on_chord: Term
    gap: Term


def jensen(first: float, second: float, share: float) -> Jensen:
    """X is `first` with the probability `share`, and otherwise `second`.

    >>> [round(term.value, 3) for term in jensen(1, 4, 0.5)]
    [2.5, 0.916, 0.693, 0.223]
    """
    value = Message("A value of X. In EM, X is P(x, z) / Q(z), with a value for each coin z.")
    a = given("jensen/a", first, Message("First value"), "a", value)
    b = given("jensen/b", second, Message("Second value"), "b", value)
    chance = Message("X is a with this probability, and otherwise b. In EM it is the share Q(A).")
    q = given("jensen/q", share, Message("Probability of the first value"), "q", chance)
    mean = (q * a + (1 - q) * b).named(
        "jensen/mean",
        Message("Average of X"),
        "E(X)",
        Message("X is a with the probability q, and otherwise b."),
    )
    on_curve = ln(mean).named(
        "jensen/curve",
        Message("Log of the average"),
        "ln E(X)",
        Message("The point on the curve. In EM it is a round's log-likelihood."),
        formula="ln(q a + (1 − q) b)",
    )
    on_chord = (q * ln(a) + (1 - q) * ln(b)).named(
        "jensen/chord",
        Message("Average of the logs"),
        "E(ln X)",
        Message("The point on the chord from a to b. In EM it is a round's part of the bound."),
    )
    found = on_curve - on_chord
    # Where the two meet, the subtraction leaves only a rounding error.
    gap = Term(found.value * (found.value > 1e-12), found.operation, found.source).named(
        "jensen/gap",
        Message("Gap"),
        sentence=Message(
            "The curve bends down, so the chord never rises above it. The gap closes when the two "
            "values are equal, and a soft E step chooses the shares that make them so."
        ),
    )
    return Jensen(mean, on_curve, on_chord, gap)
