"""Beliefs given evidence.

`exact` works on `junction`, `propagation` and `levels`, and `sampling` takes over where that would
not fit in memory. `belief_terms` opens a belief by `elimination`. `gibbs` is for watching.
"""
