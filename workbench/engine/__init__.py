"""The mathematics. The names in `__all__` are the public interface; the modules are not."""

from .classifier.model import aode, kdb, naive_bayes, ode, spode, tan
from .em.coins import two_coin_em
from .estimation.coin import beta_binomial
from .estimation.normal import normal_mean
from .message import Problem
from .network.inference.exact import marginals
from .network.learning.scoring import score
from .network.learning.structure import learn_structure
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
