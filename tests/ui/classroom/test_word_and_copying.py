import re
from xml.etree import ElementTree

import docx
import pytest
from PySide6.QtWidgets import QApplication

from tests.programs import needs, run
from tests.ui.classroom.test_handing_out import first, right_click
from workbench.engine.work import finish
from workbench.report.blocks import Equation, Grid, Heading, Item, PageBreak, Paragraph, Room
from workbench.results.notation import typeset
from workbench.ui.core import theme
from workbench.ui.export.commands import export
from workbench.ui.export.pdf import printed
from workbench.ui.widgets.term_table import TermTable


def test_a_word_file_has_equations_a_table_and_a_picture(user, tmp_path):
    user.example("snow")
    export(user.tab, path := tmp_path / "a.docx")
    document = docx.Document(path)
    assert len(document.inline_shapes) >= 1 and document.element.xpath("//m:oMath")
    assert "0.999" in [cell.text for t in document.tables for r in t.rows for cell in r.cells]


def pages_of(folder, *blocks):
    (path := folder / "a.pdf").write_bytes(finish(printed([Heading("Title", 1), *blocks])))
    return run("pdftotext", "-layout", path, "-").split("\f")[:-1]


@needs("pdftotext")
@pytest.mark.parametrize("inter", [True, False])
def test_text_copied_from_a_pdf_keeps_its_signs(qapp, tmp_path, monkeypatch, inter):
    monkeypatch.setattr(theme, "_FAMILIES", theme._FAMILIES[0 if inter else 1 :])
    theme._font.cache_clear()
    line = "Y = −1, X1 = 2 (A+B) 3x4 A->B 10:30 [1] −0.5 × 2 office"
    blocks = Heading(line), Paragraph(line), Grid((line[:20],), ((line[:20],),), (False,))
    (page,) = pages_of(tmp_path, *blocks, Equation(typeset("Y = 3 − 4 = "), "−1"))
    theme._font.cache_clear()
    copied = page.replace(" ", "")
    assert copied.count(line.replace(" ", "")) == 2 and copied.count("Y=−1,X1=2(A+B)") == 4
    assert "Y=3−4=−1" in copied


@needs("pdftotext")
def test_room_to_answer_stays_with_its_question_and_makes_no_blank_page(qapp, tmp_path):
    items = [b for n in range(9) for b in (Item(f"({n})", "Find", typeset("p = ")), Room(11))]
    pages = pages_of(tmp_path, *items, PageBreak(), Paragraph("the next version"), PageBreak())
    assert all(re.search(r"\(\d\) +Find +p", page) for page in pages[:-1])
    assert "the next version" in pages[-1] and "Find" not in pages[-1]


def test_a_formula_copies_as_mathml_and_as_a_picture(user):
    user.example("coin-repeated-experiments")
    user.store.prefer(theme="dark")
    user.wait()
    right_click(user, user.tab.working.formula, "Copy as MathML, for Word")
    math = ElementTree.fromstring(QApplication.clipboard().text())
    fractions = math.iter("{http://www.w3.org/1998/Math/MathML}mfrac")
    assert ["27", "60"] in [list(each.itertext()) for each in fractions]
    right_click(user, user.tab.working.formula, "Copy the picture")
    image = QApplication.clipboard().image()
    inks = {image.pixelColor(x, image.height() // 2).lightness() for x in range(image.width())}
    assert image.pixelColor(1, 1).name() == "#ffffff" and min(inks) < 80


def test_a_table_copies_with_its_fractions_and_keeps_hidden_answers_hidden(user):
    def copied():
        right_click(user, first(user, TermTable).viewport(), "Copy as formatted cells")
        return QApplication.clipboard().mimeData()

    user.example("watermelon-naive")
    data = copied()
    assert ">8/17 ≈ 0.471</td>" in data.html() and "\t3/8 = 0.375\t" in data.text()
    user.click("Hide the answers")
    data = copied()
    assert ">?</td>" in data.html() and "8/17" not in data.html() + data.text()
