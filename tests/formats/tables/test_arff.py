"""ARFF as Weka reads it."""

import pytest

from workbench.engine import Problem

from .reading import cells, read

ARFF = """@relation r
@attribute x numeric
@attribute k {a,'b c'}
@data
1.5,a
?,'b c'
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("'}", "'} % two kinds"),
        ("numeric", "REAL%no space"),
        ("numeric", "real [0.0, 2.0]"),
        ("@data", "@DATA % rows"),
        ("@relation r", "% it's a comment\n\n@RELATION\t'a name' % here too"),
        ("k {a,", "k{ a\t"),
        ("'}", "',}"),
        ("1.5,a", "1.5,a,"),
        ("1.5,a", "1.5\ta"),
        ("1.5,a", "  1.50   a  % it's the first"),
        ("1.5,a", '1.5, "a"\n% between\n'),
        ("1.5,a", "{0 1.5}"),
        ("1.5,a", "1.5,a,{1}"),
        ("?,'b c'", "{0 ?, 1 'b c'}"),
        ("\n", "\r"),
    ],
)
def test_spellings(old, new):
    assert cells(read(ARFF.replace(old, new))) == {"x": ["1.5", None], "k": ["a", "b c"]}


@pytest.mark.parametrize(
    ("spelled", "label"),
    [
        ("甲　乙", "甲　乙"),
        ("'50%'", "50%"),
        (r"'\'(0-1]\''", "'(0-1]'"),
        ("-", "-"),
        ("'{,}'", "{,}"),
    ],
)
def test_labels(spelled, label):
    assert cells(read(ARFF.replace("'b c'", spelled)))["k"] == ["a", label]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1.5,a", "1.5,a,{3}", "Line 5 .* instance weights"),
        ("1.5,a", "{0 1.5}, {0.5}", "Line 5 .* instance weights"),
        ("numeric", "relational", "“x” is a relational attribute"),
        ("1.5,a", "1.5,a,a", "Line 5 .* not valid"),
        ("1.5,a", "1.5,'a", "Line 5 .* not valid"),
        ("1.5,a", "{2 a}", "Line 5 .* not valid"),
        ("1.5,a", "one,a", "Line 5 .* does not allow"),
        ("numeric", "number", "Line 2 .* not valid"),
        (ARFF[ARFF.index("@data") :], "", "no @data"),
    ],
)
def test_refusals(old, new, cause):
    with pytest.raises(Problem, match=cause):
        read(ARFF.replace(old, new))
