"""Networks from data, whose columns `dataset` reads as nodes.

Tables come from `fitting` or `parameter_em`. Graphs come from `structure`, by `climbing` through a
`search` of `moves` and `neighbours` to the best `scoring`, and with gaps by `structural_em` on a
`filling`. `bootstrap` and `prediction` tell how far to trust them.
"""
