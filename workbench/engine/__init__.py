"""The mathematics. The names in `__all__` are the public interface; the modules are not."""

from .classifier import aode, kdb, naive_bayes, ode, spode, tan
from .em import two_coin_em
from .estimation import beta_binomial, normal_mean
from .message import Problem
from .network import learn_structure, marginals, score
from .term import Term

__all__ = [
    "Problem",
    "Term",
    "aode",
    "beta_binomial",
    "kdb",
    "learn_structure",
    "marginals",
    "naive_bayes",
    "normal_mean",
    "ode",
    "score",
    "spode",
    "tan",
    "two_coin_em",
]
