import pytest

from workbench.engine.term import Symbols, given, ln, product, sqrt, total
from workbench.language import set_language
from workbench.report.working import working
from workbench.results.display import Display
from workbench.results.notation import (
    Fenced,
    Fraction,
    Operand,
    Root,
    Row,
    Script,
    Sign,
    Text,
    typeset,
)

A, B, C = given("a", 6, "a", "a"), given("b", -2, "b", "b"), given("c", 3, "c", "c")


def flat(node):
    match node:
        case Text(words):
            return words
        case Sign(sign):
            return f" {sign} "
        case Row(items):
            return "".join(map(flat, items))
        case Fraction(above, below):
            return f"[{flat(above)}]/[{flat(below)}]"
        case Script(base, below, above):
            scripts = [f"{sign}[{flat(n)}]" for sign, n in (("_", below), ("^", above)) if n]
            return flat(base) + "".join(scripts)
        case Root(inner):
            return f"√[{flat(inner)}]"
        case Fenced(inner):
            return f"({flat(inner)})"
        case Operand(_, inner):
            return flat(inner)


def line(term, **display):
    return flat(working(term.named("y", "y", "y"), Display(**display)).equation)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ((A + 1) / (C + 15), "y = [a + 1]/[c + 15] = [6 + 1]/[3 + 15] = [7]/[18] ≈ 0.389"),
        (A - (B + C), "y = a − (b + c) = 6 − (−2 + 3) = 5.000"),
        (A + (C - 1), "y = a + (c − 1) = 6 + (3 − 1) = 8.000"),
        (A - B, "y = a − b = 6 − (−2) = 8.000"),
        ((A + C) * C, "y = (a + c) × c = (6 + 3) × 3 = 27.000"),
        (B**2, "y = b^[2] = (−2)^[2] = 4.000"),
        (ln(A * C), "y = ln (a × c) = ln (6 × 3) ≈ 2.890"),
        (sqrt(A + C), "y = √[a + c] = √[6 + 3] = 3.000"),
    ],
)
def test_a_formula_reads_as_it_computes(term, expected):
    assert line(term) == expected


def test_counted_operands_stay_fractions_and_rounded_ones_give_an_approximate_sign():
    third, root = (given("one", 1, "1") / C).named("t", "t", "t"), sqrt(C).named("r", "r", "r")
    assert line(third * A) == "y = t × a = [1]/[3] × 6 = 2.000"
    assert line(root * A) == "y = r × a ≈ 1.732 × 6 ≈ 10.392"


def test_a_product_that_underflows_is_worked_in_logarithms():
    factors = [given(f"f{i}", 1e-200, "f", "f") for i in range(3)]
    assert "exp(ln" in line(product(factors))
    assert line(product(factors)).endswith("1.00 × 10⁻⁶⁰⁰")


def test_a_long_sum_says_how_much_it_leaves_out():
    assert "… 969 more …" in line(total(given(f"x{i}", 1, "x", "x") for i in range(1000)))


def test_hidden_answers_lose_their_fractions_too():
    third = (given("one", 1, "1") / C).named("t", "t", "t")
    assert line(third * A, hiding=True).replace("≈", "=") == "y = t × a = ? × 6 = ?"


def test_users_text_is_not_read_as_mathematics():
    name = "frac[a][b]_[{x}]"
    assert Text(name) in typeset(Symbols("P({name})", name=name)).items


def test_a_list_in_a_formula_keeps_its_comma_in_chinese():
    set_language("zh")
    try:
        assert Text("a, b") in typeset(Symbols("P({x})", x=["a", "b"])).items
    finally:
        set_language("en")
