import re
from dataclasses import replace
from html import escape
from pathlib import Path

import pytest

from workbench.engine.message import Problem
from workbench.report.blocks import Grid, Illustration, Item, Room
from workbench.report.homework.roster import Student
from workbench.report.html import page
from workbench.report.latex import latex_files
from workbench.report.markdown import markdown
from workbench.results.view import views_of
from workbench.workspace.examples import examples, find_example, guided_scenes
from workbench.workspace.fields import replace_path
from workbench.workspace.tab import Asked, Phrase

from .reading import TABLES, of_kind, papers, scene_of, text_of

INTERFACE = re.compile(r"\b(drag|click|press|hover|slider)\b|\de[−+-]\d|[▶{}]", re.IGNORECASE)


def check(sheet, key):
    assert of_kind(sheet, Item) == of_kind(key, Item) != []
    assert len(of_kind(sheet, Room)) == len(of_kind(sheet, Item))
    assert not INTERFACE.search(
        text_of([*sheet, *key])
        .replace("“click”", "")
        .replace("Click for", "")
        .replace(", click", "")
    )


def test_li_hangs_table_is_worked_as_in_the_book():
    sheet, key = map(text_of, papers(scene_of("li-hang")))
    assert "Name: ___" in sheet and "X2 | S | M | M | S" in sheet and "1/45" not in sheet
    assert "P(X1 = 2 | c) | 2/6 | 3/9\nP(X2 = S | c) | 3/6 | 1/9" in key
    assert "(9)/(15) × (3)/(9) × (1)/(9) = (1)/(45)" in key and "1/15 > 1/45, so Y = -1" in key
    assert "+ 0" not in key and key.count("|D|") == 1


def test_hard_em_has_both_steps_wherever_the_playback_stands():
    for step in (0, 1, 4):
        key = text_of(papers(scene_of("em-hard", step=step))[1])
        assert "1, 4 | 3 | 0.00512 | 0.03087 | B\n2, 5 | 2 | 0.02048 | 0.01323 | A" in key
        assert "(2 + 1 + 2)/(5 + 5 + 5) = (5)/(15)" in key and "= (6)/(10)" in key


def test_a_score_is_a_table_and_a_line():
    scene = scene_of("watermelon-bic")
    nodes = scene.document.network.nodes
    nodes = tuple(n if n.name == "ripe" else replace(n, parents=("ripe",)) for n in nodes)
    sheet, key = papers(replace_path(scene, "document.network.nodes", nodes))
    assert len(of_kind(sheet, Item)) == 2 and len(of_kind(sheet, Illustration)) == 1
    assert "|B| | 4 | 4 | 4 | 4 | 4 | 2 | 1 | 23" in text_of(key)
    assert "−95.612" in text_of(key) and text_of(key).endswith("128.194")


def test_a_long_table_gives_way_to_its_counts():
    sheet, _ = papers(scene_of("iris-map"))
    assert [len(grid.rows) for grid in of_kind(sheet, Grid)] == [5]
    assert "50 of 150" in text_of(sheet) and "μ = 5.006, σ = 0.352" in text_of(sheet)


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.id)
def test_every_example_has_a_statement_and_versions(example):
    assert example.statement.en and example.statement.zh != example.statement.en
    sheet, key = papers(scene_of(example.id), count=2)
    assert example.statement.en in text_of(sheet)
    assert of_kind(sheet, Item) == of_kind(key, Item) != []


@pytest.mark.parametrize(
    "example",
    [
        *("coin-repeated-experiments", "coin-rival-priors", "normal-mean", "rule-alarm"),
        *("watermelon-tan", "asia-fitted", "explaining-away"),
        *("em-hard", "em-collapse", "hmm-boxes", "lda-tiny"),
    ],
)
def test_every_view_asks_something_and_has_versions(example):
    scene = scene_of(example)
    part = getattr(scene.document, scene.view.tab)
    for view in views_of(scene.view.tab).views:
        if view.offered(part):
            for count in (0, 1):
                check(*papers(scene_of(example, page=view.key), count=count))


def test_the_guided_lesson_is_one_homework():
    scenes = guided_scenes(TABLES)
    sheet, key = papers(*scenes)
    check(sheet, key)
    assert f"Question {len(scenes)}" in text_of(sheet) and text_of(sheet).count("Name:") == 1


@pytest.mark.parametrize(
    ("example", "asked", "given", "answer"),
    [
        ("asia", Asked("belief/lung/0"), "P(smoke = yes) = 0.5", "0.5 × 0.1 + 0.5 × 0.01 = 0.055"),
        ("asia-fitted", Asked("score/ll/smoke"), "N(smoke = yes) | 2,494", "−3,465.7"),
        ("asia-fitted", Asked("cpt/xray/0.0"), "λ = 1", "(295)/(304)"),
        ("watermelon-naive", Asked("normal/7/0/sd", under="density/7/0"), "0.774", "0.129"),
        ("iris-map", Asked("posterior/1", "terms"), "Sum of", "%"),
        ("em-do-batzoglou", Asked("coins/2/p/A", step=4), "PA = 0.6", "0.745"),
        ("coin-one-toss", Asked("coin/credible/low", "intervals"), "γ = 0.95", "0.194"),
        ("hmm-boxes", Asked("hmm/0/best/0", "viterbi", 3), "red, white, red", "0.0147"),
    ],
)
def test_an_asked_number_is_the_one_item_and_has_what_it_needs(example, asked, given, answer):
    scene = scene_of(example, asked=(asked,))
    sheet, key = papers(scene)
    check(sheet, key)
    assert len(of_kind(sheet, Item)) == 1 and given in text_of(sheet)
    assert answer in text_of(key).splitlines()[-1] and answer not in text_of(sheet)
    check(*papers(scene, count=2))


def test_a_number_that_has_gone_is_reported_with_its_question():
    with pytest.raises(Problem, match=r"Question 2 .*Snow.* no longer there"):
        papers(scene_of("li-hang"), scene_of("snow", asked=(Asked("belief/rain/0"),)))


def test_every_step_is_an_option():
    brief, full = (text_of(papers(scene_of("li-hang"), full=each)[1]) for each in (False, True))
    assert full.startswith(brief) and len(full) > 2 * len(brief)


def test_users_text_stays_text_in_a_homework():
    name = r"<b>&$\x{#}"
    scene = replace(scene_of("rule-alarm"), statement=Phrase(name, name))
    scene = replace_path(scene, "document.estimation.rule.names", (name, "other"))
    for blocks in papers(scene, scene_of("li-hang"), students=[Student(name, name)]):
        tex = latex_files(blocks, Path("a.tex"))[Path("a.tex")].decode()
        assert "<b>" not in page(blocks) + markdown(blocks) and r"\x{" not in tex
        assert page(blocks).count(escape(name)) >= 4
        # TeX allows no blank line within a formula.
        assert "{working}\n\n\\ " not in tex


def test_a_chinese_text_is_printed_as_the_model_cuts_it():
    sheet = text_of(papers(find_example("spam-by-hand").scene(TABLES, "zh"))[0])
    assert "马上 / 赢取 / 现金" in sheet and "赢取 / 午餐 / 马上" in sheet
