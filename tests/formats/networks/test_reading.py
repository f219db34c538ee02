import gzip
from itertools import product

import numpy as np
import pytest

from workbench.formats.networks.dispatch import read_network, reading_network

from .samples import ALL, FILES, TWINS, content, read_edited, read_text, source


@pytest.mark.parametrize("name", TWINS)
def test_every_layout_gives_the_same_network(name):
    network = read_network(FILES / name)
    assert network.nodes == ["A", "B", "C"]
    assert network.arcs == [("A", "C"), ("B", "C")]
    marginal = np.einsum("a,b,abc", *(variable.cpt for variable in network.variables))
    assert marginal == pytest.approx([0.404, 0.596])
    assert network.positions == {"A": (100, 50), "B": (300, 50), "C": (200, 200)}
    assert network.titles == {"C": "Common effect"}
    assert network.notes == ()


@pytest.mark.parametrize("name", ALL)
def test_the_content_decides_the_format(name, tmp_path):
    clean = content(read_network(FILES / name))
    for saved_as in ("any.BIF", "any.txt"):
        assert content(read_text(tmp_path, saved_as, source(name))) == clean
    (tmp_path / "any.gz").write_bytes(gzip.compress(source(name).encode()))
    assert content(read_network(str(tmp_path / "any.gz"))) == clean


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_encodings_and_line_ends(name, encoding, newline, tmp_path):
    text = ("\n" + source(name)).replace("\n", newline)
    assert content(read_text(tmp_path, name, text, encoding)) == content(read_network(FILES / name))


@pytest.mark.parametrize("name", ["submodel.xdsl", "rows.bif", "hugin.net"])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [("吸烟 肺癌", "gbk"), ("Température", "cp1252"), ("Болезнь", "cp1251"), ("色泽", "utf-8")],
)
def test_one_foreign_name_late_in_a_long_file(name, title, encoding, tmp_path):
    text = " " * 300_000 + source(name).replace("Common effect", title)
    assert read_text(tmp_path, name, text, encoding).titles == {"C": title}


def test_accents_are_composed(tmp_path):
    assert read_edited(tmp_path, "v03.xmlbif", ">A<", ">e\u0301<").nodes == ["é", "B", "C"]


def test_bif_rows_override_the_table_which_overrides_the_default(tmp_path):
    rows = source("rows.bif").partition("probability ( C | A, B ) {")[2].rstrip("}\n")
    both = read_edited(tmp_path, "rows.bif", rows, "(f, t) 1 0; default .4 .6;")
    assert both["C"].cpt[..., 0].tolist() == [[0.4, 0.4], [1, 0.4]]
    all_three = "(f, t) 1 0; table .9 .3 .5 .1 .1 .7 .5 .9; default .4 .6;"
    network = read_edited(tmp_path, "rows.bif", rows, all_three)
    assert network["C"].cpt[..., 0].tolist() == [[0.9, 0.3], [1, 0.1]]


@pytest.mark.parametrize(
    "states",
    [
        ("<5", ">=7.5"),
        ("Asy/Patch", "12+"),
        ("0", "None"),
        ("(0_1]", "(1_2)"),
        ("very high", "table"),
    ],
)
def test_bif_bare_names(states, tmp_path):
    a, b = states
    text = f"""
        VARIABLE blood pressure {{ TYPE discrete [2] {{ {a}, {b} }}; }}
        variable variable {{ type discrete [2] {{ yes no }}; }}
        probability ( blood pressure ) {{ table 0.5 0.5; }}
        probability ( variable | blood pressure ) {{ ({b}) 0 1; ( {a} ) 1 0; }}"""
    network = read_text(tmp_path, "a.bif", text)
    assert network["blood pressure"].states == states
    assert network["variable"].cpt.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(("third", "noted"), [("0.3333333", False), ("0.333", True)])
def test_rounded_rows_are_rescaled(third, noted, tmp_path):
    network = read_edited(tmp_path, "kinds.xdsl", "0.7 0.2 0.1", f"{third} " * 3)
    assert network["Heat"].cpt == pytest.approx([1 / 3] * 3, abs=1e-15)
    assert ["Heat" in str(note) for note in network.notes] == [True] * noted


def test_xdsl_intervals_and_deterministic_nodes():
    network = read_network(FILES / "kinds.xdsl")
    assert network["Heat"].states == ("<37", "37..38.5", ">=38.5")
    assert network["感冒"].states == ("是", "否")
    assert network["Stay"].cpt[..., 0].tolist() == [[0, 0], [1, 0], [1, 1]]


def test_noisy_max_is_the_strongest_of_independent_effects():
    heat = [(0, 0, 1), (0.1, 0.4, 0.5), (0.6, 0.3, 0.1)]
    cold = [(0.2, 0.5, 0.3), (0, 0, 1)]
    leak = (0.01, 0.09, 0.9)
    expected = np.zeros((3, 2, 3))
    for h, c, (i, j, k) in product(range(3), range(2), product(range(3), repeat=3)):
        expected[h, c, min(i, j, k)] += heat[h][i] * cold[c][j] * leak[k]
    assert read_network(FILES / "kinds.xdsl")["Ache"].cpt == pytest.approx(expected)


def test_dne_levels_functions_and_literals():
    network = read_network(FILES / "kinds.dne")
    assert content(network) == {
        "Heat": (("<37", "37..38.5", ">=38.5"), (), [0.7, 0.2, 0.1]),
        "Year": (("2020", "Later on"), (), [0, 1]),
        "Stay": (("home", "work"), ("Heat",), [[0, 1], [1, 0], [1, 0]]),
        "Dose": (("0..10", "10..20"), ("Heat",), [[1, 0], [0, 1], [0, 1]]),
        "Rest": (("state0", "state1"), ("Stay",), [[0.9, 0.1], [0.5, 0.5]]),
    }
    for note, node in zip(network.notes, ["TITLE1", "Heat", "Dose", "Rest"], strict=True):
        assert node in str(note)


@pytest.mark.parametrize(
    ("values", "states"), [("1 2", ("1", "2")), ("-infinity 0 5", ("<0", "0..5"))]
)
def test_net_states_without_labels(values, states, tmp_path):
    new = f'states = ("" ""); state_values = ({values});'
    assert read_edited(tmp_path, "hugin.net", 'states = ("t" "f");', new)["A"].states == states


def test_nodes_without_a_position_go_below_the_rest(tmp_path):
    network = read_edited(tmp_path, "rows.bif", "property position = (100, 50);", "")
    assert network.positions["C"] == (200, 200)
    assert network.positions["A"][1] > 280


def test_nodes_all_in_one_place_are_laid_out(tmp_path):
    text = source("rows.bif").replace("300, 50", "100, 50").replace("200, 200", "100, 50")
    assert len(set(read_text(tmp_path, "a.bif", text).positions.values())) == 3


@pytest.mark.parametrize("name", ALL)
def test_progress_only_rises(name):
    shares = list(reading_network(FILES / name))
    assert shares == sorted(shares)
    assert shares[-1] == 1
