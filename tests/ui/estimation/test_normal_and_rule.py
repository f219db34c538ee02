from PySide6.QtWidgets import QAbstractButton
from pytest import approx

from tests.ui.estimation.reading import at, complaints, drag_handle, pick, results, shown


def test_points_are_typed_dragged_and_clicked(user):
    pick(user, "Normal mean")
    user.enter("Points", "0 1 2")
    drag_handle(user, 2, x=1.5)
    user.click(user.plot, at(user, -0.5, 0.3))
    assert user.tab.document.normal.points == approx((0, 1, 1.5, -0.5), abs=0.011)
    assert shown(user, "normal/map") == approx(2 / 8, abs=0.01)


def test_sliders_and_impossible_spreads(user):
    pick(user, "Normal mean")
    user.enter("σ", "0")
    assert "σ is a standard deviation" in complaints(user)
    user.slide("τ", 1)
    user.slide("μ₀", 0)
    setup = user.tab.document.normal
    assert (setup.sigma, setup.prior_mean, setup.prior_sd) == (1, -5, 10)
    assert shown(user, "normal/map") == approx((5.5 - 0.05) / 5.01)


def test_shrinkage_prediction_and_variance(user):
    pick(user, "Normal mean")
    pick(user, "Next value")
    assert shown(user, "normal/predictive-sd") == approx(1.054093)
    pick(user, "μ and σ²")
    assert results(user)["MLE of σ²"] == "0.284"
    pick(user, "Shrinkage")
    assert user.headline.endswith("0.556 × 1.100 + 0.444 × 0 ≈ 0.611")
    drag_handle(user, 0, x=0.5)
    assert float(user.opened) == approx(7.5 / 9, abs=0.01)


def test_points_from_a_column(user):
    document, _ = user.store.document.adding_table(
        "melons", user.store.tables.add_sample("watermelon.en.csv")
    )
    user.store.edit(document, "Open")
    pick(user, "Normal mean")
    user.choose("Source", "A table’s column")
    user.choose("Table", "melons")
    user.choose("Column", "sugar")
    user.enter("σ", "0.01")
    assert "too narrow" in user.notices
    user.click("Take σ from the points")
    assert user.notices == ""
    sugar = user.tab.table["sugar"].numbers
    assert shown(user, "normal/mle") == approx(sugar.mean())
    assert user.tab.document.normal.sigma == approx(sugar.std(ddof=1), rel=1e-3)
    user.click_operand("normal/sum")
    assert len(user.marked_rows) == 17
    posterior = shown(user, "normal/mean")
    user.click("Posterior → prior")
    assert (shown(user, "normal/mean"), results(user)["MLE"]) == (approx(posterior), "—")


def test_edges_are_dragged_and_an_observation_fades_areas(user):
    def strengths():
        return [mark.alpha for mark in user.plot.figure.marks if hasattr(mark, "base")]

    pick(user, "Bayes’ rule")
    drag_handle(user, 2, x=0.1)
    drag_handle(user, 0, y=0.5)
    drag_handle(user, 1, y=0.05)
    assert user.headline == "Observing “alarm” moves “Fault” from 0.1 to 0.526"
    assert [alpha < 0.1 for alpha in strengths()] == [False, True, False, True]
    pick(user, "No E")
    assert [alpha < 0.1 for alpha in strengths()] == [True, False, True, False]
    assert float(user.opened) == approx(0.05 / 0.905)
    pick(user, "Not yet")
    assert min(strengths()) > 0.1
    user.click(user.plot, at(user, 0.3, 0.8))
    assert float(user.opened) == approx(0.855)


def test_two_to_six_hypotheses_with_the_users_names(user):
    pick(user, "Bayes’ rule")
    assert not user.find("Remove the last", QAbstractButton).isEnabled()
    for _ in range(4):
        user.click("Add one")
    assert not user.find("Add one", QAbstractButton).isEnabled()
    user.enter("H₆", "<b>&")
    user.enter("P(H₆)", "1/2")
    assert sum(user.tab.document.rule.priors) == approx(1)
    assert "“<b>&” from 0.5" in user.headline
    for _ in range(4):
        user.click("Remove the last")
    assert user.tab.document.rule.priors == approx((0.6, 0.4), abs=0.03)


def test_natural_frequencies_and_an_impossible_sign(user):
    user.example("rule-rare-cause")
    pick(user, "Natural frequencies")
    user.enter("Cases imagined", "200")
    assert user.headline == "Of 200 cases, 19 have “puddle”, and 10 of those are “Leak”"
    user.enter("P(E | H₁)", "0")
    user.enter("P(E | H₂)", "0")
    assert user.headline == "No hypothesis allows “puddle”, so there is no posterior"


def test_an_interval_of_the_mean_has_no_dash_among_its_minus_signs(user):
    user.example("normal-mean")
    assert results(user)["95% credible interval"] == "[−0.0422, 1.264]"


def test_the_open_number_does_not_point_at_the_hidden_favourite(user):
    user.example("rule-rare-cause")
    user.click("Add one")
    assert user.opened.path == "rule/seen/posterior/2"
    user.keys("F6")
    assert user.opened.path == "rule/seen/posterior/0"
