import math
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.em.bound import bound, gap, section
from workbench.engine.em.coin_terms import CoinTerms
from workbench.engine.em.coins import Method, notes, run_coins, two_coin_em
from workbench.engine.em.landscape import ELSEWHERE, destinations, relief, surface
from workbench.engine.em.rounds import counted_rounds, listed_rounds, parse_rounds
from workbench.engine.em.stopping import Stopping
from workbench.engine.work import finish

FIVE = listed_rounds(parse_rounds("HHTHT A; TTHHT B; HTTTT A; HTTHH B; THHTT A"))
TEN = counted_rounds([5, 9, 8, 4, 7], 10)

chances = st.sampled_from([0.0, 1.0, 0.5]) | st.floats(0.001, 0.999)
starts = st.tuples(chances, chances)
any_round = st.integers(1, 30).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))
any_rounds = st.lists(any_round, min_size=1, max_size=6).map(
    lambda pairs: counted_rounds(*zip(*pairs, strict=True))
)


def run(rounds, start, hard=False, learn=False, most=200):
    return finish(run_coins(rounds, start, Method(hard, learn, Stopping(most=most))))


def plain_likelihood(rounds, pa, pb, weight=0.5):
    return sum(
        math.log(weight * pa**h * (1 - pa) ** (n - h) + (1 - weight) * pb**h * (1 - pb) ** (n - h))
        for h, n in zip(rounds.heads, rounds.tosses, strict=True)
    )


def near(*values):
    return pytest.approx(values, abs=6e-7)


def test_hard_em_stays_where_its_first_step_lands():
    steps = list(two_coin_em([3, 2, 1, 3, 2], tosses=5, start=(0.2, 0.7), hard=True))
    assert [(step.pa, step.pb) for step in steps] == [(5 / 15, 6 / 10)] * 2
    assert {type(value) for value in steps[0]} == {float}
    assert steps[0].log_likelihood == pytest.approx(plain_likelihood(FIVE, 1 / 3, 0.6))


def test_hard_e_table_and_fractions():
    terms = CoinTerms(run(FIVE, (0.2, 0.7), hard=True))
    if_a, if_b = ([terms.if_coin(0, i, coin).value for i in range(5)] for coin in (0, 1))
    assert if_a == near(0.00512, 0.02048, 0.08192, 0.00512, 0.02048)
    assert if_b == near(0.03087, 0.01323, 0.00567, 0.03087, 0.01323)
    assert [terms.share(1, i, 0).value for i in range(5)] == [0, 1, 1, 0, 1]
    assert [terms.chance(1, coin).fraction() for coin in (0, 1)] == ["5/15", "6/10"]
    assert [terms.known(coin).fraction() for coin in (0, 1)] == ["6/15", "5/10"]
    assert "changed nothing" in str(terms.run.reason)


def test_soft_em_merges_the_coins_of_the_five_rounds():
    steps = [step[:2] for step in two_coin_em([3, 2, 1, 3, 2], tosses=5, start=(0.2, 0.7))]
    assert steps[0] == near(0.346548, 0.528706)
    assert steps[1] == near(0.399568, 0.479724)
    assert steps[-1] == pytest.approx((0.44, 0.44), abs=1e-7)
    soft = run(FIVE, (0.2, 0.7))
    shares = [round(CoinTerms(soft).share(1, i, 0).value, 4) for i in range(5)]
    assert shares == [0.1423, 0.6075, 0.9353, 0.1423, 0.6075]
    assert "end equal" in str(notes(soft)[0])


def test_do_and_batzoglou():
    steps = [step[:2] for step in two_coin_em([5, 9, 8, 4, 7], tosses=10, start=(0.6, 0.5))]
    assert steps[0] == near(0.713012, 0.581339)
    assert steps[9] == near(0.796744, 0.519659)
    assert steps[-1] == near(0.796789, 0.519583)


def test_learned_weight_reaches_the_maximum_that_an_optimiser_finds():
    from scipy.optimize import minimize

    rounds = counted_rounds([1, 2, 0, 18, 3, 1, 9], [10, 12, 5, 20, 20, 7, 10])
    end = run(rounds, (0.3, 0.6), learn=True).steps[-1]
    found = minimize(
        lambda theta: -plain_likelihood(rounds, *theta), [0.3, 0.6, 0.5], bounds=[(0.01, 0.99)] * 3
    )
    assert end[:3] == pytest.approx(found.x, abs=1e-4)


def test_a_tie_goes_to_a_despite_rounding():
    for p in np.arange(1, 50) / 100:
        for start in (p, 1 - p), (1 - p, p):
            tied = run(counted_rounds([3], 6), start, hard=True)
            assert tied.shares(1)[0, 0] == CoinTerms(tied).share(1, 0, 0).value == 1


def test_the_limit_is_given_as_the_reason():
    stopped = run(TEN, (0.6, 0.5), most=3)
    assert stopped.iterations == 3
    assert "limit of 3 iterations" in str(stopped.reason)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("start", [(0, 1), (0, 0), (1, 1), (0, 0.5), (0.5, 1), (0.3, 0.3)])
def test_awkward_starts_give_finite_steps_and_a_note(start, hard):
    found = run(FIVE, start, hard)
    assert np.isfinite(found.steps[1:]).all()
    assert notes(found)


def test_long_rounds_do_not_underflow():
    terms = CoinTerms(run(counted_rounds([300_000, 700_000], 10**6), (0.4, 0.5)))
    assert terms.run.steps[-1][:2] == near(0.3, 0.7)
    assert "10⁻" in terms.if_coin(0, 0, 0).text()
    check_tree(terms.log_likelihood(1))


@pytest.mark.parametrize(
    ("heads", "tosses", "start", "cause"),
    [
        ([3, 6], 5, (0.2, 0.7), "Round 2 has 6 heads in 5 tosses"),
        ([-1], 5, (0.2, 0.7), "Round 1"),
        ([1.5], 5, (0.2, 0.7), "whole numbers"),
        ([math.nan], 5, (0.2, 0.7), "Round 1"),
        ([0], 0, (0.2, 0.7), "Round 1"),
        (["many"], 5, (0.2, 0.7), "as numbers"),
        ([], 5, (0.2, 0.7), "no rounds"),
        ([1, 2], [5], (0.2, 0.7), "heads for 2 rounds"),
        ([1], 5, (0.2, 1.1), "between 0 and 1"),
        ([1], 5, (math.nan, 0.1), "between 0 and 1"),
    ],
)
def test_bad_input_is_refused_at_the_call(heads, tosses, start, cause):
    with pytest.raises(Problem, match=cause):
        two_coin_em(heads, tosses, start)


@given(any_rounds, starts, st.booleans())
def test_soft_em_never_lowers_the_log_likelihood(rounds, start, learn):
    for before, after in pairwise(run(rounds, start, learn=learn, most=40).steps):
        assert after.log_likelihood >= before.log_likelihood - 1e-9


@given(any_rounds, starts, st.booleans(), st.booleans())
def test_the_bound_never_exceeds_the_log_likelihood_and_peaks_at_the_new_theta(
    rounds, start, hard, learn
):
    found = run(rounds, start, hard, learn, most=4)
    for t in range(1, len(found.steps)):
        line = section(found, t)
        assert (line.bound <= line.log_likelihood + 1e-9).all()
        assert line.bound.max() == pytest.approx(bound(CoinTerms(found), t, True).value, abs=1e-7)
        if not hard:
            touching = bound(CoinTerms(found), t, False).value
            assert touching == pytest.approx(found.steps[t - 1].log_likelihood, abs=1e-9)


def test_hard_em_leaves_a_gap():
    pairs = [(512, 3087), (2048, 1323), (8192, 567), (512, 3087), (2048, 1323)]
    expected = sum(math.log(sum(pair) / max(pair)) for pair in pairs)
    assert gap(CoinTerms(run(FIVE, (0.2, 0.7), True)), 1).value == pytest.approx(expected)


@given(any_rounds, starts, st.booleans(), st.booleans())
def test_every_term_agrees_with_its_parts(rounds, start, hard, learn):
    terms = CoinTerms(run(rounds, start, hard, learn, most=2))
    t = terms.run.iterations
    roots = [terms.log_likelihood(t), terms.expected("heads", t, 1), bound(terms, t, True)]
    for root in filter(None, [*roots, gap(terms, 1)]):
        check_tree(root, most=400)


def test_the_surface_is_the_plain_formula():
    heights = finish(surface(TEN, 0.3, size=10))
    assert heights[2, 7] == pytest.approx(plain_likelihood(TEN, 0.75, 0.25, 0.3))
    assert relief(heights).argmax() == heights.argmax()


def test_the_surface_of_long_rounds_does_not_underflow():
    heights = finish(surface(counted_rounds([950], 1000), 0.3, size=10))
    assert heights[0, 0] == pytest.approx(950 * np.log(0.05) + 50 * np.log(0.95))


@pytest.mark.parametrize("hard", [False, True])
def test_the_map_agrees_with_single_runs(hard):
    found = finish(destinations(TEN, Method(hard)))
    assert ELSEWHERE not in found.labels
    assert sum(end.starts.value for end in found.ends) == pytest.approx(1)
    for row, column in product(range(2, 96, 12), range(7, 96, 12)):
        own = run(TEN, ((column + 0.5) / 96, (row + 0.5) / 96), hard).steps[-1]
        end = found.ends[found.labels[row, column]]
        for coin in {0, 1} - {end.idle}:
            assert own[coin] == pytest.approx(end.terms.run.steps[-1][coin], abs=0.01)
    assert hard or [end.starts.value for end in found.ends] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("start", "end"),
    [((0.5, 0.5, 0.5), (0.5, 0.6, 0.6)), ((0.4, 0.6, 0.7), (0.406417, 0.536842, 0.643243))],
)
def test_li_hangs_three_coins(start, end):
    tosses = [1, 1, 0, 1, 0, 0, 1, 0, 1, 1]
    *_, last = two_coin_em(tosses, 1, start[1:], weight=start[0], learn_weight=True)
    assert (last.weight, last.pa, last.pb) == pytest.approx(end, abs=1e-6)
    assert last.weight * last.pa + (1 - last.weight) * last.pb == pytest.approx(0.6)


def test_a_fixed_weight_stays_and_tilts_the_shares():
    pa, _, weight, _ = next(two_coin_em([1, 0], 1, (0.5, 0.25), False, 0.2))
    assert (pa, weight) == pytest.approx(((1 / 3) / (1 / 3 + 1 / 7), 0.2))
    for bad in ({"weight": 1.5}, {"weight": "half"}, {"learn_weight": "yes"}):
        with pytest.raises(Problem, match="weight"):
            two_coin_em([1, 0], 1, **bad)
