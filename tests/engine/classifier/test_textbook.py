import numpy as np
import pytest
from pytest import approx

from tests.term_checks import check_tree
from workbench.engine.classifier.decision import decide, risk_terms
from workbench.engine.classifier.information import information_term
from workbench.engine.classifier.model import aode, naive_bayes, ode, spode, tan
from workbench.engine.term import given

from .tables import MELON, SIX, model_of, sample


@pytest.fixture(scope="module")
def melons():
    return sample("watermelon.zh.csv")


def scores(why, *classes):
    return [float(why.scores[c]) for c in classes or ("是", "否")]


def column(why, label):
    return [f.terms[why.classes.index(label)] for f in why.products[0].factors if f.terms]


def test_naive_bayes_without_smoothing(melons):
    why = naive_bayes(melons, "好瓜", smoothing=0).explain(MELON)
    yes, no = column(why, "是"), column(why, "否")
    assert " ".join(t.fraction() for t in yes[:7]) == "8/17 3/8 5/8 6/8 7/8 5/8 6/8"
    assert " ".join(t.fraction() for t in no[:7]) == "9/17 3/9 3/9 4/9 2/9 2/9 6/9"
    assert [t.value for t in yes[7:] + no[7:]] == approx(
        [1.959012, 0.788052, 1.203304, 0.066221], abs=1e-6
    )
    assert scores(why) == approx([0.05237872, 6.858424e-5])
    assert (why.decision, why.posterior["是"].text()) == ("是", "99.87%")
    assert check_tree(why.risks["是"]) > 60


def test_a_factor_opens_to_its_rows(melons):
    navel = column(naive_bayes(melons, "好瓜", smoothing=0).explain(MELON), "是")[5]
    assert str(navel.sentence) == "Of the 8 rows with 好瓜 = 是, 5 have 脐部 = 凹陷."
    assert np.flatnonzero(next(navel.operands()).rows.mask()).tolist() == [0, 1, 2, 3, 4]


def test_laplace_smoothing(melons):
    why = naive_bayes(melons, "好瓜").explain(MELON)
    assert scores(why) == approx([0.02563102, 7.722361e-5])
    assert column(why, "是")[0].fraction() == "9/19"


@pytest.mark.parametrize(("smoothing", "fractions"), [(0, ["0/8", "2/9"]), (1, ["1/11", "3/12"])])
def test_the_zero_factor(melons, smoothing, fractions):
    why = naive_bayes(melons, "好瓜", smoothing=smoothing).explain(MELON | {"敲声": "清脆"})
    assert [column(why, c)[3].fraction() for c in "是否"] == fractions
    assert ["rules out 好瓜 = 是" in str(w) for w in why.warnings] == [True] * (1 - smoothing)


def test_spode(melons):
    why = spode(melons, "好瓜", SIX, parent="敲声").explain(MELON)
    assert scores(why) == approx([0.008349735, 0.001086504])
    assert [column(why, "是")[i].fraction() for i in (0, 4)] == ["7/23", "4/9"]


def test_aode(melons):
    why = aode(melons, "好瓜", SIX).explain(MELON)
    assert scores(why) == approx([0.10892366, 0.004149870])
    assert float(why.posterior["是"]) == approx(0.963299)


def test_aode_with_a_threshold(melons):
    why = aode(melons, "好瓜", SIX, min_support=10).explain(MELON)
    assert scores(why) == approx([0.02968795, 0.001543751])
    assert [SIX[c.attribute] for c in why.candidates if c.product] == ["敲声", "触感"]


def test_aode_with_no_super_parent_is_naive_bayes(melons):
    why = aode(melons, "好瓜", SIX, min_support=18).explain(MELON)
    assert scores(why) == approx(scores(naive_bayes(melons, "好瓜", SIX).explain(MELON)))
    assert "AODE is naive Bayes" in str(why.notes[0])


@pytest.mark.parametrize(
    ("switch", "weights"),
    [
        (False, [0.597535, 0.381968, 0.352894, 0.320409, 0.280433]),
        (True, [1.202183, 0.736836, 0.682323, 0.627826, 0.540329]),
    ],
)
def test_the_tree_of_tan(melons, switch, weights):
    fit = model_of(melons, "好瓜", "tan", features=SIX, weigh_within_class=switch).fit
    edges = ["".join(SIX[end] for end in edge.ends) for edge in fit.tree]
    assert edges == ["根蒂脐部", "纹理脐部", "根蒂敲声", "纹理触感", "色泽纹理"]
    terms = [information_term(fit, *edge.ends) for edge in fit.tree]
    assert [term.value for term in terms] == approx(weights, abs=1e-6)
    assert all(check_tree(term) > 10 for term in terms)


def test_the_tree_points_away_from_its_root(melons):
    fit = tan(melons, "好瓜", SIX, root="脐部").fit
    assert fit.arcs(fit.products[0]) == [(3, 0), (4, 1), (1, 2), (4, 3), (3, 5)]


def test_mdl_finds_no_cut_in_the_melons(melons):
    notes = [str(note) for note in aode(melons, "好瓜").explain(MELON).notes]
    assert len(notes) == 1 and notes[0].endswith("medians: 密度 (0.593), 含糖率 (0.211).")


def test_an_ode_whose_parents_form_a_loop():
    model = ode(sample("fruit.zh.csv"), "好果", parents={"大小": ["形状"], "形状": ["大小"]})
    why = model.explain({"大小": "大", "颜色": "青色", "形状": "圆形"})
    assert [t.fraction() for t in column(why, "是")] == ["5/12", "3/5", "1/6", "3/5"]
    assert [t.fraction() for t in column(why, "否")] == ["7/12", "2/4", "6/8", "2/5"]
    assert scores(why) == approx([0.025, 0.0875])
    assert "loop" in str(why.notes[0])


@pytest.mark.parametrize(
    ("smoothing", "expected"), [(0, [1 / 45, 1 / 15]), (1, [5 / 153, 28 / 459])]
)
def test_li_hang(smoothing, expected):
    why = naive_bayes(sample("li-hang.csv"), "Y", smoothing=smoothing).explain({"X1": 2, "X2": "S"})
    assert scores(why, "1", "-1") == approx(expected)
    assert why.decision == "-1"


@pytest.mark.parametrize(
    ("losses", "risks", "decision"),
    [(None, [0.5, 0.7, 0.8], 0), (((0, 1, 5), (1, 0, 1), (1, 1, 0)), [1.3, 0.7, 0.8], 1)],
)
def test_three_grades(losses, risks, decision):
    posterior = [given(str(p), p, "p") for p in (0.5, 0.3, 0.2)]
    assert [term.value for term in risk_terms(posterior, losses, "ABC", "ABC")] == approx(risks)
    assert decide(np.array([[0.5], [0.3], [0.2]]), losses) == [decision]
