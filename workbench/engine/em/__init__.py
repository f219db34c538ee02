"""Expectation–maximisation, for two coins and for a mixture of Gaussians."""
