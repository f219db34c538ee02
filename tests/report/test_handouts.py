import re
from xml.etree import ElementTree

import pytest

from workbench.engine.message import Message
from workbench.engine.term import Symbols, given, total
from workbench.engine.work import finish
from workbench.report import solution
from workbench.report.blocks import Equation, Grid, Heading, Paragraph, grid
from workbench.report.html import mathml
from workbench.report.line_breaks import breadth, pieces
from workbench.report.markdown import markdown
from workbench.report.tex import escaped, formula
from workbench.report.working import working
from workbench.results.display import Display
from workbench.results.notation import Text, typeset

NAME = '<b>&_%$"'


@pytest.mark.parametrize(
    ("node", "tex"),
    [
        (typeset("θ_[MAP] = frac[k][n]"), r"{\theta }_{\text{MAP}} = \frac{k}{n}"),
        (typeset("sqrt[2π] × x̄^[2]"), r"\sqrt{2\pi } \times {\bar{x}}^{2}"),
        (Text("6.86 × 10⁻⁵"), r"6.86\,{\times}\,10{}^{-5}"),
        (Text("−11,434.8"), "{-}11{,}434.8"),
        (Text(NAME), r'{<}\text{b}{>}{\&}{\_}{\%}{\$}\text{"}'),
        (Text(r"\input{x}"), r"{\backslash}\text{input}{\{}\text{x}{\}}"),
    ],
)
def test_formulas_as_latex(node, tex):
    assert formula(node) == tex


def test_users_text_stays_text():
    assert escaped(NAME) == r"\textless{}b\textgreater{}\&\_\%\$\textquotedbl{}"
    element = ElementTree.fromstring(mathml(typeset(Symbols("P({a})", a=NAME))))
    assert "".join(element.itertext()) == f"P({NAME})"
    table = markdown([Grid((NAME, "a|b"), (("[x](y)", "*"),), (False, True)), Paragraph("# 1. a")])
    assert table.splitlines() == [
        r'| &lt;b&gt;&amp;\_%\$" | a\|b |',
        "| :-- | --: |",
        r"| \[x\](y) | \* |",
        "",
        r"\# 1\. a",
    ]


def test_a_long_quotient_breaks_into_short_pieces_and_loses_no_number():
    parts = [given(f"x{i}", 100 + i, "x") for i in range(40)]
    found = pieces(working((total(parts) / 40).named("mean", "mean"), Display()).equation)
    assert max(map(breadth, found)) < 30
    assert re.findall(r"1\d\d", "".join(map(formula, found)))[:40] == [str(p) for p in parts]


def steps(*results):
    return finish(solution.steps(results, Display()))


def chain(length):
    term = given("start", 1, "start")
    for index in range(length):
        term = (term + 1).named(f"t{index}", f"t{index}")
    return term


def test_each_step_comes_once_and_after_its_operands():
    last = chain(3)
    blocks = steps(last, last.parts[0])
    assert [b.text for b in blocks if isinstance(b, Heading)] == ["1. t0", "2. t1", "3. t2"]


def test_a_long_working_keeps_the_steps_nearest_the_result_and_says_so():
    *blocks, remark = steps(chain(1000))
    assert sum(isinstance(block, Equation) for block in blocks) == solution.MOST_STEPS
    assert blocks[-2].text.endswith("t999") and "nearest" in remark.text


def test_a_long_sum_has_its_first_terms_worked():
    parts = [(given(f"x{i}", i, "x") * 2).named(f"y{i}", f"y{i}") for i in range(100)]
    *blocks, remark = steps((total(parts) / 100).named("mean", "mean"))
    assert [b.text[3:] for b in blocks if isinstance(b, Heading)] == ["y0", "y1", "y2", "mean"]
    assert "first 3" in remark.text


def test_a_large_table_is_cut_with_a_word_and_a_wide_one_is_split():
    header = [str(i) for i in range(50)]
    table, rows, columns = grid(header, [header] * 999, [False] * 50, 999)
    assert (len(table.rows), len(table.header)) == (20, 40)
    assert "20 of 999" in rows.text and "40 of 50" in columns.text
    assert table.split([3, 3, 3, 3, 20], 10) == [[0, 1, 2], [0, 3], [0, 4]]


def test_a_count_has_thousands_separators():
    assert Display().text(Message("{n} rows", n=given("n", 50_000, "n"))) == "50,000 rows"


def test_a_result_that_is_its_one_operand_gives_its_digits_once():
    inner = (given("a", 1, "a") / 3 + 1).named("f", "f", "f")
    assert formula(working(inner.named("p", "p", "p"), Display()).equation).count("1.333") == 1
