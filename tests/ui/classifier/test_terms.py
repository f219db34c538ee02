import numpy as np
import pytest

from tests.ui.classifier.reading import case
from tests.ui.user import plain
from workbench.ui.widgets.labels import Label

from .reading import T, click_line, lines, open_rows, table


@pytest.fixture
def melon(user):
    user.click("Classifier")
    return user


def test_the_first_melon_is_worked_as_in_the_textbook(melon):
    melon.click_cell(melon.tab.grid.view, 8, 1)
    assert "ripe = no" in melon.headline
    melon.click_cell(melon.tab.grid.view, 0, 1)
    assert melon.headline == "This case is ripe = yes, with probability 99.87%"
    assert lines(melon)["= product"][:2] == ["0.0524", "6.86 × 10⁻⁵"]
    assert lines(melon)["× navel = hollow"] == ["5/8 0.625", "2/9 0.222", "1.034"]
    click_line(melon, "× navel = hollow", 2)
    assert melon.marked_rows == [12, 13]
    click_line(melon, "× navel = hollow", 1)
    assert melon.marked_rows == [0, 1, 2, 3, 4]


def test_smoothing_recounts_nothing_and_the_working_follows(melon):
    fit = melon.tab.model.fit
    melon.slide("Smoothing λ", 0.6)
    melon.enter("Smoothing λ", "1")
    assert melon.opened.fraction() == "6/11" and melon.tab.model.fit is fit
    melon.keys("Ctrl+Z")
    melon.keys("Ctrl+Z")
    assert melon.opened.fraction() == "5/8"


def test_a_zero_factor_is_pointed_out_with_its_remedy(melon):
    melon.choose("sound", "crisp")
    assert "rules out ripe = yes" in melon.notices
    assert lines(melon)["× sound = crisp"] == ["0/8 0", "2/9 0.222", "rules out “yes”"]
    melon.click("Set λ to 1")
    assert not melon.notices and "ripe = yes" in melon.headline


def test_a_case_is_typed_and_survives_every_model(melon):
    melon.enter("density", "abc")
    assert melon.find("density").parent().is_refusing
    melon.enter("density", "1/2")
    melon.enter("sugar", "")
    melon.choose("color", "unknown")
    assert lines(melon)["× color = ?"][0] == "left out" and "× density = 0.5" in lines(melon)
    typed = case(melon)
    for model in "SPODE", "TAN", "AODE", "kDB", "ODE", "Naive":
        melon.click(model)
        assert case(melon) == typed and melon.headline.startswith("This case is")


def test_aode_shows_which_super_parents_qualify(user):
    user.example("watermelon-aode")
    assert lines(user, "Super-parents")["= sum"][1:] == ["0.109", "0.00415"]
    user.enter("Threshold m′", "10")
    found = lines(user, "Super-parents")
    assert found["color = green"][:2] == ["6 < 10", "too few rows"]
    assert found["sound = muffled"] == ["10 ≥ 10", "0.00835", "0.00109"]
    click_line(user, "sound = muffled", 0, "Super-parents")
    assert lines(user)["P(c, sound = muffled)"][0] == "7/23 0.304"


def test_sorting_and_logarithms(melon):
    melon.click("Sort by influence")
    assert list(lines(melon))[:3] == ["prior P(c)", "× sugar = 0.46", "× texture = clear"]
    melon.click("Logarithms")
    assert lines(melon)["= sum of logarithms"][:2] == ["−2.949", "−9.587"]
    assert lines(melon)["+ ln navel = hollow"][0] == "ln 5/8 −0.470"


def test_columns_are_switched_off_and_binned(melon):
    melon.click("Columns")
    melon.click("color")
    melon.choose("How sugar is read", "equal width")
    melon.enter("Bins of sugar", "2")
    assert "× sugar > 0.251" in lines(melon) and "× color = green" not in lines(melon)
    melon.click("All off")
    assert "Switch a column on" in melon.notices
    melon.click("All usable")
    assert "× color = green" in lines(melon)


def test_parents_are_picked_and_conventions_switched(user):
    user.example("fruit-ode")
    assert lines(user)["= score"][:2] == ["7/80 0.0875", "1/40 0.0250"]
    user.choose("size ←", "no parent")
    assert "× size = big" in lines(user)
    user.click("Conventions")
    user.click("Smooth the prior too")
    assert "4/10 0.400" in lines(user)["prior P(c)"]


def test_a_loss_moves_the_decision(user):
    user.example("three-grades")
    assert (
        user.headline.startswith("Decide grade = second")
        and "grade = first is the most" in user.headline
    )
    assert lines(user)["conditional risk"][:3] == ["1.300", "least 0.700", "0.800"]
    assert "7 of the 30 rows" in " ".join(map(plain, user.tab.sidebar.findChildren(Label)))
    user.click_cell(table(user, "Loss matrix"), 0, 3)
    user.type("1")
    user.keys("Return")
    assert user.headline == "This case is grade = first, with probability 50.00%"
    assert [risk for (risk,) in lines(user, "Conditional risks").values()] == [
        "least 0.500",
        "0.700",
        "0.800",
    ]


def test_the_mouse_alone_raises_a_loss_until_the_decision_flips(melon):
    melon.click("Losses")
    before = melon.store.history.done
    melon.slide("Change a loss", 0.95)
    (loss,) = melon.tab.document.losses
    assert (loss.decided, loss.truth) == ("yes", "no") and loss.amount > 1000
    assert melon.headline.startswith("Decide ripe = no")
    assert melon.store.history.done == before + 1
    melon.click_cell(table(melon, "Loss matrix"), 1, 1)
    melon.slide("Change a loss", 0.9)
    assert [(loss.decided, loss.truth) for loss in melon.tab.document.losses][1] == ("no", "yes")


def test_the_prior_is_overridden(melon):
    melon.click("Losses")
    melon.click("Set the class prior")
    melon.enter("weight of no", "3")
    assert lines(melon)["prior P(c)"][:2] == ["1/4 0.250", "3/4 0.750"]


def test_no_state_is_left_over_from_another_file(melon, tmp_path):
    for name, rows in ("t", T[1]), ("p", T[1].replace("Y", "P").replace("N", "Q")), ("t", T[1]):
        open_rows(melon, tmp_path, name, T[0], rows)
        assert "79.34%" in melon.headline
    melon.choose("colour", "unknown")
    assert "61.54%" in melon.headline


def test_one_class_gives_a_message_with_the_remedy(melon, tmp_path):
    open_rows(melon, tmp_path, "one", T[0], T[1].replace("N", "Y"))
    melon.choose("Class", "class")
    assert "Choose another class column" in melon.notices
    melon.choose("Class", "size")
    assert "size = big" in melon.headline


def test_a_wide_table_with_many_classes_stays_readable(melon, tmp_path):
    cells = np.random.default_rng(0).choice(list("abc"), (100, 40))
    rows = " ".join(",".join([*row, f"k{i % 20}"]) for i, row in enumerate(cells))
    open_rows(melon, tmp_path, "wide", ",".join([*(f"x{i}" for i in range(40)), "kind"]), rows)
    assert list(lines(melon))[:2] == ["= product", "posterior"]
    assert len(lines(melon)["posterior"]) == 5 and not table(melon).horizontalScrollBar().maximum()
    melon.click("All classes")
    assert len(lines(melon)["posterior"]) == 21
    melon.enter("Find a column", "x39")
    melon.choose("x39", "unknown")
    assert "× x39 = ?" in lines(melon)
