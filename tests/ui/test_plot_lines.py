import numpy as np
import pytest

from workbench.ui.plot import Axis
from workbench.ui.plot.frame import _ticks
from workbench.ui.plot.lines import evenly, simplified

X = np.linspace(0, 1, 600)


@pytest.mark.parametrize(
    "y", [np.exp(-30 * (X - 0.4) ** 2), np.exp(-3e4 * (X - 0.4) ** 2), np.floor(X * 5) / 5, X**0.1]
)
def test_a_simplified_line_stays_within_half_a_pixel(y):
    points = np.column_stack([X * 1600, y * 600])
    fewer = simplified(points)
    assert len(fewer) < len(points) / 4
    a, b = (ends[:, 0] + 1j * ends[:, 1] for ends in (fewer[:-1], fewer[1:]))
    z = (points[:, 0] + 1j * points[:, 1])[:, None]
    along = np.clip(((z - a) / (b - a)).real, 0, 1)
    assert np.abs(z - (a + along * (b - a))).min(axis=1).max() < 0.5


def test_even_points_span_the_line():
    assert evenly(np.array([[0.0, 0], [30, 0], [30, 10]]), 10)[[0, -1]].tolist() == [
        [0, 0],
        [30, 10],
    ]


@pytest.mark.parametrize(("low", "high"), [(-34.9, -28.2), (0.21, 0.79), (3, 9.5), (0, 1)])
def test_even_a_short_axis_has_two_ticks(low, high):
    assert len(_ticks(Axis("", low, high), 1)) >= 2
