"""What hovering says, against scipy and the tables themselves."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication
from scipy import stats

from workbench.results.figure import Points
from workbench.ui.plot.readout_box import ReadoutBox
from workbench.ui.plot.shapes import Dots, Line

POSTERIOR, WHITE = "Posterior Beta(8, 12)", QColor("white")


def hide_answers(user):
    user.store.show(replace(user.store.view, hiding=True))
    user.wait()


def test_each_curve_gives_its_density_to_the_decimals_that_are_set(user):
    user.example("coin-prior-against-data")
    for decimals in (3, 5):
        user.store.prefer(decimals=decimals)
        user.wait()
        said = user.read_out(user.plot, 0.3, 1)
        assert said["θ"] == f"{0.3:.{decimals}f}"
        assert said["Prior Beta(2, 8)"] == f"{stats.beta.pdf(0.3, 2, 8):.{decimals}f}"
        assert said[POSTERIOR] == f"{stats.beta.pdf(0.3, 8, 12):.{decimals}f}"


def test_the_box_goes_with_the_pointer(user):
    user.example("coin-prior-against-data")
    user.read_out(user.plot, 0.3, 1)
    box = user.window.findChild(ReadoutBox)
    assert box.isVisible() and user.window.rect().contains(box.geometry())
    QApplication.sendEvent(user.plot, QEvent(QEvent.Type.Leave))
    assert not box.isVisible()


def test_the_keys_read_a_plot_too(user):
    user.example("coin-prior-against-data")
    user.keys("Return", user.plot)
    user.keys("Shift+Left", user.plot)
    assert f"{POSTERIOR} {stats.beta.pdf(0.4, 8, 12):.3f}" in user.plot.accessibleDescription()
    user.keys("Escape", user.plot)
    assert user.plot.readout is None


def test_a_bar_gives_its_height(user):
    user.example("coin-prior-against-data")
    user.click(user.tab.stack.buttons["next-tosses"])
    assert (
        user.read_out(user.plot, 1, 0.1)["Predictive"] == f"{stats.betabinom.pmf(1, 5, 8, 12):.3f}"
    )


def test_a_crowd_gives_its_count(user):
    user.example("rule-alarm")
    user.click(user.tab.stack.buttons["frequencies"])
    assert user.read_out(user.plot, 0.4, 0.5)["alarm"] == "480"


@pytest.fixture
def large(user, tmp_path):
    """50,000 rows on the decision map, of which the last lies apart."""
    random = np.random.default_rng(0)
    classes = np.arange(50_000) % 2
    a, b = (random.normal(classes, 1).round(3) for _ in range(2))
    a[-1], b[-1] = 6, -4
    table = pd.DataFrame({"a": a, "b": b, "class": np.array(["no", "yes"])[classes]})
    table.to_csv(tmp_path / "large.csv", index=False)
    user.example("iris-map")
    user.drop(tmp_path / "large.csv")
    user.click(user.tab.stack.buttons["map"])
    return table


def test_all_of_50000_rows_are_drawn_and_read(user, large):
    shapes = user.plot.drawing.sketch.shapes
    assert max(len(shape.points) for shape in shapes if isinstance(shape, Dots)) == 50_000
    said = user.read_out(user.plot, 6, -4)
    assert said == {"Row 50,000": "", "class": "yes", "a": "6", "b": "−4"}
    said = user.read_out(user.plot, -3.5, 4.5)
    no, yes = (
        np.prod(
            [
                stats.norm.pdf(float(said[c].replace("−", "-")), own[c].mean(), own[c].std())
                for c in "ab"
            ]
        )
        for _, own in large.groupby("class")
    )
    assert float(said["P(yes | x)"].strip("%")) == pytest.approx(100 * yes / (no + yes), abs=0.02)


def test_a_mixture_draws_50000_points_and_its_ellipses_stand_out(user, large, tmp_path):
    def rims():
        shapes = user.plot_in("points").drawing.sketch.shapes
        return sum(isinstance(s, Line) and bool(s.pen and s.pen.color() == WHITE) for s in shapes)

    user.example("em-mixture")
    assert rims() == 0
    user.drop(tmp_path / "large.csv")
    assert rims() == 6
    marks = user.plot_in("points").drawing.marks
    assert sum(len(mark.x) for mark in marks if isinstance(mark, Points) and mark.click) == 50_000


def test_hidden_answers_are_not_read_out(user):
    user.example("coin-prior-against-data")
    hide_answers(user)
    said = user.read_out(user.plot, 0.3, 1)
    assert said == {"θ": "0.300", "Prior Beta(2, 8)": "?"}
    user.example("iris-map")
    hide_answers(user)
    assert not [name for name in user.read_out(user.plot, 2, 2) if name.startswith("P(")]
    user.example("em-mixture")
    hide_answers(user)
    plot = user.plot_in("points")
    rows = next(mark for mark in plot.drawing.marks if isinstance(mark, Points))
    said = user.read_out(plot, rows.x[0], rows.y[0])
    assert float(said["x"].replace("−", "-")) == pytest.approx(rows.x[0], abs=1e-3)
    assert {value for name, value in said.items() if name.startswith("share")} == {"?"}
