import pytest
from PySide6.QtCore import Qt

from tests.term_checks import check_tree
from tests.ui.clipping import clipped
from tests.ui.user import plain, texts
from workbench.ui.widgets.remark_list import RemarkList
from workbench.workspace.network.edits import removing, renaming

from .study import click_node, hide_answers, open_view


@pytest.fixture(autouse=True)
def asia(user):
    open_view(user, "asia", "Independence")


def listed(user):
    return [
        f"{plain(r.title)}\n{plain(r.lines)}" for r in user.part(RemarkList).rows if r.isVisible()
    ]


def test_a_click_makes_a_node_known_and_opens_a_v_structure(user):
    assert user.headline.startswith("tub and smoke are d-separated")
    assert len({value for _, value in texts(user.table)}) == 1
    click_node(user, "xray")
    assert user.headline.startswith("tub and smoke are not d-separated")
    assert "V-structure at either: open, as its descendant xray is known." in listed(user)[0]
    assert "V-structure at dysp: blocked" in listed(user)[1]
    arcs = user.tab.canvas.diagram.arcs
    assert (arcs["lung", "either"].color, arcs["bronc", "dysp"].color) == ("good", "bad")
    assert len({value for _, value in texts(user.table)}) == 2
    assert user.tab.document.findings == ()
    user.click_cell(user.table, 1, 1)
    assert str(user.opened.symbol) == "P(tub = yes | smoke = no, xray = yes)"
    check_tree(user.opened)
    assert clipped(user.window) == []
    user.keys("Ctrl+Z")
    assert user.headline.startswith("tub and smoke are d-separated")


def test_the_question_can_be_asked_from_the_lists_and_by_shift_click(user):
    user.choose("Node X", "lung")
    user.choose("Node Y", "bronc")
    user.choose("Known", "smoke")
    assert user.headline.startswith("lung and bronc are d-separated")
    assert "Common parent smoke: blocked" in listed(user)[0]
    user.choose("Known", "✓ smoke")
    assert "not d-separated" in user.headline
    user.choose("Node X", "bronc")
    assert user.headline.startswith("bronc and lung")
    click_node(user, "asia", Qt.KeyboardModifier.ShiftModifier)
    assert user.headline.startswith("lung and asia are d-separated")
    click_node(user, "asia")
    assert "cannot be known" in user.notices


def test_one_path_is_drawn_alone(user):
    user.click(user.part(RemarkList).rows[1])
    assert ("lung", "either") in user.tab.canvas.diagram.faded
    user.keys("Space", user.part(RemarkList).rows[1])
    assert ("lung", "either") not in user.tab.canvas.diagram.faded


def test_the_blanket_and_the_moral_graph(user):
    user.click("Blanket")
    click_node(user, "either")
    assert "blanket of either has 5 nodes" in user.headline
    assert listed(user)[2] == "Their other parents\nbronc"
    assert {"asia", "smoke"} <= user.tab.canvas.diagram.faded
    user.click("Moral graph")
    arcs = user.tab.canvas.diagram.arcs
    assert set(arcs) - set(user.tab.document.arcs) == {("lung", "tub"), ("bronc", "either")}
    assert not any(style.directed for style in arcs.values())


def test_the_question_follows_its_nodes(user):
    tab = user.tab
    tab.edit("Rename", renaming(tab.document, "tub", "<b>{tb}"))
    user.wait()
    assert user.headline.startswith("<b>{tb} and smoke")
    tab.edit("Delete", removing(tab.document, ["smoke"]))
    user.wait()
    assert user.headline.startswith("<b>{tb} and dysp")
    tab.edit("Delete", tab.document.emptied())
    user.wait()
    assert "needs two nodes" in user.headline


def test_hidden_answers_leave_the_paths_undrawn(user):
    hide_answers(user)
    assert listed(user) == []
    assert {style.color for style in user.tab.canvas.diagram.arcs.values()} == {"neutral"}
