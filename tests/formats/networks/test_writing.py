from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.engine import Problem
from workbench.engine.network.model import Network
from workbench.formats.networks.declarations import DrawnNetwork
from workbench.formats.networks.dispatch import WRITABLE, read_network, write_network

from .samples import FILES, FORMATS, content, random_network

AWKWARD = ['<b>&_%$"', "a b", "a_b", "a,b", "色泽", "<5", ">5", "0", "node", "data", "x//y", "\\n"]
plain_names = st.from_regex(r"[A-Z][a-z0-9_]{0,2}", fullmatch=True)
any_names = (
    st.sampled_from(AWKWARD)
    | st.text('a1_ "\\/*:%#;,|(){}[]<>=&\n\t\0色\u0301\u0338\u037e', min_size=1, max_size=4)
    | st.text(min_size=1, max_size=4)
)


def networks(names):
    states = st.lists(names, min_size=1, max_size=3, unique=True)
    nodes = st.dictionaries(names, states, min_size=1, max_size=6)
    return st.builds(random_network, nodes, st.integers(0, 1000))


def round_trip(network, path):
    notes = write_network(network, path)
    return read_network(path), " ".join(map(str, notes))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("networks")


@pytest.mark.parametrize("extension", FORMATS)
@given(networks(plain_names))
def test_a_round_trip_is_exact(folder, extension, network):
    back, notes = round_trip(network, folder / f"a{extension}")
    assert (content(back), notes) == (content(network), "")
    assert all(np.array_equal(v.cpt, back[v.name].cpt) for v in network.variables)


@pytest.mark.parametrize("extension", FORMATS)
@given(networks(any_names))
def test_any_name_survives_or_is_changed_with_a_note(folder, extension, network):
    places = {name: (float(i), 0.0) for i, name in enumerate(network.nodes)}
    back, notes = round_trip(DrawnNetwork(network.variables, places), folder / f"a{extension}")
    new = {network.nodes[int(x)]: name for name, (x, _) in back.positions.items()}
    for old in network.variables:
        found = back[new[old.name]]
        assert found.parents == tuple(new[parent] for parent in old.parents)
        assert np.array_equal(found.cpt, old.cpt)
        assert found.name == old.name or f"{old.name} → {found.name}" in notes
        assert found.states == old.states or "states' names" in notes
    assert write_network(back, folder / f"b{extension}") == ()


@pytest.mark.parametrize("extension", WRITABLE)
def test_positions_and_display_names_are_kept(extension, tmp_path):
    network = replace(read_network(FILES / "rows.bif"), titles={"A": '<b>&_%$"; 色\\n'})
    back, _ = round_trip(network, tmp_path / f"A{extension.upper()}")
    assert (back.positions, back.titles) == (network.positions, network.titles)
    assert content(back) == content(network)


@pytest.mark.parametrize(
    ("extension", "nodes", "states"),
    [
        (".xmlbif", ["a b", "a_b", "色泽"], ("<5", ">5", "青绿", "(0, 1]", "-1")),
        (".bif", ["a_b_2", "a_b", "色泽"], ("<5", ">5", "青绿", "0_to_1", "-1")),
        (".xdsl", ["a_b_2", "a_b", "色泽"], ("lt_5", "gt_5", "青绿", "x0_1", "minus_1")),
        (".net", ["a_b_2", "a_b", "node3"], ("<5", ">5", "青绿", "(0, 1]", "-1")),
    ],
)
def test_new_names_are_readable_and_the_old_ones_are_shown(extension, nodes, states, tmp_path):
    old = ["a b", "a_b", "色泽"]
    network = random_network(dict.fromkeys(old, ("<5", ">5", "青绿", "(0, 1]", "-1")), 0)
    back, _ = round_trip(network, tmp_path / f"a{extension}")
    assert sorted(back.nodes) == sorted(nodes)
    assert [back.titles.get(name, name) for name in nodes] == old
    assert back["a_b"].states == states


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    (tmp_path / "a.bif").write_text("old")
    with pytest.raises(Problem, match="No space left"):
        write_network(read_network(FILES / "rows.bif"), tmp_path / "a.bif")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_what_cannot_be_written(tmp_path):
    network = read_network(FILES / "rows.bif")
    with pytest.raises(Problem, match=r"one of: \.bif"):
        write_network(network, tmp_path / "a.dne")
    with pytest.raises(Problem, match="cannot be saved"):
        write_network(network, tmp_path / "absent" / "a.bif")
    with pytest.raises(Problem, match="“C” has the parent “A”"):
        write_network(Network(network.variables[1:]), tmp_path / "a.bif")
    assert list(tmp_path.iterdir()) == []
