"""The Bayes classifiers. They are one model, and differ only in their parent sets."""

from .model import aode, kdb, naive_bayes, ode, spode, tan

__all__ = ["aode", "kdb", "naive_bayes", "ode", "spode", "tan"]
