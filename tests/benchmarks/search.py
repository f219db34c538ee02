"""Scores and structure search, on 20,000 sampled rows."""

import math
from functools import partial
from statistics import fmean

from workbench import engine, formats
from workbench.engine.network.equivalence import reversible_arcs
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.work import finish

from . import peers
from .data import NO_CORPUS, fresh, network_file, sample_file
from .measure import Timed, timed
from .row import Row, faster, skipped

SAMPLES = 5
MOST_WRONG_EDGES = {"alarm": 8, "hepar2": None}


def rows():
    gum = peers.pyagrum()
    for name in MOST_WRONG_EDGES:
        if not (path := network_file(name)):
            yield skipped(name, NO_CORPUS)
            continue
        network = formats.read_network(path)
        tables = [finish(sample_rows(network, 20_000, seed)) for seed in range(SAMPLES)]
        files = list(map(sample_file, tables))
        ours = [_learn(table, "iterated", repeats=2) for table in tables]
        theirs = {}
        if gum:
            theirs["pyAgrum greedy"] = greedy = [_pyagrum_learn(gum, file) for file in files]
            yield _score(gum, name, network, tables[0], files[0])
            yield _greedy(name, tables, greedy)
            yield faster(f"Default search, {name}", _time(ours), "pyAgrum greedy", _time(greedy), 1)
        else:
            yield skipped(f"Score and search times, {name}", "pyAgrum is not installed")
        if peers.bnlearn("version"):
            for method in ("hc", "tabu"):
                theirs[f"bnlearn {method}"] = [_bnlearn_learn(method, file) for file in files]
        else:
            yield skipped(f"Default search against bnlearn, {name}", "bnlearn is not installed")
        if theirs:
            yield from _quality(name, network, tables, ours, theirs)


def _time(runs):
    return fmean(run.seconds for run in runs)


def _learn(table, method, repeats):
    return timed(partial(engine.learn_structure, method=method), partial(fresh, table), repeats)


def _learner(gum, file):
    learner = gum.BNLearner(str(file))
    learner.useScoreBIC()
    learner.useNoPrior()
    learner.useGreedyHillClimbing()
    return learner


def _pyagrum_learn(gum, file):
    def work(learner):
        return [tuple(map(learner.nameFromId, arc)) for arc in sorted(learner.learnDAG().arcs())]

    return timed(work, partial(_learner, gum, file), repeats=2, budget=1)


def _bnlearn_learn(method, file):
    seconds, *arcs = peers.bnlearn(method, file)
    return Timed(float(seconds), [tuple(arc.split()) for arc in arcs])


def _score(gum, name, network, table, file):
    def work(learner):
        return sum(learner.score(v.name, list(v.parents)) for v in network.variables)

    arcs = network.arcs
    ours = timed(lambda new: engine.score(new, arcs).bic, partial(fresh, table), repeats=9)
    theirs = timed(work, partial(_learner, gum, file))
    # Its scores are in base 2, and higher is better.
    agrees = math.isclose(ours.answer, -theirs.answer * math.log(2), rel_tol=1e-9)
    return faster(f"BIC of a graph, {name}", ours.seconds, "pyAgrum", theirs.seconds, 1.5, agrees)


def _greedy(name, tables, theirs):
    ours = [_learn(table, "greedy", repeats=3) for table in tables]
    # Ties between equivalent arcs send the two climbs to different optima of about one height.
    agrees = math.isclose(_bic(tables, ours), _bic(tables, theirs), rel_tol=0.01)
    return faster(f"Greedy search, {name}", _time(ours), "pyAgrum", _time(theirs), 5, agrees)


def _bic(tables, runs):
    return fmean(engine.score(t, run.answer).bic for t, run in zip(tables, runs, strict=True))


def _quality(name, network, tables, ours, theirs):
    truth = _bic(tables, [Timed(0, network.arcs)] * len(tables))
    own, *others = (_bic(tables, runs) - truth for runs in (ours, *theirs.values()))
    listed = ", ".join(f"{peer}: {bic:+,.0f}" for peer, bic in zip(theirs, others, strict=True))
    work = f"Default search, {name}: BIC above the true graph's"
    yield Row(work, f"{own:+,.0f}", listed, "", "the lowest", own < min(others))

    def wrong(runs):
        return fmean(_wrong_edges(network.arcs, run.answer) for run in runs)

    listed = ", ".join(f"{peer}: {wrong(runs):.1f}" for peer, runs in theirs.items())
    goal = (f"≤ {most}", wrong(ours) <= most) if (most := MOST_WRONG_EDGES[name]) else ()
    yield Row(f"Default search, {name}: wrong edges", f"{wrong(ours):.1f}", listed, "", *goal)


def _wrong_edges(true, learned):
    """The structural Hamming distance between the two equivalence classes."""

    def edges(arcs):
        free = set(reversible_arcs(arcs))
        return {frozenset(arc): "either way" if arc in free else arc for arc in arcs}

    first, second = edges(true), edges(learned)
    return sum(first.get(edge) != second.get(edge) for edge in first | second)
