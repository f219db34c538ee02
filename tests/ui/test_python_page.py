"""The Python page's figures are the window's."""

import re

import pytest

from tests.ui.classifier.reading import lines
from workbench.assets import asset


def test_the_page_reproduces_the_evaluation_of_iris(user):
    page = asset("docs", "python.md").read_text("utf-8")
    user.drop(asset("sample_data", "iris.en.csv"))
    user.click("Evaluate")
    shown = lines(user, "Models compared")
    for model, title in ("naive", "Naive Bayes"), ("tan", "TAN"):
        accuracy, *losses = map(float, re.search(rf"(?m)^{model} +(.*)", page)[1].split()[:3])
        assert float(shown[title][0][:-1]) == pytest.approx(100 * accuracy, abs=0.05)
        assert [*map(float, shown[title][2:4])] == pytest.approx(losses, abs=6e-4)
