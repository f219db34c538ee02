import shutil
import subprocess
from dataclasses import replace

import pytest

from workbench.engine.message import Problem
from workbench.engine.work import finish
from workbench.formats.tables.options import Options
from workbench.formats.tables.reader import examine
from workbench.report.blocks import Item
from workbench.report.homework.roster import Student
from workbench.report.homework.topics import classifier
from workbench.report.latex import latex_files
from workbench.workspace.tab import Asked, Phrase

from .reading import TABLES, of_kind, papers, scene_of, text_of


def test_a_number_of_em_is_asked_with_its_iteration():
    paths = "coins/1/if/A/0", "coins/2/share/A/0", "coins/1/p/A"
    sheet, key = papers(scene_of("em-soft", asked=tuple(Asked(p, step=3) for p in paths)))
    assert [item.text for item in of_kind(sheet, Item)] == [
        "Round 1, if coin A, after iteration 1: find",
        "Coin A's share of round 1, in iteration 2: find",
        "PA after iteration 1: find",
    ]
    stages = [line for line in text_of(key).splitlines() if line.endswith(":")]
    assert stages[:3] == ["At the start:", "In iteration 1:", "After iteration 1:"]


@pytest.mark.parametrize(
    ("example", "page", "path", "needed"),
    [
        ("li-hang", "terms", "weight/prior", ["find ln", "P(Y = "]),
        ("li-hang", "evaluate", "trial/naive/recall/1", ["for the class", "Decided"]),
        ("li-hang", "evaluate", "trial/tan/accuracy", ["accuracy, by TAN", "tested, by TAN = 15"]),
        ("watermelon-bic", "beliefs", "score/bic", ["(a) Find BIC = (ln m)/(2)"]),
        ("em-jensen", "bound", "jensen/chord", ["First value a", "Second value b"]),
    ],
)
def test_an_item_needs_no_screen(example, page, path, needed):
    sheet = text_of(papers(scene_of(example, page=page, asked=(Asked(path, page),)))[0])
    assert all(each in sheet for each in needed), sheet


def test_a_large_table_with_a_tie_is_refused_after_few_tries(monkeypatch, tmp_path):
    tried = []
    vary = classifier.TOPIC.vary
    counting = replace(classifier.TOPIC, vary=lambda *given: tried.append(1) or vary(*given))
    monkeypatch.setattr(classifier, "TOPIC", counting)
    rows = "".join(f"{i % 2},{i % 2},{i % 2},{'xy'[i % 3 == 0]}\n" for i in range(8000))
    (path := tmp_path / "a.csv").write_text(
        f"a,b,c,ripe\n{rows}".replace("0", "n").replace("1", "p")
    )
    scene = scene_of("watermelon-tan", page="structure")
    table = finish(examine(path, Options())).table
    document = scene.document.replacing_table(scene.document.classifier.table, TABLES.add(table))
    with pytest.raises(Problem, match="Its own numbers have a tie"):
        papers(replace(scene, document=document), count=2)
    assert len(tried) < 20


def test_one_given_number_is_a_sentence():
    sheet, _ = papers(scene_of("coin-prior-against-data", asked=(Asked("coin/credible/low"),)))
    assert "Also given: Level γ = 0.95." in text_of(sheet)


@pytest.mark.skipif(not shutil.which("xelatex"), reason="XeLaTeX is not installed")
def test_the_latex_compiles_and_keeps_the_users_text(tmp_path):
    words = r"50% & $x_1$ #{a} \input{none} ~^ ① ★ ∀"
    scene = replace(scene_of("li-hang"), statement=Phrase(words, words))
    sheet, key = papers(scene, students=[Student("[A] B_", "#1"), Student("*C")])
    for path, data in latex_files([*sheet, *key], tmp_path / "a.tex").items():
        path.write_bytes(data)
    command = ["xelatex", "-interaction=nonstopmode", "-no-pdf", "a.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    assert "Missing character" not in (tmp_path / "a.log").read_text("utf-8")
