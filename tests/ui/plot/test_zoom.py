"""Zooming and panning, with the real wheel, mouse and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication
from scipy import stats

from tests.ui.user import point_in
from workbench.results.figure import Curve, Image, Points

CTRL = Qt.KeyboardModifier.ControlModifier


def ranges(plot):
    figure = plot.drawing.frame.figure
    return figure.x.low, figure.x.high, figure.y.low, figure.y.high


def width(plot):
    low, high, *_ = ranges(plot)
    return high - low


def middle(plot):
    return plot.drawing.frame.rect.center()


def marks(plot, kind):
    return [mark for mark in plot.drawing.marks if isinstance(mark, kind)]


@pytest.fixture
def plot(user):
    """Prior Beta(2, 8), and posterior Beta(8, 12)."""
    user.example("coin-prior-against-data")
    return user.plot


def test_the_wheel_zooms_about_the_pointer_and_back(user, plot):
    whole, point = ranges(plot), point_in(plot, 0.3, 2)
    user.wheel(plot, point, 4)
    assert width(plot) == pytest.approx(1 / 1.5**2)
    assert (point_in(plot, 0.3, 2) - point).manhattanLength() < 2
    user.wheel(plot, point, -6)
    assert ranges(plot) == whole and not plot.zoom


def test_the_wheel_beside_an_axis_zooms_only_that_axis(user, plot):
    whole = ranges(plot)
    user.wheel(plot, point_in(plot, 0.3, 0) + QPointF(0, 10), 2)
    assert ranges(plot)[2:] == whole[2:]
    assert width(plot) == pytest.approx(1 / 1.5)


def test_a_pinch_zooms(user, plot):
    place, kind = middle(plot), Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        plot, QNativeGestureEvent(kind, device, 2, place, place, place, 1.0, QPointF())
    )
    assert ranges(plot)[:2] == pytest.approx((0.25, 0.75), abs=0.01)


def test_a_drag_pans_and_edits_nothing(user, plot):
    user.wheel(plot, middle(plot), 4)
    before, start = user.store.document, middle(plot).toPoint()
    held = plot.drawing.frame.data_at(QPointF(start))
    user.drag(plot, start, start + QPoint(120, -40))
    assert (point_in(plot, *held).toPoint() - start - QPoint(120, -40)).manhattanLength() <= 2
    assert user.store.document == before


@pytest.mark.parametrize("way", ["button", "double click", "key", "scene"])
def test_each_way_back_shows_the_whole_plot(user, plot, way):
    whole = ranges(plot)
    user.wheel(plot, middle(plot), 4)
    assert ranges(plot) != whole
    {
        "button": lambda: user.click("Reset zoom"),
        "double click": lambda: user.double_click(plot, middle(plot)),
        "key": lambda: user.keys("0", plot),
        "scene": lambda: user.example("coin-prior-against-data"),
    }[way]()
    assert ranges(plot) == whole
    with pytest.raises(LookupError):
        user.find("Reset zoom")


def test_the_keys_zoom_and_pan(user, plot):
    user.keys("+", plot)
    assert ranges(plot)[:2] == pytest.approx((1 / 6, 5 / 6))
    user.keys("Right", plot)
    assert ranges(plot)[0] == pytest.approx(1 / 6 + 1 / 15)
    user.keys("-", plot)
    assert width(plot) == pytest.approx(1)


def test_a_zoom_survives_a_slider(user, plot):
    user.wheel(plot, point_in(plot, 0.4, 1), 4)
    before, document = ranges(plot), user.store.document
    user.slide("α", 0.6)
    assert user.store.document != document
    assert ranges(plot) == before


def test_a_page_that_scrolls_keeps_the_wheel_unless_ctrl_is_held(user):
    user.example("em-mixture")
    user.window.resize(900, 480)
    user.wait()
    plot, bar = user.plot_in("points"), user.tab.content.verticalScrollBar()
    point = plot.visibleRegion().boundingRect().center()
    user.wheel(plot, point, -1)
    assert bar.value() > 0 and not plot.zoom
    user.wheel(plot, plot.visibleRegion().boundingRect().center(), 1, CTRL)
    assert plot.zoom


def test_a_curve_is_exact_and_finely_sampled_however_far_in(user, plot):
    posterior = stats.beta(8, 12)
    user.wheel(plot, point_in(plot, 0.3, posterior.pdf(0.3)), 40)
    low, high, *_ = ranges(plot)
    curve = max(marks(plot, Curve), key=lambda curve: curve.width)
    seen = (curve.x >= low) & (curve.x <= high)
    assert high - low < 1e-3 and seen.sum() > 250
    assert curve.y[seen] == pytest.approx(posterior.pdf(curve.x[seen]), rel=1e-9)


def test_a_handle_is_dragged_and_a_row_is_clicked_under_zoom(user):
    user.example("iris-map")
    plot = user.plot
    (case,) = plot.handles
    user.wheel(plot, point_in(plot, case.x, case.y), 5, CTRL)
    zoomed, x, y = ranges(plot), case.x + 0.2, case.y - 0.1
    user.drag(plot, point_in(plot, case.x, case.y), point_in(plot, x, y))
    assert (plot.handles[0].x, plot.handles[0].y) == pytest.approx((x, y), abs=0.02)
    assert ranges(plot) == zoomed
    rows = [place for mark in marks(plot, Points) for place in zip(mark.x, mark.y, strict=True)]
    row = min(rows, key=lambda place: np.hypot(place[0] - x + 0.4, place[1] - y))
    user.click(plot, point_in(plot, *row) + QPointF(2, 2))
    assert (plot.handles[0].x, plot.handles[0].y) == pytest.approx(row)


def test_the_decision_map_is_made_again_for_the_part_in_sight(user):
    user.example("iris-map")
    plot = user.plot
    (whole,) = marks(plot, Image)
    border = whole.borders.reshape(-1, 2)
    user.wheel(plot, point_in(plot, *border[len(border) // 2]), 20, CTRL)
    (close,) = marks(plot, Image)
    (left, right), _ = close.extent
    assert close.codes.shape == whole.codes.shape
    assert left <= ranges(plot)[0] and right - left <= 1.5 * width(plot)
    # Where it draws the border, the model itself gives two classes the same posterior.
    seen = close.borders.reshape(-1, 2)
    seen = seen[plot.drawing.frame.holds(plot.drawing.frame.pixels(*seen.T), -20)]
    said = user.read_out(plot, *seen[len(seen) // 2])
    chances = sorted(float(v.strip("<% ")) for name, v in said.items() if name.startswith("P("))
    assert chances[-1] - chances[-2] < 1
