"""What the coins and the mixture both say of a step."""

from ...engine.em.coin_terms import CoinTerms
from ...engine.em.mixture_terms import MixtureTerms
from ...engine.message import Message, Words
from ...engine.term import Term


def heading(words: Message, current: bool) -> Words:
    """A step's title, which points at itself while that step is the one just made."""
    return Message("▶ {title}", title=words) if current else words


def climb(terms: CoinTerms | MixtureTerms, t: int, fitted: int) -> Message | Term:
    """The log-likelihood, and after an M step what it was before."""
    now = terms.log_likelihood(fitted)
    if t == fitted > 0:
        return Message("{old} → {new}", old=terms.log_likelihood(t - 1), new=now)
    return now
