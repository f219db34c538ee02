import pytest
from pytest import approx
from scipy import stats

from tests.ui.estimation.reading import at, captions, complaints, drag_handle, pick, results, shown
from workbench.ui.widgets.toss_strip import TossStrip
from workbench.workspace.examples import find_example


def test_the_first_screen_follows_a_slider_and_undoes_in_one_step(user):
    assert user.headline == "6 heads in 10 tosses move the most probable θ from 0.125 to 0.389"
    assert list(results(user).values()) == ["0.600", "0.389", "0.400", "0.203 – 0.616"]
    user.slide("α", 0.8)
    alpha = user.tab.document.coin.alpha
    assert alpha > 20
    assert float(user.opened) == approx((5 + alpha) / (16 + alpha))
    assert f"Prior Beta({alpha:g}, 8)" in captions(user)
    user.keys("Ctrl+Z")
    assert results(user)["MAP"] == "0.389"


def test_with_no_data_the_prior_shows_alone(user):
    user.click("Clear")
    assert captions(user) == ["Prior Beta(2, 8)"]
    assert results(user)["MLE"] == "—"
    user.click("Jeffreys")
    assert results(user)["MAP"] == "—"


def test_too_many_heads_are_explained_and_taken_once_they_fit(user):
    user.enter("Heads", "60")
    assert "more heads (60) than tosses (10)" in complaints(user)
    assert results(user)["MLE"] == "0.600"
    user.enter("Tosses", "200")
    assert (results(user)["MLE"], complaints(user)) == ("0.300", "")


def test_sequences_and_experiments(user):
    user.choose("Source", "A sequence")
    user.enter("Tosses in order", "正反反x")
    assert "“x” at position 4" in complaints(user)
    user.enter("Tosses in order", "正反反正正")
    assert user.headline.startswith("3 heads in 5 tosses")
    user.click("Toss 10")
    assert set(user.tab.document.coin.sequence) == set("正反")
    assert len(user.part(TossStrip).faces) == 15
    user.choose("Source", "Experiments")
    user.enter("Heads/tosses of each", "4/10 5/12")
    user.click("Toss 100")
    assert "in 122 tosses" in user.headline


def test_a_column_marks_the_rows_that_it_counted(user):
    document, _ = user.store.document.adding_table(
        "melons", user.store.tables.add_sample("watermelon.en.csv")
    )
    user.store.edit(document, "Open")
    user.choose("Source", "A table’s column")
    user.choose("Table", "melons")
    user.choose("Column", "texture")
    user.choose("Heads are", "clear")
    assert user.headline.startswith("9 heads in 17 tosses")
    user.click_operand("coin/k")
    assert user.marked_rows == [0, 1, 2, 3, 4, 5, 7, 9, 14]


def test_the_hidden_coin_is_seeded_and_shows_only_when_revealed(user):
    user.example("coin-secret")
    user.click("Toss 100")
    first = user.tab.document.coin.latest
    user.keys("Ctrl+Z")
    user.keys("Ctrl+G")
    user.keys("Ctrl+Shift+G")
    assert user.tab.document.coin.latest == first[:11]
    assert not any("true θ" in words for words in captions(user))
    user.click("Hidden true coin")
    user.click("Reveal the true θ")
    assert "true θ = 0.72" in captions(user)
    user.click("New secret coin")
    assert captions(user) == ["Prior Beta(1, 1)"]


def test_other_ways_to_state_the_prior(user):
    pick(user, "Mean")
    user.enter("Prior mean", "0.25")
    user.enter("Strength", "40")
    assert "Prior Beta(10, 30)" in captions(user)
    pick(user, "Interval")
    user.enter("θ is between", "0.5 and 0.3")
    assert "lower end first" in complaints(user)
    user.enter("θ is between", "0.3 and 0.5")
    user.enter("With probability", "80%")
    drag_handle(user, 1, x=0.7)
    coin = user.tab.document.coin
    assert stats.beta(coin.alpha, coin.beta).interval(0.8) == approx((0.3, 0.7), abs=1e-3)


def test_rival_priors_and_the_posterior_as_the_next_prior(user):
    user.click("Pin")
    user.click("Uniform")
    assert "from Beta(2, 8)" in captions(user)
    pick(user, "Rival priors")
    assert user.headline == "Beta(1, 1) predicted the data best, with evidence 0.0909"
    user.click_cell(user.table, 1, 3)
    assert float(user.opened) == approx(0.025006 * 11, abs=1e-5)
    user.click("Posterior → prior")
    coin = user.tab.document.coin
    assert (coin.alpha, coin.beta, coin.pinned, coin.tosses) == (7, 5, ((8, 12),), 0)
    user.click_cell(user.table, 1, 0)
    user.click_cell(user.table, 1, 4)
    assert (user.tab.document.coin.alpha, user.tab.document.coin.pinned) == (8, ())


def test_three_intervals(user):
    pick(user, "Intervals")
    assert list(results(user).values()) == ["0.203 – 0.616", "0.196 – 0.609", "0.313 – 0.832"]
    user.enter("Level", "50%")
    assert shown(user, "coin/credible/low") == approx(stats.beta(8, 12).ppf(0.25))


def test_dragging_a_value_changes_the_ratio(user):
    user.example("coin-likelihood-ratio")
    drag_handle(user, 1, x=0.3)
    assert float(user.opened) == approx(stats.binom.pmf(6, 10, 0.6) / stats.binom.pmf(6, 10, 0.3))
    user.keys("Right", user.plot)
    assert user.tab.document.coin.probes.second == 0.31
    user.click("Logarithm")
    assert results(user)["Log-likelihood at θ₁"] == "−1.383"


def test_the_tangent_is_flat_at_each_estimate(user):
    pick(user, "Derivation")
    drag_handle(user, 0, x=0.8)
    assert user.headline == "At θ = 0.8 the slope is −12.500, so the MLE lies to the left"
    pick(user, "MAP")
    drag_handle(user, 0, x=0.39)
    assert user.headline == "At θ = 0.389 the tangent is flat: this is the MAP"


def test_the_estimates_meet_as_n_is_dragged(user):
    pick(user, "As data grows")
    drag_handle(user, 0, x=1000)
    assert list(results(user).values())[:3] == ["0.600", "0.596", "0.596"]


def test_clicking_a_bar_opens_its_prediction(user):
    pick(user, "Next tosses")
    assert results(user)["Predictive probability"] == "0.308"
    user.click(user.plot, at(user, 4.2, 0.1))
    assert float(user.opened) == approx(stats.binom.pmf(4, 5, 0.6))
    user.enter("Tosses to come", "1")
    assert results(user)["Predictive probability"] == "0.400"


def test_a_billion_tosses_zoom_in_and_keep_their_digits(user):
    user.enter("Tosses", "1e9")
    user.enter("Heads", "600,000,000")
    low, high = map(float, results(user)["95% credible interval"].split(" – "))
    assert (low, high) == (0.59997, 0.60003)
    x = user.plot.figure.x
    assert 0.5998 < x.low < low < high < x.high < 0.6002


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("coin-one-toss", {"coin/mle": 1, "coin/map": 2 / 3}),
        ("coin-likelihood-ratio", {"coin/value/1/likelihood": 0.250823, "coin/ratio": 1.223059}),
        ("coin-more-data", {"coin/value/2/likelihood": 0.010844, "coin/ratio": 7.489869}),
        ("coin-repeated-experiments", {"coin/mle": 27 / 60}),
        ("coin-rival-priors", {"coin/evidence": 0.025006}),
        ("normal-mean", {"normal/mle": 1.1, "normal/map": 0.611111, "normal/sd": 1 / 3}),
        ("rule-alarm", {"rule/seen/total": 0.56, "rule/seen/posterior/0": 6 / 7}),
        ("rule-rare-cause", {"rule/unseen/joint/1": 0.855, "rule/seen/posterior/0": 10 / 19}),
    ],
)
def test_the_examples_give_the_textbook_numbers(user, example, expected):
    user.example(example)
    assert {path: shown(user, path) for path in expected} == approx(expected, abs=1e-6)
    assert str(find_example(example).note) in user.notices
