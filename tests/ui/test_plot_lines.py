import numpy as np
import pytest

from workbench.results.figure import Axis
from workbench.ui.plot.frame import _ticks
from workbench.ui.plot.lines import evenly


def test_even_points_span_the_line():
    assert evenly(np.array([[0.0, 0], [30, 0], [30, 10]]), 10)[[0, -1]].tolist() == [
        [0, 0],
        [30, 10],
    ]


@pytest.mark.parametrize(("low", "high"), [(-34.9, -28.2), (0.21, 0.79), (3, 9.5), (0, 1)])
def test_even_a_short_axis_has_two_ticks(low, high):
    assert len(_ticks(Axis("", low, high), 1)) >= 2
