import pytest

from tests.term_checks import check_tree
from tests.ui.clipping import clipped
from tests.ui.user import plain, texts
from workbench.ui.widgets.term_table import TermTable

from .study import open_view


def observe(user, node, code=0):
    user.tab.editor.select(node)
    user.keys(str(code + 1), user.tab.canvas)


def test_elimination_reaches_the_published_answer(user):
    open_view(user, "asia", "Inference steps")
    observe(user, "xray")
    assert user.headline.startswith("4 nodes to sum out for lung")
    assert "bronc, dysp" in user.words_in()
    user.click("One step forward")
    assert user.headline.startswith("Summing out asia")
    assert texts(user.table) == [["yes", "0.0104"], ["no", "0.990"]]
    user.click_cell(user.table, 0, 1)
    user.click_operand("cpt/asia/0")
    assert user.opened.value == 0.01
    user.click("To the end")
    assert user.opened.value == pytest.approx(0.488711, abs=1e-6)
    check_tree(user.opened)
    assert texts(user.table)[-1][:2] == ["sum", "0.110"]
    assert clipped(user.window) == []
    user.choose("Query", "xray")
    user.click("To the end")
    assert user.headline.startswith("P(xray = yes | the evidence) = 1")


def test_gibbs_approaches_the_exact_answer(user):
    open_view(user, "snow", "Inference steps")
    observe(user, "late")
    user.click("Gibbs sampling")
    assert user.headline.startswith("No sample yet")
    user.click("One step forward")
    assert plain(user.playback.place) == "Sweep 1, draw 1"
    assert str(user.tab.canvas.diagram.nodes["snow"].tag) == "drawn"
    check_tree(user.opened)
    user.click("To the end")
    _, estimate, exact = texts(user.table)[0]
    assert float(estimate.split()[-1]) == pytest.approx(float(exact), abs=0.05)
    assert "trap" not in user.notices
    assert clipped(user.window) == []
    user.enter("Seed", "5")
    assert texts(user.table)[0][1] != estimate


def test_gibbs_warns_of_zeros(user):
    open_view(user, "asia", "Inference steps")
    user.click("Gibbs sampling")
    assert "Zeros in the table of either can trap the chain" in user.notices


@pytest.mark.parametrize("method", ["Elimination", "Gibbs sampling"])
def test_impossible_evidence_gives_a_message_and_no_steps(user, method):
    open_view(user, "asia", "Inference steps")
    user.click(method)
    observe(user, "tub")
    observe(user, "either", 1)
    assert user.notices.count("impossible") == 1
    assert not user.parts(TermTable)
    user.keys("Ctrl+Z")
    assert "impossible" not in user.notices
