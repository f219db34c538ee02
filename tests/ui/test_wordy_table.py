"""A table whose columns have long names that end alike, as measurements' and surveys' do."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.classroom.painted import painted
from tests.ui.network.drawer import Drawer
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
