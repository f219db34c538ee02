import csv
import html
import io
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QLabel, QSpinBox

from tests.ui.user import plain
from workbench.ui.export.commands import export, start_export
from workbench.ui.plot.widget import Plot
from workbench.ui.widgets.term_table import TermTable

NAME = '<b>&_%$"'


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {missing}")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200, **options)
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr[-1500:]
    return done.stdout


def words_of(markup):
    return html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", "", markup, flags=re.DOTALL))


def first(user, kind):
    return next(widget for widget in user.tab.findChildren(kind) if widget.isVisible())


def right_click(user, widget, choice):
    point = QPoint(20, 20)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text() == choice)
    user.click(menu, menu.actionGeometry(action).center())


@pytest.fixture
def awkward(user, tmp_path):
    """The classifier on a table whose names would be markup in every format."""
    path = tmp_path / "awkward.csv"
    rows = [[NAME, "=1+1", "好瓜"], *[["青绿", r"\x{#}~^", "是"], ["[乌黑]", "-", "否"]] * 3]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    user.drop(path)
    return user


def test_the_solution_has_the_books_numbers_and_the_question_sheet_none(user, tmp_path):
    user.example("watermelon-naive")
    user.keys("F6")
    before = user.store.view
    found = {}
    for kind in ("Worked solution", "Question sheet"):
        user.will_pick(path := tmp_path / f"{kind}.html")
        user.menu("Export", kind, "HTML…")
        found[kind] = words_of(path.read_text("utf-8"))
        assert "muffled" in found[kind] and "0.697" in found[kind] and "λ = 0" in found[kind]
    for answer in ("99.87%", "0.0524", "6.86 × 10⁻⁵", "5/8", "0.625"):
        assert answer in found["Worked solution"] and answer not in found["Question sheet"]
    assert user.store.view == before and "hidden" in user.headline


def test_a_networks_question_sheet_gives_every_table_and_no_belief(user, tmp_path):
    user.example("snow")
    export(user.tab, path := tmp_path / "a.md", questions=True)
    sheet = path.read_text("utf-8").partition("[figure-1]:")[0]
    assert "| no | 0.001 | 0.999 |" in sheet and "| yes | no | 0.7 | 0.3 |" in sheet
    assert "0.230" not in sheet


def test_a_question_sheet_does_not_ask_for_what_was_observed(user, tmp_path):
    user.example("explaining-away")
    export(user.tab, path := tmp_path / "a.md", questions=True)
    sheet = path.read_text("utf-8")
    assert "Belief in earthquake" in sheet and "Belief in alarm" not in sheet


@pytest.mark.parametrize("example", ["coin-one-toss", "em-soft"])
def test_a_table_that_is_not_in_use_is_not_printed_as_the_data(user, tmp_path, example):
    user.example(example)
    user.tab.edit("Table", replace(user.tab.document, table="watermelon"))
    user.wait()
    assert user.tab.table is not None
    export(user.tab, path := tmp_path / "a.md")
    assert "muffled" not in path.read_text("utf-8")


def test_a_folder_that_is_not_there_is_reported(user, tmp_path):
    user.will_pick(tmp_path / "nowhere" / "a.md")
    user.menu("Export", "Worked solution", "Markdown…")
    assert "“a.md” cannot be saved" in user.notices


def test_an_awkward_name_stays_text_in_labels_html_and_markdown(awkward, tmp_path):
    assert any(NAME in plain(label) for label in awkward.tab.findChildren(QLabel))
    for suffix in ("html", "md"):
        export(awkward.tab, path := tmp_path / f"a.{suffix}")
        assert "<b>" not in path.read_text("utf-8")
    assert words_of((tmp_path / "a.html").read_text("utf-8")).count(NAME) > 4


@needs("pdftotext")
def test_the_pdf_holds_its_text_as_text(awkward, tmp_path):
    export(awkward.tab, tmp_path / "a.pdf")
    assert run("pdftotext", tmp_path / "a.pdf", "-").count(NAME) > 4


@needs("xelatex", "pdftotext")
def test_the_latex_compiles_with_chinese_and_a_figure(awkward, tmp_path):
    if not subprocess.run(["kpsewhich", "xeCJK.sty"], capture_output=True).stdout:
        pytest.skip("xeCJK is not installed")
    awkward.click("Distributions")
    awkward.click("中文")
    export(awkward.tab, tmp_path / "第 1 题%.tex")
    (tmp_path / "第 1 题%.tex").rename(tmp_path / "a.tex")
    run("xelatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex", cwd=tmp_path)
    log = (tmp_path / "a.log").read_text("utf-8", "replace")
    assert "Missing character" not in log and "figure-1.pdf" in log.replace("\n", "")
    printed = run("pdftotext", tmp_path / "a.pdf", "-")
    assert NAME in printed and "详细解答" in printed and r"\x{#}~^" in printed


MEASURE = """<script>onload = () => {
const [top, bottom] = document.querySelector("mfrac").children;
document.title = [top.getBoundingClientRect().bottom <= bottom.getBoundingClientRect().top,
  document.images[0].naturalWidth > 0, performance.getEntriesByType("resource").length]
}</script>"""


@needs("chromium")
def test_a_browser_stacks_the_fractions_and_loads_nothing(user, tmp_path):
    export(user.tab, path := tmp_path / "a.html")
    page = path.read_text("utf-8")
    assert not re.search("https?:", page)
    path.write_text(page.replace("<head>", "<head>" + MEASURE), "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    shown = run("chromium", *flags, f"--user-data-dir={tmp_path}/b", "--dump-dom", path.as_uri())
    assert "<title>true,true,0</title>" in shown


def test_a_table_copies_as_numbers_and_keeps_hidden_answers_hidden(user):
    def copied():
        right_click(user, first(user, TermTable).viewport(), "Copy for a spreadsheet")
        return list(csv.reader(io.StringIO(QApplication.clipboard().text()), dialect="excel-tab"))

    user.example("watermelon-naive")
    prior, *_, product, _ = copied()[1:]
    assert float(prior[1]) == pytest.approx(8 / 17, rel=1e-12)
    assert product[0] == "'= product" and float(product[2]) == pytest.approx(6.858e-5, rel=1e-3)
    user.click("Hide the answers")
    assert copied()[1][1] == "?"


def test_a_formula_and_a_plot_copy_by_keyboard(user):
    user.example("coin-repeated-experiments")
    user.tab.working.formula.setFocus()
    user.keys("Ctrl+Shift+C")
    assert r"\frac{27}{60}" in QApplication.clipboard().text()
    user.store.prefer(theme="dark")
    user.wait()
    name = first(user, Plot).accessibleName()
    user.menu("Export", "Pictures, tables and formulas", name, "Copy the picture")
    assert QApplication.clipboard().image().pixelColor(1, 1).name() == "#ffffff"


@pytest.mark.parametrize("example", ["coin-one-toss", "watermelon-naive", "watermelon-tan"])
def test_pictures_are_saved_at_the_chosen_size(user, tmp_path, example):
    user.example(example)
    widget = first(user, TermTable).viewport() if "naive" in example else first(user, Plot)
    for suffix in ("png", "svg", "pdf"):
        user.will_pick(tmp_path / f"a.{suffix}")
        right_click(user, widget, "Save the picture…")
        for name, length in (("Width in pixels", "960"), ("Height in pixels", "480")):
            box = user.find(name, QSpinBox)
            user.keys("Ctrl+A", box)
            user.type(length, box)
        user.click("Save…")
    image = QImage(str(tmp_path / "a.png"))
    assert image.size().toTuple() == (960, 480)
    assert len({image.pixel(x, y) for x in range(0, 960, 3) for y in range(0, 480, 7)}) > 20
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("viewBox") == "0 0 960 480"
    assert not re.search(r'font-family="[^"]*,\.', (tmp_path / "a.svg").read_text("utf-8"))
    assert re.search(rb"MediaBox \[0 0 720\.0* 360\.0*\]", (tmp_path / "a.pdf").read_bytes())


def test_export_from_the_command_line(tmp_path):
    command = [
        sys.executable,
        "-m",
        "workbench",
        "--example",
        "li-hang",
        "--lang",
        "en",
        "--export",
    ]
    run(*command, tmp_path / "a.md")
    assert r"\frac{1}{45}" in (tmp_path / "a.md").read_text("utf-8")
    done = subprocess.run([*command, tmp_path / "a.doc"], capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_a_handout_does_not_ask_its_reader_to_select_a_node(user, tmp_path):
    user.example("asia-fitted")
    export(user.tab, tmp_path / "with.md")
    user.tab.show_view(selected=())
    user.wait()
    export(user.tab, tmp_path / "without.md")
    assert "P(dysp" in (tmp_path / "with.md").read_text("utf-8")
    assert "Select a node" not in (tmp_path / "without.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("example", "column"), [("watermelon-aode", "| Weight of evidence"), ("asia-fitted", "| AIC |")]
)
def test_a_narrow_window_hands_out_every_column_and_keeps_its_look(user, tmp_path, example, column):
    user.window.resize(1000, 700)
    user.example(example)
    before = user.window.grab().toImage()
    export(user.tab, path := tmp_path / "a.md")
    user.wait()
    assert column in path.read_text("utf-8")
    assert user.window.grab().toImage() == before


def test_the_aode_handout_works_each_product_under_a_heading_of_its_own(user, tmp_path):
    user.example("watermelon-aode")
    export(user.tab, path := tmp_path / "a.md")
    headings = re.findall(r"^#### \d+\\\. (.*)", path.read_text("utf-8"), re.MULTILINE)
    assert (
        len(headings) == len(set(headings)) and "joint probability · color · ripe = yes" in headings
    )


@pytest.mark.parametrize("suffix", ["pdf", "html"])
def test_a_handout_is_a_job_that_holds_what_was_on_screen_when_it_began(user, tmp_path, suffix):
    user.example("snow")
    export(user.tab, expected := tmp_path / f"a.{suffix}", questions=True)
    start_export(user.tab, path := tmp_path / f"b.{suffix}", questions=True)
    assert user.window.jobs.running and not path.exists()
    user.store.prefer(theme="dark")
    user.example("asia")
    undated = re.compile(rb"D:\d{14}|\d{4}-\d\d-\d\dT[\d:]+|uuid:[\w-]+|/ID \[.*")
    assert undated.sub(b"", path.read_bytes()) == undated.sub(b"", expected.read_bytes())


def test_a_cancelled_handout_writes_nothing(user, tmp_path):
    start_export(user.tab, tmp_path / "a.pdf", questions=False)
    user.window.jobs.progressed.emit()
    user.click("Cancel")
    assert not (tmp_path / "a.pdf").exists()


def test_the_networks_own_menu_copies_its_picture(user):
    user.example("snow")
    right_click(user, user.tab.canvas, "Copy the picture")
    assert not QApplication.clipboard().image().isNull()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("example", ["em-soft", "em-mixture"])
def test_a_worked_solution_has_no_words_of_the_interface(user, tmp_path, example, language):
    user.store.prefer(language=language)
    user.example(example)
    export(user.tab, path := tmp_path / "a.md")
    words = path.read_text("utf-8").partition("[figure-1]:")[0]
    assert not re.search(r"(?i)drag|click|play|拖|点击|播放|▶|\de−\d", words)
    assert example != "em-soft" or "1 × 10⁻⁸" in words
