"""Bayesian networks: the graph, inference, scores and learning.

The graph: `model`, `graph`, `arrows` (typed structure), `separation`, `equivalence`, `joint`.
Inference: `evidence` (with do), `inference` (exact), `sampling` (whose `beliefs` picks the method),
`belief_terms`, `elimination`, `dependence`, `gibbs`, over `junction`, `propagation` and `levels`.
Tables from data: `dataset` (columns as nodes), `fitting`, `expectation` (EM).
Structure from data: `scoring`, `score_terms`, `search`, `learning`, over `moves` and `neighbours`.
"""
