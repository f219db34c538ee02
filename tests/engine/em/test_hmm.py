import math
from itertools import islice, pairwise, product

import numpy as np
import pandas as pd
import pytest

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.em.hmm import inference
from workbench.engine.em.hmm.learning import run_hmm
from workbench.engine.em.hmm.model import GAP, TABLE_NAMES, Observations, edges_of
from workbench.engine.em.hmm.public import baum_welch, hidden_markov
from workbench.engine.em.hmm.sequences import recoded, simulate, table_sequences, typed_sequences
from workbench.engine.em.hmm.terms import HmmTerms, terms_of_run
from workbench.engine.em.stopping import Stopping
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish

BOXES = hidden_markov(
    [0.2, 0.4, 0.4],
    [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]],
    [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]],
)
BALLS = [0, 1, 0]


def near(values):
    return pytest.approx(values, abs=5e-7)


def random_model(random, states, symbols, zeros=0.0):
    def rows(*shape):
        values = random.random(shape) * (random.random(shape) >= zeros)
        values[..., 0] += values.sum(axis=-1) == 0
        return values / values.sum(axis=-1, keepdims=True)

    return hidden_markov(rows(states), rows(states, states), rows(states, symbols))


def observed(model, *sequences):
    codes = np.concatenate(sequences)
    return Observations(codes, edges_of([*map(len, sequences)]), model.symbols)


def joints(model, sequence):
    """Every path's joint probability with the symbols."""
    return {
        path: model.start[path[0]]
        * math.prod(model.transition[a, b] for a, b in pairwise(path))
        * math.prod(model.emission[i, o] for i, o in zip(path, sequence, strict=True) if o != GAP)
        for path in product(range(len(model.start)), repeat=len(sequence))
    }


def test_li_hangs_boxes():
    terms = HmmTerms(observed(BOXES, BALLS), [BOXES])
    alpha, beta = (
        np.array([[terms.cell(kind, t, i).value for i in range(3)] for t in range(3)])
        for kind in ("alpha", "beta")
    )
    assert alpha.ravel() == near(
        [0.1, 0.16, 0.28, 0.077, 0.1104, 0.0606, 0.04187, 0.035512, 0.052836]
    )
    assert beta.ravel() == near([0.2451, 0.2622, 0.2277, 0.54, 0.49, 0.57, 1, 1, 1])
    assert [float(BOXES.likelihood(BALLS)), terms.likelihood_backward(0).value] == near(
        [0.130218] * 2
    )
    assert BOXES.posteriors(BALLS)[1] == near([0.319311, 0.415426, 0.265263])
    assert BOXES.posteriors(BALLS).argmax(axis=1).tolist() == [2, 1, 2]
    states, probability = BOXES.viterbi(BALLS)
    assert (states, float(probability)) == ([2, 2, 2], near(0.0147))


@pytest.mark.parametrize("sequences", [[BALLS], BALLS, np.array([BALLS])])
def test_one_step_of_baum_welch_on_the_boxes(sequences):
    model, likelihood = next(baum_welch(BOXES, sequences))
    assert model.start == near([0.188223, 0.322167, 0.489610])
    assert model.transition[0] == near([0.495536, 0.182176, 0.322288])
    assert model.emission[:, 0] == near([0.614857, 0.588811, 0.771448])
    assert [math.exp(likelihood), float(model.likelihood(BALLS))] == near([0.150463] * 2)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("in_logs", [False, True])
def test_all_agrees_with_brute_force(seed, in_logs, monkeypatch):
    """Enough short sequences for several blocks, with zeros in the tables and gaps in the data."""
    if in_logs:
        monkeypatch.setattr(inference, "_is_exact", lambda *_: False)
    random = np.random.default_rng(seed)
    model = random_model(random, 2 + seed % 2, 3, zeros=0.3 * (seed % 3 == 0))
    drawn = finish(simulate(model, 5, 1 + 2 * seed, seed)).codes.reshape(-1, 5)
    sequences = [
        np.where(random.random(5) < 0.1, GAP, row)[: random.integers(1, 6)] for row in drawn
    ]
    data = observed(model, *sequences)
    found, best = finish(inference.smooth(model, data)), finish(inference.viterbi(model, data))
    counts = [np.zeros(model.rows(name).shape) for name in TABLE_NAMES]
    for index, sequence in enumerate(sequences):
        paths, span = joints(model, sequence), data.span(index)
        whole, gamma = sum(paths.values()), np.zeros((len(model.start), len(sequence)))
        for path, joint in paths.items():
            gamma[path, range(len(path))] += joint / whole
            counts[0][0, path[0]] += joint / whole
            np.add.at(counts[1], (list(path[:-1]), list(path[1:])), joint / whole)
            seen = sequence != GAP
            np.add.at(counts[2], (np.array(path)[seen], sequence[seen]), joint / whole)
        assert found.log_likelihoods[index] == pytest.approx(math.log(whole))
        assert found.gamma[:, span] == pytest.approx(gamma)
        assert np.exp(found.log_alpha + found.log_beta)[:, span] == pytest.approx(gamma * whole)
        assert paths[tuple(best.states[span])] == pytest.approx(max(paths.values()))
        assert np.exp(best.log_delta[:, span[-1]].max()) == pytest.approx(max(paths.values()))
    expected, _ = finish(inference.expect(model, data))
    for name, wanted in zip(TABLE_NAMES, counts, strict=True):
        assert expected.rows(name) == pytest.approx(wanted)


@pytest.mark.parametrize("seed", range(5))
def test_all_agrees_with_hmmlearn(seed):
    hmm = pytest.importorskip("hmmlearn.hmm")
    random = np.random.default_rng(seed)
    model = random_model(random, 2 + 2 * seed, 4)
    sequences = [random.integers(4, size=size) for size in (2000, 1, 37, 500)]
    peer = hmm.CategoricalHMM(len(model.start), n_iter=5, tol=-1, init_params="", n_features=4)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = map(
        np.copy, [model.start, model.transition, model.emission]
    )
    long = sequences[0][:, None]
    assert model.likelihood(sequences[0]).log == pytest.approx(peer.score(long))
    assert model.posteriors(sequences[0]) == pytest.approx(peer.predict_proba(long))
    path, probability = model.viterbi(sequences[0])
    logs = np.log(model.transition[path[:-1], path[1:]]).sum() + np.log(model.start[path[0]])
    logs += np.log(model.emission[path, sequences[0]]).sum()
    assert [probability.log, logs] == pytest.approx([peer.decode(long)[0]] * 2, rel=1e-12)
    together = np.concatenate(sequences)[:, None], [*map(len, sequences)]
    steps = list(islice(baum_welch(model, sequences), 5))
    peer.fit(*together)
    assert steps[-1].model.start == pytest.approx(peer.startprob_)
    assert steps[-1].model.transition == pytest.approx(peer.transmat_)
    assert steps[-1].model.emission == pytest.approx(peer.emissionprob_)
    assert steps[-1].log_likelihood == pytest.approx(peer.score(*together))
    assert all(a.log_likelihood < b.log_likelihood for a, b in pairwise(steps))


def test_a_million_symbols_do_not_underflow():
    """Both states give the same symbols, so the answers are known."""
    model = hidden_markov([0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], [[0.25, 0.75]] * 2)
    sequence = np.arange(10**6) % 2
    symbols = 500_000 * math.log(0.25 * 0.75)
    likelihood = model.likelihood(sequence)
    assert likelihood.log == pytest.approx(symbols, rel=1e-10) and "× 10⁻" in str(likelihood)
    assert model.posteriors(sequence)[-1] == pytest.approx([2 / 3, 1 / 3])
    path, best = model.viterbi(sequence)
    assert set(path) == {0}
    assert best.log == pytest.approx(symbols + math.log(0.5) + 999_999 * math.log(0.9), rel=1e-10)
    check_tree(likelihood, most=200)


def test_a_state_that_falls_far_behind_can_still_win():
    model = hidden_markov([0.5, 0.5], np.eye(2), [[0.9, 0.1], [0.1, 0.9]])
    sequence = [0] * 500 + [1] * 1500 + [0] * 500
    wanted = math.log(0.5) + 1000 * math.log(0.1) + 1500 * math.log(0.9)
    assert model.likelihood(sequence).log == pytest.approx(wanted)
    assert model.posteriors(sequence)[:, 1] == pytest.approx(1)
    assert next(baum_welch(model, [sequence])).model.emission[1] == pytest.approx([0.4, 0.6])


def test_an_impossible_sequence_is_named_by_its_place():
    model = hidden_markov([1, 0], [[0.5, 0.5], [0, 1]], np.eye(2))
    sequence = [0] * 70 + [1] * 30 + [0] * 5
    assert float(model.likelihood(sequence)) == 0
    for ask in (model.posteriors, model.viterbi):
        with pytest.raises(Problem, match=r"impossible at time 101: .* “0”"):
            ask(sequence)
    with pytest.raises(Problem, match="time 1 of sequence 2"):
        baum_welch(model, [[0, 1], [1]])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (
            lambda: hidden_markov([1, 0], [[1, 0], [0.5, 0.4]], np.eye(2)),
            "“1” of the transition.*0.9",
        ),
        (
            lambda: hidden_markov([1, 0], np.eye(2), [[2, -1], [0, 1]]),
            "“0” of the emission.*negative",
        ),
        (lambda: hidden_markov([1, 1], np.eye(2), np.eye(2)), "start table sums to 2"),
        (
            lambda: hidden_markov([1, 0], np.eye(3), np.eye(2)),
            r"transition .*\(2, 2\), not \(3, 3\)",
        ),
        (lambda: hidden_markov([1, 0], np.eye(2), [[1], [0, 1]]), "emission must be an array"),
        (lambda: hidden_markov([np.nan, 1], np.eye(2), np.eye(2)), "finite"),
        (lambda: BOXES.likelihood([0, 2]), "time 2 stands 2"),
        (lambda: BOXES.viterbi([0, -1]), "time 2 stands −1"),
        (lambda: BOXES.posteriors([0.5]), "time 1 stands 0.5"),
        (lambda: BOXES.likelihood("010"), "sequence must be"),
        (lambda: BOXES.likelihood([]), "sequence must be"),
        (lambda: baum_welch(BOXES, []), "sequence must be"),
        (lambda: baum_welch(None, [BALLS]), "hidden_markov"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(Problem, match=cause):
        call()


@pytest.mark.parametrize(
    ("typed", "known", "wanted"),
    [
        ("红白红", ["红", "白"], "红 白 红"),
        ("（红，白、红）\n\n", ["红", "白"], "红 白 红"),
        ("RED;white", ["red", "white"], "red white"),
        ("ｈｔ?h", ["H", "T"], "H T – H"),
        ("HTXH", ["H", "T"], "H T X H"),
        ("blue", ["red", "white"], "blue"),
        ("1001101", ["red", "white"], "1 0 0 1 1 0 1"),
        ("10 1 0", ["0", "1", "10"], "10 1 0"),
    ],
)
def test_typed_symbols(typed, known, wanted):
    data = typed_sequences(typed, known)
    assert [data.symbol_at(place) for place in range(len(data))] == wanted.split()


def test_a_symbol_that_the_table_lacks_is_named():
    with pytest.raises(Problem, match="time 2 of sequence 2 stands “blue”"):
        recoded(typed_sequences("red\nred blue", ["red", "white"]), ("red", "white"))


def visits():
    frame = pd.DataFrame({"who": ["b", "a", "b", None, "a", "b"], "saw": [*"xy", None, *"xyy"]})
    return table_sequences(as_table(frame), "saw", "who")


def test_a_column_gathers_its_sequences_in_the_order_of_their_first_rows():
    data = visits()
    assert (data.names, data.origin.rows.tolist()) == (("b", "a"), [0, 2, 5, 1, 4])
    assert "".join(map(data.symbol_at, range(5))) == "x–yyy"


def test_simulated_sequences_have_the_tables_frequencies():
    data = finish(simulate(BOXES, 3, 20_000, 0))
    states = data.truth[1].reshape(-1, 3)
    assert np.bincount(states[:, 0]) / 20_000 == pytest.approx(BOXES.start, abs=0.015)
    assert np.mean(states[states[:, 1] == 0, 2] == 2) == pytest.approx(0.3, abs=0.015)
    assert np.mean((data.codes.reshape(-1, 3) == BALLS).all(axis=1)) == pytest.approx(
        0.130, abs=0.01
    )


@pytest.mark.parametrize("source", ["typed", "table", "long table"])
def test_every_number_opens(source):
    data = observed(BOXES, BALLS) if source == "typed" else visits()
    if source == "long table":
        symbols = np.random.default_rng(0).choice([*"xy"], 420)
        data = table_sequences(as_table(pd.DataFrame({"saw": symbols})), "saw", None)
    run = finish(run_hmm(BOXES, data, Stopping(most=2)))
    terms = terms_of_run(run, {})
    roots = [terms.log_likelihood(2), *(terms.entry(2, name, 0, 1) for name in TABLE_NAMES)]
    typed = HmmTerms(data, [BOXES], best=finish(inference.viterbi(BOXES, data)))
    roots += [typed.best_path(0), typed.likelihood_backward(0), typed.gamma(0, 1, 2)]
    assert sum(check_tree(root, most=1500) for root in roots) > 100
