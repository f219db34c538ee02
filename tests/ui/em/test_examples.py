from dataclasses import replace

import pytest

from tests.term_checks import check_tree
from tests.ui.clipping import clipped
from workbench.results.figure import Curve, Points
from workbench.ui.widgets.formula import Formula
from workbench.workspace.examples import examples

IDS = [example.id for example in examples() if example.tab == "em"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_example_fits_and_its_numbers_open(user, language):
    user.store.prefer(language=language)
    user.wait()
    for id in IDS:
        user.example(id)
        assert clipped(user.window) == [], id
        shown = list(user.tab.terms.shown())
        assert shown and all(term.sentence for term in shown), id
        if language == "en":
            check_tree(user.opened, most=200)


def test_a_change_of_language_keeps_the_step(user):
    user.example("em-do-batzoglou")
    user.store.prefer(language="zh")
    user.wait()
    assert user.headline.startswith("第 3 次迭代，M 步：PA 0.745 → 0.768")


def test_a_hidden_step_is_drawn_once_its_numbers_are_uncovered(user):
    def drawn():
        user.plot_in("plane").grab()
        return max(len(m.x) for m in user.plot_in("plane").drawing.marks if isinstance(m, Curve))

    user.example("em-do-batzoglou")
    user.store.show(replace(user.store.view, hiding=True))
    assert drawn() == 3
    for formula in user.parts(Formula, "m")[:2]:
        user.click(formula, formula.operands()[-1][0].center())
        user.click("Show the answer")
    assert drawn() == 4


@pytest.mark.parametrize(
    ("id", "label"), [("em-bic", "with 1 component"), ("em-mixture", "Component 1")]
)
def test_the_open_number_does_not_point_at_a_hidden_winner(user, id, label):
    user.example(id)
    assert label not in str(user.opened.label)
    user.keys("F6")
    assert label in str(user.opened.label)


def test_the_climb_waits_for_its_hidden_end(user):
    def end():
        return next(m for m in user.plot.figure.marks if isinstance(m, Points)).x[-1]

    user.example("em-bound")
    user.keys("F6")
    assert end() == 0
    user.click_cell(user.table, 4, 1)
    user.click("Show the answer")
    assert end() > 0
