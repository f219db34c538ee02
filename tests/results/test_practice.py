"""Each wrong answer is worked out here as the student would, apart from the program."""

import math
import statistics
from functools import partial

import pytest

from workbench.engine.work import finish
from workbench.results.practice.check import check, find_term
from workbench.results.view import result_of
from workbench.workspace.classifier import Loss
from workbench.workspace.examples import find_example
from workbench.workspace.fields import replace_path
from workbench.workspace.table_store import TableStore

RIPE_DENSITIES = [0.697, 0.774, 0.634, 0.608, 0.556, 0.403, 0.481, 0.437]


def asking(example, *paths, **changes):
    tables = TableStore()
    scene = find_example(example).scene(tables)
    for name, value in changes.items():
        scene = replace_path(scene, name.replace("__", "."), value)
    trail = [find_term(finish(result_of(scene.document, scene.view, tables)), paths[0])]
    for path in paths[1:]:
        trail.append(next(each for each in trail[-1].operands() if each.path == path))
    work = partial(check, trail=trail, document=scene.document, view=scene.view, tables=tables)
    return lambda typed: finish(work(typed if isinstance(typed, str) else f"{typed:.5g}"))


def causes(verdict):
    return [" + ".join(map(str, cause)) for cause in verdict.causes]


def named(verdict, words):
    return verdict.kind == "explained" and [words in each for each in causes(verdict)] == [True]


def test_an_answer_is_right_to_its_digits_but_one_digit_proves_little():
    answer = asking("watermelon-naive", "prior/0")
    kinds = [answer(typed).kind for typed in ("8/17", "0.47", "47.06%", "0.5", "0.48", "7/17")]
    assert kinds == ["right", "right", "right", "rough", "wrong", "wrong"]


def test_smoothing_and_the_prior():
    # Li Hang's example 4.2. With λ = 1, the classes' scores are 28/459 and 5/153.
    answer = asking("li-hang", "score/0", document__classifier__smoothing=1.0)
    assert answer("28/459").kind == "right"
    assert named(answer("1/15"), "no smoothing")
    assert named(answer(6 / 15 * 3 / 9 * 4 / 9), "an unsmoothed prior")
    assert named(asking("li-hang", "score/0")("28/459"), "Laplace")


def test_causes_that_give_the_same_number_are_all_named():
    verdict = asking("li-hang", "prior/0", document__classifier__smoothing=1.0)("6/15")
    assert causes(verdict) == ["no smoothing (λ = 0)", "an unsmoothed prior"]


def test_n_for_n_minus_one():
    answer = asking("watermelon-naive", "density/7/0", "normal/7/0/sd")
    assert answer(statistics.stdev(RIPE_DENSITIES)).kind == "right"
    assert named(answer(statistics.pstdev(RIPE_DENSITIES)), "n in place of n − 1")
    answer = asking("normal-mean", "normal/unbiased", view__estimation__page="variance")
    assert named(answer(statistics.pvariance([1.2, 0.8, 1.9, 1.3, 0.3])), "n in place of n − 1")


def test_the_base_and_the_sign_alone_and_together():
    answer = asking("watermelon-bic", "score/bic")
    assert answer("125.19").kind == "right"
    assert named(answer(125.189 / math.log(2)), "base 2")
    assert named(answer("-125.19"), "opposite sign")
    assert causes(answer(-125.189 / math.log(2))) == ["logarithms in base 2 + the opposite sign"]
    assert named(asking("watermelon-naive", "weight/prior")(math.log2(8 / 9)), "base 2")
    assert asking("watermelon-naive", "prior/0")(8 / 17 / math.log(2)).kind == "wrong"


@pytest.mark.parametrize(
    ("example", "path", "joint"),
    [
        ("li-hang", "posterior/0", "1/15"),
        ("em-soft", "coins/1/share/A/0", "0.00512"),
        ("rule-alarm", "rule/seen/posterior/0", "0.48"),
        # P(burglary, alarm) = 0.001 × (0.002 × 0.95 + 0.998 × 0.94)
        ("explaining-away", "belief/burglary/0", "0.00094"),
    ],
)
def test_a_joint_for_a_posterior(example, path, joint):
    assert named(
        asking(example, path, view__em__step=1)(joint), "the joint in place of the posterior"
    )


def test_a_transposed_loss():
    losses = (Loss("-1", "1", 5), Loss("1", "-1", 2), Loss("−1", "1", 5), Loss("1", "−1", 2))
    answer = asking("li-hang", "risk/0", document__classifier__losses=losses)
    assert answer(5 * 0.25).kind == "right" and named(answer(2 * 0.25), "transposed loss")


def test_hard_for_soft_and_soft_for_hard():
    shares = {h: 1 / (1 + 0.7**h * 0.3 ** (5 - h) / (0.2**h * 0.8 ** (5 - h))) for h in (1, 2, 3)}
    rounds = [3, 2, 1, 3, 2]
    soft = sum(shares[h] * h for h in rounds) / sum(shares[h] * 5 for h in rounds)
    assert named(asking("em-soft", "coins/1/p/A", view__em__step=2)("5/15"), "hard EM in place")
    assert named(asking("em-hard", "coins/1/p/A", view__em__step=2)(soft), "soft EM in place")


def test_one_estimate_for_another():
    answer = asking("coin-prior-against-data", "coin/map")
    assert named(answer("6/10"), "no prior") and named(answer("8/20"), "mean")


def test_careless_writing():
    answer = asking("watermelon-naive", "score/1")
    assert named(asking("watermelon-naive", "prior/0")("0.470"), "cut off")
    assert named(asking("watermelon-naive", "posterior/0")("99.87"), "% sign")
    # Zhou's book prints this, where the unrounded factors give 6.86 × 10⁻⁵.
    assert named(answer("6.80 × 10⁻⁵"), "rounded first")


def test_it_never_guesses_and_never_gives_the_answer_away():
    answer = asking("li-hang", "score/0", document__classifier__smoothing=1.0)
    # Without smoothing it is 0.0667, which one digit cannot tell from many another mistake.
    for typed in ("0.07", "0.0668", "0.123", "-3/7"):
        verdict = answer(typed)
        assert (verdict.kind, verdict.causes) == ("wrong", ())
        assert not any(map(str.isdigit, str(verdict.words)))
