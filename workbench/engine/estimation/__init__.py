"""Estimating one number from data and a prior, and Bayes' rule over a few hypotheses."""

from .coin import beta_binomial
from .normal import normal_mean

__all__ = ["beta_binomial", "normal_mean"]
