"""The factors of θᵏ(1 − θ)ⁿ⁻ᵏ and its like, as one would write them on the board."""

from workbench.engine.term import Term


def powers(*pairs: tuple[Term, Term]) -> list[Term]:
    """Each base to its exponent. An exponent of 1 is not written, and a factor with 0 goes."""
    return [base if power.value == 1 else base**power for base, power in pairs if power.value]
