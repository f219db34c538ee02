import gzip
import random
import re
import tracemalloc

import numpy as np
import pytest

from workbench.engine import Problem
from workbench.formats import read_table
from workbench.formats.networks import limits
from workbench.formats.networks.dispatch import read_network
from workbench.language import set_language, text

from .samples import ALL, FILES, content, read_edited, read_text, source

XML_C = "<VARIABLE><NAME>C"
NET_C = "potential (C | A B)\n{"
DNE_B = "node B {\n\tkind = NATURE; discrete = TRUE; states = (t, f);"
XDSL_END = "</nodes>"


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        # Syntax
        ("rows.bif", "org/abc;", "org/abc", "Line 2: “property source"),
        ("rows.bif", "variable B", "varaible B", "Line 8: “varaible B {”"),
        ("rows.bif", "0.5, 0.5;", "0.5, O.5;", "Line 25: “O.5” in the table of “C”"),
        ("rows.bif", "0.5, 0.5;", "0.5, 0.5", "Line 25"),
        ("rows.bif", "(f, t)", "(f, x)", "Line 25: the row (f, x) of “C”"),
        ("rows.bif", "(f, t)", "(t, t)", "Line 25: P(C | A = t, B = t) is given a second"),
        ("rows.bif", "0.1, 0.9;\n}", "0.1, 0.9;", "Line 27: the file ends too soon"),
        ("rows.bif", "[ 2 ]", "[ 999999999999 ]", "Line 5: “A” declares 999,999,999,999"),
        ("table.bif", ".7 .5", ".7 five", "Line 20: “five”"),
        ("v03.xmlbif", "</FOR><GIVEN>", "<GIVEN>", "Line 16: the XML"),
        ("v02.xml", "</BIF>", "", "Line 20: the file ends too soon"),
        ("hugin.net", '"Common effect";', '"Common effect"', "Line 11"),
        ("hugin.net", "0.9 )));", "0.9 ));", "Line 23"),
        ("old.dnet", "parents = (A, B);", "parents = (A, B;", "Line 19"),
        ("old.dnet", "(0.3)", "(@undef)", "Line 23: “@undef” in the table of “C”"),
        ("old.dnet", "node C", "nod C", "Line 16: “nod C”"),
        ("old.dnet", "node C", "stray node C", "Line 16: “stray node C”"),
        # Graph
        ("hugin.net", "( A | )", "( A | C )", "C → A → C"),
        ("hugin.net", "( A | )", "( A | A )", "A → A"),
        ("submodel.xdsl", ">A B<", ">A Z<", "“C” has the parent “Z”, but"),
        ("submodel.xdsl", ">A B<", ">A A<", "“C” has the parent “A” twice"),
        ("rows.bif", "variable B", "variable A", "Two nodes are named “A”"),
        ("rows.bif", "{ t, f }", "{ t, t }", "“A” has two states named “t”"),
        ("rows.bif", "( B )", "( A )", "“A” has two tables"),
        ("rows.bif", "( B )", "( Z )", "a table for “Z”"),
        ("hugin.net", "data = ( 0.6 0.4 );", "", "no probabilities for: B"),
        ("v03.xmlbif", "</BIF>", "<NETWORK/></BIF>", "holds 2 networks"),
        # Tables
        ("rows.bif", "(f, t) 0.5, 0.5;", "", "lacks P(C | A = f, B = t)"),
        ("rows.bif", "0.5, 0.5", "0.5, 0.4", "P(C | A = f, B = t) sums to 0.9"),
        ("rows.bif", "0.5, 0.5", "1.5, -0.5", "P(C | A = f, B = t) holds 1.5"),
        ("rows.bif", "0.5, 0.5", "NaN, NaN", "P(C | A = f, B = t) holds nan"),
        ("rows.bif", "0.2, 0.8", "0,2 0,8", "“A” has 4 entries"),
        ("kinds.xdsl", "0.7 0.2 0.1", "0.3 0.3 0.3", "P(Heat) sums to 0.9"),
        ("kinds.xdsl", "work work", "work play", "“Stay” gives “play”"),
        ("kinds.xdsl", "1 2 0 0 1", "1 1 0 0 1", "strengths of “Ache”"),
        ("kinds.xdsl", "0.09 0.9", "0.09 0.8", "“Ache”, row 6 of the parameters sums"),
        ("old.dnet", "(0.3)", "(0.3, 0.7)", "“C” has 5 entries"),
        ("kinds.dne", "functable = (0, 10, 20)", "functable = (0, 10, 21)", "“Dose” gives “21”"),
        # Other kinds of network
        ("rows.bif", "discrete [ 2 ] { t, f }", "continuous", "“A” (continuous), “B”"),
        ("v03.xmlbif", XML_C, '<VARIABLE TYPE="utility"><NAME>C', "“C” (utility)"),
        (
            "submodel.xdsl",
            XDSL_END,
            '<decision id="D"/><mau id="M"/></nodes>',
            "“D” (decision), “M”",
        ),
        ("submodel.xdsl", XDSL_END, '<equation id="E"/></nodes>', "“E” (equation)"),
        ("submodel.xdsl", XDSL_END, '<noisyadder id="N"/></nodes>', "“N” (noisyadder)"),
        ("submodel.xdsl", XDSL_END, '</nodes><dynamic><cpt id="B"/></dynamic>', "“B” (dynamic)"),
        ("submodel.xdsl", '<cpt id="A"', '<cpt dynamic="plate" id="A"', "“A” (dynamic)"),
        ("hugin.net", "discrete node B", "continuous node B", "“B” (continuous)"),
        ("hugin.net", "discrete node B", "decision B", "“B” (decision)"),
        (
            "hugin.net",
            "discrete node B",
            "utility U {} function B",
            "“U” (utility), “B” (equation)",
        ),
        ("hugin.net", "data = ( 0.6 0.4 );", "model_data = (if(A == 1, 0, 1));", "“B” (equation)"),
        ("hugin.net", "net\n{", "class Farm\n{", "“Farm” is a class"),
        ("old.dnet", DNE_B, "node B { kind = DECISION;", "“B” (decision)"),
        ("old.dnet", DNE_B, "node B { kind = CONSTANT;", "“B” (constant)"),
        ("old.dnet", DNE_B, "node B { discrete = FALSE;", "“B” (continuous)"),
        ("old.dnet", "probs = (0.2);", 'equation = "p(A) = 0.2";', "“A” (equation)"),
        ("old.dnet", "inputs = (, second);", "delays = ((0), (1));", "“C” (dynamic)"),
        # Limits
        ("rows.bif", "t, f }", "t, " * 200_000 + "}", "Line 5: a name, list or tag is longer"),
        ("rows.bif", "variable A", "variable " + "A" * 1001, "longer than 1,000 characters"),
        ("v03.xmlbif", "example.org", "x" * 300, "Line 2: a name, list or tag is longer"),
        ("v03.xmlbif", '"0.3"', " " * 500_000, "Line 2: a name, list or tag is longer"),
        (
            "hugin.net",
            "( 0.2 0.8 )",
            "(" * 99 + "0.2 0.8" + ")" * 99,
            "Line 15: the file is nested",
        ),
        ("hugin.net", "(80 40)", "(" * 10**5, "Line 3: the file is nested"),
        ("old.dnet", "visual V1 {", "visual V1 {" * 10**4, "Line 5: the file is nested"),
        ("submodel.xdsl", "<nodes>", "<nodes>" * 10**5, "Line 3: the file is nested"),
        ("kinds.dne", "numstates = 2", "numstates = 10000000000", "“Rest” has 10,000,000,000"),
        ("v02.xml", "<!ELEMENT BIF ( NETWORK )*>", '<!ENTITY a "aa">', "Line 3: the file defines"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named(name, old, new, said, tmp_path):
    with pytest.raises(Problem, match=re.escape(said)) as raised:
        read_edited(tmp_path, name, old, new)
    set_language("zh")
    assert re.search("[一-鿿]", text(raised.value.message))


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.bif", b"", "is empty"),
        ("a.bif", b"network a {}", "no nodes"),
        ("a.xml", b"<html></html>", "not a network"),
        ("a.csv", b"a,b\n1,2\n", "not a network"),
        ("a.neta", bytes(range(256)) * 4, "save it as DNE"),
        ("a.bif.gz", gzip.compress(b"network a {}")[:-9], "damaged gzip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files(name, data, said, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Problem, match=said):
        read_network(tmp_path / name)


def test_a_missing_file(tmp_path):
    with pytest.raises(Problem, match=r"“a\.bif” cannot be read"):
        read_network(tmp_path / "a.bif")


def peak_while_refused(path, said):
    read_network(FILES / "rows.bif")
    tracemalloc.start()
    try:
        with pytest.raises(Problem, match=said):
            read_network(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_gzip_bomb_is_not_unpacked(tmp_path):
    (tmp_path / "a.bif.gz").write_bytes(gzip.compress(b" " * 2**20) * 4000)
    assert peak_while_refused(tmp_path / "a.bif.gz", "at most 32 MB") < 3 * limits.MOST_BYTES


@pytest.mark.parametrize(("parents", "said"), [(28, "With “n0”"), (80, "“n0” has 80 parents")])
def test_a_huge_declared_table_is_not_allocated(parents, said, tmp_path):
    names = [f"n{i}" for i in range(parents + 1)]
    lines = [f"variable {name} {{ type discrete [2] {{ a, b }}; }}" for name in names]
    lines.append(f"probability ( {' '.join(names)} ) {{ default 0.5 0.5; }}")
    (tmp_path / "a.bif").write_text("\n".join(lines))
    assert peak_while_refused(tmp_path / "a.bif", said) < 2 * limits.MOST_BYTES


@pytest.mark.parametrize("name", ["hugin.net", "v02.xml"])
def test_too_many_parts(name, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PARTS", 20)
    with pytest.raises(Problem, match="more than 20 words"):
        read_network(FILES / name)


@pytest.mark.parametrize("name", ALL)
def test_a_truncated_file_is_refused_or_whole(name, tmp_path):
    whole, clean = source(name), content(read_network(FILES / name))
    for length in range(0, len(whole), 7):
        try:
            found = content(read_text(tmp_path, name, whole[:length]))
        except Problem:
            continue
        assert found == clean


def mutated(data, rng):
    pieces = re.findall(rb"\w+|\s+|.", data, re.DOTALL)
    odd = [*(bytes([c]) for c in b'(){}[]<>"\\;,|=#%&-\0\xff'), b"1e999", b"nan", b"-1", b"/*", b""]
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice([0, 1, 1, 1, 6])] = [rng.choice(rng.choice([odd, pieces]))]
    return b"".join(pieces)


@pytest.mark.parametrize("name", ALL)
def test_a_mutated_file_gives_a_problem_or_a_sound_network(name, tmp_path):
    rng = random.Random(name)
    for _ in range(120):
        (tmp_path / name).write_bytes(mutated((FILES / name).read_bytes(), rng))
        try:
            network = read_network(tmp_path / name)
        except Problem as problem:
            assert str(problem)
            continue
        for variable in network.variables:
            family = (*variable.parents, variable.name)
            assert variable.cpt.shape == tuple(len(network[node].states) for node in family)
            assert variable.cpt.min() >= 0
            assert np.allclose(variable.cpt.sum(axis=-1), 1)
            assert np.isfinite(network.positions[variable.name]).all()


DSC = 'belief network "unknown"\nnode A {\n  type : discrete [ 2 ] = { "t", "f" };\n}\n'
DSL = "// GeNIe 1\nnet Demo\n{\n HEADER =\n  {\n   ID = Demo;\n  };\n};\n"
UAI = "BAYES\n2\n2 2\n2\n1 0\n2 0 1\n\n2\n0.2 0.8\n\n4\n0.9 0.1 0.3 0.7\n"


@pytest.mark.parametrize("reader", [read_network, read_table])
@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(("content", "form"), [(DSC, "DSC"), (DSL, "DSL"), (UAI, "UAI")])
def test_formats_that_are_not_read_are_named(content, form, named, reader, tmp_path):
    (path := tmp_path / f"a.{form.lower() if named else 'txt'}").write_text(content)
    with pytest.raises(Problem, match=f"{form} format.* (XDSL|BIF)"):
        reader(path)


@pytest.mark.parametrize("heading", ["param", "node"])
@pytest.mark.parametrize("table", ["", "probs = (0.2, 0.8);"])
def test_a_disconnected_link_is_named(heading, table, tmp_path):
    link = f"{heading} Skill {{ kind = DISCONNECTED; states = (t, f); {table} }};"
    with pytest.raises(Problem, match="“Skill” is a disconnected link"):
        read_edited(tmp_path, "old.dnet", DNE_B, f"node B {{ {link}" + DNE_B.partition("{")[2])
    with pytest.raises(Problem, match="“Skill” is a disconnected link"):
        read_edited(tmp_path, "old.dnet", DNE_B, link + DNE_B)


def test_a_link_with_no_parent_is_named(tmp_path):
    with pytest.raises(Problem, match="“Skill” is a disconnected link"):
        read_edited(
            tmp_path, "old.dnet", "parents = (A, B);", "inputs = (Skill, b); parents = (, B);"
        )
