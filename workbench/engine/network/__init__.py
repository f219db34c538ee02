"""Bayesian networks: the model and its graph here, and then `inference` and `learning`."""
