import pytest
from pytest import approx

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.estimation.rule import bayes_rule, whole_cases, with_edge, with_prior


def test_textbook_example():
    seen = bayes_rule("AB", (0.6, 0.4), (0.8, 0.2), "E").seen
    assert (float(seen.probability), float(seen.posteriors[0])) == approx((0.56, 6 / 7))
    assert seen.shares[0].fraction() == "480/560"


def test_a_rare_cause():
    rule = bayes_rule("AB", (0.1, 0.9), (0.5, 0.05), "E")
    areas = [float(o.joints[i]) for i in (0, 1) for o in (rule.seen, rule.unseen)]
    assert areas == approx([0.05, 0.05, 0.045, 0.855])
    assert float(rule.seen.posteriors[0]) == approx(10 / 19)
    for outcome in (rule.seen, rule.unseen):
        assert all(check_tree(term) for term in outcome.posteriors + outcome.shares)


def test_an_impossible_sign_has_no_posterior():
    rule = bayes_rule("ABC", (0.5, 0.5, 0), (0, 0, 1), "E")
    assert rule.seen.posteriors == ()
    assert [float(p) for p in rule.unseen.posteriors] == [0.5, 0.5, 0]


def test_priors_keep_adding_up_to_one():
    assert with_prior((0.5, 0.3, 0.2), 0, 0.75) == (0.75, 0.15, 0.1)
    assert with_prior((1, 0, 0), 0, 0.5) == (0.5, 0.25, 0.25)
    assert with_edge((0.5, 0.3, 0.2), 1, 0.6) == (0.5, 0.1, 0.4)
    assert with_edge((0.5, 0.3, 0.2), 1, 0.1) == (0.5, 0, 0.5)
    assert whole_cases([33.4, 33.3, 33.3]) == [34, 33, 33]


@pytest.mark.parametrize(
    ("priors", "likelihoods"), [((1,), (1,)), ((0.5, 0.6), (1, 1)), ((0.5, 0.5), (1, 2))]
)
def test_impossible_input_is_refused(priors, likelihoods):
    with pytest.raises(Problem):
        bayes_rule("AB"[: len(priors)], priors, likelihoods, "E")
