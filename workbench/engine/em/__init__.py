"""Expectation–maximisation, for two coins and for a mixture of Gaussians."""

from .coins import two_coin_em

__all__ = ["two_coin_em"]
