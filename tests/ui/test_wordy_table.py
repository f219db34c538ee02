"""A table whose columns have long names that end alike, as measurements' and surveys' do."""

import re

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.classroom.painted import painted
from tests.ui.classroom.test_report import written
from tests.ui.network.drawer import Drawer
from tests.ui.network.test_study import drag_to_tier
from workbench.report.summary.draft import Draft, short
from workbench.results.display import Display
from workbench.results.grid import TermGrid
from workbench.results.notation import Text
from workbench.ui.widgets.math_layout import lay_out, paragraph
from workbench.ui.widgets.term_table import TermTable

MEASURES = "Mean radius", "Mean texture", "Worst concave points"
NAMES = [f"{each} of the cell nuclei in the stained sample (FNA image)" for each in MEASURES]


@pytest.fixture
def path(tmp_path):
    random = np.random.default_rng(0)
    ill = np.arange(200) % 2
    frame = pd.DataFrame({name: (random.normal(20 - 4 * ill, 1)).round(2) for name in NAMES})
    frame.loc[0] = 20.25
    frame["Final histological diagnosis"] = np.where(ill, "Benign", "Malignant (confirmed)")
    frame.to_csv(tmp_path / "cells.csv", index=False)
    return tmp_path / "cells.csv"


def words_of(widget):
    return [words for words, _ in painted(widget)]


def scrolling(user):
    tables = [each for each in user.tab.findChildren(TermTable) if each.isVisible()]
    return [each.accessibleName() for each in tables if each.horizontalScrollBar().maximum()]


def test_names_give_way_and_numbers_stay_in_sight(user, path):
    user.keys("Ctrl+2")
    user.drop(path)
    user.click("Losses")
    for view in "Product terms", "Structure", "Decision map":
        user.click(view)
        assert not scrolling(user)
    factors = [words for words in words_of(user.table_in("terms")) if words.startswith("×")]
    assert len(factors) == 3 and all(words.endswith("… = 20.25") for words in factors)


def test_a_name_takes_the_spare_room_before_it_is_cut(user, path):
    user.keys("Ctrl+2")
    user.drop(path)
    user.click("Column ranking")
    assert set(NAMES) <= set(words_of(user.table_in("ranking")))


def test_nodes_and_arcs_are_told_apart(user, path):
    drawer = Drawer(user)
    drawer.drop(path)
    drawer.click("Learn")
    assert {"Mean radius…", "Mean texture…"} <= set(words_of(drawer.canvas))
    drawer.tab.set_field("study.resamples", 10, "")
    drawer.click("Arc strength")
    listed = " ".join(words_of(drawer.table_in("arcs")))
    assert all(each in listed for each in MEASURES) and not scrolling(drawer)


def test_a_cpt_shortens_its_parents_name_to_show_its_entries(user, path):
    drawer = Drawer(user)
    drawer.drop(path)
    drawer.enter("Type arcs", f"{NAMES[0]} -> Final histological diagnosis")
    drawer.select("Final histological diagnosis")
    assert {"Mean radius…", "Benign"} <= set(words_of(drawer.card))


def test_no_line_of_a_formula_starts_or_ends_with_a_lone_bracket(qapp):
    formula = [Text("P", True), Text("("), Text(NAMES[0]), Text(")")]
    whole = int(lay_out(formula[2], 14).width)
    for width in range(whole - 20, whole + 20, 4):
        for _, _, line in paragraph(formula, 14, width).children:
            texts = [box.glyphs[0] for _, _, box in line.placed]
            assert texts[0] not in "()" and texts[-1] not in "P("


def test_one_drag_and_a_click_make_a_node_the_first_cause(user, path):
    drawer = Drawer(user)
    drawer.drop(path)
    drawer.click("Tiers and constraints")
    drag_to_tier(drawer, NAMES[0], 0)
    assert "Mean texture…" in words_of(drawer.find("Tiers"))
    drawer.click("Put the rest last")
    drawer.click("Learn")
    assert [*map(len, drawer.document.study.constraints.tiers)] == [1, 3]
    assert drawer.document.arcs and not drawer.document.by_name[NAMES[0]].parents


def test_clustering_the_table_leaves_its_classifier_as_it_was(user, path):
    user.keys("Ctrl+2")
    user.drop(path)
    before = user.headline, user.tab.document.features_in(user.tab.table)
    user.keys("Ctrl+4")
    user.click("Gaussian mixture")
    user.click("Table")
    assert user.tab.document.mixture.columns == tuple(NAMES)
    user.click("Add the labels to the table")
    user.keys("Ctrl+2")
    assert "component" in user.tab.table
    assert (user.headline, user.tab.document.features_in(user.tab.table)) == before


def test_the_report_keeps_what_tells_names_apart(user, path, tmp_path):
    user.keys("Ctrl+2")
    user.drop(path)
    report = written(user, tmp_path)
    assert all(f"| {each}… |" in report for each in MEASURES)
    assert re.search(r"shortened: “(.+)…” is “\1 of the cell nuclei in the stained", report)


def test_a_report_cuts_no_number():
    bins = [[f"({n}.123456, {n}9.123456]"] * 5 for n in (1, 2)]
    draft = Draft(Display(), None)
    draft.table(TermGrid("", [*"abcde"], bins))
    assert {*draft.blocks[0].rows[0]} == {bins[0][0]}
    assert not re.search(r"\d", short("the dose of 123,456.789 units that was given", 24))


def test_finding_a_node_keeps_the_focus_and_escape_hands_it_back(user, path):
    drawer = Drawer(user)
    drawer.drop(path)
    drawer.keys("Ctrl+F")
    finder = drawer.find("Find a node")
    drawer.type("Mean")
    assert finder.text() == "Mean" and finder.completer().popup().width() > 2 * finder.width()
    drawer.keys("Escape")
    drawer.keys("Escape")
    assert QApplication.focusWidget() is drawer.canvas and not finder.text()
