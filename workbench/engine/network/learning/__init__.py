"""Networks from data, whose columns `dataset` reads as nodes.

Tables come from `fitting` or, by EM, from `expectation`. Graphs come from `structure`, which runs a
`search` by `moves` and `neighbours` for the best `scoring`.
"""
