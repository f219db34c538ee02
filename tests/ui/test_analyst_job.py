"""An analyst's job, from a GBK file of customers to next month's scores, checked with pandas."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication
from pytest import approx

from tests.ui.classifier.reading import case
from workbench.ui.shell.app import offer_tour

from .classifier.reading import click_line, lines, table
from .customers import CLASS, customers, next_month, save

ROWS, MISSED = 1500, 5
MEASURED = "在网月数", "月费（元）"


@pytest.fixture
def known():
    return customers(ROWS)


@pytest.fixture
def analyst(user, known, tmp_path):
    user.will_pick(save(known, tmp_path / "客户.csv"))
    user.click("Open…")
    user.choose("Class", CLASS)
    return user


def chance_of_leaving(known, new):
    """Naive Bayes with Laplace's correction, in which a gap or a new value drops out."""
    scores = {}
    for label, rows in known.groupby(CLASS):
        scores[label] = np.full(len(new), (len(rows) + 1) / (len(known) + 2))
        for name in known.columns[2:].drop(CLASS):
            own = rows[name].dropna()
            if name in MEASURED:
                factor = np.exp(-(((new[name] - own.mean()) / own.std()) ** 2) / 2) / own.std()
            else:
                counts = own.value_counts().reindex(known[name].dropna().unique(), fill_value=0)
                factor = new[name].map((counts + 1) / (counts + 1).sum())
            scores[label] *= factor.astype(float).fillna(1).to_numpy()
    return scores["是"] / sum(scores.values())


def log_likelihood(frame, parents):
    counts = (frame.groupby([*above, name]).size() for name, above in parents.items())
    return sum(
        (
            n * np.log(n / (n.groupby(n.index.names[:-1]).transform("sum") if above else n.sum()))
        ).sum()
        for n, above in zip(counts, parents.values(), strict=True)
    )


def set_loss(user):
    user.click("Losses")
    click_line(user, "● 否", 2, "Loss matrix")
    user.type(str(MISSED))
    user.keys("Return")


def read_saved(path):
    return pd.read_csv(path, dtype={"客户编号": str})


def test_from_the_file_to_next_months_scores_and_back(analyst, known, tmp_path):
    user = analyst
    assert "GBK" in user.notices and "Set aside: 客户编号, 入网日期" in user.notices
    user.click("Evaluate")
    assert len(lines(user, "Models compared")) == 7
    set_loss(user)
    compared, confusion = lines(user, "Models compared"), lines(user, "Confusion matrix")
    missed, false_alarms = int(confusion["● 否"][1]), int(confusion["▲ 是"][0])
    loss = (false_alarms + MISSED * missed) / ROWS
    assert user.headline.startswith(f"Naive Bayes loses {loss:.3f} on a tested row")

    user.click("Network")
    user.choose("Table", "客户")
    user.choose("With gaps", "Complete rows")
    user.click("Learn")
    network, score = user.tab.document, user.headline
    assert {"宽带", "月费（元）"} in map(set, network.arcs)
    binned = known.assign(**{name: pd.qcut(known[name], 3, labels=False) for name in MEASURED})
    complete = binned[list(network.by_name)].dropna()
    shapes = map(network.shape, network.by_name)
    size = sum(np.prod(shape[:-1]) * (shape[-1] - 1) for shape in shapes)
    fit = log_likelihood(complete, {node.name: node.parents for node in network.nodes})
    assert user.opened.value == approx(np.log(len(complete)) / 2 * size - fit)

    new = next_month(200)
    user.click("Classifier")
    user.click("Predict a file")
    user.will_pick(save(new, tmp_path / "下月.csv"))
    user.click("Open a file to predict…")
    assert "杭州" in user.notices
    user.will_pick(tmp_path / "first.csv")
    user.click("Save predictions…")
    scored, expected = read_saved(tmp_path / "first.csv"), chance_of_leaving(known, new)
    assert scored["客户编号"].tolist() == new["客户编号"].tolist()
    assert scored["P(是)"].to_numpy() == approx(expected)
    assert (scored["decision"] == "是").tolist() == (MISSED * expected > 1 - expected).tolist()

    user.will_pick(tmp_path / "流失.bayes")
    user.keys("Ctrl+S", user.window)
    user.window.file.new()
    for name in ("客户.csv", "下月.csv"):
        (tmp_path / name).unlink()
    user.drop(tmp_path / "流失.bayes")
    user.will_pick(tmp_path / "second.csv")
    user.click("Save predictions…")
    assert (tmp_path / "second.csv").read_bytes() == (tmp_path / "first.csv").read_bytes()
    user.click("Evaluate")
    assert lines(user, "Models compared") == compared
    user.click("Network")
    assert user.headline == score


def test_the_mistakes_can_be_saved_and_each_opens_its_terms(analyst, known, tmp_path):
    user = analyst
    user.click("Evaluate")
    assert user.find("Curves for").currentText() == "是"
    click_line(user, "● 否", 2, "Confusion matrix")
    missed = known.iloc[user.marked_rows]
    assert len(missed) == user.opened.value and set(missed[CLASS]) == {"是"}
    user.will_pick(tmp_path / "missed.csv")
    user.click("Table commands")
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(a for a in menu.actions() if "marked rows" in a.text()))
    user.keys("Return", menu)
    assert read_saved(tmp_path / "missed.csv")["客户编号"].tolist() == missed["客户编号"].tolist()
    user.click("Show only the marked rows")
    user.click_cell(user.tab.grid.view, 1, 2)
    user.click("See its terms")
    assert f"× 在网月数 = {missed['在网月数'].iloc[1]}" in lines(user)


@pytest.mark.parametrize("blank_class", [False, True])
def test_unlabelled_rows_are_predicted_wherever_they_are_opened(
    analyst, known, tmp_path, blank_class
):
    user, new = analyst, next_month(200)
    set_loss(user)
    user.drop(save(new.assign(**{CLASS: ""}) if blank_class else new, tmp_path / "下月.csv"))
    assert user.headline.startswith("200 rows of 下月 classified")
    assert user.tab.document.table == "客户" and user.tab.document.losses
    user.choose("Order", "highest P(是)")
    shown = table(user, "Predictions")
    likeliest = new["客户编号"].iloc[np.argsort(-chance_of_leaving(known, new))]
    assert [shown.cell(row, 1).content for row in range(5)] == likeliest[:5].tolist()
    user.drop(save(known.rename(columns={CLASS: "标签"}), tmp_path / "more.csv"))
    assert user.tab.document.table == "more"


def test_the_offer_of_the_lesson_goes_once_a_file_is_open(user, tmp_path):
    offer_tour(user.window)
    user.drop(save(customers(50), tmp_path / "客户.csv"))
    assert user.window.notices.notices == []


def test_a_wide_tables_columns_come_as_the_list_scrolls(user, tmp_path):
    user.click("Network")
    wide = pd.DataFrame({f"c{i}": ["a", "b"] for i in range(100)})
    user.drop(save(wide, tmp_path / "wide.csv"))
    bar = user.find("c0").parent().parent().parent().verticalScrollBar()
    with pytest.raises(LookupError):
        user.find("c99")
    for _ in range(2):
        user.keys("End", bar)
    user.click("c99")
    assert list(user.tab.document.by_name) == ["c99"]


def test_gaps_in_many_columns_get_a_remedy_that_works(user, tmp_path):
    random = np.random.default_rng(0)
    cells = pd.DataFrame(random.choice(["a", "b", None], (300, 25))).add_prefix("c")
    user.click("Network")
    user.drop(save(cells, tmp_path / "gaps.csv"))
    user.choose("With gaps", "Complete rows")
    user.click("Learn")
    fullest = cells.count().sort_values(ascending=False, kind="stable").index
    rows = len(cells[fullest[:6]].dropna())
    assert f"the 6 with the fewest missing cells leave {rows} complete rows" in user.notices


def test_every_column_gets_its_control_though_they_come_in_lots(user, tmp_path):
    user.drop(save(pd.DataFrame({f"c{i}": ["a", "b"] for i in range(25)}), tmp_path / "t.csv"))
    user.choose("c23", "b")
    assert dict(case(user))["c23"] == "b"
