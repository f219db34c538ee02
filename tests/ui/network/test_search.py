from dataclasses import replace
from itertools import pairwise

import pytest

from tests.engine.network.cases import binary
from tests.term_checks import check_tree
from tests.ui.clipping import clipped
from tests.ui.user import plain, texts
from workbench.engine.network.learning.scoring import score
from workbench.engine.network.learning.structure import learn_structure
from workbench.engine.network.model import Network
from workbench.ui.widgets.remark_list import RemarkList
from workbench.workspace.network.document import from_network

from .study import hide_answers, open_view


@pytest.fixture
def no_arcs(user):
    open_view(user, "asia-fitted", "Search")
    user.click("Remove all arcs")


def bic(user):
    document = user.tab.document
    return score(user.tab.table, document.arcs, list(document.by_name)).bic


def test_learn_finds_the_best_graph_for_watermelon(user):
    open_view(user, "watermelon-bic", "Search")
    user.click("Learn")
    assert bic(user) == pytest.approx(119.360013, abs=1e-6)
    assert user.headline.startswith("BIC 119.360")
    user.click("Learn")
    assert "no better graph" in user.notices


def test_an_edit_opens_and_applies(user, no_arcs):
    before = bic(user)
    user.click_cell(user.table_in("edits"), 2, 1)
    change = user.opened
    check_tree(change, most=300)
    user.click_cell(user.table_in("edits"), 2, 0)
    assert bic(user) - before == pytest.approx(change.value)
    (arc,) = user.tab.document.arcs
    assert user.tab.canvas.diagram.arcs[arc].dashed
    assert "cannot decide" in user.words_in()
    assert clipped(user.window) == []


def test_step_takes_the_best_edit_until_none_is_left(user, no_arcs):
    best = texts(user.table_in("edits"))[0][0]
    user.click("Step")
    assert best == "Add " + " → ".join(*user.tab.document.arcs)
    user.keys("Ctrl+Shift+L")
    assert plain(user.playback.place).startswith("Edit 2 of")
    user.click("To the end")
    user.click("Step")
    assert "No single edit" in user.notices


def test_greedy_search_is_watched_and_undone_as_one(user, no_arcs, qtbot):
    user.choose("Speed", "16×")
    user.click("Play")
    qtbot.waitUntil(lambda: not user.playback.is_playing, timeout=20_000)
    greedy = learn_structure(user.tab.table, list(user.tab.document.by_name), "greedy")
    assert set(user.tab.document.arcs) == set(greedy)
    user.click("One step back")
    assert set(user.tab.document.arcs) != set(greedy)
    user.keys("Ctrl+Z")
    assert user.tab.document.arcs == ()


def test_the_tree_and_the_choice_of_score(user, no_arcs):
    user.click("Chow–Liu tree")
    assert [len(node.parents) for node in user.tab.document.nodes] == [0] + [1] * 7
    user.choose("Score", "AIC")
    assert user.headline.startswith("AIC")


def test_constraints_bind_the_search(user, no_arcs):
    user.click("Tiers and constraints")
    user.enter("Required arcs", "XRAY -> asia")
    assert "breaks a constraint" in user.notices
    user.click("Mend it")
    assert user.tab.document.arcs == (("xray", "asia"),)
    user.enter("Forbidden arcs", "smoke -> bronc -> smoke")
    user.enter("Most parents", "1")
    user.click("Learn")
    document = user.tab.document
    assert ("xray", "asia") in document.arcs
    assert {"smoke", "bronc"} not in map(set, document.arcs)
    assert max(len(node.parents) for node in document.nodes) == 1
    user.tab.show_view(selected=(), selected_arc=("xray", "asia"))
    user.click("Forbid")
    assert user.find("Required arcs").text() == ""
    assert user.find("Forbidden arcs").text().endswith("xray -> asia")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("tub -> nose", "no node named"), ("tub -> lung -> tub", "cycle"), ("tub", "arrow")],
)
def test_a_bad_constraint_is_refused_beside_its_box(user, no_arcs, typed, cause):
    user.click("Tiers and constraints")
    user.enter("Required arcs", typed)
    assert cause in plain(user.find("Required arcs").parentWidget().complaint)
    assert user.tab.document.study.constraints.required == ()


def test_rows_are_sampled_and_learned_back(user):
    open_view(user, "asia", "Search")
    typed = user.tab.document
    assert "needs data" in user.notices
    user.click("Sample rows")
    user.enter("Rows", "2000")
    user.click("Sample")
    assert (len(user.tab.table), user.tab.document.nodes) == (2000, typed.nodes)
    user.click("Learn it back")
    learned = user.tab.document
    assert all(node.cpt is None for node in learned.nodes)
    assert f"{len(set(typed.arcs) & set(learned.arcs))} right" in user.words_in("errors")
    assert str(user.tab.canvas.diagram.arcs["asia", "tub"].label) == "missing"
    assert clipped(user.window) == []
    user.keys("Ctrl+Z")
    assert user.tab.document.nodes == typed.nodes


def test_the_offer_to_learn_it_back_outlives_the_widgets_that_made_it(user):
    open_view(user, "asia", "Search")
    user.tab.edit("Open", from_network(Network((binary("a", [], 0.5), binary("b", [], 0.5)))))
    user.menu("Network", "Sample rows")
    user.keys("Ctrl+=")
    user.click("Learn it back")
    assert [node.cpt for node in user.tab.document.nodes] == [None, None]


def test_learn_fills_an_empty_canvas(user, no_arcs):
    user.menu("Network", "New network")
    user.click("Learn")
    assert len(user.tab.document.nodes) == 8
    assert len(user.tab.document.arcs) >= 6


@pytest.mark.parametrize("criterion", ["bic", "aic"])
@pytest.mark.parametrize("command", ["Take the best edit", "Learn the structure", "Chow–Liu tree"])
def test_a_search_among_nodes_without_columns_says_so(user, no_arcs, command, criterion):
    typed = from_network(Network((binary("no column", [], 0.5),)))
    user.tab.edit("Open", replace(typed, table=user.tab.document.table, criterion=criterion))
    user.menu("Network", command)
    assert "No node has a column in the table" in user.notices


def test_hidden_answers_do_not_show_the_best_edit(user, no_arcs):
    ranked = [row[0] for row in texts(user.table_in("edits"))]
    hide_answers(user)
    assert [row[0] for row in texts(user.table_in("edits"))] == sorted(ranked) != ranked
    assert not user.tab.canvas.diagram.arcs


def test_a_large_graph_lists_its_errors_and_keeps_its_sums_in_sight(user):
    open_view(user, "asia", "Search")
    names = [f"a rather long name {i}" for i in range(20)]
    chain = [binary(b, [a], [0.9, 0.2]) for a, b in pairwise(names)]
    user.tab.edit("Open", from_network(Network((binary(names[0], [], 0.5), *chain))))
    user.click("Sample now")
    user.click("Remove all arcs")
    assert "0 right, 19 missing" in user.words_in("errors")
    assert plain(user.part(RemarkList).rows[0].lines).startswith(" → ".join(names[:2]))
    user.keys("Ctrl+Z")
    user.click("Inference steps")
    user.click("One step forward")
    assert clipped(user.window) == []
