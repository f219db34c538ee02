"""Bayesian networks: the graph, inference, scores and learning."""
