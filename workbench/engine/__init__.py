"""The mathematics. The names in `__all__` are the public interface; the modules are not."""

from .classifier.model import aode, kdb, naive_bayes, ode, spode, tan
from .classifier.recipe import evaluate, rank_columns, select_columns
from .em.coins import two_coin_em
from .em.hmm.public import baum_welch, hidden_markov
from .em.lda.variational import lda
from .em.mixture import gaussian_mixture
from .estimation.coin import beta_binomial
from .estimation.comparison import compare_coins
from .estimation.normal import normal_mean
from .message import Problem
from .network.inference.exact import marginals
from .network.inference.sensitivity import sensitivity
from .network.learning.bootstrap import arc_strength
from .network.learning.fitted import fit_network
from .network.learning.scoring import score
from .network.learning.structure import learn_structure
from .term import Term

__all__ = [
    "Problem",
    "Term",
    "aode",
    "arc_strength",
    "baum_welch",
    "beta_binomial",
    "compare_coins",
    "evaluate",
    "fit_network",
    "gaussian_mixture",
    "hidden_markov",
    "kdb",
    "lda",
    "learn_structure",
    "marginals",
    "naive_bayes",
    "normal_mean",
    "ode",
    "rank_columns",
    "score",
    "select_columns",
    "sensitivity",
    "spode",
    "tan",
    "two_coin_em",
]
