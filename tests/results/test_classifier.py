"""The Classifier tab's Results, with no window."""

from dataclasses import replace

import pytest
from pytest import approx

from tests.engine.classifier.tables import FAMILIES, random_frame, sample, typed
from tests.engine.classifier.test_judging import echoes
from tests.term_checks import check_tree
from workbench.engine.binning import Cutting
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.language import text
from workbench.report.working import working
from workbench.results.display import Display
from workbench.results.figure import Handle
from workbench.results.grid import TermGrid
from workbench.results.notation import Fraction, Operand, Row, Script, Text
from workbench.results.view import result_of
from workbench.workspace.classifier import ClassifierDocument, ClassifierViewState, Loss
from workbench.workspace.document import Document, ViewState
from workbench.workspace.table_store import TableStore

say = Display().text
MELONS, SPAM = sample("watermelon.en.csv"), sample("spam.en.csv")


def shown(data, page, view=None, **settings):
    tables, table = TableStore(), as_table(data)
    document, name = Document().adding_table("t", tables.add(table))
    state = replace(ClassifierDocument().with_table(name, table), **settings)
    looking = ViewState(tab="classifier", classifier=ClassifierViewState(page, **view or {}))
    return finish(result_of(replace(document, classifier=state), looking, tables))


def rows_of(panel):
    grid = next(part for part in panel.parts if isinstance(part, TermGrid))
    return [
        [" ".join(grid.cell(r, c).texts(Display())).strip() for c in range(len(grid.header))]
        for r in range(len(grid.rows))
    ]


def term_at(result, path):
    return next(term for term in (*result.terms(), *result.given().terms) if term.path == path)


def written(node):
    match node:
        case Row(items):
            return "".join(map(written, items))
        case Fraction(above, below):
            return f"({written(above)})/({written(below)})"
        case Script(base, below, above):
            return written(base) + "".join(f"[{written(x)}]" for x in (below, above) if x)
        case Text(letters):
            return letters
    return written(node.inner) if isinstance(node, Operand) else f" {node.text} "


def test_a_formula_leaves_out_what_has_no_effect():
    def formula(path, **settings):
        return written(
            working(term_at(shown(MELONS, "terms", **settings), path), Display()).equation
        )

    assert formula("factor/5/0", smoothing=0) == (
        "P(navel = hollow | ripe = yes) = (|D[yes, hollow]|)/(|D[yes]|) = (5)/(8) = 0.625"
    )
    assert "(5 + 1)/(8 + 1 × 3)" in formula("factor/5/0")
    assert formula("posterior/0").startswith(
        "P(ripe = yes | x) = (P(ripe = yes, x))/(P(ripe = yes, x) + P(ripe = no, x))"
    )


def test_a_count_is_said_as_a_teacher_would():
    term = term_at(shown(sample("watermelon.zh.csv"), "terms", smoothing=0), "factor/5/0")
    assert text(term.sentence, "zh") == "在好瓜为“是”的 8 个样本中，有 5 个样本的脐部为“凹陷”。"


def test_a_risk_omits_free_truths_and_derives_the_greatest_posterior():
    risk = term_at(shown(MELONS, "terms", losses=(Loss("yes", "no", 5),)), "risk/0")
    assert [operand.path for operand in risk.operands()] == ["loss/0/1", "posterior/1"]
    assert risk.derivation[-1].line == "argmin_[c] R(c | x) = argmax_[c] P(c | x)"


def test_a_table_of_text_alone_is_read_as_words_at_once():
    for frame in SPAM.frame, sample("five-messages.en.csv").frame[["class", "message"]]:
        assert say(shown(frame, "terms").headline).startswith("This case is class = spam")


def test_beside_other_columns_a_text_is_offered():
    (remark,) = shown(SPAM.frame.assign(hour=["am", "pm"] * 15), "terms", target="class").remarks
    assert say(remark.words).startswith("message holds text") and remark.remedies


def test_a_tinted_word_opens_to_its_fractions_and_its_messages():
    result = shown(SPAM, "terms", case=(("message", "CLICK, zebra tomorrow"),))
    click, _, zebra, _, tomorrow = result.panels["text"].parts[0].pieces
    assert (click.text, click.color, tomorrow.color, zebra.term) == (
        "CLICK",
        "series0",
        "series1",
        None,
    )
    assert [part.fraction() for part in click.term.operands()] == ["6/242", "1/267"]
    holding = SPAM.frame["message"].str.contains("(?i)click").tolist()
    assert click.term.rows.mask().tolist() == holding


def test_the_words_view_lists_each_class():
    result = shown(SPAM, "words", ignored="Your, a，i")
    assert rows_of(result.panels["words"])[0][::5] == ["click", "tomorrow"]
    assert all(check_tree(term) for term in list(result.terms())[:20])
    assert rows_of(shown(SPAM, "words", smoothing=0).panels["words"])[0][3] == "only here"


def test_the_ranking_warns_and_shows_the_path():
    frame = echoes(copies=2)
    result = shown(frame.assign(refund=frame["class"]), "ranking", target="class")
    assert say(result.headline).startswith("refund tells the most about class")
    assert [say(remark.words)[:27] for remark in result.remarks] == [
        "refund all but gives the cl",
        "sign1 all but repeats sign0",
    ]
    steps = rows_of(shown(frame, "ranking", select=True).panels["path"])
    assert [step[1] for step in steps[:3]] == ["the prior alone", "+ sign0", "+ weak"]


@pytest.mark.parametrize("family", FAMILIES)
def test_each_of_the_models_tables_adds_up(family):
    frame = random_frame(0, 60)[["a", "b", "c", "class"]]
    grid = shown(frame, "tables", family=family).panels["tables"].parts[0]
    sums, paths = {}, set()
    for row in range(len(grid.rows)):
        name, _, *parents, _, _, _ = (
            say(cell) if isinstance(cell, str) else cell for cell in grid.rows[row]
        )
        terms = [cell.content for cell in grid.rows[row][-3:]]
        assert all(map(check_tree, terms)) and not paths & {term.path for term in terms}
        paths |= {term.path for term in terms}
        table = sum(start <= row for start in grid.rules), *(say(p.content) for p in parents)
        whole = 1 if "P(c" in say(name.content) else 3
        sums[table] = sums.get(table, 0) + sum(map(float, terms)) / whole
    assert [*sums.values()] == approx([1] * len(sums))


def test_typed_cut_points_are_the_models_bins():
    state = ClassifierDocument().with_cutting("sugar", Cutting((0.2, 0.3)))
    result = shown(MELONS, "tables", treatments=state.treatments, cuttings=state.cuttings)
    bins = [row[1] for row in rows_of(result.panels["tables"]) if row[0] == "sugar"]
    assert bins == ["≤ 0.2", "(0.2, 0.3]", "> 0.3"]
    assert state.with_treatment("sugar", "density").cuttings == ()


def test_the_headline_says_when_the_baseline_is_as_good():
    frame = typed("x,class", "u,N v,N u,N v,N u,N v,N u,Y v,Y " * 10)
    assert say(shown(frame, "evaluate").headline) == (
        "Naive Bayes is right on 75.00%, no better than always deciding class = N (75.00%)"
    )
    result = shown(frame, "evaluate", losses=(Loss("N", "Y", 5),))
    assert say(result.headline).endswith("no better than always deciding class = Y (0.750)")
    assert rows_of(result.panels["models"])[-1][0] == "Always Y"


def test_the_threshold_is_stated_and_marked_on_both_curves():
    result = shown(echoes(), "evaluate", {"curve": "precision"}, losses=(Loss("False", "True", 4),))
    assert say(result.panels["foot"].parts[0].words).startswith(
        "Decide class = True when its probability is above 0.200."
    )
    roc, second = (
        next(mark for mark in result.panels[key].parts[-1].marks if isinstance(mark, Handle))
        for key in ("roc", "calibration")
    )
    c = [*as_table(echoes())["class"].categories.labels].index("True")
    recall, precision = (
        term_at(result, f"trial/naive/{k}/{c}").value for k in ("recall", "precision")
    )
    assert (roc.y, second.x, second.y) == approx((recall, recall, precision))


def test_the_precision_curve_starts_at_no_recall_even_where_the_top_rows_tie():
    table = typed("sign,class", "a,Y a,Y a,Y a,Y b,N b,N b,N b,N b,N b,Y")
    figure = shown(table, "evaluate", {"curve": "precision"}).panels["calibration"].parts[-1]
    curve = next(mark for mark in figure.marks if getattr(mark, "name", ""))
    assert (curve.x[0], curve.y[0]) == (0, 1)


def test_the_calibration_line_passes_by_a_tenth_of_few_rows():
    table = typed("sign,class", "a,1 " * 30 + "b,0 " * 30 + "c,1 c,0 c,1 c,0")
    result = shown(table, "evaluate", {"curve": "calibration"})
    _, line, rings = result.panels["calibration"].parts[-1].marks
    assert sorted(line.y) == [0, 1] and all(0.1 < x < 0.9 for x in rings.x)
    assert say(result.panels["roc"].title).startswith("ROC of class = ")


def test_a_small_table_has_no_calibration_line():
    result = shown(MELONS, "evaluate", {"curve": "calibration"})
    _, rings = result.panels["calibration"].parts[-1].marks
    assert rings.hollow and say(rings.label) == "under 10 rows"


def test_a_refined_model_stands_beside_its_plain_self():
    plain = shown(echoes(), "evaluate")
    assert say(plain.remarks[0].remedies[0][0]) == "Temper the probabilities"
    first, second, *_ = rows_of(shown(echoes(), "evaluate", temper=True).panels["models"])
    assert second[0] == "+ tempered" and float(second[3]) < float(first[3]) - 0.1
    lines = [row[0] for row in rows_of(shown(echoes(), "terms", temper=True).panels["product"])]
    assert lines[-2].startswith("tempered by w = 0.")


@pytest.mark.parametrize("family", [*FAMILIES, "words"])
def test_every_number_of_the_model_tables_is_found_by_its_path(family):
    data, settings = (SPAM, {}) if family == "words" else (MELONS, {"family": family})
    grid = shown(data, "tables", **settings).panels["tables"].parts[0]
    places = [(r, c) for r in range(len(grid.rows)) for c in range(len(grid.header))]
    terms = [(at, term) for at in places if (term := grid.cell(*at).term)]
    assert len(terms) > 30
    for at, term in terms:
        assert grid.rows.find(term.path).value == term.value
        assert grid.cell(*grid.rows.locate(term.path)).term.path == term.path, at
    assert not any(map(grid.rows.find, ["table/0/99/0", "table/0/0/9", "prior/x", "score/0"]))
