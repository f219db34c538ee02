"""The one check that every tree of Terms must pass."""

import math

import pytest

from workbench.engine.operations import evaluate


def check_tree(root, most=3000):
    """Recompute each Term from its parts and recount each leaf, breadth first."""
    queue, values = [root], {}
    for visited, term in enumerate(queue):
        if visited == most:
            break
        assert not math.isnan(term.value), term.path
        if term.path in values:
            assert term.value == pytest.approx(values[term.path]), f"two numbers at {term.path}"
            continue
        if term.path:
            values[term.path] = term.value
            assert term.label, f"{term.path} has no label"
        if term.operation:
            value, log = evaluate(term.operation, term.parts)
            if term.extreme_log is None:
                slack = 0 if value > 0 and term.operation.name in "×/" else 1e-10
                assert term.value == pytest.approx(value, rel=1e-8, abs=slack), term.path
            else:
                assert term.extreme_log == pytest.approx(log, rel=1e-8), term.path
            queue.extend(term.parts)
        elif term.rows:
            mask = term.rows.mask()
            found = term.rows.summand()[mask].sum() if term.rows.summand else mask.sum()
            assert term.value == pytest.approx(found), term.path
    return len(values)
