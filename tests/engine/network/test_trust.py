"""Gaps, tiers, BDeu and the bootstrap."""

import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from tests.engine.network.cases import SAMPLES, asia, watermelon
from tests.term_checks import check_tree
from workbench import engine
from workbench.engine.network.inference.sampling import sample_rows
from workbench.engine.network.learning.bootstrap import Strengths, arc_strength
from workbench.engine.network.learning.constraints import Constraints
from workbench.engine.network.learning.fitted import fit_network
from workbench.engine.work import finish


@pytest.fixture(scope="module")
def rows():
    return finish(sample_rows(asia(), 2000)).frame.drop(columns="asia")


def skeleton(arcs):
    return set(map(frozenset, arcs))


def test_bdeu_has_the_reference_values():
    melons = watermelon()
    naive = [("好瓜", name) for name in melons if name != "好瓜"]
    assert float(engine.score(melons, []).bdeu) == pytest.approx(-128.393557)
    assert float(engine.score(melons, naive).bdeu) == pytest.approx(-134.256473)


def test_bdeu_is_the_product_of_each_rows_prediction_from_those_before():
    melons, seen, log = watermelon()[["纹理", "好瓜"]], Counter(), 0
    for done, (texture, ripe) in enumerate(melons.itertuples(index=False)):
        log += math.log((seen[texture] + 1 / 3) / (done + 1))
        log += math.log((seen[texture, ripe] + 1 / 6) / (seen[texture] + 1 / 3))
        seen.update([texture, (texture, ripe)])
    for arc in ("纹理", "好瓜"), ("好瓜", "纹理"):
        assert float(engine.score(melons, [arc]).bdeu) == pytest.approx(log)


def test_structural_em_learns_where_no_row_is_complete(rows):
    gaps = np.random.default_rng(0).integers(rows.shape[1], size=(len(rows), 1))
    gapped = rows.mask(gaps == np.arange(rows.shape[1]))
    with pytest.raises(engine.Problem, match="No row has a value for every node"):
        engine.learn_structure(gapped)
    found = engine.learn_structure(gapped, missing="em")
    assert len(skeleton(found) ^ skeleton(engine.learn_structure(rows))) <= 1
    assert found == engine.learn_structure(gapped, missing="em")


def test_structural_em_gets_past_the_weak_draws_of_an_empty_graph():
    melons = pd.read_csv(SAMPLES / "watermelon-missing.en.csv", na_values=["?", "-"]).iloc[:, 1:]
    assert frozenset(["navel", "touch"]) in skeleton(engine.learn_structure(melons, missing="em"))


@pytest.mark.parametrize("score", ["bic", "aic", "bdeu"])
def test_no_arc_leads_to_an_earlier_tier(rows, score):
    tiers = [["xray", "dysp"], ["either", "bronc"], ["lung", "tub"]]
    place = {node: index for index, tier in enumerate(tiers) for node in tier}
    found = engine.learn_structure(rows, score=score, tiers=tiers, required=[("smoke", "xray")])
    assert {("xray", "either"), ("dysp", "bronc"), ("smoke", "xray")} <= set(found)
    assert all(place[a] <= place[b] for a, b in found if a in place and b in place)


def test_tiers_are_checked(rows):
    with pytest.raises(engine.Problem, match="two tiers"):
        engine.learn_structure(rows, tiers=[["tub"], ["tub"]])
    with pytest.raises(engine.Problem, match="rules it out"):
        engine.learn_structure(rows, tiers=[["tub"], ["lung"]], required=[("lung", "tub")])


def test_the_bootstrap_tells_a_real_arc_from_noise_and_leaves_its_direction_open():
    random = np.random.default_rng(0)
    a, noise = random.integers(2, size=(2, 400))
    frame = pd.DataFrame({"a": a, "b": a ^ (random.random(400) < 0.1), "noise": noise}).astype(str)
    found = arc_strength(frame, 30).set_index(["parent", "child"])
    assert found.strength["a", "b"] == 1 and 0.4 < found.direction["a", "b"] < 0.6
    assert (found.strength.iloc[2:] < 0.3).all()
    ordered = arc_strength(frame, 10, tiers=[["b"], ["a"]]).set_index(["parent", "child"])
    assert ordered.direction["b", "a"] == 1


def test_the_bootstrap_does_not_make_smoking_a_common_effect():
    found = arc_strength(pd.read_csv(SAMPLES / "asia.en.csv"), 30).set_index(["parent", "child"])
    assert min(found.direction["lung", "smoke"], found.direction["bronc", "smoke"]) < 0.5
    assert found.direction["lung", "either"] > 0.9


def test_the_averaged_network_drops_the_weakest_arc_of_a_cycle():
    forward = Counter({("a", "b"): 9, ("b", "c"): 8, ("c", "a"): 7, ("a", "d"): 4})
    found = Strengths(tuple("abcd"), 10, forward, Counter())
    assert found.averaged(0.5, Constraints(), []) == [("a", "b"), ("b", "c")]
    assert ("a", "d") in found.averaged(0.4, Constraints(), [])
    assert check_tree(found.strength_term(("a", "b"))) and found.strength(("b", "a")) == 0.9


def test_an_open_direction_makes_no_v_structure():
    found = Strengths(tuple("abc"), 10, Counter({("a", "b"): 9}), Counter({frozenset("bc"): 10}))
    assert found.averaged(0.5, Constraints(), [("c", "b")]) == [("a", "b"), ("b", "c")]


def test_a_network_is_fitted_by_counting():
    melons = watermelon()
    ripe = fit_network(melons, [("纹理", "好瓜")], smoothing=0)["好瓜"]
    shares = pd.crosstab(melons["纹理"], melons["好瓜"], normalize="index")
    assert ripe.cpt == pytest.approx(shares.loc[melons["纹理"].unique(), list(ripe.states)].values)
