import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.classifier import scoring
from workbench.engine.classifier.as_network import as_network
from workbench.engine.classifier.information import information_term
from workbench.engine.classifier.model import aode, kdb, naive_bayes, ode, spode, tan
from workbench.engine.classifier.pairs import count_pairs
from workbench.engine.classifier.settings import Tuning
from workbench.engine.counting import count
from workbench.engine.tables.table import Categories, Column, Table
from workbench.engine.work import finish

from .tables import FAMILIES, T, model_of, random_frame, typed

WIDE = pd.DataFrame({name: list("stuvw") * 4 for name in "abcdefghijkl"})
PICKED = (("a", ("b", "c")), ("d", ("a",)))


def chance(model, case, label="Y"):
    """The posterior, which the explanation and the bulk prediction must agree on."""
    found = float(model.explain(case).posterior[label])
    assert model.predict_proba(pd.DataFrame([case]))[label][0] == approx(found)
    return found


def with_numbers(values, classes):
    labels = sorted(set(classes))
    codes = Categories.of(labels, np.array([labels.index(c) for c in classes]))
    return Table(
        (Column("x", "numeric", np.array(values, float)), Column("c", "categorical", codes))
    )


def test_a_value_never_seen_is_left_out_with_a_note():
    model, case = naive_bayes(T, "class"), {"colour": "blue", "size": "big"}
    assert chance(model, case) == approx(8 / 13)
    assert "blue" in str(model.explain(case).notes[0])


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, "?"])
def test_a_missing_value(missing):
    assert chance(naive_bayes(T, "class"), {"colour": missing, "size": "big"}) == approx(8 / 13)


def test_columns_and_labels_match_by_name():
    for rows in (
        typed("size,colour", "small,green big,red"),
        typed("SIZE,Colour", "Small,GREEN big,Red"),
    ):
        found = naive_bayes(T, "class").predict_proba(rows.set_axis([7, 9]))
        assert found["Y"].to_dict() == approx({7: 0.3626, 9: 0.7934}, abs=1e-4)


def test_no_state_is_left_over_from_another_table():
    for frame, label in (T, "Y"), (T.replace({"Y": "P", "N": "Q"}), "P"), (T, "Y"):
        assert chance(
            naive_bayes(frame, "class"), {"colour": "red", "size": "big"}, label
        ) == approx(96 / 121)


def test_zero_variance():
    model = naive_bayes(with_numbers([1, 1, 2, 4], "AABB"), "c")
    assert [model.explain({"x": x}).decision for x in (1, 3, -1e90)] == ["A", "B", "B"]
    check_tree(model.explain({"x": 3}).posterior["A"])


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("value", [5, 0.1])
def test_a_constant_column_gives_the_prior(family, value):
    model = model_of(with_numbers([value] * 4, "AAAB"), "c", family, features=("x",))
    assert [chance(model, {"x": x}, "A") for x in (value, 1e9)] == approx([2 / 3] * 2)


@pytest.mark.parametrize("family", FAMILIES)
def test_an_empty_column_gives_the_prior(family):
    assert chance(
        model_of(with_numbers([np.nan] * 4, "AAAB"), "c", family, features=("x",)), {"x": 1}, "A"
    ) == approx(2 / 3)


def test_a_near_certainty_does_not_read_as_certain():
    why = naive_bayes(with_numbers([1, 1, 2, 4], "AABB"), "c").explain({"x": 3})
    assert [term.text() for term in why.posterior.values()] == ["<0.01%", ">99.99%"]


def test_none_is_a_category():
    frame = pd.DataFrame({"pain": ["None", "None", "Mild", None], "class": list("YYNN")})
    assert chance(naive_bayes(frame, "class"), {"pain": "None"}) == approx(9 / 13)


def test_when_every_class_scores_zero_there_is_no_decision():
    model = naive_bayes(typed("a,b,class", "u,s,Y v,t,N"), "class", smoothing=0)
    why = model.explain({"a": "u", "b": "t"})
    assert (why.decision, why.posterior) == (None, {})
    assert "smoothing" in str(why.warnings[0])
    assert model.predict_proba(typed("a,b", "u,t")).isna().all(axis=None)


def test_a_condition_that_no_row_meets_gives_a_uniform_factor():
    model = ode(T, "class", smoothing=0, parents={"size": ["colour"]})
    why = model.explain({"colour": "red", "size": "big"})
    assert why.products[0].factors[2].terms[why.classes.index("N")].fraction() == "1/2"
    assert "uniform" in str(why.notes[0])


def test_an_unknown_parent_leaves_the_known_ones():
    frame, case = random_frame(1), {"a": "s", "c": "t"}
    both, one = (ode(frame, "class", parents={"a": parents}) for parents in (["b", "c"], ["c"]))
    assert chance(both, case, "P") == approx(chance(one, case, "P"))


def test_a_long_product_does_not_underflow():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.choice(list("abcdefghij"), (60, 400))).add_prefix("x")
    frame["class"] = list("YN") * 30
    model = naive_bayes(frame, "class")
    assert 0 < chance(model, frame.iloc[1].to_dict()) < 1
    assert model.explain(frame.iloc[1]).scores["Y"].log < -800


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("tuning", [Tuning(), Tuning(0), Tuning(min_support=14)])
def test_plain_products_equal_sums_of_logarithms(family, tuning, monkeypatch):
    binned = ("x", "width"), ("y", "width")
    model = model_of(random_frame(3), "class", family, tuning, parents=PICKED, treatments=binned)
    rows = random_frame(4, 4000, gaps=0.4)
    plain = model.predict_proba(rows).to_numpy()
    monkeypatch.setattr(scoring, "TINY_LOG", 0)
    np.testing.assert_allclose(model.predict_proba(rows), plain, atol=1e-12)


def test_a_long_product_does_not_underflow_in_bulk():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.choice(list("abcdefghij"), (60, 400))).add_prefix("x")
    model = naive_bayes(frame.assign(c=list("YN") * 30), "c")
    assert model.predict_proba(frame)["Y"][1] == approx(chance(model, frame.iloc[1].to_dict()))


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=8)
@given(
    st.integers(0, 999),
    st.builds(
        Tuning,
        st.sampled_from([0, 0.5, 1]),
        st.booleans(),
        st.booleans(),
        st.sampled_from([1, 12]),
        st.sampled_from([None, (5, 1, 2)]),
    ),
    st.sampled_from(["density", "mdl", "width"]),
)
def test_one_row_explained_equals_the_bulk_prediction(family, seed, tuning, treatment):
    model = model_of(
        random_frame(seed), "class", family, tuning, parents=PICKED, treatments=(("x", treatment),)
    )
    # So many rows that the look-up tables are packed.
    rows = random_frame(seed + 1, 4000, gaps=0.25)
    bulk = model.predict_proba(rows)
    for row in range(2, 8):
        why = model.explain(rows.iloc[row])
        explained = [float(term) for term in why.posterior.values()]
        assert explained == approx(bulk.iloc[row].dropna().tolist())
        assert all(map(str, why.notes + why.warnings))
    for root in (why.risks or why.scores)["P"], why.leading.logarithm(0):
        check_tree(root)


def test_the_weights_of_evidence_add_up_to_the_log_odds():
    why = naive_bayes(random_frame(3), "class").explain(random_frame(4).iloc[0])
    first, second = why.ranking[:2]
    weights = [factor.weight(first, second, why.events) for factor in why.leading.factors]
    totals = why.leading.totals
    assert sum(map(float, weights)) == approx(totals[first].log - totals[second].log)
    assert all(map(check_tree, weights))


def test_naive_bayes_agrees_with_scikit_learn():
    peer = pytest.importorskip("sklearn.naive_bayes")
    frame, tuning = random_frame(5, 5000, gaps=0), Tuning(0.5, smooth_prior=False, sample_sd=False)
    codes = frame[list("abcd")].apply(lambda column: pd.factorize(column)[0])
    for theirs, x in (
        (peer.CategoricalNB(alpha=0.5), codes),
        (peer.GaussianNB(var_smoothing=0), frame[["x", "y"]]),
    ):
        ours = model_of(frame, "class", tuning=tuning, features=tuple(x.columns))
        expected = theirs.fit(x, frame["class"]).predict_proba(x)
        assert ours.predict_proba(frame)[list("PQR")].to_numpy() == approx(expected)


def test_kdb_follows_the_information_that_scikit_learn_measures():
    information = pytest.importorskip("sklearn.metrics").mutual_info_score
    frame, names = random_frame(6, 200, gaps=0), list("abcd")
    order = sorted(names, key=lambda name: -information(frame[name], frame["class"]))

    def shared(a, b):
        return sum(len(rows) * information(rows[a], rows[b]) for _, rows in frame.groupby("class"))

    found = kdb(frame, "class", names, k=2).fit.products[0].parents
    for place, child in enumerate(order):
        expected = sorted(order[:place], key=lambda name: -shared(child, name))[:2]
        assert [names[i] for i in found[names.index(child)]] == expected


@pytest.mark.parametrize("size", [3, 30])
def test_pairs_are_counted_alike_by_bitsets_and_by_keys(size):
    random = np.random.default_rng(0)
    classes, *columns = (
        Categories.of([*map(str, range(n))], random.integers(-1, n, 300))
        for n in (3, size, 2, size)
    )
    pairs = finish(count_pairs(classes, columns))
    for i, j in (0, 1), (1, 0), (2, 0):
        assert (pairs.between(i, j)[:, :-1] == count([classes, columns[i], columns[j]])).all()
        assert (pairs.between(i, j)[:, -1] == count([classes, columns[j]])).all()


@pytest.mark.parametrize("family", ["naive", "spode", "tan", "kdb", "ode"])
@pytest.mark.parametrize("tuning", [Tuning(0.5), Tuning(prior=(1, 2, 7))])
def test_the_network_gives_the_same_posterior(family, tuning):
    model = model_of(random_frame(7), "class", family, tuning, tuple("abcd"), parents=PICKED)
    network, case = as_network(model), {"a": "s", "b": "u", "c": "v", "d": "t"}

    def joint(state):
        return np.prod(
            [
                v.cpt[tuple(network[n].states.index(state[n]) for n in (*v.parents, v.name))]
                for v in network.variables
            ]
        )

    joints = {c: joint(case | {"class": c}) for c in model.classes}
    assert joints["P"] / sum(joints.values()) == approx(chance(model, case, "P"))


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: naive_bayes(T[:1], "class"), "too few rows"),
        (lambda: naive_bayes(T[:2], "class"), "fewer than two classes"),
        (lambda: naive_bayes(T, "class", []), "no attribute"),
        (lambda: naive_bayes(T, "kind"), "no column named"),
        (lambda: naive_bayes(T, "class", ["weight"]), "no column named"),
        (lambda: naive_bayes(T, "class", ["class"]), "is the class"),
        (lambda: naive_bayes(T, "class", smoothing=-1), "0 or more"),
        (lambda: naive_bayes(random_frame(0, 200), "x"), "limit is 100 classes"),
        (lambda: naive_bayes(with_numbers([1e200, 1], "AB"), "c"), "too large"),
        (lambda: naive_bayes(T, "class").predict_proba(typed("a", "b")), "none of the model's"),
        (lambda: spode(T, "class", parent="weight"), "not one of"),
        (lambda: kdb(T, "class", k=1.5), "whole number"),
        (lambda: ode(T, "class", parents={"size": ["size"]}), "its own parent"),
        (
            lambda: aode(
                pd.DataFrame({"a": map(str, range(6000)), "c": ["Y", "N"] * 3000}), "c", ["a"]
            ),
            "such as a",
        ),
        (lambda: kdb(WIDE, "c", k=9), "fewer parents"),
        (lambda: as_network(aode(T, "class")), "sum of several"),
        (lambda: as_network(naive_bayes(random_frame(0), "class")), "Bin x, y"),
        (lambda: as_network(ode(T, "class", parents={"size": "colour", "colour": "size"})), "loop"),
    ],
)
def test_what_cannot_work_says_why(attempt, words):
    with pytest.raises(Problem, match=words):
        attempt()


@pytest.mark.parametrize("scale", [1e-200, 1e-99])
def test_values_too_close_for_a_density_are_refused_and_can_be_binned(scale):
    frame = pd.DataFrame({"x": np.r_[1:2:20j, 5:6:20j] * scale, "c": ["a"] * 20 + ["b"] * 20})
    with pytest.raises(Problem, match="too little for a density"):
        naive_bayes(frame, "c")
    assert tan(frame, "c").explain({"x": 5.5 * scale}).decision == "b"


@pytest.mark.parametrize("within_class", [False, True])
def test_the_information_of_many_values_opens_a_part_at_a_time(within_class):
    cells = np.random.default_rng(0).integers(0, (11, 11, 2), (900, 3)).astype(str)
    frame = "v" + pd.DataFrame(cells, columns=["a", "b", "y"])
    fit = model_of(frame, "y", "tan", weigh_within_class=within_class).fit
    term, summands = information_term(fit, 0, 1), []
    assert len(term.parts) == 32 and check_tree(term, most=20_000) > 500
    waiting = [term]
    while waiting:
        for part in waiting.pop().parts:
            (waiting if "/rest/" in part.path else summands).append(part)
    assert len({each.path for each in summands}) == len(summands) == len(frame.drop_duplicates())
