"""From a table of real data to a figure."""

import re

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QCheckBox, QSpinBox

from tests.corpus import CORPUS, needs_corpus
from tests.term_checks import check_tree
from tests.ui.classroom.painted import painted
from tests.ui.classroom.test_handing_out import right_click
from tests.ui.network.drawer import Drawer
from tests.ui.user import texts
from workbench import engine

HEART, DISEASE = CORPUS / "tables" / "orange_heart_disease.tab", "diameter narrowing"


def opened(user, path):
    drawer = Drawer(user)
    drawer.drop(path)
    return drawer


@pytest.fixture
def clinic(user, tmp_path):
    """Age makes illness likelier, and illness a cough and a rash. Every row has one gap."""
    random = np.random.default_rng(0)
    age = random.integers(20, 80, 400)
    ill = random.random(400) < np.where(age > 50, 0.8, 0.1)
    signs = {name: ill ^ (random.random(400) < 0.1) for name in ("cough", "rash")}
    flags = {**signs, "sugar > 120": random.random(400) < 0.5, "ill": ill}
    frame = pd.DataFrame({"age": age, **{name: each.astype(int) for name, each in flags.items()}})
    gaps = random.integers(4, size=(400, 1)) == np.arange(5)
    frame.astype("Int64").mask(gaps).to_csv(tmp_path / "clinic.csv", index=False)
    return opened(user, tmp_path / "clinic.csv")


def drag_to_tier(drawer, name, place):
    tiers = drawer.find("Tiers")
    box = tiers.groups[place].box
    drawer.drag(tiers, tiers.chip(name).center(), QPointF(box.right() - 3, box.center().y()))


@needs_corpus
def test_a_study_of_heart_disease(user, tmp_path):
    heart = opened(user, HEART)
    heart.select("cholesterol")
    heart.click("Cut points")
    heart.enter("Cut points of cholesterol", "200, 240")
    heart.type_in(heart.card.states.table, 0, 0, "desirable", "borderline", "high")
    assert heart.digits("cholesterol") == ["16.7", "33.3", "50.0"]
    heart.select(DISEASE)
    before = heart.digits(DISEASE)
    heart.type_in(heart.card.states.table, 0, 0, "healthy", "disease")
    assert heart.digits(DISEASE) == before
    heart.click("Tiers and constraints")
    for name, place in ("age", 0), ("gender", 0), (DISEASE, 1), ("thal", 2), ("chest pain", 2):
        drag_to_tier(heart, name, place)
    heart.click("Learn")
    assert {("gender", DISEASE), (DISEASE, "thal")} <= set(heart.document.arcs)
    heart.tab.set_field("study.resamples", 20, "")
    heart.click("Arc strength")
    heart.click("Use the averaged network")
    heart.click(heart.find("Thickness in Beliefs too", QCheckBox))
    heart.click("Beliefs")
    assert len({style.width for style in heart.canvas.diagram.arcs.values()}) > 3
    heart.select(DISEASE)
    heart.press("T")
    heart.click("Validate")
    assert heart.headline.startswith("The network is right on 8")
    heart.window.show_tab("network")
    heart.will_pick(tmp_path / "figure.svg")
    right_click(heart, heart.canvas, "Save the picture…")
    assert heart.find("Width in pixels", QSpinBox).value() > 500
    heart.click("Save…")
    figure = (tmp_path / "figure.svg").read_text("utf-8")
    assert "left vent hypertrophy" in figure and "major vessels colored" in figure
    assert "…" not in figure


def test_with_gaps_every_row_is_learned_from(clinic):
    assert "on all 400 rows" in clinic.headline
    clinic.click("Learn")
    edges = {frozenset(("ill", other)) for other in ("age", "cough", "rash")}
    assert set(map(frozenset, clinic.document.arcs)) == edges
    clinic.click("Watch it again")
    scores = clinic.plot_in("curve").figure.marks[0].y
    assert len(scores) > 1 and (np.diff(scores) < 0).all()
    clinic.press("Ctrl+Z")
    assert not clinic.document.arcs
    clinic.choose("With gaps", "Complete rows")
    assert "No row has a value for every node" in clinic.notices
    clinic.click("Use every row")
    assert clinic.document.missing == "em"


def test_the_search_finds_a_hidden_cause(clinic):
    clinic.select("ill")
    clinic.click("States")
    clinic.click(clinic.find("Hidden node", QCheckBox))
    clinic.click("Learn")
    assert str(clinic.canvas.diagram.nodes["ill"].tag) == "hidden"
    assert {"cough", "rash"} <= {end for arc in clinic.document.arcs if "ill" in arc for end in arc}


def test_a_name_wins_over_the_syntax_and_moves_no_cut_point(clinic):
    clinic.enter("Type arcs", "age -> sugar > 120")
    assert clinic.document.arcs == (("age", "sugar > 120"),) and len(clinic.document.nodes) == 5
    clinic.select("age")
    before = clinic.digits("age")
    clinic.click("Cut points")
    clinic.type_in(clinic.card.states.table, 0, 0, "<= 30")
    assert clinic.digits("age") == before and "moves no cut point" in clinic.notices


def test_a_bins_numbers_are_not_cut_short(clinic):
    clinic.select("age")
    clinic.click("Cut points")
    clinic.enter("Cut points of age", "30.125, 45.375, 60.0625")
    cut = [words for words, _ in painted(clinic.canvas) if re.search(r"\d[.,]?\s?…", words)]
    assert cut == [] and any("60.0625]" in words for words, _ in painted(clinic.canvas))


def test_a_selected_arc_tells_what_its_removal_costs(user):
    melon = Drawer(user, "watermelon-bic")
    melon.link("texture", "ripe")
    melon.click(melon.canvas, melon.arc("texture", "ripe"))
    nodes = list(melon.document.by_name)
    scores = [engine.score(melon.tab.table, a, nodes).bic for a in ([], melon.document.arcs)]
    assert melon.opened.value == pytest.approx(scores[0] - scores[1]) and check_tree(melon.opened)
    assert "earns its place" in melon.words_in("node")
    melon.choose("Score", "BDeu")
    assert melon.headline.startswith("BDeu −") and check_tree(melon.opened)


def test_the_threshold_makes_the_averaged_network(user):
    melon = Drawer(user, "structural-em")
    melon.click("Arc strength")
    listed = [float(row[1]) for row in texts(melon.table_in("arcs"))]
    assert listed == sorted(listed, reverse=True)
    melon.enter("Threshold", str(listed[2]))
    melon.click("Use the averaged network")
    assert len(melon.document.arcs) == sum(each >= listed[2] for each in listed)
    assert not melon.find("Use the averaged network").isEnabled()


def test_tiers_by_keyboard_and_from_the_canvas(user):
    melon = Drawer(user, "watermelon-bic")
    melon.click("Tiers and constraints")
    tiers = melon.find("Tiers")
    melon.click(tiers, tiers.chip("ripe").center())
    melon.keys("1", tiers)
    places = dict(melon.document.centres)
    there = tiers.mapTo(melon.window, tiers.groups[1].box.center().toPoint())
    melon.drag(melon.canvas, melon.title("root"), melon.canvas.mapFrom(melon.window, there))
    assert melon.document.study.constraints.tiers == (("ripe",), ("root",))
    assert melon.document.centres == places


def test_the_target_ranks_observations_and_findings(user):
    asia = Drawer(user, "asia")
    asia.select("lung")
    asia.press("T")
    asia.observe("xray", 0)
    assert asia.headline.startswith("P(lung = yes | xray = yes) = 0.489")
    assert "0.0550 before" in asia.headline
    assert [row[:2] for row in texts(asia.table_in("next"))[:2]] == [
        ["either", "0.448"],
        ["smoke", "0.118"],
    ]
    asia.click_cell(asia.table_in("findings"), 0, 1)
    assert asia.opened.value == pytest.approx(0.488711 - 0.055, abs=1e-6)
    asia.select("tub")
    asia.select("bronc", Qt.KeyboardModifier.ShiftModifier)
    asia.press("Shift+W")
    assert texts(asia.table_in("watch"))[0] == ["tub", "yes", "0.0104", "0.0924"]


def test_the_network_is_validated_and_predicts_a_file(clinic, tmp_path):
    clinic.enter("Type arcs", "age -> ill -> cough, rash")
    clinic.select("ill")
    clinic.press("T")
    clinic.observe("cough", 1)
    expected = clinic.opened.value
    clinic.click("Validate")
    assert "but its arcs are not" in clinic.notices
    clinic.click("Relearn the arcs too")
    names = [row[0] for row in texts(clinic.table_in("models"))]
    assert names[:3] == ["Network", "+ arcs relearned", "Naive Bayes"]
    assert clinic.headline.startswith("The relearned network is right on 88")
    clinic.click_cell(clinic.table_in("models"), 2, 0)
    assert clinic.headline.startswith("Naive Bayes")

    (tmp_path / "new.csv").write_text("Cough,age,rash\n1,,\n0,25,maybe\n")
    clinic.click("Predict a file")
    clinic.click("Use the network")
    clinic.will_pick(tmp_path / "new.csv")
    clinic.click("Open a file to predict…")
    assert "rash has a value that is no state" in clinic.notices
    clinic.click_cell(clinic.table, 0, 3)
    clinic.will_pick(tmp_path / "out.csv")
    clinic.click("Save predictions…")
    saved = pd.read_csv(tmp_path / "out.csv")
    assert saved["P(1)"][0] == pytest.approx(expected) and saved["reason 1"][0] == "cough = 1"
    assert clinic.opened.value in (pytest.approx(expected), pytest.approx(1 - expected))


def test_a_typed_network_predicts_a_file_with_no_table_of_its_own(user, tmp_path):
    asia = Drawer(user, "asia")
    asia.select("lung")
    asia.press("T")
    assert not asia.find("Validate").isEnabled()
    asia.click("Predict a file")
    (tmp_path / "patients.csv").write_text("xray,smoke\nyes,\nno,no\n")
    asia.will_pick(tmp_path / "patients.csv")
    asia.click("Open a file to predict…")
    assert texts(asia.table)[0][2] == "48.87%"


def test_a_numeric_target_is_validated_on_its_bins(clinic):
    clinic.enter("Type arcs", "age -> ill")
    clinic.select("age")
    clinic.click("Cut points")
    clinic.enter("Cut points of age", "50")
    clinic.canvas.setFocus()
    clinic.press("T")
    clinic.click("Validate")
    assert clinic.tab.model.classes == ("≤ 50", "> 50")
    assert clinic.headline.startswith("The network is right on 8")
