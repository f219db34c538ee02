"""What a notebook shows of the results."""

import re
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import pandas as pd
import pytest

from workbench import engine, formats
from workbench.assets import asset
from workbench.engine.notebook.working import MOST_TERMS
from workbench.engine.term import given, sqrt

MELONS = formats.read_table(asset("sample_data", "watermelon.en.csv"))
SVG = "{http://www.w3.org/2000/svg}"


def parsed(html):
    return ElementTree.fromstring(f"<div>{html}</div>")


def first_line(term):
    return unescape(re.sub("<.*?>", "", term._repr_html_().splitlines()[0]))


def cells(why):
    rows = parsed(why._repr_html_()).iter("tr")
    return {row[0].text: [cell.text for cell in row[1:]] for row in rows}


def test_a_term_shows_its_formula_in_symbols_and_in_numbers():
    a, b = given("a", 3, "first", "a"), given("b", -2, "second", "b")
    term = (a - (a + b) / (a * sqrt(a + 1)) ** 2).named("c", "third", "c")
    assert first_line(term) == (
        "third: c = a − (a + b) / (a × √(a + 1))2 = 3 − (3 + (−2)) / (3 × √(3 + 1))2 ≈ 2.972"
    )
    summaries = parsed(term._repr_html_()).iter("summary")
    assert ["".join(each.itertext()) for each in summaries] == ["first: a = 3", "second: b = −2"]


def test_a_posterior_opens_down_to_its_counts():
    why = engine.naive_bayes(MELONS, "ripe", smoothing=0).explain({"color": "green"})
    assert "= 3 / 8 = 0.375" in "".join(parsed(why.posterior["yes"]._repr_html_()).itertext())


def test_a_vast_working_is_cut_short():
    boxes = engine.hidden_markov([0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], [[0.6, 0.4], [0.1, 0.9]])
    assert 5 < boxes.likelihood([0, 1] * 500)._repr_html_().count("<details") < MOST_TERMS


def test_an_explanation_shows_the_books_table():
    why = engine.naive_bayes(MELONS, "ripe", smoothing=0).explain({"color": "green"})
    table = cells(why)
    assert table["ripe"] == ["yes", "no"]
    assert table["color = green"] == ["3/8 = 0.375", "3/9 ≈ 0.333"]
    assert (table["posterior"], table["root = ?"]) == (["50.00%", "50.00%"], [])


@pytest.mark.parametrize("family", [engine.spode, engine.tan, engine.aode, engine.kdb])
def test_each_family_ends_in_its_posterior(family):
    why = family(MELONS, "ripe").explain(MELONS.frame.iloc[0])
    assert cells(why)["posterior"] == [term.text() for term in why.posterior.values()]
    assert len(cells(why)) > 10


def test_a_network_shows_each_node_below_its_parents():
    network = formats.read_network(asset("sample_data", "asia.bif"))
    picture = ElementTree.fromstring(network._repr_svg_())
    down = {text.text: float(text.get("y")) for text in picture.iter(SVG + "text")}
    assert list(down) == network.nodes and len([*picture.iter(SVG + "g")]) == 8
    assert all(down[parent] < down[child] for parent, child in network.arcs)


def test_names_stay_text():
    name, label = "<i>x_[1]</i>", "<u>{c}&"
    frame = pd.DataFrame({name: [label, "b"] * 3, "<s>": [label, "d"] * 3})
    why = engine.naive_bayes(frame, "<s>").explain({name: label})
    picture = engine.fit_network(frame, [(name, "<s>")])._repr_svg_()
    for shown in (why._repr_html_(), why.posterior[label]._repr_html_(), picture):
        assert name in "".join(parsed(shown).itertext())
        assert not re.search("<[ius]>", shown)


def test_showing_imports_nothing_above_the_engine():
    script = """
import sys, pandas
from workbench import engine
frame = pandas.DataFrame({"a": [*"xyxy"], "b": [*"uvuv"]})
why = engine.naive_bayes(frame, "b").explain({"a": "x"})
why._repr_html_(), why.posterior["u"]._repr_html_(), engine.fit_network(frame, [])._repr_svg_()
print(*{name.split(".")[1] for name in sys.modules if name.startswith("workbench.")})
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["engine"]
