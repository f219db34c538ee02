"""EM."""

import warnings
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from workbench import formats
from workbench.engine.em.hmm.public import baum_welch, hidden_markov
from workbench.engine.em.hmm.sequences import simulate
from workbench.engine.em.lda.variational import lda
from workbench.engine.em.mixture import run_mixture, seeded_start
from workbench.engine.em.points import generate, listed_points
from workbench.engine.em.stopping import Stopping
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.network.learning.dataset import read_columns
from workbench.engine.network.learning.parameter_em import fit_by_em
from workbench.engine.tables.table import Categories, Table
from workbench.engine.work import finish

from . import peers
from .data import NO_CORPUS, fresh, network_file, sample_file
from .measure import timed
from .row import faster, skipped

ITERATIONS = 20


def rows():
    yield _mixture("Gaussian mixture, 100k × 2, three components, each iteration")
    yield _tables("CPTs of alarm, 5k rows, 20% of cells missing, a run of one iteration")
    for states in (2, 4, 8):
        yield from _baum_welch(states)
    yield _lda(5000, 20, 5)
    yield _lda(2000, 150, 2)


def gapped_sample(network, count, share=0.2):
    random, columns = np.random.default_rng(0), []
    for column in finish(sample_rows(network, count)).columns:
        cells = column.categories
        codes = np.where(random.random(count) < share, cells.size, cells.codes)
        columns.append(replace(column, cells=Categories.of(cells.labels, codes)))
    return Table(tuple(columns))


def fitting_tables(network, table, iterations=1):
    dataset = yield from read_columns(table)
    states = {variable.name: variable.states for variable in network.variables}
    return (yield from fit_by_em(dataset, states, network.arcs, most_iterations=iterations))


def _mixture(work):
    if not (module := peers.sklearn("mixture")):
        return skipped(work, "scikit-learn is not installed")
    # Three components on two clusters are far from converging in this many iterations.
    pairs = generate("overlapping", 100_000, 0)
    start = seeded_start(listed_points(pairs, 2), 3, 0)
    ours = timed(
        lambda points: finish(run_mixture(points, start, False, Stopping(0, ITERATIONS))),
        lambda: listed_points(pairs, 2),
    )
    peer = module.GaussianMixture(
        3,
        tol=0,
        reg_covar=0,
        max_iter=ITERATIONS,
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=np.linalg.inv(start.covariances),
    )
    with warnings.catch_warnings(action="ignore"):
        theirs = timed(lambda: peer.fit(pairs), repeats=3)
    end = ours.answer.end.model
    agrees = np.allclose(end.means, peer.means_) and np.allclose(end.covariances, peer.covariances_)
    each, their_each = ours.seconds / ours.answer.iterations, theirs.seconds / peer.n_iter_
    return faster(work, each, "scikit-learn", their_each, 10, agrees)


def _baum_welch(states, iterations=5):
    work = f"Baum–Welch, one sequence of 100k, {states} states, each iteration"
    if not find_spec("hmmlearn"):
        yield skipped(work, "hmmlearn is not installed")
        return
    random = np.random.default_rng(states)
    shapes = (states, None), (states, states), (6, states)
    truth, start = (
        hidden_markov(*(random.dirichlet(np.ones(size), rows) for size, rows in shapes))
        for _ in range(2)
    )
    sequence = finish(simulate(truth, 100_000, 1, 0)).codes
    # The last step's log-likelihood takes one more E step, which the peer does not make.
    ours = timed(lambda: [*islice(baum_welch(start, [sequence]), iterations)][-1].model)

    def fit(implementation):
        peer = import_module("hmmlearn.hmm").CategoricalHMM(
            states, n_iter=iterations, tol=-1, init_params="", implementation=implementation
        )
        peer.startprob_, peer.transmat_ = start.start, start.transition
        peer.emissionprob_ = start.emission
        return peer.fit(sequence[:, None])

    for implementation, goal in (("log", 3), ("scaling", 1)):
        theirs = timed(fit, lambda name=implementation: name, repeats=3)
        agrees = np.allclose(ours.answer.transition, theirs.answer.transmat_)
        agrees &= np.allclose(ours.answer.emission, theirs.answer.emissionprob_)
        each, their_each = ours.seconds / (iterations + 1), theirs.seconds / iterations
        yield faster(work, each, f"hmmlearn, `{implementation}`", their_each, goal, agrees)


def _lda(documents, length, goal, topics=10, words=3000, iterations=3):
    work = f"LDA, 10 topics, {documents:,} documents of {length} words, each iteration"
    if not (module := peers.sklearn("decomposition")):
        return skipped(work, "scikit-learn is not installed")
    random = np.random.default_rng(0)
    truth = random.dirichlet(np.full(words, 0.05), topics)
    chances = random.dirichlet(np.full(topics, 0.2), documents) @ truth
    counts = csr_array(random.multinomial(length, chances).astype(float))
    # This is the peer's own start. Its tolerance for γ and its priors are ours already.
    start = np.random.RandomState(0).gamma(100, 0.01, (topics, words))
    ours = timed(lambda: [*islice(lda(counts, topics, start=start), iterations)][-1], repeats=2)
    peer = module.LatentDirichletAllocation(topics, max_iter=iterations, random_state=0)
    theirs = timed(lambda: peer.fit(counts), repeats=1)
    # It starts each γ at random, so the two agree only as far as both climb alike. After its last
    # iteration it makes one more E step, which is counted as a whole iteration.
    agrees = np.isclose(ours.answer.bound, -np.log(peer.bound_) * counts.sum(), rtol=0.02)
    each, their_each = ours.seconds / iterations, theirs.seconds / (iterations + 1)
    return faster(work, each, "scikit-learn", their_each, goal, agrees)


def _tables(work):
    gum, path = peers.pyagrum(), network_file("alarm")
    if not (gum and path):
        return skipped(work, NO_CORPUS if gum else "pyAgrum is not installed")
    network, template = formats.read_network(path), gum.loadBN(str(path))
    table = gapped_sample(network, 5000)
    ours = timed(lambda new: finish(fitting_tables(network, new)), lambda: fresh(table))
    learner = gum.BNLearner(str(sample_file(table)), template, ["?"])
    learner.useSmoothingPrior(1.0)
    learner.useEMWithDiffCriterion(1e-12, 0.0)
    learner.EMsetMaxIter(1)
    # Given the graph alone it starts where we do, from the rows that have each family's cells.
    theirs = timed(lambda: learner.learnParameters(template.dag()), repeats=1)

    def agrees(variable):
        cpt = theirs.answer.cpt(variable.name).reorganize([variable.name, *variable.parents[::-1]])
        return np.allclose(variable.cpt, cpt.toarray(), rtol=0, atol=1e-6)

    same = all(agrees(fit.variable) for fit in ours.answer.fits.values())
    return faster(work, ours.seconds, "pyAgrum", theirs.seconds, 200, same)
