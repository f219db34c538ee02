import itertools
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from workbench.engine import Problem
from workbench.engine.network.equivalence import compare
from workbench.engine.network.graph import cycle_closed_by, topological_order
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.network.learning import neighbours
from workbench.engine.network.learning.climbing import learn
from workbench.engine.network.learning.constraints import Constraints
from workbench.engine.network.learning.dataset import read_columns
from workbench.engine.network.learning.scoring import Scorer, score
from workbench.engine.network.learning.search import Search
from workbench.engine.network.learning.structure import learn_structure
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish

from .cases import SAMPLES, asia, random_network, watermelon


def search_on(data, *arguments):
    return Search(Scorer(finish(read_columns(as_table(data)))), *arguments)


@pytest.mark.parametrize("seed", range(5))
def test_learn_finds_the_best_of_all_graphs(seed):
    arcs = learn_structure(watermelon(), seed=seed)
    assert score(watermelon(), arcs).bic == pytest.approx(119.360013, abs=1e-6)


@pytest.mark.parametrize("most_work", [0, 160])
@pytest.mark.parametrize("criterion", ["aic", "bic"])
@pytest.mark.parametrize("seed", range(4))
def test_the_best_edits_are_those_of_brute_force(seed, criterion, most_work, monkeypatch):
    monkeypatch.setattr(neighbours, "_MOST_WORK", most_work)
    table = finish(sample_rows(random_network(seed, zeros=0.1, least_states=4), 700))
    arcs = random_network(seed + 9).arcs
    nodes = list(table.kinds)
    options = [[a for a in arcs if a != arc] for arc in arcs]
    for arc in itertools.permutations(nodes, 2):
        others = [a for a in arcs if a != arc[::-1]]
        if arc not in arcs and not cycle_closed_by(others, arc):
            options.append([*others, arc])
    now = score(table, arcs).by(criterion)
    expected = sorted(score(table, option).by(criterion) - now for option in options)
    edits = finish(search_on(table, criterion).best_edits(arcs, 5))
    assert [edit.change for edit in edits] == pytest.approx(expected[:5], abs=1e-6)
    for edit in edits:
        after = score(table, edit.applied(arcs)).by(criterion)
        assert after - now == pytest.approx(edit.change, abs=1e-6)


def test_greedy_steps_fall_to_where_greedy_search_ends():
    table = finish(sample_rows(asia(), 2000))
    steps = finish(search_on(table).greedy_steps())
    assert [step.score for step in steps] == pytest.approx(
        [score(table, s.arcs).bic for s in steps]
    )
    assert all(a.score > b.score for a, b in itertools.pairwise(steps))
    assert set(steps[-1].arcs) == set(learn_structure(table, method="greedy"))


def test_asia_is_learned_back_as_far_as_data_can_tell():
    found = compare(asia().arcs, learn_structure(finish(sample_rows(asia(), 70_000))))
    assert (found.missing, found.extra, found.reversed) == ((), (), found.undecidable)


def test_the_tree_is_the_likeliest_of_all_trees():
    frame = watermelon().iloc[:, :5]
    root, *others = frame.columns
    best = -np.inf
    for parents in itertools.product(frame.columns, repeat=len(others)):
        arcs = list(zip(parents, others, strict=True))
        if not any(cycle_closed_by(arcs, arc) for arc in arcs):
            best = max(best, score(frame, arcs).log_likelihood)
    found = learn_structure(frame, method="tree")
    assert (len(found), found[0][0]) == (4, root)
    assert score(frame, found).log_likelihood == pytest.approx(best)


@pytest.mark.parametrize("method", ["greedy", "iterated"])
def test_constraints_hold(method):
    rules = Constraints((("xray", "asia"),), (("smoke", "bronc"), ("bronc", "smoke")), 1)
    search = search_on(finish(sample_rows(asia(), 2000)), "bic", rules)
    arcs = finish(learn(search, method, start=asia().arcs))
    topological_order(search.nodes, arcs)
    assert ("xray", "asia") in arcs
    assert not set(rules.forbidden) & set(arcs)
    assert len({child for _, child in arcs}) == len(arcs) > 4


def test_constraints_that_contradict_each_other_are_a_problem():
    arc = ("色泽", "根蒂")
    for rules in (Constraints((arc,), (arc,)), Constraints((arc,), (), 0)):
        with pytest.raises(Problem, match="is required, but"):
            finish(learn(search_on(watermelon(), "bic", rules)))
    with pytest.raises(Problem, match="cycle"):
        finish(learn(search_on(watermelon(), "bic", Constraints((arc, arc[::-1])))))


@pytest.mark.parametrize("method", ["greedy", "iterated", "tree"])
def test_odd_columns_do_no_harm(method):
    many = [f"v{i % 40}" for i in range(400)]
    frame = pd.DataFrame({"many": many, "parity": [i % 2 for i in range(400)], "same": "x"})
    assert {"many", "parity"} in [set(arc) for arc in learn_structure(frame, method=method)]
    assert learn_structure(frame, ["same"], method) == []
    with pytest.raises(Problem, match="nothing to score"):
        learn_structure(frame, [], method)


def test_a_new_process_finds_the_same_arcs():
    script = (
        "from tests.engine.network.cases import watermelon;"
        "from workbench.engine import learn_structure;"
        "print(ascii(learn_structure(watermelon(), seed=3)))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    found = subprocess.check_output(
        [sys.executable, "-c", script], cwd=SAMPLES.parent, env=environment, text=True
    )
    assert found.strip() == ascii(learn_structure(watermelon(), seed=3))
