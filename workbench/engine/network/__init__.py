"""Bayesian networks: the graph, inference, scores and learning.

The graph: `model`, `graph`, `arrows` (typed structure), `joint`.
Inference: `evidence` (with do), `inference` (exact), `sampling` (whose `beliefs` picks the method),
`belief_terms`, `elimination`. Beneath them lie `junction`, `propagation` and `levels`.
Data: `dataset` (columns as nodes), `fitting`, `scoring`, `score_terms`.
"""

from .inference import marginals
from .scoring import score

__all__ = ["marginals", "score"]
