"""Pieces that the classifier's formulas share."""

from workbench.engine.message import Message
from workbench.engine.term import Symbols, Term, given, product

_LONGEST_SUBSCRIPT = 14


def smoothed_parts(above: Term, below: Term, smoothing: float, *sizes: Term) -> tuple[Term, Term]:
    """count + λ, and total + λN. At λ = 0 the counts stand alone."""
    if not smoothing:
        return above, below
    why = Message("It is added to every count, so that what was never seen is not impossible.")
    added = given("smoothing", smoothing, Message("Smoothing λ"), "λ", why)
    return above + added, below + product([added, *sizes])


def subscripted(template: str, *labels: str) -> Symbols:
    """A count's symbol, with the class and the values that it counts in place of `{of}`."""
    return Symbols(template, of=[*map(_shortened, labels)])


def _shortened(label: str) -> str:
    """A number, or a bin's two ends, stays whole."""
    if len(label) <= _LONGEST_SUBSCRIPT or not any(map(str.isalpha, label)):
        return label
    return label[: _LONGEST_SUBSCRIPT - 1].rstrip("0123456789.") + "…"


def explained(sentence: Message, more: object) -> Message:
    """With a second sentence, if there is one."""
    return Message("{first} {second}", first=sentence, second=more) if more else sentence
