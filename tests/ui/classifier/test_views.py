import csv
from dataclasses import replace

import pytest
from pytest import approx

from tests.corpus import CORPUS, needs_corpus
from tests.term_checks import check_tree
from tests.ui.classifier.reading import case, explained, graph
from tests.ui.clipping import clipped
from workbench.engine import marginals
from workbench.engine.work import finish
from workbench.results.figure import Area, Rule, Tag
from workbench.workspace.examples import examples
from workbench.workspace.network.columns import whole_model

from .reading import T, click_line, lines, open_rows, plot, table

VIEWS = "Product terms", "Decision map", "Distributions", "Structure", "Evaluate", "Predict a file"


def saved(user, path):
    user.will_pick(path)
    user.click("Save predictions…")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_dragging_the_case_moves_the_terms_in_one_undo_step(user):
    user.example("iris-map")
    area = plot(user, "Decision map")
    at = area.drawing.frame.point
    user.drag(area, at(4.5, 1.5), at(6, 2.2))
    assert "virginica" in user.headline
    moved = dict(case(user))
    assert float(moved["petal length"]) == approx(6, abs=0.05) and moved["sepal length"] == "6"
    assert f"× petal width = {moved['petal width']}" in lines(user)
    user.keys("Ctrl+Z")
    assert "versicolor" in user.headline


def test_a_point_selects_its_row_and_categorical_axes_take_the_keys(user):
    user.example("watermelon-naive")
    user.click("Decision map")
    area = plot(user, "Decision map")
    user.click(area, area.drawing.frame.point(0.243, 0.267))
    assert dict(case(user))["sound"] == "crisp"
    assert user.tab.grid.view.currentIndex().row() == 9
    user.choose("x axis", "color")
    user.keys("Right", plot(user, "Decision map"))
    assert (dict(case(user))["color"], dict(case(user))["sugar"]) == ("dark", "0.267")


def test_the_regions_follow_the_model_and_the_other_attributes(user):
    def regions():
        return plot(user, "Decision map").figure.marks[0].codes

    user.example("iris-map")
    before = regions()
    user.click("Other attributes unknown")
    assert (regions() != before).any()
    user.example("xor-map")
    user.click("TAN")
    corners = regions()[::199, ::199].tolist()
    assert corners[0][0] == corners[1][1] != corners[0][1] == corners[1][0]


def test_distributions_show_curves_cuts_and_bars(user):
    user.example("iris-generative")
    assert lines(user, "Estimates")["● setosa"] == ["1.462", "0.174"]
    user.click("TAN")
    rules = [m.x for m in plot(user, "Distributions").figure.marks if isinstance(m, Rule)]
    assert rules == [2.45, 4.75, 4.8]
    user.example("watermelon-naive")
    user.click("Distributions")
    user.choose("Attribute", "texture")
    bars = plot(user, "Distributions")
    user.click(bars, bars.drawing.frame.point(-0.2, 0.3))
    assert user.opened.fraction() == "7/8"


def test_the_tree_is_built_edge_by_edge(user):
    user.example("watermelon-tan")
    assert lines(user, "Dependencies")["navel"][:2] == ["0.271", "0.598"]
    user.click("To the start")
    user.click("One step forward")
    assert user.headline == "Edge 1 joins root and navel, with the weight 0.598"
    assert len(graph(user).edges) == 1
    user.click("To the end")
    assert user.headline == "TAN has 5 arcs between attributes"


@pytest.mark.parametrize("example", ["watermelon-spode", "watermelon-naive"])
def test_the_copy_in_the_network_tab_gives_the_same_posterior(user, example):
    user.example(example)
    user.click("Structure")
    user.click("Copy to the Network tab")
    if example == "watermelon-naive":
        assert "Bin density, sugar first" in user.notices
        user.click("Bin them and copy")
    assert user.store.view.tab == "network"
    state = user.store.document.network
    shown = finish(whole_model(state, user.tab.table)).checked()
    beliefs = marginals(shown, {finding.node: finding.states[0] for finding in state.findings})
    user.click("Classifier")
    assert beliefs["ripe"]["yes"] == approx(float(explained(user).posterior["yes"]))


def test_a_parent_multiplies_the_parameters(user):
    user.example("watermelon-naive")
    user.click("Structure")
    assert [lines(user, "Dependencies")[name] for name in ("root", "sugar")] == [["ripe", "4"]] * 2
    user.click("SPODE")
    assert lines(user, "Dependencies")["root"] == ["ripe, color", "12"]
    click_line(user, "root", 2, "Dependencies")
    assert check_tree(user.opened) == 4


def test_a_sum_of_networks_is_not_copied(user):
    user.example("watermelon-aode")
    user.menu("Classifier", "Copy to the Network tab")
    assert "Choose SPODE" in user.notices and user.store.view.tab == "classifier"


def test_the_models_are_compared_and_a_cell_selects_its_rows(user):
    user.example("xor-evaluate")
    accuracy = {name: float(row[0][:-1]) for name, row in lines(user, "Models compared").items()}
    assert accuracy["Naive Bayes"] < 60 and min(accuracy["TAN"], accuracy["AODE"]) > 90
    assert accuracy["Majority class"] == 50
    click_line(user, "Naive Bayes", 0, "Models compared")
    assert user.headline.startswith("Naive Bayes is right on")
    click_line(user, "● A", 2, "Confusion matrix")
    marked = user.marked_rows
    assert len(marked) == int(lines(user, "Confusion matrix")["● A"][1])
    assert {user.tab.table["y"].text(row) for row in marked} == {"B"}
    user.choose("Test by", "hold-out")
    assert "30% held out" in user.headline and user.opened.path.startswith("trial/naive")


def test_a_second_file_is_the_test_set(user, tmp_path):
    open_rows(user, tmp_path, "t", *T)
    user.click("Evaluate")
    user.choose("Test by", "a second file")
    assert "Choose the test rows" in user.notices
    (tmp_path / "more.csv").write_text("class,size,colour\nY,big,red\nY,small,green\n")
    user.will_pick(tmp_path / "more.csv")
    user.click("Open a test file…")
    assert (
        user.headline.startswith("Naive Bayes is right on 50.00%")
        and user.tab.document.table == "t"
    )


def test_a_file_is_predicted_by_name_and_saved(user, tmp_path):
    open_rows(user, tmp_path, "t", *T)
    (tmp_path / "new.csv").write_text("size,colour\nsmall,green\nbig,red\nbig,blue\n")
    user.will_pick(tmp_path / "new.csv")
    user.menu("Classifier", "Open a file to predict…")
    assert "never seen before in 1 row" in user.notices and "blue" in user.notices
    click_line(user, "2", 2, "Predictions")
    assert float(user.opened) == approx(96 / 121)
    rows = saved(user, tmp_path / "out.csv")
    assert [float(row["P(Y)"]) for row in rows] == approx([0.3626, 96 / 121, 8 / 13], abs=1e-4)
    assert [(row["colour"], row["decision"], row["reason 1"]) for row in rows] == [
        ("green", "N", "colour = green"),
        ("red", "Y", "colour = red"),
        ("blue", "Y", "size = big"),
    ]


@needs_corpus
@pytest.mark.parametrize(
    ("file", "target", "model", "rows", "least"),
    [
        ("titanic_train.csv", "Survived", "Naive", 891, 0.75),
        ("uci_mushroom.data", "#1", "AODE", 8124, 0.99),
    ],
)
def test_real_files_go_from_opening_to_saved_predictions(
    user, tmp_path, file, target, model, rows, least
):
    user.drop(CORPUS / "tables" / file)
    user.choose("Class", target)
    user.click(model)
    assert user.headline.startswith(f"This case is {target} = ")
    user.click("Predict a file")
    found = saved(user, tmp_path / "out.csv")
    assert (
        len(found) == rows and sum(row["decision"] == row[target] for row in found) > least * rows
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_example_fits_the_window_and_its_numbers_hold(user, language):
    user.store.prefer(language=language)
    user.wait()
    for example in (each for each in examples() if each.tab == "classifier"):
        user.example(example.id)
        assert user.tab.model and clipped(user.window) == [], example.id
        assert not user.tab.content.verticalScrollBar().maximum(), example.id
        assert user.tab.result.given().sentences
        for term in list(user.tab.terms.shown())[::5]:
            check_tree(term, 200)


def test_hidden_answers_show_in_no_view(user):
    user.example("watermelon-zero")
    user.store.show(replace(user.store.view, hiding=True))
    assert "rules out" not in user.notices
    assert {text for row in lines(user).values() for text in row} <= {"?", "normal pdf ?", ""}
    for view in VIEWS[1:]:
        user.click(view)
        assert "hidden" in user.headline
    assert {text for row in lines(user, "Predictions").values() for text in row} == {"?", ""}


def test_no_mark_or_order_points_at_a_hidden_answer(user):
    user.example("three-grades")
    user.keys("F6")
    assert user.opened is explained(user).risks["first"]
    for example in "watermelon-aode", "watermelon-tan":
        user.example(example)
        if not user.store.view.hiding:
            user.keys("F6")
        if example == "watermelon-aode":
            assert "P(c, color = green)" in lines(user)
    assert list(graph(user).names) == list(range(6))
    assert float(user.opened) == approx(0.159, abs=1e-3)


def test_large_counts_group_their_thousands(user, tmp_path):
    open_rows(user, tmp_path, "t", "x,class", "a,Y b,Y b,N c,N c,N " * 1000)
    user.click("Predict a file")
    assert user.headline.startswith("5,000 rows") and "1,000 as Y, 4,000 as N" in user.headline


def test_a_short_product_shows_the_fraction_that_the_book_prints(user):
    user.example("li-hang")
    assert lines(user)["= product"][:2] == ["1/15 0.0667", "1/45 0.0222"]
    user.enter("Smoothing λ", "1")
    assert lines(user)["= product"][:2] == ["28/459 0.0610", "5/153 0.0327"]
    user.keys("F6")
    assert lines(user)["= product"] == ["?", "?"]


def test_a_class_is_named_inside_its_own_region(user):
    user.example("three-grades")
    user.click("Decision map")
    tags = [mark for mark in plot(user, "Decision map").figure.marks if isinstance(mark, Tag)]
    cells = {tag.label: (round(tag.x), round(tag.y)) for tag in tags}
    assert cells["● first"][0] == 0
    assert cells["▲ second"] in [(1, 0), (2, 0)] and cells["■ third"] in [(1, 1), (2, 1)]


def test_a_row_far_out_does_not_squeeze_the_plots(user, tmp_path):
    rows = " ".join(f"{i % 60},{i % 47},{'NY'[i % 2]}" for i in range(600))
    open_rows(user, tmp_path, "t", "age,size,class", rows + " 999999,5,Y")
    for view in "Decision map", "Distributions":
        user.click(view)
        assert plot(user, view).figure.x.high < 70
        assert "1 row lies far outside" in user.words_in()
    # Each bar holds two ages, one of each class, so these evenly spread rows show no comb.
    bars = next(mark for mark in plot(user, view).figure.marks if isinstance(mark, Area))
    assert set(bars.y.round(6)) == {0, round(1 / 60, 6)}


def test_twenty_classes_stay_readable_in_every_view(user, tmp_path):
    rows = " ".join(f"{i % 20 + i / 300:.2f},{i % 13 / 7:.2f},kind{i % 20:02}" for i in range(300))
    open_rows(user, tmp_path, "t", "height,weight,class", rows)
    user.click("Decision map")
    assert not table(user).horizontalScrollBar().maximum()
    user.click("Distributions")
    assert len([mark for mark in user.plot.figure.marks if isinstance(mark, Area)]) == 5
    user.click("All classes")
    assert len([mark for mark in user.plot.figure.marks if isinstance(mark, Area)]) == 20
    user.click("Evaluate")
    assert "[2] kind01" in lines(user, "Confusion matrix")
    user.click("Predict a file")
    decision, _, reason, *_ = lines(user, "Predictions")["2"]
    assert decision == "▲ kind01" and reason.endswith("height = 1.00")
