import io
import re
import zipfile
from xml.etree import ElementTree

import docx
import pytest

from tests.programs import needs, run
from workbench.engine.term import Symbols
from workbench.engine.work import finish
from workbench.report.blocks import (
    Bullets,
    Equation,
    Grid,
    Heading,
    Item,
    PageBreak,
    Paragraph,
    Room,
)
from workbench.report.word import writing
from workbench.results.notation import Fenced, Sign, Text, row, typeset

NAME = '<b>&_%$"{x}|\\'
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def saved(folder, *blocks):
    (path := folder / "a.docx").write_bytes(finish(writing([Heading("Title", 1), *blocks])))
    return path


def equations(path):
    body = ElementTree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))
    return ["".join(each.itertext()) for each in body.iter(f"{MATH}oMath")]


@needs("pandoc")
def test_pandoc_reads_the_formulas_back(tmp_path):
    formulas = {
        r"\theta_{\text{MAP}}=\frac{k}{n}": typeset("θ_[MAP] = frac[k][n]"),
        r"\sqrt{2\pi}\timesx_{i}^{2}": typeset("sqrt[2π] × x_[i]^[2]"),
        r"\left(\frac{1}{2}\right)": Fenced(typeset("frac[1][2]")),
        r"\widehat{p}": typeset("p\u0302"),
    }
    read = run("pandoc", saved(tmp_path, *map(Equation, formulas.values())), "-t", "markdown")
    assert re.findall(r"\$\$(.*?)\$\$", re.sub(r"\s", "", read)) == list(formulas)


def test_users_text_stays_text(tmp_path):
    path = saved(
        tmp_path,
        Paragraph(NAME + "\x00\x0b"),
        Grid((NAME, "好瓜"), (("=1+1", "3/8"),), (False, True)),
        Item("(a)", NAME, typeset(Symbols("P({a})", a=NAME + "\x01"))),
        Equation(row(Text("p", True), Sign("=")), NAME),
    )
    document = docx.Document(path)
    assert document.paragraphs[1].text.strip() == NAME
    cells = [[cell.text for cell in line.cells] for line in document.tables[0].rows]
    assert cells == [[NAME, "好瓜"], ["=1+1", "3/8"]]
    curled = NAME.replace('"', "”")
    assert equations(path) == [f"P({curled} )", f"p= {curled} "]


def test_an_answer_in_words_is_a_paragraph_and_every_style_exists(tmp_path):
    blocks = Equation(Text(""), "So it is ripe."), Bullets(("a",)), Heading("h", 4), Item("1", "b")
    path = saved(tmp_path, *blocks, Paragraph("c", strong=True))
    styles = [paragraph.style.name for paragraph in docx.Document(path).paragraphs]
    assert styles == ["Heading 1", "Equation", "List Bullet", "Heading 4", "Item", "Result"]
    assert not equations(path)


def test_a_long_sum_is_cut_into_lines_and_loses_no_number(tmp_path):
    numbers = [str(n) for n in range(100, 160)]
    lines = equations(saved(tmp_path, Equation(typeset("s = " + " + ".join(numbers)))))
    assert len(lines) > 3 and re.findall(r"\d+", " ".join(lines)) == numbers


def test_a_wide_table_is_split_and_repeats_the_names_of_its_rows():
    header = tuple(f"column {n}" for n in range(20))
    file = finish(writing([Heading("Title", 1), Grid(header, (header,), (True,) * 20)]))
    heads = [[c.text for c in t.rows[0].cells] for t in docx.Document(io.BytesIO(file)).tables]
    assert len(heads) > 1 and {head[0] for head in heads} == {"column 0"}
    assert [name for head in heads for name in head[1:]] == list(header[1:])


@needs("soffice", "pdftotext")
def test_libreoffice_sets_every_formula_and_starts_the_new_page(tmp_path):
    nodes = [
        typeset("σ = sqrt[frac[Σ(x − μ)^[2]][n − 1]]"),
        typeset(Symbols("P({a} | {b})", a=NAME, b="over")),
        row(Sign("≈"), Text("6.86 × 10⁻⁵")),
    ]
    blocks = [*map(Equation, nodes), Item("(a)", "Find", typeset("p = ")), Room(4)]
    path = saved(tmp_path, *blocks, PageBreak(), Paragraph("second"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", path, cwd=tmp_path)
    first, second, _ = run("pdftotext", path.with_suffix(".pdf"), "-").split("\f")
    if "over" not in first and "6.86" not in first:
        pytest.skip("LibreOffice Math is not installed")
    assert "¿" not in first and "over" in first and "<b>&_%$" in first and "second" in second
