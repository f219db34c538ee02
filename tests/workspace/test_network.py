import itertools
import random
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from workbench import engine
from workbench.engine.message import Problem
from workbench.engine.network.inference.findings import Finding, beliefs_under
from workbench.engine.tables.table import Table
from workbench.engine.work import finish
from workbench.language import set_language
from workbench.workspace.examples import examples, find_example
from workbench.workspace.network import edits, states
from workbench.workspace.network.columns import whole_model
from workbench.workspace.network.cpts import complemented, entered, typed_table, with_cpts
from workbench.workspace.network.document import NetworkDocument, from_network
from workbench.workspace.network.edits import toggling
from workbench.workspace.table_store import TableStore


def example(id):
    tables = TableStore()
    whole = find_example(id).scene(tables).document
    return whole.network, tables[whole.tables[0].digest] if whole.tables else None


def network_of(document, table=None):
    return finish(whole_model(document, table)).checked()


def belief(document, node, *findings):
    findings = (*document.findings, *findings)
    return finish(
        beliefs_under(finish(whole_model(document, None)).under(findings), findings, 0)
    ).beliefs[node][0]


@pytest.mark.parametrize("id", [each.id for each in examples() if each.tab == "network"])
def test_an_example_is_the_same_network_in_both_languages(id):
    found = []
    for language in ("zh", "en"):
        set_language(language)
        document, table = example(id)
        assert msgspec.json.decode(msgspec.json.encode(document), type=NetworkDocument) == document
        assert [place[0] for place in document.positions] == list(document.by_name)
        found.append(np.concatenate([v.cpt.ravel() for v in network_of(document, table).variables]))
    assert found[0] == pytest.approx(found[1])


def test_the_figures_in_the_examples_notes():
    alarm, _ = example("explaining-away")
    assert belief(alarm, "burglary") == pytest.approx(0.374, abs=5e-4)
    assert belief(alarm, "burglary", Finding("earthquake", ("yes",))) == pytest.approx(
        0.003, abs=5e-4
    )
    asia, table = example("asia-fitted")
    without = [arc for arc in asia.arcs if arc != ("asia", "tub")]
    assert engine.score(table, without).bic < engine.score(table, asia.arcs).bic
    _, table = example("watermelon-missing")
    assert sum(int((~column.known).sum()) for column in table.columns) == 13


def test_typed_values_survive_changes_of_arcs():
    snow, _ = example("snow")
    wider = edits.connecting(snow, ("snow", "late"))
    assert (typed_table(wider, "late")[:, :, 1] == typed_table(snow, "late")).all()
    assert edits.with_arcs(wider, snow.arcs) == snow
    assert edits.removing(snow, ["snow"]).by_name["jam"].cpt == pytest.approx((0.45, 0.55))


def test_reordering_states_changes_no_belief():
    snow, _ = example("snow")
    snow = toggling(snow, Finding("fall", ("yes",)))
    turned = states.keeping_states(states.keeping_states(snow, "jam", [1, 0]), "fall", [1, 0])
    turned = states.renaming_state(turned, "fall", 1, "slipped")
    assert belief(turned, "late") == pytest.approx(belief(snow, "late"))
    assert not states.keeping_states(turned, "fall", [0]).findings


def test_random_edits_always_leave_a_sound_network():
    chance, (document, _) = random.Random(0), example("asia")
    for step in range(400):
        a, b = chance.sample(list(document.by_name), 2)
        size = len(document.by_name[a].states)
        choices = [
            (edits.connecting, (a, b)),
            (edits.with_arcs, chance.sample(document.arcs, len(document.arcs) * 3 // 4)),
            (states.adding_state, a, edits.unused("more", document.by_name[a].states)),
            (states.keeping_states, a, chance.sample(range(size), max(size - 1, 1))),
            (edits.renaming, a, f"n{step}"),
            (toggling, Finding(a, document.by_name[a].states[:1])),
        ]
        change, *arguments = chance.choice(choices)
        try:
            document = change(document, *arguments)
        except Problem as problem:
            assert "cycle" in str(problem)
        network = network_of(document)
        assert all(set(f.states) <= set(network[f.node].states) for f in document.findings)


def test_a_network_from_elsewhere_is_laid_out_with_the_same_tables():
    asia, _ = example("asia")
    copy = from_network(network_of(asia))
    assert copy.nodes == asia.nodes
    for (x, y), (x2, y2) in itertools.combinations(copy.centres.values(), 2):
        assert abs(x - x2) > 156 or abs(y - y2) > 76


def test_rounded_rows_are_scaled_and_others_refused_by_name():
    document = edits.adding(NetworkDocument(), [edits.blank_node("die", "abc")])
    rounded = with_cpts(document, {"die": np.full(3, 0.3333333)})
    assert network_of(rounded)["die"].cpt == pytest.approx([1 / 3] * 3, abs=1e-15)
    with pytest.raises(Problem, match="“die”"):
        network_of(with_cpts(document, {"die": np.full(3, 0.3)}))


@pytest.mark.parametrize(
    "text",
    [
        "0.25\t0.75\n0.5\t0.5\n",
        "0,25\t0,75\r\n\r\n0,5\t0,5",
        "0.25,0.75\n0.5,0.5",
        "0,25;0,75\n0,5;0,5",
        "1 / 4, 3/4\n50 %  50 %",
        "\tyes\tno\nwet\t.25\t.75\ndry\t.5\t.5",
    ],
)
def test_a_block_is_pasted_however_it_was_written(text):
    assert entered(np.zeros((2, 2)), 1, 1, text).tolist() == [[0.25, 0.75], [0.5, 0.5]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("-0.1", "negative"), ("1\t0\t0", "do not fit"), ("1\t0\n1", "lengths"), ("", "not a number")],
)
def test_a_bad_block_is_refused(text, cause):
    with pytest.raises(Problem, match=cause):
        entered(np.zeros((2, 2)), 0, 0, text)


def test_a_complement_needs_room():
    assert complemented(np.array([[0.7, 0.2, 0.5]]), 0, 2).tolist() == [[0.7, 0.2, 0.1]]
    with pytest.raises(Problem, match="already sums"):
        complemented(np.array([[0.7, 0.2, 0.5]]), 0, 1)


def test_a_node_follows_its_column_through_a_renaming_of_either():
    document, table = example("watermelon-bic")
    renamed = edits.renaming(document, "ripe", "good").with_column_renamed("ripe", "sweet")
    columns = (replace(c, name="sweet") if c.name == "ripe" else c for c in table.columns)
    fitted = network_of(renamed, Table(tuple(columns)))["good"].cpt
    assert fitted.tolist() == network_of(document, table)["ripe"].cpt.tolist() != [0.5, 0.5]
