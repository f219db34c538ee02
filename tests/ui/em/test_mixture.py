import numpy as np
import pytest

from tests.ui.em.screen import add_table, remarks, type_into
from tests.ui.user import plain, point_in
from workbench.results.em.mixture import model
from workbench.results.figure import Points
from workbench.ui.widgets.labels import Label


def fitted(user):
    return model.run_of(user.tab.inputs, model.points_of(user.tab.inputs))


def run_of(user):
    return fitted(user)[0].run


def picture(user):
    """The points' colours and the means, once the animation is over."""
    user.tab.playback.come_to_rest()
    user.tab.redraw()
    plot = user.plot
    colors = [m.blend[1] for m in plot.figure.marks if isinstance(m, Points) and m.click]
    return np.vstack(colors).tolist(), [(handle.x, handle.y) for handle in plot.handles]


def test_an_e_step_recolours_and_an_m_step_moves(user):
    user.example("em-mixture")
    user.click("To the start")
    grey, start = picture(user)
    user.click("One step forward")
    shared, unmoved = picture(user)
    user.click("One step forward")
    kept, moved = picture(user)
    assert len(set(map(tuple, grey))) == 1 < len(set(map(tuple, shared)))
    assert start == unmoved != moved and kept == shared
    user.click("Hard")
    assert len(set(map(tuple, picture(user)[0]))) == 3


def test_another_model_begins_at_its_start(user):
    user.example("em-do-batzoglou")
    user.click("Play")
    user.click("Gaussian mixture")
    assert user.headline.startswith("Start: log-likelihood") and not user.notices
    assert not user.tab.playback.is_playing


def test_a_mean_dragged_mid_run_changes_only_what_follows(user):
    user.example("em-mixture")
    user.click("To the end")
    before, plot = run_of(user), user.plot
    handle, last = plot.handles[1], before.iterations
    user.drag(plot, point_in(plot, handle.x, handle.y), point_in(plot, 2, 1))
    after = run_of(user)
    assert fitted(user)[1].t == fitted(user)[1].fitted == last and after.iterations > last
    assert after.states[last].model.means[1] == pytest.approx([2, 1], abs=0.05)
    assert after.states[last - 1].log_likelihood == before.states[last - 1].log_likelihood
    user.click("Reset the start")
    assert run_of(user).iterations == last


def test_a_clicked_point_shows_its_shares(user):
    user.example("em-mixture")
    plot, points = user.plot, run_of(user).points
    top = int(points.values[1].argmax())
    user.click(plot, point_in(plot, *points.values[:, top]))
    assert f"point {top + 1}" in str(user.opened.label)
    shares = [user.table_in("e").cell(k, 3).term.value for k in range(3)]
    assert sum(shares) == pytest.approx(1)


def test_points_are_clicked_typed_and_removed(user):
    user.example("em-mixture")
    user.click("Clicked")
    said = " ".join(
        plain(each) for each in user.tab.sidebar.findChildren(Label) if each.isVisible()
    )
    assert "3 components need at least as many points, and there are 0" in said
    plot = user.plot
    for x, y in (-3, 1), (2, 2), (4, -4):
        user.click(plot, point_in(plot, x, y))
    assert (
        pytest.approx(np.array([(-3, 1), (2, 2), (4, -4)]), abs=0.05)
        == run_of(user).points.values.T
    )
    assert "collapses" in remarks(user)
    user.click("Remove the point")
    assert user.tab.playback.last == 0 and len(model.points_of(user.tab.inputs)) == 2
    user.click("One dimension")
    user.enter("Components", "2")
    user.enter("Click in the plot to add a point, or type them here", "0, 0, 0, 9, 10, 11")
    assert run_of(user).end.model.means.ravel() == pytest.approx([0, 10])
    user.click("Clear")
    assert len(model.points_of(user.tab.inputs)) == 0


def test_the_collapse_example(user):
    user.example("em-collapse")
    table = user.table_in("m")
    found = [table.cell(k, column).term.value for column in (2, 3) for k in (0, 1)]
    assert found == pytest.approx([0, 10, 76 / 3 * 1e-6, 2 / 3])
    plot = user.plot
    user.click(plot, point_in(plot, 1, 0.15))
    assert "collapses" not in remarks(user)


def test_columns_of_a_table(user):
    user.example("em-watermelon")
    assert run_of(user).points.names == ("density", "sugar")
    user.click("Hard")
    user.click_cell(user.table_in("m"), 0, 1)
    assert len(user.marked_rows) == pytest.approx(user.opened.value * 17)
    user.choose("y", "density")
    assert "two different columns" in user.notices
    add_table(user, "one", height=[1.5, 1.6, None, 1.9, 2.0], who=list("abcde"))
    user.choose("Table", "one")
    assert "one numeric column" in user.notices
    user.click("One column")
    assert run_of(user).end.model.means.ravel() == pytest.approx([1.55, 1.95])


def test_a_better_restart_can_be_chosen(user):
    user.example("em-restarts")
    stuck = run_of(user).end.log_likelihood
    assert "best of 6 starts is seed 1" in user.headline
    user.click_cell(user.table, 0, 0)
    assert run_of(user).end.log_likelihood == user.opened.value > stuck + 50


def test_bic_chooses_three_and_a_row_sets_the_components(user):
    user.example("em-bic")
    assert user.headline.startswith("BIC is lowest with 3 components")
    user.click_cell(user.table, 3, 0)
    assert user.tab.document.mixture.components == 4
    assert run_of(user).end.log_likelihood == user.table.cell(3, 1).term.value


def test_the_start_is_typed_and_an_impossible_covariance_is_refused(user):
    user.example("em-mixture")
    user.click("To the start")
    for column, typed in ((1, "1/2"), (2, "-4"), (4, "2"), (5, "2"), (6, "1")):
        type_into(user, user.table_in("m"), 0, column, typed)
    start = run_of(user).states[0].model
    assert (start.weights.tolist(), start.means[0, 0]) == ([0.5, 0.25, 0.25], -4)
    type_into(user, user.table_in("m"), 0, 6, "3")
    assert run_of(user).states[0].model.covariances[0].tolist() == [[2, 1], [1, 2]]
    assert "positive definite" in " ".join(map(plain, user.window.findChildren(Label)))


def test_any_two_of_many_columns_are_plotted_and_the_labels_reach_the_classifier(user):
    user.example("em-iris")
    end = run_of(user).end.log_likelihood
    user.choose("y", "petal width")
    assert user.plot.figure.y.label == "petal width" and run_of(user).end.log_likelihood == end
    user.click("Add the labels to the table")
    frame = user.tab.table.frame
    agreeing = frame.groupby(["species", "component"], observed=True).size().nlargest(3).sum()
    assert agreeing == 145 and run_of(user).points.dimensions == 4
    user.keys("Ctrl+2")
    user.choose("Table", "iris")
    assert "P(component = 1)" in user.tab.table
