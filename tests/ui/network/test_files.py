"""Network files, through the window."""

from pathlib import Path

import pytest

from tests.ui.classroom.painted import painted
from tests.ui.network.drawer import Drawer
from tests.ui.user import plain
from workbench import engine, formats
from workbench.assets import asset

FILES = Path(__file__).parents[2] / "formats" / "networks" / "files"


def test_a_dropped_file_opens_in_the_tab_with_its_drawing(user):
    user.drop(FILES / "hugin.net")
    drawer = Drawer(user)
    assert drawer.digits("C")[0] == "40.4" and drawer.document.table is None
    assert drawer.canvas.diagram.nodes["C"].label == "Common effect"
    assert drawer.title("A").x() < drawer.title("C").x() < drawer.title("B").x()
    drawer.press("Ctrl+Z")
    assert "dysp" in drawer.document.by_name


def test_a_bad_file_names_its_line_and_leaves_the_work(user, tmp_path):
    drawer = Drawer(user, "snow")
    before, path = drawer.document, tmp_path / "bad.bif"
    path.write_text("network n {}\nvariable {")
    user.will_pick(path)
    user.keys("Ctrl+O")
    assert "” was not opened. Line 2" in user.notices and drawer.document == before


def test_saving_tells_of_renamed_nodes_and_keeps_names_and_places(user, tmp_path):
    drawer = Drawer(user, "explaining-away")
    before = drawer.document
    user.will_pick(tmp_path / "alarm.net")
    user.menu("Network", "Save the network as…")
    assert "Saved “alarm.net”" in user.notices and "John calls" in user.notices
    user.drop(tmp_path / "alarm.net")
    assert [face.label for face in drawer.canvas.diagram.nodes.values()] == list(before.by_name)
    (x, y), (x2, y2) = drawer.document.centres["burglary"], drawer.document.centres["alarm"]
    assert (x2 - x, y2 - y) == (140, 140)


def test_a_table_scores_and_refits_a_network_from_a_file(user, tmp_path):
    drawer, path = Drawer(user, "asia"), tmp_path / "asia.bif"
    user.will_pick(path)
    user.menu("Network", "Save the network as…")
    network = formats.read_network(path)
    assert engine.marginals(network)["dysp"]["yes"] == pytest.approx(0.435971, abs=1e-6)
    user.drop(path)
    assert drawer.document.table == "asia"
    user.drop(asset("sample_data", "asia.en.csv"))
    table = formats.read_table(asset("sample_data", "asia.en.csv"))
    assert user.opened.value == pytest.approx(engine.score(table, network.arcs).bic)
    user.click("Tables from data")
    user.click("Fit all")
    assert "fitted" in plain(drawer.card.title) and drawer.digits("dysp")[0] != "43.6"


def test_a_titled_node_shows_the_letter_that_its_formulas_use(user):
    user.drop(FILES / "hugin.net")
    drawer = Drawer(user)
    drawer.select("C")
    assert drawer.canvas.diagram.nodes["C"].tag == "C" and "C: Common effect" in user.headline


def test_long_states_with_one_start_are_told_apart(user, tmp_path):
    (path := tmp_path / "a.bif").write_text(
        "network n {} variable Roads { type discrete [ 2 ] { MainHighwaysPresent, "
        "MainHighwaysAbsent }; } probability ( Roads ) { table 0.3, 0.7; }"
    )
    user.drop(path)
    assert {"…Present", "…Absent"} <= {words for words, _ in painted(user.tab.canvas)}
